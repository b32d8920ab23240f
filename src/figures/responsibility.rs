//! One point's loss: how much of it each component explains.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, MODEL};
use super::parts::panels;
use super::parts::slices::{self, Profile};
use crate::figures::plot::axes::number;
use crate::figures::plot::frame::Point;
use crate::figures::plot::labels::subscripted;
use crate::figures::plot::scene::{Color, Layer, Pen};
use crate::math::statistics::argmax;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::mixture::Marginal;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ResponsibilityRequest {
    prior: String,
    responsibility: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ResponsibilityFacts {
    x: f64,
    t: f64,
    /// Each component's αᵢ, ln Nᵢ and γᵢ at the picked point.
    alpha: Vec<f64>,
    log_normal: Vec<f64>,
    gamma: Vec<f64>,
    loss: f64,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &ResponsibilityRequest,
) -> Result<Option<ResponsibilityFacts>> {
    if fit.data.t_ranges.len() != 1 {
        return Err(Error::option("figure", "responsibility", phrase::used_with_one_target()));
    }
    let [room, side] = view.split(0.38);
    let frame = marks::plane(fit, view, room.inset(0.0, 8.0, 0.0, 0.0), true);
    let [x, t] = frame.clamped(view.pick);
    let (scene, names) = (&mut out.scene, marks::names(fit, view));
    marks::axes(scene, &frame, names);
    out.frame = Some(frame);
    let Some(model) = fit.model() else {
        marks::points(scene, &frame, fit, view, 0.42);
        return Ok(None);
    };

    // Each point takes the colour of the component that is most responsible for it.
    let data = &fit.data.points;
    let mut owned: Vec<Vec<Point>> = vec![Vec::new(); model.network.head.mixture().components];
    model.network.for_each_prediction(data.x(), &mut |n, mixture| {
        owned[argmax(&mixture.gamma(&[data.t[[n, 0]]]))]
            .push(frame.at(data.x[[n, view.plot_x]], data.t[[n, 0]]));
    })?;
    for (i, centers) in owned.into_iter().enumerate() {
        let pen = Pen::new(Color::Component(i), 1.35 * marks::dot_size(data.points(), &frame));
        scene.layer(Layer::Points, |scene| scene.dots(centers, pen.faded(0.6)));
    }
    let slice = Marginal::of(&*model.slices(view, &[x])[0]);
    let profile = Profile::new(Some(&slice), Vec::new(), frame.y);
    slices::rule(scene, &frame, x);
    profile.draw_at(scene, &frame, x, (0.2 * frame.rect.width()).clamp(30.0, 140.0));
    scene.ring(frame.at(x, t), 10.0, MODEL);
    scene.marker(frame.at(x, t), Color::Ink, 8.0);

    let [upper, lower] =
        [0, 1].map(|i| if view.below > 0.0 { side.cell(2, 1, i) } else { side.cell(1, 2, i) });
    let mixture = slice.mixture();
    let gamma = mixture.gamma(&[t]);
    for (cell, title, letter, shares) in
        [(upper, &words.prior, 'α', &mixture.alpha), (lower, &words.responsibility, 'γ', &gamma)]
    {
        let row = |(i, &share): (usize, &f64)| {
            (subscripted(letter, i + 1), Color::Component(i), share, number(share, 0.01))
        };
        let rows: Vec<_> = shares.iter().enumerate().take(8).map(row).collect();
        panels::bars(scene, cell, title, &rows);
    }

    let log_normal = mixture.gaussians.iter().map(|gaussian| gaussian.log_pdf(&[t])).collect();
    let loss = -mixture.log_density(&[t]);
    Ok(Some(ResponsibilityFacts { x, t, alpha: mixture.alpha, log_normal, gamma, loss }))
}
