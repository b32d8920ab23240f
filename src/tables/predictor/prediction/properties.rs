//! What must hold for every prediction, under every kind of support. The seed is fixed.

use std::f64::consts::PI;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Prediction;
use super::target::{Link, PointMass, Support, Target};
use crate::math::normal;
use crate::mixture::Marginal;

const LINE: Target = target(None, None, false, Link::Identity);
const TARGETS: [Target; 20] = [
    LINE,
    target(None, None, false, Link::Asinh(1.0, 2.0)),
    target(Some(0.0), None, false, Link::Identity),
    target(Some(0.0), None, false, Link::Log(-0.3)),
    target(None, Some(1.0), false, Link::Identity),
    target(Some(0.0), Some(1.0), false, Link::Logit(-0.1, 1.05)),
    target(None, None, true, Link::Identity),
    target(Some(0.0), None, true, Link::Log(-1.0)),
    target(Some(1.0), Some(5.0), true, Link::Identity),
    target(Some(0.0), None, true, Link::Asinh(900.0, 500.0)),
    Target { step: 2.0, ..target(Some(0.0), None, true, Link::Log(-2.0)) },
    cut(target(Some(0.0), None, false, Link::Log(-0.3))),
    cut(target(Some(-1.0), Some(2.0), false, Link::Identity)),
    cut(target(Some(0.0), None, true, Link::Log(-1.0))),
    cut(target(None, Some(0.0), false, Link::MirroredLog(0.3))),
    Target { step: 0.5, ..target(Some(0.5), Some(5.0), false, Link::Identity) },
    Target { step: 0.1, ..LINE },
    with_mass(0.0, LINE),
    with_mass(1.0, target(Some(0.0), None, false, Link::Log(-0.3))),
    with_mass(1.0, target(None, None, true, Link::Identity)),
];

const fn with_mass(value: f64, target: Target) -> Target {
    Target { point_mass: Some(PointMass { value, width: 0.3 }), ..target }
}

/// With no row on its bounds.
const fn cut(target: Target) -> Target {
    Target { nearest: [target.support.lower, target.support.upper], ..target }
}

const fn target(lower: Option<f64>, upper: Option<f64>, whole: bool, link: Link) -> Target {
    let (support, step) = (Support { lower, upper, whole }, if whole { 1.0 } else { 0.0 });
    Target { support, link, knee: 2.0, step, nearest: [None; 2], point_mass: None }
}

fn latents() -> impl Strategy<Value = Marginal> {
    vec((0.05..1.0, -2.0..2.5, 0.05..0.8), 1..=4).prop_map(|parts: Vec<(f64, f64, f64)>| {
        let total: f64 = parts.iter().map(|part| part.0).sum();
        Marginal::new(parts.into_iter().map(|(alpha, mu, sigma)| (alpha / total, mu, sigma)))
    })
}

fn predictions() -> impl Strategy<Value = Prediction> {
    (latents(), select(&TARGETS[..])).prop_map(|(latent, target)| Prediction::new(latent, target))
}

/// The whole distribution from `log_likelihood` alone, as (value, probability, room that it takes).
fn pieces(prediction: &Prediction) -> Vec<(f64, f64, f64)> {
    let (target, support) = (prediction.target, prediction.target.support);
    let ([lower, upper], p) = (support.bounds(), |t| prediction.log_likelihood(t).unwrap().exp());
    let [low, high] = [-7.5, 8.0].map(|z| target.t(z).clamp(lower, upper));
    if target.step > 0.0 {
        let steps = (low / target.step) as i64..=(high / target.step).round() as i64;
        let values = steps.map(|k| target.after(0.0, k as f64)).filter(|&t| target.contains(t));
        return values.map(|t| (t, p(t), target.step)).collect();
    }
    let edge = |i: u32| {
        target.t(target.z(low) + (target.z(high) - target.z(low)) * f64::from(i) / 20_000.0)
    };
    let cells = (0..20_000).map(|i| (edge(i).midpoint(edge(i + 1)), edge(i + 1) - edge(i)));
    let masses =
        target.massed_bounds().into_iter().chain([target.point_mass.map(|mass| mass.value)]);
    let masses = masses.flatten().map(|t| (t, p(t), 0.0));
    cells
        .filter(|&(_, width)| width > 0.0)
        .map(|(t, width)| (t, p(t) * width, width))
        .chain(masses)
        .collect()
}

/// The probability from the valley below a peak to the valley above it.
fn held_around(pieces: &[(f64, f64, f64)], peak: f64) -> f64 {
    let slope: Vec<_> = pieces.iter().filter(|piece| piece.2 > 0.0).collect();
    let top = slope.iter().position(|piece| piece.0 == peak).unwrap();
    let height = |i: usize| slope[i].1 / slope[i].2;
    let below = (0..top).rev().take_while(|&i| height(i) <= height(i + 1));
    let above = (top + 1..slope.len()).take_while(|&i| {
        height(i) < height(i - 1) && (i + 1 == slope.len() || height(i + 1) < height(i))
    });
    below.chain([top]).chain(above).map(|i| slope[i].1).sum()
}

