//! Decides what a touch that fits no landmark begins: a dome, a plane or nothing.

use super::{
    association::MOST_LEAN,
    bank::FilterBank,
    cylinder::Cylinder,
    dome::Dome,
    drift::YAW,
    kalman::{GATE, Kalman, Trust},
    landmark::Landmark,
    landmarks::{Landmarks, NewSurface},
    measurement::touched,
    plane::Plane,
    roundness::is_on,
    seed::Seed,
    shape::Shape,
};
use crate::{
    base::geometry::{Point, Vector},
    vehicle::Observation,
};

/// Two floors of one tank, or two roofs, are at least this far apart, m.
const DOMES_APART: f64 = 1.5;
/// So are two features that face the same way, m.
const FEATURES_APART: f64 = 2.0;
/// The far side of one is at most this far behind its near side, m.
const WIDEST_FEATURE: f64 = 0.8;
/// A feature stands at least this far out from a round wall, m.
const STANDING_OUT: f64 = 0.08;
/// The robot is unsure of its bearing in a tank once its standard deviation along the wall is over this, m.
const UNSURE_BEARING: f64 = 0.2;

/// None if the touch tells its direction too poorly, or may be of a known surface that was met after a drift.
/// A second landmark for that would only hide the drift.
pub fn new_surface(
    observation: &Observation,
    landmarks: &Landmarks,
    bank: &FilterBank,
) -> Option<NewSurface> {
    let filter = bank.leader();
    let (point, felt) = touched(&filter.state(), observation);
    let around = Vec::from_iter(landmarks.cylinders_around(point, filter));
    if let Some(dome) = around.iter().find_map(|tank| Dome::of(tank, point, felt)) {
        let is_known = |landmark| is_like_dome(landmark, point, felt, filter);
        return (!landmarks.iter().any(is_known)).then(|| NewSurface {
            shape: Shape::Dome(dome),
            trust: Trust::Round,
            deviations: vec![dome.curvature_deviation()],
        });
    }
    let seed = seed(observation, &around, landmarks, filter)?;
    let is_of_wall = around.iter().any(|wall| is_on(wall, (point, felt), 1.0));
    let may_be_known_feature = || {
        let is_alike = |landmark| {
            is_like_feature(landmark, point, seed.normal, filter)
                || is_false_far_side(landmark, point, seed.normal, filter)
        };
        // In a tank, an unsure bearing can put its ladder anywhere round the wall.
        let may_be_ladder = around.iter().any(Cylinder::is_upright)
            && landmarks.has_feature_met_again()
            && bank.deviation_along(seed.normal) > UNSURE_BEARING;
        may_be_ladder || landmarks.iter().any(is_alike)
    };
    let is_known = is_of_wall || seed.trust == Trust::Narrow && may_be_known_feature();
    (!is_known).then(|| NewSurface {
        shape: Shape::Plane(Plane::new(point, seed.normal)),
        trust: seed.trust,
        deviations: seed.leans.to_vec(),
    })
}

/// How a plane would face. The touch lies within the cylinders `around`.
fn seed(
    observation: &Observation,
    around: &[Cylinder],
    landmarks: &Landmarks,
    filter: &Kalman,
) -> Option<Seed> {
    let (point, felt) = touched(&filter.state(), observation);
    let toward = observation.toward;
    let feature = around
        .iter()
        .filter(|cylinder| !is_corner_on_wall(observation, cylinder.gap(point)))
        .filter_map(|cylinder| cylinder.hidden_direction(point))
        .find_map(|direction| Seed::feature(direction, felt, toward));
    let square = || {
        let walls = landmarks.walls();
        let (_, wall) = walls.first().filter(|_| !landmarks.is_in_round_place())?;
        let normal = filter.normal(wall, observation);
        Seed::square_to(normal, toward, filter.state()[YAW])
    };
    let plain = || Seed::from_touch(felt, toward);
    if landmarks.is_among_pipes() {
        return feature.or_else(|| plain().map(Seed::unproven));
    }
    feature.or_else(square).or_else(plain)
}

/// Whether a skin has felt a corner of the body on a round wall, from which that is `gap` metres.
/// A point beside the corner gives the direction of one of the body's faces, which may well run along the wall.
fn is_corner_on_wall(observation: &Observation, gap: f64) -> bool {
    observation.point.is_some() && !observation.hull.is_smooth() && gap < STANDING_OUT
}

