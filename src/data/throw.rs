//! A ball that is thrown from the ground, with no drag. Its angle is the target t, and how far it goes is the input x.

use crate::math::random::Random;
use crate::math::statistics::GOLDEN_SECTION;

/// In metres a second, and metres a second squared.
pub const SPEED: f64 = 14.0;
const GRAVITY: f64 = 9.81;
/// The lowest and the highest throw, in degrees.
const ANGLES: [f64; 2] = [5.0, 85.0];

/// x = v² sin 2t / g, in metres.
pub fn distance(angle: f64, speed: f64) -> f64 {
    speed * speed * libm::sin(2.0 * angle.to_radians()) / GRAVITY
}

/// So many throws, each as (x, t). `noise` is the SD of their speed.
///
/// Each angle is uniform, and a golden section of the range on from the last. That covers the range evenly, so no
/// distance has more high throws than low ones by chance.
pub fn practice(count: usize, noise: f64, random: &mut Random) -> Vec<[f64; 2]> {
    let start = random.uniform(0.0, 1.0);
    let throw = |n: usize| {
        let angle =
            ANGLES[0] + (ANGLES[1] - ANGLES[0]) * (start + GOLDEN_SECTION * n as f64).fract();
        [distance(angle, SPEED + noise * random.normal()), angle]
    };
    (0..count).map(throw).collect()
}

/// Where the ball is, across and up, after this share of its flight.
#[cfg(feature = "web")]
pub fn flight(angle: f64, share: f64) -> [f64; 2] {
    let rise = SPEED * angle.to_radians().sin();
    [share * distance(angle, SPEED), 2.0 * rise * rise / GRAVITY * share * (1.0 - share)]
}

/// The SD of t given x. At the speed v, the two angles that reach x are 45° ± d, with d = ½ arccos(g x / v²).
///
/// Without noise that d is the SD. With it, d² is averaged over the speeds that could have made the throw.
#[cfg(feature = "web")]
pub fn spread(x: f64, noise: f64) -> f64 {
    const KNOTS: usize = 64;
    let (x, noise) = (x.max(0.01), noise.max(1e-6));
    let half_gap = |speed: f64| 0.5 * (x / distance(45.0, speed.max(0.0))).min(1.0).acos();
    let [least, most] = [-5.0, 5.0].map(|sds| half_gap(SPEED + sds * noise));
    let (mut total, mut squares) = (0.0, 0.0);
    for n in 0..KNOTS {
        let d = least + (most - least) * (n as f64 + 0.5) / KNOTS as f64;
        let speed = (GRAVITY * x / (2.0 * d).cos()).sqrt();
        // p(x | t) = N(v) dv/dx, and dv/dx = v / 2x.
        let weight = speed * (-0.5 * ((speed - SPEED) / noise).powi(2)).exp();
        (total, squares) = (total + weight, squares + weight * d * d);
    }
    (squares / total.max(f64::MIN_POSITIVE)).sqrt().to_degrees()
}

#[cfg(all(test, feature = "web"))]
mod tests {
    use super::*;

    #[test]
    fn the_spread_is_that_of_simulated_throws_which_land_nearby() {
        for noise in [0.0, 0.15, 0.6] {
            let throws =
                practice(400_000, noise, &mut Random::new(1, crate::math::random::Stream::Example));
            for x in [6.0, 10.0, 15.3, 18.8, 19.8] {
                let near = throws.iter().filter(|throw| (throw[0] - x).abs() < 0.03);
                let squares: Vec<f64> = near.map(|[_, t]| (t - 45.0).powi(2)).collect();
                let sd = (squares.iter().sum::<f64>() / squares.len() as f64).sqrt();
                assert!((spread(x, noise) - sd).abs() < 0.25, "{x} m, noise {noise}: {sd}");
            }
        }
    }
}
