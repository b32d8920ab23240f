//! Splits text into rows of cells. csv-core does the quoting; this adds line numbers and comments.

use std::borrow::Cow;
use std::rc::Rc;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::cell::Cell;
use crate::checks::limits;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Byte(u8),
    /// A run of at least this many blanks, as in a table that is aligned by eye.
    Blanks(usize),
}

/// One row that is not empty.
#[derive(Clone, Default)]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub is_comment: bool,
    /// A comment's mark, which is not in its first cell.
    pub marker: String,
    /// Whether its quotes span lines that would each be a whole row, as two stray quotes do.
    pub is_joined: bool,
    pub starts_quoted: bool,
    /// Whether it has a quote that neither opens a cell nor closes one, which RFC 4180 forbids.
    pub has_stray_quote: bool,
    text: String,
    ends: Vec<usize>,
    /// Only a worksheet's rows have these.
    stored: Vec<Option<Stored>>,
}

/// A number that a workbook stores, and the unit that its format gives, which may be nothing.
#[derive(Clone)]
pub struct Stored {
    pub value: f64,
    pub unit: Rc<str>,
}

/// Where rows come from.
pub trait Rows {
    /// Reads the next row that has any content into `record`. Gives `false` at the end.
    fn read(&mut self, record: &mut Record) -> Result<bool>;

    /// The share of them that has been read.
    fn share(&self) -> f64;
}

impl Record {
    /// Makes it a worksheet's row.
    pub fn fill<'a>(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = (&'a str, Option<Stored>)>,
    ) {
        *self = Self { line, ..Self::default() };
        for (text, stored) in cells {
            self.text.push_str(text);
            self.ends.push(self.text.len());
            self.stored.push(stored);
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Cell k without the blanks around it. Past the end of the row, cells are empty.
    pub fn cell(&self, k: usize) -> &str {
        let cell = self.whole_cell(k);
        if let [b'('..=b'~', .., b'('..=b'~'] = cell.as_bytes() {
            return cell;
        }
        let cell = cell.trim();
        // Quotes are still there if a blank stood before them, or if they are single ones.
        ['"', '\''].iter().find_map(|&q| cell.strip_prefix(q)?.strip_suffix(q)).unwrap_or(cell)
    }

    /// Cell k with everything that it holds.
    #[inline(always)]
    pub fn whole_cell(&self, k: usize) -> &str {
        let Some(&end) = self.ends.get(k) else { return "" };
        &self.text[if k == 0 { 0 } else { self.ends[k - 1] }..end]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|k| self.cell(k))
    }

    #[inline(always)]
    pub fn stored(&self, k: usize) -> Option<&Stored> {
        self.stored.get(k)?.as_ref()
    }

    /// What cell k holds.
    pub fn kind(&self, k: usize) -> Cell {
        self.stored(k).map_or_else(|| Cell::of(self.cell(k)), |_| Cell::Plain)
    }

    /// What a notice calls it by: its first word, or else its first cell that has anything.
    pub fn label(&self) -> &str {
        let word = (0..self.len()).find(|&k| self.kind(k) == Cell::Word).map(|k| self.cell(k));
        word.or_else(|| self.cells().find(|cell| !cell.is_empty())).unwrap_or("")
    }

    /// If cell k could be the rest of a number that a comma has split, as in 374,834 or 37,5, the number of digits
    /// that it starts with.
    pub fn digits_after_comma(&self, k: usize) -> Option<usize> {
        let (before, after) = (self.whole_cell(k - 1), self.whole_cell(k));
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let is_one_number = || Cell::of(&format!("{before},{after}")).is_number();
        (digits > 0 && !before.is_empty() && is_one_number()).then_some(digits)
    }

    /// A ruled line, as under the header of a Markdown table, is as good as empty.
    pub fn is_blank(&self) -> bool {
        let is_rule = |cell: &str| cell.len() >= 3 && cell.bytes().all(|b| b"-=_:+ ".contains(&b));
        self.cells().all(|cell| cell.is_empty() || is_rule(cell))
    }
}

pub struct Records<'a> {
    text: Cow<'a, str>,
    position: usize,
    line: usize,
    /// Whether lines that start with `#` or `//` are comments.
    has_comments: bool,
    /// From this line on, a `#` with no blank after it is part of the first cell, as in #1002.
    tags_from: usize,
    delimiter: u8,
    reader: Reader,
    output: Vec<u8>,
    ends: Vec<usize>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator, has_comments: bool, tags_from: usize) -> Self {
        let (text, delimiter) = match separator {
            Separator::Byte(byte) => (Cow::Borrowed(text), byte),
            Separator::Blanks(least) => (Cow::Owned(blanks_to_tabs(text, least)), b'\t'),
        };
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        // Only a row that is past the limit, even without a trailing separator, fills `ends`.
        let (output, ends) = (vec![0; 1024], vec![0; limits::TABLE_COLUMNS + 2]);
        Self {
            text,
            position: 0,
            line: 1,
            has_comments,
            tags_from,
            delimiter,
            reader,
            output,
            ends,
        }
    }

    fn advance(&mut self, count: usize) {
        let bytes = self.text.as_bytes();
        // CR LF is counted at its LF.
        let ends_line = |&i: &usize| {
            bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'))
        };
        self.line += (self.position..self.position + count).filter(ends_line).count();
        self.position += count;
    }
}

