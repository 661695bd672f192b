//! A sparse graph through the rooms of a field.

use super::{
    Field, Spots,
    rooms::{NO_ROOM, Rooms},
    sketch::{Sketch, SketchNode, straighten},
};
use crate::{
    geometry::Point,
    graph::Queue,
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

struct Roadmap<'a> {
    field: &'a Field,
    rooms: &'a Rooms,
    radius: f64,
    spacing: f64,
    sketch: Sketch,
    /// The node in each cell that has one, and each node's links with their lengths.
    nodes: FxHashMap<usize, usize>,
    links: Vec<Vec<(usize, f64)>>,
}

/// `progress` is told the share that is done.
pub fn roadmap(field: &Field, rooms: &Rooms, radius: f64, progress: impl Fn(f64)) -> Map {
    let (sketch, spacing) =
        (Sketch { bounds: rooms.bounds(field), ..Sketch::default() }, (SPACING * radius).max(4.0 * field.step));
    let mut roadmap = Roadmap { field, rooms, radius, spacing, sketch, nodes: FxHashMap::default(), links: Vec::new() };
    let keys = roadmap.keys();
    keys.iter().for_each(|&key| _ = roadmap.node(key));
    rooms.doors.iter().for_each(|&door| roadmap.link(door));
    roadmap.link_in_sight(&keys, progress);
    roadmap.link_round_corners(&keys);
    roadmap.sketch.into_map(None)
}

impl Roadmap<'_> {
    fn node(&mut self, cell: usize) -> usize {
        *self.nodes.entry(cell).or_insert_with(|| {
            let (room, number) = (self.rooms.room_of[cell] as usize, self.links.len() as u32);
            self.sketch.nodes.push(SketchNode { point: self.field.point(cell), room, number, base: None });
            self.links.push(Vec::new());
            number as usize
        })
    }

    fn link(&mut self, cells: [usize; 2]) {
        let ([a, b], [from, to]) = (cells.map(|cell| self.node(cell)), cells.map(|cell| self.field.point(cell)));
        if self.links[a].iter().all(|&(other, _)| other != b) {
            self.links[a].push((b, (to - from).norm()));
            self.links[b].push((a, (to - from).norm()));
            // Less a millimetre, by which saving may move the ends.
            let max_radius =
                (((self.field.clearance_along(from, to) - 0.001) * 100.0).floor() / 100.0).max(self.radius);
            self.sketch.edges.push(([a, b], Rules { max_radius, ..Rules::default() }));
        }
    }

    /// Whether the straight way between two cells is about as clear as `narrowest`, or clear enough for comfort.
    fn is_clear(&self, a: usize, b: usize, narrowest: f32) -> bool {
        let wanted = (0.9 * f64::from(narrowest)).clamp(self.radius + 0.001, COMFORT * self.radius + 0.001);
        self.field.clearance_along(self.field.point(a), self.field.point(b)) >= wanted
    }

    /// Whether the graph has a way of at most `length` between the nodes of two cells.
    fn has_way(&self, [from, to]: [usize; 2], length: f64) -> bool {
        let (goal, mut queue, mut settled) = (self.field.point(to), Queue::default(), Vec::new());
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
        let (mut keys, mut claimed_by, mut is_served) =
            (Vec::new(), vec![NO_ROOM; self.rooms.room_of.len()], vec![false; self.rooms.room_of.len()]);
        for (index, key) in doors.iter().copied().chain(self.rooms.cells.iter().map(|&cell| cell as usize)).enumerate()
        {
            if is_served[key] && (index >= doors.len() || keys.contains(&key)) {
                continue;
            }
            let (centre, mut pending) = (self.field.point(key), vec![key]);
            while let Some(cell) = pending.pop() {
                let distance = (self.field.point(cell) - centre).norm() / self.spacing;
                if distance < 1.5 && std::mem::replace(&mut claimed_by[cell], keys.len() as u32) != keys.len() as u32 {
                    // A cell close to a wall gets a node only if there is none for a long way.
                    is_served[cell] |= distance < 1.0 || f64::from(self.field.clearance[cell]) < COMFORT * self.radius;
                    pending.extend(self.next_in_room(cell));
                }
            }
            keys.push(key);
        }
        keys
    }

    /// Straight links, shortest first, each only if it shortens the way.
    fn link_in_sight(&mut self, keys: &[usize], progress: impl Fn(f64)) {
        let spots: Spots<usize> = keys.iter().map(|&key| (self.field.point(key), key)).collect();
        let (mut pairs, doors): (_, FxHashSet<usize>) =
            (Vec::new(), self.rooms.doors.iter().flatten().copied().collect());
        for &key in keys {
            let here = self.field.point(key);
            let is_door = doors.contains(&key);
            let (sight, detour) = if is_door { (DOOR_SIGHT, DOOR_DETOUR) } else { (SIGHT, DETOUR) };
            let is_wanted = |&(_, other): &(Point, usize)| {
                (other > key || is_door && other < key) && self.rooms.room_of[other] == self.rooms.room_of[key]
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
        let (clearance, count) = (&self.field.clearance, self.rooms.room_of.len());
        let (mut owner, mut before) = (vec![NO_ROOM; count], vec![0_u32; count]);
        keys.iter().for_each(|&key| (owner[key], before[key]) = (key as u32, key as u32));
        let (mut pending, mut passes) =
            (VecDeque::from_iter(keys.iter().copied()), BTreeMap::<[u32; 2], (f32, [usize; 2])>::new());
        while let Some(cell) = pending.pop_front() {
            for next in self.next_in_room(cell) {
                if owner[next] == NO_ROOM {
                    (owner[next], before[next]) = (owner[cell], cell as u32);
                    pending.push_back(next);
                } else if owner[cell] < owner[next] {
                    let (width, best) =
                        (clearance[cell].min(clearance[next]), passes.entry([owner[cell], owner[next]]).or_default());
                    *best = if width > best.0 { (width, [cell, next]) } else { *best };
                }
            }
        }
        let back = |cell: usize| {
            std::iter::successors(Some(cell), |&cell| Some(before[cell] as usize).filter(|&next| next != cell))
        };
        for (ends, (_, [a, b])) in passes {
            let mut cells: Vec<_> = back(a).collect();
            cells.reverse();
            cells.extend(back(b));
            if !self.has_way(ends.map(|end| end as usize), 2.0 * DETOUR * cells.len() as f64 * self.field.step) {
                let line: Vec<_> = cells.iter().map(|&cell| self.field.point(cell)).collect();
                let narrowest = |from: usize, to: usize| {
                    cells[from..=to].iter().map(|&cell| clearance[cell]).fold(f32::INFINITY, f32::min)
                };
                let corners = straighten(&line, &|from, to| self.is_clear(cells[from], cells[to], narrowest(from, to)));
                corners.windows(2).for_each(|pair| self.link([cells[pair[0]], cells[pair[1]]]));
            }
        }
    }
}
