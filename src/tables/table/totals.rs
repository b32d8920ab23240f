//! Finds the rows that sum up other rows: totals, subtotals and means.
//!
//! A label only makes a row a candidate, since "average" may be a rating and "Total" a firm. The candidates are left
//! out together if their numbers sum up the rows between them. One row can do that by chance, but most of them cannot.
//!
//! Each search goes through the rows once down and once up, since a total may stand under its rows or over them.

use std::collections::HashSet;

use super::column::{Cells, Column};
use crate::math::statistics::mean_and_sd;

/// A label with one of these words in it may be that of a summary.
const WORDS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "mean",
    "average",
    "summe",
    "zwischensumme",
    "gesamt",
    "gesamtsumme",
    "insgesamt",
    "ergebnis",
    "gesamtergebnis",
    "mittelwert",
    "totale",
    "totaal",
    "somme",
];
const CHINESE_WORDS: [&str; 4] = ["合计", "总计", "小计", "汇总"];
/// These labels only count under the table, and beside one of the others. Max is also a name, and SD a state.
const STATISTICS: &[&str] =
    &["median", "min", "max", "minimum", "maximum", "sd", "stdev", "std", "count"];
/// Rounding moves a sum by about this share of itself, as in 33% + 33% + 33%, and a mean by this many SDs.
const SUM_ROUNDING: f64 = 0.015;
const MEAN_ROUNDING: f64 = 0.05;
/// A sum with no word in its label has to be right to within this share.
const EXACT: f64 = 1e-3;
/// The most rows from an invoice's subtotal down to its total.
const LONGEST_FOOTER: usize = 6;
/// The share of the candidates that have to add up. A few may be out of date.
const MOST: f64 = 0.75;
/// A total may have a mean price beside each sum, so only this share of its columns need stand out.
const HALF: f64 = 0.5;
/// From this many stretches on, small sums in one column are no chance.
const FEWEST_STRETCHES: usize = 3;
/// This many summaries with the same kind of label may stand together: a subtotal, and the total that it is part of.
const MOST_NESTED: usize = 2;
/// With no label to go by, a last row has to be the sum of this many.
const FEWEST_SUMMED: usize = 5;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Label {
    /// Other rows have all of its texts.
    Usual,
    /// No other row has one of its texts, or it has none.
    Unique,
    Statistic,
    /// It has one of the [`WORDS`], in a text that other rows have, as "Subtotal" does, or that none has.
    RepeatedTotal,
    Total,
}

/// Each row's label, and the columns of numbers.
struct Sheet<'a> {
    labels: Vec<Label>,
    numbers: Vec<&'a [f64]>,
}

/// The positions of those rows, in order.
pub fn summary_rows(columns: &[Column]) -> Vec<usize> {
    let sheet = Sheet {
        labels: labels(columns),
        numbers: columns.iter().filter_map(Column::slice).collect(),
    };
    let Sheet { labels, numbers } = &sheet;
    let mut data: Vec<usize> = (0..labels.len()).collect();
    let leave_out = |data: &mut Vec<usize>, is_candidate: &dyn Fn(usize) -> bool| {
        if sheet.sum_up(data, is_candidate) {
            data.retain(|&n| !is_candidate(n));
        }
    };
    // If "average" is a level, the labels that never repeat remain.
    for least in [Label::RepeatedTotal, Label::Total] {
        for _direction in 0..2 {
            leave_out(&mut data, &|n| labels[n] >= least);
            data.reverse();
        }
    }
    // Under an invoice's subtotal stand the tax, and then a total that no stretch of rows adds up to.
    let footer = &data[data.len().saturating_sub(LONGEST_FOOTER)..];
    if footer.last().is_some_and(|&last| labels[last] == Label::Total)
        && let Some(&first) = footer.iter().find(|&&n| labels[n] == Label::Total)
    {
        leave_out(&mut data, &|n| n >= first);
    }
    // Without a word, the sums have to account for the whole table.
    for _direction in 0..2 {
        if let Some(sums) = numbers.iter().find_map(|values| covering_sums(values, &data)) {
            leave_out(&mut data, &|n| sums.contains(&n));
        } else if let Some((&last, others)) = data.split_last()
            && sheet.is_sum_of_all(last, others)
        {
            data.pop();
        }
        data.reverse();
    }
    let mut data = data.into_iter().peekable();
    (0..labels.len()).filter(|n| data.next_if_eq(n).is_none()).collect()
}

