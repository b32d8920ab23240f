//! Training.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::kept::{Kept, pack_history};
use super::{give, method, options, work_for};
use crate::checks::rules::Rules;
use crate::figures::rivals::training::Training;
use crate::math::lanes::scalars;
use crate::math::random::seed_or_fresh;
use crate::math::statistics::mean_and_sd;
use crate::messages::error::Result;
use crate::model::options::Options;
use crate::train::annealing::SIGMAS;
use crate::train::defaults::resolve;
use crate::train::holdout;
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

/// Throws if an option is out of range.
#[wasm_bindgen(js_name = checkFitOptions)]
pub fn check_fit_options(given: &Ts<Options>) -> Result<()> {
    options(given)?.check()
}

/// σ at the first step and at the last of an annealed run on these targets.
#[wasm_bindgen(js_name = annealedSigmas)]
pub fn annealed_sigmas(t: &[f64]) -> Vec<f64> {
    let (_, sd) = mean_and_sd(ndarray::aview1(t));
    SIGMAS.map(|sigma| sigma * sd).to_vec()
}

#[wasm_bindgen]
pub struct OpenTrainer(Trainer);

#[wasm_bindgen]
impl OpenTrainer {
    /// If nothing is held out, the history has the loss on the `fresh` points.
    pub fn watched(points: Points, given: &Ts<Options>, fresh: Option<Points>) -> Result<Self> {
        let fresh = fresh.as_ref().map(|fresh| &fresh.0);
        Trainer::watching(&points.0, options(given)?, fresh).map(Self)
    }

    /// For one of a search's trials, which has no history and no notices.
    pub fn trial(points: Points, given: &Ts<Options>) -> Result<Self> {
        Trainer::unwatched(&points.0, options(given)?).map(Self)
    }

    /// Before the first step: the components get equal weights, and one σ that falls as the run goes on.
    pub fn anneal(&mut self) {
        self.0.anneal();
    }

    pub fn step(&mut self, count: f64) -> Ts<Progress> {
        give(&self.0.step(count as u64))
    }

    pub fn model(&self) -> Kept {
        Kept::of(self.0.model())
    }
}

/// Networks that advance together, each by the same share of its steps. The first is the main one.
#[wasm_bindgen]
#[derive(Default)]
pub struct Trainers {
    trainers: Vec<Trainer>,
    rivals: Vec<Training>,
    /// How far they are, in the main one's steps. It counts on after that one has diverged.
    step: u64,
}

#[wasm_bindgen]
impl Trainers {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, trainer: OpenTrainer) {
        self.trainers.push(trainer.0);
    }

    /// Bins, quantiles or a flow.
    #[wasm_bindgen(js_name = addRival)]
    pub fn add_rival(
        &mut self,
        points: Points,
        name: &str,
        of_mixture: &Ts<Options>,
    ) -> Result<()> {
        let of_mixture = resolve(&points.0, options(of_mixture)?)?;
        self.rivals.push(Training::new(method(name)?, &points.0, &of_mixture)?);
        Ok(())
    }

    pub fn copy(&self) -> Self {
        let trainers = self.trainers.iter().map(Trainer::copy).collect();
        Self { trainers, rivals: self.rivals.clone(), step: self.step }
    }

    #[wasm_bindgen(getter)]
    pub fn step(&self) -> f64 {
        self.step as f64
    }

    /// Trains towards a step for about `budget` milliseconds. Gives whether they have got that far.
    pub fn advance(&mut self, to: f64, budget: f64) -> Result<bool> {
        let total = self.trainers[0].step(0).total_steps;
        let goal = (to as u64).min(total);
        work_for(budget, &mut |steps| {
            self.step += steps.min(goal.saturating_sub(self.step));
            let due = |steps: u64| (self.step as f64 / total as f64 * steps as f64).round() as u64;
            for trainer in &mut self.trainers {
                let Progress { step, total_steps, .. } = trainer.step(0);
                trainer.step(due(total_steps).saturating_sub(step));
            }
            self.rivals.iter_mut().for_each(|rival| rival.advance(due(rival.total_steps)));
            Ok(self.step >= goal)
        })?;
        Ok(self.step >= goal)
    }

    pub fn progress(&mut self, index: usize) -> Ts<Progress> {
        give(&self.trainers[index].step(0))
    }

    pub fn model(&self, index: usize) -> Kept {
        Kept::of(self.trainers[index].model())
    }

    pub fn history(&self, index: usize) -> Vec<f64> {
        pack_history(self.trainers[index].history())
    }

    #[wasm_bindgen(js_name = rivalWeights)]
    pub fn rival_weights(&self, index: usize) -> Vec<f32> {
        scalars(&self.rivals[index].rival.weights).to_vec()
    }
}
