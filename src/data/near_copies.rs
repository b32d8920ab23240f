//! Rows that are nearly copies of each other, such as five readings of one specimen.
//!
//! Among ordinary rows, three times the distance takes in at least three times the neighbours. A reading has the other
//! readings close by, and then a stretch with nothing. So the rows are tested for a distance at which that is usual.

use ndarray::ArrayView1;

use super::scale::Scale;
use crate::checks::limits;
use crate::math::statistics::{argmax, evenly_spaced, order, quantile, sorted, thinned};

/// So many rows are tested, for neighbours among so many. A network cannot memorise more specimens than that.
const TESTED: usize = 128;
const SEARCHED: usize = 2000;
/// The distances that are tried, in SDs, are this one times 1, √3, 3 and so on, up to about a seventh of an SD.
const LEAST_DISTANCE: f64 = 1e-4;
const DISTANCES: usize = 14;
/// This share of the tested rows must stand apart with their near copies. Along a curve, chance gives a fifth.
const USUAL: f64 = 0.5;
/// Fewer groups than this cannot fill the folds.
const FEWEST_SPECIMENS: usize = 6;
/// An input with at most a dozen values was set, as the doses of an experiment are.
const FEWEST_VALUES: usize = 13;
/// As many clusters as a mixture has components may be the data's own shape, as a grid of 25 Gaussians is. They are
/// if each has more rows than there are clusters, or if this share of them lie at the same inputs as another.
const BRANCHING: f64 = 0.7;
/// Readings of one specimen differ in their targets by under this share of what neighbouring specimens do.
const ALIKE: f64 = 0.5;
/// A row is compared with this many of the specimens before it, which keeps the time linear.
const MOST_COMPARED: usize = 1000;
/// Where a gap is put, in SDs, so that it is near only to other gaps.
const GAP: f64 = 1e6;

/// For each row, the first reading of its specimen, if most of the rows are such readings.
pub fn find(inputs: &[ArrayView1<f64>], targets: &[ArrayView1<f64>]) -> Option<Vec<usize>> {
    let rows = targets[0].len();
    if rows < 2 * FEWEST_SPECIMENS {
        return None;
    }
    let searched = evenly_spaced(rows, SEARCHED);
    let along = (0..inputs.len()).find(|&k| is_measured(inputs[k], &searched))?;
    let columns: Vec<ArrayView1<f64>> =
        inputs.iter().map(|x| x.view()).chain(targets.iter().map(|t| t.view())).collect();
    let scales: Vec<Scale> = columns.iter().map(|column| scale_of(*column)).collect();
    let point = |n: usize| -> Vec<f64> {
        let in_sds = |(x, scale): (&ArrayView1<f64>, &Scale)| {
            if x[n].is_nan() { GAP } else { scale.standardised(x[n]) }
        };
        columns.iter().zip(&scales).map(in_sds).collect()
    };
    let sample: Vec<Vec<f64>> = searched.iter().map(|&n| point(n)).collect();
    // Where the inputs vary between readings, the targets help to part neighbouring specimens. Where they do not,
    // the targets' own noise only blurs them.
    [inputs.len(), columns.len()].into_iter().find_map(|width| {
        let radius = 2.0 * distance_of_copies(&sample, width, width == inputs.len())?;
        let points: Vec<Vec<f64>> = (0..rows).map(point).collect();
        let firsts = gather(&points, width, along, radius);
        are_specimens(&points, inputs.len(), &firsts, radius).then_some(firsts)
    })
}

fn scale_of(column: ArrayView1<f64>) -> Scale {
    let values = evenly_spaced(column.len(), TESTED).into_iter().map(|n| column[n]);
    let known: Vec<f64> = values.filter(|x| !x.is_nan()).collect();
    Scale::of(&sorted(if known.is_empty() { vec![0.0] } else { known }), true)
}

/// The distance within which most points have neighbours, and at three times which they have not twice as many.
/// Only the first `width` coordinates count. Equal rows may be outcomes that recur, and so may be left out.
fn distance_of_copies(points: &[Vec<f64>], width: usize, counts_equals: bool) -> Option<f64> {
    let radii: Vec<f64> =
        (0..DISTANCES as i32 + 2).map(|i| LEAST_DISTANCE * 3_f64.sqrt().powi(i)).collect();
    let (tested, mut apart) = (evenly_spaced(points.len(), TESTED), [0.0; DISTANCES]);
    for &n in &tested {
        let (mut within, reach) = ([0; DISTANCES + 2], radii[DISTANCES + 1]);
        for (m, other) in points.iter().enumerate() {
            let distance = distance(&points[n][..width], other, reach);
            if distance <= reach && m != n && (counts_equals || distance > 0.0) {
                within[radii.partition_point(|&radius| radius < distance)] += 1;
            }
        }
        (1..within.len()).for_each(|i| within[i] += within[i - 1]);
        for (i, count) in apart.iter_mut().enumerate() {
            let is_small = within[i] * FEWEST_SPECIMENS < points.len();
            *count += f64::from(is_small && within[i + 2] < 2 * within[i]);
        }
    }
    let best = argmax(&apart);
    (apart[best] >= USUAL * tested.len() as f64).then(|| radii[best])
}

/// The largest difference in any coordinate of `one`, or some value past `reach` once it is known to be that far.
fn distance(one: &[f64], other: &[f64], reach: f64) -> f64 {
    let (mut largest, mut k) = (0.0, 0);
    while k < one.len() && largest <= reach {
        let difference = (one[k] - other[k]).abs();
        largest = if difference > largest { difference } else { largest };
        k += 1;
    }
    largest
}

