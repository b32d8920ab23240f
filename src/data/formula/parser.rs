//! From tokens to a tree, by recursive descent. Each rule of the grammar is one function:
//!
//! ```text
//! chain   = product { operator product }        for each of LEVELS in turn
//! product = factor { ("*" | "/" | "%" | "//") factor | factor }     2πt and 0.3 sin(t) need no sign
//! factor  = signed { ("%%" | ":") signed }      as in R
//! signed  = ("+" | "-" | "~") signed | power
//! power   = postfix [ ("^" | "**") signed ]     so -2^2 is -4, and 2^3^2 is 512
//! postfix = atom { "." name [ arguments ] | "[" indices "]" | "$" name }
//! atom    = number | name [ arguments ] | "(" chain ")" | list | dict
//! ```

use super::fault::{Fault, Place, Result};
use super::statements::is_arrow;
use super::tokens::{Kind, Token};
use crate::checks::limits;
use crate::messages::phrase;

/// The operators that bind more loosely than a product does, the loosest first.
const LEVELS: [&[&str]; 4] = [&["|"], &["&"], &["<", "<=", ">", ">=", "==", "!="], &["+", "-"]];
/// What only a program can do.
const LOOPS: &str = "for while repeat in";
const BRANCHES: &str = "if elif else";
const OTHER_CONTROL: &str =
    "def lambda function class with try except finally return yield global nonlocal";

#[derive(Clone, Debug)]
pub struct Tree {
    pub node: Node,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// With whether it is written as an integer.
    Number(f64, bool),
    Name(String),
    Quote(String),
    /// A list, a tuple, or a dict, whose keys are the keywords.
    List(Vec<Argument>),
    /// A value, and then operators with their right sides. It is flat, so that a long sum is no deep tree.
    Chain(Box<Tree>, Vec<(&'static str, Tree)>),
    /// A function as its library spells it.
    Call(String, Vec<Argument>),
    /// The same for a method, whose first argument is what stands before the dot.
    Method(String, Vec<Argument>),
    Index(Box<Tree>, Vec<Tree>),
    /// The index `:` or `...`.
    All,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub keyword: Option<String>,
    pub tree: Tree,
    /// Whether a `*` unpacks it.
    pub is_starred: bool,
    /// The comma before it, if digits touch that on both sides, as they would a decimal comma.
    pub tight_comma: Option<Place>,
}

/// What the parser has to know of names: t(1 − t) is a product only if t is a variable.
pub trait Names {
    /// In R, `<-` assigns wherever it stands.
    fn is_r(&self) -> bool;
    fn is_value(&self, name: &str, is_called: bool) -> bool;
    /// Refuses a function that does not exist or is not called, before any fault in what follows it.
    fn check(&self, name: &str, is_called: bool, place: Place) -> Result<()>;
}

struct Parser<'a> {
    all: &'a [Token],
    /// Those that are still to be read.
    tokens: &'a [Token],
    names: &'a dyn Names,
    depth: usize,
}

/// The value that these tokens are, before the last, which ends it. If it `may_be_several`, commas make a list.
pub fn parse(tokens: &[Token], may_be_several: bool, names: &dyn Names) -> Result<Tree> {
    let mut all = tokens.to_vec();
    all.last_mut().expect("a token ends each part").kind = Kind::End;
    let mut parser = Parser { all: &all, tokens: &all, names, depth: 0 };
    let mut trees = vec![parser.chain(0)?];
    while may_be_several && parser.take(",") {
        trees.push(parser.chain(0)?);
    }
    match parser.peek().kind {
        Kind::End if trees.len() == 1 => Ok(trees.remove(0)),
        Kind::End => Ok(Tree {
            node: Node::List(trees.into_iter().map(Into::into).collect()),
            place: all[0].place,
        }),
        _ => Err(parser.unexpected()),
    }
}

/// The refusal of a word that only a program has, with the advice that suits it.
pub fn control_fault(token: &Token) -> Option<Fault> {
    let word = token.name()?;
    Some(token.place.fault(match word {
        _ if token.is_among(LOOPS) => phrase::no_loop(word),
        _ if token.is_among(BRANCHES) => phrase::no_branch(word),
        "def" | "lambda" | "function" => phrase::plain_functions_only(),
        _ if token.is_among(OTHER_CONTROL) => phrase::no_control(word),
        _ => return None,
    }))
}

impl From<Tree> for Argument {
    fn from(tree: Tree) -> Self {
        Self { keyword: None, tree, is_starred: false, tight_comma: None }
    }
}

impl Tree {
    pub fn then(self, operator: &'static str, right: Self) -> Self {
        let place = self.place;
        Self { node: Node::Chain(Box::new(self), vec![(operator, right)]), place }
    }

