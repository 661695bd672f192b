//! Finds the surfaces of a building, as a ball of the robot's size would feel them.
//!
//! Large rectangles grow from the cells along the walls. Then the solids themselves are sampled,
//! and smaller rectangles fill what those left bare. Last, a far smaller ball finds the *cramped* rest.

use super::{
    cells::Cells,
    obstacles::Obstacles,
    patch::{grow, grow_up_to},
    rooms::Rooms,
};
use crate::{
    base::geometry::{Bounds, Point, Vector, evenly_spread, unit},
    map::{Surface, SurfaceIndex},
};
use rustc_hash::FxHashSet;

/// A cell is along a wall if it leaves the robot less than this many wall cubes to spare.
const ALONG_WALL: f64 = 1.5;
/// A rectangle grows by these shares of a wall cube.
const STEPS: [f64; 3] = [1.0, 0.2, 0.04];
/// One that is narrower than this many wall cubes is an edge or a trifle.
const NARROWEST: f64 = 0.9;
/// A point this many wall cubes from a rectangle needs none of its own.
const COVERED: f64 = 0.75;
/// A seed that grows no rectangle stands for those in its box of a lattice, whose side is this many wall cubes.
const FAILURE_REACH: f64 = 1.0;
/// A wall must be this wide to be known for flat, and not for one facet of something round, m.
const FLAT_WIDTH: f64 = 1.2;
/// A normal with more z than this is level.
const LEVEL_Z: f64 = 0.999;

/// The solids are sampled at about so many points, but within these densities, per m².
const SAMPLES: f64 = 300_000.0;
const DENSITIES: [f64; 2] = [6.0, 400.0];
/// A sample is bare if no rectangle is this near, m.
const BARE: f64 = 0.05;
/// A filling rectangle first grows evenly, in steps of this many wall cubes, so that it becomes no sliver.
const EVEN_STEP: f64 = 0.12;
/// The cell of a robot that touches a wall is looked for these many wall cubes further from it.
const STANDOFFS: [f64; 2] = [0.1, 0.5];

/// The radius of the ball that finds cramped walls, m, and its share of the samples.
const SMALL_BALL: f64 = 0.06;
const CRAMPED_SAMPLES: f64 = 0.3;
/// A cramped wall is looked at from these many robot radii away.
const LOOKING_RADII: [f64; 2] = [1.5, 3.0];

/// How closely a surface must keep to its rectangle.
struct Fit {
    /// In metres.
    distance: f64,
    /// Of the angle between their normals.
    cosine: f64,
    /// What is then said of it.
    deviation: f64,
}

