//! From a setpoint to a velocity that this vehicle can obey: on the axes that it has, and within its
//! acceleration. All vectors are in the map's frame.

use crate::{
    base::geometry::{Seconds, Vector, heading, tangential, turned, wrap},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};
use std::f64::consts::{FRAC_PI_2, PI};

/// A vehicle that cannot move sideways waits until it faces within this angle of its course, rad.
const ALIGNED: f64 = 0.6;
/// Its speed rises this steeply as it comes round, so it is at full speed a third of that angle off.
const ALIGNMENT_GAIN: f64 = 1.5;
/// It turns only for a level speed of over this, m/s, plus a share of the vertical speed.
const LEAST_LEVEL_SPEED: f64 = 0.01;
const LEAST_LEVEL_SHARE: f64 = 0.1;
/// It steers against its sideways slip, multiplied by at most this.
const MOST_SLIP_GAIN: f64 = 2.0;

#[derive(Debug, Default)]
pub struct VelocitySmoother {
    /// The last command, before the trim.
    ramp: Vector,
    /// The velocity that the commands so far would give a vehicle that nothing disturbs.
    response: Vector,
}

impl VelocitySmoother {
    pub fn response(&self) -> Vector {
        self.response
    }

    /// A surface has taken this velocity away.
    pub fn lose(&mut self, velocity: Vector) {
        self.response -= velocity;
    }

    /// Drops the part of the command that pushes in this direction.
    pub fn release(&mut self, toward: Vector) {
        self.ramp -= toward * self.ramp.dot(&toward).max(0.0);
    }

    /// The velocity and the yaw rate to command.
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
            nose_first(setpoint, state, limits)
        };
        let hurried = wanted + (wanted - state.velocity) * limits.lead;
        let target = on_axes(hurried, state.yaw, limits).cap_magnitude(limits.speed);
        self.ramp = on_axes(self.ramp, state.yaw, limits);
        self.ramp += (target - self.ramp).cap_magnitude(limits.acceleration * dt);
        let velocity = self.ramp + trim;
        let lag = limits.response_time.max(dt).max(f64::MIN_POSITIVE);
        self.response += (velocity - self.response) * (dt / lag);
        let yaw_error = yaw
            .filter(|_| limits.can_turn)
            .map_or(0.0, |yaw| wrap(yaw - state.yaw));
        let yaw_rate = (yaw_error / limits.reaction).clamp(-limits.yaw_rate, limits.yaw_rate);
        (velocity, yaw_rate)
    }
}

/// `setpoint` for a vehicle that cannot move sideways: it turns to its course, and slows until it has.
fn nose_first(setpoint: &Setpoint, state: &VehicleState, limits: &MotionLimits) -> Setpoint {
    let wanted = setpoint.velocity;
    if wanted.xy().norm() <= LEAST_LEVEL_SPEED + LEAST_LEVEL_SHARE * wanted.z.abs() {
        return *setpoint;
    }
    let slip = tangential(state.velocity, wanted.normalize());
    let mut course = heading(wanted - slip * limits.lead.min(MOST_SLIP_GAIN));
    if setpoint.may_reverse && wrap(course - state.yaw).abs() > FRAC_PI_2 {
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
}
