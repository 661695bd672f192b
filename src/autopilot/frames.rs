//! MAVLink's frames are north, east, down, and forward, right, down. Ours are east, north, up, and forward, left, up.

use crate::base::geometry::Vector;
use nalgebra::{Quaternion, UnitQuaternion};
use std::f64::consts::FRAC_1_SQRT_2;

/// It is its own inverse.
pub fn from_ned<T: Into<f64>>(north: T, east: T, down: T) -> Vector {
    Vector::new(east.into(), north.into(), -down.into())
}

pub fn from_frd<T: Into<f64>>(forward: T, right: T, down: T) -> Vector {
    Vector::new(forward.into(), -right.into(), -down.into())
}

/// The body's attitude in our frames, given that in theirs.
pub fn attitude_from_ned(attitude: UnitQuaternion<f64>) -> UnitQuaternion<f64> {
    let half_turn_about = |x, y| UnitQuaternion::new_unchecked(Quaternion::new(0.0, x, y, 0.0));
    half_turn_about(FRAC_1_SQRT_2, FRAC_1_SQRT_2) * attitude * half_turn_about(1.0, 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::FRAC_PI_2;

    #[test]
    fn a_vehicle_that_faces_east_with_its_nose_up_and_its_right_side_down_does_so_in_our_frames() {
        let theirs = UnitQuaternion::from_euler_angles(0.1, 0.2, FRAC_PI_2);
        let (roll, pitch, yaw) = attitude_from_ned(theirs).euler_angles();
        assert!((Vector::new(roll, pitch, yaw) - Vector::new(0.1, -0.2, 0.0)).norm() < 1e-12);
    }
}
