//! A slice: p(t | x) at one x, with the line that it stands on and the tag that drags it.

use super::marks::TRUTH;
use crate::figures::inputs::view::{Drawing, Tag, View};
use crate::figures::plot::axes::{crisp, position};
use crate::figures::plot::frame::{Frame, Point, Range, Rect, steps};
use crate::figures::plot::labels::{isolated, spread_out};
use crate::figures::plot::scene::{Color, Dash, Font, Layer, Pen, Scene};
use crate::math::statistics::{order, sorted};
use crate::mixture::marginal::Component;
use crate::mixture::slice::Slice;

/// The height kept above a plot for the slices' tags.
pub const TAGS: f64 = 30.0;
/// A tag that a long name would make wider than this has the number alone.
const WIDEST_TAG: f64 = 113.0;
const RULE: Pen = Pen { color: Color::Ink, opacity: 0.45, width: 1.0, dash: Dash::Solid };

/// One slice's curves as (t, density): the model's, each component's, and the true one.
#[derive(Clone, Default)]
pub struct Profile {
    pub total: Vec<Point>,
    parts: Vec<Vec<Point>>,
    pub truth: Vec<Point>,
}

impl Profile {
    pub fn new(slice: Option<&dyn Slice>, truth: Vec<Point>, range: Range) -> Self {
        let Some(slice) = slice else { return Self { truth, ..Self::default() } };
        // The slice brings its own points, so even a needle is drawn to its tip.
        let mut ts = sorted([steps(range, 50), slice.grid()].concat());
        ts.retain(|t| (range[0]..=range[1]).contains(t));
        let curve = |pdf: &dyn Fn(f64) -> f64| ts.iter().map(|&t| [t, pdf(t)]).collect();
        let [low, high] = slice.bound();
        let part = |component: &Component| match component.is_visible() {
            true => curve(&|t| if low <= t && t <= high { component.pdf(t) } else { 0.0 }),
            false => Vec::new(),
        };
        let parts = slice.parts().iter().map(part).collect();
        Self { total: curve(&|t| slice.pdf(t)), parts, truth }
    }

    /// The same, with each run of this many components as one part.
    pub fn grouped(mut self, size: usize) -> Self {
        let sum = |parts: &[Vec<Point>]| {
            let height =
                |n: usize| parts.iter().filter_map(|part| part.get(n)).map(|point| point[1]).sum();
            self.total.iter().enumerate().map(|(n, point)| [point[0], height(n)]).collect()
        };
        self.parts = self.parts.chunks(size.max(1)).map(sum).collect();
        self
    }

    /// Cuts off what is higher than `top`.
    pub fn cap(&mut self, top: f64) {
        let points = self.total.iter_mut().chain(self.parts.iter_mut().flatten());
        points.for_each(|point| point[1] = point[1].min(top));
    }

    pub fn peak(&self) -> f64 {
        self.total.iter().chain(&self.truth).map(|point| point[1]).fold(1e-300, f64::max)
    }

    /// Draws it through `place`, which turns (t, density) into pixels. Gives the outlines' points.
    pub fn draw(&self, scene: &mut Scene, place: &dyn Fn(f64, f64) -> Point) -> Vec<Point> {
        let faint = 0.006 * self.peak();
        let trimmed = |curve: &[Point]| -> Option<[Vec<Point>; 2]> {
            let first = curve.iter().position(|point| point[1] > faint)?.saturating_sub(1);
            let last = (curve.iter().rposition(|point| point[1] > faint)? + 1).min(curve.len() - 1);
            let base = vec![place(curve[first][0], 0.0), place(curve[last][0], 0.0)];
            Some([curve[first..=last].iter().map(|&[t, p]| place(t, p)).collect(), base])
        };
        let [total, base] = trimmed(&self.total).unwrap_or_default();
        let [truth, under_truth] = trimmed(&self.truth).unwrap_or_default();
        // Far from every peak the outline would only darken the line that it stands on.
        let is_raised = |point: &Point| point[1] > faint;
        let runs =
            self.total.chunk_by(|a, b| is_raised(a) || is_raised(b)).filter(|run| run.len() > 1);
        scene.layer(Layer::Slices, |scene| {
            scene.band(total.clone(), base, Color::Paper, 0.55);
            for (i, part) in self.parts.iter().enumerate() {
                if let Some([curve, base]) = trimmed(part) {
                    scene.band(curve, base, Color::Component(i), 0.48);
                }
            }
            scene.layer(Layer::Truth, |scene| {
                if self.total.is_empty() {
                    scene.band(truth.clone(), under_truth, Color::Muted, 0.25);
                }
                scene.line(truth.clone(), TRUTH);
            });
            scene.layer(Layer::Density, |scene| {
                for run in runs {
                    let outline = run.iter().map(|&[t, p]| place(t, p)).collect();
                    scene.line(outline, Pen::new(Color::Density, 1.6));
                }
            });
        });
        [total, truth].concat()
    }

