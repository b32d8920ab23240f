//! What each name stands for, at one line of a formula.

use super::dialect::{Dialect, Language};
use super::fault::{Fault, Place, Result};
use super::graph::Value;
use super::object::{Builtin, Object};
use super::parser::Names;
use super::spellings::{BASIC, Library};
use super::statements::parts;
use super::tokens::{Token, head, is_among, tail};
use crate::messages::phrase;
use crate::messages::words::excerpt;

/// A longer name is cut short in a message, and is not searched for slips.
const LONGEST_NAME: usize = 30;

pub struct Binding {
    pub name: String,
    /// Where it was last set.
    pub place: Place,
    pub object: Object,
}

/// The names of the whole text, or of one call of a function, in the order in which they were first set.
#[derive(Default)]
struct Frame {
    bindings: Vec<Binding>,
    /// Where the names that it lacks are looked for.
    outer: Option<usize>,
}

pub struct Scope {
    pub dialect: Dialect,
    /// Every name that some line sets.
    all_names: Vec<String>,
    /// The modules of each `from … import *`.
    starred: Vec<String>,
    frames: Vec<Frame>,
    /// The frames that are in use, from the text's own to the present one.
    stack: Vec<usize>,
}

impl Scope {
    pub fn new(dialect: Dialect, all_names: Vec<String>) -> Self {
        Self {
            dialect,
            all_names,
            starred: Vec::new(),
            frames: vec![Frame::default()],
            stack: vec![0],
        }
    }

    pub fn is_in(&self, language: Language) -> bool {
        self.dialect.language == language
    }

    pub fn frame(&self) -> usize {
        self.stack[self.stack.len() - 1]
    }

    pub fn enter(&mut self, outer: usize) {
        self.stack.push(self.frames.len());
        self.frames.push(Frame { bindings: Vec::new(), outer: Some(outer) });
    }

    pub fn leave(&mut self) {
        self.stack.pop();
    }

    pub fn globals(&self) -> &[Binding] {
        &self.frames[0].bindings
    }

    pub fn get(&self, name: &str) -> Option<&Object> {
        let frames = std::iter::successors(Some(self.frame()), |&frame| self.frames[frame].outer);
        let mut bindings = frames.flat_map(|frame| &self.frames[frame].bindings);
        bindings.find(|binding| binding.name == name).map(|binding| &binding.object)
    }

