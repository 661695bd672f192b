//! A route through the pipes. Its walks across cells are worked out only when they are asked for.

use super::{overlay::CellId, table::Table};
use crate::{
    map::{Map, NodeId, RegionId},
    planner::{query::request::Route, speedup::prepared::Prepared},
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Segment {
    Node(NodeId),
    /// A pipe, with the route's cost up to the node after it.
    Pipe(NodeId, f64),
    /// Across a cell, from `place` to `portal`, or the other way if `inward`.
    Walk {
        cell: CellId,
        table: Arc<Table>,
        place: u32,
        portal: u32,
        inward: bool,
    },
}

impl Segment {
    /// `cost` is the route's up to the node after this one, and is kept only for a pipe.
    #[inline]
    pub fn at(map: &Map, node: NodeId, cost: f64) -> Segment {
        match map.pipe(node) {
            Some(_) => Segment::Pipe(node, cost),
            None => Segment::Node(node),
        }
    }
}

/// The cheapest route as its pipes, from [`Planner::outline`](crate::Planner::outline).
///
/// It has one more *part* than it has pipes: the nodes before the first pipe, those between each
/// two, and those after the last. Later closures do not change it.
#[derive(Clone)]
pub struct Outline {
    pub(in crate::planner) prepared: Arc<Prepared>,
    pub(in crate::planner) steps: Vec<Segment>,
    pub(in crate::planner) cost: f64,
    /// In metres, if the search knew it.
    pub(in crate::planner) length: Option<f64>,
}

impl std::fmt::Debug for Outline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outline")
            .field("cost", &self.cost)
            .field("pipes", &self.pipes())
            .finish()
    }
}

impl Outline {
    /// The whole route's cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The pipes, in the order that they are passed.
    pub fn pipes(&self) -> Vec<NodeId> {
        let pipe = |step: &Segment| match *step {
            Segment::Pipe(pipe, _) => Some(pipe),
            _ => None,
        };
        self.steps.iter().filter_map(pipe).collect()
    }

    /// The path nodes of one part, counted from 0. None past the last part.
    pub fn refine(&self, part: usize) -> Option<Vec<NodeId>> {
        let steps = self
            .steps
            .split(|step| matches!(step, Segment::Pipe(..)))
            .nth(part)?;
        Some(self.nodes_of(steps))
    }

    /// The route with every part refined.
    pub fn route(&self) -> Route {
        let map = &self.prepared.map;
        match self.length {
            Some(length) => Route::of_length(map, self.nodes(), self.cost, length),
            None => Route::through(map, self.nodes(), self.cost),
        }
    }

    pub(crate) fn nodes(&self) -> Vec<NodeId> {
        self.nodes_of(&self.steps)
    }

    /// An outline of a route that is already refined.
    pub(in crate::planner) fn of_nodes(
        prepared: &Arc<Prepared>,
        nodes: &[NodeId],
        cost: f64,
    ) -> Outline {
        let step = |&node| Segment::at(&prepared.map, node, cost);
        Outline {
            prepared: prepared.clone(),
            steps: nodes.iter().map(step).collect(),
            cost,
            length: None,
        }
    }

    fn nodes_of(&self, steps: &[Segment]) -> Vec<NodeId> {
        let mut nodes = Vec::with_capacity(steps.len());
        for step in steps {
            match *step {
                Segment::Node(node) | Segment::Pipe(node, _) => nodes.push(node),
                Segment::Walk {
                    cell,
                    ref table,
                    place,
                    portal,
                    inward,
                } => {
                    let members = self.prepared.overlay.members(cell);
                    let first = nodes.len();
                    let places = table.walk(place as usize, portal as usize);
                    nodes.extend(places.map(|place| members[place]));
                    if inward {
                        nodes[first..].reverse();
                    }
                }
            }
        }
        nodes
    }
}

impl Route {
    pub(in crate::planner) fn through(map: &Map, nodes: Vec<NodeId>, cost: f64) -> Route {
        let length = map.length_along(&nodes);
        Route::of_length(map, nodes, cost, length)
    }

    fn of_length(map: &Map, nodes: Vec<NodeId>, cost: f64, length: f64) -> Route {
        let length = if map.has_positions() { length } else { 0.0 };
        let mut pipes = Vec::with_capacity(16);
        let mut regions = Vec::<RegionId>::with_capacity(16);
        let mut entering = true;
        for &node in &nodes {
            if map.pipe(node).is_some() {
                pipes.push(node);
                entering = true;
            } else if std::mem::take(&mut entering) {
                regions.extend(map.region_of(node));
            }
        }
        regions.dedup();
        Route {
            cost,
            length,
            score: cost,
            regions,
            pipes,
            nodes,
        }
    }
}
