//! The main figure on hard data, checked as plain shapes. tests/browser/figures.test.mjs has every figure
//! at its real size.

use ndarray::Array2;
use serde_json::json;

use super::inputs::conditional::Conditional;
use super::inputs::dataset::Dataset;
use super::inputs::fit::{Fit, Trained};
use super::inputs::view::{Drawing, View};
use super::parts::slices;
use crate::figures::plot::frame::{Frame, Rect};
use crate::figures::plot::labels::Labels;
use crate::figures::plot::pins::Pins;
use crate::figures::plot::scene::{Font, Palette, Scene, Shade, Shape};
use crate::figures::plot::svg::svg;
use crate::math::random::{Random, Stream};
use crate::mixture::slice::Slice;
use crate::{Data, Example, ExampleOptions, Loss, Options, Trainer};

/// The main figure with every layer and panel.
fn draw(fit: &Fit, width: f64, slices: [f64; 3]) -> Drawing {
    let show = "points density mixing slices means truth mean mode quantiles samples least-squares";
    let view = json!({
        "width": width, "height": 500, "below": if width < 620.0 { 200 } else { 0 }, "band": false,
        "show": show.split(' ').collect::<Vec<_>>(), "panels": ["slices", "loss", "calibration"],
        "slices": slices, "active": 1, "plotX": 0, "plotT": 0, "held": [0.5], "pick": [0, 0],
    });
    let view: View = serde_json::from_value(view).unwrap();
    let request =
        serde_json::from_str(include_str!("../../tests/fixtures/density-request.json")).unwrap();
    let (drawing, facts) = super::draw(fit, &view, &request, &mut Default::default()).unwrap();
    let everything = format!("{:?} {facts:?}", drawing.scene.shapes);
    assert!(!everything.contains("NaN") && !everything.contains("inf"));
    drawing
}

const SLICES: [f64; 3] = [0.2, 0.5, 0.8];

fn unfitted(data: Data) -> Fit {
    Fit::new(Dataset::new(data))
}

/// With this range on the axis of t.
fn unfitted_within(data: Data, range: [f64; 2]) -> Fit {
    let mut dataset = Dataset::new(data);
    dataset.t_ranges = vec![range];
    Fit::new(dataset)
}

/// A mixture and least squares, trained to the end.
fn trained(data: Data) -> Fit {
    let run = |loss| {
        let mut trainer =
            Trainer::new(&data, Options::new().components(2).loss(loss).seed(1)).unwrap();
        let total_steps = trainer.step(u64::MAX).total_steps;
        let history = trainer.history().to_vec();
        Trained { model: trainer.model(), history, total_steps, held_out_loss: None }
    };
    let runs = [Loss::Likelihood, Loss::SquaredError].map(run);
    unfitted(data).with_runs(runs.into(), &[]).unwrap()
}

fn sinusoid() -> Data {
    Example::InverseSinusoid
        .generate(ExampleOptions { seed: Some(1), ..Default::default() })
        .unwrap()
}

#[test]
fn tags_of_slices_in_one_place_move_apart() {
    let tags: Vec<_> =
        draw(&unfitted(sinusoid()), 336.0, [5.0; 3]).tags.iter().map(|tag| tag.rect).collect();
    assert!(
        tags[0].right <= tags[1].left && tags[1].right <= tags[2].left && tags[2].right <= 336.0
    );
}

#[test]
fn odd_data_still_draws_finite_shapes() {
    let columns: [fn(usize) -> f64; 5] = [
        |_| 7.0,
        |n| 1e140 * n as f64,
        |n| 1e-140 * n as f64,
        |n| 1e15 + n as f64,
        |n| if n == 3 { 1e9 } else { 0.0 },
    ];
    for (column, points) in
        columns.into_iter().flat_map(|column| [1, 40].map(|points| (column, points)))
    {
        let values = Array2::from_shape_fn((points, 1), |(n, _)| column(n));
        let data = Data::new(values.view(), values.view()).unwrap();
        assert!(draw(&trained(data), 900.0, SLICES).frame.is_some());
    }
}

#[test]
fn a_needle_between_two_rows_is_still_shaded() {
    let x = Array2::from_shape_fn((200, 1), |(n, _)| n as f64 / 200.0);
    let data = Data::new(x.view(), x.view()).unwrap();
    let mut trainer = Trainer::new(
        &data,
        Options::new().components(1).jitter(crate::Jitter { x: 0.0, t: 0.0 }).seed(1),
    )
    .unwrap();
    trainer.step(u64::MAX);
    let run = Trained {
        model: trainer.model(),
        history: Vec::new(),
        total_steps: 1,
        held_out_loss: None,
    };
    let fit = unfitted_within(data, [-1000.0, 1000.0]).with_runs(vec![run], &[]).unwrap();
    let shade = shade_of(&fit);
    assert!((0..shade.columns).all(|column| {
        shade.opacities.iter().skip(column).step_by(shade.columns).any(|&a| a > 150)
    }));
}

fn shade_of(fit: &Fit) -> Shade {
    let shade = |shape| if let Shape::Shade(shade) = shape { Some(shade) } else { None };
    draw(fit, 900.0, SLICES).scene.shapes.into_iter().find_map(shade).unwrap()
}

/// Uniform on [0, ½] at every x.
struct LowerHalf;

