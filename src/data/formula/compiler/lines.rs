//! What each statement does: it sets variables, defines a function, imports, or is skipped.

use std::rc::Rc;

use super::Compiler;
use crate::data::formula::cell::Use;
use crate::data::formula::dialect::Language;
use crate::data::formula::effects;
use crate::data::formula::fault::{Fault, Place, Result};
use crate::data::formula::functions::definition;
use crate::data::formula::object::{Argument, Object, Unread};
use crate::data::formula::parser::{Node, Tree, control_fault, parse};
use crate::data::formula::plots::plots;
use crate::data::formula::spellings::BASIC;
use crate::data::formula::statements::{Assignment, Statement};
use crate::data::formula::tokens::{Kind, is_among};
use crate::messages::phrase;

impl Compiler {
    /// Gives what the block returns, if it does.
    pub(super) fn block(&mut self, statements: &[Statement]) -> Result<Option<Object>> {
        for statement in statements {
            if let Some(returned) =
                self.nested(statement.tokens[0].place, |own| own.statement(statement))?
            {
                return Ok(Some(returned));
            }
        }
        Ok(None)
    }

    fn statement(&mut self, statement: &Statement) -> Result<Option<Object>> {
        let (tokens, first) = (&statement.tokens[..], &statement.tokens[0]);
        self.count(statement.flattened().iter().map(|line| line.tokens.len()).sum(), first.place)?;
        let is_main = matches!(tokens, [word, _, sign, name, _]
            if word.is_among("if") && sign.sign() == "==" && name.kind == Kind::Quote("__main__".to_owned()));
        // These two blocks run their lines once, as they stand.
        let outcome = if is_main || (first.is_among("with") && !statement.body.is_empty()) {
            let header = Statement { tokens: tokens.to_vec(), body: Vec::new() };
            self.skip(
                &header,
                first.place.fault(phrase::no_control(first.name().unwrap_or_default())),
            )?;
            return self.block(&statement.body);
        } else if first.is_among("return") && !self.calling.is_empty() {
            let returned =
                if tokens.len() > 2 { self.object(&tokens[1..], true) } else { Ok(Object::None) };
            return returned.or_else(|fault| self.skip(statement, fault)).map(Some);
        } else if let Some(definition) = definition(statement) {
            definition.map(|definition| self.define(definition))
        } else if let Some(assignment) =
            Assignment::of(tokens).filter(|_| statement.body.is_empty())
        {
            self.assign(&assignment)
        } else if first.is_among("import from") {
            self.scope.import(tokens);
            self.note_skipped(statement);
            Ok(())
        } else {
            control_fault(first).map_or_else(|| self.bare(statement), Err)
        };
        outcome.or_else(|fault| self.skip(statement, fault).map(drop)).map(|()| None)
    }

    fn assign(&mut self, assignment: &Assignment) -> Result<()> {
        for (name, place) in assignment.names() {
            if self.scope.is_in(Language::Plain) && is_among(name, BASIC) {
                return Err(place.fault(phrase::name_is_a_function(name)));
            } else if self.scope.is_in(Language::Python) && name.contains('.') {
                return Err(place.fault(phrase::no_assignment()));
            }
        }
        let (name, place) = assignment.targets[0][0];
        let is_unpacked = assignment.targets.iter().any(|names| names.len() > 1);
        let mut tree = parse(assignment.right, is_unpacked, &self.scope)?;
        if let Some(operator) = assignment.operator {
            self.check_unshared(name, place)?;
            tree = Tree { node: Node::Name(name.to_owned()), place }.then(operator, tree);
        }
        let object = self.evaluate(&tree)?;
        for names in assignment.targets.iter().filter(|names| names.len() > 1) {
            match object.known()? {
                Object::List(items) if items.len() == names.len() && items[0].keyword.is_none() => {
                }
                _ => {
                    return Err(
                        place.fault(phrase::other_counts(names.len(), object.items().len().max(1)))
                    );
                }
            }
        }
        for names in &assignment.targets {
            let mut items = match names.len() {
                1 => vec![Argument::new(object.clone(), place)],
                _ => object.items().to_vec(),
            };
            for (&(name, place), item) in names.iter().zip(&mut items) {
                if self.scope.is_in(Language::Plain) {
                    item.object.known()?;
                }
                self.assigned.extend(item.object.values().map(|value| value.step));
                self.scope.set(name, item.object.clone(), place);
                item.keyword = Some(name.to_owned());
            }
            match (&tree.node, names.len()) {
                (Node::Call(..), 2..) => self.note_returned(Use::Named, &items, place),
                (_, 1) => self.note_returned(Use::Returned, object.items(), place),
                _ => {}
            }
        }
        Ok(())
    }

