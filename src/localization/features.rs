//! *Features*: the small things that show what a cylinder hides, as a ladder does in a tank, or an end in a pipe.

use super::{
    association::MOST_LEAN,
    kalman::{GATE, Kalman, Trust},
    landmark::Landmark,
};
use crate::base::geometry::{Point, Vector};

/// One is taken to be this wide, m.
pub const FEATURE_WIDTH: f64 = 0.1;
/// Two that face the same way are at least this far apart, m.
const APART: f64 = 2.0;
/// An end of a pipe is believed once so many contacts have met it.
const CONFIRMING_CONTACTS: u32 = 3;

/// Whether `landmark` is a feature that faces much as `normal` does, and is near `point`.
pub fn is_feature_like(landmark: &Landmark, point: Point, normal: Vector, filter: &Kalman) -> bool {
    let apart = APART.max(GATE * filter.deviation_along(normal));
    let tangent = filter.shape(&landmark.target).tangent(point);
    let distance = |gap: Vector| gap.norm().hypot(tangent.height(point));
    landmark.target.trust == Trust::Narrow
        && tangent.normal().dot(&normal) > MOST_LEAN.cos()
        && landmark.gap(point).is_some_and(|gap| distance(gap) < apart)
}

/// One that has been met only once may have been a false touch.
pub fn is_feature_met_again(landmark: &Landmark) -> bool {
    landmark.target.trust == Trust::Narrow && landmark.contacts > 1
}

/// Whether it is a feature that has too seldom been met to be believed in a pipe. A body that jams there feels the same.
pub fn may_be_jam(landmark: &Landmark) -> bool {
    landmark.target.trust == Trust::Narrow && landmark.contacts < CONFIRMING_CONTACTS
}
