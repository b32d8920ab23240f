//! Calibration: does an interval that the model gives probability p hold that share of the points?

use super::panels::titled;
use super::subject::Subject;
use super::view::{Drawing, View};
use crate::data::Data;
use crate::error::Result;
use crate::model::Model;
use crate::plot::axes::{number, x_axis_at, y_axis};
use crate::plot::frame::{Rect, steps};
use crate::plot::scene::{Anchor, Color, DASHED, Font, Pen};

/// For each point, the probability of the narrowest central interval that holds it: |2 cdf(t) − 1|.
fn levels(model: &Model, data: &Data, k: usize) -> Result<Vec<f64>> {
    let mut levels = Vec::new();
    model.for_each_prediction(data.x(), &mut |n, mixture| {
        levels.push((2.0 * mixture.marginal(k).cdf(data.t[[n, k]]) - 1.0).abs());
    })?;
    Ok(levels)
}

pub fn draw(out: &mut Drawing, cell: Rect, subject: &Subject, view: &View) -> Result<()> {
    let scene = &mut out.scene;
    let frame = titled(scene, cell, view.word("calibration"), &[], [0.0, 1.0], [0.0, 1.0]);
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
    let data = subject.held_out().unwrap_or(&subject.points);
    let Some(model) = subject.model().filter(|_| data.points() > 0) else { return Ok(()) };

    let levels = levels(model, data, view.plot_t)?;
    let coverage =
        |p: f64| levels.iter().filter(|&&level| level <= p).count() as f64 / levels.len() as f64;
    let ps = steps([0.0, 1.0], 51);
    scene.line(frame.curve(&ps, &|n| coverage(ps[n])), Pen::new(Color::Density, 2.0));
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
    out.state("coverage", vec![coverage(0.5), coverage(0.9)]);
    let models = [Some(model), subject.gaussian().map(|run| &run.model)];
    out.state(
        "comparison",
        models.into_iter().flatten().map(|model| model.nll(data)).collect::<Result<_>>()?,
    );
    out.state(
        "heldOutPoints",
        subject.held_out().iter().map(|data| data.points() as f64).collect(),
    );
    Ok(())
}
