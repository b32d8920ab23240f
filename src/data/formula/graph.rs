//! The steps of a formula as they are put together, and what is known of each before any point is drawn.

use super::fault::{Place, Result};
use super::program::{Operation, Step};
use super::tokens::tail;
use crate::checks::limits::is_usable;
use crate::messages::phrase;
use crate::mixture::cut::{Bound, OPEN};

/// In Python the meaning of `+`, `^`, `&` and `~` depends on it. Arithmetic gives the later of two types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Bool,
    Integer,
    Float,
}

/// A number for each point, or one for all of them.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// The step that gives it.
    pub step: usize,
    /// Which array holds it. A view of a value has the same number here, and a copy has another.
    pub array: usize,
    /// The length of its array, if the text gives one.
    pub size: Option<usize>,
    pub dtype: Type,
    pub known: Known,
}

#[derive(Clone, Copy, Debug)]
pub enum Known {
    Constant(f64),
    /// A draw with a density between these ends, in either order, perhaps scaled and shifted since.
    Between([f64; 2]),
    /// A range such as 1:3, which may also stand for a list.
    Range {
        start: f64,
        by: f64,
    },
    Nothing,
}

/// An expression that is not yet in the graph.
#[derive(Clone)]
pub enum Term {
    Number(f64),
    /// One value, or the items of a list, each of which is then an argument.
    Values(Vec<Value>),
    Apply(Operation, Vec<Term>),
    /// The same numbers, under another type.
    As(Type, Box<Term>),
}

/// A call that seeds a generator, with the number of steps before it.
pub struct Seed {
    pub function: String,
    pub value: f64,
    pub after: usize,
    pub place: Place,
}

#[derive(Default)]
pub struct Graph {
    pub steps: Vec<Step>,
    /// The draws that their library would make once, for all the points.
    pub single_draws: Vec<usize>,
    pub seeds: Vec<Seed>,
    arrays: usize,
}

impl Graph {
    pub fn add(&mut self, term: Term, place: Place) -> Result<Value> {
        let (operation, terms) = match term {
            Term::Values(values) => return Ok(values[0]),
            Term::As(dtype, term) => return Ok(Value { dtype, ..self.add(*term, place)? }),
            Term::Number(value) => (Operation::Number(value), Vec::new()),
            Term::Apply(operation, terms) => (operation, terms),
        };
        let mut arguments = Vec::new();
        for term in terms {
            match term {
                Term::Values(values) => arguments.extend(values),
                term => arguments.push(self.add(term, place)?),
            }
        }
        let size =
            arguments.iter().try_fold(None, |size, value| common_size(size, value.size, place))?;
        let dtype = match operation {
            Operation::Number(value) if value.fract() == 0.0 => Type::Integer,
            Operation::Arithmetic('/') | Operation::Unary(_) | Operation::Grid => Type::Float,
            _ => arguments.iter().map(|value| value.dtype).max().unwrap_or(Type::Float),
        };
        let known = Known::after(operation, &arguments);
        self.steps.push(match known {
            Known::Constant(value) => {
                Step { operation: Operation::Number(value), arguments: Vec::new(), place }
            }
            _ => Step {
                operation,
                arguments: arguments.iter().map(|value| value.step).collect(),
                place,
            },
        });
        Ok(self.copy(Value { step: self.steps.len() - 1, array: 0, size, dtype, known }))
    }

    pub fn copy(&mut self, value: Value) -> Value {
        self.arrays += 1;
        Value { array: self.arrays, ..value }
    }

    /// These steps and all that they need, each once and after its arguments, from left to right.
    pub fn ancestors(&self, steps: &[usize]) -> Vec<usize> {
        self.ancestors_up_to(steps, None)
    }

