//! Which rows belong together, and so have to share a cross-validation fold.

use std::collections::HashSet;

use ndarray::aview1;

use super::roles::Roles;
use crate::checks::limits;
use crate::data::copies::{originals, with_near_copies};
use crate::data::groups::{count, firsts};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::quoted;
use crate::tables::predictor::cells::Source;
use crate::tables::predictor::input::{Encoding, Input, likeness};
use crate::tables::table::{Cells, Column, Table};

/// With fewer different values than this, such as the months, the table has all that there are. That is no
/// reason to think so of a column with a name such as "patient id".
const FEWEST_VALUES: usize = 13;
/// About this many rows are enough to tell whether groups err alike.
const COMPARED_ROWS: usize = 5000;

/// A column whose values repeat, as a person's id or height does.
pub struct LabelColumn {
    pub name: String,
    /// Its position among the inputs, if it is one.
    pub input: Option<usize>,
    pub groups: Repeats,
}

/// How many different values there are, and the rows of the first of those that have several.
pub struct Repeats {
    pub count: usize,
    pub rows: Vec<Vec<usize>>,
}

/// For each row, the first of its copies and near copies.
///
/// Where a category has about a level for each set of near copies, it names them. New rows may then be of the same
/// levels, so whether they are is left to the option `group`.
pub fn copies(inputs: &[Input], columns: &[Vec<f64>], t: &[f64]) -> Vec<usize> {
    let views: Vec<_> = columns.iter().map(|column| aview1(column)).collect();
    let exact = originals(&views, &[aview1(t)]);
    let numbers: Vec<_> = inputs
        .iter()
        .zip(&views)
        .filter(|(input, _)| input.scale().is_some())
        .map(|(_, x)| *x)
        .collect();
    let names = |groups: usize| move |input: &Input| matches!(&input.encoding, Encoding::Category(all) if 2 * all.names.len() >= groups);
    let near = with_near_copies(&exact, &numbers, &[aview1(t)]);
    near.filter(|near| !inputs.iter().any(names(count(near)))).unwrap_or(exact)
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

/// The columns in which most rows share their value with a few others that are no copies of them.
pub fn labels(
    table: &Table,
    roles: &Roles,
    inputs: &[Input],
    columns: &[Vec<f64>],
    rows: &[usize],
    copies: &[usize],
) -> Vec<LabelColumn> {
    let is_spare = |column: &&Column| {
        let taken = [Some(roles.target), roles.weight].into_iter().flatten().map(Column::name);
        taken.chain(inputs.iter().map(Input::name)).all(|name| name != column.name)
    };
    let spare = table.columns().iter().filter(is_spare).filter_map(|column| {
        let values: Vec<f64> = match &column.cells {
            Cells::Texts(texts) => rows.iter().map(|&n| f64::from(texts.codes[n])).collect(),
            Cells::Numbers { values, .. } if column.names_groups() => {
                rows.iter().map(|&n| values[n]).collect()
            }
            // A spare column of measurements may simply be a cause of the target.
            Cells::Numbers { .. } => return None,
        };
        Some(LabelColumn {
            name: column.name.clone(),
            input: None,
            groups: repeats(&values, copies, column.names_groups())?,
        })
    });
    let is_named = |name: &str| {
        table.columns().iter().any(|column| column.name == name && column.names_groups())
    };
    let used = inputs.iter().zip(columns).enumerate().filter_map(|(k, (input, values))| {
        let is_measured = values.iter().any(|value| value.fract().abs() > 0.0);
        let searched =
            if is_measured { &values[..values.len().min(COMPARED_ROWS)] } else { values };
        Some(LabelColumn {
            name: input.name.clone(),
            input: Some(k),
            groups: repeats(searched, copies, is_named(&input.name))?,
        })
    });
    spare.chain(used).collect()
}

/// The rows of each value that has several, if those are many values and most of the rows.
fn repeats(values: &[f64], copies: &[usize], is_named: bool) -> Option<Repeats> {
    let key =
        |(n, value): (usize, &f64)| (!value.is_nan() && copies[n] == n).then(|| value.to_bits());
    let mut groups = vec![Vec::new(); values.len()];
    for (n, first) in firsts(values.iter().enumerate().map(key)).into_iter().enumerate() {
        groups[first].push(n);
    }
    groups.retain(|rows| rows.len() > 1);
    let grouped = groups.iter().map(Vec::len).sum::<usize>();
    if 2 * grouped <= values.len() {
        return None;
    }
    let count = values
        .iter()
        .filter(|value| !value.is_nan())
        .map(|value| value.to_bits())
        .collect::<HashSet<_>>()
        .len();
    groups.truncate((COMPARED_ROWS / (grouped / groups.len())).max(FEWEST_VALUES));
    groups.iter_mut().for_each(|rows| rows.truncate(COMPARED_ROWS / FEWEST_VALUES));
    let fewest = if is_named { limits::FEWEST_GROUPS } else { FEWEST_VALUES };
    (count >= fewest).then_some(Repeats { count, rows: groups })
}
