//! The target's support, and the link between it and the scale z on which the networks work.
//!
//! A value of t stands for a point of z, or for a cell of it: a count for all that rounds to it, and
//! a bound that some rows lie on for all that is beyond it. A point mass elsewhere gets a cell that is let into z.

use serde::{Deserialize, Serialize};

use crate::checks::limits;

/// A step that is not whole is a whole number of millionths.
pub const MILLION: f64 = 1e6;

/// The nearest number of six decimals, exactly as it would be read from a file.
pub fn to_decimals(t: f64) -> f64 {
    (t * MILLION).round() / MILLION
}

/// The number of six decimals that arithmetic has missed by a rounding error, as 0.1 + 0.2 misses 0.3, or else t.
pub fn meant(t: f64) -> f64 {
    let is_slip = t.fract() != 0.0 && (to_decimals(t) - t).abs() <= 8.0 * f64::EPSILON * t.abs();
    if is_slip { to_decimals(t) } else { t }
}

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
    pub(crate) fn bounds(self) -> [f64; 2] {
        [self.lower.unwrap_or(f64::NEG_INFINITY), self.upper.unwrap_or(f64::INFINITY)]
    }

    pub(crate) fn contains(self, t: f64) -> bool {
        let [lower, upper] = self.bounds();
        lower <= t && t <= upper && (!self.whole || t.fract() == 0.0)
    }

    /// The support of −t.
    pub(crate) fn mirrored(self) -> Self {
        let [lower, upper] = [self.upper, self.lower].map(|bound| Some(0.0 - bound?));
        Self { lower, upper, ..self }
    }

    pub(crate) fn is_sound(self) -> bool {
        let is_value = |bound: &f64| limits::is_usable(*bound) && self.contains(*bound);
        self.bounds()[0] < self.bounds()[1] && self.lower.iter().chain(&self.upper).all(is_value)
    }
}

/// A rising function from t to z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// z = t.
    Identity,
    /// z = ln(t − origin), for a long tail above a bound.
    Log(f64),
    /// z = −ln(origin − t), for a long tail below a bound.
    MirroredLog(f64),
    /// z = ln((t − low) / (high − t)), for values that crowd two bounds.
    Logit(f64, f64),
    /// z = asinh((t − centre) / scale), for long tails on both sides.
    Asinh(f64, f64),
}

impl Link {
    /// The link that does for −t what this one does for t.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Identity => self,
            Self::Log(origin) => Self::MirroredLog(-origin),
            Self::MirroredLog(origin) => Self::Log(-origin),
            Self::Logit(low, high) => Self::Logit(-high, -low),
            Self::Asinh(center, scale) => Self::Asinh(-center, scale),
        }
    }

    pub fn z(self, t: f64) -> f64 {
        match self {
            Self::Identity => t,
            Self::Log(origin) => (t - origin).max(0.0).ln(),
            Self::MirroredLog(origin) => -(origin - t).max(0.0).ln(),
            Self::Logit(low, high) => ((t - low).max(0.0) / (high - t).max(0.0)).ln(),
            Self::Asinh(center, scale) => libm::asinh((t - center) / scale),
        }
    }

    fn t(self, z: f64) -> f64 {
        match self {
            Self::Identity => z,
            Self::Log(origin) => origin + z.exp(),
            Self::MirroredLog(origin) => origin - (-z).exp(),
            Self::Logit(low, high) => low + (high - low) / (1.0 + (-z).exp()),
            Self::Asinh(center, scale) => center + scale * z.sinh(),
        }
    }

    /// dt/dz.
    fn slope(self, z: f64) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::Log(_) => z.exp(),
            Self::MirroredLog(_) => (-z).exp(),
            Self::Logit(low, high) => (high - low) / (2.0 + 2.0 * z.cosh()),
            Self::Asinh(_, scale) => scale * z.cosh(),
        }
    }

    /// Whether it is defined, and rises, on all of the support.
    pub fn suits(self, support: Support, step: f64) -> bool {
        let ([lower, upper], margin) = (support.bounds(), step / 2.0);
        match self {
            Self::Identity => true,
            Self::Log(origin) => origin < lower - margin,
            Self::MirroredLog(origin) => origin > upper + margin,
            Self::Logit(low, high) => low < lower - margin && high > upper + margin,
            Self::Asinh(center, scale) => {
                limits::is_usable(center) && limits::is_usable(scale) && scale > 0.0
            }
        }
    }
}

/// A value within the bounds that has a probability of its own, as 0 has among gains and losses.
///
/// z is cut open at that value, and a cell is let in. All that falls in the cell stands for the value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointMass {
    pub value: f64,
    /// That of its cell.
    pub width: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub support: Support,
    pub link: Link,
    /// Beyond this z, a link that grows exponentially goes on along its tangent. Otherwise a Gaussian's far tail,
    /// where no data holds it in check, would make up most of the mean.
    pub knee: f64,
    /// Its values are the multiples of this, such as 1 for counts and 0.5 for half stars. It is 0 if there is none.
    pub step: f64,
    /// For each bound that no row lies on, the value nearest to it. A prediction is cut at such a bound.
    pub nearest: [Option<f64>; 2],
    pub point_mass: Option<PointMass>,
}

