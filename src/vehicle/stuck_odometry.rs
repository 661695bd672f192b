//! Notices odometry whose position does not answer the commands.

use crate::base::geometry::Vector;

/// How far a holding robot may be commanded along an axis whose odometry never changes, m.
const FURTHEST_UNSEEN: f64 = 1.0;
/// After this much commanded climbing with z at exactly 0, the odometry is taken to be flat, m.
const FLAT_CLIMB: f64 = 0.5;

/// A healthy robot that holds against a draught drifts as soon as it is sent zero, which ends the alarm.
/// All vectors are in the odometry's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct StuckOdometryDetector {
    position: Vector,
    /// On each axis, the motion commanded since the position last changed.
    unseen: Vector,
    /// The climbing commanded, up or down, while z has been exactly 0, m.
    flat_climb: f64,
}

impl StuckOdometryDetector {
    pub fn observe(&mut self, position: Vector) {
        for axis in 0..3 {
            if position[axis] != self.position[axis] {
                self.unseen[axis] = 0.0;
            }
        }
        self.position = position;
    }

    pub fn note_commanded(&mut self, step: Vector) {
        self.unseen += step;
        let is_flat = self.position.z == 0.0;
        self.flat_climb = if is_flat {
            self.flat_climb + step.z.abs()
        } else {
            0.0
        };
    }

    pub fn restart(&mut self) {
        self.unseen = Vector::zeros();
    }

    pub fn is_stuck(&self) -> bool {
        self.unseen.amax() > FURTHEST_UNSEEN
    }

    pub fn lacks_height(&self) -> bool {
        self.flat_climb > FLAT_CLIMB
    }
}
