//! The one search: rounds of trials that may run side by side, each scored on a fold that it never saw.
//!
//! It knows only the table of candidates and their held-out log-likelihoods. The first candidate is Bayesian linear
//! regression, and it stands unless networks clearly beat it. `fit` trains the winner on all the points, and
//! `fit_table` stacks the trials. A round depends only on the rounds before it, so the result does not depend on how
//! many trials run at once.

pub mod candidates;
pub mod driver;
pub mod folds;
pub mod scores;
mod stacking;
pub mod threads;
mod widening;

use std::ops::Range;

use self::candidates::{CANDIDATES, Candidate, LINE, MANY};
use self::folds::Folds;
use self::scores::{HeldOut, Score, Scores};
use self::stacking::Likelihoods;
use crate::checks::limits;
use crate::data::Data;
use crate::math::comparison::shortfalls;
use crate::math::statistics::{order, sorted_by};
use crate::model::Model;
use crate::model::options::Options;

/// The share of the networks' weight that those which lead on must hold, for the next tier to be tried.
const PROMISING: f64 = 0.4;
/// And at first, their share of the whole stack. Beside a line that is right, a network gets less by chance.
const LEAST_PROMISE: f64 = 0.15;
/// If less smoothing gains this many nats a point, the smoothing that is left may still hide a slight bend in a line.
const BLURRED: f64 = 0.2;
/// What a candidate has to add to a stack, in nats a row, for each thousand steps after its first.
const PRICE_IN_A_STACK: f64 = 0.002;
/// By how many standard errors the networks have to beat the line. On few points, one of several does by one.
const SIGNIFICANT: f64 = 1.5;
/// A stack may also beat it by this many nats in all, which chance does once in e⁵ = 150 times. A stack's gain often
/// lies in a few rows far out, and is then never many standard errors.
const DECISIVE: f64 = 5.0;
/// With fewer held-out points than this, the standard error is itself a guess, and the line is taken.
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
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the figures ask for it"))]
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
    /// The candidates that suit the problem, the line first.
    eligible: Vec<usize>,
    /// For each variant, the nats a point that it has to gain to be taken.
    handicaps: Vec<f64>,
    rows: usize,
    /// Every candidate is tried on the first so many folds, and those of a stack on all that are used.
    pub trial_folds: usize,
    last_folds: usize,
    /// The nats a row that the line is known to miss, since its errors are alike at neighbouring values of an input.
    pub missed_by_line: f64,
    /// Whether no Gaussian can fit the target, so that the line may join a stack but is not preferred to one.
    pub has_point_mass: bool,
    scores: Scores,
}

/// Some candidates of one variant, each with its weight, and the factor on every σ of their networks, or of a
/// line that is alone.
pub struct Stack {
    pub variant: usize,
    pub parts: Vec<(usize, f64)>,
    pub widening: f64,
}

impl Search {
    pub fn new(
        goal: Goal,
        eligible: Vec<usize>,
        handicaps: Vec<f64>,
        folds: &Folds,
        weight: &dyn Fn(usize) -> f64,
    ) -> Self {
        let trial_folds = goal.judged_rows().div_ceil(folds.scored[0].len().max(1)).min(folds.used);
        let last_folds = if goal == Goal::Stack { folds.used } else { trial_folds };
        let scores = Scores::new(folds, [trial_folds, last_folds], weight);
        Self {
            goal,
            eligible,
            handicaps,
            rows: folds.of_row.len(),
            trial_folds,
            last_folds,
            missed_by_line: 0.0,
            has_point_mass: false,
            scores,
        }
    }

    /// The trials that are due, the longest first. There are none once the search is over.
    pub fn next_round(&self) -> Vec<Trial> {
        let trial_folds = 0..self.trial_folds;
        // First the variants are compared, on the quick candidates that are probes.
        let probes = self.eligible(&|candidate| candidate.is_probe);
        let variants = (0..self.handicaps.len()).filter(|_| self.handicaps.len() > 1);
        let mut due: Vec<Trial> =
            variants.flat_map(|v| self.untried(v, &probes, trial_folds.clone())).collect();
        // Then the best climbs the tiers, for as long as more complex networks promise more.
        let variant = self.variant();
        for tier in 0.. {
            if !due.is_empty() || (tier > 0 && !self.promises_more(tier - 1)) {
                break;
            }
            let among = self.eligible(&|candidate| candidate.tier == tier);
            due = self.untried(variant, &among, trial_folds.clone());
        }
        // Last, those that earn a place in a stack are trained on the other folds.
        if due.is_empty() && self.last_folds > self.trial_folds {
            due = self.untried(variant, &self.worth_stacking(), 0..self.last_folds);
        }
        sorted_by(&due, |trial| -(trial.candidate as f64))
    }

