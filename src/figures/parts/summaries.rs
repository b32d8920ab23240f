//! The single numbers by which figures trace a slice along x.

use crate::math::statistics::bisect;
use crate::mixture::Marginal;
use crate::plot::frame::steps;

impl Marginal {
    /// The quantile to a fraction of a pixel, for p between 0.01 and 0.99.
    pub fn rough_quantile(&self, p: f64) -> f64 {
        // By Chebyshev's inequality it lies within 10 SDs of the mean.
        let (mean, reach) = (self.mean(), 10.0 * self.sd());
        bisect(mean - reach, mean + reach, 14, &|t| self.rough_cdf(t) >= p)
    }

    /// Whether, somewhere in this range, the density is under a tenth of an even spread's.
    pub fn has_gap(&self, range: [f64; 2]) -> bool {
        steps(range, 16)[1..15].iter().any(|&t| self.pdf(t) * (range[1] - range[0]) < 0.1)
    }

    /// The number of modes that are at least a twentieth as high as the highest.
    pub fn peaks(&self) -> usize {
        let modes = self.modes();
        modes.iter().filter(|&&t| self.pdf(t) >= 0.05 * self.pdf(modes[0])).count()
    }
}
