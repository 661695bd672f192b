//! Tells which touches and which learned planes are parts of a cylinder.

use super::{
    bends::{faces_along, is_taller_than_pipe},
    cylinder::Cylinder,
    dome::Dome,
    kalman::Trust,
    landmark::Landmark,
    plane::Plane,
    shape::Shape,
};
use crate::base::geometry::{Point, Vector};

/// A spot is on a cylinder within this distance, m, and this cosine. A plane with this share of its spots on one was a part of that.
const ON_CYLINDER: f64 = 0.25;
const ON_CYLINDER_COSINE: f64 = 0.7;
const MOSTLY: f64 = 0.7;
/// A cylinder that is found again may seem this many times as far out, since the robot has drifted.
pub const DRIFTED_SLACK: f64 = 2.0;
/// A few long slides have shown the shape of a wall once it has this many spots.
const WELL_FELT: usize = 40;
/// A tank that the robot flies through with more than this probability was badly fitted.
const BADLY_FITTED: f64 = 0.5;
/// A round wall that is this many of its radii above or below all that is known of a tank is another, such as a shaft.
const SHAFT_RISE: f64 = 1.0;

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

/// Whether `landmark` may have been a part of `cylinder`, or of a pipe that joins that.
pub fn may_be_part_of(cylinder: &Cylinder, landmark: &Landmark) -> bool {
    let Some(normal) = landmark.plane().map(|plane| plane.normal()) else {
        if cylinder.is_upright() {
            return is_of_same_tank(cylinder, landmark);
        }
        // The outer wall of a bend feels like a tank.
        return !landmark.is_pipe() && is_mostly_near(cylinder, landmark);
    };
    let spots = landmark.spots().points().map(|spot| (spot, normal));
    let is_like_part = if cylinder.is_upright() {
        // It is learned again, as a dome. A slanted part of one would pass for a wall, and seem to show the bearing.
        let may_be_dome = Dome::may_face(normal) && is_mostly_near(cylinder, landmark);
        may_be_dome || may_be_chord(cylinder, landmark)
    } else {
        may_be_strip(cylinder, landmark, normal)
    };
    landmark.target.trust == Trust::Unproven || lie_on(cylinder, spots, 1.0) || is_like_part
}

/// Whether `landmark` is too well known to be replaced by `cylinder`, and so shows that this is not there.
pub fn rules_out(cylinder: &Cylinder, landmark: &Landmark) -> bool {
    // The corner between a tank's wall and its roof feels like a pipe.
    if !cylinder.is_upright() && is_tank_around(landmark, cylinder.anchor()) {
        return true;
    }
    let is_well_known = if cylinder.is_upright() {
        // A short stretch of a known tank may feel like another.
        landmark.is_tank() && landmark.miss_probability() < BADLY_FITTED
    } else {
        // A bay with stiffeners along its corners feels like a wide pipe. So does any room, to a plain switch.
        let is_well_felt = landmark.is_well_known() || landmark.spots().len() >= WELL_FELT;
        landmark.is_broad_wall() && is_well_felt
    };
    is_well_known && may_be_part_of(cylinder, landmark)
}

/// Whether `landmark` is surely a tank, and has `point` inside it.
pub fn is_tank_around(landmark: &Landmark, point: Point) -> bool {
    let is_inside = matches!(landmark.target.shape, Shape::Cylinder(tank) if tank.gap(point) > 0.0);
    is_inside && landmark.is_well_known() && is_taller_than_pipe(landmark)
}

/// Whether `landmark` would seem to show the bearing in `tank`, but is a part of its wall or of a column in its middle.
pub fn feigns_bearing(tank: &Cylinder, landmark: &Landmark) -> bool {
    let mut spots = landmark.spots().points();
    match landmark.plane() {
        Some(_) if landmark.target.trust == Trust::Narrow => {
            spots.all(|spot| tank.hidden_direction(spot).is_none())
        }
        Some(plane) if landmark.is_proven_wall() => lie_on(
            tank,
            spots.map(|spot| (spot, plane.normal())),
            DRIFTED_SLACK,
        ),
        _ => false,
    }
}

/// Whether `landmark` is the wall or a dome of a tank that overlaps `tank`. A shaft above that is another.
fn is_of_same_tank(tank: &Cylinder, landmark: &Landmark) -> bool {
    match landmark.target.shape {
        Shape::Cylinder(other) if other.is_upright() => {
            let overlaps_in_plan = tank.holds(other.anchor()) || other.holds(tank.anchor());
            let is_at_its_height = |rise: Vector| rise.norm() < SHAFT_RISE * tank.radius();
            overlaps_in_plan && landmark.gap(tank.anchor()).is_some_and(is_at_its_height)
        }
        Shape::Dome(_) => landmark.spots().points().all(|spot| tank.holds(spot)),
        _ => false,
    }
}

