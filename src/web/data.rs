//! Data sets and tables.

use ndarray::Array2;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{Fields, from_json, to_json};
use crate::data::{Column, Data, Example, ExampleOptions, Table, TableOptions};
use crate::error::{Error, Result};
use crate::limits;

/// Refuses a data set of this size, before JavaScript packs it.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(points: usize, inputs: usize, targets: usize) -> Result<()> {
    limits::check_data(points, inputs, targets)
}

/// Refuses a table of this size, before it is read or copied.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<()> {
    limits::check("bytes in a table", bytes as u64, limits::TABLE_BYTES)
}

/// Rows of `width` numbers each.
pub(super) fn matrix(mut values: Vec<f64>, width: usize) -> Array2<f64> {
    let rows = values.len().checked_div(width).unwrap_or(0);
    values.truncate(rows * width);
    Array2::from_shape_vec((rows, width), values).unwrap_or_default()
}

/// A [`Data`]. Whatever takes one uses it up.
#[wasm_bindgen]
pub struct Points(pub(super) Data);

#[wasm_bindgen]
impl Points {
    /// `names` holds the inputs' names and the targets', either of which may be null.
    #[wasm_bindgen(constructor)]
    pub fn new(
        x: Vec<f64>,
        inputs: usize,
        t: Vec<f64>,
        targets: usize,
        names: &str,
    ) -> Result<Self> {
        let data = Data::from_owned(matrix(x, inputs), matrix(t, targets))?;
        let (x_names, t_names): (Option<Vec<String>>, Option<Vec<String>>) = from_json(names)?;
        let names =
            (x_names.unwrap_or(data.x_names.clone()), t_names.unwrap_or(data.t_names.clone()));
        Ok(Self(data.with_names(names.0, names.1)?))
    }

    pub fn example(name: &str, options: &str) -> Result<Self> {
        let (example, options) = example(name, options)?;
        Ok(Self(example.generate(options)?))
    }

    pub fn x(&self) -> Vec<f64> {
        self.0.x.iter().copied().collect()
    }

    pub fn t(&self) -> Vec<f64> {
        self.0.t.iter().copied().collect()
    }

    pub fn names(&self) -> String {
        to_json(&[&self.0.x_names, &self.0.t_names])
    }
}

pub(super) fn example(name: &str, options: &str) -> Result<(Example, ExampleOptions)> {
    let mut fields = Fields::parse(options)?;
    let points = fields.take("points", Value::as_u64, "a whole number, at least 1")?;
    limits::check("points", points.unwrap_or(0), limits::POINTS)?;
    let noise = fields.take("noise", Value::as_f64, "a number from 0 to 10")?;
    let options =
        ExampleOptions { points: points.map(|count| count as usize), noise, seed: fields.seed()? };
    fields.finish()?;
    Ok((name.parse()?, options))
}

/// An example's number of points and its noise, with the defaults filled in.
#[wasm_bindgen(js_name = exampleSize)]
pub fn example_size(name: &str, options: &str) -> Result<Vec<f64>> {
    let (example, options) = example(name, options)?;
    example.size(options).map(|(points, noise)| vec![points as f64, noise])
}

/// An example's true p(t | x), where it is known.
#[wasm_bindgen(js_name = trueDensity)]
pub fn true_density(name: &str, options: &str, x: f64, t: f64) -> Result<Option<f64>> {
    let (example, options) = example(name, options)?;
    example.size(options)?;
    if !(x.is_finite() && t.is_finite()) {
        return Err(Error::argument("(x, t)", format!("({x}, {t})"), "finite"));
    }
    Ok(example.true_density(options.noise, x, t))
}

/// A [`Table`], which JavaScript copies out and then frees.
#[wasm_bindgen]
pub struct Sheet(Table);

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, options: &str) -> Result<Self> {
        let mut fields = Fields::parse(options)?;
        let character = |value: &Value| value.as_str()?.parse().ok();
        let options = TableOptions {
            delimiter: fields.take("delimiter", character, "one character")?,
            decimal: fields.take("decimal", character, "a point or a comma")?,
            header: fields.take("header", Value::as_bool, "true or false")?,
        };
        fields.finish()?;
        Ok(Self(Table::read(text, options)?))
    }

    pub fn describe(&self) -> String {
        let (table, (x, t)) = (&self.0, self.0.suggestion());
        let names: Vec<&str> = table.columns().iter().map(Column::name).collect();
        let rows = json!({ "names": names, "rowCount": table.row_count(), "preview": table.preview, "x": x, "t": t });
        format!("[{rows},{}]", to_json(&table.notices()))
    }

    pub fn values(&self, column: usize) -> Option<Vec<f64>> {
        Some(self.0.columns().get(column)?.values()?.to_vec())
    }
}
