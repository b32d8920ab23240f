//! Two equal Gaussians share one σ, which falls. Their means lie together on the least-squares curve wherever
//! σ² > Var(t | x), and part wherever it is less. A panel below compares the two sides of that law.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::dataset::Dataset;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, LEAST_SQUARES};
use super::parts::sweep::Sweep;
use crate::data::{Example, throw};
use crate::figures::plot::axes::{number, x_axis, x_axis_at, y_axis};
use crate::figures::plot::frame::{Frame, Point, Rect, steps};
use crate::figures::plot::labels::Labels;
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Layer, Pen, Scene};
use crate::math::statistics::{mean_and_sd, order};
use crate::messages::error::Result;
use crate::train::annealing::SIGMAS;

/// The heights of the heading, and of the panel with its axis.
const HEADING: f64 = 34.0;
const PANEL: f64 = 146.0;
/// The law is worked out at this many values of x.
const KNOTS: usize = 201;
/// Without a formula, the spread at x is that of this share of the points, those nearest to it.
const NEIGHBOURS: f64 = 0.06;
/// The points have this many colours, from shared evenly to owned by one component.
const SHADES: usize = 5;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UnzipRequest {
    /// The axes' titles and the units of x and of t, which only the throw has.
    titles: [String; 2],
    units: [String; 2],
    least_squares: String,
    law: String,
    spread: String,
    estimate: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct UnzipFacts {
    sigma: f64,
    /// Where σ² = Var(t | x).
    partings: Vec<f64>,
}

/// The SD of t given x, at even steps along the axis.
#[derive(Default)]
pub struct Spreads(Vec<f64>);

impl Spreads {
    fn of(dataset: &Dataset, xs: &[f64]) -> Self {
        if dataset.example == Some(Example::Throw) {
            return Self(xs.iter().map(|&x| throw::spread(x, dataset.noise)).collect());
        }
        let data = &dataset.points;
        let ranked = order(&data.x.column(0).to_vec());
        let count = ((NEIGHBOURS * ranked.len() as f64) as usize).max(10).min(ranked.len());
        let estimate = |x: &f64| {
            let rank = ranked.partition_point(|&n| data.x[[n, 0]] < *x);
            let first = rank.saturating_sub(count / 2).min(ranked.len() - count);
            mean_and_sd(data.subset(&ranked[first..first + count]).t.column(0)).1
        };
        Self(xs.iter().map(estimate).collect())
    }

    /// Where they pass through σ.
    fn crossings(&self, xs: &[f64], sigma: f64) -> Vec<f64> {
        let crossing = |n: usize| {
            let share = (sigma - self.0[n]) / (self.0[n + 1] - self.0[n]);
            (0.0..1.0).contains(&share).then(|| xs[n] + share * (xs[n + 1] - xs[n]))
        };
        (0..xs.len() - 1).filter_map(crossing).collect()
    }
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &UnzipRequest,
    spreads: &mut Spreads,
) -> Result<Option<UnzipFacts>> {
    fit.data.check_shape("unzip", 1, 1)?;
    let (scene, is_throw) = (&mut out.scene, fit.data.example == Some(Example::Throw));
    let [x_title, t_title] = match is_throw {
        true => [&words.titles[0][..], &words.titles[1]],
        false => marks::names(fit, view),
    };
    let unit = |k: usize| if is_throw { &words.units[k][..] } else { "" };
    let whole = marks::plane(fit, view, view.rect().inset(0.0, HEADING, 0.0, 0.0), true);
    let frame = Frame { rect: Rect { bottom: view.height - PANEL, ..whole.rect }, ..whole };
    let xs = steps(fit.data.x_ranges[0], KNOTS);
    if spreads.0.is_empty() {
        *spreads = Spreads::of(&fit.data, &xs);
    }
    x_axis_at(scene, &frame, &[], "");
    y_axis(scene, &frame, -1.0, t_title);
    x_axis(scene, &whole, x_title);
    out.frame = Some(frame);
    let Some(model) = fit.mixture_run(&|options| options.components == 2).map(|run| &run.model)
    else {
        marks::points(scene, &frame, fit, view, 0.3);
        return Ok(None);
    };

    let (sweep, scale) = (Sweep::across(model, view, &frame), model.network.scaling.t.scale[0]);
    let sigma = sweep.slices[0].components()[0].sigma;
    let heading = format!("σ = {}{}", number(sigma, sigma / 100.0), unit(1));
    let font = Font { size: 20.0, ..Font::TITLE.colored(Color::Density) };
    scene.text([frame.rect.left, 14.0], &heading, font);

    let mut labels = Labels::new(frame.rect);
    scene.clip(Some(frame.rect));
    bands(scene, &frame, &sweep, sigma);
    shared_points(scene, &frame, &fit.data, &sweep);
    let mean = fit.least_squares().map(|model| {
        let curve = Sweep::across(model, view, &frame).curve(&frame, &|slice| slice.mean());
        let pen = Pen { width: 1.5, ..LEAST_SQUARES.dashed(Dash::Dashed) };
        scene.layer(Layer::LeastSquares, |scene| scene.line(curve.clone(), pen));
        curve
    });
    let means = [0, 1].map(|i| sweep.curve(&frame, &|slice| slice.components()[i].mu));
    scene.layer(Layer::Means, |scene| zip(scene, &means));
    scene.clip(None);

    // The law: the means part where the line of σ crosses the spread of the data.
    let rect = Rect { top: frame.rect.bottom + 14.0, ..whole.rect };
    let panel = Frame { rect, y: [0.0, 1.05 * SIGMAS[0] * scale], ..frame };
    let name = if is_throw { &words.spread } else { &words.estimate };
    law(scene, &panel, &panel.curve(&xs, &|n| spreads.0[n]), sigma, name);
    let partings = spreads.crossings(&xs, sigma);
    for &x in partings.iter().filter(|&&x| (frame.x[0]..=frame.x[1]).contains(&x)) {
        let at = panel.at(x, sigma);
        scene.segment(
            [at[0], frame.rect.top],
            at,
            Pen::new(Color::Density, 1.2).dashed(Dash::Dashed),
        );
        scene.marker(at, Color::Density, 9.0);
        labels.reserve(Rect::around([at[0], 0.0], 8.0, 2.0 * view.height));
    }
    if let [x] = partings[..] {
        let text =
            format!("{} {}{}", words.law, number(x, (xs[KNOTS - 1] - xs[0]) / 100.0), unit(0));
        let (room, half) = (font.width(&heading) + 12.0, Font::LABEL.width(&text) / 2.0);
        let center =
            frame.x_pixel(x).max(frame.rect.left + room + half).min(view.width - half - 6.0);
        scene.text([center, frame.rect.top - 10.0], &text, Font::LABEL.colored(Color::Density));
    }
    means.iter().chain(&mean).for_each(|curve| labels.avoid(curve));
    if let Some(curve) = mean {
        let appeal = |n: usize| 1.0 - n as f64 / curve.len() as f64;
        let font = Font { size: 12.0, ..Font::LABEL };
        scene.layer(Layer::LeastSquares, |scene| {
            labels.place(scene, &curve, &appeal, &words.least_squares, font);
        });
    }
    Ok(Some(UnzipFacts { sigma, partings }))
}

/// μᵢ ± σ.
fn bands(scene: &mut Scene, frame: &Frame, sweep: &Sweep, sigma: f64) {
    for i in 0..2 {
        let [upper, lower] =
            [sigma, -sigma].map(|off| sweep.curve(frame, &|slice| slice.components()[i].mu + off));
        scene.layer(Layer::Means, |scene| scene.band(upper, lower, Color::Component(i), 0.07));
    }
}

/// Each mean is drawn half a line's width to its own side, so that both are seen where they lie together.
fn zip(scene: &mut Scene, means: &[Vec<Point>; 2]) {
    for curve in means {
        scene.line(curve.clone(), Pen::new(Color::Paper, 6.5).faded(0.6));
    }
    for (i, curve) in means.iter().enumerate() {
        let (color, side) = (Color::Component(i), if i == 0 { 1.0 } else { -1.0 });
        scene.line(curve.iter().map(|&[x, y]| [x, y + 1.2 * side]).collect(), Pen::new(color, 2.4));
    }
}

/// A point is grey while the two share it evenly, and takes the colour of the one that becomes responsible for it.
fn shared_points(scene: &mut Scene, frame: &Frame, dataset: &Dataset, sweep: &Sweep) {
    let (data, last) = (&dataset.points, sweep.xs.len() - 1);
    let mut groups = vec![[Vec::new(), Vec::new()]; SHADES];
    for (&x, &t) in data.x.iter().zip(&data.t) {
        let column = sweep.xs.partition_point(|&other| other < x).min(last);
        let [one, two] = [0, 1].map(|i| sweep.slices[column].components()[i]);
        // With equal weights and widths, γ₂ − γ₁ = tanh(((t − μ₁)² − (t − μ₂)²) / 4σ²).
        let lead =
            (((t - one.mu).powi(2) - (t - two.mu).powi(2)) / (2.0 * one.sigma).powi(2)).tanh();
        let shade = (lead.abs() * (SHADES - 1) as f64).round() as usize;
        groups[shade][usize::from(lead > 0.0)].push(frame.at(x, t));
    }
    let size = (2.0 * marks::dot_size(data.points(), frame)).min(6.0);
    scene.layer(Layer::Points, |scene| {
        for (shade, pair) in groups.into_iter().enumerate() {
            let decided = shade as f64 / (SHADES - 1) as f64;
            if decided < 1.0 {
                scene.dots(
                    pair.concat(),
                    Pen::new(Color::Muted, size).faded(0.25 * (1.0 - decided)),
                );
            }
            for (i, dots) in pair.into_iter().enumerate().filter(|_| decided > 0.0) {
                scene.dots(dots, Pen::new(Color::Component(i), size).faded(0.3 * decided));
            }
        }
    });
}

/// The spread of the data along x, and σ as a level line.
fn law(scene: &mut Scene, panel: &Frame, spread: &[Point], sigma: f64, name: &str) {
    let Rect { left, right, bottom, .. } = panel.rect;
    y_axis(scene, panel, -1.0, "");
    scene.clip(Some(panel.rect));
    scene.band(
        spread.to_vec(),
        [spread[0], spread[KNOTS - 1]].map(|[x, _]| [x, bottom]).into(),
        Color::Muted,
        0.16,
    );
    scene.line(spread.to_vec(), Pen::new(Color::Muted, 1.5));
    let y = panel.y_pixel(sigma);
    scene.segment([left, y], [right, y], Pen::new(Color::Density, 2.0));
    scene.clip(None);
    let font = Font { size: 12.0, is_bold: false, ..Font::LABEL.anchored(Anchor::Start) };
    scene.text(
        [spread[0][0].max(left) + 8.0, bottom - 16.0],
        &font.fitted(name, right - left - 30.0),
        font,
    );
    scene.text([right - 6.0, y - 10.0], "σ", Font::LABEL.colored(Color::Density));
}
