//! A fit of a table, whose trainings JavaScript shares out among its workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::table::Columns;
use super::{give, options};
use crate::error::Result;
use crate::model::Model;
use crate::model::options::ResolvedOptions;
use crate::predictor::fit::assessment::Assessment;
use crate::predictor::fit::rounds::{Fitting, Task};
use crate::predictor::options::PredictorOptions;
use crate::train::defaults::resolve;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    /// Each training's share of the work. There are none once the fit is complete.
    steps: Vec<u64>,
    /// At most how many steps come after them.
    later_steps: u64,
}

#[wasm_bindgen]
pub struct OpenFitting {
    fitting: Fitting,
    tasks: Vec<Task>,
    assessment: Option<Assessment>,
}

#[wasm_bindgen]
pub struct Training {
    points: Points,
    options: ResolvedOptions,
}

#[wasm_bindgen]
impl Training {
    pub fn options(&self) -> Ts<ResolvedOptions> {
        give(&self.options)
    }

    pub fn points(self) -> Points {
        self.points
    }
}

#[wasm_bindgen]
impl OpenFitting {
    #[wasm_bindgen(constructor)]
    pub fn new(columns: Columns, given: &Ts<PredictorOptions>) -> Result<Self> {
        let fitting = Fitting::new(&columns.table()?, options(given)?)?;
        Ok(Self { fitting, tasks: Vec::new(), assessment: None })
    }

    #[wasm_bindgen(js_name = nextRound)]
    pub fn next_round(&mut self) -> Ts<Round> {
        self.tasks = self.fitting.next_round();
        let steps = self.tasks.iter().map(|&task| self.fitting.steps(task)).collect();
        give(&Round { steps, later_steps: self.fitting.later_steps() })
    }

    pub fn training(&self, task: usize) -> Result<Training> {
        let (data, options) = self.fitting.training(self.tasks[task]);
        Ok(Training { options: resolve(&data, options)?, points: Points(data) })
    }

    pub fn absorb(&mut self, task: usize, file: &str) -> Result<()> {
        self.fitting.absorb(self.tasks[task], Model::from_json(file)?);
        Ok(())
    }

    /// The file of a predictor from the trials so far, if there are any. It has no scores.
    pub fn draft(&self) -> Option<String> {
        Some(self.fitting.draft()?.to_json())
    }

    /// Does a little of the assessment, and at its end gives the predictor's file.
    pub fn assess(&mut self) -> Option<String> {
        let assessment = self.assessment.get_or_insert_with(|| Assessment::new(&self.fitting));
        let is_done = assessment.step(&self.fitting);
        Some(self.assessment.take_if(|_| is_done)?.finish(&self.fitting).to_json())
    }
}
