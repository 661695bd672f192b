//! Touching on purpose: a short flight to a surface, to settle the robot's uncertainty of its position.

mod approach;
mod demand;
mod detour;
mod picker;
mod scheduler;
mod way;

pub use demand::Demand;
pub use scheduler::TouchScheduler;
