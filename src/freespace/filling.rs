//! Fills free space with cubes: large ones in the open, smaller ones along walls, and the smallest
//! down the middle of narrow places. So the work grows with the area of the walls, not with the volume.
//!
//! No way with the grid's assured clearance is lost, for three reasons. Every cube that such a way
//! crosses gets a point, wherever in it the room is. Two cubes are split if the way could cross their
//! shared face, and their points do not see each other. The points of two of the finest cubes are so
//! close that they always do.

use super::{
    grid::{Cube, FACES, Face, Grid, MOST_CUBES},
    narrows::is_faced,
    obstacles::{Enclosure, Nearest, Obstacles},
    octree::{Leaf, Octree},
    roomy::{pushed, roomy_point},
};
use crate::base::{geometry::Vector, parallel};
use std::collections::BTreeMap;

/// A place is narrow if it leaves the robot less than this many wall cubes to either side.
const NARROW_SIDES: f64 = 1.4;
/// Fine cubes spread this many of the finest sides out of a narrow place, so that its mouth is not lost in a large cube.
const SPREADING_ROUNDS: usize = 4;
/// So many cubes are judged at once, on every core.
const BATCH: usize = 1 << 16;

enum Verdict {
    Blocked,
    Free(Cube),
    Split,
}

struct Filler<'a> {
    space: &'a Enclosure<'a>,
    grid: Grid,
    tree: Octree,
}

/// None if it takes too many cubes. `progress` is told the share that is done.
pub fn fill(space: &Enclosure, grid: Grid, progress: &dyn Fn(f64)) -> Option<Octree> {
    let mut filler = Filler {
        space,
        grid,
        tree: Octree::new(grid),
    };
    filler.settle(vec![(0, grid.root())], progress)?;
    for _ in 0..SPREADING_ROUNDS >> grid.least_level {
        let coarse = filler.coarse_neighbours();
        filler.refine(coarse)?;
    }
    let mut first_new = 0;
    while first_new < filler.tree.cubes.len() {
        let parted = filler.join_neighbours(first_new);
        first_new = filler.tree.cubes.len();
        filler.refine(parted)?;
    }
    filler.tree.tidy();
    Some(filler.tree)
}

