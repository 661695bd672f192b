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
        let mut spaces = Spaces {
            space_of: Vec::with_capacity(cells.len()),
            volumes: Vec::new(),
        };
        for cell in 0..cells.len() {
            let first = sets.find(cell);
            if first == cell {
                spaces.space_of.push(spaces.volumes.len() as u32);
                spaces.volumes.push(0.0);
            } else {
                spaces.space_of.push(spaces.space_of[first]);
            }
            spaces.volumes[spaces.space_of[cell] as usize] += cells.volume(cell);
        }
        spaces
    }

    pub fn of(&self, cell: usize) -> usize {
        self.space_of[cell] as usize
    }
}
