//! Two passes over the rows: one to learn what each column holds, and one to take its cells.

use super::builder::Builder;
use super::cell::{self, Cell};
use super::census::{Census, decimal_mark};
use super::codes::MissingCodes;
use super::column::Column;
use super::decoration::is_garbled;
use super::layout::Layout;
use super::records::{Record, Separator};
use super::units::Unit;
use super::{Table, TableOptions};
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::{Finding, Lines, Notice};
use crate::phrase;
use crate::words::excerpt;

const PREVIEW_ROWS: usize = 5;
const TOTALS: &str = "total totals sum mean average summe gesamt insgesamt totale totaal 合计 总计";

/// What a read is told besides its options.
pub struct Context<'a> {
    pub missing: MissingCodes,
    /// Names that the header is known to have. With any, a table need have no numbers.
    pub expected: &'a [&'a str],
    /// Is told the share that has been read, now and then.
    pub report: &'a dyn Fn(f64),
}

pub fn read(
    text: &str,
    layout: &Layout,
    options: TableOptions,
    context: &Context,
) -> Result<Table> {
    let Context { missing, expected, report } = context;
    let mut census = vec![Census::default(); layout.names.len()];
    let mut rows = 0;
    for_each_row(text, layout, &|share| report(share / 2.0), &mut |row| {
        rows += 1;
        for (column, text) in census.iter_mut().zip(row.cells()) {
            let cell = if missing.has_text(text) { Cell::Missing } else { Cell::of(text) };
            column.add(text, cell, row.line);
        }
        limits::check(phrase::rows_at_least(), rows as u64, limits::POINTS)
    })?;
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
    limits::check(phrase::columns(), kept.len() as u64, limits::TABLE_COLUMNS)?;
    let (mut names, mut decimals) = (Vec::new(), Vec::new());
    for &k in &kept {
        names.push(unique_name(&layout.names[k], &names, &layout.names));
        decimals.push(decimal_mark(&census, k, layout.separator, options)?);
    }

    let mut builders: Vec<Builder> =
        decimals.iter().map(|decimal| Builder::new(decimal.is_some(), rows)).collect();
    let (mut preview, mut lines, mut numbers) = (Vec::new(), Vec::with_capacity(rows), Vec::new());
    let mut wordy = Lines::default();
    let unit = |k: usize| Unit { usual: census[k].unit(), name: &layout.names[k] };
    let units: Vec<Option<Unit>> =
        (0..census.len()).map(|k| census[k].has_units().then(|| unit(k))).collect();
    let [titles, ragged, comments, joined] =
        for_each_row(text, layout, &|share| report(0.5 + share / 2.0), &mut |row| {
            numbers.clear();
            let number = |(&k, &decimal): (&usize, &Option<char>)| match units[k] {
                Some(unit) => unit.value(row.cell(k), decimal?),
                None => cell::value(row.cell(k), decimal?),
            };
            numbers.extend(kept.iter().zip(&decimals).map(number));
            let is_word = |i: usize| {
                decimals[i].is_some()
                    && Cell::of(row.cell(kept[i])) == Cell::Word
                    && !missing.has_text(row.cell(kept[i]))
                    // A row to predict for may have nothing but bad cells, and still wants its answer.
                    && (expected.is_empty() || row.cell(kept[i]) == layout.names[kept[i]])
            };
            // A note or a total under the table, or its header once more, is no row of it.
            let is_note = numeric > 0
                && numbers.iter().all(Option::is_none)
                && (row.len() < kept.len() || (numeric > 1 && (0..kept.len()).any(is_word)));
            rows -= 1;
            // A total is near the end, has a label that its column has not had, and sums up most columns.
            let is_label =
                |&i: &usize| is_total(row.cell(kept[i])) && !builders[i].has(row.cell(kept[i]));
            let sums_up = |_: &usize| {
                let verdicts: Vec<bool> = builders
                    .iter()
                    .zip(&numbers)
                    .filter_map(|(builder, number)| builder.is_summed_up_by((*number)?))
                    .collect();
                2 * verdicts.iter().filter(|&&is| is).count() >= verdicts.len()
            };
            let label =
                (rows < 3).then(|| (0..kept.len()).find(is_label)).flatten().filter(sums_up);
            if is_note || label.is_some() {
                wordy.add(row.line, row.cell(label.map_or(0, |i| kept[i])));
                return Ok(());
            }
            for (i, builder) in builders.iter_mut().enumerate() {
                builder.push(row.cell(kept[i]), numbers[i], row.line, missing);
            }
            if preview.len() < PREVIEW_ROWS {
                preview.push(kept.iter().map(|&k| excerpt(row.cell(k), 40)).collect());
            }
            lines.push(row.line as u32);
            Ok(())
        })?;

    let mut findings = vec![
        titles.if_any().map(Finding::TitleRows),
        ragged.if_any().map(Finding::RaggedRows),
        wordy.if_any().map(Finding::TextRows),
        comments.if_any().map(Finding::CommentRows),
        joined.if_any().map(Finding::JoinedRows),
    ];
    let mut columns = Vec::new();
    for ((name, builder), &k) in names.into_iter().zip(builders).zip(&kept) {
        let cells = builder.finish(&name, &mut findings);
        let units = census[k].mixed_units();
        findings.push(units.map(|units| Finding::MixedUnits { column: name.clone(), units }));
        findings.push(is_garbled(&name).then(|| Finding::GarbledName { column: name.clone() }));
        let has_name = !layout.names[k].is_empty();
        let is_row_names = k == 0 && !has_name && layout.names.iter().any(|name| !name.is_empty());
        let (unit, digits) = (census[k].unit().to_owned(), census[k].digits);
        columns.push(Column { name, has_name, is_row_names, unit, digits, cells });
    }
    let notices = findings.into_iter().flatten().map(Notice::from).collect();
    let decimal = options.decimal.or_else(|| census.iter().find_map(Census::decimal));
    Ok(Table { columns, row_count: lines.len(), notices, preview, lines, decimal })
}

