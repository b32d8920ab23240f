//! Trains a real network in a browser, paints it, and reads the pixels back.

#![cfg(target_arch = "wasm32")]

use js_sys::{Float64Array, JSON, Reflect};
use mixture_density::web::{Figure, OpenDrawing, OpenTrainer, Pass, Points};
use serde_json::json;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

struct Painted {
    context: CanvasRenderingContext2d,
    frame: serde_json::Value,
    ratio: f64,
}

fn js<T: Tsify>(json: impl ToString) -> Ts<T> {
    Ts::new_unchecked(JSON::parse(&json.to_string()).unwrap())
}

/// The trained sinusoid.
fn trained() -> Figure {
    let points = || Points::example("inverse-sinusoid", &js(json!({ "seed": 1 }))).unwrap();
    let mut run = OpenTrainer::watched(points(), &js(json!({ "seed": 1 })), None).unwrap();
    run.step(1e9);
    let mut figure = Figure::new(points(), None);
    let networks = JSON::parse(r#"{ "runs": [{ "totalSteps": 4000 }], "rivals": [] }"#).unwrap();
    let main = Reflect::get_u32(&Reflect::get(&networks, &"runs".into()).unwrap(), 0).unwrap();
    Reflect::set(&main, &"model".into(), &run.model()).unwrap();
    Reflect::set(&main, &"history".into(), &Float64Array::new_with_length(0)).unwrap();
    figure.set_networks(networks.unchecked_ref()).unwrap();
    figure
}

fn paint(show: &str, ratio: f64) -> Painted {
    paint_in(&[Pass::Whole], show, ratio)
}

/// The figure with the given layer. The density is magenta, and the components red, green and blue.
fn paint_in(passes: &[Pass], show: &str, ratio: f64) -> Painted {
    let document = web_sys::window().unwrap().document().unwrap();
    let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
    canvas.set_width((800.0 * ratio) as u32);
    canvas.set_height((500.0 * ratio) as u32);
    let context = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    let view = js(json!({
        "width": 800, "height": 500, "below": 0, "show": [show], "panels": [], "band": false,
        "slices": [0.2, 0.5, 0.8], "active": 1, "plotX": 0, "plotT": 0, "held": [0], "pick": [0, 0],
    }));
    let palette = js(json!({
        "paper": "#fff", "ink": "#000", "muted": "#666", "grid": "#ccc", "density": "#f0f",
        "components": ["#f00", "#0f0", "#00f"], "font": "serif",
    }));
    let request = js(include_str!("fixtures/density-request.json"));
    let drawing = trained().draw(&request, &view, f64::INFINITY).unwrap();
    // A worker paints its shapes from their bytes.
    let sent = OpenDrawing::from_bytes(&drawing.to_bytes());
    for &pass in passes {
        let painted = if pass == Pass::Shapes { &sent } else { &drawing };
        painted.paint(&context, &palette, pass).unwrap();
    }
    let report = String::from(JSON::stringify(&drawing.report().js_value()).unwrap());
    let mut report: serde_json::Value = serde_json::from_str(&report).unwrap();
    Painted { context, frame: report["frame"].take(), ratio }
}

impl Painted {
    /// Red, green, blue and opacity, `right` pixels to the right of the point (x, t).
    fn pixel(&self, x: f64, t: f64, right: f64) -> [u8; 4] {
        let get = |path: &str| self.frame.pointer(path).unwrap().as_f64().unwrap();
        let across = (x - get("/x/0")) / (get("/x/1") - get("/x/0"));
        let up = (t - get("/y/0")) / (get("/y/1") - get("/y/0"));
        let left = get("/rect/left") + across * (get("/rect/right") - get("/rect/left")) + right;
        let top = get("/rect/bottom") - up * (get("/rect/bottom") - get("/rect/top"));
        let image =
            self.context.get_image_data(left * self.ratio, top * self.ratio, 1.0, 1.0).unwrap();
        image.data().0.try_into().unwrap()
    }
}

#[wasm_bindgen_test]
fn the_shade_lies_on_the_data_at_any_pixel_ratio() {
    for ratio in [1.0, 2.5] {
        let painted = paint("density", ratio);
        for (x, t) in [(0.2, 0.07), (0.5, 0.21), (0.5, 0.5), (0.5, 0.79), (0.8, 0.93)] {
            let [red, green, blue, opacity] = painted.pixel(x, t, 0.0);
            assert!(red > 240 && green < 15 && blue > 240 && opacity > 40, "at ({x}, {t})");
        }
        for (x, t) in [(0.1, 0.4), (0.9, 0.6), (0.35, 0.35)] {
            assert!(painted.pixel(x, t, 0.0)[3] < 15, "at ({x}, {t})");
        }
    }
}

#[wasm_bindgen_test]
fn slices_are_filled_by_component() {
    let painted = paint("slices", 1.0);
    for (x, t, component) in
        [(0.2, 0.07, 0), (0.5, 0.2, 0), (0.5, 0.5, 1), (0.5, 0.8, 2), (0.8, 0.93, 2)]
    {
        let pixel = painted.pixel(x, t, 20.0);
        assert_eq!(
            (0..3).max_by_key(|&channel| pixel[channel]),
            Some(component),
            "{pixel:?} at ({x}, {t})"
        );
        assert!(pixel[3] > 150);
    }
    assert_eq!(painted.pixel(0.2, 0.4, 20.0)[3], 0);
}

#[wasm_bindgen_test]
fn the_first_mixing_coefficient_runs_along_the_top_on_the_left() {
    let painted = paint("mixing", 1.0);
    let is_red =
        |t: f64| matches!(painted.pixel(0.0, t, 0.0), [200..=255, 0..60, 0..60, 200..=255]);
    assert!((980..1020).any(|t| is_red(f64::from(t) / 1000.0)));
    assert!(!(100..900).any(|t| is_red(f64::from(t) / 1000.0)));
}

#[wasm_bindgen_test]
fn the_shapes_that_cross_to_a_worker_and_the_labels_make_the_whole_picture() {
    for show in ["points", "density", "slices"] {
        let pixels = |passes: &[Pass]| {
            let Painted { context, .. } = paint_in(passes, show, 1.0);
            context.get_image_data(0.0, 0.0, 800.0, 500.0).unwrap().data().0
        };
        let whole = pixels(&[Pass::Whole]);
        let unlike =
            |other: Vec<u8>| whole.iter().zip(other).filter(|&(&a, b)| a.abs_diff(b) > 2).count();
        assert_eq!(unlike(pixels(&[Pass::Shapes, Pass::Labels])), 0, "{show}");
        assert!(unlike(pixels(&[Pass::Shapes])) > 500, "{show}");
    }
}
