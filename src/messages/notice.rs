//! Things that a user should know about a result, which are not errors.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Something that a user should know, in plain words and with its remedy.
///
/// A model file keeps its notices as they were written, also those of another release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The column that it is about, if it is about one.
    pub(crate) fn column(&self) -> Option<&str> {
        self.values.get("column")?.as_str()
    }

    /// What was found, to match on. It is `None` for a notice that this release does not know.
    pub fn finding(&self) -> Option<Finding> {
        serde_json::from_value(serde_json::to_value(self).ok()?).ok()
    }
}

impl From<Finding> for Notice {
    fn from(finding: Finding) -> Self {
        let mut json = serde_json::to_value(&finding).expect("a finding is plain data");
        json["message"] = finding.to_string().into();
        Self::deserialize(&json).expect("a finding has a code")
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
    /// Some components, counted from 1, explain almost no points, and the fit is poor or its learning rate high.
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
    /// The fit has missed something that varies along this input.
    Underfit { column: String },
    /// A target has values beyond its bounds, so the model has none.
    BrokenBounds { column: String, count: usize, value: f64 },
    /// The data had a field that no fit reads.
    UnknownField { field: String },
    /// Rows whose cells cannot be matched to the columns.
    RaggedRows(Lines),
    /// Lines above the data that are not its names.
    TitleRows(Lines),
    /// Notes and totals.
    TextRows(Lines),
    /// The header has one name too few, so the first column was taken for row names.
    RowNames,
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
    /// Words from a file that was not saved as UTF-8.
    GarbledText { column: String, value: String },
    /// A column has more than one unit. Plain numbers have the empty one.
    MixedUnits { column: String, units: [String; 2] },
    /// A value such as −9999 repeats far from the rest of its column.
    MissingCode { column: String, value: f64, count: usize },
    /// Points of a formula that were not finite.
    DroppedPoints { count: usize, points: usize },
    /// A column that a predictor does not use.
    LeftOut { column: String, reason: Uselessness },
    /// Cells that a predictor took for gaps, because they are not of their column's kind.
    UnreadableCells { column: String, count: usize, value: String },
    /// Two common levels of a category, which a predictor keeps apart, may be spellings of one.
    SimilarLevels { column: String, levels: [String; 2] },
    /// Rows that a predictor left out, because they have no target.
    MissingTargets { column: String, count: usize },
    /// Targets that lie far from all the others.
    WildTargets { column: String, count: usize, value: f64 },
    /// A few targets lie beyond a bound that all the others keep to, and are left out.
    /// Its code is `wild-targets`, and it is read back as [`Self::WildTargets`].
    #[serde(rename = "wild-targets", skip_deserializing)]
    StrayTargets { column: String, count: usize, value: f64, lines: Vec<usize> },
    /// Targets such as `<5`, which count as their limit. Those such as `>90` have a notice of their own.
    CensoredTargets { column: String, count: usize, value: String, limit: Option<f64> },
    /// Rows come in groups that err alike, and `group` is not set. This column tells them apart.
    GroupedRows { column: String, groups: usize },
    /// A predictor's own checks say not to trust it. `rows` counts independent ones, and `percent` of the
    /// held-out rows lay in their 90% range.
    PoorFit { reason: Weakness, rows: usize, percent: u64 },
    /// Under `forecast`, errors carry on from row to row, and make up this share of the variance.
    DriftingLevel { percent: u64 },
    /// The table has more rows than a predictor is fitted to.
    SampledRows { rows: usize, used: usize },
    /// Neighbouring rows err alike, and `forecast` is not set.
    OrderedRows { correlation: f64 },
    /// An input of a prediction lies clearly beyond the fitted range or, if there is none, is a new category.
    OutsideData { column: String, value: String, range: Option<[String; 2]> },
    /// Each input of a prediction is within its range, but no training row is near them all. `column` and `value`
    /// list the `inputs` that set it apart. Its code is `outside-data`, and it is read back as [`Self::OutsideData`].
    #[serde(rename = "outside-data", skip_deserializing)]
    FarFromData { column: String, value: String, inputs: usize },
    /// An input of a prediction is a level with too few rows to learn.
    RareLevel { column: String, value: String },
    /// An input of a prediction was taken for a gap.
    UnreadableCell { column: String, value: String },
    /// An input of a prediction was in another unit, such as km or million, and was taken for a gap.
    IgnoredUnit { column: String, unit: String, value: String },
    /// An input of a prediction was taken as a number of per cent, as its column was, but may be a fraction.
    PlainFraction { column: String, value: f64 },
}

/// Why a column cannot help to predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Uselessness {
    /// It only names the rows.
    Identifier,
    /// It holds sentences that seldom repeat.
    FreeText,
    /// It has one value.
    Constant,
    /// It has none.
    Empty,
}

/// Why a fit is poor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Weakness {
    /// There are under 30 independent rows, or under two for each input.
    TooFewRows,
    /// Its 90% ranges held under 80% of the held-out rows.
    LowCoverage,
    /// A straight line did clearly better. Only a saved predictor says so, since a fit now takes the line.
    WorseThanBaseline,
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

impl Lines {
    pub(crate) fn add(&mut self, line: usize, text: &str) {
        if self.count == 0 {
            (self.line, self.value) = (line, crate::messages::words::excerpt(text, 40));
        }
        self.count += 1;
        if self.count <= 1000 {
            self.lines.push(line);
        }
    }

    pub(crate) fn if_any(self) -> Option<Self> {
        (self.count > 0).then_some(self)
    }
}
