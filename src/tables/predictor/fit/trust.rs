//! The checks by which a predictor says when not to trust it.

use super::trials::Fitting;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{argmax, correlation, evenly_spaced, mean_and_sd, share_between};
use crate::messages::notice::{Finding, Weakness};
use crate::messages::words::percent;
use crate::tables::predictor::prediction::score::Score;
use crate::tables::predictor::schema::{LabelColumn, Schema};

/// Fewer independent rows than this cannot show how well a 90% range holds.
const FEWEST_ROWS: usize = 30;
/// With fewer rows than this for each input, the slopes use up most of them, and leave too few to measure the noise by.
const ROWS_AN_INPUT: usize = 2;
/// On held-out rows, a 90% range has to hold this much.
const LEAST_COVERAGE: f64 = 0.8;
/// Rows err alike if their errors have this correlation, or share this much of their variance.
const ALIKE: f64 = 0.25;
/// A label's groups matter if they hold this share of the errors' variance, which makes a new group's range 5% wider.
const MATTERS: f64 = 0.1;
/// Chance gives groups this many of its SDs about once in a hundred times.
const CHANCE: f64 = 2.5;
/// Equal values of one measurement may be mere rounding, so their rows have to share this much.
const VERY_ALIKE: f64 = 0.6;
/// An input gives a group away if all but this share of its variance lies between the groups.
const GIVEAWAY: f64 = 0.01;
/// Groups whose errors have this correlation with their nearest neighbour's only lie on a curve that a line misses.
const SMOOTH: f64 = 0.4;
/// The most groups that are compared with their neighbours.
const COMPARED_GROUPS: usize = 500;
/// The level drifts if, of ten stretches of rows, this share of the errors' variance lies between them.
/// Errors that die away within a few dozen rows leave a third there, and a random walk two thirds.
const DRIFT: f64 = 0.4;

/// `pits` holds each held-out row's probability integral transform, and NaN for the others.
pub fn findings(
    fitting: &Fitting,
    link: usize,
    pits: &[f64],
    held_out: Score,
) -> impl Iterator<Item = Finding> + use<> {
    let schema = &fitting.design.schema;
    let dependence = match schema.is_frequency_table {
        true => None,
        false if schema.is_forecast => drifting_level(pits),
        false => grouped_rows(fitting, link).or_else(|| ordered_rows(schema, pits)),
    };
    dependence.into_iter().chain(poor_fit(schema, held_out))
}

fn poor_fit(schema: &Schema, held_out: Score) -> Option<Finding> {
    // Kish's effective sample size, of the groups.
    let mut weights = vec![0.0; schema.rows()];
    schema.groups.iter().zip(&schema.weights).for_each(|(&first, weight)| weights[first] += weight);
    let rows = (weights.iter().sum::<f64>().powi(2) / weights.iter().map(|w| w * w).sum::<f64>())
        .round() as usize;
    let reason = if rows < FEWEST_ROWS.max(ROWS_AN_INPUT * schema.inputs.len()) {
        Weakness::TooFewRows
    } else if held_out.coverage90 < LEAST_COVERAGE {
        Weakness::LowCoverage
    } else {
        return None;
    };
    Some(Finding::PoorFit { reason, rows, percent: percent(held_out.coverage90) })
}

/// Rows whose errors correlate with their neighbours' are not independent, and random folds then score too well.
fn ordered_rows(schema: &Schema, pits: &[f64]) -> Option<Finding> {
    let is_pair =
        |&n: &usize| !(pits[n - 1] + pits[n]).is_nan() && schema.groups[n - 1] != schema.groups[n];
    let pairs: Vec<[f64; 2]> =
        (1..pits.len()).filter(is_pair).map(|n| [pits[n - 1], pits[n]]).collect();
    let found = correlation(&pairs);
    // Chance alone stays within four standard errors.
    (found > ALIKE.max(4.0 / (pairs.len() as f64).sqrt()))
        .then(|| Finding::OrderedRows { correlation: (100.0 * found).round() / 100.0 })
}

