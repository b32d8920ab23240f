//! How good predictions are, on rows whose targets are known.

use serde::{Deserialize, Serialize};

use super::Prediction;
use crate::math::comparison::capped;

/// The means over some rows, in the target's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Score {
    /// ln of the density or probability that was given to the true value. Higher is better.
    pub log_likelihood: f64,
    /// The continuous ranked probability score. For a single guess it would be the absolute error.
    pub crps: f64,
    /// The share of values from the 25% quantile to the 75% quantile.
    pub coverage50: f64,
    /// The share of values from the 5% quantile to the 95% quantile.
    pub coverage90: f64,
}

/// A score in the making.
#[derive(Default)]
pub struct Scorer {
    sums: [f64; 4],
    weight: f64,
}

impl Scorer {
    /// Gives the probability of the narrowest central interval that holds t.
    pub fn add(&mut self, prediction: &Prediction, t: f64, weight: f64) -> f64 {
        let narrowest = prediction.narrowest_interval(t);
        let holds = |share: f64| f64::from(narrowest <= share);
        let terms = [prediction.scored_log_p(t), prediction.crps(t), holds(0.5), holds(0.9)];
        self.sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
        self.weight += weight;
        narrowest
    }

    /// There is none without rows.
    pub fn score(&self) -> Option<Score> {
        let [log_likelihood, crps, coverage50, coverage90] = self.sums.map(|sum| sum / self.weight);
        (self.weight > 0.0).then_some(Score { log_likelihood, crps, coverage50, coverage90 })
    }
}

impl Prediction {
    /// A log-likelihood that one odd row cannot make infinite. A whole target is rounded, and one that has no
    /// likelihood at all gets the worst loss, beside the median.
    fn scored_log_p(&self, t: f64) -> f64 {
        match self.log_p(self.target.rounded(t)) {
            log_p if log_p.is_finite() => log_p,
            ruled_out => capped(ruled_out, self.log_p(self.value_at(0.5))),
        }
    }

    /// The probabilities of a value below t, and of one that is at most t.
    pub(crate) fn ranks(&self, t: f64) -> [f64; 2] {
        match self.target.contains(t) {
            true => self.target.cell(t).map(|z| self.latent.cdf(z)),
            false => [self.at_most(t); 2],
        }
    }

    /// The probability of the narrowest central interval that holds t.
    pub(crate) fn narrowest_interval(&self, t: f64) -> f64 {
        let [below, at_most] = self.ranks(t);
        (2.0 * below - 1.0).max(1.0 - 2.0 * at_most).max(0.0)
    }
}
