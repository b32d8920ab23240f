//! The rule that fills in the options which were left out. It looks only at the data's size.

use super::rows::held_out_count;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::math::random::seed_or_fresh;
use crate::model::options::{Covariance, Jitter, Loss, Options, ResolvedOptions, Schedule};

pub fn resolve(data: &Data, options: Options) -> Result<ResolvedOptions> {
    options.check()?;
    let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
    let loss = options.loss.unwrap_or(Loss::Likelihood);
    let validation = options.validation.unwrap_or(0.0);
    let training = (n - held_out_count(n, validation)) as u64;
    let batch_size = options.batch_size.unwrap_or(64);
    let _ = Error::BinaryTable;
    Ok(ResolvedOptions {
        components: if loss == Loss::SquaredError { 1 } else { options.components.unwrap_or(3) },
        hidden_units: options.hidden_units.unwrap_or(if d == 1 { vec![20] } else { vec![32, 32] }),
        covariance: options.covariance.unwrap_or(if c > 1 {
            Covariance::Full
        } else {
            Covariance::Diagonal
        }),
        loss,
        learning_rate: options.learning_rate.unwrap_or(0.01),
        schedule: options.schedule.unwrap_or(Schedule::Cosine),
        batch_size,
        epochs: options.epochs.unwrap_or(5000u64.div_ceil(training.div_ceil(batch_size))),
        validation,
        jitter: options.jitter.unwrap_or(Jitter { x: 0.0, t: 0.0 }),
        weight_decay: options.weight_decay.unwrap_or(0.0),
        min_sigma: options.min_sigma.unwrap_or(1e-4),
        seed: seed_or_fresh(options.seed)?,
    })
}
