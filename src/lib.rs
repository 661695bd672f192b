//! 3D navigation for hovering robots that have only odometry and a sense of touch.
//!
//! [`Map`] reads and lists a map, [`Planner`] finds routes on it by SRP II, and [`Navigator`] flies a
//! vehicle. The `hover-nav` program and the ROS 2 node are built on these three. [`Wanderer`] is the Great
//! Wanderer by itself.
//!
//! ```
//! use hover_nav::{Map, Options, Planner};
//!
//! let mut planner = Planner::new(Map::load("config/maps/house.yaml")?);
//! planner.close(&"west_hatch".into())?;
//! let plan = planner.plan(&[2.5, 2.5, 1.2].into(), &"charger".into(), &Options::default())?;
//! let pipes: Vec<_> = plan.routes[0].pipes.iter().map(|&pipe| planner.map().name(pipe)).collect();
//! assert_eq!(pipes, ["hall_door", "kitchen_door", "east_hatch"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Some of the core serves only one of the two programs.
#![cfg_attr(
    not(all(feature = "cli", feature = "ros")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "cli")]
mod autopilot;
mod base;
mod behavior;
#[cfg(feature = "cli")]
mod cli;
mod contact;
mod control;
mod freespace;
#[cfg(feature = "cli")]
mod import;
mod localization;
mod map;
mod mapping;
mod mission;
mod monitor;
mod navigator;
mod params;
mod peers;
mod planner;
mod plot;
mod recording;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "ros")]
mod ros;
mod runtime;
#[cfg(feature = "cli")]
mod sim;
mod vehicle;
mod wanderer;
#[cfg(feature = "cli")]
mod world;

pub use base::{
    failure::{ErrorCode, Failure},
    file_error::{FileError, Problem},
    job::{Done, Job},
};
pub use behavior::{Calibration, Event, Goal, GoalId, Mode, TouchVerdict};
// What is hidden is for this package's own programs and benchmarks, and is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use contact::Contact;
pub use control::Command;
pub use map::{LinkInfo, Map, NodeId, PipeInfo, RegionId};
pub use mission::{
    Arrival, Difference, DifferenceKind, InspectionReport, Mission, MissionReport, StepReport,
    Uncovered, UncoveredReason,
};
pub use navigator::{Config, Input, Navigator, NewMap, Order, Transform};
pub use params::Params;
pub use planner::{
    Closure, Method, Options, Outline, Place, Plan, Planner, Route, Tour, VisitOrder,
};
#[cfg(all(feature = "cli", feature = "ros"))]
#[doc(hidden)]
pub use ros::drift_main;
#[cfg(feature = "ros")]
#[doc(hidden)]
pub use ros::main as node_main;
#[cfg(feature = "ros")]
#[doc(hidden)]
pub use runtime::set_probe as set_node_probe;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use sim::{Fleet, Simulation};
pub use vehicle::{BatteryReading, Odometry};
pub use wanderer::{Direction, Probabilities, Senses, Steering, Wanderer, WandererState};