impl Rows for Records<'_> {
    fn read(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            let rest = &self.text[self.position..];
            self.advance(rest.len() - rest.trim_start_matches(['\r', '\n']).len());
            let mut rest = &self.text[self.position..];
            if rest.is_empty() {
                return Ok(false);
            }
            let is_tag =
                |marker: usize| self.line >= self.tags_from && rest[..marker].ends_with('#');
            let marker =
                comment_marker(rest).filter(|&marker| self.has_comments && !is_tag(marker));
            if let Some(marker) = marker {
                // A comment ends with its line, whatever quotes it holds.
                rest = &rest[marker..rest.find(['\r', '\n']).unwrap_or(rest.len())];
                rest = rest.split('"').next().unwrap_or(rest);
            }
            let (mut read, mut written, mut cells, mut excess) = (0, 0, 0, 0);
            self.reader.reset();
            loop {
                let (output, ends) = (&mut self.output[written..], &mut self.ends[cells..]);
                let (state, i, o, e) =
                    self.reader.read_record(&rest.as_bytes()[read..], output, ends);
                (read, written, cells) = (read + i, written + o, cells + e);
                match state {
                    ReadRecordResult::InputEmpty => {}
                    ReadRecordResult::OutputFull => self.output.resize(2 * self.output.len(), 0),
                    // The cells past the limit are only counted.
                    ReadRecordResult::OutputEndsFull => (excess, cells) = (excess + cells, 0),
                    ReadRecordResult::Record | ReadRecordResult::End => break,
                }
            }
            let raw = &rest[..read];
            let is_trailing =
                raw.trim_end_matches(['\r', '\n']).ends_with(char::from(self.delimiter));
            let columns = excess + cells - usize::from(is_trailing);
            if columns > limits::TABLE_COLUMNS {
                limits::check_table(1, columns)?;
            }
            let has_quote = raw.as_bytes().contains(&b'"');
            let spans_lines = has_quote && raw.trim_end().bytes().any(|b| b == b'\n' || b == b'\r');
            if spans_lines && raw.matches('"').count() % 2 == 1 {
                let reason = phrase::unclosed_quote(self.line);
                return Err(Error::InvalidTable { reason });
            }
            let is_row = |line: &str| {
                line.bytes().filter(|&b| b == self.delimiter).count() + 1 >= cells
                    && line.bytes().any(|b| b.is_ascii_digit())
            };
            record.is_joined =
                spans_lines && raw.split(['\r', '\n']).all(|line| line.is_empty() || is_row(line));
            (record.line, record.is_comment) = (self.line, marker.is_some());
            record.marker.replace_range(.., &self.text[self.position..][..marker.unwrap_or(0)]);
            record.starts_quoted = has_quote && raw.starts_with('"');
            record.has_stray_quote = has_quote && has_stray_quote(raw, self.delimiter);
            record.text.clear();
            record.text.push_str(
                str::from_utf8(&self.output[..written]).expect("only ASCII marks were taken out"),
            );
            record.ends.clear();
            record.ends.extend(&self.ends[..cells]);
            if marker.is_some() {
                let rest = &self.text[self.position..];
                self.position += rest.find(['\r', '\n']).unwrap_or(rest.len());
            } else {
                // Without quotes, only a row's last byte can end a line.
                let plain = if has_quote { 0 } else { read.saturating_sub(1) };
                self.position += plain;
                self.advance(read - plain);
            }
            if !record.is_blank() {
                return Ok(true);
            }
        }
    }

    fn share(&self) -> f64 {
        self.position as f64 / self.text.len() as f64
    }
}

fn has_stray_quote(row: &str, delimiter: u8) -> bool {
    // Between the quotes, every other stretch is outside them. An empty one is a doubled quote.
    let mut outside = row
        .trim_end()
        .split('"')
        .step_by(2)
        .map(|part| part.trim_matches(' ').as_bytes())
        .enumerate()
        .peekable();
    std::iter::from_fn(|| Some((outside.next()?, outside.peek().is_none()))).any(
        |((i, part), is_last)| {
            (i > 0 && part.first().is_some_and(|&b| b != delimiter))
                || (!is_last && part.last().is_some_and(|&b| b != delimiter))
        },
    )
}

/// The length of the mark that makes `line` a comment. A spreadsheet's `#N/A` is none, nor is `# of rooms`.
pub fn comment_marker(line: &str) -> Option<usize> {
    let start = line.trim_start_matches([' ', '\t']);
    let rest = start.strip_prefix('#').or_else(|| start.strip_prefix("//"))?;
    let is_cell = ["N/A", "NV", "DIV/0", "VALUE!", "NUM!", "REF!", "NAME?", "NULL!", " of ", "of "]
        .iter()
        .any(|e| rest.starts_with(e));
    (!is_cell).then(|| line.len() - rest.trim_start_matches(' ').len())
}

/// Turns each run of at least `least` blanks between two cells into one tab.
fn blanks_to_tabs(text: &str, least: usize) -> String {
    let (mut result, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    let (mut run, mut is_quoted, mut is_line_start) = (0, false, true);
    while let [byte, after @ ..] = rest {
        rest = match rest {
            [b' ', after @ ..] if !is_quoted => {
                run += 1;
                after
            }
            // The second is the ideographic space, in UTF-8.
            [b'\t', after @ ..] | [0xe3, 0x80, 0x80, after @ ..] if !is_quoted => {
                run += least;
                after
            }
            [b'\r' | b'\n', after @ ..] => {
                result.push(*byte);
                (run, is_quoted, is_line_start) = (0, false, true);
                after
            }
            _ => {
                if run > 0 && !is_line_start {
                    result.push(if run >= least { b'\t' } else { b' ' });
                }
                result.push(*byte);
                is_quoted ^= *byte == b'"' && (is_quoted || run > 0 || is_line_start);
                // The blanks after a comment's mark do not start a cell.
                (run, is_line_start) = (0, is_line_start && *byte == b'#');
                after
            }
        };
    }
    String::from_utf8(result).expect("only whole characters were taken out")
}
