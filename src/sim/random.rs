//! Random errors, for the simulated sensors.

use crate::base::geometry::Vector;
use rand::{RngExt, rngs::ChaCha8Rng};

/// Of mean 0 and deviation 1, near enough to normal.
pub fn normal(rng: &mut ChaCha8Rng) -> f64 {
    (0..3).map(|_| rng.random_range(-1.0..1.0)).sum()
}

/// Three such numbers.
pub fn jitter(rng: &mut ChaCha8Rng) -> Vector {
    Vector::from_fn(|_, _| normal(rng))
}
