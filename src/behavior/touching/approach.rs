//! The way to a far *landmark*, which shows an axis that the walls hide: a ladder in a round tank, or the end of a pipe.

use super::way::Neighbourhood;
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

#[derive(Clone, Copy)]
pub struct LandmarkTrip {
    /// The robot flies here first.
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
        let tank = context.localizer.cylinder().filter(Cylinder::is_upright);
        let planned = match tank.filter(|tank| tank.gap(self.aim.point) < BESIDE_WALL) {
            Some(tank) => self.along(&tank, radius),
            None => self,
        };
        let via = clear_of(surfaces, planned.via, radius);
        let way = [context.state.position, via];
        let heading = unit(via - way[0]).unwrap_or_default();
        let is_grazed =
            |surface: &Surface| surface.is_curved && surface.normal.dot(&heading).abs() < GRAZING;
        let is_open = neighbourhood.is_clear_but_for(way, is_grazed)
            && clearance_along(surfaces, [via, planned.aim.point]) > 0.0;
        is_open.then(|| LandmarkTrip {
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