#[track_caller]
fn near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[test]
fn a_few_per_cent_on_a_bound_do_not_come_before_the_peak_that_holds_the_rest() {
    let target = Target { knee: 9.0, ..target(Some(0.0), None, false, Link::Log(-1.0)) };
    for share in [0.12, 0.2, 0.3] {
        let latent = Marginal::new([(share, 0.6, 1.0), (1.0 - share, 5.0, 0.3)].into_iter());
        let modes = Prediction::new(latent, target).modes();
        near(modes[0], (5.0 - 0.09_f64).exp() - 1.0, 0.5);
        assert_eq!(modes[1..], [0.0]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1994), failure_persistence: None, ..Default::default() })]

    #[test]
    fn probabilities_sum_to_one_and_give_the_mean(prediction in predictions()) {
        let pieces = pieces(&prediction);
        near(pieces.iter().map(|piece| piece.1).sum(), 1.0, 1e-5);
        let mean: f64 = pieces.iter().map(|(t, p, _)| t * p).sum();
        near(prediction.mean(), mean, 2e-3 * (1.0 + mean.abs()));
    }

    #[test]
    fn quantiles_invert_the_cdf(prediction in predictions(), p in 1e-7..1.0) {
        let t = prediction.quantile(p).unwrap();
        prop_assert!(prediction.target.support.contains(t));
        prop_assert!(prediction.cdf(t).unwrap() >= p - 1e-9 && prediction.cdf(t - 1e-9).unwrap() <= p + 1e-9);
    }

    #[test]
    fn samples_follow_the_cdf(prediction in predictions(), seed: u32) {
        let draws = prediction.sample(10_000, Some(seed.into())).unwrap();
        prop_assert!(draws.iter().all(|&t| prediction.target.support.contains(t)));
        for &t in &draws[..5] {
            near(draws.iter().filter(|&&other| other <= t).count() as f64 / 1e4, prediction.cdf(t).unwrap(), 0.025);
        }
    }

    #[test]
    fn regions_hold_their_probability_in_the_least_room(prediction in predictions(), p in 0.3..0.97) {
        let regions = prediction.regions(p).unwrap();
        prop_assert!(regions.as_flattened().is_sorted() && regions.as_flattened().iter().all(|&t| prediction.target.support.contains(t)));
        let held: f64 = regions.iter().map(|&[from, to]| prediction.ranks(to)[1] - prediction.ranks(from)[0]).sum();
        prop_assert!(held >= p - 2e-3, "{held}");
        let step = prediction.target.step;
        let room: f64 = regions.iter().map(|[from, to]| to - from + step).sum();

        let mut pieces = pieces(&prediction);
        pieces.sort_by(|a, b| (a.2 / a.1).total_cmp(&(b.2 / b.1)).then(b.1.total_cmp(&a.1)));
        let (least, _) = pieces.iter().fold((0.0, 0.0), |(room, held), piece| if held < p { (room + piece.2, held + piece.1) } else { (room, held) });
        prop_assert!(room <= 1.02 * least + 0.005, "{room} against {least}");
    }

    #[test]
    fn the_first_mode_is_the_likeliest_value(prediction in predictions()) {
        let (modes, mut pieces) = (prediction.modes(), pieces(&prediction));
        // Over hundreds of whole numbers, a bound is a point mass beside a density.
        let is_wide = prediction.value_at(0.9999) - prediction.value_at(0.0001) >= 400.0 * prediction.target.step.max(1.0);
        pieces.iter_mut().filter(|piece| is_wide && Some(piece.0) == prediction.target.massed_bounds()[0]).for_each(|piece| piece.2 = 0.0);
        prop_assert!(modes.iter().all(|&t| prediction.target.support.contains(t)));
        let heaviest = pieces.iter().filter(|piece| piece.2 == 0.0 && piece.1 >= 0.1).max_by(|a, b| a.1.total_cmp(&b.1));
        let top = pieces.iter().filter(|piece| piece.2 > 0.0).max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2))).unwrap();
        match heaviest {
            Some(bound) => prop_assert_eq!(modes[0], bound.0),
            // A slope down from a lesser point mass gives way to a peak that holds more.
            None if prediction.point_masses().iter().any(|(bound, _)| (bound - top.0).abs() < 0.01) && held_around(&pieces, top.0) < 0.5 => {}
            // Only a peak that holds under a tenth may be higher than the first.
            None => prop_assert!((modes[0] - top.0).abs() < 0.01 || held_around(&pieces, top.0) < 0.11 || prediction.log_p(modes[0]) > prediction.log_p(top.0) - 0.02, "{modes:?} {top:?}"),
        }
    }

    /// For Gaussian mixtures (Grimit et al. 2006), CRPS = E|T − y| − ½ E|T − T′| has a closed form.
    #[test]
    fn crps_has_its_closed_form(latent in latents(), y in -9.0..9.0) {
        let distance = |mu: f64, sigma: f64| mu * (2.0 * normal::cdf(mu / sigma) - 1.0) + sigma * (2.0 / PI).sqrt() * (-0.5 * (mu / sigma).powi(2)).exp();
        let term = |a: &crate::mixture::marginal::Component| {
            let others: f64 = latent.components.iter().map(|b| b.alpha * distance(a.mu - b.mu, a.sigma.hypot(b.sigma))).sum();
            a.alpha * (distance(y - a.mu, a.sigma) - 0.5 * others)
        };
        near(Prediction::new(latent.clone(), LINE).crps(y), latent.components.iter().map(term).sum(), 3e-4);
    }

    #[test]
    fn crps_is_twice_the_mean_pinball_loss(prediction in predictions(), p in 0.01..0.99) {
        let y = prediction.value_at(p);
        let pinball = |p: f64| (p * (y - prediction.value_at(p))).max((p - 1.0) * (y - prediction.value_at(p)));
        let expected = (0..2000).map(|i| pinball((f64::from(i) + 0.5) / 2000.0)).sum::<f64>() / 1000.0;
        near(prediction.crps(y), expected, 5e-3 * expected + 1e-4);
    }
}
