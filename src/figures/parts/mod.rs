//! What figures are made of.

pub mod calibration;
pub mod layers;
pub mod loss;
pub mod marks;
pub mod panels;
pub mod slices;
pub mod subject;
mod summaries;
pub mod sweep;
pub mod view;
