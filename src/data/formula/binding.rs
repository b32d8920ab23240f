//! Matches the arguments of a call to the parameters of one of its spellings.

use std::rc::Rc;

use super::dialect::Language;
use super::fault::{Place, Result};
use super::graph::{Graph, Known, Type, Value};
use super::object::{Argument, Builtin, Object};
use super::operators::choices;
use super::primitives::number;
use super::scope::Scope;
use super::spellings::{Parameter, SYNONYMS, Spelling};
use super::tokens::{is_among, tail};
use crate::messages::phrase;
use crate::messages::words::excerpt;

/// Keywords that any call may have, and that change no number.
const IDLE_KEYWORDS: &str = "device requires_grad generator validate_args";
/// A range such as 1:3 may stand for a list of at most this many numbers.
const LONGEST_LIST: usize = 100;
/// A number that may be a size is taken for one from here on. The 25 of `normal(0, 0,25)` is below it.
pub const LIKELY_SIZE: f64 = 100.0;

pub struct Call<'a> {
    pub graph: &'a mut Graph,
    pub scope: &'a Scope,
    pub function: &'a Builtin,
    pub arguments: &'a [Argument],
    pub place: Place,
}

/// The arguments as a row takes them.
#[derive(Default)]
pub struct Matched {
    /// The values of each parameter that the meaning takes.
    pub values: Vec<Vec<Value>>,
    /// The list that was given for a number or a list.
    pub list: Option<Rc<[Argument]>>,
    pub size: Option<usize>,
    pub dtype: Option<Type>,
}

/// The arguments for each of these parameters: keywords go by name, and the others to the free ones in turn.
///
/// There are none if an argument is left over. The parameter at `rest` takes any number.
pub fn bind<'a>(
    names: &[&str],
    rest: Option<usize>,
    arguments: &[&'a Argument],
) -> Option<Vec<Vec<&'a Argument>>> {
    let mut bound = vec![Vec::new(); names.len()];
    for &argument in arguments {
        if let Some(keyword) = &argument.keyword {
            bound[names.iter().position(|name| name == keyword)?].push(argument);
        }
    }
    for &argument in arguments.iter().filter(|argument| argument.keyword.is_none()) {
        let free = (0..names.len()).find(|&k| bound[k].is_empty() || Some(k) == rest)?;
        bound[free].push(argument);
    }
    (0..names.len()).all(|k| bound[k].len() <= 1 || Some(k) == rest).then_some(bound)
}

