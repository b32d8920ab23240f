//! The same fit from several seeds, on an axis that runs past the data at both ends.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::slices::{self, Parameters, Profile, TAGS};
use super::parts::sweep::Sweep;
use super::parts::{marks, panels};
use crate::figures::plot::frame::{Frame, Range, Rect, steps};
use crate::figures::plot::scene::{Color, Font};
use crate::messages::error::Result;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;

#[derive(Debug, Deserialize, Tsify)]
pub struct SeedsRequest {
    beyond: String,
}

/// Each seed's mean and SD at the slice, as one component each.
#[derive(Debug, Serialize, Tsify)]
pub struct SeedsFacts(Parameters);

fn widened([low, high]: Range, share: f64) -> Range {
    [low - share * (high - low), high + share * (high - low)]
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &SeedsRequest,
) -> Result<Option<SeedsFacts>> {
    let (scene, [room, side]) = (&mut out.scene, view.split(0.3));
    let data = marks::plane(fit, view, room.inset(6.0, TAGS, 0.0, 0.0), true);
    let frame = Frame { x: widened(data.x, 0.75), y: widened(data.y, 0.5), ..data };
    let x = slices::positions(view, frame.x).first().copied().unwrap_or(frame.x[1]);
    for (left, right) in [(frame.x[0], data.x[0]), (data.x[1], frame.x[1])] {
        let zone = Rect { left: frame.x_pixel(left), right: frame.x_pixel(right), ..frame.rect };
        scene.rect(zone, Color::Grid, 0.2);
        scene.text([zone.center()[0], zone.bottom - 12.0], &request.beyond, Font::TICK);
    }
    let names = marks::names(fit, view);
    marks::axes(scene, &frame, names);
    scene.clip(Some(frame.rect));
    marks::points(scene, &frame, fit, view, 0.3);

    // The plot has each seed's mean ± SD. The slice has their whole densities, and the average of those.
    let alpha = 1.0 / fit.runs().len() as f64;
    let summaries = |xs: &[f64]| {
        let mut all = vec![Marginal { components: Vec::new() }; xs.len()];
        for run in fit.runs() {
            for (all, own) in all.iter_mut().zip(run.model.slices(view, xs)) {
                let sigma = Marginal::of(&*own).sd();
                all.components.push(Component { alpha, mu: own.mean(), sigma });
            }
        }
        all
    };
    let (xs, slice) = (steps(frame.x, 160), summaries(&[x]).remove(0));
    let all =
        Sweep { slices: summaries(&xs).into_iter().map(|at| Box::new(at) as _).collect(), xs };
    let mut average = Marginal { components: Vec::new() };
    for own in fit.runs().iter().flat_map(|run| run.model.slices(view, &[x])) {
        average.components.extend(own.components().iter().map(|part| part.scaled(alpha, 1.0)));
    }
    marks::means(scene, &frame, &all, 2.0);
    scene.clip(None);
    slices::rule(scene, &frame, x);
    let (title, profile) = (
        panels::slice_title(names, x, frame.x, side.width()),
        Profile::new(Some(&average), Vec::new(), frame.y)
            .grouped(average.components.len() / fit.runs().len().max(1)),
    );
    panels::slice(scene, side, &title, &profile, frame.y, None, None);
    slices::tags(out, &frame, &[x], names[0], 0);
    out.frame = Some(frame);
    // A model that was given has no others to differ from.
    Ok((slice.components.len() > 1).then(|| SeedsFacts(Parameters::of(x, &slice))))
}
