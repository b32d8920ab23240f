//! Units: in a row under the names, or after the number in every cell.

use super::cell::{self, Cell};
use super::decoration::is_sign;

const UNITS: &str = "K A V W kW kWh Hz N Pa hPa kPa bar psi mg g kg t mm cm m km nm ms s sec min mn h hr d dy mo yr l L ml mL \
    deg degC degT rad rpm mph ft in inches lb lbs days years ppm ppb dB mV mA";
/// What loggers and databases write in the same row.
const KINDS: &str = "- TS RN Avg Min Max Smp Tot int float string";
/// Letters after a number that make it a rank or a time.
const NOT_UNITS: [&str; 6] = ["st", "nd", "rd", "th", "am", "pm"];
const LONGEST: usize = 10;

pub fn is_unit(text: &str) -> bool {
    let is_compound = text.len() <= LONGEST
        && text.contains(['/', '%', '°', '^', 'µ', '²', '³', '$', '€'])
        && !text.contains('(');
    is_compound || UNITS.split_whitespace().any(|unit| unit == text)
}

/// Whether a cell under a name gives its unit, statistic, type or width.
pub fn describes_column(cell: &str) -> bool {
    let is_width =
        cell.strip_suffix(['s', 'd', 'n']).is_some_and(|width| width.parse::<u8>().is_ok());
    is_unit(cell)
        || is_width
        || cell.starts_with(['(', '['])
        || cell.starts_with("Deg ")
        || KINDS.split(' ').any(|kind| kind == cell)
}

/// The number and the unit of a cell such as "29.4 kg" or "12m2". One letter has to be a known unit: 2b is a flat.
pub fn split_unit(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || "+-−.".contains(c)) {
        return None;
    }
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || c == '°')?);
    let is_word =
        unit.trim_end_matches(['2', '3']).chars().all(|c| c.is_alphabetic() || "°/²³".contains(c));
    let is_plausible = is_word
        && unit.len() <= LONGEST
        && (unit.len() > 1 || is_unit(unit))
        && !NOT_UNITS.contains(&&*unit.to_ascii_lowercase());
    (is_plausible && Cell::of(number.trim_end()).is_number()).then_some((number.trim_end(), unit))
}

/// The cell without its column's unit, if it has that.
pub fn without_unit<'a>(text: &'a str, unit: Option<&str>) -> &'a str {
    unit.and_then(|unit| text.strip_suffix(unit)).map_or(text, str::trim_end)
}

/// The currency, the per cent sign or the word that a cell's number is in. The e3 of 1e3 is none.
pub fn unit_of(text: &str) -> Option<&str> {
    let suffix = split_unit(text).map(|(_, unit)| unit);
    let is_word = Cell::of(text) == Cell::Word;
    cell::unit(text).filter(|_| !is_word).or(suffix.filter(|unit| is_word || is_unit(unit)))
}

/// What a column's numbers are in.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    /// The unit that most of its cells have, or else nothing.
    pub usual: &'a str,
    /// Its name, which may give the unit, as "depth (km)" does.
    pub name: &'a str,
}

impl Unit<'_> {
    /// A cell's value under this decimal mark. One in another unit has none.
    pub fn value(self, text: &str, decimal: char) -> Option<f64> {
        match unit_of(text) {
            Some(unit) if self.is(unit) => cell::value(without_unit(text, Some(unit)), decimal),
            Some(_) if !self.usual.is_empty() => None,
            // A workbook's format may have given the column a unit such as "sq ft", which no rule would find.
            _ => cell::value(text, decimal)
                .or_else(|| cell::value(without_unit(text, Some(self.usual)), decimal)),
        }
    }

    /// Whether a number in this unit, which may be nothing, is one of the column's. Among plain numbers a currency or
    /// a per cent sign changes nothing.
    pub fn admits(self, unit: &str) -> bool {
        unit.is_empty() || self.is(unit) || (self.usual.is_empty() && is_sign(unit))
    }

    fn is(self, unit: &str) -> bool {
        let mut words = self.name.split([' ', '_', ',', '(', ')', '[', ']']);
        match self.usual {
            "" => words.any(|word| word.eq_ignore_ascii_case(unit)),
            usual => usual.eq_ignore_ascii_case(unit),
        }
    }
}

/// How often each of a column's first few units occurs.
#[derive(Clone, Default)]
pub struct UnitCounts(pub Vec<(String, usize)>);

impl UnitCounts {
    /// A column with more than this many is text, and need not have each counted.
    const MOST: usize = 8;

    pub fn add(&mut self, unit: &str) {
        match self.0.iter().position(|(other, _)| other == unit) {
            Some(i) => self.0[i].1 += 1,
            None => self.0.extend((self.0.len() < Self::MOST).then(|| (unit.to_owned(), 1))),
        }
    }

    /// The first wins a tie.
    pub fn commonest(&self) -> Option<(&str, usize)> {
        self.0.iter().rev().max_by_key(|(_, count)| count).map(|(unit, count)| (&unit[..], *count))
    }
}
