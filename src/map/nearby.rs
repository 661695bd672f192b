//! What lies near a position.

use super::{
    ids::{NodeId, RegionId},
    model::Map,
    parts::Way,
    spatial_index::{NodeTree, SHORT_LINK},
};
use crate::base::geometry::{Point, nearest_on_segment};
use itertools::Itertools;

impl Map {
    /// Does the slow part of the first search by position now.
    pub(crate) fn index_nodes(&self) {
        self.node_tree();
    }

    fn node_tree(&self) -> &NodeTree {
        self.index.nodes(&self.positions[..self.node_count()])
    }

    /// The regions whose bounds hold `point`, in file order.
    pub(crate) fn regions_at(&self, point: Point) -> Vec<RegionId> {
        let holds_point = |&region: &RegionId| {
            let mut boxes = self.region(region).bounds.iter();
            boxes.any(|bounds| bounds.contains(point))
        };
        let near = self.index.bounds.locate_all_at_point(point.into());
        let regions = near.map(|found| found.data).filter(holds_point);
        regions.sorted().collect()
    }

    /// Whether any region has bounds.
    pub(crate) fn has_bounds(&self) -> bool {
        self.index.bounds.size() > 0
    }

    /// Whether a position inside the bounds of `regions`, as `regions_at` gives them, may stand for `node`.
    pub(crate) fn may_snap_to(&self, regions: &[RegionId], node: NodeId) -> bool {
        regions.is_empty()
            || self
                .region_of(node)
                .is_some_and(|region| regions.binary_search(&region).is_ok())
    }

    /// The path nodes within `reach` of `point` with their distances, nearest first.
    pub(crate) fn nodes_near(
        &self,
        point: Point,
        reach: f64,
    ) -> impl Iterator<Item = (NodeId, f64)> {
        let nearest = self
            .node_tree()
            .nearest_neighbor_iter_with_distance_2(point.into());
        nearest
            .map(|(found, squared)| (found.data, squared.sqrt()))
            .take_while(move |&(_, distance)| distance <= reach)
    }

    /// The closest path node that `accept` takes. Ties go by file order.
    pub(crate) fn closest_node(
        &self,
        point: Point,
        reach: f64,
        accept: impl Fn(NodeId) -> bool,
    ) -> Option<(NodeId, f64)> {
        let mut near = self.nodes_near(point, reach);
        let (first, least) = near.find(|&(node, _)| accept(node))?;
        let tied = near
            .take_while(|&(_, distance)| distance <= least + 1e-9)
            .map(|(node, _)| node);
        Some((
            tied.filter(|&node| accept(node)).fold(first, NodeId::min),
            least,
        ))
    }

    /// The links and pipes that come within `reach` of `point`, with no wall between.
    pub(crate) fn ways_within(&self, point: Point, reach: f64) -> impl Iterator<Item = Way> {
        let is_within = move |ends: [NodeId; 2]| {
            let [a, b] = ends.map(|end| self.point(end));
            let nearest = nearest_on_segment(a, b, point);
            (nearest - point).norm() < reach && self.surfaces().is_clear([point, nearest])
        };
        self.ways_near(point, reach)
            .filter(move |&way| self.segments(way).any(is_within))
    }

    /// The ends of a link, or of each half of a pipe.
    pub(crate) fn segments(&self, way: Way) -> impl Iterator<Item = [NodeId; 2]> + use<> {
        let (link, halves) = match way {
            Way::Link(link) => (Some(self.link(link).ends), None),
            Way::Pipe(id) => (
                None,
                self.pipe(id).map(|pipe| pipe.ends.map(|end| [end, id])),
            ),
        };
        link.into_iter().chain(halves.into_iter().flatten())
    }

    /// Every link and pipe that comes within `reach` of `point`, among others.
    pub(crate) fn ways_near(&self, point: Point, reach: f64) -> impl Iterator<Item = Way> {
        let short = self
            .nodes_near(point, reach + SHORT_LINK / 2.0)
            .flat_map(|(node, _)| self.neighbours(node));
        let links = short
            .map(|&(_, link)| link)
            .chain(self.index.long_links.iter().copied());
        links
            .map(Way::Link)
            .chain(self.pipe_entries().map(|(pipe, _)| Way::Pipe(pipe)))
    }
}
