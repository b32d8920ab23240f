//! Operators and indices, as far as their meaning depends on the language.

use super::dialect::Language;
use super::fault::{Place, Result};
use super::graph::{Graph, Term, Type, Value};
use super::object::{Argument, Object};
use super::primitives::{number, operator, pick};
use crate::messages::phrase;

/// `a sign b`, unless Python would make something else of it than arithmetic does.
pub fn operation(sign: &str, [a, b]: [Value; 2], language: Language, place: Place) -> Result<Term> {
    let fault = match (sign, a.dtype.max(b.dtype)) {
        _ if language != Language::Python => None,
        ("^", Type::Bool | Type::Integer) => Some(phrase::exclusive_or()),
        ("+", Type::Bool) => Some(phrase::sum_of_conditions()),
        ("&" | "|", Type::Integer | Type::Float) => Some(phrase::bitwise(sign)),
        ("~", _) if a.dtype != Type::Bool => Some(phrase::bitwise(sign)),
        _ => None,
    };
    fault.map_or_else(|| Ok(operator(sign, a.into(), b.into())), |fault| Err(place.fault(fault)))
}

/// The values of a list to choose from. Arrays in it would be pooled, or make a matrix.
pub fn choices(items: &[Argument]) -> Result<Vec<Value>> {
    let single = |item: &Argument| match item.value()? {
        Value { size: Some(_), .. } => Err(item.place.fault(phrase::no_lists())),
        value => Ok(value),
    };
    items.iter().map(single).collect()
}

/// The item of a list under a name, at a position, or at a position for each point.
pub fn item(
    graph: &mut Graph,
    list: &Object,
    index: &Object,
    language: Language,
    place: Place,
) -> Result<Object> {
    let items = list.items();
    if let Object::Text(key) = index {
        return list.entry(key).cloned().ok_or_else(|| place.fault(phrase::not_set(key)));
    }
    let index = index.value(place)?;
    // R counts from 1, and Python's −1 is the last. In both, an array of conditions picks out some of the items.
    let first = if language == Language::R { 1.0 } else { 0.0 };
    match index.number() {
        Some(given) => {
            let position =
                given - first + if given < 0.0 && first == 0.0 { items.len() as f64 } else { 0.0 };
            let item = items.get(position as usize).filter(|_| position >= 0.0);
            item.map(|item| item.object.clone()).ok_or_else(|| place.fault(phrase::no_slices()))
        }
        None if index.dtype == Type::Bool && index.size.is_some() => {
            Err(place.fault(phrase::no_slices()))
        }
        None => {
            let term = pick(Term::from(index) - number(first), Term::Values(choices(items)?));
            graph.add(term, place).map(Object::Value)
        }
    }
}
