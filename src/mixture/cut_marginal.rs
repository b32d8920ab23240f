//! One target's mixture of normal densities, cut at its bounds and scaled up to a mass of 1.

use super::Marginal;
use super::cut::{Bound, OPEN};
use crate::math::random::Random;
use crate::math::statistics::{bisect, sorted_by};

/// With less than this of its mass within a target's bounds, the prediction is one that the data never called for.
const HARDLY_ANY: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct CutMarginal {
    pub whole: Marginal,
    pub bound: Bound,
    /// The mass that the whole has below the bounds, and within them.
    below: f64,
    inside: f64,
}

impl CutMarginal {
    pub fn new(whole: Marginal, bound @ [low, high]: Bound) -> Self {
        let below = if low.is_finite() { whole.cdf(low) } else { 0.0 };
        let inside = if high.is_finite() { whole.cdf(high) } else { 1.0 } - below;
        Self { whole, bound, below, inside }
    }

    /// The mass inside, unless that is hardly any. Sums that divide by it then lose their digits, and logs do not.
    pub fn mass(&self) -> Option<f64> {
        Some(self.inside).filter(|&mass| mass >= HARDLY_ANY)
    }

    pub fn log_mass(&self) -> f64 {
        let [low, high] = self.bound;
        self.mass().map_or_else(|| self.whole.log_mass(low, high).max(f64::MIN), f64::ln)
    }

    #[cfg(feature = "web")]
    pub fn pdf(&self, t: f64) -> f64 {
        match self.mass() {
            _ if t < self.bound[0] || t > self.bound[1] => 0.0,
            Some(mass) => self.whole.pdf(t) / mass,
            None => (self.whole.log_pdf(t) - self.log_mass()).exp(),
        }
    }

    pub fn cdf(&self, t: f64) -> f64 {
        match self.bound {
            [low, _] if t <= low => 0.0,
            [_, high] if t >= high => 1.0,
            _ if self.mass().is_some() => self.share_of(self.whole.cdf(t)),
            [low, _] => (self.whole.log_mass(low, t) - self.log_mass()).exp().min(1.0),
        }
    }

    /// The cdf where the whole has this one. It needs a [`Self::mass`].
    pub fn share_of(&self, whole_cdf: f64) -> f64 {
        ((whole_cdf - self.below) / self.inside).clamp(0.0, 1.0)
    }

    pub fn quantile(&self, p: f64) -> f64 {
        let [low, high] = self.bound;
        match self.mass() {
            _ if p == 0.0 || p == 1.0 => self.bound[p as usize],
            Some(mass) => self.whole.quantile((self.below + p * mass).min(1.0)).clamp(low, high),
            None => self.solve(100, &|t| self.cdf(t) >= p),
        }
    }

    pub fn draws(&self, count: usize, random: &mut Random) -> Vec<f64> {
        self.whole.mixture_within(self.bound).draw(count, 1.0, random).into_iter().collect()
    }

    /// The value within the bounds where `is_past` turns true, by this many bisections.
    pub fn solve(&self, rounds: usize, is_past: &dyn Fn(f64) -> bool) -> f64 {
        // At an open end, the mass lies within ten of the widest σ of a centre or of the other end.
        let reach = self.whole.components.iter().map(|part| 10.0 * part.sigma).fold(0.0, f64::max);
        let ([low, high], [first, last]) = (self.bound, self.whole.span(0.0));
        let (from, to) = (first.min(high) - reach, last.max(low) + reach);
        bisect(from.max(low), to.min(high), rounds, is_past)
    }

    /// The peaks inside, and each bound from which the density falls away. The highest comes first.
    pub fn modes(&self) -> Vec<f64> {
        let ([low, high], whole) = (self.bound, &self.whole);
        let mut modes = whole.modes();
        if self.bound != OPEN {
            modes.retain(|&t| low < t && t < high);
            let is_peak =
                |end: f64, outward: f64| end.is_finite() && outward * whole.log_slope(end) >= 0.0;
            modes.extend(is_peak(low, -1.0).then_some(low));
            modes.extend(is_peak(high, 1.0).then_some(high));
            modes = sorted_by(&modes, |t| -whole.log_pdf(t));
        }
        modes
    }
}
