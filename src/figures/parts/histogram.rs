//! One slice, enlarged beside the plot that it is cut from. Both have t upward, and the density runs to the right.

use super::marks;
use super::slices::{self, TAGS};
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::plot::axes::{x_axis, y_axis_at};
use crate::figures::plot::frame::{Frame, Point, Range, Rect};
use crate::figures::plot::scene::{Color, Scene};

const BINS: usize = 40;
/// The plot of the data takes this share of the width.
const SHARE: f64 = 0.43;
/// The pixels between the two plots, which leave room for a label.
pub const GAP: f64 = 28.0;

/// Draws the data with the slice's line and tag in the left of `room`. Gives that frame, and the slice's x.
pub fn source(out: &mut Drawing, fit: &Fit, view: &View, room: Rect) -> (Frame, f64) {
    let left = Rect { right: room.left + SHARE * room.width(), top: room.top + TAGS, ..room };
    let (frame, names) = (marks::plane(fit, view, left, true), marks::names(fit, view));
    let middle = frame.x[0].midpoint(frame.x[1]);
    let x = slices::positions(view, frame.x).get(view.active).copied().unwrap_or(middle);
    marks::points(&mut out.scene, &frame, fit, view, 0.34);
    marks::axes(&mut out.scene, &frame, names);
    slices::rule(&mut out.scene, &frame, x);
    slices::tags(out, &frame, &[x], names[0], 0);
    out.frame = Some(frame);
    (frame, x)
}

/// Draws the axes of densities up to `top` in the rest of the room, and gives their frame.
pub fn beside(scene: &mut Scene, source: &Frame, room: Rect, top: f64, name: &str) -> Frame {
    let rect = Rect { left: source.rect.right + GAP, right: room.right - 10.0, ..source.rect };
    let frame = Frame { rect, x: [0.0, top], y: source.y };
    x_axis(scene, &frame, name);
    y_axis_at(scene, &frame, -1.0, &[], "");
    frame
}

/// Values of t, counted in equal bins along an axis.
pub struct Histogram {
    range: Range,
    counts: [usize; BINS],
    /// Each value's bin, and how many came into that bin before it. A value beyond the axis has none.
    places: Vec<Option<(usize, usize)>>,
}

impl Histogram {
    pub fn new(ts: &[f64], range @ [low, high]: Range) -> Self {
        let mut counts = [0; BINS];
        let place = |&t: &f64| {
            let bin = (((t - low) / (high - low) * BINS as f64) as usize).min(BINS - 1);
            (low..=high).contains(&t).then(|| {
                counts[bin] += 1;
                (bin, counts[bin] - 1)
            })
        };
        let places = ts.iter().map(place).collect();
        Self { range, counts, places }
    }

    fn width(&self) -> f64 {
        (self.range[1] - self.range[0]) / BINS as f64
    }

    /// What one value adds to its bin's density, so that the bars have an area of 1.
    pub fn unit(&self) -> f64 {
        1.0 / (self.places.len().max(1) as f64 * self.width())
    }

    pub fn peak(&self) -> f64 {
        self.unit() * self.counts.into_iter().fold(0, usize::max) as f64
    }

    pub fn bars(&self, scene: &mut Scene, frame: &Frame, opacity: f64) {
        for (bin, &count) in self.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let low = self.range[0] + bin as f64 * self.width();
            let [right, top] = frame.at(count as f64 * self.unit(), low + self.width());
            let bar = Rect::new(frame.rect.left, top + 0.5, right, frame.y_pixel(low) - 0.5);
            scene.rect(bar, Color::Muted, opacity);
        }
    }

    /// Where value n stands in its bin's row of dots, if each takes this much density.
    pub fn dot(&self, frame: &Frame, n: usize, unit: f64) -> Option<Point> {
        let (bin, rank) = self.places[n]?;
        let t = self.range[0] + (bin as f64 + 0.5) * self.width();
        Some(frame.at((rank as f64 + 0.5) * unit, t))
    }

    /// The diameter of a dot that fits in a bin.
    pub fn dot_size(frame: &Frame) -> f64 {
        (0.68 * frame.rect.height() / BINS as f64).min(6.0)
    }
}
