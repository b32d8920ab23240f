//! What any input has to pass: the limits on its size, the rules for options, and the checks of a saved file.

pub mod document;
pub mod limits;
pub mod rules;
