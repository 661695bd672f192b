//! The navigator flying a body in a world, on a virtual clock.

mod body;
mod dead_reckoning;
#[cfg(test)]
mod failure;
mod random;
mod record;
mod sensors;
mod simulation;
mod start;
#[cfg(test)]
mod tests;

pub use simulation::{HOUSE_MAP, HOUSE_START, Simulation};
pub use start::free_spot;