impl Slice for LowerHalf {
    fn pdf(&self, t: f64) -> f64 {
        2.0 * f64::from((0.0..=0.5).contains(&t))
    }
    fn cdf(&self, t: f64) -> f64 {
        (2.0 * t).clamp(0.0, 1.0)
    }
    fn quantile(&self, p: f64) -> f64 {
        p / 2.0
    }
    fn mean(&self) -> f64 {
        0.25
    }
    fn modes(&self) -> Vec<f64> {
        vec![0.25]
    }
    fn samples(&self, count: usize, random: &mut Random) -> Vec<f64> {
        (0..count).map(|_| random.uniform(0.0, 0.5)).collect()
    }
    fn grid(&self) -> Vec<f64> {
        vec![0.0, 0.5]
    }
}

impl Conditional for LowerHalf {
    fn slices(&self, _: &View, xs: &[f64]) -> Vec<Box<dyn Slice>> {
        xs.iter().map(|_| Box::new(Self) as _).collect()
    }
    fn judge(&self, data: &Data, _: usize) -> crate::Result<Vec<[f64; 2]>> {
        Ok(data.t.iter().map(|&t| [self.pdf(t).ln(), self.cdf(t)]).collect())
    }
    fn cost(&self) -> usize {
        1
    }
    fn is_density(&self) -> bool {
        true
    }
}

#[test]
fn a_slice_need_not_be_gaussian() {
    let data = sinusoid();
    let halved = Data::new(data.x(), (&data.t / 2.0).view()).unwrap();
    let fit = unfitted_within(halved, [0.0, 1.0]).with_given(Box::new(LowerHalf)).unwrap();
    let Shade { opacities, columns, .. } = shade_of(&fit);
    let rows: Vec<&[u8]> = opacities.chunks(columns).collect();
    // A density of 2 has the opacity 170 · 2 / 5, or one less after rounding.
    assert!(rows[..rows.len() / 2].concat().iter().all(|&opacity| opacity == 0));
    assert!(rows[rows.len() / 2 + 1..].concat().iter().all(|opacity| (67..=68).contains(opacity)));
}

#[test]
fn a_name_stays_text_in_svg() {
    let data =
        sinusoid().with_names(vec!["</text><script>".into()], vec!["a&b\u{1}".into()]).unwrap();
    let scene = draw(&unfitted(data), 900.0, SLICES).scene;
    let [paper, ink, muted, grid, density, red] = std::array::from_fn(|_| "red".to_owned());
    let font = "\"A\" onload=\"x".to_owned();
    let palette = Palette { paper, ink, muted, grid, density, components: vec![red], font };
    let file = svg(&scene, Rect::new(0.0, 0.0, 900.0, 500.0), &palette, &|_| Err(())).unwrap();
    assert!(file.contains("&#60;/text&#62;&#60;script&#62;") && file.contains("a&#38;b "));
    assert!(!file.contains("<script") && !file.contains("onload=\""));
}

#[test]
fn on_random_slices_each_tag_leads_to_its_own_line_and_covers_no_other() {
    let mut random = Random::new(1, Stream::Samples);
    for round in 0..400 {
        let span = 10_f64.powf(random.uniform(-2.0, 6.0));
        let rect = Rect::new(45.0, 30.0, random.uniform(230.0, 900.0), 300.0);
        let frame = Frame { rect, x: [0.0, span], y: [0.0, 1.0] };
        let xs: Vec<f64> = (0..=round % 8).map(|_| span * random.uniform(0.0, 1.0)).collect();
        let mut out = Drawing { is_paper: round / 8 % 2 == 0, ..Drawing::default() };
        slices::tags(&mut out, &frame, &xs, "x", 0);

        let (mut foot, mut edge, mut labels) = (0.0, 0.0, 0);
        for shape in &out.scene.shapes {
            match shape {
                Shape::Line(ends, _) if ends[1][1] == rect.top => foot = ends[1][0],
                Shape::Text([x, _], text, font) if !text.is_empty() => {
                    let value: f64 = text.replace("x = ", "").replace(',', "").parse().unwrap();
                    let slack = 1.0 + rect.width() / 200.0;
                    assert!((frame.x_pixel(value) - foot).abs() <= slack, "{text} of {xs:?}");
                    assert!(x - font.width(text) / 2.0 > edge, "{text} of {xs:?}");
                    (edge, labels) = (x + font.width(text) / 2.0, labels + 1);
                }
                _ => {}
            }
        }
        assert!(labels > 0 && edge < rect.right + 9.0, "{xs:?}");
    }
}

#[test]
fn a_pinned_label_keeps_its_place_along_a_curve_whose_best_spot_moves() {
    let place = |pins: Pins, best: usize| {
        let mut scene = Scene::default();
        scene.pins = pins;
        let curve: Vec<_> = (0..40).map(|n| [10.0 * f64::from(n), 50.0 + best as f64]).collect();
        let appeal = |n: usize| 1.0 / (1.0 + n.abs_diff(best) as f64);
        let mut labels = Labels::new(Rect::new(0.0, 0.0, 400.0, 200.0));
        labels.place(&mut scene, &curve, &appeal, "α₂", Font::LABEL);
        let Shape::Text(at, ..) = scene.shapes[0] else { panic!("no label") };
        (at, scene.pins.handed_on())
    };
    let ([x, y], pins) = place(Pins::default(), 10);
    assert_eq!(place(Pins::default(), 30).0, [x + 200.0, y + 20.0]);
    assert_eq!(place(pins, 30).0, [x, y + 20.0]);
}
