//! 3D navigation for hovering robots that have only odometry and a sense of touch.
//!
//! The library is the map and the SRP II planner. The rest of hover_nav is used through the
//! `hover-nav` program and the ROS 2 node.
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

mod cli;
mod divide;
mod explorer;
mod flight;
mod follower;
mod freespace;
mod geometry;
mod graph;
mod import;
mod map;
mod params;
mod planner;
mod plot;
#[cfg(feature = "ros")]
mod ros;
mod sim;
mod spelling;
mod store;
mod wanderer;
mod world;

// Only the node uses all of these three.
#[cfg_attr(not(feature = "ros"), allow(dead_code))]
mod failure;
#[cfg_attr(not(feature = "ros"), allow(dead_code))]
mod map_folder;
#[cfg_attr(not(feature = "ros"), allow(dead_code))]
mod navigator;

pub use map::{Map, NodeId, RegionId};
pub use planner::{Closure, Method, Options, Outline, Place, Plan, PlanError, Planner, Route};
pub use store::{FileError, Limits, Problem};

// For this package's own programs; no part of the API.
#[doc(hidden)]
pub use cli::main as cli_main;
#[cfg(feature = "ros")]
#[doc(hidden)]
pub use ros::main as node_main;
