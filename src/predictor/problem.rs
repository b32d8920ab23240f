//! A table made ready to fit: its usable rows, its inputs, its target and its folds.

use ndarray::Array2;

use super::columns::{Chooser, Chosen, unreadable};
use super::effects::Effects;
use super::encoding::{BUMPS, Scale};
use super::folds::{self, Folds};
use super::input::{Encoding, Input, encode, width};
use super::options::{Kind, PredictorOptions};
use super::reading::Source;
use super::tally;
use super::target::Support;
use crate::data::matrix;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::math::statistics::sorted;
use crate::notice::Finding;
use crate::rules::Rules;
use crate::table::{Column, MissingCodes, Table, suspects};
use crate::words::{nearest, numeral, phrase, quoted};

/// The most levels of one category that get an indicator each.
const MOST_INDICATORS: usize = 64;

pub struct Problem {
    pub options: PredictorOptions,
    pub seed: u64,
    pub inputs: Vec<Input>,
    /// Each input's values, then the target's and the weights, with an entry for each row that is used.
    pub columns: Vec<Vec<f64>>,
    pub t: Vec<f64>,
    pub weights: Vec<f64>,
    pub support: Support,
    pub folds: Folds,
    /// Whether the table's rows were cut up, because each stood for many.
    pub is_tally: bool,
    /// Few inputs have any.
    effects: Vec<Option<Effects>>,
    pub findings: Vec<Finding>,
}

impl Problem {
    pub fn new(table: &Table, options: PredictorOptions) -> Result<Self> {
        options.check()?;
        let (seed, missing) = (
            seed_or_fresh(options.seed)?,
            MissingCodes::new(options.missing.as_deref().unwrap_or(&[])),
        );
        let source = |column| Source { column, missing: &missing };
        let name = options
            .t
            .as_deref()
            .ok_or_else(|| Error::option("t", phrase!("missing"), phrase!("a column's name")))?;
        let target = named(table, "t", name)?;
        let weight =
            options.weight.as_deref().map(|name| named(table, "weight", name)).transpose()?;
        let candidates = candidates(table, &options)?;

        let mut findings = Vec::new();
        let all_t = targets(source(target), &mut findings)?;
        let mut all_weights = match weight {
            Some(column) => source(column).weights(&all_t)?,
            None => vec![1.0; all_t.len()],
        };
        let mut usable: Vec<usize> =
            (0..all_t.len()).filter(|&n| !all_t[n].is_nan() && all_weights[n] > 0.0).collect();
        let sources: Vec<Source> = candidates.iter().map(|&column| source(column)).collect();
        let is_tally = weight.is_some() && tally::is_tally(&sources, &all_t, &all_weights, &usable);
        if is_tally {
            usable = tally::cut(&usable, &mut all_weights);
        }
        let support = support(source(target), &all_t, &usable, options.support)?;
        let rows = at_most(usable, limits::FITTED_ROWS, seed, &mut findings);

        let chooser =
            Chooser { table, options: &options, rows: &rows, has_choice: candidates.len() > 1 };
        let (mut inputs, mut columns) = (Vec::new(), Vec::new());
        for column in candidates {
            match chooser.choose(source(column), &mut findings)? {
                Ok(Chosen { input, values }) => {
                    inputs.push(input);
                    columns.push(values);
                }
                Err(reason) => {
                    findings.push(Finding::LeftOut { column: column.name.clone(), reason })
                }
            }
        }
        if inputs.is_empty() {
            let expected =
                phrase!("at least one column that is no identifier, free text or constant");
            return Err(Error::data("x", phrase!("empty"), expected));
        }
        let t: Vec<f64> = rows.iter().map(|&n| all_t[n]).collect();
        let heaviest = rows.iter().map(|&n| all_weights[n]).fold(0.0, f64::max);
        let weights = rows.iter().map(|&n| all_weights[n] / heaviest).collect();
        let folds = folds::assign(&columns, &t, options.forecast == Some(true), seed);
        let mut problem = Self {
            options,
            seed,
            inputs,
            columns,
            t,
            weights,
            support,
            folds,
            is_tally,
            effects: Vec::new(),
            findings,
        };
        problem.share_out_indicators()?;
        Ok(problem)
    }

