//! The layers of the main plot, from back to front.

use super::marks::{self, ALPHA, LEAST_SQUARES, broken_line};
use super::slices::{self, Profile, TAGS};
use super::sweep::Sweep;
use crate::data::truth::ExactTruth;
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::plot::axes::{x_axis_at, y_axis};
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::labels::Labels;
use crate::figures::plot::scene::{Color, Dash, Layer, Pen, Scene, Shape};
use crate::math::random::{Random, Stream};
use crate::math::statistics::evenly_spaced;
use crate::mixture::slice::Slice;

/// The names of the curves.
#[derive(Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LayerWords {
    mixing: String,
    mean: String,
    median: String,
    upper_quantile: String,
    mode: String,
    pub least_squares: String,
}

/// In a band, more mixing coefficients than this are stacked.
const MOST_CURVES: usize = 4;

type Curve = Vec<Point>;

/// The plane of x and t, with what its layers share.
pub struct Layers<'a> {
    fit: &'a Fit,
    view: &'a View,
    words: &'a LayerWords,
    pub frame: Frame,
    /// The frame of α: the same rectangle, or a band above it.
    alpha_frame: Frame,
    /// Least squares gives one answer and no density, so its slices show only the truth around it.
    pub is_density: bool,
    /// The model across the plot, and at each slice.
    sweep: Option<Sweep>,
    pub xs: Vec<f64>,
    pub slices: Vec<Box<dyn Slice>>,
    /// Each slice's curves, the true one among them.
    pub profiles: Vec<Profile>,
    /// Labels go on last, when all that they should not cover is known.
    labels: Labels,
    band_labels: Labels,
    named: Vec<(&'a str, Curve)>,
    alphas: Vec<Curve>,
    mus: Vec<Curve>,
}

impl<'a> Layers<'a> {
    pub fn new(fit: &'a Fit, view: &'a View, words: &'a LayerWords, room: Rect) -> Self {
        let (frame, alpha_frame) = frames(fit, view, room);
        let (xs, model) = (slices::positions(view, frame.x), fit.shown());
        let slices = model.map_or(Vec::new(), |model| model.slices(view, &xs));
        let is_density = model.is_some_and(|model| model.is_density());
        let profile = |(i, &x): (usize, &f64)| {
            let truth = fit.data.truth.curve(view, x, frame.y);
            Profile::new(slices.get(i).filter(|_| is_density).map(Box::as_ref), truth, frame.y)
        };
        Self {
            fit,
            view,
            words,
            frame,
            alpha_frame,
            is_density,
            sweep: model.map(|model| Sweep::across(model, view, &frame)),
            profiles: xs.iter().enumerate().map(profile).collect(),
            xs,
            slices,
            labels: Labels::new(frame.rect),
            band_labels: Labels::new(alpha_frame.rect),
            named: Vec::new(),
            alphas: Vec::new(),
            mus: Vec::new(),
        }
    }

    pub fn draw(&mut self, out: &mut Drawing) {
        let scene = &mut out.scene;
        scene.clip(Some(self.frame.rect));
        self.density(scene);
        let mut quantiles = None;
        scene.layer(Layer::Quantiles, |scene| quantiles = self.quantiles(scene));
        self.points(scene);
        scene.layer(Layer::Truth, |scene| self.truth(scene));
        scene.layer(Layer::Samples, |scene| self.samples(scene));
        self.answers(scene);
        self.named.extend(quantiles.into_iter().flatten());
        scene.layer(Layer::Means, |scene| self.means(scene));
        scene.clip(None);
        scene.layer(Layer::Mixing, |scene| self.mixing(scene));
        self.slices(scene);
        self.labels(scene);
        self.axes(scene);
        if self.view.shows(Layer::Slices) {
            let [name, _] = marks::names(self.fit, self.view);
            slices::tags(out, &self.whole(), &self.xs, name, self.view.active);
        }
        out.frame = Some(self.frame);
    }

    /// The model across the plot, if there is one and this layer is shown.
    fn sweep_for(&self, layer: Layer) -> Option<&Sweep> {
        self.sweep.as_ref().filter(|_| self.view.shows(layer))
    }

    /// The plot together with the band above it.
    fn whole(&self) -> Frame {
        Frame { rect: Rect { top: self.alpha_frame.rect.top, ..self.frame.rect }, ..self.frame }
    }

    fn density(&self, scene: &mut Scene) {
        let shade = self.sweep_for(Layer::Density).map(|sweep| sweep.shade(&self.frame));
        scene.shapes.extend(shade.map(Shape::Shade));
    }

