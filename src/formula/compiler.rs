//! From a tree to operations. Whatever does not work point by point is refused here.

use super::binding::filled;
use super::calls::Expansion;
use super::parser::{Node, Tree};
use super::primitives::primitive;
use super::program::Operation;
use super::scope::{Meaning, Scope};
use super::tokens::Place;
use super::value::{Known, Value};
use crate::error::Result;
use crate::limits;
use crate::phrase;
use crate::words::excerpt;

/// A size is compiled to be known, and may hold calls with sizes. No cell comes near this many steps of that.
const MOST_STEPS: usize = 20_000;
/// A range such as 1:3 may stand for a list of at most this many numbers.
const LONGEST_LIST: usize = 100;

#[derive(Default)]
pub struct Compiler {
    pub scope: Scope,
    /// Each operation, and where it stands.
    pub program: Vec<(Operation, Place)>,
    /// Whether the text has more than the plain language, as a cell from a notebook has.
    pub is_cell: bool,
    /// Whether anything has a size, and the first draw of a library that has none, and so is one number for all points.
    pub has_arrays: bool,
    pub single_draw: Option<Place>,
    /// Where an array is sorted, and whether another is in order too.
    pub sorted: Option<Place>,
    pub ordered_arrays: usize,
    steps: usize,
}

impl Compiler {
    /// Adds the operations that put a tree's value on the stack.
    pub fn compile(&mut self, tree: &Tree) -> Result<Value> {
        let place = tree.place;
        self.count_step(place)?;
        if let Some(Expansion { tree, size, is_of_library }) = self.expand(tree)? {
            let start = self.program.len();
            let value = self.compile(&tree)?;
            let size = self.common_size(value.size, size, place)?;
            let draws = |(operation, at): &(Operation, Place)| {
                *at == place && matches!(operation, Operation::Draw(_))
            };
            if is_of_library && size.is_none() && self.program[start..].iter().any(draws) {
                self.single_draw.get_or_insert(place);
            }
            return Ok(Value { size, ..value });
        }
        match &tree.node {
            Node::Number(value) => self.emit(Operation::Number(*value), &[], place),
            Node::Name(name) => match self.scope.get(name) {
                Some(&Meaning::Variable(position)) => {
                    self.program.push((Operation::Load(position), place));
                    Ok(self.scope.variables[position].value)
                }
                _ => Err(self.scope.unknown(name, false, place)),
            },
            Node::Chain(first, rest) => {
                rest.iter().try_fold(self.compile(first)?, |left, (operator, right)| {
                    self.is_cell |= !["+", "-", "*", "/", "^"].contains(operator);
                    let arguments = [left, self.compile(right)?];
                    self.emit(
                        primitive(operator, 2).expect("each operator is one"),
                        &arguments,
                        right.place,
                    )
                })
            }
            Node::Primitive(name, arguments) => self.primitive(name, arguments, place),
            Node::Index(base, indices) => self.index(base, indices, place),
            Node::Quote(text) => Err(place.fault(phrase::not_numbers(excerpt(text, 30)))),
            _ => Err(place.fault(phrase::no_lists())),
        }
    }

