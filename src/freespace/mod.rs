//! Cuts free space into rooms and doors, and links it. `mapping` and `import` share this.
//!
//! [`Cells`] fill the space between some [`Obstacles`]. [`Spaces`] are the parts that do not meet,
//! [`Rooms`] divide those at their narrow places, and [`roadmap`] lays a sparse graph through them.

mod access;
mod bounds;
mod cells;
mod doors;
mod graph;
mod grid;
mod narrows;
mod obstacles;
mod octree;
mod roadmap;
mod rooms;
mod sketch;
mod spaces;
mod spread;
mod territory;

pub use bounds::{tightest_yaw, turned_bounds};
pub use cells::Cells;
pub use obstacles::{Enclosure, Nearest, Obstacles};
pub use roadmap::roadmap;
pub use rooms::Rooms;
pub use sketch::{Sketch, SketchNode, straighten};
pub use spaces::Spaces;
