//! `calibrate`: flies a step out and back on each axis, with no feedback, and measures how the vehicle answers.
//! Then it checks the touch sensor.

mod response;
mod wiring;

use super::{
    context::Context,
    interface::{Action, Behavior},
    outbox::Outbox,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector, extent, tangential, turned, wrap},
    },
    vehicle::{MotionLimits, Setpoint, VehicleState},
};
use response::{Response, Sample};
pub use wiring::TouchVerdict;
use wiring::WiringCheck;

/// The steps are of this share of the top speed.
const STEP_SHARE: f64 = 0.6;
/// The robot turns back once it is this far out, m.
const EXCURSION: f64 = 0.4;
/// A stroke ends after this long even if the robot has not moved, s.
const LONGEST_STROKE: Seconds = 6.0;
/// The other axes are held so gently that even a slow vehicle is steady: this many m/s for each metre.
const HOLDING_GAIN: f64 = 0.3;
/// It turns each way for this long, s. The rate is measured in the second half of the first turn.
const TURNING_TIME: Seconds = 3.0;
/// A heading that stays this far away keeps the command to turn at its limit, rad.
const FAR_HEADING: f64 = 3.0;
/// A vehicle that makes less than this share of what it is sent lacks that axis.
const LEAST_GAIN: f64 = 0.15;
/// One that makes more than this share does as it is told.
const FULL_GAIN: f64 = 0.9;
/// The trim should be able to cancel this many times the drift that was seen.
const TRIM_MARGIN: f64 = 1.5;
/// The figures are rounded to this many parts of a unit.
const PARTS: f64 = 100.0;

const AXIS_NAMES: [&str; 3] = ["forward", "sideways", "vertical"];

/// The parameters that suit the vehicle, under their own names.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// Of its slowest axis, s.
    pub response_time: f64,
    /// In m/s. It is never more than the parameter was, since no more was tried.
    pub max_speed: f64,
    /// In m/s². The same holds.
    pub max_acceleration: f64,
    /// In rad/s. The same holds.
    pub max_yaw_rate: f64,
    /// In m/s.
    pub max_trim: f64,
    /// Those that did not answer, or that the parameter left out.
    pub missing_axes: Vec<&'static str>,
    /// This one is no parameter.
    pub touch: TouchVerdict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stroke {
    #[default]
    Out,
    Back,
    Braking,
}

/// The test of one axis.
#[derive(Debug)]
struct StepTest {
    direction: Vector,
    origin: Point,
    stroke: Stroke,
    stroke_time: Seconds,
    command: f64,
    samples: Vec<Sample>,
}

impl StepTest {
    fn new(axis: usize, state: &VehicleState) -> StepTest {
        StepTest {
            direction: turned(Vector::ith(axis, 1.0), state.yaw),
            origin: state.position,
            stroke: Stroke::Out,
            stroke_time: 0.0,
            command: 0.0,
            samples: Vec::new(),
        }
    }

    /// The velocity to command. None once it is over.
    fn step(&mut self, state: &VehicleState, dt: Seconds, limits: &MotionLimits) -> Option<Vector> {
        let speed = state.velocity.dot(&self.direction);
        let out = (state.position - self.origin).dot(&self.direction);
        self.samples.push(Sample {
            dt,
            command: self.command,
            speed,
        });
        self.stroke_time += dt;
        let (is_over, next) = match self.stroke {
            Stroke::Out => (out > EXCURSION, Some(Stroke::Back)),
            Stroke::Back => (
                out < EXCURSION / 2.0 && self.command < 0.0,
                Some(Stroke::Braking),
            ),
            Stroke::Braking => (speed >= 0.0, None),
        };
        if is_over || self.stroke_time > LONGEST_STROKE {
            self.stroke = next?;
            self.stroke_time = 0.0;
        }
        let sign = if self.stroke == Stroke::Back {
            -1.0
        } else {
            1.0
        };
        let most_change = limits.acceleration * dt;
        self.command +=
            (sign * STEP_SHARE * limits.speed - self.command).clamp(-most_change, most_change);
        Some(self.direction * self.command)
    }
}

#[derive(Debug, Default)]
pub struct Calibrate {
    /// Of each axis so far. None for one that the vehicle lacks.
    responses: Vec<Option<Response>>,
    trial: Option<StepTest>,
    start: Option<Point>,
    turning_time: Seconds,
    /// The yaw on the last tick, and the angle turned while the rate was measured.
    last_yaw: f64,
    turned: f64,
    wiring: WiringCheck,
    /// None until it has ended well.
    pub result: Option<Calibration>,
}

impl Calibrate {
    fn fly_axis(&mut self, context: &Context) -> Setpoint {
        let Context {
            state, limits, dt, ..
        } = *context;
        let axis = self.responses.len();
        let trial = self.trial.get_or_insert_with(|| StepTest::new(axis, state));
        let direction = trial.direction;
        let has_axis = limits.axis_mask()[axis] > 0.0;
        let velocity = has_axis.then(|| trial.step(state, dt, limits)).flatten();
        if velocity.is_none() {
            let response = has_axis.then(|| Response::fit(&trial.samples, limits.acceleration));
            self.responses
                .push(response.filter(|response| response.gain > LEAST_GAIN));
            self.trial = None;
        }
        let strayed = state.position - *self.start.get_or_insert(state.position);
        let homeward = -HOLDING_GAIN * tangential(strayed, direction);
        Setpoint {
            is_open_loop: true,
            ..Setpoint::moving(
                velocity.unwrap_or_default() + homeward.cap_magnitude(STEP_SHARE * limits.speed),
            )
        }
    }

