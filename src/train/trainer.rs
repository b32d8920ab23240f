//! The training loop, one step at a time.

use std::f64::consts::PI;
use std::fmt;

use ndarray::Array2;
use serde::Serialize;

use super::adam::Adam;
use super::diagnosis;
use super::monitor::{Checkpoint, Monitor};
use super::rows::{Noise, Rows};
use super::{defaults, holdout, initial, residuals};
use crate::data::Data;
use crate::error::Result;
use crate::math::lanes::{LANES, Lanes, scalars};
use crate::model::Model;
use crate::model::kernel::{Kernel, Objective};
use crate::model::network::Network;
use crate::model::options::{Loss, Options, ResolvedOptions, Schedule};
use crate::model::scaling::Scaling;
use crate::model::shape::Shape;
use crate::notice::{Finding, Notice};

/// The most training points that a checkpoint or a diagnosis looks at.
const SAMPLE: usize = 1024;

/// Where a run stands. Losses are in the data's own units: nats, or a mean squared error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Progress {
    /// The number of Adam updates so far, each on one batch.
    pub step: u64,
    /// The number of updates in the whole run.
    pub total_steps: u64,
    /// The number of completed passes over the training points.
    pub epoch: u64,
    /// The loss on recent batches, and at the end that of the weights that are kept.
    pub loss: f64,
    /// The loss on the held-out points when it was last measured, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_loss: Option<f64>,
    /// Whether the run has ended.
    pub done: bool,
}

/// The number of updates in a run on this many points.
pub(super) fn total_steps(points: usize, options: &ResolvedOptions) -> u64 {
    let training = points - holdout::count(points, options.validation);
    options.epochs * (training as u64).div_ceil(options.batch_size)
}

/// Trains one network step by step. It has no clock, so the options alone decide the result.
///
/// Options that are left out follow from the data's size. [`fit`](crate::fit) also tries a few.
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
    shape: Shape,
    scaling: Scaling,
    learner: Learner,
    adam: Adam,
    noise: Noise,
    gradient: Vec<Lanes>,
    monitor: Monitor,
    progress: Progress,
    has_diverged: bool,
    /// Some training points in the user's units, and what there is to say about the data.
    sample: Data,
    data_findings: Vec<Finding>,
    is_watched: bool,
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Trainer");
        fields.field("options", &self.options).field("progress", &self.progress);
        fields.finish_non_exhaustive()
    }
}

/// A network with the points that it is measured on.
struct Learner {
    kernel: Kernel,
    weights: Vec<Lanes>,
    training: Rows,
    held_out: Rows,
    /// Added to the kernel's mean loss, this gives it in the user's units.
    loss_offset: f64,
}

impl Learner {
    fn measure(&mut self, step: u64) -> Checkpoint {
        let mut loss = |rows: &Rows, count: usize| {
            rows.run(0..count, &mut self.kernel, scalars(&self.weights), None) / count as f64
                + self.loss_offset
        };
        let held_out_loss =
            (self.held_out.len() > 0).then(|| loss(&self.held_out, self.held_out.len()));
        Checkpoint {
            step,
            loss: loss(&self.training, self.training.len().min(SAMPLE)),
            held_out_loss,
        }
    }
}

impl Trainer {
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

    fn start(
        data: &Data,
        options: Options,
        fresh: Option<&Data>,
        is_watched: bool,
    ) -> Result<Self> {
        let options = defaults::resolve(data, options)?;
        let (d, c) = (data.x.ncols(), data.t.ncols());
        let shape = Shape::new(d, c, &options)?;
        let (scaling, spreads) = Scaling::of(data, options.covariance);
        let [mut training, mut held_out] = Rows::split(data, &scaling, &options);
        let has_validation = held_out.len() > 0;
        if let Some(fresh) = fresh.filter(|_| !has_validation) {
            [held_out, _] = Rows::split(fresh, &scaling, &options);
        }
        let mut noise = Noise::new(options.seed, options.jitter, &spreads, d);
        // Checkpoints read the first rows, which must be a fair sample even of a sorted file.
        training.draw(0..training.len().min(SAMPLE), &mut noise.random);

        let variances: Vec<f64> = scaling.t.scale.iter().map(|scale| scale * scale).collect();
        // The slack is how much worse than at the start a loss may be and still count as sound.
        let (slack, loss_offset, objective) = match options.loss {
            Loss::Likelihood => (
                3.0 * c as f64,
                scaling.log_volume(),
                Objective::likelihood(shape.head, options.min_sigma as f32),
            ),
            Loss::SquaredError => (
                20.0 * variances.iter().sum::<f64>(),
                0.0,
                Objective::squared_error(shape.head, variances),
            ),
        };
        let weights = initial::parameters(&shape, &training, &spreads, options.seed);
        let total_steps = total_steps(data.points(), &options);
        let mut learner = Learner {
            kernel: Kernel::new(&shape, objective),
            weights,
            training,
            held_out,
            loss_offset,
        };
        let start = learner.measure(0);
        // Heavy jitter raises every batch's loss, by about its variance.
        let ceiling = start.loss + slack * (1.0 + options.jitter.t.powi(2));

        Ok(Self {
            adam: Adam::new(&shape, options.weight_decay as f32),
            gradient: vec![Lanes::ZERO; LANES * learner.weights.len()],
            monitor: Monitor::new(start, &learner.weights, ceiling, has_validation),
            progress: Progress {
                step: 0,
                total_steps,
                epoch: 0,
                loss: start.loss,
                validation_loss: start.held_out_loss,
                done: false,
            },
            has_diverged: false,
            sample: data.subset(&holdout::sample(data.points(), &options, false, SAMPLE)),
            data_findings: if is_watched {
                diagnosis::of_data(data, &spreads, &options)
            } else {
                Vec::new()
            },
            is_watched,
            options,
            shape,
            scaling,
            learner,
            noise,
        })
    }

