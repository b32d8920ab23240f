//! Training.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::model::OpenModel;
use super::{give, method, options};
use crate::error::Result;
use crate::math::lanes::scalars;
use crate::math::random::seed_or_fresh;
use crate::model::options::Options;
use crate::rivals::training::Training;
use crate::train::defaults::resolve;
use crate::train::holdout;
use crate::train::monitor::Checkpoint;
use crate::train::monitor::Progress;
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

#[wasm_bindgen]
pub struct Run(Trainer);

#[wasm_bindgen]
impl Run {
    /// If nothing is held out, the history has the loss on the `fresh` points.
    pub fn plain(points: Points, given: &Ts<Options>, fresh: Option<Points>) -> Result<Self> {
        let fresh = fresh.as_ref().map(|fresh| &fresh.0);
        Trainer::watching(&points.0, options(given)?, fresh).map(Self)
    }

    /// One of a search's trials, which has no history and no notices.
    pub fn trial(points: Points, given: &Ts<Options>) -> Result<Self> {
        Trainer::unwatched(&points.0, options(given)?).map(Self)
    }

    pub fn step(&mut self, count: f64) -> Ts<Progress> {
        give(&self.0.step(count as u64))
    }

    pub fn model(&self) -> OpenModel {
        OpenModel(self.0.model())
    }

    /// Three numbers for each checkpoint: its step, its loss, and its held-out loss or NaN.
    pub fn history(&self) -> Vec<f64> {
        let numbers =
            |at: &Checkpoint| [at.step as f64, at.loss, at.held_out_loss.unwrap_or(f64::NAN)];
        self.0.history().iter().flat_map(numbers).collect()
    }
}

/// Bins, quantiles or a flow, in training.
#[wasm_bindgen]
pub struct RivalRun(Training);

#[wasm_bindgen]
impl RivalRun {
    #[wasm_bindgen(constructor)]
    pub fn new(points: Points, name: &str, of_mixture: &Ts<Options>) -> Result<Self> {
        Training::new(method(name)?, &points.0, &resolve(&points.0, options(of_mixture)?)?)
            .map(Self)
    }

    /// Trains on as far as this share of its run.
    pub fn advance(&mut self, share: f64) {
        self.0.advance((share * self.0.total_steps as f64).round() as u64);
    }

    pub fn weights(&self) -> Vec<f32> {
        scalars(&self.0.rival.weights).to_vec()
    }
}
