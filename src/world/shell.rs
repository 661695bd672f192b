//! Tells the inside of a sewer, a tank or a mine from the rock round it, which such models leave empty.

use super::{extent::THICKEST_FLOOR, scene::World, solid::Solid};
use crate::{
    base::geometry::{Bounds, Point, Vector, evenly_spread, turned},
    freespace::{Interior, Obstacles},
};
use std::{f64::consts::TAU, sync::LazyLock};

/// So many level rays are cast from a point. They are turned a little, to miss the seams of square models, rad.
const LEVEL_RAYS: usize = 12;
const FIRST_RAY: f64 = 0.1234;
/// A crack in a floor is bridged by looking this many robot radii to each side.
const CRACK: f64 = 0.5;
/// A place with no floor is inside only if it has walls this near on every side, m.
const WIDEST_SHAFT: f64 = 3.0;

/// The survey tries at most so many vertical lines, and stops once so many have met a solid.
const MOST_LINES: usize = 300_000;
const ENOUGH_LINES: usize = 1500;
/// The space over a floor is judged at this share of its height. Low fences make no inside of an open site.
const UNDER_A_ROOF: f64 = 0.5;
const UNDER_THE_SKY: f64 = 0.8;
/// A low hollow with no wall within this distance is the inside of a slab, m.
const SLAB_WIDTH: f64 = 3.0;
/// A solid this near to an inside is one of its walls, m.
const THICKEST_WALL: f64 = 1.0;
/// A world is a shell if this share of its solids' plan belongs to an inside, and an open site below the second.
const SURELY_SHELL: f64 = 0.8;
const SURELY_OPEN: f64 = 0.5;
/// An inside is only the space over some loose object, if this share of the level rays leave it within a few steps.
const LEAKY: f64 = 0.35;
/// In metres, and how many.
const LEAK_STEP: f64 = 0.5;
const LEAK_STEPS: u32 = 8;
/// This share of an inside may see out through mere cracks.
const CRACKS: f64 = 0.01;

/// What lies round the solids of a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    Air,
    Rock { has_mouths: bool },
    Unclear,
}

/// A point is inside if it has a floor and walls on most sides, or a roof and walls all round. That ends at the plane of a mouth.
pub struct Shell<'a> {
    world: &'a World,
    /// Round all the solids.
    extent: Bounds,
    /// The robot's.
    radius: f64,
}

/// A point of the inside that the survey found.
struct Sample {
    point: Point,
    has_roof: bool,
}

fn level_rays() -> impl Iterator<Item = Vector> {
    static RAYS: LazyLock<[Vector; LEVEL_RAYS]> = LazyLock::new(|| {
        // Steps of five twelfths of a turn spread the first few rays all round.
        let yaw = |index: usize| FIRST_RAY + TAU * (5 * index) as f64 / LEVEL_RAYS as f64;
        std::array::from_fn(|index| turned(Vector::x(), yaw(index)))
    });
    RAYS.into_iter()
}

/// `point`, and four more at this distance round it.
fn round_about(point: Point, distance: f64) -> [Point; 5] {
    let [x, y] = [Vector::x(), Vector::y()].map(|axis| axis * distance);
    [point, point + x, point - x, point + y, point - y]
}

