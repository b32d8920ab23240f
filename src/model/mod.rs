//! The network: its shape, its training kernel, its predictions and its file. Start with `reference.rs`.

pub(crate) mod file;
pub(crate) mod head;
pub(crate) mod kernel;
pub(crate) mod network;
pub(crate) mod options;
pub mod reference;
pub(crate) mod scaling;
pub(crate) mod score;
pub(crate) mod shape;
mod values;

use ndarray::{ArrayView1, ArrayView2, Axis};

use self::network::Network;
use self::options::ResolvedOptions;
use self::score::ModelScore;
use crate::data::domain::Domain;
use crate::data::{Data, check_width};
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::mixture::Mixture;

/// A trained network, which turns an input x into the [`Mixture`] p(t | x).
///
/// All values are in the data's own units, and all arithmetic is in `f64`.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) network: Network,
    pub(crate) domain: Domain,
    pub(crate) options: ResolvedOptions,
    pub(crate) x_names: Vec<String>,
    pub(crate) t_names: Vec<String>,
    pub(crate) notices: Vec<Notice>,
}

impl Model {
    /// p(t | x) at one input.
    ///
    /// # Errors
    ///
    /// If `x` is not as wide as in training, is not finite, or is so far out that the prediction overflows.
    pub fn predict(&self, x: ArrayView1<f64>) -> Result<Mixture> {
        Ok(self.predict_all(x.insert_axis(Axis(0)))?.remove(0))
    }

    /// p(t | x) for each row of `x`.
    ///
    /// # Errors
    ///
    /// As [`predict`](Self::predict), and if there are too many rows to hold at once.
    pub fn predict_all(&self, x: ArrayView2<f64>) -> Result<Vec<Mixture>> {
        self.network.check_prediction_size(x.nrows())?;
        check_width("x", x.ncols(), &self.x_names)?;
        let mut mixtures = Vec::with_capacity(x.nrows());
        self.network.for_each_prediction(x, &mut |n, mut mixture| {
            mixture.notices = self.network.notices(
                &self.domain,
                &x.row(n).to_vec(),
                &mixture,
                [&self.x_names, &self.t_names],
            );
            mixtures.push(mixture);
        })?;
        Ok(mixtures)
    }

    /// The mean of −ln p(t | x) over the points, in nats.
    ///
    /// # Errors
    ///
    /// If the data has more or fewer columns than in training, or has the same ones in another order.
    pub fn nll(&self, data: &Data) -> Result<f64> {
        data.check_columns(&self.x_names, &self.t_names)?;
        self.network.nll(data)
    }

    /// The log-likelihood of the points, and how many lie in the model's 50% and 90% regions.
    ///
    /// # Errors
    ///
    /// As [`nll`](Self::nll).
    pub fn score(&self, data: &Data) -> Result<ModelScore> {
        data.check_columns(&self.x_names, &self.t_names)?;
        self.network.score(data)
    }

    /// The options that made this model, with nothing left out.
    pub fn options(&self) -> &ResolvedOptions {
        &self.options
    }

    /// The names of the inputs.
    pub fn x_names(&self) -> &[String] {
        &self.x_names
    }

    /// The names of the targets.
    pub fn t_names(&self) -> &[String] {
        &self.t_names
    }

    /// What a user should know about this fit.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
