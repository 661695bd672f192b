//! A map while it is being put together.

use super::{
    curvature::with_radii,
    exploration::Exploration,
    frame_deviation::FrameDeviation,
    ids::{LinkId, NodeId, RegionId},
    model::Map,
    names::Names,
    parts::{Link, Metadata, Pipe, Region, Rules, Way},
    roles::with_roles,
    spatial_index::SpatialIndex,
    surface::{SurfaceEntry, SurfaceIndex},
};
use crate::base::{geometry::Point, graph::Csr, parallel};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Add each region followed by its nodes, then the pipes. Links may come at any time after their ends.
#[derive(Debug, Default)]
pub struct MapBuilder {
    /// `map` if absent.
    pub frame: Option<String>,
    pub frame_deviation: Option<FrameDeviation>,
    pub metadata: Metadata,
    pub regions: Vec<Region>,
    pub item_deviations: BTreeMap<String, f64>,
    pub surfaces: Vec<SurfaceEntry>,
    pub cramped_surfaces: Vec<SurfaceEntry>,
    pub exploration: Option<Exploration>,
    pub earlier_explorations: Vec<Exploration>,
    names: Names,
    positions: Vec<Point>,
    region_of: Vec<RegionId>,
    links: Vec<Link>,
    link_rules: Vec<Rules>,
    pipes: Vec<Pipe>,
}

impl MapBuilder {
    /// Makes room for this many more nodes and pipes.
    pub fn reserve(&mut self, count: usize) {
        self.names.reserve(count);
    }

    pub fn add_region(&mut self, mut region: Region) -> RegionId {
        region.nodes = self.region_of.len() as u32..self.region_of.len() as u32;
        self.regions.push(region);
        RegionId(self.regions.len() as u32 - 1)
    }

    /// Adds a node to the newest region. None if the name is taken.
    pub fn add_node(&mut self, name: &str, position: Point) -> Option<NodeId> {
        debug_assert!(
            self.pipes.is_empty(),
            "path nodes are numbered before pipes"
        );
        let region = self.regions.last_mut()?;
        let node = self.names.insert(name)?;
        region.nodes.end += 1;
        self.positions.push(position);
        self.region_of.push(RegionId(self.regions.len() as u32 - 1));
        Some(node)
    }

    /// `ends` are path nodes of one region.
    pub fn add_link(&mut self, ends: [NodeId; 2], rules: Rules) {
        debug_assert_eq!(self.region_of(ends[0]), self.region_of(ends[1]));
        let region = &self.regions[self.region_of[ends[0].index()].index()];
        let length = (self.point(ends[0]) - self.point(ends[1])).norm();
        let cost = rules
            .cost
            .unwrap_or(length * rules.cost_factor * region.cost_factor);
        if self.link_rules.last() != Some(&rules) {
            self.link_rules.push(rules);
        }
        self.links.push(Link {
            ends,
            cost,
            rules: self.link_rules.len() as u32 - 1,
        });
    }

    /// `ends` are path nodes, and `at` defaults to their midpoint. None if the name is taken.
    pub fn add_pipe(
        &mut self,
        name: &str,
        ends: [NodeId; 2],
        at: Option<Point>,
        one_way: bool,
        rules: Rules,
    ) -> Option<NodeId> {
        let node = self.names.insert(name)?;
        let points = ends.map(|end| self.point(end));
        let at = at.unwrap_or(nalgebra::center(&points[0], &points[1]));
        let is_bare = |end: &NodeId| self.regions[self.region_of[end.index()].index()].is_bare;
        // With no length to go by, a pipe costs 1.
        let cost = rules
            .cost
            .or(ends.iter().any(is_bare).then_some(rules.cost_factor));
        let halves =
            points.map(|end| cost.map_or((end - at).norm() * rules.cost_factor, |cost| cost / 2.0));
        self.positions.push(at);
        self.pipes.push(Pipe {
            ends,
            halves,
            one_way,
            rules,
        });
        Some(node)
    }

    /// Adds a region of `map` and its nodes. [`copy_the_rest`](MapBuilder::copy_the_rest) comes after the last.
    pub fn copy_region(&mut self, map: &Map, region: RegionId) {
        let region = map.region(region);
        self.add_region(Region {
            items: Vec::new(),
            ..region.clone()
        });
        for node in region.nodes() {
            self.add_node(map.name(node), map.point(node));
        }
    }

