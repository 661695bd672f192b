//! Chooses the trail's edges that the map keeps: the best tracks between keys that are near each other.

use super::{crossings::crossings, rooms::TrailRooms};
use crate::{
    base::graph::UnionFind,
    mapping::learned::evidence::{DOOR_REACH, Evidence},
    mapping::trail_graph::{TrailEdge, TrailNodeId, trail_edge},
};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// In lane spacings: how far along the trail each key is joined to the others.
const KEY_REACH: f64 = 3.2;
/// An edge that is already kept counts for this share of its length, so that tracks bundle.
const REUSE: f64 = 0.9;
/// Tracks from a doorway bundle less, since most routes share them.
const DOOR_REUSE: f64 = 0.98;

/// Each kept node's kept neighbours.
pub type Network = BTreeMap<TrailNodeId, BTreeSet<TrailNodeId>>;

pub fn network(evidence: &Evidence, keys: &[TrailNodeId], rooms: &TrailRooms) -> Network {
    let mut kept = best_tracks(evidence, keys, rooms);
    join_to_base(evidence, rooms, &mut kept);
    let mut network = Network::new();
    for (a, b) in kept {
        network.entry(a).or_default().insert(b);
        network.entry(b).or_default().insert(a);
    }
    network
}

fn best_tracks(
    evidence: &Evidence,
    keys: &[TrailNodeId],
    rooms: &TrailRooms,
) -> FxHashSet<TrailEdge> {
    let Evidence {
        graph,
        trail,
        lane_spacing,
        ..
    } = *evidence;
    let crossings = crossings(evidence, keys, rooms);
    let mut doors: Vec<_> = crossings.iter().map(|&(node, _)| node).collect();
    doors.sort();
    let ends: FxHashSet<_> = keys.iter().chain(&doors).copied().collect();
    let mut kept = FxHashSet::default();
    for (index, &start) in doors.iter().chain(keys).enumerate() {
        let is_door = index < doors.len();
        let reach = if is_door { DOOR_REACH } else { KEY_REACH };
        let reuse = if is_door { DOOR_REUSE } else { REUSE };
        let weight = |from, to| match trail_edge(from, to) {
            edge if kept.contains(&edge) => evidence.weight(to) * reuse,
            edge if rooms.are_together(from, to) || crossings.contains(&edge) => {
                evidence.weight(to)
            }
            _ => f64::INFINITY,
        };
        let mut found = Vec::new();
        let paths = graph.search(&[start], reach * lane_spacing, weight, |node, _| {
            // Two keys need one track between them, not one each way.
            if (is_door || node > start) && ends.contains(&node) {
                found.push(node);
            }
            true
        });
        let is_given = |node| trail.is_near_given_map(graph.point(node), lane_spacing);
        for end in found {
            if !paths.back_from(end).all(is_given) {
                kept.extend(paths.edges_back_from(end));
            }
        }
    }
    kept
}

/// Adds the track from each piece of `kept` that lies in a base region to the nearest anchor there.
fn join_to_base(evidence: &Evidence, rooms: &TrailRooms, kept: &mut FxHashSet<TrailEdge>) {
    let mut connected = UnionFind::new(evidence.graph.node_count());
    for &(a, b) in kept.iter().filter(|&&(a, b)| rooms.are_together(a, b)) {
        connected.join(a.index(), b.index());
    }
    let mut pieces: BTreeMap<usize, BTreeSet<TrailNodeId>> = BTreeMap::new();
    for node in kept.iter().flat_map(|&(a, b)| [a, b]) {
        if rooms.room_of[&node] < evidence.base_regions() {
            pieces
                .entry(connected.find(node.index()))
                .or_default()
                .insert(node);
        }
    }
    let weight = |from, to| {
        if rooms.are_together(from, to) {
            evidence.weight(to)
        } else {
            f64::INFINITY
        }
    };
    let is_anchor = |node| evidence.anchors.contains_key(&node);
    for piece in pieces.into_values() {
        let path =
            evidence
                .graph
                .path_to_nearest(&Vec::from_iter(piece), f64::MAX, weight, is_anchor);
        let path = path.unwrap_or_default();
        kept.extend(path.windows(2).map(|pair| trail_edge(pair[0], pair[1])));
    }
}
