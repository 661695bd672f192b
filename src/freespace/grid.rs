//! The sizes of the cubes that fill free space, and where they stand.

use super::obstacles::Enclosure;
use crate::base::geometry::{Bounds, Point, Vector};

/// The side of the finest cubes, in robot radii, and the most that it is, m.
const FINEST_RADII: f64 = 0.4;
const COARSEST_FINEST: f64 = 0.1;
/// Cubes along a wall have a side of at most this many robot radii.
const WALL_RADII: f64 = 1.7;
/// Cubes in the open have a side of at most this, m, unless those along walls are larger.
const OPEN_SIDE: f64 = 1.7;
/// Clearance is measured up to this many of the largest cubes.
const REACH_SIDES: f64 = 3.0;
/// Each cube costs about 100 bytes on the way to a map.
pub const MOST_CUBES: usize = 10_000_000;
/// A cube's middle is counted in a `u32`.
const MOST_LEVELS: u8 = 28;
/// Saving a map rounds its points to the millimetre, so a cube needs this much room to spare, m.
const SPARE_ROOM: f64 = 0.003;

/// A face of a cube, as an axis and a sign.
pub type Face = (usize, i32);
pub const FACES: [Face; 6] = [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)];

/// An opening is always found if it leaves the robot this much to spare all round, m.
const SURE_SPARE: f64 = 0.03;
/// A cube's offset counts this many steps from its middle to a face.
const OFFSET_STEPS: f64 = i8::MAX as f64;

/// Which gaps between obstacles the cells must lead through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gaps {
    /// Every one that the robot fits through, for obstacles that are exact.
    All,
    /// Those that the middles of the second finest cubes fall in, for obstacles that are partly guessed.
    Wide,
}

/// A cube with a point at which the robot fits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cube {
    /// From the tree's low corner, in halves of the finest side.
    pub middle: [u32; 3],
    /// Its side is the finest, doubled this many times.
    pub level: u8,
    /// From its middle to its point, which is moved only if the middle is too near a wall.
    pub offset: [i8; 3],
    /// At its point.
    pub clearance: f32,
    /// A bit for each of [`FACES`] through which it is joined to a cube that is as large or larger.
    pub open_faces: u8,
}

impl Cube {
    pub fn is_centred(&self) -> bool {
        self.offset == [0; 3]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    origin: Point,
    pub finest: f64,
    /// The clearance that a cube's point needs.
    pub needed: f64,
    /// No way with this clearance may be lost.
    pub assured: Option<f64>,
    /// No cube is split below this level.
    pub least_level: u8,
    pub wall_level: u8,
    pub open_level: u8,
    pub root_level: u8,
}

impl Grid {
    /// `coarseness` multiplies every size. None if the space is far too large even so.
    pub fn new(space: &Enclosure, radius: f64, gaps: Gaps, coarseness: f64) -> Option<Grid> {
        let finest = (FINEST_RADII * radius).min(COARSEST_FINEST);
        let level_within = |side: f64| (side / finest).log2().floor() as u8;
        let wall_level = level_within(WALL_RADII * radius);
        let extent = space.bounds.max - space.bounds.min;
        let grid = Grid {
            origin: space.bounds.min,
            finest: finest * coarseness,
            needed: radius + SPARE_ROOM,
            assured: (gaps == Gaps::All).then_some(radius + SURE_SPARE),
            least_level: u8::from(gaps == Gaps::Wide),
            wall_level,
            open_level: level_within(OPEN_SIDE).max(wall_level),
            root_level: level_within(extent.max() / coarseness).saturating_add(1),
        };
        let fewest_cubes = extent
            .map(|side| (side / grid.open_side()).ceil())
            .product();
        (grid.root_level <= MOST_LEVELS && fewest_cubes < MOST_CUBES as f64).then_some(grid)
    }

    /// The one cube that holds all the others.
    pub fn root(&self) -> Cube {
        Cube {
            middle: [1 << self.root_level; 3],
            level: self.root_level,
            ..Cube::default()
        }
    }

    pub fn side(&self, level: u8) -> f64 {
        self.finest * f64::from(1_u32 << level)
    }

    pub fn half_diagonal(&self, level: u8) -> f64 {
        self.side(level) * 3_f64.sqrt() / 2.0
    }

    /// Of the largest cubes.
    pub fn open_side(&self) -> f64 {
        self.side(self.open_level)
    }

    /// No clearance is known beyond this.
    pub fn reach(&self) -> f64 {
        REACH_SIDES * self.open_side()
    }

    pub fn middle(&self, cube: &Cube) -> Point {
        self.origin + Vector::from(cube.middle.map(f64::from)) * (self.finest / 2.0)
    }

    pub fn bounds(&self, cube: &Cube) -> Bounds {
        Bounds::cube(self.middle(cube), self.side(cube.level) / 2.0)
    }

    pub fn point(&self, cube: &Cube) -> Point {
        self.middle(cube) + Vector::from(cube.offset.map(f64::from)) * self.offset_step(cube)
    }

    /// The offset that brings a cube's point nearest to `point`.
    pub fn offset_to(&self, cube: &Cube, point: Point) -> [i8; 3] {
        let steps = (point - self.middle(cube)) / self.offset_step(cube);
        steps.map(|count| count.round() as i8).into()
    }

    fn offset_step(&self, cube: &Cube) -> f64 {
        self.side(cube.level) / 2.0 / OFFSET_STEPS
    }

    /// Where `point` is, counted as a cube's middle is. None below the tree's low corner.
    pub fn place_of(&self, point: Point) -> Option<[u32; 3]> {
        let halves = (point - self.origin) / (self.finest / 2.0);
        (halves.min() >= 0.0).then(|| halves.map(|count| count as u32).into())
    }
}
