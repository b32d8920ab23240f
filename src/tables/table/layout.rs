//! Where a table's data is and how it is split, or why that cannot be told.

use super::Content;
use super::cell::Cell;
use super::column::position_of;
use super::grid::GridRows;
use super::header::Header;
use super::options::TableOptions;
use super::reading::{Reading, best, detect};
use super::records::{Record, Records, Rows, Separator, comment_marker};
use crate::checks::rules::Rules;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::excerpt;

/// The layout is judged within this many bytes.
const SAMPLE_BYTES: usize = 1 << 20;
/// A worksheet is read as if tabs parted its cells, since those say nothing of the decimal mark.
const CELLS: Separator = Separator::Byte(b'\t');

pub struct Layout {
    pub separator: Separator,
    has_comments: bool,
    /// The header's cells, one for each column. They are empty where there is no name.
    pub names: Vec<String>,
    /// The line on which the data starts.
    pub first_line: usize,
    /// The lines of the names and of their units.
    pub named_lines: [Option<usize>; 2],
    /// Whether the header lacked a name, and unquoted cells were taken for the row names that it belongs to.
    pub has_guessed_row_names: bool,
    /// Whether each column is mostly numbers, if that is known.
    pub is_numeric: Vec<bool>,
}

impl Layout {
    pub fn rows<'a>(&self, content: Content<'a>) -> Box<dyn Rows + 'a> {
        // If the first column holds text, a row that starts with #1002 looks like the others.
        let tags_from =
            if self.is_numeric.first() == Some(&false) { self.first_line } else { usize::MAX };
        rows(content, self.separator, self.has_comments, tags_from)
    }

    /// `expected` holds names that the header is known to have. They find it even in a table of words.
    pub fn of(content: Content, options: TableOptions, expected: &[&str]) -> Result<Self> {
        let guessed = match content {
            Content::Text(text) => Self::of_text(text, options),
            Content::Grid(grid) => Reading::new(&mut GridRows { grid, position: 0 }, CELLS)
                .and_then(|reading| Self::of_reading(&reading, false, options)),
        };
        let has_all = |names: &[String]| {
            expected
                .iter()
                .all(|wanted| position_of(names.iter().map(String::as_str), wanted).is_some())
        };
        if expected.is_empty() || guessed.as_ref().is_ok_and(|layout| has_all(&layout.names)) {
            return guessed;
        }
        let under = |byte: &u8| {
            let (separator, mut row) = (Separator::Byte(*byte), Record::default());
            let mut records = rows(content, separator, false, usize::MAX);
            (0..20).find_map(|_| {
                let names: Vec<String> = records
                    .read(&mut row)
                    .ok()
                    .map(|_| row.cells().map(str::to_owned).collect())?;
                has_all(&names).then_some(Self {
                    separator,
                    has_comments: false,
                    names,
                    first_line: row.line + 1,
                    named_lines: [Some(row.line), None],
                    has_guessed_row_names: false,
                    is_numeric: Vec::new(),
                })
            })
        };
        // Of those that find as many names the last wins, and a worksheet has to get the tab.
        b";|,\t"
            .iter()
            .filter_map(under)
            .max_by_key(|layout| layout.names.len())
            .map_or(guessed, Ok)
    }

    fn of_text(text: &str, options: TableOptions) -> Result<Self> {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end));
        let sample = &text[..end.unwrap_or(0)];
        let lines =
            || sample.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty());
        // Where every row starts with #, that is part of its first cell.
        let has_comments = lines().skip(1).any(|line| {
            comment_marker(line).is_none() && line.contains(|c: char| c.is_ascii_digit())
        }) || lines().count() < 3;
        // After a quote that is left open, a line is part of a cell.
        let outside_quotes = lines().take_while(|line| line.matches('"').count() % 2 == 0);
        let declared = outside_quotes.take(5).find_map(|line| {
            let (word, rest) = line.trim_matches('"').split_once('=')?;
            word.eq_ignore_ascii_case("sep").then(|| rest.chars().next().unwrap_or('\t'))
        });
        let options = TableOptions { delimiter: options.delimiter.or(declared), ..options };
        options.check()?;
        let read = |separator| {
            Reading::new(&mut Records::new(sample, separator, has_comments, usize::MAX), separator)
        };
        let reading = match options.delimiter {
            Some(' ') => best([Separator::Blanks(2), Separator::Blanks(1)].map(read))?,
            Some(c) => read(Separator::Byte(c as u8))?,
            None => detect(sample, &read, options.decimal)?,
        };
        Self::of_reading(&reading, has_comments, options)
    }

    fn of_reading(reading: &Reading, has_comments: bool, options: TableOptions) -> Result<Self> {
        if reading.width == 0 {
            let reason = match reading.rows.iter().filter(|row| !row.is_comment).count() {
                0 => phrase::empty_table(),
                1 => phrase::only_a_header(),
                _ => phrase::no_numeric_column(),
            };
            return Err(Error::InvalidTable { reason });
        }

        let header = reading.header(options.header)?;
        let has_number =
            |row: &&Record| !row.is_comment && reading.tally(row).0 > 0 && reading.is_full(row);
        let first_line = match &header {
            Some(header) => reading.rows[header.last].line + 1,
            None if options.header == Some(false) => {
                reading.rows.iter().find(|row| reading.is_full(row)).map_or(1, |row| row.line)
            }
            None => reading.rows.iter().find(has_number).map_or(1, |row| row.line),
        };
        if header.is_none() && options.delimiter.is_none() && options.decimal.is_none() {
            check_single_column(reading, first_line)?;
        }
        let line_of = |header: &Header, below: usize| {
            (header.names + below <= header.last).then(|| reading.rows[header.names + below].line)
        };
        let mut named_lines = [0, 1].map(|below| line_of(header.as_ref()?, below));
        let mut names = header.as_ref().map_or(Vec::new(), |header| reading.names(header));
        let has_guessed_row_names = header.is_some_and(|header| {
            names.len() > reading.rows[header.names].len()
                && !reading.rows.iter().any(|row| row.starts_quoted)
        });
        if matches!(reading.separator, Separator::Blanks(_)) && names.len() > reading.width {
            // Names with spaces in them cannot be told apart, and the line may be a title.
            (names, named_lines) = Default::default();
        }
        if names.is_empty() && options.header.is_none() {
            check_decimal_commas(reading, first_line)?;
        }
        // A header that is too short stays so, unless the user has vouched for it. Its rows are then refused.
        if names.is_empty() || options.header.is_some() {
            names.resize(names.len().max(reading.width), String::new());
        }
        Ok(Self {
            separator: reading.separator,
            has_comments,
            names,
            first_line,
            named_lines,
            has_guessed_row_names,
            is_numeric: reading.is_numeric.clone(),
        })
    }
}

