//! A text once it has been read: its variables, and what it plots and returns.

use std::rc::Rc;

use super::dialect::Dialect;
use super::fault::{Place, Result};
use super::graph::{Graph, Value};
use super::object::{Object, Unread};
use super::scope::Binding;

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Where it was last set.
    pub place: Place,
    pub value: Value,
}

/// Points that are plotted or returned.
pub struct Shown {
    /// What the text calls them there.
    pub label: Variable,
    /// The variable of the whole text that held them at the time. Later lines may still add to it.
    pub holder: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Dots,
    Line,
    /// A call gives them, or a list or a data frame holds them.
    Returned,
    /// The same, where the text has given them their names.
    Named,
    /// The function that runs by itself returns them.
    Outcome,
}

/// Something that the text does with its points, which tells which of them are its data.
pub struct Clue<Points> {
    pub kind: Use,
    pub place: Place,
    /// Whether their names say more than their order, as the keys of a dict do.
    pub has_keys: bool,
    /// The error is that of a line which they depend on, and which could not be read.
    pub points: Result<Vec<Points>>,
}

pub struct Cell {
    pub dialect: Dialect,
    pub graph: Graph,
    /// The step of each assignment, in order. The draws are made in this order.
    pub assigned: Vec<usize>,
    pub variables: Vec<Variable>,
    /// The variable that is set last, before any clue adds one.
    pub last: Option<usize>,
    pub unread: Vec<(String, Rc<Unread>)>,
    /// Each with the labels of its points, and the positions of their variables.
    pub clues: Vec<Clue<(Variable, usize)>>,
    /// The lines that were skipped.
    pub skipped: Vec<usize>,
}

impl Cell {
    pub fn new(dialect: Dialect, graph: Graph, assigned: Vec<usize>, globals: &[Binding]) -> Self {
        let (mut variables, mut unread) = (Vec::new(), Vec::new());
        for Binding { name, place, object } in globals {
            match object {
                &Object::Value(value) => {
                    variables.push(Variable { name: name.clone(), place: *place, value })
                }
                Object::Unread(what) => unread.push((name.clone(), what.clone())),
                _ => {}
            }
        }
        let last = (0..variables.len())
            .max_by_key(|&k| (variables[k].place.line, variables[k].place.column));
        Self {
            dialect,
            graph,
            assigned,
            variables,
            last,
            unread,
            clues: Vec::new(),
            skipped: Vec::new(),
        }
    }

    pub fn add(&mut self, Clue { kind, place, has_keys, points }: Clue<Shown>) {
        let points = points.and_then(|all| {
            let sources = self
                .graph
                .sources(&all.iter().map(|shown| shown.label.value.step).collect::<Vec<_>>());
            all.into_iter()
                .map(|shown| Ok((shown.label.clone(), self.variable(shown, &sources)?)))
                .collect()
        });
        self.clues.push(Clue { kind, place, has_keys, points });
    }

    /// The variable that has these points in the end. If none has, they become one.
    fn variable(&mut self, Shown { mut label, holder }: Shown, sources: &[usize]) -> Result<usize> {
        let is_holder = |name: &String| Some(name) == holder.as_ref();
        if let Some((_, unread)) =
            self.unread.iter().find(|(name, unread)| is_holder(name) && unread.holds_points)
        {
            return Err(unread.fault.clone());
        }
        // A name that has since been given to something unrelated no longer stands for them.
        let is_related = |known: &Variable| {
            self.graph.sources(&[known.value.step]).iter().any(|k| sources.contains(k))
        };
        let held =
            self.variables.iter().position(|known| is_holder(&known.name) && is_related(known));
        if let Some(k) =
            held.or(self.variables.iter().position(|known| known.value.step == label.value.step))
        {
            return Ok(k);
        }
        let is_taken = |name: &String| self.variables.iter().any(|known| known.name == *name);
        let names = [
            label.name.clone(),
            format!("{}′", label.name),
            format!("{}′{}", label.name, self.variables.len()),
        ];
        label.name = names.into_iter().find(|name| !is_taken(name)).unwrap_or_default();
        self.variables.push(label);
        Ok(self.variables.len() - 1)
    }

    pub fn steps(&self, variables: &[usize]) -> Vec<usize> {
        variables.iter().map(|&k| self.variables[k].value.step).collect()
    }

    /// The draws and the grids that these variables depend on.
    pub fn sources(&self, variables: &[usize]) -> Vec<usize> {
        self.graph.sources(&self.steps(variables))
    }

    pub fn has_arrays(&self) -> bool {
        self.variables.iter().any(|variable| variable.value.size.is_some())
    }

    pub fn end(&self) -> Place {
        self.variables.last().map_or(Place::START, |variable| variable.place)
    }
}
