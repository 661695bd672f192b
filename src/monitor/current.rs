//! Notices a current, or a pilot, that the robot cannot fly against.

use super::motion::Displacement;
use crate::{
    base::{
        filter::{Persistence, smoothing},
        geometry::{Seconds, Vector},
    },
    vehicle::MotionLimits,
};

/// Long enough to average out a lag that nobody has told of, s.
pub const CURRENT_SMOOTHING: Seconds = 3.0;
/// A wall takes away at most the top speed, so a current must be this many times faster.
const OVERPOWERING: f64 = 1.1;
/// It has eased below this share of the top speed.
const EASED: f64 = 0.8;
/// It must last this long, s.
const LASTING: Seconds = 3.0;

#[derive(Debug, Default)]
pub struct CurrentCheck {
    velocity: Vector,
    lasting: Persistence,
    is_overpowering: bool,
}

impl CurrentCheck {
    /// The velocity that the commands do not explain.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    pub fn is_overpowering(&self) -> bool {
        self.is_overpowering
    }

    pub fn update(&mut self, step: &Displacement, limits: &MotionLimits) {
        if !step.last_command.is_in_control {
            *self = CurrentCheck::default();
            return;
        }
        let unexplained = (step.moved - step.expected) / step.dt;
        self.velocity += (unexplained - self.velocity) * smoothing(step.dt, CURRENT_SMOOTHING);
        let share = self.velocity.norm() / limits.fastest_command();
        let lasted = self.lasting.update(share > OVERPOWERING, step.dt);
        self.is_overpowering = lasted > LASTING || self.is_overpowering && share > EASED;
    }
}
