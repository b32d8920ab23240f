//! A mixture with bounds: it is cut at them, and scaled up to a mass of 1. Its parts stay those of the whole Gaussians.

use ndarray::Array2;

use super::cut::{Bound, CutGaussian, OPEN};
use super::{CutMarginal, Gaussian, Mixture};
use crate::checks::limits;
use crate::math::comparison::capped;
use crate::math::statistics::{log_sum_exp, softmax};
use crate::messages::error::{Error, Result};
use crate::messages::notice::Finding;
use crate::messages::phrase;
use crate::messages::words::{listed, numeral, quoted};

/// The points that the components share, for integrals over correlated targets. These many give the mass to about
/// three digits. The moments take their number for each dimension of the integral, and are then as good.
const FOR_THE_MASS: f64 = 512.0;
const FOR_THE_MOMENTS: f64 = 2048.0;
/// Even the lightest component gets this many. They give its mass to a few per cent.
const FEWEST_POINTS: usize = 8;
/// The search compares means over hundreds of mixtures, and for that these many will do.
const FOR_AN_AVERAGE: usize = 2;

/// The mass within the bounds, which the density, the cdf, the moments and the draws all go by.
#[derive(Clone, Debug)]
pub(super) struct Normaliser {
    /// For each component, the points of its integrals, and ln αᵢ Zᵢ.
    points: Vec<usize>,
    log_masses: Vec<f64>,
}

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
    pub(crate) fn log_mass(&self) -> f64 {
        if self.bounds.is_empty() { 0.0 } else { log_sum_exp(&self.normaliser().log_masses) }
    }

    /// ln p(t) of the whole Gaussians, if every σ were this many times as large.
    pub(crate) fn log_height_widened(&self, t: &[f64], factor: f64) -> f64 {
        let log_volume = t.len() as f64 * factor.ln();
        let log_term = |(g, log_peak): (&Gaussian, &f64)| {
            log_peak - log_volume - 0.5 * g.squared_distance(t) / factor.powi(2)
        };
        log_sum_exp(
            &self.gaussians.iter().zip(self.log_peaks()).map(log_term).collect::<Vec<f64>>(),
        )
    }

    /// Their ln Z, well enough for a mean over many mixtures.
    pub(crate) fn log_mass_widened(&self, factor: f64) -> f64 {
        let log_mass = |(alpha, g): (f64, &Gaussian)| {
            alpha.ln() + CutGaussian::new(&g.widened(factor), &self.bounds).log_mass(FOR_AN_AVERAGE)
        };
        if self.bounds.is_empty() {
            0.0
        } else {
            log_sum_exp(&self.parts().map(log_mass).collect::<Vec<f64>>())
        }
    }

    /// αᵢ Zᵢ / Z: how much of the distribution each component holds.
    pub(super) fn shares(&self) -> Vec<f64> {
        match self.bounds.is_empty() {
            true => self.alpha.clone(),
            false => softmax(&self.normaliser().log_masses),
        }
    }

    /// Each component's mean and covariance within the bounds.
    pub(super) fn moments(&self) -> Vec<(Vec<f64>, Array2<f64>)> {
        let of_component = |(g, share): (&Gaussian, f64)| {
            let (mean, covariance) =
                CutGaussian::new(g, &self.bounds).moments(points(share, FOR_THE_MOMENTS));
            (self.clamped(mean), covariance)
        };
        self.gaussians.iter().zip(self.shares()).map(of_component).collect()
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
        let log_weight = |(g, log_mass): (&Gaussian, &f64)| {
            log_mass - CutGaussian::new(g, &own).log_mass(FEWEST_POINTS)
        };
        let components = self.gaussians.iter().zip(&self.normaliser().log_masses);
        softmax(&components.map(log_weight).collect::<Vec<f64>>())
    }

    /// The distribution of target k alone, as [`Self::weights_for`] gives it.
    pub(crate) fn cut_marginal(&self, k: usize) -> CutMarginal {
        let mut whole = self.marginal(k);
        let weights = self.weights_for(&[k]);
        whole.components.iter_mut().zip(weights).for_each(|(part, alpha)| part.alpha = alpha);
        CutMarginal::new(whole, self.bound(k))
    }

    /// P(tₖ ≤ t): the mass within bounds whose k-th ends at t, over that within the whole ones.
    pub(super) fn joint_cdf(&self, t: f64, k: usize) -> f64 {
        let ([low, high], mut below) = (self.bounds[k], self.bounds.clone());
        if t <= low {
            return 0.0;
        }
        below[k] = [low, t.min(high)];
        let log_mass = |((alpha, g), &points): ((f64, &Gaussian), &usize)| {
            alpha.ln() + CutGaussian::within(g, &below, &self.bounds).log_mass(points)
        };
        let parts: Vec<f64> = self.parts().zip(&self.normaliser().points).map(log_mass).collect();
        (log_sum_exp(&parts) - self.log_mass()).exp().min(1.0)
    }

    /// Whether target k's marginal is simply that of the whole Gaussians, cut at its own bounds.
    pub(super) fn has_plain_marginal(&self, k: usize) -> bool {
        let is_apart = |j: usize| self.gaussians.iter().all(|g| g.covariance(j, k) == 0.0);
        (0..self.bounds.len()).all(|j| j == k || self.bounds[j] == OPEN || is_apart(j))
    }

    /// A finding for each target, under these names, that has hardly any of its mass within its bounds.
    pub(crate) fn stray_targets(&self, names: &[String]) -> Vec<Finding> {
        let of_target = |(k, &[low, high]): (usize, &Bound)| {
            let marginal = CutMarginal::new(self.marginal(k), [low, high]);
            marginal.mass().is_none().then(|| Finding::OutsideData {
                column: names[k].clone(),
                value: numeral(marginal.whole.mean()),
                range: Some([low, high].map(numeral)),
            })
        };
        self.bounds.iter().enumerate().filter_map(of_target).collect()
    }

    fn normaliser(&self) -> &Normaliser {
        self.normaliser.0.get_or_init(|| {
            let cut: Vec<CutGaussian> =
                self.gaussians.iter().map(|g| CutGaussian::new(g, &self.bounds)).collect();
            let log_mass = |i: usize, points| self.alpha[i].ln() + cut[i].log_mass(points);
            // A first look tells which components hold the mass, and those get the points.
            let rough: Vec<f64> = (0..cut.len()).map(|i| log_mass(i, 1)).collect();
            let points: Vec<usize> =
                softmax(&rough).into_iter().map(|share| points(share, FOR_THE_MASS)).collect();
            let log_masses = (0..cut.len()).map(|i| log_mass(i, points[i])).collect();
            Normaliser { points, log_masses }
        })
    }
}

fn points(share: f64, budget: f64) -> usize {
    FEWEST_POINTS.max((share * budget) as usize)
}
