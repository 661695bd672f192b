//! Getting about on the trail.

use crate::{
    base::geometry::{Point, Seconds},
    mapping::{TouchMap, TrailGraph, TrailNodeId},
};
use rustc_hash::FxHashSet;

/// The longest straight flight through space not yet flown.
pub const LONGEST_CUT: f64 = 6.5;
/// A cut is tried to every few of the next so many trail nodes.
const CUT_LOOKAHEAD: usize = 80;
const CUT_STRIDE: usize = 3;

/// The way along the trail to the nearest of some nodes, to be planned off the control path.
#[derive(Debug)]
pub struct TravelJob {
    pub graph: TrailGraph,
    pub from: TrailNodeId,
    pub goals: FxHashSet<TrailNodeId>,
}

impl TravelJob {
    pub fn duration(&self) -> Seconds {
        self.graph.search_time()
    }

    /// None if the trail joins none of them.
    pub fn run(self) -> Option<Vec<TrailNodeId>> {
        let is_goal = |node| self.goals.contains(&node);
        self.graph
            .path_to_nearest(self.from, f64::INFINITY, is_goal)
    }
}

/// The corners of `path`, cut wherever no known surface is in the way.
pub fn cut_corners(path: &[Point], map: &TouchMap) -> Vec<Point> {
    let mut corners = Vec::new();
    let mut at = 0;
    while at + 1 < path.len() {
        let is_open = |&to: &usize| {
            let is_near = (path[to] - path[at]).norm() < LONGEST_CUT * map.lane_spacing();
            is_near && map.surfaces().is_clear(path[at], path[to])
        };
        let ahead = at + 2..path.len().min(at + CUT_LOOKAHEAD);
        at = ahead
            .rev()
            .step_by(CUT_STRIDE)
            .find(is_open)
            .unwrap_or(at + 1);
        corners.push(path[at]);
    }
    corners
}
