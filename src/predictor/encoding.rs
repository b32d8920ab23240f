//! From an input's value to the numbers that the networks see.
//!
//! A value is one `f64`: a number, a date in days, or the position of a level. It is NaN in a gap.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::math::outliers::inliers;
use crate::math::statistics::{quantile, sorted};

const YEAR: f64 = 365.2425;
/// The middle 90% of a normal distribution is this many SDs wide.
pub const MIDDLE_WIDTH: f64 = 3.3;
/// The Gaussian radial basis functions along an input, which let a small network follow many waves.
pub const RBF_FEATURES: usize = 48;

/// Puts a number on a scale of about one SD, on which an outlier moves nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// Whether the logarithm is taken first.
    pub log: bool,
    pub center: f64,
    pub spread: f64,
    /// The lowest and the highest value that is no outlier.
    pub range: [f64; 2],
}

impl Scale {
    /// `ranked` is in rising order, and has at least two different values.
    pub fn of(ranked: &[f64], may_log: bool) -> Self {
        let [least, low, median, high] = [0.0, 0.05, 0.5, 0.95].map(|p| quantile(ranked, p));
        let skew = |f: fn(f64) -> f64| ((f(high) - f(median)) / (f(median) - f(low))).ln().abs();
        let log = may_log
            && least > 0.0
            && high - median > 2.0 * (median - low)
            && skew(f64::ln) < skew(|x| x);
        let f = |x: f64| if log { x.ln() } else { x };
        // If nearly all the values are one value, the others' distance from it is the scale.
        let others = || {
            sorted(ranked.iter().filter(|&&x| x != median).map(|x| (x - median).abs()).collect())
        };
        let spread =
            if high > low { (f(high) - f(low)) / MIDDLE_WIDTH } else { quantile(&others(), 0.5) };
        let inliers = inliers(ranked);
        Self {
            log,
            center: f(median),
            spread: spread.max(1e-300),
            range: [inliers[0], inliers[inliers.len() - 1]],
        }
    }

    fn distance(&self, x: f64) -> f64 {
        ((if self.log { x.max(f64::MIN_POSITIVE).ln() } else { x }) - self.center) / self.spread
    }

    /// Straight out to 3 SDs, then logarithmic, and never past 7.
    pub fn squashed(&self, x: f64) -> f64 {
        let u = self.distance(x);
        if u.abs() <= 3.0 { u } else { (3.0 + (u.abs() - 2.0).ln()).min(7.0).copysign(u) }
    }

    /// x for a straight line, with neither logarithm nor squashing. The range is about 6 units wide, and the
    /// line levels off one range's width beyond it.
    pub fn straight(&self, x: f64) -> f64 {
        let ([low, high], median) =
            (self.range, if self.log { self.center.exp() } else { self.center });
        let width = high - low;
        if x.is_nan() || width == 0.0 {
            0.0
        } else {
            6.0 * (x.clamp(low - width, high + width) - median) / width
        }
    }

    /// Whether x has a sign that the range never has.
    pub fn has_new_sign(&self, x: f64) -> bool {
        (x < 0.0 && self.range[0] >= 0.0) || (x > 0.0 && self.range[1] <= 0.0)
    }

    /// Whether x is beyond the range by more than a tenth of its width.
    pub fn is_outside(&self, x: f64) -> bool {
        let ([low, high], u) = (self.range.map(|end| self.distance(end)), self.distance(x));
        // A long tail makes the range wide, and that says nothing of the other side.
        let margin = |end: f64| 0.1 * (high - low).min(2.0 * end.abs() + MIDDLE_WIDTH);
        u < low - margin(low) || u > high + margin(high)
    }

    /// Evenly spaced Gaussians across the range. In a gap all are 0.
    pub fn push_rbf(&self, x: f64, features: &mut Vec<f64>) {
        let [low, high] = self.range.map(|end| self.squashed(end));
        let place =
            ((self.squashed(x) - low) / (high - low)).clamp(0.0, 1.0) * (RBF_FEATURES - 1) as f64;
        let feature = |i: usize| match (place - i as f64).abs() {
            distance @ ..4.0 if !x.is_nan() => (-0.5 * distance * distance).exp(),
            _ => 0.0,
        };
        features.extend((0..RBF_FEATURES).map(feature));
    }
}

/// The cycles that some dates are long and fine enough to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cycles {
    pub year: bool,
    pub week: bool,
    pub day: bool,
}

impl Cycles {
    /// `ranked` holds days, in rising order.
    pub fn of(ranked: &[f64]) -> Self {
        let gaps = ranked.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
        let (step, span) =
            (quantile(&sorted(gaps.collect()), 0.25), ranked[ranked.len() - 1] - ranked[0]);
        let varies = |period: f64| {
            ranked.iter().any(|day| ((day - ranked[0]) / period).fract().abs() > 1e-6)
        };
        Self {
            year: span >= 360.0 && step < 190.0,
            week: span >= 13.0 && step < 7.0,
            day: span >= 1.5 && varies(1.0),
        }
    }

    /// Waves for the place in the year and in the day, and an indicator for each day of the week.
    pub fn push(&self, days: f64, features: &mut Vec<f64>) {
        let start = features.len();
        for (period, harmonics) in [(YEAR, 2 * u8::from(self.year)), (1.0, 4 * u8::from(self.day))]
        {
            for angle in (1..=harmonics).map(|k| TAU * f64::from(k) * (days / period).fract()) {
                features.extend([libm::sin(angle), libm::cos(angle)]);
            }
        }
        let weekdays = (0..7 * u8::from(self.week)).map(f64::from);
        features.extend(weekdays.map(|weekday| f64::from(days.floor().rem_euclid(7.0) == weekday)));
        if days.is_nan() {
            features[start..].fill(0.0);
        }
    }
}

/// A category's levels, the commonest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    pub names: Vec<String>,
    /// How many of them have an indicator.
    pub indicators: usize,
    /// If there are too many for that, their target encoding: the mean rank of each level's targets.
    #[serde(rename = "effects")]
    pub target_means: Vec<f64>,
}

impl Levels {
    pub fn push(&self, level: f64, target_mean: Option<f64>, features: &mut Vec<f64>) {
        features.extend((0..self.indicators).map(|i| f64::from(level == i as f64)));
        if !self.target_means.is_empty() {
            features.push(if level.is_nan() {
                0.0
            } else {
                target_mean.unwrap_or(self.target_means[level as usize])
            });
        }
    }
}
