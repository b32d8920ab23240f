//! The first weights, chosen so that every seed finds all the branches.
//!
//! The first layer's units start spread over the data, and the head chooses the last layer's biases.

use super::rows::Rows;
use crate::math::lanes::{Lanes, to_lanes};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{dot, evenly_spaced};
use crate::model::shape::Shape;

/// The rows that the start is worked out from.
const SAMPLE: usize = 256;

pub fn sample(rows: &Rows) -> Vec<Vec<f64>> {
    let widen = |n| rows.row(n).iter().map(|&value| f64::from(value)).collect();
    evenly_spaced(rows.len(), SAMPLE).into_iter().map(widen).collect()
}

/// `spreads` holds each standardised input's SD.
pub fn parameters(shape: &Shape, sample: &[Vec<f64>], spreads: &[f64], seed: u64) -> Vec<Lanes> {
    let mut random = Random::new(seed, Stream::Weights);
    let d = shape.widths[0];

    let mut all: Vec<f64> = Vec::with_capacity(shape.parameters());
    let last = shape.layers().len() - 1;
    for (depth, (units, columns)) in shape.layers().enumerate() {
        let fan_in = (columns - 1) as f64;
        let sd = match depth {
            // Near-zero output weights let the biases set the first mixture.
            _ if depth == last => 0.01,
            0 => 1.5 / fan_in,
            _ => 1.0 / fan_in.sqrt(),
        };
        for unit in 0..units {
            // A constant input gets no weight, and then no gradient, so the model ignores it.
            let weight =
                |i| if depth == 0 && spreads[i] == 0.0 { 0.0 } else { sd * random.normal() };
            let weights: Vec<f64> = (0..columns - 1).map(weight).collect();
            let mut bias = 0.0;
            if depth == 0 && depth < last {
                // Each unit's transition passes through a point of the data.
                let point = &sample[(unit * sample.len() + random.below(sample.len())) / units];
                bias = -dot(&weights, point);
            }
            all.extend(weights);
            all.push(bias);
        }
    }

    let (biases, columns) =
        (shape.head.first_biases(sample, d, &mut random), shape.widths[last] + 1);
    let start = all.len() - biases.len() * columns;
    for (output, bias) in all[start..].chunks_mut(columns).zip(biases) {
        output[columns - 1] = bias;
    }

    shape.unused_weights().into_iter().for_each(|weights| all[weights].fill(0.0));

    to_lanes(all)
}
