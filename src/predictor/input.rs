//! One input of a predictor: how its column is read, and how it is encoded.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::cells::{Reading, Source};
use super::encoding::{Cycles, Levels, RBF_FEATURES};
use super::options::Kind;
use crate::data::scale::Scale;
use crate::error::Result;
use crate::notice::Finding;
use crate::phrase;
use crate::table::{Cells, Column, Date, Order, written};
use crate::words::{excerpt, folded, numeral, quoted};

/// A column that a [`Predictor`](crate::Predictor) uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) importance: f64,
    /// Whether it had enough gaps to get a feature that marks them.
    pub(crate) gaps: bool,
    /// Whether its gaps are imputed all the same, because they told the networks nothing.
    #[serde(default)]
    pub(crate) imputed: bool,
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

    /// Whether a gap in it is filled from other rows, and not shown to the networks as a gap.
    pub(crate) fn is_imputed(&self) -> bool {
        self.imputed || !self.gaps
    }

    /// A value for each row. A level that is new counts as unreadable.
    pub(crate) fn read(&self, source: Source) -> Result<Reading> {
        match &self.encoding {
            Encoding::Number(_) => source.numbers(),
            Encoding::Date(.., order) => {
                // One cell that is the other way round must not turn all the others.
                let read = source.dates(*order).and_then(|(reading, proven)| {
                    if order.is_none() || proven == *order {
                        Ok(reading)
                    } else {
                        source.first_doubt().map_or(Ok(reading), Err)
                    }
                });
                read.map_err(|(row, text)| {
                    let example =
                        Date::of(&text).days(Order::DayFirst).map_or(String::new(), written);
                    let expected = phrase::year_first(example);
                    source.refusal(row, quoted(&text), expected)
                })
            }
            Encoding::Category(Levels { names, .. }) => Ok(read_levels(names, source)),
        }
    }

    /// Adds a value's features. In training, `target_mean` takes the place of a level's own.
    fn encode(&self, value: f64, target_mean: Option<f64>, features: &mut Vec<f64>) {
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

    /// A value as a user would write it.
    pub(super) fn written(&self, value: f64) -> String {
        match &self.encoding {
            Encoding::Number(_) => numeral(value),
            Encoding::Date(..) => written(value),
            Encoding::Category(levels) => excerpt(&levels.names[value as usize], 60),
        }
    }

    /// A predictor does not know the data's units, so it cannot tell 5 km, or 5 million, from 5.
    pub(crate) fn ignored_unit(&self, column: &Column, n: usize, value: f64) -> Option<Finding> {
        let Cells::Texts(texts) = &column.cells else { return None };
        let is_number = self.kind() == Kind::Number && !value.is_nan();
        let unit = is_number.then(|| texts.unit(n))??.to_owned();
        Some(Finding::IgnoredUnit { column: self.name.clone(), unit, value: numeral(value) })
    }

    /// What to tell a user who asks about this value, if it lies outside the data.
    pub(crate) fn judge(&self, value: f64) -> Option<Finding> {
        if let Encoding::Category(levels) = &self.encoding {
            let is_unlearnt = value >= levels.indicators as f64 && levels.target_means.is_empty();
            let column = self.name.clone();
            return is_unlearnt.then(|| Finding::RareLevel {
                column,
                value: excerpt(&levels.names[value as usize], 60),
            });
        }
        let has_new_sign = |scale: &Scale| self.kind() == Kind::Number && scale.has_new_sign(value);
        let scale = self
            .scale()
            .filter(|scale| !value.is_nan() && (scale.is_outside(value) || has_new_sign(scale)))?;
        let write = |value| self.written(value);
        let (column, range) = (self.name.clone(), Some(scale.range.map(write)));
        Some(Finding::OutsideData { column, value: write(value), range })
    }

    /// What to tell a user whose cell could not be read.
    pub(crate) fn refuse(&self, text: &str) -> Finding {
        let (column, value) = (self.name.clone(), excerpt(text, 60));
        match self.kind() {
            Kind::Category => Finding::OutsideData { column, value, range: None },
            _ => Finding::UnreadableCell { column, value },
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
    features: &mut Vec<f64>,
) {
    for (k, input) in inputs.iter().enumerate() {
        input.encode(row[k], target_mean(k), features);
    }
    for (input, &value) in inputs.iter().zip(row).filter(|_| has_rbf) {
        input.scale().into_iter().for_each(|scale| scale.push_rbf(value, features));
    }
    for (input, &value) in inputs.iter().zip(row) {
        features.extend(input.scale().map(|scale| scale.straight(value)));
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

/// What texts have in common that differ only in letter case, or in how they write a number or a truth.
pub(super) fn likeness(text: &str) -> String {
    match folded(text) {
        text if text == "TRUE" => "YES".to_owned(),
        text if text == "FALSE" => "NO".to_owned(),
        text => text.parse().map_or(text, numeral),
    }
}
