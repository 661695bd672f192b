//! From a setpoint to a command that this vehicle can obey.

use crate::{
    flight::{Handling, Senses, Setpoint},
    geometry::{Seconds, Vector, heading, turned, unit, wrap},
    params::Params,
};
use std::f64::consts::{FRAC_PI_2, PI};

/// A vehicle that cannot move sideways waits until it faces within this angle of its course, rad.
const ALIGNED: f64 = 0.6;
/// A trim that changes by less than this in a second has settled, m/s.
const SETTLED: f64 = 0.003;

/// In the frame that `cmd_vel_frame` names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub velocity: Vector,
    pub yaw_rate: f64,
}

/// All vectors are in the map's frame.
#[derive(Debug, Default)]
pub struct Drive {
    /// The last command, before the trim.
    ramp: Vector,
    /// The velocity that the commands so far would give a vehicle that nothing disturbs.
    response: Vector,
    /// The steady vertical command that cancels sinking or rising, m/s.
    pub trim: f64,
    held_for: Seconds,
    /// The trim at the last whole second of holding still.
    trim_before: Option<f64>,
    pub trim_has_settled: bool,
}

impl Drive {
    /// The velocity that the robot should have by now.
    pub fn expected(&self) -> Vector {
        self.response - Vector::z() * self.trim
    }

    /// After a command of zero. The trim stays.
    pub fn stop(&mut self) {
        *self = Drive { trim: self.trim, ..Drive::default() };
    }

    /// Stops pushing on what was hit, at once.
    pub fn give_way(&mut self, toward: Vector) {
        self.ramp -= toward * self.ramp.dot(&toward).max(0.0);
        self.slide(toward);
    }

    /// Expects no more of the velocity that a surface has taken away.
    pub fn slide(&mut self, toward: Vector) {
        self.response -= toward * self.expected().dot(&toward).max(0.0);
    }

    pub fn command(
        &mut self,
        setpoint: &Setpoint,
        senses: &Senses,
        dt: Seconds,
        handling: &Handling,
        params: &Params,
    ) -> Command {
        self.learn_trim(setpoint, senses, dt, handling, params);
        let (mut wanted, mut yaw) = (setpoint.velocity, setpoint.yaw);
        if !handling.can_strafe && wanted.xy().norm() > 0.01 + 0.1 * wanted.z.abs() {
            let slip =
                unit(wanted).map_or(Vector::zeros(), |along| senses.velocity - along * senses.velocity.dot(&along));
            let mut course = heading(wanted - slip * handling.lead.min(2.0));
            if setpoint.may_reverse && wrap(course - senses.yaw).abs() > FRAC_PI_2 {
                course += PI;
            }
            wanted *= (1.5 - 1.5 * wrap(course - senses.yaw).abs() / ALIGNED).clamp(0.0, 1.0);
            yaw = Some(course);
        }
        let hurried = self
            .on_axes(wanted + (wanted - senses.velocity) * handling.lead, senses, handling)
            .cap_magnitude(handling.speed);
        self.ramp = self.on_axes(self.ramp, senses, handling);
        self.ramp += (hurried - self.ramp).cap_magnitude(params.max_acceleration * dt);
        let velocity = self.ramp + Vector::z() * self.trim;
        self.response += (velocity - self.response) * (dt / params.response_time.max(dt).max(1e-9));
        let error = yaw.filter(|_| handling.can_turn).map_or(0.0, |yaw| wrap(yaw - senses.yaw));
        Command { velocity, yaw_rate: (error / handling.reaction).clamp(-params.max_yaw_rate, params.max_yaw_rate) }
    }

    fn on_axes(&self, velocity: Vector, senses: &Senses, handling: &Handling) -> Vector {
        let axes = Vector::new(1.0, f64::from(handling.can_strafe), f64::from(handling.can_climb));
        turned(turned(velocity, -senses.yaw).component_mul(&axes), senses.yaw)
    }

    /// The trim follows the gap between the climb that was commanded and the climb that is seen.
    fn learn_trim(&mut self, setpoint: &Setpoint, senses: &Senses, dt: Seconds, handling: &Handling, params: &Params) {
        if !setpoint.is_holding {
            (self.held_for, self.trim_before, self.trim_has_settled) = (0.0, None, false);
            return;
        }
        self.held_for += dt;
        // A floor or a ceiling hides the sinking, and so does a vehicle that is still coming to rest.
        let is_free =
            senses.touches.iter().all(|touch| touch.z.abs() < 0.5) && setpoint.velocity.norm() < 0.5 * handling.speed;
        if handling.can_climb && is_free && self.held_for > handling.reaction {
            let sink = (self.response.z - senses.velocity.z).clamp(-params.max_trim, params.max_trim);
            self.trim += (sink - self.trim) * (dt / (2.0 * handling.reaction)).min(1.0);
        }
        if self.held_for.floor() > (self.held_for - dt).floor() {
            self.trim_has_settled =
                self.trim_before.replace(self.trim).is_some_and(|before| (self.trim - before).abs() < SETTLED);
        }
    }
}