    fn count_step(&mut self, place: Place) -> Result<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            Err(place.fault(phrase::nested_too_deep(limits::FORMULA_DEPTH)))
        } else {
            Ok(())
        }
    }

    fn emit(&mut self, operation: Operation, arguments: &[Value], place: Place) -> Result<Value> {
        let size = arguments
            .iter()
            .try_fold(None, |size, value| self.common_size(size, value.size, place))?;
        self.ordered_arrays += usize::from(matches!(operation, Operation::Grid));
        self.program.push((operation, place));
        Ok(Value { known: Known::after(operation, arguments), size, origin: self.program.len() })
    }

    fn common_size(
        &mut self,
        one: Option<usize>,
        other: Option<usize>,
        place: Place,
    ) -> Result<Option<usize>> {
        self.has_arrays |= one.or(other).is_some();
        match one.zip(other) {
            Some((one, other)) if one != other => Err(place.fault(phrase::other_sizes(one, other))),
            _ => Ok(one.or(other)),
        }
    }

    /// What a tree's value would be. It adds no operation.
    pub fn peek(&mut self, tree: &Tree) -> Result<Value> {
        let (start, ordered) = (self.program.len(), self.ordered_arrays);
        let value = self.compile(tree);
        self.program.truncate(start);
        self.ordered_arrays = ordered;
        value
    }

    /// A tree's value, if that is one number for the whole cell.
    pub fn number(&mut self, tree: &Tree) -> Result<Option<f64>> {
        self.peek(tree).map(|value| value.constant().filter(|_| value.size.is_none()))
    }

    /// The items of a tree that is a list.
    pub fn list(&mut self, tree: &Tree) -> Result<Option<Vec<Tree>>> {
        self.count_step(tree.place)?;
        match (self.expand(tree)?, &tree.node) {
            (Some(expansion), _) => self.list(&expansion.tree),
            (_, Node::List(items)) => Ok(Some(items.clone()).filter(|items| !items.is_empty())),
            _ => Ok(None),
        }
    }

    /// The same, where a short range such as 1:3 is a list too.
    pub fn items(&mut self, tree: &Tree) -> Result<Option<Vec<Tree>>> {
        let Some(Node::Primitive(name, arguments)) =
            self.expand(tree)?.map(|expansion| expansion.tree.node)
        else {
            return self.list(tree);
        };
        let range = if name == "range" { Some(self.range(&arguments, tree.place)?) } else { None };
        let item = |i: usize, start: f64, step: f64| Tree {
            node: Node::Number(start + step * i as f64),
            place: tree.place,
        };
        let short = range.filter(|&(.., count)| count <= LONGEST_LIST);
        Ok(short.map(|(start, step, count)| (0..count).map(|i| item(i, start, step)).collect()))
    }

    /// The start, the step and the length of a range.
    fn range(&mut self, arguments: &[Tree], place: Place) -> Result<(f64, f64, usize)> {
        let numbers: Option<Vec<f64>> =
            arguments.iter().map(|tree| self.number(tree)).collect::<Result<_>>()?;
        match numbers.as_deref() {
            Some(&[start, stop, step]) if (stop - start) / step > 0.0 => {
                Ok((start, step, ((stop - start) / step).ceil() as usize))
            }
            _ => Err(place.fault(phrase::empty_range())),
        }
    }

    fn primitive(&mut self, name: &str, arguments: &[Tree], place: Place) -> Result<Value> {
        let number = |value| Tree { node: Node::Number(value), place };
        match name {
            "len" => {
                let length = self.list(&arguments[0])?.map_or_else(
                    || self.peek(&arguments[0]).map(|value| value.size),
                    |items| Ok(Some(items.len())),
                )?;
                self.compile(&number(length.ok_or_else(|| place.fault(phrase::no_size()))? as f64))
            }
            "range" => {
                let (start, step, count) = self.range(arguments, place)?;
                let rank =
                    filled(&format!("min(floor(grid(0, {count})), {count} - 1)"), &[], place);
                let value = self.compile(&rank.then("*", number(step)).then("+", number(start)))?;
                Ok(Value { size: self.common_size(Some(count), None, place)?, ..value })
            }
            // Sorting fresh draws only reorders the points. Sorting anything else would part it from its point.
            "sorted" => {
                let start = self.program.len();
                let value = self.compile(&arguments[0])?;
                let is_older = |&(operation, _): &(Operation, Place)| matches!(operation, Operation::Load(k) if self.scope.variables[k].value.constant().is_none());
                if self.program[start..].iter().any(is_older) {
                    return Err(place.fault(phrase::not_point_by_point("sort")));
                }
                (self.sorted, self.ordered_arrays) = (Some(place), self.ordered_arrays + 1);
                Ok(value)
            }
            _ => {
                let values =
                    arguments.iter().map(|tree| self.compile(tree)).collect::<Result<Vec<_>>>()?;
                self.emit(
                    primitive(name, values.len()).expect("a test reads every meaning"),
                    &values,
                    place,
                )
            }
        }
    }

    /// An item of a list, the length in a shape, or an array with one more or one less axis.
    fn index(&mut self, base: &Tree, indices: &[Tree], place: Place) -> Result<Value> {
        self.is_cell = true;
        if let (Some(items), [index]) = (self.list(base)?, indices) {
            let number = |value| Tree { node: Node::Number(value), place };
            // R counts from 1, and Python's −1 is the last.
            let position = match self.number(index)? {
                _ if self.scope.is_r => index.clone().then("-", number(1.0)),
                Some(back) if back < 0.0 => number(back + items.len() as f64),
                _ => index.clone(),
            };
            return self.primitive("pick", &[vec![position], items].concat(), place);
        }
        let is_zero = |tree: &Tree| matches!(tree.node, Node::Number(0.0));
        let is_all = |tree: &Tree| matches!(tree.node, Node::All);
        let is_axis = |tree: &Tree| {
            is_all(tree)
                || matches!(&tree.node, Node::Name(name) if name == "None" || name.ends_with("newaxis"))
        };
        match (&base.node, indices) {
            (Node::Method(name, _), [index]) if name == "shape" && is_zero(index) => {
                self.compile(base)
            }
            (_, [first, second]) if is_all(first) && is_zero(second) => self.compile(base),
            _ if indices.iter().all(is_axis) => self.compile(base),
            _ => Err(place.fault(phrase::no_slices())),
        }
    }
}
