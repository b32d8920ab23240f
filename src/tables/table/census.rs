//! What a column holds, counted over all its cells, and so which decimal mark it has.

use super::cell::{self, Cell};
use super::decoration::is_garbled_number;
use super::records::{Separator, Stored};
use super::units::{UnitCounts, is_unit, split_unit};
use crate::messages::error::{Error, Result};
use crate::messages::notice::Lines;
use crate::messages::phrase;
use crate::messages::words::{numeral, quoted};

/// How many cells of each kind a column has.
#[derive(Clone, Default)]
pub struct Census {
    counts: [usize; 6],
    pub filled: usize,
    either: Lines,
    /// Whether a number such as 1.250 has a currency, or ends in a zero.
    has_round_either: bool,
    garbled: Lines,
    /// Currencies, and whatever else a workbook's formats put beside a number.
    currencies: UnitCounts,
    /// Numbers with no currency: whether some are in per cent, some in pence, and some in nothing, but for 0.
    has_percent: bool,
    has_pence: bool,
    has_bare: bool,
    /// The units that follow a number, and how many cells have one.
    suffixes: UnitCounts,
    suffixed: usize,
    /// Of those cells, the ones that count as words if their units differ.
    measures: usize,
    /// The length of a code such as 01234, which its number does not keep.
    pub digits: usize,
}

impl Census {
    pub fn add(&mut self, mut text: &str, mut cell: Cell, line: usize) {
        let ends_in_letter = !matches!(text.as_bytes(), [.., b'0'..=b'9']) || cell == Cell::Word;
        if let Some((number, suffix)) = ends_in_letter.then(|| split_unit(text)).flatten() {
            self.suffixes.add(suffix);
            self.suffixed += 1;
            if cell == Cell::Word {
                (text, cell, self.measures) = (number, Cell::of(number), self.measures + 1);
            }
        }
        self.counts[cell as usize] += 1;
        self.filled += usize::from(!text.is_empty());
        let unit = if cell.is_number() { cell::unit(text) } else { None };
        if cell == Cell::Either {
            self.either.add(line, text);
            self.has_round_either |= unit.is_some_and(|unit| unit != "%") || text.ends_with('0');
        } else if cell == Cell::Word && is_garbled_number(text) {
            self.garbled.add(line, text);
        }
        if cell.is_number() {
            self.has_pence |= unit.is_none() && ends_in_letter && text.ends_with(" p");
            self.add_unit(text, unit.unwrap_or(""));
        }
    }

    /// A number that a workbook stores, and shows as `text`.
    pub fn add_stored(&mut self, text: &str, stored: &Stored) {
        self.counts[Cell::Plain as usize] += 1;
        self.filled += 1;
        self.add_unit(text, &stored.unit);
    }

    fn add_unit(&mut self, text: &str, unit: &str) {
        match unit {
            "" => self.has_bare |= text != "0",
            "%" => self.has_percent = true,
            _ => self.currencies.add(unit),
        }
        if matches!(text.as_bytes(), [b'0', rest @ ..] if !rest.is_empty() && rest.iter().all(u8::is_ascii_digit))
        {
            self.digits = text.len();
        }
    }

    /// Refuses a column that would be one of numbers, had the file been saved as UTF-8.
    pub fn check_encoding(&self) -> Result<()> {
        let Lines { count, line, value, .. } = &self.garbled;
        let (words, cells) =
            (self.counts[Cell::Word as usize] - count, self.counts.iter().sum::<usize>());
        if *count > 0 && 2 * words <= cells - self.counts[Cell::Missing as usize] {
            let reason = phrase::garbled_cell(line, quoted(value));
            return Err(Error::InvalidTable { reason });
        }
        Ok(())
    }

    /// The unit that follows most of its numbers, and twice as many as all other units do, with their count.
    fn suffix(&self) -> Option<(&str, usize)> {
        let is_usual = |count| 2 * count > self.numbers() && 3 * count >= 2 * self.suffixed;
        self.suffixes.commonest().filter(|&(_, count)| self.measures > 0 && is_usual(count))
    }

    /// That unit, or else its commonest currency or its per cent sign, or else nothing.
    pub fn unit(&self) -> &str {
        let percent = if self.has_percent { "%" } else { "" };
        self.suffix().or(self.currencies.commonest()).map_or(percent, |(unit, _)| unit)
    }

    pub fn has_units(&self) -> bool {
        self.suffixed > 0 || !self.unit().is_empty()
    }

    /// How many cells hold a number, with or without a unit.
    fn numbers(&self) -> usize {
        self.counts.iter().sum::<usize>()
            - self.counts[Cell::Word as usize]
            - self.counts[Cell::Missing as usize]
    }

    pub fn is_numeric(&self) -> bool {
        let strays = self.suffix().map_or(self.measures, |(_, count)| self.suffixed - count);
        self.numbers() - strays >= (self.counts[Cell::Word as usize] + strays).max(1)
    }

    /// Two units that its numbers are in, if there are two.
    pub fn mixed_units(&self) -> Option<[String; 2]> {
        if let [(one, _), (other, _), ..] = &self.suffixes.0[..]
            && is_unit(one)
            && is_unit(other)
            && self.suffixed == self.numbers()
            && self.suffixed > self.counts[Cell::Word as usize]
        {
            return Some([one.clone(), other.clone()]);
        }
        let units = match &self.currencies.0[..] {
            _ if !self.is_numeric() => return None,
            [(one, _), (other, _), ..] => [one, &other[..]],
            [(one, _)] if self.has_pence => [one, "p"],
            _ if self.has_percent && self.has_bare => ["%", ""],
            _ => return None,
        };
        Some(units.map(str::to_owned))
    }

    /// The decimal mark that more of its cells prove.
    pub fn proven(&self) -> Option<char> {
        let (point, comma) = (self.counts[Cell::Point as usize], self.counts[Cell::Comma as usize]);
        (point + comma > 0).then_some(if comma > point { ',' } else { '.' })
    }

    /// The same, if it is a column of numbers.
    pub fn decimal(&self) -> Option<char> {
        self.proven().filter(|_| self.is_numeric())
    }

    /// Where nothing proves the mark: the line of the first number that a point cannot be assumed for.
    pub fn first_doubt(&self, expects_commas: bool) -> Option<usize> {
        // Money may also have 1.234 for a thousand and more, and so may a program that writes 980 but 1.400.
        let is_grouped = self.has_round_either
            && (!self.currencies.0.is_empty() || self.counts[Cell::Plain as usize] > 0);
        let is_in_doubt = self.either.value.contains(',') || expects_commas || is_grouped;
        self.either.lines.first().copied().filter(|_| is_in_doubt)
    }
}

/// A column's decimal mark, or `None` for text. It is the `given` one, or else the one that its own cells prove, or
/// else that `of_table`.
pub fn decimal_mark(
    column: &Census,
    given: Option<char>,
    of_table: Option<char>,
    separator: Separator,
) -> Result<Option<char>> {
    let proven = given.or(column.decimal()).or(of_table);
    let example = &column.either.value;
    // Semicolons are the mark of a country that writes decimal commas.
    match column.first_doubt(separator == Separator::Byte(b';')) {
        _ if !column.is_numeric() => Ok(None),
        Some(line) if proven.is_none() => {
            let meanings =
                ['.', ','].map(|mark| numeral(cell::value(example, mark).unwrap_or(f64::NAN)));
            Err(Error::AmbiguousTable {
                line,
                value: example.clone(),
                meanings: Box::new(meanings.map(Into::into)),
                option: "decimal",
                choices: &[".", ","],
            })
        }
        _ => Ok(proven.or(Some('.'))),
    }
}
