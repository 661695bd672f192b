//! Where a robot can start.

use crate::{
    base::geometry::{Bounds, Point, Vector, turned},
    freespace::Obstacles,
    map::Map,
    world::World,
};
use itertools::iproduct;
use std::f64::consts::TAU;

/// Spots are tried on a grid of this many steps each way from the middle.
const SEARCH_STEPS: i32 = 10;
/// A start has this many radii of room around it.
const ROOM: f64 = 1.2;
/// At most this many of a map's nodes are tried.
const MOST_NODES: usize = 2000;
/// A spot is indoors if all but `OPEN_RAYS` of this many level rays from it meet a wall.
const RAYS: u32 = 16;
const OPEN_RAYS: usize = 2;
/// One of them must first run free for this many radii, which none does inside a piece of furniture.
const ROOMY: f64 = 6.0;
/// A ray that comes this near a solid has met it, m.
const GRAZE: f64 = 1e-3;

/// The first spot that is indoors, or else the first with room around it.
///
/// The map's nodes come first, then spots near the middle of `space`, and then spots all over it.
pub fn free_spot(world: &World, space: Bounds, map: Option<&Map>, radius: f64) -> Option<Point> {
    let steps = || (-SEARCH_STEPS..=SEARCH_STEPS).map(f64::from);
    let grid = iproduct!(steps(), steps(), steps());
    let mut offsets: Vec<_> = grid.map(|(z, y, x)| Vector::new(x, y, z)).collect();
    // Above the middle comes before below it, which may be under a floor.
    offsets.sort_by(|a, b| {
        (a.z < 0.0)
            .cmp(&(b.z < 0.0))
            .then(a.norm().total_cmp(&b.norm()))
    });
    let wide_step = space.size() / f64::from(2 * SEARCH_STEPS + 1);
    let near = offsets
        .iter()
        .map(|offset| space.middle() + offset * radius);
    let wide = offsets
        .iter()
        .map(|offset| space.middle() + offset.component_mul(&wide_step));
    let has_room = |spot: &Point| world.clearance(*spot, 2.0 * radius) > ROOM * radius;
    let first_indoors = |spots: Vec<Point>| {
        let mut free = spots.into_iter().filter(has_room).peekable();
        let first = free.peek().copied();
        free.find(|&spot| is_indoors(world, spot, space.size().norm(), radius))
            .or(first)
    };
    let nodes = map
        .into_iter()
        .flat_map(|map| map.nodes().map(|node| map.point(node)));
    first_indoors(nodes.take(MOST_NODES).collect()).or_else(|| {
        first_indoors(
            near.chain(wide)
                .filter(|&spot| space.contains(spot))
                .collect(),
        )
    })
}

fn is_indoors(world: &World, spot: Point, reach: f64, radius: f64) -> bool {
    let rays = (0..RAYS).map(|ray| turned(Vector::x(), TAU * f64::from(ray) / f64::from(RAYS)));
    let is_free = |span: Vector| world.clearance_along([spot, spot + span], GRAZE) >= GRAZE;
    let open_rays = rays.clone().filter(|ray| is_free(ray * reach)).count();
    open_rays <= OPEN_RAYS && rays.into_iter().any(|ray| is_free(ray * ROOMY * radius))
}
