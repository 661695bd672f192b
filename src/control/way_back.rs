//! Flies back along a track that the robot has flown, with no map to plan on.

use super::{path_follower::PathFollower, progress::ProgressChecker};
use crate::{
    base::geometry::Point,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// Its corners may be cut by this many robot radii.
const CORNER_CUT: f64 = 0.4;

#[derive(Debug)]
pub struct WayBack {
    follower: PathFollower<()>,
    progress: ProgressChecker,
}

impl WayBack {
    pub fn new(way: Vec<Point>, state: &VehicleState, limits: &MotionLimits) -> WayBack {
        let follower = PathFollower::new(state.position, CORNER_CUT * limits.radius, limits);
        WayBack {
            follower: follower.through(way),
            progress: ProgressChecker::default(),
        }
    }

    /// None once the robot is within its radius of the end, or gets no further.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        let setpoint = self.follower.step(state, limits);
        let left = self.follower.remaining();
        let is_over = left < limits.radius || self.progress.is_overdue(state.now, left, limits);
        (!is_over).then_some(setpoint)
    }
}
