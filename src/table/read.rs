//! Two passes over the rows: one to learn what each column holds, and one to take its cells.

use super::cell::{self, Cell};
use super::codes::{MissingCodes, suspects};
use super::column::{Cells, Column, TextsBuilder};
use super::layout::Layout;
use super::records::{Record, Records, Separator};
use super::{Table, TableOptions};
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::{Finding, Lines, Notice};
use crate::words::{excerpt, numeral, phrase};

const PREVIEW_ROWS: usize = 5;
const TOTALS: [&str; 9] =
    ["total", "totals", "grand total", "sum", "mean", "average", "summe", "合计", "总计"];

impl Lines {
    fn add(&mut self, line: usize, text: &str) {
        if self.count == 0 {
            (self.line, self.value) = (line, excerpt(text, 40));
        }
        self.count += 1;
        if self.count <= 1000 {
            self.lines.push(line);
        }
    }

    fn if_any(self) -> Option<Self> {
        (self.count > 0).then_some(self)
    }
}

/// How many cells of each kind a column has.
#[derive(Clone, Default)]
struct Census {
    counts: [usize; 6],
    filled: usize,
    either: Lines,
}

impl Census {
    fn is_numeric(&self) -> bool {
        let words = self.counts[Cell::Word as usize];
        let numbers =
            self.counts.iter().sum::<usize>() - words - self.counts[Cell::Missing as usize];
        numbers >= words.max(1)
    }

    /// The decimal mark that the column's own cells prove.
    fn decimal(&self) -> Option<char> {
        let (point, comma) = (self.counts[Cell::Point as usize], self.counts[Cell::Comma as usize]);
        (self.is_numeric() && point + comma > 0).then_some(if comma > point { ',' } else { '.' })
    }
}

pub fn read(text: &str, options: TableOptions, missing: &MissingCodes) -> Result<Table> {
    let layout = Layout::of(text, options)?;
    let mut census = vec![Census::default(); layout.names.len()];
    let mut rows = 0;
    for_each_row(text, &layout, &mut |row| {
        rows += 1;
        for (column, text) in census.iter_mut().zip(row.cells()) {
            let cell = if missing.has_text(text) { Cell::Missing } else { Cell::of(text) };
            column.counts[cell as usize] += 1;
            column.filled += usize::from(!text.is_empty());
            if cell == Cell::Either {
                column.either.add(row.line, text);
            }
        }
        limits::check(phrase!("rows (at least)"), rows as u64, limits::POINTS)
    })?;
    let numeric = census.iter().filter(|column| column.is_numeric()).count();
    limits::check(phrase!("rows × columns"), rows as u64 * numeric as u64, limits::VALUES)?;
    if numeric == 0 {
        return Err(Error::InvalidTable {
            reason: phrase!("it has no column of numbers").to_owned(),
        });
    }

    // A column with no name and no content comes from a separator at the end of the lines.
    let kept: Vec<usize> = (0..census.len())
        .filter(|&k| census[k].filled > 0 || !layout.names[k].is_empty())
        .collect();
    limits::check(phrase!("columns"), kept.len() as u64, limits::TABLE_COLUMNS)?;
    let (mut names, mut decimals) = (Vec::new(), Vec::new());
    for &k in &kept {
        names.push(unique_name(&layout.names[k], &names, &layout.names));
        decimals.push(decimal_mark(&census, k, layout.separator, options)?);
    }

    let mut builders: Vec<Builder> =
        decimals.iter().map(|decimal| Builder::new(decimal.is_some(), rows)).collect();
    let (mut preview, mut lines, mut numbers) = (Vec::new(), Vec::with_capacity(rows), Vec::new());
    let mut wordy = Lines::default();
    let [ragged, comments, joined] = for_each_row(text, &layout, &mut |row| {
        numbers.clear();
        let number = |(&k, &decimal): (&usize, &Option<char>)| cell::value(row.cell(k), decimal?);
        numbers.extend(kept.iter().zip(&decimals).map(number));
        let is_word = |i: usize| {
            decimals[i].is_some()
                && Cell::of(row.cell(kept[i])) == Cell::Word
                && !missing.has_text(row.cell(kept[i]))
        };
        // A note or a total under the table, or its header once more, is no row of it.
        let is_note = numbers.iter().all(Option::is_none)
            && (row.len() < kept.len() || (numeric > 1 && (0..kept.len()).any(is_word)));
        rows -= 1;
        if is_note
            || (rows < 3
                && TOTALS
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(row.cell(kept[0]).trim_end_matches(':'))))
        {
            wordy.add(row.line, row.cell(0));
            return Ok(());
        }
        for (i, builder) in builders.iter_mut().enumerate() {
            builder.push(row.cell(kept[i]), numbers[i], row.line, missing);
        }
        if preview.len() < PREVIEW_ROWS {
            preview.push(kept.iter().map(|&k| excerpt(row.cell(k), 40)).collect());
        }
        lines.push(row.line as u32);
        Ok(())
    })?;

    let mut findings = vec![
        ragged.if_any().map(Finding::RaggedRows),
        wordy.if_any().map(Finding::TextRows),
        comments.if_any().map(Finding::CommentRows),
        joined.if_any().map(Finding::JoinedRows),
    ];
    let mut columns = Vec::new();
    for ((name, builder), &k) in names.into_iter().zip(builders).zip(&kept) {
        let cells = builder.finish(&name, &mut findings);
        let is_garbled = name.contains(char::REPLACEMENT_CHARACTER);
        findings.push(is_garbled.then(|| Finding::GarbledName { column: name.clone() }));
        let has_name = !layout.names[k].is_empty();
        let is_row_names = k == 0 && !has_name && layout.names.iter().any(|name| !name.is_empty());
        columns.push(Column { name, has_name, is_row_names, cells });
    }
    let notices = findings.into_iter().flatten().map(Notice::from).collect();
    Ok(Table { columns, row_count: lines.len(), notices, preview, lines })
}

