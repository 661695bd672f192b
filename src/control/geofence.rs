//! Keep-in and keep-out boxes, as walls that the robot brakes for.

use crate::{
    base::geometry::{Bounds, Point, Vector, turned, unit},
    vehicle::MotionLimits,
};

/// The robot stops this far short of a fence, m.
const MARGIN: f64 = 0.03;
/// It feels a fence as a touch within this distance, m.
const TOUCHING: f64 = 2.0 * MARGIN;
/// A robot that has drifted this far through is eased back, m. One further out is not sent anywhere.
const EASED_BACK: f64 = 0.5;
/// Covers rounding, where two spans of a segment meet.
const SLACK: f64 = 1e-9;

/// One face of a box, as the robot sees it.
#[derive(Clone, Copy, Debug)]
struct Wall {
    /// A unit vector from the allowed side into the wall.
    toward: Vector,
    /// The robot's distance from it: below 0 once through.
    gap: f64,
}

/// The faces of `bounds`, for a robot that is to stay inside.
fn faces(bounds: &Bounds, point: Point) -> impl Iterator<Item = Wall> {
    (0..3).flat_map(move |axis| {
        let high = Wall {
            toward: Vector::ith(axis, 1.0),
            gap: bounds.max[axis] - point[axis],
        };
        let low = Wall {
            toward: Vector::ith(axis, -1.0),
            gap: point[axis] - bounds.min[axis],
        };
        [high, low]
    })
}

fn nearest_face(bounds: &Bounds, point: Point) -> Wall {
    let none = Wall {
        toward: Vector::z(),
        gap: f64::INFINITY,
    };
    faces(bounds, point).fold(none, |a, b| if b.gap < a.gap { b } else { a })
}

/// The nearest part of `bounds`, for a robot that is to stay outside.
fn obstacle(bounds: &Bounds, point: Point) -> Wall {
    let local = bounds.middle() + turned(point - bounds.middle(), -bounds.yaw);
    let offset = local.sup(&bounds.min).inf(&bounds.max) - local;
    let wall = match unit(offset) {
        Some(toward) => Wall {
            toward,
            gap: offset.norm(),
        },
        None => {
            let way_out = nearest_face(bounds, local);
            Wall {
                toward: -way_out.toward,
                gap: -way_out.gap,
            }
        }
    };
    Wall {
        toward: turned(wall.toward, bounds.yaw),
        ..wall
    }
}

/// Ranks keep-in boxes: one that holds the robot, then the longest flight at `velocity`, then the deepest.
fn freedom(bounds: &Bounds, point: Point, velocity: Vector) -> (f64, f64, f64) {
    let ahead = faces(bounds, point).filter(|wall| wall.toward.dot(&velocity) > SLACK);
    let flight_time = ahead
        .map(|wall| wall.gap / wall.toward.dot(&velocity))
        .fold(f64::MAX, f64::min);
    let depth = nearest_face(bounds, point).gap;
    (depth.min(0.0), flight_time, depth)
}

/// Boxes for the robot's centre, in the map's frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geofence {
    inside: Vec<Bounds>,
    outside: Vec<Bounds>,
    /// To be kept out of once the robot has left them, since it is not to be pushed anywhere.
    pending: Vec<Bounds>,
}

impl Geofence {
    /// The boxes given are for the whole body, so they are shrunk and grown by its radius.
    pub fn new(keep_in: &[Bounds], keep_out: &[Bounds], radius: f64) -> Geofence {
        Geofence {
            inside: keep_in.iter().map(|bounds| bounds.grown(-radius)).collect(),
            outside: keep_out.iter().map(|bounds| bounds.grown(radius)).collect(),
            pending: Vec::new(),
        }
    }

    /// These fences, and more keep-out boxes that wait for [`close_behind`](Geofence::close_behind).
    pub fn with_pending(&self, pending: Vec<Bounds>) -> Geofence {
        Geofence {
            pending,
            ..self.clone()
        }
    }

    /// Puts in force each pending box that does not hold `position`.
    pub fn close_behind(&mut self, position: Point) {
        let is_left = |bounds: &mut Bounds| !bounds.grown(-TOUCHING).contains(position);
        self.outside.extend(self.pending.extract_if(.., is_left));
    }

