//! Numbers that stand for "missing", such as −9999.

use super::cell;
use crate::math::outliers::fences;
use crate::math::statistics::{quantile, sorted, thinned};
use crate::messages::notice::Finding;

/// What a user has said means "missing". A code matches its number in any spelling, and its text in
/// any case of the letters A to Z. Every cell is compared, so other alphabets would cost too much.
#[derive(Clone, Debug, Default)]
pub struct MissingCodes {
    texts: Vec<String>,
    numbers: Vec<f64>,
}

impl MissingCodes {
    pub fn new<T: AsRef<str>>(codes: &[T]) -> Self {
        let texts: Vec<String> = codes.iter().map(|code| code.as_ref().trim().to_owned()).collect();
        let number = |text: &String| cell::value(text, '.').or_else(|| cell::value(text, ','));
        Self { numbers: texts.iter().filter_map(number).collect(), texts }
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.texts.iter().any(|code| code.eq_ignore_ascii_case(text))
    }

    pub fn has_number(&self, value: f64) -> bool {
        self.numbers.contains(&value)
    }
}

/// A column's lowest and highest values, where they repeat far from the rest of it. One that is all
/// nines need only stand half the rest's width away, and any other has to be an outlier, or a pile such as −1
/// beside values that are never negative. A zero is never a code.
pub fn suspects(column: &str, values: &[f64]) -> Vec<Finding> {
    let ends =
        values.iter().fold([f64::NAN; 2], |[low, high], &value| [low.min(value), high.max(value)]);
    let inner = || values.iter().copied().filter(|value| *value > ends[0] && *value < ends[1]);
    let all: Vec<f64> = inner().collect();
    let rest = sorted(thinned(&all, 2000));
    let different = rest.chunk_by(|a, b| a == b).count();
    if different < 3 {
        return Vec::new();
    }
    let width = quantile(&rest, 0.98) - quantile(&rest, 0.02);
    let [low, high] = fences(&rest);
    let suspect = |value: f64| {
        let count = values.iter().filter(|&&other| other == value).count();
        if count < 2 {
            return None;
        }
        let gap = inner().map(|other| (other - value).abs()).fold(f64::MAX, f64::min);
        let is_nines =
            value.abs() >= 9.0 && value.to_string().trim_matches(['-', '.', '9']).is_empty();
        // On a scale of whole numbers, −1 is no pile if it is as common as its neighbour.
        let is_neighbour = |other: &f64| (other - value).abs() == gap;
        let is_pile = value < 0.0
            && inner().all(|other| other >= 0.0)
            && count > 2 * inner().filter(is_neighbour).count();
        let is_apart = is_pile || !(low..=high).contains(&value);
        let is_code =
            (is_nines && gap > 0.5 * width) || (is_apart && count >= 5 && different >= 10);
        (is_code && value != 0.0 && width > 0.0).then(|| Finding::MissingCode {
            column: column.to_owned(),
            value,
            count,
        })
    };
    ends.into_iter().filter_map(suspect).collect()
}
