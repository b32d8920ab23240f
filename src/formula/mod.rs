//! A forward process, written as text: it is compiled once, and then run for each point.
//!
//! `tokens` and `parser` read the text, `lines` says what each line does, and `compiler` turns a line's calls into
//! a `program`, by the table of `spellings`.

mod binding;
mod calls;
mod columns;
mod compiler;
mod lines;
mod parser;
mod primitives;
mod program;
mod scope;
mod spellings;
mod tokens;
mod value;

use self::columns::Candidates;
use self::program::Operation;
use self::scope::Variable;
use self::tokens::Place;
use crate::error::Result;
use crate::limits;
use crate::math::random::Random;
use crate::mixture::cut::{Bound, OPEN};
use crate::phrase;

#[derive(Clone, Debug)]
pub struct Formula {
    program: Vec<Operation>,
    /// Where each operation stands.
    places: Vec<Place>,
    variables: Vec<Variable>,
    /// The variables that are inputs, and those that are targets, by their positions.
    columns: [Vec<usize>; 2],
    /// The number of points, if the text gives its arrays a size.
    pub points: Option<usize>,
}

/// The variables that differ from point to point, and the lines that have no bearing on them.
#[cfg(feature = "web")]
pub fn outline(text: &str) -> Result<(Vec<String>, Vec<usize>)> {
    let (compiler, skipped) = lines::read(text)?;
    let drawn =
        compiler.scope.variables.into_iter().filter(|variable| variable.value.constant().is_none());
    Ok((drawn.map(|variable| variable.name).collect(), skipped))
}

impl Formula {
    /// `x` and `t` name the inputs and the targets. Left out, they are the variables that are called so.
    pub fn new(text: &str, x: Option<&[String]>, t: Option<&[String]>) -> Result<Self> {
        let (compiler, _) = lines::read(text)?;
        let (program, places): (Vec<Operation>, _) = compiler.program.into_iter().unzip();
        let variables = compiler.scope.variables;
        let last =
            if let Some(&Operation::Store(last)) = program.last() { Some(last) } else { None };
        let columns =
            Candidates { variables: &variables, last, is_cell: compiler.is_cell }.columns(x, t)?;
        let mut sized = columns
            .iter()
            .flatten()
            .filter_map(|&k| Some((variables[k].value.size?, variables[k].place)));
        let points = sized.next().map(|(points, _)| points);
        if let Some((points, (other, place))) =
            points.zip(sized.find(|&(size, _)| Some(size) != points))
        {
            return Err(place.fault(phrase::other_sizes(points, other)));
        }
        Ok(Self { program, places, variables, columns, points })
    }

    /// The names of the inputs, and of the targets.
    pub fn names(&self) -> [Vec<String>; 2] {
        self.columns
            .each_ref()
            .map(|columns| columns.iter().map(|&k| self.variables[k].name.clone()).collect())
    }

    /// The bounds of each target, or none at all.
    pub fn bounds(&self) -> Vec<Bound> {
        let targets: Vec<Bound> =
            self.columns[1].iter().map(|&k| self.variables[k].value.bound()).collect();
        if targets.iter().all(|&bound| bound == OPEN) { Vec::new() } else { targets }
    }

    /// The work in one point.
    pub fn operations(&self) -> usize {
        self.program.len()
    }

    /// Draws this many points, and adds the inputs and the targets of the finite ones to `rows`. `share` says how
    /// far along the grids each lies. If that leaves no rows at all, it names the first variable that was not finite.
    pub fn draw(
        &self,
        points: usize,
        share: &dyn Fn(usize) -> f64,
        random: &mut Random,
        rows: &mut [Vec<f64>; 2],
    ) -> Result<()> {
        limits::check(
            phrase::formula_work(),
            points as u64 * self.operations() as u64,
            limits::FORMULA_WORK,
        )?;
        let (mut values, mut stack) =
            (vec![0.0; self.variables.len()], vec![0.0; self.program.len()]);
        for n in 0..points {
            program::run(&self.program, share(n), &mut values, &mut stack, random)
                .map_err(|position| self.places[position].fault(phrase::impossible_draw()))?;
            if self
                .columns
                .iter()
                .all(|columns| columns.iter().all(|&k| limits::is_usable(values[k])))
            {
                for (rows, columns) in rows.iter_mut().zip(&self.columns) {
                    columns.iter().for_each(|&k| rows.push(values[k]));
                }
            }
        }
        match values
            .iter()
            .position(|&value| !limits::is_usable(value))
            .filter(|_| rows[0].is_empty())
        {
            Some(k) => {
                Err(self.variables[k].place.fault(phrase::no_finite_point(&self.variables[k].name)))
            }
            None => Ok(()),
        }
    }
}
