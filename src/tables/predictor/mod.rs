//! From a table as it is to an honest predictive distribution. See docs/tables.md.
//!
//! `schema/` makes every guess about the table. `fit/` trains and stacks networks on a schema, and guesses
//! nothing. `prediction/` is the answer for one row. The networks know nothing of categories, links or stacking.

mod cells;
mod encoding;
mod file;
pub(crate) mod fit;
mod imputation;
pub(crate) mod input;
mod member;
mod neighbourhood;
pub(crate) mod options;
pub(crate) mod prediction;
mod schema;
mod upgrade;

use std::sync::OnceLock;

use ndarray::ArrayView2;

use self::cells::{Reading, Source};
use self::imputation::Bandwidth;
use self::input::Input;
use self::member::Member;
use self::neighbourhood::Neighbourhood;
use self::prediction::Prediction;
use self::prediction::score::{Score, Scorer};
use self::prediction::target::{Support, Target};
use crate::checks::limits;
use crate::data::matrix;
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Notice};
use crate::messages::phrase;
use crate::messages::words::quoted;
use crate::mixture::Marginal;
use crate::tables::table::{Column, MissingCodes, Table, find_column};

/// Rows are predicted this many at a time.
const CHUNK: usize = 128;
/// Calibration is measured at this many even steps from 0 to 100%.
const CALIBRATION_STEPS: usize = 20;

/// One cell of a row to predict for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// NaN counts as missing.
    Number(f64),
    /// A level, a date, or a number as it is written.
    Text(&'a str),
    /// A gap.
    Missing,
}

/// A line or a stack of networks, with the encodings of their inputs, as [`fit_table`](crate::fit_table) gives it.
#[derive(Clone, Debug)]
pub struct Predictor {
    t: String,
    pub(crate) weight: Option<String>,
    missing: Vec<String>,
    /// Whether its table wrote 1,5 for one and a half.
    pub(crate) has_decimal_commas: bool,
    seed: u64,
    inputs: Vec<Input>,
    pub(crate) target: Target,
    members: Vec<Member>,
    /// The factor on their σ, which each applies as [`Member::widening`] says.
    widening: f64,
    /// How far its lines go on beyond the data, in widths of an input's range.
    reach: f64,
    /// Some training rows' inputs, how many of them fill a gap, and where they lie.
    pub(crate) kept_rows: Vec<Vec<f64>>,
    imputations: usize,
    bandwidth: Bandwidth,
    neighbourhood: OnceLock<Neighbourhood>,
    /// The factor on every margin by which a row is judged to be outside the data.
    tolerance: f64,
    held_out: Score,
    baseline: Score,
    /// The share of held-out rows in the central intervals of 0, 5%, …, 100%.
    pub(crate) calibration: Vec<f64>,
    notices: Vec<Notice>,
}

impl Predictor {
    /// The distribution of the target for one row, which names each of its cells.
    ///
    /// # Errors
    ///
    /// If the row lacks an input, or has a number that is not finite or a date that could be either way round.
    pub fn predict(&self, row: &[(&str, Value)]) -> Result<Prediction> {
        let column = |&(name, value): &(&str, Value)| match value {
            Value::Number(number) => Column::numbers(name, [number]),
            Value::Text(text) => Column::texts(name, [text]),
            Value::Missing => Column::numbers(name, [f64::NAN]),
        };
        Ok(self.predict_all(&Table::from_columns(row.iter().map(column).collect())?)?.remove(0))
    }

    /// One prediction for each row, in order.
    ///
    /// # Errors
    ///
    /// As [`predict`](Self::predict), and if there are too many rows to hold at once.
    pub fn predict_all(&self, table: &Table) -> Result<Vec<Prediction>> {
        Self::check_rows(table.row_count())?;
        let mut predictions = Vec::with_capacity(table.row_count());
        self.for_each_prediction(table, &mut |_, prediction| predictions.push(prediction))?;
        Ok(predictions)
    }

    /// How well it predicts the rows that have a target. Their weights count, if the table has them.
    ///
    /// # Errors
    ///
    /// As [`predict`](Self::predict), and if no row has a target, over a tenth have one that
    /// cannot be read, or a weight is negative.
    pub fn score(&self, table: &Table) -> Result<Score> {
        let missing = MissingCodes::new(&self.missing);
        let source = |column| Source { column, missing: &missing };
        let Reading { values: t, unreadable } = self.targets(table)?;
        // A score has no notices, and must not pass for that of rows which it left out.
        if let Some((n, text)) = unreadable.get(t.len() / 10) {
            return Err(source(self.find(table, &self.t)?).refusal(
                *n,
                quoted(text),
                phrase::a_number(),
            ));
        }
        let weights = self.weight.as_ref().and_then(|name| self.find(table, name).ok());
        let weights = weights.map(|column| source(column).weights(&t)).transpose()?;
        let mut scorer = Scorer::default();
        self.for_each_prediction(table, &mut |n, prediction| match weights
            .as_ref()
            .map_or(1.0, |weights| weights[n])
        {
            weight if weight > 0.0 && !t[n].is_nan() => _ = scorer.add(&prediction, t[n], weight),
            _ => {}
        })?;
        let subject = phrase::the_target(quoted(&self.t));
        scorer.score().ok_or_else(|| {
            Error::data(subject, phrase::known_in_too_few(0), phrase::known_in_at_least(1))
        })
    }

