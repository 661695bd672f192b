//! Where a robot can start.

use crate::{
    geometry::{Point, Vector},
    map::Map,
    world::World,
};

/// The map's first node with room around it, or else such a spot near the middle of the world.
pub fn free_spot(world: &World, map: Option<&Map>, radius: f64) -> Option<Point> {
    let middle = world.extent().map_or(Point::new(0.0, 0.0, 1.0), |extent| extent.middle());
    let mut offsets: Vec<_> = (0..9261)
        .map(|i| Vector::new(f64::from(i % 21), f64::from(i / 21 % 21), f64::from(i / 441)).add_scalar(-10.0))
        .collect();
    // Above the middle before below it, which may be under a floor.
    offsets.sort_by(|a, b| (a.z < 0.0).cmp(&(b.z < 0.0)).then(a.norm().total_cmp(&b.norm())));
    let nodes = map.into_iter().flat_map(|map| map.nodes().map(|node| map.point(node)));
    nodes
        .chain(offsets.into_iter().map(|offset| middle + offset * radius))
        .find(|&spot| world.clearance(spot, 2.0 * radius) > 1.2 * radius)
}
