//! The models of a data set at one moment. A new fit takes the place of the old one whole, and so do its caches.

use std::cell::OnceCell;
use std::rc::Rc;

use super::conditional::{Conditional, Tabulated};
use super::dataset::Dataset;
use crate::data::Data;
use crate::figures::plot::frame::Range;
use crate::figures::rivals::{Method, Rival};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::model::Model;
use crate::model::head::Head;
use crate::model::options::ResolvedOptions;
use crate::train::holdout;
use crate::train::monitor::Checkpoint;

/// Enough held-out points to know a share to within about 3%.
const MOST_HELD_OUT: usize = 1000;
/// Joint coverage takes many draws for each point, and has to fit in one frame.
const JOINT_POINTS: usize = 400;

/// A network as far as it has been trained.
pub struct Trained {
    pub model: Model,
    pub history: Vec<Checkpoint>,
    pub total_steps: u64,
    /// Of these weights, which once the run is done need not be the last in its history.
    pub held_out_loss: Option<f64>,
}

pub struct Fit {
    pub data: Rc<Dataset>,
    /// Counts the fits of this data, so that a figure can tell whether what it has kept is out of date.
    pub number: u64,
    /// The main run, and then those that it is compared with.
    runs: Vec<Trained>,
    /// Those that are no mixtures.
    pub rivals: Vec<Rival>,
    /// An author's own model, which is shown in place of any run, with its loss on the data.
    given: Option<(Box<dyn Conditional>, f64)>,
    coverage: OnceCell<Option<(usize, [f64; 2])>>,
    loaded_loss: OnceCell<Option<f64>>,
    /// Finding these takes a pass over all the data, so the fits of one run share them.
    held_out: Rc<OnceCell<Option<Data>>>,
}

impl Fit {
    /// The data, with no model yet.
    pub fn new(data: Dataset) -> Self {
        Self::empty(Rc::new(data), 0)
    }

    fn empty(data: Rc<Dataset>, number: u64) -> Self {
        Self {
            data,
            number,
            runs: Vec::new(),
            rivals: Vec::new(),
            given: None,
            coverage: OnceCell::new(),
            loaded_loss: OnceCell::new(),
            held_out: Rc::default(),
        }
    }

    /// The next fit of the same data: these runs, and the main one's rivals with these weights.
    pub fn with_runs(&self, runs: Vec<Trained>, rivals: &[(Method, Vec<f32>)]) -> Result<Self> {
        let split = |run: &Trained| {
            (run.model.options.seed, run.model.options.validation, run.history.is_empty())
        };
        let mut next = Self::empty(self.data.clone(), self.number + 1);
        if self.runs.first().map(split) == runs.first().map(split) {
            next.held_out = self.held_out.clone();
        }
        for (method, weights) in rivals {
            let rival = Rival::new(*method, &self.data.all, &runs[0].model.options)?;
            next.rivals.push(rival.with_weights(weights));
        }
        Ok(Self { runs, ..next })
    }

    /// The same for the predictions of an author's model, as [`Tabulated::new`] takes them.
    pub fn with_table(&self, xs: &[f64], values: &[f64], axis: Option<Range>) -> Result<Self> {
        if (self.data.x_ranges.len(), self.data.t_ranges.len()) != (1, 1) {
            let expected = phrase::used_with_dimensions(1, 1);
            return Err(Error::argument("predict", phrase::a_function(), expected));
        }
        self.with_given(Box::new(Tabulated::new(xs, values, self.data.span(axis))?))
    }

    /// The same for any model that is not ours.
    pub fn with_given(&self, given: Box<dyn Conditional>) -> Result<Self> {
        let all = &self.data.all;
        let loss = given.judge(all, 0)?.iter().map(|[log_p, _]| -log_p / all.points() as f64).sum();
        Ok(Self { given: Some((given, loss)), ..Self::empty(self.data.clone(), self.number + 1) })
    }

    pub fn runs(&self) -> &[Trained] {
        &self.runs
    }

    pub fn model(&self) -> Option<&Model> {
        self.runs.first().map(|run| &run.model)
    }

    pub fn given_loss(&self) -> Option<f64> {
        self.given.as_ref().filter(|_| self.data.all.points() > 0).map(|&(_, loss)| loss)
    }

    /// The loss, on the points that are drawn, of a model that came from a file and so has no history.
    pub fn loaded_loss(&self) -> Option<f64> {
        let points = &self.data.points;
        let run = self.runs.first().filter(|run| run.history.is_empty() && points.points() > 0)?;
        *self.loaded_loss.get_or_init(|| run.model.nll(points).ok())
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
            let data = held_out.thinned(JOINT_POINTS);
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
    pub fn mixture_run(&self, is_wanted: &dyn Fn(&ResolvedOptions) -> bool) -> Option<&Trained> {
        let is_mixture = |run: &&Trained| matches!(run.model.network.head, Head::Mixture(_));
        self.runs.iter().filter(is_mixture).find(|run| is_wanted(&run.model.options))
    }

    /// The run that predicts a single Gaussian.
    pub fn gaussian(&self) -> Option<&Trained> {
        self.mixture_run(&|options| options.components == 1)
    }

    /// Points that the main run does not train on, if there are any.
    pub fn held_out(&self) -> Option<&Data> {
        let split = || {
            let run = self.runs.first().filter(|run| !run.history.is_empty())?;
            let rows = holdout::sample(&self.data.all, &run.model.options, true, MOST_HELD_OUT);
            (!rows.is_empty()).then(|| self.data.all.subset(&rows))
        };
        self.held_out.get_or_init(split).as_ref().or(self.data.fresh.as_ref())
    }
}
