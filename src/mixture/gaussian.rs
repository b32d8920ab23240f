//! One Gaussian in c dimensions.

use ndarray::Array2;

use crate::math::normal::LN_SQRT_TAU;
use crate::math::triangular;

/// N(μ, Σ), with Σ = L Lᵀ held as its lower-triangular factor L.
#[derive(Clone, Debug, PartialEq)]
pub struct Gaussian {
    pub mean: Vec<f64>,
    pub factor: Array2<f64>,
}

impl Gaussian {
    /// ln N(μ; μ, Σ) = −Σₖ ln Lₖₖ − c ln √(2π), the log of the density at the centre.
    pub fn log_peak(&self) -> f64 {
        (0..self.mean.len()).map(|k| -self.factor[[k, k]].ln() - LN_SQRT_TAU).sum()
    }

    /// ‖L⁻¹(t − μ)‖², the squared distance of t in standard deviations.
    pub fn squared_distance(&self, t: &[f64]) -> f64 {
        self.squared_distance_in(t, &mut vec![0.0; t.len()])
    }

    /// The same, worked out in `u`, which many Gaussians can share.
    pub fn squared_distance_in(&self, t: &[f64], u: &mut [f64]) -> f64 {
        for k in 0..u.len() {
            u[k] = t[k] - self.mean[k];
        }
        triangular::solve(&self.factor, u);
        // `min` turns an overflow, even ∞ − ∞, into "as far as can be".
        u.iter().map(|u| u * u).sum::<f64>().min(f64::MAX)
    }

    #[cfg(feature = "web")]
    pub fn log_pdf(&self, t: &[f64]) -> f64 {
        self.log_peak() - 0.5 * self.squared_distance(t)
    }

    /// The same with every σ this many times as large.
    pub fn widened(&self, factor: f64) -> Self {
        Self { mean: self.mean.clone(), factor: &self.factor * factor }
    }

    /// Σⱼₖ, one entry of L Lᵀ.
    pub fn covariance(&self, j: usize, k: usize) -> f64 {
        (0..=j.min(k)).map(|i| self.factor[[j, i]] * self.factor[[k, i]]).sum()
    }

    /// √Σₖₖ, the standard deviation of dimension k alone.
    pub fn sd(&self, k: usize) -> f64 {
        (0..=k).fold(0.0, |length, i| self.factor[[k, i]].hypot(length))
    }
}
