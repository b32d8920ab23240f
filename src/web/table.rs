//! Tables. JavaScript keeps their columns, so there is nothing to free.

use ndarray::aview1;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::{give, options};
use crate::error::Result;
use crate::limits;
use crate::notice::Notice;
use crate::table::{Column, Table, TableOptions, complete_rows};

/// Refuses a table of this size, before it is read or copied.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<()> {
    limits::check_table_bytes(bytes as u64)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableSummary {
    names: Vec<String>,
    row_count: usize,
    notices: Vec<Notice>,
    preview: Vec<Vec<String>>,
    x: Vec<String>,
    t: Vec<String>,
}

#[wasm_bindgen]
pub struct OpenTable(Table);

#[wasm_bindgen]
impl OpenTable {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, given: &Ts<TableOptions>) -> Result<Self> {
        Table::read(text, options(given)?).map(Self)
    }

    pub fn summary(&self) -> Ts<TableSummary> {
        let (table, (x, t)) = (&self.0, self.0.suggestion());
        give(&TableSummary {
            names: table.columns().iter().map(Column::name).map(str::to_owned).collect(),
            row_count: table.row_count(),
            notices: table.notices().to_vec(),
            preview: table.preview().to_vec(),
            x: x.into_iter().map(str::to_owned).collect(),
            t: t.into_iter().map(str::to_owned).collect(),
        })
    }

    pub fn values(&self, column: usize) -> Option<Vec<f64>> {
        Some(self.0.columns().get(column)?.values()?.to_vec())
    }
}

/// The complete rows of some columns, of which the first `inputs` are the inputs.
#[wasm_bindgen]
pub fn select(columns: Vec<js_sys::Float64Array>, inputs: usize) -> Result<Points> {
    let columns: Vec<Vec<f64>> = columns.iter().map(js_sys::Float64Array::to_vec).collect();
    let views: Vec<_> = columns.iter().map(|column| aview1(column)).collect();
    complete_rows(&views, inputs).map(Points)
}
