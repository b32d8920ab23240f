//! What a figure draws: p(t | x) of one target at one x. It need not be made of Gaussians.

use super::cut::{Bound, OPEN};
use super::marginal::{Component, Marginal};
use super::{CutMarginal, Mixture};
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

    /// The same with the weights by which they add up to its density, within its bounds.
    fn parts(&self) -> &[Component] {
        self.components()
    }

    fn bound(&self) -> Bound {
        OPEN
    }
}

/// One target of a mixture that has bounds.
struct CutSlice {
    marginal: CutMarginal,
    components: Vec<Component>,
    parts: Vec<Component>,
}

impl Mixture {
    /// Target k alone.
    pub(crate) fn slice(&self, k: usize) -> Box<dyn Slice> {
        if self.bounds.is_empty() {
            return Box::new(self.marginal(k));
        }
        let marginal = self.cut_marginal(k);
        let scaled_up = |mass: f64| {
            marginal.whole.components.iter().map(|part| part.scaled(1.0 / mass, 1.0)).collect()
        };
        let parts = marginal.mass().map_or(Vec::new(), scaled_up);
        Box::new(CutSlice { marginal, components: self.marginal(k).components, parts })
    }
}

impl Slice for CutSlice {
    fn pdf(&self, t: f64) -> f64 {
        self.marginal.pdf(t)
    }

    fn cdf(&self, t: f64) -> f64 {
        self.marginal.cdf(t)
    }

    fn quantile(&self, p: f64) -> f64 {
        self.marginal.quantile(p)
    }

    fn mean(&self) -> f64 {
        self.marginal.whole.mixture_within(self.marginal.bound).mean()[0]
    }

    fn modes(&self) -> Vec<f64> {
        self.marginal.modes()
    }

    fn samples(&self, count: usize, random: &mut Random) -> Vec<f64> {
        self.marginal.draws(count, random)
    }

    /// A point on each side of a bound makes its edge upright.
    fn grid(&self) -> Vec<f64> {
        let [low, high] = self.marginal.bound;
        [self.marginal.whole.grid(), vec![low.next_down(), low, high, high.next_up()]].concat()
    }

    fn components(&self) -> &[Component] {
        &self.components
    }

    fn parts(&self) -> &[Component] {
        &self.parts
    }

    fn bound(&self) -> Bound {
        self.marginal.bound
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
