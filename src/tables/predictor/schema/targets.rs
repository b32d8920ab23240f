//! Reads the target's column, and says what is wrong with it.

use super::columns::{kind_of, unreadable};
use super::{extremes, support};
use crate::checks::limits;
use crate::math::outliers;
use crate::math::statistics::sorted;
use crate::messages::error::{Error, Result};
use crate::messages::notice::Finding;
use crate::messages::phrase;
use crate::messages::words::{excerpt, numeral, quoted};
use crate::tables::predictor::cells::Source;
use crate::tables::predictor::options::Kind;
use crate::tables::predictor::prediction::target::{Support, meant};
use crate::tables::table::{ABOVE, BELOW, Table, suspects};

/// Beside one value that nearly all rows share, fewer rows than this are too few to learn a rate from.
const FEWEST_EVENTS: usize = 10;

/// The target's value in every row.
pub fn read(source: Source, findings: &mut Vec<Finding>) -> Result<Vec<f64>> {
    let (column, mut reading) = (&source.column.name, source.numbers()?);
    let censored = reading.take_limits();
    let present: Vec<f64> = reading.values.iter().copied().filter(|t| !t.is_nan()).collect();
    if let Some((_, text)) =
        reading.unreadable.first().filter(|_| reading.unreadable.len() > present.len())
    {
        let value = if kind_of(source) == Kind::Date {
            phrase::dates_such_as(quoted(text))
        } else {
            phrase::text_such_as(quoted(text))
        };
        return Err(Error::data(phrase::the_target(quoted(column)), value, phrase::numbers()));
    }
    findings.extend(unreadable(column, &reading));
    for (signs, furthest) in [(BELOW, f64::min as fn(_, _) -> _), (ABOVE, f64::max)] {
        let cells: Vec<_> = censored.iter().filter(|(_, text)| text.contains(signs)).collect();
        findings.extend(cells.first().map(|(_, text)| Finding::CensoredTargets {
            column: column.clone(),
            count: cells.len(),
            value: excerpt(text, 40),
            limit: cells.iter().map(|(n, _)| reading.values[*n]).reduce(furthest),
        }));
    }
    let count = reading.values.len() - present.len();
    findings.extend((count > 0).then(|| Finding::MissingTargets { column: column.clone(), count }));
    Ok(reading.values.into_iter().map(meant).collect())
}

/// Codes for "missing" among the sorted targets that are fitted, or else outliers.
pub fn suspicious(column: &str, ranked: &[f64]) -> Vec<Finding> {
    let (codes, median) = (suspects(column, ranked), ranked[ranked.len() / 2]);
    if !codes.is_empty() {
        return codes;
    }
    let events = ranked.iter().filter(|&&t| t != median).count();
    let limits = if events < FEWEST_EVENTS.min(ranked.len() / 20) {
        [median; 2]
    } else {
        outliers::limits(ranked)
    };
    let wild = outliers::beyond(ranked.iter().copied(), limits);
    wild.map(|(count, value)| Finding::WildTargets { column: column.to_owned(), count, value })
        .into_iter()
        .collect()
}

/// The support that was given, once the rows are seen to lie in it, or else the one that they suggest.
/// It comes with the extreme targets that the `inputs` explain.
pub fn support(
    table: &Table,
    source: Source,
    inputs: &[Source],
    t: &[f64],
    rows: &[usize],
    given: Option<Support>,
    findings: &mut Vec<Finding>,
) -> Result<(Support, Vec<f64>)> {
    let ranked = sorted(rows.iter().map(|&n| t[n]).collect());
    let subject = phrase::the_target(quoted(&source.column.name));
    if rows.len() < limits::FEWEST_ROWS {
        let (value, expected) =
            (phrase::known_in_too_few(rows.len()), phrase::known_in_at_least(limits::FEWEST_ROWS));
        return Err(Error::data(subject, value, expected));
    }
    if ranked.first() == ranked.last() {
        return Err(Error::data(
            subject,
            phrase::constant_at(numeral(ranked[0])),
            phrase::varying(),
        ));
    }
    let mut support = given.unwrap_or_else(|| support::suggested_by(&ranked));
    let explained = extremes::explained(inputs, t, rows, &ranked, support);
    if given.is_none() {
        support.lower.take_if(|lower| explained.iter().any(|t| t < lower));
        support.upper.take_if(|upper| explained.iter().any(|t| t > upper));
    }
    let strays: Vec<usize> = rows.iter().copied().filter(|&n| !support.contains(t[n])).collect();
    match strays.first() {
        Some(&n) if given.is_some() => {
            Err(source.refusal(n, numeral(t[n]), phrase::within_the_support()))
        }
        first => {
            let (column, lines) = (
                source.column.name.clone(),
                strays.iter().take(1000).map(|&n| table.line_of(n)).collect(),
            );
            findings.extend(first.map(|&n| Finding::StrayTargets {
                column,
                count: strays.len(),
                value: t[n],
                lines,
            }));
            Ok((support, explained))
        }
    }
}
