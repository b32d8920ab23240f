//! The networks that a search tries, from the simplest to the most complex.

use std::ops::Range;

use super::folds::LARGE;
use crate::model::options::{Jitter, Optimizer, Options};

/// A step of SOAP takes about this many times as long as one of Adam.
pub const SOAP_COST: f64 = 2.7;

/// This many rows need no smoothing to be fitted sharply.
pub const MANY: usize = 3000;

/// What a network is shown. Only a table has more than its own inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Features {
    Own,
    /// It learns what a least-squares line leaves over, and can so be as sharp as that line is.
    Line,
    /// Radial basis functions along each input, which let a small network follow many waves.
    Rbf,
}

#[derive(Debug)]
pub struct Candidate {
    /// The tiers are tried in turn, and each is slower than the last.
    pub tier: usize,
    /// Whether the next tier is worth trying if this one does well.
    pub leads_on: bool,
    /// The nats a point that it has to gain over a line, to be chosen.
    pub price: f64,
    pub hidden_units: &'static [usize],
    pub components: usize,
    jitter: [f64; 2],
    weight_decay: f64,
    steps: u64,
    optimizer: Optimizer,
    pub homoscedastic: bool,
    pub features: Features,
    /// The numbers of rows that it suits.
    pub rows: Range<usize>,
}

/// A row's columns are its tier and price; its layers and components; its jitter, weight decay and steps.
const fn row(
    (tier, price): (usize, f64),
    (hidden_units, components): (&'static [usize], usize),
    (jitter, weight_decay, steps): ([f64; 2], f64, u64),
) -> Candidate {
    Candidate {
        tier,
        leads_on: false,
        price,
        hidden_units,
        components,
        jitter,
        weight_decay,
        steps,
        optimizer: Optimizer::Adam,
        homoscedastic: false,
        features: Features::Own,
        rows: 0..usize::MAX,
    }
}

#[rustfmt::skip]
pub const CANDIDATES: [Candidate; 14] = [
    row((0, 0.00), (&[], 1),        ([0.0, 0.0],    0.0,   1000)).homoscedastic(),
    // Jitter shrinks a line's slopes as ridge regression does. This much leaves it nearly flat.
    row((0, 0.00), (&[], 1),        ([3.0, 0.0],    0.0,   400)).homoscedastic(),
    row((0, 0.00), (&[], 1),        ([0.0, 0.02],   1.0,   200)).on(Features::Line),
    row((0, 0.01), (&[16], 2),      ([0.1, 0.05],   0.3,   600)).on(Features::Line),
    row((0, 0.01), (&[32], 3),      ([0.2, 0.1],    0.3,   700)),
    row((0, 0.01), (&[32], 3),      ([0.07, 0.03],  0.1,   2000)).leading_on(),
    row((1, 0.01), (&[32], 3),      ([0.03, 0.01],  0.01,  4000)),
    row((1, 0.04), (&[32, 32], 3),  ([0.02, 0.005], 0.03,  700)).by_soap().leading_on(),
    // More components gain up to 0.1 nats without finding a branch, by squaring a Gaussian's corners.
    row((1, 0.13), (&[20, 20], 10), ([0.015, 0.01], 0.03,  700)).by_soap().leading_on(),
    row((1, 0.13), (&[32], 8),      ([0.05, 0.01],  0.03,  3000)).on(Features::Rbf).leading_on(),
    row((2, 0.05), (&[32, 32], 3),  ([0.0, 0.0],    0.003, 2500)).by_soap(),
    row((2, 0.14), (&[32, 32], 16), ([0.015, 0.01], 0.03,  1300)).by_soap().for_rows(0..MANY).leading_on(),
    row((2, 0.14), (&[32, 32], 16), ([0.0, 0.0],    0.003, 2500)).by_soap().for_rows(MANY..usize::MAX),
    row((3, 0.15), (&[32, 32], 16), ([0.0, 0.0],    0.003, 2500)).by_soap().for_rows(0..MANY),
];

/// The candidates on which the variants of a problem are compared: the lines, and one network that bends.
pub const PROBES: [usize; 3] = [0, 2, 4];

impl Candidate {
    const fn homoscedastic(self) -> Self {
        Self { homoscedastic: true, ..self }
    }

    const fn on(self, features: Features) -> Self {
        Self { features, ..self }
    }

    const fn leading_on(self) -> Self {
        Self { leads_on: true, ..self }
    }

    const fn by_soap(self) -> Self {
        Self { optimizer: Optimizer::Soap, ..self }
    }

    const fn for_rows(self, rows: Range<usize>) -> Self {
        Self { rows, ..self }
    }

    /// Whether it has a straight line in it. It can then be precise however much it is smoothed.
    pub fn has_line(&self) -> bool {
        self.hidden_units.is_empty() || self.features == Features::Line
    }

    pub fn is_least_squares(&self) -> bool {
        self.homoscedastic && self.jitter == [0.0; 2]
    }

    /// Its cost, in thousands of Adam's steps.
    pub fn thousands(&self) -> f64 {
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
        let [x, t] = self.jitter;
        let batch_size = given.batch_size.unwrap_or(self.batch_size(rows));
        given.or(Options::new()
            .optimizer(self.optimizer)
            .hidden_units(self.hidden_units.to_vec())
            .components(self.components)
            .homoscedastic(self.homoscedastic)
            .jitter(Jitter { x, t })
            .weight_decay(self.weight_decay)
            .batch_size(batch_size)
            .epochs(self.steps.div_ceil((points as u64).div_ceil(batch_size)))
            .validation(0.0))
    }
}
