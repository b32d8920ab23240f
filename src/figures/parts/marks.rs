//! The marks that several figures draw on the plane of x and t.

use super::sweep::Sweep;
use crate::figures::inputs::dataset::Dataset;
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::View;
use crate::figures::plot::axes::{x_axis, y_axis, y_margin};
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::labels::{Labels, subscripted};
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Layer, Pen, Scene, circle};
use crate::math::statistics::{distance, order};
use crate::mixture::marginal::Component;
use crate::mixture::slice::Slice;
use crate::mixture::{Gaussian, Mixture};

/// The range of an axis of α.
pub const ALPHA: [f64; 2] = [-0.06, 1.06];
/// The width and the height of a component's name, in pixels.
const NAME: [f64; 2] = [22.0, 13.0];
/// Moves that are no likelier than this would only clutter the others.
const RAREST_MOVE: f64 = 0.01;
/// An ellipse of more square pixels than these spreads its ink, as it does its probability. Else it would flash.
const LARGE_MOVE: f64 = 1500.0;
pub const TRUTH: Pen = Pen { color: Color::Ink, opacity: 0.85, width: 1.5, dash: Dash::Dotted };
pub const MODEL: Pen = Pen { color: Color::Ink, opacity: 1.0, width: 1.5, dash: Dash::Solid };
pub const LEAST_SQUARES: Pen = Pen { width: 2.5, ..MODEL };

/// The names of the plotted input and target.
pub fn names<'a>(fit: &'a Fit, view: &View) -> [&'a str; 2] {
    [&fit.data.points.x_names[view.plot_x], &fit.data.points.t_names[view.plot_t]]
}

/// The plane of x and t inside `room`, with margins for its axes and, if `is_named`, for their names.
pub fn plane(fit: &Fit, view: &View, room: Rect, is_named: bool) -> Frame {
    let x = view.x_range.unwrap_or(fit.data.x_ranges[view.plot_x]);
    let y = view.t_range.unwrap_or(fit.data.t_ranges[view.plot_t]);
    let name = if is_named { 19.0 } else { 0.0 };
    let left = y_margin(y, room.height() - 21.0 - name) + name;
    Frame { rect: room.inset(left, 0.0, 9.0, 21.0 + name), x, y }
}

pub fn axes(scene: &mut Scene, frame: &Frame, [x_name, t_name]: [&str; 2]) {
    x_axis(scene, frame, x_name);
    y_axis(scene, frame, -1.0, t_name);
}

/// A dot's size, which shrinks as the points get more crowded.
pub fn dot_size(count: usize, frame: &Frame) -> f64 {
    (0.15 * (frame.rect.width() * frame.rect.height() / count.max(1) as f64).sqrt()).clamp(1.6, 6.0)
}

/// The data. With more inputs than one, the points nearest to the held values stand out. Gives those.
pub fn points(
    scene: &mut Scene,
    frame: &Frame,
    fit: &Fit,
    view: &View,
    opacity: f64,
) -> Vec<Point> {
    let (data, count) = (&fit.data.points, fit.data.points.points());
    let at = |&n: &usize| frame.at(data.x[[n, view.plot_x]], data.t[[n, view.plot_t]]);
    // An author's ranges may leave points out.
    let is_inside = |point: &Point| frame.rect.contains(*point);
    let pen = Pen::new(Color::Ink, dot_size(count, frame)).faded(opacity);
    if view.held.len() == 1 {
        let all: Vec<Point> = (0..count).map(|n| at(&n)).filter(is_inside).collect();
        scene.layer(Layer::Points, |scene| scene.dots(all.clone(), pen));
        return all;
    }
    let distance = |n: usize| {
        let gap = |k: usize| {
            (data.x[[n, k]] - view.held[k]) / (fit.data.x_ranges[k][1] - fit.data.x_ranges[k][0])
        };
        (0..view.held.len()).filter(|&k| k != view.plot_x).map(|k| gap(k).powi(2)).sum()
    };
    let ranked = order(&(0..count).map(distance).collect::<Vec<f64>>());
    let (near, far) = ranked.split_at(count / 10);
    let near: Vec<Point> = near.iter().map(at).filter(is_inside).collect();
    scene.layer(Layer::Points, |scene| {
        scene.dots(far.iter().map(at).filter(is_inside).collect(), pen.faded(0.35 * opacity));
        scene.dots(near.clone(), Pen { width: 1.25 * pen.width, ..pen.faded(1.5 * opacity) });
    });
    near
}

/// A few hundred points of the first target against the first input, with no axes.
pub fn thumbnail(dataset: &Dataset, [width, height]: [f64; 2]) -> Scene {
    let (data, mut scene) = (&dataset.points, Scene::default());
    let frame = Frame {
        rect: Rect::new(2.0, 2.0, width - 2.0, height - 2.0),
        x: dataset.x_ranges[0],
        y: dataset.t_ranges[0],
    };
    let dots =
        data.x.column(0).into_iter().zip(data.t.column(0)).take(400).map(|(&x, &t)| frame.at(x, t));
    scene.dots(dots.collect(), Pen::new(Color::Density, 1.6));
    scene
}

