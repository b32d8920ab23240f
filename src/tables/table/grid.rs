//! A worksheet's cells. A number that the workbook stores arrives as a number, and is never parsed.

use super::records::{Record, Rows, Stored};
use crate::messages::error::Result;

/// The cells that are not empty, row by row and from left to right.
pub struct Grid {
    pub cells: Vec<GridCell>,
    pub width: usize,
}

pub struct GridCell {
    /// Both are counted from 0.
    pub row: usize,
    pub column: usize,
    /// What it shows in a preview or an export.
    pub text: String,
    pub stored: Option<Stored>,
}

pub struct GridRows<'a> {
    pub grid: &'a Grid,
    /// The first cell that has not been read.
    pub position: usize,
}

impl Rows for GridRows<'_> {
    fn read(&mut self, record: &mut Record) -> Result<bool> {
        for row in self.grid.cells[self.position..].chunk_by(|a, b| a.row == b.row) {
            self.position += row.len();
            let mut cells = row.iter().peekable();
            record.fill(
                row[0].row + 1,
                (0..self.grid.width).map(|k| {
                    let cell = cells.next_if(|cell| cell.column == k);
                    cell.map_or(("", None), |cell| (&cell.text[..], cell.stored.clone()))
                }),
            );
            if !record.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn share(&self) -> f64 {
        self.position as f64 / self.grid.cells.len() as f64
    }
}
