//! Training.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::model::OpenModel;
use super::{give, options};
use crate::data::Data;
use crate::error::Result;
use crate::math::random::seed_or_fresh;
use crate::model::options::Options;
use crate::train::holdout;
use crate::train::monitor::Checkpoint;
use crate::train::monitor::Progress;
use crate::train::search::{Goal, Search};
use crate::train::trainer::Trainer;

/// A seed from the browser's own randomness, short enough to read out.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32> {
    Ok((seed_or_fresh(None)? % 100_000) as u32)
}

/// The share of a user's own points that a figure holds out.
#[wasm_bindgen(js_name = heldOutShare)]
pub fn held_out_share(points: usize) -> f64 {
    holdout::figure_share(points)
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
    pub fn plain(points: Points, given: &Ts<Options>, fresh: Option<Points>) -> Result<Self> {
        let options = options(given)?;
        let trainer = Trainer::watching(&points.0, options, fresh.as_ref().map(|fresh| &fresh.0))?;
        Ok(Self { search: Search::without_trials(trainer), data: None })
    }

    /// One network of a predictor.
    pub fn member(points: Points, given: &Ts<Options>) -> Result<Self> {
        let trainer = Trainer::unwatched(&points.0, options(given)?)?;
        Ok(Self { search: Search::without_trials(trainer), data: None })
    }

    /// A quick one chooses only the number of components.
    pub fn search(points: Points, given: &Ts<Options>, is_quick: bool) -> Result<Self> {
        let options = options(given)?;
        Ok(Self {
            search: Search::new(
                &points.0,
                options,
                if is_quick { Goal::Components } else { Goal::Fit },
            )?,
            data: Some(points.0),
        })
    }

    pub fn step(&mut self, count: f64) -> Result<Ts<Progress>> {
        let progress = match &self.data {
            Some(data) => self.search.step(data, count as u64)?,
            None => self.search.trainer.step(count as u64),
        };
        Ok(give(&progress))
    }

    /// Whether the trials are over, so that the model has the options that were chosen.
    #[wasm_bindgen(js_name = hasChosen)]
    pub fn has_chosen(&self) -> bool {
        self.search.has_chosen()
    }

    pub fn model(&self) -> OpenModel {
        OpenModel(self.search.trainer.model())
    }

    /// Three numbers for each checkpoint: its step, its loss, and its held-out loss or NaN.
    pub fn history(&self) -> Vec<f64> {
        let numbers =
            |at: &Checkpoint| [at.step as f64, at.loss, at.held_out_loss.unwrap_or(f64::NAN)];
        self.search.trainer.history().iter().flat_map(numbers).collect()
    }
}
