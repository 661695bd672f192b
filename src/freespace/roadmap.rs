//! A sparse graph through the rooms of a field.

use super::{
    distance_field::DistanceField,
    rooms::{NO_ROOM, Rooms},
    sketch::{Sketch, SketchNode, straighten},
};
use crate::{
    base::{geometry::Point, graph::MinHeap, point_index::PointIndex},
    map::{Map, Rules},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

/// In robot radii: how far apart the nodes are, and the clearance that links keep where they can.
const SPACING: f64 = 4.4;
const COMFORT: f64 = 1.45;
/// Straight links are tried between nodes up to this many spacings apart.
const SIGHT: f64 = 3.4;
/// A link is left out if there is already a way at most this many times as long.
const DETOUR: f64 = 1.14;
/// The same two for links from a door, which most routes share.
const DOOR_SIGHT: f64 = 7.0;
const DOOR_DETOUR: f64 = 1.04;

/// A bent link is left out if there is already a way this many times as long.
const CORNER_DETOUR: f64 = 2.0 * DETOUR;
/// Nodes are at least this many cells apart.
const LEAST_SPACING_CELLS: f64 = 4.0;
/// Close to a wall, nodes are this many spacings apart.
const CRAMPED_SPACING: f64 = 1.5;
/// A link may have this share of the clearance of its ends.
const NEARLY_AS_CLEAR: f64 = 0.9;
/// Saving may move a link's ends by this much, m.
const ROUNDING: f64 = 0.001;

struct Roadmap<'a> {
    field: &'a DistanceField,
    rooms: &'a Rooms,
    radius: f64,
    spacing: f64,
    sketch: Sketch,
    /// The node in each cell that has one, and each node's links with their lengths.
    nodes: FxHashMap<usize, usize>,
    links: Vec<Vec<(usize, f64)>>,
}

/// `progress` is told the share that is done.
pub fn roadmap(field: &DistanceField, rooms: &Rooms, radius: f64, progress: impl Fn(f64)) -> Map {
    let sketch = Sketch {
        bounds: rooms.bounds(field),
        ..Sketch::default()
    };
    let spacing = (SPACING * radius).max(LEAST_SPACING_CELLS * field.step);
    let mut roadmap = Roadmap {
        field,
        rooms,
        radius,
        spacing,
        sketch,
        nodes: FxHashMap::default(),
        links: Vec::new(),
    };
    let keys = roadmap.keys();
    for &key in keys.iter() {
        roadmap.node(key);
    }
    for &door in rooms.doors.iter() {
        roadmap.link(door);
    }
    roadmap.link_in_sight(&keys, progress);
    roadmap.link_round_corners(&keys);
    roadmap.sketch.into_map(None)
}

