//! What a search tries, from the textbook line to the most complex network.

use std::ops::Range;

use super::folds::LARGE;
use crate::model::options::{Jitter, LEAST_MIN_SIGMA, Optimizer, Options};

/// A step of SOAP takes about this many times as long as one of Adam.
pub const SOAP_COST: f64 = 2.7;

/// This many rows need no smoothing to be fitted sharply.
pub const MANY: usize = 3000;
/// With fewer rows than this, each radial basis function has about ten, and only a small network can learn from them.
const FEW: usize = 500;

/// What a network is shown. Only a table has more than its own inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Features {
    Own,
    /// It learns what the line leaves over, and can so be as sharp as that line is.
    Line,
    /// Radial basis functions along each input, which let a small network follow many waves.
    Rbf,
}

#[derive(Debug)]
pub struct Candidate {
    /// Each has its own, so that the networks of a stack do not all start alike.
    pub seed: u64,
    /// The tiers are tried in turn, and each is slower than the last.
    pub tier: usize,
    /// Whether the variants of a problem are compared on it.
    pub is_probe: bool,
    /// Whether the next tier is worth trying if this one does well.
    pub leads_on: bool,
    /// The nats a point that it has to gain over the line, to be chosen.
    pub price: f64,
    pub features: Features,
    /// The numbers of rows that it suits.
    pub rows: Range<usize>,
    hidden_units: &'static [usize],
    pub components: usize,
    jitter: Jitter,
    weight_decay: f64,
    steps: u64,
    optimizer: Optimizer,
}

/// The position of Bayesian linear regression among the candidates.
pub const LINE: usize = 0;

/// What the candidates below have unless they say otherwise.
const USUAL: Candidate = Candidate {
    seed: 0,
    tier: 0,
    is_probe: false,
    leads_on: false,
    price: 0.01,
    features: Features::Own,
    rows: 0..usize::MAX,
    hidden_units: &[32],
    components: 3,
    jitter: Jitter { x: 0.0, t: 0.0 },
    weight_decay: 0.03,
    steps: 700,
    optimizer: Optimizer::Adam,
};

const DEEP: Candidate = Candidate { hidden_units: &[32, 32], optimizer: Optimizer::Soap, ..USUAL };
const SHARP: Candidate = Candidate { tier: 2, weight_decay: 0.003, steps: 2500, ..DEEP };

pub const CANDIDATES: [Candidate; 13] = [
    // The line is solved. Its steps only count if it has to be trained, as it is when hidden units are given.
    Candidate {
        is_probe: true,
        price: 0.0,
        hidden_units: &[],
        components: 1,
        weight_decay: 0.0,
        steps: 1000,
        ..USUAL
    },
    Candidate {
        seed: 3,
        features: Features::Line,
        hidden_units: &[16],
        components: 2,
        jitter: Jitter { x: 0.1, t: 0.05 },
        weight_decay: 0.3,
        steps: 600,
        ..USUAL
    },
    Candidate {
        seed: 4,
        is_probe: true,
        jitter: Jitter { x: 0.2, t: 0.1 },
        weight_decay: 0.3,
        ..USUAL
    },
    Candidate {
        seed: 5,
        leads_on: true,
        jitter: Jitter { x: 0.07, t: 0.03 },
        weight_decay: 0.1,
        steps: 2000,
        ..USUAL
    },
    Candidate {
        seed: 6,
        tier: 1,
        jitter: Jitter { x: 0.03, t: 0.01 },
        weight_decay: 0.01,
        steps: 4000,
        ..USUAL
    },
    Candidate {
        seed: 7,
        tier: 1,
        leads_on: true,
        price: 0.04,
        jitter: Jitter { x: 0.02, t: 0.005 },
        ..DEEP
    },
    // More components gain up to 0.1 nats without finding a branch, by squaring a Gaussian's corners.
    Candidate {
        seed: 8,
        tier: 1,
        leads_on: true,
        price: 0.13,
        hidden_units: &[20, 20],
        components: 10,
        jitter: Jitter { x: 0.015, t: 0.01 },
        ..DEEP
    },
    Candidate {
        seed: 9,
        tier: 1,
        leads_on: true,
        price: 0.13,
        features: Features::Rbf,
        rows: FEW..usize::MAX,
        components: 8,
        jitter: Jitter { x: 0.05, t: 0.01 },
        steps: 3000,
        ..USUAL
    },
    Candidate {
        seed: 14,
        tier: 1,
        features: Features::Rbf,
        rows: 0..FEW,
        hidden_units: &[16],
        components: 2,
        jitter: Jitter { x: 0.3, t: 0.1 },
        weight_decay: 0.3,
        ..USUAL
    },
    Candidate { seed: 10, price: 0.05, ..SHARP },
    Candidate {
        seed: 11,
        tier: 2,
        leads_on: true,
        price: 0.14,
        rows: 0..MANY,
        components: 16,
        jitter: Jitter { x: 0.015, t: 0.01 },
        steps: 1300,
        ..DEEP
    },
    Candidate { seed: 12, price: 0.14, rows: MANY..usize::MAX, components: 16, ..SHARP },
    Candidate { seed: 13, tier: 3, price: 0.15, rows: 0..MANY, components: 16, ..SHARP },
];

impl Candidate {
    pub fn is_line(&self) -> bool {
        self.hidden_units.is_empty()
    }

    /// Whether it has a straight line in it. It can then be precise however much it is smoothed.
    pub fn has_line(&self) -> bool {
        self.is_line() || self.features == Features::Line
    }

    /// Its cost, in thousands of Adam's steps.
    pub fn cost(&self) -> f64 {
        self.steps as f64 / 1000.0 * if self.optimizer == Optimizer::Soap { SOAP_COST } else { 1.0 }
    }

    /// More rows can teach more, so they get larger batches, and the sooner the more a network can learn.
    fn batch_size(&self, rows: usize) -> u64 {
        let large_from = match self.tier {
            0 => usize::MAX,
            _ if self.components > 10 => MANY,
            _ => LARGE,
        };
        if rows >= large_from { 256 } else { 64 }
    }

    /// The rows that it is shown in all, of so many, counting each as often as it comes up.
    pub fn work(&self, rows: usize) -> u64 {
        self.steps * self.batch_size(rows)
    }

    /// For a problem of `rows`, of which it trains on `points`. What is `given` stays.
    pub fn options(&self, rows: usize, points: usize, given: Options) -> Options {
        let batch_size = given.batch_size.unwrap_or(self.batch_size(rows));
        // The line's σ is not trained, so nothing pulls it down, and it needs no floor to speak of.
        let is_solved = self.is_line()
            && given.closed_form != Some(false)
            && given.hidden_units.as_ref().is_none_or(Vec::is_empty);
        let floor = Options { min_sigma: is_solved.then_some(LEAST_MIN_SIGMA), ..Options::new() };
        given.or(floor
            .closed_form(is_solved)
            .optimizer(self.optimizer)
            .hidden_units(self.hidden_units.to_vec())
            .components(self.components)
            .homoscedastic(self.is_line())
            .jitter(self.jitter)
            .weight_decay(self.weight_decay)
            .batch_size(batch_size)
            .epochs(self.steps.div_ceil((points as u64).div_ceil(batch_size)))
            .validation(0.0))
    }
}