/// Such as "Total", "Grand total:" or "Total (8 items)".
fn is_total(cell: &str) -> bool {
    let lower = cell.to_ascii_lowercase();
    let label = lower.trim_start_matches("grand ").split([':', '(']).next().map_or("", str::trim);
    TOTALS.split(' ').any(|word| word == label)
}

/// Visits each row of data, and gives the lines that were left out: titles, those whose cells cannot be matched
/// to the columns, comments that look like data, and rows whose quotes seem to hold other rows.
fn for_each_row(
    text: &str,
    layout: &Layout,
    report: &dyn Fn(f64),
    visit: &mut dyn FnMut(&Record) -> Result<()>,
) -> Result<[Lines; 4]> {
    let mut records = layout.records(text);
    let (mut row, mut ragged, width) = (Record::default(), Lines::default(), layout.names.len());
    let [mut titles, mut comments, mut joined]: [Lines; 3] = Default::default();
    while records.read(&mut row)? {
        if row.line % 8192 == 0 {
            report(records.share());
        }
        if row.is_comment
            && row.line >= layout.first_line
            && row.len() == width
            && Cell::of(row.cell(width - 1)).is_number()
        {
            comments.add(row.line, row.cell(0));
        }
        let is_declaration = || row.cell(0).to_ascii_lowercase().starts_with("sep=");
        if row.line < layout.first_line
            && !layout.named_lines.contains(&Some(row.line))
            && !is_declaration()
        {
            titles.add(row.line, row.cells().find(|cell| !cell.is_empty()).unwrap_or(""));
        }
        if row.is_comment || row.line < layout.first_line {
            continue;
        }
        if row.is_joined {
            joined.add(row.line, row.cell(0));
        }
        // Between blanks, nothing shows which cell of a short row is the missing one.
        let is_short = row.len() < width && matches!(layout.separator, Separator::Blanks(_));
        if is_short || (width..row.len()).any(|k| !row.cell(k).is_empty()) {
            ragged.add(row.line, row.cell(0));
        } else {
            visit(&row)?;
        }
    }
    Ok([titles, ragged, comments, joined])
}

/// `name`, or "column 3" if it is empty, with a number after it if that is taken.
fn unique_name(name: &str, earlier: &[String], header: &[String]) -> String {
    let stem = match name {
        "" => format!("column {}", earlier.len() + 1),
        _ => excerpt(&name.replace("\r\n", " ").replace(['\r', '\n'], " "), 200),
    };
    let is_taken = |name: &String| earlier.contains(name);
    if !is_taken(&stem) {
        return stem;
    }
    let twins = header[..earlier.len()].iter().filter(|other| *other == name).count();
    let mut numbered = (twins.max(1) + 1..).map(|n| format!("{stem} {n}"));
    numbered.find(|name| !is_taken(name) && !header.contains(name)).expect("the numbers never end")
}
