//! The cells that are nearest to each node, by ways that keep off the walls.

use super::{cells::Cells, rooms::Rooms};
use crate::base::graph::MinHeap;
use std::collections::BTreeMap;

/// A step costs its length, and this many times that where the robot only just fits.
const WALL_AVERSION: f64 = 12.0;

/// Two neighbouring cells in different territories.
pub type Crossing = [usize; 2];

pub struct Territories {
    /// For each cell, the next on the way to its node. A node's own cell has itself.
    homeward: Vec<u32>,
    /// The cheapest crossing between each two territories that touch.
    pub crossings: Vec<Crossing>,
}

impl Territories {
    /// Dijkstra's search from all the `nodes` at once.
    pub fn grow(cells: &Cells, rooms: &Rooms, nodes: &[usize]) -> Territories {
        let step_cost = |from: usize, to: usize| {
            let tightness = cells.radius / cells.clearance(from).min(cells.clearance(to));
            (cells.point(to) - cells.point(from)).norm() * (1.0 + WALL_AVERSION * tightness.powi(4))
        };
        let mut homeward: Vec<u32> = (0..cells.len() as u32).collect();
        let mut owners = homeward.clone();
        let mut costs = vec![f32::INFINITY; cells.len()];
        let mut queue = MinHeap::default();
        for &node in nodes {
            costs[node] = 0.0;
            queue.push(0.0, node);
        }
        while let Some((cost, cell)) = queue.pop() {
            if cost > f64::from(costs[cell]) {
                continue;
            }
            for next in rooms.neighbours(cells, cell) {
                let further = (cost + step_cost(cell, next)) as f32;
                if further < costs[next] {
                    costs[next] = further;
                    homeward[next] = cell as u32;
                    owners[next] = owners[cell];
                    queue.push(f64::from(further), next);
                }
            }
        }
        let mut cheapest: BTreeMap<[u32; 2], (f64, Crossing)> = BTreeMap::new();
        for cell in rooms.cells() {
            for next in rooms
                .neighbours(cells, cell)
                .filter(|&next| owners[cell] < owners[next])
            {
                let found = (
                    f64::from(costs[cell] + costs[next]) + step_cost(cell, next),
                    [cell, next],
                );
                let best = cheapest
                    .entry([owners[cell], owners[next]])
                    .or_insert(found);
                if found.0 < best.0 {
                    *best = found;
                }
            }
        }
        let mut crossings: Vec<_> = cheapest.into_values().collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        Territories {
            homeward,
            crossings: crossings
                .into_iter()
                .map(|(_, crossing)| crossing)
                .collect(),
        }
    }

    /// The cells from this one to its node.
    pub fn way_home(&self, cell: usize) -> Vec<usize> {
        let step = |&cell: &usize| Some(self.homeward[cell] as usize).filter(|&next| next != cell);
        std::iter::successors(Some(cell), step).collect()
    }
}
