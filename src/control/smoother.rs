//! From a setpoint to a velocity that this vehicle can obey: on the axes that it has, and within its
//! speed and its acceleration. All vectors are in the map's frame.

use crate::{
    base::{
        filter::smoothing,
        geometry::{Seconds, Vector, heading, tangential, turned, unit, wrap},
    },
    vehicle::{MotionLimits, Setpoint, VehicleState},
};
use nalgebra::UnitQuaternion;
use std::f64::consts::{FRAC_PI_2, PI};

/// A vehicle that cannot move sideways waits until it faces within this angle of its course, rad.
const ALIGNED: f64 = 0.6;
/// Its speed rises this steeply as it comes round, so it is at full speed a third of that angle off.
const ALIGNMENT_GAIN: f64 = 1.5;
/// It turns only for a level speed of over this, m/s, plus a share of the vertical speed.
const LEAST_LEVEL_SPEED: f64 = 0.01;
const LEAST_LEVEL_SHARE: f64 = 0.1;
/// It does not turn to face a weaker draught than this, m/s, which may be only noise.
const LEAST_DRAUGHT: f64 = 0.02;
/// It steers against its sideways slip, multiplied by at most this.
const MOST_SLIP_GAIN: f64 = 2.0;

#[derive(Debug, Default)]
pub struct VelocitySmoother {
    /// The last command, with its trim.
    command: Vector,
    /// The velocity that the commands so far would give a vehicle that nothing disturbs.
    response: Vector,
}

impl VelocitySmoother {
    pub fn command(&self) -> Vector {
        self.command
    }

    pub fn response(&self) -> Vector {
        self.response
    }

    /// A surface has taken this velocity away.
    pub fn lose(&mut self, velocity: Vector) {
        self.response -= velocity;
    }

    /// Drops the part of the command, beyond the trim, that pushes in this direction.
    pub fn release(&mut self, toward: Vector, trim: Vector) {
        self.command -= toward * (self.command - trim).dot(&toward).max(0.0);
    }

    /// The map's frame has turned under the robot, which must not turn the command.
    pub fn turn(&mut self, turn: UnitQuaternion<f64>) {
        self.command = turn * self.command;
        self.response = turn * self.response;
    }

    /// The velocity and the yaw rate to command, for `setpoint` over the ground.
    pub fn step(
        &mut self,
        setpoint: &Setpoint,
        state: &VehicleState,
        trim: Vector,
        dt: Seconds,
        limits: &MotionLimits,
    ) -> (Vector, f64) {
        let Setpoint {
            velocity: wanted,
            yaw,
            ..
        } = if limits.can_strafe {
            *setpoint
        } else {
            nose_first(setpoint, state, trim, limits)
        };
        let hurried = wanted + (wanted - state.velocity) * limits.lead;
        let target = within_speed(
            on_axes(hurried, state.yaw, limits),
            on_axes(trim, state.yaw, limits),
            limits,
        );
        let yaw_error = yaw
            .filter(|_| limits.can_turn)
            .map_or(0.0, |yaw| wrap(yaw - state.yaw));
        let yaw_rate = (yaw_error / limits.reaction).clamp(-limits.yaw_rate, limits.yaw_rate);
        (self.ramp_to(target, state.yaw, dt, limits), yaw_rate)
    }

    /// Moves the command toward `target`, as fast as is allowed.
    pub fn ramp_to(
        &mut self,
        target: Vector,
        yaw: f64,
        dt: Seconds,
        limits: &MotionLimits,
    ) -> Vector {
        self.command = on_axes(self.command, yaw, limits);
        self.command +=
            (on_axes(target, yaw, limits) - self.command).cap_magnitude(limits.acceleration * dt);
        self.response += (self.command - self.response) * smoothing(dt, limits.response_time);
        self.command
    }
}

/// `trim`, and as much of `velocity` as the engine has speed left for. The track over the ground is kept.
fn within_speed(velocity: Vector, trim: Vector, limits: &MotionLimits) -> Vector {
    let Some(direction) = unit(velocity) else {
        return trim;
    };
    trim + direction * velocity.norm().min(limits.ground_speed(direction, trim))
}

/// `setpoint` for a vehicle that cannot move sideways: it turns to its course, and slows until it has.
fn nose_first(
    setpoint: &Setpoint,
    state: &VehicleState,
    trim: Vector,
    limits: &MotionLimits,
) -> Setpoint {
    let wanted = setpoint.velocity;
    let draught = if trim.xy().norm() > LEAST_DRAUGHT {
        Vector::new(trim.x, trim.y, 0.0)
    } else {
        Vector::zeros()
    };
    let through_air = wanted + draught;
    let is_steady = draught == Vector::zeros() || setpoint.insists_on_yaw;
    if is_steady && wanted.xy().norm() <= LEAST_LEVEL_SPEED + LEAST_LEVEL_SHARE * wanted.z.abs() {
        return *setpoint;
    }
    let slip = unit(through_air).map_or(Vector::zeros(), |along| {
        tangential(state.velocity - wanted, along)
    });
    let mut course = heading(through_air - slip * limits.lead.min(MOST_SLIP_GAIN));
    let may_reverse = setpoint.may_reverse || wanted.xy().norm() < draught.norm();
    if may_reverse && wrap(course - state.yaw).abs() > FRAC_PI_2 {
        course += PI;
    }
    let error = wrap(course - state.yaw).abs();
    let share = (ALIGNMENT_GAIN - ALIGNMENT_GAIN * error / ALIGNED).clamp(0.0, 1.0);
    Setpoint {
        velocity: wanted * share,
        yaw: Some(course),
        ..*setpoint
    }
}

/// The part of `velocity` that a vehicle at `yaw` can make.
fn on_axes(velocity: Vector, yaw: f64, limits: &MotionLimits) -> Vector {
    let on_body = turned(velocity, -yaw);
    turned(on_body.component_mul(&limits.axis_mask()), yaw)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_step(velocity: Vector, limits: &MotionLimits) -> (Vector, f64) {
        let state = VehicleState::default();
        VelocitySmoother::default().step(
            &Setpoint::moving(velocity),
            &state,
            Vector::zeros(),
            0.1,
            limits,
        )
    }

    #[test]
    fn the_command_rises_at_the_acceleration_limit() {
        let (velocity, _) = first_step(Vector::y(), &MotionLimits::example());
        assert_eq!(velocity, Vector::y() * 0.1);
    }

    #[test]
    fn a_vehicle_that_cannot_move_sideways_turns_first() {
        let limits = MotionLimits {
            can_strafe: false,
            ..MotionLimits::example()
        };
        assert_eq!(
            first_step(Vector::y(), &limits),
            (Vector::zeros(), limits.yaw_rate)
        );
    }

    #[test]
    fn a_side_wind_costs_speed_and_not_the_track() {
        let command = within_speed(
            Vector::x() * 0.5,
            Vector::y() * 0.14,
            &MotionLimits::example(),
        );
        assert!((command - Vector::new(0.48, 0.14, 0.0)).norm() < 1e-12);
    }
}
