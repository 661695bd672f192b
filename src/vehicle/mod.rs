//! The vehicle: its limits, its state, and whether its odometry and its pilot let it be flown.

mod battery;
mod enable;
mod fault;
mod gauge;
mod limits;
mod odometry;
mod state;
mod velocity_offset;

pub use battery::{Battery, BatteryReading};
pub use enable::EnableSwitch;
pub use fault::{Fault, FrozenAxes};
pub use gauge::Gauge;
pub use limits::{Axis, MotionLimits, VehicleConfig};
#[cfg(test)]
pub use odometry::OdometryFault;
pub use odometry::{
    Odometry, OdometryConfig, OdometryJump, OdometryMonitor, OdometrySample, VelocityFrame,
};
pub use state::{Collision, OPPOSING, Setpoint, VehicleState};
