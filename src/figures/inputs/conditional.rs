//! Anything that gives p(t | x): our own network, or a table of another model's predictions.

use super::view::View;
use crate::data::Data;
use crate::figures::plot::axes::number;
use crate::figures::plot::frame::Range;
use crate::math::triangular::entries;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::text::Text;
use crate::messages::words::numeral;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::mixture::slice::Slice;
use crate::model::Model;
use crate::model::network::Network;

pub trait Conditional {
    /// Of the plotted target, at these values of the plotted input.
    fn slices(&self, view: &View, xs: &[f64]) -> Vec<Box<dyn Slice>>;
    /// For each point, ln p(t | x) and the cdf of target k at its value.
    fn judge(&self, data: &Data, k: usize) -> Result<Vec<[f64; 2]>>;
    /// The multiplications in one prediction.
    fn cost(&self) -> usize;
    /// Least squares gives one answer, and no density.
    fn is_density(&self) -> bool;
}

impl Conditional for Model {
    fn slices(&self, view: &View, xs: &[f64]) -> Vec<Box<dyn Slice>> {
        let Network { head, scaling, bounds, .. } = &self.network;
        let outputs = self.network.outputs(view.inputs(xs).view());
        let slice = |z| match bounds.is_empty() {
            true => head.slice(z, &scaling.t, view.plot_t),
            false => self.network.answer(z).slice(view.plot_t),
        };
        entries(&outputs).chunks(head.outputs()).map(slice).collect()
    }

    fn judge(&self, data: &Data, k: usize) -> Result<Vec<[f64; 2]>> {
        let mut all = Vec::new();
        self.network.for_each_prediction(data.x(), &mut |n, mixture| {
            let t = data.t.row(n).to_vec();
            all.push([mixture.scored_log_p(&t), mixture.cut_marginal(k).cdf(t[k])]);
        })?;
        Ok(all)
    }

    fn cost(&self) -> usize {
        self.network.layers.iter().map(|layer| layer.len()).sum()
    }

    fn is_density(&self) -> bool {
        self.network.head.is_likelihood()
    }
}

/// Weights may miss a sum of 1 by this much, as those of half precision do.
const ROUNDING: f64 = 0.005;

/// With fewer steps than this across the data, the picture and the loss would be those of the straight lines.
const FEWEST_STEPS: usize = 50;

/// A model of one input and one target, known at rising values of x and joined by straight lines.
pub struct Tabulated {
    xs: Vec<f64>,
    marginals: Vec<Marginal>,
}

impl Tabulated {
    /// `values` has, for each x, the weights, then the means, then the SDs. Only those that `range` needs count.
    pub fn new(xs: &[f64], values: &[f64], [low, high]: Range) -> Result<Self> {
        let components = values.len() / (3 * xs.len()).max(1);
        let first = xs.partition_point(|&x| x <= low).checked_sub(1);
        let last = Some(xs.partition_point(|&x| x < high)).filter(|&last| last < xs.len());
        let fewest = if low < high { FEWEST_STEPS } else { 0 };
        let Some((first, last)) =
            first.zip(last).filter(|&(first, last)| components > 0 && first + fewest <= last)
        else {
            let expected = phrase::known_between(numeral(low), numeral(high));
            return Err(Error::argument("predict", phrase::not_known_everywhere(), expected));
        };
        let at = |n: usize| checked(xs[n], &values[3 * components * n..][..3 * components]);
        Ok(Self {
            xs: xs[first..=last].to_vec(),
            marginals: (first..=last).map(at).collect::<Result<_>>()?,
        })
    }

    fn at(&self, x: f64) -> Marginal {
        let after = self.xs.partition_point(|&knot| knot < x).min(self.xs.len() - 1);
        let before = after.saturating_sub(1);
        let gap = (self.xs[after] - self.xs[before]).max(f64::MIN_POSITIVE);
        let share = ((x - self.xs[before]) / gap).clamp(0.0, 1.0);
        let mix = |a: f64, b: f64| (1.0 - share) * a + share * b;
        let between = |(a, b): (&Component, &Component)| Component {
            alpha: mix(a.alpha, b.alpha),
            mu: mix(a.mu, b.mu),
            sigma: mix(a.sigma, b.sigma),
        };
        let pairs = self.marginals[before].components.iter().zip(&self.marginals[after].components);
        Marginal { components: pairs.map(between).collect() }
    }
}

/// The mixture that was predicted at x or, if it is none, the slip that most often gives such numbers.
fn checked(x: f64, values: &[f64]) -> Result<Marginal> {
    let [alpha, mu, sigma] =
        [0, 1, 2].map(|part| &values[part * values.len() / 3..][..values.len() / 3]);
    let refuse = |name: &str, values: &[f64], expected: Text| {
        let shown = |&value: &f64| match value.is_finite() {
            true => number(value, value.abs().max(1e-300) / 100.0),
            false => numeral(value),
        };
        let listed = values.iter().map(shown).collect::<Vec<_>>().join(", ");
        Err(Error::argument(
            format!("predict({}).{name}", shown(&x)),
            format!("[{listed}]"),
            expected,
        ))
    };
    for (name, part) in [("weights", alpha), ("means", mu), ("sigmas", sigma)] {
        if !part.iter().all(|&value| crate::checks::limits::is_usable(value)) {
            return refuse(name, part, phrase::finite_prediction());
        }
    }
    let total: f64 = alpha.iter().sum();
    if (total - 1.0).abs() > ROUNDING || alpha.iter().any(|&weight| weight < 0.0) {
        let are_logs =
            (alpha.iter().map(|weight| weight.exp()).sum::<f64>() - 1.0).abs() <= ROUNDING;
        let expected = match are_logs {
            true => phrase::weights_are_logs(),
            false if alpha.iter().all(|weight| (0.0..=1.0).contains(weight)) => {
                phrase::softmax_across_points()
            }
            false => phrase::weights_are_logits(),
        };
        return refuse("weights", alpha, expected);
    }
    if sigma.iter().any(|&sigma| sigma < 1.0 / crate::checks::limits::MAGNITUDE) {
        return refuse("sigmas", sigma, phrase::positive_sigmas());
    }
    let component = |i: usize| Component { alpha: alpha[i] / total, mu: mu[i], sigma: sigma[i] };
    Ok(Marginal { components: (0..alpha.len()).map(component).collect() })
}

impl Conditional for Tabulated {
    fn slices(&self, _: &View, xs: &[f64]) -> Vec<Box<dyn Slice>> {
        xs.iter().map(|&x| Box::new(self.at(x)) as _).collect()
    }

    fn judge(&self, data: &Data, _: usize) -> Result<Vec<[f64; 2]>> {
        let of_point = |(&x, &t): (&f64, &f64)| {
            let marginal = self.at(x);
            [marginal.log_pdf(t), marginal.cdf(t)]
        };
        Ok(data.x.iter().zip(&data.t).map(of_point).collect())
    }

    fn cost(&self) -> usize {
        6 * self.marginals[0].components.len()
    }

    fn is_density(&self) -> bool {
        true
    }
}
