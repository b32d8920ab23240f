//! The single numbers by which figures trace a slice along x.

use ndarray::Array2;

use crate::math::statistics::bisect;
use crate::mixture::marginal::Bell;
use crate::mixture::{Gaussian, Marginal, Mixture};

impl Marginal {
    pub fn mean(&self) -> f64 {
        self.bells.iter().map(|bell| bell.alpha * bell.mu).sum()
    }

    pub fn sd(&self) -> f64 {
        let mean = self.mean();
        let term = |b: &Bell| b.alpha * (b.sigma.powi(2) + (b.mu - mean).powi(2));
        self.bells.iter().map(term).sum::<f64>().sqrt()
    }

    /// The quantile to a fraction of a pixel, for p between 0.01 and 0.99.
    pub fn rough_quantile(&self, p: f64) -> f64 {
        // By Chebyshev's inequality it lies within 10 SDs of the mean.
        let (mean, reach) = (self.mean(), 10.0 * self.sd());
        bisect(mean - reach, mean + reach, 14, &|t| self.cdf(t) >= p)
    }

    /// The number of modes that are at least a twentieth as high as the highest.
    pub fn peaks(&self) -> usize {
        let modes = self.modes();
        modes.iter().filter(|&&t| self.pdf(t) >= 0.05 * self.pdf(modes[0])).count()
    }

    /// The same distribution as a mixture in one dimension.
    pub fn mixture(&self) -> Mixture {
        let gaussian = |bell: &Bell| Gaussian {
            mean: vec![bell.mu],
            factor: Array2::from_elem((1, 1), bell.sigma),
        };
        Mixture {
            alpha: self.bells.iter().map(|bell| bell.alpha).collect(),
            gaussians: self.bells.iter().map(gaussian).collect(),
        }
    }
}
