//! The same fit with 1 to 6 components, each with its held-out loss and one slice.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, small_multiple};
use super::parts::slices::{self, Profile};
use super::parts::sweep::Sweep;
use crate::figures::plot::axes::number;
use crate::figures::plot::scene::Shape;
use crate::messages::error::Result;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ComponentsRequest {
    loss: String,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ComponentsFacts {
    /// For each fit: its held-out loss, and the number of peaks in its first slice.
    losses: Vec<f64>,
    peaks: Vec<usize>,
    /// In that slice of the fit with three components: their weights, and the density at their centres.
    alpha: Vec<f64>,
    heights: Vec<f64>,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &ComponentsRequest,
) -> Result<Option<ComponentsFacts>> {
    let xs = slices::positions(view, fit.data.x_ranges[view.plot_x]);
    let mut facts = ComponentsFacts::default();
    for i in 0..6 {
        let run = fit.mixture_run(&|options| options.components == i + 1);
        let loss = run.and_then(|run| run.held_out_loss);
        let note =
            loss.map(|loss| format!("{} {}", words.loss, number(loss, 0.01))).unwrap_or_default();
        let scene = &mut out.scene;
        let frame =
            small_multiple(scene, view.sixth(i), fit, view, &format!("m = {}", i + 1), &note);
        let Some(run) = run else {
            marks::points(scene, &frame, fit, view, 0.2);
            continue;
        };
        scene.clip(Some(frame.rect));
        let sweep = Sweep::across(&run.model, view, &frame);
        scene.shapes.push(Shape::Shade(sweep.shade(&frame)));
        marks::points(scene, &frame, fit, view, 0.16);
        let slices = run.model.slices(view, &xs);
        for (&x, slice) in xs.iter().zip(&slices) {
            slices::rule(scene, &frame, x);
            let profile =
                Profile::new(Some(&**slice), fit.data.truth.curve(view, x, frame.y), frame.y);
            profile.draw_at(scene, &frame, x, 0.3 * frame.rect.width());
        }
        scene.clip(None);
        facts.losses.extend(loss);
        facts.peaks.extend(slices.first().map(|slice| slice.peaks()));
        if let Some(slice) = slices.first().filter(|_| i == 2) {
            (facts.alpha, facts.heights) = slice
                .components()
                .iter()
                .map(|component| (component.alpha, slice.pdf(component.mu)))
                .unzip();
        }
    }
    Ok((!facts.alpha.is_empty()).then_some(facts))
}
