//! The text's own functions, whose lines take the place of each call.

use std::rc::Rc;

use super::{Compiler, POINTS};
use crate::data::formula::binding::bind;
use crate::data::formula::cell::Use;
use crate::data::formula::dialect::Language;
use crate::data::formula::effects;
use crate::data::formula::fault::{Place, Result};
use crate::data::formula::functions::Definition;
use crate::data::formula::names::is_number_of_points;
use crate::data::formula::object::{Argument, Function, Object, Unread};
use crate::data::formula::primitives::number;
use crate::data::formula::statements::Statement;
use crate::data::formula::tokens::Token;
use crate::messages::phrase;

impl Compiler {
    pub(super) fn define(&mut self, definition: Definition) {
        // Python works a default out where it stands, and R at each call.
        let is_early = !self.scope.is_in(Language::R);
        let default = |(_, tokens): &(String, Option<Vec<Token>>)| {
            Some(
                self.object(tokens.as_ref().filter(|_| is_early)?, false)
                    .unwrap_or_else(Object::unknown),
            )
        };
        let defaults = definition.parameters.iter().map(default).collect();
        let (frame, is_pure) =
            (self.scope.frame(), effects::is_pure(&definition.body, &self.scope));
        let (name, place) = (definition.name.clone(), definition.place);
        self.scope.set(
            &name,
            Object::Function(Rc::new(Function { definition, defaults, frame, is_pure })),
            place,
        );
    }

    /// Goes through a function's body in the present frame.
    pub(super) fn expand(
        &mut self,
        function: &Function,
        arguments: &[Argument],
        place: Place,
    ) -> Result<Object> {
        let Definition { name, parameters, body, .. } = &function.definition;
        if self.calling.contains(&function.definition.place) {
            return Err(place.fault(phrase::recursive(name)));
        }
        let names: Vec<&str> = parameters.iter().map(|(name, _)| &name[..]).collect();
        let usage = || place.fault(phrase::function_usage(format!("{name}({})", names.join(", "))));
        let bound = bind(&names, None, &arguments.iter().collect::<Vec<_>>()).ok_or_else(usage)?;
        for (k, given) in bound.iter().enumerate() {
            let object = given
                .first()
                .map(|argument| argument.object.clone())
                .or(function.defaults[k].clone());
            let missing = || Object::unknown(place.fault(phrase::missing_argument(name, names[k])));
            self.scope.set(names[k], object.unwrap_or_else(missing), place);
        }
        self.calling.push(function.definition.place);
        for (k, (name, default)) in parameters.iter().enumerate() {
            if let (Some(tokens), [], None) = (default, &bound[k][..], &function.defaults[k]) {
                let object = self.object(tokens, false).unwrap_or_else(Object::unknown);
                self.scope.set(name, object, place);
            }
        }
        let returned = self.block(body);
        self.calling.pop();
        // R would give the value of its last assignment or block.
        Ok(returned?.unwrap_or_else(|| {
            let fault = place.fault(phrase::no_return(name));
            Object::Unread(Rc::new(Unread { fault, holds_points: false, is_by_product: true }))
        }))
    }

    /// A text that only defines its generator means the points that the generator gives by default.
    pub(super) fn run_by_itself(&mut self, lines: &[&Statement]) -> Result<()> {
        let mentions = |name: &str| {
            lines
                .iter()
                .flat_map(|line| &line.tokens)
                .filter(|token| token.name() == Some(name))
                .count()
        };
        let globals = self.scope.globals();
        let mut uncalled: Vec<Rc<Function>> = (globals.iter())
            .filter_map(|binding| match &binding.object {
                Object::Function(function) if mentions(&binding.name) == 1 => {
                    Some(function.clone())
                }
                _ => None,
            })
            .collect();
        if !self.clues.is_empty()
            || globals.iter().filter(|binding| binding.object.points().is_some()).count() > 1
        {
            return Ok(());
        }
        let lacking = |function: &Function| -> Vec<String> {
            let parameters = function.definition.parameters.iter();
            parameters
                .filter(|(_, default)| default.is_none())
                .map(|(name, _)| name.clone())
                .collect()
        };
        let can_run = |function: &Rc<Function>| {
            lacking(function).iter().all(|name| is_number_of_points(name))
        };
        if uncalled.iter().any(can_run) {
            uncalled.retain(can_run);
        }
        match &uncalled[..] {
            [] => Ok(()),
            [only] => {
                let (place, mut arguments) = (only.definition.place, Vec::new());
                for name in
                    lacking(only).into_iter().filter(|name| is_number_of_points(name)).take(1)
                {
                    let points = Object::Value(self.graph.add(number(POINTS as f64), place)?);
                    arguments
                        .push(Argument { keyword: Some(name), ..Argument::new(points, place) });
                }
                match self.expand(only, &arguments, place)? {
                    Object::Unread(unread) if !unread.is_by_product => {
                        return Err(unread.fault.clone());
                    }
                    returned => self.note_returned(Use::Outcome, returned.items(), place),
                }
                Ok(())
            }
            [one, .., other] => {
                let (one, other) = (&one.definition, &other.definition);
                Err(other.place.fault(phrase::several_generators(&one.name, &other.name)))
            }
        }
    }
}