    fn turn(&mut self, context: &Context) -> Setpoint {
        let yaw = context.state.yaw;
        let last_yaw = std::mem::replace(&mut self.last_yaw, yaw);
        self.turning_time += context.dt;
        if (TURNING_TIME / 2.0..TURNING_TIME).contains(&self.turning_time) {
            self.turned += wrap(yaw - last_yaw);
        }
        let far = FAR_HEADING.copysign(TURNING_TIME - self.turning_time);
        Setpoint {
            yaw: Some(yaw + far),
            insists_on_yaw: true,
            ..Setpoint::default()
        }
    }

    fn check_touch(
        &mut self,
        calibration: Calibration,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Action {
        // The parameters may name axes that the vehicle has just proved to lack.
        let has = |axis| !calibration.missing_axes.contains(&axis);
        let limits = MotionLimits {
            can_strafe: has("sideways"),
            can_climb: has("vertical"),
            ..*context.limits
        };
        if let Some(setpoint) = self.wiring.step(&Context {
            limits: &limits,
            ..*context
        }) {
            return Action::Fly(setpoint);
        }
        outbox.notice(format!("these parameters suit the vehicle: {calibration}"));
        Action::End(self.wiring.result().map(|touch| {
            outbox.notice(touch.describe());
            self.result = Some(Calibration {
                touch,
                ..calibration
            });
        }))
    }

    fn calibration(&self, limits: &MotionLimits) -> Result<Calibration, Failure> {
        if self.responses[0].is_none() {
            let cause = "the vehicle did not fly forward when it was sent so; check cmd_vel_frame and odom_twist_frame";
            return Err(ErrorCode::VehicleFault.because(cause));
        }
        let responses = || self.responses.iter().flatten();
        let most = |of: fn(&Response) -> f64| extent(responses().map(of)).end;
        let least = |of: fn(&Response) -> f64| extent(responses().map(of)).start;
        let achieved = |limit: f64, gain: f64| {
            if gain > FULL_GAIN {
                limit
            } else {
                limit * gain
            }
        };
        let rounded = |value: f64| (value * PARTS).round() / PARTS;
        let turning_gain = self.turned / (TURNING_TIME / 2.0) / limits.yaw_rate;
        let can_turn = turning_gain > LEAST_GAIN;
        let axes = AXIS_NAMES.into_iter().zip(&self.responses);
        let missing = axes
            .filter(|(_, response)| response.is_none())
            .map(|(name, _)| name);
        Ok(Calibration {
            response_time: rounded(most(|response| response.time)),
            max_speed: rounded(achieved(limits.speed, least(|response| response.gain))),
            max_acceleration: rounded(least(|response| response.acceleration)),
            max_yaw_rate: rounded(if can_turn {
                achieved(limits.yaw_rate, turning_gain)
            } else {
                limits.yaw_rate
            }),
            max_trim: rounded(
                limits
                    .trim
                    .max(TRIM_MARGIN * most(|response| response.drift.abs())),
            ),
            missing_axes: missing.chain((!can_turn).then_some("yaw")).collect(),
            touch: TouchVerdict::Untested,
        })
    }
}

impl Behavior for Calibrate {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        if self.turning_time > 2.0 * TURNING_TIME {
            return match self.calibration(context.limits) {
                Ok(calibration) => self.check_touch(calibration, context, outbox),
                Err(failure) => Action::End(Err(failure)),
            };
        }
        if self.responses.len() == AXIS_NAMES.len() {
            return Action::Fly(self.turn(context));
        }
        if !context.state.touches.is_empty() {
            let cause =
                "the robot touched something while calibrating; give it a metre of room all round";
            return Action::End(Err(ErrorCode::Blocked.because(cause)));
        }
        Action::Fly(self.fly_axis(context))
    }

    fn restart(&mut self) {
        self.trial = None;
        self.start = None;
        // The rate is measured in one unbroken turn, since a pilot may have turned the vehicle meanwhile.
        if self.turning_time < TURNING_TIME {
            self.turning_time = 0.0;
            self.turned = 0.0;
        }
        self.wiring.restart();
    }
}

impl std::fmt::Display for Calibration {
    /// As one line of YAML.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{{response_time: {:?}, max_speed: {:?}, max_acceleration: {:?}, max_yaw_rate: {:?}, max_trim: {:?}",
            self.response_time,
            self.max_speed,
            self.max_acceleration,
            self.max_yaw_rate,
            self.max_trim
        )?;
        // ROS refuses an empty list.
        if !self.missing_axes.is_empty() {
            write!(f, ", missing_axes: [{}]", self.missing_axes.join(", "))?;
        }
        f.write_str("}")
    }
}
