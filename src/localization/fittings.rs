//! Tells a *fitting*, such as a stiffener or a piece of furniture, from the floors and walls that the robot keeps its place by.

use super::{
    kalman::{Kalman, Trust},
    landmark::Landmark,
};
use crate::base::geometry::Point;
use std::ops::Range;

/// Two planes are parallel within this cosine.
pub const PARALLEL: f64 = 0.98;
/// A fitting stands this far before a solid surface, and no further than this to the side of what is known of that, m.
const HEIGHT: Range<f64> = 0.05..2.0;
const MOST_ASIDE: f64 = 2.0;

/// Whether `landmark`, where it is nearest to `point`, is a lesser plane that stands before a solid one of the `others`, and parallel to that.
pub fn is_fitting<'a>(
    landmark: &Landmark,
    point: Point,
    others: impl Iterator<Item = &'a Landmark>,
    filter: &Kalman,
) -> bool {
    if landmark.target.trust != Trust::Flat || landmark.is_solid() {
        return false;
    }
    let own = filter.shape(&landmark.target).tangent(point);
    let foot = own.foot(point);
    let stands_before = |solid: &Landmark| {
        let tangent = filter.shape(&solid.target).tangent(foot);
        let is_parallel = tangent.normal().dot(&own.normal()).abs() > PARALLEL;
        let is_near = || solid.gap(foot).is_some_and(|gap| gap.norm() < MOST_ASIDE);
        is_parallel && HEIGHT.contains(&tangent.height(foot)) && is_near()
    };
    others.filter(|other| other.is_solid()).any(stands_before)
}
