//! Whether an input is like those of the training: within each column's range, and true to how the columns go together.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::scale::{MARGIN, Scale};
use crate::checks::limits::is_usable;
use crate::math::statistics::{GOLDEN_SECTION, dot, evenly_spaced, order, quantile, sorted};
use crate::math::triangular::{cholesky, cholesky_solve};

/// An input breaks with the others if it is this many times as far from its regression on them as all but 1% of
/// the rows are, and at least this many SDs.
const BREAK: (f64, f64) = (2.0, 0.5);
/// With fewer rows than these, in all or for each input, a regression fits them far better than it does new ones.
const FEWEST_ROWS: usize = 30;
const ROWS_AN_INPUT: usize = 4;
/// The time and the file grow as the square of the inputs, so more than these are judged one by one.
const MOST_INPUTS: usize = 64;
/// It gains little from more rows than these, unless it needs them.
const AMPLE_ROWS: usize = 300;
/// The regressions leave out this share of the rows, which fit them worst. A few slips would hide every break.
const SLIPS: f64 = 0.03;
/// Readers ignore a warning that they often get, so at most this share of ordinary rows may get one.
const FALSE_ALARMS: f64 = 0.015;
/// That share is measured on about this many rows.
const JUDGED_ROWS: usize = 400;
/// The factors on every margin that are tried in turn.
pub const TOLERANCES: [f64; 7] = [1.0, 1.3, 1.7, 2.2, 3.0, 4.5, 7.0];
/// A row that is still outside when the margins are this many times as wide again is taken for a slip, which rightly
/// gets a warning. If more than [`SLIPS`] of the rows get one, they are not slips.
const FAR_BEYOND: f64 = 2.0;

/// Says whether a row is outside the data, with every margin multiplied by a tolerance.
pub type Check<'a> = Box<dyn Fn(usize, f64) -> bool + 'a>;

/// The least factor on every margin that leaves ordinary rows alone. The more inputs there are, the likelier it is
/// that one is unusual by chance. So each fifth of the rows in turn is judged by a check that is made from the others.
pub fn tolerance<'a>(rows: usize, check_from: &dyn Fn(&[usize]) -> Check<'a>) -> f64 {
    let (mut needed, mut judged) = (Vec::new(), 0);
    for fold in 0..if rows > 2 { 5 } else { 0 } {
        let (own, others): (Vec<usize>, Vec<usize>) =
            (0..rows).partition(|&n| (5.0 * (n as f64 * GOLDEN_SECTION).fract()) as usize == fold);
        let is_outside = check_from(&others);
        let least = |&n: &usize| TOLERANCES.into_iter().find(|&factor| !is_outside(n, factor));
        needed.extend(own.iter().filter_map(least));
        judged += own.len();
        if judged >= JUDGED_ROWS {
            break;
        }
    }
    let is_enough = |&factor: &f64| {
        let are_few = |most: f64, share: f64| {
            let count = needed.iter().filter(|&&own| factor < own && own <= most).count();
            count as f64 <= (share * judged as f64).ceil()
        };
        are_few(FAR_BEYOND * factor, FALSE_ALARMS) && are_few(f64::MAX, SLIPS)
    };
    TOLERANCES.into_iter().find(is_enough).expect("no row needs more than the last")
}

/// Each input's least-squares line on all the others. A stone of two carats has to be as long as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relations {
    pub mean: Vec<f64>,
    /// Row j, times u − mean, is how far uⱼ lies from its line, as a share of how far it may.
    pub rows: Vec<Vec<f64>>,
}

impl Relations {
    /// From rows of inputs in SDs, if there are enough of both.
    pub fn of(rows: &[Vec<f64>]) -> Option<Self> {
        let d = rows.first()?.len();
        if !(2..=MOST_INPUTS).contains(&d) || rows.len() < FEWEST_ROWS.max(ROWS_AN_INPUT * d) {
            return None;
        }
        let taken = evenly_spaced(rows.len(), AMPLE_ROWS.max(ROWS_AN_INPUT * d));
        let rows: Vec<&[f64]> = taken.into_iter().map(|n| &rows[n][..]).collect();
        let rough = Self::fit(&rows)?;
        let worst = |u: &&[f64]| rough.excess(u).into_iter().fold(0.0, f64::max);
        let ranked = order(&rows.iter().map(worst).collect::<Vec<f64>>());
        let sound = &ranked[..rows.len() - (SLIPS * rows.len() as f64) as usize];
        Self::fit(&sound.iter().map(|&n| rows[n]).collect::<Vec<_>>())
    }

