//! What figures are made of.

pub mod calibration;
pub mod conditional;
pub mod contours;
pub mod entrant;
pub mod estimate;
pub mod layers;
pub mod long_arm;
pub mod loss;
pub mod marks;
pub mod panels;
pub mod simulation;
pub mod slices;
pub mod subject;
pub mod sweep;
pub mod tally;
pub mod truth;
pub mod view;
pub mod writer;
