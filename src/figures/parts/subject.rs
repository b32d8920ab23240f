//! What a figure shows: some data, and the runs that are learning it.

use std::cell::{OnceCell, RefCell};

use ndarray::{Array2, ArrayView1};

use super::conditional::{Conditional, Tabulated};
use super::entrant::{Lineup, Standing};
use super::simulation::Simulation;
use super::slices::rounded;
use super::tally::Tally;
use super::truth::Truth;
use super::view::View;
use super::writer::Page;
use crate::data::scale::Scale;
use crate::data::{Data, Example};
use crate::error::{Error, Result};
use crate::formula::Formula;
use crate::math::outliers::inliers;
use crate::math::statistics::{argmax, quantile, sorted, spread};
use crate::model::Model;
use crate::model::head::Head;
use crate::model::options::ResolvedOptions;
use crate::model::scaling::{Scaling, Units};
use crate::phrase;
use crate::plot::frame::{Range, extent, steps};
use crate::rivals::{Method, Rival};
use crate::train::holdout;
use crate::train::monitor::Checkpoint;

/// More points than this would only be a darker cloud, and slower to draw.
const MOST_POINTS: usize = 2500;
/// Enough held-out points to know a share to within about 3%.
const MOST_HELD_OUT: usize = 1000;
/// Joint coverage takes many draws for each point, and has to fit in one frame.
const JOINT_POINTS: usize = 400;
/// Another's model is asked at this many even steps, besides the points that are drawn.
const KNOTS: usize = 501;

/// The share of their range by which the axes of x and of t reach beyond the points.
const MARGINS: [f64; 2] = [0.015, 0.06];

