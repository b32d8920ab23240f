//! Which columns become inputs, and what each is fitted to be.

use std::collections::HashMap;

use ndarray::Array1;

use crate::checks::limits;
use crate::data::matrix;
use crate::data::scale::Scale;
use crate::math::outliers;
use crate::math::statistics::{evenly_spaced, mean_and_sd, sorted, sorted_by};
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Uselessness};
use crate::messages::phrase;
use crate::messages::words::{excerpt, listed, quoted};
use crate::tables::predictor::cells::{Reading, Source, date_question};
use crate::tables::predictor::encoding::{Cycles, Levels};
use crate::tables::predictor::input::{CLOCK, Encoding, Input, likeness, read_levels, width};
use crate::tables::predictor::options::{Kind, PredictorOptions};
use crate::tables::table::{
    Cells, Column, Date, MissingCodes, Order, Table, TextsBuilder, Unit, is_missing, seldom_repeat,
    suspects,
};

/// The most levels of one category that are remembered.
const MOST_LEVELS: usize = 20_000;
/// The most levels of one category that get an indicator each.
const MOST_INDICATORS: usize = 64;
/// Beside a target encoding, an indicator for a level with fewer rows than this only lets a network memorise them.
const AMPLE_ROWS: usize = 30;
/// A level or a gap is learnt from this many rows: the first in a small table, which has none to spare, and the second
/// in a large one. One row alone would only be memorised.
const ENOUGH_ROWS: [usize; 2] = [2, 5];
/// Up to this many rare levels share one code. More get a target encoding.
const MOST_RARE_LEVELS: usize = 8;
/// A column's kind, and whether it predicts the target, are judged on this many cells.
const SAMPLE: usize = 1000;
/// Backfitting goes through the features this many times, which is enough unless two are nearly the same.
const SWEEPS: usize = 10;

/// An input with its value in each row that is used, or why a column makes none.
type Choice = std::result::Result<(Input, Vec<f64>), Uselessness>;

/// Fits inputs to the rows that are used.
pub struct Chooser<'a> {
    pub table: &'a Table,
    pub options: &'a PredictorOptions,
    pub missing: &'a MissingCodes,
    pub rows: &'a [usize],
    /// The target in those rows.
    pub t: &'a [f64],
}

