//! What must hold for every mixture, every run and every text. The seed is fixed, so a failure repeats.

use crate::support::{data, example, near, sinusoid, train};
use mixture_density::ndarray::{Array1, Array2, Array3, Axis, array};
use mixture_density::{Covariance, Example, Mixture, Model, Options, Table, TableOptions, Trainer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1994),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Up to four components in c dimensions, each with covariance AAᵀ + 0.04 I.
fn mixtures(c: usize) -> impl Strategy<Value = Mixture> {
    vec((0.05..1.0, vec(-3.0..3.0, c), vec(-1.0..1.0, c * c)), 1..=4).prop_map(move |parts| {
        let weights: Array1<f64> = parts.iter().map(|part| part.0).collect();
        let means = Array2::from_shape_fn((parts.len(), c), |(i, k)| parts[i].1[k]);
        let covariances = Array3::from_shape_fn((parts.len(), c, c), |(i, j, k)| {
            let a: &[f64] = &parts[i].2;
            (0..c).map(|l| a[j * c + l] * a[k * c + l]).sum::<f64>()
                + if j == k { 0.04 } else { 0.0 }
        });
        Mixture::new((&weights / weights.sum()).view(), means.view(), covariances.view()).unwrap()
    })
}

fn any_mixture() -> impl Strategy<Value = Mixture> {
    (1..=3_usize).prop_flat_map(mixtures)
}

/// Midpoints of cells 0.1 wide, from −12 to 12.
fn grid() -> impl Iterator<Item = f64> {
    (0..240).map(|i| -11.95 + 0.1 * f64::from(i))
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn densities_integrate_to_one(line in mixtures(1), plane in mixtures(2)) {
        near(grid().map(|t| 0.1 * line.pdf(array![t].view()).unwrap()).sum(), 1.0, 1e-8);
        let cells = grid().flat_map(|a| grid().map(move |b| array![a, b]));
        near(cells.map(|t| 0.01 * plane.pdf(t.view()).unwrap()).sum(), 1.0, 1e-8);
    }

    #[test]
    fn quantile_inverts_cdf(mixture in any_mixture(), p in 1e-9..1.0, k: Index) {
        let k = k.index(mixture.mean().len());
        near(mixture.cdf(mixture.quantile(p, k).unwrap(), k).unwrap(), p, 1e-12);
    }

    #[test]
    fn samples_match_the_moments_and_the_cdf(mixture in any_mixture(), seed: u32) {
        let draws = mixture.sample(40_000, 1.0, Some(seed.into())).unwrap();
        let (offsets, variance) = (&draws - &mixture.mean(), mixture.variance());
        offsets.mean_axis(Axis(0)).unwrap().for_each(|&offset| near(offset, 0.0, 0.025 * variance.sqrt()));
        (offsets.t().dot(&offsets) / 4e4 - mixture.covariance()).for_each(|&gap| near(gap, 0.0, 0.07 * variance));
        near(draws.column(0).iter().filter(|&&t| t <= 0.5).count() as f64 / 4e4, mixture.cdf(0.5, 0).unwrap(), 0.012);
    }

    #[test]
    fn modes_are_maxima_with_the_highest_first(mixture in any_mixture()) {
        let height = |t: &Array1<f64>| mixture.pdf(t.view()).unwrap();
        let modes: Vec<Array1<f64>> = mixture.modes().rows().into_iter().map(|row| row.to_owned()).collect();
        prop_assert!(modes.is_sorted_by(|a, b| height(a) >= height(b)));
        for (seed, mode) in modes.iter().enumerate() {
            for draw in mixture.sample(200, 1.0, Some(seed as u64)).unwrap().rows() {
                prop_assert!(height(&draw.to_owned()) <= height(&modes[0]) * (1.0 + 1e-12));
                prop_assert!(height(&(mode + 1e-4 * (&draw - mode))) <= height(mode) * (1.0 + 1e-12));
            }
        }
    }

    #[test]
    fn isotropic_fits_are_isotropic_in_the_users_units(stretch in 1e-3..1e3, seed: u32) {
        let points = example(Example::RobotArm, 60, seed.into());
        let stretched = data(points.x().to_owned(), &points.t() * &array![1.0, stretch]);
        let model = train(&stretched, Options::new().covariance(Covariance::Isotropic).epochs(20).seed(seed.into()));
        for sigma in model.predict(points.x().row(0)).unwrap().covariances().outer_iter() {
            prop_assert_eq!((sigma[[0, 0]], sigma[[0, 1]]), (sigma[[1, 1]], 0.0));
        }
    }

    #[test]
    fn a_hundred_steps_equal_ten_times_ten(points in 1..300_usize, batch_size in 1..200_u64, seed: u32) {
        let options = Options::new().batch_size(batch_size).seed(seed.into());
        let [mut once, mut in_parts] = [0, 1].map(|_| Trainer::new(&sinusoid(points, 1), options.clone()).unwrap());
        for _ in 0..10 {
            in_parts.step(10);
            in_parts.model();
        }
        prop_assert_eq!(once.step(100), in_parts.step(0));
        prop_assert_eq!(once.model(), in_parts.model());
    }
}

const PIECES: [&str; 36] = [
    "1", "23", "456", "0", ".", ",", ",", ";", "\t", " ", "  ", "|", "\n", "\n", "\n", "\r",
    "\r\n", "\"", "'", "-", "−", "e", "#", "//", "NA", "a", "长", "sep=", "\u{feff}", "\u{a0}",
    "$", "%", "---", "kg", "1,2\n", "1e999",
];
const VALUES: [&str; 10] =
    ["0", "-1", "1e300", "3e38", "1e-320", "null", "[]", "{}", "\"\"", "99999999999"];

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn no_text_makes_the_table_reader_panic(
        pieces in vec(select(&PIECES[..]), 0..40),
        noise in "(?s).{0,3}",
        delimiter in select(&[None, None, None, Some(' '), Some(','), Some('é')][..]),
        header: Option<bool>,
    ) {
        if let Ok(table) = Table::read(&(pieces.concat() + &noise), TableOptions { delimiter, decimal: None, header }) {
            let (x, t) = table.suggestion();
            prop_assert!(x.iter().chain(&t).all(|name| table.values(name).unwrap().len() == table.row_count()));
        }
    }

    #[test]
    fn no_text_makes_the_model_reader_panic(edits in vec((any::<Index>(), select(&VALUES[..])), 1..3), cut: Option<Index>) {
        let mut parts: Vec<String> = include_str!("../fixtures/model-v1.json").split_inclusive([',', ':', '[']).map(str::to_owned).collect();
        for (place, value) in edits {
            let part = place.get_mut(&mut parts);
            *part = format!("{value}{}", &part[part.find([',', ':', '[', ']', '}']).unwrap_or(0)..]);
        }
        parts.truncate(cut.map_or(parts.len(), |cut| cut.index(parts.len())));
        if let Ok(mixture) = Model::from_json(&parts.concat()).and_then(|model| model.predict(array![0.6, 0.65].view())) {
            prop_assert!(mixture.mean().iter().all(|value| value.is_finite()));
            prop_assert!(!mixture.log_pdf(array![1.0, 3.0].view()).unwrap().is_nan());
        }
    }
}
