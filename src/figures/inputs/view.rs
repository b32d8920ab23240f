//! What the page asks of a figure, and what it gets back.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::budget::Budget;
use crate::figures::plot::frame::{Frame, Rect};
use crate::figures::plot::highlight::Part;
use crate::figures::plot::scene::{Layer, Scene};

/// A small plot beside the main one.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Panel {
    Slices,
    Loss,
    Calibration,
}

/// Everything about a picture that is not its data or its models.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub width: f64,
    pub height: f64,
    /// On a narrow screen, the height at the bottom that is kept for panels. They stand beside the
    /// plot if this is 0.
    pub below: f64,
    pub show: Vec<Layer>,
    /// Whether nobody chose those layers, so that one may be left out where it would mislead.
    #[serde(default)]
    pub is_show_default: bool,
    pub panels: Vec<Panel>,
    pub band: bool,
    pub slices: Vec<f64>,
    /// The slice whose numbers are reported.
    pub active: usize,
    /// The input and the target on the axes, and a value for every input that is not.
    pub plot_x: usize,
    pub plot_t: usize,
    pub held: Vec<f64>,
    /// The ends of the axes, where an author has set them.
    #[tsify(optional)]
    pub x_range: Option<[f64; 2]>,
    #[tsify(optional)]
    pub t_range: Option<[f64; 2]>,
    /// The point that the reader moves, in the units of the figure's frame.
    pub pick: [f64; 2],
    /// The part that stands out, while the rest is dimmed.
    #[tsify(optional)]
    pub highlight: Option<Part>,
    /// Whether it is for print, where nothing can be dragged.
    #[serde(default)]
    pub is_paper: bool,
    #[serde(skip)]
    pub budget: Budget,
}

impl View {
    pub fn shows(&self, layer: Layer) -> bool {
        self.show.contains(&layer)
    }

    pub fn rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// The network's input at each of these values of the plotted one, with the others held.
    pub fn inputs(&self, xs: &[f64]) -> Array2<f64> {
        let input = |(n, k): (usize, usize)| if k == self.plot_x { xs[n] } else { self.held[k] };
        Array2::from_shape_fn((xs.len(), self.held.len()), input)
    }

    /// Cell i of six, in a grid that lies the same way as the figure.
    pub fn sixth(&self, i: usize) -> Rect {
        let (columns, rows) = if self.width < self.height { (2, 3) } else { (3, 2) };
        self.rect().cell(columns, rows, i)
    }

    /// The room for the main plot, and for what accompanies it, which takes `share` of a wide figure.
    pub fn split(&self, share: f64) -> [Rect; 2] {
        let (all, side) = (self.rect(), self.width * share);
        match self.below > 0.0 {
            true => [
                all.inset(0.0, 0.0, 0.0, self.below),
                Rect { top: self.height - self.below + 6.0, ..all },
            ],
            false => {
                [all.inset(0.0, 0.0, side + 14.0, 0.0), Rect { left: self.width - side, ..all }]
            }
        }
    }
}

#[derive(Default)]
pub struct Drawing {
    pub scene: Scene,
    /// The frame in which the reader drags things.
    pub frame: Option<Frame>,
    pub tags: Vec<Tag>,
    pub knobs: Vec<Knob>,
    pub is_paper: bool,
}

/// A slice's tag, where the page puts its handle.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Tag {
    pub x: f64,
    pub rect: Rect,
}

/// Something else that the reader drags, in a frame of its own. A frame of no height is a slider's track.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Knob {
    pub frame: Frame,
    pub at: [f64; 2],
}
