//! Tells a rare kind of row from a slip. Targets that lie far from the others are data if an input explains them,
//! as the kind "refund" explains a negative amount.

use std::collections::HashMap;

use crate::math::outliers::{inliers, limits};
use crate::math::statistics::{quantile, sorted};
use crate::tables::predictor::cells::Source;
use crate::tables::predictor::prediction::target::Support;
use crate::tables::table::Cells;

/// Fewer extreme rows than this may share a value by chance.
const FEWEST_ROWS: usize = 3;

/// The targets, among those beyond the `support` or the limits for outliers, that some input explains.
/// `ranked` holds the targets of `rows` in rising order.
pub fn explained(
    inputs: &[Source],
    t: &[f64],
    rows: &[usize],
    ranked: &[f64],
    support: Support,
) -> Vec<f64> {
    let ([low, high], [lower, upper]) = (limits(ranked), support.bounds());
    let sides: [&dyn Fn(usize) -> bool; 2] =
        [&|n| t[n] < low.max(lower), &|n| t[n] > high.min(upper)];
    let mut targets = Vec::new();
    for is_extreme in sides {
        let (extreme, others): (Vec<usize>, Vec<usize>) =
            rows.iter().partition(|&&n| is_extreme(n));
        if extreme.len() >= FEWEST_ROWS
            && inputs.iter().any(|&input| sets_apart(input, &extreme, &others))
        {
            targets.extend(inliers(&sorted(extreme.iter().map(|&n| t[n]).collect())));
        }
    }
    targets
}

/// Whether most of the `extreme` rows have values of this input, or lie in a stretch of it, where they are the majority.
fn sets_apart(input: Source, extreme: &[usize], others: &[usize]) -> bool {
    let value = |&n: &usize| match &input.column.cells {
        Cells::Numbers { values, .. } => values[n],
        Cells::Texts(texts) => f64::from(texts.codes[n]),
    };
    let mut counts: HashMap<u64, [usize; 2]> = HashMap::new();
    extreme.iter().for_each(|n| counts.entry(value(n).to_bits()).or_default()[0] += 1);
    for n in others {
        counts.entry(value(n).to_bits()).and_modify(|count| count[1] += 1);
    }
    let majorities = counts.values().filter(|&&[own, other]| own >= FEWEST_ROWS && own > other);
    if 2 * majorities.map(|[own, _]| own).sum::<usize>() > extreme.len() {
        return true;
    }
    let ranked = sorted(extreme.iter().map(value).filter(|value| !value.is_nan()).collect());
    // Slips that stand together in the table are a stretch of its row numbers.
    let is_measured = |values| !input.column.is_identifier(values, &[], true);
    2 * ranked.len() > extreme.len() && input.column.slice().is_some_and(is_measured) && {
        let stretch = quantile(&ranked, 0.1)..=quantile(&ranked, 0.9);
        let own = ranked.iter().filter(|value| stretch.contains(value)).count();
        own >= FEWEST_ROWS && own > others.iter().filter(|n| stretch.contains(&value(n))).count()
    }
}
