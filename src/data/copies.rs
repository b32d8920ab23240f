//! Rows that are copies of each other, as after a join or a bootstrap, or nearly so. If one is held out, all must be.

use ndarray::{Array1, ArrayView1};

use super::groups::{count, firsts};
use super::{Data, near_copies};
use crate::checks::limits;

/// With fewer different rows than this, and only whole inputs, repeats are simply how the data comes out.
const FEW_LEVELS: usize = 20;

/// The same groups as the `exact` ones, but joined where their rows are near copies, if most of them are.
pub fn with_near_copies(
    exact: &[usize],
    inputs: &[ArrayView1<f64>],
    targets: &[ArrayView1<f64>],
) -> Option<Vec<usize>> {
    if count(exact) == exact.len() {
        return near_copies::find(inputs, targets);
    }
    let rows: Vec<usize> = (0..exact.len()).filter(|&n| exact[n] == n).collect();
    let kept = |x: &ArrayView1<f64>| rows.iter().map(|&n| x[n]).collect::<Array1<f64>>();
    let columns: Vec<Array1<f64>> = inputs.iter().chain(targets).map(kept).collect();
    let views: Vec<ArrayView1<f64>> = columns.iter().map(|x| x.view()).collect();
    let near = near_copies::find(&views[..inputs.len()], &views[inputs.len()..])?;
    Some(exact.iter().map(|first| rows[near[rows.partition_point(|n| n < first)]]).collect())
}

/// For each row, the first that it is an exact copy of, which may be itself.
///
/// Identical rows are copies, unless their inputs also occur with another target. Then they are
/// separate draws that came out the same, as counts and categories do.
pub fn originals(inputs: &[ArrayView1<f64>], targets: &[ArrayView1<f64>]) -> Vec<usize> {
    let rows = targets[0].len();
    let mut alike = vec![0; rows];
    for column in inputs {
        if count(&alike) < rows {
            let key = |(first, value): (usize, &f64)| Some((first, value.to_bits()));
            alike = firsts(alike.into_iter().zip(column).map(key));
        }
    }
    let mut varies = vec![false; rows];
    for (n, &first) in alike.iter().enumerate() {
        varies[first] |= targets.iter().any(|t| t[n] != t[first]);
    }
    let groups: Vec<usize> =
        alike.iter().enumerate().map(|(n, &first)| if varies[first] { n } else { first }).collect();
    let is_measured = || inputs.iter().flatten().any(|x| x.fract().abs() > 0.0);
    match count(&groups) {
        FEW_LEVELS.. => groups,
        limits::FEWEST_GROUPS.. if is_measured() => groups,
        _ => (0..rows).collect(),
    }
}

impl Data {
    /// For each point, the first of its copies and near copies.
    pub(crate) fn originals(&self) -> Vec<usize> {
        let [x, t] = [&self.x, &self.t].map(|all| all.columns().into_iter().collect::<Vec<_>>());
        let exact = originals(&x, &t);
        with_near_copies(&exact, &x, &t).unwrap_or(exact)
    }
}
