//! Mixtures.
//!
//! A mixture lives in JavaScript as one array, so there is nothing to free: m weights, m means,
//! m covariances, and the covariances' m triangular factors.

use ndarray::{Array3, aview1};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{flat, give, matrix, options};
use crate::checks::limits;
use crate::checks::rules::with_rules;
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::mixture::{Gaussian, Mixture};

with_rules! {
    /// How to draw samples.
    pub struct SampleOptions {
        /// Left out, a fresh one.
        pub seed: u64, phrase::whole_number_from(0), |_| true;
        /// Temperature T picks components by αᵢ^(1/T), and scales their covariances by T.
        pub temperature: f64, phrase::number_between(0, limits::TEMPERATURE), |_| true;
    }
}

with_rules! {
    /// How to draw samples of a prediction.
    pub struct SeedOptions {
        /// Left out, a fresh one.
        pub seed: u64, phrase::whole_number_from(0), |_| true;
    }
}

/// A draw may become an array of its own, which weighs as much as ten numbers.
pub(super) fn check_draws(count: f64) -> Result<()> {
    limits::check(phrase::samples(), count as u64, limits::VALUES / 10)
}

/// The length of a packed mixture of m components in c dimensions.
pub(super) fn packed_length(m: usize, c: usize) -> usize {
    m * (1 + c + 2 * c * c)
}

pub(super) fn pack(mixture: &Mixture, packed: &mut Vec<f64>) {
    packed.extend(&mixture.alpha);
    packed.extend(mixture.gaussians.iter().flat_map(|gaussian| &gaussian.mean));
    packed.extend(&mixture.covariances());
    packed.extend(mixture.gaussians.iter().flat_map(|gaussian| &gaussian.factor));
}

/// Checks a mixture's parts, and packs them.
#[wasm_bindgen(js_name = packMixture)]
pub fn pack_mixture(
    weights: &[f64],
    means: Vec<f64>,
    covariances: Vec<f64>,
    c: usize,
) -> Result<Vec<f64>> {
    let shape = (covariances.len().checked_div(c * c).unwrap_or(0), c, c);
    let covariances =
        Array3::from_shape_vec(shape, covariances).expect("JavaScript packs whole matrices");
    let mut packed = Vec::new();
    pack(&Mixture::new(aview1(weights), matrix(means, c).view(), covariances.view())?, &mut packed);
    Ok(packed)
}

#[wasm_bindgen]
pub struct OpenMixture(Mixture);

#[wasm_bindgen]
impl OpenMixture {
    #[wasm_bindgen(constructor)]
    pub fn new(packed: &[f64], c: usize, bounds: Option<Vec<f64>>) -> Result<Self> {
        let m = packed.len() / packed_length(1, c);
        let gaussian = |i: usize| Gaussian {
            mean: packed[m + i * c..][..c].to_vec(),
            factor: matrix(packed[m * (1 + c + c * c) + i * c * c..][..c * c].to_vec(), c),
        };
        let whole = Mixture::unchecked(packed[..m].to_vec(), (0..m).map(gaussian).collect());
        Ok(Self(match bounds {
            Some(ends) => whole.with_bounds(ends.as_chunks().0)?,
            None => whole,
        }))
    }

    pub fn notices(&self) -> Vec<Ts<Notice>> {
        self.0.notices().iter().map(give).collect()
    }

    pub fn pdf(&self, t: &[f64]) -> Result<f64> {
        self.0.pdf(aview1(t))
    }

    #[wasm_bindgen(js_name = logPdf)]
    pub fn log_pdf(&self, t: &[f64]) -> Result<f64> {
        self.0.log_pdf(aview1(t))
    }

    pub fn responsibilities(&self, t: &[f64]) -> Result<Vec<f64>> {
        Ok(self.0.responsibilities(aview1(t))?.to_vec())
    }

    pub fn cdf(&self, t: f64, dimension: f64) -> Result<f64> {
        self.0.cdf(t, dimension as usize)
    }

    pub fn quantile(&self, p: f64, dimension: f64) -> Result<f64> {
        self.0.quantile(p, dimension as usize)
    }

    pub fn mean(&self) -> Vec<f64> {
        self.0.mean().to_vec()
    }

    pub fn covariance(&self) -> Vec<f64> {
        flat(self.0.covariance())
    }

    pub fn variance(&self) -> f64 {
        self.0.variance()
    }

    #[wasm_bindgen(js_name = heaviestCenter)]
    pub fn heaviest_center(&self) -> Vec<f64> {
        self.0.heaviest_center().to_vec()
    }

    #[wasm_bindgen(js_name = tallestCenter)]
    pub fn tallest_center(&self) -> Vec<f64> {
        self.0.tallest_center().to_vec()
    }

    pub fn modes(&self) -> Vec<f64> {
        flat(self.0.modes())
    }

    pub fn sample(&self, count: f64, given: &Ts<SampleOptions>) -> Result<Vec<f64>> {
        let SampleOptions { seed, temperature } = options(given)?;
        check_draws(count)?;
        self.0.sample(count as usize, temperature.unwrap_or(1.0), seed).map(flat)
    }
}
