//! Collects one column, and what is wrong with its cells.

use super::cell::{is_gap, is_missing};
use super::codes::{MissingCodes, suspects};
use super::column::{Cells, TextsBuilder};
use super::decoration::is_garbled;
use crate::messages::notice::{Finding, Lines};
use crate::messages::words::excerpt;

/// A column in the making.
pub enum Builder {
    Numbers { values: Vec<f64>, strays: Vec<(usize, String)>, stray: Lines, gaps: Lines },
    Texts(TextsBuilder),
}

impl Builder {
    pub fn new(is_numeric: bool, rows: usize) -> Self {
        let (strays, stray, gaps) = Default::default();
        match is_numeric {
            true => Self::Numbers { values: Vec::with_capacity(rows), strays, stray, gaps },
            false => Self::Texts(TextsBuilder::default()),
        }
    }

    pub fn push(&mut self, text: &str, number: Option<f64>, line: usize, missing: &MissingCodes) {
        match self {
            Self::Texts(texts) => texts.push(if missing.has_text(text) { "" } else { text }),
            Self::Numbers { values, strays, stray, gaps } => {
                let value = number.filter(|&number| !missing.has_number(number));
                let is_word = number.is_none() && !is_gap(text) && !missing.has_text(text);
                // Among numbers "none" is a gap, but the column may yet be taken for a category.
                if is_word {
                    strays.push((values.len(), text.to_owned()));
                }
                if is_word && !is_missing(text) {
                    stray.add(line, text);
                } else if value.is_none() {
                    gaps.add(line, text);
                }
                values.push(value.unwrap_or(f64::NAN));
            }
        }
    }

    pub fn finish(self, name: &str, findings: &mut Vec<Option<Finding>>) -> Cells {
        match self {
            Self::Texts(texts) => {
                let texts = texts.finish();
                let garbled = texts.levels.iter().find(|text| is_garbled(text));
                findings.push(garbled.map(|text| Finding::GarbledText {
                    column: name.to_owned(),
                    value: excerpt(text, 40),
                }));
                Cells::Texts(texts)
            }
            Self::Numbers { values, strays, stray, gaps } => {
                findings.push(
                    stray.if_any().map(|at| Finding::StrayText { column: name.to_owned(), at }),
                );
                findings.push(
                    gaps.if_any().map(|at| Finding::MissingValues { column: name.to_owned(), at }),
                );
                findings.extend(suspects(name, &values).into_iter().map(Some));
                Cells::Numbers { values, strays }
            }
        }
    }
}
