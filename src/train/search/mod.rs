//! The one search: rounds of trials that may run side by side, each scored on a fold that it never saw.
//!
//! It knows only the table of candidates and their held-out log-likelihoods. `fit` trains its winner on all the
//! points, and `fit_table` stacks its trials. A round depends only on the rounds before it, so the result does
//! not depend on how many trials run at once.

pub mod candidates;
pub mod folds;
mod stacking;
pub mod threads;
pub mod widening;

use std::ops::Range;

use self::candidates::{CANDIDATES, Candidate, MANY, PROBES};
use self::folds::Folds;
use self::stacking::Evidence;
use crate::data::Data;
use crate::limits;
use crate::math::comparison::{Gain, shortfalls};
use crate::math::statistics::{argmax, sorted_by};
use crate::model::Model;
use crate::model::options::Options;

/// The share of the networks' weight that those which lead on must hold, for the next tier to be tried.
const PROMISING: f64 = 0.4;
/// What a candidate has to add to a stack, in nats a row, for each thousand steps after its first.
const PRICE_IN_A_STACK: f64 = 0.002;
/// By how many standard errors a candidate has to beat the line. On few points, one of several does by one.
const SIGNIFICANT: f64 = 1.5;
/// With fewer held-out points than this, the standard error is itself a guess, and a line is taken.
const FEWEST_JUDGED: usize = 20;
/// The most numbers that one trial is given.
const MOST_VALUES: usize = 8_000_000;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// A weighted mixture of candidates, each trained on every fold.
    Stack,
    /// The one best candidate.
    Best,
    /// The same while a reader waits: on fewer rows, and without the slowest candidates.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    Quick,
}

impl Goal {
    /// Trials use as many folds as it takes to be judged on this many rows.
    fn judged_rows(self) -> usize {
        match self {
            Self::Stack => 600,
            Self::Best => 400,
            Self::Quick => 200,
        }
    }
}

/// One network to train. A variant is a way to pose the problem, such as a target's link or the form of a covariance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub variant: usize,
    pub candidate: usize,
    pub fold: usize,
}

/// The data that a search is about.
pub trait Problem: Sync {
    fn search(&self) -> &Search;

    /// What a trial trains on, and how.
    fn training(&self, trial: Trial) -> (Data, Options);

    /// Scores a trial's model on its fold, and records that in the search.
    fn absorb(&mut self, trial: Trial, model: Model);
}

pub struct Search {
    goal: Goal,
    /// The candidates that suit the problem.
    entrants: Vec<usize>,
    /// For each variant, the nats a point that it has to gain to be taken.
    handicaps: Vec<f64>,
    rows: usize,
    /// For each fold that is used, how much each of its scored rows counts.
    weights: Vec<Vec<f64>>,
    pub trial_folds: usize,
    /// The log-likelihood of each scored row.
    results: Vec<(Trial, Vec<f64>)>,
}

impl Search {
    pub fn new(
        goal: Goal,
        entrants: Vec<usize>,
        handicaps: Vec<f64>,
        folds: &Folds,
        weight: &dyn Fn(usize) -> f64,
    ) -> Self {
        let of_fold = |rows: &Vec<usize>| rows.iter().map(|&n| weight(n)).collect();
        let wanted = goal.judged_rows().div_ceil(folds.scored[0].len().max(1));
        Self {
            goal,
            entrants,
            handicaps,
            rows: folds.of_row.len(),
            weights: folds.scored.iter().map(of_fold).collect(),
            trial_folds: wanted.min(folds.used),
            results: Vec::new(),
        }
    }

    /// The trials that are due, the longest first. There are none once the search is over.
    pub fn next_round(&self) -> Vec<Trial> {
        let trial_folds = 0..self.trial_folds;
        // First the variants are compared, on a few quick candidates.
        let variants = (0..self.handicaps.len()).filter(|_| self.handicaps.len() > 1);
        let mut due: Vec<Trial> =
            variants.flat_map(|v| self.untried(v, &self.probes(), trial_folds.clone())).collect();
        // Then the best climbs the tiers, for as long as more complex networks promise more.
        for tier in 0.. {
            if !due.is_empty() || (tier > 0 && !self.promises_more(tier - 1)) {
                break;
            }
            due = self.untried(self.variant(), &self.tiers(tier..tier + 1), trial_folds.clone());
        }
        // Last, those that earn a place in a stack are trained on the other folds.
        if due.is_empty() && self.goal == Goal::Stack {
            due = self.untried(self.variant(), &self.worth_stacking(), 0..self.weights.len());
        }
        sorted_by(&due, |trial| -(trial.candidate as f64))
    }

