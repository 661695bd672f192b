//! Owns the robot's pose on the map. Nothing outside this folder decides where the robot is.
//!
//! Start at `localizer.rs`, which chooses among the sources of the pose. `corrector.rs` is the source
//! that works by touch, and `tracker.rs` its heart. `docs/localization.md` explains them.

mod association;
mod bank;
mod bends;
mod clutter;
mod column;
mod corner;
mod corrector;
mod cylinder;
mod dome;
mod drift;
mod explanation;
mod fittings;
mod flat_landmarks;
mod frame_tree;
mod frames;
mod hypothesis;
mod hypothesis_touches;
mod kalman;
mod landmark;
mod landmarks;
mod localizer;
mod log;
mod measurement;
mod misfits;
mod motion;
mod new_surface;
mod plane;
mod probation;
mod rectangles;
mod round_landmarks;
mod round_walls;
mod roundness;
mod search;
mod seed;
mod shape;
mod smoother;
mod strips;
mod surprises;
mod survey;
mod tracker;
mod transform_health;
mod uncertainty;

pub use cylinder::Cylinder;
pub use drift::PoseDeviation;
pub use frame_tree::TransformLink;
pub use hypothesis::Fix;
pub use localizer::{Correction, Localization, Localizer, LocalizerConfig, PoseSource};
pub use motion::DriftFreeAxis;
pub use survey::{LEAST_CORRECTION, SmoothedTrack, Survey, TrackCorrection};
pub use uncertainty::{RelativeTo, Uncertainty};
