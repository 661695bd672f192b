//! The body that the parameters describe.

use super::{error::ParameterError, table::Params};
use crate::{
    base::geometry::{Vector, unit},
    vehicle::{BodyShape, Hull},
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
