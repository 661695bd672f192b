//! Proves a wall flat by the corner that it makes with another, since no round tank has one.
//!
//! A rough sensor can take minutes to show that a wall does not curve, and the map would drift meanwhile.

use super::landmark::Landmark;
use crate::base::geometry::Vector;

/// The wall must have been felt this far on the level and this far up and down, m.
const LEAST_WIDTH: f64 = 1.0;
const LEAST_HEIGHT: f64 = 0.6;
/// The other must have been met by so many contacts, and within this distance of a touch of the first, m.
const LEAST_CONTACTS: u32 = 2;
const ADJOINING: f64 = 1.0;
/// The cosine between the two is under this.
const MOST_COSINE: f64 = 0.3;

/// Whether `wall` is large, and meets one of the `others` in an upright corner.
pub fn has_corner<'a>(wall: &Landmark, mut others: impl Iterator<Item = &'a Landmark>) -> bool {
    let Some(plane) = wall.plane() else {
        return false;
    };
    let is_large =
        wall.span(plane.level_axis()) > LEAST_WIDTH && wall.span(Vector::z()) > LEAST_HEIGHT;
    let makes_corner = |other: &Landmark| {
        let is_square = other.plane().is_some_and(|side| {
            side.is_plumb() && side.normal().dot(&plane.normal()).abs() < MOST_COSINE
        });
        let mut spots = other.spots().points();
        is_square
            && other.contacts >= LEAST_CONTACTS
            && spots.any(|spot| wall.spots().has_any(spot, ADJOINING))
    };
    is_large && others.any(makes_corner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::geometry::Point,
        localization::{kalman::Trust, plane::Plane, shape::Shape},
    };

    fn wall(normal: Vector, spots: [[f64; 3]; 2]) -> Landmark {
        let spots = spots.map(Point::from);
        let shape = Shape::Plane(Plane::new(spots[0], normal));
        let mut wall = Landmark::example(shape, Trust::Unproven, spots);
        wall.contacts = 3;
        wall
    }

    #[test]
    fn two_walls_of_a_room_make_a_corner_and_two_sides_of_a_tank_do_not() {
        let end = wall(Vector::x(), [[0.0, 0.4, 0.0], [0.0, 2.0, 1.0]]);
        let side_at = |x: f64, y: f64| wall(Vector::y(), [[x, y, 0.0], [x + 0.5, y, 0.0]]);
        assert!(has_corner(&end, [&side_at(0.4, 0.0)].into_iter()));
        assert!(!has_corner(&end, [&side_at(4.0, -3.0)].into_iter()));
        assert!(!has_corner(&side_at(0.4, 0.0), [&end].into_iter()));
    }
}