    pub fn record(&mut self, trial: Trial, held_out: HeldOut) {
        let may_stand_alone = self.goal != Goal::Stack || CANDIDATES[trial.candidate].is_probe;
        self.scores.record(trial, held_out, may_stand_alone);
        if self.goal != Goal::Stack {
            self.scores.forget_predictions();
        }
    }

    /// The best of the candidates that clearly beat the line, or else the line.
    pub fn winner(&self) -> &Score {
        let line = self.best(&[LINE], self.trial_folds).expect("the line is tried first");
        let price = |score: &Score| CANDIDATES[score.candidate].price;
        let mut better = self.scored(&self.eligible, self.trial_folds);
        better.retain(|score| self.beats(&score.alone.log_p, price(score), line));
        self.scores.leader(&better, &price).unwrap_or(line)
    }

    /// The stack of the candidates that have been trained on the first `folds`, if it clearly beats the line, and
    /// otherwise the line alone.
    pub fn stack(&self, folds: usize) -> Stack {
        let line = self.best(&[LINE], folds).expect("the line is tried first");
        let parts = self.stacked(&self.eligible, folds, &|likelihoods, _| likelihoods.weights());
        let delivered = self.scores.of_stack(&parts);
        let (parts, widening) = match self.beats(&delivered.log_p, 0.0, line) {
            true => (parts, delivered.factor),
            false => (vec![(line, 1.0)], line.alone.factor),
        };
        let weighted = parts.iter().map(|&(score, weight)| (score.candidate, weight));
        Stack { variant: parts[0].0.variant, parts: weighted.collect(), widening }
    }

    /// A trial's share of the work, in batches of 64.
    pub fn steps(&self, trial: Trial) -> u64 {
        CANDIDATES[trial.candidate].work(self.rows) / 64
    }

    /// At most how many steps the rounds after this one take.
    pub fn steps_after(&self, round: &[Trial]) -> u64 {
        let is_last = round.iter().all(|trial| trial.fold >= self.trial_folds);
        let is_now = |one: &Trial| {
            round.iter().any(|other| (one.candidate, one.fold) == (other.candidate, other.fold))
        };
        let later = self.untried(self.variant(), &self.eligible, 0..self.last_folds).into_iter();
        later.filter(|trial| !is_last && !is_now(trial)).map(|trial| self.steps(trial)).sum()
    }

    /// How many points a trial trains on, of so many that are this wide. It would not see more.
    pub fn points(&self, trial: Trial, available: usize, width: usize) -> usize {
        let work = CANDIDATES[trial.candidate].work(self.rows);
        available.min(work as usize).min(MOST_VALUES / width)
    }

    /// Whether these held-out log-likelihoods are clearly above the line's, once they have paid their price.
    fn beats(&self, log_p: &[f64], price: f64, line: &Score) -> bool {
        let gain = self.scores.gain(log_p, &line.alone.log_p);
        let is_decisive = self.goal == Goal::Stack && gain.total > DECISIVE;
        let is_significant = gain.mean - price > SIGNIFICANT * gain.standard_error;
        log_p.len() >= FEWEST_JUDGED && (is_significant || is_decisive || self.has_point_mass)
    }

    /// The variant that the networks are tried under: the one with the best probe or, for a stack, with the best
    /// mixture of them.
    fn variant(&self) -> usize {
        let probes = self.eligible(&|candidate| candidate.is_probe);
        if self.goal != Goal::Stack {
            return self.best(&probes, self.trial_folds).map_or(0, |score| score.variant);
        }
        let mixture = |variant| {
            let part =
                |&i| Some((self.scores.of(variant, i, self.trial_folds)?.alone.log_p.clone(), 1.0));
            Some(stacking::mixed(&probes.iter().map(part).collect::<Option<Vec<_>>>()?))
        };
        let Some(all) = (0..self.handicaps.len()).map(mixture).collect::<Option<Vec<_>>>() else {
            return 0;
        };
        let log_p: Vec<&[f64]> = all.iter().map(Vec::as_slice).collect();
        order(&shortfalls(&log_p, &self.scores.weights(self.trial_folds)))[0]
    }

    /// The best of some candidates under any variant.
    fn best(&self, among: &[usize], folds: usize) -> Option<&Score> {
        let of_variant =
            |variant| among.iter().filter_map(move |&i| self.scores.of(variant, i, folds));
        let scores: Vec<&Score> = (0..self.handicaps.len()).flat_map(of_variant).collect();
        self.scores.leader(&scores, &|score| self.handicaps[score.variant])
    }

