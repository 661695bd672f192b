//! Keep-in and keep-out boxes, as walls that the robot brakes for.

use crate::{
    base::geometry::{Bounds, Point, Vector, turned, unit},
    vehicle::{MotionLimits, Setpoint},
};

/// The robot stops this far short of a fence, m.
const MARGIN: f64 = 0.03;
/// A box holds the robot only if it is this deep inside, m.
const HELD_DEPTH: f64 = 2.0 * MARGIN;
/// A robot that has drifted this far through is eased back, m. One further out is not sent anywhere.
const EASED_BACK: f64 = 0.5;
/// It is eased back by this share of the distance each second.
const EASING_RATE: f64 = 1.0;
/// Covers rounding, where two spans of a segment meet.
const SLACK: f64 = 1e-9;

/// A lagging vehicle is allowed this share of the distance that it would coast with no braking.
const COASTING_SHARE: f64 = 0.5;
/// It is allowed this share of the draught for the time that it turns, since its lag holds it back.
const DRIFTING_SHARE: f64 = 0.5;
/// A roaming robot may arrive facing any way, so it keeps this share of a quarter turn's flight spare.
const ROAMING_SHARE: f64 = 0.3;

/// One face of a box, as the robot sees it.
#[derive(Clone, Copy, Debug)]
struct Wall {
    /// A unit vector from the allowed side into the wall.
    toward: Vector,
    /// The robot's distance from it: below 0 once through.
    gap: f64,
}

/// A robot on its way to a fence.
pub struct Approach<'a> {
    pub position: Point,
    pub velocity: Vector,
    /// The velocity of the air or water.
    pub draught: Vector,
    /// It follows no route, and may face any way when it gets there.
    pub is_roaming: bool,
    pub limits: &'a MotionLimits,
}

impl Approach<'_> {
    /// How far it may yet be sent toward `wall`. Below 0 when it must be sent back.
    fn room_before(&self, wall: Wall) -> f64 {
        let limits = self.limits;
        let closing = self.velocity.dot(&wall.toward).max(0.0);
        let pushed = self.draught.dot(&wall.toward).max(0.0);
        // A vehicle that cannot move sideways coasts and drifts until it has turned to face the wall, or away.
        let quarter_turn = limits.turning_time / 2.0 * wall.toward.xy().norm();
        let turning = quarter_turn + limits.reaction;
        let coasting = closing * turning.min(COASTING_SHARE * limits.response_time);
        let drifting = DRIFTING_SHARE * pushed * turning;
        let spare = if self.is_roaming {
            ROAMING_SHARE * quarter_turn * limits.speed
        } else {
            0.0
        };
        wall.gap - MARGIN - coasting - drifting - spare
    }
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
        let is_left = |bounds: &mut Bounds| !bounds.grown(-HELD_DEPTH).contains(position);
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
    pub fn touches(&self, approach: &Approach, heading: Vector) -> Vec<Vector> {
        let walls = self.walls(approach.position, heading).into_iter();
        walls
            .filter(|&wall| approach.room_before(wall) < MARGIN)
            .map(|wall| wall.toward)
            .collect()
    }

    /// `setpoint`, less whatever could not be stopped before a fence.
    pub fn limit(&self, approach: &Approach, mut setpoint: Setpoint) -> Setpoint {
        let limits = approach.limits;
        let walls = self.walls(approach.position, setpoint.velocity);
        // Slowing for one wall can turn the robot toward another, so twice round.
        for &wall in walls.iter().chain(&walls) {
            let room = approach.room_before(wall);
            let is_eased_back = room < 0.0 && wall.gap > -EASED_BACK;
            let allowed = if is_eased_back {
                room * EASING_RATE
            } else {
                limits.speed_before(room, 0.0)
            };
            let excess = setpoint.velocity.dot(&wall.toward) - allowed;
            if excess > 0.0 {
                setpoint.velocity -= wall.toward * excess;
                // There may be no time to turn round.
                setpoint.may_reverse |= is_eased_back;
            }
        }
        Setpoint {
            velocity: setpoint.velocity.cap_magnitude(limits.speed),
            ..setpoint
        }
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
        Bounds::new(Point::new(from, -2.0, -2.0), Point::new(to, 2.0, 2.0))
    }

    fn at(x: f64) -> Point {
        Point::new(x, 0.0, 0.0)
    }

    #[test]
    fn boxes_join_only_where_the_body_fits_in_both() {
        let joined = Geofence::new(&[slab(0.0, 3.0), slab(2.4, 6.0)], &[], 0.25);
        let parted = Geofence::new(&[slab(0.0, 3.0), slab(2.6, 6.0)], &[], 0.25);
        assert!(joined.allows(at(1.0), at(5.0)));
        assert!(!parted.allows(at(1.0), at(5.0)));
    }

    #[test]
    fn only_the_motion_toward_a_fence_is_stopped() {
        let fence = Geofence::new(&[], &[slab(3.0, 4.0)], 0.25);
        let limits = MotionLimits::example();
        let approach = Approach {
            position: at(2.72),
            velocity: Vector::zeros(),
            is_roaming: false,
            draught: Vector::zeros(),
            limits: &limits,
        };
        let limited = fence.limit(&approach, Setpoint::moving(Vector::new(0.3, 0.3, 0.0)));
        assert!((limited.velocity - Vector::new(0.0, 0.3, 0.0)).norm() < 1e-9);
        assert_eq!(fence.touches(&approach, Vector::x()), [Vector::x()]);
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
