//! All that the library says. An error or a notice is a code and some values, and a value may be a phrase.
//!
//! `english/` has the words, for this crate and for the TypeScript alike. `www/locales/` has the other languages.

pub mod english;
pub mod error;
pub mod notice;
pub mod text;
pub mod words;

pub use self::english::phrase;