    /// The variable that a name such as `x.shape` starts with. In R a dot is a part of the name.
    pub fn owner<'a>(&self, name: &'a str) -> (&'a str, Option<&Object>) {
        let owner =
            if self.is_in(Language::R) || self.get(name).is_some() { name } else { head(name) };
        (owner, self.get(owner))
    }

    pub fn set(&mut self, name: &str, object: Object, place: Place) {
        let frame = self.frame();
        let bindings = &mut self.frames[frame].bindings;
        let binding = Binding { name: name.to_owned(), place, object };
        match bindings.iter().position(|known| known.name == name) {
            Some(k) => bindings[k] = binding,
            None => bindings.push(binding),
        }
    }

    /// The variables, in every frame in use, that hold a value of this kind.
    pub fn holders(&self, is_it: impl Fn(Value) -> bool) -> Vec<&str> {
        let bindings = self.stack.iter().flat_map(|&frame| &self.frames[frame].bindings);
        bindings
            .filter(|binding| binding.object.values().any(&is_it))
            .map(|binding| &binding.name[..])
            .collect()
    }

    /// `import a.b as c` and `from a import b, c as d` give names to libraries and their functions.
    pub fn import(&mut self, tokens: &[Token]) {
        let start = tokens.iter().position(|token| token.is_among("import")).unwrap_or(0);
        let module = tokens[1].name().filter(|_| start > 0);
        let listed: Vec<Token> = tokens[start + 1..]
            .iter()
            .filter(|token| !matches!(token.sign(), "(" | ")"))
            .cloned()
            .collect();
        for part in parts(&listed) {
            let names: Vec<&str> = part.iter().filter_map(Token::name).collect();
            if let [path, "as", name] | [path @ name] = names[..] {
                let path = module.map_or(path.to_owned(), |module| format!("{module}.{path}"));
                self.set(name, Object::Path(path), part[0].place);
            } else if let Some(module) = module.filter(|_| part[0].sign() == "*") {
                let modules = if tail(module) == "pylab" {
                    vec!["numpy", "numpy.random"]
                } else {
                    vec![module]
                };
                self.starred.extend(modules.into_iter().map(str::to_owned));
            }
        }
    }

    /// Whether a bare name may come from a library that this cannot see into.
    pub fn has_star_import(&self) -> bool {
        !self.starred.is_empty()
    }

    /// A name with what its imports have left out.
    pub fn full_name(&self, name: &str) -> String {
        let has_it = |module: &&String| match name.rsplit_once('.') {
            Some((inner, _)) => Library::of_module(&format!("{module}.{inner}")).is_some(),
            None => {
                Library::of_module(module).is_some_and(|library| !library.exactly(name).is_empty())
            }
        };
        match self.get(head(name)) {
            Some(Object::Path(path)) => format!("{path}{}", &name[head(name).len()..]),
            // NumPy's star leaves Python's own min and max.
            _ if is_among(name, "min max") => name.to_owned(),
            _ => self
                .starred
                .iter()
                .rfind(has_it)
                .map_or(name.to_owned(), |module| format!("{module}.{name}")),
        }
    }

    /// The function of the table that is written so, if there is one.
    pub fn builtin(&self, written: &str) -> Option<Builtin> {
        let full = self.full_name(written);
        let is_sampled = self.dialect.samples && !Library::Distributions.exactly(&full).is_empty();
        let (library, own) = match full.rsplit_once('.') {
            _ if self.is_in(Language::R) => (Library::R, &full[..]),
            Some((module, own)) => (Library::of_module(module)?, own),
            None if is_sampled => (Library::Distributions, &full[..]),
            None => (Library::Plain, &full[..]),
        };
        let rows = library.spellings(own);
        (!rows.is_empty()).then(|| Builtin { written: written.to_owned(), library, rows })
    }

    /// It suggests `sin` for `sinn`, which is a slip of the finger, but not for `sinc`, which is another function.
    pub fn unknown(&self, name: &str, is_called: bool, place: Place) -> Fault {
        let shown = excerpt(name, LONGEST_NAME);
        let (module, own) = name.split_at(name.rfind('.').map_or(0, |dot| dot + 1));
        let slip = if is_called {
            let libraries =
                [Library::Plain, Library::R, Library::NumPy, Library::NumPyRandom, Library::Torch];
            let functions = libraries.into_iter().flat_map(Library::rows).flat_map(|row| row.names);
            let near = functions.filter(|known| is_slip(own, known));
            near.map(|known| format!("{module}{known}")).find(|full| self.builtin(full).is_some())
        } else {
            self.all_names
                .iter()
                .find(|known| is_slip(name, known) && self.get(known).is_some())
                .cloned()
        };
        let is_set_later = self.get(name).is_none() && self.all_names.iter().any(|set| set == name);
        place.fault(match slip {
            _ if is_set_later => phrase::used_before_set(shown),
            Some(meant) => phrase::misspelt_name(shown, meant),
            None if is_called => phrase::unknown_function(shown),
            None if name == "t" || name == "x" => phrase::not_drawn(shown),
            None => phrase::not_set(shown),
        })
    }
}

/// Whether `typed` is `known` with a letter doubled or two swapped, or a long name with an inner letter left out.
fn is_slip(typed: &str, known: &str) -> bool {
    if typed == known || typed.len().max(known.len()) > LONGEST_NAME {
        return false;
    }
    let (typed, known): (Vec<char>, Vec<char>) = (typed.chars().collect(), known.chars().collect());
    let without = |letters: &[char], i: usize| [&letters[..i], &letters[i + 1..]].concat();
    let is_doubled =
        (1..typed.len()).any(|i| typed[i] == typed[i - 1] && without(&typed, i) == known);
    let is_swapped = (2..known.len())
        .any(|i| [&known[..i - 1], &[known[i], known[i - 1]], &known[i + 1..]].concat() == typed);
    let is_dropped = known.len() >= 5 && (1..known.len() - 1).any(|i| without(&known, i) == typed);
    !known.iter().any(char::is_ascii_digit) && (is_doubled || is_swapped || is_dropped)
}

impl Names for Scope {
    fn is_r(&self) -> bool {
        self.is_in(Language::R)
    }

    fn is_value(&self, name: &str, is_called: bool) -> bool {
        // R looks a call up among the functions alone, so `mean(x)` is no product even if `mean` is a number.
        let is_call_in_r = is_called
            && self.is_in(Language::R)
            && !self.holders(|value| value.size.is_some()).is_empty();
        match self.get(name) {
            Some(Object::Function(_)) => false,
            Some(Object::Path(_)) | None => tail(&self.full_name(name)).eq_ignore_ascii_case("pi"),
            Some(_) => !is_call_in_r,
        }
    }

    fn check(&self, name: &str, is_called: bool, place: Place) -> Result<()> {
        if matches!(self.get(name), Some(Object::Function(_))) {
            return Ok(());
        }
        match self.builtin(name) {
            None if is_called => Err(self.unknown(name, true, place)),
            Some(function) if !is_called && is_among(name, BASIC) => {
                Err(place.fault(phrase::function_usage(function.rows[0].usage(name))))
            }
            _ => Ok(()),
        }
    }
}
