//! A sketch that keeps to the space that was flown.
//!
//! *Keys* are trail nodes spread evenly along the trail. They are cut into rooms, the best tracks
//! between them are kept, and each track is straightened into links.

mod crossings;
mod links;
mod network;
mod rooms;

use super::evidence::Evidence;
use crate::freespace::Sketch;
use rooms::TrailRooms;

pub fn sketch(evidence: &Evidence) -> Sketch {
    let keys = evidence.keys();
    let rooms = TrailRooms::cut(evidence, &keys);
    let network = network::network(evidence, &keys, &rooms);
    links::sketch(evidence, &keys, rooms, &network)
}
