//! The navigator flying a body in a world, on a virtual clock.

mod battery;
mod body;
mod coverage;
mod dead_reckoning;
mod drifter;
#[cfg(test)]
mod failure;
mod fleet;
mod random;
mod record;
mod sensors;
#[allow(missing_docs, reason = "only the benchmarks see it from outside")]
mod simulation;
mod start;
#[cfg(test)]
mod tests;
mod touch_sensor;

pub(crate) use coverage::true_coverage;
pub use dead_reckoning::drifts;
pub use drifter::Drifter;
pub use fleet::Fleet;
pub use simulation::{HOUSE_MAP, HOUSE_START, HOUSE_WITH_SURFACES, Simulation};
pub use start::free_spot;