    pub fn rows(&self) -> usize {
        self.t.len()
    }

    /// Row n's inputs.
    pub fn row(&self, n: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[n]).collect()
    }

    /// The rows that are left to train on when this fold is held out.
    pub fn rows_outside(&self, fold: usize) -> Vec<usize> {
        (0..self.rows()).filter(|&n| self.folds.of_row[n] != fold).collect()
    }

    /// Adds the features of these inputs, which owe nothing to the targets of these folds.
    pub fn encode(&self, row: &[f64], folds: [usize; 2], has_bumps: bool, features: &mut Vec<f64>) {
        let effect = |k: usize| Some(self.effects[k].as_ref()?.of(row[k] as usize, &folds));
        encode(&self.inputs, row, &effect, has_bumps, features);
    }

    /// The features of some rows of one fold, with a row for each.
    pub fn features(
        &self,
        rows: impl Iterator<Item = Vec<f64>>,
        fold: usize,
        has_bumps: bool,
    ) -> Array2<f64> {
        let mut features = Vec::new();
        rows.for_each(|row| self.encode(&row, [fold; 2], has_bumps, &mut features));
        matrix(features, width(&self.inputs, has_bumps))
    }

    /// Whether bumps along each number and date are few enough to be worth trying.
    pub fn suits_bumps(&self) -> bool {
        let scaled = self.inputs.iter().filter_map(Input::scale).count();
        (1..=2).contains(&scaled) && width(&self.inputs, false) + scaled * BUMPS <= limits::INPUTS
    }

    /// Cuts the categories' indicators down until the features fit a network. A category that is left
    /// with many levels that have none gets their effects instead.
    fn share_out_indicators(&mut self) -> Result<()> {
        let mut most = MOST_INDICATORS;
        loop {
            for input in &mut self.inputs {
                let Encoding::Category(levels) = &mut input.encoding else { continue };
                levels.indicators = levels.indicators.min(most);
                let has_effects =
                    levels.names.len() > levels.indicators + 8 || levels.indicators == 0;
                levels.effects = vec![0.0; if has_effects { levels.names.len() } else { 0 }];
            }
            if most == 0 || width(&self.inputs, false) <= limits::INPUTS {
                break;
            }
            most /= 2;
        }
        limits::check(
            phrase!("inputs, once they are encoded"),
            width(&self.inputs, false) as u64,
            limits::INPUTS,
        )?;

        for (input, column) in self.inputs.iter_mut().zip(&self.columns) {
            self.effects.push(match &mut input.encoding {
                Encoding::Category(levels) if !levels.effects.is_empty() => {
                    let count = levels.names.len();
                    let effects = Effects::new(column, count, &self.t, &self.weights, &self.folds);
                    levels.effects = (0..count).map(|level| effects.of(level, &[])).collect();
                    Some(effects)
                }
                _ => None,
            });
        }
        Ok(())
    }
}

fn named<'a>(table: &'a Table, option: &str, name: &str) -> Result<&'a Column> {
    table.columns().iter().find(|column| column.name == name).ok_or_else(|| {
        let expected = match nearest(name, table.columns().iter().map(Column::name)) {
            Some(other) => phrase!("a column's name. The nearest is {}", quoted(other)),
            None => phrase!("a column's name").to_owned(),
        };
        Error::option(option, quoted(name), expected)
    })
}

