//! What a search knows: how likely each candidate made the rows that it never saw, as it would be delivered.

use std::collections::HashMap;

use super::Trial;
use super::candidates::LINE;
use super::folds::Folds;
use super::stacking::mixed;
use super::widening::{Widened, widen};
use crate::math::comparison::{Gain, shortfalls};

/// The line's variance already allows for its own errors. It is widened only if that gains this many standard errors.
const BEYOND_CHANCE: f64 = 2.5;
/// A stack that needs more widening than this has overfitted. More would also inflate the mean of a skewed target.
const WIDEST_STACK: f64 = 1.5;

/// A trial's log-likelihood of each scored row of its fold, with every σ multiplied by a factor.
pub type HeldOut = Box<dyn Fn(f64, Effort) -> Vec<f64> + Send + Sync>;

/// Rough log-likelihoods are good enough to compare one candidate's widenings, but not to compare candidates.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Rough,
    Full,
}

/// One candidate's score on the first `folds`, under one variant.
pub struct Score {
    pub variant: usize,
    pub candidate: usize,
    folds: usize,
    /// Each row's log-likelihood under the networks as they were trained, which is how they enter a stack.
    pub as_trained: Vec<f64>,
    /// The same as the candidate would be delivered alone.
    pub alone: Widened,
}

/// A row that is scored.
struct Row {
    weight: f64,
    group: usize,
}

pub struct Scores {
    /// The scored rows of each fold.
    rows: Vec<Vec<Row>>,
    /// The numbers of folds after which a candidate is scored: those of the trials, and all that a stack uses.
    stages: [usize; 2],
    /// Every trial so far, with its predictions until they are forgotten.
    trials: Vec<(Trial, Option<HeldOut>)>,
    scores: Vec<Score>,
}

impl Scores {
    pub fn new(folds: &Folds, stages: [usize; 2], weight: &dyn Fn(usize) -> f64) -> Self {
        let row = |&n: &usize| Row { weight: weight(n), group: folds.groups[n] };
        let rows = folds.scored.iter().map(|rows| rows.iter().map(row).collect()).collect();
        Self { rows, stages, trials: Vec::new(), scores: Vec::new() }
    }

    /// Scores a candidate once its last trial of a stage is in. It is widened only if it `may_stand_alone`.
    pub fn record(&mut self, trial: Trial, held_out: HeldOut, may_stand_alone: bool) {
        self.trials.push((trial, Some(held_out)));
        let Trial { variant, candidate, .. } = trial;
        for folds in self.stages {
            let is_whole = (0..folds).all(|fold| self.has(Trial { fold, ..trial }));
            if !is_whole || self.of(variant, candidate, folds).is_some() {
                continue;
            }
            let log_p = |factor, effort| self.log_p((variant, candidate, folds), factor, effort);
            let as_trained = log_p(1.0, Effort::Rough);
            let mut alone = Widened { factor: 1.0, log_p: as_trained.clone() };
            if may_stand_alone {
                let wider = widen(&as_trained, &self.weights(folds), f64::MAX, &|factor| {
                    log_p(factor, Effort::Rough)
                });
                if candidate != LINE || self.gain(&wider.log_p, &as_trained).exceeds(BEYOND_CHANCE)
                {
                    alone.factor = wider.factor;
                }
                alone.log_p = log_p(alone.factor, Effort::Full);
            }
            self.scores.push(Score { variant, candidate, folds, as_trained, alone });
        }
    }

    /// Frees the predictions of the candidates that have been scored. Only a stack needs them again.
    pub fn forget_predictions(&mut self) {
        for (trial, held_out) in &mut self.trials {
            let is_own = |score: &Score| {
                (score.variant, score.candidate) == (trial.variant, trial.candidate)
            };
            held_out.take_if(|_| self.scores.iter().any(is_own));
        }
    }

    pub fn has(&self, trial: Trial) -> bool {
        self.trials.iter().any(|(other, _)| *other == trial)
    }

    /// A weighted mixture of candidates, as it would be delivered. Its members cover for each other's errors, so it
    /// is widened as a whole, and by far less than each would be alone. The line is wide enough as it is.
    pub fn of_stack(&self, parts: &[(&Score, f64)]) -> Widened {
        let mix = |log_p: &dyn Fn(&Score) -> Vec<f64>| {
            mixed(&parts.iter().map(|&(score, weight)| (log_p(score), weight)).collect::<Vec<_>>())
        };
        let weights = self.weights(parts[0].0.folds);
        widen(&mix(&|score| score.as_trained.clone()), &weights, WIDEST_STACK, &|factor| {
            mix(&|&Score { variant, candidate, folds, ref as_trained, .. }| match candidate {
                LINE => as_trained.clone(),
                _ => self.log_p((variant, candidate, folds), factor, Effort::Rough),
            })
        })
    }

    fn log_p(
        &self,
        (variant, candidate, folds): (usize, usize, usize),
        factor: f64,
        effort: Effort,
    ) -> Vec<f64> {
        let on_fold = |fold| {
            let found =
                self.trials.iter().find(|(trial, _)| *trial == Trial { variant, candidate, fold });
            found.and_then(|(_, held_out)| held_out.as_ref()).expect("its predictions are kept")(
                factor, effort,
            )
        };
        (0..folds).flat_map(on_fold).collect()
    }

    pub fn of(&self, variant: usize, candidate: usize, folds: usize) -> Option<&Score> {
        let key = (variant, candidate, folds);
        self.scores.iter().find(|score| (score.variant, score.candidate, score.folds) == key)
    }

    /// How much each scored row of the first `folds` counts.
    pub fn weights(&self, folds: usize) -> Vec<f64> {
        self.rows[..folds].iter().flatten().map(|row| row.weight).collect()
    }

    /// The best of some scores on the same folds, once each has paid its price in nats a row.
    pub fn leader<'a>(
        &self,
        scores: &[&'a Score],
        price: &dyn Fn(&Score) -> f64,
    ) -> Option<&'a Score> {
        let log_p: Vec<&[f64]> = scores.iter().map(|score| &score.alone.log_p[..]).collect();
        let behind = shortfalls(&log_p, &self.weights(scores.first()?.folds));
        let costs =
            scores.iter().zip(behind).map(|(&score, behind)| (behind + price(score), score));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, score)| score)
    }

    /// What some log-likelihoods of the first rows gain over others. The rows of a group err together, so they count as one.
    pub fn gain(&self, log_p: &[f64], others: &[f64]) -> Gain {
        let (mut places, mut sums) = (HashMap::new(), Vec::new());
        for ((row, &one), &other) in self.rows.iter().flatten().zip(log_p).zip(others) {
            let place = *places.entry(row.group).or_insert(sums.len());
            sums.resize(places.len(), (0.0, 0.0));
            sums[place].0 += row.weight * Gain::at_point(one, other);
            sums[place].1 += row.weight;
        }
        let gains: Vec<_> = sums.iter().map(|&(sum, weight)| (sum / weight, weight)).collect();
        Gain::averaged(&gains)
    }
}
