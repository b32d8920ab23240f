//! Which variables are the inputs, and which the targets.

use super::scope::Variable;
use super::tokens::Place;
use crate::error::{Error, Result};
use crate::math::statistics::sorted_by;
use crate::phrase;
use crate::words::{listed, quoted};

/// What tutorials call their data, where ? is its letter.
const FORMS: &str =
    "? ?s ?_data ?data data_? ?_train ?.train ?train train_? ?_tensor ?_np ?_obs ?_inv";
/// Their words for an input, and for a target.
const WORDS: [(&str, &str); 4] =
    [("x", "inputs"), ("x", "features"), ("y", "targets"), ("y", "labels")];

pub struct Candidates<'a> {
    pub variables: &'a [Variable],
    /// The variable that is set last.
    pub last: Option<usize>,
    pub is_cell: bool,
}

impl Candidates<'_> {
    /// The positions of the inputs and of the targets, which `x` and `t` may name.
    pub fn columns(&self, x: Option<&[String]>, t: Option<&[String]>) -> Result<[Vec<usize>; 2]> {
        let (x, t) = (self.named("x", x)?, self.named("t", t)?);
        let plain = self.of_plain(x.clone(), t.clone());
        if !self.is_cell && plain.iter().all(|columns| !columns.is_empty()) {
            return Ok(plain);
        }
        let inputs =
            x.map_or_else(|| self.of_cell("x", t.as_deref().unwrap_or_default(), "x"), Ok)?;
        let mut targets = t.unwrap_or_default();
        for stem in ["t", "y", "theta"] {
            if targets.is_empty() {
                targets = self.of_cell(stem, &inputs, "t")?;
            }
        }
        let others = self.drawn_beside(&inputs);
        match (&inputs[..], &targets[..], &others[..]) {
            ([], ..) => Err(self.end().fault(phrase::no_input())),
            (_, [], [_]) => Ok([inputs, others]),
            (_, [], _) => Err(self.end().fault(phrase::no_target())),
            _ => Ok([inputs, targets]),
        }
    }

    fn end(&self) -> Place {
        self.variables.last().map_or(Place::START, |variable| variable.place)
    }

    fn named(&self, option: &str, names: Option<&[String]>) -> Result<Option<Vec<usize>>> {
        let known = || self.variables.iter().map(|variable| &variable.name);
        let position = |name: &String| {
            let expected = || phrase::one_of(listed(known(), 30));
            known()
                .position(|known| known == name)
                .ok_or_else(|| Error::option(option, quoted(name), expected()))
        };
        names.map(|names| names.iter().map(position).collect()).transpose()
    }

    /// x, x1, x2, … and t, t1, t2, …. With no t, the last variable or, if that is an input, the only other one.
    fn of_plain(&self, x: Option<Vec<usize>>, t: Option<Vec<usize>>) -> [Vec<usize>; 2] {
        let inputs =
            x.unwrap_or_else(|| self.numbered("x", &self.beside(t.as_deref().unwrap_or_default())));
        let others = self.beside(&inputs);
        let mut targets = t.unwrap_or_else(|| self.numbered("t", &others));
        if targets.is_empty() {
            targets.extend(if let [only] = others[..] {
                Some(only)
            } else {
                self.last.filter(|last| others.contains(last))
            });
        }
        [inputs, targets]
    }

    /// The one array with this stem, or its numbered ones. Where that leaves a choice, the error asks for `option`.
    fn of_cell(&self, stem: &str, taken: &[usize], option: &str) -> Result<Vec<usize>> {
        let free = self.drawn_beside(taken);
        let has_stem = |&&k: &&usize| {
            let name = self.variables[k].name.to_lowercase();
            FORMS.split(' ').any(|form| form.replace('?', stem) == name)
                || WORDS.contains(&(stem, &name))
        };
        let mut whole: Vec<usize> = free.iter().filter(has_stem).copied().collect();
        // A tensor that is made from an array is the same data.
        let origin = |k: usize| self.variables[k].value.origin;
        whole = whole
            .iter()
            .copied()
            .filter(|&k| whole.iter().all(|&j| j >= k || origin(j) != origin(k)))
            .collect();
        let mut numbered = self.numbered(stem, &free);
        numbered.retain(|&k| self.variables[k].name != stem);
        // Beside y, y1 and y2 are its branches.
        if stem != "x" && stem != "t" && !whole.is_empty() {
            numbered.clear();
        }
        if whole.len() + usize::from(!numbered.is_empty()) > 1 {
            let names = whole.iter().chain(&numbered).map(|&k| &self.variables[k].name);
            return Err(self.end().fault(phrase::several_choices(listed(names, 10), option)));
        }
        Ok([whole, numbered].concat())
    }

    fn beside(&self, taken: &[usize]) -> Vec<usize> {
        (0..self.variables.len()).filter(|k| !taken.contains(k)).collect()
    }

    /// The same, without the constants.
    fn drawn_beside(&self, taken: &[usize]) -> Vec<usize> {
        self.beside(taken)
            .into_iter()
            .filter(|&k| self.variables[k].value.constant().is_none())
            .collect()
    }

    /// Those called by this stem alone or with a number, in the order of those numbers.
    fn numbered(&self, stem: &str, among: &[usize]) -> Vec<usize> {
        // Beside x, x0 is usually x before its noise.
        let lowest = u32::from(self.variables.iter().any(|variable| variable.name == stem));
        let number = |&k: &usize| match self.variables[k].name.strip_prefix(stem)? {
            "" => Some((k, 0)),
            digits => Some((k, digits.parse::<u32>().ok().filter(|&number| number >= lowest)?)),
        };
        let found: Vec<(usize, u32)> = among.iter().filter_map(number).collect();
        sorted_by(&found, |(_, number)| f64::from(number)).into_iter().map(|(k, _)| k).collect()
    }
}