impl Roadmap<'_> {
    fn node(&mut self, cell: usize) -> usize {
        *self.nodes.entry(cell).or_insert_with(|| {
            let room = self.rooms.room_of[cell] as usize;
            let number = self.links.len() as u32;
            self.sketch.nodes.push(SketchNode {
                point: self.field.point(cell),
                room,
                number,
                base: None,
            });
            self.links.push(Vec::new());
            number as usize
        })
    }

    fn link(&mut self, cells: [usize; 2]) {
        let [a, b] = cells.map(|cell| self.node(cell));
        let [from, to] = cells.map(|cell| self.field.point(cell));
        if self.links[a].iter().all(|&(other, _)| other != b) {
            self.links[a].push((b, (to - from).norm()));
            self.links[b].push((a, (to - from).norm()));
            let clearance = self.field.clearance_along(from, to) - ROUNDING;
            let centimetres = (clearance * 100.0).floor();
            let max_radius = (centimetres / 100.0).max(self.radius);
            self.sketch.edges.push((
                [a, b],
                Rules {
                    max_radius,
                    ..Rules::default()
                },
            ));
        }
    }

    /// Whether the straight way between two cells is about as clear as `narrowest`, or clear enough for comfort.
    fn is_clear(&self, a: usize, b: usize, narrowest: f32) -> bool {
        let wanted = (NEARLY_AS_CLEAR * f64::from(narrowest))
            .clamp(self.radius + ROUNDING, COMFORT * self.radius + ROUNDING);
        self.field
            .clearance_along(self.field.point(a), self.field.point(b))
            >= wanted
    }

    /// Whether the graph has a way of at most `length` between the nodes of two cells.
    fn has_way(&self, [from, to]: [usize; 2], length: f64) -> bool {
        let goal = self.field.point(to);
        let mut queue = MinHeap::default();
        let mut settled = Vec::new();
        queue.push(0.0, (self.nodes[&from], 0.0));
        while let Some((_, (node, so_far))) = queue.pop() {
            if node == self.nodes[&to] {
                return true;
            } else if !settled.contains(&node) {
                settled.push(node);
                for &(next, step) in &self.links[node] {
                    let least = so_far + step + (self.sketch.nodes[next].point - goal).norm();
                    if least <= length {
                        queue.push(least, (next, so_far + step));
                    }
                }
            }
        }
        false
    }

    fn next_in_room(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.field
            .neighbours(cell)
            .into_iter()
            .filter(move |&next| self.rooms.room_of[next] == self.rooms.room_of[cell])
    }

    /// The doors' cells, and then cells spread through each room, the clearest first.
    fn keys(&self) -> Vec<usize> {
        let doors: Vec<_> = self.rooms.doors.iter().flatten().copied().collect();
        let mut keys = Vec::new();
        let mut claimed_by = vec![NO_ROOM; self.rooms.room_of.len()];
        let mut is_served = vec![false; self.rooms.room_of.len()];
        for (index, key) in doors
            .iter()
            .copied()
            .chain(self.rooms.cells.iter().map(|&cell| cell as usize))
            .enumerate()
        {
            if is_served[key] && (index >= doors.len() || keys.contains(&key)) {
                continue;
            }
            let centre = self.field.point(key);
            let mut pending = vec![key];
            while let Some(cell) = pending.pop() {
                let distance = (self.field.point(cell) - centre).norm() / self.spacing;
                let claimant = keys.len() as u32;
                if distance < CRAMPED_SPACING && claimed_by[cell] != claimant {
                    claimed_by[cell] = claimant;
                    // A cell close to a wall gets a node only if there is none for a long way.
                    is_served[cell] |= distance < 1.0
                        || f64::from(self.field.clearance[cell]) < COMFORT * self.radius;
                    pending.extend(self.next_in_room(cell));
                }
            }
            keys.push(key);
        }
        keys
    }

    /// Straight links, shortest first, each only if it shortens the way.
    fn link_in_sight(&mut self, keys: &[usize], progress: impl Fn(f64)) {
        let spots: PointIndex<usize> = keys
            .iter()
            .map(|&key| (self.field.point(key), key))
            .collect();
        let doors: FxHashSet<usize> = self.rooms.doors.iter().flatten().copied().collect();
        let mut pairs = Vec::new();
        for &key in keys {
            let here = self.field.point(key);
            let is_door = doors.contains(&key);
            let (sight, detour) = if is_door {
                (DOOR_SIGHT, DOOR_DETOUR)
            } else {
                (SIGHT, DETOUR)
            };
            let is_wanted = |&(_, other): &(Point, usize)| {
                (other > key || is_door && other < key)
                    && self.rooms.room_of[other] == self.rooms.room_of[key]
            };
            pairs.extend(
                spots
                    .within(here, sight * self.spacing)
                    .filter(is_wanted)
                    .map(|(there, other)| ((there - here).norm(), [key, other], detour)),
            );
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (index, &(length, [a, b], detour)) in pairs.iter().enumerate() {
            if !self.has_way([a, b], detour * length)
                && self.is_clear(a, b, self.field.clearance[a].min(self.field.clearance[b]))
            {
                self.link([a, b]);
            }
            progress(index as f64 / pairs.len() as f64);
        }
    }

    /// Joins the keys whose shares of a room touch, by a bent way if need be, so that no room is in pieces.
    fn link_round_corners(&mut self, keys: &[usize]) {
        let clearance = &self.field.clearance;
        let count = self.rooms.room_of.len();
        let mut owner = vec![NO_ROOM; count];
        let mut before = vec![0_u32; count];
        for &key in keys {
            owner[key] = key as u32;
            before[key] = key as u32;
        }
        let (mut pending, mut passes) = (
            VecDeque::from_iter(keys.iter().copied()),
            BTreeMap::<[u32; 2], (f32, [usize; 2])>::new(),
        );
        while let Some(cell) = pending.pop_front() {
            for next in self.next_in_room(cell) {
                if owner[next] == NO_ROOM {
                    owner[next] = owner[cell];
                    before[next] = cell as u32;
                    pending.push_back(next);
                } else if owner[cell] < owner[next] {
                    let width = clearance[cell].min(clearance[next]);
                    let best = passes.entry([owner[cell], owner[next]]).or_default();
                    if width > best.0 {
                        *best = (width, [cell, next]);
                    }
                }
            }
        }
        let back = |cell: usize| {
            std::iter::successors(Some(cell), |&cell| {
                Some(before[cell] as usize).filter(|&next| next != cell)
            })
        };
        for (ends, (_, [a, b])) in passes {
            let mut cells: Vec<_> = back(a).collect();
            cells.reverse();
            cells.extend(back(b));
            if !self.has_way(
                ends.map(|end| end as usize),
                CORNER_DETOUR * cells.len() as f64 * self.field.step,
            ) {
                let line: Vec<_> = cells.iter().map(|&cell| self.field.point(cell)).collect();
                let narrowest = |from: usize, to: usize| {
                    cells[from..=to]
                        .iter()
                        .map(|&cell| clearance[cell])
                        .fold(f32::INFINITY, f32::min)
                };
                let corners = straighten(&line, &|from, to| {
                    self.is_clear(cells[from], cells[to], narrowest(from, to))
                });
                for pair in corners.windows(2) {
                    self.link([cells[pair[0]], cells[pair[1]]]);
                }
            }
        }
    }
}
