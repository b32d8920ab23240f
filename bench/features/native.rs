//! The crate, natively on all cores. library.mjs does the same jobs under the same names.
//! It takes the inputs' folder, the size's name, the rows to fit and the rows to ask about.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use mixture_density::ndarray::Axis;
use mixture_density::{
    Data, Model, Options, Predictor, PredictorOptions, SimulateOptions, Table, TableOptions, fit,
    fit_table, simulate,
};

/// Prints the job's name and its milliseconds as a line of JSON.
fn timed<T>(job: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    println!("[{job:?}, {}]", start.elapsed().as_secs_f64() * 1000.0);
    result
}

/// Times making the predictions, and asking each of them one question.
fn of_each<P, T>(
    job: &str,
    predict: impl Fn() -> mixture_density::Result<Vec<P>>,
    ask: impl Fn(&P) -> T,
) -> mixture_density::Result<()> {
    timed(job, || predict().map(|all| all.iter().for_each(|one| drop(black_box(ask(one))))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [folder, size, points, asked, ..] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
    else {
        return Err("Run this through `npm run bench -- features`, which writes its inputs.".into());
    };
    let (points, asked): (usize, usize) = (points.parse()?, asked.parse()?);
    let text = |name: &str| std::fs::read_to_string(format!("{folder}/{name}"));
    let read = |csv: &str| Table::read(csv, TableOptions::default());
    let formula = text("sensor.txt")?;
    let draw = |points, seed| {
        let options =
            SimulateOptions { points: Some(points), seed: Some(seed), ..Default::default() };
        simulate(&formula, options)
    };

    let sensor = timed("Draw from a formula", || draw(points, 1))?;
    let swing = read(&text(&format!("swing-{size}.csv"))?)?.select(&["x"], &["t"])?;
    let first = Data::new(
        swing.x().slice_axis(Axis(0), (..asked).into()),
        swing.t().slice_axis(Axis(0), (..asked).into()),
    )?;
    for (name, data, some) in
        [("one target", swing, first), ("three bounded targets", sensor, draw(asked, 2)?)]
    {
        let job = |job: &str| format!("{job}, {name}");
        let model = timed(&job("Fit"), || fit(&data, Options::new().seed(1)))?;
        let predict = || model.predict_all(some.x());
        of_each(&job("Means"), predict, |mixture| mixture.mean())?;
        of_each(&job("90% intervals"), predict, |mixture| {
            [0.05, 0.95].map(|p| mixture.quantile(p, 0))
        })?;
        of_each(&job("Modes"), predict, |mixture| mixture.modes())?;
        of_each(&job("Samples"), predict, |mixture| mixture.sample(1, 1.0, Some(1)))?;
        timed(&job("Loss"), || model.nll(&some))?;
        timed(&job("Coverage"), || model.score(&some))?;
        timed(&job("Save and load"), || Model::from_json(&model.to_json()))?;
    }

    let csv = text(&format!("deliveries-{size}.csv"))?;
    let table = timed("Read a table", || read(&csv))?;
    let predictor =
        timed("Fit a table", || fit_table(&table, PredictorOptions::new("minutes").seed(1)))?;
    let rows = read(&csv.lines().take(asked + 1).collect::<Vec<_>>().join("\n"))?;
    let predict = || predictor.predict_all(&rows);
    of_each("Means, a table", predict, |one| one.mean())?;
    of_each("90% intervals, a table", predict, |one| [0.05, 0.95].map(|p| one.quantile(p)))?;
    of_each("Modes, a table", predict, |one| one.modes())?;
    of_each("90% regions, a table", predict, |one| one.regions(0.9))?;
    timed("Coverage, a table", || predictor.score(&rows))?;
    timed("Save and load, a table", || Predictor::from_json(&predictor.to_json()))?;
    Ok(())
}
