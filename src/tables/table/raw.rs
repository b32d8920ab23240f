//! A table's rows as they were written, for an export that gives all of them back.

use super::layout::Layout;
use super::records::{Record, Separator};
use super::{Content, TableOptions};
use crate::messages::error::Result;

/// Calls `visit` with the line and the cells of the header, and then of every line under it that starts a
/// row. An empty row has no cells. Gives whether semicolons part the cells.
pub fn for_each_raw_row(
    content: Content,
    options: TableOptions,
    expected: &[&str],
    visit: &mut dyn FnMut(usize, &[&str]),
) -> Result<bool> {
    let layout = Layout::of(content, options, expected)?;
    let Layout { separator, first_line, .. } = layout;
    visit(0, &layout.names.iter().map(String::as_str).collect::<Vec<_>>());
    let (mut rows, mut row, mut next) = (layout.rows(content), Record::default(), first_line);
    while rows.read(&mut row)? {
        let first = row.marker.clone() + row.whole_cell(0);
        let cells: Vec<&str> =
            [&first[..]].into_iter().chain((1..row.len()).map(|k| row.whole_cell(k))).collect();
        if row.line >= first_line {
            (next..row.line).for_each(|line| visit(line, &[]));
            visit(row.line, &cells);
        }
        let breaks = match content {
            Content::Text(_) => cells.iter().map(|cell| cell.matches('\n').count()).sum(),
            Content::Grid(_) => 0,
        };
        next = first_line.max(row.line + 1 + breaks);
    }
    Ok(separator == Separator::Byte(b';') && layout.names.len() > 1)
}
