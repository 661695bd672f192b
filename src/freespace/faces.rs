//! Finds the surfaces of a building, as a ball of the robot's size would feel them.

use super::{cells::Cells, obstacles::Obstacles, patch::grow, rooms::Rooms};
use crate::{
    base::geometry::{Bounds, Point, Vector},
    map::{Surface, SurfaceIndex},
};

/// A cell is along a wall if it leaves the robot less than this many wall cubes to spare.
const ALONG_WALL: f64 = 1.5;
/// A rectangle grows by these shares of a wall cube.
const STEPS: [f64; 2] = [1.0, 0.2];
/// One that is narrower than this many wall cubes is an edge or a trifle.
const NARROWEST: f64 = 0.9;
/// A point this many wall cubes from a rectangle needs none of its own.
const COVERED: f64 = 0.75;
/// A wall must be this wide to be known for flat, and not for one facet of something round, m.
const FLAT_WIDTH: f64 = 1.2;
/// A normal with more z than this is level.
const LEVEL_Z: f64 = 0.999;

/// How closely a surface must keep to its rectangle.
struct Fit {
    /// In metres.
    distance: f64,
    /// Of the angle between their normals.
    cosine: f64,
    /// What is then said of it.
    deviation: f64,
}

const EXACT: Fit = Fit {
    distance: 0.005,
    cosine: 0.998,
    deviation: 0.0,
};
const ROUGH: Fit = Fit {
    distance: 0.05,
    cosine: 0.85,
    deviation: 0.03,
};

struct Finder<'a> {
    solids: &'a dyn Obstacles,
    bounds: Bounds,
    radius: f64,
    wall_side: f64,
    found: Vec<Surface>,
    index: SurfaceIndex,
}

/// Those that face the cells of `rooms`, within `bounds`.
pub fn faces(cells: &Cells, rooms: &Rooms, solids: &dyn Obstacles, bounds: Bounds) -> Vec<Surface> {
    let wall_side = cells.grid.side(cells.grid.wall_level);
    let reach = cells.radius + ALONG_WALL * wall_side;
    let seed = |cell| {
        let nearest = solids.nearest(cells.point(cell), reach)?;
        Some((nearest.foot(cells.point(cell)), nearest.away))
    };
    let along_walls = rooms.cells().filter(|&cell| cells.clearance(cell) < reach);
    let seeds: Vec<_> = along_walls.filter_map(seed).collect();
    let is_level = |&&(_, normal): &&(Point, Vector)| normal.z.abs() > LEVEL_Z;
    let mut finder = Finder {
        solids,
        bounds,
        radius: cells.radius,
        wall_side,
        found: Vec::new(),
        index: SurfaceIndex::default(),
    };
    finder.cover(seeds.iter().filter(|seed| !is_level(seed)), &EXACT, None);
    // Floors take fewer rectangles if those run along the walls.
    let widest = finder
        .found
        .iter()
        .max_by(|a, b| a.size[0].total_cmp(&b.size[0]));
    let heading = widest.map(|wall| wall.axes[0]);
    finder.cover(seeds.iter().filter(is_level), &EXACT, heading);
    finder.cover(seeds.iter(), &ROUGH, None);
    finder.found
}

impl Finder<'_> {
    /// Grows a rectangle from each of `seeds`, a point and its normal, that has none yet.
    fn cover<'a>(
        &mut self,
        seeds: impl Iterator<Item = &'a (Point, Vector)>,
        fit: &Fit,
        heading: Option<Vector>,
    ) {
        for &(point, normal) in seeds {
            if self.is_covered(point, normal) {
                continue;
            }
            let seed = Surface::new(point, normal, [0.0; 2]);
            let seed = heading
                .and_then(|heading| seed.along(heading))
                .unwrap_or(seed);
            let steps = STEPS.map(|share| share * self.wall_side);
            let mut surface = grow(seed, &steps, |point| self.is_on(point, normal, fit));
            let is_large = surface
                .size
                .iter()
                .all(|&side| side >= NARROWEST * self.wall_side);
            // Growing tests only a few points, and the middle is where the robot will aim.
            if is_large && self.is_on(surface.middle, normal, fit) {
                let is_narrow_wall = normal.z.abs() <= LEVEL_Z && surface.size[0] < FLAT_WIDTH;
                surface.deviation = fit.deviation;
                surface.is_curved = is_narrow_wall || fit.deviation > 0.0;
                self.index.insert(surface);
                self.found.push(surface);
            }
        }
    }

    fn is_covered(&self, point: Point, normal: Vector) -> bool {
        let mut near = self.index.within(point, COVERED * self.wall_side);
        near.any(|surface| {
            surface.normal.dot(&normal) > ROUGH.cosine
                && surface.height(point).abs() < ROUGH.distance
        })
    }

    /// Whether the robot could rest against a surface of this `normal` at `point`.
    fn is_on(&self, point: Point, normal: Vector, fit: &Fit) -> bool {
        let centre = point + normal * self.radius;
        let nearest = self.solids.nearest(centre, self.radius + fit.distance);
        self.bounds.contains(centre)
            && nearest.is_some_and(|nearest| {
                nearest.distance > self.radius - fit.distance
                    && nearest.away.dot(&normal) > fit.cosine
            })
    }
}
