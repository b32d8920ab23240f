//! Bayesian linear regression, with its ridges chosen by the evidence (Bishop 2006, sections 3.3 and 3.5).
//!
//! The model is t = wᵀx + b + uₗ + ε, with noise ε ~ N(0, σ²), and an effect uₗ for the row's level l of one
//! category. Each slope and each effect has the prior N(0, σ²/λ), which is a ridge of λ. The features come in
//! families that each have their own ridge, as the levels do, so a family that says nothing is shrunk to nothing.
//!
//! The effects could be slopes on indicators. But no row has two levels, so they can be eliminated from the
//! equations one by one, and thousands of levels then cost little.

use ndarray::Array2;
use wide::f64x2;

use super::statistics::dot;
use super::triangular::{cholesky, cholesky_solve, entries, inverse_diagonal, solve};

/// A ridge for each row is held to this range. The least keeps features that repeat each other apart in `f64`, and
/// the most leaves nothing of a slope.
const RIDGE_FOR_A_ROW: [f64; 2] = [1e-11, 1e4];
/// The ridges are found once a round moves the variance of a prediction by less than this share, and the number of
/// parameters that the data determines by less than this many.
const SETTLED_VARIANCE: f64 = 0.005;
const SETTLED_PARAMETERS: f64 = 0.05;
const MOST_ROUNDS: usize = 25;
/// Sums of squares of standardised targets are rounding errors below this.
const LEAST_VARIANCE: f64 = 1e-15;

/// The rows of a regression, without their targets.
pub struct Observations {
    pub features: Array2<f64>,
    /// How many independent rows each is worth.
    pub weights: Vec<f64>,
    /// Each row's level, if it has one, and how many levels there are.
    pub levels: Vec<Option<usize>>,
    pub level_count: usize,
}

/// Rows with the sums that serve every target.
pub struct Regression {
    rows: Observations,
    /// For each feature, its family, and the factor on that family's ridge.
    priors: Vec<(usize, f64)>,
    /// XᵀWX on and below its diagonal, where the last column of X is 1.
    gram: Array2<f64>,
    /// For each level, the weighted sum sₗ of its rows of X. That ends in the level's weight nₗ.
    level_sums: Vec<Vec<f64>>,
}

/// One λ for each family of features, and last that of the levels.
#[derive(Clone)]
pub struct Ridges(Vec<f64>);

/// What the data says of one target.
pub struct Posterior {
    pub ridges: Ridges,
    /// A slope for each feature, and then the intercept.
    pub terms: Vec<f64>,
    pub effects: Vec<f64>,
    /// For each level and then for a new one, the variance of its effect over σ², which is 1 / (nₗ + λ).
    pub effect_variances: Vec<f64>,
    /// σ².
    pub noise: f64,
    /// The variance of wᵀx + b over σ². It is quadratic in x, and this is its mean over new rows: p / (n − p),
    /// where the data determines p parameters.
    pub line_variance: f64,
}

impl Posterior {
    /// The variance of a new row's target, about its prediction.
    pub fn variance(&self, of_effect: f64) -> f64 {
        self.noise * (1.0 + self.line_variance + of_effect)
    }
}

/// A standardised target's products with the rows: XᵀWt, and its weighted sum in each level.
struct Products {
    features: Vec<f64>,
    levels: Vec<f64>,
}

impl Regression {
    /// `families` has a number for each feature. Those of family 0 may be in any units, so their priors go by their SDs.
    pub fn new(rows: Observations, families: &[usize]) -> Self {
        let d = families.len() + 1;
        let mut level_sums = vec![vec![0.0; d]; rows.level_count];
        for (n, &weight) in rows.weights.iter().enumerate() {
            if let Some(level) = rows.levels[n] {
                add_multiple(&mut level_sums[level], weight, &[rows.row(n), &[1.0]].concat());
            }
        }
        let gram = rows.gram();
        let mean = |j: usize, k: usize| gram[[j, k]] / gram[[d - 1, d - 1]];
        let prior = |(j, &family): (usize, &usize)| {
            let variance = mean(j, j) - mean(d - 1, j).powi(2);
            (family, if family == 0 && variance > 1e-9 { variance } else { 1.0 })
        };
        Self { priors: families.iter().enumerate().map(prior).collect(), rows, gram, level_sums }
    }

