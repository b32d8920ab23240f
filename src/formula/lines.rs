//! What each line of a formula does: it sets variables, it imports, or it has no bearing on the points.

use super::binding::spellings;
use super::compiler::Compiler;
use super::parser::{CONTROL, Node, Tree, parse};
use super::program::Operation;
use super::scope::{Meaning, Variable, is_plain};
use super::spellings::{GENERATORS, NO_BEARING, WHOLE};
use super::tokens::{Kind, Place, Token, statements};
use crate::error::Result;
use crate::limits;
use crate::phrase;

/// `a, b = …`, taken apart.
struct Assignment<'a> {
    names: Vec<(&'a str, Place)>,
    /// The + of `+=`.
    operator: Option<&'static str>,
    right: &'a [Token],
}

/// Compiles a whole text, and gives the lines that it skipped.
pub fn read(text: &str) -> Result<(Compiler, Vec<usize>)> {
    limits::check(
        phrase::formula_characters(),
        text.chars().count() as u64,
        limits::FORMULA_LENGTH,
    )?;
    let (statements, mut compiler, mut skipped) =
        (statements(text), Compiler::default(), Vec::new());
    let is_r_draw = |name: &str| {
        (name.starts_with('r') || name == "sample")
            && spellings("r", name).iter().any(|row| row.0 == "r")
    };
    compiler.scope.is_r = statements.iter().any(|tokens| {
        is_arrow(&tokens[1..])
            || tokens.windows(2).enumerate().any(|(i, pair)| {
                let is_method = i > 0 && tokens[i - 1].sign() == ".";
                pair[0].name().is_some_and(is_r_draw) && pair[1].sign() == "(" && !is_method
            })
    });
    let assignments = statements.iter().filter_map(|tokens| assignment(tokens));
    compiler.scope.assigned =
        assignments.flat_map(|one| one.names).map(|(name, _)| name.to_owned()).collect();
    for tokens in &statements {
        if !compiler.statement(tokens)? {
            skipped.extend(tokens[0].place.line..=tokens[tokens.len() - 1].place.line);
        }
    }
    skipped.dedup();
    compiler.is_cell |= compiler.scope.is_r || !skipped.is_empty();
    match (compiler.single_draw, compiler.sorted) {
        (Some(place), _) if compiler.has_arrays => Err(place.fault(phrase::single_draw())),
        (_, Some(place)) if compiler.ordered_arrays > 1 => {
            Err(place.fault(phrase::not_point_by_point("sort")))
        }
        _ => Ok((compiler, skipped)),
    }
}

fn is_arrow(tokens: &[Token]) -> bool {
    matches!(tokens, [less, minus, ..] if less.sign() == "<" && minus.sign() == "-" && minus.is_joined)
}

fn assignment(tokens: &[Token]) -> Option<Assignment<'_>> {
    let is_left = |token: &Token| token.name().is_some() || matches!(token.sign(), "," | "(" | ")");
    let (left, rest) = tokens.split_at(tokens.iter().position(|token| !is_left(token))?);
    let count = |sign| left.iter().filter(|token| token.sign() == sign).count();
    let names: Vec<_> =
        left.iter().filter_map(|token| Some((token.name()?, token.place))).collect();
    let (operator, length) = match rest[0].sign() {
        _ if count("(") != count(")") || names.len() != count(",") + 1 => return None,
        "=" | "~" => (None, 1),
        sign @ ("+=" | "-=" | "*=" | "/=") if names.len() == 1 => (Some(&sign[..1]), 1),
        _ => (None, is_arrow(rest).then_some(2)?),
    };
    Some(Assignment { names, operator, right: &rest[length..] })
}

impl Compiler {
    /// Gives whether it has any bearing on the points.
    fn statement(&mut self, tokens: &[Token]) -> Result<bool> {
        let first = &tokens[0];
        if let Some(assignment) = assignment(tokens) {
            return self.assign(assignment);
        }
        let name = first.name().unwrap_or_default();
        if name == "import" || name == "from" {
            self.import(tokens);
        }
        // A notebook's own commands start with a sign, and its last line often shows a shape.
        let is_idle = ["import", "from"].contains(&name)
            || ["%", "%%", "!"].contains(&first.sign())
            || name.ends_with(".shape");
        let own = name.rsplit('.').next().unwrap_or(name);
        Err(first.place.fault(match tokens[1].sign() {
            _ if is_idle || self.has_no_bearing(first) => return Ok(false),
            _ if CONTROL.contains(&name) => phrase::no_control(name),
            "[" => phrase::no_slices(),
            "(" if own.ends_with('_') => {
                phrase::changed_in_place(name.split('.').next().unwrap_or(name))
            }
            "(" if spellings("*", own).iter().any(|row| row.3 == WHOLE) => {
                phrase::not_point_by_point(name)
            }
            _ => phrase::no_assignment(),
        }))
    }

