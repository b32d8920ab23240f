//! Data sets: checked arrays, the built-in examples, and tables read from text.

pub(crate) mod example;
mod table;
pub(crate) mod truth;

use ndarray::{Array2, ArrayView2};

pub use self::example::{Example, ExampleOptions};
pub use self::table::{Column, Table, TableOptions};
use crate::error::{Error, Result};
use crate::json::Json;
use crate::limits;

/// Inputs x (n × d) and targets t (n × c), with one point in each row and every value finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub(crate) x: Array2<f64>,
    pub(crate) t: Array2<f64>,
    pub(crate) x_names: Vec<String>,
    pub(crate) t_names: Vec<String>,
}

impl Data {
    /// Checks and copies the arrays. The columns are named x and t, or x1, x2, … and t1, t2, ….
    pub fn new(x: ArrayView2<f64>, t: ArrayView2<f64>) -> Result<Self> {
        limits::check_data(x.nrows().max(t.nrows()), x.ncols(), t.ncols())?;
        Self::from_owned(x.to_owned(), t.to_owned())
    }

    pub(crate) fn from_owned(x: Array2<f64>, t: Array2<f64>) -> Result<Self> {
        limits::check_data(x.nrows(), x.ncols(), t.ncols())?;
        for (field, values) in [("x", &x), ("t", &t)] {
            if values.is_empty() {
                return Err(Error::data(
                    field,
                    "empty",
                    "at least one point of at least one number",
                ));
            }
            check_values(field, values.view())?;
        }
        if t.nrows() != x.nrows() {
            let expected = format!("as long as x, which has {} points", x.nrows());
            return Err(Error::data("t", format!("{} points long", t.nrows()), expected));
        }
        Ok(Self::unchecked(x, t))
    }

    /// For arrays that are known to be sound, or that are only drawn and so may be empty.
    pub(crate) fn unchecked(x: Array2<f64>, t: Array2<f64>) -> Self {
        let (x_names, t_names) = (numbered("x", x.ncols()), numbered("t", t.ncols()));
        Self { x, t, x_names, t_names }
    }

    /// Names the columns. Models, notices and figures carry the names along.
    pub fn with_names(self, x_names: Vec<String>, t_names: Vec<String>) -> Result<Self> {
        for (field, given, wanted) in
            [("xNames", x_names.len(), self.x.ncols()), ("tNames", t_names.len(), self.t.ncols())]
        {
            if given != wanted {
                let expected = format!("{wanted} long, with a name for each column");
                return Err(Error::data(field, format!("{given} names long"), expected));
            }
        }
        Ok(Self { x_names, t_names, ..self })
    }

    /// The inputs, n × d.
    pub fn x(&self) -> ArrayView2<'_, f64> {
        self.x.view()
    }

    /// The targets, n × c.
    pub fn t(&self) -> ArrayView2<'_, f64> {
        self.t.view()
    }

    /// The names of the input columns.
    pub fn x_names(&self) -> &[String] {
        &self.x_names
    }

    /// The names of the target columns.
    pub fn t_names(&self) -> &[String] {
        &self.t_names
    }

    pub(crate) fn points(&self) -> usize {
        self.x.nrows()
    }

    /// The points at the given positions.
    pub(crate) fn subset(&self, rows: &[usize]) -> Self {
        let take = |all: &Array2<f64>| {
            Array2::from_shape_fn((rows.len(), all.ncols()), |(n, k)| all[[rows[n], k]])
        };
        let (x_names, t_names) = (self.x_names.clone(), self.t_names.clone());
        Self { x: take(&self.x), t: take(&self.t), x_names, t_names }
    }
}

/// Refuses the first value that is not finite, naming its row and column.
pub(crate) fn check_values(field: &str, values: ArrayView2<f64>) -> Result<()> {
    let Some(position) = values.iter().position(|&value| !limits::is_usable(value)) else {
        return Ok(());
    };
    let (n, k) = (position / values.ncols(), position % values.ncols());
    let column = if values.ncols() > 1 { format!("[{k}]") } else { String::new() };
    Err(Error::data(format!("{field}[{n}]{column}"), Json::from(values[[n, k]]), limits::USABLE))
}

fn numbered(letter: &str, count: usize) -> Vec<String> {
    let name = |k| if count == 1 { letter.to_owned() } else { format!("{letter}{k}") };
    (1..=count).map(name).collect()
}
