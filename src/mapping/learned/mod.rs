//! A map from a trail.
//!
//! *Keys* are trail nodes spread evenly along the trail. They are cut into rooms, the best tracks
//! between them are kept, and each track is straightened into links.

mod crossings;
mod evidence;
mod links;
mod network;
mod rooms;

use crate::{
    freespace::Sketch,
    map::{Map, Surface},
};
pub use evidence::Evidence;
use links::sketch;
use network::network;
use rooms::TrailRooms;

/// New rooms get `environment`, or else the default.
pub fn learned_map(
    evidence: &Evidence,
    surfaces: Vec<Surface>,
    environment: Option<String>,
) -> Map {
    let keys = evidence.keys();
    let rooms = TrailRooms::cut(evidence, &keys);
    let network = network(evidence, &keys, &rooms);
    Sketch {
        environment,
        surfaces,
        ..sketch(evidence, &keys, rooms, &network)
    }
    .into_map(evidence.base)
}
