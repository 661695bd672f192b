//! What a map is learned from. Lengths are in lane spacings.

use crate::{
    base::{geometry::Point, point_index::PointIndex},
    map::{Map, NodeId},
    mapping::{
        surfaces::Surfaces,
        trail::Trail,
        trail_graph::{TrailGraph, TrailNode, TrailNodeId},
    },
};
use std::collections::BTreeMap;

/// The cost factor of a link that scrapes a surface.
pub const SCRAPING: f64 = 1.02;
/// Most routes pass a doorway, so each is joined to the keys this far along the trail from it.
pub const DOOR_REACH: f64 = 8.0;
/// How far apart the keys are along the trail.
const KEY_SPACING: f64 = 1.1;
/// No learned link may bypass a one-way pipe, so the trail this near one is left out.
pub const ONE_WAY_REACH: f64 = 1.2;

pub struct Evidence<'a> {
    pub trail: &'a Trail,
    pub graph: &'a TrailGraph,
    pub surfaces: &'a Surfaces,
    /// The given map that is added to.
    pub base: Option<&'a Map>,
    pub robot_radius: f64,
    pub lane_spacing: f64,
    /// The base map's nodes that the robot has flown through, each by its nearest trail node.
    pub anchors: BTreeMap<TrailNodeId, NodeId>,
    /// Places that need a node of the map beside them.
    pub marks: Vec<Point>,
    /// The trail goes on from the loaded map's record, whose learned regions are not in `base`.
    pub is_resumed: bool,
    /// For each trail node.
    is_usable: Vec<bool>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        trail: &'a Trail,
        surfaces: &'a Surfaces,
        base: Option<&'a Map>,
        robot_radius: f64,
        lane_spacing: f64,
    ) -> Evidence<'a> {
        let graph = trail.graph();
        let one_way = base.map(one_way_pipes).unwrap_or_default();
        let usable = |node: &TrailNode| {
            node.is_flown && !one_way.has_any(node.point, ONE_WAY_REACH * lane_spacing)
        };
        let is_usable: Vec<_> = graph.ids().map(|id| usable(graph.node(id))).collect();
        let anchors = base
            .map(|base| anchors(base, trail, &is_usable))
            .unwrap_or_default();
        Evidence {
            trail,
            graph,
            surfaces,
            base,
            robot_radius,
            lane_spacing,
            anchors,
            marks: Vec::new(),
            is_resumed: false,
            is_usable,
        }
    }

    /// The factor on the length of a step to this node.
    pub fn weight(&self, to: TrailNodeId) -> f64 {
        if !self.is_usable[to.index()] {
            f64::INFINITY
        } else if self.graph.node(to).is_touching {
            SCRAPING
        } else {
            1.0
        }
    }

    /// Rooms are numbered after the base map's regions, of which there are this many.
    pub fn base_regions(&self) -> usize {
        self.base.map_or(0, |base| base.regions.len())
    }

    /// The points of the flown nodes, and the pairs of those that are joined.
    pub fn flown_track(&self) -> (Vec<Point>, Vec<[usize; 2]>) {
        let mut points = Vec::new();
        let mut steps = Vec::new();
        let mut index_of = vec![None; self.graph.node_count()];
        for node in self.graph.ids().filter(|&id| self.graph.node(id).is_flown) {
            let earlier = self.graph.neighbours(node);
            let earlier = earlier.filter_map(|other| index_of[other.index()]);
            steps.extend(earlier.map(|other| [other, points.len()]));
            index_of[node.index()] = Some(points.len());
            points.push(self.graph.point(node));
        }
        (points, steps)
    }

    /// The anchors, usable nodes spread along the trail, and those at the marks.
    pub fn keys(&self) -> Vec<TrailNodeId> {
        let mut keys = Vec::new();
        let mut is_near_key = vec![false; self.graph.node_count()];
        let usable = self.graph.ids().filter(|node| self.is_usable[node.index()]);
        for node in self.anchors.keys().copied().chain(usable) {
            if self.anchors.contains_key(&node) || !is_near_key[node.index()] {
                keys.push(node);
                let mark = |near: TrailNodeId, _| {
                    is_near_key[near.index()] = true;
                    true
                };
                self.graph.search(
                    &[node],
                    KEY_SPACING * self.lane_spacing,
                    |_, to| self.weight(to),
                    mark,
                );
            }
        }
        for &mark in &self.marks {
            let node = nearest_usable(mark, self.trail, &self.is_usable);
            keys.extend(node.filter(|node| !keys.contains(node)));
        }
        keys
    }
}

fn one_way_pipes(map: &Map) -> PointIndex<()> {
    let one_way = map.pipe_entries().filter(|(_, pipe)| pipe.one_way);
    one_way.map(|(id, _)| (map.point(id), ())).collect()
}

fn anchors(base: &Map, trail: &Trail, is_usable: &[bool]) -> BTreeMap<TrailNodeId, NodeId> {
    let anchor = |node| Some((nearest_usable(base.point(node), trail, is_usable)?, node));
    base.nodes().filter_map(anchor).collect()
}

/// The node at which the robot flew through `point`, if it did.
fn nearest_usable(point: Point, trail: &Trail, is_usable: &[bool]) -> Option<TrailNodeId> {
    let near = trail.flown().within(point, trail.join_distance() / 2.0);
    let usable = near.filter(|(_, id)| is_usable[id.index()]);
    let (_, nearest) =
        usable.min_by(|a, b| (a.0 - point).norm().total_cmp(&(b.0 - point).norm()))?;
    Some(nearest)
}
