//! The five-link arm: poses that each method samples for one target, and where their hands end up.

use super::poses::poses;
use crate::data::example::long_arm;
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::parts::entrant::Lineup;
use crate::figures::parts::marks::{self, MODEL};
use crate::figures::plot::axes::number;
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene};
use crate::figures::rivals::Method;
use crate::math::statistics::{distance, quantile, sorted};
use crate::messages::error::Result;

/// Of each method: the poses that are drawn, and the hands in its close-up.
const POSES: usize = 10;
const HANDS: usize = 120;
/// The close-up's ring is this far from the target.
const RING: f64 = 0.05;

/// Gives the target. `miss` is the word for how far a method's hands end from it.
pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    lineup: &Lineup,
    miss: &str,
) -> Result<Point> {
    let [room, side] = view.split(0.34);
    let scale = (room.width() / 1.45).min(room.height() / 1.45);
    let frame = Frame::to_scale(room, [0.4, 0.2], scale);
    let target = frame.clamped(view.pick);
    out.frame = Some(frame);
    let scene = &mut out.scene;
    scene.clip(Some(room));
    scene.dots(frame.scatter(&fit.data.points.x), Pen::new(Color::Muted, 2.2).faded(0.2));
    scene.clip(None);
    for (i, (method, name)) in lineup.methods.iter().enumerate() {
        let count = lineup.methods.len();
        let cell = if side.width() > side.height() {
            side.cell(count, 1, i)
        } else {
            side.cell(1, count, i)
        };
        let Some(entrant) = lineup.entrant(fit, *method) else { continue };
        let arms: Vec<Vec<Point>> =
            poses(entrant, target, HANDS)?.chunks(5).map(long_arm).collect();
        scene.clip(Some(room));
        for joints in &arms[..POSES] {
            let joints: Vec<Point> = joints.iter().map(|&[x, y]| frame.at(x, y)).collect();
            scene.line(joints.clone(), Pen::new(method.color(), 2.2).faded(0.55));
            scene.dots(joints, Pen::new(method.color(), 5.0));
        }
        let misses = sorted(arms.iter().map(|joints| distance(joints[5], target)).collect());
        let note = format!("{miss} {}", number(quantile(&misses, 0.5), 0.001));
        let hands = arms.iter().map(|joints| [0, 1].map(|k| joints[5][k] - target[k]));
        close_up(scene, cell, *method, [name, &note], hands.collect());
    }
    scene.marker(frame.at(0.0, 0.0), Color::Ink, 14.0);
    marks::sight(scene, frame.at(target[0], target[1]));
    Ok(target)
}

/// The hands, by their offsets from the target.
fn close_up(
    scene: &mut Scene,
    cell: Rect,
    method: Method,
    [name, note]: [&str; 2],
    hands: Vec<Point>,
) {
    let rect = cell.inset(4.0, 40.0, 4.0, 8.0);
    let (center, radius) = (rect.center(), 0.36 * rect.width().min(rect.height()));
    scene.clip(None);
    scene.text([rect.left, cell.top + 12.0], name, Font::TITLE.colored(method.color()));
    scene.text(
        [rect.left, cell.top + 28.0],
        note,
        Font { size: 12.0, ..Font::AXIS.anchored(Anchor::Start) },
    );
    scene.backdrop(rect);
    scene.ring(center, radius, Pen { width: 1.0, ..MODEL.faded(0.4) });
    scene.text([center[0], center[1] + radius + 8.0], &RING.to_string(), Font::TICK);
    let place = |[x, y]: Point| [center[0] + radius * x / RING, center[1] - radius * y / RING];
    let dots = hands.into_iter().map(place).filter(|&dot| rect.contains(dot));
    scene.dots(dots.collect(), Pen::new(method.color(), 3.5).faded(0.65));
    scene.marker(center, Color::Ink, 5.0);
}
