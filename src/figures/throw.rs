//! A ball thrown at a target: by the reader, by least squares and by each component of the mixture. Beside the field,
//! each throw is a point of the plot of its angle against its distance.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::conditional::Conditional;
use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, Knob, View};
use super::parts::marks::{self, LEAST_SQUARES};
use super::parts::slices::{self, TAGS};
use super::parts::sweep::Sweep;
use crate::data::Example;
use crate::data::throw::{SPEED, distance, flight};
use crate::figures::plot::axes::{number, x_axis, x_axis_at, y_axis_at};
use crate::figures::plot::frame::{Frame, Point, Range, Rect, steps};
use crate::figures::plot::labels::Labels;
use crate::figures::plot::scene::{Color, Dash, Font, Layer, Pen, Scene};
use crate::messages::error::Result;

/// The distances that the data covers, and so where the target may stand, in metres.
const REACH: Range = [3.5, 20.0];
/// The ground that is shown, and the height above it, in metres.
const GROUND: Range = [-0.8, 21.2];
const SKY: f64 = 10.6;
/// A component with less weight than this does not throw.
const LEAST_ALPHA: f64 = 0.05;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ThrowRequest {
    distance: String,
    angle: String,
    least_squares: String,
    mixture: String,
    /// The reader's aim, if they can throw, and the angles at which they have thrown.
    aim: Option<f64>,
    throws: Vec<f64>,
    /// How far the last balls have flown, from 0 to 1.
    flown: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Shot {
    angle: f64,
    /// Where it lands.
    distance: f64,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ThrowFacts {
    target: f64,
    /// The reader's last throw, once it has landed.
    own: Option<Shot>,
    least_squares: Shot,
    /// At each component's mean, and at the mixture's highest mode.
    components: Vec<Shot>,
    likeliest: Shot,
}

fn shot(angle: f64) -> Shot {
    Shot { angle, distance: distance(angle, SPEED) }
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &ThrowRequest,
) -> Result<Option<ThrowFacts>> {
    fit.data.check_example("throw", Example::Throw, "throw")?;
    let target = slices::positions(view, REACH).first().copied().unwrap_or(REACH[0]);
    let [room, side] = view.split(0.44);
    let plot = Frame { rect: side.inset(50.0, TAGS, 9.0, 40.0), x: GROUND, y: [0.0, 90.0] };
    // Above the plot, the ground is the plot's own axis of distance.
    let room = match view.below > 0.0 {
        true => {
            Rect { left: plot.rect.left, right: plot.rect.right, ..room.inset(0.0, 0.0, 0.0, 12.0) }
        }
        false => Rect { bottom: plot.rect.bottom, ..room.inset(4.0, 0.0, 9.0, 0.0) },
    };
    let scale = room.width() / (GROUND[1] - GROUND[0]);
    let field = Frame { rect: room, x: GROUND, y: [0.0, room.height() / scale] };
    scenery(&mut out.scene, &field, &plot, view, request);
    slices::rule(&mut out.scene, &plot, target);
    slices::tags(out, &plot, &[target], marks::names(fit, view)[0], 0);
    out.frame = Some(plot);
    let track = Frame { rect: Rect { top: room.bottom, ..room }, ..field };
    out.knobs.push(Knob { frame: track, at: [target, 0.0] });

    let (scene, mut labels) = (&mut out.scene, Labels::new(plot.rect));
    labels.reserve(Rect::around([plot.x_pixel(target), 0.0], 16.0, 2.0 * view.height));
    if view.shows(Layer::Points) {
        let data = &fit.data.points;
        let dots: Vec<Point> = data.x.iter().zip(&data.t).map(|(&x, &t)| plot.at(x, t)).collect();
        labels.avoid_dots(&dots);
        scene.layer(Layer::Points, |scene| {
            scene.dots(dots, Pen::new(Color::Muted, 5.0).faded(0.16))
        });
    }
    own_throws(scene, &field, &plot, request);
    if let Some(angle) = request.aim.filter(|_| !view.is_paper) {
        aim(scene, &field, angle);
    }
    let (Some(mixture), Some(least_squares)) = (fit.model(), fit.least_squares()) else {
        flag(scene, field.at(target, 0.0), view.is_paper);
        return Ok(None);
    };

    let known = Frame {
        rect: Rect { left: plot.x_pixel(REACH[0]), right: plot.x_pixel(REACH[1]), ..plot.rect },
        x: REACH,
        ..plot
    };
    let mean = least_squares.slices(view, &[target])[0].mean();
    let slice = &mixture.slices(view, &[target])[0];
    let throwers = || slice.components().iter().enumerate().filter(|(_, c)| c.alpha >= LEAST_ALPHA);
    let throw = |scene: &mut Scene, angle: f64, color: Color| {
        let arc = ball(scene, &field, angle, request.flown, Pen::new(color, 2.0));
        scene.marker(plot.at(target, angle), color, 10.0);
        if request.flown >= 1.0 {
            let [x, y] = arc[arc.len() / 2];
            let text = format!("{}°", number(angle, 1.0));
            scene.text([x, y - 11.0], &text, Font::LABEL.colored(color));
        }
    };
    if view.shows(Layer::LeastSquares) {
        let curve = Sweep::across(least_squares, view, &known).curve(&known, &|slice| slice.mean());
        scene.layer(Layer::LeastSquares, |scene| {
            scene.line(curve.clone(), LEAST_SQUARES);
            throw(scene, mean, Color::Ink);
            labels.avoid(&curve);
            marks::name_curve(scene, &mut labels, &curve, &request.least_squares, Color::Ink);
        });
    }
    if view.shows(Layer::Means) {
        let sweep = Sweep::across(mixture, view, &known);
        scene.layer(Layer::Means, |scene| {
            for (i, component) in throwers() {
                let (curve, color) =
                    (sweep.curve(&known, &|m| m.components()[i].mu), Color::Component(i));
                scene.line(curve.clone(), Pen::new(color, 1.8));
                throw(scene, component.mu, color);
                labels.avoid(&curve);
                marks::name_curve(scene, &mut labels, &curve, &request.mixture, color);
            }
        });
    }
    flag(scene, field.at(target, 0.0), view.is_paper);
    Ok(Some(ThrowFacts {
        target,
        own: request.throws.last().copied().filter(|_| request.flown >= 1.0).map(shot),
        least_squares: shot(mean),
        components: throwers().map(|(_, component)| shot(component.mu)).collect(),
        likeliest: shot(slice.modes()[0]),
    }))
}

/// The sky, the ground and the plot's axes.
fn scenery(scene: &mut Scene, field: &Frame, plot: &Frame, view: &View, words: &ThrowRequest) {
    let sky = Rect { top: field.y_pixel(SKY).max(0.0).min(plot.rect.top), ..field.rect };
    scene.backdrop(sky);
    match view.below > 0.0 {
        true => x_axis_at(scene, field, &[], ""),
        false => x_axis(scene, field, &words.distance),
    }
    scene.segment(field.at(GROUND[0], 0.0), field.at(GROUND[1], 0.0), Pen::new(Color::Muted, 2.0));
    x_axis(scene, plot, &words.distance);
    let degrees = [0.0, 15.0, 30.0, 45.0, 60.0, 75.0, 90.0];
    y_axis_at(scene, plot, -1.0, &degrees.map(|t| (t, number(t, 1.0))), &words.angle);
}

/// Each of the reader's throws as an arc and as a point. Only the last can still be in the air.
fn own_throws(scene: &mut Scene, field: &Frame, plot: &Frame, request: &ThrowRequest) {
    for (n, &angle) in request.throws.iter().enumerate() {
        let (flown, pen) = match n + 1 == request.throws.len() {
            true => (request.flown, Pen::new(Color::Muted, 2.0)),
            false => (1.0, Pen::new(Color::Muted, 1.0).faded(0.45)),
        };
        ball(scene, field, angle, flown, pen);
        if flown >= 1.0 {
            scene.marker(plot.at(shot(angle).distance, angle), Color::Muted, 5.0 + 3.0 * pen.width);
        }
    }
}

/// Where the reader's next throw will go.
fn aim(scene: &mut Scene, field: &Frame, aim: f64) {
    let ([x, y], (sin, cos)) = (field.at(0.0, 0.0), aim.to_radians().sin_cos());
    let along = |length: f64| [x + length * cos, y - length * sin];
    scene.segment([x, y], along(54.0), Pen::new(Color::Ink, 1.5).dashed(Dash::Dotted));
    scene.segment([x, y], along(20.0), Pen::new(Color::Ink, 7.0));
    let [x, y] = along(62.0);
    scene.text([x, y - 9.0], &format!("{}°", number(aim, 1.0)), Font::LABEL);
}

/// A ball, with its path so far. Gives that path.
fn ball(scene: &mut Scene, field: &Frame, angle: f64, flown: f64, pen: Pen) -> Vec<Point> {
    // An untrained network may ask for any angle at all.
    let place = |share| flight(angle.clamp(0.0, 90.0), share);
    let path: Vec<Point> =
        steps([0.0, flown], 49).into_iter().map(place).map(|[x, y]| field.at(x, y)).collect();
    scene.line(path.clone(), pen);
    scene.marker(path[path.len() - 1], pen.color, 3.0 + 3.0 * pen.width);
    path
}

/// The target, which stands on the ground at this point, with the ring that drags it.
fn flag(scene: &mut Scene, [x, y]: Point, is_paper: bool) {
    scene.segment(
        [x, y - if is_paper { 0.0 } else { 9.0 }],
        [x, y - 30.0],
        Pen::new(Color::Ink, 1.5),
    );
    scene.area(vec![[x, y - 31.0], [x + 15.0, y - 25.0], [x, y - 19.0]], Color::Ink, 1.0);
    if !is_paper {
        scene.ring([x, y], 9.0, Pen::new(Color::Ink, 2.0));
    }
}