impl Chooser<'_> {
    /// The inputs that these columns make, and their values. What else there is to say goes to `findings`.
    pub fn inputs(
        &self,
        candidates: &[(&Column, Option<Kind>)],
        findings: &mut Vec<Finding>,
    ) -> Result<(Vec<Input>, Vec<Vec<f64>>)> {
        let choose = |&(column, kind): &(&Column, _), t: &[f64], findings: &mut Vec<Finding>| {
            let source = Source { column, missing: self.missing };
            self.choose(source, kind, t, candidates.len() > 1, findings)
        };
        // What looks like an identifier gets a second chance: to predict what the other inputs leave over.
        let choices: Vec<Choice> =
            candidates.iter().map(|each| choose(each, &[], findings)).collect::<Result<_>>()?;
        let may_predict = |(choice, (column, _)): (&Choice, &(&Column, _))| {
            matches!(choice, Err(Uselessness::Identifier)) && column.slice().is_some()
        };
        let rest = (choices.iter().zip(candidates).any(may_predict))
            .then(|| self.unexplained(choices.iter().flatten()));
        let mut chosen = Vec::new();
        for (mut choice, candidate) in choices.into_iter().zip(candidates) {
            if let Some(t) = rest.as_ref().filter(|_| may_predict((&choice, candidate))) {
                choice = choose(candidate, t, findings)?;
            }
            match choice {
                Ok(input) => chosen.push(input),
                Err(reason) => {
                    findings.push(Finding::LeftOut { column: candidate.0.name.clone(), reason })
                }
            }
        }
        if chosen.is_empty() {
            let value = match listed(candidates.iter().map(|(column, _)| quoted(&column.name)), 5) {
                names if names.is_empty() => phrase::the_only_column(),
                names => phrase::the_only_useful_column(names),
            };
            let target = phrase::the_target(quoted(self.options.t.as_deref().unwrap_or("")));
            return Err(Error::data(target, value, phrase::predicted_from_another()));
        }
        let (mut inputs, columns): (Vec<Input>, _) = chosen.into_iter().unzip();
        share_out_indicators(&mut inputs)?;
        Ok((inputs, columns))
    }

    /// An identifier is an input if it predicts `t`.
    fn choose(
        &self,
        source: Source,
        given: Option<Kind>,
        t: &[f64],
        has_others: bool,
        findings: &mut Vec<Finding>,
    ) -> Result<Choice> {
        let name = &source.column.name;
        let is_asked_for = given.is_some() || self.options.x.is_some();
        let kind = given.unwrap_or_else(|| kind_of(source));
        let (mut order, mut levels) = (None, None);
        let reading = match kind {
            Kind::Number => source.numbers()?,
            Kind::Date => {
                let reading;
                (reading, order) = source
                    .dates(self.options.dates.map(Order::from))
                    .map_err(|(row, text)| date_question(self.table.line_of(row), text))?;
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
            let expected = if kind == Kind::Date { phrase::a_date() } else { phrase::a_number() };
            return Err(source.refusal(*row, quoted(text), expected));
        }
        // In a forecast, a column that counts the rows is the time.
        let is_time = self.options.forecast == Some(true) && present.is_sorted();
        if kind == Kind::Number
            && !(is_asked_for || is_time)
            && source.column.is_identifier(&values, t, has_others)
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
                knee: 0.0,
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
        let unit = Some(match kind {
            Kind::Number => source.column.unit(),
            Kind::Date if is_clock(source) => CLOCK.to_owned(),
            _ => String::new(),
        });
        Ok(Ok((
            Input { name: name.clone(), importance: 0.0, gaps, imputed: false, unit, encoding },
            values,
        )))
    }

    /// The rows that a level or a gap needs to be learnt.
    fn enough(&self) -> usize {
        (self.rows.len() / 40).clamp(ENOUGH_ROWS[0], ENOUGH_ROWS[1])
    }

    /// A category's levels. A rare spelling of a commoner level is none of its own. A common one may
    /// be, as the genotypes AA and Aa are, so it is kept and reported.
    fn levels(
        &self,
        source: Source,
        findings: &mut Vec<Finding>,
    ) -> std::result::Result<Levels, Uselessness> {
        let texts = source.levels();
        let mut rows = vec![0; texts.levels.len()];
        self.rows.iter().for_each(|&n| rows[texts.codes[n] as usize] += 1);
        let present: Vec<usize> =
            (0..rows.len()).filter(|&i| rows[i] > 0 && !source.is_gap(&texts.levels[i])).collect();
        let commonest = sorted_by(&present, |i| -(rows[i] as f64));
        let (mut names, mut counts) = (Vec::<String>::new(), Vec::new());
        let mut known: HashMap<String, u32> = HashMap::new();
        let mut twins = None;
        for i in commonest {
            let (name, count) = (texts.levels[i].trim(), rows[i]);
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
        if seldom_repeat(counts.iter().copied()) {
            let is_prose = names.iter().take(20).any(|name| name.split(' ').count() > 3);
            return Err(if is_prose { Uselessness::FreeText } else { Uselessness::Identifier });
        }
        if let Some((one, other)) = twins {
            let levels = [excerpt(&names[one], 60), excerpt(&names[other], 60)];
            findings.push(Finding::SimilarLevels { column: source.column.name.clone(), levels });
        }
        names.truncate(MOST_LEVELS);
        let having =
            |rows| counts.iter().take(names.len()).take_while(|&&count| count >= rows).count();
        let indicators = match having(self.enough()) {
            many if many > MOST_INDICATORS => having(AMPLE_ROWS),
            few => few,
        };
        Ok(Levels { names, indicators, target_means: Vec::new() })
    }

    /// What a linear regression on these inputs leaves of the targets, by backfitting. Only some rows get a value.
    fn unexplained<'b>(&self, inputs: impl Iterator<Item = &'b (Input, Vec<f64>)>) -> Vec<f64> {
        let rows = evenly_spaced(self.t.len(), SAMPLE);
        let mut features: Vec<Array1<f64>> = Vec::new();
        for (input, values) in inputs {
            let mut own = Vec::new();
            rows.iter().for_each(|&n| input.encode(values[n], None, &mut own));
            let own = matrix(own, input.width());
            features.extend(own.columns().into_iter().map(|x| &x - mean_and_sd(x).0));
        }
        let mut t: Array1<f64> = rows.iter().map(|&n| self.t[n]).collect();
        let [low, high] = outliers::limits(&sorted(t.to_vec()));
        t.mapv_inplace(|t| t.clamp(low, high));
        for x in (0..SWEEPS).flat_map(|_| &features) {
            let slope = x.dot(&t) / x.dot(x).max(f64::MIN_POSITIVE);
            t.scaled_add(-slope, x);
        }
        let mut all = vec![f64::NAN; self.t.len()];
        rows.into_iter().zip(t).for_each(|(n, t)| all[n] = t);
        all
    }
}

