//! The behaviours, which `activity.rs` lists. `supervisor.rs` runs one of them, with three guards above it.

mod activity;
mod battery_guard;
mod calibrate;
mod context;
mod explore;
mod hover;
mod idle;
mod interface;
mod localize;
mod mission;
mod mode;
mod navigate;
mod outbox;
mod route;
mod shelter_guard;
mod station_keeper;
mod supervisor;
mod threading;
mod touching;
mod traffic_guard;
mod wander;

pub use battery_guard::{BatteryStatus, home_of};
pub use calibrate::{Calibration, TouchVerdict};
pub use context::{BatteryConfig, BehaviorConfig, Context};
pub use explore::ExplorationProgress;
pub use interface::Movement;
pub use localize::check_can_localize;
pub use mode::Mode;
pub use outbox::{Event, Outbox};
pub use route::{Goal, GoalConfig, GoalId};
pub use supervisor::Supervisor;