    /// Whether the tier after this one is worth its time.
    fn promises_more(&self, tier: usize) -> bool {
        // The short runs after the first tier see too little of a large data set to show all that they could gain.
        let leads_on = |candidate: &Candidate| {
            candidate.tier == tier && (candidate.leads_on || (tier > 0 && self.rows >= MANY))
        };
        // Whether the best network that has no line in it leads on, once those that do have paid this much more.
        let is_led_on = |extra: f64| {
            let networks =
                self.eligible(&|candidate| candidate.tier <= tier && !candidate.has_line());
            let price = |score: &Score| {
                let candidate = &CANDIDATES[score.candidate];
                candidate.price + if leads_on(candidate) { extra } else { 0.0 }
            };
            let leader = self.scores.leader(&self.scored(&networks, self.trial_folds), &price);
            leader.is_some_and(|leader| leads_on(&CANDIDATES[leader.candidate]))
        };
        if self.eligible(&|candidate| candidate.tier > tier).is_empty() {
            return false;
        } else if self.goal != Goal::Stack {
            // Three smooth components may miss both a slight bend and many branches, so either sign will do at first.
            let is_curved = self.winner().candidate != LINE;
            return if tier == 0 {
                is_curved || is_led_on(BLURRED)
            } else {
                is_curved && is_led_on(0.0)
            };
        }
        let so_far = self.eligible(&|candidate| candidate.tier <= tier);
        let stack =
            self.stacked(&so_far, self.trial_folds, &|likelihoods, _| likelihoods.weights());
        let held = |is_counted: &dyn Fn(&Candidate) -> bool| -> f64 {
            let counted = stack.iter().filter(|part| is_counted(&CANDIDATES[part.0.candidate]));
            counted.map(|(_, weight)| weight).sum()
        };
        let is_promising = held(&leads_on) >= PROMISING * held(&|candidate| !candidate.has_line());
        if tier > 0 {
            return is_promising;
        }
        // Quick waves are too much for the first tier, which then gains less than the line is known to miss.
        let has_waves = || {
            let line = &self.scored(&[LINE], self.trial_folds)[0].alone.log_p;
            self.scores.gain(&self.scores.of_stack(&stack).log_p, line).mean < self.missed_by_line
        };
        (is_promising && (held(&leads_on) >= LEAST_PROMISE || is_led_on(BLURRED)))
            || (self.missed_by_line > 0.0 && has_waves())
    }

    /// The candidates that add more to the stack than they cost, as the trials stand.
    fn worth_stacking(&self) -> Vec<usize> {
        let price = |score: &&Score| PRICE_IN_A_STACK * (CANDIDATES[score.candidate].cost() - 1.0);
        let weigh = |likelihoods: Likelihoods, tried: &[&Score]| {
            likelihoods.worthwhile(&tried.iter().map(price).collect::<Vec<f64>>())
        };
        let stack = self.stacked(&self.eligible, self.trial_folds, &weigh);
        stack.into_iter().map(|(score, _)| score.candidate).collect()
    }

    fn stacked(&self, among: &[usize], folds: usize, weigh: &Weigh) -> Vec<(&Score, f64)> {
        let tried = self.scored(among, folds);
        let log_p: Vec<&[f64]> = tried.iter().map(|score| &score.as_trained[..]).collect();
        let weights = weigh(Likelihoods::new(&log_p, &self.scores.weights(folds)), &tried);
        tried.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0).collect()
    }

    /// The scores of those of some candidates that have been trained on the first `folds`, under the best variant.
    fn scored(&self, among: &[usize], folds: usize) -> Vec<&Score> {
        let variant = self.variant();
        among.iter().filter_map(|&candidate| self.scores.of(variant, candidate, folds)).collect()
    }

    fn untried(&self, variant: usize, among: &[usize], folds: Range<usize>) -> Vec<Trial> {
        let on_folds =
            |&candidate| folds.clone().map(move |fold| Trial { variant, candidate, fold });
        among.iter().flat_map(on_folds).filter(|&trial| !self.scores.has(trial)).collect()
    }

    fn eligible(&self, is_wanted: &dyn Fn(&Candidate) -> bool) -> Vec<usize> {
        self.eligible.iter().copied().filter(|&i| is_wanted(&CANDIDATES[i])).collect()
    }
}

/// From the held-out likelihoods of some candidates, a weight for each.
type Weigh<'a> = dyn Fn(Likelihoods, &[&Score]) -> Vec<f64> + 'a;

/// The positions of the line, and of the networks that suit so many rows and are wanted.
pub fn eligible(rows: usize, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<usize> {
    let enters = |candidate: &Candidate| candidate.rows.contains(&rows) && is_wanted(candidate);
    (0..CANDIDATES.len()).filter(|&i| i == LINE || enters(&CANDIDATES[i])).collect()
}

impl Trial {
    /// Each candidate has its own on each fold.
    pub fn seed(self, seed: u64) -> u64 {
        let own = CANDIDATES[self.candidate].seed * 16 + self.fold as u64;
        (seed + 1 + own * 1_000_003) & limits::SEED
    }
}
