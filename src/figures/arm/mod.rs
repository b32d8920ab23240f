//! The robot arm reaching for a target: as least squares would move it, and as each component would.

mod long;
mod poses;

use std::f64::consts::{FRAC_PI_2, PI};

use ndarray::aview1;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::data::Example;
use crate::data::example::{arm, is_in_reach, long_arm};
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::parts::entrant::{Lineup, Standing};
use crate::figures::parts::marks;
use crate::figures::parts::panels::titled;
use crate::figures::parts::tally::Tally;
use crate::figures::plot::axes::{centered_legend, number, x_axis, y_axis};
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::labels::subscripted;
use crate::figures::plot::scene::{Color, Pen, Scene};
use crate::figures::rivals::Method;
use crate::math::statistics::distance;
use crate::messages::error::Result;

/// A component with less weight than this offers no answer.
const LEAST_ALPHA: f64 = 0.05;
/// The poses that a flow is asked for.
const FLOW_POSES: usize = 6;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ArmRequest {
    angles: String,
    miss: String,
    lineup: Lineup,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ArmFacts {
    target: [f64; 2],
    /// The weight of each pose that the mixture offers.
    alpha: Vec<f64>,
    /// How far the hand ends from the target in each of those, and by least squares.
    misses: Vec<f64>,
    least_squares: Option<f64>,
    standings: Vec<Standing>,
    is_in_reach: bool,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &ArmRequest,
    tally: &mut Tally,
) -> Result<Option<ArmFacts>> {
    if fit.data.example == Some(Example::LongArm) {
        let hand = &|pose: &[f64]| long_arm(pose)[5];
        let standings = poses::misses(tally, fit, &words.lineup, hand, &view.budget)?;
        let target = long::draw(out, fit, view, &words.lineup, &words.miss)?;
        let is_in_reach = distance(target, [0.0; 2]) <= 1.0;
        return Ok(fit.model().map(|_| ArmFacts {
            target,
            standings,
            is_in_reach,
            ..Default::default()
        }));
    }
    fit.data.check_example("arm", Example::RobotArm, "robot-arm, long-arm")?;
    let [room, side] = view.split(0.38);
    let (room, data) = (room.inset(0.0, 24.0, 0.0, 0.0), &fit.data.points);
    let size = room.width().min(room.height());
    let frame =
        Frame { rect: Rect::around(room.center(), size, size), x: [-0.06, 1.02], y: [-0.06, 1.02] };
    let target = frame.clamped(view.pick);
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
    for (method, name) in &words.lineup.methods[1..] {
        let Some(entrant) = words.lineup.entrant(fit, *method) else { continue };
        let (count, color) = (if *method == Method::Flow { FLOW_POSES } else { 1 }, method.color());
        let sampled = poses::poses(entrant, target, count)?;
        poses.extend(sampled.as_chunks().0.iter().map(|&pose| (name.clone(), color, pose)));
    }
    let rivals = poses.len();
    let mut offered = Vec::new();
    if let Some(model) = fit.model() {
        let mixture = model.predict(aview1(&target))?;
        for (i, gaussian) in
            mixture.gaussians.iter().enumerate().filter(|&(i, _)| mixture.alpha[i] >= LEAST_ALPHA)
        {
            let name = format!("{} {}", subscripted('α', i + 1), number(mixture.alpha[i], 0.01));
            poses.push((name, Color::Component(i), [gaussian.mean[0], gaussian.mean[1]]));
            offered.push(mixture.alpha[i]);
        }
    }
    let (mut misses, mut least_squares) = (Vec::new(), None);
    for (i, &(_, color, [theta1, theta2])) in poses.iter().enumerate() {
        let [elbow, hand] = arm(theta1, theta2);
        limb(
            scene,
            [frame.at(0.0, 0.0), frame.at(elbow[0], elbow[1]), frame.at(hand[0], hand[1])],
            color,
        );
        if angles.rect.contains(angles.at(theta1, theta2)) {
            scene.marker(angles.at(theta1, theta2), color, 10.0);
        }
        if i >= rivals {
            misses.push(distance(hand, target));
        } else if color == Method::LeastSquares.color() {
            least_squares = Some(distance(hand, target));
        }
    }
    poses.dedup_by_key(|pose| pose.1);
    let key: Vec<(&str, Pen)> = poses
        .iter()
        .take(4)
        .map(|(name, color, _)| (name.as_str(), Pen::new(*color, 4.0)))
        .collect();
    centered_legend(scene, [room.center()[0], 12.0], &key);
    scene.marker(frame.at(0.0, 0.0), Color::Ink, 14.0);
    marks::sight(scene, frame.at(target[0], target[1]));
    let hand = &|pose: &[f64]| arm(pose[0], pose[1])[1];
    let standings = poses::misses(tally, fit, &words.lineup, hand, &view.budget)?;
    Ok(fit.model().map(|_| ArmFacts {
        target,
        alpha: offered,
        misses,
        least_squares,
        standings,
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
