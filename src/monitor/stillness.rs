//! Tells a position that has moved from one that has only jittered.

use crate::base::{
    filter::smoothing,
    geometry::{Seconds, Vector},
};

/// The position is smoothed over this time, s.
const SMOOTHING: Seconds = 0.25;
/// The noise is averaged over this time, s.
const NOISE_MEMORY: Seconds = 3.0;
/// The robot has moved when it has gone this far, m, and this many deviations of the noise more.
const LEAST_MOVE: f64 = 0.02;
const NOISE_DEVIATIONS: f64 = 2.5;
/// The mean length of the second difference of white noise in three dimensions, in deviations.
const JERK_PER_DEVIATION: f64 = 3.9;
/// A jerk of more than this is a knock or a jump, and counts only as this, m.
const LARGEST_JERK: f64 = 0.4;
/// Odometry with this much noise never repeats itself while it is alive, m.
const NOISY: f64 = 0.004;

#[derive(Debug, Default)]
pub struct Stillness {
    /// The smoothed position, from where the robot last moved to.
    offset: Vector,
    /// The true one, from the smoothed one.
    lead: Vector,
    last_move: Vector,
    /// The standard deviation of the position's noise, m.
    noise: f64,
}

impl Stillness {
    /// The least move that is noticed.
    pub fn resolution(&self) -> f64 {
        LEAST_MOVE + NOISE_DEVIATIONS * self.noise
    }

    pub fn is_noisy(&self) -> bool {
        self.noise > NOISY
    }

    /// Returns whether the robot has moved since this last returned true.
    pub fn update(&mut self, moved: Vector, dt: Seconds) -> bool {
        // A position that has frozen says nothing of its noise.
        if moved != Vector::zeros() {
            let jerk = (moved - self.last_move).norm().min(LARGEST_JERK);
            self.noise += (jerk / JERK_PER_DEVIATION - self.noise) * smoothing(dt, NOISE_MEMORY);
        }
        self.last_move = moved;
        self.lead += moved;
        let caught_up = self.lead * smoothing(dt, SMOOTHING);
        self.lead -= caught_up;
        self.offset += caught_up;
        let has_moved = self.offset.norm() > self.resolution();
        if has_moved {
            self.offset = Vector::zeros();
        }
        has_moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    #[test]
    fn noise_is_not_motion_but_a_slow_creep_is() {
        for (creep, has_moved) in [(0.0, false), (0.001, true)] {
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let mut stillness = Stillness::default();
            let mut error = Vector::zeros();
            let moves = (0..600).map(|_| {
                let before = std::mem::replace(
                    &mut error,
                    Vector::from_fn(|_, _| rng.random_range(-0.035..0.035)),
                );
                stillness.update(error - before + Vector::x() * creep, 0.05)
            });
            assert_eq!(moves.skip(200).any(|moved| moved), has_moved);
        }
    }
}
