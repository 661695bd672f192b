//! Notices odometry that has stuck while the robot holds still, which would otherwise fly it away.

use crate::geometry::Vector;

/// How far the robot may be commanded along an axis whose odometry does not change at all, m.
const FURTHEST: f64 = 1.0;

/// A healthy robot that holds against a draught drifts as soon as it is sent zero, and that ends the alarm.
/// All vectors are in the odometry's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Runaway {
    position: Vector,
    /// On each axis, the motion commanded since the position last changed.
    commanded: Vector,
}

impl Runaway {
    pub fn see(&mut self, position: Vector) {
        let before = std::mem::replace(&mut self.position, position);
        self.commanded = self.commanded.zip_zip_map(&before, &position, |sum, a, b| if a == b { sum } else { 0.0 });
    }

    pub fn note_command(&mut self, step: Vector) {
        self.commanded += step;
    }

    pub fn is_likely(&self) -> bool {
        self.commanded.amax() > FURTHEST
    }
}