    /// The same, without looking behind the step `last`.
    fn ancestors_up_to(&self, steps: &[usize], last: Option<usize>) -> Vec<usize> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.steps.len()]);
        let mut stack: Vec<_> = steps.iter().rev().map(|&step| (step, false)).collect();
        while let Some((step, is_ready)) = stack.pop() {
            if is_ready {
                order.push(step);
            } else if !std::mem::replace(&mut is_seen[step], true) && Some(step) != last {
                stack.push((step, true));
                stack.extend(self.steps[step].arguments.iter().rev().map(|&step| (step, false)));
            }
        }
        order
    }

    /// The draws and the grids that these steps depend on.
    pub fn sources(&self, steps: &[usize]) -> Vec<usize> {
        let mut sources = self.ancestors(steps);
        sources.retain(|&k| self.is_source(k));
        sources
    }

    pub fn is_source(&self, step: usize) -> bool {
        matches!(self.steps[step].operation, Operation::Draw(_) | Operation::Grid)
    }

    pub fn is_draw(&self, step: usize) -> bool {
        matches!(self.steps[step].operation, Operation::Draw(_))
    }

    /// Refuses columns whose points are tied to each other in their library, since ours are drawn one at a time.
    pub fn check_independent(&self, columns: &[usize], has_arrays: bool) -> Result<()> {
        let needed = self.ancestors(columns);
        if let Some(&step) = self.single_draws.iter().find(|k| has_arrays && needed.contains(k)) {
            return Err(self.steps[step].place.fault(phrase::single_draw()));
        }
        // A sorted array is parted from the draws behind it, and lines up with any other that is in order.
        if let Some(&sort) =
            needed.iter().find(|&&k| matches!(self.steps[k].operation, Operation::Sort))
        {
            let behind = self.sources(&[sort]);
            let is_tied = |k: &usize| {
                matches!(self.steps[*k].operation, Operation::Sort | Operation::Grid)
                    || behind.contains(k)
            };
            if self.ancestors_up_to(columns, Some(sort)).iter().any(is_tied) {
                return Err(self.steps[sort].place.fault(phrase::not_point_by_point("sort")));
            }
        }
        // The same seed gives the same numbers again.
        let draws = needed.iter().filter(|&&k| self.is_draw(k));
        let [first, last] = [draws.clone().min(), draws.max()].map(|step| *step.unwrap_or(&0));
        for (i, seed) in self.seeds.iter().enumerate().filter(|(_, seed)| seed.after <= last) {
            // Two generators that are made one after the other may both be in use.
            let is_twin = |other: &Seed| {
                !tail(&seed.function).ends_with("seed")
                    && !(other.after..seed.after).any(|k| self.is_draw(k))
            };
            let is_same =
                |other: &&Seed| other.function == seed.function && other.value == seed.value;
            if self.seeds[..i]
                .iter()
                .rfind(is_same)
                .is_some_and(|other| seed.after > first || (first < last && is_twin(other)))
            {
                return Err(seed.place.fault(phrase::repeated_seed()));
            }
        }
        Ok(())
    }
}

pub fn common_size(
    one: Option<usize>,
    other: Option<usize>,
    place: Place,
) -> Result<Option<usize>> {
    match one.zip(other) {
        Some((one, other)) if one != other => Err(place.fault(phrase::other_sizes(one, other))),
        _ => Ok(one.or(other)),
    }
}

impl Known {
    /// What an operation gives for such arguments.
    fn after(operation: Operation, arguments: &[Value]) -> Self {
        let constants: Option<Vec<f64>> = arguments.iter().map(|value| value.constant()).collect();
        let moved = |ends: [f64; 2], pair: &dyn Fn(f64) -> [f64; 2]| {
            Self::Between(ends.map(|end| operation.apply(&pair(end)).unwrap_or(f64::NAN)))
        };
        match (operation, constants) {
            (Operation::Sort, _) => arguments[0].known,
            (Operation::Draw(draw), Some(all)) => {
                (draw.range)(&all).map_or(Self::Nothing, Self::Between)
            }
            (Operation::Grid, Some(ends)) => Self::Between([ends[0], ends[1]]),
            (_, Some(all)) => operation.apply(&all).map_or(Self::Nothing, Self::Constant),
            (Operation::Arithmetic(sign), None) => match (arguments[0].known, arguments[1].known) {
                (Self::Between(ends), Self::Constant(b)) => moved(ends, &|a| [a, b]),
                (Self::Constant(a), Self::Between(ends)) if sign != '/' => moved(ends, &|b| [a, b]),
                _ => Self::Nothing,
            },
            _ => Self::Nothing,
        }
    }
}

impl Value {
    pub fn constant(self) -> Option<f64> {
        if let Known::Constant(value) = self.known { Some(value) } else { None }
    }

    /// Its value, if it is one number and no array.
    pub fn number(self) -> Option<f64> {
        self.constant().filter(|_| self.size.is_none())
    }

    pub fn bound(self) -> Bound {
        let is_end = |end: f64| end.is_infinite() || is_usable(end);
        match self.known {
            Known::Between([a, b]) if a != b && is_end(a) && is_end(b) => [a.min(b), a.max(b)],
            _ => OPEN,
        }
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::Values(vec![value])
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}
