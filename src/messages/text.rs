//! A part of an error that can be put into another language.

use std::fmt::{self, Display};
use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::words::excerpt;

/// Words in an [`Error`](crate::Error). They read as a `str`, in English.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(type = "string"))]
pub struct Text {
    english: String,
    /// There is none in a name, a number or a user's own text, which are the same in every language.
    pub(crate) phrase: Option<Box<Phrase>>,
}

/// What a translation is looked up by, and filled with.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Phrase {
    key: &'static str,
    values: Vec<String>,
}

/// One row of the English catalogue. In its `english`, each of the `names` in braces stands for a value.
#[derive(serde::Serialize)]
pub struct Entry {
    pub key: &'static str,
    pub names: &'static [&'static str],
    pub english: &'static str,
}

impl Text {
    pub(crate) fn phrase(entry: &Entry, values: &[&dyn Display]) -> Self {
        let values: Vec<String> = values.iter().map(ToString::to_string).collect();
        // Every second piece stands between braces.
        let fill = |(i, piece): (usize, &'static str)| {
            let place = entry.names.iter().position(|&name| i % 2 == 1 && name == piece);
            place.map_or(piece, |k| &values[k])
        };
        let english = entry.english.split(['{', '}']).enumerate().map(fill).collect();
        Self { english, phrase: Some(Box::new(Phrase { key: entry.key, values })) }
    }

    /// A user's value may be huge, so only its start is kept. A phrase stays whole.
    pub(crate) fn shortened(self) -> Self {
        if self.phrase.is_some() { self } else { excerpt(&self, 60).into() }
    }
}

impl From<String> for Text {
    fn from(english: String) -> Self {
        Self { english, phrase: None }
    }
}

impl From<&str> for Text {
    fn from(english: &str) -> Self {
        english.to_owned().into()
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.english
    }
}

impl Deref for Text {
    type Target = String;

    fn deref(&self) -> &String {
        &self.english
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.english == other
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.english == *other
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.english.fmt(f)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.english.serialize(serializer)
    }
}
