//! The way to a far *landmark*, which shows an axis that the walls hide: a ladder in a round tank, or the end of a pipe.

use super::way::{Neighbourhood, may_fly};
use crate::{
    base::geometry::{Point, Vector, unit},
    behavior::context::Context,
    control::Aim,
    localization::Cylinder,
    map::{Surface, clearance_along},
};

/// The robot slides along a curved wall that it meets at under this sine. Such a wall shows nothing of the way along it.
pub const GRAZING: f64 = 0.35;
/// What is this near the wall of a tank is taken to stand against that, m.
const BESIDE_WALL: f64 = 1.0;
/// A way round passes this far to the left of the middle of the straight way, m. The first that is open is taken.
const SIDESTEPS: [f64; 4] = [1.2, -1.2, 2.2, -2.2];

#[derive(Clone, Copy)]
pub struct LandmarkTrip {
    /// The robot goes round by this point, if a column or the like is in the straight way.
    pub detour: Option<Point>,
    /// It sets out at the landmark from here.
    pub via: Point,
    pub aim: Aim,
    /// The landmark's.
    pub normal: Vector,
    /// The way into the wall that it then slides along, if there is one.
    pub wall: Option<Vector>,
}

impl LandmarkTrip {
    /// Squarely at `surface`.
    pub fn square_to(surface: &Surface, aim: Aim) -> LandmarkTrip {
        LandmarkTrip {
            detour: None,
            via: aim.point + surface.normal * aim.leeway,
            aim,
            normal: surface.normal,
            wall: None,
        }
    }

    /// The same, along any wall that the landmark stands against. None if it cannot be flown in this `neighbourhood`.
    pub fn among(self, neighbourhood: &Neighbourhood, context: &Context) -> Option<LandmarkTrip> {
        let surfaces = &neighbourhood.surfaces;
        let radius = context.limits.radius;
        let tank = context.localizer.tank();
        let planned = match tank.filter(|tank| tank.gap(self.aim.point) < BESIDE_WALL) {
            Some(tank) => self.along(&tank, radius),
            None => self,
        };
        let via = clear_of(surfaces, planned.via, radius);
        if clearance_along(surfaces, [via, planned.aim.point]) <= 0.0 {
            return None;
        }
        let from = context.state.position;
        let detour = if is_open([from, via], neighbourhood) {
            None
        } else {
            let goes_round = |&corner: &Point| {
                let legs = [[from, corner], [corner, via]];
                legs.into_iter()
                    .all(|leg| is_open(leg, neighbourhood) && may_fly(leg[0], leg[1], context))
            };
            Some(corners([from, via]).find(goes_round)?)
        };
        Some(LandmarkTrip {
            detour,
            via,
            wall: planned.wall.or(unit(self.via - via)),
            ..planned
        })
    }

    /// Moved out to where a robot of this `radius` touches the wall of `tank`.
    fn along(self, tank: &Cylinder, radius: f64) -> LandmarkTrip {
        let onto_wall =
            |point: Point| point + tank.outward(point).normalize() * (tank.gap(point) - radius);
        LandmarkTrip {
            via: onto_wall(self.via),
            aim: Aim {
                point: onto_wall(self.aim.point),
                ..self.aim
            },
            wall: unit(tank.outward(self.aim.point)),
            ..self
        }
    }
}

/// Whether the robot may fly this `way`. It slides on along a curved wall that it only grazes.
fn is_open(way: [Point; 2], neighbourhood: &Neighbourhood) -> bool {
    let heading = unit(way[1] - way[0]).unwrap_or_default();
    let is_grazed =
        |surface: &Surface| surface.is_curved && surface.normal.dot(&heading).abs() < GRAZING;
    neighbourhood.is_clear_but_for(way, is_grazed)
}

/// The points by which the robot might go round something that stands in this `way`.
fn corners(way: [Point; 2]) -> impl Iterator<Item = Point> {
    let left = unit(Vector::z().cross(&(way[1] - way[0]))).unwrap_or_default();
    let middle = nalgebra::center(&way[0], &way[1]);
    SIDESTEPS.into_iter().map(move |step| middle + left * step)
}

/// `point`, moved out until the robot there would just touch the surface that it is deepest in.
fn clear_of(surfaces: &[Surface], point: Point, radius: f64) -> Point {
    let is_in_the_way = |surface: &&Surface| {
        surface.is_behind_or_before(point) && surface.height(point).abs() < radius
    };
    let by_height = |a: &&Surface, b: &&Surface| a.height(point).total_cmp(&b.height(point));
    let deepest = surfaces.iter().filter(is_in_the_way).min_by(by_height);
    deepest.map_or(point, |surface| {
        point + surface.normal * (radius - surface.height(point))
    })
}
