//! What each expression stands for. Whatever does not work point by point is a fault here.

use std::rc::Rc;

use super::Compiler;
use crate::data::formula::binding::Call;
use crate::data::formula::calls::refusal;
use crate::data::formula::dialect::Language;
use crate::data::formula::fault::{Place, Result};
use crate::data::formula::graph::Type;
use crate::data::formula::object::{Argument, Builtin, Object};
use crate::data::formula::operators::{item, operation};
use crate::data::formula::parser::{self, Node, Tree, parse};
use crate::data::formula::primitives::{number, typed};
use crate::data::formula::spellings::Library;
use crate::data::formula::tokens::{Token, is_among};
use crate::messages::phrase;

impl Compiler {
    pub(super) fn object(&mut self, tokens: &[Token], may_be_several: bool) -> Result<Object> {
        self.count(tokens.len(), tokens[0].place)?;
        self.evaluate(&parse(tokens, may_be_several, &self.scope)?)
    }

    pub(super) fn evaluate(&mut self, tree: &Tree) -> Result<Object> {
        let place = tree.place;
        self.nested(place, |own| match &tree.node {
            &Node::Number(value, is_integer) => {
                let dtype = if is_integer { Type::Integer } else { Type::Float };
                own.graph.add(typed(dtype, number(value)), place).map(Object::Value)
            }
            Node::Quote(text) => Ok(Object::Text(text.clone())),
            Node::Name(name) => own.named(name, place),
            Node::List(items) => Object::list(own.arguments(items)?),
            Node::Chain(first, rest) => own.chain(first, rest),
            Node::Call(name, arguments) => own.call(name, arguments, place),
            Node::Method(name, arguments) => own.method(name, arguments, place),
            Node::Index(base, indices) => own.index(base, indices, place),
            Node::All => Err(place.fault(phrase::no_slices())),
        })
    }

    fn named(&mut self, name: &str, place: Place) -> Result<Object> {
        let bound = self.scope.get(name);
        if let Some(variable) = bound.filter(|object| !matches!(object, Object::Path(_))) {
            return Ok(variable.clone());
        }
        let full = self.scope.full_name(name);
        Ok(match (bound, self.scope.builtin(name)) {
            (_, Some(constant)) if constant.rows[0].is_constant() => {
                self.builtin(&constant, &[], place)?
            }
            (Some(path), _) => path.clone(),
            _ if is_among(name, "None NULL") => Object::None,
            _ if !self.scope.is_in(Language::Plain)
                && (Library::of_member(&full).is_some() || is_among(name, "int float bool")) =>
            {
                Object::Path(full)
            }
            _ => Object::unknown(self.scope.unknown(name, false, place)),
        })
    }

    fn chain(&mut self, first: &Tree, rest: &[(&'static str, Tree)]) -> Result<Object> {
        let mut left = self.evaluate(first)?.value(first.place)?;
        for (sign, tree) in rest {
            let right = self.evaluate(tree)?.value(tree.place)?;
            let term = operation(sign, [left, right], self.scope.dialect.language, tree.place)?;
            left = self.graph.add(term, tree.place)?;
        }
        Ok(Object::Value(left))
    }

    fn arguments(&mut self, written: &[parser::Argument]) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        for parser::Argument { keyword, tree, is_starred, tight_comma } in written {
            match self.evaluate(tree)? {
                Object::List(items) if *is_starred => arguments.extend(items.iter().cloned()),
                object => arguments.push(Argument {
                    keyword: keyword.clone(),
                    variable: if let Node::Name(name) = &tree.node {
                        Some(name.clone())
                    } else {
                        None
                    },
                    tight_comma: *tight_comma,
                    ..Argument::new(object, tree.place)
                }),
            }
            self.count(if *is_starred { arguments.len() } else { 0 }, tree.place)?;
        }
        Ok(arguments)
    }

    fn call(&mut self, name: &str, written: &[parser::Argument], place: Place) -> Result<Object> {
        if let Some(Object::Function(function)) = self.scope.get(name).cloned() {
            let arguments = self.arguments(written)?;
            self.scope.enter(function.frame);
            let returned = self.expand(&function, &arguments, place);
            self.scope.leave();
            return returned;
        }
        let function =
            self.scope.builtin(name).ok_or_else(|| self.scope.unknown(name, true, place))?;
        let arguments =
            self.arguments(written).map_err(|fault| refusal(&function, place).unwrap_or(fault))?;
        match function.library {
            Library::Distributions => Ok(Object::Distribution(Rc::new((function, arguments)))),
            _ => self.builtin(&function, &arguments, place),
        }
    }

    fn builtin(
        &mut self,
        function: &Builtin,
        arguments: &[Argument],
        place: Place,
    ) -> Result<Object> {
        Call { graph: &mut self.graph, scope: &self.scope, function, arguments, place }.result()
    }

    fn method(&mut self, name: &str, written: &[parser::Argument], place: Place) -> Result<Object> {
        let arguments = self.arguments(written)?;
        let (receiver, rest) = (&arguments[0].object, &arguments[1..]);
        let unknown = || self.scope.unknown(name, true, place);
        match receiver.known()? {
            Object::Path(module) => {
                let function =
                    self.scope.builtin(&format!("{module}.{name}")).ok_or_else(unknown)?;
                return self.builtin(&function, rest, place);
            }
            Object::Distribution(parts) if is_among(name, "sample rsample") => {
                let size = rest
                    .iter()
                    .map(|shape| Argument { keyword: Some("size".to_owned()), ..shape.clone() });
                return self.builtin(
                    &parts.0,
                    &parts.1.iter().cloned().chain(size).collect::<Vec<_>>(),
                    place,
                );
            }
            Object::Value(own) if name.ends_with('_') => {
                if let Some(holder) = self.scope.holders(|value| value.array == own.array).first() {
                    return Err(place.fault(phrase::changed_in_place(holder)));
                }
            }
            _ => {}
        }
        if let Some(column) = receiver.entry(name).filter(|_| rest.is_empty()) {
            return Ok(column.clone());
        }
        let function = Builtin {
            written: name.to_owned(),
            library: Library::Method,
            rows: Library::Method.spellings(name),
        };
        if function.rows.is_empty() {
            Err(unknown())
        } else {
            self.builtin(&function, &arguments, place)
        }
    }

    /// An item of a list, the length in a shape, or an array with one more or one less axis.
    fn index(&mut self, base: &Tree, indices: &[Tree], place: Place) -> Result<Object> {
        let is_zero = |tree: &Tree| matches!(tree.node, Node::Number(0.0, _));
        let is_all = |tree: &Tree| matches!(tree.node, Node::All);
        let is_axis = |tree: &Tree| {
            is_all(tree)
                || matches!(&tree.node, Node::Name(name) if name == "None" || name.ends_with("newaxis"))
        };
        let is_shape = matches!(&base.node, Node::Method(name, _) if is_among(name, "shape size"));
        match (self.evaluate(base)?.known()?.clone(), indices) {
            (list @ Object::List(_), [index]) => {
                let index = self.evaluate(index)?;
                item(&mut self.graph, &list, &index, self.scope.dialect.language, place)
            }
            (Object::List(_), _) => Err(place.fault(phrase::no_slices())),
            (length, [index]) if is_shape && is_zero(index) => Ok(length),
            (column, [first, second]) if is_all(first) && is_zero(second) => Ok(column),
            (array, _) if indices.iter().all(is_axis) => Ok(array),
            _ => Err(place.fault(phrase::no_slices())),
        }
    }
}
