//! Plans the robot's own route, off the control path.

use super::{
    barrier::Barrier,
    course::Course,
    goal::{Goal, GoalConfig},
};
use crate::{
    base::geometry::Point,
    control::Geofence,
    planner::{JourneyError, Planner},
    vehicle::MotionLimits,
};

#[derive(Debug)]
pub struct RouteJob {
    pub planner: Planner,
    pub from: Point,
    pub goal: Goal,
    pub geofence: Geofence,
    pub barriers: Vec<Barrier>,
    pub config: GoalConfig,
    pub limits: MotionLimits,
}

/// The course, and its whole line for display.
pub type Routed = Result<(Course, Vec<[f64; 3]>), JourneyError>;

impl RouteJob {
    pub fn run(self) -> Routed {
        let RouteJob {
            planner,
            from,
            goal,
            geofence,
            barriers,
            config,
            limits,
        } = self;
        // A robot that is already out of bounds may fly back in.
        let flies_back_in =
            |a, b| a == from && !geofence.allows_point(a) && geofence.allows_point(b);
        let is_blocked = |a, b| {
            barriers
                .iter()
                .any(|barrier| barrier.blocks(a, b, limits.radius))
        };
        let is_clear = |a, b| (geofence.allows(a, b) || flies_back_in(a, b)) && !is_blocked(a, b);
        let journey = planner.journey(
            from,
            &goal.place,
            &goal.options,
            config.max_off_graph,
            is_clear,
        )?;
        Ok(Course::new(
            planner,
            journey,
            from,
            config.corner_cut,
            &limits,
        ))
    }
}
