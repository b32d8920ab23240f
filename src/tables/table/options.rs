//! What a user can say about a table's layout.

use crate::checks::rules::with_rules;
use crate::messages::phrase;

with_rules! {
    /// How to read a table. What is left out is worked out from the text.
    #[derive(Copy)]
    pub struct TableOptions {
        /// What separates the cells. A space stands for any run of blanks.
        pub delimiter: char, phrase::a_delimiter(),
            |&c| matches!(c, ' ' | '\t') || (c.is_ascii_punctuation() && c != '"');
        /// The decimal mark: a point or a comma.
        #[cfg_attr(feature = "web", tsify(type = r#""." | ",""#))]
        pub decimal: char, phrase::a_decimal_mark(), |mark| matches!(mark, '.' | ',');
        /// Whether a row of names stands above the data.
        pub header: bool, phrase::either(true, false), |_| true;
    }
}
