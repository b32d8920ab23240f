//! The first weights, chosen so that every seed finds all the branches.
//!
//! The usual small random weights start every component in the same place, and then one often wins
//! all the points. Here the components start apart, and the first layer's units start spread out.

use super::rows::Rows;
use crate::math::lanes::{LANES, Lanes, scalars_mut};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{dot, order, spread};
use crate::model::shape::Shape;

/// The rows that the start is worked out from.
const SAMPLE: usize = 256;

/// `spreads` holds each standardised column's SD.
pub fn parameters(shape: &Shape, rows: &Rows, spreads: &[f64], seed: u64) -> Vec<Lanes> {
    let mut random = Random::new(seed, Stream::Weights);
    let d = shape.widths[0];
    let widen = |n| rows.row(n).iter().map(|&value| f64::from(value)).collect();
    let sample: Vec<Vec<f64>> = spread(rows.len(), SAMPLE).into_iter().map(widen).collect();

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

    let (head, columns) = (shape.head, shape.widths[last] + 1);
    let start = all.len() - head.outputs() * columns;
    let mut set_bias = |output: usize, value| all[start + (output + 1) * columns - 1] = value;
    let direction = branching_direction(&sample, d, &mut random);
    let ranked = order(&sample.iter().map(|row| dot(&direction, &row[d..])).collect::<Vec<f64>>());
    for i in 0..head.components {
        // Component i starts at the mean of the i-th slice of the targets along that direction.
        let from = i * ranked.len() / head.components;
        let slice = &ranked[from..((i + 1) * ranked.len() / head.components).max(from + 1)];
        for k in 0..head.targets {
            let sum: f64 = slice.iter().map(|&n| sample[n][d + k]).sum();
            set_bias(head.mu(i, k), sum / slice.len() as f64);
            set_bias(head.sigma(i, k), -0.5 * (head.components as f64).ln());
        }
    }

    let mut lanes = vec![Lanes::ZERO; all.len().div_ceil(LANES)];
    scalars_mut(&mut lanes).iter_mut().zip(all).for_each(|(slot, value)| *slot = value as f32);
    lanes
}

/// The direction in which the targets of neighbouring inputs differ most. Branches lie apart along it.
fn branching_direction(sample: &[Vec<f64>], d: usize, random: &mut Random) -> Vec<f64> {
    let c = sample[0].len() - d;
    if c == 1 {
        return vec![1.0];
    }
    let gap_to_neighbour = |n: usize| {
        let distance =
            |m: usize| (0..d).map(|k| (sample[n][k] - sample[m][k]).powi(2)).sum::<f64>();
        let others = (0..sample.len()).filter(|&m| m != n).map(|m| (distance(m), m));
        let (_, nearest) =
            others.fold((f64::MAX, n), |best, next| if next.0 < best.0 { next } else { best });
        (d..d + c).map(|k| sample[n][k] - sample[nearest][k]).collect()
    };
    let gaps: Vec<Vec<f64>> = (0..sample.len()).map(gap_to_neighbour).collect();
    // Power iteration finds the gaps' first principal axis.
    let mut direction: Vec<f64> = (0..c).map(|_| random.normal()).collect();
    for _ in 0..20 {
        let along: Vec<f64> = gaps.iter().map(|gap| dot(gap, &direction)).collect();
        let next: Vec<f64> =
            (0..c).map(|k| gaps.iter().zip(&along).map(|(gap, a)| a * gap[k]).sum()).collect();
        let length = dot(&next, &next).sqrt().max(f64::MIN_POSITIVE);
        direction = next.iter().map(|value| value / length).collect();
    }
    direction
}
