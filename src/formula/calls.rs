//! What a call stands for: the first of its spellings that its arguments fit.

use super::binding::{Parameter, bind, filled, spellings, usage};
use super::compiler::Compiler;
use super::parser::{Argument, Node, Tree};
use super::scope::{Meaning, is_plain};
use super::spellings::{AXIS, Spelling, WHOLE};
use super::tokens::Place;
use crate::error::Result;
use crate::phrase;

/// A call with its arguments put into its meaning.
pub struct Expansion {
    pub tree: Tree,
    pub size: Option<usize>,
    /// Whether its library would draw one number, were it given no size.
    pub is_of_library: bool,
}

impl Compiler {
    /// A list or a distribution of plain numbers, with those worked out, which a name can stand for.
    pub fn object(&mut self, tree: &Tree) -> Result<Option<Tree>> {
        let list = self.list(tree)?;
        let mut settled = |tree: &Tree| match self.number(tree)? {
            Some(value) => Ok(Tree { node: Node::Number(value), place: tree.place }),
            None => Err(tree.place.fault(phrase::no_lists())),
        };
        let node = match (list, &tree.node) {
            (Some(items), _) => Node::List(items.iter().map(settled).collect::<Result<_>>()?),
            (_, Node::Call(name, arguments))
                if name.rsplit('.').next().is_some_and(is_distribution) =>
            {
                let each =
                    arguments.iter().map(|(keyword, tree)| Ok((keyword.clone(), settled(tree)?)));
                Node::Call(name.clone(), each.collect::<Result<_>>()?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Tree { node, place: tree.place }))
    }

    /// What a call, a method or the name of an object or a constant stands for.
    pub fn expand(&mut self, tree: &Tree) -> Result<Option<Expansion>> {
        let place = tree.place;
        let (name, arguments) = match &tree.node {
            Node::Call(name, arguments) => (name, &arguments[..]),
            Node::Method(name, arguments) => return self.method(name, arguments, place).map(Some),
            Node::Name(name) => match self.scope.get(name) {
                Some(Meaning::Object(object)) => {
                    return Ok(Some(Expansion {
                        tree: Tree { place, ..object.clone() },
                        size: None,
                        is_of_library: false,
                    }));
                }
                Some(Meaning::Variable(_)) => return Ok(None),
                _ if self.scope.function(name).2.first().is_some_and(is_constant) => {
                    (name, &[][..])
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let (library, own, rows) = self.scope.function(name);
        self.is_cell |= !(is_plain(&own.to_lowercase()) || own.eq_ignore_ascii_case("pi"));
        let expansion = self.call([name, &own], &rows, arguments, place)?;
        Ok(Some(Expansion { is_of_library: library != "plain", ..expansion }))
    }

    fn method(&mut self, name: &str, arguments: &[Argument], place: Place) -> Result<Expansion> {
        self.is_cell = true;
        let receiver = match &arguments[0].1.node {
            Node::Name(variable) if name.ends_with('_') => {
                return Err(place.fault(phrase::changed_in_place(variable)));
            }
            own @ Node::Name(object) => match self.scope.get(object) {
                Some(Meaning::Object(tree)) => tree.node.clone(),
                _ => own.clone(),
            },
            other => other.clone(),
        };
        // A distribution is a draw that is told its size later.
        if let (Node::Call(distribution, own), "sample" | "rsample") = (receiver, name) {
            let size =
                arguments[1..].iter().map(|(_, tree)| (Some("size".to_owned()), tree.clone()));
            let tree = Tree {
                node: Node::Call(distribution, own.into_iter().chain(size).collect()),
                place,
            };
            return Ok(Expansion { tree, size: None, is_of_library: false });
        }
        self.call([name; 2], &spellings("method", name), arguments, place)
    }

    /// By the first of the `rows` that the arguments fit. The function is `written` with its library, and `own` without.
    fn call(
        &mut self,
        [written, own]: [&str; 2],
        rows: &[&Spelling],
        arguments: &[Argument],
        place: Place,
    ) -> Result<Expansion> {
        let mut fault = match rows.first() {
            None => self.scope.unknown(written, true, place),
            Some((.., WHOLE)) => place.fault(phrase::not_point_by_point(written)),
            Some((.., AXIS)) => match arguments {
                // PyTorch takes the larger of two arrays.
                [(None, _), (None, other)]
                    if written.starts_with("torch") && self.number(other)?.is_none() =>
                {
                    return self.call([own; 2], &spellings("*", own), arguments, place);
                }
                _ if self.scope.is_r => {
                    place.fault(phrase::over_all_points(written, format!("p{own}")))
                }
                _ => place.fault(phrase::over_all_points(written, format!("{own}imum"))),
            },
            Some(row) => place.fault(phrase::function_usage(usage(written, row))),
        };
        for row in rows.iter().filter(|row| !row.3.starts_with('!')) {
            let Some(mut parameters) = bind(row, arguments) else { continue };
            let mut meaning = row.3.replace('$', &own.to_lowercase());
            match self.check(&mut parameters, &mut meaning, place) {
                Ok(Some(size)) => {
                    self.is_cell |=
                        size.is_some() || arguments.iter().any(|(keyword, _)| keyword.is_some());
                    return Ok(Expansion {
                        tree: filled(&meaning, &parameters, place),
                        size,
                        is_of_library: true,
                    });
                }
                Ok(None) => {}
                Err(error) => fault = error,
            }
        }
        Err(fault)
    }

    /// The size that the arguments give, unless one of them is not what its parameter's mark asks for.
    fn check(
        &mut self,
        parameters: &mut [Parameter],
        meaning: &mut String,
        place: Place,
    ) -> Result<Option<Option<usize>>> {
        let mut size = None;
        for parameter in parameters {
            let default = parameter.default.map(|default| filled(default, &[], place));
            let Some(value) = parameter.values.first().or(default.as_ref()).cloned() else {
                continue;
            };
            let fits = match parameter.mark {
                '#' if parameter.values.is_empty() => {
                    self.size(&[value])?.map(|found| size = found).is_some()
                }
                '#' => self.size(&parameter.values)?.map(|found| size = found).is_some(),
                '@' => {
                    size = self.peek(&value)?.size;
                    true
                }
                '[' => self.items(&value)?.map(|items| parameter.values = items).is_some(),
                '+' => {
                    self.list(&value)?.is_none()
                        && self
                            .number(&value)?
                            .is_some_and(|count| count >= 1.0 && count.fract() == 0.0)
                }
                '=' => self.number(&value)? == self.number(default.as_ref().unwrap_or(&value))?,
                _ if parameter.name() == "dtype" => {
                    let (Node::Name(name) | Node::Quote(name)) = &value.node else {
                        return Ok(None);
                    };
                    if name.contains("int") || name.to_lowercase().contains("long") {
                        *meaning = format!("trunc({meaning})");
                    } else if name.contains("bool") {
                        *meaning = format!("({meaning}) != 0");
                    }
                    true
                }
                _ => true,
            };
            if !fits {
                return Ok(None);
            }
        }
        Ok(Some(size))
    }

    /// The number of points in a shape, unless it is no shape. One of 1, or of −1 for "as it is", gives no number.
    fn size(&mut self, shape: &[Tree]) -> Result<Option<Option<usize>>> {
        let mut lengths = Vec::new();
        for tree in self.list(&shape[0])?.as_deref().unwrap_or(shape) {
            match self.number(tree)? {
                Some(length) if length.fract() == 0.0 && (length >= 1.0 || length == -1.0) => {
                    lengths.push(length)
                }
                _ => return Ok(None),
            }
        }
        lengths.retain(|&length| length != 1.0);
        match lengths[..] {
            [] | [-1.0] => Ok(Some(None)),
            [points] => Ok(Some(Some(points as usize))),
            _ => Err(shape[0].place.fault(phrase::several_columns())),
        }
    }
}

fn is_constant((_, _, parameters, meaning): &&Spelling) -> bool {
    parameters.is_empty() && !meaning.starts_with('!')
}

/// PyTorch's start with a capital.
fn is_distribution(name: &str) -> bool {
    spellings("torch.distributions", name)
        .iter()
        .any(|row| row.1.split(' ').any(|known| known == name) && row.0 != "*")
}
