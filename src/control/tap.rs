//! Flies out to touch one surface, and back.

use super::progress::ProgressChecker;
use crate::{
    base::geometry::{Point, Vector, unit},
    vehicle::{Collision, MotionLimits, OPPOSING, Setpoint, VehicleState},
};
use std::collections::VecDeque;

/// The robot closes on the surface at this share of its top speed.
const TOUCHING_SHARE: f64 = 0.8;
/// It is back within this many of its radii of where it is to end.
const BACK: f64 = 1.0;
/// It is at a point on its way within this many, or within this many if it touches something there.
const AT_VIA: f64 = 0.4;
const AGAINST_VIA: f64 = 1.5;
/// A tap that slides along a wall ends only on a touch within this cosine of its way, since friction makes the wall seem to lean.
const HEAD_ON: f64 = 0.75;
/// It presses on that wall by this share of its speed along it.
const HUGGING: f64 = 0.35;
/// The longest that a stall takes to be found, s.
const STALL_TIME: f64 = 3.0;

/// Where the robot's centre should be when it touches.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub point: Point,
    /// The surface may come this much sooner or later, m.
    pub leeway: f64,
}

#[derive(Debug)]
pub struct Tap {
    /// Where it ends.
    home: Point,
    aim: Aim,
    direction: Vector,
    /// It gives up this far beyond its aim, m.
    overshoot: f64,
    /// It flies through these first, and then squarely at the surface.
    via: VecDeque<Point>,
    /// Those of them that led round something. It comes back by them.
    corners: Vec<Point>,
    /// From there on it keeps against the wall that this leads into.
    wall: Option<Vector>,
    /// What it only brushes does not end it.
    may_slide: bool,
    /// If it is made in passing, the cosine of its angle from square.
    slant: Option<f64>,
    returns: bool,
    is_returning: bool,
    is_new_leg: bool,
    progress: ProgressChecker,
}

impl Tap {
    pub fn new(from: Point, aim: Aim) -> Tap {
        Tap {
            home: from,
            aim,
            direction: unit(aim.point - from).unwrap_or_else(Vector::z),
            overshoot: aim.leeway,
            via: VecDeque::new(),
            corners: Vec::new(),
            wall: None,
            may_slide: false,
            slant: None,
            returns: true,
            is_returning: false,
            is_new_leg: true,
            progress: ProgressChecker::default(),
        }
    }

    /// It ends at the surface.
    pub fn one_way(self) -> Tap {
        Tap {
            returns: false,
            ..self
        }
    }

    /// It goes on for at least this far beyond its aim, m.
    pub fn overshooting(self, least: f64) -> Tap {
        Tap {
            overshoot: self.overshoot.max(least),
            ..self
        }
    }

    /// What it only brushes on the way does not end it.
    pub fn sliding(self) -> Tap {
        Tap {
            may_slide: true,
            ..self
        }
    }

    /// It first flies through `points`, and goes at the surface from the last.
    pub fn via(self, points: VecDeque<Point>) -> Tap {
        let last_leg = points.back().and_then(|last| unit(self.aim.point - last));
        Tap {
            direction: last_leg.unwrap_or(self.direction),
            via: points,
            ..self.sliding()
        }
    }

    /// It slides along the wall that this unit vector leads into, if there is one.
    pub fn along(self, wall: Option<Vector>) -> Tap {
        Tap { wall, ..self }
    }

    /// It meets the surface at this `cosine` from square, and flies on toward `home` without stopping there.
    pub fn in_passing(self, cosine: f64, home: Point) -> Tap {
        Tap {
            home,
            slant: Some(cosine),
            ..self
        }
    }

    /// Whether it was made in passing, and is on its way back to the course.
    pub fn is_rejoining(&self) -> bool {
        self.slant.is_some() && self.is_returning
    }

    /// None once it is over.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        while let Some(&via) = self.via.front() {
            let radii = if state.touches.is_empty() {
                AT_VIA
            } else {
                AGAINST_VIA
            };
            if let Some(setpoint) = self
                .progress
                .fly_to(via, radii * limits.radius, state, limits)
            {
                return Some(Setpoint {
                    is_probing: true,
                    ..setpoint
                });
            }
            self.via.pop_front();
            if !self.via.is_empty() {
                self.corners.push(via);
            }
            self.progress = ProgressChecker::default();
        }
        if !self.is_returning && self.is_out(state, limits) {
            self.is_returning = true;
            self.is_new_leg = true;
            self.progress = ProgressChecker::default();
        }
        let setpoint = if self.is_returning {
            self.way_back(state, limits)?
        } else {
            self.way_out(state, limits)
        };
        Some(Setpoint {
            is_new_leg: std::mem::take(&mut self.is_new_leg),
            ..setpoint
        })
    }

    fn distance_left(&self, state: &VehicleState) -> f64 {
        (self.aim.point - state.position).dot(&self.direction)
    }

    /// Whether the robot has touched something, or should have by now.
    fn is_out(&mut self, state: &VehicleState, limits: &MotionLimits) -> bool {
        let left = self.distance_left(state);
        let head_on = if self.may_slide { HEAD_ON } else { OPPOSING };
        let is_in_the_way = |collision: Collision| {
            !self.may_slide
                || collision.is_stall
                || collision.direction.dot(&self.direction) > head_on
        };
        let has_met = state.collision.is_some_and(is_in_the_way) && !self.is_new_leg
            || state.is_touching(self.direction, head_on);
        // With no sensor, it takes a stall to tell, and that is slow to show.
        let patient = MotionLimits {
            reaction: limits.reaction + STALL_TIME,
            ..*limits
        };
        has_met || left < -self.overshoot || self.progress.is_overdue(state.now, left, &patient)
    }

    fn way_out(&self, state: &VehicleState, limits: &MotionLimits) -> Setpoint {
        let left = self.distance_left(state);
        let touching_speed = TOUCHING_SHARE * limits.speed / self.slant.unwrap_or(1.0);
        let speed = limits.speed_before(left - self.aim.leeway, touching_speed);
        let ahead =
            self.aim.point + self.direction * (limits.stopping_distance(limits.speed) - left);
        let course = match self.wall {
            Some(wall) => self.direction + wall * HUGGING,
            None => ahead - state.position,
        };
        Setpoint {
            is_probing: true,
            ..Setpoint::moving(unit(course).unwrap_or(self.direction) * speed)
        }
    }

    fn way_back(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        let mut near = BACK * limits.radius;
        // One that is made in passing ends before the robot would slow down.
        if self.slant.is_some() {
            near = near.max(limits.stopping_distance(limits.speed));
        }
        if !self.returns {
            return None;
        }
        while let Some(&corner) = self.corners.last() {
            if let Some(setpoint) = self.progress.fly_to(corner, near, state, limits) {
                return Some(setpoint);
            }
            self.corners.pop();
            self.progress = ProgressChecker::default();
        }
        self.progress.fly_to(self.home, near, state, limits)
    }
}
