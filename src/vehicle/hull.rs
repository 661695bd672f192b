//! The shape of the vehicle's body, and how far it reaches in each direction.

use super::direction::MeasuredDirection;
use crate::base::geometry::{Vector, heading, unit, wrap};
use nalgebra::UnitQuaternion;
use std::f64::consts::FRAC_PI_2;

/// A surface that meets an edge or a corner may face any way between the faces there. This is the standard deviation of that, rad.
const EDGE_SPREAD: f64 = 0.7;
/// A body turns for an opening only if that saves this much of its radius, m.
const LEAST_SAVING: f64 = 0.03;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum BodyShape {
    Sphere,
    Box,
    Ellipsoid,
    /// Its axis is z.
    Cylinder,
}

/// The body, as it is turned in some frame. Every vector is in that frame, and from the body's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    shape: BodyShape,
    /// Half its length, width and height, m.
    half: Vector,
    attitude: UnitQuaternion<f64>,
}

impl Default for Hull {
    fn default() -> Hull {
        Hull::sphere(0.0)
    }
}

impl std::fmt::Display for Hull {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [length, width, height]: [f64; 3] = (2.0 * self.half).into();
        match self.shape {
            BodyShape::Sphere => write!(f, "sphere, {length:.2} m across"),
            shape => write!(
                f,
                "{}, {length:.2} x {width:.2} x {height:.2} m",
                <&str>::from(shape)
            ),
        }
    }
}

impl Hull {
    /// In the body's own frame. `size` is its whole length, width and height.
    pub fn new(shape: BodyShape, size: Vector) -> Hull {
        Hull {
            shape,
            half: size / 2.0,
            attitude: UnitQuaternion::identity(),
        }
    }

    pub fn sphere(radius: f64) -> Hull {
        Hull::new(BodyShape::Sphere, Vector::repeat(2.0 * radius))
    }

    pub fn shape(&self) -> BodyShape {
        self.shape
    }

    pub fn half_size(&self) -> Vector {
        self.half
    }

    /// From the body's frame to this one.
    pub fn attitude(&self) -> UnitQuaternion<f64> {
        self.attitude
    }

    pub fn turned(self, turn: UnitQuaternion<f64>) -> Hull {
        Hull {
            attitude: turn * self.attitude,
            ..self
        }
    }

    /// Of the smallest sphere that holds it, m.
    pub fn enclosing_radius(&self) -> f64 {
        match self.shape {
            BodyShape::Sphere | BodyShape::Ellipsoid => self.half.max(),
            BodyShape::Box => self.half.norm(),
            BodyShape::Cylinder => self.half.xy().max().hypot(self.half.z),
        }
    }

    /// Of the smallest circle that holds it as it is seen from its narrow end, m.
    pub fn cross_radius(&self) -> f64 {
        let width = self.half.xy().min();
        match self.shape {
            BodyShape::Sphere | BodyShape::Ellipsoid => width.max(self.half.z),
            BodyShape::Box | BodyShape::Cylinder => width.hypot(self.half.z),
        }
    }

    /// The yaw nearest to `yaw` at which it has a narrow end along `direction`. None if its yaw makes no odds.
    pub fn yaw_along(&self, direction: Vector, yaw: f64) -> Option<f64> {
        let is_long = self.cross_radius() < self.enclosing_radius() - LEAST_SAVING;
        let is_round = self.shape != BodyShape::Box && self.half.x == self.half.y;
        let sideways = if self.half.y > self.half.x {
            FRAC_PI_2
        } else {
            0.0
        };
        // Doubling the angle makes the two ends alike.
        let turn = wrap(2.0 * (heading(direction) + sideways - yaw)) / 2.0;
        (is_long && !is_round).then(|| wrap(yaw + turn))
    }

    /// Of the largest sphere that it holds, m.
    pub fn inner_radius(&self) -> f64 {
        self.half.min()
    }

    /// Whether it has no edges, so that any point of it tells the way that a surface there faces.
    pub fn is_smooth(&self) -> bool {
        matches!(self.shape, BodyShape::Sphere | BodyShape::Ellipsoid)
    }

    /// A point of it that is furthest in this direction.
    pub fn support_point(&self, direction: Vector) -> Vector {
        let stretched = (self.attitude.inverse() * direction).component_mul(&self.half);
        let on_unit_shape = match self.shape {
            BodyShape::Sphere | BodyShape::Ellipsoid => unit(stretched).unwrap_or_else(Vector::x),
            BodyShape::Box => stretched.map(f64::signum),
            BodyShape::Cylinder => {
                let level = stretched.xy().try_normalize(f64::EPSILON);
                level.unwrap_or_default().push(stretched.z.signum())
            }
        };
        self.attitude * on_unit_shape.component_mul(&self.half)
    }

