//! Turns what was flown and touched into a map, and keeps the map in use.

mod findings;
mod learned;
mod map_state;
mod mapper;
mod marks;
mod obstacles;
mod site;
mod snapshot;
mod surfaces;
mod touch_map;
mod trail;
mod trail_graph;

pub use map_state::{MapState, MapVersion};
pub use mapper::{MapGeneration, Mapper, MappingJob};
pub use obstacles::Obstacle;
pub use snapshot::{Snapshot, kept_to_trail};
pub use surfaces::{FLOOR_Z, Felt, Opening, Target};
pub use touch_map::{MappingConfig, TouchMap};
pub use trail_graph::{TrailEdge, TrailGraph, TrailNode, TrailNodeId, trail_edge};
