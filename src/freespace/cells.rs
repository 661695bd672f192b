//! Free space as a graph of cells. The robot fits at each one's middle, and on the way to its neighbours'.

use super::{
    grid::{Cube, FACES, Grid},
    obstacles::{Enclosure, Obstacles},
    octree::Octree,
};
use crate::base::{geometry::Point, graph::Csr};

/// A space with too many cells is tried again with larger ones.
const COARSENESS: [f64; 3] = [1.0, 2.0, 4.0];

#[derive(Debug)]
pub struct Cells {
    /// The robot's.
    pub radius: f64,
    /// How many times their usual size the cells had to be.
    pub coarseness: f64,
    pub(super) grid: Grid,
    cubes: Vec<Cube>,
    neighbours: Csr<u32>,
}

impl Cells {
    /// None if the space is too large. `progress` is told the share that is done.
    pub fn measure(space: &Enclosure, radius: f64, progress: &dyn Fn(f64)) -> Option<Cells> {
        COARSENESS.into_iter().find_map(|coarseness| {
            let grid = Grid::new(space, radius, coarseness)?;
            let tree = Octree::fill(space, grid, progress)?;
            let neighbours = neighbours(&tree, &grid, space);
            Some(Cells {
                radius,
                coarseness,
                grid,
                cubes: tree.cubes,
                neighbours,
            })
        })
    }

    pub fn len(&self) -> usize {
        self.cubes.len()
    }

    /// The side of the smallest cells.
    pub fn finest(&self) -> f64 {
        self.grid.finest
    }

    pub fn point(&self, cell: usize) -> Point {
        self.grid.point(&self.cubes[cell])
    }

    pub fn side(&self, cell: usize) -> f64 {
        self.grid.side(self.cubes[cell].level)
    }

    pub fn volume(&self, cell: usize) -> f64 {
        self.side(cell).powi(3)
    }

    pub fn clearance(&self, cell: usize) -> f64 {
        f64::from(self.cubes[cell].clearance)
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours[cell].iter().map(|&next| next as usize)
    }

    /// A cell nearby that can be seen from `point`, if the robot about fits there.
    pub fn seen_from(&self, point: Point, obstacles: &dyn Obstacles) -> Option<usize> {
        let distance = |cell: usize| (self.point(cell) - point).norm();
        let mut near: Vec<_> = (0..self.len())
            .filter(|&cell| distance(cell) < self.grid.open_side())
            .collect();
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let least = self.radius / 2.0;
        near.into_iter()
            .find(|&cell| obstacles.clearance_along([point, self.point(cell)], least) >= least)
    }
}

/// Joins the cubes that share a face, where the robot can pass between their middles.
fn neighbours(tree: &Octree, grid: &Grid, space: &Enclosure) -> Csr<u32> {
    let is_passable = |cubes: [&Cube; 2]| {
        let ends = cubes.map(|cube| grid.point(cube));
        let clearance = f64::from(cubes[0].clearance.min(cubes[1].clearance));
        // Two empty balls that overlap leave at least this much round the line between their middles.
        let waist_squared = clearance.powi(2) - (ends[1] - ends[0]).norm_squared() / 4.0;
        waist_squared >= grid.needed.powi(2)
            || space.clearance_along(ends, grid.needed) >= grid.needed
    };
    // Each pair is found once: from the smaller cube, or else from the lower.
    let joined = |cube: &Cube, (axis, sign): (usize, i32)| {
        let other = &tree.cubes[tree.beyond(cube, (axis, sign))?];
        ((sign > 0 || other.level > cube.level) && is_passable([cube, other])).then_some(())
    };
    // A bit for each face takes far less memory than a list of the pairs would.
    let open_faces = |cube: &Cube| -> u8 {
        (0..FACES.len())
            .filter_map(|face| joined(cube, FACES[face]).map(|()| 1 << face))
            .sum()
    };
    let masks: Vec<u8> = tree.cubes.iter().map(open_faces).collect();
    let arcs = masks.iter().enumerate().flat_map(|(index, &mask)| {
        (0..FACES.len())
            .filter(move |face| mask >> face & 1 == 1)
            .filter_map(move |face| tree.beyond(&tree.cubes[index], FACES[face]))
            .flat_map(move |other| [(index, other as u32), (other, index as u32)])
    });
    Csr::new(tree.cubes.len(), arcs)
}
