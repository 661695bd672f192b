//! Where the wanderer has been, so that it can slant its legs toward where it has not.

use crate::base::geometry::{Point, Vector};
use rustc_hash::FxHashMap;

/// The side of a cell, in robot radii.
const CELL: f64 = 4.0;
/// A direction is judged by this many cells along it.
const LOOKAHEAD: u32 = 5;
/// The odds against getting into a cell grow by this much with each bump on the way there.
const ODDS_PER_BUMP: f64 = 2.0;
/// All is forgotten at this many cells, which bounds the memory.
const MOST_CELLS: usize = 100_000;

type Cell = [i64; 3];

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    entries: u32,
    bumps: u32,
}

#[derive(Debug, Default)]
pub struct Footprints {
    cells: FxHashMap<Cell, Tally>,
    last_cell: Option<Cell>,
}

impl Footprints {
    pub fn visit(&mut self, position: Point, radius: f64) {
        if self.cells.len() >= MOST_CELLS {
            self.cells.clear();
        }
        let cell = cell_of(position, radius);
        if self.last_cell.replace(cell) != Some(cell) {
            self.cells.entry(cell).or_default().entries += 1;
        }
    }

    /// The robot at `position` was stopped in the direction `toward`.
    pub fn note_bump(&mut self, position: Point, toward: Vector, radius: f64) {
        let behind = cell_of(position + toward * CELL * radius, radius);
        self.cells.entry(behind).or_default().bumps += 1;
    }

    /// How much new space a leg from `position` along the unit vector `direction` can expect.
    pub fn promise(&self, position: Point, direction: Vector, radius: f64) -> f64 {
        let mut chance_of_reaching = 1.0;
        let mut promise = 0.0;
        for step in 1..=LOOKAHEAD {
            let point = position + direction * f64::from(step) * CELL * radius;
            let cell = self.cells.get(&cell_of(point, radius));
            let Tally { entries, bumps } = cell.copied().unwrap_or_default();
            if entries == 0 {
                chance_of_reaching /= 1.0 + ODDS_PER_BUMP * f64::from(bumps);
            }
            promise += chance_of_reaching / f64::from(1 + entries).powi(2);
        }
        promise
    }
}

fn cell_of(point: Point, radius: f64) -> Cell {
    (point / (CELL * radius))
        .coords
        .map(|x| x.floor() as i64)
        .into()
}
