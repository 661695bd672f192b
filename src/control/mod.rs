//! Turns a setpoint into a safe command, and offers the behaviours their ways of steering.

mod controller;
mod geofence;
mod map_fences;
mod path_follower;
mod progress;
mod slide;
mod smoother;
mod station_keeping;
mod tap;
mod tipping;
mod trim;
mod way_back;

pub use controller::{Command, ControlConfig, ControlInput, Controller, FenceSource, Footing};
pub use geofence::Geofence;
pub use map_fences::{fence_off, forbidden_boxes};
pub use path_follower::{PathFollower, Waypoint};
pub use progress::{Headway, ProgressChecker};
pub use slide::{press, slide};
pub use station_keeping::{approach, hold_at};
pub use tap::{Aim, Tap};
pub use way_back::WayBack;
