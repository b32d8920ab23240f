//! A density that is known by its cdf at some knots: even between them, and falling off exponentially beyond.
//!
//! Bins fix the knots and learn the cdf. Quantiles and a flow fix the cdf and learn the knots.

use super::slice::Slice;
use crate::math::random::Random;
use crate::math::statistics::sorted_by;

pub struct Piecewise {
    knots: Vec<f64>,
    levels: Vec<f64>,
}

/// The mass beyond the first or the last knot, and the distance in which it falls by e.
struct Tail {
    knot: f64,
    mass: f64,
    scale: f64,
}

impl Piecewise {
    /// At least two `knots` in rising order, which are moved `least_gap` apart. Their `levels` rise within (0, 1).
    pub fn new(mut knots: Vec<f64>, levels: Vec<f64>, least_gap: f64) -> Self {
        for k in 1..knots.len() {
            knots[k] = knots[k].max(knots[k - 1] + least_gap).max(knots[k - 1].next_up());
        }
        Self { knots, levels }
    }

    /// Each is the exponential through the cdf at its two outermost knots. Its scale is negative below them.
    fn tails(&self) -> [Tail; 2] {
        let (t, p, last) = (&self.knots, &self.levels, self.knots.len() - 1);
        let tail = |outer: usize, inner: usize, mass: f64, more: f64| Tail {
            knot: t[outer],
            mass,
            scale: (t[outer] - t[inner]) / (more / mass).ln(),
        };
        [tail(0, 1, p[0], p[1]), tail(last, last - 1, 1.0 - p[last], 1.0 - p[last - 1])]
    }

    /// The density between knots k − 1 and k.
    fn height(&self, k: usize) -> f64 {
        (self.levels[k] - self.levels[k - 1]) / (self.knots[k] - self.knots[k - 1])
    }

    /// The k of the piece in which `value` lies among `ends`, or else the tail on its side.
    fn piece(&self, ends: &[f64], value: f64) -> Result<usize, Tail> {
        match ends.partition_point(|&end| end <= value) {
            k if 0 < k && k < ends.len() => Ok(k),
            k => {
                let [lower, upper] = self.tails();
                Err(if k == 0 { lower } else { upper })
            }
        }
    }
}

impl Tail {
    fn beyond(&self, t: f64) -> f64 {
        self.mass * ((self.knot - t) / self.scale).exp()
    }

    /// From the mass beyond a value to its cdf, and back.
    fn flipped(&self, p: f64) -> f64 {
        if self.scale < 0.0 { p } else { 1.0 - p }
    }
}

impl Slice for Piecewise {
    fn pdf(&self, t: f64) -> f64 {
        match self.piece(&self.knots, t) {
            Ok(k) => self.height(k),
            Err(tail) => tail.beyond(t) / tail.scale.abs(),
        }
    }

    fn cdf(&self, t: f64) -> f64 {
        match self.piece(&self.knots, t) {
            Ok(k) => self.levels[k] - self.height(k) * (self.knots[k] - t),
            Err(tail) => tail.flipped(tail.beyond(t)),
        }
    }

    fn quantile(&self, p: f64) -> f64 {
        match self.piece(&self.levels, p) {
            Ok(k) => self.knots[k] - (self.levels[k] - p) / self.height(k),
            Err(tail) => tail.knot + tail.scale * (tail.mass / tail.flipped(p)).ln(),
        }
    }

    fn mean(&self) -> f64 {
        let (t, p) = (&self.knots, &self.levels);
        let pieces = (1..t.len()).map(|k| (p[k] - p[k - 1]) * t[k].midpoint(t[k - 1]));
        pieces.chain(self.tails().map(|tail| tail.mass * (tail.knot + tail.scale))).sum()
    }

    fn modes(&self) -> Vec<f64> {
        let pieces = 1..self.knots.len();
        let height = |k: usize| if pieces.contains(&k) { self.height(k) } else { 0.0 };
        let is_peak = |&k: &usize| height(k) > height(k - 1) && height(k) >= height(k + 1);
        let peaks: Vec<usize> = pieces.clone().filter(is_peak).collect();
        let middle = |k: usize| self.knots[k].midpoint(self.knots[k - 1]);
        sorted_by(&peaks, |k| -height(k)).into_iter().map(middle).collect()
    }

    fn samples(&self, count: usize, random: &mut Random) -> Vec<f64> {
        (0..count).map(|_| self.quantile(random.uniform(f64::EPSILON, 1.0))).collect()
    }

    /// A point on each side of a knot makes its step upright.
    fn grid(&self) -> Vec<f64> {
        self.knots.iter().flat_map(|&t| [t.next_down(), t]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_knots_of_a_laplace_distribution_give_its_tails() {
        let cdf =
            |t: f64| if t < 1.0 { 0.5 * (t - 1.0).exp() } else { 1.0 - 0.5 * (1.0 - t).exp() };
        let knots = vec![-1.0, 0.0, 1.0, 2.0, 3.0];
        let slice = Piecewise::new(knots.clone(), knots.into_iter().map(cdf).collect(), 0.0);
        for t in [-4.0, 0.0, 3.0, 7.5] {
            assert!((slice.cdf(t) - cdf(t)).abs() < 1e-12);
            assert!((slice.quantile(cdf(t)) - t).abs() < 1e-9);
        }
        assert!((slice.pdf(-4.0) - 0.5 * (-5_f64).exp()).abs() < 1e-12);
        assert!((slice.pdf(1.5) - (cdf(2.0) - 0.5)).abs() < 1e-12);
        assert!((slice.mean() - 1.0).abs() < 1e-12 && slice.modes().len() == 1);
    }
}
