//! The training loop: draw a batch, take the gradient of its loss, and update the weights.
//!
//! `examples/gradient_descent.rs` is the same loop on the plain reference network.

use std::fmt;

use super::annealing::Annealing;
use super::batches::Batches;
use super::export::Export;
use super::monitor::{Monitor, Progress};
use super::optimizer::{Updater, learning_rate};
use super::rows::Rows;
use super::{defaults, initial, line};
use crate::data::Data;
use crate::math::lanes::{LANES, Lanes};
use crate::messages::error::Result;
use crate::model::Model;
use crate::model::kernel::Kernel;
use crate::model::options::{Options, ResolvedOptions};
use crate::model::scaling::Scaling;
use crate::model::shape::Shape;

/// Trains one network step by step. It has no clock, so the options alone decide the result.
///
/// Options that are left out follow from the data's size. [`fit`](crate::fit) searches for better ones.
///
/// ```
/// use mixture_density::{Example, ExampleOptions, Options, Trainer};
///
/// let data = Example::InverseSinusoid.generate(ExampleOptions::default())?;
/// let mut trainer = Trainer::new(&data, Options::new().seed(1))?;
/// while !trainer.step(500).done {
///     println!("{}", trainer.model().nll(&data)?);
/// }
/// # Ok::<(), mixture_density::Error>(())
/// ```
pub struct Trainer {
    options: ResolvedOptions,
    batches: Batches,
    kernel: Kernel,
    weights: Vec<Lanes>,
    gradient: Vec<Lanes>,
    updater: Updater,
    /// Under `closed_form`, the weights that the one step leads to.
    solution: Option<Vec<Lanes>>,
    /// What sets α and σ, in a run that learns only the means.
    annealing: Option<Annealing>,
    monitor: Monitor,
    export: Export,
}

impl Trainer {
    /// Makes up to `count` updates, each on one batch. `step(0)` only reports.
    pub fn step(&mut self, count: u64) -> Progress {
        let Self {
            options,
            batches,
            kernel,
            weights,
            gradient,
            updater,
            solution,
            annealing,
            monitor,
            export,
        } = self;
        for _ in 0..count {
            let Progress { step, total_steps, done: false, .. } = monitor.progress else { break };
            let rate = learning_rate(options, step, total_steps);

            let batch = batches.draw(step);
            let loss = batches.loss_and_gradient(&batch, kernel, weights, gradient, &mut |_| {});
            let is_finite = updater.update(weights, gradient, batch.len(), rate as f32);
            if let Some(solution) = solution {
                weights.copy_from_slice(solution);
            }
            if let Some(annealing) = annealing {
                annealing.impose(weights, (step + 1) as f64 / total_steps as f64, rate);
            }

            monitor.observe(is_finite.then_some(loss), kernel, weights, &batches.rows);
            if monitor.needs_finishing() {
                monitor.finish(kernel, &export.widened(weights, options.widening), &batches.rows);
            }
        }
        monitor.progress
    }

    /// The model as it is now. Once the run is done, it has the weights that were kept.
    pub fn model(&self) -> Model {
        self.export.model(&self.weights, &self.options, &self.monitor)
    }

    /// Checks the options and sets the first weights. The trainer keeps its own copy of the data.
    ///
    /// # Errors
    ///
    /// If an option is out of range, the network is too large, or no fresh seed can be had.
    pub fn new(data: &Data, options: Options) -> Result<Self> {
        Self::watching(data, options, None)
    }

    /// Like `new`, but if nothing is held out, the history shows the loss on `fresh` points instead.
    /// They have no say in the result.
    pub(crate) fn watching(data: &Data, options: Options, fresh: Option<&Data>) -> Result<Self> {
        Self::start(data, options, fresh, true)
    }

    /// Like `new`, for a caller that judges the result itself: there is no history, and there are no notices.
    pub(crate) fn unwatched(data: &Data, options: Options) -> Result<Self> {
        Self::start(data, options, None, false)
    }

    /// Turns a run that has not begun into one of deterministic annealing.
    #[cfg(feature = "web")]
    pub(crate) fn anneal(&mut self) {
        let annealing = Annealing { shape: self.export.shape().clone() };
        annealing.impose(&mut self.weights, 0.0, 0.0);
        self.monitor.start(&mut self.kernel, &self.weights, &self.batches.rows);
        // σ goes on falling after it has become too narrow for the data.
        self.monitor.tolerate_any_rise();
        self.annealing = Some(annealing);
    }

    fn start(
        data: &Data,
        options: Options,
        fresh: Option<&Data>,
        is_watched: bool,
    ) -> Result<Self> {
        let options = defaults::resolve(data, options)?;
        let shape = Shape::new(data.x.ncols(), data.t.ncols(), &options)?;
        let (scaling, spreads) = Scaling::of(data, &options, is_watched);
        let [training, mut held_out] = Rows::split(data, &scaling, &options);
        if let Some(fresh) = fresh.filter(|_| options.validation == 0.0) {
            [held_out, _] = Rows::split(fresh, &scaling, &options);
        }
        let batches = Batches::new(training, &options, &spreads, data.x.ncols());
        let mut kernel = shape.kernel(&scaling.t);
        let weights =
            initial::parameters(&shape, &initial::sample(&batches.rows), &spreads, options.seed);
        let mut monitor =
            Monitor::new(&options, shape.head, &scaling, batches.per_epoch, held_out, is_watched);
        monitor.start(&mut kernel, &weights, &batches.rows);
        Ok(Self {
            updater: Updater::new(&shape, &options, monitor.progress.total_steps),
            gradient: vec![Lanes::ZERO; LANES * weights.len()],
            solution: (options.is_solved())
                .then(|| line::solve(data, shape.head.mixture(), &scaling, &options)),
            annealing: None,
            export: Export::new(data, shape, scaling, &spreads, &options, is_watched),
            options,
            batches,
            kernel,
            weights,
            monitor,
        })
    }

    /// A trainer that goes on from here just as this one will. A kernel keeps nothing between steps, so it gets a new one.
    #[cfg(feature = "web")]
    pub(crate) fn copy(&self) -> Self {
        Self {
            options: self.options.clone(),
            batches: self.batches.clone(),
            kernel: self.export.kernel(),
            weights: self.weights.clone(),
            gradient: self.gradient.clone(),
            updater: self.updater.clone(),
            solution: self.solution.clone(),
            annealing: self.annealing.clone(),
            monitor: self.monitor.clone(),
            export: self.export.clone(),
        }
    }

    #[cfg(feature = "web")]
    pub(crate) fn history(&self) -> &[super::monitor::Checkpoint] {
        &self.monitor.history
    }
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Trainer");
        fields.field("options", &self.options).field("progress", &self.monitor.progress);
        fields.finish_non_exhaustive()
    }
}
