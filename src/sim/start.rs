//! Where a robot can start.

use crate::{
    base::geometry::{Point, Vector},
    map::Map,
    world::World,
};

/// Spots are tried on a grid of one robot radius, this many steps each way from the world's middle.
const SEARCH_STEPS: i32 = 10;
/// A start has this many radii of room around it.
const ROOM: f64 = 1.2;

/// The map's first node with room around it, or else such a spot near the middle of the world.
pub fn free_spot(world: &World, map: Option<&Map>, radius: f64) -> Option<Point> {
    let middle = world
        .extent()
        .map_or(Point::new(0.0, 0.0, 1.0), |extent| extent.middle());
    let steps = || (-SEARCH_STEPS..=SEARCH_STEPS).map(f64::from);
    let mut offsets = Vec::new();
    for z in steps() {
        for y in steps() {
            offsets.extend(steps().map(|x| Vector::new(x, y, z)));
        }
    }
    // Above the middle comes before below it, which may be under a floor.
    offsets.sort_by(|a, b| {
        (a.z < 0.0)
            .cmp(&(b.z < 0.0))
            .then(a.norm().total_cmp(&b.norm()))
    });
    let nodes = map
        .into_iter()
        .flat_map(|map| map.nodes().map(|node| map.point(node)));
    let mut spots = nodes.chain(offsets.into_iter().map(|offset| middle + offset * radius));
    spots.find(|&spot| world.clearance(spot, 2.0 * radius) > ROOM * radius)
}