    /// With covariance C, uⱼ lies (C⁻¹(u − mean))ⱼ / (C⁻¹)ⱼⱼ from its line.
    fn fit(rows: &[&[f64]]) -> Option<Self> {
        let (n, d) = (rows.len() as f64, rows[0].len());
        let mean: Vec<f64> = (0..d).map(|j| rows.iter().map(|u| u[j]).sum::<f64>() / n).collect();
        let columns: Vec<Vec<f64>> =
            (0..d).map(|j| rows.iter().map(|u| u[j] - mean[j]).collect()).collect();
        // A small ridge allows for inputs that repeat each other exactly.
        let entry = |(j, k): (usize, usize)| match j >= k {
            true => dot(&columns[j], &columns[k]) / n + if j == k { 1e-4 } else { 0.0 },
            false => 0.0,
        };
        let factor = cholesky(Array2::from_shape_fn((d, d), entry).view())?;
        let row = |j: usize| {
            let precisions = cholesky_solve(&factor, (0..d).map(|k| f64::from(k == j)).collect());
            let center = dot(&precisions, &mean);
            let miss = |u: &&[f64]| (dot(&precisions, u) - center).abs() / precisions[j];
            let limit =
                (BREAK.0 * quantile(&sorted(rows.iter().map(miss).collect()), 0.99)).max(BREAK.1);
            precisions.iter().map(|entry| entry / (precisions[j] * limit)).collect()
        };
        Some(Self { rows: (0..d).map(row).collect(), mean })
    }

    /// How far each uⱼ lies from its line, as a share of how far it may.
    pub fn excess(&self, u: &[f64]) -> Vec<f64> {
        let offsets: Vec<f64> = u.iter().zip(&self.mean).map(|(u, mean)| u - mean).collect();
        self.rows.iter().map(|row| dot(row, &offsets).abs()).collect()
    }
}

/// Where a model's inputs lay, beyond the range of each. It holds no row of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Domain {
    /// The factor on every margin.
    pub tolerance: f64,
    pub relations: Option<Relations>,
}

impl Domain {
    /// Each input is judged by its range alone.
    pub const RANGES: Self = Self { tolerance: 1.0, relations: None };

    /// From a sample of the training inputs, with a scale for each.
    pub fn of(x: ArrayView2<f64>, scales: &[Scale]) -> Self {
        let rows: Vec<Vec<f64>> = x.outer_iter().map(|row| row.to_vec()).collect();
        let in_sds: Vec<Vec<f64>> = rows.iter().map(|row| squashed(scales, row)).collect();
        let tolerance = tolerance(rows.len(), &|known| {
            let narrowed =
                |(k, scale): (usize, &Scale)| scale.narrowed_to(known.iter().map(|&n| rows[n][k]));
            let scales: Vec<Scale> = scales.iter().enumerate().map(narrowed).collect();
            let relations =
                Relations::of(&known.iter().map(|&n| in_sds[n].clone()).collect::<Vec<_>>());
            let (rows, in_sds) = (&rows, &in_sds);
            Box::new(move |n, tolerance| {
                let is_outside =
                    |(scale, &x): (&Scale, &f64)| scale.is_outside(x, tolerance * MARGIN);
                let excess = relations.iter().flat_map(|relations| relations.excess(&in_sds[n]));
                scales.iter().zip(&rows[n]).any(is_outside)
                    || excess.fold(0.0, f64::max) > tolerance
            })
        });
        Self { tolerance, relations: Relations::of(&in_sds) }
    }

    /// The inputs that are impossible beside the others, from the one that is furthest off.
    pub fn broken(&self, scales: &[Scale], x: &[f64]) -> Vec<usize> {
        let Some(relations) = &self.relations else { return Vec::new() };
        let excess = relations.excess(&squashed(scales, x));
        order(&excess).into_iter().rev().take_while(|&k| excess[k] > self.tolerance).collect()
    }

    /// Whether a file may hold it beside this many scales.
    pub fn is_sound(&self, inputs: usize) -> bool {
        let is_row = |row: &Vec<f64>| row.len() == inputs && row.iter().copied().all(is_usable);
        let are_sound = |Relations { mean, rows }: &Relations| {
            is_row(mean) && rows.len() == inputs && rows.iter().all(is_row)
        };
        is_tolerance(self.tolerance) && self.relations.iter().all(are_sound)
    }
}

pub fn is_tolerance(factor: f64) -> bool {
    (TOLERANCES[0]..=TOLERANCES[TOLERANCES.len() - 1]).contains(&factor)
}

fn squashed(scales: &[Scale], x: &[f64]) -> Vec<f64> {
    scales.iter().zip(x).map(|(scale, &x)| scale.squashed(x)).collect()
}
