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

pub trait Obstacles: Sync {
    /// None if nothing is within `reach`.
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest>;

    /// The least clearance on the straight way between two points, or `most` if that is less.
    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64;

    /// Whether the straight way between two points has the `wanted` clearance.
    fn is_clear(&self, ends: [Point; 2], wanted: f64) -> bool {
        self.clearance_along(ends, wanted) >= wanted
    }

    /// The distance to the nearest surface, or `most` if that is less.
    fn clearance(&self, point: Point, most: f64) -> f64 {
        self.nearest(point, most)
            .map_or(most, |nearest| nearest.distance)
    }
}

/// The inside of a shell with open ends, such as a sewer or a mine. What lies round it is rock.
pub trait Interior: Sync {
    fn holds(&self, point: Point) -> bool;

    /// Whether there is a floor under `point`, or a roof over it. That is quicker to tell.
    fn spans(&self, point: Point) -> bool;

    /// False only if it holds no point of this box.
    fn may_reach(&self, bounds: Bounds) -> bool;
}

/// A straight way is checked for leaving an interior at points this far apart, m.
const INTERIOR_STEP: f64 = 0.25;

/// Obstacles in a box whose faces count as walls. The box is not turned.
pub struct Enclosure<'a> {
    pub obstacles: &'a dyn Obstacles,
    pub bounds: Bounds,
    /// With one, no other space is free.
    pub interior: Option<&'a dyn Interior>,
}

impl Enclosure<'_> {
    pub fn holds(&self, point: Point) -> bool {
        self.interior.is_none_or(|interior| interior.holds(point))
    }

    /// Whether the way between two points of the interior stays in it.
    fn holds_way(&self, [from, to]: [Point; 2]) -> bool {
        let steps = ((to - from).norm() / INTERIOR_STEP).ceil();
        let mut points = (1..steps as u32).map(|step| from.lerp(&to, f64::from(step) / steps));
        self.interior
            .is_none_or(|interior| points.all(|point| interior.spans(point)))
    }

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

    fn is_clear(&self, ends: [Point; 2], wanted: f64) -> bool {
        let is_within = |&end: &Point| self.nearest_face(end).distance >= wanted;
        ends.iter().all(is_within) && self.obstacles.is_clear(ends, wanted) && self.holds_way(ends)
    }
}