    /// Makes up to `count` Adam updates, each on one batch. `step(0)` only reports.
    pub fn step(&mut self, count: u64) -> Progress {
        for _ in 0..count {
            if self.progress.done {
                break;
            }
            self.has_diverged = !(self.update() && self.check());
            if self.has_diverged || self.progress.step == self.progress.total_steps {
                self.finish();
            }
        }
        self.progress
    }

    /// The model as it is now. Once the run is done, it has the weights that were kept.
    pub fn model(&self) -> Model {
        let mut weights = scalars(&self.learner.weights).iter().map(|&w| f64::from(w));
        let mut next = || weights.next().expect("there is a weight for each parameter");
        let mut network = Network {
            layers: self
                .shape
                .layers()
                .map(|size| Array2::from_shape_simple_fn(size, &mut next))
                .collect(),
            head: self.shape.head,
            scaling: self.scaling.clone(),
            min_sigma: self.options.min_sigma,
        };
        let (options, mut findings) = (self.options.clone(), self.data_findings.clone());
        if options.loss == Loss::SquaredError {
            residuals::set_spread(&mut network, &self.sample);
        }
        if self.has_diverged {
            let (step, learning_rate) = (self.progress.step, options.learning_rate);
            findings.insert(0, Finding::Diverged { step, learning_rate });
        } else if self.is_watched && self.progress.done && options.loss == Loss::Likelihood {
            let kept = self.monitor.kept_at;
            findings.extend(diagnosis::of_fit(
                &network,
                &self.sample,
                options.learning_rate,
                self.history(),
                kept,
            ));
        }
        Model {
            network,
            options,
            x_names: self.sample.x_names.clone(),
            t_names: self.sample.t_names.clone(),
            notices: findings.into_iter().map(Notice::from).collect(),
        }
    }

    pub(crate) fn history(&self) -> &[Checkpoint] {
        &self.monitor.history
    }

    /// One update. Gives `false` if the run has diverged.
    fn update(&mut self) -> bool {
        let Learner { kernel, weights, training, loss_offset, .. } = &mut self.learner;
        let Progress { step, total_steps, .. } = self.progress;
        // An epoch's batches are as equal as can be: a tiny last one would give a wild gradient.
        let (n, batches) = (training.len() as u64, total_steps / self.options.epochs);
        let edge = |batch: u64| (batch * n / batches) as usize;
        let batch = edge(step % batches)..edge(step % batches + 1);
        let size = batch.len();
        if batches > 1 {
            training.draw(batch.clone(), &mut self.noise.random);
        }
        let learning = Some((&mut self.gradient[..], &mut self.noise));
        let loss =
            training.run(batch, kernel, scalars(weights), learning) / size as f64 + *loss_offset;

        let rate = self.options.learning_rate
            * match self.options.schedule {
                Schedule::Cosine => 0.5 + 0.5 * libm::cos(PI * step as f64 / total_steps as f64),
                Schedule::Constant => 1.0,
            };
        if self.monitor.has_diverged(loss)
            || !self.adam.update(weights, &mut self.gradient, size, rate as f32)
        {
            return false;
        }
        self.progress.step += 1;
        self.progress.epoch = self.progress.step / batches;
        self.progress.loss += (loss - self.progress.loss) / batches.min(32).min(step + 1) as f64;
        // Only an absurd learning rate can overflow a weight in one update.
        rate < 1e6 || scalars(weights).iter().all(|w| w.is_finite())
    }

    /// Measures the run if that is due. Gives `false` if it has diverged.
    fn check(&mut self) -> bool {
        let Progress { step, total_steps, .. } = self.progress;
        if step < total_steps && !(self.is_watched && self.monitor.is_due(step, total_steps)) {
            return true;
        }
        let now = self.learner.measure(step);
        if !now.loss.is_finite() || now.held_out_loss.is_some_and(|loss| !loss.is_finite()) {
            return false;
        }
        self.monitor.record(now, &self.learner.weights);
        self.progress.validation_loss = now.held_out_loss;
        step < total_steps || self.monitor.is_sound(now.loss)
    }

    fn finish(&mut self) {
        self.learner.weights.copy_from_slice(&self.monitor.kept);
        let Checkpoint { loss, held_out_loss, .. } = self.monitor.kept_at;
        self.progress =
            Progress { loss, validation_loss: held_out_loss, done: true, ..self.progress };
    }
}
