//! Each rival's network and training. `docs/race.md` says how they were chosen.

use super::Method;
use crate::data::Data;
use crate::math::outliers::inliers;
use crate::math::statistics::sorted;
use crate::messages::error::Result;
use crate::model::head::Head;
use crate::model::head::bins::BinsHead;
use crate::model::head::quantiles::QuantilesHead;
use crate::model::options::{Covariance, Jitter, Loss, Optimizer, Options, ResolvedOptions};
use crate::model::scaling::Scaling;
use crate::model::shape::Shape;
use crate::train::batches::total_steps;
use crate::train::defaults::resolve;
use crate::train::search::candidates::{MANY, SOAP_COST};

/// No rival trains for longer than it does beside a mixture that takes this many of Adam's steps, on this many points.
const FULL_STEPS: f64 = 4000.0;
const FULL_POINTS: f64 = 1000.0;
const BINS: usize = 64;
const QUANTILES: usize = 32;
/// The bins reach this many SDs beyond the points, as new ones do. That also gives a constant target's a width.
const MARGIN: f64 = 0.02;

/// A rival never stops early, and so trains on all the points. It is smoothed by the same rule as a lone run.
pub fn options(
    method: Method,
    data: &Data,
    of_mixture: &ResolvedOptions,
) -> Result<ResolvedOptions> {
    // The layers, the batch size, the steps, the learning rate, and a factor on the inputs' jitter.
    let (units, batch_size, steps, rate, blur) = match method {
        Method::Flow => (vec![48; 3], 256, 8000.0, 0.01, 1.0),
        Method::Quantiles => (vec![32; 2], 64, 4000.0, 0.02, 2.0),
        _ => (vec![32; 2], 64, 2000.0, 0.02, 2.0),
    };
    let points = data.points();
    let cost = if of_mixture.optimizer == Optimizer::Soap { SOAP_COST } else { 1.0 };
    let share = (cost * total_steps(data.points(), of_mixture) as f64 / FULL_STEPS)
        .min(points as f64 / FULL_POINTS);
    let batches = (points as u64).div_ceil(batch_size);
    let options = Options::new()
        // That is a flow's head. Bins and quantiles put their own in its place.
        .loss(Loss::SquaredError)
        .covariance(Covariance::Diagonal)
        .optimizer(Optimizer::Soap)
        .hidden_units(units)
        .batch_size(batch_size)
        .learning_rate(rate)
        .epochs(((share.min(1.0) * steps) as u64).div_ceil(batches).max(1))
        .input_scaling(of_mixture.input_scaling)
        .validation(0.0)
        .seed(of_mixture.seed);
    let options = resolve(data, options)?;
    let (Jitter { x, t }, weight_decay) = match points / data.x.ncols() {
        MANY.. => (Jitter { x: 0.0, t: 0.0 }, 0.003),
        _ => (options.jitter, options.weight_decay),
    };
    Ok(ResolvedOptions { jitter: Jitter { x: blur * x, t }, weight_decay, ..options })
}

/// Bins and quantiles learn the first target.
pub fn shape(
    method: Method,
    data: &Data,
    scaling: &Scaling,
    options: &ResolvedOptions,
) -> Result<Shape> {
    let (d, c) = (data.x.ncols(), data.t.ncols());
    let head = match method {
        Method::Flow => return Shape::new(d + c + 1, c, options),
        Method::Bins => {
            let ts =
                sorted(data.t.column(0).iter().map(|&t| scaling.t.standardise(0, t)).collect());
            let usual = inliers(&ts);
            let (low, high) = (usual[0], usual[usual.len() - 1]);
            Head::Bins(BinsHead { bins: BINS, range: [low - MARGIN, high + MARGIN] })
        }
        _ => Head::Quantiles(QuantilesHead { quantiles: QUANTILES }),
    };
    Shape::with_head(d, head, options)
}
