//! Which variables their names mark as the inputs, and which as the targets.

use super::cell::Variable;
use super::fault::{Place, Result};
use super::tokens::is_among;
use crate::math::statistics::sorted_by;
use crate::messages::phrase;
use crate::messages::words::listed;

/// What tutorials call their data, where ? is its letter.
const FORMS: &str =
    "? ?s ?_data ?data data_? ?_train ?.train ?train train_? ?_tensor ?_np ?_obs ?_inv";
/// Their words for an input, and for a target.
const WORDS: [(&str, &str); 4] =
    [("x", "inputs"), ("x", "features"), ("y", "targets"), ("y", "labels")];
/// The letters of a target. The first that some variable has is taken.
const TARGETS: [&str; 3] = ["t", "y", "theta"];

/// The positions of the inputs, and of the targets.
pub type Columns = [Vec<usize>; 2];

fn has_stem(name: &str, stem: &str) -> bool {
    let name = name.to_ascii_lowercase();
    FORMS.split(' ').any(|form| form.replace('?', stem) == name) || WORDS.contains(&(stem, &name))
}

pub fn is_input(name: &str) -> bool {
    has_stem(name, "x")
}

pub fn is_target(name: &str) -> bool {
    TARGETS.iter().any(|stem| has_stem(name, stem))
}

/// Whether a parameter is called as the number of points is: `n`, `n_samples`, `num_points` or `size`.
pub fn is_number_of_points(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    is_among(&name, "n num size count")
        || ["sample", "point", "data", "obs", "train"]
            .iter()
            .any(|word| name.starts_with('n') && name.contains(word) && !name.starts_with("noise"))
}

pub struct Naming<'a> {
    pub variables: &'a [Variable],
    /// Where a question about them is asked.
    pub place: Place,
}

impl Naming<'_> {
    /// In plain arithmetic: x, x1, x2, … and t, t1, t2, …. With no t, the `last` variable or, if that is an input, the
    /// only other one. Those that are `given` stay.
    pub fn of_arithmetic(&self, given: &Columns, last: Option<usize>) -> Columns {
        let or = |given: &[usize], found: Vec<usize>| {
            if given.is_empty() { found } else { given.to_vec() }
        };
        let inputs = or(&given[0], self.numbered("x", &self.beside(&given[1])));
        let others = self.beside(&inputs);
        let step = |k: usize| self.variables[k].value.step;
        let only = if let [only] = others[..] {
            Some(only)
        } else {
            last.filter(|&last| inputs.iter().all(|&k| step(k) != step(last)))
        };
        let targets = or(&or(&given[1], self.numbered("t", &others)), only.into_iter().collect());
        [inputs, targets]
    }

    /// By the names that tutorials use. A side that no name marks is empty.
    pub fn of_cell(&self, given: &Columns) -> Result<Columns> {
        let [mut inputs, mut targets] = given.clone();
        if inputs.is_empty() {
            inputs = self.with_stem("x", &targets, "x")?;
        }
        for stem in TARGETS {
            if targets.is_empty() {
                targets = self.with_stem(stem, &inputs, "t")?;
            }
        }
        Ok([inputs, targets])
    }

    /// The one array with this stem, or its numbered ones. Where that leaves a choice, the error asks for `option`.
    fn with_stem(&self, stem: &str, taken: &[usize], option: &str) -> Result<Vec<usize>> {
        let free = self.drawn_beside(taken);
        let all: Vec<usize> =
            free.iter().copied().filter(|&k| has_stem(&self.variables[k].name, stem)).collect();
        // A tensor that is made from an array is the same data.
        let step = |k: usize| self.variables[k].value.step;
        let whole: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&k| all.iter().all(|&j| j >= k || step(j) != step(k)))
            .collect();
        let mut numbered = self.numbered(stem, &free);
        numbered.retain(|&k| self.variables[k].name != stem);
        // Beside y, y1 and y2 are its branches.
        if stem != "x" && stem != "t" && !whole.is_empty() {
            numbered.clear();
        }
        if whole.len() + usize::from(!numbered.is_empty()) > 1 {
            let names = whole.iter().chain(&numbered).map(|&k| &self.variables[k].name);
            return Err(self.place.fault(phrase::several_choices(listed(names, 10), option)));
        }
        Ok([whole, numbered].concat())
    }

    fn beside(&self, taken: &[usize]) -> Vec<usize> {
        (0..self.variables.len()).filter(|k| !taken.contains(k)).collect()
    }

    /// The same, without the constants.
    pub fn drawn_beside(&self, taken: &[usize]) -> Vec<usize> {
        self.beside(taken)
            .into_iter()
            .filter(|&k| self.variables[k].value.constant().is_none())
            .collect()
    }

    /// Those called by this stem alone or with a number, in the order of those numbers.
    pub fn numbered(&self, stem: &str, among: &[usize]) -> Vec<usize> {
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
