//! What the page asks of a figure, and what it gets back.

use ndarray::Array2;

use crate::json::Json;
use crate::plot::frame::{Frame, Point, Rect};
use crate::plot::scene::Scene;

/// Everything about a picture that is not its data or its models.
#[derive(Clone)]
pub struct View {
    pub figure: String,
    pub width: f64,
    pub height: f64,
    /// On a narrow screen, the height at the bottom that is kept for panels. They stand beside the
    /// plot if this is 0.
    pub below: f64,
    pub show: Vec<String>,
    pub panels: Vec<String>,
    pub band: bool,
    pub slices: Vec<f64>,
    /// The slice whose numbers are reported.
    pub active: usize,
    /// The input and the target on the axes, and a value for every input that is not.
    pub plot_x: usize,
    pub plot_t: usize,
    pub held: Vec<f64>,
    /// The point that the reader moves, in the units of the figure's frame.
    pub pick: Point,
    /// The labels, in the reader's language.
    pub words: Json,
}

impl View {
    pub fn shows(&self, layer: &str) -> bool {
        self.show.iter().any(|shown| shown == layer)
    }

    pub fn has_panel(&self, panel: &str) -> bool {
        self.panels.iter().any(|shown| shown == panel)
    }

    pub fn word<'a>(&'a self, key: &'a str) -> &'a str {
        self.words.get(key).text().unwrap_or(key)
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
    /// Each slice's tag, where the page puts its handle.
    pub tags: Vec<Rect>,
    /// The numbers behind the picture, for its readout and its description.
    pub facts: Vec<(&'static str, Vec<f64>)>,
}

impl Drawing {
    pub fn state(&mut self, name: &'static str, numbers: Vec<f64>) {
        self.facts.push((name, numbers));
    }
}
