//! Learns by how much the odometry's velocity differs from the rate of its position.
//!
//! An estimator corrects its position apart from its velocity, so the two seldom agree. The vehicle's own loop
//! follows the velocity, and goals are positions. With the offset taken out, the trim cancels it as it does a draught.

use crate::base::{
    filter::smoothing,
    geometry::{Seconds, Vector},
};

/// A larger offset is a fault, which is left for the monitor to find, m/s.
const LARGEST: f64 = 0.12;
/// A smaller one is only the rounding of turns and bumps, and good odometry is left as it is, m/s.
const NEGLIGIBLE: f64 = 0.01;
/// The offset is a mean over this time, s. At first it is over less, but never less than the second figure.
const MEMORY: Seconds = 3.0;
const FIRST_MEMORY: Seconds = 0.7;
/// An axis whose position has not changed at all for this long is at rest or has frozen, and teaches nothing, s.
const UNCHANGING: Seconds = 0.6;

/// All is in the odometry's frame.
#[derive(Debug, Default)]
pub struct VelocityOffset {
    offset: Vector,
    learned_for: Seconds,
    /// On each axis, since its position last changed: the time, and the travel by the velocity.
    elapsed: Vector,
    reported: Vector,
}

impl VelocityOffset {
    /// In `dt` the position has `moved`, and the odometry has reported `velocity`.
    pub fn update(&mut self, moved: Vector, velocity: Vector, dt: Seconds) {
        self.learned_for += dt;
        self.elapsed.add_scalar_mut(dt);
        self.reported += velocity * dt;
        let memory = MEMORY.min(FIRST_MEMORY + self.learned_for);
        for axis in (0..3).filter(|&axis| moved[axis] != 0.0) {
            let elapsed = std::mem::take(&mut self.elapsed[axis]);
            let reported = std::mem::take(&mut self.reported[axis]);
            if elapsed > 0.0 && elapsed < UNCHANGING {
                let seen = (reported - moved[axis]) / elapsed;
                self.offset[axis] += (seen - self.offset[axis]) * smoothing(elapsed, memory);
            }
        }
        self.offset = self.offset.cap_magnitude(LARGEST);
    }

    /// A driver that gives no velocity leaves it at zero, and so does this.
    pub fn corrected(&self, velocity: Vector) -> Vector {
        if velocity == Vector::zeros() || self.offset.norm() < NEGLIGIBLE {
            velocity
        } else {
            velocity - self.offset
        }
    }
}
