//! What a map is learned from. Lengths are in lane spacings.

use crate::{
    base::{
        geometry::{Bounds, Point},
        point_index::PointIndex,
    },
    map::{Map, NodeId},
    mapping::{
        surfaces::Surfaces,
        touch_map::MappingConfig,
        trail::Trail,
        trail_graph::{TrailGraph, TrailNode, TrailNodeId},
    },
    vehicle::Hull,
};
use std::collections::BTreeMap;

/// No learned link may bypass a one-way pipe, so none comes this near one.
pub const ONE_WAY_REACH: f64 = 1.2;

pub struct Evidence<'a> {
    pub trail: &'a Trail,
    pub graph: &'a TrailGraph,
    pub surfaces: &'a Surfaces,
    /// The given map that is added to.
    pub base: Option<&'a Map>,
    pub robot_radius: f64,
    pub swept_hull: Hull,
    pub lane_spacing: f64,
    /// The base map's nodes that the robot has flown through, each by its nearest trail node.
    pub anchors: BTreeMap<TrailNodeId, NodeId>,
    /// Places that need a node of the map beside them.
    pub marks: Vec<Point>,
    /// The trail goes on from the loaded map's record, whose learned regions are not in `base`.
    pub is_resumed: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(
        trail: &'a Trail,
        surfaces: &'a Surfaces,
        base: Option<&'a Map>,
        config: &MappingConfig,
    ) -> Evidence<'a> {
        let MappingConfig {
            robot_radius,
            swept_hull,
            lane_spacing,
            ..
        } = *config;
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
            swept_hull,
            lane_spacing,
            anchors,
            marks: Vec::new(),
            is_resumed: false,
        }
    }

    /// The places that need a node beside them: the marks, and the base map's nodes that were flown through.
    pub fn places(&self) -> impl Iterator<Item = Point> {
        let anchors = self.anchors.keys().map(|&node| self.graph.point(node));
        anchors.chain(self.marks.iter().copied())
    }

    /// The height of a trail that never leaves it, as that of a vehicle that cannot climb.
    pub fn only_height(&self) -> Option<f64> {
        let bounds = Bounds::around(self.trail.flown().points())?;
        (bounds.size().z < self.robot_radius).then(|| bounds.middle().z)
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
