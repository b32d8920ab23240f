//! Tables: `table/` reads one, `predictor/` predicts one of its columns, and `portrait/` draws that for the lab.

#[cfg(feature = "web")]
pub mod portrait;
pub mod predictor;
pub mod table;
