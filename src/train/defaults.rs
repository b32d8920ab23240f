//! The rule that fills in the options which were left out. It looks only at the data's size.

use super::holdout;
use crate::data::Data;
use crate::error::Result;
use crate::math::random::seed_or_fresh;
use crate::model::options::{Covariance, Jitter, Loss, Options, ResolvedOptions, Schedule};
use crate::rules::Rules;

/// How closely a fit follows its points. Jitter, weight decay and a short run all smooth it.
pub struct Recipe {
    jitter: Jitter,
    weight_decay: f64,
    steps: u64,
    /// Whether a second tanh layer is worth its cost, given enough points.
    is_deep: bool,
}

/// From a few noisy points to many exact ones. No single recipe serves both.
pub const RECIPES: [Recipe; 6] = [
    Recipe { jitter: Jitter { x: 0.2, t: 0.15 }, weight_decay: 0.3, steps: 600, is_deep: false },
    Recipe { jitter: Jitter { x: 0.1, t: 0.05 }, weight_decay: 0.1, steps: 1000, is_deep: false },
    Recipe { jitter: Jitter { x: 0.07, t: 0.03 }, weight_decay: 0.03, steps: 2500, is_deep: false },
    Recipe { jitter: Jitter { x: 0.03, t: 0.01 }, weight_decay: 0.01, steps: 4000, is_deep: false },
    Recipe { jitter: Jitter { x: 0.02, t: 0.005 }, weight_decay: 0.03, steps: 4000, is_deep: true },
    Recipe { jitter: Jitter { x: 0.0, t: 0.0 }, weight_decay: 0.003, steps: 8000, is_deep: true },
];

/// Fills in `options` from the recipe that suits the number of points for each input.
pub fn resolve(data: &Data, options: Options) -> Result<ResolvedOptions> {
    let density = data.points() / data.x.ncols();
    let rung = match density {
        ..100 if data.points() < 200 => 0,
        ..100 => 1,
        100..250 => 2,
        250..1500 => 3,
        1500..10_000 => 4,
        _ => 5,
    };
    RECIPES[rung].resolve(data, options)
}

impl Recipe {
    pub fn resolve(&self, data: &Data, options: Options) -> Result<ResolvedOptions> {
        options.check()?;
        let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
        let loss = options.loss.unwrap_or(Loss::Likelihood);
        let validation = options.validation.unwrap_or(holdout::default_share(n));
        let batch_size = options.batch_size.unwrap_or(if n < 20_000 { 64 } else { 256 });
        let batches = ((n - holdout::count(n, validation)) as u64).div_ceil(batch_size);
        let hidden_units = options.hidden_units.unwrap_or_else(|| match (self.is_deep, n) {
            (true, 50_000..) => vec![64, 64],
            (true, 500..) => vec![32, 32],
            _ => vec![if d + c == 2 { 20 } else { 32 }],
        });
        Ok(ResolvedOptions {
            components: match loss {
                Loss::SquaredError => 1,
                Loss::Likelihood => options.components.unwrap_or(if n < 3000 { 3 } else { 5 }),
            },
            // A full covariance has c² outputs, which few data sets can pin down when c is large.
            covariance: options.covariance.unwrap_or(match c {
                1 => Covariance::Isotropic,
                2..=8 => Covariance::Full,
                _ => Covariance::Diagonal,
            }),
            loss,
            learning_rate: options.learning_rate.unwrap_or(match hidden_units[..] {
                [] | [..=32] => 0.02,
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
