//! A network is surer than it should be on few points, or of a new group. A cut at bounds narrows it further.
//! Held-out points tell by how much.

use crate::math::comparison::Gain;

/// The factors on σ that are tried in turn, while each gains this many nats a point.
const FACTORS: [f64; 16] =
    [1.08, 1.16, 1.24, 1.32, 1.41, 1.5, 1.65, 1.85, 2.2, 2.7, 3.5, 5.0, 8.0, 15.0, 35.0, 100.0];
const LEAST_GAIN: f64 = 0.002;

/// A factor on every σ, and the log-likelihood of each held-out point under it.
pub struct Widened {
    pub factor: f64,
    pub log_p: Vec<f64>,
}

/// The factor up to `most` that makes some weighted points likeliest. They have the log-likelihoods `as_trained` under a factor
/// of 1, and `log_p` gives those under any other.
pub fn widen(
    as_trained: &[f64],
    weights: &[f64],
    most: f64,
    log_p: &dyn Fn(f64) -> Vec<f64>,
) -> Widened {
    let mut best = Widened { factor: 1.0, log_p: as_trained.to_vec() };
    for factor in FACTORS.into_iter().take_while(|&factor| factor <= most) {
        let wider = log_p(factor);
        let points = (0..weights.len()).map(|n| (wider[n], best.log_p[n], weights[n]));
        if Gain::weighted(points).mean < LEAST_GAIN {
            break;
        }
        best = Widened { factor, log_p: wider };
    }
    best
}
