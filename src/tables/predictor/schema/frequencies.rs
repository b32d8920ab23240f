//! In a frequency table each row stands for many, and its weight says how many.
//!
//! Holding such a row out would hide a whole outcome of its group. So it is cut into rows that the
//! folds can share out, as they would have shared out the rows that were counted.

use crate::data::groups::{count, firsts};
use crate::math::statistics::sorted;
use crate::tables::predictor::cells::Source;

/// A target with more values than this is taken to have been measured, and not counted up.
const MOST_OUTCOMES: usize = 30;
/// About how many rows such a table is cut into, at most.
const ROWS: f64 = 5000.0;

/// Whether the weights are whole, and the table lists a few outcomes, once each, for inputs that recur.
pub fn is_frequency_table(inputs: &[Source], t: &[f64], weights: &[f64], rows: &[usize]) -> bool {
    let different = |values: Vec<f64>| sorted(values).chunk_by(|a, b| a == b).count();
    if different(rows.iter().map(|&n| t[n]).collect()) > MOST_OUTCOMES
        || rows.iter().any(|&n| weights[n].fract() != 0.0)
    {
        return false;
    }
    let mut alike = vec![0; rows.len()];
    for texts in inputs.iter().map(|source| source.levels()) {
        alike = firsts(alike.iter().zip(rows).map(|(&first, &n)| Some((first, texts.codes[n]))));
    }
    let outcomes = firsts(alike.iter().zip(rows).map(|(&first, &n)| Some((first, t[n].to_bits()))));
    count(&outcomes) == rows.len() && 4 * count(&alike) <= 3 * rows.len()
}

/// Each row as often as it is cut. Its weight is shared between its parts.
pub fn cut(rows: &[usize], weights: &mut [f64]) -> Vec<usize> {
    let share = (ROWS / rows.iter().map(|&n| weights[n]).sum::<f64>()).min(1.0);
    let mut parts = Vec::new();
    for &n in rows {
        let count = (weights[n] * share).ceil();
        weights[n] /= count;
        parts.extend(std::iter::repeat_n(n, count as usize));
    }
    parts
}
