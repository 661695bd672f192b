//! Touching on purpose: a short flight to a surface, to settle the robot's uncertainty of its position.

mod demand;
mod picker;
mod scheduler;

pub use demand::Demand;
pub use scheduler::TouchScheduler;
