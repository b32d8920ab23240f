//! One input of a predictor: how its column is read, and how it is encoded.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::cells::{Reading, Source};
use super::encoding::{Cycles, Levels, RBF_FEATURES};
use super::options::Kind;
use crate::data::scale::{MARGIN, Scale};
use crate::messages::error::Result;
use crate::messages::notice::Finding;
use crate::messages::phrase;
use crate::messages::words::{excerpt, folded, numeral, quoted};
use crate::tables::table::{Column, Date, Order, clock, unit_of, written};

/// The unit of dates that are only times of day, or durations.
pub const CLOCK: &str = "h:mm";
/// The value of a level that the data did not have. It is always imputed, even where the networks have learnt gaps.
pub const NEW_LEVEL: f64 = -1.0;
/// An input that is worth fewer nats than this hardly moves a prediction. Among dozens of those some value is
/// always new, so only a wild one gets a warning.
const IDLE: f64 = 0.02;
/// The share of its range by which such a number may lie outside it.
const IDLE_MARGIN: f64 = 0.5;

/// A column that a [`Predictor`](crate::Predictor) uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) importance: f64,
    /// Whether it had enough gaps to get a feature that marks them.
    pub(crate) gaps: bool,
    /// Whether its gaps are imputed all the same, because they told the networks nothing.
    pub(crate) imputed: bool,
    /// What its cells were in, which may be nothing, if that is known.
    pub(crate) unit: Option<String>,
    pub(crate) encoding: Encoding,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    Number(Scale),
    Date(Scale, Cycles, Option<Order>),
    Category(Levels),
}

impl Input {
    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it is read.
    pub fn kind(&self) -> Kind {
        match self.encoding {
            Encoding::Number(_) => Kind::Number,
            Encoding::Date(..) => Kind::Date,
            Encoding::Category(_) => Kind::Category,
        }
    }

    /// The held-out log-likelihood, in nats a row, that is lost when this input is shuffled.
    pub fn importance(&self) -> f64 {
        self.importance
    }

    pub(crate) fn scale(&self) -> Option<&Scale> {
        match &self.encoding {
            Encoding::Number(scale) | Encoding::Date(scale, ..) => Some(scale),
            Encoding::Category(_) => None,
        }
    }

    /// The size of its largest number.
    fn largest(&self) -> f64 {
        self.scale().map_or(0.0, |scale| scale.range[1].max(-scale.range[0]))
    }

    /// Whether this value is unknown, and is filled from other rows: a new level, or a gap that the networks are not
    /// shown as one.
    pub(crate) fn imputes(&self, value: f64) -> bool {
        (value.is_nan() && (self.imputed || !self.gaps))
            || (value == NEW_LEVEL && self.kind() == Kind::Category)
    }

    /// A value for each row. A level that is new also counts as unreadable.
    pub(crate) fn read(&self, source: Source, expects_commas: bool) -> Result<Reading> {
        match &self.encoding {
            Encoding::Number(_) => match &self.unit {
                // Where the unit is not known, a whole column in one unit is taken at its word.
                None if source.column.len() > 1 => source.numbers(),
                // Among fractions, 25% is surely not 25. It may not be 0.25 either, so it counts as another unit.
                Some(unit)
                    if unit.is_empty() && self.largest() <= 1.0 && source.column.unit() == "%" =>
                {
                    source.numbers_in("fraction", expects_commas)
                }
                unit => source.numbers_in(unit.as_deref().unwrap_or(""), expects_commas),
            },
            Encoding::Date(.., order) => read_dates(*order, source).map_err(|(row, text)| {
                let example = Date::of(&text).days(Order::DayFirst).map_or(String::new(), written);
                source.refusal(row, quoted(&text), phrase::year_first(example))
            }),
            Encoding::Category(Levels { names, .. }) => {
                let mut reading = read_levels(names, source);
                reading.unreadable.iter().for_each(|&(n, _)| reading.values[n] = NEW_LEVEL);
                Ok(reading)
            }
        }
    }

    /// Whether a column of plain numbers looks like fractions, where the data was in per cent. A spreadsheet stores 50%
    /// as 0.5. They do if none is over a tenth of the data's largest, nor over 1 unless the data goes past 50%.
    pub(crate) fn may_be_fractions(&self, column: &Column, values: &[f64]) -> bool {
        let most = (self.largest() / 10.0).min(1.0).max(self.largest() / 50.0);
        self.unit.as_deref() == Some("%")
            && column.unit().is_empty()
            && !values.iter().any(|value| value.abs() > most)
    }

    /// Adds a value's features. In training, `target_mean` takes the place of a level's own.
    pub(super) fn encode(&self, value: f64, target_mean: Option<f64>, features: &mut Vec<f64>) {
        features.extend(
            self.scale().map(|scale| if value.is_nan() { 0.0 } else { scale.squashed(value) }),
        );
        match &self.encoding {
            Encoding::Number(_) => {}
            Encoding::Date(_, cycles, _) => cycles.push(value, features),
            Encoding::Category(levels) => levels.push(value, target_mean, features),
        }
        features.extend(self.gaps.then_some(f64::from(value.is_nan())));
    }

    /// The number of its own features. Every value has the same, so a gap will do to count them.
    pub(super) fn width(&self) -> usize {
        let mut features = Vec::new();
        self.encode(f64::NAN, None, &mut features);
        features.len()
    }

    pub(crate) fn is_clock(&self) -> bool {
        self.unit.as_deref() == Some(CLOCK)
    }

    /// A value as a user would write it.
    pub(crate) fn written(&self, value: f64) -> String {
        match &self.encoding {
            Encoding::Number(scale) => scale.written(value),
            Encoding::Date(..) if self.is_clock() => clock(value),
            Encoding::Date(..) => written(value),
            Encoding::Category(levels) => excerpt(&levels.names[value as usize], 60),
        }
    }

