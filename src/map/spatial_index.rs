//! R-trees of a map's nodes and bounds.

use super::{
    ids::{LinkId, NodeId, RegionId},
    parts::{Link, Region},
};
use crate::base::geometry::{Bounds, Point};
use rstar::{
    RStarInsertionStrategy, RTree, RTreeParams,
    primitives::{GeomWithData, Rectangle},
};
use std::sync::OnceLock;

/// Every point of a link this short is within half of it of a node, so it needs no index of its own.
pub const SHORT_LINK: f64 = 4.0;

/// Wider branches than rstar's own, which make a tree of a million nodes quicker to build.
#[derive(Debug)]
pub struct Wide;

impl RTreeParams for Wide {
    const MIN_SIZE: usize = 8;
    const MAX_SIZE: usize = 32;
    const REINSERTION_COUNT: usize = 4;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

pub type NodeTree = RTree<GeomWithData<[f64; 3], NodeId>, Wide>;

#[derive(Debug)]
pub struct SpatialIndex {
    /// Built on first use, so that a planner can build it beside its own tables.
    nodes: OnceLock<NodeTree>,
    pub bounds: RTree<GeomWithData<Rectangle<[f64; 3]>, RegionId>>,
    pub long_links: Vec<LinkId>,
}

impl SpatialIndex {
    pub fn new(positions: &[Point], regions: &[Region], links: &[Link]) -> SpatialIndex {
        let bounds = regions.iter().zip(0..).filter_map(|(region, id)| {
            let extent =
                Bounds::around(region.bounds.iter().flat_map(Bounds::corners))?.grown(1e-6);
            Some(GeomWithData::new(
                Rectangle::from_corners(extent.min.into(), extent.max.into()),
                RegionId(id),
            ))
        });
        let is_long = |link: &Link| {
            (positions[link.ends[0].index()] - positions[link.ends[1].index()]).norm() > SHORT_LINK
        };
        SpatialIndex {
            nodes: OnceLock::new(),
            bounds: RTree::bulk_load(bounds.collect()),
            long_links: links
                .iter()
                .zip(0..)
                .filter(|(link, _)| is_long(link))
                .map(|(_, id)| LinkId(id))
                .collect(),
        }
    }

    /// `positions` are those of the map's path nodes.
    pub fn nodes(&self, positions: &[Point]) -> &NodeTree {
        self.nodes.get_or_init(|| {
            let nodes = positions
                .iter()
                .zip(0..)
                .map(|(&point, id)| GeomWithData::new(point.into(), NodeId(id)));
            RTree::bulk_load_with_params(nodes.collect())
        })
    }
}
