//! Cells of NumPy, PyTorch and R as formulas. tests/hosts compares whole cells with the libraries themselves.

use mixture_density::{Data, Error, Result, SimulateOptions, simulate};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::support::near;

fn drawn(text: &str) -> Result<Data> {
    simulate(text, SimulateOptions { seed: Some(1), ..Default::default() })
}

#[test]
fn each_spelling_has_its_own_librarys_mean_and_variance() {
    for (draw, mean, variance) in [
        ("np.random.exponential(2, n)", 2.0, 4.0),
        ("rexp(n, 2)", 0.5, 0.25),
        ("np.random.gamma(3, 2, n)", 6.0, 12.0),
        ("rgamma(n, 3, 2)", 1.5, 0.75),
        ("rgamma(n, 3, scale = 2)", 6.0, 12.0),
        ("torch.distributions.Gamma(3, 2).sample((n,))", 1.5, 0.75),
        ("rnorm(n, sd = 3)", 0.0, 9.0),
        ("np.random.normal(scale=3, size=(n, 1))", 0.0, 9.0),
        ("torch.empty(n, 1).uniform_(1, 4)", 2.5, 0.75),
        ("np.random.beta(2, 6, n)", 0.25, 1.0 / 48.0),
        ("lognormal(0, 0.5, n)", 1.1331, 0.3647),
        ("poisson(3, n)", 3.0, 3.0),
        ("rbinom(n, 10, 0.3)", 3.0, 2.1),
        ("rnbinom(n, mu = 3, size = 4)", 3.0, 5.25),
        ("np.random.laplace(1, 2, n)", 1.0, 8.0),
        ("np.random.choice(5, n)", 2.0, 2.0),
        ("np.random.choice([1, 5], n, p=[0.75, 0.25])", 2.0, 3.0),
        ("sample(1:3, n, replace = TRUE)", 2.0, 2.0 / 3.0),
        ("np.random.randint(2, size=n)", 0.5, 0.25),
        ("torch.randint(1, 3, (n, 1))", 1.5, 0.25),
        ("np.array([10, 20])[np.random.randint(0, 2, n)]", 15.0, 25.0),
        ("(4 * np.random.rand(n)).astype(int)", 1.5, 1.25),
        ("np.linspace(0, 6, n)[:, None]", 3.0, 3.0),
    ] {
        let data = drawn(&format!("n = 20_000\nt = {draw}\nx = 2 * t")).unwrap();
        assert_eq!(data.t().nrows(), 20_000, "{draw}");
        near(data.t().mean().unwrap(), mean, 0.03 * f64::sqrt(variance));
        near(data.t().var(0.0) / variance, 1.0, 0.08);
    }
}

#[test]
fn functions_and_operators_give_what_their_languages_do() {
    // The values are Python's and R's.
    for (text, value) in [
        ("x = -7 % t", 2.0),
        ("x = -7 // t", -3.0),
        ("x <- 2 * 7 %% t", 2.0),
        ("x = np.round(2.5) + np.round(0.125, 2)", 2.12),
        ("x = np.where((t > 2) & ~(t == 4), 1, 2) + np.clip(t, None, 1)", 2.0),
        ("x = np.sign(-t) * np.maximum(t, 5) + np.log10(1000)", -2.0),
        ("x <- log(81, t) + pmin(t, 1)", 5.0),
        ("x = 1; x += t; x, t = t, x", 3.0),
        ("beta = 2; sign = 1; x = beta(t - sign)", 4.0),
        ("x = t^2 sin(0) + t^2(1 - t) + t²t", 9.0),
        ("x = np.arctan(\n  1\n) * 4", std::f64::consts::PI),
    ] {
        let [x, t] = ["x", "t"].map(|name| Some(vec![name.to_owned()]));
        let data =
            simulate(&format!("t = 3\n{text}"), SimulateOptions { x, t, ..Default::default() });
        near(data.unwrap().x()[[0, 0]], value, 1e-12);
    }
}

