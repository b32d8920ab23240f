//! Finds the columns that the options name.

use crate::checks::limits;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::quoted;
use crate::tables::predictor::options::{Kind, PredictorOptions};
use crate::tables::table::{Column, Table, find_column};

pub struct Roles<'a> {
    pub target: &'a Column,
    pub weight: Option<&'a Column>,
    pub group: Option<&'a Column>,
    /// The columns that may become inputs, each with its kind if that was given.
    pub candidates: Vec<(&'a Column, Option<Kind>)>,
}

impl<'a> Roles<'a> {
    pub fn of(table: &'a Table, options: &PredictorOptions) -> Result<Self> {
        let optional = |option, name: &Option<String>| {
            name.as_deref().map(|name| named(table, option, name)).transpose()
        };
        let target = optional("t", &options.t)?
            .ok_or_else(|| Error::option("t", phrase::missing(), phrase::column_name()))?;
        let (weight, group) =
            (optional("weight", &options.weight)?, optional("group", &options.group)?);
        let kinds = options
            .kinds
            .iter()
            .flatten()
            .map(|(name, &kind)| Ok((&named(table, "kinds", name)?.name, kind)));
        let kinds = kinds.collect::<Result<Vec<_>>>()?;
        let taken: Vec<&Column> = [Some(target), weight, group].into_iter().flatten().collect();
        let inputs: Vec<&Column> = match &options.x {
            Some(names) => {
                names.iter().map(|name| named(table, "x", name)).collect::<Result<_>>()?
            }
            None => table
                .columns()
                .iter()
                .filter(|column| taken.iter().all(|other| other.name != column.name))
                .collect(),
        };
        limits::check(phrase::inputs(), inputs.len() as u64, limits::INPUTS)?;
        // A weight may be an input as well.
        let is_weight = |column: &&Column| weight.is_some_and(|weight| weight.name == column.name);
        let used: Vec<&str> = taken
            .iter()
            .copied()
            .chain(inputs.iter().copied().filter(|column| !is_weight(column)))
            .map(Column::name)
            .collect();
        if let Some(k) = (0..used.len()).find(|&k| used[..k].contains(&used[k])) {
            return Err(Error::data(
                quoted(used[k]),
                phrase::named_twice(),
                phrase::used_in_one_way(),
            ));
        }
        let with_kind = |column: &'a Column| {
            (column, kinds.iter().find(|(name, _)| **name == column.name).map(|given| given.1))
        };
        Ok(Self { target, weight, group, candidates: inputs.into_iter().map(with_kind).collect() })
    }
}

fn named<'a>(table: &'a Table, option: &str, name: &str) -> Result<&'a Column> {
    find_column(table.columns().iter(), name).map_err(|nearest| {
        let expected = match nearest {
            Some(other) => phrase::column_name_with_nearest(quoted(other)),
            None => phrase::column_name(),
        };
        Error::option(option, quoted(name), expected)
    })
}
