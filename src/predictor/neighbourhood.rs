//! Whether a row is like those that a predictor has kept, where each of its inputs alone is within the data.

use ndarray::Array2;

use super::input::Input;
use crate::math::statistics::{argmax, order, quantile, sorted};
use crate::math::triangular::{cholesky, solve, solve_transposed};
use crate::notice::Finding;
use crate::words::listed;

/// An input counts fully toward nearness from this importance on, in nats.
const MATTERS: f64 = 0.05;
/// A row is far if it is this many times as far from the kept rows as the most isolated 1% of those are
/// from the others, and at least one SD.
const FAR: f64 = 1.5;
/// With fewer kept rows than this, a level's range is too rough a guide to what lies outside it.
const COMMON: usize = 30;
/// A number is outside a level's range if it is this share of that range beyond it. Thirty rows seldom miss more.
const BEYOND: f64 = 1.0 / 3.0;
/// A number breaks with the others if it is this many times as far from its regression on them as all but 1% of
/// the kept rows are, and at least this many SDs.
const BREAK: (f64, f64) = (2.0, 0.5);
/// With fewer kept rows than this for each number, a regression fits them far better than it does new ones.
const ROWS_A_NUMBER: usize = 4;
/// The regressions leave out this share of the rows, which fit them worst. A few slips would hide every break.
const SLIPS: f64 = 0.03;

/// The kept rows as points: their numbers and dates in SDs, each weighted by whether it matters.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    points: Vec<Vec<f64>>,
    /// The squared distance from which a row is far.
    far: f64,
    extents: Vec<Extent>,
    regressions: Option<Regressions>,
}

/// Each number's least-squares line on all the others. A stone of two carats has to be as long as one.
#[derive(Clone, Debug)]
struct Regressions {
    numbers: Vec<usize>,
    mean: Vec<f64>,
    /// The Cholesky factor of their covariance C, and the diagonal of C⁻¹.
    factor: Array2<f64>,
    precisions: Vec<f64>,
    limits: Vec<f64>,
}

impl Regressions {
    fn new(inputs: &[Input], kept: &[Vec<f64>]) -> Option<Self> {
        let numbers: Vec<usize> =
            (0..inputs.len()).filter(|&k| inputs[k].scale().is_some()).collect();
        let rows: Vec<Vec<f64>> =
            kept.iter().filter_map(|row| squashed(inputs, &numbers, row)).collect();
        if numbers.len() < 2 || rows.len() < COMMON.max(ROWS_A_NUMBER * numbers.len()) {
            return None;
        }
        let rough = Self::fit(numbers, &rows)?;
        let worst = |u: &Vec<f64>| rough.excess(u).into_iter().fold(0.0, f64::max);
        let ranked = order(&rows.iter().map(worst).collect::<Vec<f64>>());
        let sound = &ranked[..rows.len() - (SLIPS * rows.len() as f64) as usize];
        Self::fit(rough.numbers, &sound.iter().map(|&n| rows[n].clone()).collect::<Vec<_>>())
    }

    fn fit(numbers: Vec<usize>, rows: &[Vec<f64>]) -> Option<Self> {
        let d = numbers.len();
        let average = |of: &dyn Fn(&[f64]) -> f64| {
            rows.iter().map(|u| of(u)).sum::<f64>() / rows.len() as f64
        };
        let mean: Vec<f64> = (0..d).map(|j| average(&|u| u[j])).collect();
        // A small ridge allows for numbers that repeat each other exactly.
        let covariance = Array2::from_shape_fn((d, d), |(j, k)| {
            average(&|u| (u[j] - mean[j]) * (u[k] - mean[k])) + if j == k { 1e-4 } else { 0.0 }
        });
        let factor = cholesky(covariance.view())?;
        let precision = |j: usize| divided(&factor, (0..d).map(|k| f64::from(k == j)).collect())[j];
        let precisions = (0..d).map(precision).collect();
        let lines = Self { numbers, mean, factor, precisions, limits: Vec::new() };
        let misses: Vec<Vec<f64>> = rows.iter().map(|u| lines.misses(u)).collect();
        let limit = |j: usize| {
            (BREAK.0 * quantile(&sorted(misses.iter().map(|miss| miss[j]).collect()), 0.99))
                .max(BREAK.1)
        };
        Some(Self { limits: (0..d).map(limit).collect(), ..lines })
    }

    /// How far each uⱼ is from its line: |C⁻¹(u − mean)|ⱼ / (C⁻¹)ⱼⱼ.
    fn misses(&self, u: &[f64]) -> Vec<f64> {
        let scaled =
            divided(&self.factor, u.iter().zip(&self.mean).map(|(u, mean)| u - mean).collect());
        scaled.iter().zip(&self.precisions).map(|(v, precision)| v.abs() / precision).collect()
    }

    /// The same, as shares of their limits.
    fn excess(&self, u: &[f64]) -> Vec<f64> {
        self.misses(u).iter().zip(&self.limits).map(|(miss, limit)| miss / limit).collect()
    }

    /// The input that breaks furthest with the others, if one that matters breaks at all.
    fn broken(&self, inputs: &[Input], row: &[f64]) -> Option<usize> {
        let excess = self.excess(&squashed(inputs, &self.numbers, row)?);
        let counts =
            |(&k, &excess): (&usize, &f64)| excess > 1.0 && inputs[k].importance >= MATTERS;
        self.numbers.iter().zip(&excess).any(counts).then(|| self.numbers[argmax(&excess)])
    }
}

