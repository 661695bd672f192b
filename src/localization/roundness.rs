//! Tells which touches and which learned planes are parts of a cylinder.

use super::{cylinder::Cylinder, kalman::Trust, landmark::Landmark};
use crate::base::geometry::{Point, Vector};

/// A spot is on a cylinder within this distance, m, and this cosine. A plane with this share of its spots on one was a part of that.
const ON_CYLINDER: f64 = 0.25;
const ON_CYLINDER_COSINE: f64 = 0.7;
const MOSTLY: f64 = 0.7;
/// A cylinder that is found again may seem this many times as far out, since the robot has drifted.
pub const DRIFTED_SLACK: f64 = 2.0;
/// A plane is a pipe's end if the cosine between its normal and that is above this.
const END_COSINE: f64 = 0.9;

/// Whether a spot with its normal lies on `cylinder`. `slack` multiplies the distance that is allowed.
pub fn is_on(cylinder: &Cylinder, (point, normal): (Point, Vector), slack: f64) -> bool {
    let tangent = cylinder.tangent(point);
    tangent.height(point).abs() < slack * ON_CYLINDER
        && tangent.normal().dot(&normal) > ON_CYLINDER_COSINE
}

/// Whether most of `spots` do.
pub fn lie_on(
    cylinder: &Cylinder,
    spots: impl Iterator<Item = (Point, Vector)>,
    slack: f64,
) -> bool {
    let are_on: Vec<_> = spots.map(|spot| is_on(cylinder, spot, slack)).collect();
    are_on.iter().filter(|&&is_on| is_on).count() as f64 >= MOSTLY * are_on.len() as f64
}

/// Whether `landmark` is a plane that may have been a part of `cylinder`, or of a pipe that joins that.
pub fn may_be_part_of(cylinder: &Cylinder, landmark: &Landmark) -> bool {
    let Some(normal) = landmark.plane().map(|plane| plane.normal()) else {
        return false;
    };
    let spots = landmark.spots().points().map(|spot| (spot, normal));
    landmark.target.trust == Trust::Unproven
        || lie_on(cylinder, spots, 1.0)
        || !cylinder.is_upright() && may_be_strip(cylinder, landmark, normal)
}

/// Drift can make a strip seem broad, but not far from its pipe.
fn may_be_strip(pipe: &Cylinder, landmark: &Landmark, normal: Vector) -> bool {
    let is_end = normal.dot(&pipe.along()).abs() > END_COSINE;
    let is_near = |spot: &Point| pipe.outward(*spot).norm() < DRIFTED_SLACK * pipe.radius();
    let near = landmark.spots().points().filter(is_near).count();
    let is_mostly_near = 2 * near > landmark.spots().len();
    landmark.target.trust != Trust::Narrow && !is_end && (!landmark.is_broad() || is_mostly_near)
}
