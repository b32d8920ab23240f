//! Units: in a row under the names, or after the number in every cell.

use super::cell::Cell;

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
        && !NOT_UNITS.contains(&&*unit.to_lowercase());
    (is_plausible && Cell::of(number.trim_end()).is_number()).then_some((number.trim_end(), unit))
}

/// The cell without its column's unit, if it has that.
pub fn without_unit<'a>(text: &'a str, unit: Option<&str>) -> &'a str {
    unit.and_then(|unit| text.strip_suffix(unit)).map_or(text, str::trim_end)
}
