//! From tokens to operations, by recursive descent. Each rule of the grammar is one function:
//!
//! ```text
//! assignment = name "=" sum
//! sum        = product { ("+" | "-") product }
//! product    = signed { ("*" | "/") signed | power }      2πt and 0.3 sin(t) need no sign
//! signed     = ("+" | "-") signed | power
//! power      = atom [ "^" signed ]                        so -2^2 is -4, and 2^3^2 is 512
//! atom       = number | name | name "(" sum { "," sum } ")" | "(" sum ")"
//! ```

use super::program::{FUNCTIONS, Function, Operation};
use super::tokens::{Place, Token, tokens};
use crate::error::{Error, Result};
use crate::limits;
use crate::phrase;
use crate::words::{excerpt, nearest};

/// What other languages call things, where the nearest spelling would mislead.
const OTHER_NAMES: [(&str, &str); 7] = [
    ("ln", "log"),
    ("e", "exp(1)"),
    ("pow", "a^b"),
    ("rand", "uniform(0, 1)"),
    ("random", "uniform(0, 1)"),
    ("randn", "normal(0, 1)"),
    ("gauss", "normal"),
];

#[derive(Debug, Default)]
pub struct Parsed {
    pub program: Vec<Operation>,
    /// Each variable's name, and where it was last set.
    pub variables: Vec<(String, Place)>,
}

struct Parser {
    tokens: Vec<(Token, Place)>,
    next: usize,
    depth: usize,
    out: Parsed,
}

pub fn parse(text: &str) -> Result<Parsed> {
    limits::check(
        phrase::formula_characters(),
        text.chars().count() as u64,
        limits::FORMULA_LENGTH,
    )?;
    let mut parser = Parser { tokens: tokens(text)?, next: 0, depth: 0, out: Parsed::default() };
    while parser.next < parser.tokens.len() {
        if *parser.peek() != Token::End {
            parser.assignment()?;
        }
        parser.next += 1;
    }
    Ok(parser.out)
}

impl Parser {
    /// No rule takes an `End`, and the tokens end in one, so there always is a next.
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn place(&self) -> Place {
        self.tokens[self.next].1
    }

    fn take(&mut self, sign: char) -> bool {
        let is_there = *self.peek() == Token::Sign(sign);
        self.next += usize::from(is_there);
        is_there
    }

    fn emit(&mut self, operation: Operation) {
        self.out.program.push(operation);
    }

    fn variable(&self, name: &str) -> Option<usize> {
        self.out.variables.iter().position(|(known, _)| known == name)
    }

    fn assignment(&mut self) -> Result<()> {
        let place = self.place();
        let [(Token::Name(name), _), (Token::Sign('='), _), ..] = &self.tokens[self.next..] else {
            return Err(place.fault(phrase::no_assignment()));
        };
        let name = name.clone();
        if FUNCTIONS.iter().any(|(function, ..)| *function == name) {
            return Err(place.fault(phrase::name_is_a_function(name)));
        }
        self.next += 2;
        self.sum()?;
        if *self.peek() != Token::End {
            return Err(self.unexpected());
        }
        let variable = self.variable(&name).unwrap_or(self.out.variables.len());
        self.out.variables.resize(self.out.variables.len().max(variable + 1), (name, place));
        self.out.variables[variable].1 = place;
        self.emit(Operation::Store(variable));
        Ok(())
    }

    /// What follows a whole expression, and cannot.
    fn unexpected(&self) -> Error {
        self.place().fault(match self.peek() {
            Token::Sign(')') => phrase::stray_bracket(),
            Token::Sign(',') => phrase::stray_comma(),
            Token::Sign('=') => phrase::second_assignment(),
            _ => phrase::missing_sign(),
        })
    }

    fn sum(&mut self) -> Result<()> {
        self.product()?;
        while let Token::Sign(sign @ ('+' | '-')) = *self.peek() {
            self.next += 1;
            self.product()?;
            self.emit(Operation::Arithmetic(sign));
        }
        Ok(())
    }

    fn product(&mut self) -> Result<()> {
        self.signed()?;
        let mut is_divisor = false;
        loop {
            match self.tokens[self.next..] {
                [(Token::Sign(sign @ ('*' | '/')), _), ..] => {
                    (self.next, is_divisor) = (self.next + 1, sign == '/');
                }
                [(Token::Name(_), place), (Token::Sign('='), _), ..] => {
                    return Err(place.fault(phrase::second_assignment()));
                }
                [(Token::Name(_) | Token::Sign('('), place), ..] if is_divisor => {
                    return Err(place.fault(phrase::ambiguous_division()));
                }
                [(Token::Name(_) | Token::Sign('('), _), ..] => {}
                _ => return Ok(()),
            }
            self.signed()?;
            self.emit(Operation::Arithmetic(if is_divisor { '/' } else { '*' }));
        }
    }

