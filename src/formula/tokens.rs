//! From a formula's text to its statements, each a list of numbers, names and signs, as people type and paste them.

use crate::error::Error;
use crate::phrase;
use crate::text::Text;
use crate::words::excerpt;

/// Each comes before any other that it starts with.
const SIGNS: &str = "... ** %% // <= >= == != += -= *= /= + - * / ^ % < > = ~ ! & | ( ) [ ] , : .";

/// Where something stands in the text. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn fault(self, reason: Text) -> Error {
        Error::InvalidFormula { line: self.line, column: self.column, reason }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    /// With its dots, as in np.random.rand.
    Name(String),
    Sign(&'static str),
    Quote(String),
    /// What has no meaning here. It is no fault on a line that is skipped.
    Fault(Text),
    /// A semicolon, or the end of a line.
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub place: Place,
    /// Whether it touches the one before it.
    pub is_joined: bool,
}

impl Token {
    pub fn name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// It is empty for any other token.
    pub fn sign(&self) -> &'static str {
        if let Kind::Sign(sign) = self.kind { sign } else { "" }
    }
}

/// Each has some tokens, and then a [`Kind::End`]. One goes on past a line that ends in a bracket or after an operator.
pub fn statements(text: &str) -> Vec<Vec<Token>> {
    let tokens = tokens(text);
    // A bracket that is never closed must not take in the lines below it.
    let (mut open, mut is_inside) = (Vec::new(), vec![false; tokens.len()]);
    for (i, token) in tokens.iter().enumerate() {
        match token.sign() {
            "(" | "[" => open.push(i),
            ")" | "]" => is_inside[open.pop().unwrap_or(i)..i].fill(true),
            _ => {}
        }
    }
    let (mut all, mut present) = (Vec::new(), Vec::<Token>::new());
    for (i, token) in tokens.iter().enumerate() {
        let awaits_more =
            present.last().is_some_and(|last| ["+", "-", "*", "/"].contains(&last.sign()))
                && present[0].name() != Some("from")
                && tokens.get(i + 2).is_some_and(|next| next.sign() != "=");
        match token.kind {
            Kind::End if present.is_empty() || is_inside[i] || awaits_more => {}
            Kind::End => all.push([std::mem::take(&mut present), vec![token.clone()]].concat()),
            _ => present.push(token.clone()),
        }
    }
    all
}

/// The sign on an English keyboard that a typeset or a full-width one stands for.
fn plain(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        '₀'..='₉' => char::from(b'0' + (u32::from(character) - 0x2080) as u8),
        _ => character,
    }
}

/// π is never part of a name, so that `2πt` is a product.
fn is_letter(character: char) -> bool {
    character == '_' || (character.is_alphabetic() && character != 'π')
}

/// The last is always [`Kind::End`].
fn tokens(text: &str) -> Vec<Token> {
    let text: Vec<char> = text.chars().map(plain).chain(['\n']).collect();
    let (mut all, mut rest, mut place, mut is_joined) =
        (Vec::new(), &text[..], Place::START, false);
    while !rest.is_empty() {
        let (kinds, length) = first(rest);
        // A raised power ends where it is seen to end.
        let is_one = kinds.len() == 1;
        all.extend(kinds.into_iter().map(|kind| Token { kind, place, is_joined }));
        for &character in &rest[..length] {
            place = match character {
                '\n' => Place { line: place.line + 1, column: 1 },
                _ => Place { column: place.column + 1, ..place },
            };
        }
        (rest, is_joined) = (&rest[length..], is_one);
    }
    all
}

fn superscript(c: char) -> Option<usize> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c)
}

/// What `rest` begins with, and how many characters that takes. `rest` ends in a line break.
fn first(rest: &[char]) -> (Vec<Kind>, usize) {
    let end_of = |from: usize, is_part: &dyn Fn(&[char]) -> bool| {
        (from..rest.len()).find(|&i| !is_part(&rest[i..])).unwrap_or(rest.len())
    };
    let text = |length: usize| rest[..length].iter().collect::<String>();
    let starts_with = |sign: &&str| sign.chars().eq(rest.iter().copied().take(sign.len()));
    let (kind, length) = match *rest {
        ['\n' | ';', ..] => (Kind::End, 1),
        ['#', ..] => return (Vec::new(), end_of(0, &|ahead| ahead[0] != '\n')),
        ['\\', '\n', _, ..] => return (Vec::new(), 2),
        [space, ..] if space.is_whitespace() => return (Vec::new(), 1),
        ['π', ..] => (Kind::Name("pi".to_owned()), 1),
        [raised, ..] if superscript(raised).is_some() => {
            let digits: Vec<usize> = rest.iter().map_while(|&c| superscript(c)).collect();
            let power = digits.iter().fold(0.0, |power, &digit| 10.0 * power + digit as f64);
            return (vec![Kind::Sign("^"), Kind::Number(power)], digits.len());
        }
        ['0'..='9', ..] | ['.', '0'..='9', ..] => {
            let digits =
                end_of(0, &|ahead| matches!(ahead, ['0'..='9' | '.', ..] | ['_', '0'..='9', ..]));
            let length = match rest[digits..] {
                ['e' | 'E', '0'..='9', ..] | ['e' | 'E', '+' | '-', '0'..='9', ..] => {
                    end_of(digits + 2, &|ahead| ahead[0].is_ascii_digit())
                }
                _ => digits,
            };
            let fault = |_| Kind::Fault(phrase::not_a_number(excerpt(&text(length), 30)));
            (text(length).replace('_', "").parse().map_or_else(fault, Kind::Number), length)
        }
        [letter, ..] if is_letter(letter) => {
            let length = end_of(0, &|ahead| match *ahead {
                ['.', next, ..] => is_letter(next),
                _ => is_letter(ahead[0]) || ahead[0].is_ascii_digit(),
            });
            (Kind::Name(text(length)), length)
        }
        [mark @ ('"' | '\''), ..] => {
            // Three marks open a text of several lines.
            let marks = if rest.starts_with(&[mark; 3]) { &[mark; 3][..] } else { &[mark][..] };
            let end = end_of(marks.len(), &|ahead| {
                !ahead.starts_with(marks) && (marks.len() > 1 || ahead[0] != '\n')
            });
            match rest[end..].starts_with(marks) {
                true => (Kind::Quote(text(end)), end + marks.len()),
                false => (Kind::Fault(phrase::unknown_sign(mark)), 1),
            }
        }
        _ => match SIGNS.split(' ').find(starts_with) {
            Some(sign) => (Kind::Sign(if sign == "**" { "^" } else { sign }), sign.len()),
            None => (Kind::Fault(phrase::unknown_sign(text(1))), 1),
        },
    };
    (vec![kind], length)
}
