//! Which columns become inputs, and what each is fitted to be.

use std::collections::HashMap;

use super::encoding::{Cycles, Levels, Scale};
use super::input::{Encoding, Input, likeness, read_levels};
use super::options::{Kind, PredictorOptions};
use super::reading::{Reading, Source};
use crate::error::{Error, Result};
use crate::math::statistics::{order, sorted};
use crate::notice::{Finding, Uselessness};
use crate::table::{Date, DateOrder, Table, suspects, written};
use crate::words::{excerpt, phrase, quoted};

/// The most levels of one category that are remembered.
const MOST_LEVELS: usize = 20_000;

/// An input with its value in each row that is used.
pub struct Chosen {
    pub input: Input,
    pub values: Vec<f64>,
}

/// Fits inputs to the rows that are used.
pub struct Chooser<'a> {
    pub table: &'a Table,
    pub options: &'a PredictorOptions,
    pub rows: &'a [usize],
    /// Whether there is more than one column to choose from.
    pub has_choice: bool,
}

impl Chooser<'_> {
    /// The input that a column makes, or why it makes none. What else there is to say goes to `findings`.
    pub fn choose(
        &self,
        source: Source,
        findings: &mut Vec<Finding>,
    ) -> Result<std::result::Result<Chosen, Uselessness>> {
        let name = &source.column.name;
        let given = self.options.kinds.as_ref().and_then(|kinds| kinds.get(name));
        let is_asked_for = given.is_some() || self.options.x.is_some();
        let kind = given.copied().unwrap_or_else(|| source.kind());
        let (mut order, mut levels) = (None, None);
        let reading = match kind {
            Kind::Number => source.numbers()?,
            Kind::Date => {
                let reading;
                (reading, order) =
                    source.dates(self.options.dates).map_err(|doubt| self.question(doubt))?;
                reading
            }
            Kind::Category => match self.levels(source, findings) {
                Ok(found) => read_levels(&levels.insert(found).names, source),
                Err(reason) => return Ok(Err(reason)),
            },
        };
        let values: Vec<f64> = self.rows.iter().map(|&n| reading.values[n]).collect();
        let present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        if let (Some((row, text)), true) =
            (reading.unreadable.first(), given.is_some() && present.is_empty())
        {
            let expected = if kind == Kind::Date { phrase!("a date") } else { phrase!("a number") };
            return Err(source.refusal(*row, quoted(text), expected));
        }
        // In a forecast, a column that counts the rows is the time.
        let is_time = self.options.forecast == Some(true) && present.is_sorted();
        if kind == Kind::Number
            && !(is_asked_for || is_time)
            && source.column.is_label(&present, self.has_choice)
        {
            return Ok(Err(Uselessness::Identifier));
        }
        let gaps = (values.len() - present.len()).min(present.len()) >= self.enough();
        let ranked = sorted(present);
        let encoding = match (levels, ranked.first() != ranked.last()) {
            (Some(levels), true) => Encoding::Category(levels),
            (Some(levels), false) if gaps => Encoding::Category(levels),
            (None, true) if kind == Kind::Date => {
                Encoding::Date(Scale::of(&ranked, false), Cycles::of(&ranked), order)
            }
            (None, true) => Encoding::Number(Scale::of(&ranked, true)),
            // A mark such as 1 or nothing still tells two kinds of rows apart.
            (None, false) if gaps && kind == Kind::Number => Encoding::Number(Scale {
                log: false,
                center: ranked[0],
                spread: 1.0,
                range: [ranked[0]; 2],
            }),
            _ if ranked.is_empty() => return Ok(Err(Uselessness::Empty)),
            _ => return Ok(Err(Uselessness::Constant)),
        };
        if kind != Kind::Category {
            findings.extend(unreadable(name, &reading));
            findings.extend(suspects(name, &values).into_iter().filter(|_| kind == Kind::Number));
        }
        Ok(Ok(Chosen {
            input: Input { name: name.clone(), importance: 0.0, gaps, encoding },
            values,
        }))
    }

    /// The rows that a level or a gap needs to be learnt.
    fn enough(&self) -> usize {
        (self.rows.len() / 40).clamp(2, 5)
    }

    /// A category's levels. A rare spelling of a commoner level is none of its own. A common one may
    /// be, as the genotypes AA and Aa are, so it is kept and reported.
    fn levels(
        &self,
        source: Source,
        findings: &mut Vec<Finding>,
    ) -> std::result::Result<Levels, Uselessness> {
        let texts = source.levels();
        let mut rows = vec![0.0; texts.levels.len()];
        self.rows.iter().for_each(|&n| rows[texts.codes[n] as usize] -= 1.0);
        let (mut names, mut counts) = (Vec::<String>::new(), Vec::new());
        let mut known: HashMap<String, u32> = HashMap::new();
        let mut twins = None;
        for i in
            order(&rows).into_iter().filter(|&i| rows[i] < 0.0 && !source.is_gap(&texts.levels[i]))
        {
            let (name, count) = (texts.levels[i].trim(), -rows[i] as usize);
            match *known.entry(likeness(name)).or_insert(names.len() as u32) as usize {
                like if like < names.len() && (count < self.enough() || names[like] == name) => {
                    counts[like] += count
                }
                like => {
                    twins = twins.or((like < names.len()).then_some((like, names.len())));
                    names.push(name.to_owned());
                    counts.push(count);
                }
            }
        }
        let present: usize = counts.iter().sum();
        let repeated: usize = counts.iter().filter(|&&count| count >= self.enough().min(3)).sum();
        if 4 * repeated < present {
            let is_prose = names.iter().take(20).any(|name| name.split(' ').count() > 3);
            return Err(if is_prose { Uselessness::FreeText } else { Uselessness::Identifier });
        }
        if let Some((one, other)) = twins {
            let levels = [excerpt(&names[one], 60), excerpt(&names[other], 60)];
            findings.push(Finding::SimilarLevels { column: source.column.name.clone(), levels });
        }
        names.truncate(MOST_LEVELS);
        let indicators =
            counts.iter().take(names.len()).take_while(|&&count| count >= self.enough()).count();
        Ok(Levels { names, indicators, effects: Vec::new() })
    }

    fn question(&self, (row, value): (usize, String)) -> Error {
        let meaning = |order| Date::of(&value).days(order).map_or(String::new(), written);
        Error::AmbiguousTable {
            line: self.table.line_of(row),
            meanings: Box::new([DateOrder::DayFirst, DateOrder::MonthFirst].map(meaning)),
            value,
            option: "dates",
            choices: &["day-first", "month-first"],
        }
    }
}

pub fn unreadable(column: &str, reading: &Reading) -> Option<Finding> {
    let (count, (_, text)) = (reading.unreadable.len(), reading.unreadable.first()?);
    Some(Finding::UnreadableCells { column: column.to_owned(), count, value: excerpt(text, 40) })
}
