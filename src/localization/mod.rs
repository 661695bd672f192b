//! Owns the robot's pose on the map. Nothing outside this folder decides where the robot is.

mod frame_tree;
mod frames;
mod localizer;
mod transform_health;

pub use frame_tree::TransformLink;
pub use localizer::{Localizer, LocalizerConfig, Source};
