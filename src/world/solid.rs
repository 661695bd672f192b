//! One solid of a world.

use crate::base::geometry::{Bounds, Point, Pose, Vector, unit};
use parry3d_f64::shape::{SharedShape, TypedShape};

/// A drawn circle has this many straight sides.
const CIRCLE_SIDES: u32 = 24;

#[derive(Clone, Debug)]
pub struct Solid {
    pub(super) shape: SharedShape,
    pub(super) pose: Pose,
}

impl Solid {
    /// The distance from `point` to the surface, below 0 inside, and the unit vector that leads out.
    pub fn distance(&self, point: Point) -> (f64, Vector) {
        let local = self.pose.inverse_transform_point(&point);
        let projection = self
            .shape
            .project_local_point(<[f64; 3]>::from(local).into(), false);
        let offset = local - Point::from(projection.point.to_array());
        let sign = if projection.is_inside { -1.0 } else { 1.0 };
        (
            sign * offset.norm(),
            self.pose * (unit(offset).unwrap_or_else(Vector::z) * sign),
        )
    }

    /// The corners of the box that holds it, in the order of [`Bounds::corners`]. None for a plane.
    pub(super) fn corners(&self) -> Option<[Point; 8]> {
        let extent = self
            .shape
            .as_halfspace()
            .is_none()
            .then(|| self.shape.compute_local_aabb())?;
        let bounds = Bounds {
            min: extent.mins.to_array().into(),
            max: extent.maxs.to_array().into(),
            yaw: 0.0,
        };
        Some(bounds.corners().map(|corner| self.pose * corner))
    }

    /// Lines that show its shape. A plane has none.
    pub(super) fn outline(&self) -> Vec<[Point; 2]> {
        let (points, lines) = match self.shape.as_typed_shape() {
            TypedShape::Cuboid(shape) => shape.to_outline(),
            TypedShape::Cylinder(shape) => shape.to_outline(CIRCLE_SIDES),
            TypedShape::Ball(shape) => shape.to_outline(CIRCLE_SIDES),
            TypedShape::Capsule(shape) => shape.to_outline(CIRCLE_SIDES),
            _ => Default::default(),
        };
        lines
            .into_iter()
            .map(|line| line.map(|end| self.pose * Point::from(points[end as usize].to_array())))
            .collect()
    }
}
