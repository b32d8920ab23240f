//! The rule that fills in the options which were left out. It looks only at the data's size.

use super::holdout;
use crate::data::Data;
use crate::error::Result;
use crate::math::random::seed_or_fresh;
use crate::model::options::{
    Covariance, Jitter, Loss, Optimizer, Options, ResolvedOptions, Schedule,
};
use crate::rules::Rules;

/// From here on the data can pin down more components, and needs no smoothing to be fitted sharply.
pub const MANY_POINTS: usize = 3000;

/// How closely a fit follows its points. Jitter, weight decay and a short run all smooth it.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub jitter: Jitter,
    weight_decay: f64,
    pub steps: u64,
    /// Whether a second tanh layer is worth its cost, given enough points.
    pub is_deep: bool,
    pub optimizer: Optimizer,
}

const fn adam([x, t]: [f64; 2], weight_decay: f64, steps: u64, is_deep: bool) -> Recipe {
    Recipe { jitter: Jitter { x, t }, weight_decay, steps, is_deep, optimizer: Optimizer::Adam }
}

/// From a few noisy points to many exact ones. No single recipe serves both. SOAP only gains on sharp data.
pub const RECIPES: [Recipe; 8] = [
    adam([0.2, 0.15], 0.3, 600, false),
    adam([0.1, 0.05], 0.1, 1000, false),
    adam([0.07, 0.03], 0.03, 2500, false),
    adam([0.03, 0.01], 0.01, 4000, false),
    adam([0.02, 0.005], 0.03, 4000, true),
    adam([0.0, 0.0], 0.003, 8000, true),
    Recipe { optimizer: Optimizer::Soap, ..adam([0.015, 0.01], 0.03, 1300, true) },
    Recipe { optimizer: Optimizer::Soap, ..adam([0.0, 0.0], 0.003, 2500, true) },
];

/// The recipe that suits the number of points for each input.
pub fn recipe_for(data: &Data) -> Recipe {
    RECIPES[match data.points() / data.x.ncols() {
        ..100 if data.points() < 200 => 0,
        ..100 => 1,
        100..250 => 2,
        250..1500 => 3,
        1500..10_000 => 4,
        _ => 5,
    }]
}

pub fn resolve(data: &Data, options: Options) -> Result<ResolvedOptions> {
    recipe_for(data).resolve(data, options)
}

impl Recipe {
    pub fn resolve(&self, data: &Data, options: Options) -> Result<ResolvedOptions> {
        options.check()?;
        let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
        let loss = options.loss.unwrap_or(Loss::Likelihood);
        let validation = options.validation.unwrap_or(holdout::default_share(n));
        let optimizer = options.optimizer.unwrap_or(self.optimizer);
        // SOAP's own work is the same for any batch, so a larger one costs it little.
        let is_large = n >= if optimizer == Optimizer::Soap { MANY_POINTS } else { 20_000 };
        let batch_size = options.batch_size.unwrap_or(if is_large { 256 } else { 64 });
        let batches = ((n - holdout::count(n, validation)) as u64).div_ceil(batch_size);
        let hidden_units = options.hidden_units.unwrap_or_else(|| match (self.is_deep, n) {
            (true, 50_000..) => vec![64, 64],
            (true, 500..) => vec![32, 32],
            _ => vec![if d + c == 2 { 20 } else { 32 }],
        });
        Ok(ResolvedOptions {
            components: match loss {
                Loss::SquaredError => 1,
                Loss::Likelihood => {
                    options.components.unwrap_or(if n < MANY_POINTS { 3 } else { 5 })
                }
            },
            // A full covariance has c² outputs, which few data sets can pin down when c is large.
            covariance: options.covariance.unwrap_or(match c {
                1 => Covariance::Isotropic,
                2..=8 => Covariance::Full,
                _ => Covariance::Diagonal,
            }),
            loss,
            optimizer,
            learning_rate: options.learning_rate.unwrap_or(match hidden_units[..] {
                [] | [..=32] => 0.02,
                [..=32, ..=32] if optimizer == Optimizer::Soap => 0.02,
                _ if hidden_units.iter().sum::<usize>() <= 128 => 0.01,
                _ => 0.003,
            }),
            hidden_units,
            schedule: options.schedule.unwrap_or(Schedule::Cosine),
            batch_size,
            epochs: options.epochs.unwrap_or(self.steps.div_ceil(batches)),
            validation,
            jitter: options.jitter.unwrap_or(self.jitter),
            weight_decay: options.weight_decay.unwrap_or(self.weight_decay),
            min_sigma: options.min_sigma.unwrap_or(1e-3),
            seed: seed_or_fresh(options.seed)?,
        })
    }
}
