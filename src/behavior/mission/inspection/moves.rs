//! The three ways in which an inspection gets to a spot without a route: it slides, or it hops and then taps.

use super::checklist::Checkpoint;
use crate::{
    base::geometry::{Point, Vector, tangential},
    behavior::context::Context,
    control::{Aim, ProgressChecker, Tap, slide},
    map::{Map, clearance_along},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// Within this many robot radii of a spot, steering gives way to pressing.
const EASING: f64 = 0.8;
/// The robot comes to a spot at this share of its top speed.
const ARRIVING_SHARE: f64 = 0.7;
/// The map may be out by this much, m, and the robot's position by this many standard deviations.
const MAP_ERROR: f64 = 0.15;
const DEVIATIONS: f64 = 3.0;
/// The robot lifts off by the first of these that the map leaves room for, in its radii.
const LIFTS: [f64; 3] = [3.0, 1.2, 0.4];
/// A way is clear if it keeps this many robot radii from every surface, and is no longer than this, m.
const CLEARANCE: f64 = 0.7;
const LONGEST_WAY: f64 = 4.0;
/// A hop is at a point within this many robot radii of it.
const AT_POINT: f64 = 0.5;

/// How far from where it is expected a surface of this `normal` may be, m.
pub fn leeway(state: &VehicleState, normal: Vector) -> f64 {
    MAP_ERROR + DEVIATIONS * state.deviation_along(normal)
}

/// Whether the robot's centre may fly straight between two points, for all that the map says.
pub fn has_clear_way(map: &Map, [from, to]: [Point; 2], radius: f64) -> bool {
    let clearance = CLEARANCE * radius;
    let surfaces = map.surfaces();
    (to - from).norm() <= LONGEST_WAY
        && surfaces.is_clear([from, to])
        && clearance_along(surfaces.along([from, to], clearance), [from, to]) >= clearance
}

fn lifted(map: &Map, from: Point, normal: Vector, radius: f64) -> Point {
    let mut points = LIFTS
        .into_iter()
        .map(|radii| from + normal * radii * radius);
    let has_room = |&point: &Point| has_clear_way(map, [from, point + normal * radius], radius);
    points.find(has_room).unwrap_or(from)
}

/// The point from which a spot is tapped.
pub fn standoff(spot: Checkpoint, map: &Map, radius: f64) -> Point {
    lifted(map, spot.resting_point(radius), spot.normal, radius)
}

/// Straight to a spot, pressing on its surface.
#[derive(Debug)]
pub struct Slide {
    spot: Checkpoint,
    progress: ProgressChecker,
    is_off_surface: bool,
}

impl Slide {
    pub fn new(spot: Checkpoint) -> Slide {
        Slide {
            spot,
            progress: ProgressChecker::default(),
            is_off_surface: false,
        }
    }

    /// None once the robot is stopped, or has found no surface.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        let inward = -self.spot.normal;
        let offset = self.spot.resting_point(state.hull.support(inward)) - state.position;
        let height = offset.dot(&inward);
        let along = tangential(offset, inward);
        let leeway = leeway(state, inward);
        self.is_off_surface = height.abs() > leeway;
        if height < -leeway
            || self
                .progress
                .is_overdue(state.now, along.norm() + height, limits)
        {
            return None;
        }
        let direction = slide(state, offset, &[inward], EASING * limits.radius);
        let speed = limits.speed_before(offset.norm(), ARRIVING_SHARE * limits.speed);
        Some(Setpoint {
            is_probing: true,
            ..Setpoint::moving(direction * speed)
        })
    }

    /// Whether it ended well short of the surface, or well beyond it.
    pub fn has_failed_to_land(&self) -> bool {
        self.is_off_surface
    }
}

/// Off the surface, and across to the point from which a spot is tapped.
#[derive(Debug)]
pub struct Hop {
    /// The last is next.
    points: Vec<Point>,
    is_blocked: bool,
    progress: ProgressChecker,
}

impl Hop {
    /// `normal` is that of the surface that the robot is on, or zero.
    pub fn new(normal: Vector, spot: Checkpoint, map: &Map, context: &Context) -> Hop {
        let radius = context.limits.radius;
        let up = lifted(map, context.state.position, normal, radius);
        let above = standoff(spot, map, radius);
        let is_open = has_clear_way(map, [up, above], radius);
        Hop {
            points: if is_open { vec![above, up] } else { vec![up] },
            is_blocked: !is_open,
            progress: ProgressChecker::default(),
        }
    }

    /// None once it is over.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        while let Some(&point) = self.points.last() {
            let near = AT_POINT * limits.radius;
            if let Some(setpoint) = self.progress.fly_to(point, near, state, limits) {
                return Some(setpoint);
            }
            let is_there = (point - state.position).norm() < near;
            self.points.pop();
            self.progress = ProgressChecker::default();
            self.is_blocked |= !is_there && self.points.is_empty();
        }
        None
    }

    pub fn has_arrived(&self) -> bool {
        !self.is_blocked
    }
}

/// Squarely at a spot, until something is touched or the surface is clearly not there.
pub fn tap(spot: Checkpoint, context: &Context) -> Tap {
    let point = spot.resting_point(context.state.hull.support(-spot.normal));
    let leeway = leeway(context.state, spot.normal) + MAP_ERROR;
    Tap::new(point + spot.normal, Aim { point, leeway }).one_way()
}
