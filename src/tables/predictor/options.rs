//! What a user can tell `fit_table`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::prediction::target::Support;
use crate::checks::limits;
use crate::checks::rules::with_rules;
use crate::messages::phrase;
use crate::tables::table::DateOrder;

/// How an input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A measurement.
    Number,
    /// One of some levels, which have no order.
    Category,
    /// A date, a time of day, or both.
    Date,
}

with_rules! {
    /// What to predict from a table. Whatever else is left out is worked out from the rows.
    pub struct PredictorOptions {
        /// The name of the target column.
        pub(crate) t: String, phrase::column_name(), |_| true;
        /// The inputs. Left out, every column that can help, and never an identifier.
        pub(crate) x: Vec<String>, phrase::list_of_columns(), |x| !x.is_empty();
        /// A column that says how much each row counts.
        pub(crate) weight: String, phrase::column_name(), |_| true;
        /// A column such as a patient's id, whose rows belong together. Predictions are then for new groups.
        pub(crate) group: String, phrase::column_name(), |_| true;
        /// How to read the inputs that it names.
        pub(crate) kinds: BTreeMap<String, Kind>, phrase::kinds_of_columns(), |_| true;
        /// The values that the target can take. With nothing set it is the whole line.
        pub(crate) support: Support, phrase::a_support(), |support| support.is_sound();
        /// Whether the rows are in time order, and later ones will be predicted.
        pub(crate) forecast: bool, phrase::either(true, false), |_| true;
        /// How to read dates that could be either way round.
        pub(crate) dates: DateOrder, phrase::either("day-first", "month-first"), |_| true;
        /// More ways to write a missing value, such as "-9999". Predictions honour them too.
        pub(crate) missing: Vec<String>, phrase::list_of_strings(), |_| true;
        /// Fixes the folds and the networks. Left out, a fresh one.
        pub(crate) seed: u64, phrase::whole_number_between(0, "2^53 - 1"), |seed| *seed <= limits::SEED;
    }
}

impl PredictorOptions {
    /// Predict the column of this name.
    pub fn new(t: &str) -> Self {
        Self { t: Some(t.to_owned()), ..Self::default() }
    }

    /// The inputs. Left out, every column that can help, and never an identifier.
    #[must_use]
    pub fn x(self, names: &[&str]) -> Self {
        Self { x: Some(owned(names)), ..self }
    }

    /// A column that says how much each row counts.
    #[must_use]
    pub fn weight(self, name: &str) -> Self {
        Self { weight: Some(name.to_owned()), ..self }
    }

    /// A column such as a patient's id, whose rows belong together. Predictions are then for new groups.
    #[must_use]
    pub fn group(self, name: &str) -> Self {
        Self { group: Some(name.to_owned()), ..self }
    }

    /// How to read one input.
    #[must_use]
    pub fn kind(mut self, name: &str, kind: Kind) -> Self {
        self.kinds.get_or_insert_default().insert(name.to_owned(), kind);
        self
    }

    /// The values that the target can take.
    #[must_use]
    pub fn support(self, support: Support) -> Self {
        Self { support: Some(support), ..self }
    }

    /// Whether the rows are in time order, and later ones will be predicted.
    #[must_use]
    pub fn forecast(self, forecast: bool) -> Self {
        Self { forecast: Some(forecast), ..self }
    }

    /// How to read dates that could be either way round.
    #[must_use]
    pub fn dates(self, order: DateOrder) -> Self {
        Self { dates: Some(order), ..self }
    }

    /// More ways to write a missing value, such as "-9999". Predictions honour them too.
    #[must_use]
    pub fn missing(self, codes: &[&str]) -> Self {
        Self { missing: Some(owned(codes)), ..self }
    }

    /// Fixes the folds and the networks. Left out, a fresh one.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}
