//! What a figure shows: some data, and the runs that are learning it.

use std::cell::OnceCell;

use ndarray::Array2;

use crate::data::truth::Truth;
use crate::data::{Data, Example};
use crate::error::{Error, Result};
use crate::math::statistics::{quantile, sorted, spread};
use crate::model::Model;
use crate::model::options::{Loss, ResolvedOptions};
use crate::model::scaling::{Scaling, Units};
use crate::plot::frame::{Range, extent};
use crate::train::holdout;
use crate::train::monitor::Checkpoint;
use crate::words::phrase;

/// More points than this would only be a darker cloud, and slower to draw.
const MOST_POINTS: usize = 2500;
/// Enough held-out points to know a share to within about 3%.
const MOST_HELD_OUT: usize = 1000;

/// Where one input's values lie.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
pub struct Landmarks {
    low: f64,
    high: f64,
    median: f64,
    /// Its quantiles at 0.2, 0.5 and 0.8.
    slices: [f64; 3],
}

pub struct Run {
    pub model: Model,
    pub history: Vec<Checkpoint>,
    pub total_steps: u64,
    /// Of these weights, which once the run is done need not be the last in its history.
    pub held_out_loss: Option<f64>,
}

pub struct Subject {
    pub data: Data,
    /// The points that are drawn.
    pub points: Data,
    pub example: Option<Example>,
    pub truth: Option<Truth>,
    /// The range of each input's axis, and of each target's.
    pub x_ranges: Vec<Range>,
    pub t_ranges: Vec<Range>,
    /// The main run, then those that it is compared with.
    runs: Vec<Run>,
    fresh: Option<Data>,
    held_out: OnceCell<Option<Data>>,
    best_loss: OnceCell<Option<f64>>,
}

impl Subject {
    pub fn new(data: Data) -> Self {
        let points = data.subset(&spread(data.points(), MOST_POINTS));
        let ranges = |values: &Array2<f64>, margin| {
            (0..values.ncols())
                .map(|k| extent(&mut values.column(k).iter().copied(), margin))
                .collect()
        };
        Self {
            x_ranges: ranges(&points.x, 0.015),
            t_ranges: ranges(&points.t, 0.06),
            data,
            points,
            example: None,
            truth: None,
            runs: Vec::new(),
            fresh: None,
            held_out: OnceCell::new(),
            best_loss: OnceCell::new(),
        }
    }

    /// An example, with more of its points that no run trains on.
    pub fn of_example(data: Data, example: Example, noise: f64, fresh: Data) -> Self {
        // The fresh points set the axes, which so stay put when there are few points, or new ones.
        let Self { x_ranges, t_ranges, .. } = Self::new(fresh.clone());
        let truth = example.truth(noise);
        Self {
            example: Some(example),
            truth,
            fresh: Some(fresh),
            x_ranges,
            t_ranges,
            ..Self::new(data)
        }
    }

    /// No points, and axes that span what the model was trained on.
    pub fn of_model(model: &Model) -> Self {
        let Scaling { x, t } = &model.network.scaling;
        let none = |units: &Units| Array2::zeros((0, units.mean.len()));
        let ranges = |Units { mean, scale }: &Units, sds: f64| {
            let range = |(mean, scale): (&f64, &f64)| {
                extent(&mut [mean - sds * scale, mean + sds * scale].into_iter(), 0.0)
            };
            mean.iter().zip(scale).map(range).collect()
        };
        let data = Data {
            x: none(x),
            t: none(t),
            x_names: model.x_names.clone(),
            t_names: model.t_names.clone(),
            ignored: Vec::new(),
        };
        Self { x_ranges: ranges(x, 2.0), t_ranges: ranges(t, 3.0), ..Self::new(data) }
    }

    /// Refuses data that this figure cannot show.
    pub fn check_shape(&self, figure: &str, inputs: usize, targets: usize) -> Result<()> {
        if (self.x_ranges.len(), self.t_ranges.len()) == (inputs, targets) {
            return Ok(());
        }
        let expected = phrase!("used with {}-dimensional x and {}-dimensional t", inputs, targets);
        Err(Error::option("figure", figure, expected))
    }

    /// The same for a figure that is about one example.
    pub fn check_example(&self, figure: &str, example: Example, name: &str) -> Result<()> {
        match self.example == Some(example) {
            true => Ok(()),
            false => {
                Err(Error::option("figure", figure, phrase!("used with the example {}", name)))
            }
        }
    }

    /// Sets run `index`, and drops the later ones.
    pub fn set_run(&mut self, index: usize, run: Run) {
        let split = |run: &Run| {
            (run.model.options.seed, run.model.options.validation, run.history.is_empty())
        };
        if index == 0 && self.runs.first().map(split) != Some(split(&run)) {
            self.held_out.take();
        }
        self.runs.truncate(index);
        self.runs.push(run);
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn model(&self) -> Option<&Model> {
        self.runs.first().map(|run| &run.model)
    }

    pub fn least_squares(&self) -> Option<&Model> {
        self.runs
            .iter()
            .map(|run| &run.model)
            .find(|model| model.options.loss == Loss::SquaredError)
    }

    /// The first run that predicts a mixture, with options of this kind.
    pub fn mixture_run(&self, is_wanted: &dyn Fn(&ResolvedOptions) -> bool) -> Option<&Run> {
        let suits =
            |options: &ResolvedOptions| options.loss == Loss::Likelihood && is_wanted(options);
        self.runs.iter().find(|run| suits(&run.model.options))
    }

    /// The run that predicts a single Gaussian.
    pub fn gaussian(&self) -> Option<&Run> {
        self.mixture_run(&|options| options.components == 1)
    }

    pub fn best_loss(&self) -> Option<f64> {
        *self.best_loss.get_or_init(|| self.truth.map(Truth::best_loss))
    }

    /// Points that the main run does not train on, if there are any.
    pub fn held_out(&self) -> Option<&Data> {
        let split = || {
            let run = self.runs.first().filter(|run| !run.history.is_empty())?;
            let rows = holdout::sample(self.data.points(), &run.model.options, true, MOST_HELD_OUT);
            (!rows.is_empty()).then(|| self.data.subset(&rows))
        };
        self.held_out.get_or_init(split).as_ref().or(self.fresh.as_ref())
    }

    pub fn landmarks(&self) -> Vec<Landmarks> {
        let of_column = |k: usize| {
            let [low, high] = self.x_ranges[k];
            let values = sorted(self.points.x.column(k).to_vec());
            let at = |p| {
                if values.is_empty() { low + p * (high - low) } else { quantile(&values, p) }
            };
            Landmarks {
                low: at(0.0),
                high: at(1.0),
                median: at(0.5),
                slices: [0.2, 0.5, 0.8].map(at),
            }
        };
        (0..self.points.x.ncols()).map(of_column).collect()
    }
}
