//! The robot arm reaching for a target: as least squares would move it, and as each component would.

use std::f64::consts::{FRAC_PI_2, PI};

use ndarray::aview1;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::parts::marks::{self, MODEL};
use super::parts::panels::titled;
use super::parts::subject::Subject;
use super::parts::view::{Drawing, View};
use crate::data::Example;
use crate::data::example::{arm, is_in_reach};
use crate::error::Result;
use crate::math::statistics::distance;
use crate::plot::axes::{legend, legend_width, number, x_axis, y_axis};
use crate::plot::frame::{Frame, Point, Rect};
use crate::plot::labels::subscripted;
use crate::plot::scene::{Color, Pen, Scene};

/// A component with less weight than this offers no answer.
const LEAST_ALPHA: f64 = 0.05;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ArmRequest {
    angles: String,
    least_squares: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ArmFacts {
    target: [f64; 2],
    /// The weight of each pose that the mixture offers.
    alpha: Vec<f64>,
    /// How far the hand ends from the target: by least squares, and then in each of those poses.
    misses: Vec<f64>,
    is_in_reach: bool,
}

pub fn draw(
    out: &mut Drawing,
    subject: &Subject,
    view: &View,
    words: &ArmRequest,
) -> Result<Option<ArmFacts>> {
    subject.check_example("arm", Example::RobotArm, "robot-arm")?;
    let [room, side] = view.split(0.38);
    let (room, data) = (room.inset(0.0, 24.0, 0.0, 0.0), &subject.points);
    let size = room.width().min(room.height());
    let frame =
        Frame { rect: Rect::around(room.center(), size, size), x: [-0.06, 1.02], y: [-0.06, 1.02] };
    let target = view.pick.map(|value| value.clamp(-0.06, 1.02));
    out.frame = Some(frame);

    let scene = &mut out.scene;
    scene.dots(frame.scatter(&data.x), Pen::new(Color::Muted, 2.6).faded(0.4));
    let angles = titled(
        scene,
        side.inset(16.0, 0.0, 0.0, 16.0),
        &words.angles,
        &[],
        [0.2, 1.3],
        [FRAC_PI_2 - 0.2, 1.5 * PI + 0.2],
    );
    x_axis(scene, &angles, "θ₁");
    y_axis(scene, &angles, -1.0, "θ₂");
    // The training points whose hand is near the target show where the right answers lie.
    let gap = |n: usize| distance([data.x[[n, 0]], data.x[[n, 1]]], target);
    for (is_near, pen) in [
        (false, Pen::new(Color::Muted, 2.2).faded(0.22)),
        (true, Pen::new(Color::Ink, 3.4).faded(0.7)),
    ] {
        let chosen = (0..data.points()).filter(|&n| (gap(n) < 0.04) == is_near);
        scene.dots(chosen.map(|n| angles.at(data.t[[n, 0]], data.t[[n, 1]])).collect(), pen);
    }

    let mut poses: Vec<(String, Color, Point)> = Vec::new();
    if let Some(model) = subject.least_squares() {
        let mean = model.predict(aview1(&target))?.mean();
        poses.push((words.least_squares.clone(), Color::Muted, [mean[0], mean[1]]));
    }
    let mut offered = Vec::new();
    if let Some(model) = subject.model() {
        let mixture = model.predict(aview1(&target))?;
        for (i, gaussian) in
            mixture.gaussians.iter().enumerate().filter(|&(i, _)| mixture.alpha[i] >= LEAST_ALPHA)
        {
            let name = format!("{} {}", subscripted('α', i + 1), number(mixture.alpha[i], 0.01));
            poses.push((name, Color::Component(i), [gaussian.mean[0], gaussian.mean[1]]));
            offered.push(mixture.alpha[i]);
        }
    }
    let mut misses = Vec::new();
    for &(_, color, [theta1, theta2]) in &poses {
        let [elbow, hand] = arm(theta1, theta2);
        limb(
            scene,
            [frame.at(0.0, 0.0), frame.at(elbow[0], elbow[1]), frame.at(hand[0], hand[1])],
            color,
        );
        if angles.rect.contains(angles.at(theta1, theta2)) {
            scene.marker(angles.at(theta1, theta2), color, 10.0);
        }
        misses.push(distance(hand, target));
    }
    let key: Vec<(&str, Pen)> = poses
        .iter()
        .take(4)
        .map(|(name, color, _)| (name.as_str(), Pen::new(*color, 4.0)))
        .collect();
    legend(scene, [room.center()[0] + legend_width(&key) / 2.0, 12.0], &key);
    scene.marker(frame.at(0.0, 0.0), Color::Ink, 14.0);
    let at = frame.at(target[0], target[1]);
    scene.ring(at, 11.0, MODEL);
    for [dx, dy] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        scene.segment(
            [at[0] + 7.0 * dx, at[1] + 7.0 * dy],
            [at[0] + 16.0 * dx, at[1] + 16.0 * dy],
            marks::MODEL,
        );
    }
    Ok(subject.model().map(|_| ArmFacts {
        target,
        alpha: offered,
        misses,
        is_in_reach: is_in_reach(target),
    }))
}

fn limb(scene: &mut Scene, [shoulder, elbow, hand]: [Point; 3], color: Color) {
    scene.line(vec![shoulder, elbow, hand], Pen::new(Color::Paper, 8.0).faded(0.8));
    scene.line(vec![shoulder, elbow, hand], Pen::new(color, 5.0));
    scene.marker(elbow, color, 11.0);
    scene.dots(vec![elbow], Pen::new(Color::Paper, 4.0));
    scene.dots(vec![hand], Pen::new(color, 9.0));
}
