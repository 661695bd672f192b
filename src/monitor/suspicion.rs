//! Adds up the commands that the odometry has not answered.

use super::motion::Displacement;
use crate::{
    base::{
        filter::smoothing,
        geometry::{Seconds, Vector},
    },
    vehicle::{Fault, FrozenAxes, MotionLimits},
};

/// Commanded this far with no answer, the robot is tested, m. A behaviour needs most of that to find
/// a stall by itself, which a robot that is holding still does not.
const UNANSWERED: f64 = 1.4;
const UNANSWERED_WHILE_HOLDING: f64 = 1.0;
/// Nor does one that is still moving on its other axes.
const UNANSWERED_ON_ONE_AXIS: f64 = 0.8;
/// An axis has frozen for certain after this far, m, if the twist or the missing noise says so too.
const PROVEN_FROZEN: f64 = 0.25;
/// It must also have lasted this long, since a position may be updated less often than its twist, s.
const PROVING_TIME: Seconds = 0.55;
/// Commands are smoothed over this time, s, and below this share of the top speed are only jitter.
const SMOOTHING: Seconds = 0.5;
const JITTER_SHARE: f64 = 0.1;
/// A touch with this cosine along an axis explains why the robot does not move along it.
const EXPLAINING: f64 = 0.5;

const AXES: [FrozenAxes; 3] = [FrozenAxes::X, FrozenAxes::Y, FrozenAxes::Z];

/// What has not moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suspect {
    Robot,
    Axis(usize),
}

impl Suspect {
    pub fn as_frozen(self) -> Fault {
        Fault::FrozenPosition(match self {
            Suspect::Robot => FrozenAxes::All,
            Suspect::Axis(axis) => AXES[axis],
        })
    }
}

/// One axis, since its position last changed at all.
#[derive(Clone, Copy, Debug, Default)]
struct AxisTally {
    unchanged: Seconds,
    /// The rest count only while no surface is in the way.
    time: Seconds,
    net: f64,
    path: f64,
    reported: f64,
}

#[derive(Debug, Default)]
pub struct Suspicion {
    /// The whole robot, since it last moved.
    time: Seconds,
    net: Vector,
    path: f64,
    smoothed: Vector,
    axes: [AxisTally; 3],
    /// An axis has passed a test, so a surface that no sensor felt had been stopping it.
    has_met_unfelt_surface: bool,
}

impl Suspicion {
    /// `asked` is how far the robot should have gone in this step.
    pub fn update(
        &mut self,
        step: &Displacement,
        asked: Vector,
        has_moved: bool,
        limits: &MotionLimits,
    ) {
        self.smoothed += (asked / step.dt - self.smoothed) * smoothing(step.dt, SMOOTHING);
        if has_moved {
            *self = Suspicion {
                smoothed: self.smoothed,
                ..self.of_axes()
            };
        } else {
            self.time += step.dt;
            self.net += asked;
            if self.smoothed.norm() > JITTER_SHARE * limits.speed {
                self.path += asked.norm();
            }
        }
        for (axis, tally) in self.axes.iter_mut().enumerate() {
            if step.moved[axis] != 0.0 {
                *tally = AxisTally::default();
                continue;
            }
            tally.unchanged += step.dt;
            if !is_explained(axis, asked, step) {
                // In still air, the command alone says how far the robot would have gone unseen.
                tally.time += step.dt;
                tally.net += asked[axis];
                tally.path += asked[axis].abs();
                tally.reported += step.reported[axis];
            }
        }
    }

    /// What is known of each axis, and nothing of the whole robot.
    fn of_axes(&self) -> Suspicion {
        Suspicion {
            axes: self.axes,
            has_met_unfelt_surface: self.has_met_unfelt_surface,
            ..Suspicion::default()
        }
    }

    /// `suspect` has answered its test. Any other axis is still under suspicion.
    pub fn clear(&mut self, suspect: Suspect) {
        *self = self.of_axes();
        if let Suspect::Axis(axis) = suspect {
            self.axes[axis] = AxisTally::default();
            self.has_met_unfelt_surface = true;
        }
    }

    /// How far the robot may have gone unseen, m.
    pub fn unseen_travel(&self) -> f64 {
        Vector::from(self.axes.map(|tally| tally.net)).norm()
    }

    /// The mean velocity that has gone unanswered.
    pub fn unanswered_velocity(&self) -> Vector {
        if self.time > 0.0 {
            self.net / self.time
        } else {
            Vector::zeros()
        }
    }

    /// What has frozen beyond doubt, if anything has.
    pub fn proven(&self, is_noisy: bool) -> Option<Suspect> {
        let is_proven = |tally: &AxisTally| {
            let twist_agrees =
                tally.reported.abs() > PROVEN_FROZEN && tally.reported / tally.net > 0.0;
            tally.time > PROVING_TIME
                && tally.net.abs() > PROVEN_FROZEN
                && (is_noisy || twist_agrees)
        };
        let axis = self.axes.iter().position(is_proven)?;
        Some(self.widest(axis))
    }

    /// What should be tested, and the way in which it was being sent.
    pub fn suspect(&self, is_holding: bool) -> Option<(Suspect, Vector)> {
        let limit = if is_holding {
            UNANSWERED_WHILE_HOLDING
        } else {
            UNANSWERED
        };
        if self.path.max(self.net.norm()) > limit {
            return Some((Suspect::Robot, self.net));
        }
        let is_moving = self.time < PROVING_TIME;
        let limit = if is_moving && !self.has_met_unfelt_surface {
            UNANSWERED_ON_ONE_AXIS
        } else {
            limit
        };
        let axis = self.axes.iter().position(|tally| tally.path > limit)?;
        let tally = self.axes[axis];
        // A robot that is held while it flies along one axis has not frozen on that axis.
        let has_stopped_whole = self.axes.iter().all(|other| other.unchanged >= tally.time);
        let suspect = if has_stopped_whole {
            Suspect::Robot
        } else {
            Suspect::Axis(axis)
        };
        Some((suspect, Vector::ith(axis, tally.net)))
    }

    /// The whole robot, if the other axes stopped when this one did.
    fn widest(&self, axis: usize) -> Suspect {
        let all_stopped = self
            .axes
            .iter()
            .all(|other| other.time == self.axes[axis].time);
        if all_stopped {
            Suspect::Robot
        } else {
            Suspect::Axis(axis)
        }
    }
}

/// Whether a surface is in the way of what was asked on this axis.
fn is_explained(axis: usize, asked: Vector, step: &Displacement) -> bool {
    let is_in_the_way = |touch: &Vector| touch[axis] * asked[axis].signum() > EXPLAINING;
    step.touch_directions()
        .is_none_or(|touches| touches.iter().any(is_in_the_way))
}
