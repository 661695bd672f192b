//! Touching on purpose: a short flight to a surface and back, to settle the robot's doubt of its position.

mod errand;
mod off_route;
mod on_route;
mod picker;

pub use errand::{Aim, Errand};
pub use off_route::{Reach, RoamingToucher};
pub use on_route::RouteToucher;
pub use picker::Picker;