/// C⁻¹v, from the Cholesky factor of C.
fn divided(factor: &Array2<f64>, mut v: Vec<f64>) -> Vec<f64> {
    solve(factor.view(), &mut v);
    solve_transposed(factor.view(), &mut v);
    v
}

/// Some of a row's numbers in SDs, unless one of them is a gap.
fn squashed(inputs: &[Input], numbers: &[usize], row: &[f64]) -> Option<Vec<f64>> {
    let of_input =
        |&k: &usize| Some(inputs[k].scale().filter(|_| !row[k].is_nan())?.squashed(row[k]));
    numbers.iter().map(of_input).collect()
}

/// The range of a number among the rows of one level. A distance of 300 km is outside the data for the level
/// "walk", even if it is common for "drive".
#[derive(Clone, Debug)]
struct Extent {
    category: usize,
    level: f64,
    number: usize,
    range: [f64; 2],
}

impl Extent {
    /// One for each common level and each number, of the inputs that matter.
    fn all(inputs: &[Input], kept: &[Vec<f64>]) -> Vec<Self> {
        let (numbers, categories): (Vec<usize>, Vec<usize>) = (0..inputs.len())
            .filter(|&k| inputs[k].importance >= MATTERS)
            .partition(|&k| inputs[k].scale().is_some());
        let known = |k: usize, wanted: &dyn Fn(&[f64]) -> bool| {
            sorted(
                kept.iter()
                    .filter(|row| wanted(row) && !row[k].is_nan())
                    .map(|row| row[k])
                    .collect(),
            )
        };
        let mut extents = Vec::new();
        for category in categories {
            let mut levels = known(category, &|_| true);
            levels.dedup();
            for level in levels {
                for &number in &numbers {
                    let values = known(number, &|row| row[category] == level);
                    if values.len() >= COMMON {
                        let range = [values[0], values[values.len() - 1]];
                        extents.push(Self { category, level, number, range });
                    }
                }
            }
        }
        extents
    }

    /// It is judged both as it is written and as the networks see it, which may be logged.
    fn excludes(&self, inputs: &[Input], row: &[f64]) -> bool {
        let is_beyond =
            |[low, high, value]: [f64; 3]| (low - value).max(value - high) > BEYOND * (high - low);
        let written = [self.range[0], self.range[1], row[self.number]];
        let seen = inputs[self.number].scale().map(|scale| written.map(|v| scale.squashed(v)));
        row[self.category] == self.level
            && !row[self.number].is_nan()
            && (is_beyond(written) || seen.is_some_and(is_beyond))
    }
}

impl Neighbourhood {
    pub fn new(inputs: &[Input], kept: &[Vec<f64>]) -> Self {
        let points: Vec<Vec<f64>> = kept.iter().map(|row| point(inputs, row)).collect();
        let to_nearest = |one: &Vec<f64>| {
            points
                .iter()
                .map(|other| squares(one, other).sum())
                .filter(|&d: &f64| d > 0.0)
                .reduce(f64::min)
                .unwrap_or(0.0)
        };
        let lonely = quantile(&sorted(points.iter().map(to_nearest).collect()), 0.99);
        let (extents, regressions) = (Extent::all(inputs, kept), Regressions::new(inputs, kept));
        Self { points, far: (FAR * FAR * lonely).max(1.0), extents, regressions }
    }

    /// If no kept row is near this one, the notice that names the inputs which set it apart.
    pub fn judge(&self, inputs: &[Input], row: &[f64]) -> Option<Finding> {
        let broken = || Some(vec![self.regressions.as_ref()?.broken(inputs, row)?]);
        let excluded = || {
            let extent = self.extents.iter().find(|extent| extent.excludes(inputs, row))?;
            Some(vec![extent.number, extent.category])
        };
        let apart = self.apart(inputs, row).or_else(broken).or_else(excluded)?;
        Some(Finding::FarFromData {
            column: listed(apart.iter().map(|&k| inputs[k].name()), 5),
            value: listed(apart.iter().map(|&k| inputs[k].written(row[k])), 5),
            inputs: apart.len(),
        })
    }

    /// If the row is far from every point, the inputs in which it differs most from the nearest.
    fn apart(&self, inputs: &[Input], row: &[f64]) -> Option<Vec<usize>> {
        let own = point(inputs, row);
        let distance = |other: &Vec<f64>| squares(&own, other).sum::<f64>();
        if self.points.iter().any(|other| distance(other) <= self.far) {
            return None;
        }
        let nearest = &self.points
            [argmax(&self.points.iter().map(|other| -distance(other)).collect::<Vec<f64>>())];
        let share = distance(nearest) / (2 * own.len()) as f64;
        let apart = squares(&own, nearest).enumerate().filter(|&(_, square)| square >= share);
        Some(apart.map(|(k, _)| k).collect())
    }
}

/// NaN stands for a gap or a level, which is near everything.
fn point(inputs: &[Input], row: &[f64]) -> Vec<f64> {
    let coordinate = |(input, &value): (&Input, &f64)| match input.scale() {
        Some(scale) if !value.is_nan() => {
            scale.squashed(value) * (input.importance / MATTERS).min(1.0)
        }
        _ => f64::NAN,
    };
    inputs.iter().zip(row).map(coordinate).collect()
}

fn squares<'a>(one: &'a [f64], other: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    one.iter().zip(other).map(|(a, b)| (a - b).powi(2).max(0.0))
}
