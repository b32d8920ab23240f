//! Fits the inverse sinusoid, and prints the answers that the model gives at three inputs.
//!
//! Run it with `cargo run --release --example sinusoid`.

use mixture_density::ndarray::array;
use mixture_density::{Example, ExampleOptions, Options, Result, fit};

fn main() -> Result<()> {
    let options = ExampleOptions { seed: Some(1), ..ExampleOptions::default() };
    let data = Example::InverseSinusoid.generate(options)?;
    let model = fit(&data, Options::new().seed(1))?;

    for x in [0.2, 0.5, 0.8] {
        let mixture = model.predict(array![x].view())?;
        // The mean is what least squares would answer. The modes are where the data is.
        println!("x = {x}: mean {:.3}, modes {:.3}", mixture.mean()[0], mixture.modes().column(0));
    }
    Ok(())
}
