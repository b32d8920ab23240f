//! The live network, from its input to its outputs, beside α, σ and μ against x.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, ALPHA};
use super::parts::slices::{self, Parameters, TAGS};
use super::parts::sweep::Sweep;
use crate::figures::plot::axes::{number, x_axis, x_axis_at, y_axis, y_margin};
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::labels::{Labels, subscripted};
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene};
use crate::math::statistics::spread;
use crate::messages::error::Result;
use crate::mixture::slice::Slice;
use crate::model::Model;

/// The diagram shows at most this many units of a layer, and this many components.
const MOST_UNITS: usize = 20;
const MOST_COMPONENTS: usize = 6;

/// All its labels are symbols.
#[derive(Debug, Deserialize, Tsify)]
pub struct NetworkRequest {}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NetworkFacts {
    outputs: usize,
    slice: Parameters,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    _: &NetworkRequest,
) -> Result<Option<NetworkFacts>> {
    let [left, right] = view.split(0.44);
    let (x_range, t_range) = (fit.data.x_ranges[view.plot_x], fit.data.t_ranges[view.plot_t]);
    let x = slices::positions(view, x_range)
        .get(view.active)
        .copied()
        .unwrap_or(x_range[0].midpoint(x_range[1]));
    let margin = y_margin(t_range, 100.0).max(30.0) + 19.0;
    let stack = right.inset(margin, TAGS, 9.0, 26.0);
    let frame =
        |i, y| Frame { rect: stack.cell(1, 3, i).inset(0.0, 0.0, 0.0, 14.0), x: x_range, y };
    let frames =
        [frame(0, ALPHA), frame(1, [0.0, 0.2 * (t_range[1] - t_range[0])]), frame(2, t_range)];
    let whole =
        Frame { rect: Rect { bottom: frames[2].rect.bottom, ..frames[0].rect }, ..frames[0] };
    let name = marks::names(fit, view)[0];

    let scene = &mut out.scene;
    for (frame, letter) in frames.iter().zip(["α", "σ", "μ"]) {
        y_axis(scene, frame, -1.0, "");
        scene.text(
            [right.left + 8.0, frame.rect.center()[1]],
            letter,
            Font { size: 14.0, ..Font::AXIS },
        );
        x_axis_at(scene, frame, &[], "");
    }
    x_axis(scene, &frames[2], name);
    slices::rule(scene, &whole, x);
    slices::tags(out, &whole, &[x], name, 0);
    out.frame = Some(whole);
    let Some(model) = fit.model() else { return Ok(None) };

    let (sweep, cut) = (Sweep::across(model, view, &whole), &*model.slices(view, &[x]).remove(0));
    let scene = &mut out.scene;
    for (row, (frame, letter)) in frames.iter().zip(['α', 'σ', 'μ']).enumerate() {
        scene.clip(Some(frame.rect));
        let curves: Vec<Vec<Point>> = match row {
            0 => marks::mixing(scene, frame, &sweep, true),
            _ => (0..sweep.components())
                .map(|i| sweep.curve(frame, &|m| parameter(m, row, i)))
                .collect(),
        };
        if row == 2 {
            marks::points(scene, frame, fit, view, 0.16);
        }
        if row > 0 {
            marks::weighted_curves(scene, &sweep, &curves, 2.0);
        }
        for i in (0..sweep.components()).filter(|&i| cut.components()[i].alpha >= 0.01) {
            scene.marker(frame.at(x, parameter(cut, row, i)), Color::Component(i), 7.0);
        }
        scene.clip(None);
        let mut labels = Labels::new(frame.rect);
        labels.reserve(Rect::around([frame.x_pixel(x), 0.0], 12.0, 2.0 * view.height));
        marks::label_components(scene, &mut labels, &sweep, &curves, letter);
    }
    diagram(scene, left, model, view, x, cut);
    Ok(Some(NetworkFacts { outputs: model.network.head.outputs(), slice: Parameters::of(x, cut) }))
}

/// Component i's α, σ or μ, for `group` 0, 1 or 2.
fn parameter(slice: &dyn Slice, group: usize, i: usize) -> f64 {
    let component = slice.components()[i];
    [component.alpha, component.sigma, component.mu][group]
}

