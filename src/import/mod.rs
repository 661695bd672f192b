//! Other formats, to a [`Building`] or a map.

mod building;
mod floor_plan;
mod format;
mod free_space;
mod graph;
mod mesh;
mod options;
mod reading;
mod scan;
mod sdf;
mod selection;
mod source;
mod voxels;
mod xml;

pub use building::Building;
pub use options::{MapOptions, ReadOptions};
pub use reading::{HOUSE, import, read_building, read_world_text};