/// Whether `landmark` is a dome that faces as `normal` does, and is near `point`.
fn is_like_dome(landmark: &Landmark, point: Point, normal: Vector, filter: &Kalman) -> bool {
    let Shape::Dome(dome) = filter.shape(&landmark.target) else {
        return false;
    };
    let tangent = dome.tangent(point);
    tangent.normal().dot(&normal) > 0.0
        && tangent.height(point).abs() < DOMES_APART
        && dome.gap(point) == Vector::zeros()
}

/// The same for a feature.
fn is_like_feature(landmark: &Landmark, point: Point, normal: Vector, filter: &Kalman) -> bool {
    let apart = FEATURES_APART.max(GATE * filter.deviation_along(normal));
    let tangent = filter.shape(&landmark.target).tangent(point);
    let distance = |gap: Vector| gap.norm().hypot(tangent.height(point));
    landmark.target.trust == Trust::Narrow
        && tangent.normal().dot(&normal) > MOST_LEAN.cos()
        && landmark.gap(point).is_some_and(|gap| distance(gap) < apart)
}

/// Whether a touch faces as the far side of a known feature would, but lies in front of its near side, or much too far behind that.
/// The touch is then false, and the true far side would later be taken for it.
fn is_false_far_side(landmark: &Landmark, point: Point, normal: Vector, filter: &Kalman) -> bool {
    let behind = -filter.shape(&landmark.target).tangent(point).height(point);
    landmark.is_feature_met_again()
        && !(0.0..WIDEST_FEATURE).contains(&behind)
        && is_like_feature(landmark, point, -normal, filter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        localization::round_walls::RoundWall,
        vehicle::{BodyShape, Hull},
    };

    fn touch_at(centre: [f64; 3], toward: Vector) -> Observation {
        Observation {
            centre: centre.into(),
            ..Observation::example(toward)
        }
    }

    fn in_tank() -> (Landmarks, FilterBank) {
        let mut bank = FilterBank::default();
        let mut landmarks = Landmarks::default();
        landmarks.add_cylinder(&RoundWall::example_tank(), 0.0, &mut bank);
        (landmarks, bank)
    }

    #[test]
    fn the_far_side_of_a_ladder_is_begun_only_close_behind_the_near_one() {
        let (mut landmarks, mut bank) = in_tank();
        let touch = touch_at([3.5, -0.25, 0.0], Vector::y());
        let near_side = new_surface(&touch, &landmarks, &bank).unwrap();
        landmarks.advance_serial();
        let id = landmarks.begin(near_side, &touch, 0.0, &mut bank);
        landmarks.count_contact(id);
        let is_begun_at = |y: f64| {
            let touch = touch_at([3.5, y + 0.25, 0.0], -Vector::y());
            new_surface(&touch, &landmarks, &bank).is_some()
        };
        assert_eq!([0.45, -0.5, 1.3].map(is_begun_at), [true, false, false]);
    }

    #[test]
    fn the_corner_of_a_box_on_the_wall_of_a_tank_is_no_ladder() {
        let (landmarks, bank) = in_tank();
        let trust_by = |corner: f64| {
            let touch = Observation {
                hull: Hull::new(BodyShape::Box, Vector::repeat(0.4)),
                point: Some(Vector::new(corner, 0.2, 0.0)),
                ..touch_at([3.8, 0.0, 0.0], Vector::y())
            };
            new_surface(&touch, &landmarks, &bank).map(|surface| surface.trust)
        };
        assert_eq!(trust_by(0.0), Some(Trust::Narrow));
        assert_ne!(trust_by(0.19), Some(Trust::Narrow));
    }

    #[test]
    fn no_part_of_a_tank_is_begun_twice_after_a_drift() {
        let (mut landmarks, mut bank) = in_tank();
        let mut begun_by = |centre, toward| {
            let touch = touch_at(centre, toward);
            let surface = new_surface(&touch, &landmarks, &bank)?;
            let trust = surface.trust;
            landmarks.advance_serial();
            landmarks.begin(surface, &touch, 0.0, &mut bank);
            Some(trust)
        };
        assert_eq!(begun_by([3.6, 0.0, 0.0], Vector::x()), None);
        assert_eq!(begun_by([1.0, 0.0, -2.0], -Vector::z()), Some(Trust::Round));
        assert_eq!(begun_by([1.0, 0.0, -2.6], -Vector::z()), None);
        assert_eq!(begun_by([3.5, 0.0, 0.0], Vector::y()), Some(Trust::Narrow));
        assert_eq!(begun_by([3.5, 0.6, 0.0], Vector::y()), None);
    }
}
