//! Finds the names of the columns.
//!
//! The header is the row of words above the data. Where several such rows are adjacent, as with names over
//! units, it is the top one.
//!
//! Without a row of words, the first row decides. Mostly words, or a series such as years, make it the header.
//! Only numbers make it data. Anything else is ambiguous, and the user is asked.

use std::collections::HashSet;

use super::cell::{self, Cell};
use super::date::YEARS;
use super::reading::Reading;
use super::records::{Record, Separator};
use super::units::describes_column;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::excerpt;

/// A first row of numbers is compared with this many rows below it.
const COMPARED_ROWS: usize = 20;

/// Where the names are among the rows.
pub struct Header {
    pub names: usize,
    /// The last of the rows of units under them, if there are any.
    pub last: usize,
}

impl Reading {
    pub fn header(&self, wanted: Option<bool>) -> Result<Option<Header>> {
        let rows = &self.rows;
        let is_data = |row: &Record| {
            matches!(self.tally(row), (1.., 0))
                && !row.is_comment
                && (row.len() >= self.width || self.is_full(row))
        };
        let first_data = rows.iter().position(is_data).unwrap_or(rows.len());
        let last_above = |test: &dyn Fn(&Record) -> bool| {
            (0..first_data).rfind(|&i| self.is_full(&rows[i]) && test(&rows[i]))
        };
        // If the first "data" row is a series of years, words further up than the line before it are only a title.
        let words = last_above(&|row| !row.is_comment && self.has_only_words(row))
            .filter(|&i| self.series(first_data) < 2 || rows[first_data].line == rows[i].line + 1);
        // NumPy and weather buoys write the names as a comment.
        let comment =
            last_above(&|row| row.is_comment && row.len() == self.width && self.tally(row).0 == 0);
        let first = last_above(&|row| !row.is_comment && matches!(self.tally(row), (1.., 1..)))
            .unwrap_or(first_data);
        let found = match (wanted, words, rows.get(first)) {
            (Some(false), ..) => None,
            (_, Some(i), _) => Some(i),
            (_, None, None) => comment,
            (_, None, Some(row)) => match (self.tally(row), self.series(first)) {
                ((_, 0), 0 | 1) if comment.is_some() && wanted.is_none() => comment,
                ((numbers, words), series)
                    if wanted.is_some()
                        || series > 1
                        || (words > 0 && (words >= numbers || series > 0)) =>
                {
                    Some(first)
                }
                ((_, 0), 0) => None,
                _ => return Err(question(row)),
            },
        };
        Ok(found.map(|found| {
            let names = (1..=found).rfind(|&i| !self.has_names_above(i)).unwrap_or(0);
            let units = (names + 1..first_data).take_while(|&i| self.is_units(&rows[i]));
            Header { names, last: units.last().unwrap_or(names) }
        }))
    }

    fn has_only_words(&self, row: &Record) -> bool {
        matches!(self.tally(row), (0, 1..))
    }

    /// Whether the line directly above row i is the header, so that row i is only its second line.
    fn has_names_above(&self, i: usize) -> bool {
        let (upper, row) = (&self.rows[i - 1], &self.rows[i]);
        let is_named = |k: usize| !upper.cell(k).is_empty() || k == 0 || !self.is_filled[k];
        // The upper line may be a title that happens to split into as many cells: a sentence with a comma and a
        // space, or a "key,value" setting above two numeric columns.
        let is_prose = upper.whole_cell(1).starts_with(' ') && !row.whole_cell(1).starts_with(' ');
        let is_title = row.is_comment
            || is_prose
            || (self.is_numeric == [true, true] && !row.cells().skip(1).any(is_failure));
        upper.line + 1 == row.line
            && upper.is_comment == row.is_comment
            && self.has_only_words(upper)
            && self.tally(row).0 == 0
            && (0..self.width).all(is_named)
            && upper.cells().skip(self.width).all(str::is_empty)
            && (self.is_units(row) || !is_title)
    }

