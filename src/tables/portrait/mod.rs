//! The lab's pictures of a predictor: one answer, the density along one input, and its calibration.

mod along;
mod answer;
mod axis;

use serde::Deserialize;
use tsify::Tsify;

use self::axis::Axis;
use crate::figures::parts::calibration;
use crate::figures::plot::frame::Rect;
use crate::figures::plot::scene::{Font, Scene, Shape};
use crate::math::statistics::{quantile, sorted};
use crate::messages::error::Result;
use crate::tables::predictor::Predictor;
use crate::tables::table::Table;

/// Which picture to draw, with its labels in the reader's language.
#[derive(Debug, Deserialize, Tsify)]
pub struct Pose {
    pub width: f64,
    pub height: f64,
    pub picture: Picture,
    /// The input to go along.
    input: usize,
    /// The ends of the ranges that the answer names.
    ranges: Vec<f64>,
    label: String,
    /// Whether the table has decimal commas.
    commas: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Picture {
    Answer,
    Along,
    Calibration,
}

pub struct Portrait {
    predictor: Predictor,
    /// Some rows of the data: their inputs, and their targets.
    points: Vec<Vec<f64>>,
    targets: Vec<f64>,
    /// The target's axis, which stays put while the question changes.
    axis: Axis,
}

impl Portrait {
    pub fn new(predictor: Predictor, sample: Option<&Table>) -> Result<Self> {
        let read = |table| Ok((predictor.values(table)?, predictor.targets(table)?.values));
        let (points, targets) = sample.map(read).transpose()?.unwrap_or((Vec::new(), Vec::new()));
        let mut known: Vec<f64> = targets.iter().copied().filter(|t| !t.is_nan()).collect();
        if known.is_empty() {
            let predictions = predictor.predict_rows(&predictor.kept_rows);
            known.extend(
                predictions
                    .iter()
                    .flat_map(|prediction| [0.02, 0.98].map(|p| prediction.value_at(p))),
            );
        }
        let ranked = sorted(known);
        let axis = Axis::new(&ranked, [0.003, 0.997].map(|p| quantile(&ranked, p)), 0.06);
        Ok(Self { predictor, points, targets, axis })
    }

    /// `question` is a table of one row.
    pub fn draw(&self, pose: &Pose, question: &Table) -> Result<Scene> {
        let (mut scene, room) = (Scene::default(), Rect::new(0.0, 0.0, pose.width, pose.height));
        let row = self.predictor.values(question)?.remove(0);
        match pose.picture {
            Picture::Answer => answer::draw(&mut scene, room, &self.predictor, row, pose),
            Picture::Along => along::draw(&mut scene, room, self, &row, pose),
            Picture::Calibration => {
                let frame = calibration::axes(&mut scene, room, &pose.label);
                calibration::curve(&mut scene, &frame, &self.predictor.calibration);
            }
        }
        if pose.commas {
            scene.shapes.iter_mut().for_each(swap_marks);
        }
        Ok(scene)
    }
}

/// Turns a tick's 12,000.5 into 12.000,5.
fn swap_marks(shape: &mut Shape) {
    if let Shape::Text(_, text, font) = shape
        && font.size == Font::TICK.size
        && text.chars().all(|c| c.is_ascii_digit() || "−.,e".contains(c))
    {
        let swapped = |c| match c {
            '.' => ',',
            ',' => '.',
            other => other,
        };
        *text = text.chars().map(swapped).collect();
    }
}