    /// How far it reaches along this unit vector, m.
    pub fn support(&self, direction: Vector) -> f64 {
        match self.shape {
            BodyShape::Sphere => self.half.x,
            _ => self.support_point(direction).dot(&direction),
        }
    }

    /// The space that it takes up as it turns about the vertical.
    pub fn swept(&self) -> Hull {
        let (shape, radius) = match self.shape {
            BodyShape::Box => (BodyShape::Cylinder, self.half.xy().norm()),
            shape => (shape, self.half.xy().max()),
        };
        Hull::new(shape, 2.0 * Vector::new(radius, radius, self.half.z))
    }

    /// How much less far it reaches along this unit vector than it could at another yaw, m.
    pub fn slack(&self, direction: Vector) -> f64 {
        self.swept().support(direction) - self.support(direction)
    }

    /// How far out `point` is, as a share of the way to the hull.
    pub fn scale_of(&self, point: Vector) -> f64 {
        let scaled = (self.attitude.inverse() * point).component_div(&self.half);
        match self.shape {
            BodyShape::Sphere | BodyShape::Ellipsoid => scaled.norm(),
            BodyShape::Box => scaled.amax(),
            BodyShape::Cylinder => scaled.xy().norm().max(scaled.z.abs()),
        }
    }

    /// The way into a surface that touches it at `point`. A point within `tolerance` metres of an edge is on that edge.
    pub fn normal_at(&self, point: Vector, tolerance: f64) -> Option<MeasuredDirection> {
        let local = self.attitude.inverse() * point / self.scale_of(point);
        let gradient = local.component_div(&self.half.component_mul(&self.half));
        let face = |axis: usize| {
            let is_on_it = local[axis].abs() > self.half[axis] - tolerance;
            is_on_it.then(|| Vector::ith(axis, local[axis].signum()))
        };
        let faces = match self.shape {
            BodyShape::Sphere | BodyShape::Ellipsoid => [unit(gradient), None, None],
            BodyShape::Box => [0, 1, 2].map(face),
            BodyShape::Cylinder => {
                let outward = local.component_div(&self.half).xy().norm();
                let is_on_side = outward > 1.0 - tolerance / self.half.xy().min();
                let side = unit(gradient.xy().push(0.0)).filter(|_| is_on_side);
                [side, face(2), None]
            }
        };
        let is_edge = faces.iter().flatten().count() > 1;
        let mean = unit(self.attitude * faces.iter().flatten().sum::<Vector>())?;
        let spread = if is_edge { EDGE_SPREAD } else { 0.0 };
        Some(MeasuredDirection::new(mean, spread))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::FRAC_PI_2;

    fn hull(shape: BodyShape) -> Hull {
        Hull::new(shape, Vector::new(0.8, 0.6, 0.2))
    }

    #[test]
    fn each_shape_reaches_as_far_as_geometry_says() {
        let diagonal = Vector::new(0.6, 0.0, 0.8);
        for (shape, reach, radius) in [
            (BodyShape::Box, 0.32, 0.26_f64.sqrt()),
            (BodyShape::Cylinder, 0.32, 0.17_f64.sqrt()),
            (BodyShape::Ellipsoid, 0.064_f64.sqrt(), 0.4),
        ] {
            let hull = hull(shape);
            assert!((hull.support(diagonal) - reach).abs() < 1e-12, "{shape:?}");
            assert!((hull.enclosing_radius() - radius).abs() < 1e-12);
            assert!((hull.scale_of(hull.support_point(diagonal)) - 1.0).abs() < 1e-12);
            let turned = hull.turned(UnitQuaternion::from_euler_angles(0.0, 0.0, FRAC_PI_2));
            assert!((turned.support(Vector::x()) - 0.3).abs() < 1e-12);
        }
    }

    #[test]
    fn a_face_gives_the_normal_and_an_edge_does_not() {
        let normal = |shape, point| hull(shape).normal_at(point, 0.01).unwrap();
        let on_face = normal(BodyShape::Box, Vector::new(0.4, 0.2, 0.05));
        assert_eq!(on_face, MeasuredDirection::new(Vector::x(), 0.0));
        let on_edge = normal(BodyShape::Box, Vector::new(0.4, 0.3, 0.0));
        assert!(on_edge.worst_spread() > 0.5);
        let wall = Vector::new(0.6, 0.8, 0.0);
        let point = hull(BodyShape::Ellipsoid).support_point(wall);
        assert!((normal(BodyShape::Ellipsoid, point).mean - wall).norm() < 1e-12);
    }
}
