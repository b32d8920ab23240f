//! The values that a target seems able to take, and the links that might make it Gaussian.

use crate::data::scale::MIDDLE_WIDTH;
use crate::math::normal;
use crate::math::outliers::inliers;
use crate::math::statistics::{mean_and_sd, quantile};
use crate::tables::predictor::prediction::target::{
    Link, MILLION, PointMass, Support, Target, to_decimals,
};

/// One row in this many may lie beyond a bound, as a refund does among prices.
const ROWS_FOR_A_STRAY: usize = 100;
/// Values beyond a bound count as errors, and not as a tail, if the gap up to them would have held this many rows.
const EDGE_ROWS: usize = 20;
/// A point mass has at least this many rows that a tail would have held, and this share of all rows.
const POINT_MASS: (f64, f64) = (10.0, 0.01);
/// A bound that no row lies on shows if a Gaussian would have put this many rows beyond it. Chance then leaves none
/// there one time in seven.
const MISSED_ROWS: f64 = 2.0;
/// Past this every float is whole.
const LARGEST_WHOLE: f64 = 1e15;
/// With more steps than this across the middle of the values, a network cannot tell them from a smooth spread.
const MOST_STEPS: f64 = 200.0;
/// Any measurement is rounded, so steps that are not whole only count if there are at most this many, as in half stars.
const MOST_FRACTIONAL_STEPS: f64 = 40.0;
/// Whole numbers with an SD of more steps than this are amounts. A rounded Gaussian can fit the zeros of a small count.
pub const MANY_STEPS: f64 = 10.0;
/// A point mass within the bounds has this share of the rows, and this many times the rows of any other value there.
const INNER_POINT_MASS: (f64, f64) = (0.05, 4.0);
/// Its cell is this many SDs wide. A network cannot fit a narrower one, and the other values spill into a wider one.
const CELL_WIDTH: f64 = 0.3;
/// On a log scale, the low values may lie this many times as far from the median as the high ones.
const MOST_LEFT_SKEW: f64 = 1.3;

/// What these sorted values suggest.
pub fn suggested_by(ranked: &[f64]) -> Support {
    let mirrored = mirrored(ranked);
    // Losses are treated just as gains are.
    if ranked.partition_point(|&t| t < 0.0) > mirrored.partition_point(|&t| t < 0.0) {
        return suggested_by(&mirrored).mirrored();
    }
    let lower = lower_bound(ranked, Some(0.0));
    let is_share = lower.is_some_and(|lower| lower >= 0.0);
    let upper = lower_bound(&mirrored, is_share.then_some(-1.0)).map(|bound| 0.0 - bound);
    let whole = ranked.iter().all(|t| t.fract() == 0.0 && t.abs() < LARGEST_WHOLE);
    // Where nearly all rows have one value, the few others are rare events and not errors.
    let varies = ranked
        .iter()
        .any(|&t| lower.is_none_or(|lower| t > lower) && upper.is_none_or(|upper| t <= upper));
    if varies && lower < upper.or(Some(f64::INFINITY)) {
        Support { lower, upper, whole }
    } else {
        Support { whole, ..Support::default() }
    }
}

fn mirrored(ranked: &[f64]) -> Vec<f64> {
    ranked.iter().rev().map(|t| -t).collect()
}

/// The lowest value if it is a point mass, or else the `natural` bound if the values keep to it. Either way a
/// few strays may lie below it.
fn lower_bound(ranked: &[f64], natural: Option<f64>) -> Option<f64> {
    let most_strays = (ranked.len() / ROWS_FOR_A_STRAY).max(1);
    let is_edge = |strays: usize| {
        let (gap, rest) = (ranked[strays] - ranked[strays.saturating_sub(1)], &ranked[strays..]);
        // Among whole numbers, a gap of 1 is no gap.
        let next = rest.iter().find(|&&t| t > rest[0]).map_or(f64::INFINITY, |t| t - rest[0]);
        strays == 0
            || (rest.get(EDGE_ROWS).is_some_and(|t| t - rest[0] < gap)
                && (gap > next || natural == Some(rest[0])))
    };
    let point_mass = (0..=most_strays)
        .find(|&strays| is_edge(strays) && starts_with_point_mass(&ranked[strays..]));
    point_mass.map(|strays| ranked[strays]).or(natural.filter(|&bound| {
        let strays = ranked.partition_point(|&t| t < bound);
        strays <= most_strays && is_edge(strays)
    }))
}

