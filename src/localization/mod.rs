//! Owns the robot's pose on the map. Nothing outside this folder decides where the robot is.
//!
//! Start at `localizer.rs`, which chooses among the sources of the pose. `corrector.rs` is the source
//! that works by touch, and `docs/localization.md` explains it.

mod association;
mod bank;
mod corrector;
mod drift;
mod frame_tree;
mod frames;
mod kalman;
mod landmarks;
mod localizer;
mod misfits;
mod motion;
mod plane;
mod probation;
mod search;
mod surprises;
mod survey;
mod tracker;
mod transform_health;
mod uncertainty;

pub use drift::PoseDeviation;
pub use frame_tree::TransformLink;
pub use localizer::{Correction, Localization, Localizer, LocalizerConfig, PoseSource};
pub use motion::DriftFreeAxis;
pub use survey::{LEAST_CORRECTION, Survey, TrackCorrection};
pub use tracker::Fix;
pub use uncertainty::Uncertainty;
