//! Fits the inverse sinusoid with the reference network and plain stochastic gradient descent.
//! Run it with `cargo run --release --example gradient_descent`.

use mixture_density::reference::{Layer, backward, forward, loss};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const STEPS: usize = 400_000;

fn main() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut uniform = |low: f64, high: f64| random.random_range(low..high);
    let mut layer = |units, inputs, size: f64| -> Layer {
        (0..units).map(|_| (0..=inputs).map(|_| uniform(-size, size)).collect()).collect()
    };
    // One input, 20 tanh units, and 9 outputs: α, μ and σ for each of three components.
    let mut layers = [layer(20, 1, 2.0), layer(9, 20, 0.1)];

    let mut total = 0.0;
    for step in 1..=STEPS {
        // Draw a batch, here of one point. The network learns faster when x is standardised.
        let t = uniform(0.0, 1.0);
        let x = t + 0.3 * (std::f64::consts::TAU * t).sin() + uniform(-0.1, 0.1);
        // Take the gradient of its loss.
        let a = forward(&layers, &[(x - 0.5) / 0.2]);
        let (e, delta) = loss(&a[2], &[t], 0.01);
        let gradient = backward(&layers, &a, delta);
        // Update each weight, by a step that shrinks as the run goes on.
        let rate = 0.001 * (1.0 - step as f64 / STEPS as f64);
        let slopes = gradient.iter().flatten().flatten();
        layers.iter_mut().flatten().flatten().zip(slopes).for_each(|(w, g)| *w -= rate * g);

        total += e;
        if step % 40_000 == 0 {
            println!("step {step}: loss {:.2}", std::mem::take(&mut total) / 40_000.0);
        }
    }
}
