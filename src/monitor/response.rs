//! Checks that the robot answers its commands.
//!
//! A wall stops it one way only, so a robot that has not moved is sent back the way it came. If that
//! shows no motion either, it is held or its odometry has frozen. It is then nudged now and again, to
//! learn when it is free. Should the odometry be to blame, all this is flown blind, so it is rationed.

use super::{
    current::CURRENT_SMOOTHING,
    motion::Displacement,
    stillness::Stillness,
    suspicion::{Suspect, Suspicion},
};
use crate::{
    base::{
        filter::Persistence,
        geometry::{Seconds, Vector, tangential, unit},
    },
    vehicle::{Fault, MotionLimits},
};

/// The length of the first test, m, and its speed as a share of the top speed.
const TEST_LENGTH: f64 = 0.35;
const TEST_SPEED_SHARE: f64 = 0.3;
/// A robot that is touching something is tested at this share, since its autopilot may have wound up against that.
const UNSTICKING_SPEED_SHARE: f64 = 0.6;
/// A test that a fence will not let be flown is dropped after this many times its usual duration.
const TEST_PATIENCE: f64 = 3.0;
/// A nudge is this many times the least move that is noticed.
const NUDGE_RESOLUTIONS: f64 = 2.0;
/// After t seconds, the nudges may add up to `NUDGE_RATION` x ln(1 + t / `NUDGE_TIME`) metres.
const NUDGE_RATION: f64 = 0.1;
const NUDGE_TIME: Seconds = 5.0;
/// They stop at this total, m, which takes about three minutes.
const MOST_NUDGING: f64 = 0.36;

/// A short flight in one direction.
#[derive(Clone, Copy, Debug)]
struct Push {
    direction: Vector,
    speed: f64,
    /// In metres of command.
    left: f64,
}

impl Push {
    /// The part of a current that does not help. The rest is not counted on, since a wall can pass for one.
    fn hindrance(&self, drift: Vector) -> Vector {
        drift - self.direction * drift.dot(&self.direction).max(0.0)
    }

    fn advance(&mut self, step: &Displacement, drift: Vector) {
        self.left -= (step.commanded + self.hindrance(drift) * step.dt)
            .dot(&self.direction)
            .max(0.0);
    }
}

/// The flight that shows whether a suspect can move.
#[derive(Clone, Copy, Debug)]
struct Test {
    suspect: Suspect,
    push: Push,
    elapsed: Seconds,
    /// Since the push ended. A lagging vehicle answers late.
    waited: Seconds,
}

/// A suspect has not moved, and is nudged until it does.
#[derive(Clone, Copy, Debug)]
struct Stuck {
    suspect: Suspect,
    fault: Fault,
    nudge: Push,
    elapsed: Seconds,
    nudged: f64,
}

