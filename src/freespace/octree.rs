//! An octree whose leaves are free cubes or blocked ones.

use super::grid::{Cube, Face, Grid};
use crate::base::geometry::Point;

#[derive(Clone, Copy, Debug)]
enum Slot {
    Blocked,
    Cube(u32),
    /// The first of its eight children.
    Parent(u32),
}

/// A cube, and its slot in the tree.
pub type Leaf = (usize, Cube);

#[derive(Debug)]
pub struct Octree {
    pub grid: Grid,
    slots: Vec<Slot>,
    /// The free cubes. One that has been split stays, with no clearance, until the tree is tidied.
    pub cubes: Vec<Cube>,
}

impl Octree {
    /// One blocked cube, in slot 0.
    pub fn new(grid: Grid) -> Octree {
        Octree {
            grid,
            slots: vec![Slot::Blocked],
            cubes: Vec::new(),
        }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn set_free(&mut self, (slot, cube): Leaf) {
        self.slots[slot] = Slot::Cube(self.cubes.len() as u32);
        self.cubes.push(cube);
    }

    /// Gives the children, which are blocked.
    pub fn split(&mut self, (slot, cube): Leaf) -> [Leaf; 8] {
        let first = self.slots.len();
        if let Slot::Cube(index) = self.slots[slot] {
            self.cubes[index as usize].clearance = 0.0;
        }
        self.slots[slot] = Slot::Parent(first as u32);
        self.slots.extend([Slot::Blocked; 8]);
        std::array::from_fn(|octant| (first + octant, child(&cube, octant)))
    }

    /// Drops the cubes that were split, and puts the others in the tree's order, which keeps neighbours close in memory.
    pub fn tidy(&mut self) {
        let untidy = std::mem::take(&mut self.cubes);
        self.cubes.reserve_exact(untidy.len());
        let mut pending = vec![0];
        while let Some(slot) = pending.pop() {
            match self.slots[slot] {
                Slot::Blocked => {}
                Slot::Cube(index) => self.set_free((slot, untidy[index as usize])),
                Slot::Parent(first) => pending.extend(first as usize..first as usize + 8),
            }
        }
    }

    /// The free cube that holds `point`.
    pub fn cube_at(&self, point: Point) -> Option<usize> {
        self.index_in(self.descend(self.grid.place_of(point)?, 0)?.0)
    }

    /// The free cube beyond a face of `cube`, if it is as large or larger.
    pub fn beyond(&self, cube: &Cube, face: Face) -> Option<usize> {
        self.index_in(self.leaf_beyond(cube, face)?.0)
    }

    /// The smallest slot beyond a face that is as large as `cube`.
    pub fn leaf_beyond(&self, cube: &Cube, (axis, sign): Face) -> Option<Leaf> {
        let mut target = cube.middle;
        target[axis] = target[axis].checked_add_signed(sign * (2 << cube.level))?;
        self.descend(target, cube.level)
    }

    pub fn leaf_of(&self, cube: &Cube) -> Option<Leaf> {
        self.descend(cube.middle, cube.level)
    }

    fn index_in(&self, slot: usize) -> Option<usize> {
        match self.slots[slot] {
            Slot::Cube(index) => Some(index as usize),
            _ => None,
        }
    }

    /// The smallest slot that holds `target`, down to `lowest_level`.
    fn descend(&self, target: [u32; 3], lowest_level: u8) -> Option<Leaf> {
        if target.iter().any(|&at| at >= 2 << self.grid.root_level) {
            return None;
        }
        let mut slot = 0;
        let mut level = self.grid.root_level;
        while level > lowest_level
            && let Slot::Parent(first) = self.slots[slot]
        {
            let octant: u32 = (0..3).map(|axis| (target[axis] >> level & 1) << axis).sum();
            slot = (first + octant) as usize;
            level -= 1;
        }
        let cube = Cube {
            middle: target.map(|at| (at >> level | 1) << level),
            level,
            ..Cube::default()
        };
        Some((slot, cube))
    }
}

/// Bit `axis` of `octant` picks the high half on that axis.
fn child(parent: &Cube, octant: usize) -> Cube {
    let level = parent.level - 1;
    let middle = std::array::from_fn(|axis| {
        let is_high = octant >> axis & 1 == 1;
        if is_high {
            parent.middle[axis] + (1 << level)
        } else {
            parent.middle[axis] - (1 << level)
        }
    });
    Cube {
        middle,
        level,
        ..Cube::default()
    }
}
