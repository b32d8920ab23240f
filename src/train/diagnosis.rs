//! What a user should be told about their data and their fit, each with its remedy.

use ndarray::ArrayView1;

use super::monitor::Checkpoint;
use crate::data::Data;
use crate::json::Json;
use crate::math::statistics::{argmax, quantile, sorted, spread};
use crate::model::Model;
use crate::model::options::{Loss, ResolvedOptions};
use crate::notice::Notice;

/// Notices that the data alone calls for. `spreads` is 0 for each constant column.
pub fn of_data(data: &Data, spreads: &[f64], options: &ResolvedOptions) -> Vec<Notice> {
    let mut notices = Vec::new();
    let (d, c) = (data.x.ncols(), data.t.ncols());
    let wanted = 10 * options.components.max(d + c);
    if data.points() < wanted {
        notices.push(Notice::new(
            "too-few-points",
            "There are only {points} points, and a model of this size wants at least {wanted}. \
             Add data, or use fewer components and columns.",
            &[("points", data.points().into()), ("wanted", wanted.into())],
        ));
    }
    for (k, &sd) in spreads.iter().enumerate() {
        let (name, values) = match k.checked_sub(d) {
            None => (&data.x_names[k], data.x.column(k)),
            Some(k) => (&data.t_names[k], data.t.column(k)),
        };
        let column = ("column", Json::from(name.as_str()));
        if sd == 0.0 {
            let message = "The column {column} has the same value in every row, so there is nothing \
                           to learn from it. Leave it out.";
            notices.push(Notice::new("constant-column", message, &[column]));
            continue;
        }
        let ranked = sorted(spread(values.len(), 2000).into_iter().map(|n| values[n]).collect());
        notices.extend(outliers(values, &ranked, column.clone()));
        if k >= d && options.loss == Loss::Likelihood {
            notices.extend(ties(&ranked, column));
        }
    }
    notices
}

/// Values that lie ten times further out than the middle 80% of the column is wide.
fn outliers(values: ArrayView1<f64>, ranked: &[f64], column: (&str, Json)) -> Option<Notice> {
    let (low, high) = (quantile(ranked, 0.1), quantile(ranked, 0.9));
    let reach = 10.0 * (high - low);
    let far: Vec<f64> =
        values.iter().copied().filter(|&v| v < low - reach || v > high + reach).collect();
    (reach > 0.0 && !far.is_empty()).then(|| {
        let worst = far[argmax(&far.iter().map(|v| (v - low).abs()).collect::<Vec<f64>>())];
        Notice::new(
            "outliers",
            "The column {column} has {count} extreme value(s), as far out as {value}, which squeeze \
             all the others together. Correct or remove them, or take logarithms.",
            &[column, ("count", far.len().into()), ("value", worst.into())],
        )
    })
}

/// A value that many targets share exactly. The likelihood there grows without limit as σ shrinks.
fn ties(ranked: &[f64], column: (&str, Json)) -> Option<Notice> {
    let longest = ranked.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    let share = longest.len() as f64 / ranked.len() as f64;
    (longest.len() >= 10 && share >= 0.15).then(|| {
        Notice::new(
            "tied-targets",
            "{percent}% of the values of {column} are exactly {value}, which pulls σ down to its \
             floor. If they were rounded, set minSigma or the jitter on t to the size of the rounding.",
            &[column, percent(share), ("value", longest[0].into())],
        )
    })
}

/// Notices about a finished fit, judged on a sample of its training points.
pub fn of_fit(
    model: &Model,
    sample: &Data,
    history: &[Checkpoint],
    kept: Checkpoint,
) -> Vec<Notice> {
    let mut notices = Vec::new();
    if model.options.loss == Loss::SquaredError {
        return notices;
    }
    let n = sample.points() as f64;
    let (mut shares, mut at_floor) = (vec![0.0; model.head.components], 0.0);
    let checked = model.for_each_prediction(sample.x(), &mut |row, mixture| {
        for (i, gamma) in mixture.gamma(&sample.t.row(row).to_vec()).into_iter().enumerate() {
            shares[i] += gamma / n;
            let factor = &mixture.gaussians[i].factor;
            let is_narrow =
                |(k, scale): (usize, &f64)| factor[[k, k]] < 2.0 * model.options.min_sigma * scale;
            if model.scaling.t.scale.iter().enumerate().any(is_narrow) {
                at_floor += gamma / n;
            }
        }
    });
    if at_floor >= 0.03 {
        notices.push(Notice::new(
            "sigma-floor",
            "σ is at its floor at {percent}% of the points. If a component has collapsed onto them, add \
             jitter or raise the floor (minSigma). If the data is more exact than the floor, lower it.",
            &[percent(at_floor), ("minSigma", model.options.min_sigma.into())],
        ));
    }
    let unused: Vec<String> = (0..shares.len())
        .filter(|&i| shares[i] < 0.01 / shares.len() as f64)
        .map(|i| (i + 1).to_string())
        .collect();
    if checked.is_ok() && !unused.is_empty() {
        notices.push(Notice::new(
            "unused-component",
            "Almost no points fall to component(s) {components}. Use fewer components or, if the fit \
             misses a branch, a lower learning rate or another seed.",
            &[("components", unused.join(", ").as_str().into())],
        ));
    }
    notices.extend(overfitting(history, kept, model.head.targets as f64));
    notices
}

/// The held-out loss has climbed well past its best, or lies far above the training loss.
fn overfitting(history: &[Checkpoint], kept: Checkpoint, targets: f64) -> Option<Notice> {
    let last = history.last()?;
    let held_out = last.held_out_loss?;
    let best =
        history.iter().filter_map(|checkpoint| checkpoint.held_out_loss).fold(held_out, f64::min);
    let has_turned = held_out > best + 0.5 * targets && held_out > last.loss + 0.5 * targets;
    let rounded = |loss: f64| Json::from((loss * 100.0).round() / 100.0);
    (has_turned || kept.held_out_loss? > kept.loss + targets).then(|| {
        Notice::new(
            "overfitting",
            "The network memorised its training points: their loss fell to {loss}, while that of \
             held-out points ended at {heldOutLoss}. Add data or jitter, or train for fewer epochs.",
            &[("loss", rounded(last.loss)), ("heldOutLoss", rounded(held_out))],
        )
    })
}

pub fn divergence(step: u64, options: &ResolvedOptions) -> Notice {
    Notice::new(
        "diverged",
        "Training diverged at step {step} and stopped, keeping its last good weights. \
         Lower the learning rate from {learningRate}; 0.01 is a good start.",
        &[("step", step.into()), ("learningRate", options.learning_rate.into())],
    )
}

fn percent(share: f64) -> (&'static str, Json) {
    ("percent", ((100.0 * share).round() as u64).into())
}
