//! A fit's mean through its points, on a plot that can be turned over about its diagonal to exchange the axes.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, LEAST_SQUARES};
use super::parts::sweep::Sweep;
use crate::figures::plot::frame::{Frame, Point, Rect, extent};
use crate::figures::plot::labels::Labels;
use crate::figures::plot::scene::{Color, Font, Layer, Pen};
use crate::messages::error::Result;

/// Both axes reach beyond the points by this share, so that a turned point lands where the next plot has it.
const MARGIN: f64 = 0.04;
/// The room for the axes at the left and below, in pixels.
const AXES: [f64; 2] = [56.0, 40.0];

#[derive(Debug, Deserialize, Tsify)]
pub struct SwapRequest {
    /// The name of the curve.
    curve: String,
    /// In degrees. At 180 the axes have changed places.
    turn: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SwapFacts {
    /// The root of the curve's mean squared error.
    error: f64,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &SwapRequest,
) -> Result<Option<SwapFacts>> {
    fit.data.check_shape("swap", 1, 1)?;
    let (scene, data, names) = (&mut out.scene, &fit.data.points, marks::names(fit, view));
    let room = view.rect().inset(AXES[0], 12.0, 12.0, AXES[1]);
    let side = room.width().min(room.height());
    let [x, y] = [&data.x, &data.t].map(|values| extent(&mut values.iter().copied(), MARGIN));
    let frame = Frame { rect: Rect::around(room.center(), side, side), x, y };
    let Rect { left, top, right, bottom } = frame.rect;
    // A point keeps its place along the diagonal, and its distance from it is multiplied by the cosine.
    let turned = |[x, y]: Point| {
        let shift = 0.5 * ((x - left) - (bottom - y)) * (request.turn.to_radians().cos() - 1.0);
        [x + shift, y + shift]
    };

    if request.turn == 0.0 {
        marks::axes(scene, &frame, names);
        out.frame = Some(frame);
    } else {
        let ends = [[right, bottom], [left, top]];
        scene.line(
            [ends[0], [left, bottom], ends[1]].map(turned).into(),
            Pen::new(Color::Muted, 1.5),
        );
        for (name, end) in names.into_iter().zip(ends) {
            scene.text(turned(end), &Font::LABEL.fitted(name, AXES[0]), Font::LABEL);
        }
    }
    let place = |n: usize| turned(frame.at(data.x[[n, 0]], data.t[[n, 0]]));
    let dots: Vec<Point> = (0..data.points()).map(place).collect();
    let pen = Pen::new(Color::Ink, 1.3 * marks::dot_size(dots.len(), &frame)).faded(0.3);
    scene.layer(Layer::Points, |scene| scene.dots(dots.clone(), pen));

    let Some(model) = fit.model() else { return Ok(None) };
    let curve = Sweep::across(model, view, &frame).curve(&frame, &|slice| slice.mean());
    let curve: Vec<Point> = curve.into_iter().map(turned).collect();
    scene.layer(Layer::LeastSquares, |scene| {
        scene.clip(Some(frame.rect));
        scene.line(curve.clone(), Pen::new(Color::Paper, 5.0).faded(0.7));
        scene.line(curve.clone(), LEAST_SQUARES);
        scene.clip(None);
        if request.turn == 0.0 {
            let mut labels = Labels::new(frame.rect);
            labels.avoid_dots(&dots);
            labels.avoid(&curve);
            marks::name_curve(scene, &mut labels, &curve, &request.curve, Color::Ink);
        }
    });
    let fitted = Sweep::at(model, view, data.x.column(0).to_vec()).slices;
    let squares: f64 =
        fitted.iter().zip(&data.t).map(|(slice, t)| (slice.mean() - t).powi(2)).sum();
    Ok(Some(SwapFacts { error: (squares / fitted.len().max(1) as f64).sqrt() }))
}
