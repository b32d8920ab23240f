//! Tells numbers that only label their rows from measurements.

use super::column::Column;
use crate::math::statistics::sorted;

const ROW_NAMES: [&str; 12] = [
    "id", "key", "index", "row", "rowname", "rownames", "no", "nr", "#", "unnamed", "序号", "编号",
];
const GROUP_NAMES: [&str; 5] = ["id", "code", "zip", "zipcode", "postcode"];

impl Column {
    /// Whether these, its numbers, only label the rows. They are then whole and nearly all different,
    /// and are named as labels, have no name, or count the rows.
    pub(crate) fn is_label(&self, values: &[f64], has_other_inputs: bool) -> bool {
        if values.is_empty() || values.iter().any(|value| value.fract() != 0.0) {
            return false;
        }
        let words = self.words();
        // "No of rooms" counts something, and "Order no" does not.
        let is_named_so = !words.iter().any(|word| word == "of")
            && (words.iter().any(|word| ROW_NAMES.contains(&word.as_str()))
                || matches!(&words[..], [_, .., last] if last == "number"));
        let ranked = sorted(values.to_vec());
        let (low, high) = (ranked[0], ranked[ranked.len() - 1]);
        let different = ranked.chunk_by(|a, b| a == b).count();
        let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
        let is_unique = different == values.len();
        let is_years = low >= 1500.0 && high <= 2200.0;
        // A few values in a row may be chance. Days 1, 2, 3, … are a real input if there is no other.
        let counts_rows = is_unique
            && high - low + 1.0 == values.len() as f64
            && (values.len() >= 30 && !is_years || low <= 1.0 && rises + 1 == values.len());
        (is_named_so && different.max(rises + 1) * 10 >= values.len() * 9)
            || (is_unique && self.is_row_names)
            || (counts_rows && (has_other_inputs || !self.has_name))
    }

    /// Whether its name says that its numbers stand for groups, as in "store id" or "zip".
    pub(crate) fn names_groups(&self) -> bool {
        self.words().last().is_some_and(|word| GROUP_NAMES.contains(&word.as_str()))
    }

    /// The words of its name, in lower case. "CustomerID" has two.
    fn words(&self) -> Vec<String> {
        let mut spaced = String::new();
        for (before, letter) in std::iter::once(' ').chain(self.name.chars()).zip(self.name.chars())
        {
            if before.is_ascii_lowercase() && letter.is_ascii_uppercase() {
                spaced.push(' ');
            }
            spaced.push(letter.to_ascii_lowercase());
        }
        spaced
            .split([' ', '_', '.', ':', '-'])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }
}
