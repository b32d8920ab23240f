//! Two passes over the rows: one to learn what each column holds, and one to take its cells.

use std::collections::HashSet;

use super::builder::Builder;
use super::cell::{self, Cell};
use super::census::{Census, decimal_mark};
use super::codes::MissingCodes;
use super::column::Column;
use super::decoration::is_garbled;
use super::layout::Layout;
use super::rows::for_each_row;
use super::totals::summary_rows;
use super::units::Unit;
use super::{Content, Table, TableOptions};
use crate::checks::limits;
use crate::checks::rules::Rules;
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Notice};
use crate::messages::phrase;
use crate::messages::words::excerpt;

const PREVIEW_ROWS: usize = 5;

/// What a read is told besides its options.
pub struct Context<'a> {
    pub missing: MissingCodes,
    /// Names that the header is known to have. With any, a table need have no numbers.
    pub expected: &'a [&'a str],
    /// Pairs of a column's name and what notices are to call that column.
    pub aliases: &'a [[String; 2]],
    /// Is told the share that has been read, now and then.
    pub report: &'a dyn Fn(f64),
}

pub fn read(content: Content, options: TableOptions, context: &Context) -> Result<Table> {
    options.check()?;
    let layout = Layout::of(content, options, context.expected)?;
    let table = read_without(&[], content, &layout, options, context)?;
    // Totals only show in the numbers. Once they are known, nothing of theirs may count, such as a word among years.
    let totals: Vec<u32> = summary_rows(&table.columns).iter().map(|&n| table.lines[n]).collect();
    if totals.is_empty() {
        return Ok(table);
    }
    drop(table);
    read_without(&totals, content, &layout, options, context)
}