impl Filler<'_> {
    /// Keeps, drops or splits each cube of `pending`.
    fn settle(&mut self, mut pending: Vec<Leaf>, progress: &dyn Fn(f64)) -> Option<()> {
        let volume = self.space.bounds.size().product();
        let mut volume_done = 0.0;
        while !pending.is_empty() {
            let batch = pending.split_off(pending.len().saturating_sub(BATCH));
            let verdicts = parallel::map(batch.len(), &batch, |(_, cube)| self.judge(cube));
            for ((slot, cube), verdict) in batch.into_iter().zip(verdicts) {
                match verdict {
                    Verdict::Blocked => {}
                    Verdict::Free(free) => self.tree.set_free((slot, free)),
                    Verdict::Split => {
                        pending.extend(self.tree.split((slot, cube)));
                        continue;
                    }
                }
                volume_done += self.volume_within(&cube);
            }
            // Blocked cubes cost time too, and are about as many.
            if self.tree.slot_count() > 2 * MOST_CUBES {
                return None;
            }
            progress(volume_done / volume);
        }
        Some(())
    }

    fn refine(&mut self, leaves: BTreeMap<usize, Cube>) -> Option<()> {
        let children = leaves.into_iter().flat_map(|leaf| self.tree.split(leaf));
        let children = children.collect();
        self.settle(children, &|_| {})
    }

    fn judge(&self, cube: &Cube) -> Verdict {
        let Filler { space, grid, .. } = self;
        let interior = space.interior;
        let is_rock = interior.is_some_and(|interior| !interior.may_reach(grid.bounds(cube)));
        if is_rock || self.volume_within(cube) == 0.0 {
            return Verdict::Blocked;
        }
        let nearest = space.nearest(grid.middle(cube), grid.reach());
        if self.must_split(cube, nearest) {
            return Verdict::Split;
        }
        let clearance = nearest.map_or(grid.reach(), |nearest| nearest.distance);
        let centred = (clearance >= grid.needed).then_some(Cube {
            clearance: clearance as f32,
            ..*cube
        });
        let free = self.off_centre(cube, clearance).or(centred);
        free.filter(|free| space.holds(grid.point(free)))
            .map_or(Verdict::Blocked, Verdict::Free)
    }

    /// `cube` with its point moved to where there is room, if the `clearance` of its middle is too little.
    fn off_centre(&self, cube: &Cube, clearance: f64) -> Option<Cube> {
        let Filler { space, grid, .. } = *self;
        let assured = grid.assured?;
        // A larger cube can still be split, should its middle turn out to be too tight.
        let enough = if cube.level == 0 {
            assured
        } else {
            grid.needed
        };
        if clearance >= enough || clearance + grid.half_diagonal(cube.level) < assured {
            return None;
        }
        let bounds = grid.bounds(cube);
        let measured = |point| {
            let mut moved = *cube;
            moved.offset = grid.offset_to(cube, point);
            let nearest = space.nearest(grid.point(&moved), grid.reach())?;
            moved.clearance = nearest.distance as f32;
            Some((moved, nearest.away))
        };
        let (tight, away) = measured(roomy_point(space, bounds, assured)?)?;
        // A point further from the wall sees further round its edges.
        let further = pushed(grid.point(&tight), away, bounds.size().x / 2.0, bounds);
        let roomier = measured(further).filter(|(moved, _)| moved.clearance > tight.clearance);
        Some(roomier.map_or(tight, |(moved, _)| moved))
    }

    fn must_split(&self, cube: &Cube, nearest: Option<Nearest>) -> bool {
        let grid = &self.grid;
        let Some(nearest) = nearest else {
            return cube.level > grid.open_level;
        };
        let most_clearance = nearest.distance + grid.half_diagonal(cube.level);
        if cube.level <= grid.least_level || most_clearance < grid.needed {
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
                && is_faced(
                    self.space,
                    grid.middle(cube),
                    nearest,
                    most_clearance.min(narrow),
                )
    }

    /// The cubes that are partly free, and are beside a smaller one that is close to a wall.
    fn coarse_neighbours(&self) -> BTreeMap<usize, Cube> {
        let grid = &self.grid;
        let is_fine = |cube: &&Cube| {
            cube.level < grid.wall_level && cube.clearance > 0.0 && cube.is_centred()
        };
        let mut found = BTreeMap::new();
        for cube in self.tree.cubes.iter().filter(is_fine) {
            let beside = FACES
                .into_iter()
                .filter_map(|face| self.tree.leaf_beyond(cube, face));
            found.extend(beside.filter(|(_, other)| other.level > cube.level));
        }
        found.retain(|_, cube| {
            let clearance = self.space.clearance(grid.middle(cube), grid.reach());
            (clearance - grid.needed).abs() < grid.half_diagonal(cube.level)
        });
        found
    }

    fn volume_within(&self, cube: &Cube) -> f64 {
        let bounds = self.grid.bounds(cube);
        let overlap = bounds.max.inf(&self.space.bounds.max) - bounds.min;
        overlap.sup(&Vector::zeros()).product()
    }

    /// Opens the faces that the robot can pass, for the pairs of which a cube is `first_new` or later.
    /// Gives the cubes that must be split, since a way may lead between them that their points do not show.
    fn join_neighbours(&mut self, first_new: usize) -> BTreeMap<usize, Cube> {
        let count = self.tree.cubes.len();
        let judged = parallel::map(count, 0..count, |index| self.judge_faces(index, first_new));
        let mut parted = BTreeMap::new();
        for (index, [open, doubtful]) in judged.into_iter().enumerate() {
            self.tree.cubes[index].open_faces = open;
            let cube = &self.tree.cubes[index];
            for face in (0..FACES.len()).filter(|face| doubtful >> face & 1 == 1) {
                let pair = [
                    self.tree.leaf_of(cube),
                    self.tree.leaf_beyond(cube, FACES[face]),
                ];
                parted.extend(
                    pair.into_iter()
                        .flatten()
                        .filter(|(_, cube)| cube.level > 0),
                );
            }
        }
        parted
    }

    /// The faces of a cube that are open, and those that are in doubt, each as a bit.
    fn judge_faces(&self, index: usize, first_new: usize) -> [u8; 2] {
        let cube = &self.tree.cubes[index];
        let mut open = cube.open_faces;
        let mut doubtful = 0;
        // A new cube comes of splitting, so none is as large as the largest.
        let is_settled = index < first_new && cube.level == self.grid.open_level;
        if is_settled || cube.clearance == 0.0 {
            return [open, doubtful];
        }
        for (bit, face) in FACES.into_iter().enumerate() {
            let beyond = self.tree.beyond(cube, face);
            let Some(other) = beyond.filter(|&other| other.max(index) >= first_new) else {
                continue;
            };
            let other = &self.tree.cubes[other];
            open &= !(1 << bit);
            // Each pair is judged once: from the smaller cube, or else from the lower.
            let (_, sign) = face;
            if sign < 0 && other.level == cube.level {
                continue;
            }
            if self.is_passable([cube, other]) {
                open |= 1 << bit;
            } else if other.level > 0 && self.has_room_on(cube, face) {
                doubtful |= 1 << bit;
            }
        }
        [open, doubtful]
    }

    fn is_passable(&self, cubes: [&Cube; 2]) -> bool {
        let needed = self.grid.needed;
        let ends = cubes.map(|cube| self.grid.point(cube));
        // The empty ball round each point vouches for this much of the way.
        let vouched = |cube: &Cube| (f64::from(cube.clearance).powi(2) - needed.powi(2)).sqrt();
        vouched(cubes[0]) + vouched(cubes[1]) >= (ends[1] - ends[0]).norm()
            || self.space.is_clear(ends, needed)
    }

    /// Whether some point of a face has the assured clearance.
    fn has_room_on(&self, cube: &Cube, (axis, sign): Face) -> bool {
        let mut face = self.grid.bounds(cube);
        if sign > 0 {
            face.min[axis] = face.max[axis];
        } else {
            face.max[axis] = face.min[axis];
        }
        let assured = self.grid.assured;
        assured.is_some_and(|assured| roomy_point(self.space, face, assured).is_some())
    }
}