    pub fn record(&mut self, trial: Trial, log_p: Vec<f64>) {
        self.results.push((trial, log_p));
    }

    /// The variant whose best probe is the best of all.
    pub fn variant(&self) -> usize {
        let probed = (0..self.handicaps.len()).flat_map(|variant| {
            let scored = self.scored(variant, &self.probes(), self.trial_folds);
            scored.1.into_iter().map(move |log_p| (variant, log_p))
        });
        let (variants, log_p): (Vec<usize>, Vec<Vec<f64>>) = probed.unzip();
        let prices: Vec<f64> = variants.iter().map(|&variant| self.handicaps[variant]).collect();
        if variants.is_empty() { 0 } else { variants[self.leader(&log_p, &prices)] }
    }

    /// The first line, unless the best of the lines clearly beats it, or the best of all clearly beats that.
    pub fn winner(&self) -> usize {
        let (tried, log_p) = self.scored(self.variant(), &self.entrants, self.trial_folds);
        let prices = prices(&tried);
        let lines = tried.iter().take_while(|&&i| CANDIDATES[i].has_line()).count();
        let all = if log_p[0].len() < FEWEST_JUDGED { lines } else { tried.len() };
        let challenge = |holder: usize, among: usize| {
            let leader = self.leader(&log_p[..among], &prices);
            let gain = Gain::of(&log_p[leader], &log_p[holder]);
            if gain.mean - prices[leader] > SIGNIFICANT * gain.standard_error {
                leader
            } else {
                holder
            }
        };
        tried[[lines, all].into_iter().fold(0, challenge)]
    }

    /// Each candidate that has been trained on the first `folds` and earns a weight there, with that weight.
    pub fn stack(&self, folds: usize) -> Vec<(usize, f64)> {
        self.stacked(&self.entrants, folds, &|evidence, _| evidence.weights())
    }

    /// A trial's share of the work, in batches of 64.
    pub fn steps(&self, trial: Trial) -> u64 {
        CANDIDATES[trial.candidate].work(self.rows) / 64
    }

    /// At most how many steps the rounds after this one take.
    pub fn steps_after(&self, round: &[Trial]) -> u64 {
        let folds = if self.goal == Goal::Stack { self.weights.len() } else { self.trial_folds };
        let is_last = round.iter().all(|trial| trial.fold >= self.trial_folds);
        let is_now = |one: &Trial| {
            round.iter().any(|other| (one.candidate, one.fold) == (other.candidate, other.fold))
        };
        let later = self.untried(self.variant(), &self.entrants, 0..folds).into_iter();
        later.filter(|trial| !is_last && !is_now(trial)).map(|trial| self.steps(trial)).sum()
    }

    /// How many points a trial trains on, of so many that are this wide. It would not see more.
    pub fn points(&self, trial: Trial, available: usize, width: usize) -> usize {
        let work = CANDIDATES[trial.candidate].work(self.rows);
        available.min(work as usize).min(MOST_VALUES / width)
    }

    /// Whether the tier after this one is worth its time.
    fn promises_more(&self, tier: usize) -> bool {
        let is_there = self.entrants.iter().any(|&i| CANDIDATES[i].tier > tier);
        // The short runs after the first tier see too little of a large data set to show all that they could gain.
        let leads_on = |i: usize| {
            CANDIDATES[i].tier == tier
                && (CANDIDATES[i].leads_on || (tier > 0 && self.rows >= MANY))
        };
        let mut so_far = self.tiers(0..tier + 1);
        if self.goal == Goal::Stack {
            let stack = self.stacked(&so_far, self.trial_folds, &|evidence, _| evidence.weights());
            let held = |is_counted: &dyn Fn(usize) -> bool| -> f64 {
                stack.iter().filter(|part| is_counted(part.0)).map(|part| part.1).sum()
            };
            return is_there && held(&leads_on) >= PROMISING * held(&|i| !CANDIDATES[i].has_line());
        }
        so_far.retain(|&i| !CANDIDATES[i].has_line());
        let (tried, log_p) = self.scored(self.variant(), &so_far, self.trial_folds);
        let is_led_on = !tried.is_empty() && leads_on(tried[self.leader(&log_p, &prices(&tried))]);
        // Three smooth components may miss both a slight bend and many branches, so either sign will do at first.
        let is_curved = !CANDIDATES[self.winner()].has_line();
        is_there && if tier == 0 { is_led_on || is_curved } else { is_led_on && is_curved }
    }

