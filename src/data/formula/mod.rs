//! A forward process, written as text: it is compiled once, and then run for each point.
//!
//! | Stage                       | Files                                                                    |
//! | --------------------------- | ------------------------------------------------------------------------ |
//! | Read the text               | `tokens`, `statements`, `functions`, `parser` and `dialect`              |
//! | Turn it into steps          | `compiler`, with `scope`, `object`, `operators` and `graph`              |
//! | Look a library's call up    | `calls` and `binding`, by the table of `spellings` and its `primitives`  |
//! | Skip what cannot matter     | `effects`                                                                |
//! | Choose inputs and targets   | `columns`, from the `cell`'s `plots`, returns and `names`                |
//! | Run the steps for one point | `program`                                                                |

mod binding;
mod calls;
mod cell;
mod columns;
mod compiler;
mod dialect;
mod effects;
mod fault;
mod functions;
mod graph;
mod names;
mod object;
mod operators;
mod parser;
mod plots;
mod primitives;
mod program;
mod scope;
mod spellings;
mod statements;
mod tokens;

use std::rc::Rc;

use self::cell::Variable;
pub use self::compiler::POINTS;
use self::compiler::compile;
use self::graph::common_size;
use self::program::{Operation, Step};
use crate::checks::limits;
use crate::math::random::Random;
use crate::messages::error::Result;
use crate::messages::phrase;
use crate::mixture::cut::{Bound, OPEN};

#[derive(Clone, Debug)]
pub struct Formula {
    steps: Vec<Step>,
    /// The steps that are worked out anew for each point.
    order: Vec<usize>,
    variables: Vec<Variable>,
    /// The variables that are inputs, and those that are targets, by their positions.
    columns: [Vec<usize>; 2],
    /// The number of points, if the text gives its arrays a size.
    pub points: Option<usize>,
}

/// The variables that differ from point to point, and the lines that have no bearing on them.
#[cfg(feature = "web")]
pub fn outline(text: &str) -> Result<(Vec<String>, Vec<usize>)> {
    let cell = compile(text).map_err(Rc::unwrap_or_clone)?;
    let drawn = cell.variables.into_iter().filter(|variable| variable.value.constant().is_none());
    Ok((drawn.map(|variable| variable.name).collect(), cell.skipped))
}

impl Formula {
    /// `x` and `t` name the inputs and the targets. Left out, they follow from what the text does.
    pub fn new(text: &str, x: Option<&[String]>, t: Option<&[String]>) -> Result<Self> {
        let cell = compile(text).map_err(Rc::unwrap_or_clone)?;
        let columns = columns::columns(&cell, x, t).map_err(Rc::unwrap_or_clone)?;
        let chosen = cell.steps(&columns.concat());
        cell.graph.check_independent(&chosen, cell.has_arrays()).map_err(Rc::unwrap_or_clone)?;
        let mut order = cell.graph.ancestors(&[cell.assigned, chosen].concat());
        let (steps, variables) = (cell.graph.steps, cell.variables);
        order.retain(|&k| !matches!(steps[k].operation, Operation::Number(_)));
        let mut sized = columns.iter().flatten().map(|&k| &variables[k]);
        let points = sized
            .try_fold(None, |size, column| common_size(size, column.value.size, column.place))
            .map_err(Rc::unwrap_or_clone)?;
        Ok(Self { steps, order, variables, columns, points })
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
        self.order.iter().map(|&k| self.steps[k].arguments.len()).sum::<usize>().max(1)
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
        let constant =
            |step: &Step| if let Operation::Number(value) = step.operation { value } else { 0.0 };
        let widest = self.steps.iter().map(|step| step.arguments.len()).max().unwrap_or(0);
        let mut results: Vec<f64> = self.steps.iter().map(constant).collect();
        let mut arguments = vec![0.0; widest];
        let step = |&k: &usize| self.variables[k].value.step;
        let columns: Vec<(usize, usize)> = (0..2)
            .flat_map(|side| self.columns[side].iter().map(move |k| (side, step(k))))
            .collect();
        for n in 0..points {
            program::run(&self.steps, &self.order, share(n), &mut results, &mut arguments, random)
                .map_err(|place| place.error(phrase::impossible_draw()))?;
            if columns.iter().all(|&(_, step)| limits::is_usable(results[step])) {
                for &(side, step) in &columns {
                    rows[side].push(results[step]);
                }
            }
        }
        let is_lost = |variable: &&Variable| {
            rows[0].is_empty() && !limits::is_usable(results[variable.value.step])
        };
        match self.variables.iter().find(is_lost) {
            Some(Variable { name, place, .. }) => Err(place.error(phrase::no_finite_point(name))),
            None => Ok(()),
        }
    }
}
