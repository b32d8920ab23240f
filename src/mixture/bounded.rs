//! A mixture with bounds: it is cut at them, and scaled up to a mass of 1. Its parts stay those of the whole Gaussians.

use ndarray::Array2;

use super::cut::{Bound, OPEN};
use super::{Gaussian, Marginal, Mixture};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::comparison::capped;
use crate::math::statistics::{bisect, log_sum_exp, softmax, sorted_by};
use crate::notice::Finding;
use crate::phrase;
use crate::words::{listed, numeral, quoted};

/// The draws that the components share by their weights, for a density's scale and for a moment or a cdf.
const QUICK: f64 = 256.0;
const CAREFUL: f64 = 8192.0;
/// Even the lightest gets this many, since its mass inside may be all that there is.
const FEWEST_DRAWS: usize = 8;
/// With less than this of its mass within a target's bounds, the prediction is one that the data never called for.
const HARDLY_ANY: f64 = 0.01;

/// Refuses bounds unless each of these targets has a lower end that is below its upper one.
pub fn check_bounds(bounds: &[Bound], names: &[String]) -> Result<()> {
    if bounds.len() != names.len() {
        let expected = phrase::bounds_for_each(listed(names, 30));
        return Err(Error::data("bounds", phrase::pairs_long(bounds.len()), expected));
    }
    let is_end = |end: f64| end.is_infinite() || limits::is_usable(end);
    match bounds.iter().position(|&[low, high]| !(low < high && is_end(low) && is_end(high))) {
        Some(k) => {
            let value = format!("[{}]", bounds[k].map(numeral).join(", "));
            Err(Error::data(format!("bounds[{k}]"), value, phrase::rising_ends(quoted(&names[k]))))
        }
        None => Ok(()),
    }
}

impl Mixture {
    /// Whether the point lies within the bounds.
    pub(crate) fn allows(&self, t: &[f64]) -> bool {
        self.bounds.iter().zip(t).all(|(&[low, high], t)| (low..=high).contains(t))
    }

    /// ln p(t), but a point beyond the bounds gets the worst loss, beside the medians, and not an infinite one.
    pub(crate) fn scored_log_p(&self, t: &[f64]) -> f64 {
        if self.allows(t) {
            return self.log_density(t);
        }
        let medians: Vec<f64> = (0..t.len()).map(|k| self.cut_marginal(k).quantile(0.5)).collect();
        capped(f64::NEG_INFINITY, self.log_density(&medians))
    }

    /// The nearest point within the bounds.
    pub(super) fn clamped(&self, mut t: Vec<f64>) -> Vec<f64> {
        t.iter_mut().zip(&self.bounds).for_each(|(t, &[low, high])| *t = t.clamp(low, high));
        t
    }

    pub(crate) fn bound(&self, k: usize) -> Bound {
        self.bounds.get(k).copied().unwrap_or(OPEN)
    }

    /// ln Z, where Z = Σᵢ αᵢ Zᵢ is the mass that the whole Gaussians have within the bounds.
    pub(super) fn log_mass(&self) -> f64 {
        if self.bounds.is_empty() {
            0.0
        } else {
            log_sum_exp(&self.log_masses(&self.bounds, QUICK))
        }
    }

    /// αᵢ Zᵢ / Z: how much of the distribution each component holds.
    pub(super) fn shares(&self) -> Vec<f64> {
        match self.bounds.is_empty() {
            true => self.alpha.clone(),
            false => softmax(&self.log_masses(&self.bounds, CAREFUL)),
        }
    }

    /// Each component's mean and covariance within the bounds.
    pub(super) fn moments(&self) -> Vec<(Vec<f64>, Array2<f64>)> {
        self.parts().map(|(alpha, g)| g.moments(&self.bounds, draws(alpha, CAREFUL))).collect()
    }

    /// Weights that allow for the bounds on all targets but these, which are left to the caller.
    ///
    /// That is exact unless a component correlates one of these with a target that it is cut in.
    pub(crate) fn weights_for(&self, targets: &[usize]) -> Vec<f64> {
        if (0..self.bounds.len()).all(|k| targets.contains(&k)) {
            return self.alpha.clone();
        }
        let own = |k| if targets.contains(&k) { self.bounds[k] } else { OPEN };
        let own: Vec<Bound> = (0..self.bounds.len()).map(own).collect();
        let log_weight = |(alpha, g): (f64, &Gaussian)| {
            let log_mass = |bounds| g.log_mass(bounds, draws(alpha, QUICK));
            alpha.ln() + log_mass(&self.bounds) - log_mass(&own)
        };
        softmax(&self.parts().map(log_weight).collect::<Vec<f64>>())
    }

