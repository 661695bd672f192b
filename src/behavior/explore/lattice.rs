//! Where the lanes run: on a lattice that follows the building, and is spread out beside its surfaces.

use crate::{
    base::geometry::{Point, SAME_SIDE, Vector, tangential, tangents, turned, unit},
    mapping::{FLOOR_Z, Surfaces, Surfel, TouchMap},
};

/// A place this near a surface is better visited by sliding along the surface.
pub const DRAWN_IN: f64 = 0.7;
/// That leaves a gap to the next lane. One that is wider than this might have to be swept.
const WIDE_GAP: f64 = 1.2;
/// The points around a place are at most this far from it.
const LONGEST_STEP: f64 = 1.8;

#[derive(Debug)]
pub struct Lattice {
    /// One of its points.
    pub origin: Point,
    /// Otherwise it has one layer, at whatever height the robot is.
    pub can_climb: bool,
}

impl Lattice {
    /// The points to visit from `place`: those along each axis, and then the nearest.
    pub fn around(&self, place: Point, map: &TouchMap) -> Vec<Point> {
        let spacing = map.lane_spacing();
        let nearest = self.nearest(place, map);
        let mut points = Vec::new();
        for axis in map.surfaces().axes() {
            if self.can_climb || axis.z == 0.0 {
                points.extend([nearest + axis * spacing, nearest + axis * 2.0 * spacing]);
            }
        }
        points.push(nearest);
        points.retain(|point| (point - place).norm() <= LONGEST_STEP * spacing);
        points
    }

    fn nearest(&self, place: Point, map: &TouchMap) -> Point {
        let spacing = map.lane_spacing();
        let yaw = map.surfaces().manhattan_yaw().unwrap_or(0.0);
        let steps = (turned(place - self.origin, -yaw) / spacing).map(f64::round);
        let mut nearest = self.origin + turned(steps * spacing, yaw);
        if !self.can_climb {
            nearest.z = place.z;
        }
        nearest
    }
}

/// The lattice's `point`, which was found from `from`, moved so that the lanes on its two sides share any wide gap.
pub fn spread(point: Point, from: Point, map: &TouchMap) -> Point {
    let spacing = map.lane_spacing();
    let surfaces = map.surfaces();
    let sides = surfaces.sides(from, point, 1.0 + DRAWN_IN, f64::INFINITY);
    let gap = |side: &Surfel| -side.depth(point) / spacing;
    let is_held_opposite = |side: &Surfel| {
        let is_opposite = |other: &Surfel| other.normal.dot(&side.normal) < -SAME_SIDE;
        sides
            .iter()
            .any(|other| is_opposite(other) && gap(other) < DRAWN_IN)
    };
    let shifts = sides
        .iter()
        .filter(|side| surfaces.is_wide(side) && gap(side) > WIDE_GAP && !is_held_opposite(side))
        .map(|side| side.normal * spacing * (gap(side) - 1.0) / 2.0);
    point + shifts.sum::<Vector>()
}

/// Two directions on a surface: along its lanes, and across them. A step on the slant would stay near its own lane, and find no gap.
pub fn lane_axes(normal: Vector, surfaces: &Surfaces) -> (Vector, Vector) {
    let [x, ..] = surfaces.axes();
    match unit(tangential(x, normal)) {
        Some(along) if normal.z.abs() > FLOOR_Z => (along, normal.cross(&along)),
        _ => tangents(normal),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_floor_is_swept_square_to_the_lanes_of_a_turned_building() {
        let mut surfaces = Surfaces::new(1.0);
        surfaces.assume_manhattan_yaw(0.7);
        let lane = turned(Vector::x(), 0.7);
        let (along, across) = lane_axes(-Vector::z(), &surfaces);
        assert!(along.angle(&lane) < 1e-6);
        assert!(across.dot(&lane).abs() < 1e-9);
    }
}
