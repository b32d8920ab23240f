//! What a search knows: how likely each candidate made the rows that it never saw, as it would be delivered.

use std::collections::HashMap;

use super::Trial;
use super::folds::Folds;
use super::widening::best_widening;
use crate::math::comparison::{Gain, shortfalls};

/// A trial's log-likelihood of each scored row of its fold, with every σ multiplied by a factor.
pub type HeldOut = Box<dyn Fn(f64) -> Vec<f64> + Send + Sync>;

/// One candidate's score on the first `folds`, under one variant.
pub struct Score {
    pub variant: usize,
    pub candidate: usize,
    folds: usize,
    /// The factor on every σ that makes those rows likeliest, and each row's log-likelihood with it.
    pub widening: f64,
    pub log_p: Vec<f64>,
}

/// A row that is scored.
struct Row {
    weight: f64,
    group: usize,
}

pub struct Scores {
    /// The scored rows of each fold.
    rows: Vec<Vec<Row>>,
    /// A candidate is scored once it has been trained on the first so many folds, and again on the second.
    stages: [usize; 2],
    recorded: Vec<Trial>,
    /// The trials of candidates that are yet to reach the last stage.
    waiting: Vec<(Trial, HeldOut)>,
    scores: Vec<Score>,
}

impl Scores {
    pub fn new(folds: &Folds, stages: [usize; 2], weight: &dyn Fn(usize) -> f64) -> Self {
        let row = |&n: &usize| Row { weight: weight(n), group: folds.groups[n] };
        let rows = folds.scored.iter().map(|rows| rows.iter().map(row).collect()).collect();
        Self { rows, stages, recorded: Vec::new(), waiting: Vec::new(), scores: Vec::new() }
    }

    pub fn record(&mut self, trial: Trial, held_out: HeldOut) {
        self.recorded.push(trial);
        self.waiting.push((trial, held_out));
        let Trial { variant, candidate, .. } = trial;
        for folds in self.stages {
            let on_fold = |fold| {
                let found =
                    self.waiting.iter().find(|(other, _)| *other == Trial { fold, ..trial });
                found.map(|(_, held_out)| held_out)
            };
            let Some(all) = (0..folds).map(on_fold).collect::<Option<Vec<_>>>() else { return };
            if self.of(variant, candidate, folds).is_none() {
                let log_p = |factor| all.iter().flat_map(|held_out| held_out(factor)).collect();
                let (widening, log_p) = best_widening(&self.weights(folds), &log_p);
                self.scores.push(Score { variant, candidate, folds, widening, log_p });
            }
        }
        self.waiting.retain(|(other, _)| (other.variant, other.candidate) != (variant, candidate));
    }

    pub fn has(&self, trial: Trial) -> bool {
        self.recorded.contains(&trial)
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
        let log_p: Vec<&[f64]> = scores.iter().map(|score| &score.log_p[..]).collect();
        let behind = shortfalls(&log_p, &self.weights(scores.first()?.folds));
        let costs =
            scores.iter().zip(behind).map(|(&score, behind)| (behind + price(score), score));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, score)| score)
    }

    /// What some log-likelihoods gain over a score. The rows of a group err together, so they count as one.
    pub fn gain(&self, log_p: &[f64], over: &Score) -> Gain {
        let (mut places, mut sums) = (HashMap::new(), Vec::new());
        for (n, row) in self.rows[..over.folds].iter().flatten().enumerate() {
            let place = *places.entry(row.group).or_insert(sums.len());
            sums.resize(places.len(), (0.0, 0.0));
            sums[place].0 += row.weight * Gain::at_point(log_p[n], over.log_p[n]);
            sums[place].1 += row.weight;
        }
        Gain::averaged(
            &sums.iter().map(|&(sum, weight)| (sum / weight, weight)).collect::<Vec<_>>(),
        )
    }
}
