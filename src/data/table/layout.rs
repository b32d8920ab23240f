//! Works out from a table's first rows what separates its cells, and where its header and data are.

use super::TableOptions;
use super::cell::Cell;
use super::records::{Record, Records, Separator, comment_marker};
use crate::error::{Error, Result, excerpt};

/// The layout is judged on this many rows, within this many bytes.
const SAMPLE_ROWS: usize = 300;
const SAMPLE_BYTES: usize = 1 << 20;

const UNITS: &str = "- % ° °C °F K A V W kW Hz N Pa kPa bar mg g kg mm cm m km m/s km/h ms s sec min h l ml deg rad rpm mph ft in inches lb lbs years";

pub struct Layout {
    pub separator: Separator,
    pub has_comments: bool,
    /// The header's cells, one for each column. They are empty where there is no name.
    pub names: Vec<String>,
    /// The line on which the data starts.
    pub first_line: usize,
}

/// The first rows, split by one separator.
struct Reading {
    separator: Separator,
    rows: Vec<Record>,
    /// The commonest number of cells in a row, and how many rows have it.
    width: usize,
    regular_rows: usize,
    /// Whether each column is mostly numbers.
    is_numeric: Vec<bool>,
}

impl Reading {
    fn new(sample: &str, separator: Separator, has_comments: bool) -> Result<Self> {
        let (mut records, mut record) =
            (Records::new(sample, separator, has_comments), Record::default());
        let (mut rows, mut widths) = (Vec::new(), Vec::new());
        while widths.len() < SAMPLE_ROWS {
            match records.read(&mut record) {
                Ok(true) => {}
                Err(error) if widths.len() < 2 => return Err(error),
                // The sample may end inside a quote. A real fault shows up when all the text is read.
                _ => break,
            }
            // Only the last of several comments can be a header.
            if !record.is_comment {
                widths.push(record.len());
            } else if rows.last().is_some_and(|last: &Record| last.is_comment) {
                rows.pop();
            }
            rows.push(record.clone());
        }
        // Rows with numbers decide the width, so that a long preamble cannot outvote a short table.
        let has_number =
            |row: &&Record| !row.is_comment && row.cells().any(|cell| Cell::of(cell).is_number());
        let voters: Vec<usize> = rows.iter().filter(has_number).map(Record::len).collect();
        let count =
            |list: &[usize], width: usize| list.iter().filter(|&&other| other == width).count();
        let width = voters.iter().copied().max_by_key(|&w| (count(&voters, w), w)).unwrap_or(0);
        let regular = rows.iter().filter(has_number).filter(|row| row.len() == width);
        let mut leads = vec![0; width];
        for row in regular {
            for (lead, cell) in leads.iter_mut().zip(row.cells().map(Cell::of)) {
                *lead += 3 * i32::from(cell.is_number()) - 2 * i32::from(cell == Cell::Word);
            }
        }
        let is_numeric = leads.iter().map(|&lead| lead > 0).collect();
        Ok(Self { separator, regular_rows: count(&widths, width), rows, width, is_numeric })
    }

    fn text_columns(&self) -> usize {
        self.is_numeric.iter().filter(|&&is_numeric| !is_numeric).count()
    }

    /// How many numbers and how many words a row has in the numeric columns.
    fn tally(&self, row: &Record) -> (usize, usize) {
        let cells = (0..self.width).filter(|&k| self.is_numeric[k]).map(|k| Cell::of(row.cell(k)));
        cells.fold((0, 0), |(n, w), cell| {
            (n + usize::from(cell.is_number()), w + usize::from(cell == Cell::Word))
        })
    }

