//! Data sets: checked arrays, their scales and copies, the built-in examples, and data from a formula.

pub(crate) mod copies;
pub(crate) mod domain;
pub(crate) mod example;
pub(crate) mod fork;
pub(crate) mod formula;
pub(crate) mod groups;
#[cfg(feature = "web")]
pub(crate) mod handwriting;
mod near_copies;
pub(crate) mod scale;
pub(crate) mod simulate;
pub(crate) mod throw;
pub(crate) mod truth;

use ndarray::{Array2, ArrayView2};

pub use self::example::{Example, ExampleOptions};
use crate::checks::limits;
use crate::math::outliers;
use crate::math::statistics::evenly_spaced;
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Notice};
use crate::messages::phrase;
use crate::messages::words::{camel_case, listed, numbered, numeral};
use crate::mixture::bounded::check_bounds;
use crate::mixture::cut::Bound;

/// Inputs x (n × d) and targets t (n × c), with one point in each row and every value finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub(crate) x: Array2<f64>,
    pub(crate) t: Array2<f64>,
    pub(crate) x_names: Vec<String>,
    pub(crate) t_names: Vec<String>,
    /// One for each target, or none at all.
    pub(crate) bounds: Vec<Bound>,
    /// Fields that came with it from JavaScript, and that no fit reads.
    pub(crate) ignored: Vec<String>,
    /// How many more points a formula drew, which were not finite.
    pub(crate) dropped: usize,
}

impl Data {
    /// Checks and copies the arrays. The columns are named x and t, or x1, x2, … and t1, t2, ….
    ///
    /// # Errors
    ///
    /// If they are empty, differ in length, hold a value that is not finite, or are past a limit.
    pub fn new(x: ArrayView2<f64>, t: ArrayView2<f64>) -> Result<Self> {
        limits::check_data(x.nrows().max(t.nrows()), x.ncols(), t.ncols())?;
        Self::from_owned(x.to_owned(), t.to_owned())
    }

    pub(crate) fn from_owned(x: Array2<f64>, t: Array2<f64>) -> Result<Self> {
        limits::check_data(x.nrows(), x.ncols(), t.ncols())?;
        for (field, values) in [("x", &x), ("t", &t)] {
            if values.is_empty() {
                return Err(Error::data(field, phrase::empty(), phrase::some_points()));
            }
            check_values(field, values.view())?;
        }
        if t.nrows() != x.nrows() {
            let expected = phrase::as_long_as_x(x.nrows());
            return Err(Error::data("t", phrase::points_long(t.nrows()), expected));
        }
        Ok(Self::unchecked(x, t))
    }

    /// For arrays that are known to be sound, or that are only drawn and so may be empty.
    pub(crate) fn unchecked(x: Array2<f64>, t: Array2<f64>) -> Self {
        let (x_names, t_names) = (numbered("x", x.ncols()), numbered("t", t.ncols()));
        Self { x, t, x_names, t_names, bounds: Vec::new(), ignored: Vec::new(), dropped: 0 }
    }

    /// Names the columns. Models, notices and figures carry the names along.
    ///
    /// # Errors
    ///
    /// Unless there is one name for each column.
    pub fn with_names(self, x_names: Vec<String>, t_names: Vec<String>) -> Result<Self> {
        for (field, given, wanted) in
            [("x_names", x_names.len(), self.x.ncols()), ("t_names", t_names.len(), self.t.ncols())]
        {
            if given != wanted {
                let expected = phrase::name_for_each_column(wanted);
                return Err(Error::data(camel_case(field), phrase::names_long(given), expected));
            }
        }
        Ok(Self { x_names, t_names, ..self })
    }

    /// Gives each target the lowest and the highest value that it can have. An open end is infinite.
    /// A model that is fitted to the data then predicts no value beyond them.
    ///
    /// # Errors
    ///
    /// Unless each target has a lower end that is below its upper one.
    pub fn with_bounds(self, bounds: &[[f64; 2]]) -> Result<Self> {
        check_bounds(bounds, &self.t_names)?;
        Ok(Self { bounds: bounds.to_vec(), ..self })
    }

