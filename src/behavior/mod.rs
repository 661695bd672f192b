//! The behaviours. Each turns the vehicle's state into a setpoint, and `activity.rs` lists them.

mod activity;
mod context;
mod explore;
mod explorer;
mod go_to_goal;
mod hover;
mod idle;
mod interface;
mod localize;
mod mode;
mod outbox;
mod position_hold;
mod route;
mod tether;
mod touching;
mod wander;
mod wanderer;

pub use activity::Activity;
pub use context::Context;
pub use explorer::{ExplorationProgress, Explorer};
pub use go_to_goal::{Feedback, GoToGoal};
pub use hover::Hover;
pub use idle::Idle;
pub use interface::Movement;
pub use mode::Mode;
pub use outbox::{Event, Garbage, Outbox, PlanningJob, RequestId};
pub use route::{Goal, GoalConfig, GoalId, Routed};
pub use wanderer::{Direction, Probabilities, WanderConfig, Wanderer, WandererState};
