//! From tokens to statements, and the shapes that a statement can have.
//!
//! Every slice of tokens here ends in the token that ends it: a line's end, a comma or a closing bracket.

use super::fault::{Place, Result};
use super::tokens::{Kind, Token};
use crate::checks::limits;
use crate::messages::phrase;

/// The words that start a block in Python.
const BLOCKS: &str = "def class for while if elif else with try except finally";

#[derive(Clone)]
pub struct Statement {
    pub tokens: Vec<Token>,
    /// What is indented under it, or stands in its braces.
    pub body: Vec<Statement>,
}

/// `a, b = c = …`, taken apart.
pub struct Assignment<'a> {
    /// The names on each of its left sides.
    pub targets: Vec<Vec<(&'a str, Place)>>,
    /// The + of `+=`.
    pub operator: Option<&'static str>,
    pub right: &'a [Token],
}

pub fn statements(tokens: Vec<Token>) -> Result<Vec<Statement>> {
    block(&mut &joined(tokens)[..], 0, 0)
}

/// Without the ends of the lines that go on. The braces of R's blocks become the signs "begin" and "end".
fn joined(mut tokens: Vec<Token>) -> Vec<Token> {
    let (mut open, mut is_inside) = (Vec::new(), vec![false; tokens.len()]);
    let (mut braces, mut awaits_body) = (Vec::new(), vec![false; tokens.len()]);
    for (i, token) in tokens.iter().enumerate() {
        awaits_body[i] = token.is_among("else repeat");
        match token.sign() {
            "(" | "[" | "{" => open.push(i),
            // A bracket that is never closed must not take in the lines below it.
            ")" | "]" | "}" => {
                let Some(start) = open.pop() else { continue };
                let before = tokens[..start].iter().rposition(|token| token.kind != Kind::End);
                awaits_body[i] = token.sign() == ")"
                    && before.is_some_and(|k| tokens[k].is_among("if for while function"));
                match tokens[start].sign() == "{" && before.is_some_and(|k| awaits_body[k]) {
                    true => braces.push([start, i]),
                    false => is_inside[start..i].fill(true),
                }
            }
            _ => {}
        }
    }
    for [start, end] in braces.into_iter().filter(|&[start, _]| !is_inside[start]) {
        (tokens[start].kind, tokens[end].kind) = (Kind::Sign("begin"), Kind::Sign("end"));
    }
    let (mut kept, mut last) = (Vec::new(), 0);
    for (i, token) in tokens.iter().enumerate() {
        let is_star_import = last > 0 && tokens[last - 1].is_among("import");
        let awaits_operand = ["+", "-", "*", "/", "%>%", "|>"].contains(&tokens[last].sign())
            && !is_star_import
            && tokens.get(i + 2).is_some_and(|next| next.sign() != "=");
        let goes_on = is_inside[i] || awaits_operand || awaits_body[last];
        if token.kind != Kind::End || !goes_on || i + 1 == tokens.len() {
            kept.push(token.clone());
            last = i;
        }
    }
    kept
}

/// The statements that start to the right of the column `indent`, up to a closing brace.
fn block(rest: &mut &[Token], indent: usize, depth: usize) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    loop {
        *rest = &rest[rest.iter().take_while(|token| token.kind == Kind::End).count()..];
        let Some(first) =
            rest.first().filter(|first| first.place.column > indent && first.sign() != "end")
        else {
            return Ok(statements);
        };
        if depth > limits::FORMULA_DEPTH {
            return Err(first.place.fault(phrase::nested_too_deep(limits::FORMULA_DEPTH)));
        }
        let ends =
            |token: &Token| token.kind == Kind::End || matches!(token.sign(), "begin" | "end");
        let line = &rest[..=rest.iter().position(ends).expect("the text ends in a line's end")];
        let colon = find(line, ":").filter(|_| first.is_among(BLOCKS));
        let mut tokens = line[..colon.map_or(line.len(), |colon| colon + 1)].to_vec();
        let end =
            std::mem::replace(&mut tokens.last_mut().expect("a line has its end").kind, Kind::End);
        *rest = &rest[tokens.len() - usize::from(end == Kind::Sign("end"))..];
        let body = match end {
            Kind::Sign(":") => block(rest, first.place.column, depth + 1)?,
            Kind::Sign("begin") => {
                block(rest, 0, depth + 1).inspect(|_| *rest = rest.get(1..).unwrap_or_default())?
            }
            _ => Vec::new(),
        };
        statements.push(Statement { tokens, body });
    }
}