/// A column in the making.
enum Builder {
    Numbers { values: Vec<f64>, strays: Vec<(usize, String)>, stray: Lines, gaps: Lines },
    Texts(TextsBuilder),
}

impl Builder {
    fn new(is_numeric: bool, rows: usize) -> Self {
        let (strays, stray, gaps) = Default::default();
        match is_numeric {
            true => Self::Numbers { values: Vec::with_capacity(rows), strays, stray, gaps },
            false => Self::Texts(TextsBuilder::default()),
        }
    }

    fn push(&mut self, text: &str, number: Option<f64>, line: usize, missing: &MissingCodes) {
        match self {
            Self::Texts(texts) => texts.push(if missing.has_text(text) { "" } else { text }),
            Self::Numbers { values, strays, stray, gaps } => {
                let value = number.filter(|&number| !missing.has_number(number));
                if number.is_none() && Cell::of(text) != Cell::Missing && !missing.has_text(text) {
                    stray.add(line, text);
                    strays.push((values.len(), text.to_owned()));
                } else if value.is_none() {
                    gaps.add(line, text);
                }
                values.push(value.unwrap_or(f64::NAN));
            }
        }
    }

    fn finish(self, name: &str, findings: &mut Vec<Option<Finding>>) -> Cells {
        match self {
            Self::Texts(texts) => Cells::Texts(texts.finish()),
            Self::Numbers { values, strays, stray, gaps } => {
                findings.push(
                    stray.if_any().map(|at| Finding::StrayText { column: name.to_owned(), at }),
                );
                findings.push(
                    gaps.if_any().map(|at| Finding::MissingValues { column: name.to_owned(), at }),
                );
                findings.extend(suspects(name, &values).into_iter().map(Some));
                Cells::Numbers { values, strays }
            }
        }
    }
}

/// Visits each row of data, and gives the lines that were left out: those whose cells cannot be matched
/// to the columns, comments that look like data, and rows whose quotes seem to hold other rows.
fn for_each_row(
    text: &str,
    layout: &Layout,
    visit: &mut dyn FnMut(&Record) -> Result<()>,
) -> Result<[Lines; 3]> {
    let mut records = Records::new(text, layout.separator, layout.has_comments);
    let (mut row, mut ragged, width) = (Record::default(), Lines::default(), layout.names.len());
    let (mut comments, mut joined) = (Lines::default(), Lines::default());
    while records.read(&mut row)? {
        if row.is_comment
            && row.line >= layout.first_line
            && row.len() == width
            && Cell::of(row.cell(width - 1)).is_number()
        {
            comments.add(row.line, row.cell(0));
        }
        if row.is_comment || row.line < layout.first_line {
            continue;
        }
        if row.is_joined {
            joined.add(row.line, row.cell(0));
        }
        // Between blanks, nothing shows which cell of a short row is the missing one.
        let is_short = row.len() < width && matches!(layout.separator, Separator::Blanks(_));
        if is_short || (width..row.len()).any(|k| !row.cell(k).is_empty()) {
            ragged.add(row.line, row.cell(0));
        } else {
            visit(&row)?;
        }
    }
    Ok([ragged, comments, joined])
}

/// Column k's decimal mark, or `None` for text. Its own cells decide, or else the other columns'.
fn decimal_mark(
    census: &[Census],
    k: usize,
    separator: Separator,
    options: TableOptions,
) -> Result<Option<char>> {
    let column = &census[k];
    let proven =
        options.decimal.or(column.decimal()).or_else(|| census.iter().find_map(Census::decimal));
    let Lines { lines, value: example, .. } = &column.either;
    // Semicolons are the mark of a country that writes 1.234 for a thousand and more.
    let is_in_doubt = example.contains(',') || separator == Separator::Byte(b';');
    match lines.first() {
        _ if !column.is_numeric() => Ok(None),
        Some(&line) if proven.is_none() && is_in_doubt => {
            let meanings =
                ['.', ','].map(|mark| numeral(cell::value(example, mark).unwrap_or(f64::NAN)));
            Err(Error::AmbiguousTable {
                line,
                value: example.clone(),
                meanings: Box::new(meanings),
                option: "decimal",
                choices: &[".", ","],
            })
        }
        _ => Ok(proven.or(Some('.'))),
    }
}

/// `name`, or "column 3" if it is empty, with a number after it if that is taken.
fn unique_name(name: &str, earlier: &[String], header: &[String]) -> String {
    let stem = match name {
        "" => format!("column {}", earlier.len() + 1),
        _ => excerpt(&name.replace("\r\n", " ").replace(['\r', '\n'], " "), 200),
    };
    let is_taken = |name: &String| earlier.contains(name);
    if !is_taken(&stem) {
        return stem;
    }
    let twins = header[..earlier.len()].iter().filter(|other| *other == name).count();
    let mut numbered = (twins.max(1) + 1..).map(|n| format!("{stem} {n}"));
    numbered.find(|name| !is_taken(name) && !header.contains(name)).expect("the numbers never end")
}
