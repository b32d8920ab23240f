//! Data sets and tables.

use crate::json::Json;
use ndarray::Array2;
use wasm_bindgen::prelude::*;

use super::{Fields, parse};
use crate::data::{Data, Example, ExampleOptions, Table, TableOptions};
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::Notice;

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
    /// `names` may hold `xNames` and `tNames`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        x: Vec<f64>,
        inputs: usize,
        t: Vec<f64>,
        targets: usize,
        names: &str,
    ) -> Result<Self> {
        let data = Data::from_owned(matrix(x, inputs), matrix(t, targets))?;
        let names = parse(names)?;
        let [x_names, t_names] = ["xNames", "tNames"].map(|field| names.get(field).texts());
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
        Json::List(vec![self.0.x_names().into(), self.0.t_names().into()]).to_string()
    }
}

pub(super) fn example(name: &str, options: &str) -> Result<(Example, ExampleOptions)> {
    let fields = Fields::parse(options, &["points", "noise", "seed"])?;
    let points = fields.get("points", Json::whole, "a whole number, at least 1")?;
    limits::check("points", points.unwrap_or(0), limits::POINTS)?;
    let noise = fields.get("noise", Json::number, "a number from 0 to 10")?;
    let options =
        ExampleOptions { points: points.map(|count| count as usize), noise, seed: fields.seed()? };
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
        return Err(Error::argument(
            if x.is_finite() { "t" } else { "x" },
            Json::from(if x.is_finite() { t } else { x }),
            "finite",
        ));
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
        let fields = Fields::parse(options, &["delimiter", "decimal", "header"])?;
        let character = |value: &Json| value.text()?.parse().ok();
        let options = TableOptions {
            delimiter: fields.get("delimiter", character, "one character")?,
            decimal: fields.get("decimal", character, "a point or a comma")?,
            header: fields.get("header", Json::bool, "true or false")?,
        };
        Ok(Self(Table::read(text, options)?))
    }

    pub fn describe(&self) -> String {
        let (table, (x, t)) = (&self.0, self.0.suggestion());
        let description = Json::object(vec![
            ("names", Json::of_each(table.columns(), |column| column.name().into())),
            ("rowCount", table.row_count().into()),
            ("notices", Json::of_each(table.notices(), Notice::to_json)),
            ("preview", Json::of_each(&table.preview, |row| row[..].into())),
            ("x", Json::of_each(&x, |&name| name.into())),
            ("t", Json::of_each(t.as_slice(), |&name| name.into())),
        ]);
        description.to_string()
    }

    pub fn values(&self, column: usize) -> Option<Vec<f64>> {
        Some(self.0.columns().get(column)?.values()?.to_vec())
    }
}
