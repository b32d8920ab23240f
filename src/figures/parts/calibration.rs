//! Calibration: does an interval that the model gives probability p hold that share of the points?

use super::panels::titled;
use super::subject::Subject;
use super::sweep::parameters;
use super::view::View;
use crate::data::Data;
use crate::error::Result;
use crate::math::statistics::spread;
use crate::model::Model;
use crate::plot::axes::{number, x_axis_at, y_axis};
use crate::plot::frame::{Frame, Rect, steps};
use crate::plot::scene::{Anchor, Color, DASHED, Font, Pen, Scene};

/// How well a fit does on its held-out points or, if it has none, on its training points.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Quality {
    loss: f64,
    gaussian_loss: Option<f64>,
    coverage50: f64,
    coverage90: f64,
    held_out_points: Option<usize>,
}

/// The mean loss, and for each point the probability of the narrowest central interval that holds
/// target k: |2 cdf(t) − 1|.
fn judge(model: &Model, data: &Data, k: usize) -> Result<(f64, Vec<f64>)> {
    let (mut loss, mut levels) = (0.0, Vec::new());
    model.network.for_each_prediction(data.x(), &mut |n, mixture| {
        let t = data.t.row(n).to_vec();
        loss -= mixture.log_density(&t) / data.points() as f64;
        levels.push((2.0 * mixture.marginal(k).cdf(t[k]) - 1.0).abs());
    })?;
    Ok((loss, levels))
}

pub fn draw(
    scene: &mut Scene,
    cell: Rect,
    subject: &Subject,
    view: &View,
    title: &str,
) -> Result<Option<Quality>> {
    let frame = axes(scene, cell, title);
    let data = subject.held_out().unwrap_or(&subject.points);
    let Some(run) = subject.runs().first().filter(|_| data.points() > 0) else { return Ok(None) };
    // While a large network trains, a sample keeps each frame short.
    let is_training = run.history.last().is_some_and(|last| last.step < run.total_steps);
    let most = if is_training { (500_000 / parameters(&run.model)).max(20) } else { usize::MAX };
    let (model, data) = (&run.model, &data.subset(&spread(data.points(), most)));

    let (loss, levels) = judge(model, data, view.plot_t)?;
    let coverage =
        |p: f64| levels.iter().filter(|&&level| level <= p).count() as f64 / levels.len() as f64;
    curve(scene, &frame, &steps([0.0, 1.0], 51).into_iter().map(coverage).collect::<Vec<f64>>());
    Ok(Some(Quality {
        loss,
        gaussian_loss: subject.gaussian().map(|run| run.model.network.nll(data)).transpose()?,
        coverage50: coverage(0.5),
        coverage90: coverage(0.9),
        held_out_points: subject.held_out().map(|_| data.points()),
    }))
}

pub fn axes(scene: &mut Scene, cell: Rect, title: &str) -> Frame {
    let frame = titled(scene, cell, title, &[], [0.0, 1.0], [0.0, 1.0]);
    x_axis_at(
        scene,
        &frame,
        &[(0.0, "0"), (0.5, "50%"), (0.9, "90%")].map(|(p, label)| (p, label.to_owned())),
        "",
    );
    y_axis(scene, &frame, -1.0, "");
    scene.segment(
        frame.at(0.0, 0.0),
        frame.at(1.0, 1.0),
        Pen::new(Color::Muted, 1.0).dashed(DASHED),
    );
    frame
}

/// `shares` holds the coverage of intervals from 0 to 100%, in even steps that include 50% and 90%.
pub fn curve(scene: &mut Scene, frame: &Frame, shares: &[f64]) {
    let coverage = |p: f64| shares[(p * (shares.len() - 1) as f64).round() as usize];
    let ps = steps([0.0, 1.0], shares.len());
    scene.line(frame.curve(&ps, &|n| shares[n]), Pen::new(Color::Density, 2.0));
    for p in [0.5, 0.9] {
        let [x, y] = frame.at(p, coverage(p));
        scene.marker([x, y], Color::Density, 7.0);
        let at = [x - 7.0, (y - 8.0).max(frame.rect.top)];
        scene.text(
            at,
            &format!("{}%", number(100.0 * coverage(p), 1.0)),
            Font { size: 11.0, ..Font::LABEL.anchored(Anchor::End) },
        );
    }
}
