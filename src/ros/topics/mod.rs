//! What the node subscribes to and publishes.

pub mod command;
pub mod diagnostics;
pub mod inputs;
pub mod markers;
pub mod outputs;
pub mod pose_output;