impl Statement {
    /// This statement and all those under it, in order.
    pub fn flattened(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.body.iter().flat_map(Self::flattened)).collect()
    }
}

/// How far each token is inside brackets. A bracket counts as outside itself.
pub fn depths(tokens: &[Token]) -> impl Iterator<Item = (isize, &Token)> {
    tokens.iter().scan(0, |depth, token| {
        *depth -= isize::from(matches!(token.sign(), ")" | "]" | "}"));
        let own = *depth;
        *depth += isize::from(matches!(token.sign(), "(" | "[" | "{"));
        Some((own, token))
    })
}

/// The first of this sign that is outside all brackets.
pub fn find(tokens: &[Token], sign: &str) -> Option<usize> {
    depths(tokens).position(|(depth, token)| depth == 0 && token.sign() == sign)
}

/// What is in the bracket that these tokens start with.
pub fn inside(tokens: &[Token]) -> &[Token] {
    let closing = depths(tokens).skip(1).position(|(depth, _)| depth == 0);
    closing.map_or(&tokens[1..], |closing| &tokens[1..closing + 2])
}

/// The parts between the outer commas, but for empty ones.
pub fn parts(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let (part, rest) =
            tokens.split_at(find(tokens, ",").map_or(tokens.len(), |comma| comma + 1));
        parts.extend((part.len() > 1).then_some(part));
        tokens = rest;
    }
    parts
}

/// The arguments in the bracket that these tokens start with: those with a keyword, and those without.
pub fn arguments(tokens: &[Token]) -> (Vec<&[Token]>, Vec<&[Token]>) {
    parts(inside(tokens)).into_iter().partition(|part| part.len() > 2 && part[1].sign() == "=")
}

/// The position and the name of each function that is called, and whether a dot stands before it.
pub fn calls(tokens: &[Token]) -> std::vec::IntoIter<(usize, &str, bool)> {
    let call = |(i, pair): (usize, &[Token])| {
        Some((
            i,
            tokens[i].name().filter(|_| pair[1].sign() == "(")?,
            i > 0 && tokens[i - 1].sign() == ".",
        ))
    };
    tokens.windows(2).enumerate().filter_map(call).collect::<Vec<_>>().into_iter()
}

/// Whether these start with R's `<-`.
pub fn is_arrow(tokens: &[Token]) -> bool {
    matches!(tokens, [less, minus, ..] if less.sign() == "<" && minus.sign() == "-" && minus.is_joined)
}

impl<'a> Assignment<'a> {
    pub fn of(tokens: &'a [Token]) -> Option<Self> {
        let mut whole = Self::first_of(tokens)?;
        // In `a = b<-1` and `a = b ~ c`, the second sign is no assignment.
        while let Some(next) = Self::first_of(whole.right).filter(|next| {
            let sign = tokens[tokens.len() - next.right.len() - 1].sign();
            whole.operator.is_none() && (sign == "=" || (sign == "-" && is_arrow(&tokens[1..])))
        }) {
            whole.targets.extend(next.targets);
            whole.right = next.right;
        }
        Some(whole)
    }

    fn first_of(tokens: &'a [Token]) -> Option<Self> {
        let is_left =
            |token: &Token| token.name().is_some() || matches!(token.sign(), "," | "(" | ")");
        let (left, rest) = tokens.split_at(tokens.iter().position(|token| !is_left(token))?);
        let count = |sign| left.iter().filter(|token| token.sign() == sign).count();
        let names: Vec<_> =
            left.iter().filter_map(|token| Some((token.name()?, token.place))).collect();
        let (operator, length) = match rest[0].sign() {
            _ if count("(") != count(")") || names.len() != count(",") + 1 => return None,
            "=" | "~" => (None, 1),
            // What follows the colon is a type.
            ":" if left.len() == 1 => (None, find(rest, "=")? + 1),
            sign @ ("+=" | "-=" | "*=" | "/=") if names.len() == 1 => (Some(&sign[..1]), 1),
            _ => (None, is_arrow(rest).then_some(2)?),
        };
        Some(Self { targets: vec![names], operator, right: &rest[length..] })
    }

    pub fn names(&self) -> std::vec::IntoIter<(&'a str, Place)> {
        self.targets.concat().into_iter()
    }
}