/// Each αᵢ(x) on a frame whose vertical axis is α.
pub fn mixing(scene: &mut Scene, frame: &Frame, sweep: &Sweep, is_filled: bool) -> Vec<Vec<Point>> {
    let curves: Vec<Vec<Point>> =
        (0..sweep.components()).map(|i| sweep.curve(frame, &|m| m.components()[i].alpha)).collect();
    for (i, curve) in curves.iter().enumerate().filter(|_| is_filled) {
        scene.band(
            curve.clone(),
            vec![frame.at(frame.x[0], 0.0), frame.at(frame.x[1], 0.0)],
            Color::Component(i),
            0.1,
        );
    }
    for (i, curve) in curves.iter().enumerate() {
        scene.line(curve.clone(), Pen::component(i, 2.0));
    }
    curves
}

/// The same for many components, whose curves would be a tangle: each αᵢ(x) is a layer of a stack that is 1 high.
/// The layers are in the order of the components' centres.
pub fn stacked_mixing(scene: &mut Scene, frame: &Frame, sweep: &Sweep) {
    let total = |i: usize, of: fn(&Component) -> f64| {
        sweep.slices.iter().map(|m| of(&m.components()[i])).sum::<f64>()
    };
    let centers: Vec<f64> = (0..sweep.components())
        .map(|i| total(i, |c| c.alpha * c.mu) / total(i, |c| c.alpha))
        .collect();
    let (mut below, mut labels) = (vec![0.0; sweep.xs.len()], Vec::new());
    for i in order(&centers) {
        let alphas: Vec<f64> = sweep.slices.iter().map(|m| m.components()[i].alpha).collect();
        let [lower, upper] =
            [0.0, 1.0].map(|share| frame.curve(&sweep.xs, &|n| below[n] + share * alphas[n]));
        scene.band(upper.clone(), lower.clone(), Color::Component(i), 0.42);
        scene.line(upper.clone(), Pen::new(Color::Paper, 0.8));
        // A name goes where the layer has the most room for its whole width, if that is enough.
        let reach = (NAME[0] / 2.0 * alphas.len() as f64 / frame.rect.width()).ceil() as usize;
        let ends = |n: usize| {
            (n - reach..=n + reach).fold([f64::MIN, f64::MAX], |[top, bottom], j| {
                [top.max(upper[j][1]), bottom.min(lower[j][1])]
            })
        };
        let room = |n: usize| ends(n)[1] - ends(n)[0];
        let best = (reach..alphas.len().saturating_sub(reach))
            .max_by(|&a, &b| room(a).total_cmp(&room(b)));
        labels.extend(
            best.filter(|&n| room(n) >= NAME[1])
                .map(|n| (i, [upper[n][0], ends(n)[0].midpoint(ends(n)[1])])),
        );
        below.iter_mut().zip(alphas).for_each(|(sum, alpha)| *sum += alpha);
    }
    for (i, at) in labels {
        scene.text(at, &subscripted('α', i + 1), Font::TICK.colored(Color::Ink));
    }
}

/// One curve for each component, which fades out where the component has no weight.
fn weighted_curves(scene: &mut Scene, sweep: &Sweep, curves: &[Vec<Point>], width: f64) {
    for (i, curve) in curves.iter().enumerate() {
        for (least, opacity) in [(0.01, 0.3), (0.08, 1.0)] {
            for stretch in stretches(sweep, i, least) {
                let pen = if opacity < 1.0 {
                    Pen::new(Color::Component(i), 0.6 * width)
                } else {
                    Pen::component(i, width)
                };
                scene.line(curve[stretch].to_vec(), pen.faded(opacity));
            }
        }
    }
}

/// Each μᵢ(x), with a band of ±σᵢ(x).
pub fn means(scene: &mut Scene, frame: &Frame, sweep: &Sweep, width: f64) -> Vec<Vec<Point>> {
    let offset = |i: usize, sigmas: f64| {
        sweep.curve(frame, &|m| m.components()[i].mu + sigmas * m.components()[i].sigma)
    };
    for i in 0..sweep.components() {
        let (upper, lower) = (offset(i, 1.0), offset(i, -1.0));
        // Layers that end at different weights add up to a band that fades out.
        for stretch in
            [0.02, 0.05, 0.1, 0.2].into_iter().flat_map(|least| stretches(sweep, i, least))
        {
            scene.band(
                upper[stretch.clone()].to_vec(),
                lower[stretch].to_vec(),
                Color::Component(i),
                0.045,
            );
        }
    }
    let curves: Vec<Vec<Point>> = (0..sweep.components()).map(|i| offset(i, 0.0)).collect();
    weighted_curves(scene, sweep, &curves, width);
    curves
}

/// The runs of columns in which αᵢ is at least `least`.
fn stretches(sweep: &Sweep, i: usize, least: f64) -> Vec<std::ops::Range<usize>> {
    let is_on = |m: &dyn Slice| m.components()[i].alpha >= least;
    let mut end = 0;
    let range = |run: &[Box<dyn Slice>]| {
        end += run.len();
        is_on(&*run[0]).then_some(end - run.len()..end)
    };
    sweep.slices.chunk_by(|a, b| is_on(&**a) == is_on(&**b)).filter_map(range).collect()
}