    /// The name of the column that it predicts.
    pub fn target(&self) -> &str {
        &self.t
    }

    /// The columns that it uses, each with its kind and its importance.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The values that it takes the target to have.
    pub fn support(&self) -> Support {
        self.target.support
    }

    /// Its score on rows that the scoring networks never saw.
    pub fn held_out(&self) -> Score {
        self.held_out
    }

    /// The score of Bayesian linear regression on the target as it is, on the same rows.
    pub fn baseline(&self) -> Score {
        self.baseline
    }

    /// What a user should know about this fit.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub(crate) fn check_rows(rows: usize) -> Result<()> {
        limits::check(phrase::rows_to_predict(), rows as u64, limits::PREDICTED_ROWS)
    }

    /// Calls `visit` with each row's position and prediction.
    pub(crate) fn for_each_prediction(
        &self,
        table: &Table,
        visit: &mut dyn FnMut(usize, Prediction),
    ) -> Result<()> {
        let (columns, readings) = self.readings(table)?;
        let mut unreadable: Vec<_> =
            readings.iter().map(|reading| reading.unreadable.iter().peekable()).collect();
        let are_fractions: Vec<bool> = (0..self.inputs.len())
            .map(|k| self.inputs[k].may_be_fractions(columns[k], &readings[k].values))
            .collect();
        let neighbourhood =
            self.neighbourhood.get_or_init(|| Neighbourhood::new(&self.inputs, &self.kept_rows));
        for start in (0..table.row_count()).step_by(CHUNK) {
            let row = |n: usize| readings.iter().map(|reading| reading.values[n]).collect();
            let rows: Vec<Vec<f64>> =
                (start..table.row_count().min(start + CHUNK)).map(row).collect();
            for ((n, row), mut prediction) in (start..).zip(&rows).zip(self.predict_rows(&rows)) {
                for (k, (input, &value)) in self.inputs.iter().zip(row).enumerate() {
                    let finding = match unreadable[k].next_if(|(row, _)| *row == n) {
                        Some((_, text)) => input.refuse(text),
                        None if are_fractions[k] && value.abs() > 0.0 => {
                            Some(Finding::PlainFraction { column: input.name.clone(), value })
                        }
                        None => input.judge(value, self.tolerance),
                    };
                    prediction.notices.extend(finding.map(Notice::from));
                }
                if prediction.notices.is_empty() {
                    prediction.notices.extend(
                        neighbourhood.judge(&self.inputs, row, self.tolerance).map(Notice::from),
                    );
                }
                visit(n, prediction);
            }
        }
        Ok(())
    }

    /// Each input's column, and what it holds.
    fn readings<'a>(&self, table: &'a Table) -> Result<(Vec<&'a Column>, Vec<Reading>)> {
        let missing = MissingCodes::new(&self.missing);
        let read = |input: &Input| {
            let column = self.find(table, &input.name)?;
            Ok((column, input.read(Source { column, missing: &missing }, self.has_decimal_commas)?))
        };
        self.inputs.iter().map(read).collect()
    }

    /// Takes the `order` that a user has given for this table's dates or, if they are in doubt, asks for one.
    #[cfg(feature = "web")]
    pub(crate) fn settle_dates(
        &mut self,
        table: &Table,
        order: Option<crate::DateOrder>,
    ) -> Result<()> {
        let missing = MissingCodes::new(&self.missing);
        for k in 0..self.inputs.len() {
            let source =
                Source { column: self.find(table, &self.inputs[k].name)?, missing: &missing };
            if let input::Encoding::Date(.., own) = &mut self.inputs[k].encoding
                && input::read_dates(*own, source).is_err()
            {
                *own = order.map(Into::into).or(*own);
                input::read_dates(*own, source)
                    .map_err(|(row, text)| cells::date_question(table.line_of(row), text))?;
            }
        }
        Ok(())
    }

    /// Each row's values of the inputs.
    #[cfg(feature = "web")]
    pub(crate) fn values(&self, table: &Table) -> Result<Vec<Vec<f64>>> {
        let (_, readings) = self.readings(table)?;
        Ok((0..table.row_count())
            .map(|n| readings.iter().map(|reading| reading.values[n]).collect())
            .collect())
    }

    pub(crate) fn targets(&self, table: &Table) -> Result<Reading> {
        let source = Source {
            column: self.find(table, &self.t)?,
            missing: &MissingCodes::new(&self.missing),
        };
        let mut reading = source.numbers()?;
        reading.take_limits();
        Ok(reading)
    }

    /// The kept row that is nearest to the middle of the data. Medians alone may make a row that could not occur.
    #[cfg(feature = "web")]
    pub(crate) fn typical_row(&self) -> &[f64] {
        let gaps = |k: usize| self.kept_rows.iter().filter(|row| row[k].is_nan()).count();
        let is_mostly_empty: Vec<bool> =
            (0..self.inputs.len()).map(|k| 2 * gaps(k) > self.kept_rows.len()).collect();
        let oddness = |(k, &value): (usize, &f64)| match self.inputs[k].scale() {
            // A gap is as odd as a value that is 3 SDs out, and so is any value where gaps are the rule.
            _ if value.is_nan() != is_mostly_empty[k] => 9.0,
            _ if value.is_nan() => 0.0,
            Some(scale) => scale.squashed(value).powi(2),
            None => 0.1 * value.min(5.0),
        };
        let scores: Vec<f64> = self
            .kept_rows
            .iter()
            .map(|row| -row.iter().enumerate().map(oddness).sum::<f64>())
            .collect();
        &self.kept_rows[crate::math::statistics::argmax(&scores)]
    }

    /// The prediction for each row of values.
    pub(crate) fn predict_rows(&self, rows: &[Vec<f64>]) -> Vec<Prediction> {
        let mut latents = self.mix(rows, self.features(rows).view(), None);
        for (latent, row) in latents.iter_mut().zip(rows) {
            if imputation::needs_imputing(&self.inputs, row) {
                *latent = self.impute(row, 0..self.folds());
            }
        }
        latents.into_iter().map(|latent| Prediction::new(latent.merged(), self.target)).collect()
    }

    /// These folds share the imputations out, which keeps the mixture small.
    fn impute(&self, row: &[f64], folds: std::ops::Range<usize>) -> Marginal {
        let filled = imputation::imputations(&self.inputs, &self.kept_rows, row, self.imputations);
        let shares = filled.chunks(filled.len().div_ceil(folds.len())).zip(folds);
        let parts: Vec<Marginal> = shares
            .flat_map(|(rows, fold)| self.mix(rows, self.features(rows).view(), Some(fold)))
            .collect();
        imputation::blend(&parts, self.bandwidth)
    }

    fn features(&self, rows: &[Vec<f64>]) -> ndarray::Array2<f64> {
        let (mut features, has_rbf) = (Vec::new(), self.has_rbf());
        rows.iter().for_each(|row| {
            input::encode(&self.inputs, row, &|_| None, has_rbf, self.reach, &mut features)
        });
        let width = features.len() / rows.len().max(1);
        matrix(features, width)
    }

    /// For each row of values and of features, the mixture of one fold's members, or of all of them.
    fn mix(
        &self,
        rows: &[Vec<f64>],
        features: ArrayView2<f64>,
        fold: Option<usize>,
    ) -> Vec<Marginal> {
        let share = if fold.is_some() { 1.0 } else { 1.0 / self.folds() as f64 };
        let mut latents = vec![Marginal { components: Vec::new() }; features.nrows()];
        for member in
            self.members.iter().filter(|member| fold.is_none_or(|fold| member.fold == fold))
        {
            member.estimator.predict(rows, features, &mut |n, component| {
                latents[n]
                    .components
                    .push(component.scaled(share * member.weight, member.widening(self.widening)));
            });
        }
        latents
    }

    fn folds(&self) -> usize {
        self.members.last().map_or(0, |member| member.fold + 1)
    }

    fn has_rbf(&self) -> bool {
        self.members.iter().any(|member| member.estimator.has_rbf())
    }

    /// The column of this name or else, unless it is another of the predictor's own, one in another letter case.
    fn find<'a>(&self, table: &'a Table, name: &str) -> Result<&'a Column> {
        let own = || {
            self.inputs.iter().map(Input::name).chain([&self.t[..]]).chain(self.weight.as_deref())
        };
        let free = table
            .columns()
            .iter()
            .filter(|column| column.name == name || own().all(|own| own != column.name));
        find_column(free, name).map_err(|nearest| {
            let expected = match nearest {
                Some(other) => phrase::present_with_nearest(quoted(other)),
                None => phrase::present(),
            };
            Error::data(phrase::the_column(quoted(name)), phrase::missing(), expected)
        })
    }
}