impl Stuck {
    fn update(&mut self, step: &Displacement, stillness: &Stillness) {
        self.nudge.advance(step, Vector::zeros());
        self.nudged += step.commanded.norm();
        self.elapsed += step.dt;
        let length = NUDGE_RESOLUTIONS * stillness.resolution();
        let ration = (NUDGE_RATION * (self.elapsed / NUDGE_TIME).ln_1p()).min(MOST_NUDGING);
        // Noisy odometry shows by itself when it is alive again.
        let needs_motion = self.fault == Fault::Held || !stillness.is_noisy();
        if needs_motion && self.nudge.left <= 0.0 && self.nudged + length < ration {
            self.nudge = Push {
                direction: -self.nudge.direction,
                left: length,
                ..self.nudge
            };
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Watching,
    Testing(Test),
    Failed(Stuck),
}

#[derive(Debug, Default)]
pub struct ResponseCheck {
    phase: Phase,
    stillness: Stillness,
    suspicion: Suspicion,
    /// The current that the robot was last seen to be in. Commands that only cancel it need no answer.
    drift: Vector,
    free_flight: Persistence,
}

impl ResponseCheck {
    pub fn fault(&self) -> Option<Fault> {
        match self.phase {
            Phase::Failed(stuck) => Some(stuck.fault),
            _ => None,
        }
    }

    pub fn unseen_travel(&self) -> f64 {
        self.suspicion.unseen_travel()
    }

    pub fn test_velocity(&self) -> Option<Vector> {
        let pushing = |push: Push| (push.left > 0.0).then(|| push.direction * push.speed);
        match self.phase {
            Phase::Watching => None,
            Phase::Testing(Test { push, .. }) => {
                Some(pushing(push).unwrap_or_default() - push.hindrance(self.drift))
            }
            Phase::Failed(stuck) => pushing(stuck.nudge),
        }
    }

    /// Renews the ration of nudges.
    pub fn try_again(&mut self) {
        if let Phase::Failed(stuck) = &mut self.phase {
            stuck.elapsed = 0.0;
            stuck.nudged = 0.0;
        }
    }

    /// `current` is the velocity that the commands have lately not explained.
    pub fn update(&mut self, step: &Displacement, current: Vector, limits: &MotionLimits) {
        let has_moved = self.stillness.update(step.moved, step.dt);
        let answers = |suspect| match suspect {
            Suspect::Robot => has_moved,
            Suspect::Axis(axis) => step.moved[axis] != 0.0,
        };
        match self.phase {
            Phase::Testing(Test { suspect, .. }) if answers(suspect) => {
                self.phase = Phase::Watching;
                self.suspicion.clear(suspect);
            }
            Phase::Failed(Stuck { suspect, fault, .. })
                if answers(suspect)
                    || fault.loses_pose()
                        && suspect == Suspect::Robot
                        && step.moved != Vector::zeros() =>
            {
                self.pass()
            }
            Phase::Failed(ref mut stuck) => stuck.update(step, &self.stillness),
            _ if !step.last_command.is_in_control => self.pass(),
            Phase::Testing(test) => self.test(test, step, limits),
            Phase::Watching => self.watch(step, has_moved, current, limits),
        }
    }

    fn pass(&mut self) {
        self.phase = Phase::Watching;
        self.suspicion = Suspicion::default();
    }

    fn watch(
        &mut self,
        step: &Displacement,
        has_moved: bool,
        current: Vector,
        limits: &MotionLimits,
    ) {
        // A wall that was lately touched would pass for a current.
        let free_flight = self.free_flight.update(step.touching.is_empty(), step.dt);
        if has_moved && free_flight > CURRENT_SMOOTHING {
            self.drift = current.cap_magnitude(limits.trim);
        }
        // A frozen axis would pass for a current of its own.
        self.drift = self.drift.zip_map(&step.moved, |drift, moved| {
            if moved == 0.0 && has_moved {
                0.0
            } else {
                drift
            }
        });
        let asked = step.expected + self.drift * step.dt;
        self.suspicion.update(step, asked, has_moved, limits);
        if let Some(suspect) = self.suspicion.proven(self.stillness.is_noisy()) {
            return self.fail(suspect, suspect.as_frozen(), step.forward, limits);
        }
        let is_holding = step.last_command.is_holding;
        let Some((suspect, asked)) = self.suspicion.suspect(is_holding) else {
            return;
        };
        if is_holding && suspect == Suspect::Robot {
            self.drift =
                (self.drift - self.suspicion.unanswered_velocity()).cap_magnitude(limits.trim);
        }
        let share = if suspect == Suspect::Robot && !step.touching.is_empty() {
            UNSTICKING_SPEED_SHARE
        } else {
            TEST_SPEED_SHARE
        };
        let push = Push {
            direction: possible_direction(way_out(suspect, asked, step), step.forward, limits),
            speed: share * limits.speed,
            left: TEST_LENGTH,
        };
        self.phase = Phase::Testing(Test {
            suspect,
            push,
            elapsed: 0.0,
            waited: 0.0,
        });
    }

    fn test(&mut self, mut test: Test, step: &Displacement, limits: &MotionLimits) {
        test.push.advance(step, self.drift);
        test.elapsed += step.dt;
        if test.push.left <= 0.0 {
            test.waited += step.dt;
        } else if test.elapsed > TEST_PATIENCE * TEST_LENGTH / (TEST_SPEED_SHARE * limits.speed) {
            return self.pass();
        }
        self.phase = Phase::Testing(test);
        if test.waited > limits.reaction + limits.response_time {
            let fault = match test.suspect {
                Suspect::Robot => Fault::Held,
                Suspect::Axis(_) => test.suspect.as_frozen(),
            };
            self.fail(test.suspect, fault, test.push.direction, limits);
        }
    }

    fn fail(&mut self, suspect: Suspect, fault: Fault, direction: Vector, limits: &MotionLimits) {
        let direction = match suspect {
            Suspect::Robot => direction,
            Suspect::Axis(axis) => Vector::ith(axis, 1.0),
        };
        self.drift = Vector::zeros();
        self.phase = Phase::Failed(Stuck {
            suspect,
            fault,
            // Each nudge reverses the last, and the first should not add to what was flown blind.
            nudge: Push {
                direction: -direction,
                speed: TEST_SPEED_SHARE * limits.speed,
                left: 0.0,
            },
            elapsed: 0.0,
            nudged: 0.0,
        });
    }
}

/// Back the way that was `asked`, and away from all that is touched. In a corner, straight back may lead into another wall.
fn way_out(suspect: Suspect, asked: Vector, step: &Displacement) -> Vector {
    let touches = step
        .touch_directions()
        .filter(|_| suspect == Suspect::Robot);
    let into_walls = touches.and_then(|touches| unit(touches.into_iter().sum()));
    -unit(asked).unwrap_or_default() - into_walls.unwrap_or_default()
}

/// The nearest to `wanted` in which the vehicle can move without turning.
fn possible_direction(wanted: Vector, forward: Vector, limits: &MotionLimits) -> Vector {
    let mut direction = wanted;
    if !limits.can_strafe {
        let level = unit(tangential(forward, Vector::z())).unwrap_or_else(Vector::x);
        direction = level * level.dot(&wanted) + Vector::z() * wanted.z;
    }
    direction.z *= f64::from(limits.can_climb);
    unit(direction).unwrap_or(-forward)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contact::{Reading, Sensor};

    /// Of a robot that is sent along x, and does not move.
    fn test_speed(touching: Vec<Reading>) -> f64 {
        let mut step = Displacement {
            dt: 0.05,
            expected: Vector::x() * 0.02,
            touching,
            ..Displacement::default()
        };
        step.last_command.is_in_control = true;
        let mut check = ResponseCheck::default();
        let test = (0..200).find_map(|_| {
            check.update(&step, Vector::zeros(), &MotionLimits::example());
            check.test_velocity()
        });
        -test.unwrap().x
    }

    #[test]
    fn a_robot_that_is_against_something_is_pulled_back_harder() {
        let wall = Reading::toward(Sensor::Skin, Vector::x(), 0.03);
        assert!(test_speed(Vec::new()) > 0.0);
        assert!(test_speed(vec![wall]) > 1.5 * test_speed(Vec::new()));
    }
}
