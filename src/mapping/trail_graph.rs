//! The trail as a graph, and searches on it.

use super::pinned::{Pin, Shift};
use crate::base::{
    geometry::{Point, Seconds},
    graph::UnionFind,
    search::{ShortestPaths, SparsePaths},
};

/// A search takes a small computer about this long for each node, s.
const TIME_PER_NODE: Seconds = 5e-7;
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
    /// When the robot first came here.
    pub time: Seconds,
}

/// Flat lists, which are quick to copy.
#[derive(Clone, Debug, Default)]
pub struct TrailGraph {
    nodes: Vec<TrailNode>,
    /// Where each was believed to be when it was added.
    pins: Vec<Point>,
    first_arcs: Vec<u32>,
    /// Each leads to a node, and names the next arc from the same place.
    arcs: Vec<(TrailNodeId, u32)>,
}

impl TrailGraph {
    pub fn add_node(&mut self, node: TrailNode) -> TrailNodeId {
        self.nodes.push(node);
        self.pins.push(node.point);
        self.first_arcs.push(NO_ARC);
        TrailNodeId(self.nodes.len() as u32 - 1)
    }

    pub fn add_edge(&mut self, a: TrailNodeId, b: TrailNodeId) {
        for (from, to) in [(a, b), (b, a)] {
            self.arcs.push((to, self.first_arcs[from.index()]));
            self.first_arcs[from.index()] = self.arcs.len() as u32 - 1;
        }
    }

    /// Gives each node that has moved, with where it was.
    pub fn shift(&mut self, shift: &Shift) -> Vec<(TrailNodeId, Point)> {
        let mut moves = Vec::new();
        for index in shift.indexes(self.nodes.len()) {
            let node = &mut self.nodes[index];
            let pin = Pin {
                point: self.pins[index],
                time: node.time,
            };
            if let Some(moved) = shift.of(pin, node.point) {
                moves.push((TrailNodeId(index as u32), node.point));
                node.point = moved * pin.point;
            }
        }
        moves
    }

    /// Drops the edges that are longer than `longest`. If the trail would then fall apart, it keeps the shortest that rejoin it.
    pub fn drop_long_edges(&mut self, longest: f64) {
        let arcs = std::mem::take(&mut self.arcs);
        self.first_arcs.fill(NO_ARC);
        let length = |[a, b]: [TrailNodeId; 2]| (self.point(a) - self.point(b)).norm();
        // `add_edge` stores the two arcs of an edge side by side.
        let edges = arcs.chunks(2).map(|pair| [pair[1].0, pair[0].0]);
        let (short, mut long): (Vec<_>, Vec<_>) = edges.partition(|&edge| length(edge) <= longest);
        long.sort_by(|&a, &b| length(a).total_cmp(&length(b)));
        let mut pieces = UnionFind::new(self.nodes.len());
        for [a, b] in short {
            pieces.join(a.index(), b.index());
            self.add_edge(a, b);
        }
        for [a, b] in long {
            if pieces.join(a.index(), b.index()) {
                self.add_edge(a, b);
            }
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

    /// Shows `visit` each node within `reach` along the trail, with its distance, nearest first, until that returns false.
    pub fn search(
        &self,
        from: TrailNodeId,
        reach: f64,
        mut visit: impl FnMut(TrailNodeId, f64) -> bool,
    ) -> SparsePaths {
        let steps = |index: usize| {
            let node = TrailNodeId(index as u32);
            let step = move |next: TrailNodeId| {
                (next.index(), (self.point(next) - self.point(node)).norm())
            };
            self.neighbours(node).map(step)
        };
        let mut paths = SparsePaths::default();
        paths.search([from.index()], reach, steps, |node, arrival| {
            visit(TrailNodeId(node as u32), arrival.cost)
        });
        paths
    }

    /// Of a search of the whole trail.
    pub fn search_time(&self) -> Seconds {
        TIME_PER_NODE * self.node_count() as f64
    }

    /// The shortest path from `from` to a node that `is_goal` accepts.
    pub fn path_to_nearest(
        &self,
        from: TrailNodeId,
        reach: f64,
        mut is_goal: impl FnMut(TrailNodeId) -> bool,
    ) -> Option<Vec<TrailNodeId>> {
        let mut goal = None;
        let paths = self.search(from, reach, |node, _| {
            goal = is_goal(node).then_some(node);
            goal.is_none()
        });
        let mut path: Vec<_> = paths
            .back_from(goal?.index())
            .map(|node| TrailNodeId(node as u32))
            .collect();
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_edge_stays_only_if_nothing_shorter_holds_the_trail_together() {
        // Round the end of a wall that lies along y, and on to a place that nothing else joins.
        let places = [
            [0.0, 0.0],
            [0.0, 1.0],
            [1.0, 1.0],
            [1.5, 0.5],
            [1.5, 0.0],
            [4.0, 0.0],
        ];
        let mut graph = TrailGraph::default();
        let nodes = places.map(|[x, y]| {
            graph.add_node(TrailNode {
                point: Point::new(x, y, 0.0),
                is_flown: true,
                time: 0.0,
            })
        });
        graph.add_edge(nodes[0], nodes[4]);
        graph.add_edge(nodes[0], nodes[5]);
        for pair in nodes.windows(2) {
            graph.add_edge(pair[0], pair[1]);
        }
        graph.drop_long_edges(1.2);
        let path = graph.path_to_nearest(nodes[0], f64::INFINITY, |node| node == nodes[5]);
        assert_eq!(path, Some(nodes.to_vec()));
    }
}
