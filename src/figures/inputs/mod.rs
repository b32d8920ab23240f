//! What a figure is drawn from: the `Dataset`, which never changes, its `Fit`, which is replaced whole, and the `View`.

pub mod budget;
pub mod conditional;
pub mod dataset;
pub mod estimate;
pub mod fit;
mod simulation;
pub mod truth;
pub mod view;
