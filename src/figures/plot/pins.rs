//! A drawing chooses where its labels stand and how far its axes reach. In a GIF each frame would choose anew, and
//! they would hop about. So its frames hand these choices on to each other.

use super::color::Color;
use super::frame::Range;

/// Where a label stands: a share of the way along its curve, and an offset across and down from there.
pub type Spot = [f64; 3];

#[derive(Clone, Default)]
pub struct Pins {
    /// By the label's text and colour.
    spots: Vec<(String, Color, Spot)>,
    has_fixed_spots: bool,
    /// The vertical axes, by the panel's title.
    ranges: Vec<(String, Range)>,
}

impl Pins {
    /// For the next drawing, whose labels will stand where those of the first did.
    pub fn handed_on(self) -> Self {
        Self { has_fixed_spots: true, ..self }
    }

    /// Where a label goes, if the drawing by itself would choose `own`.
    pub fn spot(&mut self, text: &str, color: Color, own: Option<Spot>) -> Option<Spot> {
        if self.has_fixed_spots {
            return self.spots.iter().find(|pin| pin.0 == text && pin.1 == color).map(|pin| pin.2);
        }
        self.spots.extend(own.map(|spot| (text.to_owned(), color, spot)));
        own
    }

    /// A panel's axis, which holds its `own` range and those of the drawings before.
    pub fn range(&mut self, title: &str, own: Range) -> Range {
        let Some((_, range)) = self.ranges.iter_mut().find(|pin| pin.0 == title) else {
            self.ranges.push((title.to_owned(), own));
            return own;
        };
        *range = [range[0].min(own[0]), range[1].max(own[1])];
        *range
    }
}
