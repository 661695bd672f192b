//! The trail as a graph, and searches on it.

use crate::{
    base::{
        geometry::{Point, Seconds},
        graph::MinHeap,
    },
    localization::Bend,
};
use rustc_hash::FxHashMap;

/// Ends a node's list of arcs.
const NO_ARC: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrailNodeId(pub u32);

impl TrailNodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge, by its two nodes with the lesser first.
pub type TrailEdge = (TrailNodeId, TrailNodeId);

pub fn trail_edge(a: TrailNodeId, b: TrailNodeId) -> TrailEdge {
    (a.min(b), a.max(b))
}

#[derive(Clone, Copy, Debug)]
pub struct TrailNode {
    pub point: Point,
    /// False on a link of a map that was given, where the robot has not been itself.
    pub is_flown: bool,
    pub is_touching: bool,
    /// When the robot first came here.
    pub time: Seconds,
}

/// Flat lists, which are quick to copy.
#[derive(Clone, Debug, Default)]
pub struct TrailGraph {
    nodes: Vec<TrailNode>,
    first_arcs: Vec<u32>,
    /// Each leads to a node, and names the next arc from the same place.
    arcs: Vec<(TrailNodeId, u32)>,
}

impl TrailGraph {
    pub fn add_node(&mut self, node: TrailNode) -> TrailNodeId {
        self.nodes.push(node);
        self.first_arcs.push(NO_ARC);
        TrailNodeId(self.nodes.len() as u32 - 1)
    }

    pub fn add_edge(&mut self, a: TrailNodeId, b: TrailNodeId) {
        for (from, to) in [(a, b), (b, a)] {
            self.arcs.push((to, self.first_arcs[from.index()]));
            self.first_arcs[from.index()] = self.arcs.len() as u32 - 1;
        }
    }

    pub fn bend(&mut self, bend: &Bend) {
        for node in &mut self.nodes {
            node.point = bend.point(node.point, node.time);
        }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: TrailNodeId) -> &TrailNode {
        &self.nodes[id.index()]
    }

    pub fn point(&self, id: TrailNodeId) -> Point {
        self.node(id).point
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TrailNodeId> + use<> {
        (0..self.nodes.len() as u32).map(TrailNodeId)
    }

    pub fn neighbours(&self, id: TrailNodeId) -> impl Iterator<Item = TrailNodeId> {
        let arc = |index: u32| self.arcs.get(index as usize);
        let first = arc(self.first_arcs[id.index()]);
        std::iter::successors(first, move |&&(_, next)| arc(next)).map(|&(to, _)| to)
    }

    /// Dijkstra's search up to a cost of `reach`. A step costs its length times its `weight`.
    /// `visit` sees each node with its cost, cheapest first, and returns whether to go on.
    pub fn search(
        &self,
        from: &[TrailNodeId],
        reach: f64,
        weight: impl Fn(TrailNodeId, TrailNodeId) -> f64,
        mut visit: impl FnMut(TrailNodeId, f64) -> bool,
    ) -> ShortestPaths {
        let mut reached = FxHashMap::default();
        let mut queue = MinHeap::default();
        for &node in from {
            reached.insert(node, (0.0, node));
            queue.push(0.0, node);
        }
        while let Some((cost, node)) = queue.pop() {
            if cost > reached[&node].0 {
                continue;
            }
            if !visit(node, cost) {
                break;
            }
            for next in self.neighbours(node) {
                let length = (self.point(next) - self.point(node)).norm();
                let cost = cost + length * weight(node, next);
                if cost <= reach && reached.get(&next).is_none_or(|&(known, _)| cost < known) {
                    reached.insert(next, (cost, node));
                    queue.push(cost, next);
                }
            }
        }
        ShortestPaths(reached)
    }

    /// The cheapest path from any of `from` to a node that `is_goal` accepts, from its start to its end.
    pub fn path_to_nearest(
        &self,
        from: &[TrailNodeId],
        reach: f64,
        weight: impl Fn(TrailNodeId, TrailNodeId) -> f64,
        mut is_goal: impl FnMut(TrailNodeId) -> bool,
    ) -> Option<Vec<TrailNodeId>> {
        let mut goal = None;
        let paths = self.search(from, reach, weight, |node, _| {
            goal = is_goal(node).then_some(node);
            goal.is_none()
        });
        let mut path: Vec<_> = paths.back_from(goal?).collect();
        path.reverse();
        Some(path)
    }
}

/// Each node that a search reached, with its cost and the node before it.
pub struct ShortestPaths(FxHashMap<TrailNodeId, (f64, TrailNodeId)>);

impl ShortestPaths {
    pub fn reaches(&self, node: TrailNodeId) -> bool {
        self.0.contains_key(&node)
    }

    /// None where the search began.
    pub fn before(&self, node: TrailNodeId) -> Option<TrailNodeId> {
        let &(_, before) = self.0.get(&node)?;
        (before != node).then_some(before)
    }

    /// From `node` back to where the search began.
    pub fn back_from(&self, node: TrailNodeId) -> impl Iterator<Item = TrailNodeId> {
        std::iter::successors(Some(node), |&node| self.before(node))
    }

    pub fn edges_back_from(&self, node: TrailNodeId) -> impl Iterator<Item = TrailEdge> {
        self.back_from(node)
            .filter_map(|node| Some(trail_edge(node, self.before(node)?)))
    }
}
