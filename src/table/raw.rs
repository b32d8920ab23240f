//! A table's rows as they were written, for an export that gives all of them back.

use super::layout::Layout;
use super::records::{Record, Records, Separator};
use super::{TableOptions, tidied};
use crate::error::Result;

/// Calls `visit` with the line and the cells of the header, and then of every line under it that starts a
/// row. An empty row has no cells. Gives the separator.
pub fn for_each_raw_row(
    text: &str,
    options: TableOptions,
    expected: &[&str],
    visit: &mut dyn FnMut(usize, &[&str]),
) -> Result<char> {
    let text = tidied(text)?;
    let Layout { separator, has_comments, names, first_line } =
        Layout::of(&text, options, expected)?;
    visit(0, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let (mut records, mut row, mut next) =
        (Records::new(&text, separator, has_comments), Record::default(), first_line);
    while records.read(&mut row)? {
        let cells: Vec<&str> = (0..row.len()).map(|k| row.whole_cell(k)).collect();
        if row.line >= first_line {
            (next..row.line).for_each(|line| visit(line, &[]));
            visit(row.line, &cells);
        }
        next = first_line
            .max(row.line + 1 + cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>());
    }
    Ok(if let Separator::Byte(byte) = separator { byte.into() } else { ',' })
}