fn rows<'a>(
    content: Content<'a>,
    separator: Separator,
    has_comments: bool,
    tags_from: usize,
) -> Box<dyn Rows + 'a> {
    match content {
        Content::Text(text) => Box::new(Records::new(text, separator, has_comments, tags_from)),
        Content::Grid(grid) => Box::new(GridRows { grid, position: 0 }),
    }
}

/// One word above rows such as `1,5` is a title over two columns, or the name of one with decimal commas.
fn check_single_column(reading: &Reading, first_line: usize) -> Result<()> {
    let (above, data): (Vec<&Record>, Vec<&Record>) =
        reading.rows.iter().partition(|row| row.line < first_line);
    let joined = |row: &Record| row.cells().collect::<Vec<&str>>().join(",");
    let has_name = above.last().is_some_and(|row| row.len() == 1 && !row.is_comment);
    let is_one_number =
        |row: &&Record| matches!(Cell::of(&joined(row)), Cell::Plain | Cell::Comma | Cell::Either);
    match data.iter().find(|row| row.len() == 2) {
        Some(row)
            if reading.separator == Separator::Byte(b',')
                && has_name
                && data.iter().all(is_one_number) =>
        {
            Err(Error::AmbiguousTable {
                line: row.line,
                value: excerpt(&joined(row), 60),
                meanings: Box::new([phrase::two_cells(), phrase::one_decimal_number()]),
                option: "delimiter",
                choices: &[",", ";"],
            })
        }
        _ => Ok(()),
    }
}

/// Rows of whole numbers, with twice as many cells as the line above them, have decimal commas between commas.
fn check_decimal_commas(reading: &Reading, first_line: usize) -> Result<()> {
    let above = reading.rows.iter().rfind(|row| row.line < first_line && !row.is_comment);
    let is_whole = |row: &&Record| {
        row.line >= first_line
            && row.len() == reading.width
            && (1..row.len()).all(|k| row.kind(k) == Cell::Plain)
    };
    match above.zip(reading.rows.iter().find(is_whole)) {
        Some((above, row))
            if reading.separator == Separator::Byte(b',')
                && above.len() > 1
                && 2 * above.len() == row.len() =>
        {
            let reason =
                phrase::more_cells_than_names(above.line, above.len(), row.line, row.len());
            Err(Error::InvalidTable { reason })
        }
        _ => Ok(()),
    }
}
