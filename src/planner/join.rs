//! Planning for a robot, which may join and leave the graph in the middle of a link.

use super::{
    Outline, Planner,
    filter::Filter,
    places::{Spot, sane_point},
    request::{Options, Place, PlanError},
};
use crate::{
    geometry::{Point, fraction_along},
    map::{NodeId, Way},
};

/// A one-way pipe counts as this much further off, so that a robot at its mouth is not swept in.
const ONE_WAY_RELUCTANCE: f64 = 0.3;

/// A point on a link, on half a pipe, or at a node.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub point: Point,
    /// None at a node with no usable link.
    pub way: Option<Way>,
    /// In the direction of flow, if `one_way`.
    pub ends: [NodeId; 2],
    /// How far from the first end to the second.
    pub fraction: f64,
    cost: f64,
    one_way: bool,
}

impl Foothold {
    /// The ends that `keep` takes by their index, each with the cost between it and here.
    fn spot(&self, keep: impl Fn(usize) -> bool) -> Spot {
        let shares = [self.fraction, 1.0 - self.fraction];
        Spot::Nodes((0..2).filter(|&side| keep(side)).map(|side| (self.ends[side], shares[side] * self.cost)).collect())
    }
}

/// A route with the places where the robot joins and leaves it.
#[derive(Clone, Debug)]
pub struct Journey {
    pub join: Foothold,
    /// None if it joins and leaves on one link.
    pub outline: Option<Outline>,
    /// Where it leaves the graph, and the goal beyond. None if the goal is a node.
    pub leave: Option<(Foothold, Point)>,
}

#[derive(Debug)]
pub enum JourneyError {
    /// The robot is too far from the graph.
    OffGraph(String),
    Plan(PlanError),
}

impl From<PlanError> for JourneyError {
    fn from(error: PlanError) -> JourneyError {
        JourneyError::Plan(error)
    }
}

impl Filter<'_> {
    /// The closest usable point of the graph that `is_clear` accepts. Bounds count as they do in snapping.
    fn foothold(&self, point: Point, reach: f64, is_clear: impl Fn(Point) -> bool) -> Option<Foothold> {
        let map = &self.prepared.map;
        let around = map.regions_at(point);
        let counts = |node| map.may_snap_to(&around, node);
        let usable = |node| self.node_obstacle(node).is_none();
        let on = |way, ends: [NodeId; 2], cost, one_way| {
            let [a, b] = ends.map(|end| map.point(end));
            let fraction = fraction_along(a, b, point);
            Foothold { point: a.lerp(&b, fraction), way, ends, fraction, cost, one_way }
        };
        let node = map.closest_node(point, reach, |node| counts(node) && usable(node) && is_clear(map.point(node)));
        let mut found: Vec<_> = node.map(|(node, _)| on(None, [node; 2], 0.0, false)).into_iter().collect();
        for way in map
            .ways_near(point, node.map_or(reach, |(_, distance)| distance))
            .filter(|&way| self.way_obstacle(way).is_none())
        {
            match way {
                Way::Link(link) => {
                    let link = map.link(link);
                    found.extend(
                        link.ends
                            .iter()
                            .all(|&end| counts(end) && usable(end))
                            .then(|| on(Some(way), link.ends, link.cost, false)),
                    );
                }
                Way::Pipe(id) => {
                    let Some(pipe) = map.pipe(id).filter(|pipe| pipe.ends.iter().any(|&end| counts(end))) else {
                        continue;
                    };
                    let halves = [[pipe.ends[0], id], [id, pipe.ends[1]]].into_iter().enumerate();
                    found.extend(
                        halves
                            .filter(|&(side, _)| usable(pipe.ends[side]))
                            .map(|(side, ends)| on(Some(way), ends, pipe.halves[side], pipe.one_way)),
                    );
                }
            }
        }
        let distance = |hold: &Foothold| (hold.point - point).norm();
        let rank = |hold: &Foothold| distance(hold) + if hold.one_way { ONE_WAY_RELUCTANCE } else { 0.0 };
        found
            .into_iter()
            .filter(|hold| distance(hold) <= reach && is_clear(hold.point))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

impl Planner {
    /// The best journey from the position `from`. The legs off the graph are at most `reach` long,
    /// and `is_clear` accepts their two ends.
    pub(crate) fn journey(
        &self,
        from: Point,
        goal: &Place,
        options: &Options,
        reach: f64,
        is_clear: impl Fn(Point, Point) -> bool,
    ) -> Result<Journey, JourneyError> {
        let filter = Filter::new(&self.prepared, &self.closed, options)?;
        let too_far = |what: &str, point: Point| {
            format!("{what}, at {}, is not within {reach} m of a usable link", Place::Position(point.into()))
        };
        let here = Place::Position(from.into());
        let (leave, goals) = match goal {
            Place::Name(_) => {
                (None, filter.resolve(goal, options.max_snap).map_err(|error| error.between(&here, goal))?)
            }
            Place::Position(position) => {
                let point = sane_point(*position)?;
                let hold = filter
                    .foothold(point, reach, |hold| is_clear(hold, point))
                    .ok_or_else(|| PlanError::TooFar(too_far("the goal", point)))?;
                (Some((hold, point)), hold.spot(|side| !hold.one_way || side == 0))
            }
        };
        let join = filter
            .foothold(from, reach, |hold| is_clear(from, hold))
            .ok_or_else(|| JourneyError::OffGraph(too_far("the robot", from)))?;
        if leave.is_some_and(|(hold, _)| hold.ends == join.ends && (!join.one_way || hold.fraction >= join.fraction)) {
            return Ok(Journey { join, outline: None, leave });
        }
        let best = |starts: Spot| filter.best(&starts, &goals, options).map_err(|error| error.between(&here, goal));
        let outline = best(join.spot(|side| !join.one_way || side == 1)).or_else(|error| {
            // It may back out of a one-way pipe that it has only entered.
            let has_only_entered = join.one_way && self.map().pipe(join.ends[1]).is_some();
            if has_only_entered { best(join.spot(|side| side == 0)) } else { Err(error) }
        })?;
        Ok(Journey { join, outline: Some(outline), leave })
    }
}
