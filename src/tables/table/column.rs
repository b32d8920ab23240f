//! One column: its name, and its numbers or its texts.

use std::collections::HashMap;

use ndarray::ArrayView1;

use super::cell::Cell;
use super::census::Census;
use super::units::Unit;
use crate::messages::words::{folded, nearest};

/// One column of a [`Table`](crate::Table).
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) name: String,
    /// Whether it is a first column with no name beside others that have one, as R and pandas write.
    pub(crate) is_row_names: bool,
    /// What a column of numbers has lost in being read: its unit, and the length of codes that start with 0.
    pub(crate) unit: String,
    pub(crate) digits: usize,
    pub(crate) cells: Cells,
}

#[derive(Clone, Debug)]
pub enum Cells {
    /// NaN where a cell is missing. Each stray word is also kept, with its row.
    Numbers {
        values: Vec<f64>,
        strays: Vec<(usize, String)>,
    },
    Texts(Texts),
}

/// Each different text once, and for each row the position of its text.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    pub levels: Vec<String>,
    pub codes: Vec<u32>,
}

/// Collects [`Texts`] row by row.
#[derive(Default)]
pub struct TextsBuilder {
    known: HashMap<String, u32>,
    codes: Vec<u32>,
}

impl TextsBuilder {
    pub fn push(&mut self, text: &str) {
        let code = self.known.get(text).copied().unwrap_or_else(|| {
            let next = self.known.len() as u32;
            self.known.insert(text.to_owned(), next);
            next
        });
        self.codes.push(code);
    }

    pub fn finish(self) -> Texts {
        let mut levels = vec![String::new(); self.known.len()];
        self.known.into_iter().for_each(|(text, code)| levels[code as usize] = text);
        Texts { levels, codes: self.codes }
    }
}

impl Texts {
    pub fn of<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> Self {
        let mut texts = TextsBuilder::default();
        cells.into_iter().for_each(|cell| texts.push(cell.as_ref()));
        texts.finish()
    }

    /// How many rows each level has.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.levels.len()];
        self.codes.iter().for_each(|&code| counts[code as usize] += 1);
        counts
    }

    fn census(&self) -> Census {
        let mut census = Census::default();
        for (level, text) in self.levels.iter().enumerate() {
            census.add(text.trim(), Cell::of(text.trim()), level);
        }
        census
    }

    /// Each level as a number in this unit. Only one that could be two numbers depends on the others, for its
    /// decimal mark. Also gives such a level if they leave it in doubt, as they do 1.234 if `expects_commas`.
    pub fn numbers(&self, unit: Unit, expects_commas: bool) -> (Vec<Option<f64>>, Option<usize>) {
        let census = self.census();
        let decimal = census.proven();
        let marks = if decimal == Some(',') { [',', '.'] } else { ['.', ','] };
        let value = |text: &String| marks.iter().find_map(|&mark| unit.value(text.trim(), mark));
        let values: Vec<Option<f64>> = self.levels.iter().map(value).collect();
        let is_open = |&level: &usize| decimal.is_none() && values[level].is_some();
        let doubt = census.first_doubt(expects_commas).filter(is_open);
        (values, doubt)
    }

    /// The unit that most of them are in, or else nothing.
    pub fn unit(&self) -> String {
        self.census().unit().to_owned()
    }
}

impl Column {
    /// A column of numbers, with NaN where one is missing.
    pub fn numbers(name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, Cells::Numbers { values: values.into_iter().collect(), strays: Vec::new() })
    }

    /// A column of words or dates, with an empty text where one is missing.
    pub fn texts<T: AsRef<str>>(name: &str, cells: impl IntoIterator<Item = T>) -> Self {
        Self::new(name, Cells::Texts(Texts::of(cells)))
    }

    pub(crate) fn new(name: &str, cells: Cells) -> Self {
        Self {
            name: name.to_owned(),
            is_row_names: name.is_empty(),
            unit: String::new(),
            digits: 0,
            cells,
        }
    }

    /// A program's column may also have a few numbers among texts such as "5 kg".
    pub(crate) fn is_mostly_texts(&self) -> bool {
        match &self.cells {
            Cells::Numbers { values, strays } => 2 * strays.len() > values.len(),
            Cells::Texts(_) => true,
        }
    }

    /// The unit that most of its cells are in, or else nothing.
    pub(crate) fn unit(&self) -> String {
        match &self.cells {
            Cells::Numbers { strays, .. } if self.unit.is_empty() && self.is_mostly_texts() => {
                Texts::of(strays.iter().map(|(_, text)| text)).unit()
            }
            Cells::Numbers { .. } => self.unit.clone(),
            Cells::Texts(texts) => texts.unit(),
        }
    }

    /// Its name, which no other column of the table has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its numbers, with NaN where a cell is missing, or `None` if it holds dates or words.
    pub fn values(&self) -> Option<ArrayView1<'_, f64>> {
        self.slice().map(ArrayView1::from)
    }

    pub(crate) fn slice(&self) -> Option<&[f64]> {
        match &self.cells {
            Cells::Numbers { values, .. } => Some(values),
            Cells::Texts(_) => None,
        }
    }

    pub(crate) fn len(&self) -> usize {
        match &self.cells {
            Cells::Numbers { values, .. } => values.len(),
            Cells::Texts(texts) => texts.codes.len(),
        }
    }
}

/// The one way that a name finds its column: exactly or, failing that, in another letter case.
/// The error is the nearest name.
pub fn find_column<'a>(
    columns: impl Iterator<Item = &'a Column> + Clone,
    name: &str,
) -> Result<&'a Column, Option<&'a str>> {
    let names = columns.clone().map(Column::name);
    position_of(names.clone(), name)
        .and_then(|k| columns.clone().nth(k))
        .ok_or_else(|| nearest(name, names))
}

pub fn position_of<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Option<usize> {
    let alike = folded(wanted);
    names
        .clone()
        .position(|name| name == wanted)
        .or_else(|| names.position(|name| folded(name) == alike))
}