impl Fit {
    fn of(&self, surface: Surface) -> Surface {
        Surface {
            deviation: self.deviation,
            is_curved: self.deviation > 0.0,
            ..surface
        }
    }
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

/// Those that face the cells of `rooms`, within `bounds`: first those that the robot can touch, and then the cramped ones.
/// `triangles` are the surface of the `solids`.
pub fn faces(
    cells: &Cells,
    rooms: &Rooms,
    solids: &dyn Obstacles,
    triangles: &[[Point; 3]],
    bounds: Bounds,
) -> [Vec<Surface>; 2] {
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
    let is_reached = |seed: &Surface| {
        let standing = |standoff| seed.middle + seed.normal * (cells.radius + standoff * wall_side);
        STANDOFFS.map(standing).into_iter().any(|centre| {
            let cell = cells.at(centre).filter(|&cell| rooms.has(cell));
            cell.is_some_and(|cell| (cells.point(cell) - seed.middle).dot(&seed.normal) > 0.0)
        })
    };
    for seed in samples(triangles, 1.0).filter(is_reached) {
        finder.fill(seed);
    }
    let touchable = std::mem::take(&mut finder.found);
    finder.radius = SMALL_BALL;
    for seed in samples(triangles, CRAMPED_SAMPLES) {
        if finder.is_bare(&seed) && is_in_sight(&seed, cells, rooms, solids) {
            finder.fill(seed);
        }
    }
    [touchable, finder.found]
}

/// Whether a cell of some room sees the wall at `seed`, squarely or on the slant.
fn is_in_sight(seed: &Surface, cells: &Cells, rooms: &Rooms, solids: &dyn Obstacles) -> bool {
    let from = seed.middle + seed.normal * SMALL_BALL;
    let [along, across] = seed.axes;
    let slants = [Vector::zeros(), along, -along, across, -across];
    let mut places = LOOKING_RADII
        .into_iter()
        .flat_map(|radii| slants.map(|slant| from + (seed.normal + slant) * radii * cells.radius));
    places.any(|place| {
        let cell = cells.at(place).filter(|&cell| rooms.has(cell));
        cell.is_some_and(|cell| solids.is_clear([from, cells.point(cell)], SMALL_BALL / 2.0))
    })
}

/// Points spread evenly over both sides of `triangles`, each as a rectangle of no size. `share` thins them.
pub fn samples(triangles: &[[Point; 3]], share: f64) -> impl Iterator<Item = Surface> {
    let area_vector = |[a, b, c]: &[Point; 3]| (b - a).cross(&(c - a)) / 2.0;
    let area: f64 = triangles
        .iter()
        .map(|corners| area_vector(corners).norm())
        .sum();
    let density = share * (SAMPLES / area).clamp(DENSITIES[0], DENSITIES[1]);
    let mut due = 0.0;
    triangles
        .iter()
        .flat_map(move |corners @ &[a, b, c]| {
            due += density * area_vector(corners).norm();
            let count = due as usize;
            due -= count as f64;
            let normal = unit(area_vector(corners)).unwrap_or_else(Vector::z);
            // Of half a rectangle, the edge of middle length is the long side.
            let mut edges = [b - a, c - b, a - c];
            edges.sort_by(|a, b| a.norm().total_cmp(&b.norm()));
            evenly_spread().take(count).flat_map(move |[u, v]| {
                let [u, v] = if u + v > 1.0 {
                    [1.0 - u, 1.0 - v]
                } else {
                    [u, v]
                };
                let point = a + (b - a) * u + (c - a) * v;
                [normal, -normal]
                    .map(|normal| Surface::new(point, normal, [0.0; 2]).along(edges[1]))
            })
        })
        .flatten()
}

impl Finder<'_> {
    /// Grows a rectangle from each of `seeds`, a point and its normal, that has none yet.
    fn cover<'a>(
        &mut self,
        seeds: impl Iterator<Item = &'a (Point, Vector)>,
        fit: &Fit,
        heading: Option<Vector>,
    ) {
        // On rough rock nearly every seed fails, and so would its neighbours that face the same way.
        let mut failures = FxHashSet::default();
        for &(point, normal) in seeds {
            let place =
                point.map(|value| (value / (FAILURE_REACH * self.wall_side)).floor() as i32);
            let facing = normal.map(|part| (part / fit.cosine.acos()).round() as i8);
            if failures.contains(&(place, facing))
                || self.is_covered(point, normal, COVERED * self.wall_side)
            {
                continue;
            }
            let seed = Surface::new(point, normal, [0.0; 2]);
            let seed = heading
                .and_then(|heading| seed.along(heading))
                .unwrap_or(seed);
            let steps = STEPS.map(|share| share * self.wall_side);
            let surface = grow(seed, &steps, |point| self.is_on(point, normal, fit));
            let is_large = surface
                .size
                .iter()
                .all(|&side| side >= NARROWEST * self.wall_side);
            // Growing tests only a few points, and the middle is where the robot will aim.
            if is_large && self.is_on(surface.middle, normal, fit) {
                let is_facet = normal.z.abs() <= LEVEL_Z && surface.size[0] < FLAT_WIDTH;
                let mut surface = fit.of(surface);
                surface.is_curved |= is_facet;
                self.add(surface);
            } else {
                failures.insert((place, facing));
            }
        }
    }

    /// Whether the ball can touch the wall at `seed`, and no rectangle is there.
    fn is_bare(&self, &Surface { middle, normal, .. }: &Surface) -> bool {
        !self.is_covered(middle, normal, BARE) && self.is_on(middle, normal, &EXACT)
    }

    /// Grows a rectangle of any size from `seed`, if that is bare.
    fn fill(&mut self, seed: Surface) {
        let normal = seed.normal;
        if !self.is_bare(&seed) {
            return;
        }
        let grown = |fit: &Fit| {
            // A ball still rests on an edge when the rectangle has run well past it.
            let is_on = |point: Point| {
                self.is_on(point, normal, fit) && self.solids.nearest(point, fit.distance).is_some()
            };
            let even = grow_up_to(seed, &[EVEN_STEP * self.wall_side], self.wall_side, is_on);
            grow(even, &STEPS.map(|share| share * self.wall_side), is_on)
        };
        let exact = grown(&EXACT);
        let rough = grown(&ROUGH);
        // On a flat face, the rough fit only adds a fringe.
        let fringe = 2.0 * (ROUGH.distance + EXACT.distance);
        let is_flat = (0..2).all(|side| rough.size[side] <= exact.size[side] + fringe);
        if is_flat && exact.size.iter().all(|&side| side > 0.0) {
            self.add(exact);
        } else if rough.size.iter().all(|&side| side > 0.0) {
            self.add(ROUGH.of(rough));
        }
    }

    fn add(&mut self, surface: Surface) {
        self.index.insert(surface);
        self.found.push(surface);
    }

    fn is_covered(&self, point: Point, normal: Vector, reach: f64) -> bool {
        let mut near = self.index.within(point, reach);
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
