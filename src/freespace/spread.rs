//! Where the nodes go: close together in tight places, and far apart in the open.

use super::{cells::Cells, rooms::Rooms};

/// Nodes are this many times the radius of the open space around them apart.
const SPACING_PER_OPENNESS: f64 = 1.2;
/// They are at least this many robot radii apart.
const LEAST_SPACING: f64 = 4.4;
/// They are at most this many of the largest cells apart, which is within the default `max_snap`.
const MOST_SPACING: f64 = 2.7;
/// A node is moved away from walls until it has this many robot radii of clearance, if it can be.
const WANTED_CLEARANCE: f64 = 2.4;
/// The corner of a room is this many radii from the middle of the ball that fills it, and a little more.
const CORNER_REACH: f64 = 1.8;

pub struct Spread<'a> {
    cells: &'a Cells,
    rooms: &'a Rooms,
    /// For each cell, the cell at the middle of a large empty ball that it is in or beside.
    balls: Vec<u32>,
}

impl<'a> Spread<'a> {
    pub fn new(cells: &'a Cells, rooms: &'a Rooms) -> Spread<'a> {
        let mut balls: Vec<u32> = (0..cells.len() as u32).collect();
        for cell in rooms.cells() {
            let is_beside = |&ball: &usize| {
                (cells.point(ball) - cells.point(cell)).norm()
                    < CORNER_REACH * cells.clearance(ball)
            };
            let ball = rooms.uphill(cells, cell).map(|next| balls[next] as usize);
            balls[cell] = ball.filter(is_beside).unwrap_or(cell) as u32;
        }
        Spread {
            cells,
            rooms,
            balls,
        }
    }

    /// How far apart the nodes are around this cell.
    pub fn spacing(&self, cell: usize) -> f64 {
        let openness = self.cells.clearance(self.balls[cell] as usize);
        (SPACING_PER_OPENNESS * openness)
            .min(MOST_SPACING * self.cells.grid.open_side())
            .max(LEAST_SPACING * self.cells.radius * self.cells.coarseness)
    }

    /// Cells for nodes, so that with the `given` ones every cell has a node within its spacing.
    pub fn keys(&self, given: &[usize]) -> Vec<usize> {
        let mut served_by = vec![None; self.cells.len()];
        for &key in given {
            self.serve(key, &mut served_by);
        }
        let mut keys = Vec::new();
        for cell in self.rooms.cells() {
            if served_by[cell].is_none() {
                let key = self.lifted(cell);
                self.serve(key, &mut served_by);
                keys.push(key);
            }
        }
        keys
    }

    fn lifted(&self, cell: usize) -> usize {
        let is_near = |next: usize| {
            (self.cells.point(next) - self.cells.point(cell)).norm() < self.spacing(cell) / 2.0
        };
        let mut lifted = cell;
        while self.cells.clearance(lifted) < WANTED_CLEARANCE * self.cells.radius
            && let Some(next) = self
                .rooms
                .uphill(self.cells, lifted)
                .filter(|&next| is_near(next))
        {
            lifted = next;
        }
        lifted
    }

    /// Marks the cells around `key`, without passing through a wall.
    fn serve(&self, key: usize, served_by: &mut [Option<u32>]) {
        let centre = self.cells.point(key);
        let spacing = self.spacing(key);
        let mut pending = vec![key];
        while let Some(cell) = pending.pop() {
            if served_by[cell] != Some(key as u32)
                && (self.cells.point(cell) - centre).norm() < spacing
            {
                served_by[cell] = Some(key as u32);
                pending.extend(self.rooms.neighbours(self.cells, cell));
            }
        }
    }
}
