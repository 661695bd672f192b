//! Checks the touch sensor: the robot presses on whatever is near, and compares what it feels with the velocity that it loses.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector, turned},
    },
    behavior::context::Context,
    control::ProgressChecker,
    vehicle::{Setpoint, VehicleState},
};

/// The ways in which it feels for a surface, in the body's level frame. The floor is last, since a robot that sinks would drag along it.
const WAYS: [(&str, [f64; 3]); 3] = [
    ("forward", [1.0, 0.0, 0.0]),
    ("left", [0.0, 1.0, 0.0]),
    ("down", [0.0, 0.0, -1.0]),
];
/// It flies this far each way, m, at this share of its top speed, and then presses on for this long, s.
const REACH: f64 = 1.5;
const SPEED_SHARE: f64 = 0.6;
const PRESSING_TIME: Seconds = 1.0;
/// A surface has stopped it if it had this share of that speed, and then loses this share of what it had.
const STOPPED_SHARE: f64 = 0.5;
/// What is felt may be this far from the velocity that is lost, rad. Friction and a sensor's own errors explain less.
const MOST_ERROR: f64 = 1.0;
/// It is back within this many of its radii of where it set out.
const BACK: f64 = 0.5;

/// What was found of the touch sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TouchVerdict {
    /// No surface was in reach, or the robot may not touch.
    #[default]
    Untested,
    /// A surface stopped the robot, and no sensor felt any.
    Silent,
    /// A sensor felt a surface, and gave no direction to check.
    Felt,
    /// It felt a surface where that was.
    Right,
}

impl TouchVerdict {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            TouchVerdict::Untested => {
                "the touch sensor is untested, since the robot touched nothing; it feels 1.5 m forward, left and down"
            }
            TouchVerdict::Silent => {
                "a surface stopped the robot, but no touch sensor felt it; check the sensor's wiring and threshold"
            }
            TouchVerdict::Felt => "the touch sensor works, and gives no direction to check",
            TouchVerdict::Right => "the touch sensor works, and its directions are right",
        }
    }
}

/// One flight out to a surface.
#[derive(Debug)]
struct Press {
    from: Point,
    velocity: Vector,
    /// The velocity with which it came nearest to that before it met anything. A slow vehicle may never reach it.
    approach: Vector,
    /// Since something was met. None until then.
    time: Option<Seconds>,
    is_felt: bool,
    /// The sums of the directions that were felt, and of the travel that was lost, m.
    felt: Vector,
    lost: Vector,
}

impl Press {
    /// Returns whether it is over.
    fn observe(&mut self, state: &VehicleState, dt: Seconds) -> bool {
        self.is_felt |= !state.felt.is_empty();
        self.felt += state.felt.iter().flatten().sum::<Vector>();
        let is_stalled = state.collision.is_some_and(|collision| collision.is_stall);
        if self.time.is_none() && !self.is_felt && !is_stalled {
            if state.velocity.dot(&self.velocity) > self.approach.dot(&self.velocity) {
                self.approach = state.velocity;
            }
            return (state.position - self.from).norm() > REACH || !state.fences.is_empty();
        }
        self.lost += (self.approach - state.velocity) * dt;
        *self.time.insert(self.time.unwrap_or(0.0) + dt) > PRESSING_TIME
    }

    fn verdict(&self, way: &str, yaw: f64) -> Result<TouchVerdict, Failure> {
        let ahead = self.velocity.normalize();
        let speed = self.approach.dot(&ahead);
        let was_under_way = speed > STOPPED_SHARE * self.velocity.norm();
        let is_stopped = self.lost.dot(&ahead) > STOPPED_SHARE * speed * PRESSING_TIME;
        if !was_under_way || !is_stopped {
            return Ok(TouchVerdict::Untested);
        }
        if !self.is_felt {
            return Ok(TouchVerdict::Silent);
        }
        if self.felt == Vector::zeros() {
            return Ok(TouchVerdict::Felt);
        }
        if self.felt.angle(&self.lost) < MOST_ERROR {
            return Ok(TouchVerdict::Right);
        }
        let [felt, lost] = [self.felt, self.lost].map(|sum| {
            let [x, y, z] = turned(sum.normalize(), -yaw).into();
            format!("({x:.1}, {y:.1}, {z:.1})")
        });
        Err(ErrorCode::VehicleFault.because(format!(
            "flying {way}, the robot was stopped from {lost}, but its touch sensor felt {felt}; \
             the sensor's x must be forward, its y left and its z up"
        )))
    }
}

#[derive(Debug, Default)]
pub struct WiringCheck {
    ways_tried: usize,
    press: Option<Press>,
    /// Where it is going back to.
    returning: Option<(Point, ProgressChecker)>,
    verdict: TouchVerdict,
    failure: Option<Failure>,
}

impl WiringCheck {
    pub fn result(&self) -> Result<TouchVerdict, Failure> {
        self.failure.clone().map_or(Ok(self.verdict), Err)
    }

    /// The robot may be somewhere else on the next tick.
    pub fn restart(&mut self) {
        self.press = None;
        self.returning = None;
    }

    /// None once it is over.
    pub fn step(&mut self, context: &Context) -> Option<Setpoint> {
        let Context { state, limits, .. } = *context;
        if let Some((home, progress)) = &mut self.returning
            && let Some(setpoint) = progress.fly_to(*home, BACK * limits.radius, state, limits)
        {
            return Some(setpoint);
        }
        self.returning = None;
        let may_go_on = context.config.may_touch && self.failure.is_none();
        let can_fly =
            |(_, way): &(&str, [f64; 3])| limits.axis_mask().dot(&Vector::from(*way)) != 0.0;
        let (name, way) = WAYS
            .into_iter()
            .filter(can_fly)
            .nth(self.ways_tried)
            .filter(|_| may_go_on)?;
        let is_new_leg = self.press.is_none();
        let press = self.press.get_or_insert_with(|| Press {
            from: state.position,
            velocity: turned(way.into(), state.yaw) * SPEED_SHARE * limits.speed,
            approach: Vector::zeros(),
            time: None,
            is_felt: false,
            felt: Vector::zeros(),
            lost: Vector::zeros(),
        });
        if is_new_leg || !press.observe(state, context.dt) {
            return Some(Setpoint {
                is_probing: true,
                is_new_leg,
                ..Setpoint::moving(press.velocity)
            });
        }
        match press.verdict(name, state.yaw) {
            Ok(verdict) => self.verdict = self.verdict.max(verdict),
            Err(failure) => self.failure = Some(failure),
        }
        self.returning = Some((press.from, ProgressChecker::default()));
        self.press = None;
        self.ways_tried += 1;
        Some(Setpoint::default())
    }
}
