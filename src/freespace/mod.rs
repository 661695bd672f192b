//! Cuts free space into rooms and doors, and links it. `mapping` and `import` share this.
//!
//! [`Cells`] fill the space between some [`Obstacles`]. [`Spaces`] are the parts that do not meet,
//! [`Rooms`] divide those at their narrow places, and [`roadmap`] lays a sparse graph through them.
//! [`faces`] are what a robot in them can touch.

mod access;
mod bounds;
mod cells;
mod doors;
mod faces;
mod filling;
mod graph;
mod grid;
mod labels;
mod mending;
mod narrows;
mod numbering;
mod obstacles;
mod octree;
mod patch;
mod roadmap;
mod rooms;
mod roomy;
mod sketch;
mod spaces;
mod spread;
mod straighten;
mod territory;

pub use bounds::{tightest_yaw, turned_back, turned_bounds};
pub use cells::Cells;
pub use doors::join_unwalled;
pub use faces::{faces, samples};
pub use grid::Gaps;
pub use labels::PipeLabel;
pub use numbering::number_rooms;
pub use obstacles::{Enclosure, Interior, Nearest, Obstacles};
pub use patch::grow;
pub use roadmap::roadmap;
pub use rooms::Rooms;
pub use sketch::{Sketch, SketchNode};
pub use spaces::Spaces;
pub use straighten::straighten;
