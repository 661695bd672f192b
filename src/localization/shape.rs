//! The shape of a surface, and what a touch of it says of the robot's state.

use super::{
    column::Column, cylinder::Cylinder, dome::Dome, drift::State, measurement::Row, plane::Plane,
};
use crate::{
    base::geometry::{Point, Vector},
    map::Surface,
    vehicle::Observation,
};

/// A map lists the strips of a tank to a few digits, so their axis has only more z than this.
const NEARLY_UPRIGHT: f64 = 0.99;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Plane(Plane),
    Cylinder(Cylinder),
    Dome(Dome),
    Column(Column),
}

impl From<&Surface> for Shape {
    fn from(surface: &Surface) -> Shape {
        let Some(radius) = surface.radius else {
            return Shape::Plane(surface.into());
        };
        let on_axis = surface.middle + surface.normal * radius;
        let along = surface.long_axis();
        if radius > 0.0 {
            Shape::Cylinder(Cylinder::new(on_axis, along, radius))
        } else {
            Shape::Column(Column {
                on_axis,
                along,
                radius: -radius,
            })
        }
    }
}

impl Shape {
    /// The same cylinder stood exactly upright, if it is one that nearly is.
    pub fn as_tank(&self) -> Option<Cylinder> {
        let Shape::Cylinder(wall) = self else {
            return None;
        };
        let is_upright = wall.along().z.abs() > NEARLY_UPRIGHT;
        is_upright.then(|| Cylinder::new(wall.anchor(), Vector::z(), wall.radius()))
    }

    /// How many changes it has.
    pub fn size(&self) -> usize {
        match self {
            Shape::Plane(_) => Plane::SIZE,
            Shape::Cylinder(_) => Cylinder::SIZE,
            Shape::Dome(_) => Dome::SIZE,
            Shape::Column(_) => 0,
        }
    }

    pub fn is_curved(&self) -> bool {
        match self {
            Shape::Plane(_) => false,
            Shape::Dome(dome) => !dome.is_flat(),
            Shape::Cylinder(_) | Shape::Column(_) => true,
        }
    }

    /// With these changes in place of its own.
    pub fn changed(mut self, changes: &[f64]) -> Shape {
        match &mut self {
            Shape::Plane(plane) => plane.changes.copy_from_slice(changes),
            Shape::Cylinder(cylinder) => cylinder.changes.copy_from_slice(changes),
            Shape::Dome(dome) => dome.changes.as_mut_slice()[..Dome::SIZE].copy_from_slice(changes),
            Shape::Column(_) => {}
        }
        self
    }

    /// The true surface may lie this standard deviation further from it, m.
    pub fn blurred(self, deviation: f64) -> Shape {
        match self {
            Shape::Plane(plane) => Shape::Plane(plane.blurred(deviation)),
            _ => self,
        }
    }

    /// The plane that touches it where it is nearest to `point`.
    pub fn tangent(&self, point: Point) -> Plane {
        match self {
            Shape::Plane(plane) => *plane,
            Shape::Cylinder(cylinder) => cylinder.tangent(point),
            Shape::Dome(dome) => dome.tangent(point),
            Shape::Column(column) => column.tangent(point),
        }
    }

    /// The robot's hull reached just to it.
    pub fn distance_row(&self, state: &State, observation: &Observation) -> Row {
        match self {
            Shape::Plane(plane) => plane.distance_row(state, observation),
            Shape::Cylinder(cylinder) => cylinder.distance_row(state, observation),
            Shape::Dome(dome) => dome.distance_row(state, observation),
            Shape::Column(column) => column.distance_row(state, observation),
        }
    }

    /// The normal that was felt leans no more than its own, along either direction.
    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        match self {
            Shape::Plane(plane) => plane.direction_rows(state, observation),
            Shape::Cylinder(cylinder) => cylinder.direction_rows(state, observation),
            Shape::Dome(dome) => dome.direction_rows(state, observation),
            Shape::Column(column) => column.direction_rows(state, observation),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::geometry::{Vector, turned},
        localization::measurement::Changes,
        vehicle::{BodyShape, Hull},
    };

    const NUDGE: f64 = 1e-6;

