//! From an input's value to the numbers that the networks see.
//!
//! A value is one `f64`: a number, a date in days, or the position of a level. It is NaN in a gap.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::data::scale::Scale;
use crate::math::statistics::{quantile, sorted};

const YEAR: f64 = 365.2425;
/// The Gaussian radial basis functions along an input, which let a small network follow many waves.
pub const RBF_FEATURES: usize = 48;
/// How far a line goes on beyond the data, in widths of an input's range. In training only a slip lies out there, and
/// must not swamp the other rows' errors. A new row of a skewed input, or of a forecast, may well.
pub const REACH_IN_TRAINING: f64 = 1.0;
pub const REACH: f64 = 10.0;

impl Scale {
    /// x for a straight line, with neither logarithm nor squashing. The range is about 6 units wide, and the
    /// line levels off `reach` such widths beyond it.
    pub fn straight(&self, x: f64, reach: f64) -> f64 {
        let ([low, high], median) = (self.range, self.median());
        let width = high - low;
        if x.is_nan() || width == 0.0 {
            0.0
        } else {
            6.0 * (x.clamp(low - reach * width, high + reach * width) - median) / width
        }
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
    /// If there are too many for that, their target encoding: how high each level's targets are.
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
