//! Builds a contraction hierarchy, by the method of Geisberger, Sanders, Schultes and Delling.
//!
//! Vertices are taken out one at a time, the least important first. A *shortcut* replaces each cheapest
//! way through one, unless a *witness* shows that there is another as cheap.

use crate::base::graph::MinHeap;
use std::{cmp::Reverse, collections::BinaryHeap};

/// A search for witnesses settles at most this many vertices. Giving up costs only a needless shortcut.
const MOST_SETTLED: usize = 60;
/// Building is given up after this many steps for each vertex, as on a grid, which has no hierarchy.
const MOST_WORK_PER_VERTEX: usize = 20_000;
/// Each level that has been taken out below a vertex counts for this many arcs. That keeps the hierarchy even.
const DEPTH_WEIGHT: i64 = 2;

/// An arc, as one of its ends lists it.
#[derive(Clone, Copy, Debug)]
pub struct HalfArc {
    /// The other end.
    pub vertex: u32,
    /// The given arcs are numbered first, and then the shortcuts.
    pub id: u32,
    pub cost: f64,
}

/// The arcs out of each vertex, and the arcs into it.
pub type Adjacency = [Vec<Vec<HalfArc>>; 2];
pub const OUT: usize = 0;
pub const IN: usize = 1;

pub struct Contracted {
    /// Each vertex keeps only its arcs to and from more important ones.
    pub upward: Adjacency,
    /// The two arcs that each shortcut stands for.
    pub shortcuts: Vec<[u32; 2]>,
    /// How many vertices are less important than each.
    pub ranks: Vec<u32>,
}

/// `arcs` are from, to and cost. None if it takes too long.
pub fn contract(vertices: usize, arcs: &[(u32, u32, f64)]) -> Option<Contracted> {
    let mut graph = Graph {
        arcs: [(); 2].map(|()| vec![Vec::new(); vertices]),
        depth: vec![0; vertices],
        costs: vec![f64::INFINITY; vertices],
        reached: Vec::new(),
        queue: MinHeap::default(),
        work: 0,
    };
    for (&(from, vertex, cost), id) in arcs.iter().zip(0..) {
        graph.add(from, HalfArc { vertex, id, cost });
    }
    let mut shortcuts = Vec::new();
    let mut ranks = vec![0; vertices];
    // Each importance is worked out only when its vertex comes to the front.
    let mut order: BinaryHeap<_> = (0..vertices as u32)
        .map(|vertex| Reverse((i64::MIN, vertex)))
        .collect();
    while let Some(Reverse((_, vertex))) = order.pop() {
        let needed = graph.needed_shortcuts(vertex);
        let importance = graph.importance(vertex, needed.len());
        if graph.work > MOST_WORK_PER_VERTEX * vertices {
            return None;
        }
        if order
            .peek()
            .is_some_and(|&Reverse((next, _))| next < importance)
        {
            order.push(Reverse((importance, vertex)));
            continue;
        }
        graph.take_out(vertex);
        ranks[vertex as usize] = (vertices - order.len() - 1) as u32;
        for [first, second] in needed {
            let shortcut = HalfArc {
                id: (arcs.len() + shortcuts.len()) as u32,
                cost: first.cost + second.cost,
                ..second
            };
            shortcuts.push([first.id, second.id]);
            graph.add(first.vertex, shortcut);
        }
    }
    Some(Contracted {
        upward: graph.arcs,
        shortcuts,
        ranks,
    })
}

struct Graph {
    arcs: Adjacency,
    /// The longest chain of vertices that have been taken out below each.
    depth: Vec<i64>,
    /// Of the last search for witnesses.
    costs: Vec<f64>,
    reached: Vec<u32>,
    queue: MinHeap<u32>,
    work: usize,
}

impl Graph {
    /// Of two arcs between the same vertices, only the cheaper is kept.
    fn add(&mut self, from: u32, arc: HalfArc) {
        let backward = HalfArc {
            vertex: from,
            ..arc
        };
        for (side, owner, arc) in [(OUT, from, arc), (IN, arc.vertex, backward)] {
            let list = &mut self.arcs[side][owner as usize];
            match list.iter_mut().find(|other| other.vertex == arc.vertex) {
                Some(other) if arc.cost < other.cost => *other = arc,
                None if owner != arc.vertex => list.push(arc),
                _ => {}
            }
        }
    }

    fn take_out(&mut self, vertex: u32) {
        for (side, opposite) in [(OUT, IN), (IN, OUT)] {
            for index in 0..self.arcs[side][vertex as usize].len() {
                let neighbour = self.arcs[side][vertex as usize][index].vertex as usize;
                self.arcs[opposite][neighbour].retain(|arc| arc.vertex != vertex);
                self.depth[neighbour] = self.depth[neighbour].max(self.depth[vertex as usize] + 1);
            }
        }
    }

    /// The arcs that it adds less those that it removes, and its depth.
    fn importance(&self, vertex: u32, shortcuts: usize) -> i64 {
        let [outgoing, incoming] = &self.arcs;
        let removed = outgoing[vertex as usize].len() + incoming[vertex as usize].len();
        shortcuts as i64 - removed as i64 + DEPTH_WEIGHT * self.depth[vertex as usize]
    }

    /// Each as its arc into `vertex` and its arc out.
    fn needed_shortcuts(&mut self, vertex: u32) -> Vec<[HalfArc; 2]> {
        let [outgoing, incoming] = [OUT, IN].map(|side| self.arcs[side][vertex as usize].clone());
        let mut needed = Vec::new();
        for first in incoming {
            self.search_witnesses(first, &outgoing, vertex);
            for &second in &outgoing {
                let has_no_witness = self.costs[second.vertex as usize] > first.cost + second.cost;
                if has_no_witness {
                    needed.push([first, second]);
                }
            }
        }
        needed
    }

    /// Dijkstra's search from the far end of `first`, until the end of each of `outgoing` has a witness or can have none.
    fn search_witnesses(&mut self, first: HalfArc, outgoing: &[HalfArc], avoided: u32) {
        for vertex in self.reached.drain(..) {
            self.costs[vertex as usize] = f64::INFINITY;
        }
        self.queue.clear();
        self.reach(first.vertex, 0.0);
        for _ in 0..MOST_SETTLED {
            let ways = outgoing
                .iter()
                .map(|second| (second.vertex, first.cost + second.cost));
            let unwitnessed = ways.filter(|&(end, cost)| self.costs[end as usize] > cost);
            let limit = unwitnessed.map(|(_, cost)| cost).fold(-1.0, f64::max);
            let Some((cost, vertex)) = self.queue.pop().filter(|&(cost, _)| cost < limit) else {
                return;
            };
            for index in 0..self.arcs[OUT][vertex as usize].len() {
                let arc = self.arcs[OUT][vertex as usize][index];
                let total = cost + arc.cost;
                if arc.vertex != avoided
                    && total <= limit
                    && total < self.costs[arc.vertex as usize]
                {
                    self.reach(arc.vertex, total);
                }
                self.work += 1;
            }
        }
    }

    fn reach(&mut self, vertex: u32, cost: f64) {
        self.costs[vertex as usize] = cost;
        self.reached.push(vertex);
        self.queue.push(cost, vertex);
    }
}