    /// The greatest difference between any Jacobian of `shape` and the numerical one.
    fn jacobian_error(shape: Shape, changes: Changes, observation: Observation) -> f64 {
        let state = State::from([1.0, 2.0, 3.0, 0.7, 0.01, 0.02, -0.03, 0.01, 0.04]);
        let rows = |robot_nudge: State, shape_nudge: Changes| {
            let shape = shape.changed(&(changes + shape_nudge).as_slice()[..shape.size()]);
            let state = state + robot_nudge;
            let [along, across] = shape.direction_rows(&state, &observation);
            [shape.distance_row(&state, &observation), along, across]
        };
        let mut error: f64 = 0.0;
        for (index, row) in rows(State::zeros(), Changes::zeros()).iter().enumerate() {
            let slope = |robot: State, shape: Changes| {
                let fall =
                    rows(-robot, -shape)[index].residual - rows(robot, shape)[index].residual;
                fall / (2.0 * NUDGE)
            };
            let by_robot = |part, _| slope(State::ith(part, NUDGE), Changes::zeros());
            let by_shape = |part, _| slope(State::zeros(), Changes::ith(part, NUDGE));
            error = error.max((row.by_robot - State::from_fn(by_robot)).amax());
            error = error.max((row.by_shape - Changes::from_fn(by_shape)).amax());
        }
        error
    }

    #[test]
    fn every_jacobian_of_a_plane_is_the_numerical_one() {
        let observation = Observation {
            centre: Point::new(0.1, -0.2, 0.05),
            hull: Hull::new(BodyShape::Ellipsoid, Vector::new(0.9, 0.5, 0.4)),
            ..Observation::example(Vector::new(0.8, 0.0, 0.6))
        };
        let plane = Plane::new(Point::new(0.5, 1.0, 2.0), Vector::new(0.6, 0.48, 0.64));
        let changes = Changes::new(0.1, 0.02, -0.03, 0.0, 0.0);
        assert!(jacobian_error(Shape::Plane(plane), changes, observation) < 1e-8);
    }

    #[test]
    fn every_jacobian_of_a_cylinder_is_the_numerical_one() {
        let toward = Vector::new(0.0, 0.6, 0.8);
        let along = turned(Vector::x(), 0.7);
        let on_axis = Point::new(1.0, 2.0, 3.0) - turned(toward, 0.7) * 0.5 - along * 2.0;
        let pipe = Shape::Cylinder(Cylinder::new(on_axis, along, 0.75));
        let error = jacobian_error(pipe, Changes::zeros(), Observation::example(toward));
        assert!(error < 1e-6, "{error}");
    }

    #[test]
    fn every_jacobian_of_a_dome_is_the_numerical_one() {
        let radius = 6.0;
        let toward = Vector::new(0.0, 0.6, 0.8);
        let centre = Point::new(1.0, 2.0, 3.0) - turned(toward, 0.7) * (radius - 0.25);
        let tank = Cylinder::new(centre, Vector::z(), 5.0);
        let dome = Dome::of(&tank, centre + Vector::z() * radius, -Vector::z()).unwrap();
        let changes = Changes::ith(1, 1.0 / radius);
        let error = jacobian_error(Shape::Dome(dome), changes, Observation::example(toward));
        assert!(error < 1e-6, "{error}");
    }

    #[test]
    fn a_dome_that_is_centred_in_its_tank_does_not_show_the_bearing() {
        let tank = |x| Cylinder::new(Point::new(x, 0.0, 0.0), Vector::z(), 4.0);
        let mut dome = Dome::of(&tank(0.4), Point::new(0.4, 0.0, 6.0), -Vector::z()).unwrap();
        let state = State::from([0.0, 2.0, 5.4, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let touch = Observation::example(Vector::new(0.0, 0.35, 0.94).normalize());
        // At that place, x runs round the tank.
        let round_the_tank = |dome| {
            let curved = Shape::Dome(dome).changed(&[0.0, 0.17]);
            curved.distance_row(&state, &touch).by_robot[0].abs()
        };
        assert!(round_the_tank(dome) > 0.05);
        dome.centre_in(&tank(0.0));
        assert!(round_the_tank(dome) < 1e-9);
    }
}
