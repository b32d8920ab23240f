//! Training.

use wasm_bindgen::prelude::*;

use super::data::Points;
use super::parse;
use crate::data::Data;
use crate::error::Result;
use crate::json::Json;
use crate::math::random::seed_or_fresh;
use crate::model::options::Options;
use crate::train::monitor::Checkpoint;
use crate::train::search::Search;
use crate::train::trainer::Trainer;

/// A seed from the browser's own randomness, short enough to read out.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32> {
    Ok((seed_or_fresh(None)? % 100_000) as u32)
}

/// One run, or a `fit` with its trials.
#[wasm_bindgen]
pub struct Run {
    search: Search,
    /// Only a search starts further runs, and so needs to keep the data.
    data: Option<Data>,
}

#[wasm_bindgen]
impl Run {
    /// If nothing is held out, the history has the loss on the `fresh` points.
    pub fn plain(points: Points, options: &str, fresh: Option<Points>) -> Result<Self> {
        let options = Options::from_json(&parse(options)?)?;
        let trainer = Trainer::watching(&points.0, options, fresh.as_ref().map(|fresh| &fresh.0))?;
        Ok(Self { search: Search::without_trials(trainer), data: None })
    }

    pub fn search(points: Points, options: &str) -> Result<Self> {
        let options = Options::from_json(&parse(options)?)?;
        Ok(Self { search: Search::new(&points.0, options)?, data: Some(points.0) })
    }

    /// Gives the progress.
    pub fn step(&mut self, count: f64) -> Result<String> {
        let progress = match &self.data {
            Some(data) => self.search.step(data, count as u64)?,
            None => self.search.trainer.step(count as u64),
        };
        let mut fields = vec![
            ("step", progress.step.into()),
            ("totalSteps", progress.total_steps.into()),
            ("epoch", progress.epoch.into()),
            ("loss", progress.loss.into()),
            ("done", Json::Bool(progress.done)),
        ];
        fields.extend(progress.validation_loss.map(|loss| ("validationLoss", loss.into())));
        Ok(Json::object(fields).to_string())
    }

    pub fn model(&self) -> String {
        self.search.trainer.model().to_json()
    }

    /// Three numbers for each checkpoint: its step, its loss, and its held-out loss or NaN.
    pub fn history(&self) -> Vec<f64> {
        let numbers =
            |at: &Checkpoint| [at.step as f64, at.loss, at.held_out_loss.unwrap_or(f64::NAN)];
        self.search.trainer.history().iter().flat_map(numbers).collect()
    }
}