    fn followed_by(self, rest: Vec<(&'static str, Self)>) -> Self {
        let place = self.place;
        if rest.is_empty() { self } else { Self { node: Node::Chain(Box::new(self), rest), place } }
    }

    /// The methods of a dotted name such as "T.reshape", in turn. The last takes the arguments.
    fn methods(self, path: &str, mut arguments: Vec<Argument>, place: Place) -> Self {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        let own = if rest.is_empty() { std::mem::take(&mut arguments) } else { Vec::new() };
        let tree = Self {
            node: Node::Method(name.to_owned(), [self.into()].into_iter().chain(own).collect()),
            place,
        };
        if rest.is_empty() { tree } else { tree.methods(rest, arguments, place) }
    }
}

impl<'a> Parser<'a> {
    /// No rule takes the end, so there always is a next.
    fn peek(&self) -> &'a Token {
        &self.tokens[0]
    }

    fn advance(&mut self) -> &'a Token {
        self.tokens.split_off_first().expect("no rule takes the end")
    }

    fn take(&mut self, sign: &str) -> bool {
        self.take_any(&[sign]).is_some()
    }

    fn take_any(&mut self, signs: &[&str]) -> Option<&'static str> {
        signs.contains(&self.peek().sign()).then(|| self.advance().sign())
    }

    fn is_keyword(&self) -> bool {
        self.peek().name().is_some() && self.tokens[1].sign() == "="
    }

    fn unexpected(&self) -> Fault {
        self.peek().place.fault(match &self.peek().kind {
            Kind::Fault(reason) => reason.clone(),
            Kind::Sign(")" | "]" | "}") => phrase::stray_bracket(),
            Kind::Sign(",") => phrase::stray_comma(),
            Kind::Sign("=" | "~") => phrase::second_assignment(),
            Kind::Sign(sign) => phrase::unknown_sign(sign),
            _ => phrase::missing_sign(),
        })
    }

    /// Every way in which the rules call themselves passes through this, so that a tree has a limited depth.
    fn descend(&mut self, levels: usize) -> Result<()> {
        self.depth += levels;
        match self.depth > limits::FORMULA_DEPTH + 1 {
            true => Err(self.peek().place.fault(phrase::nested_too_deep(limits::FORMULA_DEPTH))),
            false => Ok(()),
        }
    }

    fn chain(&mut self, level: usize) -> Result<Tree> {
        let Some(operators) = LEVELS.get(level) else { return self.product() };
        let (first, mut rest) = (self.chain(level + 1)?, Vec::new());
        if is_arrow(self.tokens) && self.names.is_r() {
            return Err(self.peek().place.fault(phrase::second_assignment()));
        }
        while let Some(operator) = self.take_any(operators) {
            if operators.contains(&"<") && !rest.is_empty() {
                return Err(first.place.fault(phrase::chained_comparison()));
            }
            rest.push((operator, self.chain(level + 1)?));
        }
        Ok(first.followed_by(rest))
    }

    fn product(&mut self) -> Result<Tree> {
        let (first, mut rest) = (self.factor()?, Vec::new());
        loop {
            let next = self.peek();
            let operator = match self.take_any(&["*", "/", "%", "//"]) {
                Some(operator) => operator,
                None if next.name().is_none() && next.sign() != "(" => {
                    return Ok(first.followed_by(rest));
                }
                None if self.is_keyword() => {
                    return Err(next.place.fault(phrase::second_assignment()));
                }
                None if matches!(rest.last(), Some(&(operator, _)) if operator != "*")
                    && control_fault(next).is_none() =>
                {
                    return Err(next.place.fault(phrase::ambiguous_division()));
                }
                None => "*",
            };
            rest.push((operator, self.factor()?));
        }
    }

    fn factor(&mut self) -> Result<Tree> {
        let (first, mut rest) = (self.signed()?, Vec::new());
        if self.peek().sign() == ":" && !matches!(self.tokens[1].sign(), "]" | ",") {
            let place = self.advance().place;
            let ends = vec![first.into(), self.signed()?.into()];
            return Ok(Tree { node: Node::Call("seq".to_owned(), ends), place });
        }
        while let Some(operator) = self.take_any(&["%%", "%/%"]) {
            rest.push((if operator == "%%" { "%" } else { "//" }, self.signed()?));
        }
        Ok(first.followed_by(rest))
    }

    fn signed(&mut self) -> Result<Tree> {
        let (depth, place) = (self.depth, self.peek().place);
        self.descend(1)?;
        let number = |value| Tree { node: Node::Number(value, true), place };
        let tree = match self.take_any(&["-", "+", "~"]) {
            Some("-") => self.signed()?.then("*", number(-1.0)),
            Some("~") => self.signed()?.then("~", number(0.0)),
            Some(_) => self.signed()?,
            None => self.power()?,
        };
        self.depth = depth;
        Ok(tree)
    }

    fn power(&mut self) -> Result<Tree> {
        let base = self.postfix()?;
        let Some(operator) = self.take_any(&["^", "**"]) else { return Ok(base) };
        let (exponent, next) = (self.signed()?, self.peek());
        if next.is_joined && next.name().is_some_and(|name| self.names.is_value(name, false)) {
            return Err(next.place.fault(phrase::ambiguous_power()));
        }
        Ok(base.then(operator, exponent))
    }

    fn postfix(&mut self) -> Result<Tree> {
        let mut tree = self.atom()?;
        loop {
            let place = self.peek().place;
            if self.take("[") {
                self.descend(1)?;
                let indices = self.items("]", place, &Self::index)?;
                tree = Tree { node: Node::Index(Box::new(tree), indices), place };
            } else if matches!(self.peek().sign(), "." | "$")
                && let Some(path) = self.tokens[1].name()
            {
                let (is_column, place) = (self.advance().sign() == "$", self.advance().place);
                tree = if is_column {
                    self.descend(1)?;
                    let key = Tree { node: Node::Quote(path.to_owned()), place };
                    Tree { node: Node::Index(Box::new(tree), vec![key]), place }
                } else {
                    self.method(tree, path, place)?
                };
            } else {
                return Ok(tree);
            }
        }
    }

    fn method(&mut self, receiver: Tree, path: &str, place: Place) -> Result<Tree> {
        self.descend(path.split('.').count())?;
        Ok(receiver.methods(path, self.arguments()?.unwrap_or_default(), place))
    }

    fn index(&mut self) -> Result<Tree> {
        let place = self.peek().place;
        let tree = match self.take_any(&[":", "..."]) {
            Some(_) => Tree { node: Node::All, place },
            None => self.chain(0)?,
        };
        let is_whole = matches!(self.peek().sign(), "]" | ",") || self.peek().kind == Kind::End;
        if is_whole { Ok(tree) } else { Err(place.fault(phrase::no_slices())) }
    }

    fn atom(&mut self) -> Result<Tree> {
        let Token { kind, place, .. } = self.peek();
        let place = *place;
        match kind {
            Kind::Fault(_) => return Err(self.unexpected()),
            Kind::Number(_, digits) if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                if let Some(comma) = self.tight_comma() {
                    return Err(comma.fault(phrase::decimal_comma()));
                }
            }
            Kind::Name(name) if !self.names.is_value(name, false) => {
                control_fault(self.peek()).map_or(Ok(()), Err)?
            }
            Kind::Number(..) | Kind::Quote(_) | Kind::Name(_) | Kind::Sign("(" | "[" | "{") => {}
            _ => return Err(place.fault(phrase::missing_value())),
        }
        let node = match &self.advance().kind {
            Kind::Number(value, digits) => {
                // R writes the integer 5 as 5L.
                let is_suffix = self.peek().is_joined
                    && self.peek().is_among("L")
                    && !self.names.is_value("L", false);
                self.tokens = &self.tokens[usize::from(is_suffix && self.names.is_r())..];
                Node::Number(*value, !digits.contains(['.', 'e', 'E']))
            }
            Kind::Quote(text) => Node::Quote(text.clone()),
            Kind::Name(name) => return self.named(name, place),
            Kind::Sign("[") => Node::List(self.items("]", place, &Self::item)?),
            Kind::Sign("{") => Node::List(self.items("}", place, &Self::entry)?),
            _ => {
                let first = self.chain(0)?;
                if !self.take(",") {
                    return self.close(")", place).map(|()| first);
                }
                Node::List([vec![first.into()], self.items(")", place, &Self::item)?].concat())
            }
        };
        Ok(Tree { node, place })
    }

    fn named(&mut self, name: &str, place: Place) -> Result<Tree> {
        let leaf = |name: &str| Tree { node: Node::Name(name.to_owned()), place };
        let is_called = self.peek().sign() == "(";
        if self.names.is_value(name, is_called) {
            return Ok(leaf(name));
        } else if let Some((head, path)) =
            name.split_once('.').filter(|(head, _)| self.names.is_value(head, is_called))
        {
            return self.method(
                leaf(head),
                path,
                Place { column: place.column + head.chars().count() + 1, ..place },
            );
        }
        self.names.check(name, is_called, place)?;
        let call = |arguments| Tree { node: Node::Call(name.to_owned(), arguments), place };
        Ok(self.arguments()?.map_or_else(|| leaf(name), call))
    }

    /// The comma before the next token, if digits touch it on both sides.
    fn tight_comma(&self) -> Option<Place> {
        let is_number = |token: &Token| matches!(token.kind, Kind::Number(..));
        let [before, comma, after] =
            self.all[..=self.all.len() - self.tokens.len()].last_chunk()?;
        let is_tight = comma.sign() == "," && comma.is_joined && after.is_joined;
        (is_tight && is_number(before) && is_number(after)).then_some(comma.place)
    }

    fn item(&mut self) -> Result<Argument> {
        self.chain(0).map(Into::into)
    }

    /// `"x": value`, in a dict.
    fn entry(&mut self) -> Result<Argument> {
        match &self.peek().kind {
            Kind::Quote(key) if self.tokens[1].sign() == ":" => {
                self.tokens = &self.tokens[2..];
                Ok(Argument { keyword: Some(key.clone()), ..self.chain(0)?.into() })
            }
            _ => Err(self.peek().place.fault(phrase::no_lists())),
        }
    }

    /// Those in the brackets that come next, if any do.
    fn arguments(&mut self) -> Result<Option<Vec<Argument>>> {
        let argument = |parser: &mut Self| {
            let tight_comma = parser.tight_comma();
            let keyword = parser.peek().name().filter(|_| parser.is_keyword()).map(str::to_owned);
            parser.tokens = &parser.tokens[if keyword.is_some() { 2 } else { 0 }..];
            let is_starred = parser.take("*");
            Ok(Argument { keyword, tree: parser.chain(0)?, is_starred, tight_comma })
        };
        let opened = self.peek().place;
        self.take("(").then(|| self.items(")", opened, &argument)).transpose()
    }

    /// What stands between commas, up to this closing bracket.
    fn items<T>(
        &mut self,
        bracket: &str,
        opened: Place,
        item: &dyn Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.peek().sign() != bracket {
            items.push(item(self)?);
            if !self.take(",") {
                break;
            }
        }
        self.close(bracket, opened).map(|()| items)
    }

    fn close(&mut self, bracket: &str, opened: Place) -> Result<()> {
        match self.take(bracket) {
            true => Ok(()),
            false if self.peek().kind == Kind::End => Err(opened.fault(phrase::unclosed_bracket())),
            false => Err(self.unexpected()),
        }
    }
}