    /// The central 90% and 50% of p(t | x), and its median.
    fn quantiles(&self, scene: &mut Scene) -> Option<[(&'a str, Curve); 2]> {
        let sweep = self.sweep_for(Layer::Quantiles)?;
        // Each quantile is a search, so they get fewer columns than the other curves.
        let mut columns = evenly_spaced(sweep.xs.len(), 110);
        columns.push(sweep.xs.len() - 1);
        let of_column =
            |&n: &usize| (n, [0.05, 0.25, 0.5, 0.75, 0.95].map(|p| sweep.slices[n].quantile(p)));
        let all: Vec<(usize, [f64; 5])> = columns.iter().map(of_column).collect();
        // Between two branches a quantile runs through empty space, and its band suggests answers that are not there.
        let is_drawn = |(n, [low, .., high]): &(usize, [f64; 5])| {
            !(self.view.is_show_default && sweep.slices[*n].has_gap([*low, *high]))
        };
        let stretches =
            all.split(|column| !is_drawn(column)).filter(|stretch| stretch.len() > all.len() / 8);
        let [outer, inner] =
            if self.view.shows(Layer::Density) { [0.03, 0.06] } else { [0.13, 0.22] };
        let draw = |stretch: &[(usize, [f64; 5])]| {
            let [low, lower, median, upper, high]: [Curve; 5] = [0, 1, 2, 3, 4].map(|k| {
                stretch.iter().map(|(n, ts)| self.frame.at(sweep.xs[*n], ts[k])).collect()
            });
            scene.band(low.clone(), high.clone(), Color::Density, outer);
            scene.band(lower.clone(), upper.clone(), Color::Density, inner);
            for edge in [low, lower, upper, high.clone()] {
                scene.line(edge, Pen::new(Color::Density, 1.0).faded(0.6));
            }
            scene.line(median.clone(), Pen::new(Color::Density, 2.0));
            [(self.words.median.as_str(), median), (self.words.upper_quantile.as_str(), high)]
        };
        stretches.map(draw).max_by_key(|[(_, median), _]| median.len())
    }

    fn points(&mut self, scene: &mut Scene) {
        if self.view.shows(Layer::Points) {
            let opacity = if self.fit.data.points.points() > 200 { 0.42 } else { 0.7 };
            let dots = marks::points(scene, &self.frame, self.fit, self.view, opacity);
            self.labels.avoid_dots(&dots);
        }
    }

    fn truth(&self, scene: &mut Scene) {
        let truth = self.fit.data.truth.exact().filter(|_| self.view.shows(Layer::Truth));
        for edge in truth.into_iter().flat_map(ExactTruth::edges) {
            scene.line(
                edge.iter().map(|&[x, t]| self.frame.at(x, t)).collect(),
                marks::TRUTH.faded(0.6),
            );
        }
    }

    fn samples(&self, scene: &mut Scene) {
        let Some(sweep) = self.sweep_for(Layer::Samples) else { return };
        let (mut random, mut dots) = (Random::new(1, Stream::Samples), Vec::new());
        for (&x, slice) in sweep.xs.iter().zip(&sweep.slices) {
            let draws = slice.samples(3, &mut random);
            dots.extend(draws.iter().map(|&t| self.frame.at(x, t)));
        }
        scene.dots(dots, Pen::new(Color::Density, 3.2).faded(0.9));
    }

    /// The curves that give one answer for each x.
    fn answers(&mut self, scene: &mut Scene) {
        let Some(sweep) = &self.sweep else { return };
        let (view, words, frame) = (self.view, self.words, &self.frame);
        let pen = LEAST_SQUARES;
        if view.shows(Layer::Mean) && (self.is_density || !view.shows(Layer::LeastSquares)) {
            let curve = sweep.curve(frame, &|slice| slice.mean());
            scene.layer(Layer::Mean, |scene| scene.line(curve.clone(), pen));
            self.named.push((&words.mean, curve));
        }
        if view.shows(Layer::Mode) {
            let curve = sweep.curve(frame, &|slice| slice.modes()[0]);
            let pen = Pen { color: Color::Density, ..pen };
            scene.layer(Layer::Mode, |scene| broken_line(scene, &curve, pen));
            self.named.push((&words.mode, curve));
        }
        if let Some(model) = self.fit.least_squares().filter(|_| view.shows(Layer::LeastSquares)) {
            let (curve, pen) = match self.is_density {
                true => (
                    Sweep::across(model, view, frame).curve(frame, &|slice| slice.mean()),
                    pen.dashed(Dash::Dashed),
                ),
                false => (sweep.curve(frame, &|slice| slice.mean()), pen),
            };
            scene.line(curve.clone(), Pen::new(Color::Paper, 5.0).faded(0.7));
            scene.layer(Layer::LeastSquares, |scene| scene.line(curve.clone(), pen));
            self.named.push((&words.least_squares, curve));
        }
    }

    fn means(&mut self, scene: &mut Scene) {
        if let Some(sweep) = self.sweep_for(Layer::Means).filter(|_| self.is_density) {
            self.mus = marks::means(scene, &self.frame, sweep, 2.2);
        }
    }

    fn mixing(&mut self, scene: &mut Scene) {
        match self.sweep_for(Layer::Mixing).filter(|_| self.is_density) {
            Some(sweep) if self.view.band && sweep.components() > MOST_CURVES => {
                marks::stacked_mixing(scene, &self.alpha_frame, sweep)
            }
            Some(sweep) => {
                self.alphas = marks::mixing(scene, &self.alpha_frame, sweep, self.view.band)
            }
            None => {}
        }
    }

    fn slices(&mut self, scene: &mut Scene) {
        let (frame, view) = (self.frame, self.view);
        // A lone slice has the room to be larger.
        let share = if self.xs.len() == 1 { 0.2 } else { 0.1 };
        let reach = (share * frame.rect.width()).clamp(30.0, 700.0 * share);
        for (i, &x) in self.xs.iter().enumerate().filter(|_| view.shows(Layer::Slices)) {
            slices::rule(scene, &self.whole(), x);
            let mut profile = self.profiles[i].clone();
            if !view.shows(Layer::Truth) {
                profile.truth.clear();
            }
            let taken = profile.draw_at(scene, &frame, x, reach);
            let line = Rect::around([frame.x_pixel(x), 0.0], 12.0, 2.0 * view.height);
            self.labels.reserve(taken);
            self.labels.reserve(line);
            self.band_labels.reserve(line);
            let Some(slice) = self.slices.get(i) else { continue };
            for (k, component) in slice.components().iter().enumerate() {
                if !self.alphas.is_empty() && component.alpha >= 0.005 {
                    let at = self.alpha_frame.at(x, component.alpha);
                    scene.layer(Layer::Mixing, |scene| scene.marker(at, Color::Component(k), 7.0));
                }
            }
            if !self.is_density && frame.rect.contains(frame.at(x, slice.mean())) {
                let at = frame.at(x, slice.mean());
                scene.layer(Layer::LeastSquares, |scene| scene.marker(at, Color::Ink, 9.0));
            }
        }
    }

    fn labels(&mut self, scene: &mut Scene) {
        let Self { sweep: Some(sweep), labels, band_labels, named, alphas, mus, .. } = self else {
            return;
        };
        named.iter().map(|(_, curve)| curve).chain(&*mus).for_each(|curve| labels.avoid(curve));
        let of_alpha = if self.view.band { band_labels } else { &mut *labels };
        scene.layer(Layer::Mixing, |scene| {
            marks::label_components(scene, of_alpha, sweep, alphas, 'α')
        });
        scene.layer(Layer::Means, |scene| marks::label_components(scene, labels, sweep, mus, 'μ'));
        for (name, curve) in named.iter() {
            marks::name_curve(scene, labels, curve, name, Color::Ink);
        }
    }

    fn axes(&self, scene: &mut Scene) {
        marks::axes(scene, &self.frame, marks::names(self.fit, self.view));
        if self.view.shows(Layer::Mixing) && self.view.band {
            x_axis_at(scene, &self.alpha_frame, &[], "");
            y_axis(scene, &self.alpha_frame, -1.0, "α");
        } else if self.view.shows(Layer::Mixing) {
            y_axis(scene, &self.alpha_frame, 1.0, &self.words.mixing);
        }
    }
}

fn frames(fit: &Fit, view: &View, room: Rect) -> (Frame, Frame) {
    let room = room.inset(0.0, if view.shows(Layer::Slices) { TAGS } else { 8.0 }, 0.0, 0.0);
    let band = (0.19 * room.height()).clamp(56.0, 100.0);
    let room = match (view.shows(Layer::Mixing), view.band) {
        (true, true) => room.inset(0.0, band + 12.0, 0.0, 0.0),
        (true, false) => room.inset(0.0, 0.0, 36.0, 0.0),
        (false, _) => room,
    };
    let frame = marks::plane(fit, view, room, true);
    let rect = match view.shows(Layer::Mixing) && view.band {
        true => Rect { top: room.top - band - 12.0, bottom: room.top - 12.0, ..frame.rect },
        false => frame.rect,
    };
    (frame, Frame { rect, y: ALPHA, ..frame })
}
