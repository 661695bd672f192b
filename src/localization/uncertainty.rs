//! How unsure the robot's pose is, in each direction.

use super::{drift::Grade, kalman::curvature_variance};
use crate::{
    base::geometry::Vector,
    map::{Role, Surface},
};
use nalgebra::{Matrix3, Matrix3x4, Matrix4};

/// With ordinary odometry, a standard deviation under this would be back before the robot had settled the other axes, m.
const LEAST_WORTH_SETTLING: f64 = 0.12;
/// After a touch, the standard deviation grows back to about that in this distance, m.
const REGROWTH: f64 = 10.0;

/// A curved surface teaches nothing of the odometry, so its noise counts this many times in judging a trip to it.
const CURVED_DISTRUST: f64 = 6.0;
/// A fitting is said to have this standard deviation, m, so that the robot goes to touch something better.
const FITTING_DEVIATION: f64 = 0.3;

/// What an uncertainty is measured against. The two differ only where surfaces have been learned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RelativeTo {
    /// The surfaces nearby, wherever the map has put them. This decides whether the robot will find a door or a mark.
    Surfaces,
    /// The world, against which a learned map may be turned or stretched. This is what users are told.
    World,
}

#[derive(Clone, Copy, Debug)]
pub struct Uncertainty {
    /// Of x, y, z and yaw on the map.
    pub(super) covariance: Matrix4<f64>,
    pub(super) grade: Grade,
}

/// The standard deviation of a position along its worst axis, given the covariance of x, y, z and yaw.
pub fn worst_deviation(covariance: &Matrix4<f64>) -> f64 {
    let of_position: Matrix3<f64> = covariance.fixed_resize(0.0);
    of_position.symmetric_eigenvalues().max().max(0.0).sqrt()
}

fn deviation_along(covariance: &Matrix3<f64>, direction: Vector) -> f64 {
    direction.dot(&(covariance * direction)).max(0.0).sqrt()
}

impl Uncertainty {
    pub(super) fn of_position(&self) -> Matrix3<f64> {
        self.covariance.fixed_resize(0.0)
    }

    /// The position's standard deviation along a unit vector, m.
    pub fn along(&self, direction: Vector) -> f64 {
        deviation_along(&self.of_position(), direction)
    }

    /// About what that will be after `distance` metres more.
    pub fn after_flying(&self, distance: f64, direction: Vector) -> f64 {
        let growth = self.least_worth_settling() * (distance / REGROWTH).sqrt();
        self.along(direction).hypot(growth)
    }

    /// Three unit vectors, square to each other: that along which it is greatest, and so on down.
    pub fn principal_axes(&self) -> [Vector; 3] {
        let vectors = self.of_position().symmetric_eigen().eigenvectors;
        let mut axes = [0, 1, 2].map(|column| Vector::from(vectors.column(column)));
        axes.sort_by(|&a, &b| self.along(b).total_cmp(&self.along(a)));
        axes
    }

    pub fn worst(&self) -> f64 {
        worst_deviation(&self.covariance)
    }

    /// The least standard deviation that touching can keep this odometry to, m.
    pub fn least_worth_settling(&self) -> f64 {
        LEAST_WORTH_SETTLING * self.grade.0.max(1.0).sqrt()
    }

    /// The position's covariance at the end of `way`, where an error of yaw has moved it too.
    fn after(&self, way: Vector) -> Matrix3<f64> {
        let mut jacobian = Matrix3x4::identity();
        jacobian.set_column(3, &Vector::z().cross(&way));
        jacobian * self.covariance * jacobian.transpose()
    }

    /// The standard deviation along a unit vector at the end of `way`, m. In a tank it is greatest at the wall.
    pub fn along_after(&self, way: Vector, direction: Vector) -> f64 {
        deviation_along(&self.after(way), direction)
    }

    /// The share of the variance along `direction` that would be removed by flying `way` and there touching
    /// `surface`. An error of yaw moves that touch too, so round a tank it removes nothing.
    pub fn settled_share(&self, direction: Vector, way: Vector, surface: &Surface) -> f64 {
        let normal = surface.normal;
        let of_curve = if surface.hides_yaw() {
            CURVED_DISTRUST * curvature_variance(&self.after(way), normal)
        } else {
            0.0
        };
        let deviation = match surface.role {
            Some(Role::Fitting) => FITTING_DEVIATION,
            _ => surface.deviation,
        };
        let noise = of_curve + deviation.powi(2);
        let measured = normal.push(normal.dot(&Vector::z().cross(&way)));
        let shared = self.covariance * measured;
        direction.dot(&shared.xyz()).powi(2)
            / (self.along(direction).powi(2) * (measured.dot(&shared) + noise))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nalgebra::Vector4;

    #[test]
    fn no_touch_of_a_tank_settles_the_bearing() {
        // The robot is 3 m along x from the tank's middle, and may be turned about that.
        let turned = Vector4::new(0.0, 0.3, 0.0, 0.1);
        let uncertainty = Uncertainty {
            covariance: turned * turned.transpose() + Matrix4::identity() * 1e-4,
            grade: Grade(1.0),
        };
        let wall = Surface::new(Default::default(), -Vector::y(), [1.0; 2]);
        let to_tank = Vector::new(-3.0, 4.0, 0.0);
        assert!(uncertainty.settled_share(Vector::y(), to_tank, &wall) < 0.01);
        assert!(uncertainty.settled_share(Vector::y(), Vector::y(), &wall) > 0.99);
    }
}
