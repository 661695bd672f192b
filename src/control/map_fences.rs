//! What the geofence closes on a map, and what a map adds to the geofence.

use super::geofence::Geofence;
use crate::{
    base::geometry::Bounds,
    map::Way,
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
    let crosses = |a, b| !geofence.allows(map.point(a), map.point(b));
    let mut fenced = Vec::new();
    for (id, link) in map.link_entries() {
        if crosses(link.ends[0], link.ends[1]) {
            fenced.push(Way::Link(id));
        }
    }
    for (id, pipe) in map.pipe_entries() {
        if pipe.ends.iter().any(|&end| crosses(end, id)) {
            fenced.push(Way::Pipe(id));
        }
    }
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
    let cube = |pipe| Some(Bounds::around([map.point(pipe)])?.grown(PIPE_REACH * options.radius));
    regions.chain(pipes.into_iter().filter_map(cube)).collect()
}
