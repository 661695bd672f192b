//! The roof or the floor of a round tank, as a landmark. It is a cap of a sphere, whose curvature is 0 if it is flat.
//!
//! It is kept on the tank's axis. One that was a little off that would seem to show the bearing, as a column by the wall does.

use super::{
    cylinder::Cylinder,
    drift::{self, POSITION, State, YAW},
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
const LEAST_NORMAL_Z: f64 = 0.7;
const OFF_THE_WALL: f64 = 0.6;
/// Before it has been felt, this is the standard deviation of its lean at the rim, rad.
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
    /// How far its apex is from the anchor, m, and its curvature, 1/m.
    pub changes: Changes,
}

impl Dome {
    pub const SIZE: usize = 2;

    /// Whether some part of one may have this normal.
    pub fn may_face(normal: Vector) -> bool {
        normal.z.abs() > LEAST_NORMAL_Z
    }

    /// A flat one through `point`, if the normal that was `felt` there may be that of the roof or the floor of `tank`.
    pub fn of(tank: &Cylinder, point: Point, felt: Vector) -> Option<Dome> {
        let may_be_one =
            tank.is_upright() && Dome::may_face(felt) && tank.gap(point) > OFF_THE_WALL;
        may_be_one.then(|| Dome {
            anchor: point - tank.outward(point),
            facing: Vector::z() * felt.z.signum(),
            rim: tank.radius(),
            changes: Changes::zeros(),
        })
    }

    /// The standard deviation of its curvature before it has been felt, 1/m.
    pub fn curvature_deviation(&self) -> f64 {
        LEAN_AT_RIM / self.rim
    }

    /// Moves it onto the axis of `tank`, if it is in that.
    pub fn centre_in(&mut self, tank: &Cylinder) {
        if tank.is_upright() && tank.holds(self.anchor) {
            self.anchor -= tangential(tank.outward(self.anchor), self.facing);
        }
    }

    fn curvature(&self) -> f64 {
        self.changes[1]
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
        let inward = self.facing - offset * self.curvature();
        // The distance to a sphere, in a form that still holds when that is flat.
        let height = (2.0 * offset.dot(&self.facing) - self.curvature() * offset.norm_squared())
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
            by_shape: Changes::new(by_apex, by_curvature, 0.0, 0.0, 0.0),
            ..tangent.distance_row(state, observation)
        }
    }

    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        let (point, _) = touched(state, observation);
        let tangent = self.tangent(point);
        let offset = self.offset(tangent.foot(point));
        let mut rows = tangent.direction_rows(state, observation);
        let swing = Vector::z().cross(&(point - drift::position(state)));
        for (row, along) in rows.iter_mut().zip(tangent.directions()) {
            // The normal turns as the touch moves over it.
            let turning = along * self.curvature();
            let mut by_position = row.by_robot.fixed_rows_mut::<3>(POSITION);
            by_position += turning;
            row.by_robot[YAW] += turning.dot(&swing);
            let by_apex = -turning.dot(&self.facing);
            row.by_shape = Changes::new(by_apex, along.dot(&offset), 0.0, 0.0, 0.0);
        }
        rows
    }
}
