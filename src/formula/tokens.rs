//! From a formula's text to its numbers, names and signs, as people type and paste them.

use crate::error::{Error, Result};
use crate::phrase;
use crate::text::Text;
use crate::words::excerpt;

/// Before a dot, as in np.sin, these say nothing.
const LIBRARIES: [&str; 8] = ["np", "numpy", "jnp", "torch", "tf", "math", "Math", "random"];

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
pub enum Token {
    Number(f64),
    Name(String),
    /// One of `+ - * / ^ ( ) , =`.
    Sign(char),
    /// The end of an assignment: a semicolon, or the end of a line.
    End,
}

/// The sign on an English keyboard that a typeset or a full-width one stands for.
fn plain(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        '~' | '～' => '=',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        '₀'..='₉' => char::from(b'0' + (u32::from(character) - 0x2080) as u8),
        _ => character,
    }
}

/// π is never part of a name, so that `2πt` is a product.
fn is_letter(character: char) -> bool {
    character == '_' || (character.is_alphabetic() && character != 'π')
}

/// The last token is always [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token, Place)>> {
    let mut all = Vec::new();
    for (row, line) in text.split('\n').enumerate() {
        let line: Vec<char> = line.chars().map(plain).take_while(|&c| c != '#').collect();
        let place = |i: usize| Place { line: row + 1, column: i + 1 };
        let mut i = 0;
        while i < line.len() {
            let (found, length) = first(&line[i..], place(i))?;
            all.extend(found.into_iter().map(|token| (token, place(i))));
            i += length;
        }
        all.push((Token::End, place(i)));
    }
    Ok(all)
}

fn superscript(c: char) -> Option<usize> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c)
}

/// What `rest` begins with, and how many characters that takes.
fn first(rest: &[char], place: Place) -> Result<(Vec<Token>, usize)> {
    let end_of = |from: usize, is_part: &dyn Fn(char) -> bool| {
        from + rest[from..].iter().take_while(|&&c| is_part(c)).count()
    };
    let text = |length: usize| rest[..length].iter().collect::<String>();
    Ok(match *rest {
        ['*', '*', ..] => (vec![Token::Sign('^')], 2),
        [sign @ ('+' | '-' | '*' | '/' | '^' | '(' | ')' | ',' | '='), ..] => {
            (vec![Token::Sign(sign)], 1)
        }
        [';', ..] => (vec![Token::End], 1),
        ['π', ..] => (vec![Token::Name("pi".to_owned())], 1),
        [raised, ..] if superscript(raised).is_some() => {
            let digits: Vec<usize> = rest.iter().map_while(|&c| superscript(c)).collect();
            let power = digits.iter().fold(0.0, |power, &digit| 10.0 * power + digit as f64);
            (vec![Token::Sign('^'), Token::Number(power)], digits.len())
        }
        ['0'..='9' | '.', ..] => {
            let digits = end_of(0, &|c| c.is_ascii_digit() || c == '.');
            let length = match rest[digits..] {
                ['e' | 'E', '0'..='9', ..] | ['e' | 'E', '+' | '-', '0'..='9', ..] => {
                    end_of(digits + 2, &|c| c.is_ascii_digit())
                }
                _ => digits,
            };
            let fault = |_| place.fault(phrase::not_a_number(excerpt(&text(length), 30)));
            (vec![Token::Number(text(length).parse().map_err(fault)?)], length)
        }
        [letter, ..] if is_letter(letter) => {
            let length = end_of(0, &|c| is_letter(c) || c.is_ascii_digit());
            match rest[length..] {
                ['.', ..] if LIBRARIES.contains(&text(length).as_str()) => (Vec::new(), length + 1),
                ['.', next, ..] if is_letter(next) => {
                    return Err(place.fault(phrase::no_methods()));
                }
                _ => (vec![Token::Name(text(length))], length),
            }
        }
        [space, ..] if space.is_whitespace() => (Vec::new(), 1),
        _ => {
            return Err(place.fault(phrase::unknown_sign(text(1))));
        }
    })
}
