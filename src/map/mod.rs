//! An immutable, checked map: regions of nodes and links, joined by pipes.

mod draft;
mod names;
mod nearby;
mod warnings;

pub(crate) use draft::Draft;
pub(crate) use names::{Kind, NameError, Named};

use crate::{
    geometry::{Bounds, Point},
    graph::Lists,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::BTreeMap, ops::Range};

/// A path node or a pipe of one [`Map`]. It means nothing to another map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

/// A region of one [`Map`]. It means nothing to another map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub(crate) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LinkId(pub u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl RegionId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Free-form data, as YAML on one line, so that it is saved as it was spelt.
pub(crate) type Metadata = Option<Box<str>>;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub name: String,
    /// In lower case.
    pub environment: String,
    pub cost_factor: f64,
    pub bounds: Vec<Bounds>,
    pub items: Vec<(String, Vec<NodeId>)>,
    pub metadata: Metadata,
    /// Set by the [`Draft`].
    pub nodes: Range<u32>,
}

impl Region {
    pub fn named(name: impl Into<String>) -> Region {
        let (name, environment) = (name.into(), "air".to_owned());
        Region { name, environment, cost_factor: 1.0, bounds: vec![], items: vec![], metadata: None, nodes: 0..0 }
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        self.nodes.clone().map(NodeId)
    }
}

/// What a link or a pipe costs and allows. An absent limit is infinite.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    pub cost_factor: f64,
    pub cost: Option<f64>,
    pub max_radius: f64,
    pub max_speed: f64,
    pub metadata: Metadata,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { cost_factor: 1.0, cost: None, max_radius: f64::INFINITY, max_speed: f64::INFINITY, metadata: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub ends: [NodeId; 2],
    pub cost: f64,
    rules: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Pipe {
    /// `from` and `to`.
    pub ends: [NodeId; 2],
    /// The cost between the pipe and each end.
    pub halves: [f64; 2],
    pub one_way: bool,
    pub rules: Rules,
}

/// A link, or a pipe with both its halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    Link(LinkId),
    Pipe(NodeId),
}

/// A checked map, which never changes. `docs/map-format.md` describes the file.
#[derive(Debug)]
pub struct Map {
    pub(crate) frame: String,
    pub(crate) metadata: Metadata,
    pub(crate) regions: Vec<Region>,
    /// Path nodes in file order, then pipes.
    names: names::Names,
    positions: Vec<Point>,
    region_of: Vec<RegionId>,
    links: Vec<Link>,
    link_rules: Vec<Rules>,
    pipes: Vec<Pipe>,
    neighbours: Lists<(NodeId, LinkId)>,
    /// The pipes that end in each region.
    doors: Lists<NodeId>,
    region_names: FxHashMap<String, RegionId>,
    items: BTreeMap<String, Vec<NodeId>>,
    environments: Vec<String>,
    index: nearby::Index,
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

    /// The name of a region. Panics if `region` came from a larger map.
    pub fn region_name(&self, region: RegionId) -> &str {
        &self.region(region).name
    }

    #[inline]
    pub(crate) fn point(&self, node: NodeId) -> Point {
        self.positions[node.index()]
    }

    /// The number of path nodes, without pipes.
    #[inline]
    pub(crate) fn node_count(&self) -> usize {
        self.region_of.len()
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> + Clone + use<> {
        (0..self.node_count() as u32).map(NodeId)
    }

    pub(crate) fn region(&self, region: RegionId) -> &Region {
        &self.regions[region.index()]
    }

    /// None for a pipe.
    #[inline]
    pub(crate) fn region_of(&self, node: NodeId) -> Option<RegionId> {
        self.region_of.get(node.index()).copied()
    }

    #[inline]
    pub(crate) fn link(&self, link: LinkId) -> &Link {
        &self.links[link.0 as usize]
    }

    pub(crate) fn links(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> + Clone {
        self.links.iter().enumerate().map(|(index, link)| (LinkId(index as u32), link))
    }

    /// The links of a path node, each with its other end.
    #[inline]
    pub(crate) fn neighbours(&self, node: NodeId) -> &[(NodeId, LinkId)] {
        &self.neighbours[node.index()]
    }

    /// The links between two nodes. There may be several, and a pipe has none.
    pub(crate) fn links_between(&self, a: NodeId, b: NodeId) -> impl Iterator<Item = LinkId> {
        let neighbours = if self.pipe(a).is_some() { &[] } else { self.neighbours(a) };
        neighbours.iter().filter(move |&&(other, _)| other == b).map(|&(_, link)| link)
    }

    /// None for a path node.
    #[inline]
    pub(crate) fn pipe(&self, node: NodeId) -> Option<&Pipe> {
        self.pipes.get(node.index().checked_sub(self.node_count())?)
    }

    pub(crate) fn pipes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Pipe)> + Clone {
        self.pipes.iter().enumerate().map(|(index, pipe)| (NodeId((self.node_count() + index) as u32), pipe))
    }

    /// The pipes with an end in `region`.
    pub(crate) fn doors(&self, region: RegionId) -> impl Iterator<Item = (NodeId, &Pipe)> {
        self.doors[region.index()].iter().filter_map(|&door| Some((door, self.pipe(door)?)))
    }

    #[inline]
    pub(crate) fn rules(&self, way: Way) -> &Rules {
        match way {
            Way::Link(link) => &self.link_rules[self.link(link).rules as usize],
            Way::Pipe(pipe) => &self.pipes[pipe.index() - self.node_count()].rules,
        }
    }

    pub(crate) fn item(&self, name: &str) -> Option<&[NodeId]> {
        self.items.get(name).map(Vec::as_slice)
    }

    pub(crate) fn environments(&self) -> &[String] {
        &self.environments
    }

    /// Those of the map's environments that `allowed` leaves out, sorted. An empty list allows all.
    pub(crate) fn environments_outside(&self, allowed: &[String]) -> Vec<&str> {
        let allowed: FxHashSet<_> = allowed.iter().map(|word| word.trim().to_lowercase()).collect();
        let barred = self.environments.iter().filter(|&word| !allowed.is_empty() && !allowed.contains(word));
        barred.map(String::as_str).collect()
    }

    /// A pipe's name, or `link A - B`.
    pub(crate) fn describe(&self, way: Way) -> String {
        match way {
            Way::Pipe(pipe) => self.name(pipe).to_owned(),
            Way::Link(link) => format!("link {}", self.link(link).ends.map(|end| self.name(end)).join(" - ")),
        }
    }

    /// SRP II's region table: the pipes that lead from one region to another.
    pub(crate) fn region_table(&self) -> BTreeMap<(RegionId, RegionId), Vec<NodeId>> {
        let mut table: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, pipe) in self.pipes() {
            let [from, to] = pipe.ends.map(|end| self.region_of[end.index()]);
            table.entry((from, to)).or_default().push(id);
            if !pipe.one_way && from != to {
                table.entry((to, from)).or_default().push(id);
            }
        }
        table
    }
}
