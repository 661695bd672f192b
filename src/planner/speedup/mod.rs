//! What makes the search fast on large maps. None of it changes a route's cost.

pub mod climb;
pub mod contraction;
pub mod hierarchy;
pub mod hops;
pub mod landmarks;
pub mod pockets;
pub mod prepared;
pub mod profile;
pub mod radii;
