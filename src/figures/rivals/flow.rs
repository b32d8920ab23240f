//! Flow matching (Lipman et al. 2023): a velocity v(x, u, s) that carries noise at s = 0 to the targets at s = 1.
//!
//! Each point is paired with noise u₀ and a time s. On the straight line from u₀ to t it stands at
//! u = (1 − s) u₀ + s t, and moves by t − u₀. Least squares learns the mean of that velocity at (x, u, s).

use ndarray::Array2;

use super::Rival;
use crate::math::lanes::{Lanes, scalars_mut};
use crate::math::normal;
use crate::math::random::Random;
use crate::mixture::piecewise::Piecewise;
use crate::mixture::slice::Slice;
use crate::model::head::quantiles::LEAST_GAP;
use crate::model::kernel::{Columns, VECTORS};

/// A density's knots are where the noise ends up that starts within this many SDs of 0.
const REACH: f64 = 4.0;
/// A point is scored on the one of 2 to this power pieces in which it lies.
const HALVINGS: usize = 8;

/// The time as the network takes it: with a mean of 0 and an SD of 1, like every input.
pub fn clock(s: f64) -> f64 {
    (s - 0.5) * 12_f64.sqrt()
}

/// Turns a block of points (x, t), with d inputs and c targets, into inputs (x, u, s) and targets t − u₀.
pub fn pose(columns: &mut Columns, [d, c]: [usize; 2], random: &mut Random) {
    let (mut s, mut u0) = ([Lanes::ZERO; VECTORS], [Lanes::ZERO; VECTORS]);
    scalars_mut(&mut s).fill_with(|| random.uniform(0.0, 1.0) as f32);
    for k in d..d + c {
        scalars_mut(&mut u0).fill_with(|| random.normal() as f32);
        for v in 0..VECTORS {
            let velocity = columns.column(k)[v] - u0[v];
            columns.column(k)[v] = u0[v] + s[v] * velocity;
            columns.column(k + c + 1)[v] = velocity;
        }
    }
    scalars_mut(&mut s).iter_mut().for_each(|s| *s = clock(f64::from(*s)) as f32);
    *columns.column(d + c) = s;
}

/// A trained flow, solved in so many steps. A single one is Euler's, and more follow the midpoint rule.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub rival: &'a Rival,
    pub steps: usize,
}

impl Flow<'_> {
    /// The network's evaluations for one sample.
    pub fn passes(self) -> usize {
        if self.steps == 1 { 1 } else { 2 * self.steps }
    }

    /// Solves du/ds = v from the noise `u`, which has a row for each row of `x`.
    /// Gives u at the start and after each step, in the targets' units.
    pub fn path(self, x: &Array2<f64>, mut u: Vec<f64>) -> Vec<Vec<f64>> {
        let (x, h) = (self.rival.standardised(x), 1.0 / self.steps as f64);
        let moved =
            |u: &[f64], v: &[f64], h: f64| u.iter().zip(v).map(|(u, v)| u + h * v).collect();
        let mut path = vec![self.in_units(&u)];
        for s in (0..self.steps).map(|step| step as f64 * h) {
            let mut v = self.velocity(&x, &u, s);
            if self.steps > 1 {
                let halfway: Vec<f64> = moved(&u, &v, h / 2.0);
                v = self.velocity(&x, &halfway, s + h / 2.0);
            }
            u = moved(&u, &v, h);
            path.push(self.in_units(&u));
        }
        path
    }

    /// One sample for each row of `x`, row after row.
    pub fn samples(self, x: &Array2<f64>, random: &mut Random) -> Vec<f64> {
        let count = x.nrows() * self.rival.scaling.t.mean.len();
        self.ends(x, (0..count).map(|_| random.normal()).collect())
    }

    /// With one target, paths cannot cross. So the path from the noise's p-quantile ends at the target's.
    pub fn slices(self, xs: &[f64], knots: usize) -> Vec<Piecewise> {
        // These lie closer together in the middle, where most of the probability is.
        let even = |k: usize| (2 * k + 1) as f64 / knots as f64 - 1.0;
        let u0: Vec<f64> = (0..knots).map(|k| 2.0 * even(k) + 1.5 * even(k).powi(5)).collect();
        let x = Array2::from_shape_fn((xs.len() * knots, 1), |(n, _)| xs[n / knots]);
        let ends = self.ends(&x, u0.repeat(xs.len()));
        ends.chunks(knots).map(|ends| self.through(&u0, ends.to_vec())).collect()
    }

    /// p(t | x) at each point. Bisection finds two paths that end closely around t, with the noise's mass between them.
    pub fn densities(self, x: &Array2<f64>, t: &[f64]) -> Vec<f64> {
        let mut u0 = [-REACH, REACH].map(|u0| vec![u0; t.len()]);
        let mut ends = u0.clone().map(|u0| self.ends(x, u0));
        for _ in 0..HALVINGS {
            let middles: Vec<f64> = (0..t.len()).map(|n| u0[0][n].midpoint(u0[1][n])).collect();
            for (n, end) in self.ends(x, middles.clone()).into_iter().enumerate() {
                let side = usize::from(end > t[n]);
                (u0[side][n], ends[side][n]) = (middles[n], end);
            }
        }
        let piece = |n: usize| self.through(&[u0[0][n], u0[1][n]], vec![ends[0][n], ends[1][n]]);
        (0..t.len()).map(|n| piece(n).pdf(t[n])).collect()
    }

    fn through(self, u0: &[f64], ends: Vec<f64>) -> Piecewise {
        let levels = u0.iter().map(|&u0| normal::cdf(u0)).collect();
        Piecewise::new(ends, levels, LEAST_GAP * self.rival.scaling.t.scale[0])
    }

    fn ends(self, x: &Array2<f64>, u0: Vec<f64>) -> Vec<f64> {
        self.path(x, u0).swap_remove(self.steps)
    }

    fn velocity(self, x: &[f64], u: &[f64], s: f64) -> Vec<f64> {
        let Rival { scaling, shape, .. } = self.rival;
        let (d, c, head) = (scaling.x.mean.len(), scaling.t.mean.len(), shape.head.mixture());
        let (mut inputs, mut v) = (Vec::new(), Vec::new());
        for (x, u) in x.chunks(d).zip(u.chunks(c)) {
            inputs.extend(x.iter().chain(u).chain([&clock(s)]));
        }
        for z in self.rival.outputs(&inputs).chunks(shape.head.outputs()) {
            v.extend(&z[head.mu(0, 0)..][..c]);
        }
        v
    }

    fn in_units(self, u: &[f64]) -> Vec<f64> {
        let t = &self.rival.scaling.t;
        let units = t.mean.iter().zip(&t.scale).cycle();
        u.iter().zip(units).map(|(u, (mean, scale))| mean + scale * u).collect()
    }
}
