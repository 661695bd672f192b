//! From the messages of any touch sensor to observations of surfaces, and from those and lack of travel to collisions.
//!
//! `sensors/` turns each message into readings. `tracker.rs` joins the readings and the robot's motion into contacts that last.

mod body_motion;
mod collision;
mod false_alarms;
mod hindrance;
mod message;
mod reading;
mod scatter;
mod sensors;
mod track;
mod tracker;

pub use body_motion::BodyMotion;
pub use collision::{CollisionConfig, CollisionCounts, CollisionDetector};
pub use message::{Contact, ContactFrame};
pub use reading::{Reading, Sensor};
pub use sensors::{MessageFrames, SensorConfig, TouchSensors};
pub use tracker::ContactTracker;
