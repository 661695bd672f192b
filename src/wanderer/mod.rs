//! The Great Wanderer, by Wizardry and Steamworks: an eight-state weighted automaton that never stops.
//!
//! `automaton.rs` has the states, and `probabilities.rs` what they learn. Nothing here needs the rest of the navigator.

mod automaton;
mod footprints;
mod probabilities;
#[cfg(test)]
mod tests;

pub use automaton::{Senses, Steering, WanderConfig, Wanderer, WandererState};
pub use probabilities::{Direction, Probabilities};