/// Where one input's values lie.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
pub struct Landmarks {
    low: f64,
    high: f64,
    median: f64,
    /// Its value at the point that is nearest to all the medians.
    typical: f64,
    /// Its quantiles at 0.2, 0.5 and 0.8, as round as their tags write them.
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
    pub truth: Truth,
    /// What the pen has written.
    pub page: RefCell<Page>,
    /// The range of each input's axis, and of each target's.
    pub x_ranges: Vec<Range>,
    pub t_ranges: Vec<Range>,
    /// The main run, then those that it is compared with.
    runs: Vec<Run>,
    /// Those that are no mixtures.
    pub rivals: Vec<Rival>,
    /// What the race and the arm have worked out about them.
    pub tally: RefCell<Tally>,
    pub misses: RefCell<Option<(Lineup, Vec<Standing>)>>,
    /// An author's own model, which is shown in place of the runs, with its loss on the data.
    given: Option<(Box<dyn Conditional>, f64)>,
    fresh: Option<Data>,
    coverage: OnceCell<Option<(usize, [f64; 2])>>,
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
            x_ranges: ranges(&points.x, MARGINS[0]),
            t_ranges: ranges(&points.t, MARGINS[1]),
            data,
            points,
            example: None,
            truth: Truth::Unknown,
            page: RefCell::default(),
            given: None,
            coverage: OnceCell::new(),
            runs: Vec::new(),
            rivals: Vec::new(),
            tally: RefCell::default(),
            misses: RefCell::default(),
            fresh: None,
            held_out: OnceCell::new(),
            best_loss: OnceCell::new(),
        }
    }

    /// An example, with more of its points that no run trains on.
    pub fn of_example(data: Data, example: Example, noise: f64, fresh: Data) -> Result<Self> {
        let subject = match example.formula(noise).filter(|_| example.truth(noise).is_none()) {
            Some(text) => Self::of_formula(data, Formula::new(&text, None, None)?, fresh),
            None => Self {
                truth: example.truth(noise).map_or(Truth::Unknown, Truth::Exact),
                ..Self::with_fresh(data, fresh)
            },
        };
        Ok(Self { example: Some(example), ..subject })
    }

    /// The same for a formula.
    pub fn of_formula(data: Data, formula: Formula, fresh: Data) -> Self {
        let truth = Truth::Simulated(Box::new(Simulation::new(formula, &fresh)));
        Self { truth, ..Self::with_fresh(data, fresh) }
    }

    /// The fresh points set the axes, which so stay put when there are few points, or new ones.
    /// A simulator's outliers are no slips that a reader should see, so they are left beyond the axes.
    fn with_fresh(data: Data, fresh: Data) -> Self {
        let ranges = |values: &Array2<f64>, margin| {
            let range = |column: ArrayView1<f64>| {
                extent(&mut inliers(&sorted(column.to_vec())).iter().copied(), margin)
            };
            values.columns().into_iter().map(range).collect()
        };
        let (x_ranges, t_ranges) = (ranges(&fresh.x, MARGINS[0]), ranges(&fresh.t, MARGINS[1]));
        Self { fresh: Some(fresh), x_ranges, t_ranges, ..Self::new(data) }
    }

    /// No points, and axes that span what the model was trained on.
    pub fn of_model(model: &Model) -> Self {
        let Scaling { x, t, scales, .. } = &model.network.scaling;
        let none = |units: &Units| Array2::zeros((0, units.mean.len()));
        let ranges = |Units { mean, scale }: &Units, sds: f64| {
            let range = |(mean, scale): (&f64, &f64)| {
                extent(&mut [mean - sds * scale, mean + sds * scale].into_iter(), 0.0)
            };
            mean.iter().zip(scale).map(range).collect()
        };
        let data = Data {
            x_names: model.x_names.clone(),
            t_names: model.t_names.clone(),
            ..Data::unchecked(none(x), none(t))
        };
        let known = |scale: &Scale| extent(&mut scale.range.into_iter(), 0.0);
        let x_ranges =
            if scales.is_empty() { ranges(x, 2.0) } else { scales.iter().map(known).collect() };
        Self { x_ranges, t_ranges: ranges(t, 3.0), ..Self::new(data) }
    }

    /// Refuses a view that was made for other data.
    pub fn check_view(&self, view: &View) -> Result<()> {
        let (inputs, targets) = (self.x_ranges.len(), self.t_ranges.len());
        if view.plot_x < inputs && view.plot_t < targets && view.held.len() == inputs {
            return Ok(());
        }
        Err(Error::option("held", view.held.len().to_string(), phrase::number_for_each_input()))
    }

    /// Refuses data that this figure cannot show.
    pub fn check_shape(&self, figure: &str, inputs: usize, targets: usize) -> Result<()> {
        if (self.x_ranges.len(), self.t_ranges.len()) == (inputs, targets) {
            return Ok(());
        }
        let expected = phrase::used_with_dimensions(inputs, targets);
        Err(Error::option("figure", figure, expected))
    }

    /// The same for a figure that is about one example.
    pub fn check_example(&self, figure: &str, example: Example, name: &str) -> Result<()> {
        match self.example == Some(example) {
            true => Ok(()),
            false => Err(Error::option("figure", figure, phrase::used_with_example(name))),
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
        if index == 0 && self.model().is_some_and(|old| old.options != run.model.options) {
            self.page.take();
        }
        self.coverage.take();
        self.given = None;
        self.runs.truncate(index);
        self.runs.push(run);
        self.rivals.clear();
        self.tally.get_mut().outdate();
        self.misses.take();
    }

    /// Adds a rival of the main run, with these weights.
    pub fn add_rival(&mut self, method: Method, weights: &[f32]) -> Result<()> {
        if let Some(model) = self.model() {
            let rival = Rival::new(method, &self.data, &model.options)?;
            self.rivals.push(rival.with_weights(weights));
        }
        Ok(())
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn model(&self) -> Option<&Model> {
        self.runs.first().map(|run| &run.model)
    }

    /// The inputs at which to ask an author's model: those of the data, and any more that the axis shows.
    pub fn knots(&self, axis: Option<Range>) -> Vec<f64> {
        let mut knots = sorted(
            [
                steps(self.span(axis), KNOTS),
                self.span(axis).to_vec(),
                self.points.x.column(0).to_vec(),
            ]
            .concat(),
        );
        knots.dedup();
        knots
    }

    fn span(&self, axis: Option<Range>) -> Range {
        let xs = self.data.x.column(0).into_iter().copied().chain(axis.into_iter().flatten());
        xs.map(|x| [x, x])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap_or(self.x_ranges[0])
    }

    /// Shows the predictions of an author's model, as [`Tabulated::new`] takes them.
    pub fn set_given(&mut self, xs: &[f64], values: &[f64], axis: Option<Range>) -> Result<()> {
        if (self.x_ranges.len(), self.t_ranges.len()) != (1, 1) {
            let expected = phrase::used_with_dimensions(1, 1);
            return Err(Error::argument("predict", phrase::a_function(), expected));
        }
        self.show(Box::new(Tabulated::new(xs, values, self.span(axis))?))
    }

    /// Shows this in place of the runs.
    pub fn show(&mut self, given: Box<dyn Conditional>) -> Result<()> {
        let loss = given
            .judge(&self.data, 0)?
            .iter()
            .map(|[log_p, _]| -log_p / self.data.points() as f64)
            .sum();
        // The points that our run held out may be ones that this model was trained on.
        self.runs.clear();
        self.held_out.take();
        self.coverage.take();
        self.given = Some((given, loss));
        Ok(())
    }

    pub fn given_loss(&self) -> Option<f64> {
        self.given.as_ref().filter(|_| self.data.points() > 0).map(|&(_, loss)| loss)
    }

    /// The model that is shown, whoever made it.
    pub fn shown(&self) -> Option<&dyn Conditional> {
        let given = self.given.as_ref().map(|(given, _)| &**given);
        given.or(self.model().map(|model| model as &dyn Conditional))
    }

    pub fn is_training(&self) -> bool {
        self.runs
            .first()
            .is_some_and(|run| run.history.last().is_some_and(|last| last.step < run.total_steps))
    }

    /// A number of held-out points, and their shares within the finished model's joint 50% and 90% regions.
    pub fn coverage(&self) -> Option<(usize, [f64; 2])> {
        let measure = || {
            let held_out = self.held_out().filter(|_| !self.is_training())?;
            let data = held_out.subset(&spread(held_out.points(), JOINT_POINTS));
            Some((data.points(), self.model()?.network.coverage(&data, 0).ok()?))
        };
        *self.coverage.get_or_init(measure)
    }

    pub fn least_squares(&self) -> Option<&Model> {
        self.runs
            .iter()
            .map(|run| &run.model)
            .find(|model| matches!(model.network.head, Head::LeastSquares(_)))
    }

    /// The first run that predicts a mixture, with options of this kind.
    pub fn mixture_run(&self, is_wanted: &dyn Fn(&ResolvedOptions) -> bool) -> Option<&Run> {
        let is_mixture = |run: &&Run| matches!(run.model.network.head, Head::Mixture(_));
        self.runs.iter().filter(is_mixture).find(|run| is_wanted(&run.model.options))
    }

    /// The run that predicts a single Gaussian.
    pub fn gaussian(&self) -> Option<&Run> {
        self.mixture_run(&|options| options.components == 1)
    }

    pub fn best_loss(&self) -> Option<f64> {
        *self.best_loss.get_or_init(|| self.truth.exact().map(|truth| truth.best_loss()))
    }

    /// Points that the main run does not train on, if there are any.
    pub fn held_out(&self) -> Option<&Data> {
        let split = || {
            let run = self.runs.first().filter(|run| !run.history.is_empty())?;
            let rows = holdout::sample(&self.data, &run.model.options, true, MOST_HELD_OUT);
            (!rows.is_empty()).then(|| self.data.subset(&rows))
        };
        self.held_out.get_or_init(split).as_ref().or(self.fresh.as_ref())
    }

    pub fn landmarks(&self) -> Vec<Landmarks> {
        let observations = &self.fresh.as_ref().unwrap_or(&self.points).x;
        let scales: Vec<Scale> = observations
            .columns()
            .into_iter()
            .filter(|x| !x.is_empty())
            .map(Scale::of_column)
            .collect();
        let nearness = |x: ArrayView1<f64>| {
            -x.iter().zip(&scales).map(|(&x, scale)| scale.squashed(x).powi(2)).sum::<f64>()
        };
        let typical = argmax(&observations.outer_iter().map(nearness).collect::<Vec<f64>>());
        let of_column = |k: usize| {
            let [low, high] = self.x_ranges[k];
            let values = sorted(self.points.x.column(k).to_vec());
            let at = |p| {
                if values.is_empty() { low + p * (high - low) } else { quantile(&values, p) }
            };
            // A value that many points have exactly is a place of its own.
            let round = |x: f64| match values.iter().filter(|&&other| other == x).count() {
                ..=1 => rounded(x, [low, high]),
                _ => x,
            };
            Landmarks {
                typical: observations.get([typical, k]).copied().unwrap_or(at(0.5)),
                low: at(0.0),
                high: at(1.0),
                median: at(0.5),
                slices: [0.2, 0.5, 0.8].map(at).map(round),
            }
        };
        (0..self.points.x.ncols()).map(of_column).collect()
    }
}
