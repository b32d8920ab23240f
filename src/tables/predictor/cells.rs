//! A column's cells as the kind that a predictor takes them for: numbers, dates in days, or levels.

use std::borrow::Cow;

use crate::checks::limits;
use crate::math::outliers::widened;
use crate::math::statistics::sorted;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::text::Text;
use crate::messages::words::{numeral, quoted};
use crate::tables::table::{
    ABOVE, BELOW, Cells, Column, Date, MissingCodes, Order, Texts, TextsBuilder, Unit, is_gap,
    is_missing, limit, unit_of, written,
};

/// A limit that fewer of the rows have is not worth losing the values beyond it for.
const COMMON_LIMIT: f64 = 0.05;

/// A column whose cells are read with these codes for "missing".
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub column: &'a Column,
    pub missing: &'a MissingCodes,
}

/// A number for each row, which is NaN where there is none.
pub struct Reading {
    pub values: Vec<f64>,
    /// The rows whose cells were there but could not be read, each with its text.
    pub unreadable: Vec<(usize, String)>,
}

impl Reading {
    /// Reads each cell such as "<5" as its limit, and gives their rows and texts.
    ///
    /// Beside many "<14", a "<5" or an 8 cannot be told from those, so it counts as 14 too.
    pub fn take_limits(&mut self) -> Vec<(usize, String)> {
        let [low, high] = widened([f64::MAX, f64::MIN], self.values.iter().copied());
        let value = |text: &str| {
            let rest = limit(text)?;
            let unit = Unit { usual: unit_of(rest).unwrap_or(""), name: "" };
            // Of its meanings under the two decimal marks, the one nearer to that end of the column.
            let end = if text.contains(BELOW) { low } else { high };
            let meanings = ['.', ','].into_iter().filter_map(|mark| unit.value(rest, mark));
            meanings.min_by(|a, b| (a - end).abs().total_cmp(&(b - end).abs()))
        };
        let is_read =
            |(n, text): &mut (usize, String)| value(text).map(|t| self.values[*n] = t).is_some();
        let cells: Vec<(usize, String)> = self.unreadable.extract_if(.., is_read).collect();
        for (signs, side) in [(BELOW, 1.0), (ABOVE, -1.0)] {
            let own = cells.iter().filter(|(_, text)| text.contains(signs));
            let limits = sorted(own.map(|&(n, _)| side * self.values[n]).collect());
            let is_common =
                |run: &&[f64]| run.len() as f64 >= COMMON_LIMIT * self.values.len() as f64;
            if let Some(&[limit, ..]) = limits.chunk_by(|a, b| a == b).rfind(is_common) {
                self.values
                    .iter_mut()
                    .filter(|t| side * **t < limit)
                    .for_each(|t| *t = side * limit);
            }
        }
        cells
    }
}

impl<'a> Source<'a> {
    pub fn numbers(self) -> Result<Reading> {
        self.numbers_in(&self.column.unit(), false)
    }

    /// Its numbers in the `usual` unit, which may be nothing. A cell in another is unreadable.
    pub fn numbers_in(self, usual: &str, expects_commas: bool) -> Result<Reading> {
        let (unit, own) = (Unit { usual, name: &self.column.name }, &self.column.unit);
        let read = |texts: &Texts, row_of: &dyn Fn(usize) -> usize| {
            let (values, doubt) = texts.numbers(unit, expects_commas);
            let Some(level) = doubt else { return Ok(self.by_level(texts, &values)) };
            let n = texts.codes.iter().position(|&code| code as usize == level).map_or(0, row_of);
            Err(self.refusal(n, quoted(&texts.levels[level]), phrase::unambiguous_number()))
        };
        let mut reading = match &self.column.cells {
            Cells::Texts(texts) => read(texts, &|n| n)?,
            Cells::Numbers { .. } if !unit.admits(own) => {
                let mut texts = self.levels().into_owned();
                let numbers = texts.levels.iter_mut().filter(|text| text.parse::<f64>().is_ok());
                numbers.for_each(|text| *text += &format!(" {own}"));
                self.by_level(&texts, &vec![None; texts.levels.len()])
            }
            // The numbers are taken as they are. Only the texts among them are read.
            Cells::Numbers { values, strays } => {
                let row_of = |i: usize| strays[i].0;
                let words = read(&Texts::of(strays.iter().map(|(_, text)| text)), &row_of)?;
                let mut values = values.clone();
                words.values.iter().enumerate().for_each(|(i, &value)| values[row_of(i)] = value);
                let unreadable = words.unreadable.into_iter().filter(|(_, text)| !is_missing(text));
                Reading {
                    values,
                    unreadable: unreadable.map(|(i, text)| (row_of(i), text)).collect(),
                }
            }
        };
        for (n, value) in reading.values.iter_mut().enumerate() {
            if self.missing.has_number(*value) {
                *value = f64::NAN;
            } else if !value.is_nan() && !limits::is_usable(*value) {
                return Err(self.refusal(n, numeral(*value), phrase::usable_number()));
            }
        }
        Ok(reading)
    }

