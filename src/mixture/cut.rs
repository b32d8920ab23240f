//! One Gaussian that is cut at the targets' bounds: its mass inside them, its moments there, and draws from it.
//!
//! With t = μ + Lε, the bounds on tₖ are bounds on εₖ once the earlier ε are known. So each εₖ in turn is drawn
//! within its own, and the draw is weighted by the product of those intervals' probabilities. The mean weight
//! is the mass inside. This is the GHK simulator, of Geweke, Hajivassiliou and Keane. As Genz (1992) advises, the
//! target that is cut hardest goes first, and the integrals use evenly spread points in place of random ones.

use std::sync::LazyLock;

use ndarray::Array2;

use super::Gaussian;
use crate::checks::limits;
use crate::math::normal::{self, LN_SQRT_TAU};
use crate::math::random::Random;
use crate::math::statistics::{dot, log_sum_exp, softmax, sorted_by};
use crate::math::triangular::{cholesky, entries};

/// The lowest and the highest value of one target. An open end is infinite.
pub type Bound = [f64; 2];

pub const OPEN: Bound = [f64::NEG_INFINITY, f64::INFINITY];

/// A bound that is this many SDs from the centre cuts off under 10⁻¹⁵.
const OUT_OF_REACH: f64 = 8.0;
/// Each target that is cut adds a dimension to the integrals, which are good to three digits. So among several, a cut
/// is passed over if it takes less than this share of the mass that is left.
const SLIGHT_CUT: f64 = 1e-5;
/// Under this log of its mass, the formula for a cut normal's variance has lost its digits.
const LEAST_LOG_MASS: f64 = -14.0;
/// Correlations are multiplied by this, so that rounding cannot make their matrix singular.
const NEARLY_ONE: f64 = 1.0 - 1e-12;
/// A draw is chosen among at most this many proposals.
const PROPOSALS: usize = 64;

pub struct CutGaussian<'a> {
    gaussian: &'a Gaussian,
    /// The targets that the bounds reach, from the one that keeps the least of its mass.
    targets: Vec<CutTarget>,
    /// The Cholesky factor of their correlations.
    factor: Array2<f64>,
}

#[derive(Clone, Copy)]
struct CutTarget {
    k: usize,
    sd: f64,
    /// Its bounds, in SDs from the centre.
    ends: Bound,
}

impl<'a> CutGaussian<'a> {
    pub fn new(gaussian: &'a Gaussian, bounds: &[Bound]) -> Self {
        Self::within(gaussian, bounds, bounds)
    }

    /// Cut at a `part` of the `bounds`. The order of the targets is that of the whole, so the mass grows
    /// smoothly with the part.
    pub fn within(gaussian: &'a Gaussian, part: &[Bound], bounds: &[Bound]) -> Self {
        let target = |k: usize| {
            let sd = gaussian.sd(k);
            CutTarget { k, sd, ends: part[k].map(|end| (end - gaussian.mean[k]) / sd) }
        };
        let mut targets: Vec<CutTarget> = (0..part.len()).map(target).collect();
        // A centre that is some SDs beyond one bound can pull a correlated target as far toward its own.
        let beyond = |&CutTarget { ends: [a, b], .. }: &CutTarget| a.max(-b);
        let reach = OUT_OF_REACH + targets.iter().map(beyond).fold(0.0, f64::max);
        targets.retain(|target| beyond(target) > -reach);
        if targets.len() > 1 {
            targets = sorted_by(&targets, |CutTarget { k, sd, .. }| {
                let [a, b] = bounds[k].map(|end| (end - gaussian.mean[k]) / sd);
                normal::log_mass(a, b)
            });
            let lost =
                |&CutTarget { ends: [a, b], .. }: &CutTarget| normal::cdf(a) + normal::cdf(-b);
            // However the targets are correlated, at least this much is left.
            let left = 1.0 - targets.iter().map(lost).sum::<f64>();
            targets.retain(|target| lost(target) >= SLIGHT_CUT * left);
        }
        Self { gaussian, factor: correlation_factor(gaussian, &targets), targets }
    }

