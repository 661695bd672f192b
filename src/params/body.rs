//! The body that the parameters describe.

use super::{error::ParameterError, table::Params};
use crate::{
    base::geometry::{Vector, unit},
    vehicle::{Axis, BodyShape, Hull},
};
use std::ops::RangeInclusive;

/// Of each side of a body, m.
const SIDES: RangeInclusive<f64> = 0.02..=50.0;

impl Params {
    pub(crate) fn hull(&self) -> Hull {
        match self.body_size.first_chunk() {
            Some(&size) => Hull::new(self.body_shape, size.into()),
            None => Hull::sphere(self.robot_radius),
        }
    }

    /// Of the sphere that plans are made for, m.
    pub(crate) fn radius(&self) -> f64 {
        let enclosing = self.hull().enclosing_radius();
        if self.robot_radius == Params::default().robot_radius {
            enclosing
        } else {
            enclosing.max(self.robot_radius)
        }
    }

    /// Of the circle that must fit through a level opening, once the body has turned to face it, m.
    pub(crate) fn passing_radius(&self) -> f64 {
        let hull = self.hull();
        let is_agile = !self
            .missing_axes
            .iter()
            .any(|axis| matches!(axis, Axis::Yaw | Axis::Sideways));
        let turns = is_agile && hull.yaw_along(Vector::x(), 0.0).is_some();
        let saving = if turns {
            hull.enclosing_radius() - hull.cross_radius()
        } else {
            0.0
        };
        self.radius() - saving
    }

    /// Unit vectors, in the body's frame.
    pub(crate) fn switch_directions(&self) -> Vec<Vector> {
        let directions = self.switches.as_chunks().0.iter();
        directions
            .map(|&facing| unit(facing.into()).unwrap_or_else(Vector::x))
            .collect()
    }

    pub(crate) fn check_body(&self) -> Result<(), ParameterError> {
        let sides = &self.body_size;
        let is_sphere = self.body_shape == BodyShape::Sphere;
        let cause = if sides.is_empty() && !is_sphere {
            let shape = <&str>::from(self.body_shape);
            format!("a body of the shape {shape} needs its length, width and height")
        } else if !sides.iter().all(|side| SIDES.contains(side)) {
            format!("each side must be {} to {} m", SIDES.start(), SIDES.end())
        } else if is_sphere && sides.iter().any(|&side| side != sides[0]) {
            "its sides differ, so 'body.shape' must be box, ellipsoid or cylinder".to_owned()
        } else {
            return Ok(());
        };
        Err(ParameterError::invalid("body.size", cause))
    }
}