fn starts_with_point_mass(ranked: &[f64]) -> bool {
    let mut counts = ranked.chunk_by(|a, b| a == b).map(|run| run.len() as f64);
    let (first, next) = (counts.next().unwrap_or(0.0), counts.take(3).fold(1.0, f64::max));
    // Had the counts gone on falling as they did, this many rows would lie beyond it.
    let missed = first * (first / next).min(1.0);
    missed >= POINT_MASS.0 && first >= POINT_MASS.1 * ranked.len() as f64
}

/// The support under each link that is worth trying on these sorted values. If the support is only a guess, it
/// comes with the number of independent rows that it rests on.
pub fn targets(ranked: &[f64], support: Support, guessed_from: Option<usize>) -> Vec<Target> {
    let range = [ranked[0], ranked[ranked.len() - 1]];
    let step = step(ranked, support, guessed_from.is_some());
    let shown = guessed_from
        .filter(|_| !support.whole)
        .map_or(support, |rows| shown(ranked, support, rows));
    let [lower, upper] = support.bounds();
    let mut inside: Vec<f64> = ranked.iter().copied().filter(|&t| lower < t && t < upper).collect();
    let common = take_point_mass(&mut inside, ranked.len(), step);
    let target = |link: Link| {
        let support =
            if matches!(link, Link::Identity | Link::Asinh(..)) { shown } else { support };
        let point_mass = common.map(|value| {
            let [low, high] = [0.05, 0.95].map(|p| link.z(quantile(&inside, p)));
            PointMass { value, width: CELL_WIDTH * (high - low) / MIDDLE_WIDTH }
        });
        Target { point_mass, ..Target::new(support, step, link, range) }
    };
    let links = match upper <= 0.0 {
        true => {
            let links = links(&mirrored(ranked), &mirrored(&inside), support.mirrored(), step);
            links.into_iter().map(Link::mirrored).collect()
        }
        false => links(ranked, &inside, support, step),
    };
    links.into_iter().filter(|link| link.suits(support, step)).map(target).collect()
}

/// Takes out the value that stands out among the sorted ones `inside` the bounds, if the others are widely spread.
fn take_point_mass(inside: &mut Vec<f64>, rows: usize, step: f64) -> Option<f64> {
    let runs = || inside.chunk_by(|a, b| a == b);
    let (value, count) =
        runs().max_by_key(|run| run.len()).map(|run| (run[0], run.len() as f64))?;
    let next = runs().filter(|run| run[0] != value).map(<[f64]>::len).max()? as f64;
    let others: Vec<f64> = inside.iter().copied().filter(|&t| t != value).collect();
    let sd = (quantile(&others, 0.95) - quantile(&others, 0.05)) / MIDDLE_WIDTH;
    let least = (INNER_POINT_MASS.0 * rows as f64).max(INNER_POINT_MASS.1 * next).max(POINT_MASS.0);
    (count >= least && sd > MANY_STEPS * step).then(|| {
        *inside = others;
        value
    })
}

/// The support without the bounds that the values may have kept to by chance. Sixty temperatures around 5 ± 2 are
/// all positive, and yet the next may not be.
fn shown(ranked: &[f64], support: Support, rows: usize) -> Support {
    let (mean, sd) = mean_and_sd(ranked.into());
    let is_shown = |bound: &f64| {
        let expected = rows as f64 * normal::cdf(-(bound - mean).abs() / sd);
        ranked.contains(bound) || expected >= MISSED_ROWS
    };
    Support {
        lower: support.lower.filter(is_shown),
        upper: support.upper.filter(is_shown),
        ..support
    }
}

