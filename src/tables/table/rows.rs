//! Goes through a table's rows, and sorts out the lines that are no data.

use super::Content;
use super::cell::Cell;
use super::layout::Layout;
use super::records::{Record, Separator};
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Lines};
use crate::messages::phrase;

/// The lines that were left out, and the rows whose quotes seem to hold other rows.
#[derive(Default)]
pub struct Skipped {
    titles: Lines,
    ragged: Lines,
    notes: Lines,
    comments: Lines,
    joined: Lines,
}

impl Skipped {
    pub fn findings(self) -> Vec<Option<Finding>> {
        vec![
            self.titles.if_any().map(Finding::TitleRows),
            self.ragged.if_any().map(Finding::RaggedRows),
            self.notes.if_any().map(Finding::TextRows),
            self.comments.if_any().map(Finding::CommentRows),
            self.joined.if_any().map(Finding::JoinedRows),
        ]
    }
}

/// Visits each row that fits the columns. `visit` says whether it is data, and not a note or a total.
pub fn for_each_row(
    content: Content,
    layout: &Layout,
    report: &dyn Fn(f64),
    visit: &mut dyn FnMut(&Record) -> Result<bool>,
) -> Result<Skipped> {
    let (mut rows, width) = (layout.rows(content), layout.names.len());
    let (mut row, mut skipped) = (Record::default(), Skipped::default());
    let (mut fitting, mut long) = (0, LongRows::default());
    while rows.read(&mut row)? {
        if row.line % 8192 == 0 {
            report(rows.share());
        }
        if row.line < layout.first_line {
            let is_declaration = row.cell(0).to_ascii_lowercase().starts_with("sep=");
            if !layout.named_lines.contains(&Some(row.line)) && !is_declaration {
                skipped.titles.add(row.line, row.label());
            }
            continue;
        } else if row.is_comment {
            if row.len() == width && row.kind(width - 1).is_number() {
                skipped.comments.add(row.line, row.cell(0));
            }
            continue;
        } else if row.is_joined {
            skipped.joined.add(row.line, row.cell(0));
        }
        let is_long = (width..row.len()).any(|k| !row.cell(k).is_empty());
        // Between blanks, nothing shows which cell of a short row is the missing one.
        let is_short = row.len() < width && matches!(layout.separator, Separator::Blanks(_));
        long.add(&row, is_long, layout);
        if is_long || is_short {
            skipped.ragged.add(row.line, row.cell(0));
        } else if visit(&row)? {
            fitting += 1;
        } else {
            skipped.notes.add(row.line, row.label());
        }
    }
    match layout.named_lines[0].zip(long.cause_to_refuse(fitting)) {
        Some((header, (line, cells))) => Err(Error::InvalidTable {
            reason: phrase::more_cells_than_names(header, width, line, cells),
        }),
        None => Ok(skipped),
    }
}

/// The rows that have more cells than there are names.
#[derive(Default)]
struct LongRows {
    /// The line and the cells of the first that is long or split.
    first: Option<(usize, usize)>,
    long: usize,
    split: usize,
    /// If a row's last cell is empty, a split only pushes that one out. It then looks like a row that ends in a
    /// separator, unless no other row does.
    split_before_empty: usize,
    ends_in_separator: bool,
    has_empty_last_cells: bool,
}

impl LongRows {
    fn add(&mut self, row: &Record, is_long: bool, layout: &Layout) {
        if row.len() <= layout.names.len() {
            self.has_empty_last_cells |= row.whole_cell(layout.names.len() - 1).is_empty();
            return;
        }
        let is_split = (is_long || !self.ends_in_separator) && has_split_thousands(row, layout);
        self.long += usize::from(is_long);
        self.split += usize::from(is_long && is_split);
        self.split_before_empty += usize::from(!is_long && is_split);
        self.ends_in_separator |= !is_long && !is_split;
        self.first = self.first.or((is_long || is_split).then_some((row.line, row.len())));
    }

    /// One such row is a slip, and is left out. But if most rows are long, or several are because of a comma between
    /// thousands, the table is refused: to leave out all large prices would bias every answer.
    fn cause_to_refuse(&self, fitting: usize) -> Option<(usize, usize)> {
        let is_hidden =
            self.split_before_empty > 0 && self.has_empty_last_cells && !self.ends_in_separator;
        self.first.filter(|_| self.long > fitting || self.split > 1 || is_hidden)
    }
}

/// Whether a comma between thousands would explain a cell too many: the cells after it then suit their columns.
fn has_split_thousands(row: &Record, layout: &Layout) -> bool {
    let suits = |j: usize| layout.is_numeric.get(j) != Some(&true) || row.kind(j + 1) != Cell::Word;
    let first = (0..layout.names.len()).rfind(|&j| !suits(j)).map_or(1, |j| j + 1);
    layout.separator == Separator::Byte(b',')
        && (first..row.len()).any(|k| row.digits_after_comma(k) == Some(3))
}
