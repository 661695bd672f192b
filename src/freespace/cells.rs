//! Free space as a graph of cells. The robot fits at each one's point, and on the way to its neighbours'.

use super::{
    filling::fill,
    grid::{Cube, FACES, Gaps, Grid},
    obstacles::{Enclosure, Obstacles},
    octree::Octree,
};
use crate::base::{
    geometry::{Point, Vector},
    graph::Csr,
    parallel,
};
use itertools::Itertools;
use std::cmp::Ordering;

/// A space with too many cells is tried again with larger ones.
const COARSENESS: [f64; 3] = [1.0, 2.0, 4.0];
/// The cube of a point of a track is looked for these many robot radii further from the nearest wall.
const JOINING_STEPS: [f64; 4] = [0.0, 0.4, 0.8, 1.6];
/// The way from a point of a track to its cube may be this many robot radii tighter than the point itself.
const JOINING_SLACK: f64 = 0.04;

#[derive(Debug)]
pub struct Cells {
    /// The robot's.
    pub radius: f64,
    /// How many times their usual size the cells had to be.
    pub coarseness: f64,
    pub(super) grid: Grid,
    tree: Octree,
    /// The cells after the cubes: points that the robot has flown through, each with its clearance.
    track: Vec<(Point, f64)>,
    neighbours: Csr<u32>,
}

impl Cells {
    /// None if the space is too large. `progress` is told the share that is done.
    pub fn measure(
        space: &Enclosure,
        radius: f64,
        gaps: Gaps,
        progress: &dyn Fn(f64),
    ) -> Option<Cells> {
        COARSENESS.into_iter().find_map(|coarseness| {
            let grid = Grid::new(space, radius, gaps, coarseness)?;
            let tree = fill(space, grid, progress)?;
            Some(Cells {
                radius,
                coarseness,
                grid,
                neighbours: neighbours(&tree),
                tree,
                track: Vec::new(),
            })
        })
    }

    /// Adds a cell at each of `points`, which `steps` join. So a gap that the robot has flown through
    /// stays open, although it may be too narrow for cubes.
    pub fn add_track(&mut self, points: &[Point], steps: &[[usize; 2]], obstacles: &dyn Obstacles) {
        let first = self.tree.cubes.len();
        let mut pairs: Vec<_> = steps
            .iter()
            .map(|step| step.map(|end| first + end))
            .collect();
        let joined = parallel::map(points.len(), points, |&point| self.join(point, obstacles));
        for ((cell, &point), (clearance, cube)) in (first..).zip(points).zip(joined) {
            pairs.extend(cube.map(|cube| [cube, cell]));
            self.track.push((point, clearance.max(self.radius)));
        }
        let between_cubes =
            (0..first).flat_map(|cell| self.neighbours[cell].iter().map(move |&next| (cell, next)));
        let added = pairs
            .iter()
            .flat_map(|&[a, b]| [(a, b as u32), (b, a as u32)]);
        self.neighbours = Csr::new(self.len(), between_cubes.chain(added));
    }

    /// The clearance of a point of a track, and the cube that it is a neighbour of.
    fn join(&self, point: Point, obstacles: &dyn Obstacles) -> (f64, Option<usize>) {
        let nearest = obstacles.nearest(point, self.grid.reach());
        let clearance = nearest.map_or(self.grid.reach(), |nearest| nearest.distance);
        let away = nearest.map_or(Vector::zeros(), |nearest| nearest.away);
        let wanted = clearance.min(self.radius) - JOINING_SLACK * self.radius;
        // Drift can put a track inside a wall, and nothing then tells which side it was on.
        if wanted <= 0.0 {
            return (clearance, None);
        }
        let mut near = JOINING_STEPS
            .iter()
            .filter_map(|radii| self.at(point + away * *radii * self.radius));
        let cube = near.find(|&cube| obstacles.is_clear([point, self.point(cube)], wanted));
        (clearance, cube)
    }

    pub fn len(&self) -> usize {
        self.tree.cubes.len() + self.track.len()
    }

    /// The cells that [`add_track`](Cells::add_track) added.
    pub fn track_cells(&self) -> std::ops::Range<usize> {
        self.tree.cubes.len()..self.len()
    }

    /// The side of the smallest cells.
    pub fn finest(&self) -> f64 {
        self.grid.finest
    }

    pub fn point(&self, cell: usize) -> Point {
        match self.tree.cubes.get(cell) {
            Some(cube) => self.grid.point(cube),
            None => self.track[cell - self.tree.cubes.len()].0,
        }
    }

    pub fn side(&self, cell: usize) -> f64 {
        let level = self.tree.cubes.get(cell).map_or(0, |cube| cube.level);
        self.grid.side(level)
    }

    /// It stands for the space in which the robot's centre can be, so a cube that is mostly wall has none.
    pub fn volume(&self, cell: usize) -> f64 {
        let is_centred = self.tree.cubes.get(cell).is_none_or(Cube::is_centred);
        if is_centred {
            self.side(cell).powi(3)
        } else {
            0.0
        }
    }

    /// The cube that holds `point`, if it is a cell.
    pub fn at(&self, point: Point) -> Option<usize> {
        self.tree.cube_at(point)
    }

    pub fn clearance(&self, cell: usize) -> f64 {
        match self.tree.cubes.get(cell) {
            Some(cube) => f64::from(cube.clearance),
            None => self.track[cell - self.tree.cubes.len()].1,
        }
    }

    /// Orders cells by their clearance, the tightest first.
    pub fn by_clearance(&self, a: usize, b: usize) -> Ordering {
        self.clearance(a).total_cmp(&self.clearance(b))
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours[cell].iter().map(|&next| next as usize)
    }

    /// A cell nearby that can be seen from `point`, if the robot about fits there.
    pub fn seen_from(&self, point: Point, obstacles: &dyn Obstacles) -> Option<usize> {
        let distance = |cell: usize| (self.point(cell) - point).norm();
        let least = self.radius / 2.0;
        (0..self.len())
            .filter(|&cell| distance(cell) < self.grid.open_side())
            .sorted_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .find(|&cell| obstacles.is_clear([point, self.point(cell)], least))
    }
}

fn neighbours(tree: &Octree) -> Csr<u32> {
    let arcs = tree.cubes.iter().enumerate().flat_map(|(index, cube)| {
        (0..FACES.len())
            .filter(|face| cube.open_faces >> face & 1 == 1)
            .filter_map(|face| tree.beyond(cube, FACES[face]))
            .flat_map(move |other| [(index, other as u32), (other, index as u32)])
    });
    Csr::new(tree.cubes.len(), arcs)
}
