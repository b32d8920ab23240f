//! Tables as people save them: from text to named columns.

mod builder;
mod cell;
mod census;
mod codes;
mod column;
mod date;
mod decoration;
pub(crate) mod grid;
mod header;
mod labels;
mod layout;
mod options;
#[cfg(feature = "web")]
pub(crate) mod raw;
mod read;
mod reading;
pub(crate) mod records;
mod rows;
#[cfg(feature = "web")]
mod targets;
mod totals;
mod units;

use std::borrow::Cow;
use std::collections::HashSet;

use ndarray::{Array2, ArrayView1};

pub(crate) use self::cell::{ABOVE, BELOW, is_gap, is_missing, limit};
pub(crate) use self::codes::{MissingCodes, suspects};
pub use self::column::Column;
pub(crate) use self::column::{Cells, Texts, TextsBuilder, find_column};
pub use self::date::DateOrder;
pub(crate) use self::date::{Date, Order, clock, written};
use self::grid::Grid;
pub(crate) use self::labels::seldom_repeat;
pub use self::options::TableOptions;
pub(crate) use self::read::{Context, read};
pub(crate) use self::units::{Unit, unit_of};
use crate::checks::limits;
use crate::data::Data;
use crate::messages::error::{Error, Result};
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::messages::words::{listed, quoted};

/// Columns of numbers and of text, read from CSV or its relatives.
///
/// ```
/// use mixture_density::{Table, TableOptions};
///
/// let table = Table::read("Harvest\n\nrain;yield\n1,5;20\n2,5;NA\n3,5;31\n", TableOptions::default())?;
/// let data = table.select(&["rain"], &["yield"])?;
/// assert_eq!(data.x().column(0).to_vec(), [1.5, 3.5]);
/// # Ok::<(), mixture_density::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    columns: Vec<Column>,
    row_count: usize,
    pub(crate) notices: Vec<Notice>,
    preview: Vec<Vec<String>>,
    /// The line of the text on which each row starts, if it came from one.
    pub(crate) lines: Vec<u32>,
    /// The decimal mark that it was told, or that its numbers prove.
    pub(crate) decimal: Option<char>,
}

/// What a table is read from.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    /// As [`tidied`] leaves it.
    Text(&'a str),
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the lab opens workbooks"))]
    Grid(&'a Grid),
}

impl Table {
    /// Reads a table, working out its separator, decimal mark and header unless `options` gives them.
    ///
    /// # Errors
    ///
    /// If the text holds no table, can be read in two ways, or is past a limit.
    pub fn read(text: &str, options: TableOptions) -> Result<Self> {
        Self::read_with_missing(text, options, &[])
    }

    /// Like [`read`](Self::read), with more ways to write a missing value, such as "-9999".
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn read_with_missing(text: &str, options: TableOptions, missing: &[&str]) -> Result<Self> {
        let context = Context {
            missing: MissingCodes::new(missing),
            expected: &[],
            aliases: &[],
            report: &|_| {},
        };
        read(Content::Text(&tidied(text)?), options, &context)
    }

    /// A table of columns that a program already has.
    ///
    /// # Errors
    ///
    /// If they differ in length, share a name, or are past a limit.
    pub fn from_columns(columns: Vec<Column>) -> Result<Self> {
        let row_count = columns.first().map_or(1, Column::len);
        limits::check_table(row_count, columns.len())?;
        let mut names = HashSet::new();
        for column in &columns {
            let subject = || phrase::the_column(quoted(&column.name));
            if column.len() != row_count {
                let expected = phrase::as_long_as_the_first(row_count);
                return Err(Error::data(subject(), phrase::rows_long(column.len()), expected));
            } else if !names.insert(&column.name[..]) {
                return Err(Error::data(
                    subject(),
                    phrase::named_twice(),
                    phrase::used_in_one_way(),
                ));
            }
        }
        Ok(Self {
            columns,
            row_count,
            notices: Vec::new(),
            preview: Vec::new(),
            lines: Vec::new(),
            decimal: None,
        })
    }

    /// Where row n is, counted from 1.
    pub(crate) fn line_of(&self, n: usize) -> usize {
        self.lines.get(n).map_or(n + 1, |&line| line as usize)
    }

    /// The columns, from left to right.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The number of rows of data.
    pub fn row_count(&self) -> usize {
        self.row_count
    }

    /// The first five rows, as they were written.
    pub fn preview(&self) -> &[Vec<String>] {
        &self.preview
    }

    /// Stray words, missing values and dropped rows, each with its lines.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The numbers of the column with this name, with NaN where a cell is missing.
    ///
    /// # Errors
    ///
    /// If no column of numbers has this name.
    pub fn values(&self, name: &str) -> Result<ArrayView1<'_, f64>> {
        find_column(self.columns.iter(), name).ok().and_then(Column::values).ok_or_else(|| {
            let numeric = self.columns.iter().filter(|column| column.slice().is_some());
            let expected = phrase::numeric_column(listed(numeric.map(Column::name), 30));
            Error::argument("column", format!("\"{name}\""), expected)
        })
    }

    /// The named columns as inputs and targets, without the rows in which one of them is missing.
    ///
    /// # Errors
    ///
    /// If a name is not that of a column of numbers, or no row is complete.
    pub fn select(&self, x: &[&str], t: &[&str]) -> Result<Data> {
        let columns =
            x.iter().chain(t).map(|name| self.values(name)).collect::<Result<Vec<_>>>()?;
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        complete_rows(&columns, x.len())?.with_names(owned(x), owned(t))
    }

    /// A first choice of inputs and target: the last column of measurements, from the others.
    ///
    /// Row numbers, codes such as a zip, constants and mostly empty columns are left out, so there may be no inputs.
    pub fn suggestion(&self) -> (Vec<&str>, Option<&str>) {
        let has_choice = self.columns.iter().filter(|column| column.slice().is_some()).count() > 2;
        let last = self.columns.iter().rev().find_map(Column::slice).unwrap_or(&[]);
        let is_measurement = |column: &&Column| {
            let present: Vec<f64> =
                column.slice().into_iter().flatten().copied().filter(|v| !v.is_nan()).collect();
            // Nothing says why a column is not suggested, so a named one has to count from the start, in order.
            let counts_up =
                present.first().is_some_and(|&first| first <= 1.0) && present.is_sorted();
            2 * present.len() > self.row_count
                && present.iter().any(|&value| value != present[0])
                && !column.slice().is_some_and(|values| {
                    column.is_identifier(
                        values,
                        if std::ptr::eq(values, last) { &[] } else { last },
                        has_choice && counts_up,
                    )
                })
        };
        let is_code = |column: &&Column| {
            let are_whole =
                column.slice().into_iter().flatten().all(|v| v.is_nan() || v.fract() == 0.0);
            are_whole && (column.digits > 0 || column.names_groups())
        };
        let (codes, measured): (Vec<&Column>, Vec<&Column>) =
            self.columns.iter().filter(is_measurement).partition(is_code);
        // A code only serves as an input where there is no other.
        let spare = codes.into_iter().take(2_usize.saturating_sub(measured.len()));
        let mut x: Vec<&str> = spare.chain(measured).map(Column::name).collect();
        let t = x.pop();
        x.truncate(limits::INPUTS);
        (x, t)
    }
}