/// The rows that part all of these into stretches, each of which ends in its exact sum, as in a pivot table. A grand
/// total may stand at either end.
fn covering_sums(values: &[f64], rows: &[usize]) -> Option<HashSet<usize>> {
    let value = |n: &usize| if values[*n].is_nan() { 0.0 } else { values[*n] };
    let has_no_losses = !values.iter().any(|&value| value < 0.0);
    let cover = |rows: &[usize], grand: Option<&usize>| {
        let (mut sums, mut rest) = (Vec::new(), rows.iter().rev().peekable());
        while let Some(sum) = rest.next() {
            let mut left = value(sum) - value(rest.next()?);
            while let Some(n) = rest
                .next_if(|n| !is_near(left, value(sum)) || (left - value(n)).abs() <= left.abs())
            {
                left -= value(n);
                if has_no_losses && left < -value(sum) {
                    return None;
                }
            }
            sums.push(is_near(left, value(sum)).then_some(*sum)?);
        }
        let all: f64 = sums.iter().map(value).sum();
        // Among a few small counts, sums are common.
        let different = || rows.iter().map(|n| value(n).to_bits()).collect::<HashSet<_>>().len();
        (sums.len() > 1
            && grand.is_none_or(|n| is_near(value(n) - all, all))
            && 2 * different() > rows.len())
        .then(|| sums.iter().chain(grand).copied().collect())
    };
    let ((first, after), (last, before)) = (rows.split_first()?, rows.split_last()?);
    cover(rows, None).or_else(|| cover(before, Some(last))).or_else(|| cover(after, Some(first)))
}

/// Whether what is left of a sum is only rounding.
fn is_near(left: f64, sum: f64) -> bool {
    left.abs() < EXACT * sum.abs()
}

fn labels(columns: &[Column]) -> Vec<Label> {
    let rows = columns.first().map_or(0, Column::len);
    let mut labels = vec![None; rows];
    let mut add = |n: usize, label: Option<Label>| {
        if label > labels[n] {
            labels[n] = label;
        }
    };
    for column in columns {
        match &column.cells {
            Cells::Texts(texts) => {
                let of_level = |(text, count): (&String, usize)| label(text, count > 1);
                let own: Vec<_> = texts.levels.iter().zip(texts.counts()).map(of_level).collect();
                texts.codes.iter().enumerate().for_each(|(n, &code)| add(n, own[code as usize]));
            }
            Cells::Numbers { strays, .. } => {
                strays.iter().for_each(|(n, text)| add(*n, label(text, false)))
            }
        }
    }
    let mut labels: Vec<Label> =
        labels.into_iter().map(|label| label.unwrap_or(Label::Unique)).collect();
    let footer = labels.iter().rposition(|&label| label < Label::Statistic).map_or(0, |n| n + 1);
    // One row alone above the total is rather the last of the data.
    if labels[footer..].contains(&Label::Total)
        && labels[footer..] != [Label::Statistic, Label::Total]
    {
        labels[footer..].fill(Label::Total);
    }
    labels
}

/// An empty text is none.
fn label(text: &str, repeats: bool) -> Option<Label> {
    let is_in =
        |list: &[&str], word: &str| list.iter().any(|other| other.eq_ignore_ascii_case(word));
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
    let has_word = words.any(|word| {
        is_in(WORDS, word) || CHINESE_WORDS.iter().any(|ending| word.ends_with(ending))
    });
    (!text.is_empty()).then(|| match (has_word, repeats) {
        (true, true) => Label::RepeatedTotal,
        (true, false) => Label::Total,
        (false, true) => Label::Usual,
        (false, false) if is_in(STATISTICS, text) => Label::Statistic,
        (false, false) => Label::Unique,
    })
}

