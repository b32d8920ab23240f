//! Tells a table's names from the titles above them, and from the units and the data below them.
//!
//! The header is the last row of names above the data. It gives way to the row just above it if it
//! looks like units or like failed measurements, or if both name every column of a wide table.

use super::cell::Cell;
use super::reading::Reading;
use super::records::{Record, Separator};
use crate::error::{Error, Result};
use crate::words::{excerpt, phrase};

const UNITS: &str = "- K A V W kW kWh Hz N Pa hPa kPa bar psi mg g kg t mm cm m km nm ms s sec min mn h hr d dy mo yr l L ml mL \
    deg degC degT rad rpm mph ft in inches lb lbs days years ppm ppb dB mV mA TS RN Avg Min Max Smp Tot int float string";

/// Where the names are among the rows.
pub struct Header {
    pub names: usize,
    /// The last row that is still part of the header.
    pub last: usize,
}

impl Reading {
    pub fn header(&self, wanted: Option<bool>) -> Result<Option<Header>> {
        let rows = &self.rows;
        let is_data = |row: &Record| {
            matches!(self.tally(row), (1.., 0))
                && !row.is_comment
                && (row.len() >= self.width || self.is_full(row))
        };
        let first_data = rows.iter().position(is_data).unwrap_or(rows.len());
        let above = |test: &dyn Fn(&Record) -> bool| {
            (0..first_data).rfind(|&i| self.is_full(&rows[i]) && test(&rows[i]))
        };
        let words = above(&|row| !row.is_comment && matches!(self.tally(row), (0, 1..)));
        let mixed = above(&|row| !row.is_comment && self.tally(row).1 > 0);
        // NumPy and weather buoys write the header as a comment.
        let comment =
            above(&|row| row.is_comment && row.len() == self.width && self.tally(row).0 == 0);
        let is_right_above =
            |i: usize| rows.get(first_data).is_some_and(|row| row.line <= rows[i].line + 1);
        let found = match (wanted, words, mixed) {
            (Some(false), ..) => None,
            // Years under a title that is set off from them are names, too.
            (_, Some(i), _) if is_right_above(i) || self.labels(first_data) < 2 => Some(i),
            (None, None, Some(i))
                if self.tally(&rows[i]).0 > self.tally(&rows[i]).1 && self.labels(i) == 0 =>
            {
                return Err(question(&rows[i]));
            }
            (_, None, Some(i)) => Some(i),
            (None, ..) if self.labels(first_data) == 1 && comment.is_none() => {
                return Err(question(&rows[first_data]));
            }
            _ if first_data < rows.len()
                && (wanted == Some(true) || self.labels(first_data) > 1) =>
            {
                Some(first_data)
            }
            _ => comment,
        };
        Ok(found.map(|found| {
            let names = (1..=found).rfind(|&i| !self.gives_way(i)).unwrap_or(0);
            let is_heading = |&i: &usize| {
                i == names || self.is_units(&rows[i]) || (i < found && !has_failures(&rows[i]))
            };
            Header {
                names,
                last: (names..first_data.max(found + 1))
                    .take_while(is_heading)
                    .last()
                    .unwrap_or(names),
            }
        }))
    }

    /// How many of row i's numbers are names: different years over columns of other things, or the 0, 1, …
    /// that pandas writes after a blank. It is 0 unless all of them are.
    fn labels(&self, i: usize) -> usize {
        let (Some(row), below) = (self.rows.get(i), self.rows.iter().skip(i + 1).take(20)) else {
            return 0;
        };
        let is_year = |cell: &str| matches!(cell.parse(), Ok(1800..2200));
        let columns: Vec<usize> = (0..self.width)
            .filter(|&k| self.is_numeric[k] && Cell::of(row.cell(k)).is_number())
            .collect();
        // A column of amounts near 2000 is no column of other things.
        let is_near = |cell: &str| matches!(cell.parse(), Ok(1000..4000));
        let is_label = |(rank, &k): (usize, &usize)| match row.cell(0) {
            "" if row.cell(1) == "0" => row.cell(k).parse() == Ok(rank),
            _ => {
                is_year(row.cell(k)) && columns[..rank].iter().all(|&j| row.cell(j) != row.cell(k))
            }
        };
        let year = |k: &usize| row.cell(*k).parse::<i32>().ok();
        let steps: Vec<Option<i32>> =
            columns.windows(2).map(|pair| Some(year(&pair[1])? - year(&pair[0])?)).collect();
        let is_series = !steps.is_empty()
            && steps.iter().all(|step| *step == steps[0] && matches!(step, Some(-10..=10)));
        let are_alike = below.clone().any(|other| columns.iter().all(|&k| is_near(other.cell(k))));
        let are_years =
            below.take(2).filter(|other| columns.iter().all(|&k| is_year(other.cell(k)))).count()
                == 2;
        let is_header = columns.iter().enumerate().all(is_label)
            && if is_series { !are_years } else { !are_alike };
        if is_header { columns.len() } else { 0 }
    }

