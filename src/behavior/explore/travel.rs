//! Getting about on the trail.

use crate::{
    base::geometry::{Point, Seconds},
    behavior::context::Context,
    control::{PathFollower, ProgressChecker},
    map::Doorway,
    mapping::{Opening, TouchMap, TrailGraph, TrailNodeId},
    vehicle::{MotionLimits, Setpoint},
};
use rustc_hash::FxHashSet;

/// The longest straight flight through space not yet flown.
pub const LONGEST_CUT: f64 = 6.5;
/// A cut is tried to every few of the next so many trail nodes.
const CUT_LOOKAHEAD: usize = 80;
const CUT_STRIDE: usize = 3;
/// How far a corner of the trail may be cut.
const CORNER_CUT: f64 = 0.1;
/// A journey is done this near its end.
const TRAVELLED: f64 = 0.3;
/// A robot that is stopped looks for an opening at so many points ahead, this far apart. The way through leads toward the point this far on.
const OPENING_POINTS: u32 = 10;
const OPENING_STEP: f64 = 0.1;
const BEYOND_OPENING: f64 = 2.0;

pub enum TravelStep {
    Flying(Setpoint),
    Arrived,
    Stopped,
}

/// A journey along the trail.
#[derive(Debug)]
pub struct Travel {
    pub end: TrailNodeId,
    follower: PathFollower<()>,
    progress: ProgressChecker,
}

impl Travel {
    pub fn new(
        path: &[TrailNodeId],
        cuts_corners: bool,
        map: &TouchMap,
        limits: &MotionLimits,
    ) -> Travel {
        let points: Vec<_> = path.iter().map(|&node| map.graph().point(node)).collect();
        let follower = PathFollower::new(points[0], CORNER_CUT * map.lane_spacing(), limits);
        let corners = if cuts_corners {
            cut_corners(&points, map)
        } else {
            points
        };
        Travel {
            end: path[path.len() - 1],
            follower: follower.through(corners),
            progress: ProgressChecker::default(),
        }
    }

    pub fn step(&mut self, context: &Context, map: &TouchMap) -> TravelStep {
        let Context { state, limits, .. } = *context;
        let setpoint = self.follower.step(state, limits);
        let remaining = self.follower.remaining();
        if remaining < TRAVELLED * map.lane_spacing() {
            TravelStep::Arrived
        } else if self.progress.is_overdue(state.now, remaining, limits) {
            TravelStep::Stopped
        } else {
            TravelStep::Flying(setpoint)
        }
    }

    /// The opening that the robot was about to pass, if it can thread one.
    pub fn doorway_ahead(&self, context: &Context, map: &TouchMap) -> Option<Doorway> {
        let Context { state, limits, .. } = *context;
        let ahead = |lanes: f64| self.follower.point_ahead(lanes * map.lane_spacing());
        let mut points = (0..OPENING_POINTS).map(|step| ahead(OPENING_STEP * f64::from(step)));
        let opening = points.find_map(|point| map.surfaces().doorway(point));
        let Opening { mouth, normal } = opening.filter(|_| limits.can_strafe)?;
        let middle = mouth + normal * state.hull.swept().support(normal);
        let side = (ahead(BEYOND_OPENING) - state.position)
            .dot(&normal)
            .signum();
        Some(Doorway::at(
            middle,
            normal * side,
            context.config.options.radius,
        ))
    }
}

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
fn cut_corners(path: &[Point], map: &TouchMap) -> Vec<Point> {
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
