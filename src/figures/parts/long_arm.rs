//! The five-link arm: poses that each method samples for one target, and where their hands end up.

use ndarray::Array2;

use super::entrant::{Entrant, Lineup, Standing};
use super::marks::{self, MODEL};
use super::subject::Subject;
use super::view::{Drawing, View};
use crate::data::example::long_arm;
use crate::error::Result;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{distance, quantile, sorted, spread};
use crate::plot::axes::number;
use crate::plot::frame::{Frame, Point, Rect};
use crate::plot::scene::{Anchor, Color, Font, Pen, Scene};
use crate::rivals::Method;

/// Of each method: the poses that are drawn, the hands in its close-up, and the held-out targets that it is judged on.
const POSES: usize = 10;
const HANDS: usize = 120;
const JUDGED: usize = 600;
/// The close-up's ring is this far from the target.
const RING: f64 = 0.05;

/// Where the hand is in a pose of two or of five angles.
pub type Hand = dyn Fn(&[f64]) -> Point;

/// Each method's median miss: the distance from a held-out target to the hand of one sampled pose.
pub fn misses(subject: &Subject, lineup: &Lineup, hand: &Hand) -> Result<Vec<Standing>> {
    if let Some((_, known)) = subject.misses.borrow().as_ref().filter(|(asked, _)| asked == lineup)
    {
        return Ok(known.clone());
    }
    let (Some(held_out), mut all) = (subject.held_out(), Vec::new()) else { return Ok(Vec::new()) };
    let data = held_out.subset(&spread(held_out.points(), JUDGED));
    for &(method, _) in &lineup.methods {
        let Some(entrant) = lineup.entrant(subject, method) else { continue };
        let poses = entrant.samples(&data.x, 1.0, &mut Random::new(0, Stream::Samples))?;
        let miss = |(n, pose)| distance(hand(pose), [data.x[[n, 0]], data.x[[n, 1]]]);
        let misses = sorted(poses.chunks(data.t.ncols()).enumerate().map(miss).collect());
        all.push(Standing { method, value: quantile(&misses, 0.5), passes: entrant.passes() });
    }
    subject.misses.replace(Some((lineup.clone(), all.clone())));
    Ok(all)
}

/// So many poses for one target. The noise is the same for every target, so they follow it smoothly.
pub fn poses(entrant: Entrant, target: Point, count: usize) -> Result<Vec<f64>> {
    let x = Array2::from_shape_fn((count, 2), |(_, k)| target[k]);
    entrant.samples(&x, 1.0, &mut Random::new(1, Stream::Samples))
}

/// Gives the target, and each method's miss. `miss` is the word for that.
pub fn draw(
    out: &mut Drawing,
    subject: &Subject,
    view: &View,
    lineup: &Lineup,
    miss: &str,
) -> Result<(Point, Vec<Standing>)> {
    let [room, side] = view.split(0.34);
    let scale = (room.width() / 1.45).min(room.height() / 1.45);
    let reach = [room.width(), room.height()].map(|pixels| 0.5 * pixels / scale);
    let frame = Frame {
        rect: room,
        x: [0.4 - reach[0], 0.4 + reach[0]],
        y: [0.2 - reach[1], 0.2 + reach[1]],
    };
    let target =
        [view.pick[0].clamp(frame.x[0], frame.x[1]), view.pick[1].clamp(frame.y[0], frame.y[1])];
    out.frame = Some(frame);
    let (scene, standings) = (&mut out.scene, misses(subject, lineup, &|pose| long_arm(pose)[5])?);
    scene.clip(Some(room));
    scene.dots(frame.scatter(&subject.points.x), Pen::new(Color::Muted, 2.2).faded(0.2));
    scene.clip(None);
    for (i, (method, name)) in lineup.methods.iter().enumerate() {
        let count = lineup.methods.len();
        let cell = if side.width() > side.height() {
            side.cell(count, 1, i)
        } else {
            side.cell(1, count, i)
        };
        let Some(entrant) = lineup.entrant(subject, *method) else { continue };
        let arms: Vec<Vec<Point>> =
            poses(entrant, target, HANDS)?.chunks(5).map(long_arm).collect();
        scene.clip(Some(room));
        for joints in &arms[..POSES] {
            let joints: Vec<Point> = joints.iter().map(|&[x, y]| frame.at(x, y)).collect();
            scene.line(joints.clone(), Pen::new(method.color(), 2.2).faded(0.55));
            scene.dots(joints, Pen::new(method.color(), 5.0));
        }
        let standing = standings.iter().find(|standing| standing.method == *method);
        let note =
            standing.map_or(String::new(), |one| format!("{miss} {}", number(one.value, 0.001)));
        let hands = arms.iter().map(|joints| [0, 1].map(|k| joints[5][k] - target[k]));
        close_up(scene, cell, *method, [name, &note], hands.collect());
    }
    scene.marker(frame.at(0.0, 0.0), Color::Ink, 14.0);
    marks::sight(scene, frame.at(target[0], target[1]));
    Ok((target, standings))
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
    scene.rect(rect, Color::Grid, 0.13);
    scene.ring(center, radius, Pen { width: 1.0, ..MODEL.faded(0.4) });
    scene.text([center[0], center[1] + radius + 8.0], &RING.to_string(), Font::TICK);
    let place = |[x, y]: Point| [center[0] + radius * x / RING, center[1] - radius * y / RING];
    let dots = hands.into_iter().map(place).filter(|&dot| rect.contains(dot));
    scene.dots(dots.collect(), Pen::new(method.color(), 3.5).faded(0.65));
    scene.marker(center, Color::Ink, 5.0);
}
