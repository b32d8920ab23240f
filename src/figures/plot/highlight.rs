//! The parts of a picture that a text can point at. One is lit by dimming the others.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::frame::{Point, Rect};
use super::scene::{Anchor, Color, Layer, Scene, Shade, Shape};
use crate::math::statistics::{distance, dot};

/// A dimmed mark keeps this share of its opacity.
const DIMMED: f64 = 0.18;
/// A pointer is on a line or a dot if it is within this many pixels of its edge.
const REACH: f64 = 5.0;
/// Shading of less opacity than this, out of 255, looks like bare paper.
const FAINT: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// All that has this component's colour, counted from 0.
    Component(usize),
    Layer(Layer),
}

impl Scene {
    /// Dims every mark but those of `part`. A picture that has no such part stays as it is.
    pub fn highlight(&mut self, part: Part) {
        let all: Vec<Vec<Part>> = (0..self.shapes.len()).map(|n| self.parts_of(n)).collect();
        if !all.iter().any(|parts| parts.contains(&part)) {
            return;
        }
        for (shape, parts) in self.shapes.iter_mut().zip(all) {
            if !parts.is_empty() && !parts.contains(&part) {
                dim(shape);
            }
        }
    }

    /// The parts to which the topmost mark at this point belongs.
    pub fn parts_at(&self, point: Point) -> Vec<Part> {
        let touched = (0..self.shapes.len()).rev().filter(|&n| covers(&self.shapes[n], point));
        touched.map(|n| self.parts_of(n)).find(|parts| !parts.is_empty()).unwrap_or_default()
    }

    /// Axes, titles and the halos around marks belong to no part.
    fn parts_of(&self, n: usize) -> Vec<Part> {
        let color = match &self.shapes[n] {
            Shape::Line(_, pen) | Shape::Dots(_, pen) => pen.color,
            Shape::Area(_, color, _) => *color,
            Shape::Text(_, _, font) => font.color,
            Shape::Shade(_) => return vec![Part::Layer(Layer::Density)],
            Shape::Clip(_) => return Vec::new(),
        };
        let layers = self.layers.iter().filter(|(shapes, _)| shapes.contains(&n));
        let mut parts: Vec<Part> = layers.map(|&(_, layer)| Part::Layer(layer)).collect();
        match color {
            Color::Paper => parts.clear(),
            Color::Component(i) => parts.push(Part::Component(i)),
            _ => {}
        }
        parts
    }
}

fn dim(shape: &mut Shape) {
    match shape {
        Shape::Line(_, pen) | Shape::Dots(_, pen) => pen.opacity *= DIMMED,
        Shape::Area(_, _, opacity) => *opacity *= DIMMED,
        Shape::Text(_, _, font) => font.color = Color::Grid,
        Shape::Shade(shade) => {
            shade.opacities.iter_mut().for_each(|cell| *cell = (f64::from(*cell) * DIMMED) as u8)
        }
        Shape::Clip(_) => {}
    }
}

fn covers(shape: &Shape, point @ [x, y]: Point) -> bool {
    match shape {
        Shape::Line(points, pen) => (points.windows(2))
            .any(|pair| distance_to_segment(point, pair[0], pair[1]) <= pen.width / 2.0 + REACH),
        Shape::Dots(centers, pen) => {
            centers.iter().any(|&center| distance(center, point) <= pen.width / 2.0 + REACH)
        }
        Shape::Area(outline, ..) => encloses(outline, point),
        Shape::Text([across, down], text, font) => {
            let width = font.width(text);
            let center = match font.anchor {
                Anchor::Start => across + width / 2.0,
                Anchor::Middle => *across,
                Anchor::End => across - width / 2.0,
            };
            Rect::around([center, *down], width, font.size).contains(point)
        }
        Shape::Shade(Shade { rect, columns, opacities }) => {
            let row = (y - rect.top) / rect.height() * (opacities.len() / columns) as f64;
            let column = (x - rect.left) / rect.width() * *columns as f64;
            let cell = opacities.get(row as usize * columns + column as usize);
            rect.contains(point) && cell.is_some_and(|&opacity| opacity >= FAINT)
        }
        Shape::Clip(_) => false,
    }
}

fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let [along, off] = [to, point].map(|end| [end[0] - from[0], end[1] - from[1]]);
    let share = (dot(&along, &off) / dot(&along, &along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    distance(off, along.map(|length| share * length))
}

/// A ray from a point inside a polygon crosses an odd number of its edges.
fn encloses(outline: &[Point], [x, y]: Point) -> bool {
    let is_crossed = |&n: &usize| {
        let (a, b) = (outline[n], outline[(n + 1) % outline.len()]);
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    (0..outline.len()).filter(is_crossed).count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figures::plot::scene::Pen;

    /// An axis, a square of the first component, and over that a curve of the second among the means.
    fn scene() -> Scene {
        let mut scene = Scene::default();
        scene.segment([0.0, 50.0], [100.0, 50.0], Pen::new(Color::Grid, 1.0));
        scene.rect(Rect::new(0.0, 0.0, 60.0, 60.0), Color::Component(0), 1.0);
        scene.layer(Layer::Means, |scene| {
            scene.segment([0.0, 0.0], [100.0, 100.0], Pen::new(Color::Component(1), 2.0));
        });
        scene
    }

    fn opacities(part: Part) -> Vec<f64> {
        let mut scene = scene();
        scene.highlight(part);
        let opacity = |shape: &Shape| match shape {
            Shape::Line(_, pen) => pen.opacity,
            Shape::Area(_, _, opacity) => *opacity,
            _ => unreachable!(),
        };
        scene.shapes.iter().map(opacity).collect()
    }

    #[test]
    fn a_highlight_dims_the_other_marks_and_never_the_axes() {
        assert_eq!(opacities(Part::Component(0)), [1.0, 1.0, DIMMED]);
        assert_eq!(opacities(Part::Layer(Layer::Means)), [1.0, DIMMED, 1.0]);
        assert_eq!(opacities(Part::Component(5)), [1.0; 3]);
    }

    #[test]
    fn a_pointer_is_on_the_topmost_mark() {
        let at = |point| scene().parts_at(point);
        assert_eq!(at([30.0, 34.0]), [Part::Layer(Layer::Means), Part::Component(1)]);
        assert_eq!(at([10.0, 50.0]), [Part::Component(0)]);
        assert_eq!(at([90.0, 50.0]), []);
    }
}
