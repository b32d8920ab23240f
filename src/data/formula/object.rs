//! What an expression or a name stands for, while a formula is read.

use std::rc::Rc;

use super::fault::{Fault, Place, Result};
use super::functions::Definition;
use super::graph::Value;
use super::spellings::{Library, Spelling};
use crate::messages::phrase;
use crate::messages::words::{excerpt, quoted};

#[derive(Clone)]
pub enum Object {
    Value(Value),
    /// A list, a tuple, a dict or a data frame, whose items may have names. None of them is a list itself.
    List(Rc<[Argument]>),
    /// A random part of a value's points, which can only be plotted.
    Sample(Value),
    Text(String),
    None,
    /// A module, or a function or a type in one, by its full name.
    Path(String),
    /// A draw that is told its size later.
    Distribution(Rc<(Builtin, Vec<Argument>)>),
    Function(Rc<Function>),
    Unread(Rc<Unread>),
}

/// An argument of a call, or an item of a list.
#[derive(Clone)]
pub struct Argument {
    pub keyword: Option<String>,
    /// The variable that it was written as, if it was one.
    pub variable: Option<String>,
    pub object: Object,
    pub place: Place,
    /// See [`super::parser::Argument`].
    pub tight_comma: Option<Place>,
}

/// A function of the table of spellings.
#[derive(Clone)]
pub struct Builtin {
    pub written: String,
    pub library: Library,
    pub rows: Vec<&'static Spelling>,
}

/// A function that the text defines.
pub struct Function {
    pub definition: Definition,
    /// In Python, the defaults as they were worked out at the definition.
    pub defaults: Vec<Option<Object>>,
    /// The frame that it was defined in.
    pub frame: usize,
    /// Whether a call of it is sure to change no array.
    pub is_pure: bool,
}

/// What a line that could not be read has made. That is a fault only if the columns may depend on it.
pub struct Unread {
    pub fault: Fault,
    /// Whether it was made from points, and so may share an array with them.
    pub holds_points: bool,
    /// Whether it is a plot, a summary or the like, which is no new version of the data.
    pub is_by_product: bool,
}

impl Object {
    /// What has this fault, once it is used.
    pub fn unknown(fault: Fault) -> Self {
        Self::Unread(Rc::new(Unread { fault, holds_points: false, is_by_product: false }))
    }

    /// This object, or the fault of the line that it could not be read from.
    pub fn known(&self) -> Result<&Self> {
        if let Self::Unread(unread) = self { Err(unread.fault.clone()) } else { Ok(self) }
    }

    /// The number or the array that it is.
    pub fn value(&self, place: Place) -> Result<Value> {
        Err(match self {
            Self::Value(value) => return Ok(*value),
            Self::Unread(unread) => unread.fault.clone(),
            Self::List(_) => place.fault(phrase::no_lists()),
            Self::Sample(_) => place.fault(phrase::not_point_by_point("train_test_split")),
            Self::Text(text) => place.fault(phrase::not_numbers(quoted(&excerpt(text, 30)))),
            Self::None => place.fault(phrase::not_numbers("None")),
            Self::Path(name) => place.fault(phrase::not_numbers(name)),
            Self::Distribution(parts) => place.fault(phrase::not_numbers(&parts.0.written)),
            Self::Function(function) => place.fault(phrase::not_numbers(&function.definition.name)),
        })
    }

    /// The points that it is, or is a part of.
    pub fn points(&self) -> Option<Value> {
        match self {
            Self::Value(value) | Self::Sample(value) => value.number().is_none().then_some(*value),
            _ => None,
        }
    }

    /// Whether a change to it in place could change the points.
    pub fn holds_points(&self) -> bool {
        match self {
            Self::Unread(unread) => unread.holds_points,
            _ => self.points().is_some() || matches!(self, Self::List(_)),
        }
    }

    /// The items of a list, which must not be lists.
    pub fn list(items: Vec<Argument>) -> Result<Self> {
        match items.iter().find(|item| matches!(item.object, Self::List(_))) {
            Some(item) => Err(item.place.fault(phrase::no_lists())),
            None => Ok(Self::List(items.into())),
        }
    }

    pub fn items(&self) -> &[Argument] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The item of a dict or a data frame that has this name.
    pub fn entry(&self, key: &str) -> Option<&Self> {
        self.items()
            .iter()
            .rfind(|item| item.keyword.as_deref() == Some(key))
            .map(|item| &item.object)
    }

    /// The values in it.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let objects = [self].into_iter().chain(self.items().iter().map(|item| &item.object));
        objects
            .filter_map(|object| if let Self::Value(value) = object { Some(*value) } else { None })
    }
}

impl Argument {
    pub fn new(object: Object, place: Place) -> Self {
        Self { keyword: None, variable: None, object, place, tight_comma: None }
    }

    pub fn value(&self) -> Result<Value> {
        self.object.value(self.place)
    }

    /// Its value, or the one that it is a random part of.
    pub fn whole(&self) -> Result<Value> {
        self.object.points().map_or_else(|| self.value(), Ok)
    }
}
