//! Two inputs and one target in space: the data, and one sample of the model at each of its inputs.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use crate::data::Example;
use crate::data::example::CLUSTER_CENTERS;
use crate::figures::plot::axes::{centered_legend, ticks};
use crate::figures::plot::frame::{Frame, Point, Range, Rect};
use crate::figures::plot::labels::typeset;
use crate::figures::plot::scene::{Color, Font, Pen};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{distance, order};
use crate::messages::error::Result;

/// How far the eye is above the floor, in radians.
const TILT: f64 = 0.38;

/// The data is pale, so that the samples stand out from it.
const DATA_OPACITY: f64 = 0.35;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClustersRequest {
    data: String,
    samples: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClustersFacts {
    /// The share of the samples that lie near a cluster's centre.
    near: f64,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &ClustersRequest,
) -> Result<Option<ClustersFacts>> {
    fit.data.check_shape("clusters", 2, 1)?;
    let (data, room) = (&fit.data.points, view.rect().inset(0.0, 24.0, 0.0, 0.0));
    let ranges: [Range; 3] = [fit.data.x_ranges[0], fit.data.x_ranges[1], fit.data.t_ranges[0]];
    let (turn, size) = (view.pick[0].to_radians(), (room.width() / 3.7).min(room.height() / 3.3));
    let [sin, cos, tilt_sin, tilt_cos] =
        [libm::sin(turn), libm::cos(turn), libm::sin(TILT), libm::cos(TILT)];
    // A point of the cube from −1 to 1, as a place on the screen and a nearness to the eye.
    let project = |[a, b, up]: [f64; 3]| {
        let (across, back) = (a * cos - b * sin, a * sin + b * cos);
        let [x, y] = room.center();
        let at: Point = [x + size * across, y - size * (0.9 * up * tilt_cos + back * tilt_sin)];
        (at, up * tilt_sin - back * tilt_cos)
    };
    let in_cube = |point: [f64; 3]| {
        [0, 1, 2].map(|k| 2.0 * (point[k] - ranges[k][0]) / (ranges[k][1] - ranges[k][0]) - 1.0)
    };

    let (scene, grid) = (&mut out.scene, Pen::new(Color::Grid, 1.0));
    for along in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        scene.segment(project([along, -1.0, -1.0]).0, project([along, 1.0, -1.0]).0, grid);
        scene.segment(project([-1.0, along, -1.0]).0, project([1.0, along, -1.0]).0, grid);
    }
    // The floor's axes run along its two near edges, and the upright one stands in a corner at the side.
    let [a, b] = [sin.signum(), cos.signum()];
    let names = [&data.x_names[0], &data.x_names[1], &data.t_names[0]].map(|name| typeset(name));
    for (k, name) in names.iter().enumerate() {
        // A place along axis k, and so far out from it.
        let beside = |along: f64, out: f64| {
            let mut place =
                [[0.0, -b * out, -1.0], [-a * out, 0.0, -1.0], [-a * out, b * out, 0.0]][k];
            place[k] = along;
            project(place).0
        };
        let axis = Pen::new(Color::Muted, 1.0);
        let [from, to] = [-1.0, 1.0].map(|along| beside(along, 1.0));
        scene.segment(from, to, axis);
        // Seen from its end, an axis has no room for numbers.
        let is_long = distance(from, to) > 0.9 * size;
        for (value, label) in ticks(ranges[k], 4.0) {
            let along = in_cube([value; 3])[k];
            scene.segment(beside(along, 1.0), beside(along, 1.05), axis);
            if is_long && along.abs() < 0.8 {
                scene.text(beside(along, if k == 2 { 1.14 } else { 1.24 }), &label, Font::TICK);
            }
        }
        let place = if k == 2 { beside(1.13, 1.0) } else { beside(0.0, 1.7) };
        scene.text(place, &Font::AXIS.fitted(name, 120.0), Font::AXIS);
    }

    let mut dots: Vec<([f64; 3], Color)> = (0..data.points())
        .map(|n| ([data.x[[n, 0]], data.x[[n, 1]], data.t[[n, 0]]], Color::Muted))
        .collect();
    if let Some(model) = fit.model() {
        let mut random = Random::new(1, Stream::Samples);
        model.network.for_each_prediction(data.x(), &mut |n, mixture| {
            dots.push((
                [data.x[[n, 0]], data.x[[n, 1]], mixture.draw(1, 1.0, &mut random)[[0, 0]]],
                Color::Density,
            ));
        })?;
    }
    let shadows = dots[..data.points()]
        .iter()
        .map(|&(point, _)| project([in_cube(point)[0], in_cube(point)[1], -1.0]).0);
    scene.dots(shadows.collect(), Pen::new(Color::Grid, 4.0).faded(0.6));
    let projected: Vec<(Point, f64)> =
        dots.iter().map(|&(point, _)| project(in_cube(point))).collect();
    scene.clip(Some(room));
    for n in order(&projected.iter().map(|dot| dot.1).collect::<Vec<f64>>()) {
        let ((at, nearness), color) = (projected[n], dots[n].1);
        let opacity = if n < data.points() { DATA_OPACITY } else { 0.9 };
        scene.dots(
            vec![at],
            Pen::new(color, (size / 24.0).max(4.0) + nearness.clamp(-1.5, 1.5)).faded(opacity),
        );
    }
    scene.clip(None);
    let key = [
        (words.data.as_str(), Pen::new(Color::Muted, 5.0).faded(DATA_OPACITY)),
        (words.samples.as_str(), Pen::new(Color::Density, 5.0)),
    ];
    centered_legend(scene, [room.center()[0], 12.0], &key);

    // Dragging across the whole figure turns it once around.
    out.frame = Some(Frame { rect: Rect { top: 0.0, ..room }, x: [0.0, 360.0], y: [0.0, 1.0] });

    let samples = &dots[data.points()..];
    let is_near = |point: [f64; 3]| {
        CLUSTER_CENTERS.iter().any(|c| (0..3).map(|k| (point[k] - c[k]).powi(2)).sum::<f64>() < 1.0)
    };
    let near = samples.iter().filter(|dot| is_near(dot.0)).count() as f64 / samples.len() as f64;
    let is_known = fit.data.example == Some(Example::ThreeClusters) && !samples.is_empty();
    Ok(is_known.then_some(ClustersFacts { near }))
}
