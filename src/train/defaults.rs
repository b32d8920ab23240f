//! The rule that fills in the options which were left out. It looks only at the data's size.

use super::holdout;
use crate::checks::rules::Rules;
use crate::data::Data;
use crate::math::random::seed_or_fresh;
use crate::messages::error::Result;
use crate::model::options::{
    Covariance, InputScaling, Jitter, Loss, Optimizer, Options, ResolvedOptions, Schedule,
};

/// From here on the data can pin down more components.
const MANY_POINTS: usize = 3000;

/// How closely a lone run follows its points: the jitter on x and on t, the weight decay, the steps, and whether
/// it has a second layer. The more points there are for each input, the less it is smoothed.
fn smoothing(points: usize, inputs: usize) -> ([f64; 2], f64, u64, bool) {
    match points / inputs {
        ..100 if points < 200 => ([0.2, 0.15], 0.3, 600, false),
        ..100 => ([0.1, 0.05], 0.1, 1000, false),
        100..250 => ([0.07, 0.03], 0.03, 2500, false),
        250..1500 => ([0.03, 0.01], 0.01, 4000, false),
        1500..10_000 => ([0.02, 0.005], 0.03, 4000, true),
        _ => ([0.0, 0.0], 0.003, 8000, true),
    }
}

/// A full covariance has c² outputs, which few data sets can pin down when c is large.
pub fn covariance(targets: usize) -> Covariance {
    match targets {
        1 => Covariance::Isotropic,
        2..=8 => Covariance::Full,
        _ => Covariance::Diagonal,
    }
}

pub fn resolve(data: &Data, options: Options) -> Result<ResolvedOptions> {
    options.check()?;
    let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
    let ([x, t], weight_decay, steps, is_deep) = smoothing(n, d);
    let loss = options.loss.unwrap_or(Loss::Likelihood);
    let validation = options.validation.unwrap_or(holdout::default_share(n));
    let optimizer = options.optimizer.unwrap_or(Optimizer::Adam);
    // SOAP's own work is the same for any batch, so a larger one costs it little.
    let is_large = n >= if optimizer == Optimizer::Soap { MANY_POINTS } else { 20_000 };
    let batch_size = options.batch_size.unwrap_or(if is_large { 256 } else { 64 });
    let batches = ((n - holdout::count(n, validation)) as u64).div_ceil(batch_size);
    let hidden_units = options.hidden_units.unwrap_or_else(|| match (is_deep, n) {
        (true, 50_000..) => vec![64, 64],
        (true, 500..) => vec![32, 32],
        _ => vec![if d + c == 2 { 20 } else { 32 }],
    });
    Ok(ResolvedOptions {
        components: match loss {
            Loss::SquaredError => 1,
            Loss::Likelihood => options.components.unwrap_or(if n < MANY_POINTS { 3 } else { 5 }),
        },
        covariance: options.covariance.unwrap_or(covariance(c)),
        homoscedastic: options.homoscedastic.unwrap_or(false),
        closed_form: options.closed_form.unwrap_or(false),
        input_scaling: options.input_scaling.unwrap_or(InputScaling::Standard),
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
        epochs: options.epochs.unwrap_or(steps.div_ceil(batches)),
        validation,
        jitter: options.jitter.unwrap_or(Jitter { x, t }),
        weight_decay: options.weight_decay.unwrap_or(weight_decay),
        min_sigma: options.min_sigma.unwrap_or(1e-3),
        widening: options.widening.unwrap_or(1.0),
        seed: seed_or_fresh(options.seed)?,
    })
}