    /// ln of its mass, from this many points. One point will do if the targets that are cut are independent.
    pub fn log_mass(&self, points: usize) -> f64 {
        let count = self.targets.len();
        let is_diagonal = (0..count).all(|k| self.row(k)[..k].iter().all(|&l| l == 0.0));
        let (points, mut epsilon) = (if is_diagonal { 1 } else { points }, vec![0.0; count]);
        // The last ε bounds no other, so it need not be drawn.
        let drawn = if is_diagonal { 0 } else { count - 1 };
        let log_weight = |n| self.propose(&mut epsilon, drawn, &mut |k| even_share(n, points, k));
        let log_weights: Vec<f64> = (0..points).map(log_weight).collect();
        log_sum_exp(&log_weights) - (points as f64).ln()
    }

    /// Its mean and its covariance. With t = μ + Aε, they are μ + A E[ε] and A Cov(ε) Aᵀ.
    pub fn moments(&self, points: usize) -> (Vec<f64>, Array2<f64>) {
        let (c, count) = (self.gaussian.mean.len(), self.targets.len());
        if count == 0 {
            let entry = |(j, k)| self.gaussian.covariance(j, k);
            return (self.gaussian.mean.clone(), Array2::from_shape_fn((c, c), entry));
        }
        let (a, (mean, covariance)) = (self.loadings(), self.moments_of_epsilon(points));
        // The ε of the targets that are not cut stay standard normal.
        let times_covariance = |row: &Vec<f64>| {
            let cut = entries(&covariance).chunks(count).map(|column| dot(column, row));
            cut.chain(row[count..].iter().copied()).collect()
        };
        let products: Vec<Vec<f64>> = a.iter().map(times_covariance).collect();
        let entry = |(j, k): (usize, usize)| dot(&products[j.max(k)], &a[j.min(k)]);
        (self.point(&a, &mean), Array2::from_shape_fn((c, c), entry))
    }

    /// One draw. A proposal is accepted with the probability of its weight over the largest that there can be,
    /// which is exact. If none is accepted, one of them is picked by its weight.
    pub fn draw(&self, random: &mut Random) -> Vec<f64> {
        let (count, mut epsilon) = (self.targets.len(), vec![0.0; self.targets.len()]);
        let largest = self
            .targets
            .first()
            .map_or(0.0, |&CutTarget { ends: [a, b], .. }| normal::log_mass(a, b));
        let (mut picked, mut log_total) = (epsilon.clone(), f64::NEG_INFINITY);
        for _ in 0..PROPOSALS {
            let log_weight = self.propose(&mut epsilon, count, &mut |_| random.uniform(0.0, 1.0));
            log_total = log_sum_exp(&[log_total, log_weight]);
            let is_accepted = random.uniform(0.0, 1.0).ln() <= log_weight - largest;
            if is_accepted || random.uniform(0.0, 1.0).ln() <= log_weight - log_total {
                picked.clone_from(&epsilon);
            }
            if is_accepted {
                break;
            }
        }
        picked.resize_with(self.gaussian.mean.len(), || random.normal());
        self.point(&self.loadings(), &picked)
    }

    /// Puts each of the first `drawn` εₖ at a `share` of its interval, and gives ln of the weight.
    fn propose(
        &self,
        epsilon: &mut [f64],
        drawn: usize,
        share: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        let mut log_weight = 0.0;
        for k in 0..self.targets.len() {
            let [a, b] = self.interval(k, epsilon);
            log_weight += normal::log_mass(a, b);
            if k < drawn {
                epsilon[k] = normal::quantile_between(a, b, share(k));
            }
        }
        log_weight.max(f64::MIN)
    }

    /// The bounds on εₖ, given the earlier ε.
    fn interval(&self, k: usize, epsilon: &[f64]) -> Bound {
        let row = self.row(k);
        let center = dot(&row[..k], epsilon);
        self.targets[k].ends.map(|end| (end - center) / row[k])
    }