    /// The distribution of target k alone, as [`Self::weights_for`] gives it.
    pub(crate) fn cut_marginal(&self, k: usize) -> CutMarginal {
        let mut whole = self.marginal(k);
        let weights = self.weights_for(&[k]);
        whole.components.iter_mut().zip(weights).for_each(|(part, alpha)| part.alpha = alpha);
        CutMarginal::new(whole, self.bound(k))
    }

    /// P(tₖ ≤ t) as a function of t: the mass within bounds whose k-th ends at t, over that within the whole ones.
    pub(super) fn cdf_of(&self, k: usize) -> impl Fn(f64) -> f64 {
        let log_mass = |bounds: &[Bound]| log_sum_exp(&self.log_masses(bounds, CAREFUL));
        let ([low, high], whole) = (self.bounds[k], log_mass(&self.bounds));
        move |t| {
            let mut below = self.bounds.clone();
            below[k] = [low, t.min(high)];
            if t > low { (log_mass(&below) - whole).exp().min(1.0) } else { 0.0 }
        }
    }

    /// Whether target k's marginal is simply that of the whole Gaussians, cut at its own bounds.
    pub(super) fn has_plain_marginal(&self, k: usize) -> bool {
        let is_apart = |j: usize| self.gaussians.iter().all(|g| g.covariance(j, k) == 0.0);
        (0..self.bounds.len()).all(|j| j == k || self.bounds[j] == OPEN || is_apart(j))
    }

    /// A finding for each target, under these names, that has hardly any of its mass within its bounds.
    pub(crate) fn stray_targets(&self, names: &[String]) -> Vec<Finding> {
        let of_target = |(k, &[low, high]): (usize, &Bound)| {
            let marginal = self.marginal(k);
            (marginal.log_mass(low, high) < HARDLY_ANY.ln()).then(|| Finding::OutsideData {
                column: names[k].clone(),
                value: numeral(marginal.mean()),
                range: Some([low, high].map(numeral)),
            })
        };
        self.bounds.iter().enumerate().filter_map(of_target).collect()
    }

    /// ln αᵢ Zᵢ for each component.
    fn log_masses(&self, bounds: &[Bound], budget: f64) -> Vec<f64> {
        let log_mass = |(alpha, g): (f64, &Gaussian)| g.log_mass(bounds, draws(alpha, budget));
        self.parts().map(|part| part.0.ln() + log_mass(part)).collect()
    }
}

fn draws(alpha: f64, budget: f64) -> usize {
    FEWEST_DRAWS.max((alpha * budget) as usize)
}

/// One target's mixture of normal densities, cut at its bounds.
pub struct CutMarginal {
    pub whole: Marginal,
    pub bound: Bound,
    log_mass: f64,
}

impl CutMarginal {
    pub fn new(whole: Marginal, bound @ [low, high]: Bound) -> Self {
        let log_mass = if bound == OPEN { 0.0 } else { whole.log_mass(low, high).max(f64::MIN) };
        Self { whole, bound, log_mass }
    }

    /// The mass inside, unless that is hardly any. Sums that divide by it then lose their digits, and logs do not.
    pub fn mass(&self) -> Option<f64> {
        Some(self.log_mass.exp()).filter(|&mass| mass >= HARDLY_ANY)
    }

    #[cfg(feature = "web")]
    pub fn pdf(&self, t: f64) -> f64 {
        match self.mass() {
            _ if t < self.bound[0] || t > self.bound[1] => 0.0,
            Some(mass) => self.whole.pdf(t) / mass,
            None => (self.whole.log_pdf(t) - self.log_mass).exp(),
        }
    }

    pub fn cdf(&self, t: f64) -> f64 {
        match self.bound {
            OPEN => self.whole.cdf(t),
            [low, _] if t <= low => 0.0,
            [_, high] if t >= high => 1.0,
            [low, _] => (self.whole.log_mass(low, t) - self.log_mass).exp().min(1.0),
        }
    }

    pub fn quantile(&self, p: f64) -> f64 {
        let [low, high] = self.bound;
        match self.mass() {
            _ if p == 0.0 || p == 1.0 => self.bound[p as usize],
            Some(mass) => {
                self.whole.quantile((self.whole.cdf(low) + p * mass).min(1.0)).clamp(low, high)
            }
            None => self.solve(100, &|t| self.cdf(t) >= p),
        }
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
