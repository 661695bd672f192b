//! Estimates the steady disturbance, such as a draught or sinking. The *trim* is the command that cancels it.

use crate::{
    base::{
        filter::{Persistence, smoothing},
        geometry::{Seconds, Vector, tangential, unit},
    },
    vehicle::MotionLimits,
};
use nalgebra::UnitQuaternion;

/// A smaller estimate is no disturbance, m/s.
const NEGLIGIBLE: f64 = 0.001;
/// A trim that changes by less than this in a second has settled, m/s.
const SETTLED: f64 = 0.003;
/// The estimate's time constant while holding still, in reaction times.
const HOLDING_SMOOTHING: f64 = 2.0;
/// In flight it is longer, s, since every change of speed shows up any error in the vehicle's model.
const FLYING_SMOOTHING: Seconds = 6.0;
/// Losing this share of the top speed is the work of a wall or a pilot, not of a draught that can be trimmed.
const IMPLAUSIBLE: f64 = 0.9;
/// A robot that flies this much faster than it is sent along its trim has too much of that, since no surface can add to its speed, m/s.
const OUTRUNNING: f64 = 0.04;

/// What the estimate may be learned from, on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrimEvidence<'a> {
    /// At this velocity, of which a surface may be taking some away.
    Sliding(Vector),
    Flying,
    /// With unit vectors toward any surfaces that it rests on. Nothing is learned along those.
    Holding(&'a [Vector]),
    /// Holding still, perhaps against a surface that no sensor feels. That would pass for a draught, so nothing is learned.
    Resting,
}

impl TrimEvidence<'_> {
    /// The part of an `error` in the velocity that no surface can have caused. None if it may all be a surface's.
    fn share_of(self, error: Vector, trim: Vector) -> Option<Vector> {
        match self {
            TrimEvidence::Sliding(velocity) => {
                let onward = unit(trim).filter(|onward| velocity.dot(onward) > OUTRUNNING)?;
                let along = error.dot(&onward);
                (along < -OUTRUNNING).then(|| onward * along.max(-trim.norm()))
            }
            TrimEvidence::Flying => Some(error),
            TrimEvidence::Resting => None,
            TrimEvidence::Holding(surfaces) => {
                Some(surfaces.iter().copied().fold(error, tangential))
            }
        }
    }
}

/// All vectors are in the map's frame, in m/s.
#[derive(Debug, Default)]
pub struct TrimEstimator {
    trim: Vector,
    /// How long the evidence has been good, and how long the robot has been holding still.
    free_for: Persistence,
    held_for: Seconds,
    /// The trim at the last whole second of holding still.
    trim_before: Option<Vector>,
    has_settled: bool,
}

impl TrimEstimator {
    /// To be added to the command.
    pub fn velocity(&self) -> Vector {
        if self.trim.norm() < NEGLIGIBLE {
            Vector::zeros()
        } else {
            self.trim
        }
    }

    pub fn has_settled(&self) -> bool {
        self.has_settled
    }

    pub fn turn(&mut self, turn: UnitQuaternion<f64>) {
        self.trim = turn * self.trim;
    }

    /// The robot has been stopped. What was learned stays.
    pub fn restart(&mut self) {
        *self = TrimEstimator {
            trim: self.trim,
            ..TrimEstimator::default()
        };
    }

    /// `shortfall` is the velocity that the commands should give, less the one that is seen.
    pub fn update(
        &mut self,
        shortfall: Vector,
        evidence: TrimEvidence,
        dt: Seconds,
        limits: &MotionLimits,
    ) {
        let is_holding = matches!(evidence, TrimEvidence::Holding(_) | TrimEvidence::Resting);
        let is_plausible = shortfall.norm() < IMPLAUSIBLE * limits.fastest_command();
        let error = evidence.share_of(shortfall - self.trim, self.velocity());
        let is_free = error.is_some() && is_plausible;
        // The vehicle takes a moment to come back to its model.
        if self.free_for.update(is_free, dt) > limits.reaction {
            let holding_time = HOLDING_SMOOTHING * limits.reaction;
            let time = if is_holding {
                holding_time
            } else {
                holding_time.max(FLYING_SMOOTHING)
            };
            self.trim += error.unwrap_or_default() * smoothing(dt, time);
            self.trim.z *= f64::from(limits.can_climb);
            self.trim = self.trim.cap_magnitude(limits.trim);
        }
        self.check_settled(is_holding, dt);
    }

    fn check_settled(&mut self, is_holding: bool, dt: Seconds) {
        if !is_holding {
            self.held_for = 0.0;
            self.trim_before = None;
            self.has_settled = false;
            return;
        }
        let is_new_second = (self.held_for + dt).floor() > self.held_for.floor();
        self.held_for += dt;
        if is_new_second {
            let before = self.trim_before.replace(self.trim);
            self.has_settled = before.is_some_and(|before| (self.trim - before).norm() < SETTLED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn learned(shortfall: Vector, evidence: TrimEvidence) -> Vector {
        let mut estimator = TrimEstimator::default();
        for _ in 0..2000 {
            estimator.update(shortfall, evidence, 0.05, &MotionLimits::example());
        }
        estimator.velocity()
    }

    #[test]
    fn a_draught_is_learned_on_every_axis_but_a_wall_is_not() {
        let draught = Vector::new(0.1, -0.05, 0.02);
        assert!((learned(draught, TrimEvidence::Flying) - draught).norm() < 1e-6);
        let held_back = TrimEvidence::Sliding(Vector::x() * 0.2);
        assert_eq!(learned(draught, held_back), Vector::zeros());
        assert_eq!(learned(draught, TrimEvidence::Resting), Vector::zeros());
        assert_eq!(
            learned(Vector::x() * 0.5, TrimEvidence::Flying),
            Vector::zeros()
        );
    }

    #[test]
    fn a_trim_that_a_wall_has_wound_up_is_unlearned_while_sliding() {
        let mut estimator = TrimEstimator {
            trim: Vector::y() * 0.2,
            ..TrimEstimator::default()
        };
        let sliding = TrimEvidence::Sliding(Vector::y() * 0.5);
        for _ in 0..400 {
            estimator.update(Vector::zeros(), sliding, 0.05, &MotionLimits::example());
        }
        assert!(estimator.velocity().norm() <= OUTRUNNING);
    }
}
