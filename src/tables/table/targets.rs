//! The columns that the lab offers to predict.

use super::Table;
use super::cell::{self, Cell};
use super::column::{Cells, Column};

impl Table {
    /// The columns that a predictor can be fitted to, and a first choice among them. That is the suggested one, unless a
    /// column with limits such as "<5" comes after it.
    pub(crate) fn targets(&self, suggested: Option<&str>) -> (Vec<&str>, Option<&str>) {
        let all: Vec<&Column> =
            self.columns.iter().filter(|column| column.can_be_target()).collect();
        let is_choice =
            |column: &&&Column| column.slice().is_none() || Some(column.name()) == suggested;
        let first = all.iter().rfind(is_choice).or(all.last()).map(|column| column.name());
        (all.into_iter().map(Column::name).collect(), first)
    }
}

impl Column {
    /// Whether it measures something in most of its rows. A cell such as "<5" does, though it is no number.
    fn can_be_target(&self) -> bool {
        let Cells::Texts(texts) = &self.cells else { return true };
        let [mut numbers, mut limits, mut words] = [0; 3];
        for (text, count) in texts.levels.iter().zip(texts.counts()) {
            match (cell::limit(text), Cell::of(text)) {
                (Some(limit), _) if Cell::of(limit).is_number() => limits += count,
                (_, Cell::Word) => words += count,
                (_, Cell::Missing) => {}
                _ => numbers += count,
            }
            if 2 * words > texts.codes.len() {
                return false;
            }
        }
        numbers > words && limits > 0
    }
}
