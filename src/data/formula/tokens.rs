//! From a formula's text to its numbers, names and signs, as people type and paste them.

use super::fault::Place;
use crate::messages::phrase;
use crate::messages::text::Text;
use crate::messages::words::excerpt;

/// Each comes before any other that it starts with.
const SIGNS: &str = "%<>% %>% %/% <<- ... **= //= ** %% // <= >= == != += -= *= /= %= &= |= ^= @= := -> |> \
    + - * / ^ % < > = ~ ! & | ( ) [ ] { } , : . $ @";

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// With its digits as they were typed.
    Number(f64, String),
    /// With its dots, as in np.random.rand.
    Name(String),
    Sign(&'static str),
    /// Without its marks.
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

    /// Whether it is one of these names, which have spaces between them.
    pub fn is_among(&self, names: &str) -> bool {
        self.name().is_some_and(|name| is_among(name, names))
    }

    /// It is empty for any other token.
    pub fn sign(&self) -> &'static str {
        if let Kind::Sign(sign) = self.kind { sign } else { "" }
    }
}

pub fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

/// The first part of a dotted name, and the last.
pub fn head(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

pub fn tail(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// A transcript of a console, with blanks in the place of its prompts.
fn without_prompts(text: &str) -> String {
    let is_prompted = |line: &str| line.trim_start().starts_with('>') || line.starts_with("In [");
    let is_transcript = text
        .lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .is_some_and(is_prompted);
    let blanked = |line: &str| {
        let rest = line.trim_start_matches(' ');
        let numbered =
            rest.find("]:").filter(|_| rest.starts_with("In [")).map(|end| &rest[..end + 2]);
        let prompt = [">>>", ">", "...:", "...", "+"]
            .into_iter()
            .find(|prompt| rest.starts_with(prompt))
            .or(numbered);
        prompt
            .filter(|_| is_transcript)
            .map_or(line.to_owned(), |prompt| line.replacen(prompt, &" ".repeat(prompt.len()), 1))
    };
    text.split_inclusive('\n').map(blanked).collect()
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
pub fn tokens(text: &str) -> Vec<Token> {
    let text: Vec<char> = without_prompts(text).chars().map(plain).chain(['\n']).collect();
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
        ['\\', '\r', '\n', _, ..] => return (Vec::new(), 3),
        [space, ..] if space.is_whitespace() => return (Vec::new(), 1),
        ['π', ..] => (Kind::Name("pi".to_owned()), 1),
        [raised, ..] if superscript(raised).is_some() => {
            let digits: Vec<usize> = rest.iter().map_while(|&c| superscript(c)).collect();
            let power = digits.iter().fold(0.0, |power, &digit| 10.0 * power + digit as f64);
            return (vec![Kind::Sign("**"), Kind::Number(power, String::new())], digits.len());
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
            let number = |value| Kind::Number(value, text(length));
            (text(length).replace('_', "").parse().map_or_else(fault, number), length)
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
            let mut end = marks.len();
            while end < rest.len() - 1
                && !rest[end..].starts_with(marks)
                && (marks.len() > 1 || rest[end] != '\n')
            {
                end += if rest[end] == '\\' { 2 } else { 1 };
            }
            match rest[end..].starts_with(marks) {
                true => (Kind::Quote(rest[marks.len()..end].iter().collect()), end + marks.len()),
                false => (Kind::Fault(phrase::unknown_sign(mark)), 1),
            }
        }
        _ => match SIGNS.split_whitespace().find(starts_with) {
            Some(sign) => (Kind::Sign(sign), sign.len()),
            None => (Kind::Fault(phrase::unknown_sign(text(1))), 1),
        },
    };
    (vec![kind], length)
}
