//! The panel that shows the loss falling.

use super::panels::titled;
use crate::figures::inputs::fit::{Fit, Trained};
use crate::figures::plot::axes::{number, x_axis_at, y_axis};
use crate::figures::plot::frame::{Rect, extent};
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Pen, Scene};
use crate::model::options::Optimizer;
use crate::train::monitor::Checkpoint;

#[derive(Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LossWords {
    title: String,
    training: String,
    held_out: String,
    best: String,
    first_step: String,
}

/// The training and the held-out loss against the step, which is on a log scale.
pub fn draw(scene: &mut Scene, cell: Rect, fit: &Fit, words: &LossWords) {
    if let Some(loss) = fit.given_loss().or_else(|| fit.loaded_loss()) {
        return single(scene, cell, loss, fit.data.best_loss(), words);
    }
    let run = fit.runs().first();
    let history = run.map_or(&[][..], |run| &run.history);
    let is_likelihood = run.is_some_and(|run| run.model.network.head.is_likelihood());
    let best = is_likelihood.then(|| fit.data.best_loss()).flatten();
    if let Some(last) =
        history.last().filter(|_| run.is_some_and(|run| run.model.options.is_solved()))
    {
        return single(scene, cell, last.held_out_loss.unwrap_or(last.loss), best, words);
    }
    let first = history.first().map(|start| start.loss);
    // A run of SOAP races the same run of Adam.
    let is_adam = |run: &&Trained| run.model.options.optimizer == Optimizer::Adam;
    let adam = fit.runs().iter().find(is_adam).filter(|_| run.is_some_and(|run| !is_adam(&run)));
    let lows = history
        .iter()
        .chain(adam.iter().flat_map(|run| &run.history))
        .flat_map(|at| [Some(at.loss), at.held_out_loss])
        .flatten();
    let low = lows.clone().chain(best).fold(f64::MAX, f64::min);
    // A loss that soars leaves the plot, so that the rest stays readable.
    let ceiling = first.map_or(f64::MAX, |first| first + (first - low).max(0.5));
    let mut y = extent(&mut lows.chain(best).map(|loss| loss.min(ceiling)), 0.05);
    if best.is_some() {
        y[0] -= (y[1] - y[0]) * 14.0 / (cell.height() - 62.0).max(30.0);
    }
    let decades = (run.map_or(1000, |run| run.total_steps).max(10) as f64).log10();

    let (training, held_out) =
        (Pen::new(Color::Muted, 1.2).faded(0.6), Pen::new(Color::Density, 2.0));
    let key = [(words.training.as_str(), training), (words.held_out.as_str(), held_out)];
    let has_held_out = history.first().is_none_or(|start| start.held_out_loss.is_some());
    let rival = Pen::new(Color::Component(1), 1.6);
    let race = [("Adam", rival), ("SOAP", held_out)];
    let key = if adam.is_some() { &race } else { &key[..1 + usize::from(has_held_out)] };
    let frame = titled(scene, cell, &words.title, key, [0.0, decades], y);
    let stride = (decades * 30.0 / frame.rect.width()).ceil() as usize;
    let tick = |power: u32| {
        let label = match power {
            0 => words.first_step.clone(),
            1..3 => 10_u32.pow(power).to_string(),
            3..6 => format!("{}k", 10_u32.pow(power - 3)),
            _ => format!("1e{power}"),
        };
        (f64::from(power), label)
    };
    x_axis_at(
        scene,
        &frame,
        &(0..=decades as u32).step_by(stride.max(1)).map(tick).collect::<Vec<_>>(),
        "",
    );
    y_axis(scene, &frame, -1.0, "");
    let curve = |history: &[Checkpoint], loss: &dyn Fn(&Checkpoint) -> Option<f64>| {
        history
            .iter()
            .filter_map(|at| Some(frame.at((at.step.max(1) as f64).log10(), loss(at)?)))
            .collect()
    };
    scene.clip(Some(frame.rect));
    if let Some(adam) = adam {
        for (history, pen) in [(&adam.history[..], rival), (history, held_out)] {
            scene.line(curve(history, &|at| at.held_out_loss.or(Some(at.loss))), pen);
        }
    } else {
        scene.line(curve(history, &|at| Some(at.loss)), training);
        scene.line(curve(history, &|at| at.held_out_loss), held_out);
    }
    scene.clip(None);
    if let Some(best) = best {
        let ([left, y], [right, _]) = (frame.at(0.0, best), frame.at(decades, best));
        scene.segment([left, y], [right, y], Pen::new(Color::Muted, 1.0).dashed(Dash::Dashed));
        let text = format!("{} {}", words.best, number(best, 0.01));
        scene.text(
            [left + 4.0, y + 9.0],
            &text,
            Font { size: 10.5, has_halo: true, ..Font::TICK.anchored(Anchor::Start) },
        );
    }
}

/// A model that was solved, or trained elsewhere, has one loss and no history.
fn single(scene: &mut Scene, cell: Rect, loss: f64, best: Option<f64>, words: &LossWords) {
    let [x, y] = titled(scene, cell, &words.title, &[], [0.0, 1.0], [0.0, 1.0]).rect.center();
    scene.text(
        [x, y - 4.0],
        &number(loss.min(f64::MAX), 0.001),
        Font { size: 24.0, ..Font::LABEL.colored(Color::Density) },
    );
    if let Some(best) = best {
        scene.text([x, y + 20.0], &format!("{} {}", words.best, number(best, 0.01)), Font::TICK);
    }
}
