//! The one way that two fits are compared: by their log-likelihoods of the same held-out points, point by point.

/// The one cap on a point's loss, in nats below a reference. Without it a single absurd point would decide.
const WORST_LOSS: f64 = 20.0;

/// A point's log-likelihood, but no more than [`WORST_LOSS`] below the reference.
pub fn capped(log_p: f64, reference: f64) -> f64 {
    log_p.max(reference - WORST_LOSS)
}

/// How many nats a point one fit gains over another.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub mean: f64,
    pub standard_error: f64,
    /// The gain over all the points, which is the log of a likelihood ratio.
    pub total: f64,
}

impl Gain {
    /// From each point's log-likelihood under the one and under the other, and its weight.
    pub fn weighted(points: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        let gain = |(one, other, weight)| (Self::at_point(one, other), weight);
        Self::averaged(&points.map(gain).collect::<Vec<_>>())
    }

    /// The one log-likelihood less the other, within the cap.
    pub fn at_point(one: f64, other: f64) -> f64 {
        if one == other { 0.0 } else { capped(one, other) - capped(other, one) }
    }

    /// From independent gains, each with its weight.
    pub fn averaged(gains: &[(f64, f64)]) -> Self {
        let total = gains.iter().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let mean = gains.iter().map(|(gain, weight)| gain * weight).sum::<f64>() / total;
        let squares: f64 =
            gains.iter().map(|(gain, weight)| (weight * (gain - mean)).powi(2)).sum();
        // Kish's effective number of points.
        let count = total / gains.iter().map(|(_, weight)| weight * weight / total).sum::<f64>();
        Self { mean, standard_error: squares.sqrt() / total, total: mean * count }
    }

    /// Whether it is more than this many standard errors.
    pub fn exceeds(self, errors: f64) -> bool {
        self.mean > errors * self.standard_error
    }
}

/// How many nats a point each of some fits is behind the best at that point. Each has a log-likelihood for each weight.
pub fn shortfalls(fits: &[&[f64]], weights: &[f64]) -> Vec<f64> {
    let points = 0..weights.len();
    let best: Vec<f64> = points
        .clone()
        .map(|n| fits.iter().map(|log_p| log_p[n]).fold(f64::MIN, f64::max))
        .collect();
    let shortfall =
        |log_p: &&[f64]| Gain::weighted(points.clone().map(|n| (best[n], log_p[n], weights[n])));
    fits.iter().map(|log_p| shortfall(log_p).mean).collect()
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn one_absurd_point_does_not_decide() {
        let (mut sharp, blunt) = ([1.0; 100], [0.0; 100]);
        sharp[0] = f64::NEG_INFINITY;
        let points = sharp.iter().zip(blunt).map(|(&one, other)| (one, other, 1.0));
        assert!((Gain::weighted(points).mean - 0.79).abs() < 1e-12);
        assert_eq!(shortfalls(&[&blunt, &sharp], &[1.0; 100]), [0.99, 0.2]);
        let Gain { mean, standard_error, total } =
            Gain::averaged(&[(3.0, 1.0), (1.0, 1.0)].repeat(2));
        assert_eq!((mean, standard_error, total), (2.0, 0.5, 8.0));
    }
}
