//! Fills free space with cubes: large ones in the open, smaller ones along walls, and the smallest
//! down the middle of narrow places. So the work grows with the area of the walls, not with the volume.

use super::{
    grid::{Cube, FACES, Face, Grid, MOST_CUBES},
    narrows::is_faced,
    obstacles::{Enclosure, Nearest, Obstacles},
};
use crate::base::geometry::Vector;
use std::collections::BTreeMap;

/// A place is narrow if it leaves the robot less than this many wall cubes to either side.
const NARROW_SIDES: f64 = 1.4;
/// Fine cubes spread this many steps out of a narrow place, so that its mouth is not lost in a large cube.
const SPREADING_ROUNDS: usize = 4;
#[derive(Clone, Copy, Debug)]
enum Slot {
    Blocked,
    Cube(u32),
    /// The first of its eight children.
    Parent(u32),
}

#[derive(Debug)]
pub struct Octree {
    grid: Grid,
    slots: Vec<Slot>,
    pub cubes: Vec<Cube>,
}

impl Octree {
    /// None if it takes too many cubes. `progress` is told the share that is done.
    pub fn fill(space: &Enclosure, grid: Grid, progress: &dyn Fn(f64)) -> Option<Octree> {
        let mut tree = Octree {
            grid,
            slots: vec![Slot::Blocked],
            cubes: Vec::new(),
        };
        tree.settle(space, vec![(0, grid.root())], progress)?;
        for _ in 0..SPREADING_ROUNDS {
            let children = tree
                .coarse_neighbours(space)
                .into_iter()
                .flat_map(|(slot, cube)| tree.split(slot, &cube))
                .collect();
            tree.settle(space, children, &|_| {})?;
        }
        tree.forget_split_cubes();
        Some(tree)
    }

    /// Keeps, drops or splits each cube of `pending`, which are given with their slots.
    fn settle(
        &mut self,
        space: &Enclosure,
        mut pending: Vec<(usize, Cube)>,
        progress: &dyn Fn(f64),
    ) -> Option<()> {
        let grid = self.grid;
        let volume = space.bounds.size().product();
        let mut volume_done = 0.0;
        while let Some((slot, mut cube)) = pending.pop() {
            let nearest = space.nearest(grid.point(&cube), grid.reach());
            let clearance = nearest.map_or(grid.reach(), |nearest| nearest.distance);
            let within = self.volume_within(space, &cube);
            if within > 0.0 && self.must_split(space, &cube, nearest) {
                pending.extend(self.split(slot, &cube));
                continue;
            }
            if clearance >= grid.needed {
                cube.clearance = clearance as f32;
                self.slots[slot] = Slot::Cube(self.cubes.len() as u32);
                self.cubes.push(cube);
            }
            // Blocked cubes cost time too, and are about as many.
            if self.slots.len() > 2 * MOST_CUBES {
                return None;
            }
            volume_done += within;
            progress(volume_done / volume);
        }
        Some(())
    }

    /// Gives the children, with their slots.
    fn split(&mut self, slot: usize, cube: &Cube) -> [(usize, Cube); 8] {
        let first = self.slots.len();
        if let Slot::Cube(index) = self.slots[slot] {
            self.cubes[index as usize].clearance = 0.0;
        }
        self.slots[slot] = Slot::Parent(first as u32);
        self.slots.extend([Slot::Blocked; 8]);
        std::array::from_fn(|octant| (first + octant, child(cube, octant)))
    }

    fn forget_split_cubes(&mut self) {
        let mut kept = 0;
        let mut count = |cube: &Cube| {
            kept += u32::from(cube.clearance > 0.0);
            kept
        };
        let counts: Vec<u32> = self.cubes.iter().map(&mut count).collect();
        for slot in &mut self.slots {
            if let Slot::Cube(index) = slot {
                *index = counts[*index as usize] - 1;
            }
        }
        self.cubes.retain(|cube| cube.clearance > 0.0);
    }

    /// The cubes that are partly free, and are beside a smaller one that is close to a wall.
    fn coarse_neighbours(&self, space: &Enclosure) -> BTreeMap<usize, Cube> {
        let grid = &self.grid;
        let is_fine = |cube: &&Cube| cube.level < grid.wall_level && cube.clearance > 0.0;
        let mut found = BTreeMap::new();
        for cube in self.cubes.iter().filter(is_fine) {
            let beside = FACES
                .into_iter()
                .filter_map(|face| self.slot_beyond(cube, face));
            found.extend(beside.filter(|(_, other)| other.level > cube.level));
        }
        found.retain(|_, cube| {
            let clearance = space.clearance(grid.point(cube), grid.reach());
            (clearance - grid.needed).abs() < grid.half_diagonal(cube.level)
        });
        found
    }

    fn volume_within(&self, space: &Enclosure, cube: &Cube) -> f64 {
        let half = Vector::repeat(self.grid.side(cube.level) / 2.0);
        let point = self.grid.point(cube);
        let overlap = (point + half).inf(&space.bounds.max) - (point - half);
        overlap.sup(&Vector::zeros()).product()
    }

    fn must_split(&self, space: &Enclosure, cube: &Cube, nearest: Option<Nearest>) -> bool {
        let grid = &self.grid;
        let Some(nearest) = nearest else {
            return cube.level > grid.open_level;
        };
        let most_clearance = nearest.distance + grid.half_diagonal(cube.level);
        if cube.level == 0 || most_clearance < grid.needed {
            return false;
        }
        let is_all_free = nearest.distance - grid.half_diagonal(cube.level) >= grid.needed;
        let largest = if is_all_free {
            grid.open_level
        } else {
            grid.wall_level
        };
        let narrow = grid.needed + NARROW_SIDES * grid.side(grid.wall_level);
        cube.level > largest
            || nearest.distance < narrow
                && is_faced(space, grid.point(cube), nearest, most_clearance.min(narrow))
    }

    /// The free cube beyond a face of `cube`, if it is as large or larger.
    pub fn beyond(&self, cube: &Cube, face: Face) -> Option<usize> {
        match self.slots[self.slot_beyond(cube, face)?.0] {
            Slot::Cube(index) => Some(index as usize),
            _ => None,
        }
    }

    /// The smallest slot beyond a face that is as large as `cube`, and its own cube.
    fn slot_beyond(&self, cube: &Cube, (axis, sign): Face) -> Option<(usize, Cube)> {
        let mut target = cube.middle;
        target[axis] = target[axis].checked_add_signed(sign * (2 << cube.level))?;
        if target[axis] >= 2 << self.grid.root_level {
            return None;
        }
        let mut slot = 0;
        let mut level = self.grid.root_level;
        while level > cube.level
            && let Slot::Parent(first) = self.slots[slot]
        {
            let octant: u32 = (0..3).map(|axis| (target[axis] >> level & 1) << axis).sum();
            slot = (first + octant) as usize;
            level -= 1;
        }
        let middle = target.map(|at| (at >> level | 1) << level);
        Some((
            slot,
            Cube {
                middle,
                level,
                clearance: 0.0,
            },
        ))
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
        clearance: 0.0,
    }
}
