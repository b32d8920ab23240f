//! What a statement may do, when it cannot be read. It is skipped only if it cannot change an array in place.

use super::dialect::Language;
use super::fault::{Place, Result};
use super::graph::Type;
use super::object::Object;
use super::parser::control_fault;
use super::plots::is_plot;
use super::scope::Scope;
use super::spellings::{Library, Meaning, Parameter};
use super::statements::{Assignment, Statement, arguments, calls, depths, is_arrow};
use super::tokens::{Kind, Token, head, is_among, tail};
use crate::messages::phrase;

/// The functions and modules that show points, fit them or batch them, or that set the session up.
const CONSUMERS: &str = "print display assert cat str head summary table dim plt pl matplotlib pylab sns seaborn \
    hist legend abline curve par title grid ggplot library require lm glm loess DataLoader torch.utils.data.DataLoader \
    torch.device torch.cuda torch.Generator";
/// The functions that sum arrays up, or put them side by side, and make no new points.
const SUMMARIES: &str = "mean median std sd var min max sum len length percentile quantile range corrcoef cov cor polyfit histogram allclose \
    argsort order column_stack cbind zip list tuple dict type isinstance format Series DataFrame TensorDataset \
    from_tensor_slices batch";
/// The libraries that change an array only by the calls below, or where a keyword or a `_` says so.
const LIBRARIES: &str =
    "np numpy jnp jax torch tf tensorflow keras scipy sklearn pd pandas math random";
const IN_PLACE: &str = "shuffle sort partition fill fill_diagonal resize put put_along_axis putmask place copyto \
    itemset at append extend insert pop remove reverse clear update setdefault";
/// What may set any variable at all.
const UNBOUNDED: &str = "exec eval globals source load attach assign";
const STORES: &str = "= += -= *= /= **= //= %= &= |= ^= @=";
/// These store even from within brackets.
const INNER_STORES: &str = ":= -> <<- %<>%";

pub struct Effects<'a> {
    /// The variables that it may set.
    pub sets: Vec<(&'a str, Place)>,
    pub holds_points: bool,
    pub is_by_product: bool,
}

/// The error says how the statement may change the points.
pub fn of<'a>(statement: &'a Statement, scope: &Scope) -> Result<Effects<'a>> {
    let reader = Reader { scope, aliases: &|_| false };
    let mut sets = Vec::new();
    reader.statement(statement, true, &mut sets)?;
    let holds_points = !statement.tokens[0].is_among("def class")
        && statement.flattened().iter().any(|line| reader.points_in(&line.tokens).is_some());
    if holds_points && !statement.body.is_empty() {
        // In `for a in (x, y): a *= 2`, a name that the block sets is one of the arrays.
        let aliases = |name: &str| sets.iter().any(|&(set, _)| set == head(name));
        Reader { scope, aliases: &aliases }.statement(statement, true, &mut Vec::new())?;
    }
    let replaces_points = sets.iter().any(|(name, _)| reader.holds_points(name));
    let right = Assignment::of(&statement.tokens)
        .map_or(&statement.tokens[..], |assignment| assignment.right);
    let is_by_product = match &statement.flattened()[1..] {
        _ if replaces_points => false,
        [] => is_consumer(right, scope) || reader.is_summary(right),
        body => body.iter().all(|line| is_consumer(&line.tokens, scope)),
    };
    Ok(Effects { sets, holds_points, is_by_product })
}

/// Whether the body of a function changes no array, whatever it is given.
pub fn is_pure(body: &[Statement], scope: &Scope) -> bool {
    let reader = Reader { scope, aliases: &|_| true };
    body.iter().all(|statement| reader.statement(statement, true, &mut Vec::new()).is_ok())
}

/// Whether these tokens start with a text, a plot, a notebook's command or the like.
pub fn is_consumer(tokens: &[Token], scope: &Scope) -> bool {
    let Some(name) = tokens[0].name() else {
        return matches!(tokens[0].kind, Kind::Quote(_) | Kind::Sign("%" | "%%" | "!"));
    };
    let full = scope.full_name(name);
    let covers = |start: &str| {
        full.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    match scope.owner(name).1 {
        Some(Object::Unread(unread)) => unread.is_by_product && !unread.holds_points,
        Some(Object::Path(_)) | None => {
            let is_used = tokens.get(1).is_some_and(|next| next.sign() == "(")
                || name.contains('.')
                || name == "assert";
            is_used && (is_plot(name) || CONSUMERS.split_whitespace().any(covers))
        }
        Some(_) => false,
    }
}

struct Reader<'a> {
    scope: &'a Scope,
    /// The names that may come to stand for an array, though they do not now.
    aliases: &'a dyn Fn(&str) -> bool,
}

