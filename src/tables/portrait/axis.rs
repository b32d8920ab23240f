//! An axis for a table's column. That of a skewed one, such as money, is logarithmic.

use crate::figures::plot::axes::number;
use crate::figures::plot::frame::{Range, extent};
use crate::math::statistics::quantile;

/// A column is skewed if its highest values are this many times its middle one, and none is negative.
const SKEWED: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Axis {
    /// If it has one, a value v lies at asinh(v / knee), which also takes 0.
    knee: Option<f64>,
    /// The places of its two ends.
    pub range: Range,
}

impl Axis {
    /// From `low` to `high` and a `margin` further, for these sorted values.
    pub fn new(ranked: &[f64], [low, high]: Range, margin: f64) -> Self {
        let positive = &ranked[ranked.partition_point(|&value| value <= 0.0)..];
        let is_skewed =
            low >= 0.0 && !positive.is_empty() && high > SKEWED * quantile(positive, 0.5);
        let axis = Self { knee: is_skewed.then(|| quantile(positive, 0.02)), range: [0.0; 2] };
        Self {
            range: extent(&mut [low, high].into_iter().map(|end| axis.place(end)), margin),
            ..axis
        }
    }

    pub fn place(self, value: f64) -> f64 {
        self.knee.map_or(value, |knee| libm::asinh(value / knee))
    }

    pub fn value(self, place: f64) -> f64 {
        self.knee.map_or(place, |knee| knee * place.sinh())
    }

    /// If it is logarithmic, at most about `most` ticks: at 0, and at 1, 2 and 5 times the powers of ten or fewer.
    pub fn log_ticks(self, most: f64) -> Option<Vec<(f64, String)>> {
        let ([first, last], knee) = (self.range, self.knee?);
        let (least, powers) = (knee.log10().floor() as i32, (self.value(last) / knee).log10());
        let multiples: &[f64] = if 3.0 * powers <= most { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let units = (least..=least + powers as i32 + 1)
            .step_by((powers / most) as usize + 1)
            .map(|i| 10_f64.powi(i));
        let values = units.flat_map(|unit| multiples.iter().map(move |m| (m * unit, unit)));
        let ticks = [(0.0, 1.0)].into_iter().chain(values.filter(|&(value, _)| value >= knee));
        let labelled = ticks.map(|(value, unit)| (self.place(value), number(value, unit)));
        Some(labelled.filter(|(place, _)| (first..=last).contains(place)).collect())
    }
}
