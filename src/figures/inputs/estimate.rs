//! A density from simulated points, with a check of its own error. A curve that is labelled as the truth must be right.
//!
//! It errs in two ways. Few points make it noisy, and points that are taken from far around x blur it. The noise
//! follows from their number, and the blur shows as a difference between the nearer half of them and the further.

use serde::Serialize;

use crate::figures::plot::frame::Point;
use crate::math::statistics::order;

/// The error that a curve may have, in total variation. It leaves room below 0.05 for that of the check itself.
const MOST_ERROR: f64 = 0.042;
/// The points are halved in turn, down to this many. Fewer cannot show a blur.
const FEWEST: usize = 2500;
/// The two halves are compared in this many bins that are equally full.
const BINS: usize = 32;
/// The cells of the curve. Its widths run from one cell to a tenth of them all.
const CELLS: usize = 1200;
/// The share at each end that the curve leaves out, so that a long tail does not stretch its cells.
const TAIL: f64 = 0.004;
/// E|ε| / 2 for a standard normal ε, which turns a relative SD into total variation.
const PER_SD: f64 = 0.4;

/// Why there is no curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Doubt {
    /// This x cannot occur.
    Impossible,
    /// t has some values exactly, and so no density.
    PointMass,
    /// The density changes too quickly, with x or with t, for the points that there are.
    TooSharp,
}

/// The density of these values, which come from the nearest point first, as points (t, p).
pub fn estimate(values: &[f64]) -> Result<Vec<Point>, Doubt> {
    let ranks = order(values);
    let of_nearest = |count: usize| {
        let rows: Vec<usize> = ranks.iter().copied().filter(|&n| n < count).collect();
        let ranked: Vec<f64> = rows.iter().map(|&n| values[n]).collect();
        let (curve, noise) = density(&ranked)?;
        let is_nearer: Vec<bool> = rows.iter().map(|&n| n < count / 2).collect();
        Ok((curve, noise.hypot(blur(&ranked, &is_nearer))))
    };
    let mut best = Err(if values.is_empty() { Doubt::Impossible } else { Doubt::TooSharp });
    let mut least = MOST_ERROR;
    for count in std::iter::successors(Some(values.len()), |count| Some(count / 2))
        .take_while(|&count| count >= FEWEST)
    {
        match of_nearest(count) {
            Ok((curve, error)) if error < least => (best, least) = (Ok(curve), error),
            _ if best.is_ok() => break,
            Err(Doubt::PointMass) => return Err(Doubt::PointMass),
            _ => {}
        }
    }
    best
}

/// The blur grows as the square of the distance, so the halves differ by 1.5 times the blur of the whole.
///
/// With a and b points of each half in a bin, Σ (a − b)² / (a + b) exceeds the number of bins by n δ² / 4, where δ is the
/// relative difference between them. One more SD of that sum is allowed for.
fn blur(ranked: &[f64], is_nearer: &[bool]) -> f64 {
    let (n, mut start, mut terms) = (ranked.len(), 0, Vec::new());
    while start < n {
        // Equal values share a bin.
        let end = ranked.partition_point(|&value| value <= ranked[(start + n / BINS).min(n - 1)]);
        let nearer = is_nearer[start..end].iter().filter(|&&is| is).count();
        terms.push((2.0 * nearer as f64 - (end - start) as f64).powi(2) / (end - start) as f64);
        start = end;
    }
    let bins = terms.len() as f64;
    let excess = (terms.iter().sum::<f64>() - bins).max(0.0) + (2.0 * bins).sqrt();
    PER_SD * (4.0 * excess / n as f64).sqrt() / 1.5
}

/// Of some sorted values, with the error that their noise and the smoothing leave.
fn density(ranked: &[f64]) -> Result<(Vec<Point>, f64), Doubt> {
    let (n, runs) = (ranked.len() as f64, || ranked.chunk_by(|a, b| a == b));
    if ranked.iter().all(|value| value.fract() == 0.0) && runs().count() < CELLS {
        // Each whole number is a bar of width 1.
        let bar = |run: &[f64]| {
            [(-0.5, 0.0), (-0.5, 1.0), (0.5, 1.0), (0.5, 0.0)]
                .map(|(side, on)| [run[0] + side, on * run.len() as f64 / n])
        };
        let mut curve: Vec<Point> = runs().flat_map(bar).collect();
        let meeting: Vec<f64> =
            curve.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0][0]).collect();
        curve.retain(|[t, p]| *p > 0.0 || !meeting.contains(t));
        return Ok((curve, PER_SD * runs().map(|run| (run.len() as f64).sqrt()).sum::<f64>() / n));
    } else if runs().any(|run| run.len() as f64 > TAIL * n) {
        return Err(Doubt::PointMass);
    }
    let [first, last] = [TAIL, 1.0 - TAIL].map(|p| ranked[(p * n) as usize]);
    let (low, cell) = (first - 0.15 * (last - first), 1.3 * (last - first) / CELLS as f64);
    let mut counts = vec![0.0; CELLS];
    for place in ranked
        .iter()
        .map(|value| (value - low) / cell)
        .filter(|place| (0.0..CELLS as f64).contains(place))
    {
        counts[place as usize] += 1.0;
    }
    // The width with the least squared error, by cross-validation: ∫ p² less twice the mean p at a point left out.
    let risk = |h: usize| {
        let term = |(p, count): (&f64, &f64)| p * p - 2.0 * count * (p - 1.0 / h as f64);
        smoothed(&counts, h).iter().zip(&counts).map(term).sum::<f64>()
    };
    let widths =
        std::iter::successors(Some(1), |h| Some(h + 1 + h / 3)).take_while(|&h| h <= CELLS / 10);
    let (h, _) = widths
        .map(|h| (h, risk(h)))
        .fold((1, f64::MAX), |best, next| if next.1 < best.1 { next } else { best });
    let heights = smoothed(&counts, h);
    // A triangle of half-width h averages as many cells as a box of 1.5h. At the best width the bias adds about a third.
    let noise =
        1.3 * PER_SD * heights.iter().map(|count| (count / (1.5 * h as f64)).sqrt()).sum::<f64>()
            / n;
    let point = |(i, count): (usize, &f64)| [low + (i as f64 + 0.5) * cell, count / (n * cell)];
    if h == 1 {
        Err(Doubt::TooSharp)
    } else {
        Ok((heights.iter().enumerate().map(point).collect(), noise))
    }
}

/// Each count spread over a triangle that reaches h cells to each side, which is a box of h cells twice over.
fn smoothed(counts: &[f64], h: usize) -> Vec<f64> {
    let boxed = |values: &[f64]| -> Vec<f64> {
        let mut sum = 0.0;
        let mean = |i: usize| {
            sum += values.get(i).unwrap_or(&0.0) - i.checked_sub(h).map_or(0.0, |j| values[j]);
            (sum / h as f64).max(0.0)
        };
        (0..values.len() + h - 1).map(mean).collect()
    };
    boxed(&boxed(counts))[h - 1..][..counts.len()].to_vec()
}