impl Sheet<'_> {
    /// Whether one row, whatever its label says, is the total of all the others.
    fn is_sum_of_all(&self, row: usize, others: &[usize]) -> bool {
        let is_exact = |values: &&[f64]| {
            is_near(values[row] - present(values, others).sum::<f64>(), values[row])
        };
        others.len() >= FEWEST_SUMMED
            && self.labels[row] != Label::Usual
            && is_most(
                self.numbers.iter().filter_map(|values| dwarfs(values, &[row], others)),
                HALF,
            )
            && self.numbers.iter().any(is_exact)
    }

    /// Whether the candidates among these rows sum up the stretches of rows before them. One column of sums shows
    /// that, unless they are few and small. Means come about more easily by chance, so they need a word in their labels,
    /// and most columns.
    ///
    /// Candidates that stand together count as one, so a grand total goes with the last subtotal.
    fn sum_up(&self, rows: &[usize], is_candidate: &dyn Fn(usize) -> bool) -> bool {
        let runs: Vec<&[usize]> =
            rows.chunk_by(|&a, &b| is_candidate(a) == is_candidate(b)).collect();
        let candidates = || runs.iter().filter(|run| is_candidate(run[0]));
        let pairs = || runs.windows(2).filter(|pair| is_candidate(pair[1][0]));
        let repeated =
            |run: &[usize]| run.iter().filter(|&&n| self.labels[n] == Label::RepeatedTotal).count();
        // A level has runs of its own, most of all in a sorted table.
        if candidates().any(|run| repeated(run) > MOST_NESTED) {
            return false;
        }
        let holds = |values: &[f64], summary: Summary| {
            let mut verdicts =
                pairs().filter_map(|pair| summary(values, pair[1], pair[0])).peekable();
            verdicts.peek().is_some().then(|| is_most(verdicts, MOST))
        };
        let in_columns =
            |summary| self.numbers.iter().filter_map(move |values| holds(values, summary));
        let are_named = candidates().all(|run| self.labels[run[0]] >= Label::RepeatedTotal);
        // The total under a list of the largest ten also counts all that is not listed.
        let is_under_all = runs.len() == 2;
        let sum = if pairs().count() < FEWEST_STRETCHES { is_large_sum } else { is_sum };
        in_columns(sum).any(|holds| holds)
            || is_most(in_columns(is_sum), MOST)
            || (are_named && is_under_all && in_columns(dwarfs).any(|holds| holds))
            || (are_named && is_most(in_columns(is_mean), MOST))
    }
}

/// Whether, in one column, one of some candidates sums up a stretch of rows. It is `None` if the column cannot tell.
type Summary = fn(values: &[f64], candidates: &[usize], stretch: &[usize]) -> Option<bool>;

fn is_sum(values: &[f64], candidates: &[usize], stretch: &[usize]) -> Option<bool> {
    let sum: f64 = present(values, stretch).sum();
    // To be 0, or to repeat one row, shows nothing.
    let has_several = present(values, stretch).filter(|&value| value != 0.0).nth(1).is_some();
    any(values, candidates, |value| (value - sum).abs() <= SUM_ROUNDING * sum.abs())
        .filter(|&is_sum| (has_several && sum != 0.0) || !is_sum)
}

fn is_large_sum(values: &[f64], candidates: &[usize], stretch: &[usize]) -> Option<bool> {
    Some(is_sum(values, candidates, stretch)? && dwarfs(values, candidates, stretch)?)
}

fn is_mean(values: &[f64], candidates: &[usize], stretch: &[usize]) -> Option<bool> {
    let all: Vec<f64> = present(values, stretch).collect();
    let (mean, sd) = (!all.is_empty()).then(|| mean_and_sd(all[..].into()))?;
    any(values, candidates, |value| (value - mean).abs() <= MEAN_ROUNDING * sd)
        .filter(|&is_mean| sd > 0.0 || !is_mean)
}

fn dwarfs(values: &[f64], candidates: &[usize], stretch: &[usize]) -> Option<bool> {
    let largest = present(values, stretch).map(f64::abs).reduce(f64::max)?;
    any(values, candidates, |value| value.abs() > 2.0 * largest)
}

fn present(values: &[f64], rows: &[usize]) -> impl Iterator<Item = f64> {
    rows.iter().map(|&n| values[n]).filter(|value| !value.is_nan())
}

/// Whether one of these rows' numbers passes the test, if they have any.
fn any(values: &[f64], rows: &[usize], test: impl Fn(f64) -> bool) -> Option<bool> {
    present(values, rows).map(test).reduce(|one, other| one || other)
}

/// Whether there are verdicts, and at least this share of them are true.
fn is_most(verdicts: impl Iterator<Item = bool>, share: f64) -> bool {
    let (all, held) =
        verdicts.fold((0.0, 0.0), |(all, held), is| (all + 1.0, held + f64::from(is)));
    held > 0.0 && held >= share * all
}
