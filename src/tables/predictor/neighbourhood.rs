//! Whether a row is like those that a predictor has kept, where each of its inputs alone is within the data.

use super::imputation::KEPT;
use super::input::Input;
use crate::data::domain::{self, Relations};
use crate::math::statistics::{argmax, quantile, sorted, thinned};
use crate::messages::notice::Finding;
use crate::messages::words::listed;

/// An input counts fully toward nearness from this importance on, in nats.
const MATTERS: f64 = 0.05;
/// A row is far if it is this many times as far from the kept rows as the most isolated 1% of those are
/// from the others, and at least one SD.
const FAR: f64 = 1.5;
/// With fewer kept rows than this, a level's range is too rough a guide to what lies outside it.
const COMMON: usize = 30;
/// A number is outside a level's range if it is this share of that range beyond it. Thirty rows seldom miss more.
const BEYOND: f64 = 1.0 / 3.0;

/// The kept rows as points: their numbers and dates in SDs, each weighted by whether it matters.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    points: Vec<Vec<f64>>,
    /// The squared distance from which a row is far.
    far: f64,
    extents: Vec<Extent>,
    relations: Option<Relations>,
}

/// A row's numbers and dates in SDs, unless one of them is a gap.
fn squashed(inputs: &[Input], row: &[f64]) -> Option<Vec<f64>> {
    let of_input =
        |(input, &x): (&Input, &f64)| Some((!x.is_nan()).then_some(input.scale()?.squashed(x)));
    inputs.iter().zip(row).filter_map(of_input).collect()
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
    fn excludes(&self, inputs: &[Input], row: &[f64], tolerance: f64) -> bool {
        let is_beyond = |[low, high, value]: [f64; 3]| {
            (low - value).max(value - high) > tolerance * BEYOND * (high - low)
        };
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
        let complete: Vec<Vec<f64>> = kept.iter().filter_map(|row| squashed(inputs, row)).collect();
        let (extents, relations) = (Extent::all(inputs, kept), Relations::of(&complete));
        Self { points, far: (FAR * FAR * lonely).max(1.0), extents, relations }
    }

    /// If no kept row is like this one, the notice that names the inputs which set it apart. `tolerance` is a
    /// factor on every margin.
    pub fn judge(&self, inputs: &[Input], row: &[f64], tolerance: f64) -> Option<Finding> {
        let broken = || Some(vec![self.broken(inputs, row, tolerance)?]);
        let excluded = || {
            let extent =
                self.extents.iter().find(|extent| extent.excludes(inputs, row, tolerance))?;
            Some(vec![extent.number, extent.category])
        };
        let apart = self.apart(inputs, row, tolerance).or_else(broken).or_else(excluded)?;
        Some(Finding::FarFromData {
            column: listed(apart.iter().map(|&k| inputs[k].name()), 5),
            value: listed(apart.iter().map(|&k| inputs[k].written(row[k])), 5),
            inputs: apart.len(),
        })
    }

    /// The input that breaks furthest with the others, if one that matters breaks at all.
    fn broken(&self, inputs: &[Input], row: &[f64], tolerance: f64) -> Option<usize> {
        let excess = self.relations.as_ref()?.excess(&squashed(inputs, row)?);
        let numbers: Vec<usize> =
            (0..inputs.len()).filter(|&k| inputs[k].scale().is_some()).collect();
        let counts =
            |(&k, &excess): (&usize, &f64)| excess > tolerance && inputs[k].importance >= MATTERS;
        numbers.iter().zip(&excess).any(counts).then(|| numbers[argmax(&excess)])
    }

    /// If the row is far from every point, the inputs in which it differs most from the nearest.
    fn apart(&self, inputs: &[Input], row: &[f64], tolerance: f64) -> Option<Vec<usize>> {
        let own = point(inputs, row);
        let distance = |other: &Vec<f64>| squares(&own, other).sum::<f64>();
        if self.points.iter().any(|other| distance(other) <= tolerance.powi(2) * self.far) {
            return None;
        }
        let nearest = &self.points
            [argmax(&self.points.iter().map(|other| -distance(other)).collect::<Vec<f64>>())];
        let share = distance(nearest) / (2 * own.len()) as f64;
        let apart = squares(&own, nearest).enumerate().filter(|&(_, square)| square >= share);
        Some(apart.map(|(k, _)| k).collect())
    }
}

/// The [`domain::tolerance`] of a predictor's checks, from some of its training rows.
pub fn tolerance(inputs: &[Input], rows: &[Vec<f64>]) -> f64 {
    domain::tolerance(rows.len(), &|known| {
        let narrowed =
            |(k, input): (usize, &Input)| input.narrowed_to(known.iter().map(|&n| rows[n][k]));
        let inputs: Vec<Input> = inputs.iter().enumerate().map(narrowed).collect();
        let kept: Vec<Vec<f64>> =
            thinned(known, KEPT).into_iter().map(|n| rows[n].clone()).collect();
        let neighbourhood = Neighbourhood::new(&inputs, &kept);
        Box::new(move |n, tolerance| {
            inputs.iter().zip(&rows[n]).any(|(input, &value)| input.is_outside(value, tolerance))
                || neighbourhood.judge(&inputs, &rows[n], tolerance).is_some()
        })
    })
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
