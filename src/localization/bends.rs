//! A bend is learned as no shape of its own. So touches count for little wherever a cylinder may turn into one.

use super::{
    cylinder::Cylinder, kalman::Trust, landmark::Landmark, measurement::USEFUL_SPREAD, plane::Plane,
};
use crate::{
    base::geometry::{Point, Vector},
    vehicle::Observation,
};

/// A pipe may bend within this distance of the last place at which it has been felt, m.
const LAST_STRETCH: f64 = 1.5;
/// It does not if one of its ends is within this distance, m.
const NEAR_END: f64 = 2.0;
/// A plane faces along a pipe if the cosine between its normal and that is above this.
const END_COSINE: f64 = 0.9;
/// No pipe's wall feels upright for this far up and down, m.
const TALLER_THAN_PIPE: f64 = 1.2;
/// Where there may be a bend, the first touch of a contact has this standard deviation, m.
const FIRST_DEVIATION: f64 = 0.15;
/// The later touches of a slide repeat its error, so theirs is greater, m.
const SLIDING_DEVIATION: f64 = 0.375;
/// The wall there is said to have this standard deviation, m, so that the robot seldom goes to it to settle its pose.
pub const WALL_DEVIATION: f64 = 0.3;

/// Whether `landmark`, whose shape is `cylinder`, may be a bend at `point`.
///
/// A pipe may be one at either end of what is known of it. The outer wall of a bend feels like one side of a tank.
pub fn may_bend<'a>(
    cylinder: &Cylinder,
    landmark: &Landmark,
    point: Point,
    mut others: impl Iterator<Item = &'a Landmark>,
) -> bool {
    if cylinder.is_upright() {
        let is_short = |axis| landmark.span(axis) < cylinder.radius();
        return is_short(Vector::x()) || is_short(Vector::y());
    }
    let goes_on = |direction: Vector| {
        let mut spots = landmark.spots().points();
        spots.any(|spot| (spot - point).dot(&direction) > LAST_STRETCH)
    };
    let is_in_last_stretch = !goes_on(cylinder.along()) || !goes_on(-cylinder.along());
    let ends_here =
        |other: &Landmark| is_end(other, cylinder) && other.spots().has_any(point, NEAR_END);
    is_in_last_stretch && !others.any(ends_here)
}

/// Whether `feature` closes `pipe`, as far as can be told.
fn is_end(feature: &Landmark, pipe: &Cylinder) -> bool {
    let closes = |plane: Plane| faces_along(pipe, plane.normal());
    feature.target.trust == Trust::Narrow
        && !feature.may_be_jam()
        && feature.passes == 0
        && feature.plane().is_some_and(closes)
}

/// Whether a plane with this `normal` faces as an end of `pipe` does.
pub fn faces_along(pipe: &Cylinder, normal: Vector) -> bool {
    normal.dot(&pipe.along()).abs() > END_COSINE
}

/// Whether `wall` has been felt to be upright for too far to be the outside of a bend in a pipe.
pub fn is_taller_than_pipe(wall: &Landmark) -> bool {
    wall.is_tank() && wall.span(Vector::z()) > TALLER_THAN_PIPE
}

/// A bend that was taken for a straight pipe would turn the whole map, so `touch` is blurred.
pub fn as_in_bend(touch: &Observation) -> Observation {
    let deviation = if touch.is_first {
        FIRST_DEVIATION
    } else {
        SLIDING_DEVIATION
    };
    Observation {
        toward: touch.toward.widened(USEFUL_SPREAD),
        ..touch.blurred(deviation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::shape::Shape;

    #[test]
    fn a_pipe_may_bend_where_it_was_last_felt_unless_it_ends_there() {
        let pipe = Cylinder::new(Point::origin(), Vector::x(), 0.6);
        let spots = (0..=16).map(|step| Point::new(0.5 * f64::from(step), 0.6, 0.0));
        let wall = Landmark::example(Shape::Cylinder(pipe), Trust::Round, spots);
        let cap = Shape::Plane(Plane::new(Point::origin(), Vector::x()));
        let mut end = Landmark::example(cap, Trust::Narrow, [Point::origin()]);
        end.contacts = 10;
        let may_bend_at =
            |x: f64| may_bend(&pipe, &wall, Point::new(x, 0.0, 0.0), [&end].into_iter());
        assert_eq!([0.5, 4.0, 7.5].map(may_bend_at), [false, false, true]);
    }
}
