//! What a figure draws: p(t | x) of one target at one x. It need not be made of Gaussians.

use super::marginal::{Component, Marginal};
use crate::math::random::Random;

pub trait Slice {
    fn pdf(&self, t: f64) -> f64;
    fn cdf(&self, t: f64) -> f64;
    fn quantile(&self, p: f64) -> f64;
    fn mean(&self) -> f64;
    /// The density's local maxima, highest first.
    fn modes(&self) -> Vec<f64>;
    fn samples(&self, count: usize, random: &mut Random) -> Vec<f64>;
    /// Values of t that a curve must pass through to miss no peak and no edge, in any order.
    fn grid(&self) -> Vec<f64>;

    /// Its Gaussians, if it is a mixture of them. Without any, the layers about components stay empty.
    fn components(&self) -> &[Component] {
        &[]
    }
}

impl Slice for Marginal {
    fn pdf(&self, t: f64) -> f64 {
        self.pdf(t)
    }

    fn cdf(&self, t: f64) -> f64 {
        self.cdf(t)
    }

    fn quantile(&self, p: f64) -> f64 {
        self.quantile(p)
    }

    fn mean(&self) -> f64 {
        self.mean()
    }

    fn modes(&self) -> Vec<f64> {
        self.modes()
    }

    fn samples(&self, count: usize, random: &mut Random) -> Vec<f64> {
        self.mixture().draw(count, 1.0, random).into_iter().collect()
    }

    /// Every fifth of σ, out to 4σ from each centre.
    fn grid(&self) -> Vec<f64> {
        let around =
            |&Component { mu, sigma, .. }| (-20..=20).map(move |i| mu + sigma * f64::from(i) / 5.0);
        self.components.iter().filter(|part| part.is_visible()).flat_map(around).collect()
    }

    fn components(&self) -> &[Component] {
        &self.components
    }
}

impl Marginal {
    /// A slice's Gaussians, for a figure that is about them.
    pub fn of(slice: &dyn Slice) -> Self {
        Self { components: slice.components().to_vec() }
    }
}

impl Component {
    /// With under a thousandth of the weight, it leaves no mark on a picture.
    pub fn is_visible(&self) -> bool {
        self.alpha > 1e-3
    }
}

impl dyn Slice {
    /// Whether, somewhere in this range, the density is under a tenth of an even spread's.
    pub fn has_gap(&self, [low, high]: [f64; 2]) -> bool {
        let width = high - low;
        (1..15).any(|i| self.pdf(low + width * f64::from(i) / 15.0) * width < 0.1)
    }

    /// The number of modes that are at least a twentieth as high as the highest.
    pub fn peaks(&self) -> usize {
        let modes = self.modes();
        modes.iter().filter(|&&t| self.pdf(t) >= 0.05 * self.pdf(modes[0])).count()
    }
}
