//! Random errors, for the simulated sensors.

use crate::base::geometry::Vector;
use rand::{RngExt, rngs::ChaCha8Rng};
use rand_distr::StandardNormal;

/// Three errors of mean 0 and deviation 1.
pub fn jitter(rng: &mut ChaCha8Rng) -> Vector {
    Vector::from_fn(|_, _| rng.sample(StandardNormal))
}
