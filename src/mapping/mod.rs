//! Turns what was flown and touched into a map, and keeps the map in use.

mod findings;
mod hindsight;
mod keeper;
mod learned;
mod long_body;
mod map_state;
mod marks;
mod obstacles;
mod pinned;
mod prepared;
mod refresh;
mod site;
mod snapshot;
mod surfaces;
mod touch_map;
mod trail;
mod trail_graph;

pub use keeper::{MapKeeper, MapUpdate};
pub use map_state::MapVersion;
pub use marks::Mark;
pub use obstacles::{blocked_ways, obstacle};
pub use prepared::{MapConfig, PreparedMap};
pub use refresh::LearningProgress;
pub use snapshot::Snapshot;
pub use surfaces::{FLOOR_Z, Opening, Probing, Surfaces, Surfel};
pub use touch_map::{Discovery, MappingConfig, TouchMap};
pub use trail_graph::{TrailEdge, TrailGraph, TrailNode, TrailNodeId, trail_edge};
