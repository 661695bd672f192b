//! Flying straight to a point, and staying there.

use crate::{
    base::geometry::{Point, unit},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// A vehicle that must turn to move sideways would spin if it chased a smaller error than this, m.
const LEVEL_DEADBAND: f64 = 0.1;

/// Straight to `target`, to stop there.
pub fn approach(state: &VehicleState, target: Point, limits: &MotionLimits) -> Setpoint {
    let offset = target - state.position;
    let speed = limits.speed_before(offset.norm(), 0.0);
    Setpoint {
        may_reverse: true,
        ..Setpoint::moving(unit(offset).unwrap_or_default() * speed)
    }
}

/// Still at `target`, facing `yaw`.
pub fn hold_at(
    state: &VehicleState,
    mut target: Point,
    yaw: f64,
    limits: &MotionLimits,
) -> Setpoint {
    if !limits.can_strafe && (target - state.position).xy().norm() < LEVEL_DEADBAND {
        target = Point::new(state.position.x, state.position.y, target.z);
    }
    Setpoint {
        yaw: Some(yaw),
        is_holding: true,
        ..approach(state, target, limits)
    }
}
