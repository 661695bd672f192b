//! A graph whose nodes are sorted into rooms, and the map that it becomes.

use super::{labels::Labels, mending::mended_rooms};
use crate::{
    base::geometry::{Bounds, Point, level_crossing, to_millimetres},
    map::{Kind, Map, MapBuilder, NodeId, Region, Rules, Surface},
};
use itertools::Itertools;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct SketchNode {
    pub point: Point,
    /// Rooms are numbered after the base map's regions.
    pub room: usize,
    /// The base map's node, if it is one.
    pub base: Option<NodeId>,
}

#[derive(Debug, Default)]
pub struct Sketch {
    pub nodes: Vec<SketchNode>,
    /// An edge between two rooms becomes a pipe.
    pub edges: Vec<([usize; 2], Rules)>,
    /// Each is at one of the nodes.
    pub items: Vec<(String, usize)>,
    /// Items of the base map to leave out.
    pub dropped_items: Vec<String>,
    pub labels: Labels,
    pub surfaces: Vec<Surface>,
    pub cramped_surfaces: Vec<Surface>,
    pub bounds: BTreeMap<usize, Vec<Bounds>>,
    /// Of the new rooms that have no label, if it is not the map format's default.
    pub environment: Option<String>,
    /// Such a room below this height is water. No room is on both sides of it.
    pub water_level: Option<f64>,
}

impl Sketch {
    /// Gives the node's index.
    pub fn add_node(&mut self, node: SketchNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The node that is nearest to `point`, from `room` if that has any.
    pub fn nearest_node(&self, point: Point, room: usize) -> Option<usize> {
        let rank = |node: &SketchNode| (node.room != room, (node.point - point).norm().to_bits());
        self.nodes.iter().map(rank).position_min()
    }

    /// Leaves no room in pieces. It renumbers the nodes, so it comes before any item or label.
    pub fn mend(&mut self, old_rooms: usize) {
        let nodes = self.nodes.iter();
        let members: Vec<_> = nodes.map(|node| (node.room, node.base.is_some())).collect();
        let edges: Vec<_> = self.edges.iter().map(|&(ends, _)| ends).collect();
        let rooms = mended_rooms(&members, &edges, old_rooms);
        let old_nodes = std::mem::take(&mut self.nodes).into_iter();
        let new_index: Vec<_> = old_nodes
            .zip(rooms)
            .map(|(node, room)| room.map(|room| self.add_node(SketchNode { room, ..node })))
            .collect();
        let renumbered =
            |([a, b], rules): ([usize; 2], _)| Some(([new_index[a]?, new_index[b]?], rules));
        self.edges = self.edges.drain(..).filter_map(renumbered).collect();
    }

    /// Everything of `base` is kept as it is, under its own names.
    pub fn into_map(self, base: Option<&Map>) -> Map {
        let mut builder = MapBuilder::default();
        let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.base.is_none() {
                members.entry(node.room).or_default().push(index);
            }
        }
        let mut ids = vec![NodeId::default(); self.nodes.len()];
        let mut add_members = |builder: &mut MapBuilder, members: &[usize]| {
            for &index in members {
                let label = self.labels.nodes.get(&index).cloned();
                let name = unused(label.unwrap_or_else(|| format!("n{index}")), base);
                let point = to_millimetres(self.nodes[index].point);
                ids[index] = builder.add_node(&name, point).unwrap_or_default();
            }
        };
        if let Some(base) = base {
            for region in base.regions() {
                builder.copy_region(base, region);
                let added = members.remove(&region.index()).unwrap_or_default();
                add_members(&mut builder, &added);
            }
        }
        let mut names = (1..)
            .map(|number| format!("room_{number}"))
            .filter(|name| !is_taken(name, base));
        for (room, members) in members {
            let label = self.labels.rooms.get(&room).cloned();
            let unlabelled = || self.region(names.next().unwrap_or_default(), &members);
            builder.add_region(Region {
                bounds: self.bounds.get(&room).cloned().unwrap_or_default(),
                ..label.unwrap_or_else(unlabelled)
            });
            add_members(&mut builder, &members);
        }
        if let Some(base) = base {
            builder.copy_the_rest(base);
            for (node, id) in self.nodes.iter().zip(&mut ids) {
                let copy = node.base.and_then(|old| builder.node(base.name(old)));
                *id = copy.unwrap_or(*id);
            }
        }
        self.add_edges(&mut builder, &ids, base);
        let surfaces = self.surfaces.iter().map(Surface::entry);
        builder.surfaces.extend(surfaces);
        let cramped = self.cramped_surfaces.iter().map(Surface::entry);
        builder.cramped_surfaces.extend(cramped);
        for name in &self.dropped_items {
            builder.remove_item(name);
        }
        for (name, node) in &self.items {
            builder.add_item(name, ids[*node]);
        }
        builder.finish()
    }

    fn region(&self, name: String, members: &[usize]) -> Region {
        let is_wet = |&node: &usize| {
            let height = self.nodes[node].point.z;
            self.water_level.is_some_and(|level| height < level)
        };
        let water = members.iter().all(is_wet).then(|| Region::WATER.to_owned());
        let mut region = Region::named(name);
        if let Some(environment) = water.or(self.environment.clone()) {
            region.environment = environment;
        }
        region
    }

    /// `ids` has each node's in the map.
    fn add_edges(&self, builder: &mut MapBuilder, ids: &[NodeId], base: Option<&Map>) {
        for (index, (ends, rules)) in self.edges.iter().enumerate() {
            let [a, b] = ends.map(|end| self.nodes[end]);
            let label = self.labels.pipes.get(&index);
            if a.room == b.room && label.is_none() {
                builder.add_link(ends.map(|end| ids[end]), rules.clone());
                continue;
            }
            let numbered = || format!("door_{index}");
            let name = label.map_or_else(numbered, |label| label.name.clone());
            let surface = self
                .water_level
                .and_then(|level| level_crossing([a.point, b.point], level));
            let at = surface.unwrap_or(nalgebra::center(&a.point, &b.point));
            builder.add_pipe(
                &unused(name, base),
                ends.map(|end| ids[end]),
                Some(to_millimetres(at)),
                label.is_some_and(|label| label.one_way),
                rules.clone(),
            );
        }
    }
}

fn is_taken(name: &str, base: Option<&Map>) -> bool {
    let has_name = |kind| base.is_some_and(|base| base.of_kind(kind, name).is_some());
    Kind::ALL.into_iter().any(has_name)
}

/// `stem`, with a count after it if `base` has that name.
fn unused(stem: String, base: Option<&Map>) -> String {
    let counted = (2..).map(|count| format!("{stem}_{count}"));
    let mut names = std::iter::once(stem.clone()).chain(counted);
    names.find(|name| !is_taken(name, base)).unwrap_or_default()
}
