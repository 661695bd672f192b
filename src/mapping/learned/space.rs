//! The space that is probably free: inside the lanes that were flown, and clear of all that was felt.

use super::{evidence::Evidence, facets::Facets, far_faces::far_faces, unknown::UnknownSpace};
use crate::{
    base::{
        geometry::{Point, Vector, turned},
        parallel,
        point_index::PointIndex,
    },
    freespace::{Nearest, Obstacles},
    mapping::trail::Trail,
};
use std::ops::Range;

/// Along a way, the clearance is measured to this much more than is asked, m. Looking further costs more than it saves.
const LOOK_BEYOND: f64 = 0.6;
/// The clearance of a straight way may be overstated by this many robot radii.
const PRECISION: f64 = 0.02;
/// What the robot has swept has this much to spare, m, so that a link along it counts as clear.
const SWEPT_SPARE: f64 = 0.002;

/// In the building's own frame, where most walls are square to the axes.
pub struct Space<'a> {
    /// Of the building.
    pub yaw: f64,
    pub walls: Walls,
    unknown: UnknownSpace,
    /// In the map's frame.
    trail: &'a Trail,
    radius: f64,
}

/// Only what was felt.
pub struct Walls {
    facets: Facets,
    precision: f64,
    /// Walls that were felt at one height alone are taken to be the same at every other.
    only_height: Option<f64>,
}

/// Only what the robot's body has swept is free.
pub struct FlownTube<'a>(pub &'a Space<'a>);

impl<'a> Space<'a> {
    pub fn new(evidence: &Evidence<'a>) -> Space<'a> {
        let Evidence {
            trail,
            robot_radius: radius,
            swept_hull,
            lane_spacing,
            ..
        } = *evidence;
        let yaw = evidence.surfaces.manhattan_yaw().unwrap_or(0.0);
        let squared = |point: Point| Point::from(turned(point.coords, -yaw));
        let flown = trail.flown().points().map(|point| (squared(point), ()));
        let flown: PointIndex<()> = flown.collect();
        // The map is for the enclosing sphere, whose centre would have stopped further off.
        let setback = |toward: Vector| toward * (radius - swept_hull.support(toward));
        let touches = evidence.surfaces.touches().map(|touch| {
            let centre = squared(touch.point - setback(touch.normal));
            touch.moved_to(centre, turned(touch.normal, -yaw))
        });
        let mut touches: Vec<_> = touches.collect();
        touches.extend(far_faces(&touches, radius, lane_spacing));
        let only_height = evidence.only_height();
        // Lanes at one height enclose nothing, so they are repeated above and below.
        let lifts: &[f64] = if only_height.is_some() {
            &[-lane_spacing, 0.0, lane_spacing]
        } else {
            &[0.0]
        };
        let lanes = flown.points().flat_map(|point| {
            lifts
                .iter()
                .map(move |&lift| (point + Vector::z() * lift, ()))
        });
        let radii = [radius, swept_hull.inner_radius()];
        let (facets, unknown) = parallel::join(
            flown.len(),
            || Facets::new(&touches, &flown, radii, lane_spacing),
            || UnknownSpace::around(&lanes.collect(), radius, lane_spacing),
        );
        Space {
            yaw,
            walls: Walls {
                facets,
                precision: PRECISION * radius,
                only_height,
            },
            unknown,
            trail,
            radius,
        }
    }

    pub fn in_building(&self, on_map: Point) -> Point {
        turned(on_map.coords, -self.yaw).into()
    }

    pub fn on_map(&self, in_building: Point) -> Point {
        turned(in_building.coords, self.yaw).into()
    }

    /// The radius of the largest robot that can fly between two points of the map, up to the robot's own.
    pub fn room_between(&self, ends: [Point; 2]) -> f64 {
        self.clearance_along(ends.map(|end| self.in_building(end)), self.radius)
    }
}

impl Obstacles for Space<'_> {
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest> {
        let unknown = self.unknown.nearest(point)?;
        if unknown.distance <= 0.0 {
            return Some(unknown);
        }
        let wall = self.walls.nearest(point, reach.min(unknown.distance));
        let nearest = wall.map_or(unknown, |wall| wall.or_nearer(unknown));
        (nearest.distance < reach).then_some(nearest)
    }

    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64 {
        let clearance = least_clearance(self, ends, 0.0..most, self.walls.precision);
        let swept = most.min(self.radius + SWEPT_SPARE);
        let [from, to] = ends.map(|end| self.on_map(end));
        // A facet is only a guess, and the trail is a fact.
        if clearance < swept && self.trail.has_swept(from, to) {
            swept
        } else {
            clearance
        }
    }

    fn is_clear(&self, ends: [Point; 2], wanted: f64) -> bool {
        let [from, to] = ends.map(|end| self.on_map(end));
        least_clearance(self, ends, wanted..wanted, self.walls.precision) >= wanted
            || wanted <= self.radius + SWEPT_SPARE && self.trail.has_swept(from, to)
    }
}

impl Obstacles for FlownTube<'_> {
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest> {
        self.0.nearest(point, reach)
    }

    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64 {
        let [from, to] = ends.map(|end| self.0.on_map(end));
        if self.0.trail.has_swept(from, to) {
            most
        } else {
            0.0
        }
    }
}

impl Obstacles for Walls {
    fn nearest(&self, mut point: Point, reach: f64) -> Option<Nearest> {
        point.z = self.only_height.unwrap_or(point.z);
        self.facets.nearest(point, reach)
    }

    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64 {
        least_clearance(self, ends, 0.0..most, self.precision)
    }
}

/// Halves the way until the empty balls at the ends of each piece overlap enough to vouch for it.
/// It gives no more than the end of `range`, and stops looking once the clearance is below its start.
fn least_clearance(
    obstacles: &dyn Obstacles,
    ends: [Point; 2],
    range: Range<f64>,
    precision: f64,
) -> f64 {
    let most = range.end;
    let measured = |point: Point| (point, obstacles.clearance(point, most + LOOK_BEYOND));
    let whole = ends.map(measured);
    let mut least = most.min(whole[0].1).min(whole[1].1);
    let mut pending = vec![whole];
    while let Some([from, to]) = pending.pop()
        && least > precision
        && least >= range.start
    {
        let wanted = least - precision;
        let vouched = |clearance: f64| (clearance.powi(2) - wanted.powi(2)).sqrt();
        if vouched(from.1) + vouched(to.1) < (to.0 - from.0).norm() {
            let middle = measured(nalgebra::center(&from.0, &to.0));
            least = least.min(middle.1);
            pending.extend([[from, middle], [middle, to]]);
        }
    }
    least
}
