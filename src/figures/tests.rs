//! Every figure, at many sizes and stages, checked as plain data.

use ndarray::Array2;

use super::subject::{Run, Subject};
use super::view::{Drawing, View};
use crate::json::Json;
use crate::plot::frame::Rect;
use crate::plot::scene::{Anchor, Palette, Shape};
use crate::plot::svg::svg;
use crate::{Data, Example, ExampleOptions, Loss, Options, Trainer};

const LAYERS: &str =
    "points density mixing slices means truth mean mode quantiles samples least-squares";

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

fn view(figure: &str, width: f64, inputs: usize) -> View {
    let is_narrow = width < 620.0;
    View {
        figure: figure.to_owned(),
        width,
        height: if is_narrow { 690.0 } else { 500.0 },
        below: if is_narrow { 300.0 } else { 0.0 },
        show: words("points density mixing slices means"),
        panels: words("slices loss"),
        band: is_narrow,
        slices: vec![0.2, 0.5, 0.8],
        active: 1,
        plot_x: 0,
        plot_t: 0,
        held: vec![0.5; inputs],
        pick: [0.62, 0.66],
        words: Json::parse(
            r#"{"firstStep": "1", "meanAndSpread": "mean", "leastSquares": "squares"}"#,
        )
        .unwrap(),
    }
}

fn train(subject: &mut Subject, data: &Data, components: usize, steps: u64) {
    for (index, loss) in [Loss::Likelihood, Loss::SquaredError].into_iter().enumerate() {
        let mut trainer =
            Trainer::new(data, Options::new().components(components).loss(loss).seed(1)).unwrap();
        let total_steps = trainer.step(steps).total_steps;
        subject.set_run(
            index,
            Run { model: trainer.model(), history: trainer.history().to_vec(), total_steps },
        );
    }
}

fn of_example(example: Example) -> (Subject, Data) {
    let [data, fresh] = [1, 2].map(|seed| {
        example.generate(ExampleOptions { seed: Some(seed), ..Default::default() }).unwrap()
    });
    (Subject::of_example(data.clone(), example, 0.1, fresh), data)
}

fn text_boxes(drawing: &Drawing) -> Vec<(&str, Rect)> {
    let mut boxes = Vec::new();
    for shape in &drawing.scene.shapes {
        let Shape::Text([x, y], text, font) = shape else { continue };
        // The estimate of a width is generous, and letters are less tall than their size.
        let (width, height) = (0.85 * font.width(text), 0.8 * font.size);
        let shift = match font.anchor {
            Anchor::Start => width / 2.0,
            Anchor::Middle => 0.0,
            Anchor::End => -width / 2.0,
        };
        let rect = if font.is_upright {
            Rect::around([*x, *y], height, width)
        } else {
            Rect::around([x + shift, *y], width, height)
        };
        boxes.extend((!text.is_empty()).then_some((text.as_str(), rect)));
    }
    boxes
}

#[track_caller]
fn assert_finite(drawing: &Drawing) {
    let everything = format!("{:?} {:?}", drawing.scene.shapes, drawing.facts);
    assert!(!everything.contains("NaN") && !everything.contains("inf"));
}

#[test]
fn labels_never_collide_or_leave_the_picture() {
    let sinusoid = ["density", "network", "responsibility", "answers", "components"];
    for (example, figures) in [
        (Example::InverseSinusoid, &sinusoid[..]),
        (Example::RobotArm, &["arm"]),
        (Example::ThreeClusters, &["clusters"]),
    ] {
        let (mut subject, data) = of_example(example);
        for stage in [None, Some((3, 0)), Some((3, 40)), Some((2, u64::MAX)), Some((6, 1000))] {
            stage
                .into_iter()
                .for_each(|(components, steps)| train(&mut subject, &data, components, steps));
            for (figure, width) in figures
                .iter()
                .flat_map(|figure| [336.0, 640.0, 1120.0].map(|width| (figure, width)))
            {
                let view = view(figure, width, data.x.ncols());
                let drawing = super::draw(&subject, &view).unwrap();
                assert_finite(&drawing);
                let boxes = text_boxes(&drawing);
                for (i, (text, rect)) in boxes.iter().enumerate() {
                    let place = format!("{figure} at {width}, {stage:?}");
                    assert!(
                        view.rect().contains([rect.left, rect.top])
                            && view.rect().contains([rect.right, rect.bottom]),
                        "{text} leaves {place}"
                    );
                    assert!(
                        boxes[..i].iter().all(|other| !other.1.overlaps(*rect)),
                        "{text} collides in {place}"
                    );
                }
            }
        }
    }
}

#[test]
fn tags_of_slices_in_one_place_move_apart() {
    let (subject, _) = of_example(Example::InverseSinusoid);
    let tags = super::draw(&subject, &View { slices: vec![5.0; 3], ..view("density", 336.0, 1) })
        .unwrap()
        .tags;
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
        let mut subject = Subject::new(data.clone());
        train(&mut subject, &data, 2, u64::MAX);
        let view = View {
            show: words(LAYERS),
            panels: words("slices loss calibration"),
            ..view("density", 900.0, 1)
        };
        assert_finite(&super::draw(&subject, &view).unwrap());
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
    let mut subject = Subject::new(data);
    subject.t_ranges = vec![[-1000.0, 1000.0]];
    subject.set_run(0, Run { model: trainer.model(), history: Vec::new(), total_steps: 1 });
    let shapes = super::draw(&subject, &view("density", 900.0, 1)).unwrap().scene.shapes;
    let shade = shapes
        .iter()
        .find_map(|shape| if let Shape::Shade(shade) = shape { Some(shade) } else { None })
        .unwrap();
    assert!((0..shade.columns).all(|column| {
        shade.opacities.iter().skip(column).step_by(shade.columns).any(|&a| a > 150)
    }));
}

#[test]
fn a_name_stays_text_in_svg() {
    let (_, data) = of_example(Example::InverseSinusoid);
    let data = data.with_names(words("</text><script>"), words("a&b\u{1}")).unwrap();
    let scene = super::draw(&Subject::new(data), &view("density", 900.0, 1)).unwrap().scene;
    let palette = Palette {
        colors: std::array::from_fn(|_| "red".to_owned()),
        font: "\"A\" onload=\"x".to_owned(),
    };
    let file = svg(&scene, [900.0, 500.0], &palette, &|_| String::new());
    assert!(file.contains("&#60;/text&#62;&#60;script&#62;") && file.contains("a&#38;b "));
    assert!(!file.contains("<script") && !file.contains("onload=\""));
}
