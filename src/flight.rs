//! What every behaviour is told on each tick, what it answers, and how the vehicle handles.

use crate::{
    geometry::{Point, Seconds, Vector, unit},
    params::Params,
};

/// A touch opposes the motion when the cosine between them is above this: about 17 degrees off a graze.
pub const OPPOSING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// A unit vector toward what was hit.
    pub direction: Vector,
    /// Found by the stall timer, not by touch.
    pub is_stall: bool,
}

/// The robot now, in the map's frame.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    pub now: Seconds,
    pub position: Point,
    pub velocity: Vector,
    pub yaw: f64,
    /// Unit vectors toward all that was touched since the last tick.
    pub touches: Vec<Vector>,
    /// Set once for each bump or stall.
    pub collision: Option<Collision>,
}

/// What a behaviour wants, in the map's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setpoint {
    pub velocity: Vector,
    /// None leaves the yaw alone.
    pub yaw: Option<f64>,
    /// A vehicle that cannot move sideways may back up for this, rather than turn round.
    pub may_reverse: bool,
    /// A new attempt starts: the vehicle has time to speed up, and a wall already touched counts again.
    pub is_new_leg: bool,
    /// The robot is holding still, so its trim can be learned.
    pub is_holding: bool,
}

impl Setpoint {
    pub fn moving(velocity: Vector) -> Setpoint {
        Setpoint { velocity, ..Setpoint::default() }
    }
}

/// How the vehicle may be flown, so that it can always do as it is asked.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    pub speed: f64,
    /// m/s², with some held back for steering.
    pub braking: f64,
    /// From a new setpoint to its effect.
    pub reaction: Seconds,
    /// Velocity errors are multiplied by this, to hurry a slow vehicle.
    pub lead: f64,
    /// What a vehicle that cannot move sideways needs to face a new way.
    pub turning_time: Seconds,
    pub can_strafe: bool,
    pub can_climb: bool,
    pub can_turn: bool,
}

impl Handling {
    pub fn new(params: &Params) -> Handling {
        // Any slower vehicle is driven so that it responds in this time.
        const HURRIED: Seconds = 0.6;
        let lag = params.response_time;
        Handling {
            speed: params.max_speed,
            braking: (0.8 * params.max_acceleration).min(0.7 * params.max_speed / lag),
            reaction: 0.3 + 1.0 / params.rate + 1.5 * lag.min(HURRIED),
            lead: (lag / HURRIED - 1.0).max(0.0),
            turning_time: if params.lacks("sideways") { std::f64::consts::PI / params.max_yaw_rate } else { 0.0 },
            can_strafe: !params.lacks("sideways"),
            can_climb: !params.lacks("vertical"),
            can_turn: !params.lacks("yaw"),
        }
    }

    /// The greatest speed from which the robot can slow to `end_speed` within `distance`.
    pub fn speed_before(&self, distance: f64, end_speed: f64) -> f64 {
        let lost = self.braking * self.reaction;
        (((lost + end_speed).powi(2) + 2.0 * self.braking * distance.max(0.0)).sqrt() - lost).min(self.speed)
    }

    pub fn stopping_distance(&self, speed: f64) -> f64 {
        speed * self.reaction + speed * speed / (2.0 * self.braking)
    }

    /// Where a robot comes to rest if it brakes now.
    pub fn resting_point(&self, position: Point, velocity: Vector) -> Point {
        position + velocity * velocity.norm() / (2.0 * self.braking)
    }

    /// Straight to `target`, to stop there.
    pub fn approach(&self, senses: &Senses, target: Point) -> Setpoint {
        let offset = target - senses.position;
        let velocity = unit(offset).unwrap_or_default() * self.speed_before(offset.norm(), 0.0);
        Setpoint { velocity, may_reverse: true, ..Setpoint::default() }
    }

    pub fn hold(&self, senses: &Senses, mut target: Point, yaw: f64) -> Setpoint {
        // Chasing a small error would spin a vehicle that must turn to correct it.
        if !self.can_strafe && (target - senses.position).xy().norm() < 0.1 {
            target = Point::new(senses.position.x, senses.position.y, target.z);
        }
        Setpoint { yaw: Some(yaw), is_holding: true, ..self.approach(senses, target) }
    }
}

/// Notices when a distance has stopped falling.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    least: f64,
    /// When it began, or last saw the distance fall.
    pub since: Seconds,
}

impl Patience {
    pub fn new(now: Seconds) -> Patience {
        Patience { least: f64::INFINITY, since: now }
    }

    /// How long it is since `distance` last fell by `gain`.
    pub fn waited(&mut self, now: Seconds, distance: f64, gain: f64) -> Seconds {
        if distance < self.least - gain {
            *self = Patience { least: distance, since: now };
        }
        now - self.since
    }

    /// Whether there has been time to reverse, and for a vehicle that must, to turn.
    pub fn has_run_out(&mut self, distance: f64, senses: &Senses, handling: &Handling) -> bool {
        let allowed = handling.reaction + 1.6 * handling.speed / handling.braking + handling.turning_time;
        self.waited(senses.now, distance, 0.1 * handling.speed) > allowed
    }
}
