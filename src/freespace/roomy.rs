//! Finds a point with enough clearance in a box, by projecting it away from each nearest surface in turn.

use super::obstacles::Obstacles;
use crate::base::geometry::{Bounds, Point, Vector};

const MOST_PROJECTIONS: usize = 8;
/// A point may fall short of the wanted clearance by this, m. Projections only approach it.
const SHORTFALL: f64 = 0.004;
/// A projection that moves the point less than this has stuck, m.
const STUCK: f64 = 0.0005;

/// A point of `bounds` with about the `wanted` clearance, if there is one. The box may be flat.
pub fn roomy_point(obstacles: &dyn Obstacles, bounds: Bounds, wanted: f64) -> Option<Point> {
    let half_diagonal = bounds.size().norm() / 2.0;
    let mut point = bounds.middle();
    for _ in 0..MOST_PROJECTIONS {
        let Some(nearest) = obstacles.nearest(point, wanted - SHORTFALL) else {
            return Some(point);
        };
        let furthest_corner = (point - bounds.middle()).norm() + half_diagonal;
        if nearest.distance + furthest_corner < wanted {
            return None;
        }
        let next = pushed(point, nearest.away, wanted - nearest.distance, bounds);
        if (next - point).norm() < STUCK {
            break;
        }
        point = next;
    }
    // The middle of a larger box may lie in a wall, or on its wrong side.
    let mut parts = halves(bounds).filter(|_| half_diagonal > wanted);
    parts.find_map(|part| roomy_point(obstacles, part, wanted))
}

/// `point`, moved `distance` along `away` as far as `bounds` allow. It slides along the faces that it meets.
pub fn pushed(point: Point, away: Vector, distance: f64, bounds: Bounds) -> Point {
    let mut moved = point;
    let mut direction = away;
    while direction.norm() > STUCK {
        let remaining = distance - away.dot(&(moved - point));
        let aim = moved + direction * remaining / direction.norm_squared();
        moved = aim.sup(&bounds.min).inf(&bounds.max);
        let free_axes = (aim - moved).map(|excess| f64::from(excess == 0.0));
        let sliding = direction.component_mul(&free_axes);
        if sliding == direction {
            break;
        }
        direction = sliding;
    }
    moved
}

/// The parts of a box that is cut in two along each axis on which it is not flat.
fn halves(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    let is_high = |octant: usize, axis: usize| octant >> axis & 1 == 1;
    let is_distinct = move |&octant: &usize| {
        (0..3).all(|axis| !is_high(octant, axis) || bounds.size()[axis] > 0.0)
    };
    (0..8).filter(is_distinct).map(move |octant| {
        let mut part = bounds;
        for axis in 0..3 {
            if is_high(octant, axis) {
                part.min[axis] = bounds.middle()[axis];
            } else {
                part.max[axis] = bounds.middle()[axis];
            }
        }
        part
    })
}
