//! Rooms, by watershed: a room is the space around a peak of clearance, and a door is a pass between
//! two that is much narrower than either.

use super::{cells::Cells, mending::mended_rooms};
use crate::base::graph::UnionFind;
use std::collections::BTreeMap;

const NO_ROOM: u32 = u32::MAX;
/// A pass is a door if its clearance is under this share of the lower peak's.
const NARROW: f64 = 0.7;
/// A peak counts as at most this many robot radii. More says nothing new of rooms or doors.
const HIGHEST_PEAK: f64 = 10.0;
/// The smallest room has this floor area, m², for the robot's centre, to a height of one radius.
const SMALLEST_ROOM: f64 = 6.0;

#[derive(Debug)]
pub struct Rooms {
    /// For each cell.
    room_of: Vec<u32>,
    /// The cells of all the rooms, the clearest first.
    order: Vec<u32>,
}

/// The space that drains from each peak. Basins are numbered from the highest peak down.
#[derive(Default)]
struct Basins {
    peaks: Vec<f64>,
    volumes: Vec<f64>,
    /// The greatest clearance at which two basins meet.
    passes: BTreeMap<[usize; 2], f64>,
}

impl Rooms {
    /// The volume in which a robot's centre can be in the smallest room, m³.
    pub fn smallest(radius: f64) -> f64 {
        SMALLEST_ROOM * radius
    }

    /// Divides the cells that `is_kept` takes.
    pub fn find(cells: &Cells, is_kept: impl Fn(usize) -> bool) -> Rooms {
        let mut order: Vec<u32> = (0..cells.len() as u32)
            .filter(|&cell| is_kept(cell as usize))
            .collect();
        order.sort_by(|&a, &b| cells.by_clearance(b as usize, a as usize));
        let mut rooms = Rooms {
            room_of: vec![NO_ROOM; cells.len()],
            order,
        };
        let mut merged = rooms.flood(cells).merge(cells.radius);
        for room in rooms.room_of.iter_mut().filter(|room| **room != NO_ROOM) {
            *room = merged.find(*room as usize) as u32;
        }
        rooms
    }

    /// Each cell joins the basin of its clearest neighbour so far, so passes are met highest first.
    fn flood(&mut self, cells: &Cells) -> Basins {
        let mut basins = Basins::default();
        for cell in self.order.iter().map(|&cell| cell as usize) {
            let clearance = cells.clearance(cell);
            let earlier = cells
                .neighbours(cell)
                .filter(|&next| self.room_of[next] != NO_ROOM);
            let uphill = earlier.clone().max_by(|&a, &b| cells.by_clearance(a, b));
            let basin = uphill.map_or(basins.peaks.len(), |next| self.of(next));
            if uphill.is_none() {
                basins
                    .peaks
                    .push(clearance.min(HIGHEST_PEAK * cells.radius));
                basins.volumes.push(0.0);
            }
            for other in earlier
                .map(|next| self.of(next))
                .filter(|&other| other != basin)
            {
                basins
                    .passes
                    .entry([basin.min(other), basin.max(other)])
                    .or_insert(clearance);
            }
            self.room_of[cell] = basin as u32;
            basins.volumes[basin] += cells.volume(cell);
        }
        basins
    }

    /// Parts each room into its pieces above and below this height.
    pub fn cut_at(&mut self, cells: &Cells, level: f64) {
        let is_below = |cell: usize| cells.point(cell).z < level;
        let mut pieces = UnionFind::new(cells.len());
        for cell in self.cells() {
            for next in self
                .neighbours(cells, cell)
                .filter(|&next| is_below(next) == is_below(cell))
            {
                pieces.join(cell, next);
            }
        }
        for &cell in &self.order {
            self.room_of[cell as usize] = pieces.find(cell as usize) as u32;
        }
    }

    /// Makes one room of the rooms of each pair of cells.
    pub fn join(&mut self, pairs: impl IntoIterator<Item = [usize; 2]>) {
        let mut merged = UnionFind::new(self.room_of.len());
        for [a, b] in pairs {
            merged.join(self.of(a), self.of(b));
        }
        for &cell in &self.order {
            self.room_of[cell as usize] = merged.find(self.of(cell as usize)) as u32;
        }
    }

    /// Leaves only the cells that the robot has flown through.
    pub fn keep_to_track(&mut self, cells: &Cells) {
        let track = cells.track_cells();
        self.order.retain(|&cell| track.contains(&(cell as usize)));
        self.room_of[..track.start].fill(NO_ROOM);
        // A track that only pokes into a room would pass for a door, and lead nowhere.
        let members: Vec<_> = track.clone().map(|cell| (self.of(cell), false)).collect();
        let steps = |cell: usize| {
            let on_track = cells
                .neighbours(cell)
                .filter(move |&next| (track.start..cell).contains(&next));
            on_track.map(move |next| [cell - track.start, next - track.start])
        };
        let steps: Vec<_> = track.clone().flat_map(steps).collect();
        for (cell, room) in track.zip(mended_rooms(&members, &steps, 0)) {
            self.room_of[cell] = room.map_or(NO_ROOM, |room| room as u32);
        }
    }

    pub fn has(&self, cell: usize) -> bool {
        self.room_of[cell] != NO_ROOM
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The cells of all the rooms, the clearest first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order.iter().map(|&cell| cell as usize)
    }

    pub fn of(&self, cell: usize) -> usize {
        self.room_of[cell] as usize
    }

    /// Those in the same room.
    pub fn neighbours(&self, cells: &Cells, cell: usize) -> impl Iterator<Item = usize> {
        cells
            .neighbours(cell)
            .filter(move |&next| self.room_of[next] == self.room_of[cell])
    }

    /// The clearest neighbour in the same room, if that is clearer.
    pub fn uphill(&self, cells: &Cells, cell: usize) -> Option<usize> {
        self.neighbours(cells, cell)
            .filter(|&next| cells.clearance(next) > cells.clearance(cell))
            .max_by(|&a, &b| cells.by_clearance(a, b))
    }
}

impl Basins {
    /// Joins basins whose pass is no door, and then those too small to be rooms.
    fn merge(mut self, radius: f64) -> UnionFind {
        let mut passes: Vec<_> = self.passes.into_iter().collect();
        passes.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A set's least member has its peak.
        let mut rooms = UnionFind::new(self.peaks.len());
        for by_size in [false, true] {
            for &(basins, height) in &passes {
                let [a, b] = basins.map(|basin| rooms.find(basin));
                let is_one_room = if by_size {
                    self.volumes[a].min(self.volumes[b]) < Rooms::smallest(radius)
                } else {
                    height > NARROW * self.peaks[a.max(b)]
                };
                if is_one_room && rooms.join(a, b) {
                    self.volumes[a.min(b)] += self.volumes[a.max(b)];
                }
            }
        }
        rooms
    }
}
