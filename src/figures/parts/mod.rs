//! What several figures are made of.

pub mod calibration;
pub mod contours;
pub mod entrant;
pub mod histogram;
pub mod layers;
pub mod loss;
pub mod marks;
pub mod panels;
pub mod slices;
pub mod sweep;
pub mod tally;