    /// The posterior under these ridges or, without any, under those that make the targets likeliest.
    pub fn fit(&self, t: &[f64], ridges: Option<&Ridges>) -> Posterior {
        let (weights, n) = (&self.rows.weights, self.count());
        let center = dot(weights, t) / n;
        let squares: Vec<f64> = t.iter().map(|t| (t - center).powi(2)).collect();
        let scale = (dot(weights, &squares) / n).sqrt().max(f64::MIN_POSITIVE);
        let t: Vec<f64> = t.iter().map(|t| (t - center) / scale).collect();
        let products = self.products(&t);

        let families = self.priors.iter().map(|&(family, _)| family + 1).max().unwrap_or(0);
        let first = ridges.cloned().unwrap_or_else(|| self.first_ridges(families));
        let (mut posterior, mut gamma) = self.solve(first, &t, &products);
        for _ in 0..if ridges.is_some() { 0 } else { MOST_ROUNDS } {
            let (next, next_gamma) =
                self.solve(self.next_ridges(&posterior, &gamma), &t, &products);
            let has_settled = (next.variance(0.0) / posterior.variance(0.0)).ln().abs()
                < SETTLED_VARIANCE
                && gamma.iter().zip(&next_gamma).all(|(a, b)| (a - b).abs() < SETTLED_PARAMETERS);
            (posterior, gamma) = (next, next_gamma);
            if has_settled {
                break;
            }
        }
        posterior.terms.iter_mut().chain(&mut posterior.effects).for_each(|term| *term *= scale);
        posterior.terms[self.priors.len()] += center;
        // σ² is itself estimated, so a new error follows Student's t, whose variance is ν / (ν − 2) times as large.
        let nu = (n - 1.0 - gamma.iter().sum::<f64>()).max(n / 2.0).max(3.0);
        Posterior { noise: posterior.noise * scale * scale * nu / (nu - 2.0), ..posterior }
    }

    /// How far each row's target lies above the line.
    pub fn residuals(&self, t: &[f64], terms: &[f64], effects: &[f64]) -> Vec<f64> {
        let residual = |(n, t): (usize, &f64)| {
            let effect = self.rows.levels[n].map_or(0.0, |level| effects[level]);
            t - dot(self.rows.row(n), terms) - terms[self.priors.len()] - effect
        };
        t.iter().enumerate().map(residual).collect()
    }

    fn count(&self) -> f64 {
        self.gram[[self.priors.len(); 2]]
    }

    fn products(&self, t: &[f64]) -> Products {
        let mut features = vec![0.0; self.priors.len()];
        let mut levels = vec![0.0; self.rows.level_count];
        for (n, (t, weight)) in t.iter().zip(&self.rows.weights).enumerate() {
            add_multiple(&mut features, weight * t, self.rows.row(n));
            self.rows.levels[n].into_iter().for_each(|level| levels[level] += weight * t);
        }
        features.push(dot(t, &self.rows.weights));
        Products { features, levels }
    }

    /// At the start, each family is expected to explain about as much as the noise does.
    fn first_ridges(&self, families: usize) -> Ridges {
        let size = |family| self.priors.iter().filter(|prior| prior.0 == family).count().max(1);
        Ridges((0..families).map(|family| size(family) as f64).chain([1.0]).collect())
    }

    /// MacKay's update, λ = γ σ² / ‖w‖², at whose fixed point the evidence is highest.
    fn next_ridges(
        &self,
        Posterior { terms, effects, noise, .. }: &Posterior,
        gamma: &[f64],
    ) -> Ridges {
        let mut squares = vec![0.0; gamma.len() - 1];
        for (&(family, factor), slope) in self.priors.iter().zip(terms) {
            squares[family] += factor * slope * slope;
        }
        squares.push(dot(effects, effects));
        let [least, most] = RIDGE_FOR_A_ROW.map(|ridge| ridge * self.count());
        // `min` also takes the 0 / 0 of a family with no features.
        let ridge = |(gamma, square): (&f64, f64)| (gamma * noise / square).min(most).max(least);
        Ridges(gamma.iter().zip(squares).map(ridge).collect())
    }

