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

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Watching,
    Testing {
        suspect: Suspect,
        push: Push,
        elapsed: Seconds,
        /// Since the push ended. A lagging vehicle answers late.
        waited: Seconds,
    },
    Failed {
        suspect: Suspect,
        fault: Fault,
        nudge: Push,
        elapsed: Seconds,
        nudged: f64,
    },
}

#[derive(Debug, Default)]
pub struct ResponseCheck {
    phase: Phase,
    stillness: Stillness,
    suspicion: Suspicion,
    /// The current that the robot was last seen to be in. Commands that only cancel it need no answer.
    drift: Vector,
    free_flight: Persistence,
    speed: f64,
}

impl ResponseCheck {
    pub fn fault(&self) -> Option<Fault> {
        match self.phase {
            Phase::Failed { fault, .. } => Some(fault),
            _ => None,
        }
    }

    pub fn unseen_travel(&self) -> f64 {
        self.suspicion.unseen_travel()
    }

    pub fn test_velocity(&self) -> Option<Vector> {
        let pushing = |push: Push| (push.left > 0.0).then(|| push.direction * self.speed);
        match self.phase {
            Phase::Watching => None,
            Phase::Testing { push, .. } => {
                Some(pushing(push).unwrap_or_default() - push.hindrance(self.drift))
            }
            Phase::Failed { nudge, .. } => pushing(nudge),
        }
    }

    /// Renews the ration of nudges.
    pub fn try_again(&mut self) {
        if let Phase::Failed {
            elapsed, nudged, ..
        } = &mut self.phase
        {
            *elapsed = 0.0;
            *nudged = 0.0;
        }
    }

    /// `current` is the velocity that the commands have lately not explained.
    pub fn update(&mut self, step: &Displacement, current: Vector, limits: &MotionLimits) {
        self.speed = TEST_SPEED_SHARE * limits.speed;
        let has_moved = self.stillness.update(step.moved, step.dt);
        let answers = |suspect| match suspect {
            Suspect::Robot => has_moved,
            Suspect::Axis(axis) => step.moved[axis] != 0.0,
        };
        match self.phase {
            Phase::Testing { suspect, .. } if answers(suspect) => {
                self.phase = Phase::Watching;
                self.suspicion.clear(suspect);
            }
            Phase::Failed { suspect, fault, .. }
                if answers(suspect)
                    || fault.loses_pose()
                        && suspect == Suspect::Robot
                        && step.moved != Vector::zeros() =>
            {
                self.pass()
            }
            Phase::Failed { .. } => self.nudge(step),
            _ if !step.last_command.is_in_control => self.pass(),
            Phase::Testing { .. } => self.test(step, limits),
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
        let drift = self.drift.zip_map(&step.moved, |drift, moved| {
            if moved == 0.0 && has_moved {
                0.0
            } else {
                drift
            }
        });
        self.drift = drift;
        let asked = step.expected + drift * step.dt;
        self.suspicion.update(step, asked, has_moved, limits);
        if let Some(suspect) = self.suspicion.proven(self.stillness.is_noisy()) {
            return self.fail(suspect, suspect.as_frozen(), step.forward);
        }
        let is_holding = step.last_command.is_holding;
        let Some((suspect, asked)) = self.suspicion.suspect(is_holding) else {
            return;
        };
        if is_holding && suspect == Suspect::Robot {
            self.drift =
                (self.drift - self.suspicion.unanswered_velocity()).cap_magnitude(limits.trim);
        }
        let push = Push {
            direction: possible_direction(way_out(suspect, asked, step), step.forward, limits),
            left: TEST_LENGTH,
        };
        self.phase = Phase::Testing {
            suspect,
            push,
            elapsed: 0.0,
            waited: 0.0,
        };
    }

    fn test(&mut self, step: &Displacement, limits: &MotionLimits) {
        let Phase::Testing {
            suspect,
            push,
            elapsed,
            waited,
        } = &mut self.phase
        else {
            return;
        };
        push.advance(step, self.drift);
        *elapsed += step.dt;
        if push.left <= 0.0 {
            *waited += step.dt;
        } else if *elapsed > TEST_PATIENCE * TEST_LENGTH / self.speed {
            return self.pass();
        }
        if *waited > limits.reaction + limits.response_time {
            let suspect = *suspect;
            let direction = push.direction;
            let fault = if suspect == Suspect::Robot {
                Fault::Held
            } else {
                suspect.as_frozen()
            };
            self.fail(suspect, fault, direction);
        }
    }

    fn fail(&mut self, suspect: Suspect, fault: Fault, direction: Vector) {
        let direction = match suspect {
            Suspect::Robot => direction,
            Suspect::Axis(axis) => Vector::ith(axis, 1.0),
        };
        self.drift = Vector::zeros();
        self.phase = Phase::Failed {
            suspect,
            fault,
            // Each nudge reverses the last, and the first should not add to what was flown blind.
            nudge: Push {
                direction: -direction,
                left: 0.0,
            },
            elapsed: 0.0,
            nudged: 0.0,
        };
    }

    fn nudge(&mut self, step: &Displacement) {
        let Phase::Failed {
            fault,
            nudge,
            elapsed,
            nudged,
            ..
        } = &mut self.phase
        else {
            return;
        };
        nudge.advance(step, Vector::zeros());
        *nudged += step.commanded.norm();
        *elapsed += step.dt;
        let length = NUDGE_RESOLUTIONS * self.stillness.resolution();
        let ration = (NUDGE_RATION * (*elapsed / NUDGE_TIME).ln_1p()).min(MOST_NUDGING);
        // Noisy odometry shows by itself when it is alive again.
        let needs_motion = *fault == Fault::Held || !self.stillness.is_noisy();
        if needs_motion && nudge.left <= 0.0 && *nudged + length < ration {
            *nudge = Push {
                direction: -nudge.direction,
                left: length,
            };
        }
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
