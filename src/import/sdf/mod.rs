//! Gazebo's worlds: the collision shapes of every model, wherever their files are.

mod fault;
mod frames;
mod geometry;
mod height_map;
mod models;
mod physics;
mod prism;
mod resources;
mod state;

pub use models::read;
