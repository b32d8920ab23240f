//! Things that a user should know about a result, which are not errors.

use crate::json::Json;

/// A finding about a fit or a table, in plain words and with its remedy.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// A stable name, such as `sigma-floor`.
    pub code: String,
    /// What was found, and what to do about it.
    pub message: String,
    /// The values that the message names, for JavaScript and its translations. They are sorted by name.
    values: Vec<(String, Json)>,
}

impl Notice {
    /// Fills each `{name}` of `template` from `values`, in one pass, so braces in a value stay text.
    pub(crate) fn new(code: &str, template: &str, values: &[(&str, Json)]) -> Self {
        let mut notice = Self { code: code.to_owned(), message: String::new(), values: Vec::new() };
        for (position, piece) in template.split(['{', '}']).enumerate() {
            let value = values.iter().find(|(name, _)| *name == piece && position % 2 == 1);
            notice.message += &match value.map(|(_, value)| value) {
                Some(Json::Text(text)) => text.clone(),
                Some(Json::List(items)) => {
                    let shown: Vec<String> = items.iter().take(10).map(Json::to_string).collect();
                    shown.join(", ") + if items.len() > shown.len() { ", …" } else { "" }
                }
                Some(value) => value.to_string(),
                None => piece.to_owned(),
            };
        }
        values.iter().for_each(|(name, value)| notice.add(name, value));
        notice
    }

    fn add(&mut self, name: &str, value: &Json) {
        let place = self.values.partition_point(|(other, _)| other.as_str() < name);
        self.values.insert(place, (name.to_owned(), value.clone()));
    }

    pub(crate) fn to_json(&self) -> Json {
        let own = [("code", &self.code), ("message", &self.message)]
            .map(|(name, text)| (name.to_owned(), text.as_str().into()));
        Json::Object([&own[..], &self.values].concat())
    }

    pub(crate) fn from_json(json: &Json) -> Option<Self> {
        let (code, message) =
            (json.get("code").text()?.to_owned(), json.get("message").text()?.to_owned());
        let mut notice = Self { code, message, values: Vec::new() };
        let values = json.fields().iter().filter(|(name, _)| name != "code" && name != "message");
        values.take(32).for_each(|(name, value)| notice.add(name, value));
        Some(notice)
    }
}
