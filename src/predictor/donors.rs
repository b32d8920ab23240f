//! Predicting without an input that training always had.
//!
//! The networks have not learnt what such a gap means, and filling in the median would give a narrow
//! answer for a value that nobody gave. So the gap is filled from each of several training rows that
//! are like this one in its other inputs, and their predictions are mixed.

use super::input::Input;
use super::problem::Problem;
use crate::math::random::{Random, Stream};
use crate::math::statistics::order;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;

/// The rows that a predictor keeps for this, and how many of them fill one gap.
const KEPT: usize = 300;
const USED: usize = 20;

/// Some rows' inputs, drawn in proportion to their weights.
pub fn choose(problem: &Problem) -> Vec<Vec<f64>> {
    let mut random = Random::new(problem.seed, Stream::Example);
    random.weighted_subset(&problem.weights, KEPT).into_iter().map(|n| problem.row(n)).collect()
}

pub fn are_needed(inputs: &[Input], row: &[f64]) -> bool {
    inputs.iter().zip(row).any(|(input, value)| value.is_nan() && !input.gaps)
}

/// The row once for each of the nearest donors, which has filled its gaps.
pub fn completions(inputs: &[Input], donors: &[Vec<f64>], row: &[f64]) -> Vec<Vec<f64>> {
    let gap = |k: usize, other: f64| match inputs[k].scale() {
        _ if row[k].is_nan() || row[k] == other => 0.0,
        Some(scale) if !other.is_nan() => (scale.squashed(row[k]) - scale.squashed(other)).powi(2),
        _ => 2.0,
    };
    // An input that matters more to the target matters more to the likeness.
    let distance = |donor: &Vec<f64>| {
        (0..row.len()).map(|k| (inputs[k].importance + 0.01) * gap(k, donor[k])).sum()
    };
    let complete = |i: usize| {
        (0..row.len())
            .map(|k| if row[k].is_nan() && !inputs[k].gaps { donors[i][k] } else { row[k] })
            .collect()
    };
    order(&donors.iter().map(distance).collect::<Vec<f64>>())
        .into_iter()
        .take(USED)
        .map(complete)
        .collect()
}

/// An even mixture of the donors' predictions. Each stands for many rows like it, so its components widen
/// until they fill the gaps between the donors.
pub fn blend(parts: &[Marginal]) -> Marginal {
    let (count, means) =
        (parts.len() as f64, parts.iter().map(Marginal::mean).collect::<Vec<f64>>());
    let blur = 0.45 * crate::math::statistics::mean_and_sd(means[..].into()).1;
    let widened = |component: &Component| Component {
        alpha: component.alpha / count,
        mu: component.mu,
        sigma: component.sigma.hypot(blur),
    };
    Marginal {
        components: parts.iter().flat_map(|part| part.components.iter().map(widened)).collect(),
    }
}
