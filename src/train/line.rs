//! A network with no hidden layer is a straight line, and Bayesian linear regression gives its weights at once.

use ndarray::{Array1, Array2};

use super::holdout;
use crate::data::{Data, groups};
use crate::math::lanes::{Lanes, to_lanes};
use crate::math::regression::{Observations, Regression};
use crate::model::head::{HeadKind, MixtureHead};
use crate::model::options::ResolvedOptions;
use crate::model::scaling::Scaling;

/// A line with d slopes loses about d / 2n nats by having only n points, so it is given no more than the larger of
/// these: so many in all, or so many for each slope.
const MOST_POINTS: usize = 6000;
const POINTS_FOR_A_SLOPE: usize = 100;
/// Standardised residuals below this are rounding errors.
const LEAST_RESIDUAL: f64 = 1e-12;

/// The network's one layer. Every component is the same Gaussian: the line, with the covariance of new errors.
pub fn solve(
    data: &Data,
    head: MixtureHead,
    scaling: &Scaling,
    options: &ResolvedOptions,
) -> Vec<Lanes> {
    let most = MOST_POINTS.max(POINTS_FOR_A_SLOPE * data.x.ncols());
    let data = data.subset(&holdout::sample(data, options, false, most));
    let (n, d) = data.x.dim();
    let rows = Observations {
        features: Array2::from_shape_fn((n, d), |(n, k)| scaling.input(k, data.x[[n, k]])),
        weights: groups::shares(&data.originals()),
        levels: vec![None; n],
        level_count: 0,
    };
    let regression = Regression::new(rows, &vec![0; d]);
    let mut layer = Array2::zeros((head.outputs(), d + 1));
    let mut errors = scaling.t.standardise_all(data.t());
    for (k, mut column) in errors.columns_mut().into_iter().enumerate() {
        let t = column.to_vec();
        let posterior = regression.fit(&t, None);
        for i in 0..head.components {
            layer.row_mut(head.mu(i, k)).assign(&Array1::from(posterior.terms.clone()));
        }
        // The residuals show how the targets' errors go together, and the posterior how large new ones will be.
        let residuals = Array1::from(regression.residuals(&t, &posterior.terms, &[]));
        let size = (residuals.dot(&residuals) / n as f64).sqrt().max(LEAST_RESIDUAL);
        column.assign(&(residuals * (posterior.variance(0.0).sqrt() / size)));
    }
    head.set_covariance(&mut layer, errors.view());
    to_lanes(layer.into_iter().collect())
}
