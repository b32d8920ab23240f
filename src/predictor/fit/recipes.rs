//! The networks that are stacked, from heavily smoothed to not at all. No one of them has to be right.

use super::folds::LARGE;
use crate::model::options::{Jitter, Optimizer, Options};

/// A step of SOAP takes about this many times as long as one of Adam.
const SOAP_COST: f64 = 2.7;

#[derive(Debug)]
pub struct Recipe {
    /// A later tier is slower, and is trained only if the one before it did well on held-out rows.
    pub tier: usize,
    hidden_units: &'static [usize],
    components: usize,
    jitter: [f64; 2],
    weight_decay: f64,
    steps: u64,
    optimizer: Optimizer,
    pub has_rbf: bool,
    /// Whether it learns what a straight line leaves over. It can then be as sharp as that line is.
    pub has_line: bool,
}

const fn recipe(
    tier: usize,
    hidden_units: &'static [usize],
    components: usize,
    jitter: [f64; 2],
    weight_decay: f64,
    steps: u64,
) -> Recipe {
    Recipe {
        tier,
        hidden_units,
        components,
        jitter,
        weight_decay,
        steps,
        optimizer: Optimizer::Adam,
        has_rbf: false,
        has_line: false,
    }
}

pub const RECIPES: [Recipe; 8] = [
    recipe(0, &[32], 3, [0.2, 0.1], 0.3, 700),
    Recipe { has_line: true, ..recipe(0, &[], 1, [0.0, 0.02], 1.0, 200) },
    Recipe { has_line: true, ..recipe(0, &[16], 2, [0.1, 0.05], 0.3, 600) },
    recipe(0, &[32], 3, [0.07, 0.03], 0.1, 2000),
    recipe(1, &[32], 8, [0.02, 0.01], 0.03, 4000),
    recipe(1, &[32, 32], 3, [0.02, 0.005], 0.03, 4000),
    Recipe { has_rbf: true, ..recipe(1, &[32], 8, [0.05, 0.01], 0.03, 3000) },
    Recipe { optimizer: Optimizer::Soap, ..recipe(2, &[32, 32], 3, [0.0, 0.0], 0.003, 3000) },
];

/// The recipes on which the links are compared: one that bends, and the straight line.
pub const LINK_TRIALS: [usize; 2] = [0, 1];

impl Recipe {
    /// Its cost, in thousands of Adam's steps. The more it takes, the more closely it follows its rows.
    pub fn thousands(&self) -> f64 {
        self.steps as f64 / 1000.0 * if self.optimizer == Optimizer::Soap { SOAP_COST } else { 1.0 }
    }

    /// A larger table can teach more, so it gets larger batches.
    pub fn batch_size(&self, rows: usize) -> u64 {
        if self.tier > 0 && rows >= LARGE { 256 } else { 64 }
    }

    /// The rows that it is shown in all, counting each as often as it comes up.
    pub fn work(&self, rows: usize) -> u64 {
        self.steps * self.batch_size(rows)
    }

    /// For a table of `rows`, of which it trains on `points`.
    pub fn options(&self, rows: usize, points: usize) -> Options {
        let ([x, t], batch_size) = (self.jitter, self.batch_size(rows));
        Options::new()
            .optimizer(self.optimizer)
            .hidden_units(self.hidden_units.to_vec())
            .components(self.components)
            .jitter(Jitter { x, t })
            .weight_decay(self.weight_decay)
            .batch_size(batch_size)
            .epochs(self.steps.div_ceil((points as u64).div_ceil(batch_size)))
            .validation(0.0)
    }
}
