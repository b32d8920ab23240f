//! Tables. JavaScript keeps their columns, so there is nothing to free.

use std::rc::Rc;

use js_sys::{Float64Array, Function};
use ndarray::aview1;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::{give, options, take};
use crate::checks::limits;
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::tables::table::grid::{Grid, GridCell};
use crate::tables::table::raw::for_each_raw_row;
use crate::tables::table::records::Stored;
use crate::tables::table::{
    Cells, Column, Content, Context, MissingCodes, Table, TableOptions, Texts, complete_rows, read,
    tidied,
};

/// Stands between the texts of a column, which cross as one string.
const BETWEEN: &str = "\0";

/// Refuses a table of this size, before it is read or copied.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<()> {
    limits::check_table_bytes(bytes as u64)
}

/// The same for one of this shape.
#[wasm_bindgen(js_name = checkTableShape)]
pub fn check_table_shape(rows: usize, columns: usize) -> Result<()> {
    limits::check_table(rows, columns)
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Heading {
    name: String,
    is_row_names: bool,
    unit: String,
    digits: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableSummary {
    headings: Vec<Heading>,
    row_count: usize,
    notices: Vec<Notice>,
    preview: Vec<Vec<String>>,
    /// There is none if no number shows its decimal mark.
    has_decimal_commas: Option<bool>,
    x: Vec<String>,
    t: Vec<String>,
    /// The columns that a predictor can be fitted to, and a first choice among them.
    targets: Vec<String>,
    target: Option<String>,
}

/// A text, or a worksheet's cells.
#[wasm_bindgen]
pub struct OpenContent {
    text: String,
    grid: Option<Grid>,
}

#[wasm_bindgen]
impl OpenContent {
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: String) -> Result<Self> {
        // A large text is not copied unless that changes it.
        let changed =
            Some(tidied(&text)?).filter(|tidy| tidy.len() != text.len()).map(String::from);
        Ok(Self { text: changed.unwrap_or(text), grid: None })
    }

    /// Each cell has its row and its column in `places`, its text and its unit in `words`, and its number or NaN.
    #[wasm_bindgen(js_name = ofCells)]
    pub fn of_cells(places: &[u32], words: &str, values: &[f64]) -> Self {
        let (mut words, mut cells) = (words.split(BETWEEN), Vec::new());
        for (&[row, column], &value) in places.as_chunks().0.iter().zip(values) {
            let [text, unit] = [(); 2].map(|()| words.next().unwrap_or(""));
            let stored = limits::is_usable(value).then(|| Stored { value, unit: Rc::from(unit) });
            cells.push(GridCell {
                row: row as usize,
                column: column as usize,
                text: text.to_owned(),
                stored,
            });
        }
        let width = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0);
        Self { text: String::new(), grid: Some(Grid { cells, width }) }
    }

    /// Calls `visit` with the header, as line 0, and with every row under it as it was written. Gives whether
    /// semicolons part the cells.
    #[wasm_bindgen(js_name = rawRows)]
    pub fn raw_rows(
        &self,
        given: &Ts<TableOptions>,
        expected: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "(line: number, cells: string) => void")]
        visit: &Function,
    ) -> Result<bool> {
        let mut visit = |line: usize, cells: &[&str]| {
            drop(visit.call2(&JsValue::NULL, &line.into(), &joined(cells.iter().copied()).into()))
        };
        for_each_raw_row(self.content(), options(given)?, &borrowed(&expected), &mut visit)
    }

    fn content(&self) -> Content<'_> {
        self.grid.as_ref().map_or(Content::Text(&self.text), Content::Grid)
    }
}

/// A table that has been read, for JavaScript to copy out.
#[wasm_bindgen]
pub struct OpenTable(Table);