    /// The number of numeric cells in row i if they are column names, and 0 if they are data.
    ///
    /// Numbers are names if they are years, or three or more evenly spaced values, and differ in size from the values
    /// below them. So are the 0, 1, … that pandas writes after an empty first cell.
    fn series(&self, i: usize) -> usize {
        let Some(row) = self.rows.get(i) else { return 0 };
        let columns: Vec<usize> =
            (0..self.width).filter(|&k| self.is_numeric[k] && row.kind(k).is_number()).collect();
        let whole = |row: &Record| {
            columns.iter().map(|&k| row.cell(k).parse::<i32>().ok()).collect::<Option<Vec<i32>>>()
        };
        let are_years = |numbers: &[i32]| numbers.iter().all(|number| YEARS.contains(number));
        let (Some(numbers), below) = (whole(row), self.rows.iter().skip(i + 1).take(COMPARED_ROWS))
        else {
            return 0;
        };
        let steps: Vec<i64> =
            numbers.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
        let is_even = !steps.is_empty() && steps.iter().all(|&step| step == steps[0] && step != 0);
        // A year may be missing among the others.
        let are_near = !steps.is_empty()
            && steps.iter().all(|&step| (1..=10).contains(&(step * steps[0].signum())));
        let is_pandas =
            row.cell(0).is_empty() && numbers.iter().copied().eq(0..numbers.len() as i32);
        // A name is unlike its column if no value there is within a factor of two of it.
        let is_far = |(&k, &number): (&usize, &i32)| {
            let mut values = below.clone().filter_map(|row| cell::value(row.cell(k), '.'));
            values.all(|value| !(0.5..2.0).contains(&(value / f64::from(number))))
        };
        let is_unlike = columns.iter().zip(&numbers).all(is_far);
        let is_series = match are_years(&numbers) {
            true if are_near => {
                !below.clone().take(2).all(|row| whole(row).is_some_and(|other| are_years(&other)))
            }
            true => is_unlike && !steps.contains(&0),
            false => {
                is_pandas
                    || (is_even && numbers.len() >= 3 && is_unlike && below.clone().count() >= 3)
            }
        };
        if is_series { numbers.len() } else { 0 }
    }

    /// Whether most of a row's cells in the numeric columns describe them: units, statistics, types or widths.
    fn is_units(&self, row: &Record) -> bool {
        let filled = (0..self.width).filter(|&k| self.is_numeric[k] && !row.cell(k).is_empty());
        let describes = |&k: &usize| !row.kind(k).is_number() && describes_column(row.cell(k));
        !row.cells().any(|cell| !cell.is_empty() && is_failure(cell))
            && 2 * filled.clone().filter(describes).count() > filled.count()
    }

    /// The names, each with its unit if the next row has those.
    pub fn names(&self, Header { names: i, last }: &Header) -> Vec<String> {
        let units = self.rows[i + 1..=*last].first();
        let name = |(k, name): (usize, &str)| {
            let lines = name.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
            let name = lines.collect::<Vec<_>>().join(" ");
            let unit = units
                .filter(|_| self.is_numeric.get(k) == Some(&true))
                .map_or("", |row| row.cell(k));
            match unit.trim_matches(['(', ')', '[', ']']) {
                unit if matches!(unit, "" | "-")
                    || unit.starts_with(|c: char| c.is_ascii_digit()) && !unit.contains('/') =>
                {
                    name
                }
                unit => format!("{name} ({unit})"),
            }
        };
        let mut names: Vec<String> = self.rows[*i].cells().enumerate().map(name).collect();
        if names.len() + 1 == self.width
            && self.has_row_names(last + 1)
            && self.is_filled[self.width - 1]
        {
            names.insert(0, String::new());
        }
        names
    }

    /// Whether the first column holds row names, over which R and pandas write no header cell.
    ///
    /// Row names are words or whole numbers, and never repeat. Between commas, the cell too many may also come from a
    /// number such as `1,250`. So unless they are quoted, as R's are, no two columns may look like one that was split.
    fn has_row_names(&self, first: usize) -> bool {
        let rows = || self.rows[first..].iter().filter(|row| row.len() == self.width);
        let numbers: Option<Vec<u64>> = rows().map(|row| row.cell(0).parse().ok()).collect();
        let are_distinct =
            rows().map(|row| row.cell(0)).collect::<HashSet<_>>().len() == rows().count();
        let has_points = rows().any(|row| (1..self.width).any(|k| row.kind(k) == Cell::Point));
        let is_split = |k: usize| {
            let all_have = |count| rows().all(|row| row.digits_after_comma(k) == Some(count));
            all_have(3) || (!has_points && (all_have(1) || all_have(2)))
        };
        let may_be_split = self.separator == Separator::Byte(b',')
            && !rows().all(|row| row.starts_quoted)
            && (numbers.as_ref().is_some_and(|numbers| !numbers.is_sorted())
                || (2..self.width).any(is_split));
        are_distinct && (numbers.is_some() || !self.is_numeric[0]) && !may_be_split
    }
}

fn question(row: &Record) -> Error {
    Error::AmbiguousTable {
        line: row.line,
        value: excerpt(&row.cells().collect::<Vec<&str>>().join(" | "), 60),
        meanings: Box::new([phrase::a_header(), phrase::a_row_of_data()]),
        option: "header",
        choices: &["true", "false"],
    }
}

/// The mark of a failed measurement, such as #DIV/0!, <LOD, NA or an empty cell.
fn is_failure(cell: &str) -> bool {
    cell.len() != 1
        && ((cell.starts_with(['#', '<', '>']) && !cell.starts_with("# "))
            || Cell::of(cell) == Cell::Missing)
}
