//! Joins a sketch to the given map. In that map's regions, the sketch keeps only what adds to it.

use super::{
    evidence::{Evidence, ONE_WAY_REACH, one_way_pipes},
    space::Space,
};
use crate::{
    base::{
        geometry::nearest_on_segment,
        graph::Csr,
        point_index::{PointIndex, first_in_sight},
        search::{DensePaths, ShortestPaths},
    },
    freespace::{Sketch, SketchNode},
    map::{Map, RegionId},
};
use std::collections::{BTreeMap, BTreeSet};

/// A room is no new one if this share of its nodes are in the bounds of given regions.
const GIVEN_SHARE: f64 = 0.25;

pub fn join_to_base(sketch: &mut Sketch, evidence: &Evidence, space: &Space) {
    let Some(base) = evidence.base else { return };
    let anchors = anchors(sketch, evidence, base, space);
    number_rooms(sketch, base, &anchors);
    let mut joined_rooms = BTreeSet::new();
    for (anchor, node) in anchors {
        let rooms = [anchor.room, sketch.nodes[node].room];
        // One pipe between two rooms is enough.
        if rooms[0] == rooms[1] || joined_rooms.insert(rooms) {
            let rules = evidence.rules_between(anchor.point, sketch.nodes[node].point);
            let anchor = sketch.add_node(anchor);
            sketch.edges.push(([anchor, node], rules));
        }
    }
    drop_bypasses(sketch, base, ONE_WAY_REACH * evidence.lane_spacing);
    drop_repeats(sketch, evidence);
}

/// Each given node that the robot has flown through, with the sketch's node to link it to.
fn anchors(
    sketch: &Sketch,
    evidence: &Evidence,
    base: &Map,
    space: &Space,
) -> Vec<(SketchNode, usize)> {
    let points = sketch.nodes.iter().map(|node| node.point);
    let index: PointIndex<usize> = points.zip(0..).collect();
    let anchor = |&node| {
        let point = base.point(node);
        let fits = |other| space.room_between([point, other]) >= evidence.robot_radius;
        let seen = first_in_sight(index.nearest_first(point), |other| {
            other != point && fits(other)
        })?;
        let anchor = SketchNode {
            point,
            room: base.region_of(node)?.index(),
            base: Some(node),
        };
        Some((anchor, seen))
    };
    evidence.anchors.values().filter_map(anchor).collect()
}

/// Puts the nodes of each room that is no new one in given regions, and numbers the others after those.
fn number_rooms(sketch: &mut Sketch, base: &Map, anchors: &[(SketchNode, usize)]) {
    let region_at = |node: &SketchNode| Some(base.regions_at(node.point).first()?.index());
    let mut regions: BTreeMap<usize, Vec<Option<usize>>> = BTreeMap::new();
    for node in &sketch.nodes {
        regions.entry(node.room).or_default().push(region_at(node));
    }
    let mut given: BTreeMap<usize, usize> = regions
        .into_iter()
        .filter_map(|(room, regions)| Some((room, commonest(&regions)?)))
        .collect();
    for (anchor, node) in anchors {
        if base.regions[anchor.room].bounds.is_empty() {
            given.entry(sketch.nodes[*node].room).or_insert(anchor.room);
        }
    }
    let first_new = base.regions.len();
    for node in &mut sketch.nodes {
        node.room = match given.get(&node.room) {
            Some(&region) => region_at(node).unwrap_or(region),
            None => first_new + node.room,
        };
    }
    let bounds = std::mem::take(&mut sketch.bounds).into_iter();
    sketch.bounds = bounds
        .map(|(room, boxes)| (first_new + room, boxes))
        .collect();
}

/// The region that most of a room's nodes are in. None if too few are in any.
fn commonest(regions: &[Option<usize>]) -> Option<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &region in regions.iter().flatten() {
        *counts.entry(region).or_default() += 1;
    }
    let inside: usize = counts.values().sum();
    let (region, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (inside as f64 >= GIVEN_SHARE * regions.len() as f64).then_some(region)
}

/// Drops the edges that would let a route get round a given pipe.
fn drop_bypasses(sketch: &mut Sketch, base: &Map, one_way_reach: f64) {
    let pipes = base.region_table();
    let has_pipe = |a: usize, b: usize| {
        let [a, b] = [a, b].map(|room| RegionId(room as u32));
        a != b && (pipes.contains_key(&(a, b)) || pipes.contains_key(&(b, a)))
    };
    let one_way: Vec<_> = one_way_pipes(base).collect();
    sketch.edges.retain(|(ends, _)| {
        let [a, b] = ends.map(|end| sketch.nodes[end]);
        let passes = |&pipe| {
            let nearest = nearest_on_segment(a.point, b.point, pipe);
            (nearest - pipe).norm() < one_way_reach
        };
        !has_pipe(a.room, b.room) && !one_way.iter().any(passes)
    });
}

/// Drops the edges that given links already serve for, unless they join the others to those.
fn drop_repeats(sketch: &mut Sketch, evidence: &Evidence) {
    let is_served = |node: &SketchNode| {
        node.room < evidence.base_regions()
            && evidence
                .trail
                .is_near_given_map(node.point, evidence.lane_spacing)
    };
    let adds = |ends: &[usize; 2]| {
        let [a, b] = ends.map(|end| &sketch.nodes[end]);
        a.room != b.room || !is_served(a) && !is_served(b)
    };
    let homeward = ways_to_base(sketch);
    let mut is_needed = BTreeSet::new();
    for node in sketch
        .edges
        .iter()
        .filter(|(ends, _)| adds(ends))
        .flat_map(|&(ends, _)| ends)
    {
        let way: Vec<_> = homeward.back_from(node).collect();
        is_needed.extend(
            way.windows(2)
                .flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]),
        );
    }
    sketch
        .edges
        .retain(|(ends, _)| adds(ends) || is_needed.contains(ends));
}

/// The shortest ways from the given nodes, each within its own room.
fn ways_to_base(sketch: &Sketch) -> DensePaths {
    let nodes = &sketch.nodes;
    let within_rooms = sketch
        .edges
        .iter()
        .filter(|&&([a, b], _)| nodes[a].room == nodes[b].room);
    let arcs = Csr::new(
        nodes.len(),
        within_rooms.flat_map(|&([a, b], _)| [(a, b), (b, a)]),
    );
    let steps = |node: usize| {
        arcs[node]
            .iter()
            .map(move |&next| (next, (nodes[next].point - nodes[node].point).norm()))
    };
    let given = (0..nodes.len()).filter(|&node| nodes[node].base.is_some());
    let mut paths = DensePaths::new(nodes.len());
    paths.search(given, f64::INFINITY, steps, |_, _| true);
    paths
}
