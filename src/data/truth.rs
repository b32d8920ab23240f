//! The exact conditional densities of the sinusoids and the checkers.
//!
//! On a sinusoid t is uniform on [0, 1], so by Bayes' rule p(t | x) is the noise's density at x − f(t), scaled to
//! integrate to 1. With uniform noise that makes it flat wherever |x − f(t)| ≤ noise, and 0 elsewhere.

use std::f64::consts::TAU;

use crate::math::normal;
use crate::math::statistics::bisect;

/// f rises, falls and rises. It turns where f′ = 1 + 0.3·2π cos 2πt is 0: here, and at 1 minus this.
const TURN: f64 = 0.339_000_993_721_325;

/// f(t) = t + 0.3 sin 2πt.
pub fn sinusoid(t: f64) -> f64 {
    t + 0.3 * libm::sin(TAU * t)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TruthKind {
    Inverse,
    Forward,
    /// The inverse, with Gaussian noise.
    Gaussian,
    Checkers,
}

/// A sinusoid with its noise, which is above 0, or the checkers with none.
#[derive(Clone, Copy, Debug)]
pub struct ExactTruth {
    pub kind: TruthKind,
    pub noise: f64,
}

/// The true p(t | x) at one x.
pub enum TrueSlice {
    /// Uniform on these intervals of t. There are none where x cannot occur.
    Flat(Vec<[f64; 2]>),
    /// φ((x − f(t)) / noise) / `area` on [0, 1].
    Smooth { x: f64, noise: f64, area: f64 },
}

impl ExactTruth {
    pub fn slice(self, x: f64) -> TrueSlice {
        let noise = self.noise;
        match self.kind {
            TruthKind::Forward => TrueSlice::Flat(vec![[sinusoid(x) - noise, sinusoid(x) + noise]]),
            TruthKind::Checkers => {
                let square =
                    |k: u8| [0.0, 1.0].map(|edge| f64::from(2 * k) + x.floor() % 2.0 + edge);
                TrueSlice::Flat((0..4).map(square).filter(|_| (0.0..8.0).contains(&x)).collect())
            }
            TruthKind::Gaussian => {
                // Beyond 9 SDs the integrand is below 1e-17 of its peak.
                let reach = 9.0 * noise + (x - x.clamp(0.0, 1.0)).abs();
                let part = |[a, b]: [f64; 2]| {
                    integral(a, b, 100, &|t| normal::pdf((x - sinusoid(t)) / noise))
                };
                let area = preimage(x - reach, x + reach).into_iter().map(part).sum();
                TrueSlice::Smooth { x, noise, area }
            }
            _ => TrueSlice::Flat(preimage(x - noise, x + noise)),
        }
    }
}

/// What the figures draw beside a fit.
#[cfg(feature = "web")]
impl ExactTruth {
    /// The two curves of (x, t) between which the points lie: all of them, or under Gaussian noise 95%.
    pub fn edges(self) -> [Vec<[f64; 2]>; 2] {
        if self.kind == TruthKind::Checkers {
            return Default::default();
        }
        let reach = if self.kind == TruthKind::Gaussian { 1.96 } else { 1.0 } * self.noise;
        [-reach, reach].map(|offset| {
            let point = |t: f64| match self.kind {
                TruthKind::Forward => [t, sinusoid(t) + offset],
                _ => [sinusoid(t) + offset, t],
            };
            (0..=100).map(|i| point(f64::from(i) / 100.0)).collect()
        })
    }

    /// The conditional entropy H(t | x): the loss of the true density, which no model beats on
    /// average on fresh points.
    ///
    /// For the inverse problems H(t | x) = H(t) + H(ε) − H(x), and H(t) is 0.
    pub fn best_loss(self) -> f64 {
        let noise = self.noise;
        let (noise_entropy, reach) = match self.kind {
            TruthKind::Checkers => return 4_f64.ln(),
            TruthKind::Forward => return (2.0 * noise).ln(),
            TruthKind::Gaussian => (noise.ln() + normal::LN_SQRT_TAU + 0.5, 6.0 * noise),
            _ => ((2.0 * noise).ln(), noise),
        };
        let minus_p_ln_p = |x| {
            let p = match self.slice(x) {
                TrueSlice::Flat(intervals) => length(&intervals) / (2.0 * noise),
                TrueSlice::Smooth { area, .. } => area / noise,
            };
            if p > 0.0 { -p * p.ln() } else { 0.0 }
        };
        // p(x) is symmetric about ½.
        noise_entropy - 2.0 * integral(-reach, 0.5, 150, &minus_p_ln_p)
    }
}

impl TrueSlice {
    pub fn pdf(&self, t: f64) -> f64 {
        match self {
            Self::Flat(intervals) if intervals.iter().any(|&[a, b]| a <= t && t <= b) => {
                1.0 / length(intervals)
            }
            Self::Smooth { x, noise, area } if (0.0..=1.0).contains(&t) && *area > 0.0 => {
                normal::pdf((x - sinusoid(t)) / noise) / area
            }
            _ => 0.0,
        }
    }
}

/// The intervals of t in [0, 1] where `low` ≤ f(t) ≤ `high`.
fn preimage(low: f64, high: f64) -> Vec<[f64; 2]> {
    let mut intervals: Vec<[f64; 2]> = Vec::new();
    for (from, to, is_rising) in
        [(0.0, TURN, true), (TURN, 1.0 - TURN, false), (1.0 - TURN, 1.0, true)]
    {
        let solve = |x: f64| bisect(from, to, 44, &|t| (sinusoid(t) > x) == is_rising);
        let (a, b) = (solve(low), solve(high));
        let (start, end) = (a.min(b), a.max(b));
        match intervals.last_mut() {
            _ if start == end => {}
            Some(last) if start - last[1] < 1e-9 => last[1] = end,
            _ => intervals.push([start, end]),
        }
    }
    intervals
}

fn length(intervals: &[[f64; 2]]) -> f64 {
    intervals.iter().map(|[a, b]| b - a).sum()
}

/// The midpoint rule.
fn integral(from: f64, to: f64, cells: u32, f: &dyn Fn(f64) -> f64) -> f64 {
    let width = (to - from) / f64::from(cells);
    (0..cells).map(|i| f(from + (f64::from(i) + 0.5) * width)).sum::<f64>() * width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_losses_match_the_reference_values() {
        let best = |kind, noise| ExactTruth { kind, noise }.best_loss();
        assert!((best(TruthKind::Inverse, 0.1) + 1.282).abs() < 1e-3);
        assert!((best(TruthKind::Gaussian, 0.05) + 1.226).abs() < 2e-3);
        assert!((best(TruthKind::Forward, 0.1) - 0.2_f64.ln()).abs() < 1e-12);
    }
}
