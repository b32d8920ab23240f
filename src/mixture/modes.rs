//! The local maxima of a mixture's density, which need not lie at any centre.

use ndarray::{Array1, Array2, Axis};

use super::Mixture;
use crate::math::statistics::{argmax, order};
use crate::math::triangular::{cholesky, gram, inverse};

/// A climb ends when its step is this many SDs long.
const ARRIVED: f64 = 1e-9;
/// Two summits closer than this many SDs are one.
const SAME: f64 = 0.02;

impl Mixture {
    /// The density's local maxima, one in each row, highest first.
    ///
    /// In several dimensions they are found by climbing from each centre, and from between each pair of
    /// centres, because long components that cross make a peak there.
    pub fn modes(&self) -> Array2<f64> {
        if self.dimensions() == 1 {
            return Array1::from(self.marginal(0).modes()).insert_axis(Axis(1));
        }
        let hill = Hill::new(self);
        let mut summits: Vec<Vec<f64>> = Vec::new();
        for start in hill.starts() {
            let Some(summit) = hill.climb(start) else { continue };
            if summits.iter().all(|known| hill.distance(&summit, known) > SAME) {
                summits.push(summit);
            }
        }
        let depths: Vec<f64> = summits.iter().map(|t| -self.log_density(t)).collect();
        let ranks = order(&depths);
        Array2::from_shape_fn((ranks.len(), self.dimensions()), |(i, k)| summits[ranks[i]][k])
    }
}

/// A mixture with each component's precision Pᵢ = Σᵢ⁻¹ at hand.
struct Hill<'a> {
    mixture: &'a Mixture,
    precisions: Vec<Array2<f64>>,
}

/// The shape of ln p around one point. With pulls vᵢ = Pᵢ(μᵢ − t):
struct Terrain {
    /// g = Σᵢ γᵢ vᵢ.
    gradient: Array1<f64>,
    /// P = Σᵢ γᵢ Pᵢ, which is always positive definite.
    precision: Array2<f64>,
    /// The negative Hessian, P − Σᵢ γᵢ vᵢvᵢᵀ + ggᵀ, which is positive definite at a maximum.
    curvature: Array2<f64>,
}

impl<'a> Hill<'a> {
    fn new(mixture: &'a Mixture) -> Self {
        let precisions = mixture.gaussians.iter().map(|g| inverse_square(&g.factor)).collect();
        Self { mixture, precisions }
    }

    fn starts(&self) -> Vec<Vec<f64>> {
        let Mixture { alpha, gaussians } = self.mixture;
        let used: Vec<usize> = (0..alpha.len()).filter(|&i| alpha[i] > 0.0).collect();
        let mut starts: Vec<Vec<f64>> = used.iter().map(|&i| gaussians[i].mean.clone()).collect();
        for (rank, &i) in used.iter().enumerate() {
            for &j in &used[..rank] {
                // Where NᵢNⱼ peaks. If that is far out on either, they do not cross.
                let mut gamma = vec![0.0; alpha.len()];
                (gamma[i], gamma[j]) = (0.5, 0.5);
                let here = &gaussians[i].mean;
                let terrain = self.terrain(here, &gamma);
                let crossing = moved(here, &terrain.precision, &terrain.gradient);
                let is_near = |t: &Vec<f64>, k: usize| gaussians[k].squared_distance(t) < 16.0;
                starts.extend(crossing.filter(|t| is_near(t, i) && is_near(t, j)));
            }
        }
        starts
    }

    /// Climbs by Newton's step where that gains height, and otherwise by the mean-shift step
    /// t + P⁻¹g, which always does. Gives `None` where it comes to rest on a saddle or in a dip.
    fn climb(&self, mut t: Vec<f64>) -> Option<Vec<f64>> {
        let height = |t: &[f64]| self.mixture.log_density(t);
        for _ in 0..1000 {
            let Terrain { gradient, precision, curvature } =
                self.terrain(&t, &self.mixture.gamma(&t));
            // Precisions overflow only for a spike so narrow that its centre is its peak.
            let Some(mut next) = moved(&t, &precision, &gradient) else { return Some(t) };
            if let Some(newton) = moved(&t, &curvature, &gradient)
                && height(&newton) >= height(&next)
                && self.distance(&t, &newton) < 0.5
            {
                next = newton;
            }
            if self.distance(&t, &next) < ARRIVED {
                // The allowance keeps a peak whose top is flat to second order.
                let curvature = &curvature + &(precision * 1e-6);
                return cholesky(curvature.view()).map(|_| next);
            }
            t = next;
        }
        Some(t)
    }

    fn terrain(&self, t: &[f64], gamma: &[f64]) -> Terrain {
        let c = t.len();
        let mut gradient = Array1::zeros(c);
        let (mut precision, mut curvature) = (Array2::zeros((c, c)), Array2::zeros((c, c)));
        for (i, p) in self.precisions.iter().enumerate().filter(|&(i, _)| gamma[i] > 0.0) {
            let mu = &self.mixture.gaussians[i].mean;
            let pull = p.dot(&(0..c).map(|k| mu[k] - t[k]).collect::<Array1<f64>>());
            for j in 0..c {
                gradient[j] += gamma[i] * pull[j];
                for k in 0..c {
                    precision[[j, k]] += gamma[i] * p[[j, k]];
                    curvature[[j, k]] += gamma[i] * (p[[j, k]] - pull[j] * pull[k]);
                }
            }
        }
        for ((j, k), entry) in curvature.indexed_iter_mut() {
            *entry += gradient[j] * gradient[k];
        }
        Terrain { gradient, precision, curvature }
    }

    /// How far `other` is from `t`, in SDs of the component that is most responsible for `t`.
    fn distance(&self, t: &[f64], other: &[f64]) -> f64 {
        let precision = &self.precisions[argmax(&self.mixture.gamma(t))];
        let step: Array1<f64> = t.iter().zip(other).map(|(a, b)| a - b).collect();
        step.dot(&precision.dot(&step)).max(0.0).sqrt()
    }
}

/// (L Lᵀ)⁻¹ = L⁻ᵀ L⁻¹.
fn inverse_square(factor: &Array2<f64>) -> Array2<f64> {
    gram(inverse(factor.view()).view())
}

/// t + M⁻¹g, if M is positive definite.
fn moved(t: &[f64], m: &Array2<f64>, g: &Array1<f64>) -> Option<Vec<f64>> {
    let step = inverse_square(&cholesky(m.view())?).dot(g);
    Some(t.iter().zip(&step).map(|(t, step)| t + step).collect())
}
