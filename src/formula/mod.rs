//! A forward process, written as text: it is parsed once, and then run for each point.

mod bounds;
mod parser;
mod program;
mod tokens;

use self::parser::{Parsed, parse};
use self::program::Operation;
use self::tokens::Place;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::Random;
use crate::mixture::cut::{Bound, OPEN};
use crate::phrase;
use crate::words::{listed, quoted};

#[derive(Clone, Debug)]
pub struct Formula {
    program: Vec<Operation>,
    variables: Vec<(String, Place)>,
    /// The variables that are inputs, and those that are targets, by their positions.
    columns: [Vec<usize>; 2],
}

impl Formula {
    /// `x` and `t` name the inputs and the targets. Left out, they are the variables that are called so.
    pub fn new(text: &str, x: Option<&[String]>, t: Option<&[String]>) -> Result<Self> {
        let Parsed { program, variables } = parse(text)?;
        let mut formula = Self { program, variables, columns: Default::default() };
        let (x, t) = (formula.chosen("x", x)?, formula.chosen("t", t)?);
        let inputs = x.unwrap_or_else(|| formula.lettered('x', t.as_deref().unwrap_or_default()));
        let mut targets = t.unwrap_or_else(|| formula.lettered('t', &inputs));
        if targets.is_empty() {
            targets.extend(formula.last_beside(&inputs));
        }
        let end = formula.variables.last().map_or(Place::START, |&(_, place)| place);
        if inputs.is_empty() {
            return Err(end.fault(phrase::no_input()));
        }
        if targets.is_empty() {
            return Err(end.fault(phrase::no_target()));
        }
        formula.columns = [inputs, targets];
        Ok(formula)
    }

    fn chosen(&self, option: &str, names: Option<&[String]>) -> Result<Option<Vec<usize>>> {
        let known = || self.variables.iter().map(|(name, _)| name);
        let position = |name: &String| {
            let expected = || phrase::one_of(listed(known(), 30));
            known()
                .position(|known| known == name)
                .ok_or_else(|| Error::option(option, quoted(name), expected()))
        };
        names.map(|names| names.iter().map(position).collect()).transpose()
    }

    /// The variables called by this letter alone or with a number, in the order of those numbers.
    fn lettered(&self, letter: char, taken: &[usize]) -> Vec<usize> {
        // Beside x, x0 is usually x before its noise.
        let lowest = u32::from(self.variables.iter().any(|(name, _)| name.chars().eq([letter])));
        let number = |variable: usize| match self.variables[variable].0.strip_prefix(letter)? {
            "" => Some(0),
            digits => digits.parse::<u32>().ok().filter(|&number| number >= lowest),
        };
        let free = (0..self.variables.len()).filter(|variable| !taken.contains(variable));
        let (found, numbers): (Vec<usize>, Vec<f64>) =
            free.filter_map(|variable| Some((variable, f64::from(number(variable)?)))).unzip();
        crate::math::statistics::order(&numbers).into_iter().map(|i| found[i]).collect()
    }

    /// The last variable that is set. If that is an input, it is the only other one, or else anyone's guess.
    fn last_beside(&self, inputs: &[usize]) -> Option<usize> {
        let Operation::Store(last) = *self.program.last()? else { return None };
        let others: Vec<usize> =
            (0..self.variables.len()).filter(|other| !inputs.contains(other)).collect();
        if let [only] = others[..] { Some(only) } else { others.contains(&last).then_some(last) }
    }

    /// The names of the inputs, and of the targets.
    pub fn names(&self) -> [Vec<String>; 2] {
        self.columns
            .each_ref()
            .map(|columns| columns.iter().map(|&k| self.variables[k].0.clone()).collect())
    }

    /// The bounds of each target, or none at all.
    pub fn bounds(&self) -> Vec<Bound> {
        let all = bounds::bounds(&self.program, self.variables.len());
        let targets: Vec<Bound> = self.columns[1].iter().map(|&k| all[k]).collect();
        if targets.iter().all(|&bound| bound == OPEN) { Vec::new() } else { targets }
    }

    /// The work in one point.
    pub fn operations(&self) -> usize {
        self.program.len()
    }

    /// Draws this many points, and adds the inputs and the targets of the finite ones to `rows`.
    /// If that leaves no rows at all, it names the first variable that was not finite.
    pub fn draw(&self, points: usize, random: &mut Random, rows: &mut [Vec<f64>; 2]) -> Result<()> {
        limits::check(
            phrase::formula_work(),
            points as u64 * self.operations() as u64,
            limits::FORMULA_WORK,
        )?;
        let (mut values, mut stack) = (vec![0.0; self.variables.len()], Vec::new());
        for _ in 0..points {
            program::run(&self.program, &mut values, &mut stack, random)?;
            if self.columns.iter().flatten().all(|&k| limits::is_usable(values[k])) {
                for (rows, columns) in rows.iter_mut().zip(&self.columns) {
                    rows.extend(columns.iter().map(|&k| values[k]));
                }
            }
        }
        match values
            .iter()
            .position(|&value| !limits::is_usable(value))
            .filter(|_| rows[0].is_empty())
        {
            Some(k) => {
                let (name, place) = &self.variables[k];
                Err(place.fault(phrase::no_finite_point(name)))
            }
            None => Ok(()),
        }
    }
}