impl Reader<'_> {
    fn holds_points(&self, name: &str) -> bool {
        (self.aliases)(name) || self.scope.owner(name).1.is_some_and(Object::holds_points)
    }

    /// The first variable among these tokens that holds points.
    fn points_in<'a>(&self, tokens: &'a [Token]) -> Option<&'a str> {
        variables(tokens)
            .find(|(name, _)| self.holds_points(name))
            .map(|(name, _)| self.scope.owner(name).0)
    }

    /// A statement that is not `outermost` may run any number of times.
    fn statement<'a>(
        &self,
        statement: &'a Statement,
        is_outermost: bool,
        sets: &mut Vec<(&'a str, Place)>,
    ) -> Result<()> {
        let (tokens, first) = (&statement.tokens[..], &statement.tokens[0]);
        if first.is_among("def class") {
            sets.extend(variables(&tokens[1..]).take(1));
            return Ok(());
        }
        // A `return` under a condition leaves it open which lines run.
        let others = &tokens[usize::from(is_outermost && first.is_among("return"))..];
        let leaves = |token: &&Token| token.is_among("global nonlocal yield return");
        if let Some(fault) = others.iter().find(leaves).and_then(control_fault) {
            return Err(fault);
        }
        let is_closed = depths(tokens)
            .all(|(depth, token)| depth >= 0 && (depth == 0 || token.kind != Kind::End));
        if first.sign() == "%" && tokens[1].is_among("run load store") {
            return Err(first
                .place
                .fault(phrase::may_change(format!("%{}", tokens[1].name().unwrap_or_default()))));
        } else if first.sign() == "@" {
            return Err(first.place.fault(phrase::plain_functions_only()));
        } else if !is_closed && first.sign() != "!" {
            return Err(first.place.fault(phrase::unclosed_bracket()));
        }
        let assignment = Assignment::of(tokens);
        let is_bare = assignment.is_none() && !first.is_among("return");
        // A plain assignment only gives a name to something else. In a block it must not be that of the points.
        let assignment = assignment.filter(|assignment| {
            let is_plain = |(name, _): (&str, _)| {
                let (owner, object) = self.scope.owner(name);
                owner == name && (is_outermost || !object.is_some_and(Object::holds_points))
            };
            assignment.operator.is_none() && assignment.names().all(is_plain)
        });
        sets.extend(assignment.iter().flat_map(Assignment::names));
        let rest = assignment.as_ref().map_or(tokens, |assignment| assignment.right);
        self.stores(rest, sets)?;
        self.check_calls(rest, is_bare)?;
        statement.body.iter().try_for_each(|inner| self.statement(inner, false, sets))
    }

    /// Any name that is stored into, other than by a plain assignment, may be changed in place.
    fn stores<'a>(&self, tokens: &'a [Token], sets: &mut Vec<(&'a str, Place)>) -> Result<()> {
        let mut start = 0;
        for (i, (depth, token)) in depths(tokens).enumerate() {
            let is_store = (depth == 0 && is_among(token.sign(), STORES))
                || is_among(token.sign(), INNER_STORES)
                || (self.scope.is_in(Language::R) && is_arrow(&tokens[i..]));
            let names_anew = token.is_among("in") && tokens[0].is_among("for");
            let changed = match token.sign() {
                "<<-" => return Err(token.place.fault(phrase::no_control("<<-"))),
                _ if token.sign() == "->" || token.is_among("as") => &tokens[i + 1..],
                _ if is_store || names_anew => &tokens[std::mem::replace(&mut start, i)..i],
                _ => continue,
            };
            for (name, place) in variables(changed) {
                match self.scope.owner(name) {
                    (_, Some(list @ Object::List(_)))
                        if list.values().any(|value| value.size.is_some()) =>
                    {
                        return Err(place.fault(phrase::no_frames()));
                    }
                    (owner, object)
                        if object.is_some_and(Object::holds_points)
                            || (is_store && (self.aliases)(name)) =>
                    {
                        let is_part = changed.iter().any(|token| token.sign() == "[");
                        return Err(place.fault(match self.scope.dialect.language {
                            _ if is_part => phrase::no_slices(),
                            Language::Python => phrase::changed_in_place(owner),
                            _ => phrase::no_assignment(),
                        }));
                    }
                    // This sets one of a library's options.
                    (owner, Some(Object::Path(_)) | None) if owner != name => {}
                    (owner, _) => sets.push((owner, place)),
                }
            }
        }
        Ok(())
    }

    /// The calls of a statement that `is_bare` are there for what they do, and not for what they give.
    fn check_calls(&self, tokens: &[Token], is_bare: bool) -> Result<()> {
        let (scope, points) = (self.scope, self.points_in(tokens));
        let is_in_r = scope.is_in(Language::R);
        let is_shown = is_consumer(tokens, scope);
        for (i, name, follows_dot) in calls(tokens) {
            let (place, own, owner) = (tokens[i].place, tail(name), scope.owner(name));
            let may_change = || Err(place.fault(phrase::may_change(name)));
            match owner.1 {
                Some(Object::Function(function)) if function.is_pure => continue,
                Some(Object::Function(_)) => return may_change(),
                None if is_among(name, UNBOUNDED) => return may_change(),
                Some(Object::Value(_)) if own.ends_with('_') => {
                    return Err(place.fault(phrase::changed_in_place(owner.0)));
                }
                _ => {}
            }
            // R's functions work on copies.
            let Some(points) = points.filter(|_| !is_in_r && control_fault(&tokens[i]).is_none())
            else {
                continue;
            };
            let (named, unnamed) = arguments(&tokens[i + 1..]);
            let builtin = scope.builtin(name).filter(|_| !follows_dot);
            let (full, is_summary) = (scope.full_name(name), is_among(own, SUMMARIES));
            let library = Library::of_member(&full);
            // An argument too many, as in np.add(a, b, c), is where the result goes.
            let is_number =
                |one: &Parameter| matches!(one, Parameter::Number(_) | Parameter::Or(..));
            let operands = match builtin.as_ref().map(|function| function.rows[0].parameters) {
                Some(all @ [_, ..]) if all.iter().all(is_number) => all.len(),
                None if is_bare && i == 0 && !is_summary && !own.starts_with("save") => 1,
                _ => usize::MAX,
            };
            let is_shuffle =
                own == "shuffle" && matches!(library, Some(Library::NumPyRandom | Library::Random));
            let keywords = if is_shown { "out" } else { "out inplace copy" };
            if is_shuffle
                || (is_bare && is_among(own, "shuffle sort") && !(is_shown && builtin.is_some()))
            {
                return Err(place.fault(phrase::not_point_by_point(name)));
            } else if own.ends_with('_')
                || (library == Some(Library::NumPy) && unnamed.len() > operands)
                || (is_bare && !is_shown && is_among(own, IN_PLACE))
                || named.iter().any(|part| part[0].is_among(keywords))
            {
                return Err(place.fault(phrase::changed_in_place(points)));
            }
            // The method of an object that cannot be read may do anything, but is taken at its word if its value is used.
            let is_method = match owner.1 {
                _ if follows_dot => true,
                Some(Object::Path(_)) => false,
                Some(Object::Unread(_)) | None => {
                    name != own && (!is_bare || unnamed.is_empty() || own == "fit")
                }
                Some(_) => name != own,
            };
            let is_known = builtin.is_some() || is_summary || is_among(head(&full), LIBRARIES);
            if !(is_shown || is_method || is_known || is_consumer(&tokens[i..], scope)) {
                return may_change();
            }
        }
        Ok(())
    }

    /// Whether these tokens only sum up, cut or arrange the points that they are given.
    fn is_summary(&self, tokens: &[Token]) -> bool {
        let is_operation = |i: usize| {
            let sign = tokens[i].sign();
            let count =
                |sign: &str| tokens[..i].iter().filter(|token| token.sign() == sign).count();
            let is_in_index = tokens[1].sign() == "[" && count("[") > count("]");
            let is_negative = sign == "-"
                && matches!(tokens[i + 1].kind, Kind::Number(..))
                && tokens[..i].last().is_some_and(|before| is_among(before.sign(), "( [ , : ="));
            !(sign.is_empty() || is_among(sign, "( ) [ ] , . : = $") || is_in_index || is_negative)
        };
        let keeps_numbers = |name: &str| {
            let rows = [Library::Method, Library::NumPy, Library::Torch]
                .map(|library| library.exactly(tail(name)))
                .concat();
            rows.first().is_some_and(|row| {
                matches!(row.meaning, Meaning::Same | Meaning::Cast(Type::Float) | Meaning::Length)
            })
        };
        self.points_in(tokens).is_some()
            && !(0..tokens.len() - 1).any(is_operation)
            && !tokens.iter().any(|token| control_fault(token).is_some())
            && calls(tokens)
                .all(|(_, name, _)| is_among(tail(name), SUMMARIES) || keeps_numbers(name))
    }
}

/// The names that may be variables: no keyword, no word of control, and nothing after a dot or a `$`.
fn variables(tokens: &[Token]) -> impl Iterator<Item = (&str, Place)> {
    let variable = move |(i, (depth, token)): (usize, (isize, &Token))| {
        let is_keyword = depth > 0 && tokens.get(i + 1).is_some_and(|next| next.sign() == "=");
        let is_member = i > 0 && matches!(tokens[i - 1].sign(), "." | "$");
        let is_variable = !is_keyword && !is_member && !token.is_among("for if while else with");
        Some((tokens[i].name().filter(|_| is_variable)?, token.place))
    };
    depths(tokens).enumerate().filter_map(variable)
}