    /// Draws it sideways from the line at x, scaled to its own peak. Gives the room that it takes.
    pub fn draw_at(&self, scene: &mut Scene, frame: &Frame, x: f64, reach: f64) -> Rect {
        let (base, peak) = (frame.x_pixel(x), self.peak());
        // Near the right edge it turns around, so that it stays whole.
        let reach = if base + reach > frame.rect.right { -reach } else { reach };
        let outline = self.draw(scene, &|t, p| [base + reach * p / peak, frame.y_pixel(t)]);
        let grow = |r: Rect, &[x, y]: &Point| {
            Rect::new(r.left.min(x), r.top.min(y), r.right.max(x), r.bottom.max(y))
        };
        outline.iter().fold(Rect::new(base, f64::MAX, base, f64::MIN), grow)
    }
}

pub fn rule(scene: &mut Scene, frame: &Frame, x: f64) {
    let x = crisp(frame.x_pixel(x));
    scene.segment([x, frame.rect.top], [x, frame.rect.bottom], RULE);
}

/// The tags above `frame` by which the slices at `xs` are dragged. Each has a leader down to its own line.
pub fn tags(out: &mut Drawing, frame: &Frame, xs: &[f64], name: &str, active: usize) {
    let (ranks, top) = (order(xs), frame.rect.top);
    let (font, padding) = match out.is_paper {
        true => (Font { size: 11.5, ..Font::AXIS }, 8.0),
        false => (Font { size: 12.0, is_bold: true, ..Font::TICK }, 19.0),
    };
    let lines: Vec<f64> = ranks.iter().map(|&i| crisp(frame.x_pixel(xs[i]))).collect();
    let room = [frame.rect.left - 20.0, frame.rect.right + 9.0];
    let width = |text: &String| font.width(text).max(6.0) + padding;
    let values: Vec<String> = ranks.iter().map(|&i| position(xs[i], frame.x)).collect();
    let texts = tag_texts(&values, name, &lines, room[1] - room[0], &width);
    let widths: Vec<f64> = texts.iter().map(width).collect();
    let centers = spread_out(&lines, &widths, room);
    out.tags = vec![Tag::default(); xs.len()];
    for (rank, &i) in ranks.iter().enumerate() {
        let (scene, text, foot) = (&mut out.scene, &texts[rank], [lines[rank], top]);
        let tag = Rect::around([centers[rank], top - 17.0], widths[rank] - 3.0, 21.0);
        if !out.is_paper {
            let color = if i == active { Color::Ink } else { Color::Muted };
            scene.segment([centers[rank], tag.bottom - 1.0], foot, Pen::new(color, 1.0));
            scene.pill(tag, color);
            scene.text(tag.center(), text, font.colored(Color::Paper));
        } else if !text.is_empty() {
            scene.segment([centers[rank], top - 13.0], foot, RULE);
            scene.text([centers[rank], top - 21.0], text, font);
        }
        out.tags[i] = Tag { x: xs[i], rect: tag };
    }
}

/// What the tags say: "x = 0.5" if that can stand over its own line, and else "0.5". If even those do not fit into
/// the `room`, every second tag is blank, or more.
fn tag_texts(
    values: &[String],
    name: &str,
    lines: &[f64],
    room: f64,
    width: &dyn Fn(&String) -> f64,
) -> Vec<String> {
    let full: Vec<String> = values.iter().map(|x| format!("{} = {x}", isolated(name))).collect();
    let widest = full.iter().map(width).fold(0.0, f64::max);
    if widest <= WIDEST_TAG.min(room) && lines.windows(2).all(|pair| pair[1] - pair[0] >= widest) {
        return full;
    }
    let every = |stride: usize| -> Vec<String> {
        let text =
            |(n, x): (usize, &String)| if n % stride == 0 { x.clone() } else { String::new() };
        values.iter().enumerate().map(text).collect()
    };
    let fits = |texts: &Vec<String>| texts.iter().map(width).sum::<f64>() <= room;
    (1..values.len()).map(every).find(fits).unwrap_or_else(|| every(values.len().max(1)))
}

/// The slices of `view`, kept inside the axis.
pub fn positions(view: &View, [low, high]: Range) -> Vec<f64> {
    view.slices.iter().map(|x| x.clamp(low, high)).collect()
}

/// Each component's α, μ and σ at one x.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
pub struct Parameters {
    x: f64,
    alpha: Vec<f64>,
    mu: Vec<f64>,
    sigma: Vec<f64>,
}

impl Parameters {
    pub fn of(x: f64, slice: &dyn Slice) -> Self {
        let each = |part: fn(&Component) -> f64| slice.components().iter().map(part).collect();
        Self {
            x,
            alpha: each(|component| component.alpha),
            mu: each(|component| component.mu),
            sigma: each(|component| component.sigma),
        }
    }
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::position;

    #[test]
    fn slices_near_0_on_a_long_axis_have_their_own_labels() {
        let labels = [0.0, 1e-17, 0.259, 1.08, 123.4].map(|x| position(x, [0.0, 300.0]));
        assert_eq!(labels, ["0", "0", "0.3", "1.1", "123"]);
    }
}
