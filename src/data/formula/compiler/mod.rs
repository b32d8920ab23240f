//! Goes through a text's statements once, and puts the steps for one point together.
//!
//! A call of one of the text's own functions is replaced by that function's steps, so nothing is left to run.

mod clues;
mod expansion;
mod expressions;
mod lines;

use super::cell::{Cell, Clue, Shown};
use super::dialect::Dialect;
use super::fault::{Place, Result};
use super::graph::Graph;
use super::scope::Scope;
use super::statements::{Assignment, Statement, statements};
use super::tokens::tokens;
use crate::checks::limits;
use crate::messages::phrase;

/// How many points a formula gives by default.
pub const POINTS: usize = 1000;
/// How deep brackets and calls of the text's own functions may nest, all told. The stack has room for this.
const DEEPEST: usize = 6 * limits::FORMULA_DEPTH;

struct Compiler {
    scope: Scope,
    graph: Graph,
    /// The step of each assignment so far.
    assigned: Vec<usize>,
    clues: Vec<Clue<Shown>>,
    /// Where each statement starts that was skipped.
    skipped: Vec<Place>,
    /// Where each function is defined that is being called.
    calling: Vec<Place>,
    depth: usize,
    /// The tokens and the arguments that have been gone through, counting a function's at each call.
    work: usize,
}

pub fn compile(text: &str) -> Result<Cell> {
    limits::check(
        phrase::formula_characters(),
        text.chars().count() as u64,
        limits::FORMULA_LENGTH,
    )?;
    let statements = statements(tokens(text))?;
    let lines: Vec<&Statement> = statements.iter().flat_map(Statement::flattened).collect();
    let assignments = lines.iter().filter_map(|line| Assignment::of(&line.tokens));
    let names: Vec<String> =
        assignments.flat_map(|one| one.names()).map(|(name, _)| name.to_owned()).collect();
    let dialect = Dialect::of(&lines, &names);
    let mut compiler = Compiler {
        scope: Scope::new(dialect, names),
        graph: Graph::default(),
        assigned: Vec::new(),
        clues: Vec::new(),
        skipped: Vec::new(),
        calling: Vec::new(),
        depth: 0,
        work: 0,
    };
    compiler.block(&statements)?;
    compiler.run_by_itself(&lines)?;
    let mut cell = Cell::new(dialect, compiler.graph, compiler.assigned, compiler.scope.globals());
    compiler.clues.into_iter().for_each(|clue| cell.add(clue));
    let is_skipped = |line: &usize| {
        let spans = |one: &&&Statement| {
            (one.tokens[0].place.line..=one.tokens[one.tokens.len() - 1].place.line).contains(line)
        };
        let mut on_it = lines.iter().filter(spans).peekable();
        on_it.peek().is_some() && on_it.all(|one| compiler.skipped.contains(&one.tokens[0].place))
    };
    cell.skipped = (1..=text.lines().count()).filter(is_skipped).collect();
    Ok(cell)
}

impl Compiler {
    /// Each of twenty functions may call the one before it twice, so the length of the text is no bound on its work.
    fn count(&mut self, work: usize, place: Place) -> Result<()> {
        self.work += work;
        match self.work + self.graph.steps.len() > limits::FORMULA_EXPANSION {
            true => Err(place.fault(phrase::expands_too_far(limits::FORMULA_EXPANSION))),
            false => Ok(()),
        }
    }

    fn nested<T>(&mut self, place: Place, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= DEEPEST {
            return Err(place.fault(phrase::nested_too_deep(limits::FORMULA_DEPTH)));
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }
}
