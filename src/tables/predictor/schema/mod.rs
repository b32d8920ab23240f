//! Every guess about a table: which rows and columns are used, as what, and which values the target can take.

mod columns;
mod extremes;
mod frequencies;
mod groups;
mod roles;
mod support;
mod targets;

use self::columns::Chooser;
pub use self::groups::LabelColumn;
use self::roles::Roles;
pub use self::support::MANY_STEPS;
use super::cells::Source;
use super::input::Input;
use super::options::PredictorOptions;
use super::prediction::target::Target;
use crate::checks::limits;
use crate::checks::rules::Rules;
use crate::data::groups::{count, shares};
use crate::math::outliers;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::math::statistics::sorted;
use crate::messages::error::Result;
use crate::messages::notice::{Finding, Notice};
use crate::tables::table::{MissingCodes, Table};

/// The reader's notices that a predictor words for itself, since it keeps the rows that they speak of.
const REWORDED: [&str; 3] = ["missing-values", "stray-text", "missing-code"];
/// No weight is less than this share of the heaviest, so that its square does not round to 0.
const LIGHTEST: f64 = 1e-100;

/// A table as plain data, ready to fit. Each list of values has an entry for each row that is used.
pub struct Schema {
    pub t_name: String,
    pub weight_name: Option<String>,
    pub missing: Vec<String>,
    pub has_decimal_commas: bool,
    pub seed: u64,
    pub is_forecast: bool,
    pub inputs: Vec<Input>,
    /// Each input's values.
    pub columns: Vec<Vec<f64>>,
    pub t: Vec<f64>,
    /// A target outside this range is an outlier.
    pub usual_targets: [f64; 2],
    /// Targets that are far from the others, and yet no outliers, since an input explains them.
    pub explained: Vec<f64>,
    /// The heaviest is 1.
    pub weights: Vec<f64>,
    /// One over the number of each row's copies, which together count as one row.
    pub shares: Vec<f64>,
    /// The target's support under each link that is worth trying.
    pub targets: Vec<Target>,
    /// For each row, the first of its copies and near copies.
    pub copies: Vec<usize>,
    /// For each row, the first row of its group. Without the option `group`, only copies form one.
    pub groups: Vec<usize>,
    /// Unless groups are known, the columns that might name some.
    pub labels: Vec<LabelColumn>,
    /// Whether the table's rows were cut up, because each stood for many.
    pub is_frequency_table: bool,
    pub notices: Vec<Notice>,
}

impl Schema {
    pub fn of(table: &Table, options: &PredictorOptions) -> Result<Self> {
        options.check()?;
        let (seed, codes) =
            (seed_or_fresh(options.seed)?, options.missing.clone().unwrap_or_default());
        let missing = MissingCodes::new(&codes);
        let source = |column| Source { column, missing: &missing };
        let (roles, mut findings) = (Roles::of(table, options)?, Vec::new());

        let all_t = targets::read(source(roles.target), &mut findings)?;
        let mut all_weights = match roles.weight {
            Some(column) => source(column).weights(&all_t)?,
            None => vec![1.0; all_t.len()],
        };
        let mut rows: Vec<usize> =
            (0..all_t.len()).filter(|&n| !all_t[n].is_nan() && all_weights[n] > 0.0).collect();
        let sources: Vec<Source> =
            roles.candidates.iter().map(|&(column, _)| source(column)).collect();
        let is_frequency_table = roles.weight.is_some()
            && frequencies::is_frequency_table(&sources, &all_t, &all_weights, &rows);
        if is_frequency_table {
            rows = frequencies::cut(&rows, &mut all_weights);
        }
        let (support, explained) = targets::support(
            table,
            source(roles.target),
            &sources,
            &all_t,
            &rows,
            options.support,
            &mut findings,
        )?;
        rows.retain(|&n| support.contains(all_t[n]));
        if rows.len() > limits::FITTED_ROWS {
            findings.push(Finding::SampledRows { rows: rows.len(), used: limits::FITTED_ROWS });
            let drawn = Random::new(seed, Stream::Samples).subset(rows.len(), limits::FITTED_ROWS);
            rows = drawn.into_iter().map(|i| rows[i]).collect();
        }
        let t: Vec<f64> = rows.iter().map(|&n| all_t[n]).collect();
        let ranked = sorted(t.clone());
        let explained = sorted(explained);
        let is_unexplained =
            |t: &f64| explained.binary_search_by(|other| other.total_cmp(t)).is_err();
        let unexplained: Vec<f64> = ranked.iter().copied().filter(is_unexplained).collect();
        findings.extend(targets::suspicious(&roles.target.name, &unexplained));
        let heaviest = rows.iter().map(|&n| all_weights[n]).fold(0.0, f64::max);

        let chooser = Chooser { table, options, missing: &missing, rows: &rows, t: &t };
        let (inputs, columns) = chooser.inputs(&roles.candidates, &mut findings)?;
        let copies = groups::copies(&inputs, &columns, &t);
        let weights: Vec<f64> =
            rows.iter().map(|&n| (all_weights[n] / heaviest).max(LIGHTEST)).collect();
        let (groups, labels) = match roles.group {
            Some(column) => (groups::named_by(source(column), &rows)?, Vec::new()),
            None => {
                let labels = groups::labels(table, &roles, &inputs, &columns, &rows, &copies);
                (copies.clone(), labels)
            }
        };
        let is_used =
            |name: &str| name == roles.target.name || inputs.iter().any(|input| input.name == name);
        let from_reader = (table.notices().iter()).filter(|notice| {
            !REWORDED.contains(&&notice.code[..]) && notice.column().is_none_or(is_used)
        });
        Ok(Self {
            notices: from_reader.cloned().chain(findings.into_iter().map(Notice::from)).collect(),
            t_name: roles.target.name.clone(),
            weight_name: roles.weight.map(|column| column.name.clone()),
            missing: codes,
            has_decimal_commas: table.decimal == Some(','),
            is_forecast: options.forecast == Some(true),
            weights,
            shares: shares(&copies),
            targets: support::targets(
                &ranked,
                support,
                options.support.is_none().then(|| count(&copies)),
            ),
            usual_targets: outliers::widened(outliers::limits(&ranked), explained.iter().copied()),
            explained,
            seed,
            inputs,
            columns,
            t,
            copies,
            groups,
            labels,
            is_frequency_table,
        })
    }

    pub fn rows(&self) -> usize {
        self.t.len()
    }

    /// Row n's inputs.
    pub fn row(&self, n: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[n]).collect()
    }
}
