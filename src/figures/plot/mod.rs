//! Scales, axes and shapes. A figure is a [`Scene`] of plain data, which a canvas or an SVG then shows.

pub mod axes;
mod color;
pub mod contour;
pub mod frame;
pub mod highlight;
pub mod labels;
pub mod pins;
pub mod scene;
pub mod svg;
pub mod thinning;
