//! Everything that can go wrong, each with its cause and its remedy.

use std::fmt::Display;

use crate::words::{excerpt, nearest, own_name};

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
    #[error("{} is {value}, but it must be {expected}.", own_name(field))]
    InvalidData { field: String, value: String, expected: String },
    /// An option with an impossible value.
    #[error("The option {} is {value}, but it must be {expected}.", own_name(field))]
    InvalidOption { field: String, value: String, expected: String },
    /// An option that does not exist.
    #[error("There is no option {field}. The nearest is {}, and all of them are {expected}.", nearest(field, expected.split(", ")).unwrap_or("none"))]
    UnknownOption { field: String, expected: String },
    /// Any other argument with an impossible value.
    #[error("{field} is {value}, but it must be {expected}.")]
    InvalidArgument { field: String, value: String, expected: String },
    /// A job past one of the stated limits.
    #[error("Too many {what}: {value}, where the limit is {limit}. Use fewer.")]
    TooLarge { what: &'static str, value: u64, limit: u64 },
    /// A model file that is damaged, or is no model file.
    #[error("This is not a usable model file: {reason}. Save the model again.")]
    InvalidModel { reason: String },
    /// A model file from a later release.
    #[error(
        "This model file has version {version}, and this release reads up to version {supported}. \
         Upgrade mixture-density to open it."
    )]
    NewerModel { version: u64, supported: u64 },
    /// A formula that cannot be read, or that gives no finite point. Lines and columns count from 1.
    #[error("Line {line}, column {column} of the formula: {reason}.")]
    InvalidFormula { line: usize, column: usize, reason: String },
    /// Text that holds no table.
    #[error("This text cannot be read as a table: {reason}.")]
    InvalidTable { reason: String },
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
        meanings: Box<[String; 2]>,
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

    pub(crate) fn data(field: impl Display, value: impl Display, expected: impl Display) -> Self {
        let [field, value, expected] = describe(&field, &value, &expected);
        Self::InvalidData { field, value, expected }
    }

    pub(crate) fn option(field: impl Display, value: impl Display, expected: impl Display) -> Self {
        let [field, value, expected] = describe(&field, &value, &expected);
        Self::InvalidOption { field, value, expected }
    }

    pub(crate) fn argument(
        field: impl Display,
        value: impl Display,
        expected: impl Display,
    ) -> Self {
        let [field, value, expected] = describe(&field, &value, &expected);
        Self::InvalidArgument { field, value, expected }
    }

    pub(crate) fn unknown_option(name: &str, known: &[String]) -> Self {
        Self::UnknownOption { field: excerpt(name, 60), expected: known.join(", ") }
    }

    pub(crate) fn model(reason: impl Display) -> Self {
        Self::InvalidModel { reason: excerpt(&reason.to_string(), 300) }
    }
}

fn describe(field: &dyn Display, value: &dyn Display, expected: &dyn Display) -> [String; 3] {
    [field.to_string(), excerpt(&value.to_string(), 60), expected.to_string()]
}