    fn is_filled(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !row.cell(column).is_empty())
    }

    /// Whether a row fills most columns, as a header does and a title does not.
    fn is_full(&self, row: &Record) -> bool {
        let columns = (0..self.width).filter(|&k| self.is_filled(k));
        // A column of row numbers often has no name.
        let unnamed = usize::from(row.cell(0).is_empty() || row.cell(0).starts_with('#'));
        2 * (row.cells().filter(|cell| !cell.is_empty()).count() + unnamed) > columns.count()
    }

    /// The position of the header among the rows, if there is one.
    fn header(&self, wanted: Option<bool>) -> Result<Option<usize>> {
        let is_data = |row: &Record| {
            matches!(self.tally(row), (1.., 0))
                && !row.is_comment
                && (row.len() >= self.width || self.is_full(row))
        };
        let first_data = self.rows.iter().position(is_data).unwrap_or(self.rows.len());
        let above = |test: &dyn Fn(&Record) -> bool| {
            (0..first_data).rev().find(|&i| self.is_full(&self.rows[i]) && test(&self.rows[i]))
        };
        // A row of failed measurements under the header is all words too, but no row of names.
        let is_failure = |cell: &str| {
            cell.starts_with(['#', '<', '>']) && cell.len() > 1 || ["inf", "n.d."].contains(&cell)
        };
        let is_twin = |row: &Record| {
            row.len() > 1
                && !row.cell(row.len() - 1).is_empty()
                && row.cell(row.len() - 1) == row.cell(row.len() - 2)
        };
        let is_words = |row: &Record| !row.is_comment && matches!(self.tally(row), (0, 1..));
        let all_words = above(&|row| {
            is_words(row)
                && row.len() >= self.width
                && !is_twin(row)
                && !row.cells().any(is_failure)
        })
        .filter(|&i| {
            self.rows[i..first_data].windows(2).all(|pair| {
                pair[0].line + 1 == pair[1].line
                    && is_twin(&pair[1]) | pair[1].cells().any(is_failure)
            })
        })
        .or(above(&is_words));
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
                    first: "a header".to_owned(),
                    second: "a row of data".to_owned(),
                    option: "header",
                    choices: ["true", "false"],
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
    fn names(&self, i: usize) -> Vec<String> {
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

impl Layout {
    pub fn of(text: &str, options: TableOptions) -> Result<Self> {
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end));
        let sample = &text[..end.unwrap_or(0)];
        let lines =
            || sample.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty());
        // Where every row starts with #, that is part of its first cell.
        let has_comments =
            lines().skip(1).any(|line| comment_marker(line).is_none()) || lines().count() < 3;
        let declared = lines().take(5).find_map(|line| {
            let (word, rest) = line.trim_matches('"').split_once('=')?;
            word.eq_ignore_ascii_case("sep").then(|| rest.chars().next().unwrap_or('\t'))
        });
        let read = |separator| Reading::new(sample, separator, has_comments);
        let reading = match options.delimiter.or(declared) {
            Some(' ') => best([Separator::Blanks(2), Separator::Blanks(1)].map(read))?,
            Some(c) if c == '\t' || (c.is_ascii_punctuation() && c != '"') => {
                read(Separator::Byte(c as u8))?
            }
            Some(c) => {
                return Err(Error::option(
                    "delimiter",
                    format!("\"{c}\""),
                    "a tab, a space or a punctuation mark",
                ));
            }
            None => detect(&read, options.decimal)?,
        };
        if reading.width == 0 {
            let reason =
                if reading.rows.is_empty() { "it is empty" } else { "it has no column of numbers" };
            return Err(Error::InvalidTable { reason: reason.to_owned() });
        }

        let header = reading.header(options.header)?;
        let has_number =
            |row: &&Record| !row.is_comment && reading.tally(row).0 > 0 && reading.is_full(row);
        let first_line = match header {
            Some(i) => reading.rows[i].line + 1,
            None if options.header == Some(false) => {
                reading.rows.iter().find(|row| reading.is_full(row)).map_or(1, |row| row.line)
            }
            None => reading.rows.iter().find(has_number).map_or(1, |row| row.line),
        };
        if header.is_none() && options.delimiter.or(declared).is_none() && options.decimal.is_none()
        {
            check_single_column(&reading, first_line)?;
        }
        let mut names = header.map(|i| reading.names(i)).unwrap_or_default();
        if matches!(reading.separator, Separator::Blanks(_)) && names.len() > reading.width {
            // Names with spaces in them cannot be told apart, and the line may be a title.
            names.clear();
        }
        if options.header.is_none() {
            check_stray_commas(&reading, &names, first_line)?;
        }
        names.resize(names.len().max(reading.width), String::new());
        Ok(Self { separator: reading.separator, has_comments, names, first_line })
    }
}

/// Tabs, semicolons and bars are seldom anything but separators. Commas and blanks often are.
fn detect(read: &dyn Fn(Separator) -> Result<Reading>, decimal: Option<char>) -> Result<Reading> {
    let splits = |reading: &Reading| reading.width > 1 && reading.text_columns() < reading.width;
    for byte in *b"\t;|" {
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
    let candidates = [Separator::Blanks(2), Separator::Blanks(1), Separator::Byte(b',')].map(read);
    let [wide, narrow, comma] =
        candidates.map(|reading| reading.map(|reading| Some(reading).filter(splits)));
    let comma = comma?.filter(|comma| {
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
fn best(readings: impl IntoIterator<Item = Result<Reading>>) -> Result<Reading> {
    let readings: Vec<Reading> = readings.into_iter().collect::<Result<_>>()?;
    let key = |reading: &Reading| (reading.regular_rows, usize::MAX - reading.text_columns());
    readings
        .into_iter()
        .max_by_key(key)
        .ok_or(Error::InvalidTable { reason: "it is empty".to_owned() })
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
                first: "two cells".to_owned(),
                second: "one number with a decimal comma".to_owned(),
                option: "delimiter",
                choices: [",", ";"],
            })
        }
        _ => Ok(()),
    }
}

/// Rows with more cells than there are names above them have commas inside their numbers.
fn check_stray_commas(reading: &Reading, names: &[String], first_line: usize) -> Result<()> {
    let Some(above) = reading.rows.iter().rfind(|row| row.line < first_line && !row.is_comment)
    else {
        return Ok(());
    };
    let is_short = if names.is_empty() {
        above.len() > 1 && 2 * above.len() == reading.width
    } else {
        names.len() < reading.width
    };
    let is_whole = |row: &&Record| {
        row.line >= first_line && row.cells().skip(1).all(|cell| Cell::of(cell) == Cell::Plain)
    };
    match reading.rows.iter().filter(is_whole).find(|row| row.len() == reading.width) {
        Some(row) if is_short && reading.separator == Separator::Byte(b',') => {
            let reason = format!(
                "line {} has {} names, but line {} has {} cells. Quote the numbers that hold a comma, or name every column",
                above.line,
                above.len(),
                row.line,
                row.len()
            );
            Err(Error::InvalidTable { reason })
        }
        _ => Ok(()),
    }
}