/// `totals` holds the lines to leave out, in order.
fn read_without(
    totals: &[u32],
    content: Content,
    layout: &Layout,
    options: TableOptions,
    Context { missing, expected, aliases, report }: &Context,
) -> Result<Table> {
    let is_total = |line: usize| totals.binary_search(&(line as u32)).is_ok();
    let mut census = vec![Census::default(); layout.names.len()];
    let mut rows = 0;
    for_each_row(content, layout, &|share| report(share / 2.0), &mut |row| {
        if is_total(row.line) {
            return Ok(false);
        }
        rows += 1;
        for (k, (column, text)) in census.iter_mut().zip(row.cells()).enumerate() {
            match row.stored(k) {
                Some(stored) => column.add_stored(text, stored),
                None if missing.has_text(text) => column.add(text, Cell::Missing, row.line),
                None => column.add(text, Cell::of(text), row.line),
            }
        }
        Ok(true)
    })?;
    limits::check(phrase::rows(), rows as u64, limits::POINTS)?;
    let numeric = census.iter().filter(|column| column.is_numeric()).count();
    limits::check(phrase::rows_times_columns(), rows as u64 * numeric as u64, limits::VALUES)?;
    census.iter().try_for_each(Census::check_encoding)?;
    if rows == 0 {
        let reason = phrase::only_a_header();
        return Err(Error::InvalidTable { reason });
    } else if numeric == 0 && expected.is_empty() {
        return Err(Error::InvalidTable { reason: phrase::no_numeric_column() });
    }

    // A column with no name and no content comes from a separator at the end of the lines.
    let kept: Vec<usize> = (0..census.len())
        .filter(|&k| census[k].filled > 0 || !layout.names[k].is_empty())
        .collect();
    let names = unique_names(kept.iter().map(|&k| &layout.names[k][..]));
    let decimal = options.decimal.or_else(|| census.iter().find_map(Census::decimal));
    let mark = |&k: &usize| decimal_mark(&census[k], options.decimal, decimal, layout.separator);
    let decimals = kept.iter().map(mark).collect::<Result<Vec<_>>>()?;

    let mut builders: Vec<Builder> =
        decimals.iter().map(|decimal| Builder::new(decimal.is_some(), rows)).collect();
    let (mut preview, mut lines, mut numbers) = (Vec::new(), Vec::with_capacity(rows), Vec::new());
    let unit = |k: usize| Unit { usual: census[k].unit(), name: &layout.names[k] };
    let units: Vec<Option<Unit>> =
        (0..census.len()).map(|k| census[k].has_units().then(|| unit(k))).collect();
    let skipped = for_each_row(content, layout, &|share| report(0.5 + share / 2.0), &mut |row| {
        numbers.clear();
        let number = |(&k, &decimal): (&usize, &Option<char>)| match (row.stored(k), units[k]) {
            (Some(stored), unit) => decimal
                .and(Some(stored.value))
                .filter(|_| unit.is_none_or(|unit| unit.admits(&stored.unit))),
            (None, Some(unit)) => unit.value(row.cell(k), decimal?),
            (None, None) => cell::value(row.cell(k), decimal?),
        };
        numbers.extend(kept.iter().zip(&decimals).map(number));
        let is_word = |i: usize| {
            decimals[i].is_some()
                    && row.kind(kept[i]) == Cell::Word
                    && !missing.has_text(row.cell(kept[i]))
                    // A row to predict for may have nothing but bad cells, and still wants its answer.
                    && (expected.is_empty() || row.cell(kept[i]) == layout.names[kept[i]])
        };
        // A note under the table, or its header once more, is no row of it.
        let is_note = numeric > 0
            && numbers.iter().all(Option::is_none)
            && (row.len() < kept.len() || (numeric > 1 && (0..kept.len()).any(is_word)));
        if is_note || is_total(row.line) {
            return Ok(false);
        }
        for (i, builder) in builders.iter_mut().enumerate() {
            builder.push(row.cell(kept[i]), numbers[i], row.line, missing);
        }
        if preview.len() < PREVIEW_ROWS {
            preview.push(kept.iter().map(|&k| excerpt(row.cell(k), 40)).collect());
        }
        lines.push(row.line as u32);
        Ok(true)
    })?;

    let mut findings = skipped.findings();
    findings.push(layout.has_guessed_row_names.then_some(Finding::RowNames));
    let mut columns = Vec::new();
    for ((name, builder), &k) in names.into_iter().zip(builders).zip(&kept) {
        let alias = aliases.iter().find(|[own, _]| *own == name).map_or(&name, |[_, alias]| alias);
        let cells = builder.finish(alias, &mut findings);
        let units = census[k].mixed_units();
        findings.push(units.map(|units| Finding::MixedUnits { column: alias.clone(), units }));
        findings.push(is_garbled(&name).then(|| Finding::GarbledName { column: alias.clone() }));
        let is_row_names = k == 0
            && layout.names[0].is_empty()
            && layout.names.iter().any(|name| !name.is_empty());
        let (unit, digits) = (census[k].unit().to_owned(), census[k].digits);
        columns.push(Column { name, is_row_names, unit, digits, cells });
    }
    let notices = findings.into_iter().flatten().map(Notice::from).collect();
    // A worksheet's numbers are shown with points, whatever its texts have.
    let decimal = decimal.filter(|_| matches!(content, Content::Text(_)));
    Ok(Table { columns, row_count: lines.len(), notices, preview, lines, decimal })
}

/// Each name, or "column 3" if it is empty, with a number after it if that is taken.
fn unique_names<'a>(header: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let (given, mut taken) = (header.clone().collect::<HashSet<_>>(), HashSet::new());
    let unique = |(k, name): (usize, &str)| {
        let stem = if name.is_empty() { format!("column {}", k + 1) } else { excerpt(name, 200) };
        let numbered =
            (2..).map(|n| format!("{stem} {n}")).filter(|name| !given.contains(&name[..]));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        names.find(|name| taken.insert(name.clone())).expect("the numbers never end")
    };
    header.enumerate().map(unique).collect()
}
