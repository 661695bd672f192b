//! The cells that are nearest to each node, by ways that keep off the walls.

use super::{cells::Cells, rooms::Rooms};
use crate::base::search::{DensePaths, ShortestPaths};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A step costs its length, and this many times that where the robot only just fits.
const WALL_AVERSION: f64 = 12.0;

/// Two neighbouring cells in different territories.
pub type BorderStep = [usize; 2];

pub struct Territories {
    /// From the nodes' own cells.
    paths: DensePaths,
    /// The cheapest crossing between each two territories that touch.
    pub crossings: Vec<BorderStep>,
}

impl Territories {
    /// Dijkstra's search from all the `nodes` at once.
    pub fn grow(cells: &Cells, rooms: &Rooms, nodes: &[usize]) -> Territories {
        let step_cost = |from: usize, to: usize| {
            let tightness = cells.radius / cells.clearance(from).min(cells.clearance(to));
            (cells.point(to) - cells.point(from)).norm() * (1.0 + WALL_AVERSION * tightness.powi(4))
        };
        let steps = |cell: usize| {
            rooms
                .neighbours(cells, cell)
                .map(move |next| (next, step_cost(cell, next)))
        };
        let mut owners: Vec<u32> = (0..cells.len() as u32).collect();
        let mut paths = DensePaths::new(cells.len());
        paths.search(
            nodes.iter().copied(),
            f64::INFINITY,
            steps,
            |cell, arrival| {
                owners[cell] = owners[arrival.before];
                true
            },
        );
        let mut cheapest: BTreeMap<[u32; 2], (f64, BorderStep)> = BTreeMap::new();
        for cell in rooms.cells() {
            for next in rooms
                .neighbours(cells, cell)
                .filter(|&next| owners[cell] < owners[next])
            {
                let found = (
                    paths.cost(cell) + paths.cost(next) + step_cost(cell, next),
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
        let sorted = cheapest.into_values().sorted_by(|a, b| a.0.total_cmp(&b.0));
        let crossings = sorted.map(|(_, crossing)| crossing).collect();
        Territories { paths, crossings }
    }

    /// The cells from this one to its node.
    pub fn way_home(&self, cell: usize) -> Vec<usize> {
        self.paths.back_from(cell).collect()
    }
}
