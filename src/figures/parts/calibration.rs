//! Calibration: does an interval that the model gives probability p hold that share of the points?

use super::panels::titled;
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::View;
use crate::figures::plot::axes::{number, x_axis_at, y_axis};
use crate::figures::plot::frame::{Frame, Rect, steps};
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Pen, Scene};
use crate::messages::error::Result;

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

pub fn draw(
    scene: &mut Scene,
    cell: Rect,
    fit: &Fit,
    view: &View,
    title: &str,
) -> Result<Option<Quality>> {
    let frame = axes(scene, cell, title);
    let data = fit.held_out().unwrap_or(&fit.data.points);
    let Some(model) = fit.shown().filter(|_| data.points() > 0) else { return Ok(None) };
    // While a large network trains, a sample keeps each frame short.
    let most = if fit.is_training() { (500_000 / model.cost()).max(20) } else { usize::MAX };
    let data = &data.thinned(most);

    let judged = model.judge(data, view.plot_t)?;
    let loss = judged.iter().map(|[log_p, _]| -log_p / data.points() as f64).sum();
    // The probability of the narrowest central interval that holds each point.
    let levels: Vec<f64> = judged.iter().map(|[_, cdf]| (2.0 * cdf - 1.0).abs()).collect();
    let coverage =
        |p: f64| levels.iter().filter(|&&level| level <= p).count() as f64 / levels.len() as f64;
    curve(scene, &frame, &steps([0.0, 1.0], 51).into_iter().map(coverage).collect::<Vec<f64>>());
    Ok(Some(Quality {
        loss,
        gaussian_loss: fit.gaussian().map(|run| run.model.network.nll(data)).transpose()?,
        coverage50: coverage(0.5),
        coverage90: coverage(0.9),
        held_out_points: fit.held_out().map(|_| data.points()),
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
        Pen::new(Color::Muted, 1.0).dashed(Dash::Dashed),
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