/// A short wall in a tank is likely to be a part of the tank's own wall, or of a column. Either would seem to show the bearing.
fn may_be_chord(tank: &Cylinder, landmark: &Landmark) -> bool {
    let is_short = |plane: Plane| landmark.span(plane.level_axis()) < tank.radius();
    let is_within = |spot: Point| tank.gap(spot) > -DRIFTED_SLACK * ON_CYLINDER;
    landmark.is_proven_wall()
        && landmark.plane().is_some_and(is_short)
        && landmark.spots().points().any(is_within)
}

/// Drift can make a strip seem broad, but not far from its pipe.
fn may_be_strip(pipe: &Cylinder, landmark: &Landmark, normal: Vector) -> bool {
    let is_like_strip = !landmark.is_broad() || is_mostly_near(pipe, landmark);
    landmark.target.trust != Trust::Narrow && !faces_along(pipe, normal) && is_like_strip
}

fn is_mostly_near(cylinder: &Cylinder, landmark: &Landmark) -> bool {
    let is_near = |spot: &Point| cylinder.outward(*spot).norm() < DRIFTED_SLACK * cylinder.radius();
    let near = landmark.spots().points().filter(is_near).count();
    2 * near > landmark.spots().len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    /// A proven wall at this `x`, which has been felt for `length` metres.
    fn wall(x: f64, length: f64) -> Landmark {
        let spots = [(0.0, 0.0), (length, 0.0), (0.0, length)].map(|(y, z)| Point::new(x, y, z));
        let shape = Shape::Plane(Plane::new(spots[0], Vector::x()));
        Landmark::example(shape, Trust::Flat, spots)
    }

    #[test]
    fn a_well_known_wall_rules_out_a_pipe_that_would_replace_it() {
        let pipe = Cylinder::new(Point::new(1.4, 0.0, 1.0), Vector::y(), 1.4);
        let is_ruled_out = |x: f64, contacts: u32| {
            let mut wall = wall(x, 2.0);
            wall.contacts = contacts;
            rules_out(&pipe, &wall)
        };
        assert!(is_ruled_out(0.0, 50));
        assert!(!is_ruled_out(0.0, 5));
        assert!(!is_ruled_out(-6.0, 50));
    }

    #[test]
    fn a_wall_that_a_few_long_slides_have_felt_rules_it_out_too() {
        let pipe = Cylinder::new(Point::new(1.4, 0.0, 1.0), Vector::y(), 1.4);
        let grid = (0..8).cartesian_product(0..6);
        let spots = grid.map(|(y, z)| Point::new(0.0, f64::from(y), f64::from(z)) * 0.4);
        let shape = Shape::Plane(Plane::new(Point::origin(), Vector::x()));
        assert!(rules_out(
            &pipe,
            &Landmark::example(shape, Trust::Flat, spots)
        ));
    }

    #[test]
    fn a_known_tank_has_no_pipe_inside_it_but_may_have_one_that_leads_from_it() {
        let mut tank = wall(-4.0, 2.0);
        tank.target.shape = Shape::Cylinder(Cylinder::new(Point::origin(), Vector::z(), 4.0));
        tank.contacts = 50;
        let is_ruled_out = |x: f64| {
            let pipe = Cylinder::new(Point::new(x, 0.0, 1.0), Vector::x(), 0.6);
            rules_out(&pipe, &tank)
        };
        assert_eq!([3.0, 6.0].map(is_ruled_out), [true, false]);
    }

    #[test]
    fn a_tank_is_found_again_only_if_the_robot_has_flown_through_its_wall() {
        let tank_at = |x: f64, z: f64| Cylinder::new(Point::new(x, 0.0, z), Vector::z(), 4.0);
        let mut known = wall(-4.0, 1.0);
        known.target.shape = Shape::Cylinder(tank_at(0.0, 0.0));
        known.contacts = 10;
        assert!(rules_out(&tank_at(1.0, 0.0), &known));
        assert!(!may_be_part_of(&tank_at(9.0, 0.0), &known));
        assert!(!may_be_part_of(&tank_at(0.0, 7.0), &known));
        known.passes = 10;
        assert!(!rules_out(&tank_at(1.0, 0.0), &known));
        assert!(may_be_part_of(&tank_at(1.0, 0.0), &known));
    }

    #[test]
    fn a_chord_of_a_tank_and_a_feature_at_its_middle_feign_the_bearing() {
        let tank = Cylinder::new(Point::origin(), Vector::z(), 4.0);
        let feigns = |x: f64, trust: Trust| {
            let mut landmark = wall(x, 0.5);
            landmark.target.trust = trust;
            feigns_bearing(&tank, &landmark)
        };
        assert!(feigns(-3.9, Trust::Flat) && !feigns(-2.0, Trust::Flat));
        assert!(feigns(0.2, Trust::Narrow) && !feigns(-3.9, Trust::Narrow));
    }

    #[test]
    fn a_tank_replaces_a_short_wall_in_it_but_not_a_baffle_or_the_next_room() {
        let tank = Cylinder::new(Point::origin(), Vector::z(), 4.0);
        assert!(may_be_part_of(&tank, &wall(0.25, 0.5)));
        assert!(!may_be_part_of(&tank, &wall(0.25, 5.0)));
        assert!(!may_be_part_of(&tank, &wall(6.0, 0.5)));
    }
}
