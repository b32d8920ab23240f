//! Tells a column that only names its rows from one that measures something.

use super::column::Column;
use super::date::YEARS;
use crate::math::statistics::{correlation, order, share_between, sorted};

/// Words that name an identifier wherever they stand, and words that only do if the values also rise.
const IDENTIFIER_WORDS: [&str; 10] =
    ["id", "key", "obs", "row", "rowname", "rownames", "#", "unnamed", "序号", "编号"];
const COUNTER_WORDS: [&str; 4] = ["index", "number", "no", "nr"];
const GROUP_WORDS: [&str; 6] = ["id", "code", "zip", "zipcode", "postcode", "plz"];
/// This many numbers without a gap count the rows, in any order. Fewer may be chance.
const FEWEST_COUNTED: usize = 30;
/// A column predicts the target if this many stretches of it differ in their targets (the Kruskal–Wallis test), or if
/// the targets rise or fall along it (Spearman's t). Chance passes each of these once in about five hundred times.
const STRETCHES: usize = 8;
const CRITICAL_H: f64 = 22.6;
const CRITICAL_T: f64 = 3.3;
/// With fewer rows than this, even a perfect order may be chance.
const FEWEST_ORDERED: usize = 8;

/// Whether under a quarter of the rows have a value that recurs. `counts` holds each value's rows.
pub fn seldom_repeat(counts: impl Iterator<Item = usize> + Clone) -> bool {
    let rows: usize = counts.clone().sum();
    // In a large table, a pair may be a slip.
    let recurs = |&count: &usize| count >= if rows < 120 { 2 } else { 3 };
    4 * counts.filter(recurs).sum::<usize>() < rows
}

impl Column {
    /// Whether these, its numbers, are an identifier: whole and seldom repeated, and named as one or without a gap.
    /// Even so they are an input if they predict the targets `t`, as doses of 1 to 50 do, unless they are both.
    /// Days 1, 2, 3, … are also an input if there is no other.
    pub(crate) fn is_identifier(&self, values: &[f64], t: &[f64], has_other_inputs: bool) -> bool {
        let present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        if present.is_empty() || present.iter().any(|value| value.fract() != 0.0) {
            return false;
        }
        let (rises, ranked) = (present.is_sorted(), sorted(present));
        if !seldom_repeat(ranked.chunk_by(|a, b| a == b).map(<[f64]>::len)) {
            return false;
        }
        let (first, last, words) = (ranked[0], ranked[ranked.len() - 1], self.words());
        let has_word = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        // "No of rooms" counts something, and "Order no" does not.
        let is_named = !has_word(&["of"])
            && (has_word(&IDENTIFIER_WORDS)
                || (has_word(&COUNTER_WORDS) && (rises || words.len() == 1)));
        let are_years = [first, last].iter().all(|&year| YEARS.contains(&(year as i32)));
        let counts_rows = ranked.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
            && ((ranked.len() >= FEWEST_COUNTED && !are_years) || (first <= 1.0 && rises));
        // Row numbers, even with some left out, follow any order that the table has had, and so seem to predict.
        let are_row_numbers = counts_rows || (rises && last - first < 2.0 * ranked.len() as f64);
        self.is_row_names
            || (is_named && are_row_numbers)
            || ((is_named || (counts_rows && has_other_inputs)) && !predicts(values, t))
    }

    /// Whether its name says that its numbers stand for groups, as in "store id" or "zip".
    pub(crate) fn names_groups(&self) -> bool {
        self.words().last().is_some_and(|word| GROUP_WORDS.contains(&word.as_str()))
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

fn predicts(values: &[f64], t: &[f64]) -> bool {
    let (values, t): (Vec<f64>, Vec<f64>) =
        values.iter().zip(t).filter(|(value, t)| !(*value + *t).is_nan()).unzip();
    let ranked = sorted(t.clone());
    let ranks: Vec<f64> = order(&values)
        .into_iter()
        .map(|n| ranked.partition_point(|&other| other < t[n]) as f64)
        .collect();
    let stretches: Vec<Vec<f64>> =
        ranks.chunks(ranks.len().div_ceil(STRETCHES).max(1)).map(<[f64]>::to_vec).collect();
    let freedom = (STRETCHES - 1) as f64;
    let differ = ranks.len() >= 2 * STRETCHES
        && share_between(&stretches) * (ranks.len() - STRETCHES) as f64 + freedom > CRITICAL_H;
    let pairs: Vec<[f64; 2]> =
        ranks.iter().enumerate().map(|(i, &rank)| [i as f64, rank]).collect();
    let squared = correlation(&pairs).powi(2);
    differ
        || (pairs.len() >= FEWEST_ORDERED
            && squared * (pairs.len() - 2) as f64 > CRITICAL_T.powi(2) * (1.0 - squared))
}
