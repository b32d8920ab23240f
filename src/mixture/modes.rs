//! The local maxima of a mixture's density, which need not lie at any centre.

use ndarray::{Array1, Array2, Axis};

use super::Mixture;
use crate::math::statistics::{argmax, dot, order};
use crate::math::triangular::{cholesky, cholesky_solve, entries, gram, inverse, solve};

/// A climb ends when its step is this many SDs long.
const ARRIVED: f64 = 1e-9;
/// Two summits closer than this many SDs are one.
const SAME: f64 = 0.02;
/// A component that is less responsible than this has no say in a step.
const NEGLIGIBLE: f64 = 1e-14;
/// The most crossings that are climbed from, for each component. The highest go first.
const CROSSINGS: usize = 3;
/// Two components cross if their product peaks within 4 SDs of both. This is the square of that.
const CROSSING_REACH: f64 = 16.0;
/// A step that is longer than this many SDs might leap over a valley.
const LONGEST_STEP: f64 = 0.5;

impl Mixture {
    /// The density's local maxima, one in each row, highest first.
    ///
    /// In several dimensions they are found by climbing from each centre, and from where pairs of
    /// components cross, because long ones make a peak there. One may lie on a bound.
    pub fn modes(&self) -> Array2<f64> {
        if self.dimensions() == 1 {
            return Array1::from(self.cut_marginal(0).modes()).insert_axis(Axis(1));
        }
        let hill = Hill::new(self);
        let mut summits: Vec<Vec<f64>> = Vec::new();
        for start in hill.starts() {
            let Some(summit) = hill.climb(self.clamped(start), &summits) else { continue };
            if nearest(hill.ruler(&self.gamma(&summit)), &summit, &summits) > SAME {
                summits.push(summit);
            }
        }
        let depths: Vec<f64> = summits.iter().map(|t| -self.log_height(t)).collect();
        let ranks = order(&depths);
        Array2::from_shape_fn((ranks.len(), self.dimensions()), |(i, k)| summits[ranks[i]][k])
    }
}

