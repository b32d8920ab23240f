//! The three ways to define a function: Python's `def` and `lambda`, and R's `function`.

use super::fault::{Place, Result};
use super::statements::{Assignment, Statement, find, inside, parts};
use super::tokens::{Kind, Token};
use crate::messages::phrase;

pub struct Definition {
    pub name: String,
    pub place: Place,
    /// Each with the tokens of its default, if it has one.
    pub parameters: Vec<(String, Option<Vec<Token>>)>,
    pub body: Vec<Statement>,
}

/// The function that a statement defines, if it defines one.
pub fn definition(statement: &Statement) -> Option<Result<Definition>> {
    let tokens = &statement.tokens[..];
    let (name, list, body) = match tokens {
        [def, name, bracket, ..] if def.is_among("def") && bracket.sign() == "(" => {
            (name, inside(&tokens[2..]), statement.body.clone())
        }
        _ => {
            let right = Assignment::of(tokens).filter(|one| one.names().count() == 1)?.right;
            let (list, start) = match right[0].name()? {
                "lambda" => find(right, ":").map(|colon| (&right[1..=colon], 1))?,
                "function" if right[1].sign() == "(" => (inside(&right[1..]), 2),
                _ => return None,
            };
            let body = match &right[start + list.len()..] {
                [] | [_] => statement.body.clone(),
                rest => vec![Statement { tokens: rest.to_vec(), body: statement.body.clone() }],
            };
            (&tokens[0], list, returning_last(body))
        }
    };
    // A star alone only says that keywords follow.
    let parameters = parts(list)
        .into_iter()
        .filter(|part| part.len() > 2 || part[0].sign() != "*")
        .map(|part| {
            let name = part[0]
                .name()
                .ok_or_else(|| part[0].place.fault(phrase::plain_functions_only()))?;
            Ok((name.to_owned(), find(part, "=").map(|sign| part[sign + 1..].to_vec())))
        });
    let (place, name) = (name.place, name.name()?.to_owned());
    Some(parameters.collect::<Result<_>>().map(|parameters| Definition {
        name,
        place,
        parameters,
        body,
    }))
}

/// A lambda, and a function of R, give the value of their last line.
fn returning_last(mut body: Vec<Statement>) -> Vec<Statement> {
    if let Some(Statement { tokens, body: under }) = body.last_mut()
        && under.is_empty()
        && !tokens[0].is_among("return")
        && Assignment::of(tokens).is_none()
    {
        tokens.insert(0, Token { kind: Kind::Name("return".to_owned()), ..tokens[0].clone() });
    }
    body
}
