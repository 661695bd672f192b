//! The parts of free space between which the robot cannot pass.

use super::cells::Cells;
use crate::base::graph::UnionFind;

#[derive(Debug)]
pub struct Spaces {
    space_of: Vec<u32>,
    /// For each space, the volume in which the robot's centre can be, m³.
    pub volumes: Vec<f64>,
}

impl Spaces {
    pub fn find(cells: &Cells) -> Spaces {
        let mut sets = UnionFind::new(cells.len());
        for cell in 0..cells.len() {
            for next in cells.neighbours(cell).filter(|&next| next < cell) {
                sets.join(cell, next);
            }
        }
        let space_of = sets.labels();
        let count = space_of.iter().max().map_or(0, |&last| last + 1);
        let mut volumes = vec![0.0; count as usize];
        for (cell, &space) in space_of.iter().enumerate() {
            volumes[space as usize] += cells.volume(cell);
        }
        Spaces { space_of, volumes }
    }

    pub fn of(&self, cell: usize) -> usize {
        self.space_of[cell] as usize
    }
}
