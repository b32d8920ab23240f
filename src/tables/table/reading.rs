//! Works out from a table's first rows what separates its cells.

use super::cell::Cell;
use super::records::{Record, Rows, Separator};
use super::units::{split_unit, without_unit};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;

/// The layout is judged on this many rows.
pub const SAMPLE_ROWS: usize = 300;

/// The first rows, split by one separator.
pub struct Reading {
    pub separator: Separator,
    pub rows: Vec<Record>,
    /// The commonest number of cells in a row, and how many rows have it.
    pub width: usize,
    regular_rows: usize,
    /// Whether each column is mostly numbers.
    pub is_numeric: Vec<bool>,
    /// The unit that most of each column's cells end in.
    units: Vec<Option<String>>,
    /// Whether each column has anything in it.
    pub is_filled: Vec<bool>,
}

impl Reading {
    pub fn new(records: &mut dyn Rows, separator: Separator) -> Result<Self> {
        let mut record = Record::default();
        let (mut rows, mut widths) = (Vec::new(), Vec::new());
        while widths.len() < SAMPLE_ROWS {
            match records.read(&mut record) {
                Ok(true) => {}
                Err(error) if widths.len() < 2 => return Err(error),
                // The sample may end inside a quote. A real fault shows up when all the text is read.
                _ => break,
            }
            // Of many comments, only the last two can be names and units.
            if !record.is_comment {
                widths.push(record.len());
            } else if let [.., Record { is_comment: true, .. }, Record { is_comment: true, .. }] =
                rows[..]
            {
                rows.remove(rows.len() - 2);
            }
            rows.push(record.clone());
        }
        // Rows with numbers decide the width, so that a long preamble cannot outvote a short table.
        let has_number = |row: &&Record| {
            !row.is_comment
                && (0..row.len())
                    .any(|k| row.kind(k).is_number() || split_unit(row.cell(k)).is_some())
        };
        let mut regular: Vec<&Record> = rows.iter().filter(has_number).collect();
        let voters: Vec<usize> = regular.iter().map(|row| row.len()).collect();
        let count =
            |list: &[usize], width: usize| list.iter().filter(|&&other| other == width).count();
        let width = voters.iter().copied().max_by_key(|&w| (count(&voters, w), w)).unwrap_or(0);
        regular.retain(|row| row.len() == width);
        let unit_of = |k: usize| {
            let units: Vec<Option<&str>> =
                regular.iter().map(|row| Some(split_unit(row.cell(k))?.1)).collect();
            let usual = *units.iter().rev().flatten().next()?;
            (2 * units.iter().filter(|&&unit| unit == Some(usual)).count() > units.len())
                .then(|| usual.to_owned())
        };
        let units: Vec<Option<String>> = (0..width).map(unit_of).collect();
        let mut leads = vec![0; width];
        for row in regular {
            for (k, lead) in leads.iter_mut().enumerate() {
                let cell = kind(row, k, &units);
                *lead += 3 * i32::from(cell.is_number()) - 2 * i32::from(cell == Cell::Word);
            }
        }
        let is_numeric = leads.iter().map(|&lead| lead > 0).collect();
        let is_filled =
            (0..width).map(|k| rows.iter().any(|row| !row.cell(k).is_empty())).collect();
        let regular_rows = count(&widths, width);
        Ok(Self { separator, regular_rows, rows, width, is_numeric, units, is_filled })
    }

    fn has_stray_quotes(&self) -> bool {
        self.rows
            .iter()
            .any(|row| row.has_stray_quote && !row.is_comment && row.len() >= self.width)
    }

    fn text_columns(&self) -> usize {
        self.is_numeric.iter().filter(|&&is_numeric| !is_numeric).count()
    }

    /// How many numbers and how many words a row has in the numeric columns.
    pub fn tally(&self, row: &Record) -> (usize, usize) {
        let cells =
            (0..self.width).filter(|&k| self.is_numeric[k]).map(|k| kind(row, k, &self.units));
        cells.fold((0, 0), |(n, w), cell| {
            (n + usize::from(cell.is_number()), w + usize::from(cell == Cell::Word))
        })
    }

    /// Whether a row fills most columns, as a header does and a title does not.
    pub fn is_full(&self, row: &Record) -> bool {
        let columns = self.is_filled.iter().filter(|&&is_filled| is_filled);
        // A column of row numbers often has no name.
        let unnamed = usize::from(row.cell(0).is_empty() || row.cell(0).starts_with('#'));
        2 * (row.cells().filter(|cell| !cell.is_empty()).count() + unnamed) > columns.count()
    }
}

/// What cell k holds, apart from its column's unit.
fn kind(row: &Record, k: usize, units: &[Option<String>]) -> Cell {
    match (row.stored(k), &units[k]) {
        (None, Some(unit)) => Cell::of(without_unit(row.cell(k), Some(unit))),
        _ => row.kind(k),
    }
}

/// Tabs, semicolons and bars are seldom anything but separators. Commas and blanks often are.
pub fn detect(
    sample: &str,
    read: &dyn Fn(Separator) -> Result<Reading>,
    decimal: Option<char>,
) -> Result<Reading> {
    let splits = |reading: &Reading| reading.width > 1 && reading.text_columns() < reading.width;
    // If every quote is in its place between commas, as RFC 4180 has it, the quotes hide other separators.
    let comma = read(Separator::Byte(b','));
    let is_csv = comma.as_ref().is_ok_and(|comma| splits(comma) && !comma.has_stray_quotes());
    let splits = |reading: &Reading| splits(reading) && !(is_csv && reading.has_stray_quotes());
    for byte in b"\t;|".iter().copied().filter(|&byte| sample.contains(char::from(byte))) {
        let reading = match read(Separator::Byte(byte)) {
            Err(Error::InvalidTable { .. }) => continue,
            reading => reading?,
        };
        if splits(&reading)
            && 2 * reading.regular_rows >= reading.rows.iter().filter(|row| row.len() > 1).count()
        {
            // Tabs may also only line the columns up, alone or together with spaces.
            let is_better = |blanks: &Reading| {
                blanks.text_columns() == 0
                    && blanks.regular_rows
                        >= reading.regular_rows + usize::from(reading.text_columns() == 0)
            };
            let aligned =
                (byte == b'\t').then(|| read(Separator::Blanks(1)).ok().filter(is_better));
            return Ok(aligned.flatten().unwrap_or(reading));
        }
    }
    let comma = Some(comma?).filter(splits);
    let [wide, narrow] =
        [2, 1].map(|least| Ok(Some(read(Separator::Blanks(least))?).filter(splits)));
    let comma = comma.filter(|comma| {
        decimal != Some(',') || comma.width > 2 || comma.regular_rows == comma.rows.len()
    });
    if comma.is_none()
        && let Err(error @ Error::TooLarge { .. }) = narrow
    {
        return Err(error);
    }
    let found = [wide.ok().flatten(), narrow.ok().flatten(), comma].into_iter().flatten();
    best(found.map(Ok)).or_else(|_| read(Separator::Byte(b';')))
}

/// The reading with the most rows of one width, and then with the fewest text columns. The last wins ties.
pub fn best(readings: impl IntoIterator<Item = Result<Reading>>) -> Result<Reading> {
    let readings: Vec<Reading> = readings.into_iter().collect::<Result<_>>()?;
    let key = |reading: &Reading| (reading.regular_rows, usize::MAX - reading.text_columns());
    readings
        .into_iter()
        .max_by_key(key)
        .ok_or(Error::InvalidTable { reason: phrase::empty_table() })
}