impl<'a> Shell<'a> {
    /// None if the world has nothing but planes.
    pub fn new(world: &'a World, radius: f64) -> Option<Shell<'a>> {
        let corners = world.solids().flat_map(Solid::corners);
        Some(Shell {
            world,
            extent: Bounds::around(corners)?,
            radius,
        })
    }

    /// Surveys the world along vertical lines. The map would reach up to `top`.
    pub fn surroundings(&self, top: f64) -> Surroundings {
        let size = self.extent.size();
        let line = |[x, y]: [f64; 2]| self.extent.min + Vector::new(x * size.x, y * size.y, 0.0);
        let lines = evenly_spread().take(MOST_LINES).map(line);
        let lines = lines.filter(|&line| self.floors(line).next().is_some());
        let lines: Vec<_> = lines.take(ENOUGH_LINES).collect();
        let sample_near = |&line: &Point| {
            let mut around = round_about(line, THICKEST_WALL).into_iter();
            around.find_map(|line| self.sample_on(line, top))
        };
        let samples: Vec<_> = lines.iter().filter_map(sample_near).collect();
        let share = samples.len() as f64 / lines.len().max(1) as f64;
        let roofed = samples.iter().filter(|sample| sample.has_roof).count();
        let is_flown_over = 2 * roofed < samples.len() && top > self.extent.max.z + self.radius;
        let points = samples.iter().map(|sample| sample.point);
        if share < SURELY_OPEN || is_flown_over || self.is_leaky(points.clone()) {
            return Surroundings::Air;
        } else if share < SURELY_SHELL {
            return Surroundings::Unclear;
        }
        let sees_out = |&point: &Point| level_rays().any(|ray| !self.meets(point, ray, f64::MAX));
        Surroundings::Rock {
            has_mouths: points.filter(sees_out).count() as f64 > CRACKS * samples.len() as f64,
        }
    }

    /// Whether the inside round these of its points is bounded more by open air than by walls.
    pub fn is_leaky(&self, points: impl Iterator<Item = Point>) -> bool {
        let mut rays = 0.0;
        let mut leaks = 0.0;
        for (point, ray) in points.zip(std::iter::repeat_with(level_rays).flatten()) {
            let distances = (1..=LEAK_STEPS).map(|step| f64::from(step) * LEAK_STEP);
            let mut open = distances.take_while(|&distance| !self.meets(point, ray, distance));
            rays += 1.0;
            leaks += f64::from(open.any(|distance| !self.holds(point + ray * distance)));
        }
        leaks > LEAKY * rays
    }

    /// The heights at which the vertical line through `point` meets solids from above.
    fn floors(&self, point: Point) -> impl Iterator<Item = f64> {
        let sky = Point::new(point.x, point.y, self.extent.max.z + self.radius);
        let depths = self.world.hits(sky, -Vector::z(), f64::MAX);
        depths.map(move |depth| sky.z - depth)
    }

    /// A point of the inside on the vertical line through `line`, below `top`.
    fn sample_on(&self, line: Point, top: f64) -> Option<Sample> {
        let mut floors: Vec<_> = self.floors(line).collect();
        floors.sort_by(f64::total_cmp);
        let roofs = floors.iter().skip(1).map(Some).chain([None]);
        floors.iter().zip(roofs).find_map(|(floor, roof)| {
            let height = roof.unwrap_or(&top.min(self.extent.max.z)) - floor;
            let share = roof.map_or(UNDER_THE_SKY, |_| UNDER_A_ROOF);
            let point = Point::new(line.x, line.y, floor + share * height);
            let is_slab = || {
                height < THICKEST_FLOOR
                    && !level_rays().any(|ray| self.meets(point, ray, SLAB_WIDTH))
            };
            let is_inside = height > 2.0 * self.radius
                && self.world.clearance(point, self.radius) > 0.0
                && self.holds(point)
                && !is_slab();
            is_inside.then_some(Sample {
                point,
                has_roof: roof.is_some(),
            })
        })
    }

    fn meets(&self, from: Point, direction: Vector, reach: f64) -> bool {
        self.world.hits(from, direction, reach).next().is_some()
    }
}

impl Interior for Shell<'_> {
    fn holds(&self, point: Point) -> bool {
        let mut walls = level_rays().filter(|&ray| self.meets(point, ray, f64::MAX));
        self.spans(point) && walls.nth(LEVEL_RAYS / 2).is_some()
    }

    fn spans(&self, point: Point) -> bool {
        let lines = round_about(point, CRACK * self.radius);
        let meets_along = |way| lines.iter().any(|&line| self.meets(line, way, f64::MAX));
        let is_in_shaft = || level_rays().all(|ray| self.meets(point, ray, WIDEST_SHAFT));
        meets_along(-Vector::z()) || meets_along(Vector::z()) && is_in_shaft()
    }

    fn may_reach(&self, bounds: Bounds) -> bool {
        let mut column = bounds.grown(CRACK * self.radius);
        column.min.z = self.extent.min.z;
        column.max.z = self.extent.max.z;
        self.world.may_fill(column)
    }
}