    /// Adds all else of `map`, but for what needs a node that was not copied.
    pub fn copy_the_rest(&mut self, map: &Map) {
        self.frame = Some(map.frame.clone());
        self.frame_deviation = map.frame_deviation;
        self.metadata = map.metadata.clone();
        self.item_deviations = map.item_deviations.clone();
        self.surfaces = map.surface_entries.clone();
        self.cramped_surfaces = map.cramped_entries.clone();
        self.exploration = map.exploration.clone();
        self.earlier_explorations = map.earlier_explorations.clone();
        let copies: Vec<_> = map.nodes().map(|node| self.node(map.name(node))).collect();
        let copy = |node: &NodeId| copies[node.index()];
        let both = |[a, b]: [NodeId; 2]| Some([copy(&a)?, copy(&b)?]);
        for (name, nodes) in map.regions.iter().flat_map(|region| &region.items) {
            let nodes: Vec<_> = nodes.iter().filter_map(copy).collect();
            if let Some(region) = nodes.first().and_then(|&node| self.region_of(node)) {
                self.regions[region.index()]
                    .items
                    .push((name.clone(), nodes));
            }
        }
        for (id, link) in map.link_entries() {
            if let Some(ends) = both(link.ends) {
                self.add_link(ends, map.rules(Way::Link(id)).clone());
            }
        }
        for (id, pipe) in map.pipe_entries() {
            if let Some(ends) = both(pipe.ends) {
                let at = Some(map.point(id));
                self.add_pipe(map.name(id), ends, at, pipe.one_way, pipe.rules.clone());
            }
        }
    }

    /// The item is at this path node too.
    pub fn add_item(&mut self, name: &str, node: NodeId) {
        let items = &mut self.regions[self.region_of[node.index()].index()].items;
        match items.iter_mut().find(|(other, _)| other == name) {
            Some((_, nodes)) => nodes.push(node),
            None => items.push((name.to_owned(), vec![node])),
        }
    }

    pub fn remove_item(&mut self, name: &str) {
        for region in &mut self.regions {
            region.items.retain(|(other, _)| other != name);
        }
    }

    /// Of path nodes.
    pub fn node_count(&self) -> usize {
        self.region_of.len()
    }

    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.names.find(name)
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.names.get(node)
    }

    pub fn point(&self, node: NodeId) -> Point {
        self.positions[node.index()]
    }

    /// None for a pipe.
    pub fn region_of(&self, node: NodeId) -> Option<RegionId> {
        self.region_of.get(node.index()).copied()
    }

    pub fn pipe_count(&self) -> usize {
        self.pipes.len()
    }

    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        (0..self.region_of.len() as u32).map(|node| self.name(NodeId(node)))
    }

    pub fn finish(mut self) -> Map {
        self.links.shrink_to_fit();
        let both_ways = self
            .links
            .iter()
            .zip(0..)
            .flat_map(|(&Link { ends: [a, b], .. }, id)| {
                [(a.index(), (b, LinkId(id))), (b.index(), (a, LinkId(id)))]
            });
        let doors = self
            .pipes
            .iter()
            .zip(self.region_of.len() as u32..)
            .flat_map(|(pipe, id)| {
                let [from, to] = pipe.ends.map(|end| self.region_of[end.index()].index());
                [(from, NodeId(id)), (to, NodeId(id))]
                    .into_iter()
                    .take(if from == to { 1 } else { 2 })
            });
        let mut items: BTreeMap<String, Vec<NodeId>> = BTreeMap::new();
        for (item, nodes) in self.regions.iter().flat_map(|region| &region.items) {
            items.entry(item.clone()).or_default().extend(nodes);
        }
        let environments = self.regions.iter().map(|region| region.environment.clone());
        let nodes = self.region_of.len();
        let (neighbours, index) = parallel::join(
            nodes,
            || Csr::new(nodes, both_ways),
            || SpatialIndex::new(&self.positions, &self.regions, &self.links),
        );
        let mut lists = [
            with_radii(SurfaceIndex::of_entries(&self.surfaces)),
            SurfaceIndex::of_entries(&self.cramped_surfaces),
        ];
        // A learned map lists only what was felt, which says too little of what lies behind.
        if self.exploration.is_none() {
            lists = with_roles(lists);
        }
        let [surfaces, cramped] = lists;
        Map {
            has_positions: !self.regions.iter().any(|region| region.is_bare),
            neighbours,
            doors: Csr::new(self.regions.len(), doors),
            region_names: self
                .regions
                .iter()
                .zip(0..)
                .map(|(region, id)| (region.name.clone(), RegionId(id)))
                .collect(),
            index,
            items,
            item_deviations: self.item_deviations,
            checksum: Default::default(),
            surfaces,
            surface_entries: self.surfaces,
            cramped,
            cramped_entries: self.cramped_surfaces,
            exploration: self.exploration,
            earlier_explorations: self.earlier_explorations,
            environments: environments.sorted().dedup().collect(),
            frame: self.frame.unwrap_or_else(|| "map".to_owned()),
            frame_deviation: self.frame_deviation,
            metadata: self.metadata,
            regions: self.regions,
            names: self.names,
            positions: self.positions,
            region_of: self.region_of,
            links: self.links,
            link_rules: self.link_rules,
            pipes: self.pipes,
        }
    }
}
