//! Everything that can go wrong, each with its cause and its remedy.

use super::english::sentence;
use super::text::Text;
use super::words::{excerpt, grouped, nearest, own_name};

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(rename = "Refusal"))]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// Data that is empty, ragged or not finite.
    #[error("{}", sentence::invalid_data(own_name(field), value, expected))]
    InvalidData { field: Text, value: Text, expected: Text },
    /// An option with an impossible value.
    #[error("{}", sentence::invalid_option(own_name(field), value, expected))]
    InvalidOption { field: String, value: Text, expected: Text },
    /// An option that does not exist.
    #[error("There is no option {field}. The nearest is {}, and all of them are {expected}.", nearest(field, expected.split(", ")).unwrap_or("none"))]
    UnknownOption { field: String, expected: String },
    /// Any other argument with an impossible value.
    #[error("{}", sentence::invalid_argument(field, value, expected))]
    InvalidArgument { field: String, value: Text, expected: Text },
    /// A job past one of the stated limits.
    #[error("Too many {what}: {} is more than the limit of {}. Use fewer.", grouped(*value), grouped(*limit))]
    TooLarge { what: Text, value: u64, limit: u64 },
    /// A model file that is damaged, or is no model file.
    #[error("{}", sentence::invalid_model(reason))]
    InvalidModel { reason: Text },
    /// A model file from a later release.
    #[error(
        "This model file has version {version}, and this release reads up to version {supported}. \
         Upgrade mixture-density to open it."
    )]
    NewerModel { version: u64, supported: u64 },
    /// A formula that cannot be read, or that gives no finite point. Lines and columns count from 1.
    #[error("Line {line}, column {column} of the formula: {reason}.")]
    InvalidFormula { line: usize, column: usize, reason: Text },
    /// Text that holds no table.
    #[error("This text cannot be read as a table: {reason}.")]
    InvalidTable { reason: Text },
    /// A workbook, or another file that is not text.
    #[error(
        "This looks like a workbook (.xlsx, .xls, .ods) or another binary file. \
         Save it as CSV, or copy the cells and paste them."
    )]
    BinaryTable,
    /// A table that can be read in two ways. Setting `option` to one of `choices` picks
    /// the meaning in the same place.
    #[error(
        "Line {line} is ambiguous: {value} could be {} or {}. \
         Set the option {option} to \"{}\" or \"{}\".", meanings[0], meanings[1], choices[0], choices[1]
    )]
    AmbiguousTable {
        line: usize,
        value: String,
        meanings: Box<[Text; 2]>,
        option: &'static str,
        choices: &'static [&'static str; 2],
    },
    /// The system gave no randomness for a fresh seed.
    #[error("No fresh seed could be had ({reason}). Set the option seed.")]
    NoEntropy { reason: String },
    /// The caller stopped a fit.
    #[error("The fit was cancelled.")]
    Cancelled,
}

impl Error {
    /// The variant's name in kebab case, which is the error's `code` in JavaScript.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidData { .. } => "invalid-data",
            Self::InvalidOption { .. } => "invalid-option",
            Self::UnknownOption { .. } => "unknown-option",
            Self::InvalidArgument { .. } => "invalid-argument",
            Self::TooLarge { .. } => "too-large",
            Self::InvalidModel { .. } => "invalid-model",
            Self::NewerModel { .. } => "newer-model",
            Self::InvalidFormula { .. } => "invalid-formula",
            Self::InvalidTable { .. } => "invalid-table",
            Self::BinaryTable => "binary-table",
            Self::AmbiguousTable { .. } => "ambiguous-table",
            Self::NoEntropy { .. } => "no-entropy",
            Self::Cancelled => "cancelled",
        }
    }

    pub(crate) fn data(field: impl Into<Text>, value: impl Into<Text>, expected: Text) -> Self {
        Self::InvalidData { field: field.into(), value: value.into().shortened(), expected }
    }

    pub(crate) fn option(field: impl Into<String>, value: impl Into<Text>, expected: Text) -> Self {
        Self::InvalidOption { field: field.into(), value: value.into().shortened(), expected }
    }

    pub(crate) fn argument(
        field: impl Into<String>,
        value: impl Into<Text>,
        expected: Text,
    ) -> Self {
        Self::InvalidArgument { field: field.into(), value: value.into().shortened(), expected }
    }

    pub(crate) fn unknown_option(name: &str, known: &[String]) -> Self {
        Self::UnknownOption { field: excerpt(name, 60), expected: known.join(", ") }
    }

    pub(crate) fn model(reason: Text) -> Self {
        Self::InvalidModel { reason }
    }

    /// The key and the values of each field that is a phrase, under that field's name.
    #[cfg(feature = "web")]
    pub(crate) fn phrases(&self) -> serde_json::Value {
        use serde_json::json;
        match self {
            Self::InvalidData { field, value, expected } => {
                json!({ "field": field.phrase, "value": value.phrase, "expected": expected.phrase })
            }
            Self::InvalidOption { value, expected, .. }
            | Self::InvalidArgument { value, expected, .. } => {
                json!({ "value": value.phrase, "expected": expected.phrase })
            }
            Self::TooLarge { what, .. } => json!({ "what": what.phrase }),
            Self::InvalidModel { reason }
            | Self::InvalidFormula { reason, .. }
            | Self::InvalidTable { reason } => json!({ "reason": reason.phrase }),
            Self::AmbiguousTable { meanings, .. } => {
                json!({ "meanings": [meanings[0].phrase, meanings[1].phrase] })
            }
            _ => json!({}),
        }
    }
}
