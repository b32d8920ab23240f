//! A rival's training loop. It is the mixture's, with no history and no notices.

use super::{Method, Rival, flow};
use crate::data::Data;
use crate::math::lanes::{LANES, Lanes, scalars_mut};
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;
use crate::model::options::ResolvedOptions;
use crate::train::batches::{Batches, total_steps};
use crate::train::initial;
use crate::train::optimizer::{Updater, learning_rate};
use crate::train::rows::Rows;

/// A flow has three inputs where the others have one. Its first units start this much steeper, and so as steep as theirs.
const SHARPNESS: f32 = 3.0;

#[derive(Clone)]
pub struct Training {
    pub rival: Rival,
    pub step: u64,
    pub total_steps: u64,
    batches: Batches,
    gradient: Vec<Lanes>,
    updater: Updater,
    /// For a flow's noise and times.
    random: Random,
}

impl Training {
    pub fn new(method: Method, data: &Data, of_mixture: &ResolvedOptions) -> Result<Self> {
        let mut rival = Rival::new(method, data, of_mixture)?;
        let Rival { options, shape, scaling, spreads, .. } = &rival;
        let (d, mut random) = (data.x.ncols(), Random::new(options.seed, Stream::Samples));
        let [rows, _] = Rows::split(data, scaling, options);
        let batches = Batches::new(rows, options, spreads, d);
        let (mut sample, mut spreads) = (initial::sample(&batches.rows), spreads.clone());
        if method == Method::Flow {
            // The first units are spread over the targets, in the place of u, and over the times.
            for row in &mut sample {
                row.push(flow::clock(random.uniform(0.0, 1.0)));
                row.extend(vec![0.0; data.t.ncols()]);
            }
            spreads.splice(d.., vec![1.0; data.t.ncols() + 1]);
        }
        let total_steps = total_steps(data.points(), options);
        let updater = Updater::new(shape, options, total_steps);
        rival.weights = initial::parameters(shape, &sample, &spreads, options.seed);
        if method == Method::Flow {
            let first_layer = &mut scalars_mut(&mut rival.weights)
                [..(rival.shape.widths[0] + 1) * rival.shape.widths[1]];
            first_layer.iter_mut().for_each(|weight| *weight *= SHARPNESS);
        }
        let gradient = vec![Lanes::ZERO; LANES * rival.weights.len()];
        Ok(Self { rival, step: 0, total_steps, batches, gradient, updater, random })
    }

    /// Trains on as far as this step.
    pub fn advance(&mut self, to: u64) {
        let Self { rival, step, total_steps, batches, gradient, updater, random } = self;
        let Rival { method, options, scaling, weights, kernel, .. } = rival;
        let sizes = [scaling.x.mean.len(), scaling.t.mean.len()];
        while *step < to.min(*total_steps) {
            let batch = batches.draw(*step);
            batches.loss_and_gradient(
                &batch,
                kernel.get_mut(),
                weights,
                gradient,
                &mut |columns| {
                    if *method == Method::Flow {
                        flow::pose(columns, sizes, random);
                    }
                },
            );
            let rate = learning_rate(options, *step, *total_steps);
            updater.update(weights, gradient, batch.len(), rate as f32);
            *step += 1;
        }
    }
}