/// A mixture with each component's precision Pᵢ = Σᵢ⁻¹ at hand.
pub(super) struct Hill<'a> {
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
    pub(super) fn new(mixture: &'a Mixture) -> Self {
        let precisions = mixture.gaussians.iter().map(|g| inverse_square(&g.factor)).collect();
        Self { mixture, precisions }
    }

    fn starts(&self) -> Vec<Vec<f64>> {
        let Mixture { alpha, gaussians, .. } = self.mixture;
        let used: Vec<usize> = (0..alpha.len()).filter(|&i| alpha[i] > 0.0).collect();
        let mut crossings: Vec<Vec<f64>> = Vec::new();
        for (rank, &i) in used.iter().enumerate() {
            crossings.extend(used[..rank].iter().filter_map(|&j| self.crossing(i, j)));
        }
        let depths: Vec<f64> = crossings.iter().map(|t| -self.mixture.log_height(t)).collect();
        let highest =
            order(&depths).into_iter().take(CROSSINGS * used.len()).map(|i| &crossings[i]);
        used.iter().map(|&i| &gaussians[i].mean).chain(highest).cloned().collect()
    }

    /// Where NᵢNⱼ peaks. If that is far out on either, they do not cross.
    pub(super) fn crossing(&self, i: usize, j: usize) -> Option<Vec<f64>> {
        let [one, other] = [i, j].map(|k| &self.mixture.gaussians[k]);
        let pull = self.pull(j, &one.mean);
        let t = moved(&one.mean, &(&self.precisions[i] + &self.precisions[j]), &pull.into())?;
        (one.squared_distance(&t) < CROSSING_REACH && other.squared_distance(&t) < CROSSING_REACH)
            .then_some(t)
    }

    /// vᵢ = Pᵢ(μᵢ − t).
    fn pull(&self, i: usize, t: &[f64]) -> Vec<f64> {
        let gap: Vec<f64> =
            self.mixture.gaussians[i].mean.iter().zip(t).map(|(mu, t)| mu - t).collect();
        entries(&self.precisions[i]).chunks(t.len()).map(|row| dot(row, &gap)).collect()
    }

    /// Climbs by Newton's step where that gains height, and otherwise by the mean-shift step
    /// t + P⁻¹g, which always does. Gives `None` where it comes to rest on a saddle or in a dip,
    /// or reaches a summit that is `known`.
    pub(super) fn climb(&self, mut t: Vec<f64>, known: &[Vec<f64>]) -> Option<Vec<f64>> {
        let height = |t: &[f64]| self.mixture.log_height(t);
        for _ in 0..1000 {
            let gamma = self.mixture.gamma(&t);
            let ruler = self.ruler(&gamma);
            if nearest(ruler, &t, known) < SAME {
                return None;
            }
            let Terrain { gradient, precision, curvature } = self.terrain(&t, &gamma);
            // Precisions overflow only for a spike so narrow that its centre is its peak.
            let Some(next) = moved(&t, &precision, &gradient) else { return Some(t) };
            let mut next = self.kept_inside(&t, next);
            if let Some(newton) = moved(&t, &curvature, &gradient) {
                let newton =
                    toward(&t, &newton, (LONGEST_STEP / distance(ruler, &t, &newton)).min(1.0));
                let newton = self.mixture.clamped(newton);
                next = if height(&newton) >= height(&next) { newton } else { next };
            } else {
                // On a long ridge mean-shift crawls, so its step is doubled while that gains height.
                let longer = |next: &Vec<f64>| {
                    Some(toward(&t, next, 2.0)).filter(|longer| {
                        self.mixture.allows(longer)
                            && distance(ruler, &t, longer) < LONGEST_STEP
                            && height(longer) > height(next)
                    })
                };
                next = std::iter::successors(Some(next), longer).last()?;
            }
            if distance(ruler, &t, &next) < ARRIVED {
                // The allowance keeps a peak whose top is flat to second order.
                let curvature = &curvature + &(precision * 1e-6);
                return cholesky(curvature.view()).map(|_| next);
            }
            t = next;
        }
        Some(t)
    }

    /// A step that would cross a bound slides along it, and is halved until that gains height.
    fn kept_inside(&self, t: &[f64], next: Vec<f64>) -> Vec<f64> {
        if self.mixture.allows(&next) {
            return next;
        }
        let height = self.mixture.log_height(t);
        let mut steps = (0..40).map(|i| self.mixture.clamped(toward(t, &next, 0.5_f64.powi(i))));
        steps.find(|step| self.mixture.log_height(step) > height).unwrap_or_else(|| t.to_vec())
    }

    /// A target that is pressed against its bound stays there, so the terrain has no slope along it.
    fn terrain(&self, t: &[f64], gamma: &[f64]) -> Terrain {
        let c = t.len();
        let (mut gradient, mut precision, mut spread) =
            (vec![0.0; c], vec![0.0; c * c], vec![0.0; c * c]);
        for (i, p) in self.precisions.iter().enumerate().filter(|&(i, _)| gamma[i] > NEGLIGIBLE) {
            let (pull, p) = (self.pull(i, t), entries(p));
            for j in 0..c {
                gradient[j] += gamma[i] * pull[j];
                for k in 0..c {
                    precision[j * c + k] += gamma[i] * p[j * c + k];
                    spread[j * c + k] += gamma[i] * pull[j] * pull[k];
                }
            }
        }
        let [mut precision, spread] = [precision, spread]
            .map(|sums| Array2::from_shape_vec((c, c), sums).expect("it is c × c"));
        let (mut gradient, mut curvature) = (Array1::from(gradient), &precision - &spread);
        for ((j, k), entry) in curvature.indexed_iter_mut() {
            *entry += gradient[j] * gradient[k];
        }
        for (k, &[low, high]) in self.mixture.bounds.iter().enumerate() {
            if (t[k] <= low && gradient[k] < 0.0) || (t[k] >= high && gradient[k] > 0.0) {
                let own = precision[[k, k]];
                for matrix in [&mut precision, &mut curvature] {
                    matrix.row_mut(k).fill(0.0);
                    matrix.column_mut(k).fill(0.0);
                    matrix[[k, k]] = own;
                }
                gradient[k] = 0.0;
            }
        }
        Terrain { gradient, precision, curvature }
    }

    /// Distances near a point are in SDs of the component that is most responsible for it. This is that one's factor L.
    fn ruler(&self, gamma: &[f64]) -> &'a Array2<f64> {
        &self.mixture.gaussians[argmax(gamma)].factor
    }
}

/// ‖L⁻¹(t − other)‖.
fn distance(ruler: &Array2<f64>, t: &[f64], other: &[f64]) -> f64 {
    let mut step: Vec<f64> = t.iter().zip(other).map(|(a, b)| a - b).collect();
    solve(ruler, &mut step);
    dot(&step, &step).sqrt()
}

/// How far the nearest of `others` is from `t`.
fn nearest(ruler: &Array2<f64>, t: &[f64], others: &[Vec<f64>]) -> f64 {
    others.iter().map(|other| distance(ruler, t, other)).fold(f64::MAX, f64::min)
}

/// The point that is this share of the way from `t` to `end`.
pub(super) fn toward(t: &[f64], end: &[f64], share: f64) -> Vec<f64> {
    t.iter().zip(end).map(|(t, end)| t + share * (end - t)).collect()
}

/// (L Lᵀ)⁻¹ = L⁻ᵀ L⁻¹.
fn inverse_square(factor: &Array2<f64>) -> Array2<f64> {
    gram(inverse(factor.view()).view())
}

/// t + M⁻¹g, if M is positive definite.
fn moved(t: &[f64], m: &Array2<f64>, g: &Array1<f64>) -> Option<Vec<f64>> {
    let step = cholesky_solve(&cholesky(m.view())?, g.to_vec());
    Some(t.iter().zip(&step).map(|(t, step)| t + step).collect())
}