    /// In Python `y += 1` also changes x, if they are one array.
    fn check_unshared(&self, name: &str, place: Place) -> Result<()> {
        let Some(&Object::Value(own)) = self.scope.get(name) else { return Ok(()) };
        let holders = self.scope.holders(|value| own.size.is_some() && value.array == own.array);
        match holders.iter().find(|&&other| other != name).or(holders.get(1)) {
            Some(other) => Err(place.fault(phrase::shared_array(name, other))),
            None => Ok(()),
        }
    }

    /// An expression on a line of its own.
    fn bare(&mut self, statement: &Statement) -> Result<()> {
        let (tokens, place) = (&statement.tokens, statement.tokens[0].place);
        if self.scope.is_in(Language::Plain) || !statement.body.is_empty() {
            return Err(place.fault(phrase::no_assignment()));
        }
        let object = self.object(tokens, true)?;
        match self.scope.get(tokens[0].name().unwrap_or_default()) {
            Some(Object::Function(_)) => self.note_returned(Use::Returned, object.items(), place),
            _ => self.note_skipped(statement),
        }
        Ok(())
    }

    /// Passes over a statement that has this fault, unless it may change the points. Gives what it would have made.
    fn skip(&mut self, statement: &Statement, fault: Fault) -> Result<Object> {
        let first = &statement.tokens[0];
        self.count(0, first.place)?;
        let assignment = Assignment::of(&statement.tokens)
            .filter(|_| first.name().is_none_or(|name| self.scope.owner(name).0 == name));
        let is_consumer = effects::is_consumer(
            assignment.as_ref().map_or(&statement.tokens, |one| one.right),
            &self.scope,
        );
        // Where a value was wanted, its own fault says the most.
        let is_call =
            matches!(first.name().and_then(|name| self.scope.get(name)), Some(Object::Function(_)));
        let is_wanted =
            !is_consumer && (assignment.is_some() || is_call || control_fault(first).is_some());
        let effects = effects::of(statement, &self.scope)
            .map_err(|own| if is_wanted { fault.clone() } else { own })?;
        if self.scope.is_in(Language::Plain) && !is_consumer {
            return Err(fault);
        }
        // To store into what could not be read adds nothing to that fault.
        let stored = effects.sets.first().and_then(|(name, _)| self.scope.get(name)?.known().err());
        let fault = stored.filter(|_| !is_wanted).unwrap_or(fault);
        let unread = Unread {
            fault,
            holds_points: effects.holds_points,
            is_by_product: effects.is_by_product,
        };
        let unread = Object::Unread(Rc::new(unread));
        let (clues, assigned) = (self.clues.len(), self.assigned.len());
        let set = |own: &mut Self| {
            effects
                .sets
                .iter()
                .for_each(|&(name, place)| own.scope.set(name, unread.clone(), place))
        };
        // A plot in a block sees what the block sets, and one on the right of an assignment does not.
        if !statement.body.is_empty() {
            set(self);
        }
        for line in statement.flattened().into_iter().filter(|_| !first.is_among("def class")) {
            plots(&line.tokens, self.scope.dialect.language)
                .into_iter()
                .for_each(|plot| self.note_plotted(&plot));
        }
        set(self);
        // What a plot alone works out draws no points.
        self.assigned.truncate(assigned);
        if self.clues.len() == clues {
            self.note_skipped(statement);
        }
        self.count(0, first.place).map(|()| unread)
    }

    fn note_skipped(&mut self, statement: &Statement) {
        self.skipped.extend(statement.flattened().iter().map(|line| line.tokens[0].place));
    }
}
