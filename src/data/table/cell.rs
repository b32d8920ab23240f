//! What one cell holds: a number in any of its usual spellings, a missing value, or a word.

use crate::limits;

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

const MISSING: [&str; 18] = [
    "", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "null", "none", "nil",
    "missing", "?", "-", "--", "—", ".",
];
const MINUSES: [char; 3] = ['-', '−', '–'];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

impl Cell {
    pub fn of(text: &str) -> Self {
        match ['.', ','].map(|decimal| spell_plainly(text, decimal, &mut |_| {}).is_some()) {
            [true, true] if text.contains(['.', ',']) => Self::Either,
            [true, true] => Self::Plain,
            [true, false] => Self::Point,
            [false, true] => Self::Comma,
            _ if text == "–" || MISSING.iter().any(|word| word.eq_ignore_ascii_case(text)) => {
                Self::Missing
            }
            _ => Self::Word,
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Missing | Self::Word)
    }
}

/// The cell's value under the given decimal mark. `scratch` saves an allocation for each cell.
pub fn value(text: &str, decimal: char, scratch: &mut String) -> Option<f64> {
    scratch.clear();
    spell_plainly(text, decimal, &mut |part| scratch.push_str(part))?;
    scratch.parse().ok().filter(|&value| limits::is_usable(value))
}

/// If `text` is a number, gives its parts to `write` as Rust spells them. A currency or per cent sign
/// is a unit, and is left out: 12% is 12.
fn spell_plainly(text: &str, decimal: char, write: &mut impl FnMut(&str)) -> Option<()> {
    let is_unit = |c: char| CURRENCIES.contains(&c) || c.is_whitespace();
    let text = text.trim_start_matches(is_unit).trim_end_matches(|c| c == '%' || is_unit(c));
    let mut rest = after_sign(text, write).trim_start_matches(CURRENCIES);

    let whole = digits(&mut rest);
    write(whole);
    let is_group_mark = |c: char| c != decimal && ".,'’ \u{a0}\u{2009}\u{202f}".contains(c);
    if let Some(mark) = rest.chars().next().filter(|&c| is_group_mark(c)) {
        // Groups have three digits. In India all but the last have two.
        let mut is_grouped = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        while let Some(after) = rest.strip_prefix(mark) {
            rest = after;
            let group = digits(&mut rest);
            is_grouped &=
                group.len() == 3 || (group.len() == 2 && mark == ',' && rest.starts_with(mark));
            write(group);
        }
        is_grouped.then_some(())?;
    }
    let mut fraction = "";
    if let Some(after) = rest.strip_prefix(decimal) {
        rest = after;
        fraction = digits(&mut rest);
        write(".");
        write(fraction);
    }
    if let Some(after) = rest.strip_prefix(['e', 'E']) {
        write("e");
        rest = after_sign(after, write);
        write(Some(digits(&mut rest)).filter(|exponent| !exponent.is_empty())?);
    }
    (rest.is_empty() && whole.len() + fraction.len() > 0).then_some(())
}

fn after_sign<'a>(text: &'a str, write: &mut impl FnMut(&str)) -> &'a str {
    let negative = text.strip_prefix(MINUSES).inspect(|_| write("-"));
    negative.or_else(|| text.strip_prefix('+')).unwrap_or(text)
}

/// Takes the digits off the front of `rest`.
fn digits<'a>(rest: &mut &'a str) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    taken
}
