//! Dijkstra's search, for all graphs but the planner's.

use super::graph::MinHeap;
use rustc_hash::FxHashMap;

/// How a search reached a node.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub cost: f64,
    /// The node itself, where the search began.
    pub before: usize,
}

/// Where a search keeps what it has reached.
pub trait ShortestPaths {
    fn reached(&self, node: usize) -> Option<Reached>;
    fn set(&mut self, node: usize, reached: Reached);

    /// From `node` back to where the search began.
    fn back_from(&self, node: usize) -> impl Iterator<Item = usize> {
        let before =
            |&node: &usize| Some(self.reached(node)?.before).filter(|&before| before != node);
        std::iter::successors(Some(node), before)
    }

    /// Searches up to a cost of `reach`. `steps` gives a node's neighbours, each with its cost.
    /// `visit` sees each node, cheapest first, and returns whether to go on.
    fn search<Steps: Iterator<Item = (usize, f64)>>(
        &mut self,
        from: impl IntoIterator<Item = usize>,
        reach: f64,
        steps: impl Fn(usize) -> Steps,
        mut visit: impl FnMut(usize, Reached) -> bool,
    ) {
        let mut queue = MinHeap::default();
        for node in from {
            self.set(
                node,
                Reached {
                    cost: 0.0,
                    before: node,
                },
            );
            queue.push(0.0, node);
        }
        while let Some((cost, node)) = queue.pop() {
            let Some(reached) = self.reached(node).filter(|best| best.cost >= cost) else {
                continue;
            };
            if !visit(node, reached) {
                return;
            }
            for (next, step) in steps(node) {
                let cost = cost + step;
                if cost <= reach && self.reached(next).is_none_or(|known| cost < known.cost) {
                    self.set(next, Reached { cost, before: node });
                    queue.push(cost, next);
                }
            }
        }
    }
}

/// For a search that reaches a few nodes of many.
pub type SparsePaths = FxHashMap<usize, Reached>;

impl ShortestPaths for SparsePaths {
    fn reached(&self, node: usize) -> Option<Reached> {
        self.get(&node).copied()
    }

    fn set(&mut self, node: usize, reached: Reached) {
        self.insert(node, reached);
    }
}

/// For a search that reaches most nodes.
pub struct DensePaths {
    costs: Vec<f64>,
    before: Vec<u32>,
}

impl DensePaths {
    pub fn new(nodes: usize) -> DensePaths {
        DensePaths {
            costs: vec![f64::INFINITY; nodes],
            before: vec![0; nodes],
        }
    }

    pub fn cost(&self, node: usize) -> f64 {
        self.costs[node]
    }
}

impl ShortestPaths for DensePaths {
    fn reached(&self, node: usize) -> Option<Reached> {
        let cost = self.costs[node];
        cost.is_finite().then(|| Reached {
            cost,
            before: self.before[node] as usize,
        })
    }

    fn set(&mut self, node: usize, reached: Reached) {
        self.costs[node] = reached.cost;
        self.before[node] = reached.before as u32;
    }
}