#[wasm_bindgen]
impl OpenTable {
    /// `aliases` has some names of columns, each followed by what notices are to call that column.
    #[wasm_bindgen(constructor)]
    pub fn new(
        content: &OpenContent,
        given: &Ts<TableOptions>,
        missing: Vec<String>,
        expected: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] report: &Function,
        aliases: Option<Vec<String>>,
    ) -> Result<Self> {
        let report = |share: f64| drop(report.call1(&JsValue::NULL, &share.into()));
        let context = Context {
            missing: MissingCodes::new(&missing),
            expected: &borrowed(&expected),
            aliases: aliases.as_deref().unwrap_or_default().as_chunks().0,
            report: &report,
        };
        read(content.content(), options(given)?, &context).map(Self)
    }

    pub fn summary(&self) -> Ts<TableSummary> {
        let (table, (x, t)) = (&self.0, self.0.suggestion());
        let heading = |Column { name, is_row_names, unit, digits, .. }: &Column| Heading {
            name: name.clone(),
            is_row_names: *is_row_names,
            unit: unit.clone(),
            digits: *digits,
        };
        let (targets, target) = table.targets(t);
        give(&TableSummary {
            headings: table.columns().iter().map(heading).collect(),
            row_count: table.row_count(),
            notices: table.notices().to_vec(),
            preview: table.preview().to_vec(),
            has_decimal_commas: table.decimal.map(|mark| mark == ','),
            x: x.into_iter().map(str::to_owned).collect(),
            t: t.into_iter().map(str::to_owned).collect(),
            targets: targets.into_iter().map(str::to_owned).collect(),
            target: target.map(str::to_owned),
        })
    }

    pub fn lines(&self) -> Vec<u32> {
        self.0.lines.clone()
    }

    pub fn values(&self, column: usize) -> Option<Vec<f64>> {
        self.0.columns()[column].slice().map(<[f64]>::to_vec)
    }

    /// A column's different texts or, among numbers, its stray words.
    pub fn words(&self, column: usize) -> String {
        match &self.0.columns()[column].cells {
            Cells::Texts(texts) => joined(texts.levels.iter().map(String::as_str)),
            Cells::Numbers { strays, .. } => joined(strays.iter().map(|(_, word)| word.as_str())),
        }
    }

    /// Each row's text or, among numbers, each stray word's row.
    pub fn codes(&self, column: usize) -> Vec<u32> {
        match &self.0.columns()[column].cells {
            Cells::Texts(texts) => texts.codes.clone(),
            Cells::Numbers { strays, .. } => strays.iter().map(|&(row, _)| row as u32).collect(),
        }
    }
}

/// A NUL within a text would split it in two.
fn joined<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    texts.map(|text| text.replace(BETWEEN, "\u{fffd}")).collect::<Vec<_>>().join(BETWEEN)
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

/// Columns on their way back in. Whatever takes them uses them up.
#[wasm_bindgen]
#[derive(Default)]
pub struct Columns {
    columns: Vec<Column>,
    lines: Vec<u32>,
    notices: Vec<Notice>,
    #[wasm_bindgen(js_name = hasDecimalCommas)]
    pub has_decimal_commas: bool,
}

#[wasm_bindgen]
impl Columns {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(
        &mut self,
        heading: &Ts<Heading>,
        values: Option<Vec<f64>>,
        words: &str,
        codes: Vec<u32>,
    ) -> Result<()> {
        let Heading { name, is_row_names, unit, digits } = take(heading)?;
        let words = words.split(BETWEEN).map(str::to_owned);
        let cells = match values {
            Some(values) => Cells::Numbers {
                values,
                strays: codes.into_iter().map(|row| row as usize).zip(words).collect(),
            },
            None => Cells::Texts(Texts { levels: words.collect(), codes }),
        };
        self.columns.push(Column { name, is_row_names, unit, digits, cells });
        Ok(())
    }

    #[wasm_bindgen(js_name = setLines)]
    pub fn set_lines(&mut self, lines: Vec<u32>) {
        self.lines = lines;
    }

    /// What the reader said of the table that they come from.
    #[wasm_bindgen(js_name = addNotice)]
    pub fn add_notice(&mut self, notice: &Ts<Notice>) -> Result<()> {
        self.notices.push(take(notice)?);
        Ok(())
    }
}

impl Columns {
    pub(super) fn table(self) -> Result<Table> {
        let mut table = Table::from_columns(self.columns)?;
        table.lines = self.lines;
        table.notices = self.notices;
        table.decimal = self.has_decimal_commas.then_some(',');
        Ok(table)
    }
}

/// The complete rows of some columns, of which the first `inputs` are the inputs.
#[wasm_bindgen]
pub fn select(columns: Vec<Float64Array>, inputs: usize) -> Result<Points> {
    let columns: Vec<Vec<f64>> = columns.iter().map(Float64Array::to_vec).collect();
    let views: Vec<_> = columns.iter().map(|column| aview1(column)).collect();
    complete_rows(&views, inputs).map(Points)
}