fn drifting_level(pits: &[f64]) -> Option<Finding> {
    let scored: Vec<f64> = pits.iter().copied().filter(|pit| !pit.is_nan()).collect();
    let stretches: Vec<Vec<f64>> =
        scored.chunks(scored.len().div_ceil(10)).map(<[f64]>::to_vec).collect();
    let share = share_between(&stretches);
    (scored.len() >= FEWEST_ROWS && share > DRIFT)
        .then(|| Finding::DriftingLevel { percent: percent(share) })
}

/// A network can memorise each group's mean, so that its held-out errors hide the groups. A line that is told no
/// label cannot, so the groups are looked for in its residuals. Labels come before numbers, and then the closest knit.
fn grouped_rows(fitting: &Fitting, link: usize) -> Option<Finding> {
    let schema = &fitting.design.schema;
    let number =
        |labels: &LabelColumn| labels.input.filter(|&k| schema.inputs[k].scale().is_some());
    let hidden: Vec<usize> =
        schema.labels.iter().filter(|l| number(l).is_none()).filter_map(|l| l.input).collect();
    let mut random = Random::new(schema.seed, Stream::Samples);
    let mut residual = |n: usize| {
        let mut row = schema.row(n);
        hidden.iter().for_each(|&k| row[k] = f64::NAN);
        fitting.residual(link, n, &row, &mut random)
    };
    let mut found = Vec::new();
    for labels in &schema.labels {
        let groups = &labels.groups.rows;
        let residuals = by_group(groups, &mut residual);
        let (share, rows) = (share_between(&residuals), groups.iter().map(Vec::len).sum::<usize>());
        // By chance alone, ε² of k groups and n rows has a mean of 0, and a variance of about 2 (k − 1) / ((n − 1) (n − k)).
        let (k, n) = (groups.len() as f64, rows as f64);
        let chance = CHANCE * (2.0 * (k - 1.0) / ((n - 1.0) * (n - k))).sqrt();
        let is_alike = share >= chance.max(if number(labels).is_some() { ALIKE } else { MATTERS });
        if is_alike && number(labels).is_none_or(|k| names_groups(schema, k, groups, &residuals)) {
            found.push((f64::from(number(labels).is_none()) + share, labels));
        }
    }
    let (_, labels) = found.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Finding::GroupedRows { column: labels.name.clone(), groups: labels.groups.count })
}

fn by_group(groups: &[Vec<usize>], value: &mut dyn FnMut(usize) -> f64) -> Vec<Vec<f64>> {
    groups.iter().map(|rows| rows.iter().map(|&n| value(n)).collect()).collect()
}

/// Whether the rows that share a value of number k are a group, and not one place on a curve that the line misses.
fn names_groups(schema: &Schema, k: usize, groups: &[Vec<usize>], residuals: &[Vec<f64>]) -> bool {
    let squashed = schema.inputs.iter().zip(&schema.columns).filter_map(|(input, column)| {
        let scale = input.scale()?;
        Some(by_group(groups, &mut |n| {
            if column[n].is_nan() { 0.0 } else { scale.squashed(column[n]) }
        }))
    });
    let giveaways: Vec<Vec<Vec<f64>>> =
        squashed.filter(|values| share_between(values) > 1.0 - GIVEAWAY).collect();
    let mean = |g: usize| mean_and_sd(residuals[g][..].into()).0;
    let with_nearest = |g: usize| {
        let distance = |h: usize| {
            giveaways.iter().map(|values| (values[g][0] - values[h][0]).powi(2)).sum::<f64>()
        };
        let nearness = (0..groups.len()).map(|h| if h == g { f64::MIN } else { -distance(h) });
        [mean(g), mean(argmax(&nearness.collect::<Vec<f64>>()))]
    };
    let pairs: Vec<[f64; 2]> =
        evenly_spaced(groups.len(), COMPARED_GROUPS).into_iter().map(with_nearest).collect();
    let is_rounded =
        giveaways.len() == 1 && groups.iter().any(|rows| schema.columns[k][rows[0]].fract() != 0.0);
    // Among few groups, neighbours are often alike by chance.
    let smooth = SMOOTH.max(CHANCE / (pairs.len() as f64).sqrt());
    (!is_rounded || share_between(residuals) > VERY_ALIKE) && correlation(&pairs) < smooth
}