#[test]
fn grids_are_even_and_move_together_and_bounded_draws_give_bounds() {
    let data = drawn("x = np.linspace(0, 1, 5)\nt = np.arange(10, 20, 2)").unwrap();
    assert_eq!(data.x().column(0).to_vec(), [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert_eq!(data.t().column(0).to_vec(), [10.0, 12.0, 14.0, 16.0, 18.0]);
    for (draw, bounds) in [
        ("20*rand(9) - 10", Some([-10.0, 10.0])),
        ("beta(2, 2)", Some([0.0, 1.0])),
        ("1 - exponential(2)", Some([f64::NEG_INFINITY, 1.0])),
        ("poisson(2)", None),
    ] {
        assert_eq!(
            drawn(&format!("t = {draw}; x = t + 1")).unwrap().bounds().map(|all| all[0]),
            bounds,
            "{draw}"
        );
    }
}

#[test]
fn a_cells_columns_are_found_by_their_usual_names_and_a_plain_formulas_as_ever() {
    let names = |text: &str| {
        drawn(text)
            .map(|data| format!("{} → {}", data.x_names().join(" "), data.t_names().join(" ")))
    };
    assert_eq!(names("X = uniform(0, 1); Y = 2X").unwrap(), "X → Y");
    assert_eq!(names("x = uniform(0, 1); y = 2x; noise = normal(0, 1)").unwrap(), "x → noise");
    assert_eq!(names("x = rand(9); y = 2x; noise = randn(9); x0 = 1").unwrap(), "x → y");
    assert_eq!(names("x = rand(9); y = 2x; x_train = torch.tensor(x)").unwrap(), "x → y");
    let asked = names("x_data = rand(9); y = 2x_data; x_train = y + 1").unwrap_err().to_string();
    assert!(asked.contains("x_data, x_train"), "{asked}");
}

#[test]
fn what_does_not_work_point_by_point_is_refused_at_its_place() {
    for (line, column, words) in [
        ("x = np.cumsum(t)", 5, "all the points"),
        ("x = t - t.mean()", 11, "all the points"),
        ("x = np.concatenate([t, t])", 5, "all the points"),
        ("np.random.shuffle(t)", 1, "all the points"),
        ("x = np.sort(t)", 5, "all the points"),
        ("x = np.max(t, 0)", 5, "maximum"),
        ("x = t[:50]", 7, "pick out"),
        ("x = t[t > 0]", 6, "pick out"),
        ("t[t > 0] = 1", 1, "where(condition"),
        ("for i in range(3):", 1, "no for"),
        ("def f(u):", 1, "no def"),
        ("x = [u for u in t]", 8, "no for"),
        ("x = np.random.randn(100, 2)", 21, "several columns"),
        ("x = t + np.random.randn(50)", 9, "100 and of 50"),
        ("x = t * np.random.randn()", 9, "one number for all"),
        ("x = t; x += 1", 8, "changes both"),
        ("t.mul_(2)", 1, "in place"),
        ("x = 0 < t < 1", 5, "(a < b) & (b < c)"),
        ("x = scipy.stats.norm.rvs(0, 1, 100)", 5, "not a function"),
    ] {
        let Err(Error::InvalidFormula { line: row, column: at, reason }) =
            drawn(&format!("t = np.random.randn(100)\n{line}"))
        else {
            panic!("{line}")
        };
        assert!((row, at) == (2, column) && reason.contains(words), "{line}: {row}:{at} {reason}");
    }
}

#[test]
fn sizes_within_sizes_and_long_chains_end_quickly() {
    let nested = format!("t = rand(5); x = {}t{}", "torch.FloatTensor(".repeat(30), ")".repeat(30));
    for text in [
        nested,
        format!("t = rand(5); x = t{}", ".T".repeat(900)),
        format!("t = rand(5); x = t{}", "[:]".repeat(600)),
    ] {
        assert_eq!(drawn(&text).unwrap_err().code(), "invalid-formula");
    }
    assert_eq!(drawn("t = rand(1e9); x = t").unwrap_err().code(), "too-large");
}
