//! The wall of a round tank does not show the bearing. So the robot first slides round it, to find a ladder or a pipe that does.

use crate::{
    base::geometry::{Seconds, Vector, heading, unit, wrap},
    control::{ProgressChecker, slide},
    localization::Cylinder,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};
use std::f64::consts::TAU;

/// The robot aims this far ahead along the wall, m.
const LOOKAHEAD: f64 = 0.4;
/// Within this distance of the wall, steering gives way to pressing, m.
const EASING: f64 = 0.3;
/// The robot has been stopped if it does not get this far on, m, in this time, s.
const HEADWAY: f64 = 0.1;
const PATIENCE: Seconds = 4.0;

#[derive(Debug, Default)]
pub struct Lap {
    /// From the tank's middle, on the last tick, and how far that has turned in all, rad.
    bearing: Option<f64>,
    turned: f64,
    /// How far the robot has flown along the wall, m, and the height that it keeps.
    flown: f64,
    height: Option<f64>,
    progress: ProgressChecker,
    is_over: bool,
}

impl Lap {
    /// None once the robot has been stopped, or has gone all the way round.
    pub fn step(
        &mut self,
        tank: &Cylinder,
        state: &VehicleState,
        limits: &MotionLimits,
        dt: Seconds,
    ) -> Option<Setpoint> {
        let outward = unit(tank.outward(state.position)).filter(|_| !self.is_over)?;
        let bearing = heading(outward);
        self.turned += wrap(bearing - self.bearing.replace(bearing).unwrap_or(bearing));
        let gap = tank.tangent(state.position).height(state.position) - state.hull.support(outward);
        let height = *self.height.get_or_insert(state.position.z);
        let ahead = Vector::z().cross(&outward);
        self.flown += state.velocity.dot(&ahead) * dt;
        self.is_over = self.turned >= TAU
            || self.progress.update(state.now, gap - self.flown, HEADWAY)
                > PATIENCE + limits.reaction;
        let offset = outward * gap + ahead * LOOKAHEAD + Vector::z() * (height - state.position.z);
        let direction = slide(state, offset, &[outward], EASING);
        Some(Setpoint::moving(direction * limits.speed))
    }
}
