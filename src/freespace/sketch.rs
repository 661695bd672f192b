//! A graph whose nodes are sorted into rooms, and the map that it becomes.

use crate::{
    base::{
        geometry::{Bounds, Point, level_crossing, to_millimetres},
        graph::UnionFind,
    },
    map::{Kind, Map, MapBuilder, NodeId, Region, Rules, Surface, Way},
};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct SketchNode {
    pub point: Point,
    /// Rooms are numbered after the base map's regions.
    pub room: usize,
    /// The number in its name. The same place keeps it as a learned map grows.
    pub number: u32,
    /// The base map's node, if it is one.
    pub base: Option<NodeId>,
}

#[derive(Debug, Default)]
pub struct Sketch {
    pub nodes: Vec<SketchNode>,
    /// An edge between two rooms becomes a pipe.
    pub edges: Vec<([usize; 2], Rules)>,
    /// Each is at one of the new nodes, and replaces any item of its name.
    pub items: Vec<(String, usize)>,
    pub surfaces: Vec<Surface>,
    pub bounds: BTreeMap<usize, Vec<Bounds>>,
    /// Of the new rooms, if it is not the map format's default.
    pub environment: Option<String>,
    /// A new room below this height is water. No room is on both sides of it.
    pub water_level: Option<f64>,
}

/// Splits `line` until `is_straight` accepts each piece, given by its indices. Gives the indices kept.
pub fn straighten(line: &[Point], is_straight: &impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut kept = vec![0];
    let mut pending = vec![line.len() - 1];
    while let Some(&end) = pending.last() {
        let start = kept[kept.len() - 1];
        let detour =
            |&index: &usize| (line[index] - line[start]).norm() + (line[end] - line[index]).norm();
        match (start + 1..end)
            .max_by(|a, b| detour(a).total_cmp(&detour(b)))
            .filter(|_| !is_straight(start, end))
        {
            Some(corner) => pending.push(corner),
            None => kept.extend(pending.pop()),
        }
    }
    kept
}

impl Sketch {
    /// A stray piece of a room joins a room that it touches, so that no region is in pieces.
    /// Gives whether to keep each node: a stray piece that lies alone in one of the `old_rooms` adds nothing.
    fn mend_rooms(&mut self, old_rooms: usize) -> Vec<bool> {
        let mut pieces = UnionFind::new(self.nodes.len());
        for &([a, b], _) in self
            .edges
            .iter()
            .filter(|&&([a, b], _)| self.nodes[a].room == self.nodes[b].room)
        {
            pieces.join(a, b);
        }
        let mut sizes = vec![0; self.nodes.len()];
        let mut largest = BTreeMap::<usize, usize>::new();
        let piece_of: Vec<_> = (0..self.nodes.len())
            .map(|node| pieces.find(node))
            .collect();
        for &piece in piece_of.iter() {
            sizes[piece] += 1;
        }
        for (node, &piece) in self.nodes.iter().zip(&piece_of) {
            let best = largest.entry(node.room).or_insert(piece);
            if sizes[piece] > sizes[*best] {
                *best = piece;
            }
        }
        let mut rooms: BTreeMap<usize, usize> = largest
            .into_iter()
            .filter(|&(room, _)| room >= old_rooms)
            .map(|(room, piece)| (piece, room))
            .collect();
        rooms.extend(
            self.nodes
                .iter()
                .zip(&piece_of)
                .filter(|(node, _)| node.base.is_some())
                .map(|(node, &piece)| (piece, node.room)),
        );
        let sides = || {
            self.edges
                .iter()
                .flat_map(|&([a, b], _)| [(piece_of[a], piece_of[b]), (piece_of[b], piece_of[a])])
        };
        while let Some((stray, room)) = sides().find_map(|(stray, next)| {
            Some((
                stray,
                *rooms.get(&next).filter(|_| !rooms.contains_key(&stray))?,
            ))
        }) {
            rooms.insert(stray, room);
        }
        let settle = |(node, piece): (&mut SketchNode, usize)| {
            node.room = rooms.get(&piece).copied().unwrap_or(node.room);
            rooms.contains_key(&piece) || node.room >= old_rooms
        };
        self.nodes.iter_mut().zip(piece_of).map(settle).collect()
    }

