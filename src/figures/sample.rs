//! Sampling from one slice in two stages: pick a component by its α, and then draw t from that Gaussian.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::histogram::{self, Histogram};
use super::parts::marks::MODEL;
use super::parts::slices::Profile;
use crate::figures::plot::axes::number;
use crate::figures::plot::frame::{Frame, Rect};
use crate::figures::plot::labels::{spread_out, subscripted};
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Layer, Pen, Scene};
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;

/// The height that the bar of the weights takes, with its title.
pub const PICKER_HEIGHT: f64 = 66.0;
/// At a temperature of 0 there is no density to draw, so a colder one than this is taken to be this.
const COLDEST: f64 = 1e-6;

#[derive(Debug, Deserialize, Tsify)]
pub struct SampleRequest {
    pick: String,
    draw: String,
    density: String,
    mean: String,
    mode: String,
    draws: usize,
    temperature: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SampleFacts {
    x: f64,
    mean: f64,
    sd: f64,
    mode: f64,
    /// Each component's chance at this temperature, and how often it has been picked.
    chances: Vec<f64>,
    counts: Vec<usize>,
    last: Option<Draw>,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Draw {
    /// Uniform on [0, 1]. The components share that interval by their weights, and u falls in the one that is picked.
    u: f64,
    component: usize,
    t: f64,
}

fn one_draw(components: &[Component], random: &mut Random) -> Draw {
    let (u, mut edge) = (random.uniform(0.0, 1.0), 0.0);
    let holds_u = |component: &Component| {
        edge += component.alpha;
        u < edge
    };
    let component = components.iter().position(holds_u).unwrap_or(components.len() - 1);
    let Component { mu, sigma, .. } = components[component];
    Draw { u, component, t: mu + sigma * random.normal() }
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &SampleRequest,
) -> Result<Option<SampleFacts>> {
    fit.data.check_shape("sample", 1, 1)?;
    let room = view.rect().inset(0.0, PICKER_HEIGHT, 0.0, 0.0);
    let (source, x) = histogram::source(out, fit, view, room);
    let Some(model) = fit.model() else { return Ok(None) };
    let slice = Marginal::of(&*model.slices(view, &[x])[0]);
    let tempered = slice.mixture().tempered(request.temperature.max(COLDEST)).marginal(0);
    let mut random = Random::new(1, Stream::Samples);
    let draws: Vec<Draw> =
        (0..request.draws).map(|_| one_draw(&tempered.components, &mut random)).collect();

    // The axis is that of the mixture itself, so that a change of temperature is seen to change the curve.
    let scene = &mut out.scene;
    let top = 1.5 * Profile::new(Some(&slice), Vec::new(), source.y).peak();
    let frame = histogram::beside(scene, &source, room, top, &request.density);
    scene.text([frame.rect.left, frame.rect.top - 17.0], &request.draw, Font::TITLE);
    scene.clip(Some(frame.rect));
    Profile::new(Some(&tempered), Vec::new(), source.y).draw(scene, &|t, p| frame.at(p, t));
    pile(scene, &frame, &draws);
    scene.clip(None);
    let (mean, sd, mode) = (slice.mean(), slice.sd(), slice.modes()[0]);
    summaries(scene, &frame, [mean, sd, mode], request);

    let bar = Rect::new(source.rect.left, 32.0, frame.rect.right, 54.0);
    scene.text([bar.left, 10.0], &request.pick, Font::TITLE);
    picker(scene, bar, &tempered.components, draws.last());

    let count = |i: usize| draws.iter().filter(|draw| draw.component == i).count();
    Ok(Some(SampleFacts {
        x,
        mean,
        sd,
        mode,
        chances: tempered.components.iter().map(|component| component.alpha).collect(),
        counts: (0..tempered.components.len()).map(count).collect(),
        last: draws.last().copied(),
    }))
}

/// The draws as rows of dots. They touch until there are so many that they make a histogram of the density.
fn pile(scene: &mut Scene, frame: &Frame, draws: &[Draw]) {
    let histogram = Histogram::new(&draws.iter().map(|draw| draw.t).collect::<Vec<_>>(), frame.y);
    let size = Histogram::dot_size(frame);
    let unit = histogram.unit().min((size + 1.0) * frame.x[1] / frame.rect.width());
    scene.layer(Layer::Samples, |scene| {
        for (n, draw) in draws.iter().enumerate() {
            let Some(at) = histogram.dot(frame, n, unit) else { continue };
            let color = Color::Component(draw.component);
            if n + 1 == draws.len() {
                scene.marker(at, Color::Ink, size + 7.0);
                scene.marker(at, color, size);
            } else {
                scene.dots(vec![at], Pen::new(color, size));
            }
        }
    });
}

/// The mean with a bracket of one standard deviation to each side, and the mode.
fn summaries(scene: &mut Scene, frame: &Frame, [mean, sd, mode]: [f64; 3], words: &SampleRequest) {
    let Rect { left, right, top, bottom } = frame.rect;
    let y = |t: f64| frame.y_pixel(t).clamp(top, bottom);
    let mean_and_spread = format!("{} ± s", words.mean);
    let mut rows = [(y(mean), Layer::Mean, &mean_and_spread), (y(mode), Layer::Mode, &words.mode)];
    if rows[0].0 > rows[1].0 {
        rows.reverse();
    }
    let font = Font { size: 12.0, ..Font::LABEL.anchored(Anchor::End) };
    let heights = spread_out(&rows.map(|row| row.0 - 10.0), &[16.0; 2], [top, bottom]);
    for ((y, layer, name), height) in rows.into_iter().zip(heights) {
        let color = if layer == Layer::Mean { Color::Ink } else { Color::Density };
        scene.layer(layer, |scene| {
            scene.segment([left, y], [right, y], Pen::new(color, 1.2).dashed(Dash::Dashed));
            scene.text([right - 8.0, height], name, font.colored(color));
        });
    }
    let [upper, lower] = [y(mean + sd), y(mean - sd)];
    let bracket = vec![[right - 6.0, upper], [right, upper], [right, lower], [right - 6.0, lower]];
    scene.layer(Layer::Mean, |scene| scene.line(bracket, MODEL));
}

/// The interval from 0 to 1, shared out by the weights, with a pointer where the last draw fell.
fn picker(scene: &mut Scene, bar: Rect, components: &[Component], last: Option<&Draw>) {
    let mut left = bar.left;
    for (i, Component { alpha, .. }) in components.iter().enumerate() {
        let part = Rect { left, right: left + alpha * bar.width(), ..bar };
        let is_picked = last.is_some_and(|draw| draw.component == i);
        scene.layer(Layer::Mixing, |scene| {
            scene.rect(part, Color::Component(i), if is_picked { 0.5 } else { 0.24 });
        });
        let name = subscripted('α', i + 1);
        let texts = [format!("{name} = {}", number(*alpha, 0.01)), name];
        if let Some(text) = texts.iter().find(|text| Font::AXIS.width(text) < part.width()) {
            scene.text(part.center(), text, Font::AXIS);
        }
        left = part.right;
    }
    if let Some(Draw { u, .. }) = last {
        let [x, y] = [bar.left + u * bar.width(), bar.top];
        scene.area(vec![[x - 6.0, y - 10.0], [x + 6.0, y - 10.0], [x, y + 1.0]], Color::Ink, 1.0);
    }
}
