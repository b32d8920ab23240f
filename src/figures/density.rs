//! The main figure: the data, p(t | x), the mixing coefficients and the slices, with panels beside.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::estimate::Doubt;
use super::inputs::fit::Fit;
use super::inputs::truth::TruthWords;
use super::inputs::view::{Drawing, Panel, View};
use super::parts::calibration::{self, Quality};
use super::parts::layers::{LayerWords, Layers};
use super::parts::loss::{self, LossWords};
use super::parts::slices::Parameters;
use super::parts::{marks, panels};
use crate::figures::plot::frame::Rect;
use crate::figures::plot::scene::{Anchor, Font, Scene};
use crate::messages::error::Result;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DensityRequest {
    layers: LayerWords,
    loss: LossWords,
    truth: TruthWords,
    calibration: String,
    /// What to write on a plot that has no points.
    #[tsify(optional)]
    when_empty: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DensityFacts {
    slices: Vec<f64>,
    /// The number of peaks in each slice.
    peaks: Vec<usize>,
    active: Option<Parameters>,
    /// The true density at the active slice's mean.
    true_density: Option<f64>,
    /// Why that slice has no simulated truth.
    doubt: Option<Doubt>,
    quality: Option<Quality>,
    /// The loss of an author's own model on all the data, and the number of points.
    given_loss: Option<(f64, usize)>,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &DensityRequest,
) -> Result<Option<DensityFacts>> {
    let (room, cells) = lay_out(view);
    let mut layers = Layers::new(fit, view, &words.layers, room);
    if !is_alone(view) {
        layers.draw(out);
    }
    let scene = &mut out.scene;
    let is_blank = fit.data.points.points() == 0 && !view.is_paper;
    if let Some(text) = words.when_empty.as_ref().filter(|_| is_blank) {
        scene.text(layers.frame.rect.center(), text, Font { size: 15.0, ..Font::TICK });
    }

    let mut quality = None;
    for (i, (panel, cell)) in cells.into_iter().enumerate() {
        match panel {
            Panel::Slices => slice_panel(
                scene,
                cell,
                &layers,
                i,
                marks::names(fit, view),
                [words.truth.name(&fit.data.truth), &words.layers.least_squares],
                fit.data.truth.doubt(view, layers.xs[i]).map(|doubt| words.truth.reason(doubt)),
            ),
            Panel::Loss => loss::draw(scene, cell, fit, &words.loss),
            Panel::Calibration => {
                quality = calibration::draw(scene, cell, fit, view, &words.calibration)?
            }
        }
    }

    let active = layers.slices.get(view.active).map(|slice| (layers.xs[view.active], &**slice));
    Ok(fit.shown().map(|_| DensityFacts {
        slices: layers.xs.clone(),
        peaks: layers.slices.iter().map(|slice| slice.peaks()).collect(),
        active: active.map(|(x, slice)| Parameters::of(x, slice)),
        true_density: active
            .zip(fit.data.truth.exact())
            .map(|((x, slice), truth)| truth.slice(x).pdf(slice.mean())),
        doubt: active.and_then(|(x, _)| fit.data.truth.doubt(view, x)),
        quality,
        given_loss: fit.given_loss().map(|loss| (loss, fit.data.all.points())),
    }))
}

/// With no layer to show there is no plot, and the panels fill the figure.
fn is_alone(view: &View) -> bool {
    view.show.is_empty() && !view.panels.is_empty()
}

/// The room for the plot, and a cell for each panel. The slices' come first.
fn lay_out(view: &View) -> (Rect, Vec<(Panel, Rect)>) {
    let all = view.slices.iter().map(|_| Panel::Slices).chain([Panel::Loss, Panel::Calibration]);
    let shown: Vec<Panel> = all.filter(|panel| view.panels.contains(panel)).collect();
    let (columns, rows) = match shown.len() {
        0 => return (view.rect(), Vec::new()),
        count if is_alone(view) => {
            let columns = count.min(if view.below > 0.0 { 2 } else { 4 });
            (columns, count.div_ceil(columns))
        }
        count @ 2.. if view.below > 0.0 => (2, count.div_ceil(2)),
        count => (1, count),
    };
    let [room, side] =
        if is_alone(view) { [view.rect(); 2] } else { view.split((250.0 / view.width).max(0.29)) };
    (
        room,
        shown
            .into_iter()
            .enumerate()
            .map(|(i, panel)| (panel, side.cell(columns, rows, i)))
            .collect(),
    )
}

fn slice_panel(
    scene: &mut Scene,
    cell: Rect,
    layers: &Layers,
    i: usize,
    names: [&str; 2],
    [truth, least_squares]: [&str; 2],
    doubt: Option<&str>,
) {
    let title = panels::slice_title(names, layers.xs[i], layers.frame.x, cell.width());
    let answer = layers.slices.get(i).filter(|_| !layers.is_density);
    let answer = answer.map(|slice| (slice.mean(), least_squares));
    let is_first = layers.profiles[..i].iter().all(|profile| profile.truth.is_empty());
    let frame = panels::slice(
        scene,
        cell,
        &title,
        &layers.profiles[i],
        layers.frame.y,
        answer,
        is_first.then_some(truth),
    );
    if let Some(doubt) = doubt {
        let font = Font { has_halo: true, ..Font::TICK.anchored(Anchor::End) };
        scene.text(
            [frame.rect.right, frame.rect.top + 4.0],
            &font.fitted(doubt, frame.rect.width()),
            font,
        );
    }
}
