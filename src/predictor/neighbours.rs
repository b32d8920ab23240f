//! What a predictor does with the training rows that it keeps: hot-deck imputation, and telling whether a new
//! row is near the data.
//!
//! Filling a gap with the median would give a narrow answer for a value that nobody gave. So it is filled from
//! each of several rows that are like this one in its other inputs, and their predictions are mixed.

use super::input::Input;
use crate::math::statistics::{argmax, mean_and_sd, order, quantile, sorted};
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::notice::Finding;
use crate::words::listed;

/// The training rows that a predictor keeps.
pub const KEPT: usize = 300;
/// How many of them fill one gap. With 20, a level that a quarter of the rows have is too often missed.
pub const IMPUTATIONS: usize = 40;
/// The squared distance between two levels, or a value and a gap: that of two random values, in SDs.
const UNLIKE: f64 = 2.0;
/// The bandwidth that smooths a few dozen imputations, in their SDs (Silverman's rule).
const BANDWIDTH: f64 = 0.45;

/// An input counts fully toward nearness from this importance on, in nats.
const MATTERS: f64 = 0.05;
/// A row is far if it is this many times as far from the kept rows as the most isolated 1% of those are
/// from the others, and at least one SD.
const FAR: f64 = 1.5;
/// With fewer kept rows than this, a level's range is too rough a guide to what lies outside it.
const COMMON: usize = 30;
/// A number is outside a level's range if it is this share of that range beyond it. Thirty rows seldom miss more.
const BEYOND: f64 = 1.0 / 3.0;

pub fn needs_imputing(inputs: &[Input], row: &[f64]) -> bool {
    inputs.iter().zip(row).any(|(input, value)| value.is_nan() && input.is_imputed())
}

/// The row once for each of the `count` nearest kept rows, which has filled its gaps.
pub fn imputations(
    inputs: &[Input],
    kept: &[Vec<f64>],
    row: &[f64],
    count: usize,
) -> Vec<Vec<f64>> {
    let square = |k: usize, other: f64| match inputs[k].scale() {
        // A row with the same gap cannot fill it.
        _ if row[k].is_nan() && other.is_nan() && inputs[k].imputed => f64::INFINITY,
        _ if row[k].is_nan() || row[k] == other => 0.0,
        Some(scale) if !other.is_nan() => (scale.squashed(row[k]) - scale.squashed(other)).powi(2),
        _ => UNLIKE,
    };
    // An input that matters more to the target matters more to the likeness.
    let distance = |other: &Vec<f64>| {
        (0..row.len()).map(|k| (inputs[k].importance + 0.01) * square(k, other[k])).sum()
    };
    let filled = |i: usize| {
        (0..row.len())
            .map(|k| if row[k].is_nan() && inputs[k].is_imputed() { kept[i][k] } else { row[k] })
            .collect()
    };
    order(&kept.iter().map(distance).collect::<Vec<f64>>())
        .into_iter()
        .take(count)
        .map(filled)
        .collect()
}

/// An even mixture of the imputations' predictions. Each stands for many rows like it, so it is widened.
pub fn blend(parts: &[Marginal]) -> Marginal {
    let means: Vec<f64> = parts.iter().map(Marginal::mean).collect();
    let blur = BANDWIDTH * mean_and_sd(means[..].into()).1;
    let widened = |&Component { alpha, mu, sigma }| Component {
        alpha: alpha / parts.len() as f64,
        mu,
        sigma: sigma.hypot(blur),
    };
    Marginal {
        components: parts.iter().flat_map(|part| part.components.iter().map(widened)).collect(),
    }
}

/// The kept rows as points: their numbers and dates in SDs, each weighted by whether it matters.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    points: Vec<Vec<f64>>,
    /// The squared distance from which a row is far.
    far: f64,
    extents: Vec<Extent>,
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
        Self { points, far: (FAR * FAR * lonely).max(1.0), extents: Extent::all(inputs, kept) }
    }

    /// If no kept row is near this one, the notice that names the inputs which set it apart.
    pub fn judge(&self, inputs: &[Input], row: &[f64]) -> Option<Finding> {
        let apart = self.apart(inputs, row).or_else(|| {
            let extent = self.extents.iter().find(|extent| extent.excludes(inputs, row))?;
            Some(vec![extent.number, extent.category])
        })?;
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