    /// Whether row i belongs under the row before it, which then holds the names.
    fn gives_way(&self, i: usize) -> bool {
        let (upper, row) = (&self.rows[i - 1], &self.rows[i]);
        let is_named = |k: usize| !upper.cell(k).is_empty() || k == 0 || !self.is_filled(k);
        let could_name = upper.line + 1 == row.line
            && upper.is_comment == row.is_comment
            && matches!(self.tally(upper), (0, 1..))
            && (0..self.width).all(is_named)
            && upper.cells().skip(self.width).all(str::is_empty);
        could_name
            && (self.is_units(row)
                || (!row.is_comment
                    && (has_failures(row) || self.width >= 4)
                    && self.tally(row).0 == 0))
    }

    /// Whether most of what a row has over the numbers is units, statistics, types or widths.
    fn is_units(&self, row: &Record) -> bool {
        let is_unit = |cell: &&str| {
            let is_width =
                cell.strip_suffix(['s', 'd', 'n']).is_some_and(|width| width.parse::<u8>().is_ok());
            let is_compound = cell.len() <= 10
                && cell.contains(['/', '%', '°', '^', 'µ', '²', '³', '$', '€'])
                && !cell.contains('(');
            is_width
                || is_compound
                || cell.starts_with(['(', '['])
                || cell.starts_with("Deg ")
                || UNITS.split_whitespace().any(|unit| unit == *cell)
        };
        let cells: Vec<&str> = (0..self.width)
            .filter(|&k| self.is_numeric[k])
            .map(|k| row.cell(k))
            .filter(|cell| !cell.is_empty())
            .collect();
        !row.cells().any(is_mark) && 2 * cells.iter().copied().filter(is_unit).count() > cells.len()
    }

    /// The names, each with its unit if the next row has those.
    pub fn names(&self, Header { names: i, last }: &Header) -> Vec<String> {
        let units = self.rows[i + 1..=*last].first().filter(|row| self.is_units(row));
        let name = |(k, name): (usize, &str)| {
            let unit = units
                .filter(|_| self.is_numeric.get(k) == Some(&true))
                .map_or("", |row| row.cell(k));
            match unit.trim_matches(['(', ')', '[', ']']) {
                unit if matches!(unit, "" | "-")
                    || unit.starts_with(|c: char| c.is_ascii_digit()) && !unit.contains('/') =>
                {
                    name.to_owned()
                }
                unit => format!("{name} ({unit})"),
            }
        };
        let mut names: Vec<String> = self.rows[*i].cells().enumerate().map(name).collect();
        if names.len() + 1 == self.width
            && self.has_row_names(last + 1)
            && self.is_filled(self.width - 1)
        {
            names.insert(0, String::new());
        }
        names
    }

    /// R and pandas write no header cell at all above the row names, which are words or different whole
    /// numbers. Between commas, bare numbers must also rise: they may be the thousands of the next cell.
    fn has_row_names(&self, first: usize) -> bool {
        let rows = || self.rows[first..].iter().filter(|row| row.len() == self.width);
        let Some(labels) = rows().map(|row| row.cell(0).parse().ok()).collect::<Option<Vec<u64>>>()
        else {
            return !self.is_numeric[0];
        };
        match self.separator == Separator::Byte(b',') && !rows().all(|row| row.starts_quoted) {
            true => labels.is_sorted_by(|a, b| a < b),
            false => (0..labels.len()).all(|n| !labels[..n].contains(&labels[n])),
        }
    }
}

fn question(row: &Record) -> Error {
    Error::AmbiguousTable {
        line: row.line,
        value: excerpt(&row.cells().collect::<Vec<&str>>().join(" | "), 60),
        meanings: Box::new([phrase!("a header"), phrase!("a row of data")].map(str::to_owned)),
        option: "header",
        choices: &["true", "false"],
    }
}

/// Such as #DIV/0!, <LOD or NA.
fn is_mark(cell: &str) -> bool {
    cell.len() > 1
        && ((cell.starts_with(['#', '<', '>']) && !cell.starts_with("# "))
            || Cell::of(cell) == Cell::Missing)
}

/// Whether a row has the mark of a failed measurement, or ends in a gap or in the same word twice.
fn has_failures(row: &Record) -> bool {
    let [last, before] = [1, 2].map(|back| row.cell(row.len().wrapping_sub(back)));
    row.cells().any(is_mark) || last.is_empty() || last == before
}
