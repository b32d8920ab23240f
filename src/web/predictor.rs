//! Predictors and their predictions.
//!
//! A prediction lives in JavaScript as one array, so there is nothing to free: the support and the link
//! in eleven numbers, and then α, μ and σ for each component.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::mixture::{SeedOptions, check_draws};
use super::table::Columns;
use super::{give, options};
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::mixture::Marginal;
use crate::tables::predictor::Predictor;
use crate::tables::predictor::options::Kind;
use crate::tables::predictor::prediction::Prediction;
use crate::tables::predictor::prediction::score::Score;
use crate::tables::predictor::prediction::target::{Link, PointMass, Support, Target};

#[derive(Serialize, Tsify)]
pub struct InputSummary {
    name: String,
    kind: Kind,
    /// The held-out log-likelihood, in nats a row, that is lost when this input is shuffled.
    importance: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PredictorSummary {
    target: String,
    weight: Option<String>,
    inputs: Vec<InputSummary>,
    support: Support,
    held_out: Score,
    baseline: Score,
    notices: Vec<Notice>,
}

#[wasm_bindgen]
pub struct OpenPredictor(pub(super) Predictor);

/// Some rows' predictions, one after the other.
#[wasm_bindgen(getter_with_clone)]
pub struct Predictions {
    pub packed: Vec<f64>,
    /// Where each ends.
    pub ends: Vec<u32>,
    notices: Vec<(usize, Notice)>,
}

/// Each notice after its row.
#[derive(Serialize, Tsify)]
pub struct RowNotices(Vec<(usize, Notice)>);

#[wasm_bindgen]
impl Predictions {
    pub fn notices(&mut self) -> Ts<RowNotices> {
        give(&RowNotices(std::mem::take(&mut self.notices)))
    }
}

#[wasm_bindgen]
impl OpenPredictor {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str) -> Result<Self> {
        Predictor::from_json(file).map(Self)
    }

    pub fn summary(&self) -> Ts<PredictorSummary> {
        let predictor = &self.0;
        let inputs = predictor.inputs().iter();
        give(&PredictorSummary {
            target: predictor.target().to_owned(),
            weight: predictor.weight.clone(),
            inputs: inputs
                .map(|input| InputSummary {
                    name: input.name.clone(),
                    kind: input.kind(),
                    importance: input.importance,
                })
                .collect(),
            support: predictor.support(),
            held_out: predictor.held_out(),
            baseline: predictor.baseline(),
            notices: predictor.notices().to_vec(),
        })
    }

    pub fn predict(&self, columns: Columns) -> Result<Predictions> {
        let (table, mut all) = (
            columns.table()?,
            Predictions { packed: Vec::new(), ends: Vec::new(), notices: Vec::new() },
        );
        Predictor::check_rows(table.row_count())?;
        self.0.for_each_prediction(&table, &mut |n, prediction| {
            pack(&prediction, &mut all.packed);
            all.ends.push(all.packed.len() as u32);
            all.notices.extend(prediction.notices.into_iter().map(|notice| (n, notice)));
        })?;
        Ok(all)
    }

    pub fn score(&self, columns: Columns) -> Result<Ts<Score>> {
        Ok(give(&self.0.score(&columns.table()?)?))
    }
}

fn pack(Prediction { latent, target, .. }: &Prediction, packed: &mut Vec<f64>) {
    let Target { support, link, knee, step, nearest, point_mass } = target;
    packed.extend(support.bounds());
    packed.extend(nearest.map(|value| value.unwrap_or(f64::NAN)));
    packed.extend(point_mass.map_or([0.0; 2], |PointMass { value, width }| [value, width]));
    packed.extend([*step, *knee]);
    packed.extend(match *link {
        Link::Identity => [0.0; 3],
        Link::Log(origin) => [1.0, origin, 0.0],
        Link::Logit(low, high) => [2.0, low, high],
        Link::Asinh(center, scale) => [3.0, center, scale],
        Link::MirroredLog(origin) => [4.0, origin, 0.0],
    });
    packed.extend(
        latent
            .whole
            .components
            .iter()
            .flat_map(|component| [component.alpha, component.mu, component.sigma]),
    );
}

#[wasm_bindgen]
pub struct OpenPrediction(Prediction);

#[wasm_bindgen]
impl OpenPrediction {
    #[wasm_bindgen(constructor)]
    pub fn new(packed: &[f64]) -> Self {
        let (&[lower, upper, low, high, value, width, step, knee, link, a, b], components) =
            packed.split_first_chunk().expect("Rust packed it");
        let [lower, upper, low, high] =
            [lower, upper, low, high].map(|t| t.is_finite().then_some(t));
        let link = [
            Link::Identity,
            Link::Log(a),
            Link::Logit(a, b),
            Link::Asinh(a, b),
            Link::MirroredLog(a),
        ][link as usize];
        let latent = Marginal::new(
            components.as_chunks().0.iter().map(|&[alpha, mu, sigma]| (alpha, mu, sigma)),
        );
        let support = Support { lower, upper, whole: step > 0.0 && step.fract() == 0.0 };
        let point_mass = (width > 0.0).then_some(PointMass { value, width });
        Self(Prediction::new(
            latent,
            Target { support, link, knee, step, nearest: [low, high], point_mass },
        ))
    }

    #[wasm_bindgen(js_name = logLikelihood)]
    pub fn log_likelihood(&self, t: f64) -> Result<f64> {
        self.0.log_likelihood(t)
    }

    pub fn cdf(&self, t: f64) -> Result<f64> {
        self.0.cdf(t)
    }

    pub fn quantile(&self, p: f64) -> Result<f64> {
        self.0.quantile(p)
    }

    pub fn mean(&self) -> f64 {
        self.0.mean()
    }

    pub fn modes(&self) -> Vec<f64> {
        self.0.modes()
    }

    pub fn regions(&self, probability: f64) -> Result<Vec<f64>> {
        Ok(self.0.regions(probability)?.into_flattened())
    }

    pub fn sample(&self, count: f64, given: &Ts<SeedOptions>) -> Result<Vec<f64>> {
        check_draws(count)?;
        self.0.sample(count as usize, options(given)?.seed)
    }
}
