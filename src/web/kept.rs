//! The one form in which JavaScript keeps a model, and in which a model crosses between a worker and the page.
//!
//! The network is one array of numbers, which is copied in for each call. That costs less than the forward pass, so
//! there is nothing to free and no cache to fall out of. A model file is written only when a user asks for one.

use js_sys::Object;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{give, matrix, method, take};
use crate::checks::rules::Rules;
use crate::data::domain::{Domain, Relations};
use crate::data::scale::Scale;
use crate::figures::inputs::fit::Trained;
use crate::figures::rivals::Method;
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::model::Model;
use crate::model::head::{Head, MixtureHead};
use crate::model::network::Network;
use crate::model::options::{Options, ResolvedOptions};
use crate::model::scaling::{Scaling, Units};
use crate::train::monitor::Checkpoint;

#[wasm_bindgen(typescript_custom_section)]
const _: &str = r#"
/** A model as JavaScript keeps it, with nothing in wasm's memory. */
export interface Kept { summary: ModelSummary; network: Float64Array; domain: Float64Array }
/** `history` has three numbers for each checkpoint: its step, its loss, and its held-out loss or NaN. */
export interface KeptRun { model: Kept; history: Float64Array; totalSteps: number; heldOutLoss?: number }
export interface KeptRival { method: Method; weights: Float32Array }
/** The main run and those that it is compared with, and then its rivals. */
export interface Networks { runs: KeptRun[]; rivals: KeptRival[] }
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Kept")]
    pub type Kept;
    #[wasm_bindgen(method, getter)]
    fn summary(this: &Kept) -> JsValue;
    #[wasm_bindgen(method, setter)]
    fn set_summary(this: &Kept, summary: JsValue);
    #[wasm_bindgen(method, getter)]
    fn network(this: &Kept) -> Vec<f64>;
    #[wasm_bindgen(method, setter)]
    fn set_network(this: &Kept, network: Vec<f64>);
    #[wasm_bindgen(method, getter)]
    fn domain(this: &Kept) -> Vec<f64>;
    #[wasm_bindgen(method, setter)]
    fn set_domain(this: &Kept, domain: Vec<f64>);

    type KeptRun;
    #[wasm_bindgen(method, getter)]
    fn model(this: &KeptRun) -> Kept;
    #[wasm_bindgen(method, getter)]
    fn history(this: &KeptRun) -> Vec<f64>;
    #[wasm_bindgen(method, getter = totalSteps)]
    fn total_steps(this: &KeptRun) -> f64;
    #[wasm_bindgen(method, getter = heldOutLoss)]
    fn held_out_loss(this: &KeptRun) -> Option<f64>;

    type KeptRival;
    #[wasm_bindgen(method, getter = method)]
    fn name(this: &KeptRival) -> String;
    #[wasm_bindgen(method, getter)]
    fn weights(this: &KeptRival) -> Vec<f32>;

    #[wasm_bindgen(typescript_type = "Networks")]
    pub type Networks;
    #[wasm_bindgen(method, getter)]
    fn runs(this: &Networks) -> Vec<KeptRun>;
    #[wasm_bindgen(method, getter)]
    fn rivals(this: &Networks) -> Vec<KeptRival>;
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    options: ResolvedOptions,
    x_names: Vec<String>,
    t_names: Vec<String>,
    /// An open end is null.
    #[tsify(type = "[number | null, number | null][]")]
    bounds: Vec<[f64; 2]>,
    notices: Vec<Notice>,
}

/// The same as it comes back. The bounds are among the network's numbers too.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ReturnedSummary {
    options: Map<String, Value>,
    x_names: Vec<String>,
    t_names: Vec<String>,
    notices: Vec<Notice>,
}

impl Kept {
    pub(super) fn of(model: Model) -> Self {
        let Model { network, domain, options, x_names, t_names, notices } = model;
        let kept: Self = Object::new().unchecked_into();
        kept.set_network(pack(&network));
        kept.set_domain(pack_domain(&domain));
        let summary = ModelSummary { options, x_names, t_names, bounds: network.bounds, notices };
        kept.set_summary(give(&summary).into());
        kept
    }

    pub(super) fn open(&self) -> Result<Model> {
        let ReturnedSummary { options, x_names, t_names, notices } =
            take(&Ts::<ModelSummary>::new_unchecked(self.summary()))?;
        let options = Options::from_json(&options)?.complete().expect("a summary has every option");
        let network =
            Network { head: Head::new(t_names.len(), &options), ..unpack(&self.network()) };
        let domain = unpack_domain(&self.domain(), x_names.len());
        Ok(Model { network, domain, options, x_names, t_names, notices })
    }
}

