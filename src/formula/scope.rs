//! What each name stands for, at one line of a formula.

use super::binding::{spellings, usage};
use super::parser::{Names, Tree};
use super::spellings::{LIBRARIES, PLAIN, SPELLINGS, Spelling};
use super::tokens::Place;
use super::value::Value;
use crate::error::{Error, Result};
use crate::phrase;
use crate::words::excerpt;

/// Libraries that have only the functions which all of them share.
const OTHER_LIBRARIES: [&str; 2] = ["tf", "tf.math"];

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Where it was last set.
    pub place: Place,
    pub value: Value,
}

pub enum Meaning {
    Variable(usize),
    /// A list or a distribution, made of numbers alone.
    Object(Tree),
    /// A library or a function by its full name. A generator stands for np.random.
    Import(String),
    /// What a skipped line has made, such as a plot.
    Skipped,
}

#[derive(Default)]
pub struct Scope {
    pub is_r: bool,
    /// Every name that some line sets.
    pub assigned: Vec<String>,
    pub variables: Vec<Variable>,
    meanings: Vec<(String, Meaning)>,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Meaning> {
        self.meanings.iter().rfind(|(known, _)| known == name).map(|(_, meaning)| meaning)
    }

    pub fn set(&mut self, name: &str, meaning: Meaning) {
        self.meanings.push((name.to_owned(), meaning));
    }

    /// Sets a variable, and gives its position.
    pub fn store(&mut self, variable: Variable) -> usize {
        let position = self.variables.iter().position(|known| known.name == variable.name);
        let position = position.unwrap_or(self.variables.len());
        self.set(&variable.name, Meaning::Variable(position));
        self.variables.splice(position..(position + 1).min(self.variables.len()), [variable]);
        position
    }

    /// A dotted name with its library written in the usual way.
    pub fn full_name(&self, name: &str) -> String {
        let (head, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
        let name = if let Some(Meaning::Import(path)) = self.get(head) {
            format!("{path}{rest}")
        } else {
            name.to_owned()
        };
        let renamed = |&(other, usual): &(&str, &str)| {
            Some(format!("{usual}.{}", name.strip_prefix(other)?.strip_prefix('.')?))
        };
        LIBRARIES.iter().find_map(renamed).unwrap_or(name)
    }

    /// A function's library, its own name, and its rows there.
    pub fn function(&self, name: &str) -> (String, String, Vec<&'static Spelling>) {
        let full = self.full_name(name);
        let (library, own) = match full.rsplit_once('.') {
            _ if self.is_r => ("r", &full[..]),
            parts => parts.unwrap_or(("plain", &full)),
        };
        let exists = OTHER_LIBRARIES.contains(&library)
            || SPELLINGS.iter().any(|row| row.0.split(' ').any(|known| known == library));
        (
            library.to_owned(),
            own.to_owned(),
            if exists { spellings(library, own) } else { Vec::new() },
        )
    }

    /// Its advice never names another variable or function than the one that a slip of the finger has spoilt.
    pub fn unknown(&self, name: &str, is_called: bool, place: Place) -> Error {
        let shown = excerpt(name, 30);
        let (library, own) = name.split_at(name.rfind('.').map_or(0, |dot| dot + 1));
        let functions = SPELLINGS.iter().flat_map(|row| row.1.split(' '));
        let slip = match is_called {
            true => functions
                .map(|known| (known, format!("{library}{known}")))
                .find(|(known, full)| is_slip(own, known) && !self.function(full).2.is_empty())
                .map(|(_, full)| full),
            false => self
                .variables
                .iter()
                .map(|known| known.name.clone())
                .find(|known| is_slip(name, known)),
        };
        place.fault(match slip {
            _ if matches!(
                self.get(name.split('.').next().unwrap_or(name)),
                Some(Meaning::Skipped)
            ) =>
            {
                phrase::not_numbers(shown)
            }
            _ if self.assigned.iter().any(|set| set == name) => phrase::used_before_set(shown),
            Some(meant) => phrase::misspelt_name(shown, meant),
            None if is_called => phrase::unknown_function(shown),
            None if name == "t" || name == "x" => phrase::not_drawn(shown),
            None => phrase::not_set(shown),
        })
    }
}

/// Whether `typed` is `known` with a letter doubled or two swapped, or a long name with an inner letter left out.
fn is_slip(typed: &str, known: &str) -> bool {
    let (typed, known): (Vec<char>, Vec<char>) = (typed.chars().collect(), known.chars().collect());
    let without = |letters: &[char], i: usize| [&letters[..i], &letters[i + 1..]].concat();
    let is_doubled =
        (1..typed.len()).any(|i| typed[i] == typed[i - 1] && without(&typed, i) == known);
    let is_swapped = (2..known.len())
        .any(|i| [&known[..i - 1], &[known[i], known[i - 1]], &known[i + 1..]].concat() == typed);
    let is_dropped = known.len() >= 5 && (1..known.len() - 1).any(|i| without(&known, i) == typed);
    typed != known
        && !known.iter().any(char::is_ascii_digit)
        && (is_doubled || is_swapped || is_dropped)
}

impl Names for Scope {
    fn is_value(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Meaning::Variable(_) | Meaning::Object(_)))
            || self.full_name(name).to_lowercase().rsplit('.').next() == Some("pi")
    }

    fn check(&self, name: &str, is_called: bool, place: Place) -> Result<()> {
        let (_, own, rows) = self.function(name);
        match rows.first() {
            None if is_called => Err(self.unknown(name, true, place)),
            Some(row) if !is_called && is_plain(&own) => {
                Err(place.fault(phrase::function_usage(usage(name, row))))
            }
            _ => Ok(()),
        }
    }
}

pub fn is_plain(name: &str) -> bool {
    PLAIN.split(' ').any(|known| known == name)
}