    /// Solves Aw = r, where A = XᵀWX + Λ − Σₗ sₗsₗᵀ / (nₗ + λ), and r is XᵀWt less the levels' part in the same way.
    ///
    /// Also gives, for each ridge, how many of its parameters the data determines: γ = Σⱼ 1 − λⱼ (A⁻¹)ⱼⱼ.
    fn solve(&self, ridges: Ridges, t: &[f64], products: &Products) -> (Posterior, Vec<f64>) {
        let (d, n, of_levels) = (self.gram.nrows(), self.count(), ridges.0.len() - 1);
        let least = |j: usize| RIDGE_FOR_A_ROW[0] * self.gram[[j, j]];
        let ridge = |j: usize| {
            let own = self.priors.get(j).map_or(0.0, |&(family, factor)| ridges.0[family] * factor);
            own.max(least(j))
        };
        let weights = self.level_sums.iter().map(|sums| sums[d - 1]).chain([0.0]);
        let effect_variances: Vec<f64> =
            weights.map(|weight| 1.0 / (weight + ridges.0[of_levels])).collect();
        let levels = || self.level_sums.iter().zip(&effect_variances).zip(&products.levels);

        let (mut a, mut r) = (entries(&self.gram).to_vec(), products.features.clone());
        for ((s, of_effect), product) in levels() {
            for (j, row) in a.chunks_mut(d).enumerate().filter(|&(j, _)| s[j] != 0.0) {
                add_multiple(row, -of_effect * s[j], &s[..=j]);
            }
            add_multiple(&mut r, -of_effect * product, s);
        }
        (0..d).for_each(|j| a[j * d + j] += ridge(j));
        let a = Array2::from_shape_vec((d, d), a).expect("it is d × d");
        let factor = cholesky(a.view()).expect("the ridges keep it positive definite");
        let terms = cholesky_solve(&factor, r);
        let effects: Vec<f64> = levels()
            .map(|((s, of_effect), product)| of_effect * (product - dot(s, &terms)))
            .collect();

        let mut gamma = vec![0.0; ridges.0.len()];
        for (j, (prior, variance)) in self.priors.iter().zip(inverse_diagonal(&factor)).enumerate()
        {
            gamma[prior.0] += (1.0 - ridge(j) * variance).max(0.0);
        }
        let of_terms = 1.0 + gamma.iter().sum::<f64>();
        for ((s, of_effect), _) in levels() {
            // An effect is also uncertain through the slopes, by sᵀA⁻¹s / (nₗ + λ)².
            let mut v = s.clone();
            solve(&factor, &mut v);
            let variance = of_effect + of_effect * of_effect * dot(&v, &v);
            gamma[of_levels] += (1.0 - ridges.0[of_levels] * variance).max(0.0);
        }
        let freedom = (n - of_terms - gamma[of_levels]).max(1e-6 * n);
        let residuals = self.residuals(t, &terms, &effects);
        let squares: f64 = residuals.iter().zip(&self.rows.weights).map(|(r, w)| w * r * r).sum();
        let noise = (squares / freedom).max(LEAST_VARIANCE);
        (
            Posterior {
                ridges,
                terms,
                effects,
                effect_variances,
                noise,
                line_variance: of_terms / freedom,
            },
            gamma,
        )
    }
}

