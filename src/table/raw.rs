//! A table's rows as they were written, for an export that gives all of them back.

use super::layout::Layout;
use super::records::{Record, Separator};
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
    let layout = Layout::of(&text, options, expected)?;
    let Layout { separator, first_line, .. } = layout;
    visit(0, &layout.names.iter().map(String::as_str).collect::<Vec<_>>());
    let (mut records, mut row, mut next) = (layout.records(&text), Record::default(), first_line);
    while records.read(&mut row)? {
        let first = row.marker.clone() + row.whole_cell(0);
        let cells: Vec<&str> =
            [&first[..]].into_iter().chain((1..row.len()).map(|k| row.whole_cell(k))).collect();
        if row.line >= first_line {
            (next..row.line).for_each(|line| visit(line, &[]));
            visit(row.line, &cells);
        }
        next = first_line
            .max(row.line + 1 + cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>());
    }
    Ok(if let Separator::Byte(byte) = separator { byte.into() } else { ',' })
}