    /// The candidates that add more to the stack than they cost, as the trials stand, and the line. That costs
    /// next to nothing, and the trials' few rows may lack the rare ones that only it gets right.
    fn worth_stacking(&self) -> Vec<usize> {
        let price = |&i: &usize| PRICE_IN_A_STACK * (CANDIDATES[i].thousands() - 1.0);
        let weigh = |evidence: Evidence, tried: &[usize]| {
            evidence.worthwhile(&tried.iter().map(price).collect::<Vec<f64>>())
        };
        let stack = self.stacked(&self.entrants, self.trial_folds, &weigh);
        let line = self.entrants[0];
        stack.into_iter().map(|(i, _)| i).filter(|&i| i != line).chain([line]).collect()
    }

    fn stacked(&self, among: &[usize], folds: usize, weigh: &Weigh) -> Vec<(usize, f64)> {
        let (tried, log_p) = self.scored(self.variant(), among, folds);
        if tried.is_empty() {
            return Vec::new();
        }
        let weights = weigh(Evidence::new(&log_p, &self.weights[..folds].concat()), &tried);
        tried.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// The position of the best of some log-likelihoods on the trial folds, once each has paid its price.
    fn leader(&self, log_p: &[Vec<f64>], prices: &[f64]) -> usize {
        let behind = shortfalls(log_p, &self.weights[..self.trial_folds].concat());
        argmax(
            &behind.iter().zip(prices).map(|(behind, price)| -behind - price).collect::<Vec<f64>>(),
        )
    }

    /// Those of some candidates that have been trained on the first `folds`, and their log-likelihoods there.
    fn scored(&self, variant: usize, among: &[usize], folds: usize) -> (Vec<usize>, Vec<Vec<f64>>) {
        let of_candidate = |&candidate: &usize| {
            let parts = (0..folds).map(|fold| self.result(Trial { variant, candidate, fold }));
            Some((candidate, parts.collect::<Option<Vec<&[f64]>>>()?.concat()))
        };
        among.iter().filter_map(of_candidate).unzip()
    }

    fn untried(&self, variant: usize, among: &[usize], folds: Range<usize>) -> Vec<Trial> {
        let on_folds =
            |&candidate| folds.clone().map(move |fold| Trial { variant, candidate, fold });
        among.iter().flat_map(on_folds).filter(|&trial| self.result(trial).is_none()).collect()
    }

    fn result(&self, trial: Trial) -> Option<&[f64]> {
        self.results.iter().find(|(other, _)| *other == trial).map(|(_, log_p)| &log_p[..])
    }

    fn tiers(&self, tiers: Range<usize>) -> Vec<usize> {
        self.entrants.iter().copied().filter(|&i| tiers.contains(&CANDIDATES[i].tier)).collect()
    }

    fn probes(&self) -> Vec<usize> {
        PROBES.into_iter().filter(|i| self.entrants.contains(i)).collect()
    }
}

/// From the evidence on some candidates, a weight for each.
type Weigh<'a> = dyn Fn(Evidence, &[usize]) -> Vec<f64> + 'a;

fn prices(candidates: &[usize]) -> Vec<f64> {
    candidates.iter().map(|&i| CANDIDATES[i].price).collect()
}

/// The positions of the candidates that suit so many rows, and are wanted.
pub fn entrants(rows: usize, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<usize> {
    let enters = |candidate: &Candidate| candidate.rows.contains(&rows) && is_wanted(candidate);
    (0..CANDIDATES.len()).filter(|&i| enters(&CANDIDATES[i])).collect()
}

impl Trial {
    /// Each candidate has its own on each fold, so that a stack's networks do not all start alike.
    pub fn seed(self, seed: u64) -> u64 {
        (seed + 1 + (self.candidate * 16 + self.fold) as u64 * 1_000_003) & limits::SEED
    }
}
