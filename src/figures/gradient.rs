//! The reader sets α, μ and σ over the targets at one x, and arrows show where the gradient pulls each.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, Knob, View};
use super::parts::slices::{self, Profile, TAGS};
use super::parts::{marks, panels};
use crate::figures::plot::axes::x_axis;
use crate::figures::plot::frame::{Frame, Range, Rect};
use crate::figures::plot::labels::subscripted;
use crate::figures::plot::scene::{Color, Font, Pen, Scene};
use crate::math::statistics::{argmax, order, softmax};
use crate::messages::error::Result;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::model::reference;

/// The targets "at" an x are those of this many points nearest to it, or of a tenth of a small data set.
const TARGETS: usize = 80;
/// The height of one component's handles.
const ROW: f64 = 52.0;
const RATE: f64 = 0.3;

#[derive(Debug, Deserialize, Tsify)]
pub struct GradientRequest {
    /// α, μ and σ of each component. With none, three wide ones stand across the axis.
    mixture: Vec<f64>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct GradientFacts {
    x: f64,
    loss: f64,
    /// The lowest and the highest x of the points, and the trained network's loss on them.
    span: [f64; 2],
    network: Option<f64>,
    /// Three numbers for each component: α, μ and σ; ∂E/∂zᵅ, ∂E/∂μ and ∂E/∂ln σ; α, μ and σ after a step.
    mixture: Vec<f64>,
    gradient: Vec<f64>,
    next: Vec<f64>,
}

/// The mean loss, and each component's [∂E/∂zᵅ, ∂E/∂μ, ∂E/∂ln σ].
fn slopes(components: &[Component], ts: &[f64]) -> (f64, Vec<[f64; 3]>) {
    let (m, share) = (components.len(), 1.0 / ts.len() as f64);
    let output = |j: usize| {
        [components[j % m].alpha.ln(), components[j % m].mu, components[j % m].sigma.ln()][j / m]
    };
    let z: Vec<f64> = (0..3 * m).map(output).collect();
    let (mut loss, mut gradient) = (0.0, vec![[0.0; 3]; m]);
    for &t in ts {
        let (e, dz) = reference::loss(&z, &[t], 0.0);
        loss += share * e;
        (0..3 * m).for_each(|j| gradient[j % m][j / m] += share * dz[j]);
    }
    (loss, gradient)
}

/// The pull on zᵅ, on μ in units of σ, and on ln σ. It is minus the gradient, and levels off at ±1.
fn pull(component: &Component, [alpha, mu, sigma]: [f64; 3]) -> [f64; 3] {
    [alpha, mu * component.sigma, sigma].map(|slope| -slope / (0.25 + slope.abs()))
}

/// One step downhill. The rates suit each kind of parameter, as Adam's would.
fn stepped(components: &[Component], gradient: &[[f64; 3]], range: Range) -> Vec<Component> {
    let pulls = |i: usize| pull(&components[i], gradient[i]).map(|pull| RATE * pull);
    let z: Vec<f64> =
        (0..components.len()).map(|i| components[i].alpha.ln() + pulls(i)[0]).collect();
    let moved = |(i, alpha): (usize, f64)| {
        let (Component { mu, sigma, .. }, [_, along, wider]) = (components[i], pulls(i));
        [alpha, mu + sigma * along, sigma * (0.5 * wider).exp()]
    };
    components_of(&softmax(&z).into_iter().enumerate().flat_map(moved).collect::<Vec<f64>>(), range)
}

/// Components that fit the axis, with weights that sum to 1.
fn components_of(numbers: &[f64], [low, high]: Range) -> Vec<Component> {
    let (parts, span) = (numbers.as_chunks::<3>().0, high - low);
    let total: f64 = parts.iter().map(|part| part[0].max(1e-4)).sum();
    let component = |&[alpha, mu, sigma]: &[f64; 3]| Component {
        alpha: alpha.max(1e-4) / total,
        mu: mu.clamp(low, high),
        sigma: sigma.clamp(span / 200.0, span / 2.0),
    };
    parts.iter().map(component).collect()
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &GradientRequest,
) -> Result<Option<GradientFacts>> {
    fit.data.check_shape("gradient", 1, 1)?;
    let (data, range @ [low, high]) = (&fit.data.points, fit.data.t_ranges[0]);
    let wide = [0.36, 0.58, 0.7].map(|at| [1.0, low + at * (high - low), 0.08 * (high - low)]);
    let given = if request.mixture.is_empty() { wide.as_flattened() } else { &request.mixture };
    let mixture = Marginal { components: components_of(given, range) };
    let components = &mixture.components;
    let upper = view.rect().inset(0.0, 0.0, 0.0, ROW * components.len() as f64 + 4.0);
    let divide = (0.27 * view.width).max(96.0);

    // On the left, where the targets come from.
    let room = Rect { right: divide, top: TAGS, ..upper };
    let source = marks::plane(fit, view, room, view.width > 500.0);
    let x = slices::positions(view, source.x).first().copied().unwrap_or(source.x[0]);
    let mut near = order(&data.x.iter().map(|other| (other - x).abs()).collect::<Vec<f64>>());
    near.truncate(TARGETS.min(data.points().div_ceil(10)));
    let ts: Vec<f64> = near.iter().map(|&n| data.t[[n, 0]]).collect();
    let (scene, names) = (&mut out.scene, marks::names(fit, view));
    marks::points(scene, &source, fit, view, 0.16);
    marks::axes(scene, &source, if view.width > 500.0 { names } else { ["", ""] });
    slices::rule(scene, &source, x);

    // On the right, the mixture over those targets. Each has the colour of the component most responsible for it.
    let cell = Rect { left: divide - 18.0, ..upper };
    let profile = Profile::new(Some(&mixture), Vec::new(), range);
    let top = (1.08 * profile.peak()).max(5.0 / (high - low));
    let title = panels::slice_title(names, x, source.x, cell.width());
    let plot = panels::titled(scene, cell, &title, &[], range, [0.0, top]);
    let plot = Frame { rect: plot.rect.inset(0.0, 0.0, 0.0, 30.0), ..plot };
    let strip = Frame {
        rect: Rect { top: plot.rect.bottom, bottom: plot.rect.bottom + 30.0, ..plot.rect },
        y: [0.0, 1.0],
        ..plot
    };
    x_axis(scene, &strip, "");
    profile.draw(scene, &|t, p| plot.at(t, p));
    let as_mixture = mixture.mixture();
    for (&n, &t) in near.iter().zip(&ts) {
        let pen = Pen::new(Color::Component(argmax(&as_mixture.gamma(&[t]))), 5.0).faded(0.75);
        scene.dots(vec![strip.at(t, 0.18 + 0.64 * (n as f64 * 0.618).fract())], pen);
        scene.dots(vec![source.at(data.x[[n, 0]], t)], Pen { width: 3.0, ..pen });
    }

    let (loss, gradient) = slopes(components, &ts);
    for (i, component) in components.iter().enumerate() {
        let y = upper.bottom + ROW * (i as f64 + 0.5);
        let track =
            |y: f64, left, right, x| Frame { rect: Rect::new(left, y, right, y), x, y: [0.0, 1.0] };
        let Rect { left, right, .. } = plot.rect;
        // σ is dragged at μ + σ, so its axis is the same one, counted from μ. If that is off the axis, at μ − σ.
        let has_room = component.mu + component.sigma <= high || component.mu < low.midpoint(high);
        let widths = range.map(|t| if has_room { t - component.mu } else { component.mu - t });
        let knobs = [
            (track(y, 30.0, divide - 16.0, [0.0, 1.0]), component.alpha),
            (track(y - 12.0, left, right, range), component.mu),
            (track(y + 12.0, left, right, widths), component.sigma.min(widths[0].max(widths[1]))),
        ];
        let (color, ends) = (
            Color::Component(i),
            [-1.0, 1.0].map(|side| (component.mu + side * component.sigma).clamp(low, high)),
        );
        let span = Rect::new(plot.x_pixel(ends[0]), y - 12.0, plot.x_pixel(ends[1]), y + 12.0);
        scene.rect(span, color, 0.16);
        for (k, (frame, value)) in knobs.into_iter().enumerate() {
            let name = subscripted(['α', 'μ', 'σ'][k], i + 1);
            let rightward = (frame.x[1] - frame.x[0]).signum() * pull(component, gradient[i])[k];
            handle(scene, &frame, value, &name, color, rightward);
            out.knobs.push(Knob { frame, at: [value, 0.0] });
        }
    }
    slices::tags(out, &source, &[x], names[0], 0);
    out.frame = Some(source);

    let flat = |components: &[Component]| {
        components.iter().flat_map(|b| [b.alpha, b.mu, b.sigma]).collect()
    };
    let points = data.subset(&near);
    let network =
        fit.model().filter(|_| !ts.is_empty()).map(|model| model.nll(&points)).transpose()?;
    Ok((!ts.is_empty()).then(|| GradientFacts {
        x,
        loss,
        span: points
            .x
            .iter()
            .fold([f64::MAX, f64::MIN], |[low, high], &x| [low.min(x), high.max(x)]),
        network,
        mixture: flat(components),
        next: flat(&stepped(components, &gradient, range)),
        gradient: gradient.concat(),
    }))
}

/// A knob on its track, with an arrow of the pull on it.
fn handle(scene: &mut Scene, track: &Frame, value: f64, name: &str, color: Color, pull: f64) {
    let (Rect { left, right, .. }, at @ [x, y]) = (track.rect, track.at(value, 0.0));
    scene.segment([left, y], [right, y], Pen::new(Color::Grid, 1.0));
    scene.text([left - 17.0, y], name, Font::LABEL.colored(color));
    if pull.abs() > 0.03 {
        let (side, pen) = (pull.signum(), Pen::new(Color::Ink, 2.0));
        let tip = x + side * 12.0 + pull * (0.25 * (right - left)).clamp(22.0, 60.0);
        scene.segment(at, [tip, y], pen);
        scene.line(vec![[tip - 5.0 * side, y - 4.5], [tip, y], [tip - 5.0 * side, y + 4.5]], pen);
    }
    scene.marker(at, color, 14.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    const TS: [f64; 7] = [0.18, 0.21, 0.25, 0.47, 0.52, 0.77, 0.8];

    /// From the density's own formula, which shares nothing with the reference.
    fn loss(components: &[Component]) -> f64 {
        let total: f64 = components.iter().map(|component| component.alpha).sum();
        let density = |t| components.iter().map(|component| component.pdf(t)).sum::<f64>() / total;
        TS.iter().map(|&t| -density(t).ln()).sum::<f64>() / TS.len() as f64
    }

    #[test]
    fn the_arrows_agree_with_finite_differences_and_each_step_goes_downhill() {
        let mut components =
            components_of(&[0.2, 0.3, 0.1, 0.5, 0.6, 0.2, 0.3, 0.9, 0.05], [0.0, 1.0]);
        for _ in 0..10 {
            let (e, gradient) = slopes(&components, &TS);
            assert!((e - loss(&components)).abs() < 1e-12);
            for (i, k) in (0..3).flat_map(|i| (0..3).map(move |k| (i, k))) {
                let nudged = |h: f64| {
                    let mut components = components.clone();
                    match k {
                        0 => components[i].alpha *= h.exp(),
                        1 => components[i].mu += h,
                        _ => components[i].sigma *= h.exp(),
                    }
                    loss(&components)
                };
                let slope = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
                assert!((gradient[i][k] - slope).abs() < 1e-6);
                assert!(pull(&components[i], gradient[i])[k] * slope < 0.0);
            }
            components = stepped(&components, &gradient, [0.0, 1.0]);
            assert!(loss(&components) < e);
        }
    }
}