    /// The lowest and the highest value that each target can have, if those are known.
    pub fn bounds(&self) -> Option<&[[f64; 2]]> {
        (!self.bounds.is_empty()).then_some(&self.bounds)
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

    /// What to know about how the data was made, such as that a formula's points were dropped.
    pub fn notices(&self) -> Vec<Notice> {
        let dropped =
            Finding::DroppedPoints { count: self.dropped, points: self.dropped + self.points() };
        (self.dropped > 0).then(|| dropped.into()).into_iter().collect()
    }

    pub(crate) fn points(&self) -> usize {
        self.x.nrows()
    }

    /// The first target with values beyond its bounds, if there is one.
    pub(crate) fn broken_bounds(&self) -> Option<Finding> {
        self.bounds.iter().enumerate().find_map(|(k, &bound)| {
            let (count, value) = outliers::beyond(self.t.column(k).iter().copied(), bound)?;
            Some(Finding::BrokenBounds { column: self.t_names[k].clone(), count, value })
        })
    }

    /// The bounds of a model of this data. Only a density can be cut, and only at bounds that the data keeps to.
    pub(crate) fn model_bounds(&self, is_density: bool) -> Vec<Bound> {
        if is_density && self.broken_bounds().is_none() { self.bounds.clone() } else { Vec::new() }
    }

    /// Refuses data whose columns cannot be those that a model was trained on.
    pub(crate) fn check_columns(&self, x_names: &[String], t_names: &[String]) -> Result<()> {
        for (field, given, own) in [("t", &self.t_names, t_names), ("x", &self.x_names, x_names)] {
            check_width(field, given.len(), own)?;
            if given != own && given.iter().all(|name| own.contains(name)) {
                let expected = phrase::in_training_order(own.join(", "));
                return Err(Error::data(format!("{field}Names"), given.join(", "), expected));
            }
        }
        Ok(())
    }

    /// At most `most` of the points, at even steps, with only their names.
    pub(crate) fn thinned(&self, most: usize) -> Self {
        self.subset(&evenly_spaced(self.points(), most))
    }

    /// The points at the given positions, with only their names.
    pub(crate) fn subset(&self, rows: &[usize]) -> Self {
        let take = |all: &Array2<f64>| {
            Array2::from_shape_fn((rows.len(), all.ncols()), |(n, k)| all[[rows[n], k]])
        };
        let (x_names, t_names) = (self.x_names.clone(), self.t_names.clone());
        Self { x_names, t_names, ..Self::unchecked(take(&self.x), take(&self.t)) }
    }
}

/// Rows of `width` numbers each.
pub(crate) fn matrix(values: Vec<f64>, width: usize) -> Array2<f64> {
    let rows = values.len().checked_div(width).unwrap_or(0);
    Array2::from_shape_vec((rows, width), values).expect("every row is whole")
}

/// Refuses rows that do not have one number for each name.
pub(crate) fn check_width(field: &str, width: usize, names: &[String]) -> Result<()> {
    if width != names.len() {
        let expected = phrase::as_wide_as_in_training(names.len(), listed(names, 30));
        return Err(Error::data(field, phrase::numbers_wide(width), expected));
    }
    Ok(())
}

/// Refuses the first value that is not finite, naming its row and column.
pub(crate) fn check_values(field: &str, values: ArrayView2<f64>) -> Result<()> {
    let Some(position) = values.iter().position(|&value| !limits::is_usable(value)) else {
        return Ok(());
    };
    let (n, k) = (position / values.ncols(), position % values.ncols());
    let column = if values.ncols() > 1 { format!("[{k}]") } else { String::new() };
    Err(Error::data(
        format!("{field}[{n}]{column}"),
        numeral(values[[n, k]]),
        phrase::usable_number(),
    ))
}