    /// The last ε bounds no other, so the formulas for its mean and variance take the place of a draw. That leaves
    /// the integrals one dimension fewer, and none if only one target is cut.
    fn moments_of_epsilon(&self, points_per_dimension: usize) -> (Vec<f64>, Array2<f64>) {
        let (count, last) = (self.targets.len(), self.targets.len() - 1);
        let is_exact = count == 1 && self.log_mass(1) > LEAST_LOG_MASS;
        let points = if is_exact { 1 } else { points_per_dimension * last.max(1) };
        let proposal = |n| {
            // Its last entry is the variance of the last ε.
            let mut epsilon = vec![0.0; count + 1];
            let log_weight = self.propose(&mut epsilon, last, &mut |k| even_share(n, points, k));
            let ends @ [a, b] = self.interval(last, &epsilon);
            let drawn = || (normal::quantile_between(a, b, even_share(n, points, last)), 0.0);
            (epsilon[last], epsilon[count]) = standard_moments(ends).unwrap_or_else(drawn);
            (epsilon, log_weight)
        };
        let (all, log_weights): (Vec<Vec<f64>>, Vec<f64>) = (0..points).map(proposal).unzip();
        let weights = softmax(&log_weights);
        let average = |quantity: &dyn Fn(&[f64]) -> f64| -> f64 {
            all.iter().zip(&weights).map(|(epsilon, weight)| weight * quantity(epsilon)).sum()
        };
        // Measuring from the first keeps the digits of an ε that is far out.
        let mean: Vec<f64> =
            (0..count).map(|k| all[0][k] + average(&|e| e[k] - all[0][k])).collect();
        let entry = |(j, k): (usize, usize)| average(&|e| (e[j] - mean[j]) * (e[k] - mean[k]));
        let mut covariance = Array2::from_shape_fn((count, count), entry);
        covariance[[last, last]] += average(&|e| e[count]);
        (mean, covariance)
    }

    /// The rows of A, where t = μ + Aε and the ε of the targets that are cut come first.
    fn loadings(&self) -> Vec<Vec<f64>> {
        let (c, mut all) = (self.gaussian.mean.len(), self.targets.clone());
        let others = (0..c).filter(|&k| self.targets.iter().all(|target| target.k != k));
        all.extend(others.map(|k| CutTarget { k, sd: self.gaussian.sd(k), ends: OPEN }));
        let (factor, mut rows) = (correlation_factor(self.gaussian, &all), vec![Vec::new(); c]);
        for (target, row) in all.iter().zip(entries(&factor).chunks(c)) {
            rows[target.k] = row.iter().map(|l| target.sd * l).collect();
        }
        rows
    }

    fn point(&self, loadings: &[Vec<f64>], epsilon: &[f64]) -> Vec<f64> {
        self.gaussian.mean.iter().zip(loadings).map(|(mu, row)| mu + dot(epsilon, row)).collect()
    }

    fn row(&self, k: usize) -> &[f64] {
        &entries(&self.factor)[k * self.targets.len()..][..=k]
    }
}

fn correlation_factor(gaussian: &Gaussian, targets: &[CutTarget]) -> Array2<f64> {
    let (c, count) = (gaussian.mean.len(), targets.len());
    let row = |target: CutTarget| &entries(&gaussian.factor)[target.k * c..][..c];
    let correlation = |(j, k): (usize, usize)| match j > k {
        true => NEARLY_ONE * dot(row(targets[j]), row(targets[k])) / targets[j].sd / targets[k].sd,
        false => f64::from(j == k),
    };
    // Only variances that overflow or underflow leave no factor.
    cholesky(Array2::from_shape_fn((count, count), correlation).view())
        .unwrap_or_else(|| Array2::eye(count))
}

/// Coordinate k of the n-th of so many points that fill the unit cube evenly.
///
/// The first takes even steps. The others step by the root of a prime (Richtmyer), and bounce between 0 and 1.
fn even_share(n: usize, points: usize, k: usize) -> f64 {
    static ROOTS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let primes = (2..).filter(|&p: &u32| (2..p).all(|divisor| p % divisor != 0));
        primes.take(limits::TARGETS).map(|prime| f64::from(prime).sqrt()).collect()
    });
    match k {
        0 => (n as f64 + 0.5) / points as f64,
        _ => (2.0 * ((n + 1) as f64 * ROOTS[k - 1]).fract() - 1.0).abs(),
    }
}

/// The mean and the variance of a standard normal variable that is cut to lie from a to b, where it has mass Z.
///
/// E u = (φ(a) − φ(b)) / Z, and E u² = 1 + (a φ(a) − b φ(b)) / Z.
fn standard_moments([a, b]: Bound) -> Option<(f64, f64)> {
    let log_mass = Some(normal::log_mass(a, b)).filter(|&log_mass| log_mass > LEAST_LOG_MASS)?;
    let [at_a, at_b] = [a, b].map(|u| (-0.5 * u * u - LN_SQRT_TAU - log_mass).exp());
    let moment = |u: f64, height: f64| if u.is_finite() { u * height } else { 0.0 };
    let mean = at_a - at_b;
    Some((mean, (1.0 + moment(a, at_a) - moment(b, at_b) - mean * mean).max(0.0)))
}
