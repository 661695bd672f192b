//! The inside of a round tank or a pipe, as a landmark.

use super::{
    drift::{self, POSITION, State, YAW},
    measurement::{Changes, Row, touched},
    plane::Plane,
};
use crate::{
    base::geometry::{Point, Vector, tangential, tangents, unit},
    vehicle::Observation,
};

/// A real one is out of round, or is built of flat plates. These are the standard deviations of its wall, m, and of its normal, rad.
const OUT_OF_ROUND: f64 = 0.03;
const PLATE_LEAN: f64 = 0.06;
/// A touch may seem to be this far beyond its wall, m.
const BEYOND_WALL: f64 = 0.3;
/// What is this far inside a pipe is not on its wall, m.
const OFF_THE_WALL: f64 = 0.1;
/// A tank's middle reaches this far from its axis, m.
const MIDDLE: f64 = 1.0;

/// A cylinder, as small changes to the one whose axis runs through `anchor`.
#[derive(Clone, Copy, Debug)]
pub struct Cylinder {
    anchor: Point,
    /// The direction of its axis, and two across that. The first of those is level.
    axes: [Vector; 3],
    radius: f64,
    /// How far its axis is moved along each of those two, m, how far it leans toward each, rad, and how much its radius grows, m.
    pub changes: Changes,
}

impl Cylinder {
    pub const SIZE: usize = 5;

    pub fn new(anchor: Point, along: Vector, radius: f64) -> Cylinder {
        let (level, across) = tangents(along);
        Cylinder {
            anchor,
            axes: [along, level, across],
            radius,
            changes: Changes::zeros(),
        }
    }

    /// A point that was on its axis when it was fitted.
    pub fn anchor(&self) -> Point {
        self.anchor
    }

    pub fn radius(&self) -> f64 {
        self.radius + self.changes[4]
    }

    pub fn is_upright(&self) -> bool {
        self.axes[0] == Vector::z()
    }

    /// The direction of its axis.
    pub fn along(&self) -> Vector {
        (self.axes[0] + self.axes[1] * self.changes[2] + self.axes[2] * self.changes[3]).normalize()
    }

    /// The way from its axis to `point`.
    pub fn outward(&self, point: Point) -> Vector {
        let on_axis = self.anchor + self.axes[1] * self.changes[0] + self.axes[2] * self.changes[1];
        tangential(point - on_axis, self.along())
    }

    /// How far inside its wall `point` is, m.
    pub fn gap(&self, point: Point) -> f64 {
        self.radius() - self.outward(point).norm()
    }

    /// The plane that touches it where it is nearest to `point`. Its first direction is that of the axis.
    pub fn tangent(&self, point: Point) -> Plane {
        let outward = self.outward(point);
        let normal = unit(-outward).unwrap_or(self.axes[1]);
        let foot = point - outward - normal * self.radius();
        Plane::along(foot, normal, self.along()).blurred(OUT_OF_ROUND)
    }

    /// Whether `point` is inside it or on its wall, however far along.
    pub fn holds(&self, point: Point) -> bool {
        self.gap(point) > -BEYOND_WALL
    }

    /// The direction along which it does not show where `point` is: round a tank, or along a pipe.
    /// None near the middle of a tank, where a column faces every way, and on the wall of a pipe, where the rim of a branch does.
    pub fn hidden_direction(&self, point: Point) -> Option<Vector> {
        if self.is_upright() {
            Vector::z()
                .cross(&self.outward(point))
                .try_normalize(MIDDLE)
        } else {
            (self.gap(point) > OFF_THE_WALL).then(|| self.along())
        }
    }

    /// The angle round its axis between the body's middle and the place that was touched, rad.
    /// A box rests on several corners at once, so what it feels may be out by that much.
    pub fn corner_angle(&self, observation: &Observation) -> f64 {
        let corner = observation.place() - observation.centre;
        tangential(corner, observation.toward.mean).norm() / self.radius()
    }

    /// How far each change moves its axis along `direction`, abreast of `point`.
    fn axis_jacobian(&self, point: Point, direction: Vector) -> Changes {
        let arm = (point - self.anchor).dot(&self.axes[0]);
        let [level, across] = [1, 2].map(|axis| self.axes[axis].dot(&direction));
        Changes::new(level, across, arm * level, arm * across, 0.0)
    }

    pub fn distance_row(&self, state: &State, observation: &Observation) -> Row {
        let (point, _) = touched(state, observation);
        let tangent = self.tangent(point);
        Row {
            by_shape: Changes::ith(4, 1.0) - self.axis_jacobian(point, tangent.normal()),
            ..tangent.distance_row(state, observation)
        }
    }

    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        let (point, _) = touched(state, observation);
        let tangent = self.tangent(point);
        let normal = tangent.normal();
        let [mut along, mut around] = tangent.direction_rows(state, observation);
        let [level, across] = [1, 2].map(|axis| self.axes[axis].dot(&normal));
        along.by_shape = Changes::new(0.0, 0.0, level, across, 0.0);
        // The normal turns as the touch moves round the wall.
        let turning = normal.cross(&self.along()) / self.outward(point).norm().max(OUT_OF_ROUND);
        let arm = point - drift::position(state);
        let mut by_position = around.by_robot.fixed_rows_mut::<3>(POSITION);
        by_position += turning;
        around.by_robot[YAW] += turning.dot(&Vector::z().cross(&arm));
        around.by_shape = -self.axis_jacobian(point, turning);
        around.variance += PLATE_LEAN.powi(2) + self.corner_angle(observation).powi(2);
        [along, around]
    }
}
