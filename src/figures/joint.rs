//! The joint density of two targets at one input, under each kind of covariance.

use ndarray::aview1;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::contours::DensityGrid;
use super::parts::marks::{self, MODEL};
use super::parts::panels::titled;
use super::parts::sweep::opacity;
use crate::figures::plot::axes::{number, ticks, x_axis_at, y_axis};
use crate::figures::plot::frame::{Frame, Rect};
use crate::figures::plot::labels::typeset;
use crate::figures::plot::scene::{Color, Font, Pen, Shape};
use crate::math::statistics::{argmax, distance, order};
use crate::messages::error::Result;
use crate::model::options::Covariance;

/// The targets of this many points, those nearest to the input, show where the density should lie.
const NEAREST: usize = 40;

#[derive(Debug, Deserialize, Tsify)]
pub struct JointRequest {
    isotropic: String,
    diagonal: String,
    full: String,
    input: String,
    loss: String,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct JointFacts {
    x: [f64; 2],
    /// Whether any point lies near it.
    known: bool,
    /// The held-out loss of each kind, and the correlation of the targets within its heaviest component.
    losses: Vec<f64>,
    correlations: Vec<f64>,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &JointRequest,
) -> Result<Option<JointFacts>> {
    fit.data.check_shape("joint", 2, 2)?;
    let (data, scene, [room, side]) = (&fit.data.points, &mut out.scene, view.split(0.64));
    let [across, up] = [0, 1].map(|k| fit.data.x_ranges[k]);
    let inputs = titled(scene, room.inset(16.0, 0.0, 0.0, 16.0), &words.input, &[], across, up);
    let x = [view.pick[0].clamp(across[0], across[1]), view.pick[1].clamp(up[0], up[1])];
    let (at, places) = (inputs.at(x[0], x[1]), inputs.scatter(&data.x));
    let gaps: Vec<f64> = places.iter().map(|&place| distance(place, at)).collect();
    let mut near = order(&gaps);
    // With few points, the nearest is further away by right.
    let reach = inputs.rect.height() * (1.5 / (gaps.len() as f64).sqrt()).max(0.05);
    near.truncate(NEAREST);
    near.retain(|&n| gaps[n] < reach);
    marks::axes(scene, &inputs, [&typeset(&data.x_names[0]), &typeset(&data.x_names[1])]);
    scene.dots(places, Pen::new(Color::Muted, 2.4).faded(0.35));
    scene.ring(at, 10.0, MODEL);
    scene.marker(at, Color::Ink, 8.0);
    out.frame = Some(inputs);

    let mut facts = JointFacts { x, known: !near.is_empty(), ..JointFacts::default() };
    let kinds = [
        (Covariance::Isotropic, &words.isotropic),
        (Covariance::Diagonal, &words.diagonal),
        (Covariance::Full, &words.full),
    ];
    for (i, (kind, name)) in kinds.into_iter().enumerate() {
        let cell = side.inset(44.0, 0.0, 0.0, 0.0).cell(3, 1, i);
        let frame = to_scale(cell.inset(5.0, 42.0, 5.0, 39.0), fit);
        let (middle, run) =
            (cell.center()[0], fit.mixture_run(&|options| options.covariance == kind));
        scene.text([middle, cell.top + 12.0], name, Font { size: 12.0, ..Font::LABEL });
        scene.backdrop(frame.rect);
        // The panels stand close, so no label may reach past its own.
        let fits = |(value, label): &(f64, String)| {
            (frame.x_pixel(*value) - middle).abs() + Font::TICK.width(label) / 2.0
                < cell.width() / 2.0
        };
        // One tick gives no scale, so a narrow panel takes the first spacing that gives it two.
        let marks = [45.0, 30.0, 20.0].map(|apart| {
            ticks(frame.x, frame.rect.width() / apart).into_iter().filter(fits).collect::<Vec<_>>()
        });
        let marks = marks.iter().find(|marks| marks.len() > 1).unwrap_or(&marks[0]);
        x_axis_at(scene, &frame, marks, &typeset(&data.t_names[0]));
        if i == 0 {
            y_axis(scene, &frame, -1.0, &typeset(&data.t_names[1]));
        }
        let Some(run) = run else { continue };
        if let Some(loss) = run.held_out_loss {
            scene.text(
                [middle, cell.top + 29.0],
                &format!("{} {}", words.loss, number(loss, 0.01)),
                Font::TICK,
            );
        }
        let mixture = run.model.predict(aview1(&x))?;
        scene.clip(Some(frame.rect));
        // In two dimensions the same mass stands far higher, so the shades are for a fifth of the height.
        let area = (frame.x[1] - frame.x[0]) * (frame.y[1] - frame.y[0]);
        let shade = DensityGrid::new(&frame, &mixture, [0, 1])
            .shade(&|density| opacity(density * area / 5.0));
        scene.shapes.push(Shape::Shade(shade));
        for (k, gaussian) in
            mixture.gaussians.iter().enumerate().filter(|&(k, _)| mixture.alpha[k] > 0.03)
        {
            let outline = marks::ellipse(gaussian, [0.0; 2]).map(|[x, y]| frame.at(x, y));
            scene.line(outline.collect(), Pen::new(Color::Component(k), 1.8));
        }
        let targets = near.iter().map(|&n| frame.at(data.t[[n, 0]], data.t[[n, 1]]));
        scene.dots(targets.collect(), Pen::new(Color::Ink, 3.0).faded(0.75));
        scene.clip(None);
        let heaviest = &mixture.gaussians[argmax(&mixture.alpha)];
        facts.losses.extend(run.held_out_loss);
        facts.correlations.push(heaviest.covariance(0, 1) / (heaviest.sd(0) * heaviest.sd(1)));
    }
    Ok((facts.correlations.len() == 3).then_some(facts))
}

/// The plane of the targets, with one scale for both so that a round Gaussian looks round. Targets of very
/// different sizes keep their own.
fn to_scale(rect: Rect, fit: &Fit) -> Frame {
    let pixels = [rect.width(), rect.height()];
    let unit = |k: usize| (fit.data.t_ranges[k][1] - fit.data.t_ranges[k][0]) / pixels[k];
    let [x, y] = [0, 1].map(|k| {
        let shared = unit(0).max(unit(1));
        let reach = 0.5 * pixels[k] * if shared < 8.0 * unit(k) { shared } else { unit(k) };
        let middle = fit.data.t_ranges[k][0].midpoint(fit.data.t_ranges[k][1]);
        [middle - reach, middle + reach]
    });
    Frame { rect, x, y }
}
