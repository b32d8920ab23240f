//! Each finding in English, with its remedy. www/locales has the other languages.

use std::fmt;

use crate::messages::notice::{Finding, Lines, Uselessness, Weakness};
use crate::messages::words::{api_name, listed, numeral};

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", listed(&self.lines, 10))
    }
}

/// "1 row", or "3 rows".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
                 add jitter or raise the floor. If the data is more exact than the floor, lower it."
            ),
            Self::UnusedComponent { components } => write!(
                f,
                "Almost no points fall to component{} {components}, so the fit may miss a branch. \
                 Try a lower learning rate, another seed, or the optimizer soap.",
                if components.contains(',') { "s" } else { "" }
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
                "The column {column} has {}, as far out as {}, which squeeze all \
                 the others together. Correct or remove them, or take logarithms.",
                counted(*count, "extreme value"),
                numeral(*value)
            ),
            Self::TiedTargets { column, percent, value } => write!(
                f,
                "{percent}% of the values of {column} are exactly {}, which a density can only show as a spike. \
                 Predict that column with {}, which gives counts and bounds a probability of their own.",
                numeral(*value),
                api_name("fit_table")
            ),
            Self::Underfit { column } => write!(
                f,
                "The fit misses a pattern along {column}: its errors there are not random. \
                 Give it more components or hidden units, or train it with the optimizer soap. \
                 If the pattern is many quick waves, use {}.",
                api_name("fit_table")
            ),
            Self::BrokenBounds { column, count, value } => write!(
                f,
                "The target {column} has {} beyond its bounds, as far as {}, so the fit has no bounds. \
                 Correct the values, or widen the bounds.",
                counted(*count, "value"),
                numeral(*value)
            ),
            Self::UnknownField { field } => write!(
                f,
                "The data's field {field} was ignored: a fit reads x, t, xNames, tNames and bounds. \
                 For row weights, use fitTable."
            ),
            Self::MixedUnits { column, units: [one, other] } => write!(
                f,
                "The column {column} has both {one} and {}, which are not converted. \
                 Convert them to one unit.",
                if other.is_empty() { "plain numbers" } else { other }
            ),
            Self::DroppedPoints { count, points } => write!(
                f,
                "{count} of the formula's {points} points were not finite, and are left out. Look for the log \
                 or root of a negative number, or a division by 0."
            ),
            Self::MissingCode { column, value, count } => write!(
                f,
                "The column {column} has {0} in {count} rows, far from its other values. If that stands \
                 for a missing value, set the option missing to [\"{0}\"].",
                numeral(*value)
            ),
            Self::LeftOut { column, reason } => {
                let reason = match reason {
                    Uselessness::Identifier => {
                        "nearly every row has its own value, as an identifier does"
                    }
                    Uselessness::FreeText => "it is free text",
                    Uselessness::Constant => "it has the same value in every row",
                    Uselessness::Empty => "it is empty",
                };
                write!(f, "The column {column} is left out: {reason}.")
            }
            Self::UnreadableCells { column, count, value } => write!(
                f,
                "In the column {column}, cells such as \"{value}\" could not be read, and count as gaps \
                 ({count} in all). Correct them, or list them in the option missing."
            ),
            Self::SimilarLevels { column, levels: [one, other] } => write!(
                f,
                "The column {column} has both {one} and {other}, which count as different values. \
                 If they are the same, spell them alike."
            ),
            Self::MissingTargets { column, count } => {
                write!(f, "Rows with no value of {column} are left out ({count} in all).")
            }
            Self::WildTargets { column, count, value } => write!(
                f,
                "The target {column} has values far from all the others, as far as {} ({count} in all). \
                 They may be predicted badly, and can spoil the scores. Check that they are real.",
                numeral(*value)
            ),
            Self::StrayTargets { column, count, value, lines } => write!(
                f,
                "Left out {} where {column} lies beyond a bound that all the others keep to, such as {}: line {}. \
                 If such values can occur, set the option support.",
                counted(*count, "row"),
                numeral(*value),
                listed(lines, 10)
            ),
            Self::CensoredTargets { column, count, value, limit } => write!(
                f,
                "The target {column} has cells such as \"{value}\" ({count} in all). They count as {}, \
                 so a prediction of that value stands for all that lies beyond it, and the mean is only a bound.",
                limit.map_or("their limit".to_owned(), numeral)
            ),
            Self::GroupedRows { column, groups } => write!(
                f,
                "Rows with the same {column} err alike ({groups} groups), so the ranges and the scores hold only for \
                 groups that are in the table. To predict for new ones, set the option group to the column that names them."
            ),
            Self::PoorFit { reason, rows, percent } => match reason {
                Weakness::TooFewRows => write!(
                    f,
                    "Do not rely on this fit: after weights and repeats, it rests on only {}. \
                     Add rows, or use fewer inputs.",
                    counted(*rows, "independent row")
                ),
                Weakness::LowCoverage => write!(
                    f,
                    "Do not rely on this fit: its 90% ranges held only {percent}% of the rows that it had not seen. \
                     Add rows, or use fewer inputs."
                ),
                Weakness::WorseThanBaseline => write!(
                    f,
                    "Do not rely on this fit: a straight line predicts unseen rows better. Add rows, or use fewer inputs."
                ),
            },
            Self::DriftingLevel { .. } => write!(
                f,
                "The level drifts: errors carry on from row to row, so ranges further ahead are too narrow. \
                 Predict the change from the last known value, or add that value as an input."
            ),
            Self::FarFromData { column, value, .. } => write!(
                f,
                "Few rows of the data, if any, are like this one in {column} ({value}), given its other inputs. \
                 The prediction is a guess, and its intervals may be far too narrow."
            ),
            Self::TitleRows(at) => write!(
                f,
                "Skipped {} above the data, such as \"{}\": {at}. If the names are there, remove the lines between them and the data.",
                counted(at.count, "line"),
                at.value
            ),
            Self::GarbledText { column, value } => write!(
                f,
                "The column {column} has garbled words, such as \"{value}\", because the file has another encoding. \
                 Save it as UTF-8 to mend them."
            ),
            Self::SampledRows { rows, used } => {
                write!(f, "The fit uses {used} of the {rows} rows, drawn at random.")
            }
            Self::OrderedRows { correlation } => write!(
                f,
                "Neighbouring rows err alike (a correlation of {correlation}), so the intervals may be \
                 too narrow for new ones. If the rows are in time order, set the option forecast."
            ),
            Self::OutsideData { column, value, range: Some([low, high]) } => write!(
                f,
                "{column} is {value}, outside the data, which runs from {low} to {high}. \
                 The prediction is a guess, and its intervals may be far too narrow."
            ),
            Self::OutsideData { column, value, range: None } => write!(
                f,
                "{column} is \"{value}\", which is not in the data. It is treated as unknown."
            ),
            Self::RareLevel { column, value } => write!(
                f,
                "{column} is \"{value}\", which has too few rows to learn from. \
                 The prediction is a guess that holds for any rare value."
            ),
            Self::IgnoredUnit { column, unit, value } => write!(
                f,
                "{column} is \"{value}\", but the data is not known to be in {unit}, so it is treated as unknown. \
                 Give it as a plain number, in the unit of the data."
            ),
            Self::PlainFraction { column, value } => write!(
                f,
                "{column} is {0}, which is taken as {0}%, since the data is in per cent. \
                 If it is a fraction, multiply it by 100. If it is right, write it as {0}%.",
                numeral(*value)
            ),
            Self::UnreadableCell { column, value } => write!(
                f,
                "{column} is \"{value}\", which could not be read. It is treated as unknown."
            ),
            Self::RaggedRows(at) => write!(
                f,
                "Dropped {} with too many or too few cells: {at}. Check the separators and quotes there.",
                counted(at.count, "row")
            ),
            Self::TextRows(at) => write!(
                f,
                "Dropped {} of notes or totals, such as \"{}\": {at}.",
                counted(at.count, "row"),
                at.value
            ),
            Self::RowNames => write!(
                f,
                "The header has one name fewer than the rows have cells, so the first column is taken for row names. \
                 If another column lacks its name, add that name."
            ),
            Self::CommentRows(at) => write!(
                f,
                "Skipped {}, starting with # or //: {at}. \
                 If such a row is data, put its first cell in quotes.",
                counted(at.count, "comment")
            ),
            Self::JoinedRows(at) => write!(
                f,
                "In {}, a quote opens that takes in the rows below: {at}. \
                 If it is a stray quote, remove it to get those rows back.",
                counted(at.count, "row")
            ),
            Self::StrayText { column, at } => write!(
                f,
                "The column {column} has {} with no number, such as \"{}\": {at}. \
                 Unless that is corrected, a fit on this column drops those rows.",
                counted(at.count, "cell"),
                at.value
            ),
            Self::MissingValues { column, at } => write!(
                f,
                "The column {column} has {}: {at}. A fit on this column drops those rows.",
                counted(at.count, "missing value")
            ),
            Self::GarbledName { column } => write!(
                f,
                "The name {column} arrived garbled, but the numbers are not affected. \
                 Save the file as UTF-8 to mend it."
            ),
        }
    }
}
