//! What a map is learned from. Lengths are in lane spacings.

use crate::{
    base::{
        geometry::{Bounds, Point},
        point_index::PointIndex,
    },
    map::{Map, NodeId, Rules},
    mapping::{
        surfaces::Surfaces, touch_map::MappingConfig, trail::Trail, trail_graph::TrailNodeId,
    },
    vehicle::Hull,
};
use std::collections::BTreeMap;

/// No learned link may bypass a one-way pipe, so none comes this near one.
pub const ONE_WAY_REACH: f64 = 1.2;

pub struct Evidence<'a> {
    pub trail: &'a Trail,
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
        let anchors = base.map(|base| anchors(base, trail, ONE_WAY_REACH * lane_spacing));
        Evidence {
            trail,
            surfaces,
            base,
            robot_radius,
            swept_hull,
            lane_spacing,
            anchors: anchors.unwrap_or_default(),
            marks: Vec::new(),
            is_resumed: false,
        }
    }

    /// The places that need a node beside them: the marks, and the base map's nodes that were flown through.
    pub fn places(&self) -> impl Iterator<Item = Point> {
        let graph = self.trail.graph();
        let anchors = self.anchors.keys().map(|&node| graph.point(node));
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

    /// Of a link that just fits the robot.
    pub fn rules_between(&self, from: Point, to: Point) -> Rules {
        Rules {
            max_radius: self.robot_radius,
            is_flown: self.trail.has_swept(from, to),
            ..Rules::default()
        }
    }

    /// The points of the flown nodes, and the pairs of those that are joined.
    pub fn flown_track(&self) -> (Vec<Point>, Vec<[usize; 2]>) {
        let graph = self.trail.graph();
        let mut points = Vec::new();
        let mut steps = Vec::new();
        let mut index_of = vec![None; graph.node_count()];
        for node in graph.ids().filter(|&id| graph.node(id).is_flown) {
            let earlier = graph.neighbours(node);
            let earlier = earlier.filter_map(|other| index_of[other.index()]);
            steps.extend(earlier.map(|other| [other, points.len()]));
            index_of[node.index()] = Some(points.len());
            points.push(graph.point(node));
        }
        (points, steps)
    }
}

pub fn one_way_pipes(map: &Map) -> impl Iterator<Item = Point> {
    let one_way = map.pipe_entries().filter(|(_, pipe)| pipe.one_way);
    one_way.map(|(id, _)| map.point(id))
}

/// Each node of `base` that the robot flew through, by the trail node at which it did. None is near a one-way pipe.
fn anchors(base: &Map, trail: &Trail, one_way_reach: f64) -> BTreeMap<TrailNodeId, NodeId> {
    let one_way: PointIndex<()> = one_way_pipes(base).map(|pipe| (pipe, ())).collect();
    let anchor = |node| {
        let point = base.point(node);
        let near = trail.flown().within(point, trail.join_distance() / 2.0);
        let usable = near.filter(|&(at, _)| !one_way.has_any(at, one_way_reach));
        let distance = |at: Point| (at - point).norm();
        let (_, nearest) = usable.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))?;
        Some((nearest, node))
    };
    base.nodes().filter_map(anchor).collect()
}
