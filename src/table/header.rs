//! Tells a table's header from the titles above it and the data below it.

use super::cell::Cell;
use super::reading::Reading;
use super::records::Record;
use crate::error::{Error, Result};
use crate::words::{excerpt, phrase};

const UNITS: &str = "- % ° °C °F K A V W kW Hz N Pa kPa bar mg g kg mm cm m km m/s km/h ms s sec min h l ml deg rad rpm mph ft in inches lb lbs years";

impl Reading {
    /// The position of the header among the rows, if there is one.
    pub fn header(&self, wanted: Option<bool>) -> Result<Option<usize>> {
        let is_data = |row: &Record| {
            matches!(self.tally(row), (1.., 0))
                && !row.is_comment
                && (row.len() >= self.width || self.is_full(row))
        };
        let first_data = self.rows.iter().position(is_data).unwrap_or(self.rows.len());
        let above = |test: &dyn Fn(&Record) -> bool| {
            (0..first_data).rev().find(|&i| self.is_full(&self.rows[i]) && test(&self.rows[i]))
        };
        let is_words = |row: &Record| !row.is_comment && matches!(self.tally(row), (0, 1..));
        let all_words = above(&is_words).map(|last| {
            // A row of failed measurements right under the header is all words too.
            let is_under_header = |i: usize| {
                let (upper, row) = (&self.rows[i - 1], &self.rows[i]);
                is_failure(row)
                    && is_words(upper)
                    && upper.line + 1 == row.line
                    && upper.cells().filter(|cell| !cell.is_empty()).count() >= self.width
            };
            (1..=last).rfind(|&i| !is_under_header(i)).unwrap_or(0)
        });
        let some_words = above(&|row| !row.is_comment && self.tally(row).1 > 0);
        // NumPy writes its header as a comment.
        let comment =
            above(&|row| row.is_comment && row.len() == self.width && self.tally(row).0 == 0);
        // pandas numbers its columns from 0 after a blank, and wide tables count years after a word.
        let is_numbered = |row: &Record| {
            let first = match (Cell::of(row.cell(0)), row.cell(1).parse()) {
                (Cell::Missing, Ok(0)) => 0,
                (Cell::Word | Cell::Missing, Ok(year @ 1800..2200)) => year,
                _ => return false,
            };
            row.len() > 2 && (1..row.len()).all(|k| row.cell(k).parse() == Ok(first + k - 1))
        };
        Ok(match (wanted, all_words, some_words) {
            (Some(false), ..) => None,
            (_, Some(i), _) => Some(i),
            (None, _, Some(i)) if self.tally(&self.rows[i]).0 > self.tally(&self.rows[i]).1 => {
                let row = &self.rows[i];
                return Err(Error::AmbiguousTable {
                    line: row.line,
                    value: excerpt(&row.cells().collect::<Vec<&str>>().join(" | "), 60),
                    meanings: Box::new(
                        [phrase!("a header"), phrase!("a row of data")].map(str::to_owned),
                    ),
                    option: "header",
                    choices: &["true", "false"],
                });
            }
            (_, _, Some(i)) => Some(i),
            _ if self
                .rows
                .get(first_data)
                .is_some_and(|row| wanted == Some(true) || is_numbered(row)) =>
            {
                Some(first_data)
            }
            _ => comment,
        })
    }

    /// The names in header row i. If it is a row of units, they join the names in the row above.
    pub fn names(&self, i: usize) -> Vec<String> {
        let row = &self.rows[i];
        let is_unit = |cell: &str| {
            cell.is_empty() || cell.starts_with(['(', '[']) || UNITS.split(' ').any(|u| u == cell)
        };
        let above =
            self.rows[..i].last().filter(|above| above.len() == row.len() && self.is_full(above));
        let mut names: Vec<String> =
            match above.filter(|above| !above.is_comment && row.cells().all(is_unit)) {
                Some(above) => (above.cells().zip(row.cells()))
                    .map(|(name, unit)| match unit.trim_matches(['(', ')', '[', ']']) {
                        "" | "-" => name.to_owned(),
                        unit => format!("{name} ({unit})"),
                    })
                    .collect(),
                None => row.cells().map(str::to_owned).collect(),
            };
        // R and pandas write no header cell at all above the row names, which are words or count upward.
        let labels: Option<Vec<u64>> = self.rows[i + 1..]
            .iter()
            .filter(|row| row.len() == self.width)
            .map(|row| row.cell(0).parse().ok())
            .collect();
        let has_labels =
            !self.is_numeric[0] || labels.is_some_and(|labels| labels.is_sorted_by(|a, b| a < b));
        if names.len() + 1 == self.width && has_labels && self.is_filled(self.width - 1) {
            names.insert(0, String::new());
        }
        names
    }
}

/// Whether a row has a mark such as #DIV/0! or <LOD, or ends in the same word twice.
fn is_failure(row: &Record) -> bool {
    let is_mark = |cell: &str| cell.len() > 1 && cell.starts_with(['#', '<', '>']);
    row.cells().any(is_mark)
        || (row.len() > 1 && row.cell(row.len() - 1) == row.cell(row.len() - 2))
}
