//! Checks that the odometry's position and twist tell the same story. When they do not, the one
//! that is further from the command is blamed.

use super::motion::Displacement;
use crate::{
    base::{
        filter::smoothing,
        geometry::{Seconds, Vector},
    },
    vehicle::{Fault, FrozenAxes, MotionLimits},
};

/// Each account of the motion fades with this time constant, so small biases never add up, s.
const MEMORY: Seconds = 5.0;
/// They may differ by this share of the longest jump that is allowed.
const JUMP_SHARE: f64 = 0.6;
/// They may also be out of step by this long, at the top speed, s.
const LATENCY: Seconds = 0.25;
/// They agree again within this share of what is allowed.
const AGREED_SHARE: f64 = 0.3;
/// A twist that was blamed is cleared if its error is under this share of the position's.
const CLEARED_SHARE: f64 = 0.5;

#[derive(Debug, Default)]
pub struct AgreementCheck {
    /// The recent motion, by each account.
    moved: Vector,
    reported: Vector,
    expected: Vector,
    /// Some drivers leave the twist at zero.
    has_had_twist: bool,
    fault: Option<Fault>,
}

impl AgreementCheck {
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// How far out the position may be, m.
    pub fn unseen_travel(&self) -> f64 {
        if self.fault == Some(Fault::BadTwist) || !self.has_had_twist {
            0.0
        } else {
            self.gap()
        }
    }

    pub fn update(&mut self, step: &Displacement, max_jump: f64, limits: &MotionLimits) {
        let allowed = JUMP_SHARE * max_jump + LATENCY * limits.speed;

        let kept = 1.0 - smoothing(step.dt, MEMORY);
        self.moved = self.moved * kept + step.moved;
        self.reported = self.reported * kept + step.reported;
        self.expected = self.expected * kept + possible_motion(step);
        self.has_had_twist |= step.reported != Vector::zeros();
        let agrees = self.gap() < AGREED_SHARE * allowed;
        self.fault = match self.fault {
            None if self.gap() > allowed => Some(self.blame(step)),
            Some(Fault::BadTwist) if self.gap() > allowed && self.is_twist_cleared(allowed) => {
                Some(self.blame(step))
            }
            // At rest, any twist of zero would agree.
            Some(Fault::BadTwist) if agrees && self.moved.norm() > allowed => None,
            Some(fault) if agrees && fault != Fault::BadTwist => None,
            unchanged => unchanged,
        };
    }

    fn gap(&self) -> f64 {
        (self.moved - self.reported).norm()
    }

    /// Whether a twist that was blamed has since followed the command far better than the position has.
    fn is_twist_cleared(&self, allowed: f64) -> bool {
        let twist_error = (self.reported - self.expected).norm();
        let position_error = (self.moved - self.expected).norm();
        self.reported.norm() > AGREED_SHARE * allowed
            && twist_error < CLEARED_SHARE * position_error
    }

    fn blame(&self, step: &Displacement) -> Fault {
        // No vehicle leaps, whatever it was told.
        if step.moved.norm() > self.gap() / 2.0 {
            return Fault::DriftingPosition;
        }
        let position_error = (self.moved - self.expected).norm();
        let twist_error = (self.reported - self.expected).norm();
        if position_error < twist_error || !self.has_had_twist {
            Fault::BadTwist
        } else if self.moved.norm() < self.reported.norm() - self.gap() / 2.0 {
            Fault::FrozenPosition(FrozenAxes::All)
        } else {
            Fault::DriftingPosition
        }
    }
}

/// What was commanded, less what the surfaces that are touched would stop.
fn possible_motion(step: &Displacement) -> Vector {
    let touches = step.touch_directions().unwrap_or_default();
    touches.iter().fold(step.expected, |motion, touch| {
        motion - touch * motion.dot(touch).max(0.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten seconds of being sent along x at 0.5 m/s, with these speeds by position and by twist.
    fn verdict(moved: f64, reported: f64) -> Option<Fault> {
        let mut check = AgreementCheck::default();
        let step = Displacement {
            dt: 0.1,
            moved: Vector::x() * moved * 0.1,
            reported: Vector::x() * reported * 0.1,
            expected: Vector::x() * 0.05,
            ..Displacement::default()
        };
        for _ in 0..100 {
            check.update(&step, 1.0, &MotionLimits::example());
        }
        check.fault()
    }

    #[test]
    fn the_odd_one_out_is_blamed() {
        assert_eq!(verdict(0.5, 0.55), None);
        assert_eq!(verdict(0.0, 0.0), None);
        assert_eq!(
            verdict(0.0, 0.5),
            Some(Fault::FrozenPosition(FrozenAxes::All))
        );
        assert_eq!(verdict(1.5, 0.5), Some(Fault::DriftingPosition));
        assert_eq!(verdict(0.5, -0.5), Some(Fault::BadTwist));
        assert_eq!(verdict(1.5, 0.0), Some(Fault::BadTwist));
    }
}
