//! The main figure: the data, p(t | x), the mixing coefficients and the slices, with panels beside.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::parts::calibration::{self, Quality};
use super::parts::estimate::Doubt;
use super::parts::layers::{LayerWords, Layers};
use super::parts::loss::{self, LossWords};
use super::parts::slices::Parameters;
use super::parts::subject::Subject;
use super::parts::view::{Drawing, Panel, View};
use super::parts::{marks, panels};
use crate::error::Result;
use crate::plot::frame::Rect;
use crate::plot::scene::{Anchor, Font, Scene};

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DensityRequest {
    layers: LayerWords,
    loss: LossWords,
    truth: String,
    simulated: String,
    /// Why a slice has no simulated truth, for each [`Doubt`] in turn.
    doubts: [String; 3],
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
    subject: &Subject,
    view: &View,
    words: &DensityRequest,
) -> Result<Option<DensityFacts>> {
    let (room, cells) = lay_out(view);
    let mut layers = Layers::new(subject, view, &words.layers, room);
    if !is_alone(view) {
        layers.draw(out);
    }
    let scene = &mut out.scene;
    if let Some(text) = words.when_empty.as_ref().filter(|_| subject.points.points() == 0) {
        scene.text(layers.frame.rect.center(), text, Font { size: 15.0, ..Font::TICK });
    }

    let mut quality = None;
    for (i, (panel, cell)) in cells.into_iter().enumerate() {
        match panel {
            Panel::Slices => {
                let truth =
                    if subject.truth.exact().is_some() { &words.truth } else { &words.simulated };
                slice_panel(
                    scene,
                    cell,
                    &layers,
                    i,
                    marks::names(subject, view),
                    [truth, &words.layers.least_squares],
                    subject
                        .truth
                        .doubt(view, layers.xs[i])
                        .map(|doubt| &words.doubts[doubt as usize][..]),
                )
            }
            Panel::Loss => loss::draw(scene, cell, subject, &words.loss),
            Panel::Calibration => {
                quality = calibration::draw(scene, cell, subject, view, &words.calibration)?
            }
        }
    }

    let active = layers.cuts.get(view.active).map(|cut| (layers.xs[view.active], &**cut));
    Ok(subject.shown().map(|_| DensityFacts {
        slices: layers.xs.clone(),
        peaks: layers.cuts.iter().map(|cut| cut.peaks()).collect(),
        active: active.map(|(x, cut)| Parameters::of(x, cut)),
        true_density: active
            .zip(subject.truth.exact())
            .map(|((x, cut), truth)| truth.slice(x).pdf(cut.mean())),
        doubt: active.and_then(|(x, _)| subject.truth.doubt(view, x)),
        quality,
        given_loss: subject.given_loss().map(|loss| (loss, subject.data.points())),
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
    let answer = layers.cuts.get(i).filter(|_| !layers.is_density);
    let answer = answer.map(|cut| (cut.mean(), least_squares));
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