/// The greatest common divisor of some values and their bounds, by Euclid's algorithm, if it is coarse. Otherwise it is 1
/// for whole numbers, and 0 for others.
fn step(ranked: &[f64], support: Support, may_be_fraction: bool) -> f64 {
    fn divisor(a: f64, b: f64) -> f64 {
        if b == 0.0 { a.abs() } else { divisor(b, a % b) }
    }
    let values = || ranked.iter().copied().chain(support.lower).chain(support.upper);
    let middle = quantile(ranked, 0.95) - quantile(ranked, 0.05);
    if support.whole {
        return Some(values().fold(0.0, divisor))
            .filter(|step| middle <= MOST_STEPS * step)
            .unwrap_or(1.0);
    }
    let different: Vec<f64> = ranked.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
    let are_decimals =
        || values().all(|t| t == to_decimals(t) && t.abs() * MILLION < LARGEST_WHOLE);
    if !(may_be_fraction && 2 * different.len() <= ranked.len() && are_decimals()) {
        return 0.0;
    }
    // Each different value counts once, or many zeros would make any step look coarse.
    let step = values().map(|t| (t * MILLION).round()).fold(0.0, divisor) / MILLION;
    let middle = quantile(&different, 0.95) - quantile(&different, 0.05);
    if step.fract() > 0.0 && 0.0 < middle && middle <= MOST_FRACTIONAL_STEPS * step {
        step
    } else {
        0.0
    }
}

/// `inside` holds the values that are no bound and no point mass.
fn links(ranked: &[f64], inside: &[f64], support: Support, step: f64) -> Vec<Link> {
    let [lower, upper] = support.bounds();
    let mut links = vec![Link::Identity];
    if inside.first() == inside.last() {
        return links;
    }
    let [least, low, median, high, most] = [0.0, 0.05, 0.5, 0.95, 1.0].map(|p| quantile(inside, p));
    // The link has to reach a little past each bound: further if there are rows on it.
    let past = |bound: f64, nearest: f64, near: f64| match step > 0.0 {
        true => step,
        false if ranked[0] == bound || ranked[ranked.len() - 1] == bound => (near - bound).abs(),
        false => (0.1 * (nearest - bound).abs()).max(1e-3 * (near - bound).abs()),
    };
    let (below, above) = (lower - past(lower, least, low), upper + past(upper, most, high));
    if below < lower {
        // A few tiny values would lie far out on a log scale. A Gaussian that covered them would reach as far
        // above the others, where t is absurd. So the origin moves down until the two tails are about alike.
        let top = inliers(inside).last().map_or(most, |&top| top);
        let is_balanced = |origin: &f64| {
            let ratio = |from: f64, to: f64| ((to - origin) / (from - origin)).ln();
            [(ranked[0], top), (low, high)]
                .iter()
                .all(|&(a, b)| ratio(a, median) <= MOST_LEFT_SKEW * ratio(median, b))
        };
        // Where the values are far from the origin, a logarithm is as good as straight.
        let origins =
            std::iter::successors(Some(below), |origin| Some(lower - 1.5 * (lower - origin)));
        let balanced =
            origins.take_while(|origin| high - origin > 1.5 * (low - origin)).find(is_balanced);
        links.extend(balanced.map(Link::Log));
        // The inputs may account for the low values. The lines will tell, and only one of the two origins stays.
        let has_moved = balanced.is_some_and(|origin| origin < below) && ranked[0] > lower;
        links.extend(has_moved.then_some(Link::Log(below)));
    }
    if below < lower && above > upper && step == 0.0 {
        links.push(Link::Logit(below, above));
    }
    if high > low && (median - least).max(most - median) > 3.0 * (high - low) {
        links.push(Link::Asinh(median, 0.5 * (high - low)));
    }
    links
}
