//! The one scaling of an input whose values are skewed or wild, and the one check that a value lies within its data.

use ndarray::ArrayView1;
use serde::{Deserialize, Serialize};

use crate::checks::limits::is_usable;
use crate::math::outliers::{inliers, limits, widened};
use crate::math::statistics::{quantile, sorted, sorted_sample};
use crate::messages::words::numeral;

/// The middle 90% of a normal distribution is this many SDs wide.
pub const MIDDLE_WIDTH: f64 = 3.3;
/// A column spans powers of ten if its 90% quantile of |x| is this many times its 25% one. A normal column has 5.
const WIDE_RATIO: f64 = 20.0;
/// A value is outside the data if it lies beyond their range by this share of it.
pub const MARGIN: f64 = 0.1;
/// The quantiles of a long column are those of this many of its values.
const SAMPLE: usize = 4000;

/// Puts a number on a scale of about one SD, on which an outlier moves nothing: u = (f(x) − center) / spread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// Whether f is a logarithm, and not x itself.
    pub log: bool,
    /// If it is above 0, that logarithm is asinh(x / knee), which also takes 0 and negative numbers.
    pub knee: f64,
    pub center: f64,
    pub spread: f64,
    /// The lowest and the highest value that is no outlier.
    pub range: [f64; 2],
}

impl Scale {
    /// `ranked` is in rising order.
    pub fn of(ranked: &[f64], may_log: bool) -> Self {
        let [least, low, median, high] = [0.0, 0.05, 0.5, 0.95].map(|p| quantile(ranked, p));
        let distances = |from: f64| {
            sorted(ranked.iter().filter(|&&x| x != from).map(|x| (x - from).abs()).collect())
        };
        let skew = |f: fn(f64) -> f64| ((f(high) - f(median)) / (f(median) - f(low))).ln().abs();
        let (log, knee) = if !may_log || high == low {
            (false, 0.0)
        } else if least > 0.0 {
            (high - median > 2.0 * (median - low) && skew(f64::ln) < skew(|x| x), 0.0)
        } else {
            let sizes = distances(0.0);
            let is_wide = quantile(&sizes, 0.9) > WIDE_RATIO * quantile(&sizes, 0.25);
            (is_wide, if is_wide { quantile(&sizes, 0.1) } else { 0.0 })
        };
        let inliers = inliers(ranked);
        let range = [inliers[0], inliers[inliers.len() - 1]];
        let plain = Self { log, knee, center: 0.0, spread: 1.0, range };
        let spread = if high > low {
            (plain.standardised(high) - plain.standardised(low)) / MIDDLE_WIDTH
        } else {
            // If nearly all the values are one value, the others' distance from it is the scale.
            let others = distances(median);
            if others.is_empty() { 1.0 } else { quantile(&others, 0.5) }
        };
        Self { center: plain.standardised(median), spread: spread.max(1e-300), ..plain }
    }

    /// The same for a column of any length and order.
    pub fn of_column(values: ArrayView1<f64>) -> Self {
        let ranked = sorted_sample(values, SAMPLE);
        let (scale, [low, high]) = (Self::of(&ranked, true), limits(&ranked));
        let widen = |range @ [first, last]: [f64; 2], &x: &f64| {
            if low <= x && x <= high { [first.min(x), last.max(x)] } else { range }
        };
        Self { range: values.fold(scale.range, widen), ..scale }
    }

    /// The same, with the range that these values of its column have. Gaps and outliers do not count.
    pub fn narrowed_to(&self, values: impl Iterator<Item = f64>) -> Self {
        let usual = values.filter(|x| (self.range[0]..=self.range[1]).contains(x));
        Self { range: widened([self.range[1], self.range[0]], usual), ..*self }
    }

    /// Whether a file may hold it.
    pub fn is_sound(&self) -> bool {
        let Self { knee, center, spread, range: [low, high], .. } = *self;
        [knee, center, low, high].into_iter().all(is_usable)
            && knee >= 0.0
            && spread > 0.0
            && spread.is_finite()
            && low <= high
            // The median comes back from a logarithm, which may round it up.
            && is_usable(0.5 * self.median())
    }

    /// u = (f(x) − center) / spread.
    pub fn standardised(&self, x: f64) -> f64 {
        let f = match self.log {
            true if self.knee > 0.0 => libm::asinh((x / self.knee).clamp(f64::MIN, f64::MAX)),
            true => libm::log(x.max(f64::MIN_POSITIVE)),
            false => x,
        };
        (f - self.center) / self.spread
    }

    /// The x at which u is 0.
    pub fn median(&self) -> f64 {
        match self.log {
            true if self.knee > 0.0 => self.knee * libm::sinh(self.center),
            true => self.center.exp(),
            false => self.center,
        }
    }

    /// u out to 3 SDs, then logarithmic, and never past 7.
    pub fn squashed(&self, x: f64) -> f64 {
        let u = self.standardised(x);
        if u.abs() <= 3.0 { u } else { (3.0 + libm::log(u.abs() - 2.0)).min(7.0).copysign(u) }
    }

    /// Whether x has a sign that the range never has.
    pub fn has_new_sign(&self, x: f64) -> bool {
        (x < 0.0 && self.range[0] >= 0.0) || (x > 0.0 && self.range[1] <= 0.0)
    }

    /// Whether x is beyond the range by more than this share of its width.
    pub fn is_outside(&self, x: f64, share: f64) -> bool {
        let ([low, high], u) = (self.range.map(|end| self.standardised(end)), self.standardised(x));
        // A long tail makes the range wide, and that says nothing of the other side.
        let margin = |end: f64| share * (high - low).min(2.0 * end.abs() + MIDDLE_WIDTH);
        u < low - margin(low) || u > high + margin(high)
    }

    /// A value of this input, for a message.
    pub fn written(&self, value: f64) -> String {
        // Digits past a millionth of the range are noise, such as a float's 0.3400000035762787.
        let decimals = (6.0 - (self.range[1] - self.range[0]).log10()).clamp(0.0, 300.0);
        let rounded = format!("{value:.*}", decimals as usize).parse().ok();
        numeral(rounded.filter(|&rounded| rounded != 0.0).unwrap_or(value))
    }
}
