//! What one cell holds: a number in any of its usual spellings, a missing value, or a word.

use super::decoration::{undecorated, without_flag};
use crate::checks::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Word,
    /// The same number under either decimal mark, such as 12.
    Plain,
    /// A number only if the decimal mark is a point, such as 0.5 or 1,234,567.
    Point,
    /// A number only if the decimal mark is a comma.
    Comma,
    /// A different number under each mark, such as 1,234.
    Either,
}

const MISSING: [&str; 22] = [
    "", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "null", "none", "nil",
    "missing", "?", "-", "--", "—", ".", "–", ":", "..", "…",
];
const SIGNS: [&str; 4] = ["-", "+", "−", "–"];
const GROUP_MARKS: [&str; 8] = [",", ".", "'", "’", " ", "\u{a0}", "\u{2009}", "\u{202f}"];

impl Cell {
    pub fn of(text: &str) -> Self {
        Short::read(text).map_or_else(|| Self::of_any(text), Short::cell)
    }

    fn of_any(text: &str) -> Self {
        Self::bare(text).or_else(|| Self::bare(&undecorated(text)?.0)).unwrap_or_else(|| {
            let is_missing = |text| MISSING.iter().any(|word| word.eq_ignore_ascii_case(text));
            if is_missing(text) || is_missing(without_flag(text)) {
                Self::Missing
            } else {
                Self::Word
            }
        })
    }

    fn bare(text: &str) -> Option<Self> {
        match (Number::read(text.as_bytes(), b'.'), Number::read(text.as_bytes(), b',')) {
            (Some(point), Some(comma)) if point.whole.len() == comma.whole.len() => {
                Some(Self::Plain)
            }
            (Some(_), Some(_)) => Some(Self::Either),
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            (None, None) => None,
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Missing | Self::Word)
    }
}

/// Whether a cell of a column of numbers is missing.
pub fn is_missing(text: &str) -> bool {
    Cell::of(text) == Cell::Missing
}

/// Whether a cell of a column of words is missing. There "none" is an answer.
pub fn is_gap(text: &str) -> bool {
    is_missing(text) && !["none", "nil"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The cell's value under the given decimal mark.
pub fn value(text: &str, decimal: char) -> Option<f64> {
    match Short::read(text) {
        Some(short) if decimal == '.' || short.decimals == 0 => Some(short.value()),
        _ => bare_value(text, decimal).or_else(|| bare_value(&undecorated(text)?.0, decimal)),
    }
}

/// What a cell starts with to say that its value is below a limit, or above one.
pub const BELOW: [char; 2] = ['<', '≤'];
pub const ABOVE: [char; 2] = ['>', '≥'];

/// The number of a cell such as "<5", which only gives a limit.
pub fn limit(text: &str) -> Option<&str> {
    let text = text.trim();
    Some(text.strip_prefix(BELOW).or(text.strip_prefix(ABOVE))?.trim_start_matches(['=', ' ']))
}

/// The currency or per cent sign of a cell that holds a number.
pub fn unit(text: &str) -> Option<&str> {
    let is_plain = matches!(text.as_bytes(), [b'0'..=b'9' | b'-', .., b'0'..=b'9'] | [_])
        && text.bytes().all(|byte| byte.is_ascii() && byte != b'$');
    (!is_plain).then(|| undecorated(text))?.map(|(_, unit)| unit).filter(|unit| !unit.is_empty())
}

fn bare_value(text: &str, decimal: char) -> Option<f64> {
    let Number { is_negative, whole, fraction, exponent } =
        Number::read(text.as_bytes(), decimal as u8)?;
    // Most numbers are already written as Rust reads them.
    let size =
        (decimal == '.').then(|| text.parse().ok().map(f64::abs)).flatten().or_else(|| {
            let digits = whole.iter().chain(fraction).filter(|byte| byte.is_ascii_digit());
            let digits: String = digits.map(|&digit| char::from(digit)).collect();
            format!("{digits}e{}", exponent - fraction.len() as i32).parse().ok()
        })?;
    limits::is_usable(size).then_some(if is_negative { -size } else { size })
}

/// Nearly every cell of a large table: a minus or none, and up to 15 digits with a point or none. One pass reads it.
#[derive(Clone, Copy)]
struct Short {
    is_negative: bool,
    digits: u64,
    decimals: u32,
}

impl Short {
    fn read(text: &str) -> Option<Self> {
        let (is_negative, mut rest) = match text.as_bytes() {
            [b'-', rest @ ..] => (true, rest),
            all => (false, all),
        };
        // A 0 before another digit is left to the general rules, as is a point at either end.
        if rest.len() > 15 || !matches!(rest, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]) {
            return None;
        }
        let mut short = Self { is_negative, digits: 0, decimals: 0 };
        while let [byte, after @ ..] = rest {
            match byte {
                b'0'..=b'9' => short.digits = 10 * short.digits + u64::from(byte - b'0'),
                b'.' if short.decimals == 0 && !after.is_empty() => {
                    short.decimals = after.len() as u32
                }
                _ => return None,
            }
            rest = after;
        }
        Some(short)
    }

    fn cell(self) -> Cell {
        match (self.decimals, self.digits) {
            (0, _) => Cell::Plain,
            (3, 1_000..1_000_000) => Cell::Either,
            _ => Cell::Point,
        }
    }

    /// Both whole numbers are exact in an f64, so their quotient is correctly rounded (Clinger 1990).
    fn value(self) -> f64 {
        let size = self.digits as f64 / 10_u64.pow(self.decimals) as f64;
        if self.is_negative { -size } else { size }
    }
}

/// A number as it is written. `whole` still has its group marks.
struct Number<'a> {
    is_negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i32,
}