pub fn unreadable(column: &str, reading: &Reading) -> Option<Finding> {
    let (count, (_, text)) = (reading.unreadable.len(), reading.unreadable.first()?);
    Some(Finding::UnreadableCells { column: column.to_owned(), count, value: excerpt(text, 40) })
}

/// The kind that most of a column's cells are. Codes such as a zip are a category, if they repeat.
pub fn kind_of(source: Source) -> Kind {
    let (column, rows) = (source.column, evenly_spaced(source.column.len(), SAMPLE));
    let mut sample = TextsBuilder::default();
    for n in rows {
        match &column.cells {
            Cells::Texts(texts) => sample.push(&texts.levels[texts.codes[n] as usize]),
            Cells::Numbers { values, strays } => {
                match strays.binary_search_by_key(&n, |stray| stray.0) {
                    Ok(i) if !is_missing(&strays[i].1) => sample.push(&strays[i].1),
                    _ => sample.push(&values[n].to_string()),
                }
            }
        }
    }
    let (sample, [mut dates, mut numbers, mut words]) = (sample.finish(), [0; 3]);
    let values = sample.numbers(Unit { usual: &sample.unit(), name: &column.name }, false).0;
    for ((text, number), count) in sample.levels.iter().zip(values).zip(sample.counts()) {
        match number {
            _ if source.is_gap(text)
                || number.is_some_and(|number| source.missing.has_number(number)) => {}
            _ if Date::of(text).is_date() => dates += count,
            Some(_) => numbers += count,
            None => words += count,
        }
    }
    // Some amounts, such as 20240131, are dates by chance.
    let has_numbers = !column.is_mostly_texts();
    let is_dated = if has_numbers { dates > 0 && numbers == 0 } else { dates > numbers + words };
    let is_wordy = !has_numbers && numbers < dates + words;
    if is_dated {
        Kind::Date
    } else if is_wordy || (column.names_groups() && is_repeated_code(source)) {
        Kind::Category
    } else {
        Kind::Number
    }
}

/// Whether its dates are only times of day, or durations.
fn is_clock(source: Source) -> bool {
    source
        .levels()
        .levels
        .iter()
        .all(|text| Date::is_clock(text) || !Date::of_known(text).is_date())
}

fn is_repeated_code(source: Source) -> bool {
    let is_whole = source
        .column
        .slice()
        .is_none_or(|values| values.iter().all(|v| v.is_nan() || v.fract() == 0.0));
    is_whole && !seldom_repeat(source.levels().counts().into_iter())
}

/// Cuts the categories' indicators down until the features fit a network. A category that so loses a level, or has
/// many rare ones, gets a target encoding, whose values the fit fills in.
fn share_out_indicators(inputs: &mut [Input]) -> Result<()> {
    let mut most = MOST_INDICATORS;
    loop {
        for input in inputs.iter_mut() {
            let Encoding::Category(Levels { names, indicators, target_means }) =
                &mut input.encoding
            else {
                continue;
            };
            if *indicators > most
                || *indicators == 0
                || names.len() > *indicators + MOST_RARE_LEVELS
            {
                (*indicators, *target_means) = (most.min(*indicators), vec![0.0; names.len()]);
            }
        }
        if most == 0 || width(inputs, false) <= limits::INPUTS {
            return limits::check(
                phrase::encoded_inputs(),
                width(inputs, false) as u64,
                limits::INPUTS,
            );
        }
        most /= 2;
    }
}
