//! A direction that was measured, with its noise.

use crate::base::geometry::{Vector, tangential, tangents, unit};
use nalgebra::{Matrix2, Matrix3, Matrix3x2, UnitQuaternion};

/// No direction is known better than this, rad, which keeps a covariance invertible.
const LEAST_SPREAD: f64 = 1e-4;

/// A unit vector. Its *spread* is its standard deviation, in radians, which may differ from side to side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredDirection {
    pub mean: Vector,
    covariance: Matrix3<f64>,
}

impl MeasuredDirection {
    pub fn new(mean: Vector, spread: f64) -> MeasuredDirection {
        MeasuredDirection {
            mean,
            covariance: Matrix3::identity() * spread.max(LEAST_SPREAD).powi(2),
        }
    }

    pub fn turned(self, turn: UnitQuaternion<f64>) -> MeasuredDirection {
        let matrix = turn.to_rotation_matrix();
        MeasuredDirection {
            mean: turn * self.mean,
            covariance: matrix * self.covariance * matrix.transpose(),
        }
    }

    /// With a further error of this spread.
    pub fn widened(self, spread: f64) -> MeasuredDirection {
        MeasuredDirection {
            covariance: self.covariance + Matrix3::identity() * spread * spread,
            ..self
        }
    }

    /// The standard deviation of its part along `axis`.
    pub fn spread_along(&self, axis: Vector) -> f64 {
        let sideways = tangential(axis, self.mean);
        sideways.dot(&(self.covariance * sideways)).sqrt()
    }

    /// The spread of its heading about z.
    pub fn level_spread(&self) -> f64 {
        self.spread_along(tangents(self.mean).0)
    }

    pub fn worst_spread(&self) -> f64 {
        self.principal_spreads()[1]
    }

    pub fn best_spread(&self) -> f64 {
        self.principal_spreads()[0]
    }

    /// How many standard deviations from it the unit vector `other` is.
    pub fn deviations_to(&self, other: Vector) -> f64 {
        let (axes, covariance) = self.on_tangents();
        let side = unit(tangential(other, self.mean)).unwrap_or(axes.column(0).into());
        let offset = axes.transpose() * side * self.mean.angle(&other);
        let inverse = covariance.try_inverse().unwrap_or_default();
        offset.dot(&(inverse * offset)).sqrt()
    }

    /// The best estimate from this and an independent measurement.
    pub fn fused(self, other: MeasuredDirection) -> MeasuredDirection {
        let information = other.information();
        self.informed(information, information * other.mean)
    }

    /// Given that it is square to each offset `d`, to within a standard deviation `s`. `moments` is the sum of d dᵀ / s².
    pub fn square_to(self, moments: Matrix3<f64>) -> MeasuredDirection {
        self.informed(moments, Vector::zeros())
    }

    fn informed(self, information: Matrix3<f64>, weighted: Vector) -> MeasuredDirection {
        let own = self.information();
        let covariance = (own + information).try_inverse().unwrap_or(self.covariance);
        MeasuredDirection {
            mean: unit(covariance * (own * self.mean + weighted)).unwrap_or(self.mean),
            covariance,
        }
    }

    fn information(&self) -> Matrix3<f64> {
        self.covariance.try_inverse().unwrap_or_default()
    }

    fn on_tangents(&self) -> (Matrix3x2<f64>, Matrix2<f64>) {
        let (level, across) = tangents(self.mean);
        let axes = Matrix3x2::from_columns(&[level, across]);
        (axes, axes.transpose() * self.covariance * axes)
    }

    /// The least and the greatest.
    fn principal_spreads(&self) -> [f64; 2] {
        let (_, covariance) = self.on_tangents();
        let middle = covariance.trace() / 2.0;
        let half_gap = ((covariance.m11 - covariance.m22) / 2.0).hypot(covariance.m12);
        [middle - half_gap, middle + half_gap].map(|variance| variance.max(0.0).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_takes_the_friction_out_and_sharpens_only_its_own_side() {
        let tilted = MeasuredDirection::new(Vector::new(0.3, 1.0, 0.0).normalize(), 0.25);
        let slid = tilted.square_to(Vector::x() * Vector::x().transpose() / 0.02_f64.powi(2));
        assert!(slid.mean.angle(&Vector::y()) < 0.01);
        assert!(slid.level_spread() < 0.025);
        assert!((slid.worst_spread() - 0.25).abs() < 1e-6);
        let leaning = |axis: Vector| slid.deviations_to((Vector::y() + axis * 0.25).normalize());
        assert!(leaning(Vector::z()) < 1.1);
        assert!(leaning(Vector::x()) > 10.0);
    }
}
