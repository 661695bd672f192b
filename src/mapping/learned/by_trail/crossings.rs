//! Chooses where the map crosses from one room to the next.

use super::rooms::TrailRooms;
use crate::{
    base::{graph::UnionFind, point_index::PointIndex},
    map::{Map, RegionId},
    mapping::learned::evidence::{DOOR_REACH, Evidence},
    mapping::trail_graph::{TrailEdge, TrailNodeId},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Ways between two rooms that are this many lane spacings apart pass through one opening.
const ONE_OPENING: f64 = 2.2;
/// Traffic is estimated from the tracks of one key in this many.
const TRAFFIC_SAMPLE: usize = 5;

/// One edge for each opening between rooms, so that closing its pipe closes the door. There is none
/// where the base map already has a pipe between the two.
pub fn crossings(
    evidence: &Evidence,
    keys: &[TrailNodeId],
    rooms: &TrailRooms,
) -> FxHashSet<TrailEdge> {
    let graph = evidence.graph;
    let room_of = &rooms.room_of;
    let old_pipes = evidence.base.map(Map::region_table).unwrap_or_default();
    let region = |node| RegionId(room_of[&node] as u32);
    let has_pipe = |from, to| old_pipes.contains_key(&(region(from), region(to)));
    let mut pieces = UnionFind::new(graph.node_count());
    let mut between = Vec::new();
    for a in graph.ids().filter(|a| room_of.contains_key(a)) {
        for b in graph
            .neighbours(a)
            .filter(|&b| a < b && room_of.contains_key(&b))
        {
            if rooms.are_together(a, b) {
                pieces.join(a.index(), b.index());
            } else if !has_pipe(a, b) && !has_pipe(b, a) {
                between.push((a, b));
            }
        }
    }
    let traffic = traffic(evidence, keys, rooms);
    between.sort_by_key(|edge| std::cmp::Reverse(traffic.get(edge)));
    let mut openings: BTreeMap<[usize; 2], PointIndex<()>> = BTreeMap::new();
    between.retain(|&(a, b)| {
        let mut sides = [a, b].map(|node| pieces.find(node.index()));
        sides.sort_unstable();
        let chosen = openings.entry(sides).or_default();
        chosen.insert_apart(graph.point(a), ONE_OPENING * evidence.lane_spacing, ())
    });
    between.into_iter().collect()
}

/// How many of the best tracks between keys use each edge between two rooms.
fn traffic(
    evidence: &Evidence,
    keys: &[TrailNodeId],
    rooms: &TrailRooms,
) -> FxHashMap<TrailEdge, usize> {
    let mut traffic = FxHashMap::default();
    let reach = DOOR_REACH * evidence.lane_spacing;
    for &key in keys.iter().step_by(TRAFFIC_SAMPLE) {
        let paths = evidence
            .graph
            .search(&[key], reach, |_, to| evidence.weight(to), |_, _| true);
        let elsewhere = keys
            .iter()
            .filter(|&&other| paths.reaches(other) && !rooms.are_together(key, other));
        for (a, b) in elsewhere.flat_map(|&other| paths.edges_back_from(other)) {
            if !rooms.are_together(a, b) {
                *traffic.entry((a, b)).or_default() += 1;
            }
        }
    }
    traffic
}
