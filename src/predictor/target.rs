//! The target's support, and the link between it and the scale z on which the networks work.
//!
//! A value of t stands for a point of z, or for a cell of it: a count for all that rounds to it, and
//! a bound for all that lies beyond it.

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::math::statistics::quantile;

/// The values that a target can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Support {
    /// Its lowest value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub lower: Option<f64>,
    /// Its highest value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub upper: Option<f64>,
    /// Whether it only takes whole numbers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
}

impl Support {
    /// What these values, in rising order, suggest.
    pub(crate) fn of(ranked: &[f64]) -> Self {
        let (low, high) = (ranked[0], ranked[ranked.len() - 1]);
        // Past 10¹⁵ every float is whole.
        let whole = ranked.iter().all(|t| t.fract() == 0.0 && t.abs() < 1e15);
        let counts = || ranked.chunk_by(|a, b| a == b).map(<[f64]>::len);
        let piles = |counts: Vec<usize>| piles_up(&counts, ranked.len());
        let is_share = low >= 0.0 && high <= 1.0;
        Self {
            lower: piles(counts().take(4).collect()).then_some(low).or((low >= 0.0).then_some(0.0)),
            upper: piles(counts().rev().take(4).collect())
                .then_some(high)
                .or(is_share.then_some(1.0)),
            whole,
        }
    }

    pub(crate) fn bounds(self) -> [f64; 2] {
        [self.lower.unwrap_or(f64::NEG_INFINITY), self.upper.unwrap_or(f64::INFINITY)]
    }

    pub(crate) fn contains(self, t: f64) -> bool {
        let [lower, upper] = self.bounds();
        lower <= t && t <= upper && (!self.whole || t.fract() == 0.0)
    }

    pub(crate) fn is_sound(self) -> bool {
        let is_value = |bound: &f64| limits::is_usable(*bound) && self.contains(*bound);
        self.bounds()[0] < self.bounds()[1] && self.lower.iter().chain(&self.upper).all(is_value)
    }
}

/// Whether rows pile up on the outermost value. `counts` holds its rows, then its neighbours'.
fn piles_up(counts: &[usize], rows: usize) -> bool {
    let (outermost, inner) =
        (counts[0] as f64, counts[1..].iter().copied().max().unwrap_or(1) as f64);
    // Had the counts gone on falling as they did, this many rows would lie beyond it.
    let missed = outermost * (outermost / inner).min(1.0);
    missed >= 10.0 && outermost >= 0.01 * rows as f64
}

/// A rising function from t to z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// z = t.
    Identity,
    /// z = ln(t − origin), for a long tail above a bound.
    Log(f64),
    /// z = ln((t − low) / (high − t)), for values that crowd two bounds.
    Logit(f64, f64),
    /// z = asinh((t − centre) / scale), for long tails on both sides.
    Asinh(f64, f64),
}

impl Link {
    /// The links worth trying on these values, which are in rising order.
    pub fn candidates(ranked: &[f64], support: Support) -> Vec<Self> {
        let [lower, upper] = support.bounds();
        let inside: Vec<f64> = ranked.iter().copied().filter(|&t| lower < t && t < upper).collect();
        let mut links = vec![Self::Identity];
        if inside.first() == inside.last() {
            return links;
        }
        let [least, low, median, high, most] =
            [0.0, 0.05, 0.5, 0.95, 1.0].map(|p| quantile(&inside, p));
        // The link has to reach a little past each bound: further if there are rows on it.
        let past = |bound: f64, nearest: f64, near: f64| match support.whole {
            true => 1.0,
            false if ranked[0] == bound || ranked[ranked.len() - 1] == bound => {
                (near - bound).abs()
            }
            false => (0.1 * (nearest - bound).abs()).max(1e-3 * (near - bound).abs()),
        };
        let (below, above) = (lower - past(lower, least, low), upper + past(upper, most, high));
        // Where the values are far from their bound, a logarithm is as good as straight.
        if below < lower && high - below > 1.5 * (low - below) {
            links.push(Self::Log(below));
        }
        if below < lower && above > upper && !support.whole {
            links.push(Self::Logit(below, above));
        }
        if high > low && (median - least).max(most - median) > 3.0 * (high - low) {
            links.push(Self::Asinh(median, 0.5 * (high - low)));
        }
        links
    }

    pub fn z(self, t: f64) -> f64 {
        match self {
            Self::Identity => t,
            Self::Log(origin) => (t - origin).max(0.0).ln(),
            Self::Logit(low, high) => ((t - low).max(0.0) / (high - t).max(0.0)).ln(),
            Self::Asinh(center, scale) => libm::asinh((t - center) / scale),
        }
    }

    pub fn t(self, z: f64) -> f64 {
        match self {
            Self::Identity => z,
            Self::Log(origin) => origin + z.exp(),
            Self::Logit(low, high) => low + (high - low) / (1.0 + (-z).exp()),
            Self::Asinh(center, scale) => center + scale * z.sinh(),
        }
    }

    /// dt/dz.
    pub fn slope(self, z: f64) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::Log(_) => z.exp(),
            Self::Logit(low, high) => (high - low) / (2.0 + 2.0 * z.cosh()),
            Self::Asinh(_, scale) => scale * z.cosh(),
        }
    }

    /// Whether it is defined, and rises, on all of the support.
    pub fn suits(self, support: Support) -> bool {
        let ([lower, upper], margin) = (support.bounds(), if support.whole { 0.5 } else { 0.0 });
        match self {
            Self::Identity => true,
            Self::Log(origin) => origin < lower - margin,
            Self::Logit(low, high) => low < lower - margin && high > upper + margin,
            Self::Asinh(center, scale) => {
                limits::is_usable(center) && limits::is_usable(scale) && scale > 0.0
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub support: Support,
    pub link: Link,
}

impl Target {
    /// The stretch of z that t stands for. It is a point for an ordinary value.
    pub fn cell(self, t: f64) -> [f64; 2] {
        let ([lower, upper], half) =
            (self.support.bounds(), if self.support.whole { 0.5 } else { 0.0 });
        let from = if t <= lower { f64::NEG_INFINITY } else { self.link.z(t - half) };
        [from, if t >= upper { f64::INFINITY } else { self.link.z(t + half) }]
    }

    /// The value whose cell holds z.
    pub fn value(self, z: f64) -> f64 {
        let ([lower, upper], t) = (self.support.bounds(), self.link.t(z));
        // Adding 0 turns −0 into 0.
        (if self.support.whole { (t - 0.5).ceil() } else { t }).clamp(lower, upper) + 0.0
    }
}