    /// The same, as if these were all of its values.
    pub(super) fn narrowed_to(&self, values: impl Iterator<Item = f64>) -> Self {
        let mut input = self.clone();
        if let Encoding::Number(scale) | Encoding::Date(scale, ..) = &mut input.encoding {
            *scale = scale.narrowed_to(values);
        }
        input
    }

    /// Whether a number or a date lies beyond its range, with the margin multiplied by `tolerance`.
    pub(super) fn is_outside(&self, value: f64, tolerance: f64) -> bool {
        let margin = tolerance * if self.importance < IDLE { IDLE_MARGIN } else { MARGIN };
        !value.is_nan() && self.scale().is_some_and(|scale| scale.is_outside(value, margin))
    }

    /// What to tell a user who asks about this value, if it lies outside the data.
    pub(crate) fn judge(&self, value: f64, tolerance: f64) -> Option<Finding> {
        let column = self.name.clone();
        match &self.encoding {
            _ if value.is_nan() => None,
            Encoding::Category(levels) => {
                let is_unlearnt =
                    value >= levels.indicators as f64 && levels.target_means.is_empty();
                is_unlearnt.then(|| Finding::RareLevel { column, value: self.written(value) })
            }
            Encoding::Number(scale) | Encoding::Date(scale, ..) => {
                let is_outside = self.is_outside(value, tolerance)
                    || (self.kind() == Kind::Number && scale.has_new_sign(value));
                let range = || Some(scale.range.map(|end| self.written(end)));
                is_outside.then(|| Finding::OutsideData {
                    column,
                    value: self.written(value),
                    range: range(),
                })
            }
        }
    }

    /// What to tell a user whose cell could not be read.
    pub(crate) fn refuse(&self, text: &str) -> Option<Finding> {
        let (column, value) = (self.name.clone(), excerpt(text, 60));
        match (&self.encoding, unit_of(text.trim())) {
            // Where many levels are rare, a new one is to be expected.
            (Encoding::Category(levels), _) => (self.importance >= IDLE
                || levels.names.len() == levels.indicators)
                .then_some(Finding::OutsideData { column, value, range: None }),
            (Encoding::Number(_), Some(unit)) => {
                Some(Finding::IgnoredUnit { column, unit: unit.to_owned(), value })
            }
            _ => Some(Finding::UnreadableCell { column, value }),
        }
    }
}

/// Adds a row's features: each input's own, then perhaps the RBF features, and last the [`Scale::straight`]
/// value of each number and date, which only a line uses.
pub(super) fn encode(
    inputs: &[Input],
    row: &[f64],
    target_mean: &dyn Fn(usize) -> Option<f64>,
    has_rbf: bool,
    reach: f64,
    features: &mut Vec<f64>,
) {
    for (k, input) in inputs.iter().enumerate() {
        input.encode(row[k], target_mean(k), features);
    }
    for (input, &value) in inputs.iter().zip(row).filter(|_| has_rbf) {
        input.scale().into_iter().for_each(|scale| scale.push_rbf(value, features));
    }
    for (input, &value) in inputs.iter().zip(row) {
        features.extend(input.scale().map(|scale| scale.straight(value, reach)));
    }
}

/// The number of features that a network sees.
pub(super) fn width(inputs: &[Input], has_rbf: bool) -> usize {
    inputs.iter().map(Input::width).sum::<usize>()
        + if has_rbf { RBF_FEATURES * scaled(inputs) } else { 0 }
}

/// How many of the inputs are numbers or dates.
pub(super) fn scaled(inputs: &[Input]) -> usize {
    inputs.iter().filter_map(Input::scale).count()
}

/// Dates in a predictor's `order`. One cell that is the other way round must not turn all the others, so the error is
/// then the first row in doubt, with its text.
pub(super) fn read_dates(
    order: Option<Order>,
    source: Source,
) -> std::result::Result<Reading, (usize, String)> {
    match source.dates(order)? {
        (reading, proven) if order.is_none() || proven == order => Ok(reading),
        (reading, _) => source.first_doubt().map_or(Ok(reading), Err),
    }
}

/// A text is its own level or else, as with "YES" and "yes" or "1.0" and "1", the commonest that is like it.
pub(super) fn read_levels(names: &[String], source: Source) -> Reading {
    let texts = source.levels();
    let exact: HashMap<String, u32> = match texts.levels.len() {
        ..=4 => HashMap::new(),
        _ => names.iter().cloned().zip(0..).collect(),
    };
    let mut alike: Option<HashMap<String, u32>> = None;
    let mut position = |text: &String| {
        let own = match exact.is_empty() {
            true => names.iter().position(|name| name == text.trim()).map(|i| i as u32),
            false => exact.get(text.trim()).copied(),
        };
        own.or_else(|| {
            let all = || {
                names
                    .iter()
                    .zip(0..names.len() as u32)
                    .rev()
                    .map(|(name, i)| (likeness(name), i))
                    .collect()
            };
            alike.get_or_insert_with(all).get(&likeness(text)).copied()
        })
    };
    let values: Vec<Option<f64>> =
        texts.levels.iter().map(|text| position(text).map(f64::from)).collect();
    source.by_level(&texts, &values)
}

/// What texts have in common that differ only in letter case, in blanks, in a full stop at the end, or in how they
/// write a number or a truth.
pub(super) fn likeness(text: &str) -> String {
    let words: Vec<&str> = text.trim().trim_end_matches('.').split_whitespace().collect();
    match folded(&words.join(" ")) {
        text if text == "TRUE" => "YES".to_owned(),
        text if text == "FALSE" => "NO".to_owned(),
        text => text.parse().map_or(text, numeral),
    }
}
