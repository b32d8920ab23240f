//! What a user should be told about their data and their fit.

use super::monitor::Checkpoint;
use super::underfit::Pits;
use crate::data::Data;
use crate::math::outliers;
use crate::math::statistics::sorted_sample;
use crate::messages::notice::Finding;
use crate::messages::words::percent;
use crate::model::head::Head;
use crate::model::network::Network;

/// The share of the points at which σ may be near its floor without a notice. So few hardly change the fit.
const AT_FLOOR: f64 = 0.03;
/// σ only approaches its floor, so it counts as near it within this factor.
const NEAR_FLOOR: f64 = 2.0;
/// The usual rule of thumb: a fit needs this many points for each component, and for each column.
const POINTS_FOR_EACH: usize = 10;
/// Targets are tied if this many, and this share of them all, have one value. Fewer may be mere rounding.
const FEWEST_TIED: usize = 10;
const TIED_SHARE: f64 = 0.15;
/// Outliers and ties are judged by this many of a column's values.
const SAMPLE: usize = 2000;
/// A component is unused if it explains under this part of an even share of the points.
const UNUSED: f64 = 0.01;
/// From this learning rate on, which is five times the default, the first steps may kill a component.
const HIGH_LEARNING_RATE: f64 = 0.1;

/// Findings that the data alone calls for. `spreads` is 0 for each constant column.
pub fn of_data(data: &Data, spreads: &[f64], head: Head) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        data.ignored.iter().map(|field| Finding::UnknownField { field: field.clone() }).collect();
    findings.extend(data.broken_bounds());
    let (d, c) = (data.x.ncols(), data.t.ncols());
    let wanted = POINTS_FOR_EACH * head.mixture().components.max(d + c);
    if data.points() < wanted {
        findings.push(Finding::TooFewPoints { points: data.points(), wanted });
    }
    for (k, &sd) in spreads.iter().enumerate() {
        let (name, values) = match k.checked_sub(d) {
            None => (&data.x_names[k], data.x.column(k)),
            Some(k) => (&data.t_names[k], data.t.column(k)),
        };
        if sd == 0.0 {
            findings.push(Finding::ConstantColumn { column: name.clone() });
            continue;
        }
        let ranked = sorted_sample(values, SAMPLE);
        let far = outliers::beyond(values.iter().copied(), outliers::limits(&ranked));
        findings.extend(far.map(|(count, value)| Finding::Outliers {
            column: name.clone(),
            count,
            value: format!("{value:.3e}").parse().unwrap_or(value),
        }));
        if k >= d && head.is_likelihood() {
            findings.extend(ties(&ranked, name));
        }
    }
    findings
}

/// A value that many targets share exactly. The likelihood there grows without limit as σ shrinks.
fn ties(ranked: &[f64], column: &str) -> Option<Finding> {
    let longest = ranked.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    let share = longest.len() as f64 / ranked.len() as f64;
    (longest.len() >= FEWEST_TIED && share >= TIED_SHARE).then(|| Finding::TiedTargets {
        column: column.to_owned(),
        percent: percent(share),
        value: longest[0],
    })
}

/// Findings about a finished fit, judged on a sample of its training points.
pub fn of_fit(
    network: &Network,
    sample: &Data,
    learning_rate: f64,
    history: &[Checkpoint],
    kept: Checkpoint,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (n, head) = (sample.points() as f64, network.head.mixture());
    let (mut shares, mut at_floor) = (vec![0.0; head.components], 0.0);
    let mut pits = Pits::new();
    let checked = network.for_each_prediction(sample.x(), &mut |row, mixture| {
        let t = sample.t.row(row).to_vec();
        let gamma = mixture.gamma(&t);
        pits.add(&mixture, &gamma, &t);
        for (i, gamma) in gamma.into_iter().enumerate() {
            shares[i] += gamma / n;
            let factor = &mixture.gaussians[i].factor;
            let is_narrow =
                |(k, scale): (usize, &f64)| factor[[k, k]] < NEAR_FLOOR * head.min_sigma * scale;
            if network.scaling.t.scale.iter().enumerate().any(is_narrow) {
                at_floor += gamma / n;
            }
        }
    });
    if at_floor >= AT_FLOOR {
        findings
            .push(Finding::SigmaFloor { percent: percent(at_floor), min_sigma: head.min_sigma });
    }
    let unused: Vec<String> = (0..shares.len())
        .filter(|&i| shares[i] < UNUSED / shares.len() as f64)
        .map(|i| (i + 1).to_string())
        .collect();
    // Points that are more exact than the floor clump under any fit.
    let underfit =
        (checked.is_ok() && at_floor < AT_FLOOR).then(|| pits.underfit(sample)).flatten();
    // A spare component is harmless, unless the fit needed it or a high learning rate killed it.
    if checked.is_ok()
        && !unused.is_empty()
        && (underfit.is_some() || learning_rate >= HIGH_LEARNING_RATE)
    {
        findings.push(Finding::UnusedComponent { components: unused.join(", ") });
    }
    findings.extend(underfit);
    findings.extend(overfitting(history, kept, head.targets as f64));
    findings
}

/// The held-out loss has climbed well past its best, or lies far above the training loss.
fn overfitting(history: &[Checkpoint], kept: Checkpoint, targets: f64) -> Option<Finding> {
    let last = history.last()?;
    let held_out = last.held_out_loss?;
    let best =
        history.iter().filter_map(|checkpoint| checkpoint.held_out_loss).fold(held_out, f64::min);
    let has_turned = held_out > best + 0.5 * targets && held_out > last.loss + 0.5 * targets;
    let rounded = |loss: f64| (loss * 100.0).round() / 100.0;
    (has_turned || kept.held_out_loss? > kept.loss + targets).then(|| Finding::Overfitting {
        loss: rounded(last.loss),
        held_out_loss: rounded(held_out),
    })
}