/// Links are as dark as their weights are large, and units as dark as they are active at x.
fn diagram(scene: &mut Scene, room: Rect, model: &Model, view: &View, x: f64, cut: &dyn Slice) {
    let activations = model.network.activations(view.inputs(&[x]).view());
    let (head, depth) = (model.network.head.mixture(), model.network.layers.len());
    let m = head.components.min(MOST_COMPONENTS);
    let net = room.inset(16.0, 34.0, 168.0, 10.0);
    let column = |layer: usize| net.left + net.width() * layer as f64 / depth as f64;

    // Each layer's units that are shown, as (unit, place).
    let mut layers: Vec<Vec<(usize, Point)>> = Vec::new();
    for (layer, values) in activations[..depth].iter().enumerate() {
        let units = spread(values.ncols(), MOST_UNITS);
        let place =
            |(rank, &unit)| (unit, [column(layer), net.cell(1, units.len(), rank).center()[1]]);
        layers.push(units.iter().enumerate().map(place).collect());
    }
    let group_rect = |group: usize| net.cell(1, 3, group).inset(0.0, 6.0, 0.0, 6.0);
    let output = |n: usize| {
        let (group, i) = (n / m, n % m);
        let unit = [i, head.sigma(i, view.plot_t), head.mu(i, view.plot_t)][group];
        (unit, [net.right, group_rect(group).cell(1, m, i).center()[1]])
    };
    layers.push((0..3 * m).map(output).collect());

    for (layer, weights) in model.network.layers.iter().enumerate() {
        let largest = weights.fold(1e-9_f64, |largest, w| largest.max(w.abs()));
        for (rank, &(j, to)) in layers[layer + 1].iter().enumerate() {
            let color = if layer + 1 == depth { Color::Component(rank % m) } else { Color::Muted };
            for &(i, from) in &layers[layer] {
                let strength = (weights[[j, i]].abs() / largest).sqrt();
                scene.segment(
                    from,
                    to,
                    Pen::new(color, 0.6 + strength).faded(0.06 + 0.5 * strength),
                );
            }
        }
    }
    for (layer, units) in layers[..depth].iter().enumerate() {
        let size =
            (0.72 * net.height() / units.len() as f64).min(if layer == 0 { 24.0 } else { 14.0 });
        for &(unit, at) in units {
            scene.marker(at, Color::Muted, size);
            scene.dots(vec![at], Pen::new(Color::Paper, size - 2.0));
            let activity = 0.5 + 0.5 * activations[layer][[0, unit]];
            scene.dots(
                vec![at],
                Pen::new(Color::Density, size - 2.0).faded(if layer == 0 { 0.0 } else { activity }),
            );
        }
        scene.text(
            [column(layer), room.top + 14.0],
            if layer == 0 { "" } else { "tanh" },
            Font::TICK,
        );
    }
    if let [(_, at)] = layers[0][..] {
        scene.text(at, "x", Font::AXIS);
    }
    scene.text([net.right, room.top + 14.0], "z", Font::TICK);

    for (n, &(_, [x, y])) in layers[depth].iter().enumerate() {
        let (group, i) = (n / m, n % m);
        let color = Color::Component(i);
        scene.segment([x, y], [x + 88.0, y], Pen::new(color, 1.3));
        scene.area(vec![[x + 86.0, y - 3.0], [x + 92.0, y], [x + 86.0, y + 3.0]], color, 1.0);
        scene.marker([x, y], color, 10.0);
        let span = model.network.scaling.t.scale[view.plot_t];
        let value = number(parameter(cut, group, i), [0.01, span / 100.0, span / 20.0][group]);
        let text = format!("{} {value}", subscripted(['α', 'σ', 'μ'][group], i + 1));
        scene.text(
            [x + 98.0, y],
            &text,
            Font { size: 12.5, ..Font::TITLE.colored(color).anchored(Anchor::Start) },
        );
    }
    for (group, name) in ["softmax", "exp"].into_iter().enumerate() {
        let gate = Rect { left: net.right + 16.0, right: net.right + 76.0, ..group_rect(group) };
        scene.rect(gate, Color::Grid, 1.0);
        scene.rect(gate.inset(1.0, 1.0, 1.0, 1.0), Color::Paper, 1.0);
        scene.text(gate.center(), name, Font { size: 12.0, ..Font::AXIS });
    }
}
