//! A plane as a landmark, and what a touch of it says of the robot's state.

use super::drift::{self, POSITION, State, YAW};
use crate::{
    base::geometry::{Point, Vector, tangents, turned},
    map::Surface,
    vehicle::Observation,
};

/// A direction with a larger standard deviation than this is not worth measuring, rad.
pub const USEFUL_SPREAD: f64 = 0.1;

/// A plane, as small changes to the one through `anchor` that has the normal `axes[0]`.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    anchor: Point,
    /// The normal, and the two directions along the plane. The first of those is level.
    axes: [Vector; 3],
    /// How far it is raised at the anchor, m, and how far its normal leans along each of those two, rad.
    pub changes: Vector,
    /// Of the true surface about it, m².
    variance: f64,
}

/// One number that was measured, linearized.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What was measured, less what the state predicts.
    pub residual: f64,
    pub variance: f64,
    /// The Jacobians of the prediction, by the robot's state and by the plane's `changes`.
    pub by_robot: State,
    pub by_plane: Vector,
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
    pub fn new(anchor: Point, normal: Vector) -> Plane {
        let (level, across) = tangents(normal);
        Plane {
            anchor,
            axes: [normal, level, across],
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
            by_plane: Vector::new(
                -1.0,
                self.axes[1].dot(&from_anchor),
                self.axes[2].dot(&from_anchor),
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
            by_plane: Vector::ith(axis, -1.0),
        })
    }
}

/// Where the robot in `state` touched, on the map, and the normal that it felt there.
pub fn touched(state: &State, observation: &Observation) -> (Point, Vector) {
    let point = drift::position(state) + turned(observation.place().coords, state[YAW]);
    (point, turned(-observation.toward.mean, state[YAW]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::{BodyShape, Hull};

    #[test]
    fn every_jacobian_is_the_numerical_one() {
        let state = State::from([1.0, 2.0, 3.0, 0.7, 0.01, 0.02, -0.03, 0.01, 0.04]);
        let observation = Observation {
            centre: Point::new(0.1, -0.2, 0.05),
            hull: Hull::new(BodyShape::Ellipsoid, Vector::new(0.9, 0.5, 0.4)),
            ..Observation::example(Vector::new(0.8, 0.0, 0.6))
        };
        let rows = |robot_nudge: State, plane_nudge: Vector| {
            let mut plane = Plane::new(Point::new(0.5, 1.0, 2.0), Vector::new(0.6, 0.48, 0.64));
            plane.changes = Vector::new(0.1, 0.02, -0.03) + plane_nudge;
            let [level, across] = plane.direction_rows(&(state + robot_nudge), &observation);
            [
                plane.distance_row(&(state + robot_nudge), &observation),
                level,
                across,
            ]
        };
        for (index, row) in rows(State::zeros(), Vector::zeros()).iter().enumerate() {
            let slope = |robot: State, plane: Vector| {
                (rows(-robot, -plane)[index].residual - rows(robot, plane)[index].residual) / 2e-6
            };
            let by_robot = State::from_fn(|part, _| slope(State::ith(part, 1e-6), Vector::zeros()));
            let by_plane =
                Vector::from_fn(|part, _| slope(State::zeros(), Vector::ith(part, 1e-6)));
            assert!((row.by_robot - by_robot).amax() < 1e-8, "{index}");
            assert!((row.by_plane - by_plane).amax() < 1e-8, "{index}");
        }
    }
}
