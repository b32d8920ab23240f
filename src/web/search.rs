//! A fit whose trials JavaScript shares out among its workers. The [`Driver`] decides all else.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::kept::Kept;
use super::table::Columns;
use super::{give, options, take, work_for};
use crate::data::Data;
use crate::messages::error::Result;
use crate::model::Model;
use crate::model::options::{Options, ResolvedOptions};
use crate::tables::predictor::fit::TableTask;
use crate::tables::predictor::options::PredictorOptions;
use crate::train::defaults::resolve;
use crate::train::fit::NetworkTask;
use crate::train::monitor::Progress;
use crate::train::search::driver::{Driver, Task, training};
use crate::train::search::{Goal, Problem, Trial};
use crate::train::selection::{Selection, can_search};

/// What is to be done next: to train so many trials and hand them in or, with none, to ask again until it is done.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    trials: usize,
    /// The progress of the last steps, if that is news.
    progress: Option<Progress>,
    is_done: bool,
}

/// A figure's quick search, if there are enough points for one. It has no last steps, since the reader watches those.
struct QuickSearch(Option<Selection<Data>>);

impl Task for QuickSearch {
    fn problem(&self) -> Option<&dyn Problem> {
        self.0.as_ref().map(|selection| selection as _)
    }

    fn absorb(&mut self, trial: Trial, model: Model) {
        if let Some(selection) = &mut self.0 {
            selection.absorb(trial, model);
        }
    }

    fn last_steps(&self) -> u64 {
        0
    }

    fn conclude(&mut self, _: u64) -> Result<Progress> {
        Ok(Progress { done: true, ..Progress::before(0) })
    }
}

enum AnyTask {
    QuickSearch(Box<QuickSearch>),
    Network(NetworkTask<Data>),
    Table(Box<TableTask>),
}

impl AnyTask {
    fn get(&mut self) -> &mut dyn Task {
        match self {
            Self::QuickSearch(task) => &mut **task,
            Self::Network(task) => task,
            Self::Table(task) => &mut **task,
        }
    }
}

#[wasm_bindgen]
pub struct OpenSearch {
    task: AnyTask,
    driver: Driver,
}

#[wasm_bindgen]
pub struct OpenTrial {
    points: Points,
    options: ResolvedOptions,
}

#[wasm_bindgen]
impl OpenTrial {
    pub fn options(&self) -> Ts<ResolvedOptions> {
        give(&self.options)
    }

    pub fn points(self) -> Points {
        self.points
    }
}

#[wasm_bindgen]
impl OpenSearch {
    /// Its result is the JSON of the options for a figure's network.
    #[wasm_bindgen(js_name = forOptions)]
    pub fn for_options(points: Points, given: &Ts<Options>) -> Result<Self> {
        let (data, given) = (points.0, options(given)?);
        let selection = can_search(&data).then(|| Selection::new(data, given, Goal::Quick));
        Ok(Self::of(AnyTask::QuickSearch(Box::new(QuickSearch(selection.transpose()?)))))
    }

    /// Its result is the model that `fit` gives.
    #[wasm_bindgen(js_name = forModel)]
    pub fn for_model(points: Points, given: &Ts<Options>) -> Result<Self> {
        Ok(Self::of(AnyTask::Network(NetworkTask::new(points.0, options(given)?)?)))
    }

    /// Its result is the file of the predictor that `fitTable` gives.
    #[wasm_bindgen(js_name = forPredictor)]
    pub fn for_predictor(columns: Columns, given: &Ts<PredictorOptions>) -> Result<Self> {
        Ok(Self::of(AnyTask::Table(Box::new(TableTask::new(&columns.table()?, options(given)?)?))))
    }

    /// Once the trials are over, each call spends about `budget` milliseconds on the last steps.
    #[wasm_bindgen(js_name = nextRound)]
    pub fn next_round(&mut self, budget: f64) -> Result<Ts<Round>> {
        let (task, driver) = (self.task.get(), &mut self.driver);
        let (trials, mut last) = (driver.next_round(task), None);
        if trials == 0 {
            work_for(budget, &mut |steps| {
                let progress = last.insert(driver.conclude(task, steps)?);
                Ok(progress.done || progress.step == 0)
            })?;
        }
        let is_done = last.is_some_and(|last| last.done);
        Ok(give(&Round { trials, progress: last.and_then(|last| driver.news(last)), is_done }))
    }

    pub fn trial(&mut self, index: usize) -> Result<OpenTrial> {
        let (data, options) = training(self.task.get(), self.driver.trial(index));
        Ok(OpenTrial { options: resolve(&data, options)?, points: Points(data) })
    }

    /// Takes in where a trial stands. Gives the progress of the whole fit, if that is news.
    pub fn count(&mut self, index: usize, own: &Ts<Progress>) -> Result<Option<Ts<Progress>>> {
        Ok(self.driver.count(index, take(own)?).as_ref().map(give))
    }

    pub fn absorb(&mut self, index: usize, model: &Kept) -> Result<()> {
        self.task.get().absorb(self.driver.trial(index), model.open()?);
        Ok(())
    }

    /// The file of a predictor from the trials so far, if the search is for one. It has no scores.
    pub fn draft(&self) -> Option<String> {
        let AnyTask::Table(task) = &self.task else { return None };
        Some(task.fitting.draft().to_json())
    }

    #[wasm_bindgen(unchecked_return_type = "string | Kept")]
    pub fn result(self) -> Result<JsValue> {
        Ok(match self.task {
            AnyTask::QuickSearch(search) => match &search.0 {
                Some(selection) => serde_json::json!(selection.winner()?).to_string().into(),
                None => "{}".into(),
            },
            AnyTask::Network(task) => Kept::of(task.model()).into(),
            AnyTask::Table(task) => task.predictor().to_json().into(),
        })
    }
}

impl OpenSearch {
    fn of(task: AnyTask) -> Self {
        Self { task, driver: Driver::new() }
    }
}
