//! A network is surer than it should be on few points, or of a new group. A cut at bounds narrows it further.
//! Held-out points tell by how much.

use crate::math::comparison::Gain;

/// The factors on σ that are tried in turn, while each gains this many nats a point.
const FACTORS: [f64; 14] =
    [1.08, 1.16, 1.25, 1.4, 1.6, 1.85, 2.2, 2.7, 3.5, 5.0, 8.0, 15.0, 35.0, 100.0];
const LEAST_GAIN: f64 = 0.003;

/// The factor on every σ that makes some weighted points likeliest, and their log-likelihoods under it.
/// `log_p` gives those for any factor.
pub fn best_widening(weights: &[f64], log_p: &dyn Fn(f64) -> Vec<f64>) -> (f64, Vec<f64>) {
    let mut best = (1.0, log_p(1.0));
    for factor in FACTORS {
        let wider = log_p(factor);
        let points = (0..weights.len()).map(|n| (wider[n], best.1[n], weights[n]));
        if Gain::weighted(points).mean < LEAST_GAIN {
            break;
        }
        best = (factor, wider);
    }
    best
}
