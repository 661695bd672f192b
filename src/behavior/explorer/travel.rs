//! Getting about on the trail.

use crate::{
    base::geometry::Point,
    map::{MapBuilder, NodeId, Region, Rules},
    mapping::{TouchMap, TrailGraph, TrailNodeId},
    planner::{Options, Place, Planner},
};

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
    pub goals: Vec<TrailNodeId>,
}

impl TravelJob {
    /// None if the trail joins none of them.
    pub fn run(self) -> Option<Vec<TrailNodeId>> {
        const GOALS: &str = "frontier";
        let graph = &self.graph;
        let goals = self.goals.iter().map(|goal| NodeId(goal.0)).collect();
        let mut builder = MapBuilder::default();
        builder.add_region(Region {
            items: vec![(GOALS.to_owned(), goals)],
            ..Region::named("trail")
        });
        for node in graph.ids() {
            builder.add_node(&node.0.to_string(), graph.point(node));
        }
        for node in graph.ids() {
            for next in graph.neighbours(node).filter(|&next| next > node) {
                builder.add_link([NodeId(node.0), NodeId(next.0)], Rules::default());
            }
        }
        let start = Place::Name(self.from.0.to_string());
        let plan = Planner::new(builder.finish())
            .plan(&start, &GOALS.into(), &Options::default())
            .ok()?;
        Some(
            plan.routes
                .first()?
                .nodes
                .iter()
                .map(|node| TrailNodeId(node.0))
                .collect(),
        )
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
