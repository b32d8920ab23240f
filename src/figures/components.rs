//! The same fit with 1 to 6 components, each with its held-out loss and one slice.

use super::marks::{self, small_multiple};
use super::slices::{self, Profile};
use super::subject::Subject;
use super::sweep::{Sweep, peaks};
use super::view::{Drawing, View};
use crate::error::Result;
use crate::plot::axes::number;
use crate::plot::scene::Shape;

pub fn draw(out: &mut Drawing, subject: &Subject, view: &View) -> Result<()> {
    let xs = slices::positions(view, subject.x_ranges[view.plot_x]);
    let (mut losses, mut counts) = (Vec::new(), Vec::new());
    for i in 0..6 {
        let run = subject.runs().iter().find(|run| run.model.head.components == i + 1);
        let loss = run.and_then(|run| run.history.last()?.held_out_loss);
        let note = loss
            .map(|loss| format!("{} {}", view.word("lossNote"), number(loss, 0.01)))
            .unwrap_or_default();
        let scene = &mut out.scene;
        let frame =
            small_multiple(scene, view.sixth(i), subject, view, &format!("m = {}", i + 1), &note);
        let Some(run) = run else {
            marks::points(scene, &frame, subject, view, 0.2);
            continue;
        };
        scene.clip(Some(frame.rect));
        let sweep = Sweep::across(&run.model, view, &frame)?;
        scene.shapes.push(Shape::Shade(sweep.shade(&frame)));
        marks::points(scene, &frame, subject, view, 0.16);
        let cuts = Sweep::at(&run.model, view, xs.clone())?;
        for (&x, cut) in xs.iter().zip(&cuts.marginals) {
            slices::rule(scene, &frame, x);
            let profile =
                Profile::new(Some(cut), subject.truth.map(|truth| truth.slice(x)), frame.y);
            profile.draw_at(scene, &frame, x, 0.3 * frame.rect.width());
        }
        scene.clip(None);
        losses.extend(loss);
        counts.extend(cuts.marginals.first().map(|cut| peaks(cut) as f64));
        if let Some(cut) = cuts.marginals.first().filter(|_| i == 2) {
            slices::state_parameters(out, xs[0], cut);
            out.state("heights", cut.bells.iter().map(|bell| cut.pdf(bell.mu)).collect());
        }
    }
    out.state("losses", losses);
    out.state("peaks", counts);
    Ok(())
}
