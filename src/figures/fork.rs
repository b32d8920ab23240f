//! Walkers that imitate demonstrated paths: some by least squares' one step, some by sampling the mixture or a flow.

use ndarray::{Array2, aview1};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, Knob, View};
use super::parts::entrant::{Entrant, Lineup, Standing};
use super::parts::marks::{MODEL, moves};
use super::parts::panels::bars;
use crate::data::fork::{MOST_STEPS, OBSTACLE, Place, RADIUS};
use crate::data::{Data, Example};
use crate::figures::plot::axes::centered_legend;
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::scene::{Anchor, Color, Font, Layer, Pen, Scene};
use crate::figures::rivals::Method;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{argmax, distance, dot};
use crate::messages::error::Result;

const WALKERS: usize = 100;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ForkRequest {
    paths: String,
    hits: String,
    next_step: String,
    lineup: Lineup,
    obstacle: Option<[f64; 2]>,
    temperature: f64,
    /// How far the walkers have got, from 0 to 1.
    walked: f64,
    /// Each walk has its own, and so new samples.
    seed: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ForkFacts {
    walkers: usize,
    /// The hits of each method's walkers.
    standings: Vec<Standing>,
    /// Of the obstacle.
    radius: f64,
}

struct Walk {
    places: Vec<Place>,
    has_hit: bool,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &ForkRequest,
) -> Result<Option<ForkFacts>> {
    fit.data.check_example("fork", Example::Fork, "fork")?;
    let [room, side] = view.split((240.0 / view.width).max(0.3));
    let room = room.inset(0.0, 26.0, 0.0, 0.0);
    let scale = (room.width() / 1.2).min(room.height() / 1.1);
    let frame = Frame::to_scale(room, [0.5, 0.0], scale);
    let obstacle = request.obstacle.unwrap_or(OBSTACLE);
    out.frame = Some(frame);
    out.knobs.push(Knob { frame, at: obstacle });

    let scene = &mut out.scene;
    let teams = request.lineup.methods.iter().rev();
    let mut key = vec![(request.paths.as_str(), Pen::new(Color::Grid, 4.0))];
    key.extend(teams.clone().map(|(method, name)| (&name[..], Pen::new(method.color(), 4.0))));
    centered_legend(scene, [room.center()[0], 12.0], &key);
    scene.backdrop(room);
    scene.clip(Some(room));
    let paths = paths(&fit.data.all);
    for path in &paths {
        scene.line(pixels(&frame, path), Pen::new(Color::Grid, 9.0).faded(0.2));
    }
    let center = frame.at(obstacle[0], obstacle[1]);
    scene.dots(vec![center], Pen::new(Color::Muted, 2.0 * RADIUS * scale).faded(0.35));
    scene.ring(center, RADIUS * scale, MODEL);
    if !view.is_paper {
        scene.marker(center, Color::Muted, 10.0);
    }

    let (mut standings, mut rows) = (Vec::new(), Vec::new());
    // The mixture's many trails go under the others.
    for (method, name) in &request.lineup.methods {
        let Some(entrant) = request.lineup.entrant(fit, *method) else { continue };
        let walks = walks(entrant, &paths, obstacle, request.temperature, request.seed)?;
        let time = request.walked * paths.iter().map(Vec::len).fold(0, usize::max) as f64;
        let layer =
            if *method == Method::LeastSquares { Layer::LeastSquares } else { Layer::Samples };
        scene.layer(layer, |scene| {
            for walk in &walks {
                trail(scene, &frame, walk, time, method.color());
            }
        });
        let crashes = || walks.iter().filter(|walk| walk.has_hit);
        // The bars count the hits as they happen.
        let so_far = crashes().filter(|walk| (walk.places.len() - 1) as f64 <= time).count();
        let (hits, share) = (crashes().count(), so_far as f64 / WALKERS as f64);
        rows.insert(0, (name.clone(), method.color(), share, so_far.to_string()));
        standings.push(Standing { method: *method, value: hits as f64, passes: entrant.passes() });
    }
    scene.clip(None);

    let scores = 34.0 + 32.0 * teams.len() as f64;
    close_up(
        scene,
        &frame,
        side.inset(0.0, 0.0, 0.0, scores + 8.0),
        fit,
        &paths[0],
        &request.next_step,
    )?;
    bars(scene, Rect { top: side.bottom - scores, ..side }, &request.hits, &rows);
    Ok((rows.len() == teams.len()).then_some(ForkFacts {
        walkers: WALKERS,
        standings,
        radius: RADIUS,
    }))
}

/// The mixture over the next step, at the place on `path` where it is least sure, with the step of least squares.
fn close_up(
    scene: &mut Scene,
    field: &Frame,
    cell: Rect,
    fit: &Fit,
    path: &[Place],
    title: &str,
) -> Result<()> {
    let lens = cell.inset(0.0, 26.0, 0.0, 0.0);
    spot(scene, [lens.left + 8.0, cell.top + 12.0]);
    scene.text([lens.left + 20.0, cell.top + 12.0], title, Font::TITLE.anchored(Anchor::Start));
    scene.backdrop(lens);
    let Some(model) = fit.model() else { return Ok(()) };
    let before_end = &path[..path.len() - 1];
    let mixtures =
        before_end.iter().map(|place| model.predict(aview1(place))).collect::<Result<Vec<_>>>()?;
    let n = argmax(&mixtures.iter().map(|mixture| mixture.variance()).collect::<Vec<f64>>());
    let (mixture, mean) = (&mixtures[n], mixtures[n].mean());
    spot(scene, field.at(path[n][0], path[n][1]));

    // The lens is centred halfway along the mean step, and reaches well beyond the steps' spread.
    let reach = 1.7 * mixture.variance().sqrt().max(0.5 * mean[0].hypot(mean[1]));
    let ([x, y], scale) = (lens.center(), 0.5 * lens.width().min(lens.height()) / reach);
    let place = |step: Point| {
        [x + scale * (step[0] - mean[0] / 2.0), y - scale * (step[1] - mean[1] / 2.0)]
    };
    scene.clip(Some(lens));
    scene.layer(Layer::Samples, |scene| {
        moves(scene, mixture, [0.0; 2], &place, &|_| Color::Density)
    });
    if let Some(model) = fit.least_squares() {
        let step = model.predict(aview1(&path[n]))?.mean();
        let to = place([step[0], step[1]]);
        scene.layer(Layer::LeastSquares, |scene| {
            scene.arrow(place([0.0; 2]), to, Pen::new(Color::Ink, 2.0))
        });
    }
    spot(scene, place([0.0; 2]));
    scene.clip(None);
    Ok(())
}

/// The ring that marks the place of the close-up.
fn spot(scene: &mut Scene, center: Point) {
    scene.marker(center, Color::Ink, 13.0);
    scene.dots(vec![center], Pen::new(Color::Paper, 9.0));
}

/// The first paths in the data. A row carries a path on if it stands where the last one's step led.
fn paths(data: &Data) -> Vec<Vec<Place>> {
    let mut paths: Vec<Vec<Place>> = Vec::new();
    for n in 0..data.points().min(2000) {
        let from = [0, 1].map(|k| data.x[[n, k]]);
        let to = [0, 1].map(|k| from[k] + data.t[[n, k]]);
        match paths.last_mut().filter(|path| distance(path[path.len() - 1], from) < 1e-9) {
            Some(path) => path.push(to),
            None => paths.push(vec![from, to]),
        }
    }
    paths
}

/// Each walker starts where a path did and takes as many steps, each drawn from p(t | x) where it stands.
fn walks(
    entrant: Entrant,
    paths: &[Vec<Place>],
    obstacle: Place,
    temperature: f64,
    seed: u32,
) -> Result<Vec<Walk>> {
    let mut random = Random::new(seed.into(), Stream::Samples);
    let path = |n: usize| &paths[n % paths.len()];
    let start = |n| Walk { places: vec![path(n)[0]], has_hit: false };
    let mut walks: Vec<Walk> = (0..WALKERS).map(start).collect();
    for step in 0..MOST_STEPS {
        let is_going = |&n: &usize| !walks[n].has_hit && step + 1 < path(n).len();
        let going: Vec<usize> = (0..walks.len()).filter(is_going).collect();
        if going.is_empty() {
            break;
        }
        let x = Array2::from_shape_fn((going.len(), 2), |(i, k)| walks[going[i]].places[step][k]);
        for (n, &t) in
            going.into_iter().zip(entrant.samples(&x, temperature, &mut random)?.as_chunks().0)
        {
            let (from, walk) = (walks[n].places[step], &mut walks[n]);
            let hit = first_contact(from, t, obstacle);
            walk.places.push([0, 1].map(|k| from[k] + hit.unwrap_or(1.0) * t[k]));
            walk.has_hit = hit.is_some();
        }
    }
    Ok(walks)
}

/// The least s from 0 to 1 with ‖x + s t − c‖ ≤ r, if there is one. It is the smaller root of a quadratic.
fn first_contact(x: Place, t: Place, center: Place) -> Option<f64> {
    let off = [x[0] - center[0], x[1] - center[1]];
    let (a, b, c) = (dot(&t, &t), dot(&off, &t), dot(&off, &off) - RADIUS * RADIUS);
    let s = if c <= 0.0 { 0.0 } else { (-b - (b * b - a * c).sqrt()) / a };
    (0.0..=1.0).contains(&s).then_some(s)
}

fn pixels(frame: &Frame, places: &[Place]) -> Vec<Point> {
    places.iter().map(|&[x, y]| frame.at(x, y)).collect()
}

/// A walk as far as `time`, counted in steps, with the walker at its head.
fn trail(scene: &mut Scene, frame: &Frame, walk: &Walk, time: f64, color: Color) {
    let mut line = pixels(frame, &walk.places);
    let done = time as usize;
    if let Some(&[from, to]) = line.get(done..done + 2) {
        line[done + 1] = [0, 1].map(|k| from[k] + time.fract() * (to[k] - from[k]));
        line.truncate(done + 2);
    }
    let head = line[line.len() - 1];
    scene.line(line, Pen::new(color, 1.0).faded(0.22));
    scene.dots(vec![head], Pen::new(color, 5.0).faded(0.8));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_hits_where_it_first_touches_the_disc_even_if_it_would_come_out_again() {
        let contact = |x, t| first_contact(x, t, OBSTACLE);
        assert!((contact([0.0, 0.0], [1.0, 0.0]).unwrap() - 0.32).abs() < 1e-12);
        assert_eq!(contact([0.5, 0.1], [0.0, 1.0]), Some(0.0));
        for (x, t) in
            [([0.0, 0.19], [1.0, 0.0]), ([0.0, 0.0], [0.3, 0.0]), ([0.7, 0.0], [1.0, 0.0])]
        {
            assert_eq!(contact(x, t), None);
        }
    }
}