impl Observations {
    /// XᵀWX on and below its diagonal, where the last column of X is 1. On a wide table this is most of the work, so
    /// it takes four rows at a time, and two columns in each SIMD operation.
    fn gram(&self) -> Array2<f64> {
        let (n, d) = (self.weights.len(), self.features.ncols() + 1);
        let mut sums = vec![vec![f64x2::ZERO; d.div_ceil(2)]; d];
        for first in (0..n).step_by(4) {
            // Rows past the last have no weight.
            let w = [0, 1, 2, 3].map(|i| *self.weights.get(first + i).unwrap_or(&0.0));
            let x = [0, 1, 2, 3].map(|i| [self.row((first + i).min(n - 1)), &[1.0, 0.0]].concat());
            let [a, b, c, e] = x.each_ref().map(|row| row.as_chunks::<2>().0);
            for (j, sums) in sums.iter_mut().enumerate() {
                let (fa, fb) = (f64x2::splat(w[0] * x[0][j]), f64x2::splat(w[1] * x[1][j]));
                let (fc, fe) = (f64x2::splat(w[2] * x[2][j]), f64x2::splat(w[3] * x[3][j]));
                let pairs = j / 2 + 1;
                let (sums, a, b, c, e) =
                    (&mut sums[..pairs], &a[..pairs], &b[..pairs], &c[..pairs], &e[..pairs]);
                for k in 0..pairs {
                    sums[k] += (fa * f64x2::from(a[k]) + fb * f64x2::from(b[k]))
                        + (fc * f64x2::from(c[k]) + fe * f64x2::from(e[k]));
                }
            }
        }
        Array2::from_shape_fn((d, d), |(j, k)| sums[j][k / 2].to_array()[k % 2])
    }

    fn row(&self, n: usize) -> &[f64] {
        &entries(&self.features)[n * self.features.ncols()..][..self.features.ncols()]
    }
}

/// sums += factor · v, over the length of v.
fn add_multiple(sums: &mut [f64], factor: f64, v: &[f64]) {
    let sums = &mut sums[..v.len()];
    for j in 0..v.len() {
        sums[j] += factor * v[j];
    }
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;
    use crate::math::random::{Random, Stream};

    /// The same model is a Gaussian process, t ~ N(0, σ²(I + K)), which needs neither slopes nor effects.
    #[test]
    fn it_predicts_as_a_gaussian_process_does_and_its_ridges_maximise_the_evidence() {
        for seed in 0..4 {
            let (n, mut random) = (41, Random::new(seed, Stream::Example));
            let x = Array2::from_shape_simple_fn((n, 3), || random.normal());
            let value = |i: usize| 3.0 + x[[i, 0]] - 0.5 * x[[i, 2]] + (i % 7) as f64 / 3.0;
            let t: Vec<f64> = (0..n).map(|i| value(i) + 0.5 * random.normal()).collect();
            let levels = (0..n).map(|i| Some(i % 7)).collect();
            let rows =
                Observations { features: x.clone(), weights: vec![1.0; n], levels, level_count: 7 };
            let regression = Regression::new(rows, &[1; 3]);
            let posterior = regression.fit(&t, None);

            // ln p(t) at its best σ², and the residuals (I + K)⁻¹t. A huge variance leaves the intercept free.
            let process = |of_slopes: f64, of_levels: f64| {
                let entry = |(i, j): (usize, usize)| {
                    let shared = f64::from(i % 7 == j % 7) / of_levels;
                    f64::from(i == j) + x.row(i).dot(&x.row(j)) / of_slopes + shared + 1e6
                };
                let factor = cholesky(Array2::from_shape_fn((n, n), entry).view()).unwrap();
                let residuals = cholesky_solve(&factor, t.clone());
                let log_volume: f64 = factor.diag().iter().map(|l| l.ln()).sum();
                (-0.5 * (n - 1) as f64 * dot(&t, &residuals).ln() - log_volume, residuals)
            };
            let [_, of_slopes, of_levels] = posterior.ridges.0[..] else { panic!() };
            let (evidence, residuals) = process(of_slopes, of_levels);
            let own = regression.residuals(&t, &posterior.terms, &posterior.effects);
            assert!(own.iter().zip(residuals).all(|(a, b)| (a - b).abs() < 1e-4));
            for (a, b) in [(1.3, 1.0), (0.7, 1.0), (1.0, 1.3), (1.0, 0.7)] {
                assert!(process(a * of_slopes, b * of_levels).0 < evidence, "seed {seed}");
            }
        }
    }
}