    /// Every way in which the rules call themselves passes through this one, so it counts the depth.
    fn signed(&mut self) -> Result<()> {
        if self.depth > limits::FORMULA_DEPTH {
            let reason = phrase::nested_too_deep(limits::FORMULA_DEPTH);
            return Err(self.place().fault(reason));
        }
        self.depth += 1;
        if self.take('-') {
            self.signed()?;
            self.emit(Operation::Number(-1.0));
            self.emit(Operation::Arithmetic('*'));
        } else if self.take('+') {
            self.signed()?;
        } else {
            self.power()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn power(&mut self) -> Result<()> {
        self.atom()?;
        if self.take('^') {
            self.signed()?;
            self.emit(Operation::Binary(libm::pow));
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<()> {
        let (token, place) = self.tokens[self.next].clone();
        match token {
            Token::Number(value) => {
                self.next += 1;
                self.emit(Operation::Number(value));
                Ok(())
            }
            Token::Name(name) => {
                self.next += 1;
                self.named(&name, place)
            }
            Token::Sign('(') => {
                self.next += 1;
                self.sum()?;
                self.close(place)
            }
            _ => Err(place.fault(phrase::missing_value())),
        }
    }

    fn close(&mut self, opened: Place) -> Result<()> {
        match self.take(')') {
            true => Ok(()),
            false if *self.peek() == Token::End => Err(opened.fault(phrase::unclosed_bracket())),
            false => Err(self.unexpected()),
        }
    }

    fn named(&mut self, name: &str, place: Place) -> Result<()> {
        if let Some(variable) = self.variable(name) {
            self.emit(Operation::Load(variable));
        } else if name.eq_ignore_ascii_case("pi") {
            self.emit(Operation::Number(std::f64::consts::PI));
        } else {
            let found = FUNCTIONS.iter().find(|(known, ..)| name.eq_ignore_ascii_case(known));
            self.call(*found.ok_or_else(|| self.unknown(name, place))?, place)?;
        }
        Ok(())
    }

    fn unknown(&self, name: &str, place: Place) -> Error {
        let sets_it = |pair: &[(Token, Place)]| matches!(pair, [(Token::Name(set), _), (Token::Sign('='), _)] if set == name);
        let shown = excerpt(name, 30);
        if self.tokens.windows(2).any(sets_it) {
            return place.fault(phrase::used_before_set(shown));
        }
        let variables = self.out.variables.iter().map(|(known, _)| known.as_str());
        let is_called = *self.peek() == Token::Sign('(');
        let known = variables
            .chain(["pi"])
            .filter(|_| !is_called)
            .chain(FUNCTIONS.map(|(known, ..)| known));
        let other = OTHER_NAMES.iter().find(|(other, _)| *other == name).map(|&(_, ours)| ours);
        let meant = other.or_else(|| nearest(name, known)).unwrap_or_default();
        place.fault(phrase::unknown_name(shown, meant))
    }

    fn call(
        &mut self,
        (name, arguments, function): (&str, &str, Function),
        place: Place,
    ) -> Result<()> {
        let misused = || place.fault(phrase::function_usage(format!("{name}({arguments})")));
        let opened = self.place();
        if !self.take('(') || *self.peek() == Token::Sign(')') {
            return Err(misused());
        }
        let mut count = 0;
        while count == 0 || self.take(',') {
            // Python's keywords and sizes have no place here, so they are met with the right form.
            let is_keyword = matches!(
                self.tokens[self.next..],
                [(Token::Name(_), _), (Token::Sign('='), _), ..]
            );
            if is_keyword || (count > arguments.matches(',').count() && !arguments.ends_with('…'))
            {
                return Err(misused());
            }
            self.sum()?;
            count += 1;
        }
        self.close(opened)?;
        match (function, count) {
            (Function::Unary(f), 1) => self.emit(Operation::Unary(f)),
            (Function::Binary(f), 2) => self.emit(Operation::Binary(f)),
            (Function::Fold(f), 2..) => (1..count).for_each(|_| self.emit(Operation::Binary(f))),
            (Function::Uniform, 2) => self.emit(Operation::Uniform),
            (Function::Normal, 2) => self.emit(Operation::Normal(place)),
            (Function::Choice, 2..) => self.emit(Operation::Choice(count)),
            _ => return Err(misused()),
        }
        Ok(())
    }
}
