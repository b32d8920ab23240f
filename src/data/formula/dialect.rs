//! Which language a text is written in. It is decided once, from the words and the signs alone.

use super::spellings::{BASIC, Library};
use super::statements::{Assignment, Statement, calls, find, is_arrow};
use super::tokens::{Kind, Token, head, is_among, tail};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Our own notation, in which `np.sin` and `Math.PI` may stand.
    Plain,
    Python,
    R,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub language: Language,
    /// Whether it has nothing but assignments, the signs of arithmetic and the [`BASIC`] functions.
    pub is_arithmetic: bool,
    /// Whether it samples from a distribution, as in `Gamma(2., 4.).sample()`. A bare name of one is then PyTorch's.
    pub samples: bool,
}

impl Dialect {
    /// `assigned` has every name that the text sets.
    pub fn of(statements: &[&Statement], assigned: &[String]) -> Self {
        let any = |is: &dyn Fn(&[Token]) -> bool| {
            statements.iter().any(|statement| is(&statement.tokens))
        };
        let any_name = |is: &dyn Fn(&str) -> bool| {
            any(&|tokens| tokens.iter().filter_map(Token::name).any(is))
        };
        let is_foreign = |name: &str| !assigned.iter().any(|set| set == name);
        let is_basic = |name: &str| {
            is_among(&tail(name).to_ascii_lowercase(), BASIC)
                || tail(name).eq_ignore_ascii_case("pi")
        };
        let only_in_r = |name: &str| {
            let is_in = |library: Library| !library.exactly(name).is_empty();
            let is_in_table = is_in(Library::R) && !is_in(Library::Plain);
            is_foreign(name)
                && (is_in_table || is_among(name, "library require function data.frame tibble"))
        };
        let is_dotted = |name: &str| {
            name.contains('.') && is_foreign(name) && (!is_basic(name) || name.contains("random."))
        };
        let has_method = |tokens: &[Token]| tokens.iter().any(|token| token.sign() == ".");
        let language = match () {
            () if any(&|tokens| is_arrow(&tokens[1..])) => Language::R,
            () if any(&|tokens| tokens[0].is_among("import from def")) => Language::Python,
            () if any_name(&|name| is_dotted(name) && is_among(head(name), "np torch plt")) => {
                Language::Python
            }
            () if any(&|tokens| {
                calls(tokens).any(|(_, name, is_method)| !is_method && only_in_r(name))
            }) =>
            {
                Language::R
            }
            () if any_name(&is_dotted) || any(&has_method) => Language::Python,
            () if any_name(&|name| name == "lambda" && is_foreign(name)) => Language::Python,
            () if any(&|tokens| find(tokens, ":").is_some() && tokens[1].sign() == "=") => {
                Language::R
            }
            () => Language::Plain,
        };
        let is_arithmetic = |tokens: &[Token]| {
            let is_simple = |token: &Token| match &token.kind {
                Kind::Sign(sign) => is_among(sign, "+ - * / ^ ** ( ) ,"),
                Kind::Name(name) => is_basic(name) || !is_foreign(name),
                _ => true,
            };
            Assignment::of(tokens).is_some_and(|one| {
                one.operator.is_none()
                    && one.names().count() == 1
                    && one.right.iter().all(is_simple)
            })
        };
        Self {
            language,
            is_arithmetic: language != Language::R && !any(&|tokens| !is_arithmetic(tokens)),
            samples: any_name(&|name| is_among(tail(name), "sample rsample") && is_foreign(name)),
        }
    }
}
