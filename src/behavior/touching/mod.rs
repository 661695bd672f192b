//! Touching on purpose: a short flight to a surface and back, to settle the robot's doubt of its position.

mod errand;
mod on_route;
mod picker;

pub use errand::Errand;
pub use on_route::RouteToucher;
pub use picker::Picker;
