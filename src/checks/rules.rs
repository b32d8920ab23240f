//! Options that know what each of them must be, and so can say which one is wrong.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::messages::error::{Error, Result};
use crate::messages::text::Text;
use crate::messages::words::{camel_case, numeral};

/// What one option must be.
pub struct Rule {
    pub name: &'static str,
    pub expected: Text,
    /// Its present value, if that breaks the rule.
    pub breach: Option<String>,
}

pub trait Rules: Default + DeserializeOwned {
    fn rules(&self) -> Vec<Rule>;

    fn check(&self) -> Result<()> {
        let refusal =
            |rule: Rule| Some(Error::option(camel_case(rule.name), rule.breach?, rule.expected));
        self.rules().into_iter().find_map(refusal).map_or(Ok(()), Err)
    }

    /// Reads and checks options under their JavaScript names.
    fn from_json(fields: &Map<String, Value>) -> Result<Self> {
        let read = |fields: &Map<String, Value>| {
            Self::deserialize(fields).ok().filter(|read: &Self| read.check().is_ok())
        };
        read(fields).ok_or_else(|| {
            // Each rule is about one option, so the culprit is the one that also fails alone.
            let alone = |name: &String| Map::from_iter([(name.clone(), fields[name].clone())]);
            let name = fields.keys().find(|name| read(&alone(name)).is_none());
            let name = name.expect("options that are sound alone are sound together");
            refusal(name, &fields[name], Self::default().rules())
        })
    }
}

fn refusal(name: &str, value: &Value, mut rules: Vec<Rule>) -> Error {
    let known: Vec<String> = rules.iter().map(|rule| camel_case(rule.name)).collect();
    match known.iter().position(|other| other == name) {
        Some(i) => Error::option(name, value.to_string(), rules.swap_remove(i).expected),
        None => Error::unknown_option(name, &known),
    }
}

/// An option's value as JSON, which by itself has no NaN and no infinity.
pub fn shown<T: Serialize + Any>(value: &T) -> String {
    match (value as &dyn Any).downcast_ref() {
        Some(&number) => numeral(number),
        None => serde_json::to_string(value).unwrap_or_default(),
    }
}

/// Declares a struct of options from a table. Each row has an option's name and type, what it must
/// be in words, and the test of that.
macro_rules! with_rules {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty, $expected:expr, $is_valid:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(feature = "web", derive(tsify::Tsify))]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        $visibility struct $name {
            $(
                $(#[$field_meta])*
                #[cfg_attr(feature = "web", tsify(optional))]
                $field_visibility $field: Option<$type>,
            )*
        }

        impl $crate::checks::rules::Rules for $name {
            fn rules(&self) -> Vec<$crate::checks::rules::Rule> {
                vec![$({
                    let is_valid: fn(&$type) -> bool = $is_valid;
                    let breach = self.$field.as_ref().filter(|value| !is_valid(value));
                    $crate::checks::rules::Rule {
                        name: stringify!($field),
                        expected: $expected,
                        breach: breach.map($crate::checks::rules::shown),
                    }
                }),*]
            }
        }
    };
}
pub(crate) use with_rules;