    /// Everything of `base` is kept as it is, under its own names.
    pub fn into_map(mut self, base: Option<&Map>) -> Map {
        let is_kept = self.mend_rooms(base.map_or(0, |base| base.regions.len()));
        self.edges.retain(|&([a, b], _)| is_kept[a] && is_kept[b]);
        let is_taken = |name: &str| {
            base.is_some_and(|base| {
                Kind::ALL
                    .into_iter()
                    .any(|kind| base.of_kind(kind, name).is_some())
            })
        };
        let fresh = |stem: String| {
            (1..)
                .map(|count| {
                    if count == 1 {
                        stem.clone()
                    } else {
                        format!("{stem}_{count}")
                    }
                })
                .find(|name| !is_taken(name))
                .unwrap_or(stem)
        };
        let old_regions = base.map_or(&[][..], |base| &base.regions);
        let mut rooms: BTreeMap<usize, Vec<usize>> = (0..old_regions.len())
            .map(|room| (room, Vec::new()))
            .collect();
        for (index, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|&(index, node)| node.base.is_none() && is_kept[index])
        {
            rooms.entry(node.room).or_default().push(index);
        }

        let mut builder = MapBuilder::default();
        let mut ids = vec![NodeId::default(); self.nodes.len()];
        let mut old_ids = Vec::new();
        let mut room_names = (1..)
            .map(|number| format!("room_{number}"))
            .filter(|name| !is_taken(name));
        for (room, members) in rooms {
            let new = || {
                let mut region = Region::named(room_names.next().unwrap_or_default());
                region.bounds = self.bounds.get(&room).cloned().unwrap_or_default();
                let is_wet = |&node: &usize| {
                    self.water_level
                        .is_some_and(|level| self.nodes[node].point.z < level)
                };
                let water = members.iter().all(is_wet).then(|| Region::WATER.to_owned());
                region.environment = water
                    .or(self.environment.clone())
                    .unwrap_or(region.environment);
                region
            };
            builder.add_region(old_regions.get(room).cloned().unwrap_or_else(new));
            for (base, node) in base
                .zip(old_regions.get(room))
                .into_iter()
                .flat_map(|(base, region)| region.nodes().map(move |node| (base, node)))
            {
                old_ids.extend(builder.add_node(base.name(node), base.point(node)));
            }
            for index in members {
                let SketchNode { point, number, .. } = self.nodes[index];
                ids[index] = builder
                    .add_node(&fresh(format!("n{number}")), to_millimetres(point))
                    .unwrap_or_default();
            }
        }
        let old = |node: NodeId| old_ids[node.index()];
        for (node, id) in self.nodes.iter().zip(&mut ids) {
            *id = node.base.map_or(*id, old);
        }
        if let Some(base) = base {
            builder.frame = Some(base.frame().to_owned());
            builder.metadata = base.metadata.clone();
            builder.surfaces = base.surface_entries.clone();
            for node in builder
                .regions
                .iter_mut()
                .flat_map(|region| &mut region.items)
                .flat_map(|(_, nodes)| nodes)
            {
                *node = old(*node);
            }
            for (id, link) in base.link_entries() {
                builder.add_link(link.ends.map(old), base.rules(Way::Link(id)).clone());
            }
            for (id, pipe) in base.pipe_entries() {
                _ = builder.add_pipe(
                    base.name(id),
                    pipe.ends.map(old),
                    Some(base.point(id)),
                    pipe.one_way,
                    pipe.rules.clone(),
                )
            }
        }
        for (ends, rules) in self.edges {
            let [a, b] = ends.map(|end| self.nodes[end]);
            if a.room == b.room {
                builder.add_link(ends.map(|end| ids[end]), rules);
            } else {
                let surface = self
                    .water_level
                    .and_then(|level| level_crossing([a.point, b.point], level));
                let at = to_millimetres(surface.unwrap_or(nalgebra::center(&a.point, &b.point)));
                builder.add_pipe(
                    &fresh(format!("door_{}to{}", a.number, b.number)),
                    ends.map(|end| ids[end]),
                    Some(at),
                    false,
                    rules,
                );
            }
        }
        builder
            .surfaces
            .extend(self.surfaces.iter().map(Surface::entry));
        for (name, node) in self.items {
            builder.move_item(name, ids[node]);
        }
        builder.finish()
    }
}
