//! `fit_table`: searches for networks, stacks them, and measures the stack.

pub(crate) mod assessment;
mod design;
mod latent;
mod line;
mod target_encoding;
pub(crate) mod trials;
mod trust;

use std::num::NonZero;
use std::ops::ControlFlow;

use self::assessment::Assessment;
use self::trials::Fitting;
use crate::error::{Error, Result};
use crate::predictor::Predictor;
use crate::predictor::options::PredictorOptions;
use crate::table::Table;
use crate::train::search::threads;

/// Where a fit of a table stands. The total only ever shrinks, as candidates are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableProgress {
    /// The training steps so far.
    pub step: u64,
    /// At most how many there will be.
    pub total_steps: u64,
}

/// Fits a table as it is: numbers, categories, dates and gaps. It uses every core.
///
/// ```
/// use mixture_density::{Column, PredictorOptions, Table, Value, fit_table};
///
/// let sizes = (0..60).map(|n| 40.0 + f64::from(n * 7 % 60));
/// let towns = ["Leeds", "York"].repeat(30);
/// let rents = sizes.clone().zip(&towns).map(|(size, &town)| size * if town == "York" { 15.0 } else { 10.0 } + size.sin());
/// let columns = vec![Column::numbers("rent", rents), Column::numbers("size", sizes), Column::texts("town", &towns)];
///
/// let options = PredictorOptions::new("rent").x(&["size", "town"]).seed(1);
/// let predictor = fit_table(&Table::from_columns(columns)?, options)?;
/// let rent = predictor.predict(&[("size", Value::Number(60.0)), ("town", Value::Text("York"))])?;
/// assert!((rent.quantile(0.5)? - 900.0).abs() < 20.0);
/// # Ok::<(), mixture_density::Error>(())
/// ```
///
/// # Errors
///
/// If a name is not a column's, the target is text or constant, there are too few rows or no usable
/// input, a weight is negative, dates could be either way round, or the table is past a limit.
pub fn fit_table(table: &Table, options: PredictorOptions) -> Result<Predictor> {
    fit_table_with_progress(table, options, None, |_| ControlFlow::Continue(()))
}

/// Like [`fit_table`], on this many threads. The result is the same on any number of them.
/// `on_progress` is called often, and always on the calling thread.
///
/// # Errors
///
/// As [`fit_table`], and [`Error::Cancelled`] if `on_progress` breaks.
pub fn fit_table_with_progress(
    table: &Table,
    options: PredictorOptions,
    threads: Option<NonZero<usize>>,
    mut on_progress: impl FnMut(TableProgress) -> ControlFlow<()>,
) -> Result<Predictor> {
    let mut report =
        |step, total_steps| on_progress(TableProgress { step, total_steps }).is_continue();
    let mut fitting = Fitting::new(table, options)?;
    // The assessment counts as the last step.
    let done =
        threads::run(&mut fitting, threads, &mut |all| report(all.step, all.total_steps + 1))?;
    let mut assessment = Assessment::new(&fitting);
    loop {
        let is_done = assessment.step(&fitting);
        if !report(done + u64::from(is_done), done + 1) {
            return Err(Error::Cancelled);
        } else if is_done {
            return Ok(assessment.finish(&fitting));
        }
    }
}
