//! The map itself, and what can be read from it.

use super::{
    exploration::Exploration,
    frame_deviation::FrameDeviation,
    ids::{LinkId, NodeId, RegionId},
    names::Names,
    parts::{Link, Metadata, Pipe, Region, Rules, Way},
    spatial_index::SpatialIndex,
    surface::{SurfaceEntry, SurfaceIndex},
};
use crate::base::{
    failure::{Failure, invalid},
    geometry::{Point, to_millimetres},
    graph::Csr,
    spelling::quoted,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::BTreeMap, sync::OnceLock};

/// A checked map, which never changes. `docs/map-format.md` describes the file.
#[derive(Debug)]
pub struct Map {
    pub(crate) frame: String,
    pub(crate) frame_deviation: Option<FrameDeviation>,
    pub(crate) metadata: Metadata,
    pub(crate) regions: Vec<Region>,
    /// Path nodes in file order, then pipes.
    pub(super) names: Names,
    pub(super) positions: Vec<Point>,
    pub(super) has_positions: bool,
    pub(super) region_of: Vec<RegionId>,
    pub(super) links: Vec<Link>,
    pub(super) link_rules: Vec<Rules>,
    pub(super) pipes: Vec<Pipe>,
    pub(super) neighbours: Csr<(NodeId, LinkId)>,
    /// The pipes that end in each region.
    pub(super) doors: Csr<NodeId>,
    pub(super) region_names: FxHashMap<String, RegionId>,
    pub(super) items: BTreeMap<String, Vec<NodeId>>,
    /// The standard deviation of each item that was marked on an unsure pose, m.
    pub(crate) item_deviations: BTreeMap<String, f64>,
    pub(super) environments: Vec<String>,
    pub(super) index: SpatialIndex,
    pub(super) checksum: OnceLock<u32>,
    /// In file order.
    pub(crate) surface_entries: Vec<SurfaceEntry>,
    pub(super) surfaces: SurfaceIndex,
    /// The walls that the robot is too large to rest against, as in corners and behind stiffeners.
    pub(super) cramped_entries: Vec<SurfaceEntry>,
    pub(super) cramped: SurfaceIndex,
    /// The record from which the learned regions were cut, and those of robots of other sizes.
    pub(crate) exploration: Option<Exploration>,
    pub(crate) earlier_explorations: Vec<Exploration>,
}

impl Map {
    /// The frame of the map's positions.
    pub fn frame(&self) -> &str {
        &self.frame
    }