    /// Each row's weight. A row that has a target must have one.
    pub fn weights(self, targets: &[f64]) -> Result<Vec<f64>> {
        let reading = self.numbers()?;
        let is_bad = |&n: &usize| {
            !targets[n].is_nan() && (reading.values[n].is_nan() || reading.values[n] < 0.0)
        };
        let Some(n) = (0..targets.len()).find(is_bad) else { return Ok(reading.values) };
        let value = match reading.unreadable.iter().find(|(row, _)| *row == n) {
            Some((_, text)) => quoted(text).into(),
            None if reading.values[n].is_nan() => phrase::missing(),
            None => numeral(reading.values[n]).into(),
        };
        Err(self.refusal(n, value, phrase::a_weight()))
    }

    /// Its dates, and the order that they were read in if that matters. Dates that prove an order
    /// overrule `usual`. If nothing settles it, the error is the first row in doubt, with its text.
    pub fn dates(
        self,
        usual: Option<Order>,
    ) -> std::result::Result<(Reading, Option<Order>), (usize, String)> {
        let texts = self.levels();
        let dates: Vec<Date> = texts.levels.iter().map(|text| Date::of_known(text)).collect();
        let order = match usual {
            Some(Order::YearFirst) => usual,
            None if Date::is_year_first(texts.codes.iter().map(|&code| dates[code as usize])) => {
                Some(Order::YearFirst)
            }
            _ => Date::proven_order(&dates).or(usual),
        };
        if let Some(doubt) = order.is_none().then(|| self.first_doubt()).flatten() {
            return Err(doubt);
        }
        let days = |date: &Date| date.days(order.unwrap_or(Order::DayFirst));
        Ok((self.by_level(&texts, &dates.iter().map(days).collect::<Vec<_>>()), order))
    }

    /// The first row whose date could be either way round, with its text.
    pub fn first_doubt(self) -> Option<(usize, String)> {
        let texts = self.levels();
        let in_doubt: Vec<bool> =
            texts.levels.iter().map(|text| Date::of_known(text).is_ambiguous()).collect();
        let n = texts.codes.iter().position(|&code| in_doubt[code as usize])?;
        Some((n, texts.levels[texts.codes[n] as usize].clone()))
    }

    /// Its cells as texts. A number is written in its shortest form.
    pub fn levels(self) -> Cow<'a, Texts> {
        match &self.column.cells {
            Cells::Texts(texts) => Cow::Borrowed(texts),
            Cells::Numbers { values, strays } => {
                let (mut texts, mut strays) = (TextsBuilder::default(), strays.iter().peekable());
                for (n, &value) in values.iter().enumerate() {
                    match strays.next_if(|(row, _)| *row == n) {
                        Some((_, word)) => texts.push(word),
                        None if value.is_nan() || self.missing.has_number(value) => texts.push(""),
                        None if value < 0.0 => texts.push(&numeral(value)),
                        None => texts.push(&format!("{:0>1$}", numeral(value), self.column.digits)),
                    }
                }
                Cow::Owned(texts.finish())
            }
        }
    }

    pub fn is_gap(self, text: &str) -> bool {
        is_gap(text.trim()) || self.missing.has_text(text.trim())
    }

    /// The error for one cell.
    pub fn refusal(self, row: usize, value: impl Into<Text>, expected: Text) -> Error {
        Error::data(phrase::cell(quoted(&self.column.name), row + 1), value, expected)
    }

    pub fn by_level(self, texts: &Texts, values: &[Option<f64>]) -> Reading {
        let is_gap: Vec<bool> = texts.levels.iter().map(|text| self.is_gap(text)).collect();
        let levels = || texts.codes.iter().map(|&code| code as usize);
        let unreadable =
            levels().enumerate().filter(|&(_, level)| values[level].is_none() && !is_gap[level]);
        Reading {
            values: levels()
                .map(|level| values[level].filter(|_| !is_gap[level]).unwrap_or(f64::NAN))
                .collect(),
            unreadable: unreadable.map(|(n, level)| (n, texts.levels[level].clone())).collect(),
        }
    }
}

/// The question to ask about a date in doubt.
pub fn date_question(line: usize, value: String) -> Error {
    let meaning = |order| Date::of(&value).days(order).map_or(String::new(), written);
    Error::AmbiguousTable {
        line,
        meanings: Box::new([Order::DayFirst, Order::MonthFirst].map(meaning).map(Into::into)),
        value,
        option: "dates",
        choices: &["day-first", "month-first"],
    }
}
