//! Compares the command, the odometry and the contacts, and says which of them is wrong.
//!
//! It shares no estimate with the behaviours or the controller, so a mistake of theirs cannot hide
//! a fault. It works in the odometry's frame, so the transform to the map cannot either.

mod agreement;
mod bumper;
mod current;
mod motion;
mod response;
mod stillness;
mod suspicion;
mod tilt;
mod variance;

use crate::{
    base::geometry::{Seconds, Vector},
    contact::Reading,
    vehicle::{Fault, MotionLimits},
};
use agreement::AgreementCheck;
use bumper::BumperCheck;
use current::CurrentCheck;
use motion::MotionTracker;
pub use motion::{Measurements, SentCommand};
use response::ResponseCheck;
use tilt::TiltCheck;
use variance::VarianceCheck;

/// The odometry's deviation draws a warning from this share of its limit.
const WARNING_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct MonitorConfig {
    /// In radians.
    pub max_tilt: f64,
    /// Of the odometry's position, m.
    pub max_deviation: f64,
    /// The longest step that the odometry may take by itself, m.
    pub max_jump: f64,
    /// Two samples further apart in time are not compared.
    pub odometry_timeout: Seconds,
}

#[derive(Debug)]
pub struct Monitor {
    config: MonitorConfig,
    motion: MotionTracker,
    tilt: TiltCheck,
    agreement: AgreementCheck,
    response: ResponseCheck,
    current: CurrentCheck,
    bumper: BumperCheck,
    variance: VarianceCheck,
}

impl Monitor {
    pub fn new(config: MonitorConfig) -> Monitor {
        Monitor {
            config,
            motion: MotionTracker::default(),
            tilt: TiltCheck::default(),
            agreement: AgreementCheck::default(),
            response: ResponseCheck::default(),
            current: CurrentCheck::default(),
            bumper: BumperCheck::default(),
            variance: VarianceCheck::default(),
        }
    }

    /// Once a tick, while there is good odometry.
    pub fn observe(&mut self, observation: &Measurements, limits: &MotionLimits) {
        let axes = if limits.can_climb { 3 } else { 2 };
        let variances = observation
            .odometry
            .position_variance
            .into_iter()
            .take(axes);
        // One that is not a number is the worst of all.
        let worst = variances
            .map(|variance| {
                if variance.is_nan() {
                    f64::INFINITY
                } else {
                    variance
                }
            })
            .fold(0.0, f64::max);
        let timeout = self.config.odometry_timeout;
        let step = self.motion.observe(observation, timeout, limits);
        self.variance
            .update(worst, step.as_ref().map_or(0.0, |step| step.dt));
        let Some(step) = step else {
            return;
        };
        self.tilt
            .update(observation.tilt, self.config.max_tilt, step.dt);
        self.agreement.update(&step, self.config.max_jump, limits);
        self.current.update(&step, limits);
        self.bumper.update(&step, limits);
        self.response.update(&step, self.current.velocity(), limits);
    }

    /// Once a tick: what the vehicle was sent.
    pub fn note_command(&mut self, command: SentCommand) {
        self.motion.note_command(command);
    }

    /// The odometry has jumped. That is known, and is no motion, but it may have come unstuck.
    pub fn note_jump(&mut self) {
        self.motion.skip_step();
        self.response.try_again();
    }

    /// The operator has given an order, so a robot that did not move is tried again.
    pub fn try_again(&mut self) {
        self.response.try_again();
    }

    /// A fault for which the robot is sent zero, the gravest first.
    pub fn stopping_fault(&self) -> Option<Fault> {
        let is_uncertain = self.variance.sudden_deviation() > self.config.max_deviation;
        (self.tilt.is_capsized().then_some(Fault::Capsized))
            .or(is_uncertain.then_some(Fault::UncertainOdometry))
            .or(self.response.fault())
            .or(self.agreement.fault().filter(|fault| fault.loses_pose()))
    }

    /// A fault for which the robot may do nothing but hold still.
    pub fn halting_fault(&self) -> Option<Fault> {
        self.stopping_fault()
            .or(self.current.is_overpowering().then_some(Fault::SweptAway))
    }

    /// Every fault that it sees. The robot flies on with the last two.
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        let bad_twist = self
            .agreement
            .fault()
            .filter(|&fault| fault == Fault::BadTwist);
        let stuck_bumper = self.bumper.is_stuck().then_some(Fault::StuckBumper);
        [self.halting_fault(), bad_twist, stuck_bumper]
            .into_iter()
            .flatten()
    }

    /// The odometry's deviation in metres, if it is large enough for a warning.
    pub fn large_deviation(&self) -> Option<f64> {
        Some(self.variance.sudden_deviation())
            .filter(|&deviation| deviation > WARNING_SHARE * self.config.max_deviation)
    }

    /// The velocity to command in place of the behaviour's, to learn whether the robot can move.
    pub fn test_velocity(&self) -> Option<Vector> {
        let may_move = !self.tilt.is_capsized()
            && self.variance.sudden_deviation() <= self.config.max_deviation;
        self.response.test_velocity().filter(|_| may_move)
    }

    /// The velocity to use in place of the odometry's, while that is wrong.
    pub fn substitute_velocity(&self) -> Option<Vector> {
        (self.agreement.fault() == Some(Fault::BadTwist)).then(|| self.motion.position_rate())
    }

    /// Whether this reading is of a surface that is not there.
    pub fn is_touch_false(&self, reading: &Reading) -> bool {
        self.bumper.rules_out(reading)
    }

    /// How far the robot may have moved unseen, short of a fault, m.
    pub fn unseen_travel(&self) -> f64 {
        self.response
            .unseen_travel()
            .max(self.agreement.unseen_travel())
    }
}
