//! Straightens the kept tracks into links.

use super::{network::Network, rooms::TrailRooms};
use crate::{
    base::geometry::Point,
    freespace::{Sketch, SketchNode, straighten},
    map::{NodeId, Rules},
    mapping::learned::evidence::{Evidence, SCRAPING},
    mapping::trail_graph::{TrailEdge, TrailNodeId, trail_edge},
};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn sketch(
    evidence: &Evidence,
    keys: &[TrailNodeId],
    rooms: TrailRooms,
    network: &Network,
) -> Sketch {
    let is_key: FxHashSet<_> = keys.iter().copied().collect();
    let chains = chains(network, |node, next| {
        is_key.contains(&node) || !rooms.are_together(node, next)
    });
    let mut linker = Linker {
        evidence,
        room_of: rooms.room_of,
        sketch: Sketch {
            bounds: rooms
                .bounds
                .into_iter()
                .map(|(room, bounds)| (room, vec![bounds]))
                .collect(),
            ..Sketch::default()
        },
        nodes: FxHashMap::default(),
        linked: FxHashSet::default(),
    };
    // A robot that has not moved yet still has a place.
    let has_given_nodes = evidence.base.is_some_and(|base| base.node_count() > 0);
    if !has_given_nodes && let Some(&first) = keys.first() {
        linker.node(first);
    }
    for chain in chains {
        linker.add_chain(&chain);
    }
    linker.sketch
}

struct Linker<'a> {
    evidence: &'a Evidence<'a>,
    room_of: FxHashMap<TrailNodeId, usize>,
    sketch: Sketch,
    /// The sketch's node for each trail node that has one.
    nodes: FxHashMap<TrailNodeId, usize>,
    linked: FxHashSet<TrailEdge>,
}

impl Linker<'_> {
    fn anchor(&self, node: TrailNodeId) -> Option<NodeId> {
        self.evidence.anchors.get(&node).copied()
    }

    /// An anchor stands where the base map has it.
    fn point(&self, node: TrailNodeId) -> Point {
        match (self.evidence.base, self.anchor(node)) {
            (Some(base), Some(anchor)) => base.point(anchor),
            _ => self.evidence.graph.point(node),
        }
    }

    fn node(&mut self, node: TrailNodeId) -> usize {
        let new = SketchNode {
            point: self.point(node),
            room: self.room_of[&node],
            base: self.anchor(node),
        };
        *self.nodes.entry(node).or_insert_with(|| {
            self.sketch.nodes.push(new);
            self.sketch.nodes.len() - 1
        })
    }

    fn is_on_base(&self, a: TrailNodeId, b: TrailNodeId) -> bool {
        match (self.evidence.base, self.anchor(a), self.anchor(b)) {
            (Some(base), Some(a), Some(b)) => base.links_between(a, b).next().is_some(),
            _ => false,
        }
    }

    fn add_chain(&mut self, chain: &[TrailNodeId]) {
        let Evidence {
            graph,
            trail,
            robot_radius,
            ..
        } = *self.evidence;
        let line: Vec<_> = chain.iter().map(|&node| self.point(node)).collect();
        let is_straight = |from: usize, to: usize| {
            chain[from] != chain[to] && trail.has_swept(line[from], line[to])
        };
        for corners in straighten(&line, &is_straight).windows(2) {
            let [a, b] = [chain[corners[0]], chain[corners[1]]];
            let ends = [self.node(a), self.node(b)];
            if !self.is_on_base(a, b) && self.linked.insert(trail_edge(a, b)) {
                let scrapes = chain[corners[0]..=corners[1]]
                    .iter()
                    .any(|&node| graph.node(node).is_touching);
                let cost_factor = if scrapes { SCRAPING } else { 1.0 };
                self.sketch.edges.push((
                    ends,
                    Rules {
                        max_radius: robot_radius,
                        cost_factor,
                        ..Rules::default()
                    },
                ));
            }
        }
    }
}

/// The network as runs of nodes from one junction to the next. `ends_run` may end one at a node
/// sooner, given a neighbour of it.
fn chains(
    network: &Network,
    ends_run: impl Fn(TrailNodeId, TrailNodeId) -> bool,
) -> Vec<Vec<TrailNodeId>> {
    let is_junction = |node: TrailNodeId| {
        let neighbours = &network[&node];
        neighbours.len() != 2 || neighbours.iter().any(|&next| ends_run(node, next))
    };
    let mut walked = FxHashSet::default();
    let mut chains = Vec::new();
    let junctions = network.keys().filter(|&&node| is_junction(node));
    // A bare ring has no junction, and starts anywhere.
    for &start in junctions.chain(network.keys()) {
        for &first in &network[&start] {
            let mut chain = vec![start];
            let mut from = start;
            let mut next = Some(first);
            while let Some(to) = next.filter(|&to| walked.insert(trail_edge(from, to))) {
                chain.push(to);
                next = network[&to]
                    .iter()
                    .copied()
                    .find(|&other| other != from && !is_junction(to));
                from = to;
            }
            if chain.len() > 1 {
                chains.push(chain);
            }
        }
    }
    chains
}
