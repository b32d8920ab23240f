//! A search, whose trials JavaScript shares out among its workers.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::table::Columns;
use super::{give, options};
use crate::data::Data;
use crate::error::Result;
use crate::model::Model;
use crate::model::options::{Options, ResolvedOptions};
use crate::predictor::fit::assessment::Assessment;
use crate::predictor::fit::trials::Fitting;
use crate::predictor::options::PredictorOptions;
use crate::train::defaults::resolve;
use crate::train::search::{Goal, Problem, Trial};
use crate::train::selection::{Selection, can_search};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    /// Each trial's share of the work. There are none once the search is over.
    steps: Vec<u64>,
    /// At most how many steps come after them.
    later_steps: u64,
}

enum Subject {
    Network(Box<Selection<Data>>),
    Table(Box<Fitting>, Option<Box<Assessment>>),
}

#[wasm_bindgen]
pub struct OpenSearch {
    subject: Subject,
    round: Vec<Trial>,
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
impl OpenSearch {
    /// For the options of one network. There is none on too few points. A quick one is for a figure.
    #[wasm_bindgen(js_name = ofPoints)]
    pub fn of_points(
        points: Points,
        given: &Ts<Options>,
        is_quick: bool,
    ) -> Result<Option<OpenSearch>> {
        let (given, goal) = (options(given)?, if is_quick { Goal::Quick } else { Goal::Best });
        let selection = can_search(&points.0).then(|| Selection::new(points.0, given, goal));
        Ok(selection.transpose()?.map(|selection| Self::of(Subject::Network(Box::new(selection)))))
    }

    #[wasm_bindgen(js_name = ofTable)]
    pub fn of_table(columns: Columns, given: &Ts<PredictorOptions>) -> Result<Self> {
        let fitting = Fitting::new(&columns.table()?, options(given)?)?;
        Ok(Self::of(Subject::Table(Box::new(fitting), None)))
    }

    #[wasm_bindgen(js_name = nextRound)]
    pub fn next_round(&mut self) -> Ts<Round> {
        self.round = self.problem().search().next_round();
        // A table's assessment counts as its last step.
        let last_steps = match &self.subject {
            Subject::Network(selection) => selection.last_steps(),
            Subject::Table(..) => 1,
        };
        let (round, search) = (self.round.clone(), self.problem().search());
        let steps = round.iter().map(|&trial| search.steps(trial)).collect();
        give(&Round { steps, later_steps: search.steps_after(&round) + last_steps })
    }

    pub fn training(&mut self, trial: usize) -> Result<Training> {
        let trial = self.round[trial];
        let (data, options) = self.problem().training(trial);
        Ok(Training { options: resolve(&data, options)?, points: Points(data) })
    }

    pub fn absorb(&mut self, trial: usize, file: &str) -> Result<()> {
        let trial = self.round[trial];
        self.problem().absorb(trial, Model::from_json(file)?);
        Ok(())
    }

    /// The file of a predictor from the trials so far, if the search is for one. It has no scores.
    pub fn draft(&self) -> Option<String> {
        let Subject::Table(fitting, _) = &self.subject else { return None };
        Some(fitting.draft().to_json())
    }

    /// The JSON of a network's options, or of a predictor. That takes several calls, of which the first give nothing.
    pub fn finish(&mut self) -> Result<Option<String>> {
        Ok(match &mut self.subject {
            Subject::Network(selection) => Some(serde_json::json!(selection.winner()?).to_string()),
            Subject::Table(fitting, assessment) => {
                let started = assessment.get_or_insert_with(|| Box::new(Assessment::new(fitting)));
                let is_done = started.step(fitting);
                assessment.take_if(|_| is_done).map(|done| done.finish(fitting).to_json())
            }
        })
    }
}

impl OpenSearch {
    fn of(subject: Subject) -> Self {
        Self { subject, round: Vec::new() }
    }

    fn problem(&mut self) -> &mut dyn Problem {
        match &mut self.subject {
            Subject::Network(selection) => &mut **selection,
            Subject::Table(fitting, _) => &mut **fitting,
        }
    }
}
