//! What the geofence closes on a map, and what a map adds to the geofence.

use super::geofence::Geofence;
use crate::{
    base::geometry::Bounds,
    map::{NodeId, Way},
    planner::{Options, Planner},
};

/// A pipe is fenced off by a cube that reaches this many robot radii from it: enough to cover a door.
const PIPE_REACH: f64 = 4.4;

/// `planner`, with every way that crosses a fence closed. Slow: keep it off the control path.
pub fn fence_off(mut planner: Planner, geofence: &Geofence) -> Planner {
    if geofence.is_empty() {
        return planner;
    }
    let map = planner.map();
    let crosses = |[a, b]: [NodeId; 2]| !geofence.allows(map.point(a), map.point(b));
    let links = map.link_entries().map(|(id, _)| Way::Link(id));
    let pipes = map.pipe_entries().map(|(id, _)| Way::Pipe(id));
    let ways = links.chain(pipes);
    let fenced = ways.filter(|&way| map.segments(way).any(crosses)).collect();
    planner.fence_off(fenced);
    planner
}

/// The boxes that keep a robot with no route to what the map allows: out of the regions that it may
/// not use, and away from pipes that are closed, too narrow or one-way.
pub fn forbidden_boxes(planner: &Planner, options: &Options) -> Vec<Bounds> {
    let map = planner.map();
    let (regions, pipes) = planner.forbidden(options);
    let regions = regions
        .into_iter()
        .flat_map(|region| map.region(region).bounds.iter().copied());
    let cube = |pipe| Bounds::cube(map.point(pipe), PIPE_REACH * options.radius);
    regions.chain(pipes.into_iter().map(cube)).collect()
}
