//! Hot-deck imputation.
//!
//! Filling a gap with the median would give a narrow answer for a value that nobody gave. So it is filled from
//! each of several rows that are like this one in its other inputs, and their predictions are mixed.

use serde::{Deserialize, Serialize};

use super::input::Input;
use crate::math::statistics::{mean_and_sd, order};
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;

/// The training rows that a predictor keeps.
pub const KEPT: usize = 300;
/// How many of them fill one gap. With 20, a level that a quarter of the rows have is too often missed.
pub const IMPUTATIONS: usize = 40;
/// The squared distance between two levels, or a value and a gap: that of two random values, in SDs.
const UNLIKE: f64 = 2.0;

/// What smooths the imputations, in SDs of their means: a floor under each σ, and an amount that is added in squares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bandwidth {
    pub least: f64,
    pub added: f64,
}

/// Silverman's rule for a few dozen values. Adding it would raise the mean of a skewed target, so it is a floor.
pub const BANDWIDTH: Bandwidth = Bandwidth { least: 0.45, added: 0.0 };

pub fn needs_imputing(inputs: &[Input], row: &[f64]) -> bool {
    inputs.iter().zip(row).any(|(input, &value)| input.imputes(value))
}

/// The row once for each of the `count` nearest kept rows, which has filled its gaps.
pub fn imputations(
    inputs: &[Input],
    kept: &[Vec<f64>],
    row: &[f64],
    count: usize,
) -> Vec<Vec<f64>> {
    let square = |k: usize, other: f64| match inputs[k].scale() {
        // A gap cannot fill anything, unless the networks have learnt it as a case of its own.
        _ if inputs[k].imputes(row[k]) && other.is_nan() && inputs[k].imputed => f64::INFINITY,
        _ if row[k].is_nan() || inputs[k].imputes(row[k]) || row[k] == other => 0.0,
        Some(scale) if !other.is_nan() => (scale.squashed(row[k]) - scale.squashed(other)).powi(2),
        _ => UNLIKE,
    };
    // An input that matters more to the target matters more to the likeness.
    let distance = |other: &Vec<f64>| {
        (0..row.len()).map(|k| (inputs[k].importance + 0.01) * square(k, other[k])).sum()
    };
    let filled = |i: usize| {
        (0..row.len())
            .map(|k| if inputs[k].imputes(row[k]) { kept[i][k] } else { row[k] })
            .collect()
    };
    order(&kept.iter().map(distance).collect::<Vec<f64>>())
        .into_iter()
        .take(count)
        .map(filled)
        .collect()
}

/// An even mixture of the imputations' predictions. Each stands for many rows like it, so it is smoothed.
pub fn blend(parts: &[Marginal], Bandwidth { least, added }: Bandwidth) -> Marginal {
    let means: Vec<f64> = parts.iter().map(Marginal::mean).collect();
    let sd = mean_and_sd(means[..].into()).1;
    let widened = |&Component { alpha, mu, sigma }| Component {
        alpha: alpha / parts.len() as f64,
        mu,
        sigma: sigma.hypot(added * sd).max(least * sd),
    };
    Marginal {
        components: parts.iter().flat_map(|part| part.components.iter().map(widened)).collect(),
    }
}
