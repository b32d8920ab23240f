//! Five ways to turn p(t | x) into one answer, and how far each misses when fed back into the sinusoid.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, View};
use super::parts::marks::{self, broken_line, small_multiple};
use super::parts::sweep::Sweep;
use crate::data::Example;
use crate::data::truth::sinusoid;
use crate::figures::plot::axes::number;
use crate::figures::plot::frame::{Rect, steps};
use crate::figures::plot::scene::{Anchor, Color, Font, Pen};
use crate::math::random::{Random, Stream};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::mixture::Marginal;
use crate::mixture::slice::Slice;

fn answer(way: usize, slice: &dyn Slice, random: &mut Random) -> f64 {
    let mixture = || Marginal::of(slice).mixture();
    match way {
        0 => slice.mean(),
        1 => mixture().heaviest_center()[0],
        2 => mixture().tallest_center()[0],
        3 => slice.modes()[0],
        _ => slice.samples(1, random)[0],
    }
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AnswersRequest {
    mean: String,
    heaviest: String,
    tallest: String,
    mode: String,
    samples: String,
    miss: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AnswersFacts {
    /// The RMS miss of each way.
    misses: Vec<f64>,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    words: &AnswersRequest,
) -> Result<Option<AnswersFacts>> {
    if !matches!(fit.data.example, Some(Example::InverseSinusoid | Example::GaussianSinusoid)) {
        return Err(Error::option(
            "figure",
            "answers",
            phrase::used_with_either_example("inverse-sinusoid", "gaussian-sinusoid"),
        ));
    }
    // Every x from 0 to 1 has an exact solution, so that is where a miss means something.
    let sweep = fit.model().map(|model| Sweep::at(model, view, steps([0.0, 1.0], 201)));
    let (scene, pen) = (&mut out.scene, Pen::new(Color::Density, 2.5));
    let mut misses = Vec::new();
    let ways = [&words.mean, &words.heaviest, &words.tallest, &words.mode, &words.samples];
    for (way, name) in ways.iter().enumerate() {
        let frame = small_multiple(scene, view.sixth(way), fit, view, name, "");
        marks::points(scene, &frame, fit, view, 0.2);
        let Some(sweep) = &sweep else { continue };
        let mut random = Random::new(1, Stream::Samples);
        let ts: Vec<f64> =
            sweep.slices.iter().map(|slice| answer(way, &**slice, &mut random)).collect();
        let curve = frame.curve(&sweep.xs, &|n| ts[n]);
        scene.clip(Some(frame.rect));
        match way {
            0 => {
                let [upper, lower] = [1.0, -1.0]
                    .map(|side| sweep.curve(&frame, &|m| m.mean() + side * Marginal::of(m).sd()));
                scene.band(upper, lower, Color::Ink, 0.12);
                scene.line(curve, marks::LEAST_SQUARES);
            }
            4 => scene.dots(curve, Pen { width: 3.5, ..pen }),
            _ => broken_line(scene, &curve, pen),
        }
        scene.clip(None);
        let squares: f64 = sweep.xs.iter().zip(&ts).map(|(x, &t)| (sinusoid(t) - x).powi(2)).sum();
        misses.push((squares / ts.len() as f64).sqrt());
    }

    let cell = view.sixth(5);
    let chart = cell.inset((cell.width() - 150.0).clamp(6.0, 30.0), 0.0, 5.0, 10.0);
    scene.text([chart.left, chart.top + 12.0], &words.miss, Font::TITLE);
    let longest = misses.iter().copied().fold(1e-9, f64::max);
    for (way, &miss) in misses.iter().enumerate() {
        let row = chart.inset(0.0, 24.0, 0.0, 0.0).cell(1, 5, way);
        let y = row.center()[1];
        scene.text([row.left, y - 5.0], ways[way], Font::TICK.anchored(Anchor::Start));
        scene.text(
            [row.right, y - 5.0],
            &number(miss, 0.001),
            Font::TICK.anchored(Anchor::End).colored(Color::Ink),
        );
        scene.rect(
            Rect::new(row.left, y + 3.0, row.left + row.width() * miss / longest, y + 9.0),
            if way == 0 { Color::Ink } else { Color::Density },
            0.9,
        );
    }
    Ok(sweep.map(|_| AnswersFacts { misses }))
}