impl<'a> Number<'a> {
    fn read(mut rest: &'a [u8], decimal: u8) -> Option<Self> {
        let is_negative = match rest {
            // Accountants write a loss in brackets, or with the minus last.
            [b'(', inner @ .., b')'] | [inner @ .., b'-'] => {
                rest = inner;
                true
            }
            _ => sign(&mut rest),
        };
        let (start, first) = (rest, digits(&mut rest));
        if !matches!(rest, [] | [b'e' | b'E', ..]) && rest[0] != decimal {
            // Groups have three digits. In India all but the last have two.
            let mark = matches!(first, [b'1'..=b'9', more @ ..] if more.len() < 3)
                .then(|| take_any(&mut rest, &GROUP_MARKS))??;
            loop {
                match (digits(&mut rest).len(), take_any(&mut rest, &[mark])) {
                    (3, None) => break,
                    (3, Some(_)) | (2, Some(",")) => {}
                    _ => return None,
                }
            }
        }
        let mut number = Self {
            is_negative,
            whole: &start[..start.len() - rest.len()],
            fraction: &[],
            exponent: 0,
        };
        if let [mark, after @ ..] = rest
            && *mark == decimal
        {
            rest = after;
            number.fraction = digits(&mut rest);
        }
        if let [b'e' | b'E', after @ ..] = rest {
            rest = after;
            let direction = if sign(&mut rest) { -1 } else { 1 };
            let power = Some(digits(&mut rest)).filter(|power| !power.is_empty())?;
            number.exponent = direction
                * power
                    .iter()
                    .fold(0, |sum, digit| (10 * sum + i32::from(digit - b'0')).min(99_999));
        }
        (rest.is_empty() && first.len() + number.fraction.len() > 0).then_some(number)
    }
}

/// Takes a sign off the front of `rest`, and says whether it was a minus.
#[inline(always)]
fn sign(rest: &mut &[u8]) -> bool {
    !matches!(rest, [b'0'..=b'9', ..]) && take_any(rest, &SIGNS).is_some_and(|sign| sign != "+")
}

/// Takes the first of these marks that `rest` starts with off its front.
fn take_any(rest: &mut &[u8], marks: &[&'static str]) -> Option<&'static str> {
    let mark = marks.iter().find(|mark| {
        rest.first() == mark.as_bytes().first() && rest.starts_with(mark.as_bytes())
    })?;
    *rest = &rest[mark.len()..];
    Some(mark)
}

/// Takes the digits off the front of `rest`.
#[inline(always)]
fn digits<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let start = *rest;
    while let [b'0'..=b'9', after @ ..] = rest {
        *rest = after;
    }
    &start[..start.len() - rest.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reading_of_a_short_number_agrees_with_the_general_one() {
        let (mut random, mut read) =
            (crate::math::random::Random::new(1, crate::math::random::Stream::Example), 0);
        for _ in 0..20_000 {
            let text: String = (0..=random.below(16))
                .map(|_| char::from(b"0012345678990..-"[random.below(16)]))
                .collect();
            let Some(short) = Short::read(&text) else { continue };
            assert_eq!(
                (short.cell(), Ok(short.value())),
                (Cell::of_any(&text), text.parse()),
                "{text}"
            );
            read += 1;
        }
        assert!(read > 3000);
    }
}
