//! SRP II itself: the table of regions and pipes, the search over them, and the path inside each region.

pub mod alternatives;
pub mod flood;
pub mod interior;
pub mod outline;
pub mod overlay;
pub mod recursive;
pub mod search;
pub mod table;
pub mod to_goal;
