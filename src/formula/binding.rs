//! Matches a call's arguments to the parameters of a spelling, and puts them into its meaning.

use super::parser::{Argument, Names, Node, Tree, parse};
use super::spellings::{SPELLINGS, Spelling};
use super::tokens::{Place, statements};
use crate::error::Result;

/// Keywords that any call may have.
const COMMON: [&str; 4] = ["dtype", "device", "requires_grad", "generator"];

/// The rows for a name in a library. Letter case counts only where it tells two apart.
pub fn spellings(library: &str, name: &str) -> Vec<&'static Spelling> {
    let rows = |library: &str| -> Vec<&Spelling> {
        let is_named = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        SPELLINGS
            .iter()
            .filter(|row| row.0.split(' ').any(|known| known == library) && is_named(row.1))
            .collect()
    };
    Some(rows(library)).filter(|rows| !rows.is_empty()).unwrap_or_else(|| rows("*"))
}

/// A call as a user would write it, such as "uniform(low, high)". What may be left out, or changes nothing, is.
pub fn usage(name: &str, (_, _, parameters, meaning): &Spelling) -> String {
    let is_shown = |parameter: &Parameter| {
        uses(meaning, parameter.name()) || (parameter.mark == '#' && parameters.starts_with('#'))
    };
    let shown: Vec<&str> =
        (parameters_of(parameters).iter().filter(|parameter| is_shown(parameter)))
            .map(|parameter| {
                if parameter.takes_rest && parameter.mark != '#' { "…" } else { parameter.name() }
            })
            .collect();
    format!("{name}({})", shown.join(", "))
}

pub struct Parameter {
    /// One of `# @ [ +`, or `=` if it must have its default, or else a blank.
    pub mark: char,
    names: &'static str,
    pub default: Option<&'static str>,
    takes_rest: bool,
    pub values: Vec<Tree>,
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        self.names.split('|').next().unwrap_or_default()
    }
}

fn parameters_of(list: &'static str) -> Vec<Parameter> {
    let parameter = |text: &'static str| {
        let mark = text
            .chars()
            .next()
            .filter(|c| "#@[+".contains(*c))
            .unwrap_or(if text.contains("==") { '=' } else { ' ' });
        let (names, default) = text.split_once('=').map_or((text, None), |(names, default)| {
            (names, Some(default.trim_start_matches('=')))
        });
        let (takes_rest, names) =
            (names.ends_with("..."), names.trim_matches(['#', '@', '[', '+', '.']));
        Parameter { mark, names, default, takes_rest, values: Vec::new() }
    };
    list.split(", ").filter(|text| !text.is_empty()).map(parameter).collect()
}

fn uses(meaning: &str, name: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    meaning.match_indices(name).any(|(at, _)| {
        !meaning[..at].ends_with(is_letter)
            && !meaning[at + name.len()..].starts_with(|c| is_letter(c) || c == '(')
    })
}

/// Each parameter with its argument, if they fit: keywords go by name, and the others to the free ones in turn.
pub fn bind((_, _, list, meaning): &Spelling, arguments: &[Argument]) -> Option<Vec<Parameter>> {
    let mut parameters = parameters_of(list);
    for (keyword, tree) in arguments {
        let Some(keyword) = keyword.as_deref() else { continue };
        let position = parameters
            .iter()
            .position(|parameter| parameter.names.split('|').any(|name| name == keyword));
        match position {
            Some(k) => parameters[k].values.push(tree.clone()),
            None => {
                let names = COMMON.into_iter().find(|&name| name == keyword)?;
                parameters.push(Parameter {
                    mark: ' ',
                    names,
                    default: None,
                    takes_rest: false,
                    values: vec![tree.clone()],
                });
            }
        }
    }
    for (_, tree) in arguments.iter().filter(|(keyword, _)| keyword.is_none()) {
        parameters
            .iter_mut()
            .find(|parameter| parameter.values.is_empty() || parameter.takes_rest)?
            .values
            .push(tree.clone());
    }
    for parameter in &mut parameters {
        parameter.values.retain(
            |tree| !matches!(&tree.node, Node::Name(name) if name == "None" || name == "NULL"),
        );
    }
    let is_sound = |parameter: &Parameter| match parameter.values.len() {
        0 => {
            parameter.default.is_some()
                || parameter.takes_rest
                || !(uses(meaning, parameter.name()) || parameter.mark == '@')
        }
        count => count == 1 || parameter.takes_rest,
    };
    parameters.iter().all(is_sound).then_some(parameters)
}

/// In a meaning, every name before a bracket is a primitive.
struct InMeaning;

impl Names for InMeaning {
    fn is_value(&self, _: &str) -> bool {
        false
    }

    fn check(&self, _: &str, _: bool, _: Place) -> Result<()> {
        Ok(())
    }
}

/// A meaning, or a default, with the arguments in the place of their parameters. The rest of it stands at `place`.
pub fn filled(meaning: &str, parameters: &[Parameter], place: Place) -> Tree {
    let tree = parse(&statements(meaning)[0], 1, &InMeaning)
        .expect("a test reads every meaning")
        .remove(0);
    fill(&tree, parameters, place).remove(0)
}

/// A parameter that takes the rest gives any number of trees.
fn fill(tree: &Tree, parameters: &[Parameter], place: Place) -> Vec<Tree> {
    let each = |tree: &Tree| fill(tree, parameters, place);
    let node = match &tree.node {
        Node::Name(name) => {
            let parameter = parameters
                .iter()
                .find(|parameter| parameter.name() == name)
                .expect("a test reads every meaning");
            return match parameter.default.filter(|_| parameter.values.is_empty()) {
                Some(default) => vec![filled(default, &[], place)],
                None => parameter.values.clone(),
            };
        }
        Node::List(items) => Node::List(items.iter().flat_map(each).collect()),
        Node::Call(name, arguments) => Node::Primitive(
            name.clone(),
            arguments.iter().flat_map(|(_, tree)| each(tree)).collect(),
        ),
        Node::Chain(first, rest) => {
            let rest = rest.iter().map(|(operator, tree)| (*operator, each(tree).remove(0)));
            Node::Chain(Box::new(each(first).remove(0)), rest.collect())
        }
        other => other.clone(),
    };
    vec![Tree { node, place }]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::primitives::{SPECIAL, primitive};

    fn check(tree: &Tree) {
        match &tree.node {
            Node::Primitive(name, arguments) => {
                let takes_them = primitive(name, arguments.len())
                    .is_some_and(|operation| operation.arguments() == arguments.len());
                assert!(takes_them || SPECIAL.contains(&&name[..]), "{name}");
                arguments.iter().for_each(check);
            }
            Node::Chain(first, rest) => {
                rest.iter().map(|(_, tree)| tree).chain([&**first]).for_each(check)
            }
            _ => {}
        }
    }

    #[test]
    fn every_meaning_is_made_of_its_parameters_and_of_primitives() {
        let one = Tree { node: Node::Number(1.0), place: Place::START };
        for row @ (_, names, list, meaning) in
            SPELLINGS.iter().filter(|row| !row.3.starts_with('!'))
        {
            let parameters =
                bind(row, &vec![(None, one.clone()); parameters_of(list).len()]).unwrap();
            for name in names.split(' ') {
                check(&filled(
                    &meaning.replace('$', &name.to_lowercase()),
                    &parameters,
                    Place::START,
                ));
            }
        }
    }
}