/// The columns that may become inputs.
fn candidates<'a>(table: &'a Table, options: &PredictorOptions) -> Result<Vec<&'a Column>> {
    for name in options.kinds.iter().flat_map(|kinds| kinds.keys()) {
        named(table, "kinds", name)?;
    }
    let is_taken = |name: &String| {
        [&options.t, &options.weight].iter().any(|other| other.as_ref() == Some(name))
    };
    let names = options.x.iter().flatten();
    let repeat = names.clone().enumerate().find(|&(k, name)| {
        Some(name) == options.t.as_ref() || names.clone().take(k).any(|other| other == name)
    });
    let weight_as_target = options.weight.as_ref().filter(|_| options.weight == options.t);
    if let Some(name) = repeat.map(|(_, name)| name).or(weight_as_target) {
        return Err(Error::data(quoted(name), phrase!("named twice"), phrase!("used in one way")));
    }
    let columns: Vec<&Column> = match &options.x {
        Some(names) => names.iter().map(|name| named(table, "x", name)).collect::<Result<_>>()?,
        None => table.columns().iter().filter(|column| !is_taken(&column.name)).collect(),
    };
    limits::check(phrase!("inputs"), columns.len() as u64, limits::INPUTS)?;
    Ok(columns)
}

/// The target's value in every row.
fn targets(source: Source, findings: &mut Vec<Finding>) -> Result<Vec<f64>> {
    let (column, reading) = (&source.column.name, source.numbers()?);
    let present: Vec<f64> = reading.values.iter().copied().filter(|t| !t.is_nan()).collect();
    if let Some((_, text)) =
        reading.unreadable.first().filter(|_| reading.unreadable.len() > present.len())
    {
        let value = if source.kind() == Kind::Date {
            phrase!("dates, such as {}", quoted(text))
        } else {
            phrase!("text, such as {}", quoted(text))
        };
        return Err(Error::data(
            phrase!("The target {}", quoted(column)),
            value,
            phrase!("numbers"),
        ));
    }
    findings.extend(unreadable(column, &reading));
    let count = reading.values.len() - present.len();
    findings.extend((count > 0).then(|| Finding::MissingTargets { column: column.clone(), count }));
    let codes = suspects(column, &present);
    let ranked = sorted(present);
    if codes.is_empty() && ranked.first() != ranked.last() {
        // A handful of rows beside one value that all the others share are too few to learn a rate from.
        let median = ranked[ranked.len() / 2];
        let is_handful =
            ranked.iter().filter(|&&t| t != median).count() < (ranked.len() / 20).min(10);
        let [low, high] = if is_handful { [median; 2] } else { Scale::of(&ranked, true).range };
        let wild: Vec<f64> = ranked.into_iter().filter(|t| !(low..=high).contains(t)).collect();
        let worst = wild
            .iter()
            .copied()
            .reduce(|a, b| if (a - low).abs() > (b - low).abs() { a } else { b });
        findings.extend(worst.map(|value| Finding::WildTargets {
            column: column.clone(),
            count: wild.len(),
            value,
        }));
    }
    findings.extend(codes);
    Ok(reading.values)
}

/// The support that was given, once the rows are seen to lie in it, or else the one that they suggest.
fn support(source: Source, t: &[f64], rows: &[usize], given: Option<Support>) -> Result<Support> {
    let ranked = sorted(rows.iter().map(|&n| t[n]).collect());
    let subject = phrase!("The target {}", quoted(&source.column.name));
    if rows.len() < limits::FEWEST_ROWS {
        let (value, expected) = (
            phrase!("known in too few rows ({})", rows.len()),
            phrase!("known in at least {}", limits::FEWEST_ROWS),
        );
        return Err(Error::data(subject, value, expected));
    }
    if ranked.first() == ranked.last() {
        return Err(Error::data(
            subject,
            phrase!("constant, at {}", numeral(ranked[0])),
            phrase!("something that varies"),
        ));
    }
    match given.and_then(|support| rows.iter().find(|&&n| !support.contains(t[n]))) {
        Some(&n) => {
            Err(source.refusal(n, numeral(t[n]), phrase!("within the support that was given")))
        }
        None => Ok(given.unwrap_or_else(|| Support::of(&ranked))),
    }
}

/// At most `most` of the rows, drawn at random but kept in their order.
fn at_most(rows: Vec<usize>, most: usize, seed: u64, findings: &mut Vec<Finding>) -> Vec<usize> {
    if rows.len() <= most {
        return rows;
    }
    findings.push(Finding::SampledRows { rows: rows.len(), used: most });
    Random::new(seed, Stream::Samples)
        .subset(rows.len(), most)
        .into_iter()
        .map(|i| rows[i])
        .collect()
}