/// Whether an input was measured on each specimen. One that was set, or is a code, takes few values or even steps.
fn is_measured(input: ArrayView1<f64>, rows: &[usize]) -> bool {
    let mut values = sorted(rows.iter().map(|&n| input[n]).filter(|x| !x.is_nan()).collect());
    values.dedup();
    let steps = sorted(values.windows(2).map(|pair| pair[1] - pair[0]).collect());
    values.len() >= FEWEST_VALUES && quantile(&steps, 0.6) > 1.5 * steps[0]
}

/// Goes along one coordinate, and gives each point to an earlier one within the radius that has begun a group.
fn gather(points: &[Vec<f64>], width: usize, along: usize, radius: f64) -> Vec<usize> {
    let (mut leaders, mut leader_of) = (Vec::<usize>::new(), vec![0; points.len()]);
    for n in order(&points.iter().map(|point| point[along]).collect::<Vec<f64>>()) {
        let recent = leaders.iter().rev().take(MOST_COMPARED);
        let near = (recent.take_while(|&&m| points[n][along] - points[m][along] <= radius))
            .find(|&&m| distance(&points[n][..width], &points[m], radius) <= radius);
        leader_of[n] = near.copied().unwrap_or(n);
        leaders.extend((leader_of[n] == n).then_some(n));
    }
    super::groups::firsts(leader_of.into_iter().map(Some))
}

/// Whether there are enough groups, and their own targets are far more alike than those of neighbouring groups.
/// Otherwise their rows are separate draws at the same inputs.
fn are_specimens(points: &[Vec<f64>], inputs: usize, firsts: &[usize], radius: f64) -> bool {
    let later: Vec<usize> = (0..points.len()).filter(|&n| firsts[n] != n).collect();
    let leaders: Vec<usize> = (0..points.len()).filter(|&n| firsts[n] == n).collect();
    let others = thinned(&leaders, SEARCHED);
    let in_targets =
        |n: usize, m: usize| distance(&points[n][inputs..], &points[m][inputs..], f64::MAX);
    let (tested, [mut own, mut next, mut branching]) = (thinned(&later, TESTED), [0.0; 3]);
    for &n in &tested {
        let mut nearest = (f64::MAX, n);
        for &m in others.iter().filter(|&&m| m != firsts[n]) {
            let apart = distance(&points[n][..inputs], &points[m], nearest.0);
            nearest = if apart < nearest.0 { (apart, m) } else { nearest };
        }
        own += in_targets(n, firsts[n]);
        next += in_targets(n, nearest.1);
        branching += f64::from(nearest.0 <= radius) / tested.len() as f64;
    }
    let is_shape = leaders.len() <= limits::COMPONENTS
        && (points.len() > leaders.len().pow(2) || branching >= BRANCHING);
    leaders.len() >= FEWEST_SPECIMENS && own < ALIKE * next && !is_shape
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::find;
    use crate::data::groups::count;
    use crate::math::random::{Random, Stream};

    /// The groups among specimens with so many inputs that are each read so many times.
    fn groups(
        specimens: usize,
        inputs: usize,
        times: usize,
        noise: f64,
        seed: u64,
    ) -> Option<usize> {
        let mut random = Random::new(seed, Stream::Example);
        let truths = Array2::from_shape_simple_fn((specimens, inputs + 1), || random.normal());
        let reading = |(n, k): (usize, usize)| match k < inputs {
            true => truths[[n / times, k]] + 0.003 * random.normal(),
            false => truths[[n / times, 0]] + truths[[n / times, k]] + noise * random.normal(),
        };
        let rows = Array2::from_shape_fn((specimens * times, inputs + 1), reading);
        let columns: Vec<_> = rows.columns().into_iter().collect();
        find(&columns[..inputs], &columns[inputs..]).map(|firsts| count(&firsts))
    }

    #[test]
    fn readings_of_one_specimen_are_found_and_ordinary_rows_are_not() {
        for (seed, (specimens, inputs)) in
            (0..).zip([(40, 1), (100, 3), (150, 5), (30, 20), (8, 3)])
        {
            let found = groups(specimens, inputs, 5, 0.03, seed).unwrap() as f64;
            assert!((found / specimens as f64 - 1.0).abs() <= 0.3, "{found} of {specimens}");
            assert_eq!(groups(5 * specimens, inputs, 1, 0.03, seed), None);
            // Noise that drowns each specimen's own makes its readings separate draws.
            assert_eq!(groups(specimens, inputs, 5, 5.0, seed), None);
        }
    }

    #[test]
    fn a_grid_or_a_ring_of_gaussians_is_the_shape_of_the_data() {
        let grid: fn(usize) -> [f64; 2] = |n| [(n % 5) as f64, (n / 5 % 5) as f64];
        let ring: fn(usize) -> [f64; 2] =
            |n| (n as f64 * std::f64::consts::FRAC_PI_4).sin_cos().into();
        for (seed, (center, rows)) in
            (0..).zip([(grid, 200), (grid, 2000), (ring, 100), (ring, 1000)])
        {
            let mut random = Random::new(seed, Stream::Example);
            let points =
                Array2::from_shape_fn((rows, 2), |(n, k)| center(n)[k] + 0.02 * random.normal());
            assert_eq!(find(&[points.column(0)], &[points.column(1)]), None, "{seed}");
        }
    }
}
