//! Cuts free space into rooms and doors, and links it. `mapping` and `import` share this.

mod distance_field;
mod roadmap;
mod rooms;
mod sketch;

pub use distance_field::{DistanceField, MOST_CELLS};
pub use roadmap::roadmap;
pub use rooms::Rooms;
pub use sketch::{Sketch, SketchNode, straighten, turned_bounds};
