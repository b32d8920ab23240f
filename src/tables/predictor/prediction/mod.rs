//! What a predictor says of one row: a Gaussian mixture on z, seen through the link and the support.

mod integrals;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod properties;
mod regions;
pub(crate) mod score;
pub(crate) mod target;

use self::target::{Target, meant};
use crate::checks::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::messages::error::{Error, Result};
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::mixture::{CutMarginal, Marginal, checked_probability};

/// The distribution of the target for one row. Nothing of it lies outside the predictor's support.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// The mixture on z, cut at each bound that has no mass of its own.
    pub(crate) latent: CutMarginal,
    pub(crate) target: Target,
    pub(crate) notices: Vec<Notice>,
}

impl Prediction {
    pub(crate) fn new(latent: Marginal, target: Target) -> Self {
        let latent = CutMarginal::new(latent, target.extent());
        match latent.mass() {
            // The row is far outside the data, so a bound takes all that lies beyond it.
            None if target.nearest != [None; 2] => {
                Self::new(latent.whole, Target { nearest: [None; 2], ..target })
            }
            _ => Self { latent, target, notices: Vec::new() },
        }
    }

    /// ln of t's probability where it has one of its own, as a count or a bound has, and otherwise
    /// ln of the density. It is −∞ outside the support. Whole numbers that spread over hundreds of values,
    /// as prices do, count as a density: a value between two takes the nearer one's.
    ///
    /// # Errors
    ///
    /// If `t` is NaN.
    pub fn log_likelihood(&self, t: f64) -> Result<f64> {
        let t = self.checked(t)?;
        let nearest = self.target.rounded(t);
        Ok(self.log_p(if nearest != t && self.listed().is_none() { nearest } else { t }))
    }

    /// The probability of a value that is at most `t`.
    ///
    /// # Errors
    ///
    /// If `t` is NaN.
    pub fn cdf(&self, t: f64) -> Result<f64> {
        Ok(self.at_most(self.checked(t)?))
    }

    /// The smallest value whose [`cdf`](Self::cdf) reaches `p`.
    ///
    /// # Errors
    ///
    /// If `p` is not from 0 to 1.
    pub fn quantile(&self, p: f64) -> Result<f64> {
        Ok(self.value_at(checked_probability("p", p)?))
    }

    /// `count` draws. Without a seed, each call gives new ones.
    ///
    /// # Errors
    ///
    /// If the draws would be too many.
    pub fn sample(&self, count: usize, seed: Option<u64>) -> Result<Vec<f64>> {
        limits::check(phrase::samples(), count as u64, limits::VALUES)?;
        let mut random = Random::new(seed_or_fresh(seed)?, Stream::Samples);
        Ok(self
            .latent
            .draws(count, &mut random)
            .into_iter()
            .map(|z| self.target.value(z))
            .collect())
    }

    /// Inputs that lie outside the data, or could not be read.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub(crate) fn log_p(&self, t: f64) -> f64 {
        let uncut = match self.target.cell(t) {
            _ if !(self.target.contains(t) && t.is_finite()) => f64::NEG_INFINITY,
            [from, to] if from < to => self.latent.whole.log_mass(from, to),
            // p(t) = p(z) dz/dt.
            [z, _] => self.latent.whole.log_pdf(z) - self.target.slope(z).ln(),
        };
        uncut - self.latent.log_mass()
    }

    pub(crate) fn at_most(&self, t: f64) -> f64 {
        let t = match self.target.rounded(t) {
            nearest if nearest > t => self.target.after(nearest, -1.0),
            nearest => nearest,
        };
        match self.target.support.bounds() {
            [lower, _] if t < lower => 0.0,
            [_, upper] if t >= upper => 1.0,
            _ => self.latent.cdf(self.target.cell(t)[1]),
        }
    }

    pub(crate) fn value_at(&self, p: f64) -> f64 {
        self.target.value(self.latent.quantile(p))
    }

    fn checked(&self, t: f64) -> Result<f64> {
        if t.is_nan() {
            return Err(Error::argument("t", "NaN", phrase::a_number()));
        }
        Ok(if self.target.step > 0.0 { meant(t) } else { t })
    }
}
