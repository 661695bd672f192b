//! The roof or the floor of a round tank, as a landmark. It is a cap of a sphere, whose curvature is 0 if it is flat.

use super::{
    cylinder::Cylinder,
    drift::{POSITION, State},
    measurement::{Changes, Row, touched},
    plane::Plane,
};
use crate::{
    base::geometry::{Point, Vector, tangential},
    vehicle::Observation,
};

/// The standard deviation of a real one from its sphere, m.
const OUT_OF_ROUND: f64 = 0.03;
/// A touch may be of one if its normal has more z than this, and it is this far from the wall, m. Nearer, it may be of a rung.
const STEEP: f64 = 0.7;
const OFF_THE_WALL: f64 = 0.6;
/// Before it has been felt, these are the standard deviations of its lean at the apex and at the rim, rad.
const LEAN_AT_APEX: f64 = 0.01;
const LEAN_AT_RIM: f64 = 0.5;
/// One that leans by less than this at its rim is flat, rad.
const FLAT: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Dome {
    /// On the tank's axis.
    anchor: Point,
    /// Straight up or straight down, into the open.
    facing: Vector,
    /// The tank's radius, m.
    rim: f64,
    /// How far its apex is from the anchor, m, how far it leans along x and y, rad, and its curvature, 1/m.
    pub changes: Changes,
}

impl Dome {
    pub const SIZE: usize = 4;

    /// A flat one through `point`, if the normal that was `felt` there may be that of the roof or the floor of `tank`.
    pub fn of(tank: &Cylinder, point: Point, felt: Vector) -> Option<Dome> {
        let may_be_one =
            tank.is_upright() && felt.z.abs() > STEEP && tank.gap(point) > OFF_THE_WALL;
        may_be_one.then(|| Dome {
            anchor: point - tank.outward(point),
            facing: Vector::z() * felt.z.signum(),
            rim: tank.radius(),
            changes: Changes::zeros(),
        })
    }

    /// The standard deviations of its changes, but for the first.
    pub fn prior(&self) -> [f64; 3] {
        [LEAN_AT_APEX, LEAN_AT_APEX, LEAN_AT_RIM / self.rim]
    }

    fn curvature(&self) -> f64 {
        self.changes[3]
    }

    pub fn is_flat(&self) -> bool {
        self.curvature().abs() * self.rim < FLAT
    }

    fn offset(&self, point: Point) -> Vector {
        point - self.anchor - self.facing * self.changes[0]
    }

    /// The level way from its rim to `point`. Zero within that.
    pub fn gap(&self, point: Point) -> Vector {
        let outward = tangential(point - self.anchor, self.facing);
        outward - outward.cap_magnitude(self.rim)
    }

    /// The plane that touches it where it is nearest to `point`.
    pub fn tangent(&self, point: Point) -> Plane {
        let offset = self.offset(point);
        let at_apex =
            (self.facing + Vector::new(self.changes[1], self.changes[2], 0.0)).normalize();
        let inward = at_apex - offset * self.curvature();
        // The distance to a sphere, in a form that still holds when that is flat.
        let height = (2.0 * offset.dot(&at_apex) - self.curvature() * offset.norm_squared())
            / (1.0 + inward.norm());
        let normal = inward.normalize();
        Plane::new(point - normal * height, normal).blurred(OUT_OF_ROUND)
    }

    pub fn distance_row(&self, state: &State, observation: &Observation) -> Row {
        let (point, _) = touched(state, observation);
        let tangent = self.tangent(point);
        let offset = self.offset(tangent.foot(point));
        let by_apex = -tangent.normal().dot(&self.facing);
        let by_curvature = -offset.norm_squared() / 2.0;
        Row {
            by_shape: Changes::new(by_apex, offset.x, offset.y, by_curvature, 0.0),
            ..tangent.distance_row(state, observation)
        }
    }

    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        let (point, _) = touched(state, observation);
        let tangent = self.tangent(point);
        let offset = self.offset(tangent.foot(point));
        let mut rows = tangent.direction_rows(state, observation);
        for (row, along) in rows.iter_mut().zip(tangent.directions()) {
            row.by_shape = Changes::new(0.0, -along.x, -along.y, along.dot(&offset), 0.0);
            // The normal turns as the touch moves over it.
            let mut by_position = row.by_robot.fixed_rows_mut::<3>(POSITION);
            by_position += along * self.curvature();
        }
        rows
    }
}