    /// Whether what starts with this token leaves the points as they are.
    fn has_no_bearing(&self, first: &Token) -> bool {
        let Some(name) = first.name() else { return matches!(first.kind, Kind::Quote(_)) };
        let full = self.scope.full_name(name);
        let covers = |start: &str| {
            full.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        match self.scope.get(name.split('.').next().unwrap_or(name)) {
            Some(Meaning::Skipped) => true,
            Some(Meaning::Variable(_) | Meaning::Object(_)) => false,
            _ => NO_BEARING.split_whitespace().any(covers),
        }
    }

    /// `import a.b as c` and `from a import b, c as d` give names to libraries and their functions.
    fn import(&mut self, tokens: &[Token]) {
        let start = tokens.iter().position(|token| token.name() == Some("import")).unwrap_or(0);
        let package =
            tokens[1].name().filter(|_| start > 0).map_or(String::new(), |name| format!("{name}."));
        for part in tokens[start + 1..].split(|token| token.sign() == ",") {
            let names: Vec<&str> = part.iter().filter_map(Token::name).collect();
            if let [path, "as", name] | [path @ name] = names[..] {
                self.scope.set(name, Meaning::Import(format!("{package}{path}")));
            }
        }
    }

    fn assign(&mut self, Assignment { names, operator, right }: Assignment) -> Result<bool> {
        let (name, place) = names[0];
        if let Some(&(name, place)) = names.iter().find(|(name, _)| is_plain(name)) {
            return Err(place.fault(phrase::name_is_a_function(name)));
        }
        let called = self.scope.full_name(right[0].name().unwrap_or_default());
        if GENERATORS.split(' ').any(|generator| generator == called)
            && !right.iter().any(|token| token.sign() == ".")
        {
            self.scope.set(name, Meaning::Import("np.random".to_owned()));
            return Ok(false);
        }
        // In a plain formula `points` or `grid` is a variable that has not been set, and no call of R's.
        let is_call = right.len() > 2
            && (right[1].sign() == "(" || right[0].name().is_none_or(|name| name.contains('.')));
        if self.has_no_bearing(&right[0]) && (is_call || right[0].name().is_none()) {
            if let Some(&(name, place)) = names
                .iter()
                .find(|(name, _)| matches!(self.scope.get(name), Some(Meaning::Variable(_))))
            {
                return Err(place.fault(phrase::not_numbers(name)));
            }
            names.iter().for_each(|(name, _)| self.scope.set(name, Meaning::Skipped));
            return Ok(false);
        }
        let mut trees = parse(right, names.len(), &self.scope)?;
        self.is_cell |= names.len() > 1 || operator.is_some();
        if let Some(operator) = operator {
            self.check_unshared(name, place)?;
            trees = vec![
                Tree { node: Node::Name(name.to_owned()), place }.then(operator, trees.remove(0)),
            ];
        } else if let ([tree], Some(object)) = (&trees[..], self.object(&trees[0])?) {
            self.is_cell = true;
            match object.node {
                Node::List(items) if names.len() > 1 => trees = items,
                node => {
                    self.scope.set(name, Meaning::Object(Tree { node, place: tree.place }));
                    return Ok(true);
                }
            }
        }
        // All the values come before any is stored, so that x, y = y, x swaps them.
        let values = trees.iter().map(|tree| self.compile(tree)).collect::<Result<Vec<_>>>()?;
        if values.len() != names.len() {
            return Err(place.fault(phrase::other_counts(names.len(), values.len())));
        }
        let store = |(&(name, place), value): (&(&str, Place), _)| {
            (
                Operation::Store(self.scope.store(Variable {
                    name: name.to_owned(),
                    place,
                    value,
                })),
                place,
            )
        };
        let stores: Vec<_> = names.iter().zip(values).map(store).collect();
        self.program.extend(stores.into_iter().rev());
        Ok(true)
    }

    /// In Python `y += 1` also changes x, if they are one array.
    fn check_unshared(&self, name: &str, place: Place) -> Result<()> {
        let variables = &self.scope.variables;
        let own = variables
            .iter()
            .find(|variable| variable.name == name && variable.value.size.is_some());
        let shares = |other: &&Variable| {
            own.is_some_and(|own| own.name != other.name && own.value.origin == other.value.origin)
        };
        variables
            .iter()
            .find(shares)
            .map_or(Ok(()), |other| Err(place.fault(phrase::shared_array(name, &other.name))))
    }
}
