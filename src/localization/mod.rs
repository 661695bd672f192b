//! Owns the robot's pose on the map. Nothing outside this folder decides where the robot is.

mod frame_tree;
mod localizer;

pub use localizer::Localizer;
