//! A plane as a landmark.

use super::{
    drift::{self, POSITION, State, YAW},
    measurement::{Changes, Row},
};
use crate::{
    base::geometry::{Point, Vector, tangents, turned},
    map::Surface,
    vehicle::Observation,
};

/// A plane, as small changes to the one through `anchor` that has the normal `axes[0]`.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    anchor: Point,
    /// The normal, and the two directions along the plane.
    axes: [Vector; 3],
    /// How far it is raised at the anchor, m, and how far its normal leans along each of those two, rad.
    pub changes: Vector,
    /// Of the true surface about it, m².
    variance: f64,
}

impl From<&Surface> for Plane {
    fn from(surface: &Surface) -> Plane {
        Plane {
            variance: surface.deviation.powi(2),
            ..Plane::new(surface.middle, surface.normal)
        }
    }
}

impl Plane {
    pub const SIZE: usize = 3;

    /// Its first direction is level.
    pub fn new(anchor: Point, normal: Vector) -> Plane {
        Plane::along(anchor, normal, tangents(normal).0)
    }

    pub fn along(anchor: Point, normal: Vector, direction: Vector) -> Plane {
        Plane {
            anchor,
            axes: [normal, direction, normal.cross(&direction)],
            changes: Vector::zeros(),
            variance: 0.0,
        }
    }

    /// The true surface may lie this standard deviation further from it, m.
    pub fn blurred(self, deviation: f64) -> Plane {
        Plane {
            variance: self.variance + deviation.powi(2),
            ..self
        }
    }

    pub fn normal(&self) -> Vector {
        self.leaning_normal().normalize()
    }

    /// The direction along it that is level.
    pub fn level_axis(&self) -> Vector {
        self.axes[1]
    }

    /// That, and the one across it.
    pub fn directions(&self) -> [Vector; 2] {
        [self.axes[1], self.axes[2]]
    }

    /// How far `point` is from its anchor along that direction, m.
    pub fn level_offset(&self, point: Point) -> f64 {
        (point - self.anchor).dot(&self.level_axis()).abs()
    }

    /// Whether it was taken for a floor or a ceiling.
    pub fn is_level(&self) -> bool {
        self.axes[0].xy().norm() == 0.0
    }

    /// Whether it was taken for a wall.
    pub fn is_plumb(&self) -> bool {
        self.axes[0].z == 0.0
    }

    fn leaning_normal(&self) -> Vector {
        self.axes[0] + self.axes[1] * self.changes[1] + self.axes[2] * self.changes[2]
    }

    /// How far in front of it `point` is.
    pub fn height(&self, point: Point) -> f64 {
        self.leaning_normal().dot(&(point - self.anchor)) - self.changes[0]
    }

    /// Its point that is nearest to `point`.
    pub fn foot(&self, point: Point) -> Point {
        point - self.normal() * self.height(point)
    }

    /// The robot's hull reached just to it.
    pub fn distance_row(&self, state: &State, observation: &Observation) -> Row {
        let toward = turned(-self.normal(), -state[YAW]);
        let offset = turned(observation.point_toward(toward).coords, state[YAW]);
        let point = drift::position(state) + offset;
        let normal = self.leaning_normal();
        let mut by_robot = State::ith(YAW, normal.dot(&Vector::z().cross(&offset)));
        by_robot.fixed_rows_mut::<3>(POSITION).copy_from(&normal);
        let from_anchor = point - self.anchor;
        Row {
            residual: -self.height(point),
            variance: observation.deviation.powi(2) + self.variance,
            by_robot,
            by_shape: Changes::new(
                -1.0,
                self.axes[1].dot(&from_anchor),
                self.axes[2].dot(&from_anchor),
                0.0,
                0.0,
            ),
        }
    }

    /// The normal that was felt leans no more than the plane's own, along either direction.
    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        let felt = turned(-observation.toward.mean, state[YAW]);
        let spread = |axis: usize| {
            let along = turned(self.axes[axis], -state[YAW]);
            observation
                .toward
                .spread_along(along)
                .max(observation.toward.best_spread())
        };
        [1, 2].map(|axis| Row {
            residual: self.changes[axis] - self.axes[axis].dot(&felt),
            variance: spread(axis).powi(2),
            by_robot: State::ith(YAW, self.axes[axis].dot(&Vector::z().cross(&felt))),
            by_shape: Changes::ith(axis, -1.0),
        })
    }
}
