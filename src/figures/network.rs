//! The live network from its input to its outputs, beside the mixture that those outputs make at every x.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::layers::{LayerWords, Layers};
use super::parts::slices::Parameters;
use crate::figures::plot::axes::{number, position};
use crate::figures::plot::frame::{Point, Rect};
use crate::figures::plot::labels::subscripted;
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene};
use crate::math::statistics::evenly_spaced;
use crate::messages::error::Result;
use crate::mixture::slice::Slice;
use crate::model::Model;

/// The diagram shows at most this many units of a layer, and as many components as have a row of this height for each output.
const MOST_UNITS: usize = 20;
const ROW: f64 = 14.0;

#[derive(Debug, Deserialize, Tsify)]
pub struct NetworkRequest {
    layers: LayerWords,
    hidden: String,
}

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
    words: &NetworkRequest,
) -> Result<Option<NetworkFacts>> {
    let [left, right] = view.split(0.52);
    let mut layers = Layers::new(fit, view, &words.layers, right);
    layers.draw(out);
    let Some(model) = fit.model() else { return Ok(None) };
    let range @ [low, high] = layers.frame.x;
    let x = layers.xs.get(view.active).copied().unwrap_or(low.midpoint(high));
    let slice = &*model.slices(view, &[x]).remove(0);
    diagram(&mut out.scene, left, model, view, (x, &position(x, range)), slice, &words.hidden);
    Ok(Some(NetworkFacts {
        outputs: model.network.head.outputs(),
        slice: Parameters::of(x, slice),
    }))
}

/// Component i's α, μ or σ, for `group` 0, 1 or 2.
fn parameter(slice: &dyn Slice, group: usize, i: usize) -> f64 {
    let component = slice.components()[i];
    [component.alpha, component.mu, component.sigma][group]
}

/// Links are as dark as their weights are large, and units as dark as they are active at x.
fn diagram(
    scene: &mut Scene,
    room: Rect,
    model: &Model,
    view: &View,
    (x, written): (f64, &str),
    slice: &dyn Slice,
    hidden: &str,
) {
    let activations = model.network.activations(view.inputs(&[x]).view());
    let (head, depth) = (model.network.head.mixture(), model.network.layers.len());
    let net = room.inset(22.0, 28.0, 168.0, 6.0);
    let m = head.components.min(((net.height() / 3.0 - 12.0) / ROW) as usize).max(1);
    let column = |layer: usize| net.left + net.width() * layer as f64 / depth as f64;

    // Each layer's units that are shown, as (unit, place).
    let mut layers: Vec<Vec<(usize, Point)>> = Vec::new();
    for (layer, values) in activations[..depth].iter().enumerate() {
        let units = evenly_spaced(values.ncols(), MOST_UNITS);
        let place =
            |(rank, &unit)| (unit, [column(layer), net.cell(1, units.len(), rank).center()[1]]);
        layers.push(units.iter().enumerate().map(place).collect());
    }
    let group_rect = |group: usize| net.cell(1, 3, group).inset(0.0, 6.0, 0.0, 6.0);
    let output = |n: usize| {
        let (group, i) = (n / m, n % m);
        let unit = [i, head.mu(i, view.plot_t), head.sigma(i, view.plot_t)][group];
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
    }
    if depth > 1 {
        scene.text([net.center()[0], room.top + 14.0], hidden, Font::TICK);
    }
    if let [(_, at @ [x, y])] = layers[0][..] {
        scene.text(at, "x", Font::AXIS);
        scene.text([x, y + 24.0], &Font::LABEL.fitted(written, 44.0), Font::LABEL);
    }
    scene.text([net.right, room.top + 14.0], "z", Font::TICK);

    for (n, &(_, [x, y])) in layers[depth].iter().enumerate() {
        let (group, i) = (n / m, n % m);
        let color = Color::Component(i);
        scene.segment([x, y], [x + 88.0, y], Pen::new(color, 1.3));
        scene.area(vec![[x + 86.0, y - 3.0], [x + 92.0, y], [x + 86.0, y + 3.0]], color, 1.0);
        scene.marker([x, y], color, 10.0);
        let span = model.network.scaling.t.scale[view.plot_t];
        let value = number(parameter(slice, group, i), [0.01, span / 20.0, span / 100.0][group]);
        let text = format!("{} {value}", subscripted(['α', 'μ', 'σ'][group], i + 1));
        scene.text(
            [x + 98.0, y],
            &text,
            Font { size: 12.5, ..Font::TITLE.colored(color).anchored(Anchor::Start) },
        );
    }
    for (group, name) in [(0, "softmax"), (2, "exp")] {
        let gate = Rect { left: net.right + 16.0, right: net.right + 76.0, ..group_rect(group) };
        scene.rect(gate, Color::Grid, 1.0);
        scene.rect(gate.inset(1.0, 1.0, 1.0, 1.0), Color::Paper, 1.0);
        scene.text(gate.center(), name, Font { size: 12.0, ..Font::AXIS });
    }
}
