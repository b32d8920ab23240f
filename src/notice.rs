//! Things that a user should know about a result, which are not errors.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::words::{api_name, listed, numeral};

/// Something that a user should know, in plain words and with its remedy.
///
/// A model file keeps its notices as they were written, also those of another release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
#[cfg_attr(
    feature = "web",
    derive(tsify::Tsify),
    tsify(type = "{ code: string; message: string; [value: string]: unknown }")
)]
pub struct Notice {
    /// A stable name, such as `sigma-floor`.
    pub code: String,
    /// What was found, and what to do about it.
    pub message: String,
    /// The finding's fields.
    #[serde(flatten)]
    values: Map<String, Value>,
}

impl Notice {
    /// What was found, to match on. It is `None` for a notice that this release does not know.
    pub fn finding(&self) -> Option<Finding> {
        serde_json::from_value(serde_json::to_value(self).ok()?).ok()
    }
}

impl TryFrom<Value> for Notice {
    type Error = &'static str;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        let Value::Object(mut values) = json else { return Err("a notice is an object") };
        match [values.remove("code"), values.remove("message")] {
            [Some(Value::String(code)), Some(Value::String(message))] => {
                Ok(Self { code, message, values })
            }
            _ => Err("a notice has a code and a message"),
        }
    }
}

impl From<Finding> for Notice {
    fn from(finding: Finding) -> Self {
        let mut json: Value = (serde_json::to_string(&finding).and_then(|json| json.parse()))
            .expect("a finding is plain data");
        json["message"] = finding.to_string().into();
        json.try_into().expect("a finding has a code")
    }
}

/// Each thing that a [`Notice`] can be about. A variant's name in kebab case is the notice's code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Finding {
    /// The loss overflowed, or stayed far above its start.
    Diverged { step: u64, learning_rate: f64 },
    /// σ is within twice its floor at 3% of the points or more.
    SigmaFloor { percent: u64, min_sigma: f64 },
    /// Some components, counted from 1, explain almost no points.
    UnusedComponent { components: String },
    /// The held-out loss climbed well past its best, or lies far above the training loss.
    Overfitting { loss: f64, held_out_loss: f64 },
    /// There are under ten points for each component or column.
    TooFewPoints { points: usize, wanted: usize },
    /// A column has one value.
    ConstantColumn { column: String },
    /// Some values lie far from the rest of their column.
    Outliers { column: String, count: usize, value: f64 },
    /// Many of a target's values are one value.
    TiedTargets { column: String, percent: u64, value: f64 },
    /// Rows whose cells cannot be matched to the columns.
    RaggedRows(Lines),
    /// Notes and totals.
    TextRows(Lines),
    /// Comments that look like data.
    CommentRows(Lines),
    /// Rows whose quotes seem to hold other rows.
    JoinedRows(Lines),
    /// Words in a column of numbers.
    StrayText {
        column: String,
        #[serde(flatten)]
        at: Lines,
    },
    /// Gaps in a column of numbers.
    MissingValues {
        column: String,
        #[serde(flatten)]
        at: Lines,
    },
    /// A name from a file that was not saved as UTF-8.
    GarbledName { column: String },
}

/// The lines of a table that share a fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Lines {
    /// How many there are.
    pub count: usize,
    /// The first, counted from 1.
    pub line: usize,
    /// The first thousand.
    pub lines: Vec<usize>,
    /// The text at fault in the first.
    pub value: String,
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", listed(&self.lines, 10))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Diverged { step, learning_rate } => write!(
                f,
                "Training diverged at step {step} and stopped, keeping its last good weights. \
                 Lower the learning rate from {}; 0.01 is a good start.",
                numeral(*learning_rate)
            ),
            Self::SigmaFloor { percent, .. } => write!(
                f,
                "σ is at its floor at {percent}% of the points. If a component has collapsed onto them, \
                 add jitter or raise the floor ({}). If the data is more exact than the floor, lower it.",
                api_name("min_sigma")
            ),
            Self::UnusedComponent { components } => write!(
                f,
                "Almost no points fall to component(s) {components}. Use fewer components or, if the \
                 fit misses a branch, a lower learning rate or another seed."
            ),
            Self::Overfitting { loss, held_out_loss } => write!(
                f,
                "The network memorised its training points: their loss fell to {loss}, while that of \
                 held-out points ended at {held_out_loss}. Add data or jitter, or train for fewer epochs."
            ),
            Self::TooFewPoints { points, wanted } => write!(
                f,
                "There are only {points} points, and a model of this size wants at least {wanted}. \
                 Add data, or use fewer components and columns."
            ),
            Self::ConstantColumn { column } => write!(
                f,
                "The column {column} has the same value in every row, so there is nothing to learn \
                 from it. Leave it out."
            ),
            Self::Outliers { column, count, value } => write!(
                f,
                "The column {column} has {count} extreme value(s), as far out as {}, which squeeze all \
                 the others together. Correct or remove them, or take logarithms.",
                numeral(*value)
            ),
            Self::TiedTargets { column, percent, value } => write!(
                f,
                "{percent}% of the values of {column} are exactly {}, which pulls σ down to its floor. \
                 If they were rounded, set {} or the jitter on t to the size of the rounding.",
                numeral(*value),
                api_name("min_sigma")
            ),
            Self::RaggedRows(at @ Lines { count, .. }) => write!(
                f,
                "{count} row(s) have too many or too few cells and were dropped: {at}. \
                 Check their separators and quotes."
            ),
            Self::TextRows(at @ Lines { count, value, .. }) => write!(
                f,
                "{count} row(s) are notes or totals, such as \"{value}\", and were dropped: {at}."
            ),
            Self::CommentRows(at @ Lines { count, .. }) => write!(
                f,
                "{count} row(s) start with # or // and were skipped as comments: {at}. \
                 If they are data, put their first cell in quotes."
            ),
            Self::JoinedRows(at @ Lines { count, .. }) => write!(
                f,
                "{count} row(s) open a quote that takes in the rows below: {at}. \
                 If it is a stray quote, remove it to get those rows back."
            ),
            Self::StrayText { column, at: at @ Lines { count, value, .. } } => write!(
                f,
                "The column {column} has {count} cell(s) that are no number, such as \"{value}\": {at}. \
                 Correct them, or a fit on this column drops those rows."
            ),
            Self::MissingValues { column, at: at @ Lines { count, .. } } => write!(
                f,
                "The column {column} has {count} missing value(s): {at}. \
                 A fit on this column drops those rows."
            ),
            Self::GarbledName { column } => write!(
                f,
                "The name {column} arrived garbled, but the numbers are not affected. \
                 Save the file as UTF-8 to mend it."
            ),
        }
    }
}
