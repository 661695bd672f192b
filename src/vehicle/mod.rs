//! The vehicle: its limits, its state, and whether its odometry and its pilot let it be flown.

mod battery;
mod direction;
mod enable;
mod fault;
mod gauge;
mod hull;
mod limits;
mod observation;
mod odometry;
mod state;
mod velocity_offset;

pub use battery::{Battery, BatteryReading};
pub use direction::MeasuredDirection;
pub use enable::EnableSwitch;
pub use fault::{Fault, FrozenAxes};
pub use gauge::Gauge;
pub use hull::{BodyShape, Hull};
pub use limits::{Axis, MotionLimits, VehicleConfig};
pub use observation::{ContactId, Observation};
#[cfg(test)]
pub use odometry::OdometryFault;
pub use odometry::{
    Odometry, OdometryConfig, OdometryJump, OdometryMonitor, OdometrySample, VelocityFrame,
};
pub use state::{Collision, OPPOSING, Setpoint, VehicleState};
