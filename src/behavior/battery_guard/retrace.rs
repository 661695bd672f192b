//! Flies home along the trail, where a half-learned map has proved wrong. A hop between lanes is checked only against felt surfaces.

use crate::{
    base::{geometry::Point, job::Pending, point_index::PointIndex},
    behavior::{context::Context, interface::Action, outbox::Outbox},
    control::WayBack,
};

/// The trail must pass within this many robot radii of home.
const NEAR_HOME: f64 = 2.0;
/// In lane spacings. Exploring has felt any wall that lies between two lanes so near.
const LONGEST_HOP: f64 = 1.15;

#[derive(Debug)]
pub struct Retrace {
    way: Pending<Vec<Point>>,
    flight: Option<WayBack>,
}

impl Retrace {
    /// None unless the robot has learned all of its map itself, and has been at `home`.
    pub fn start(home: Point, context: &Context, outbox: &mut Outbox) -> Option<Retrace> {
        let map = context
            .map
            .touch_map()
            .filter(|map| map.base().is_none_or(|base| base.node_count() == 0))?;
        let (point, goal) = map.trail().flown().nearest_first(home).next()?;
        if (point - home).norm() > NEAR_HOME * context.limits.radius {
            return None;
        }
        let graph = map.graph().clone();
        let from = map.current_node();
        let surfaces = map.surfaces().clone();
        let longest_hop = LONGEST_HOP * map.lane_spacing();
        let way = outbox.jobs.start(graph.search_time(), move || {
            let path = graph.path_to_nearest(from, f64::INFINITY, |node| node == goal);
            let path: Vec<_> = path
                .into_iter()
                .flatten()
                .map(|node| graph.point(node))
                .collect();
            across_lanes(&path, longest_hop, |from, to| surfaces.is_clear(from, to))
        });
        Some(Retrace { way, flight: None })
    }

    /// None once the robot is near home, or gets no further.
    pub fn step(&mut self, context: &Context) -> Option<Action> {
        let Context { state, limits, .. } = *context;
        if let Some(way) = self.way.take() {
            if way.is_empty() {
                return None;
            }
            self.flight = Some(WayBack::new(way, state, limits));
        }
        match &mut self.flight {
            Some(flight) => flight.step(state, limits).map(Action::Fly),
            None => Some(Action::Hold),
        }
    }
}

/// A trail winds to and fro. This hops from each point to the last one nearby that `is_clear` allows.
fn across_lanes(
    path: &[Point],
    longest_hop: f64,
    is_clear: impl Fn(Point, Point) -> bool,
) -> Vec<Point> {
    let index: PointIndex<usize> = path.iter().copied().zip(0..).collect();
    let hop = |&at: &usize| {
        let further = index
            .within(path[at], longest_hop)
            .filter(|&(point, to)| to > at && is_clear(path[at], point));
        let next = further.map(|(_, to)| to).max().unwrap_or(at + 1);
        (next < path.len()).then_some(next)
    };
    let start = (!path.is_empty()).then_some(0);
    std::iter::successors(start, hop)
        .map(|at| path[at])
        .collect()
}