    pub fn is_empty(&self) -> bool {
        self.inside.is_empty() && self.outside.is_empty()
    }

    pub fn allows_point(&self, point: Point) -> bool {
        self.allows(point, point)
    }

    /// Whether the robot may fly straight from `a` to `b`.
    pub fn allows(&self, a: Point, b: Point) -> bool {
        let mut spans: Vec<_> = self
            .inside
            .iter()
            .filter_map(|bounds| bounds.clip(a, b))
            .collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut covered = 0.0_f64;
        for (enter, leave) in spans {
            if enter <= covered + SLACK {
                covered = covered.max(leave);
            }
        }
        let stays_in = self.inside.is_empty() || covered >= 1.0 - SLACK;
        stays_in
            && self
                .outside
                .iter()
                .all(|bounds| bounds.clip(a, b).is_none())
    }

    /// Unit vectors toward the fences that the robot is at.
    pub fn touches(&self, point: Point, heading: Vector) -> Vec<Vector> {
        let touched = self
            .walls(point, heading)
            .into_iter()
            .filter(|wall| wall.gap < TOUCHING);
        touched.map(|wall| wall.toward).collect()
    }

    /// `velocity`, less whatever could not be stopped before a fence.
    pub fn limit(&self, position: Point, mut velocity: Vector, limits: &MotionLimits) -> Vector {
        let walls = self.walls(position, velocity);
        // Slowing for one wall can turn the robot toward another, so twice round.
        for &Wall { toward, gap } in walls.iter().chain(&walls) {
            let is_just_through = (-EASED_BACK..0.0).contains(&gap);
            let allowed = if is_just_through {
                gap - MARGIN
            } else {
                limits.speed_before(gap - MARGIN, 0.0)
            };
            velocity -= toward * (velocity.dot(&toward) - allowed).max(0.0);
        }
        velocity.cap_magnitude(limits.speed)
    }

    /// The walls around `point`, for a robot that wants to fly at `velocity`.
    fn walls(&self, point: Point, velocity: Vector) -> Vec<Wall> {
        let freest = self.inside.iter().max_by(|a, b| {
            let order = freedom(a, point, velocity).partial_cmp(&freedom(b, point, velocity));
            order.unwrap_or(std::cmp::Ordering::Equal)
        });
        let around = freest.into_iter().flat_map(|bounds| faces(bounds, point));
        around
            .chain(self.outside.iter().map(|bounds| obstacle(bounds, point)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `from` to `to` in x, and 2 m about the x axis.
    fn slab(from: f64, to: f64) -> Bounds {
        Bounds {
            min: Point::new(from, -2.0, -2.0),
            max: Point::new(to, 2.0, 2.0),
            yaw: 0.0,
        }
    }

    fn at(x: f64) -> Point {
        Point::new(x, 0.0, 0.0)
    }

    #[test]
    fn boxes_join_only_where_the_body_fits_in_both() {
        let joined = Geofence::new(&[slab(0.0, 3.0), slab(2.4, 6.0)], &[], 0.25);
        let parted = Geofence::new(&[slab(0.0, 3.0), slab(2.6, 6.0)], &[], 0.25);
        assert!(joined.allows(at(1.0), at(5.0)) && !parted.allows(at(1.0), at(5.0)));
    }

    #[test]
    fn only_the_motion_toward_a_fence_is_stopped() {
        let fence = Geofence::new(&[], &[slab(3.0, 4.0)], 0.25);
        let velocity = fence.limit(
            at(2.73),
            Vector::new(0.3, 0.3, 0.0),
            &MotionLimits::example(),
        );
        assert_eq!(velocity, Vector::new(0.0, 0.3, 0.0));
        assert_eq!(fence.touches(at(2.73), Vector::x()), [Vector::x()]);
    }

    #[test]
    fn a_pending_box_holds_only_once_it_has_been_left() {
        let mut fence = Geofence::default().with_pending(vec![slab(0.0, 1.0)]);
        fence.close_behind(at(0.5));
        assert!(fence.allows_point(at(0.5)));
        fence.close_behind(at(1.5));
        assert!(!fence.allows_point(at(0.5)));
    }
}