    /// The path node or pipe of this name.
    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.names.find(name)
    }

    /// The name of a path node or pipe. Panics if `node` came from a larger map.
    pub fn name(&self, node: NodeId) -> &str {
        self.names.get(node)
    }

    /// Where a path node or pipe is, in metres. Panics if `node` came from a larger map.
    pub fn position(&self, node: NodeId) -> [f64; 3] {
        self.point(node).into()
    }

    /// False if pipes join regions that have no nodes. Such a map serves only for planning, and its routes have no length.
    pub fn has_positions(&self) -> bool {
        self.has_positions
    }

    /// `purpose` is what the positions are needed for, such as "be flown".
    pub(crate) fn check_positions(&self, purpose: &str) -> Result<(), Failure> {
        match self.regions.iter().find(|region| region.is_bare) {
            Some(region) => Err(invalid(format!(
                "the map cannot {purpose}, because it has no positions: region {} has no nodes",
                quoted(&region.name)
            ))),
            None => Ok(()),
        }
    }

    /// Whether `node` stands for a whole region that was written with no nodes.
    pub(super) fn is_whole_region(&self, node: NodeId) -> bool {
        self.region_of(node)
            .is_some_and(|region| self.region(region).is_bare)
    }

    /// The name of a region. Panics if `region` came from a larger map.
    pub fn region_name(&self, region: RegionId) -> &str {
        &self.region(region).name
    }

    #[inline]
    pub(crate) fn point(&self, node: NodeId) -> Point {
        self.positions[node.index()]
    }

    /// Of the straight lines from each of `nodes` to the next, m.
    pub(crate) fn length_along(&self, nodes: &[NodeId]) -> f64 {
        let step = |pair: &[NodeId]| (self.point(pair[0]) - self.point(pair[1])).norm();
        // An empty `sum` would be -0.
        nodes.windows(2).map(step).fold(0.0, |sum, step| sum + step)
    }

    /// The number of path nodes, without pipes.
    #[inline]
    pub(crate) fn node_count(&self) -> usize {
        self.region_of.len()
    }

    /// Every path node, region by region. Pipes are not among them.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.node_count() as u32).map(NodeId)
    }

    pub(crate) fn region(&self, region: RegionId) -> &Region {
        &self.regions[region.index()]
    }

    /// The region that holds a path node. None for a pipe.
    #[inline]
    pub fn region_of(&self, node: NodeId) -> Option<RegionId> {
        self.region_of.get(node.index()).copied()
    }

    /// Whether `node` is in a region that exploring may cut again.
    pub(crate) fn is_learned(&self, node: NodeId) -> bool {
        let region = self.region_of(node);
        region.is_some_and(|region| self.region(region).is_learned)
    }

    #[inline]
    pub(crate) fn link(&self, link: LinkId) -> &Link {
        &self.links[link.0 as usize]
    }

    pub(crate) fn link_entries(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> + Clone {
        self.links
            .iter()
            .enumerate()
            .map(|(index, link)| (LinkId(index as u32), link))
    }

    /// The links of a path node, each with its other end.
    #[inline]
    pub(crate) fn neighbours(&self, node: NodeId) -> &[(NodeId, LinkId)] {
        &self.neighbours[node.index()]
    }

    /// The links between two nodes. There may be several, and a pipe has none.
    pub(crate) fn links_between(&self, a: NodeId, b: NodeId) -> impl Iterator<Item = LinkId> {
        let neighbours = if self.pipe(a).is_some() {
            &[]
        } else {
            self.neighbours(a)
        };
        neighbours
            .iter()
            .filter(move |&&(other, _)| other == b)
            .map(|&(_, link)| link)
    }

    /// None for a path node.
    #[inline]
    pub(crate) fn pipe(&self, node: NodeId) -> Option<&Pipe> {
        self.pipes.get(node.index().checked_sub(self.node_count())?)
    }

    pub(crate) fn pipe_entries(&self) -> impl ExactSizeIterator<Item = (NodeId, &Pipe)> + Clone {
        self.pipes
            .iter()
            .enumerate()
            .map(|(index, pipe)| (NodeId((self.node_count() + index) as u32), pipe))
    }

    /// The pipes with an end in `region`.
    pub(crate) fn doors(&self, region: RegionId) -> impl Iterator<Item = (NodeId, &Pipe)> {
        self.doors[region.index()]
            .iter()
            .filter_map(|&door| Some((door, self.pipe(door)?)))
    }

    #[inline]
    pub(crate) fn rules(&self, way: Way) -> &Rules {
        match way {
            Way::Link(link) => &self.link_rules[self.link(link).rules as usize],
            Way::Pipe(pipe) => &self.pipes[pipe.index() - self.node_count()].rules,
        }
    }

    /// Every link, and then every pipe.
    pub(crate) fn ways(&self) -> impl Iterator<Item = Way> {
        let links = self.link_entries().map(|(id, _)| Way::Link(id));
        links.chain(self.pipe_entries().map(|(id, _)| Way::Pipe(id)))
    }

    /// The links and pipes through space that is only likely to be free.
    pub(crate) fn unflown_ways(&self) -> impl Iterator<Item = Way> {
        self.ways().filter(|&way| !self.rules(way).is_flown)
    }

    /// Tells maps apart by the names and places of their nodes and pipes, however their files are laid out.
    pub(crate) fn checksum(&self) -> u32 {
        let of_node = |index: usize| {
            let mut hasher = crc32fast::Hasher::new();
            hasher.update(self.name(NodeId(index as u32)).as_bytes());
            for metres in to_millimetres(self.positions[index]).iter() {
                hasher.update(&metres.to_le_bytes());
            }
            hasher.finalize()
        };
        let sum = || {
            (0..self.positions.len())
                .map(of_node)
                .fold(0, u32::wrapping_add)
        };
        *self.checksum.get_or_init(sum)
    }

    pub(crate) fn item(&self, name: &str) -> Option<&[NodeId]> {
        self.items.get(name).map(Vec::as_slice)
    }

    /// The name and the standard deviation of an item at `point` that was marked on an unsure pose.
    pub(crate) fn unsure_item_at(&self, point: Point) -> Option<(&str, f64)> {
        let is_there = |name: &str| {
            let mut nodes = self.item(name).into_iter().flatten();
            nodes.any(|&node| self.point(node) == point)
        };
        let mut items = self.item_deviations.iter();
        let (name, &deviation) = items.find(|(name, _)| is_there(name))?;
        Some((name, deviation))
    }

    pub(crate) fn surfaces(&self) -> &SurfaceIndex {
        &self.surfaces
    }

    pub(crate) fn environments(&self) -> &[String] {
        &self.environments
    }

    /// Those of the map's environments that `allowed` leaves out, sorted. An empty list allows all.
    pub(crate) fn environments_outside(&self, allowed: &[String]) -> Vec<&str> {
        let allowed: FxHashSet<_> = allowed
            .iter()
            .map(|word| word.trim().to_lowercase())
            .collect();
        let barred = self
            .environments
            .iter()
            .filter(|&word| !allowed.is_empty() && !allowed.contains(word));
        barred.map(String::as_str).collect()
    }

    /// A pipe's name, or `link A - B`.
    pub(crate) fn describe(&self, way: Way) -> String {
        match way {
            Way::Pipe(pipe) => self.name(pipe).to_owned(),
            Way::Link(link) => format!(
                "link {}",
                self.link(link).ends.map(|end| self.name(end)).join(" - ")
            ),
        }
    }

    /// SRP II's region table: the pipes that lead from one region to another.
    pub(crate) fn region_table(&self) -> BTreeMap<(RegionId, RegionId), Vec<NodeId>> {
        let mut table: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, pipe) in self.pipe_entries() {
            let [from, to] = pipe.ends.map(|end| self.region_of[end.index()]);
            table.entry((from, to)).or_default().push(id);
            if !pipe.one_way && from != to {
                table.entry((to, from)).or_default().push(id);
            }
        }
        table
    }
}
