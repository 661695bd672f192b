//! How fast the vehicle may fly, and how soon it can stop.

use crate::base::geometry::{Point, Seconds, Vector};
use std::f64::consts::PI;

/// Plans use this share of the acceleration. The rest is held back for steering.
const BRAKING_SHARE: f64 = 0.8;
/// A lagging vehicle is trusted to shed this share of its top speed in one response time.
const LAGGING_BRAKING_SHARE: f64 = 0.7;
/// Allowed for delays in the odometry and the vehicle's driver, s.
const TRANSPORT_DELAY: Seconds = 0.3;
/// Any slower vehicle is over-driven, so that it responds in this time, s.
const HURRIED_RESPONSE: Seconds = 0.6;
/// A change of velocity is mostly done after this many response times.
const SETTLING_RESPONSES: f64 = 1.5;

/// The trim always leaves this share of the top speed for flying.
const MANOEUVRING_SHARE: f64 = 0.5;

/// A way of moving that a vehicle may lack.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Axis {
    Sideways,
    Vertical,
    Yaw,
}

/// The vehicle as its user describes it.
#[derive(Clone, Debug)]
pub struct VehicleConfig {
    pub radius: f64,
    pub max_speed: f64,
    pub max_acceleration: f64,
    pub max_yaw_rate: f64,
    pub max_trim: f64,
    pub response_time: Seconds,
    pub missing_axes: Vec<Axis>,
    /// Commands a second.
    pub rate: f64,
}

/// How the vehicle may be flown, so that it can always do as it is asked.
#[derive(Clone, Copy, Debug)]
pub struct MotionLimits {
    /// Of the sphere that holds the robot, m.
    pub radius: f64,
    pub speed: f64,
    pub acceleration: f64,
    pub yaw_rate: f64,
    /// The strongest disturbance that is cancelled, m/s.
    pub trim: f64,
    pub response_time: Seconds,
    /// The deceleration that plans count on, m/s².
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

impl MotionLimits {
    pub fn new(config: &VehicleConfig) -> MotionLimits {
        let has = |axis| !config.missing_axes.contains(&axis);
        let lag = config.response_time;
        let commanded_braking = BRAKING_SHARE * config.max_acceleration;
        let lagging_braking = LAGGING_BRAKING_SHARE * config.max_speed / lag;
        let settling = SETTLING_RESPONSES * lag.min(HURRIED_RESPONSE);
        let half_turn = PI / config.max_yaw_rate;
        MotionLimits {
            radius: config.radius,
            speed: config.max_speed,
            acceleration: config.max_acceleration,
            yaw_rate: config.max_yaw_rate,
            trim: config.max_trim,
            response_time: lag,
            braking: commanded_braking.min(lagging_braking),
            reaction: TRANSPORT_DELAY + 1.0 / config.rate + settling,
            lead: (lag / HURRIED_RESPONSE - 1.0).max(0.0),
            turning_time: if has(Axis::Sideways) { 0.0 } else { half_turn },
            can_strafe: has(Axis::Sideways),
            can_climb: has(Axis::Vertical),
            can_turn: has(Axis::Yaw),
        }
    }

    /// The greatest speed from which the robot can slow to `end_speed` within `distance`.
    pub fn speed_before(&self, distance: f64, end_speed: f64) -> f64 {
        let reaction_cost = self.braking * self.reaction;
        let squared = (reaction_cost + end_speed).powi(2) + 2.0 * self.braking * distance.max(0.0);
        (squared.sqrt() - reaction_cost).min(self.speed)
    }

    /// The fastest command, for a trim of this size. It is the top speed, unless the trim leaves too little of that.
    pub fn speed_with(&self, trim: f64) -> f64 {
        self.speed.max(trim + MANOEUVRING_SHARE * self.speed)
    }

    /// The greatest speed over the ground along the unit vector `direction`, while `trim` cancels a current.
    pub fn ground_speed(&self, direction: Vector, trim: Vector) -> f64 {
        let along = trim.dot(&direction);
        let across_squared = trim.norm_squared() - along * along;
        let through_air = (self.speed_with(trim.norm()).powi(2) - across_squared)
            .max(0.0)
            .sqrt();
        self.speed.min(through_air - along)
    }

    pub fn fastest_command(&self) -> f64 {
        self.speed_with(self.trim)
    }

    pub fn stopping_distance(&self, speed: f64) -> f64 {
        speed * self.reaction + speed * speed / (2.0 * self.braking)
    }

    /// Where a robot comes to rest if it brakes now.
    pub fn resting_point(&self, position: Point, velocity: Vector) -> Point {
        position + velocity * velocity.norm() / (2.0 * self.braking)
    }

    /// 1 for each of forward, left and up that the vehicle can move along, and 0 for the others.
    pub fn axis_mask(&self) -> Vector {
        Vector::new(1.0, f64::from(self.can_strafe), f64::from(self.can_climb))
    }
}

#[cfg(test)]
impl MotionLimits {
    /// A small, quick vehicle with every axis.
    pub fn example() -> MotionLimits {
        MotionLimits::new(&VehicleConfig {
            radius: 0.25,
            max_speed: 0.5,
            max_acceleration: 1.0,
            max_yaw_rate: 1.0,
            max_trim: 0.2,
            response_time: 0.0,
            missing_axes: Vec::new(),
            rate: 20.0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_before_a_stop_is_the_one_that_stops_there() {
        let limits = MotionLimits::example();
        for distance in [0.01, 0.1, 0.3] {
            let speed = limits.speed_before(distance, 0.0);
            assert!((limits.stopping_distance(speed) - distance).abs() < 1e-12);
        }
        assert_eq!(limits.speed_before(100.0, 0.0), limits.speed);
    }
}
