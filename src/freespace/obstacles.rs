//! What free space is measured against.

use crate::base::geometry::{Bounds, Point, Vector};

/// The surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// Below 0 inside a solid.
    pub distance: f64,
    /// The unit vector that leads away from the surface, into the open.
    pub away: Vector,
}

impl Nearest {
    /// The point of the surface that is nearest to `point`.
    pub fn foot(&self, point: Point) -> Point {
        point - self.away * self.distance
    }

    pub fn or_nearer(self, other: Nearest) -> Nearest {
        if other.distance < self.distance {
            other
        } else {
            self
        }
    }
}

pub trait Obstacles {
    /// None if nothing is within `reach`.
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest>;

    /// The least clearance on the straight way between two points, or `most` if that is less.
    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64;

    /// The distance to the nearest surface, or `most` if that is less.
    fn clearance(&self, point: Point, most: f64) -> f64 {
        self.nearest(point, most)
            .map_or(most, |nearest| nearest.distance)
    }
}

/// Obstacles in a box whose faces count as walls. The box is not turned.
pub struct Enclosure<'a> {
    pub obstacles: &'a dyn Obstacles,
    pub bounds: Bounds,
}

impl Enclosure<'_> {
    fn nearest_face(&self, point: Point) -> Nearest {
        let (low_axis, above_low) = (point - self.bounds.min).argmin();
        let (high_axis, below_high) = (self.bounds.max - point).argmin();
        let low = Nearest {
            distance: above_low,
            away: Vector::ith(low_axis, 1.0),
        };
        let high = Nearest {
            distance: below_high,
            away: Vector::ith(high_axis, -1.0),
        };
        low.or_nearer(high)
    }
}

impl Obstacles for Enclosure<'_> {
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest> {
        let face = self.nearest_face(point);
        if face.distance <= 0.0 {
            return Some(face);
        }
        let solid = self.obstacles.nearest(point, reach.min(face.distance));
        solid.or((face.distance < reach).then_some(face))
    }

    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64 {
        let [from, to] = ends.map(|end| self.nearest_face(end).distance);
        self.obstacles.clearance_along(ends, most.min(from).min(to))
    }
}