impl Call<'_> {
    /// The arguments as this row takes them, if they fit it.
    pub fn fit(&mut self, row: &Spelling) -> Result<Option<Matched>> {
        let mut parameters = row.parameters.to_vec();
        if self.arguments.iter().any(|argument| argument.keyword.as_deref() == Some("dtype")) {
            parameters.push(Parameter::Dtype);
        }
        let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name()).collect();
        let renamed = |argument: &Argument| {
            let mut argument = argument.clone();
            if let Some(keyword) =
                argument.keyword.as_mut().filter(|keyword| !names.contains(&&keyword[..]))
            {
                let synonym = SYNONYMS.iter().find(|(other, _)| other == keyword);
                *keyword = synonym.map_or(keyword.clone(), |(_, name)| (*name).to_owned());
            }
            argument
        };
        let arguments: Vec<Argument> = self.arguments.iter().map(renamed).collect();
        let counts = |argument: &&Argument| {
            !argument.keyword.as_ref().is_some_and(|keyword| is_among(keyword, IDLE_KEYWORDS))
        };
        let rest = parameters
            .iter()
            .position(|one| matches!(one, Parameter::Several | Parameter::Shape(_)));
        let Some(bound) = bind(&names, rest, &arguments.iter().filter(counts).collect::<Vec<_>>())
        else {
            return Ok(None);
        };
        let mut fit = Matched::default();
        for (parameter, mut given) in parameters.into_iter().zip(bound) {
            given.retain(|argument| !matches!(argument.object, Object::None));
            if !self.take(parameter, &given, &mut fit)? {
                return Ok(None);
            }
        }
        Ok(Some(fit))
    }

    /// Adds a parameter's arguments to `fit`, and gives whether they are what it takes.
    fn take(
        &mut self,
        parameter: Parameter,
        given: &[&Argument],
        fit: &mut Matched,
    ) -> Result<bool> {
        let values = match (parameter, given) {
            (Parameter::Ignored(_), _) => return Ok(true),
            (
                Parameter::Size(_) | Parameter::Shape(_) | Parameter::Fixed(..) | Parameter::Dtype,
                [],
            ) => return Ok(true),
            (Parameter::Or(_, default), []) => vec![self.graph.add(number(default), self.place)?],
            (Parameter::Points(_, default), []) => {
                fit.size = Some(default as usize);
                vec![self.graph.add(number(default), self.place)?]
            }
            (_, []) | (Parameter::Several, [_]) => return Ok(false),
            (Parameter::Fixed(_, only), [one, ..]) => {
                return Ok(one.value()?.number() == Some(only));
            }
            (Parameter::Dtype, [one, ..]) => {
                return dtype(one).map(|dtype| fit.dtype = dtype).map(|()| true);
            }
            (Parameter::Like(_), [one, ..]) => {
                let like = one.value()?;
                fit.size = like.size;
                // Its type would cut a fraction off, and a range of whole numbers may have either type.
                let is_fraction = |argument: &Argument| {
                    argument.value().is_ok_and(|value| {
                        value.number().is_some_and(|number| number.fract() != 0.0)
                    })
                };
                return Ok(like.dtype == Type::Float || !self.arguments.iter().any(is_fraction));
            }
            (Parameter::Size(_) | Parameter::Shape(_) | Parameter::Points(..), [one, ..]) => {
                let Some(size) = self.size(given)? else { return Ok(false) };
                fit.size = size;
                match parameter {
                    Parameter::Points(..) => vec![one.value()?],
                    _ => return Ok(true),
                }
            }
            (
                Parameter::Any(_) | Parameter::Array(_),
                [Argument { object: Object::List(items), .. }],
            ) => {
                fit.list = Some(items.clone());
                return Ok(true);
            }
            (Parameter::List(_), [one, ..]) => self.list(one)?,
            (Parameter::Count(_), [one]) if !is_count(one) => return Ok(false),
            (Parameter::Array(_), [one]) if one.value()?.number().is_some() => return Ok(false),
            _ => given.iter().map(|argument| argument.value()).collect::<Result<_>>()?,
        };
        fit.values.push(values);
        Ok(fit.values.iter().all(|values| !values.is_empty()))
    }

    /// The items of a list or of a short range. Anything else has none.
    fn list(&mut self, argument: &Argument) -> Result<Vec<Value>> {
        match argument.object {
            Object::List(ref items) => choices(items),
            Object::Value(Value {
                known: Known::Range { start, by },
                size: Some(count @ ..=LONGEST_LIST),
                ..
            }) => (0..count)
                .map(|i| self.graph.add(number(start + by * i as f64), self.place))
                .collect(),
            _ => argument.value().map(|_| Vec::new()),
        }
    }

    /// The number of points in a shape, unless it is no shape. One of 1, or of −1 for "as it is", gives no number.
    fn size(&self, given: &[&Argument]) -> Result<Option<Option<usize>>> {
        let shape = match &given[0].object {
            Object::List(items) => items.iter().collect(),
            _ => given.to_vec(),
        };
        let mut lengths = Vec::new();
        for length in shape {
            match length.value()?.number() {
                Some(length) if length.fract() == 0.0 && (length >= 1.0 || length == -1.0) => {
                    lengths.push(length)
                }
                _ => return Ok(None),
            }
        }
        self.check_commas(lengths.iter().product())?;
        lengths.retain(|&length| length != 1.0);
        match lengths[..] {
            [] | [-1.0] => Ok(Some(None)),
            [points] => Ok(Some(Some(points as usize))),
            _ => Err(given[0].place.fault(phrase::several_columns())),
        }
    }

    /// In our own notation a draw needs no size, so `normal(0, 0,5)` has a decimal comma rather than five points.
    fn check_commas(&self, size: f64) -> Result<()> {
        let commas: Vec<Option<Place>> =
            self.arguments.iter().skip(1).map(|argument| argument.tight_comma).collect();
        let stands_out = commas.last().is_some_and(Option::is_some) && commas.contains(&None);
        let is_draw = self
            .function
            .rows
            .iter()
            .any(|row| matches!(row.parameters.last(), Some(Parameter::Size(_))));
        match commas.into_iter().flatten().last() {
            Some(comma)
                if self.scope.is_in(Language::Plain)
                    && is_draw
                    && (size < LIKELY_SIZE || stands_out) =>
            {
                Err(comma.fault(phrase::decimal_comma()))
            }
            _ => Ok(()),
        }
    }
}

pub fn is_count(argument: &Argument) -> bool {
    let number = argument.value().ok().and_then(Value::number);
    number.is_some_and(|count| count >= 1.0 && count.fract() == 0.0)
}

/// The type that an argument names. A device is none.
fn dtype(argument: &Argument) -> Result<Option<Type>> {
    let name = match &argument.object {
        Object::Path(name) | Object::Text(name) => name,
        _ => argument.variable.as_deref().unwrap_or_default(),
    };
    let word = tail(name).to_ascii_lowercase().replace("tensor", "");
    Ok(Some(match word.trim_matches(|c: char| !c.is_alphabetic()) {
        word if is_among(word, "float floatx bfloat half single double longdouble f d") => {
            Type::Float
        }
        word if is_among(word, "int uint intc intp short long longlong i u") => Type::Integer,
        "bool" => Type::Bool,
        word if is_among(word, "cpu cuda mps dev")
            || word.ends_with("device")
            || name.ends_with(".Tensor") =>
        {
            return Ok(None);
        }
        _ => return Err(argument.place.fault(phrase::unknown_type(excerpt(name, 30)))),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::formula::spellings::{Library, Meaning};

    #[test]
    fn every_meaning_takes_the_values_that_its_parameters_give() {
        use Library::*;
        use Parameter::{Any, Array, Count, List, Number, Or, Points, Several};
        let libraries = [Plain, R, NumPy, NumPyRandom, Torch, Distributions, Random, Math, Method];
        for row in libraries.into_iter().flat_map(Library::rows) {
            let is_passed = |one: &&Parameter| {
                matches!(
                    one,
                    Number(_)
                        | Or(..)
                        | Several
                        | List(_)
                        | Count(_)
                        | Array(_)
                        | Any(_)
                        | Points(..)
                )
            };
            let taken: &[usize] = match row.meaning {
                Meaning::Of1(_) | Meaning::Unary(_) | Meaning::Same | Meaning::Cast(_) => &[1],
                Meaning::Copy | Meaning::Length => &[1],
                Meaning::Of2(_) | Meaning::Operator(_) => &[2],
                Meaning::Of3(_) | Meaning::IfElse => &[3],
                Meaning::Of4(_) => &[4],
                Meaning::Range { .. } => &[1, 3],
                _ => &[0],
            };
            assert!(
                taken.contains(&row.parameters.iter().filter(is_passed).count()),
                "{:?}",
                row.names
            );
        }
    }
}
