//! JSON as a tree of values.
//!
//! In a browser its own `JSON` turns the tree into text and back, which keeps a quarter off the
//! script that readers download. Everywhere else serde_json does.

#[cfg_attr(all(feature = "web", target_arch = "wasm32"), path = "browser.rs")]
#[cfg_attr(not(all(feature = "web", target_arch = "wasm32")), path = "native.rs")]
mod text;

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The error says what is wrong with the text.
    pub fn parse(text: &str) -> Result<Self, String> {
        text::parse(text)
    }

    pub fn object(fields: Vec<(&str, Json)>) -> Self {
        Self::Object(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    pub fn of_each<T>(items: &[T], write: impl Fn(&T) -> Json) -> Self {
        Self::List(items.iter().map(write).collect())
    }

    /// An object's field. One that is missing is `Null`.
    pub fn get(&self, name: &str) -> &Self {
        self.fields().iter().find(|field| field.0 == name).map_or(&Self::Null, |field| &field.1)
    }

    /// An object's fields. Anything else has none.
    pub fn fields(&self) -> &[(String, Json)] {
        if let Self::Object(fields) = self { fields } else { &[] }
    }

    pub fn list(&self) -> Option<&[Json]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    /// A whole number from 0 up.
    pub fn whole(&self) -> Option<u64> {
        self.number()
            .filter(|value| *value >= 0.0 && value.fract() == 0.0)
            .map(|value| value as u64)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.list()?.iter().map(Self::number).collect()
    }

    pub fn texts(&self) -> Option<Vec<String>> {
        self.list()?.iter().map(|item| item.text().map(str::to_owned)).collect()
    }
}

/// Numbers are written so that they read back exactly.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // JSON would say null, and an error message has to name the value.
            Self::Number(value) if value.is_nan() => f.write_str("NaN"),
            Self::Number(f64::INFINITY) => f.write_str("Infinity"),
            Self::Number(f64::NEG_INFINITY) => f.write_str("-Infinity"),
            _ => f.write_str(&text::write(self)),
        }
    }
}

macro_rules! from {
    ($($type:ty: |$value:ident| $json:expr;)*) => {
        $(impl From<$type> for Json {
            fn from($value: $type) -> Self {
                $json
            }
        })*
    };
}

from! {
    f64: |value| Self::Number(value);
    u64: |value| Self::Number(value as f64);
    usize: |value| Self::Number(value as f64);
    &str: |text| Self::Text(text.to_owned());
    &[f64]: |values| Self::of_each(values, |&value| value.into());
    &[String]: |texts| Self::of_each(texts, |text| text.as_str().into());
}
