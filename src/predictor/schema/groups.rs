//! Which rows belong together, and so have to share a cross-validation fold.

use super::roles::Roles;
use crate::data::copies::{count, firsts};
use crate::error::{Error, Result};
use crate::limits;
use crate::phrase;
use crate::predictor::cells::Source;
use crate::predictor::input::{Input, likeness};
use crate::table::{Cells, Column, Table};
use crate::words::quoted;

/// With fewer different values than this, repeats are simply how the data comes out.
const FEWEST_GROUPS: usize = 20;
/// Groups are looked for among this many rows.
const SEARCHED_ROWS: usize = 5000;

/// A column whose values repeat, as a person's id or height does.
pub struct Labels {
    pub name: String,
    /// Its position among the inputs, if it is one.
    pub input: Option<usize>,
    /// The rows of each value that has several.
    pub groups: Vec<Vec<usize>>,
}

/// The groups of the option `group`. A row with a gap there is a group of its own.
pub fn named_by(source: Source, rows: &[usize]) -> Result<Vec<usize>> {
    let texts = source.levels();
    let keys: Vec<Option<String>> =
        texts.levels.iter().map(|text| (!source.is_gap(text)).then(|| likeness(text))).collect();
    let groups = firsts(rows.iter().map(|&n| keys[texts.codes[n] as usize].as_ref()));
    if count(&groups) < limits::FEWEST_GROUPS {
        let subject = phrase::number_of_groups(quoted(&source.column.name));
        return Err(Error::data(
            subject,
            count(&groups).to_string(),
            phrase::at_least(limits::FEWEST_GROUPS),
        ));
    }
    Ok(groups)
}

/// The columns in which most rows share their value with a few others that are no copies of them. Those that are no inputs come first.
pub fn labels(
    table: &Table,
    roles: &Roles,
    inputs: &[Input],
    columns: &[Vec<f64>],
    rows: &[usize],
    copies: &[usize],
) -> Vec<Labels> {
    let rows = &rows[..rows.len().min(SEARCHED_ROWS)];
    let is_spare = |column: &&Column| {
        let taken = [Some(roles.target), roles.weight].into_iter().flatten().map(Column::name);
        taken.chain(inputs.iter().map(Input::name)).all(|name| name != column.name)
    };
    let spare = table.columns().iter().filter(is_spare).map(|column| {
        // A spare column of measurements may simply be a cause of the target.
        let label = |&n: &usize| match &column.cells {
            Cells::Texts(texts) => f64::from(texts.codes[n]),
            Cells::Numbers { values, .. } if column.names_groups() => values[n],
            Cells::Numbers { .. } => f64::NAN,
        };
        (&column.name, None, rows.iter().map(label).collect())
    });
    let used = inputs
        .iter()
        .zip(columns)
        .enumerate()
        .map(|(k, (input, values))| (&input.name, Some(k), values[..rows.len()].to_vec()));
    let labels = |(name, input, values): (&String, Option<usize>, Vec<f64>)| {
        let mut groups = vec![Vec::new(); values.len()];
        for (n, first) in firsts(
            values
                .iter()
                .enumerate()
                .map(|(n, v)| (!v.is_nan() && copies[n] == n).then(|| v.to_bits())),
        )
        .into_iter()
        .enumerate()
        {
            groups[first].push(n);
        }
        groups.retain(|rows| rows.len() > 1);
        let grouped: usize = groups.iter().map(Vec::len).sum();
        (groups.len() >= FEWEST_GROUPS && 2 * grouped > values.len()).then(|| Labels {
            name: name.clone(),
            input,
            groups,
        })
    };
    spare.chain(used).filter_map(labels).collect()
}
