//! A ball that is thrown from the ground, with no drag. Its angle is the target t, and how far it goes is the input x.

use crate::math::random::Random;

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
    let (start, golden) = (random.uniform(0.0, 1.0), (5_f64.sqrt() - 1.0) / 2.0);
    let throw = |n: usize| {
        let angle = ANGLES[0] + (ANGLES[1] - ANGLES[0]) * (start + golden * n as f64).fract();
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

/// The two angles that reach x are 45° ± d, with d = ½ arccos(g x / v²). Without noise, d is the SD of t given x.
#[cfg(feature = "web")]
pub fn spread(x: f64) -> f64 {
    0.5 * (x / distance(45.0, SPEED)).clamp(-1.0, 1.0).acos().to_degrees()
}
