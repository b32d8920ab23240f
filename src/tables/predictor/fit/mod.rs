//! `fit_table`: searches for networks, stacks them, and measures the stack.

mod assessment;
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
use crate::messages::error::Result;
use crate::model::Model;
use crate::tables::predictor::Predictor;
use crate::tables::predictor::options::PredictorOptions;
use crate::tables::table::Table;
use crate::train::monitor::Progress;
use crate::train::search::driver::Task;
use crate::train::search::{Problem, Trial, threads};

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
/// As [`fit_table`], and [`Error::Cancelled`](crate::Error::Cancelled) if `on_progress` breaks.
pub fn fit_table_with_progress(
    table: &Table,
    options: PredictorOptions,
    threads: Option<NonZero<usize>>,
    mut on_progress: impl FnMut(TableProgress) -> ControlFlow<()>,
) -> Result<Predictor> {
    let mut task = TableTask::new(table, options)?;
    threads::run(&mut task, threads, &mut |Progress { step, total_steps, .. }| {
        on_progress(TableProgress { step, total_steps }).is_continue()
    })?;
    Ok(task.predictor())
}

/// A fit of a table: the search, and then the assessment of its stack, which counts as one last step.
pub(crate) struct TableTask {
    pub fitting: Fitting,
    assessment: Option<Assessment>,
}

impl TableTask {
    pub fn new(table: &Table, options: PredictorOptions) -> Result<Self> {
        Ok(Self { fitting: Fitting::new(table, options)?, assessment: None })
    }

    /// The result, once the last step is done.
    pub fn predictor(self) -> Predictor {
        self.assessment.expect("the stack has been assessed").finish(&self.fitting)
    }
}

impl Task for TableTask {
    fn problem(&self) -> Option<&dyn Problem> {
        Some(&self.fitting)
    }

    fn absorb(&mut self, trial: Trial, model: Model) {
        self.fitting.absorb(trial, model);
    }

    fn last_steps(&self) -> u64 {
        1
    }

    /// Each call does one short part of the assessment.
    fn conclude(&mut self, _: u64) -> Result<Progress> {
        let assessment = self.assessment.get_or_insert_with(|| Assessment::new(&self.fitting));
        let done = assessment.step(&self.fitting);
        Ok(Progress { step: done.into(), done, ..Progress::before(1) })
    }
}
