//! A test for underfitting: whether the residuals still depend on an input.
//!
//! A target's probability integral transform (PIT) is the model's cdf at its value. Under a right model it is
//! uniform on [0, 1] at every x, and so is its PIT under its own component, Φ((t − μ)/σ). A missed wave makes the PITs
//! rise and fall along an input, so that neighbours are alike. A component that is stretched over two branches makes them cluster.

use crate::data::Data;
use crate::math::normal;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{gain_from_neighbour, sorted, sorted_by};
use crate::messages::notice::Finding;
use crate::mixture::Mixture;

/// The notice is given if a better fit could gain this many nats a point.
const CLEAR_GAIN: f64 = 0.12;
/// A miss of this share of a target's SD is thinner than the line that shows it.
const HAIR: f64 = 0.05;
/// The sizes of the histograms of PIT against the rank of an input, as (columns, rows).
const GRIDS: [(usize, usize); 2] = [(8, 10), (20, 7)];

/// For each point in turn: the component that made it, and each target's PIT under that and under the mixture.
pub struct Pits {
    random: Random,
    points: Vec<(usize, Vec<[f64; 2]>)>,
    /// For each target, the sums of the squared misses and of the variances that the model expects.
    squares: Vec<[f64; 2]>,
}

impl Pits {
    pub fn new() -> Self {
        Self { random: Random::new(0, Stream::Split), points: Vec::new(), squares: Vec::new() }
    }

    /// The component is drawn by its responsibility γ. Always taking the likeliest would cut off its tails.
    pub fn add(&mut self, mixture: &Mixture, gamma: &[f64], t: &[f64]) {
        let i = self.random.pick(gamma).unwrap_or(0);
        let gaussian = &mixture.gaussians[i];
        let pit = |k: usize| {
            [normal::cdf((t[k] - gaussian.mean[k]) / gaussian.sd(k)), mixture.marginal(k).cdf(t[k])]
        };
        self.points.push((i, (0..t.len()).map(pit).collect()));
        self.squares.resize(t.len(), [0.0; 2]);
        for (k, [misses, variances]) in self.squares.iter_mut().enumerate() {
            let center: f64 =
                gamma.iter().zip(&mixture.gaussians).map(|(gamma, g)| gamma * g.mean[k]).sum();
            *misses += (t[k] - center).powi(2);
            *variances += gaussian.sd(k).powi(2);
        }
    }

    pub fn underfit(mut self, sample: &Data) -> Option<Finding> {
        // Copies of a point add no evidence, so they are dropped. Shuffling breaks ties between equal inputs at random.
        let originals = sample.originals();
        let mut rows: Vec<usize> = (0..sample.points()).filter(|&n| originals[n] == n).collect();
        self.random.shuffle(&mut rows);
        // A target with few distinct values has clustered PITs under any model, so it is not tested.
        let values = |k: usize| {
            sorted(rows.iter().map(|&n| sample.t[[n, k]]).collect()).chunk_by(|a, b| a == b).count()
        };
        // So has one with no noise, whose points the fit runs through, well inside a σ that jitter has widened.
        let is_exact = |k: usize| {
            let [misses, variances] = self.squares[k].map(|sum| sum / sample.points() as f64);
            misses < variances / 4.0 && misses < HAIR * HAIR * sample.t.column(k).var(0.0)
        };
        let smooth: Vec<usize> = (0..sample.t.ncols())
            .filter(|&k| values(k) >= (rows.len() / 2).min(100) && !is_exact(k))
            .collect();

        let mut best = (CLEAR_GAIN, None);
        for j in 0..sample.x.ncols() {
            let along = sorted_by(&rows, |n| sample.x[[n, j]]);
            let orders = [sorted_by(&along, |n| self.points[n].0 as f64), along];
            for (k, view) in smooth.iter().flat_map(|&k| [(k, 0), (k, 1)]) {
                let pits: Vec<f64> =
                    orders[view].iter().map(|&n| self.points[n].1[k][view]).collect();
                let gain = GRIDS
                    .map(|grid| gain(&pits, grid))
                    .into_iter()
                    .fold(gain_from_neighbour(&pits), f64::max);
                best = if gain > best.0 { (gain, Some(j)) } else { best };
            }
        }
        best.1.map(|j| Finding::Underfit { column: sample.x_names[j].clone() })
    }
}

/// How many nats a point a histogram of the PITs gains over the uniform density, beyond what chance gives.
///
/// By Wilks's theorem, twice the total gain by chance is χ², so its mean and three SDs are taken off. With under
/// three points for each cell that no longer holds, and the gain counts as 0.
fn gain(pits: &[f64], (columns, rows): (usize, usize)) -> f64 {
    let (n, freedom) = (pits.len(), (columns * (rows - 1)) as f64);
    let mut counts = vec![0.0; columns * rows];
    for (rank, pit) in pits.iter().enumerate() {
        counts[rank * columns / n * rows + ((pit * rows as f64) as usize).min(rows - 1)] += 1.0;
    }
    let even = n as f64 / counts.len() as f64;
    let total: f64 =
        counts.iter().filter(|&&count| count > 0.0).map(|count| count * (count / even).ln()).sum();
    if even < 3.0 {
        0.0
    } else {
        (total - 0.5 * (freedom + 3.0 * (2.0 * freedom).sqrt())) / n as f64
    }
}