/// The text without the marks around it, once it is known to be text.
pub(crate) fn tidied(text: &str) -> Result<Cow<'_, str>> {
    limits::check_table_bytes(text.len() as u64)?;
    let is_binary = |start: &[u8]| {
        start.contains(&0) && start.iter().any(|byte| matches!(byte, 1..=8 | 14..=25))
    };
    if text.starts_with("PK\x03\x04") || is_binary(&text.as_bytes()[..text.len().min(1024)]) {
        return Err(Error::BinaryTable);
    } else if let Some(place) = text.find('\0') {
        let line = text[..place].matches('\n').count() + 1;
        let reason = phrase::nul_byte(line);
        return Err(Error::InvalidTable { reason });
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if is_json(text) {
        return Err(Error::InvalidTable { reason: phrase::table_is_json() });
    }
    check_row_count(text)?;
    // A Chinese keyboard types full-width commas. They only count if nothing else separates.
    let has_separator = text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t'));
    Ok(if has_separator { text.into() } else { text.replace('，', ",").into() })
}

/// Refuses a text with far too many rows, without reading them. One that is near the limit has to be read.
fn check_row_count(text: &str) -> Result<()> {
    // The titles and the header are among the lines that the layout is judged on.
    let most_lines = limits::POINTS + reading::SAMPLE_ROWS;
    if text.len() < 2 * most_lines || text.matches('\n').count() <= most_lines {
        return Ok(());
    }
    let outside_quotes = text.split('"').step_by(2).flat_map(|part| part.split_inclusive('\n'));
    let is_row = |line: &&str| {
        line.ends_with('\n') && !line.starts_with('#') && line.bytes().any(|b| b.is_ascii_digit())
    };
    match outside_quotes.skip(1).filter(is_row).count() {
        rows if rows > most_lines => limits::check_table(rows, 1),
        _ => Ok(()),
    }
}

/// Whether it starts with a JSON array or object that ends its line.
fn is_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    text.trim_start().starts_with(['[', '{'])
        && matches!(values.next(), Some(Ok(_)))
        && text[values.byte_offset()..].lines().next().is_none_or(|rest| rest.trim().is_empty())
}

/// The rows in which no column is missing, as data. The first `inputs` columns are the inputs.
pub(crate) fn complete_rows(columns: &[ArrayView1<f64>], inputs: usize) -> Result<Data> {
    let is_complete = |&n: &usize| columns.iter().all(|column| !column[n].is_nan());
    let rows: Vec<usize> =
        (0..columns.first().map_or(0, |first| first.len())).filter(is_complete).collect();
    if rows.is_empty() {
        let expected = phrase::columns_with_a_complete_row();
        return Err(Error::data(phrase::the_selection(), phrase::empty(), expected));
    }
    let (x, t) = columns.split_at(inputs);
    limits::check_data(rows.len(), x.len(), t.len())?;
    let take = |columns: &[ArrayView1<f64>]| {
        Array2::from_shape_fn((rows.len(), columns.len()), |(n, k)| columns[k][rows[n]])
    };
    Data::from_owned(take(x), take(t))
}
