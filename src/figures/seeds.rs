//! The same fit from several seeds, on an axis that runs past the data at both ends.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::parts::slices::{self, Parameters, Profile, TAGS};
use super::parts::subject::Subject;
use super::parts::sweep::Sweep;
use super::parts::view::{Drawing, View};
use super::parts::{marks, panels};
use crate::error::Result;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::plot::frame::{Frame, Range, Rect, steps};
use crate::plot::scene::{Color, Font};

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
    subject: &Subject,
    view: &View,
    request: &SeedsRequest,
) -> Result<Option<SeedsFacts>> {
    let (scene, [room, side]) = (&mut out.scene, view.split(0.3));
    let data = marks::plane(subject, view, room.inset(6.0, TAGS, 0.0, 0.0), true);
    let frame = Frame { x: widened(data.x, 0.75), y: widened(data.y, 0.5), ..data };
    let x = slices::positions(view, frame.x).first().copied().unwrap_or(frame.x[1]);
    for (left, right) in [(frame.x[0], data.x[0]), (data.x[1], frame.x[1])] {
        let zone = Rect { left: frame.x_pixel(left), right: frame.x_pixel(right), ..frame.rect };
        scene.rect(zone, Color::Grid, 0.2);
        scene.text([zone.center()[0], zone.bottom - 12.0], &request.beyond, Font::TICK);
    }
    let names = marks::names(subject, view);
    marks::axes(scene, &frame, names);
    scene.clip(Some(frame.rect));
    marks::points(scene, &frame, subject, view, 0.3);

    // The plot has each seed's mean ± SD. The slice has their whole densities, and the average of those.
    let mut xs = steps(frame.x, 160);
    xs.push(x);
    let mut all = Sweep { marginals: vec![Marginal { components: Vec::new() }; xs.len()], xs };
    let alpha = 1.0 / subject.runs().len() as f64;
    let mut average = Marginal { components: Vec::new() };
    for run in subject.runs() {
        let own = Sweep::at(&run.model, view, all.xs.clone())?;
        let at_slice = &own.marginals[own.xs.len() - 1].components;
        average.components.extend(
            at_slice
                .iter()
                .map(|component| Component { alpha: alpha * component.alpha, ..*component }),
        );
        for (all, own) in all.marginals.iter_mut().zip(own.marginals) {
            all.components.push(Component { alpha, mu: own.mean(), sigma: own.sd() });
        }
    }
    all.xs.pop();
    let cut = all.marginals.pop().filter(|cut| !cut.components.is_empty());
    marks::means(scene, &frame, &all, 2.0);
    scene.clip(None);
    slices::rule(scene, &frame, x);
    let (title, profile) = (
        panels::slice_title(names, x, frame.x, side.width()),
        Profile::new(Some(&average), Vec::new(), frame.y)
            .grouped(average.components.len() / subject.runs().len().max(1)),
    );
    panels::slice(scene, side, &title, &profile, frame.y, None, None);
    slices::tags(out, &frame, &[x], names[0], 0);
    out.frame = Some(frame);
    // A model that was given has no others to differ from.
    Ok(cut.filter(|cut| cut.components.len() > 1).map(|cut| SeedsFacts(Parameters::of(x, &cut))))
}