/// Names each component's curve where that component matters most.
pub fn label_components(
    scene: &mut Scene,
    labels: &mut Labels,
    sweep: &Sweep,
    curves: &[Vec<Point>],
    letter: char,
) {
    curves.iter().for_each(|curve| labels.avoid(curve));
    for (i, curve) in curves.iter().enumerate().take(12) {
        let alpha = |n: usize| sweep.slices[n].components()[i].alpha;
        // Leaning toward the component's centre of weight keeps a label from hopping as it trains.
        let (total, moment) =
            (0..curve.len()).fold((1e-9, 0.0), |(a, b), n| (a + alpha(n), b + alpha(n) * n as f64));
        let appeal = |n: usize| match alpha(n) {
            ..0.03 => 0.0,
            alpha => {
                0.5 + 0.5 * alpha - 0.5 * (n as f64 - moment / total).abs() / curve.len() as f64
            }
        };
        labels.place(
            scene,
            curve,
            &appeal,
            &subscripted(letter, i + 1),
            Font::LABEL.colored(Color::Component(i)),
        );
    }
}

/// Names a curve, toward its right end if there is room.
pub fn name_curve(
    scene: &mut Scene,
    labels: &mut Labels,
    curve: &[Point],
    name: &str,
    color: Color,
) {
    let appeal = |n: usize| 1.0 - (n as f64 / curve.len() as f64 - 0.82).abs();
    labels.place(scene, curve, &appeal, name, Font { size: 12.0, ..Font::LABEL.colored(color) });
}

/// The ellipse of two SDs around `from` + μ: the unit circle, stretched by 2L, where Σ = L Lᵀ.
pub fn ellipse(gaussian: &Gaussian, [x, y]: Point) -> impl Iterator<Item = Point> {
    let (mu, l) = (&gaussian.mean, |j, k| 2.0 * gaussian.factor[[j, k]]);
    circle().map(move |[u, v]| [x + mu[0] + l(0, 0) * u, y + mu[1] + l(1, 0) * u + l(1, 1) * v])
}

/// The components of a move from `from`. Each is the ellipse of two SDs around where it leads, as dark as it is likely.
pub fn moves(
    scene: &mut Scene,
    mixture: &Mixture,
    from @ [x, y]: Point,
    place: &dyn Fn(Point) -> Point,
    color_of: &dyn Fn(&Gaussian) -> Color,
) {
    let components = mixture.gaussians.iter().zip(&mixture.alpha);
    for (gaussian, alpha) in components.filter(|&(_, &alpha)| alpha > RAREST_MOVE) {
        let (mu, color) = (&gaussian.mean, color_of(gaussian));
        let ellipse: Vec<Point> = ellipse(gaussian, from).map(place).collect();
        let pen = Pen::new(color, 1.2).faded(0.35 + 0.65 * alpha);
        scene.segment(place(from), place([x + mu[0], y + mu[1]]), pen.dashed(Dash::Dotted));
        let scale = distance(place([0.0; 2]), place([1.0, 0.0]));
        let [a, b] = [0, 1].map(|k| 2.0 * gaussian.factor[[k, k]]);
        let area = std::f64::consts::PI * a * b * scale * scale;
        scene.area(ellipse.clone(), color, (0.03 + 0.55 * alpha) * (LARGE_MOVE / area).min(1.0));
        scene.line(ellipse, pen);
    }
}

/// One of a grid of plots: writes its title, a note at its right and its axes, and gives its frame.
pub fn small_multiple(
    scene: &mut Scene,
    cell: Rect,
    fit: &Fit,
    view: &View,
    title: &str,
    note: &str,
) -> Frame {
    let frame = plane(fit, view, cell.inset(0.0, 25.0, 0.0, 6.0), false);
    scene.text([frame.rect.left, cell.top + 12.0], title, Font::TITLE);
    scene.text(
        [frame.rect.right, cell.top + 12.0],
        note,
        Font { size: 12.0, ..Font::AXIS.anchored(Anchor::End) },
    );
    axes(scene, &frame, ["", ""]);
    frame
}

/// The ring and cross that mark an arm's target.
pub fn sight(scene: &mut Scene, [x, y]: Point) {
    scene.ring([x, y], 11.0, MODEL);
    for [dx, dy] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        scene.segment([x + 7.0 * dx, y + 7.0 * dy], [x + 16.0 * dx, y + 16.0 * dy], MODEL);
    }
}

/// A curve that is not joined where it jumps from one branch to another.
pub fn broken_line(scene: &mut Scene, curve: &[Point], pen: Pen) {
    for piece in curve.chunk_by(|a, b| (a[1] - b[1]).abs() < 7.0 * (b[0] - a[0])) {
        scene.line([piece, &piece[piece.len() - 1..]].concat(), pen);
    }
}
