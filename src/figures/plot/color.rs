//! Colours are roles, which a [`Palette`] turns into the theme's own.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Color {
    Paper,
    Ink,
    Muted,
    Grid,
    Density,
    Component(usize),
}

/// CSS colours, and a CSS font family.
#[derive(Debug, Deserialize, tsify::Tsify)]
pub struct Palette {
    pub paper: String,
    pub ink: String,
    pub muted: String,
    pub grid: String,
    pub density: String,
    pub components: Vec<String>,
    pub font: String,
}

impl Palette {
    pub fn css(&self, color: Color) -> &str {
        match color {
            Color::Paper => &self.paper,
            Color::Ink => &self.ink,
            Color::Muted => &self.muted,
            Color::Grid => &self.grid,
            Color::Density => &self.density,
            Color::Component(i) => &self.components[i % self.components.len()],
        }
    }
}
