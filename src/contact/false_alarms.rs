//! Learns whether the touch sensor raises false alarms. One that does is believed only once the motion bears it out.

use super::{body_motion::BodyMotion, track::Track};
use crate::base::geometry::{Seconds, Vector};

/// A smaller speed toward a surface, or a smaller change in that, proves nothing, m/s.
const TELLING_SPEED: f64 = 0.15;
/// A touch that lasts this long is real, s. One that the robot is still flying into after this long is not.
const LASTING_TIME: Seconds = 0.12;
const REFUTING_TIME: Seconds = 0.14;
/// One that nothing has borne out after this long was false, s.
const LONGEST_TRIAL: Seconds = 0.4;
/// The velocity before a touch is about this old, s.
const APPROACH_AGE: Seconds = 0.1;
/// Each verdict moves the share of false alarms by this much of the way, and over this share the sensor is doubted.
const LEARNING_RATE: f64 = 0.05;
const DOUBTFUL_SHARE: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Open,
    Real,
    False,
}

/// The question whether one contact is real.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The robot's velocity just before.
    approach: Vector,
    age: Seconds,
    touched_time: Seconds,
    verdict: Verdict,
    /// It has been believed on some tick.
    pub is_reported: bool,
}

impl Trial {
    pub fn new(approach: Vector) -> Trial {
        Trial {
            approach,
            age: 0.0,
            touched_time: 0.0,
            verdict: Verdict::Open,
            is_reported: false,
        }
    }

    fn hear(&mut self, track: &Track, motion: &BodyMotion) -> Verdict {
        self.age += motion.dt;
        self.touched_time += motion.dt * f64::from(track.is_borne_out());
        let toward = track.toward();
        let [before, now] = [self.approach, motion.velocity].map(|of| of.dot(&toward.mean));
        let telling = |velocity: Vector| TELLING_SPEED + toward.spread_along(velocity);
        let is_stopped =
            before - now > TELLING_SPEED + motion.limits.acceleration * (self.age + APPROACH_AGE);
        let was_leaving = before.max(now) < -telling(self.approach);
        let flies_on = self.age > REFUTING_TIME && now > telling(motion.velocity);
        let has_come_to_nothing = self.age > LONGEST_TRIAL && self.touched_time <= LASTING_TIME;
        if is_stopped {
            Verdict::Real
        } else if was_leaving || flies_on {
            Verdict::False
        } else if self.touched_time > LASTING_TIME {
            Verdict::Real
        } else if has_come_to_nothing && self.verdict == Verdict::Open {
            Verdict::False
        } else {
            Verdict::Open
        }
    }
}

#[derive(Debug, Default)]
pub struct FalseAlarms {
    false_share: f64,
}

impl FalseAlarms {
    /// Once a tick for each contact. Says whether it is to be acted on now.
    pub fn believes(&mut self, trial: &mut Trial, track: &Track, motion: &BodyMotion) -> bool {
        // With another flying the robot, or none, its motion proves nothing.
        if motion.command.is_none() {
            trial.is_reported |= track.is_touched;
            return track.is_touched;
        }
        let verdict = trial.hear(track, motion);
        if trial.verdict == Verdict::Open && verdict != Verdict::Open {
            let is_false = f64::from(verdict == Verdict::False);
            self.false_share += (is_false - self.false_share) * LEARNING_RATE;
        }
        match (trial.verdict, verdict) {
            (Verdict::Real, _) | (_, Verdict::Open) => {}
            _ => trial.verdict = verdict,
        }
        if verdict == Verdict::False {
            trial.touched_time = 0.0;
        }
        let is_believed = match trial.verdict {
            Verdict::Open => track.is_touched && self.false_share < DOUBTFUL_SHARE,
            // A knock may be over by the time that it is borne out.
            Verdict::Real => track.is_touched || !trial.is_reported,
            Verdict::False => false,
        };
        trial.is_reported |= is_believed;
        is_believed
    }
}
