//! Summaries of lists of numbers.

use ndarray::ArrayView1;

/// (√5 − 1) / 2. The fractional parts of its multiples cover [0, 1) evenly, however many are taken, and have no period.
pub const GOLDEN_SECTION: f64 = 0.618_033_988_749_894_9;

/// The mean and the standard deviation. A constant column has an SD of exactly 0.
pub fn mean_and_sd(values: ArrayView1<f64>) -> (f64, f64) {
    // Measuring from the first value keeps a constant exact, and a large offset from eating digits.
    let (origin, n) = (values[0], values.len() as f64);
    let mean = origin + values.fold(0.0, |sum, v| sum + (v - origin)) / n;
    (mean, values.fold(0.0, |sum, v| sum + (v - mean).powi(2)).sqrt() / n.sqrt())
}

/// ln Σ exp(vᵢ), with the largest term taken out so that nothing overflows.
pub fn log_sum_exp(values: &[f64]) -> f64 {
    let largest = values[argmax(values)];
    if largest.is_infinite() {
        return largest;
    }
    largest + values.iter().map(|v| (v - largest).exp()).sum::<f64>().ln()
}

/// exp(vᵢ) / Σ exp(vⱼ).
pub fn softmax(values: &[f64]) -> Vec<f64> {
    let largest = values[argmax(values)];
    let mut terms: Vec<f64> = values.iter().map(|v| (v - largest).exp()).collect();
    let total: f64 = terms.iter().sum();
    terms.iter_mut().for_each(|term| *term /= total);
    terms
}

/// The position of the first largest value.
pub fn argmax(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, i| if values[i] > values[best] { i } else { best })
}

/// The values in rising order.
pub fn sorted(values: Vec<f64>) -> Vec<f64> {
    // A float's bits rise with it once those of a negative one are flipped, and wasm sorts integers faster.
    let flip = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let mut keys: Vec<i64> = values.into_iter().map(|v| flip(v.to_bits().cast_signed())).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| f64::from_bits(flip(key).cast_unsigned())).collect()
}

/// The items, from the smallest key to the largest. Each key is worked out once, and ties keep their order.
pub fn sorted_by<T: Copy>(items: &[T], key: impl Fn(T) -> f64) -> Vec<T> {
    let keys: Vec<f64> = items.iter().map(|&item| key(item)).collect();
    order(&keys).into_iter().map(|i| items[i]).collect()
}

/// The positions of the values, from the smallest value to the largest. Ties keep their order.
pub fn order(values: &[f64]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..values.len()).collect();
    positions.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]).then(a.cmp(&b)));
    positions
}

/// The value that a share `p` of the sorted values lies below.
pub fn quantile(sorted: &[f64], p: f64) -> f64 {
    sorted[((sorted.len() - 1) as f64 * p).round() as usize]
}

/// At most `most` of the positions 0, …, `count` − 1, at even steps.
pub fn evenly_spaced(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most) as u64;
    (0..taken).map(|i| (i * count as u64 / taken) as usize).collect()
}

/// At most `most` of the items, at even steps.
pub fn thinned<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    evenly_spaced(items.len(), most).into_iter().map(|i| items[i]).collect()
}

/// The sorted values of a column or, if it is long, of `most` of them.
pub fn sorted_sample(column: ArrayView1<f64>, most: usize) -> Vec<f64> {
    sorted(evenly_spaced(column.len(), most).into_iter().map(|n| column[n]).collect())
}

/// The point of [low, high] where `is_past` turns from false to true, by bisection.
pub fn bisect(mut low: f64, mut high: f64, rounds: usize, is_past: &dyn Fn(f64) -> bool) -> f64 {
    for _ in 0..rounds {
        let middle = low.midpoint(high);
        if middle == low || middle == high {
            break;
        }
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    low.midpoint(high)
}

/// The u at which a smooth f, which rises from f(0) = 0 to f(1) = 1, is within `tolerance` of p, if that is found
/// in a few rounds.
///
/// This is the method of false position: each guess is where the chord across the bracket passes p. An end that stays
/// put twice has its error halved, so that the bracket closes from both sides (the Illinois rule).
pub fn false_position(p: f64, tolerance: f64, f: &dyn Fn(f64) -> f64) -> Option<f64> {
    /// An f that is nearly straight takes three or four. For one that takes more than these, bisection is as quick.
    const ROUNDS: usize = 12;
    // Each end is a place and the error there.
    let mut ends = [[0.0, -p], [1.0, 1.0 - p]];
    let (mut u, mut last_moved) = (p, None);
    for _ in 0..ROUNDS {
        let error = f(u) - p;
        if error.abs() <= tolerance {
            return Some(u);
        }
        let moved = usize::from(error > 0.0);
        ends[moved] = [u, error];
        if last_moved.replace(moved) == Some(moved) {
            ends[1 - moved][1] /= 2.0;
        }
        let [[low, below], [high, above]] = ends;
        u = low + (high - low) * below / (below - above);
    }
    None
}

/// Σ aᵢ bᵢ over the length of `a`. Four running sums keep each addition from waiting for the last.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) =
        (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        sums = [
            sums[0] + a[0] * b[0],
            sums[1] + a[1] * b[1],
            sums[2] + a[2] * b[2],
            sums[3] + a[3] * b[3],
        ];
    }
    for (a, b) in a_rest.iter().zip(b_rest) {
        sums[0] += a * b;
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

/// Pearson's correlation of some pairs.
pub fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let mean = |f: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(f).sum::<f64>() / pairs.len() as f64;
    let centers = [0, 1].map(|k| mean(&|pair| pair[k]));
    let covariance =
        |j: usize, k: usize| mean(&|pair| (pair[j] - centers[j]) * (pair[k] - centers[k]));
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}

/// How many nats a value are gained by knowing the one before it: −½ ln(1 − r²), where r is their correlation less
/// the four standard errors that chance may give. Among errors along an input, it finds waves however quick.
pub fn gain_from_neighbour(values: &[f64]) -> f64 {
    let pairs: Vec<[f64; 2]> = values.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    let r = (correlation(&pairs) - 4.0 / (pairs.len() as f64).sqrt()).max(0.0);
    -0.5 * (1.0 - r * r).ln()
}

/// The share of the values' variance that lies between their groups, and not within them (ε²).
pub fn share_between(groups: &[Vec<f64>]) -> f64 {
    let squares = |values: &[f64]| mean_and_sd(values.into()).1.powi(2) * values.len() as f64;
    let all = groups.concat();
    let within =
        groups.iter().map(|group| squares(group)).sum::<f64>() / (all.len() - groups.len()) as f64;
    1.0 - within / (squares(&all) / (all.len() - 1) as f64)
}

/// ‖a − b‖ in the plane.
#[cfg(feature = "web")]
pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
