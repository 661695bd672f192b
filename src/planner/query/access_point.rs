//! The point of the graph at which a robot joins or leaves it.

use super::{filter::Filter, places::Endpoint};
use crate::{
    base::geometry::{Point, fraction_along},
    map::{NodeId, Way},
};

/// A one-way pipe counts as this much further off, so that a robot at its mouth is not swept in.
const ONE_WAY_RELUCTANCE: f64 = 0.3;

/// A point on a link, on half a pipe, or at a node.
#[derive(Clone, Copy, Debug)]
pub struct AccessPoint {
    pub point: Point,
    /// None at a node with no usable link.
    pub way: Option<Way>,
    /// In the direction of flow, if `one_way`.
    pub ends: [NodeId; 2],
    /// How far from the first end to the second.
    pub fraction: f64,
    cost: f64,
    pub one_way: bool,
}

impl AccessPoint {
    /// The ends that `keep` takes by their index, each with the cost between it and here.
    pub fn endpoint(&self, keep: impl Fn(usize) -> bool) -> Endpoint {
        let shares = [self.fraction, 1.0 - self.fraction];
        Endpoint::Nodes(
            (0..2)
                .filter(|&side| keep(side))
                .map(|side| (self.ends[side], shares[side] * self.cost))
                .collect(),
        )
    }

    /// The closest usable point of the graph that `is_clear` accepts. Bounds count as they do in snapping.
    pub fn nearest(
        filter: &Filter,
        point: Point,
        reach: f64,
        is_clear: impl Fn(Point) -> bool,
    ) -> Option<AccessPoint> {
        let map = &filter.prepared.map;
        let around = map.regions_at(point);
        let counts = |node| map.may_snap_to(&around, node);
        let usable = |node| filter.node_obstacle(node).is_none();
        let on = |way, ends: [NodeId; 2], cost, one_way| {
            let [a, b] = ends.map(|end| map.point(end));
            let fraction = fraction_along(a, b, point);
            AccessPoint {
                point: a.lerp(&b, fraction),
                way,
                ends,
                fraction,
                cost,
                one_way,
            }
        };
        let node = map.closest_node(point, reach, |node| {
            counts(node) && usable(node) && is_clear(map.point(node))
        });
        let mut found = Vec::from_iter(node.map(|(node, _)| on(None, [node; 2], 0.0, false)));
        let ways = map.ways_near(point, node.map_or(reach, |(_, distance)| distance));
        for way in ways.filter(|&way| filter.way_obstacle(way).is_none()) {
            match way {
                Way::Link(link) => {
                    let link = map.link(link);
                    if link.ends.iter().all(|&end| counts(end) && usable(end)) {
                        found.push(on(Some(way), link.ends, link.cost, false));
                    }
                }
                Way::Pipe(id) => {
                    let Some(pipe) = map.pipe(id) else { continue };
                    let halves = [[pipe.ends[0], id], [id, pipe.ends[1]]];
                    let is_counted = pipe.ends.into_iter().any(counts);
                    for side in (0..2).filter(|&side| is_counted && usable(pipe.ends[side])) {
                        found.push(on(Some(way), halves[side], pipe.halves[side], pipe.one_way));
                    }
                }
            }
        }
        let distance = |access: &AccessPoint| (access.point - point).norm();
        let rank = |access: &AccessPoint| {
            let reluctance = if access.one_way {
                ONE_WAY_RELUCTANCE
            } else {
                0.0
            };
            distance(access) + reluctance
        };
        found
            .into_iter()
            .filter(|access| distance(access) <= reach && is_clear(access.point))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}
