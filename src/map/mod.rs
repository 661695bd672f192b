//! The checked, immutable map, and its file format: regions of nodes and links, joined by pipes.

mod autosave;
mod bare_regions;
mod builder;
mod curvature;
mod doorway;
mod exploration;
mod folder;
mod frame_deviation;
mod ids;
mod item_spots;
mod limits;
mod listing;
mod lookup;
mod model;
mod names;
mod nearby;
mod parts;
mod read;
mod roles;
mod spatial_index;
mod storage;
mod surface;
mod walls;
mod warnings;
mod write;

pub use autosave::AutosaveFile;
pub(crate) use builder::MapBuilder;
#[cfg(test)]
pub(crate) use curvature::with_radii;
pub(crate) use doorway::Doorway;
pub(crate) use exploration::Exploration;
pub(crate) use folder::{MapFolder, check_replaceable};
pub(crate) use frame_deviation::FrameDeviation;
pub(crate) use ids::LinkId;
pub use ids::{NodeId, RegionId};
pub use limits::Limits;
pub use listing::{LinkInfo, PipeInfo};
pub(crate) use lookup::{Kind, Named};
pub use model::Map;
pub(crate) use parts::{Pipe, Region, Rules, Way};
pub(crate) use surface::{Role, Surface, SurfaceIndex, clearance_along};
pub(crate) use walls::WallSample;