impl Target {
    /// e to this power is the largest number that the library accepts.
    pub const LAST_KNEE: f64 = 345.0;

    /// For values in this range. The knee is where t is twice as far out as any of them.
    pub fn new(support: Support, step: f64, link: Link, range: [f64; 2]) -> Self {
        let [low, high] = range.map(|t| link.z(t));
        let furthest = match link {
            Link::Asinh(..) => high.max(-low),
            Link::MirroredLog(_) => -low,
            _ => high,
        };
        let knee = (furthest + 2_f64.ln()).clamp(-Self::LAST_KNEE, Self::LAST_KNEE);
        let nearest = [0, 1].map(|side| {
            let bound = support.bounds()[side];
            (bound.is_finite() && range[side] != bound).then_some(range[side])
        });
        Self { support, link, knee, step, nearest, point_mass: None }
    }

    pub fn contains(self, t: f64) -> bool {
        self.support.contains(t) && self.rounded(t) == t
    }

    /// The nearest multiple of the step, if it has one.
    pub fn rounded(self, t: f64) -> f64 {
        if self.step > 0.0 { self.multiple((t / self.step).round()) } else { t }
    }

    /// The value that lies this many steps above t.
    pub fn after(self, t: f64, steps: f64) -> f64 {
        self.rounded(t + steps * self.step)
    }

    /// Three steps of 0.1 have to be 0.3, and not 0.30000000000000004.
    fn multiple(self, steps: f64) -> f64 {
        if self.step.fract() == 0.0 { steps * self.step } else { to_decimals(steps * self.step) }
    }

    /// The bounds that have a probability of their own.
    pub fn massed_bounds(self) -> [Option<f64>; 2] {
        let bounds = [self.support.lower, self.support.upper];
        [0, 1].map(|side| bounds[side].filter(|_| self.nearest[side].is_none()))
    }

    /// The stretch of z that stands for any value.
    pub fn extent(self) -> [f64; 2] {
        [0, 1].map(|side| self.cell(self.support.bounds()[side])[side])
    }

    /// The nearest z at which the link itself holds.
    fn within_knees(self, z: f64) -> f64 {
        match self.link {
            Link::Log(_) => z.min(self.knee),
            Link::MirroredLog(_) => z.max(-self.knee),
            Link::Asinh(..) => z.clamp(-self.knee, self.knee),
            Link::Identity | Link::Logit(..) => z,
        }
    }

    /// The ends of the cell that is let into z. Without a point mass, it is empty and lies beyond every z.
    pub fn opening(self) -> [f64; 2] {
        self.point_mass.map_or([f64::MAX; 2], |PointMass { value, width }| {
            [0.0, width].map(|shift| self.link.z(value) + shift)
        })
    }

    /// Where z would be without that cell.
    fn closed(self, z: f64) -> f64 {
        let [from, to] = self.opening();
        if z <= from { z } else { from.max(z - (to - from)) }
    }

    pub fn z(self, t: f64) -> f64 {
        let (z, link) = (self.link.z(t), self.link);
        let edge = self.within_knees(z);
        let closed = if edge == z { z } else { edge + (t - link.t(edge)) / link.slope(edge) };
        match self.point_mass {
            Some(PointMass { value, width }) if t > value => closed + width,
            Some(PointMass { value, width }) if t == value => closed + width / 2.0,
            _ => closed,
        }
    }

    pub fn t(self, z: f64) -> f64 {
        let [from, to] = self.opening();
        if let Some(point_mass) = self.point_mass.filter(|_| (from..=to).contains(&z)) {
            return point_mass.value;
        }
        let z = self.closed(z);
        let (edge, link) = (self.within_knees(z), self.link);
        if edge == z { link.t(z) } else { link.t(edge) + (z - edge) * link.slope(edge) }
    }

    /// dt/dz, outside the cell of a point mass.
    pub fn slope(self, z: f64) -> f64 {
        self.link.slope(self.within_knees(self.closed(z)))
    }

    /// The stretch of z that t stands for. It is a point for an ordinary value.
    pub fn cell(self, t: f64) -> [f64; 2] {
        let ([lower, upper], half) = (self.massed_bounds(), self.step / 2.0);
        if half == 0.0 && self.point_mass.is_some_and(|point_mass| point_mass.value == t) {
            return self.opening();
        }
        [
            if t <= lower.unwrap_or(f64::MIN) { f64::NEG_INFINITY } else { self.z(t - half) },
            if t >= upper.unwrap_or(f64::MAX) { f64::INFINITY } else { self.z(t + half) },
        ]
    }

    /// The value whose cell holds z.
    pub fn value(self, z: f64) -> f64 {
        let ([lower, upper], t, step) = (self.support.bounds(), self.t(z), self.step);
        // Adding 0 turns −0 into 0.
        (if step > 0.0 { self.multiple((t / step - 0.5).ceil()) } else { t }).clamp(lower, upper)
            + 0.0
    }
}
