//! One Gaussian that is cut at the targets' bounds: its mass inside them, its moments there, and draws from it.
//!
//! With t = μ + Lε, the bounds on tₖ are bounds on εₖ once the earlier ε are known. So each εₖ in turn is drawn
//! within its own, and the draw is weighted by the product of those intervals' probabilities. The mean weight
//! is the mass inside. This is the GHK simulator, of Geweke, Hajivassiliou and Keane.

use ndarray::Array2;

use super::Gaussian;
use crate::math::normal::{self, LN_SQRT_TAU};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{log_sum_exp, softmax};

/// The lowest and the highest value of one target. An open end is infinite.
pub type Bound = [f64; 2];

pub const OPEN: Bound = [f64::NEG_INFINITY, f64::INFINITY];

/// A bound that is this many SDs from the centre cuts off under 10⁻¹⁵.
const OUT_OF_REACH: f64 = 8.0;
/// Under this log of its mass, the formula for a cut normal's variance has lost its digits.
const LEAST_LOG_MASS: f64 = -14.0;

impl Gaussian {
    /// ln of its mass within the bounds. It is exact if they reach only one target, or the targets are independent.
    pub(super) fn log_mass(&self, bounds: &[Bound], draws: usize) -> f64 {
        let log_mass = match self.cut_targets(bounds)[..] {
            [] => 0.0,
            [k] => {
                let [a, b] = self.in_sds(k, bounds[k]);
                normal::log_mass(a, b)
            }
            _ => {
                let is_diagonal = self.factor.indexed_iter().all(|((j, k), &l)| j == k || l == 0.0);
                let draws = if is_diagonal { 1 } else { draws };
                log_sum_exp(&self.weighted_draws(bounds, draws).1) - (draws as f64).ln()
            }
        };
        log_mass.max(f64::MIN)
    }

    /// Its mean and its covariance within the bounds.
    pub(super) fn moments(&self, bounds: &[Bound], draws: usize) -> (Vec<f64>, Array2<f64>) {
        let c = self.mean.len();
        let square = |entry: &dyn Fn(usize, usize) -> f64| {
            Array2::from_shape_fn((c, c), |(j, k)| entry(j, k))
        };
        let whole = (self.mean.clone(), square(&|j, k| self.covariance(j, k)));
        match self.cut_targets(bounds)[..] {
            [] => whole,
            [cut] if self.log_mass(bounds, 1) > LEAST_LOG_MASS => {
                // The other targets follow the one that is cut along their regression lines.
                let (shift, variance) = standard_moments(self.in_sds(cut, bounds[cut]));
                let slope = |k: usize| whole.1[[k, cut]] / self.sd(cut);
                let mean = (0..c).map(|k| self.mean[k] + slope(k) * shift).collect();
                (mean, square(&|j, k| whole.1[[j, k]] + slope(j) * slope(k) * (variance - 1.0)))
            }
            _ => {
                let (points, log_weights) = self.weighted_draws(bounds, draws);
                let weights = softmax(&log_weights);
                let average = |quantity: &dyn Fn(&[f64]) -> f64| {
                    points.iter().zip(&weights).map(|(t, weight)| weight * quantity(t)).sum()
                };
                let mean: Vec<f64> = (0..c).map(|k| average(&|t| t[k])).collect();
                let covariance = square(&|j, k| average(&|t| (t[j] - mean[j]) * (t[k] - mean[k])));
                (mean, covariance)
            }
        }
    }

    /// A point within the bounds, from a number between 0 and 1 for each target, and the log of its weight.
    pub(super) fn point_within(&self, bounds: &[Bound], shares: &[f64]) -> (Vec<f64>, f64) {
        let (mut t, mut log_weight) = (self.mean.clone(), 0.0);
        for (k, &[low, high]) in bounds.iter().enumerate() {
            let [a, b] = [low, high].map(|end| (end - t[k]) / self.factor[[k, k]]);
            log_weight += normal::log_mass(a, b);
            let epsilon = normal::quantile_between(a, b, shares[k]);
            (k..t.len()).for_each(|j| t[j] += self.factor[[j, k]] * epsilon);
            t[k] = t[k].max(low).min(high);
        }
        (t, log_weight.max(f64::MIN))
    }

    /// A Latin hypercube: each target gets every one of `count` even shares once. It is the same on every call.
    fn weighted_draws(&self, bounds: &[Bound], count: usize) -> (Vec<Vec<f64>>, Vec<f64>) {
        let mut random = Random::new(0, Stream::Samples);
        let shuffled = |_| {
            let mut shares: Vec<f64> =
                (0..count).map(|n| (n as f64 + 0.5) / count as f64).collect();
            random.shuffle(&mut shares);
            shares
        };
        let columns: Vec<Vec<f64>> = bounds.iter().map(shuffled).collect();
        let row = |n: usize| columns.iter().map(|column| column[n]).collect::<Vec<f64>>();
        (0..count).map(|n| self.point_within(bounds, &row(n))).unzip()
    }

    fn cut_targets(&self, bounds: &[Bound]) -> Vec<usize> {
        let is_cut = |&k: &usize| {
            let [a, b] = self.in_sds(k, bounds[k]);
            a > -OUT_OF_REACH || b < OUT_OF_REACH
        };
        (0..bounds.len()).filter(is_cut).collect()
    }

    fn in_sds(&self, k: usize, bound: Bound) -> Bound {
        bound.map(|end| (end - self.mean[k]) / self.sd(k))
    }
}

/// The mean and the variance of a standard normal variable that is cut to lie from a to b, where it has mass Z.
///
/// E u = (φ(a) − φ(b)) / Z, and E u² = 1 + (a φ(a) − b φ(b)) / Z.
fn standard_moments([a, b]: Bound) -> (f64, f64) {
    let height = |u: f64| (-0.5 * u * u - LN_SQRT_TAU - normal::log_mass(a, b)).exp();
    let moment = |u: f64| if u.is_finite() { u * height(u) } else { 0.0 };
    let mean = height(a) - height(b);
    (mean, (1.0 + moment(a) - moment(b) - mean * mean).max(0.0))
}