impl Networks {
    pub(super) fn open_runs(&self) -> Result<Vec<Trained>> {
        let open = |run: &KeptRun| {
            Ok(Trained {
                model: run.model().open()?,
                history: unpack_history(&run.history()),
                total_steps: run.total_steps() as u64,
                held_out_loss: run.held_out_loss(),
            })
        };
        self.runs().iter().map(open).collect()
    }

    pub(super) fn open_rivals(&self) -> Result<Vec<(Method, Vec<f32>)>> {
        self.rivals().iter().map(|rival| Ok((method(&rival.name())?, rival.weights()))).collect()
    }
}

pub(super) fn pack_history(history: &[Checkpoint]) -> Vec<f64> {
    let numbers = |at: &Checkpoint| [at.step as f64, at.loss, at.held_out_loss.unwrap_or(f64::NAN)];
    history.iter().flat_map(numbers).collect()
}

fn unpack_history(packed: &[f64]) -> Vec<Checkpoint> {
    let checkpoint = |&[step, loss, held_out]: &[f64; 3]| Checkpoint {
        step: step as u64,
        loss,
        held_out_loss: Some(held_out).filter(|loss| !loss.is_nan()),
    };
    packed.as_chunks().0.iter().map(checkpoint).collect()
}

/// The floor under σ and the head's sizes; then the units, the scales, the bounds and each layer, as a matrix after its size.
fn pack(network: &Network) -> Vec<f64> {
    let Network { layers, head, scaling: Scaling { x, t, scales, is_robust }, bounds } = network;
    let head = head.mixture();
    let mut packed = vec![head.min_sigma, f64::from(*is_robust)];
    packed
        .extend([head.components, head.targets, head.sigmas, head.shears].map(|size| size as f64));
    for Units { mean, scale } in [x, t] {
        packed.extend([2.0, mean.len() as f64].iter().chain(mean).chain(scale));
    }
    packed.extend([scales.len() as f64, 6.0]);
    for &Scale { log, knee, center, spread, range: [low, high] } in scales {
        packed.extend([f64::from(log), knee, center, spread, low, high]);
    }
    packed.extend([bounds.len() as f64, 2.0].iter().chain(bounds.as_flattened()));
    for layer in layers {
        packed.extend([layer.nrows() as f64, layer.ncols() as f64].iter().chain(layer));
    }
    packed
}

/// The tolerance, and then the relations' mean and rows, if there are any.
fn pack_domain(Domain { tolerance, relations }: &Domain) -> Vec<f64> {
    let numbers = relations.iter().flat_map(|all| all.mean.iter().chain(all.rows.iter().flatten()));
    [tolerance].into_iter().chain(numbers).copied().collect()
}

pub(super) fn unpack_domain(packed: &[f64], inputs: usize) -> Domain {
    let mut rows = packed[1..].chunks(inputs).map(<[f64]>::to_vec);
    let relations = rows.next().map(|mean| Relations { mean, rows: rows.collect() });
    Domain { tolerance: packed[0], relations }
}

pub(super) fn unpack(packed: &[f64]) -> Network {
    let [components, targets, sigmas, shears] = [2, 3, 4, 5].map(|i| packed[i] as usize);
    let (mut rest, mut matrices) = (&packed[6..], Vec::new());
    while let [rows, columns, after @ ..] = rest {
        let values;
        (values, rest) = after.split_at((rows * columns) as usize);
        matrices.push((values, *columns as usize));
    }
    let [x, t] = [matrices[0], matrices[1]].map(|(values, width)| Units {
        mean: values[..width].to_vec(),
        scale: values[width..].to_vec(),
    });
    let scale = |&[log, knee, center, spread, low, high]: &[f64; 6]| Scale {
        log: log > 0.0,
        knee,
        center,
        spread,
        range: [low, high],
    };
    let scales = matrices[2].0.as_chunks().0.iter().map(scale).collect();
    Network {
        bounds: matrices[3].0.as_chunks().0.to_vec(),
        layers: matrices[4..]
            .iter()
            .map(|&(values, width)| matrix(values.to_vec(), width))
            .collect(),
        head: Head::Mixture(MixtureHead {
            components,
            targets,
            sigmas,
            shears,
            min_sigma: packed[0],
        }),
        scaling: Scaling { x, t, scales, is_robust: packed[1] > 0.0 },
    }
}
