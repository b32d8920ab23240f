//! The reader fits Gaussians by hand to the targets at one x, by dragging each one's peak and foot. Arrows can show
//! where the gradient pulls them.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, Knob, View};
use super::parts::histogram::{self, Histogram};
use super::parts::marks;
use super::parts::panels;
use super::parts::slices::Profile;
use crate::figures::plot::frame::{Frame, Point, Range, Rect, extent};
use crate::figures::plot::labels::{Labels, subscripted};
use crate::figures::plot::scene::{Color, Font, Layer, Pen, Scene};
use crate::math::clusters;
use crate::math::statistics::{argmax, dot, order, softmax, sorted};
use crate::messages::error::Result;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::model::reference;

/// The targets "at" an x are those of this many points nearest to it, or of a tenth of a small data set.
const TARGETS: usize = 80;
const RATE: f64 = 0.3;
/// A Gaussian's foot is this many σ from its centre.
const FOOT: f64 = 2.0;
/// Expectation maximisation has settled after this many rounds.
const ROUNDS: usize = 40;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GradientRequest {
    density: String,
    /// α, μ and σ of each component. With none, `components` wide ones stand across the axis.
    mixture: Vec<f64>,
    components: usize,
    /// Whether to show the gradient, and the responsibilities that it comes from.
    has_arrows: bool,
    /// How far the slice's points have moved into the histogram, from 0 to 1.
    gathered: f64,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GradientFacts {
    x: f64,
    points: usize,
    loss: f64,
    /// Three numbers for each component: α, μ and σ; ∂E/∂zᵅ, ∂E/∂μ and ∂E/∂ln σ; α, μ and σ after a step.
    mixture: Vec<f64>,
    gradient: Vec<f64>,
    next: Vec<f64>,
    /// The best fit of as many components, and its loss.
    best: Vec<f64>,
    best_loss: f64,
    /// The density at which each peak's knob is drawn, and the number of σ from there to its foot's.
    peaks: Vec<f64>,
    foot: f64,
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

/// The mixture of m Gaussians with the least loss, by expectation maximisation: each takes the share, the mean and the
/// SD of the points, weighted by its responsibilities for them. At first each owns one group of the points.
fn best_fit(ts: &[f64], m: usize, range: Range) -> Vec<Component> {
    let ts = sorted(ts.to_vec());
    let edges = clusters::edges(&ts, m);
    let owned = |i: usize| {
        (0..ts.len()).map(|n| f64::from((edges[i]..edges[i + 1]).contains(&n))).collect()
    };
    let moments = |gamma: &Vec<f64>| {
        let total = gamma.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mu = dot(gamma, &ts) / total;
        let squares: Vec<f64> = ts.iter().map(|t| (t - mu).powi(2)).collect();
        [total, mu, (dot(gamma, &squares) / total).sqrt()]
    };
    let (mut gammas, mut components): (Vec<Vec<f64>>, _) =
        ((0..m).map(owned).collect(), Vec::new());
    for _ in 0..ROUNDS {
        components = components_of(&gammas.iter().flat_map(moments).collect::<Vec<f64>>(), range);
        for (n, &t) in ts.iter().enumerate() {
            let density: f64 = components.iter().map(|component| component.pdf(t)).sum();
            for (gamma, component) in gammas.iter_mut().zip(&components) {
                gamma[n] = component.pdf(t) / density.max(f64::MIN_POSITIVE);
            }
        }
    }
    components
}

/// m equal Gaussians, a little to one side of even places along the axis.
fn first_guess(m: usize, [low, high]: Range) -> Vec<f64> {
    let (span, m) = (high - low, m as f64);
    let one = |i: usize| [1.0, low + span * (0.17 + 0.78 * (i as f64 + 0.5) / m), 0.13 * span / m];
    (0..m as usize).flat_map(one).collect()
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &GradientRequest,
) -> Result<Option<GradientFacts>> {
    fit.data.check_shape("gradient", 1, 1)?;
    let (source, x) = histogram::source(out, fit, view, view.rect());
    let (data, range) = (&fit.data.points, source.y);
    let mut near = order(&data.x.iter().map(|other| (other - x).abs()).collect::<Vec<f64>>());
    near.truncate(TARGETS.min(data.points().div_ceil(10)));
    let ts: Vec<f64> = near.iter().map(|&n| data.t[[n, 0]]).collect();
    if ts.is_empty() {
        return Ok(None);
    }
    let guess = first_guess(request.components, range);
    let given = if request.mixture.is_empty() { &guess } else { &request.mixture };
    let mixture = Marginal { components: components_of(given, range) };
    let (components, best) = (&mixture.components, best_fit(&ts, mixture.components.len(), range));

    // The axis of the density has to hold still while the reader drags.
    let (scene, histogram) = (&mut out.scene, Histogram::new(&ts, range));
    let top = 1.25 * best.iter().map(|one| one.pdf(one.mu)).fold(histogram.peak(), f64::max);
    let frame = histogram::beside(scene, &source, view.rect(), top, &request.density);
    let title =
        panels::slice_title(marks::names(fit, view), x, source.x, frame.rect.width() + 40.0);
    scene.text(
        [frame.rect.left, frame.rect.top - 17.0],
        &title,
        Font::TITLE.colored(Color::Density),
    );
    let [left, right] = extent(&mut near.iter().map(|&n| source.x_pixel(data.x[[n, 0]])), 0.0);
    let strip = Rect {
        left: left.max(source.rect.left),
        right: right.min(source.rect.right),
        ..source.rect
    };
    scene.rect(strip.inset(-1.5, 0.0, -1.5, 0.0), Color::Muted, 0.16);
    let eased = request.gathered * request.gathered * (3.0 - 2.0 * request.gathered);
    scene.layer(Layer::Points, |scene| histogram.bars(scene, &frame, 0.22 * eased.powi(4)));
    scene.clip(Some(frame.rect));
    Profile::new(Some(&mixture), Vec::new(), range).draw(scene, &|t, p| frame.at(p, t));
    scene.clip(None);
    let as_mixture = mixture.mixture();
    scene.layer(Layer::Points, |scene| {
        for (rank, (&n, &t)) in near.iter().zip(&ts).enumerate() {
            let Some(to) = histogram.dot(&frame, rank, histogram.unit()) else { continue };
            let owner = || Color::Component(argmax(&as_mixture.gamma(&[t])));
            let color = if request.has_arrows { owner() } else { Color::Ink };
            let (from, size) = (source.at(data.x[[n, 0]], t), Histogram::dot_size(&frame));
            let at = [0, 1].map(|k| from[k] + eased * (to[k] - from[k]));
            scene.dots(vec![from], Pen::new(color, 3.0).faded(0.7));
            scene.dots(vec![at], Pen::new(color, 0.8 * size).faded(0.65));
        }
    });

    let (loss, gradient) = slopes(components, &ts);
    let grips: Vec<[Point; 2]> = components.iter().map(|one| grips(one, &frame)).collect();
    let mut labels = Labels::new(frame.rect.inset(-histogram::GAP, -6.0, 0.0, -6.0));
    for (i, &[peak, foot]) in grips.iter().enumerate() {
        let pull = if request.has_arrows { pull(&components[i], gradient[i]) } else { [0.0; 3] };
        let outward = (foot[1] - peak[1]).signum();
        let pulls =
            [(peak, [pull[0], 0.0]), (peak, [0.0, pull[1]]), (foot, [0.0, outward * pull[2]])];
        for (at, pull) in pulls {
            arrow(scene, &mut labels, frame.at(at[0], at[1]), pull);
        }
        for (at, size) in [(peak, 15.0), (foot, 11.0)] {
            let center = frame.at(at[0], at[1]);
            // On paper there is nothing to take hold of, and a dot marks the place.
            scene.marker(center, Color::Component(i), if view.is_paper { 6.0 } else { size });
            if !view.is_paper {
                scene.dots(vec![center], Pen::new(Color::Paper, 0.4 * size));
            }
            labels.reserve(Rect::around(center, size - 4.0, size - 8.0));
            out.knobs.push(Knob { frame, at });
        }
    }
    name_grips(scene, &mut labels, &frame, &grips);

    let flat = |components: &[Component]| {
        components.iter().flat_map(|one| [one.alpha, one.mu, one.sigma]).collect()
    };
    Ok(Some(GradientFacts {
        x,
        points: ts.len(),
        loss,
        mixture: flat(components),
        gradient: gradient.concat(),
        next: flat(&stepped(components, &gradient, range)),
        best: flat(&best),
        best_loss: slopes(&best, &ts).0.min(loss),
        peaks: grips.iter().map(|[peak, _]| peak[0]).collect(),
        foot: FOOT,
    }))
}

/// Where a Gaussian is held, as (density, t): at its peak, and at its foot, which is below unless that is off the axis.
fn grips(component: &Component, Frame { x: [_, top], y: [low, high], .. }: &Frame) -> [Point; 2] {
    let (mu, reach) = (component.mu, FOOT * component.sigma);
    let is_below = mu - reach >= *low || mu > low.midpoint(*high);
    let foot = if is_below { mu - reach } else { mu + reach };
    [mu, foot.clamp(*low, *high)].map(|t| [component.pdf(t).min(*top), t])
}

/// A pull to the right and upward, each from −1 to 1. One that is nearly 0 gets no arrow.
fn arrow(scene: &mut Scene, labels: &mut Labels, from @ [x, y]: Point, [across, up]: [f64; 2]) {
    let strength = across.hypot(up);
    if strength > 0.03 {
        let length = 14.0 + 22.0 * strength;
        let to = [x + length * across / strength, y - length * up / strength];
        scene.arrow(from, to, Pen::new(Color::Ink, 2.0));
        labels.reserve(Rect::around(to, 10.0, 6.0));
    }
}

fn name_grips(scene: &mut Scene, labels: &mut Labels, frame: &Frame, grips: &[[Point; 2]]) {
    for (i, pair) in grips.iter().enumerate() {
        let name = |letter| subscripted(letter, i + 1);
        let names = match grips.len() {
            1 => ["μ".to_owned(), "σ".to_owned()],
            _ => [format!("{}, {}", name('α'), name('μ')), name('σ')],
        };
        let [peak, foot] = pair.map(|[density, t]| frame.at(density, t));
        // A name is placed just above its point. A peak's has to clear the arrows, and a foot's stands beside the axis.
        let off = 11.0 + Font::LABEL.width(&names[0]) / 2.0;
        let places = [
            [peak[0] + off, peak[1] - 3.0],
            [peak[0] - off, peak[1] - 3.0],
            [frame.rect.left - 15.0, foot[1] + 12.0],
        ];
        for (places, name) in [&places[..2], &places[2..]].into_iter().zip(names) {
            let font = Font::LABEL.colored(Color::Component(i));
            labels.place(scene, places, &|n| 1.0 - 0.5 * n as f64, &name, font);
        }
    }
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
