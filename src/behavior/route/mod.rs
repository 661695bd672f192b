//! A goal, and the route that is planned to it.

mod course;
mod goal;
mod job;

pub use course::{Course, Edge, Feedback, Leg};
pub use goal::{Goal, GoalConfig, GoalId};
pub use job::{NARROW, RouteJob, Routed};
