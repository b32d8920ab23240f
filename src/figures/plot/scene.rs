//! Shapes as plain data.

use serde::{Deserialize, Serialize};

pub use super::color::{Color, Palette};
use super::frame::{Point, Rect};
use super::pins::Pins;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Dash {
    Solid,
    Dotted,
    Dashed,
    Component(usize),
}

impl Dash {
    /// The lengths of its strokes and its gaps, in turn.
    pub fn pattern(self) -> &'static [f64] {
        const OF_COMPONENTS: [&[f64]; 6] = [
            &[],
            &[7.0, 5.0],
            &[10.0, 4.5, 0.5, 4.5],
            &[2.5, 4.5],
            &[15.0, 5.0],
            &[7.0, 4.0, 0.5, 4.0, 0.5, 4.0],
        ];
        match self {
            Self::Solid => &[],
            Self::Dotted => &[0.5, 3.5],
            Self::Dashed => &[4.0, 5.5],
            Self::Component(i) => OF_COMPONENTS[i % OF_COMPONENTS.len()],
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pen {
    pub color: Color,
    pub opacity: f64,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub fn new(color: Color, width: f64) -> Self {
        Self { color, opacity: 1.0, width, dash: Dash::Solid }
    }

    /// Component i's colour and dash pattern. With eight colours, the first 24 components all differ.
    pub fn component(i: usize, width: f64) -> Self {
        Self::new(Color::Component(i), width).dashed(Dash::Component(i))
    }

    pub fn dashed(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Font {
    pub size: f64,
    pub color: Color,
    pub anchor: Anchor,
    pub is_bold: bool,
    /// Whether it reads upward, along a vertical axis.
    pub is_upright: bool,
    /// Whether an outline of the paper's colour sets it off from what is behind it.
    pub has_halo: bool,
}

impl Font {
    pub const TICK: Self = Self {
        size: 11.0,
        color: Color::Muted,
        anchor: Anchor::Middle,
        is_bold: false,
        is_upright: false,
        has_halo: false,
    };
    pub const AXIS: Self = Self { size: 12.5, color: Color::Ink, ..Self::TICK };
    pub const TITLE: Self = Self { anchor: Anchor::Start, is_bold: true, size: 12.0, ..Self::AXIS };
    pub const LABEL: Self = Self { size: 13.0, is_bold: true, has_halo: true, ..Self::AXIS };

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// A generous estimate, so that a scene needs no canvas to lay itself out.
    pub fn width(self, text: &str) -> f64 {
        let em = |c: char| match c {
            '\u{2e80}'.. => 1.02,
            '\u{2068}' | '\u{2069}' => 0.0,
            ' ' | '.' | ',' | '|' | '(' | ')' | 'i' | 'l' | 't' | 'r' | 'f' | '-' | '₀'..='₉' => {
                0.38
            }
            'm' | 'w' | 'A'..='Z' | '%' | '=' | '−' => 0.8,
            _ => 0.61,
        };
        self.size * text.chars().map(em).sum::<f64>() * if self.is_bold { 1.05 } else { 1.0 }
    }

    /// `text`, cut short if it is wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let fits = |&(end, _): &(usize, char)| self.width(&text[..end]) + self.size <= room;
        format!(
            "{}…",
            &text[..text.char_indices().take_while(fits).last().map_or(0, |(end, _)| end)]
        )
    }
}

/// An image in the density's colour: one opacity for each cell, row by row from the top.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shade {
    pub rect: Rect,
    pub columns: usize,
    pub opacities: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    Line(Vec<Point>, Pen),
    Area(Vec<Point>, Color, f64),
    /// Discs of the pen's colour, with its width as their diameter.
    Dots(Vec<Point>, Pen),
    /// Text, centred vertically on its point.
    Text(Point, String, Font),
    Shade(Shade),
    /// Keeps the shapes that follow inside a rectangle, or with `None` frees them again.
    Clip(Option<Rect>),
}

/// The unit circle, as a closed line.
pub fn circle() -> impl Iterator<Item = Point> {
    let angles = (0..=48).map(|i| f64::from(i) * std::f64::consts::TAU / 48.0);
    angles.map(|angle| [libm::cos(angle), libm::sin(angle)])
}

/// A kind of mark, which can be shown or not, and highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Layer {
    Points,
    Density,
    Mixing,
    Slices,
    Means,
    Truth,
    Mean,
    Mode,
    Quantiles,
    Samples,
    LeastSquares,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Scene {
    pub shapes: Vec<Shape>,
    /// The shapes that each layer has added. A painter needs none of this.
    #[serde(skip)]
    pub(super) layers: Vec<(std::ops::Range<usize>, Layer)>,
    #[serde(skip)]
    pub pins: Pins,
}

impl Scene {
    /// All that `draw` adds belongs to this layer.
    pub fn layer(&mut self, layer: Layer, draw: impl FnOnce(&mut Self)) {
        let start = self.shapes.len();
        draw(self);
        self.layers.push((start..self.shapes.len(), layer));
    }

    pub fn line(&mut self, points: Vec<Point>, pen: Pen) {
        self.shapes.push(Shape::Line(points, pen));
    }

    pub fn segment(&mut self, from: Point, to: Point, pen: Pen) {
        self.line(vec![from, to], pen);
    }

    pub fn area(&mut self, outline: Vec<Point>, color: Color, opacity: f64) {
        self.shapes.push(Shape::Area(outline, color, opacity));
    }

    /// The area between two curves that run the same way.
    pub fn band(&mut self, mut one: Vec<Point>, other: Vec<Point>, color: Color, opacity: f64) {
        one.extend(other.iter().rev());
        self.area(one, color, opacity);
    }

    pub fn rect(&mut self, r: Rect, color: Color, opacity: f64) {
        self.area(
            vec![[r.left, r.top], [r.right, r.top], [r.right, r.bottom], [r.left, r.bottom]],
            color,
            opacity,
        );
    }

    /// The pale ground behind a plot.
    pub fn backdrop(&mut self, rect: Rect) {
        self.rect(rect, Color::Grid, 0.13);
    }

    /// A rectangle with half-round ends.
    pub fn pill(&mut self, rect: Rect, color: Color) {
        let ([_, y], radius) = (rect.center(), rect.height() / 2.0);
        self.segment(
            [rect.left + radius, y],
            [rect.right - radius, y],
            Pen::new(color, rect.height()),
        );
    }

    pub fn dots(&mut self, centers: Vec<Point>, pen: Pen) {
        self.shapes.push(Shape::Dots(centers, pen));
    }

    /// One dot with a rim of the paper's colour, which stands out on anything.
    pub fn marker(&mut self, center: Point, color: Color, diameter: f64) {
        self.dots(vec![center], Pen::new(Color::Paper, diameter + 3.0));
        self.dots(vec![center], Pen::new(color, diameter));
    }

    pub fn ring(&mut self, [x, y]: Point, radius: f64, pen: Pen) {
        self.line(circle().map(|[u, v]| [x + radius * u, y + radius * v]).collect(), pen);
    }

    pub fn arrow(&mut self, from: Point, to @ [x, y]: Point, pen: Pen) {
        let (sin, cos) = (y - from[1]).atan2(x - from[0]).sin_cos();
        let barb = |side: f64| [x - 5.0 * cos + side * sin, y - 5.0 * sin - side * cos];
        self.segment(from, to, pen);
        self.line(vec![barb(4.5), to, barb(-4.5)], pen);
    }

    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        self.shapes.push(Shape::Text(at, text.to_owned(), font));
    }

    pub fn clip(&mut self, rect: Option<Rect>) {
        self.shapes.push(Shape::Clip(rect));
    }
}
