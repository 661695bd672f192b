//! Holding one pose, for any behaviour that has to wait.

use super::context::Context;
use crate::{
    base::geometry::{Point, Pose, level_pose, yaw_of},
    control::hold_at,
    vehicle::Setpoint,
};

/// The pose is kept in the odometry's frame, so that a new transform to the map does not move the robot.
#[derive(Clone, Copy, Debug, Default)]
pub struct PositionHold(Option<Pose>);

impl PositionHold {
    /// At this position on the map, and at the yaw that the robot has.
    pub fn at(position: Point, context: &Context) -> PositionHold {
        PositionHold(Some(in_odom(position, context)))
    }

    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }

    pub fn release(&mut self) {
        self.0 = None;
    }

    /// Holds the pose. With none yet, it takes the one where the robot can come to rest.
    pub fn step(&mut self, context: &Context) -> Setpoint {
        let Context { state, limits, .. } = *context;
        // By the commanded velocity: the first that Gazebo measures after a restart is wild.
        let resting_point = || limits.resting_point(state.position, context.expected_velocity);
        let held = *self
            .0
            .get_or_insert_with(|| in_odom(resting_point(), context));
        let on_map = context.map_from_odom * held;
        hold_at(
            state,
            on_map.translation.vector.into(),
            yaw_of(&on_map),
            limits,
        )
    }
}

fn in_odom(position: Point, context: &Context) -> Pose {
    context.map_from_odom.inverse() * level_pose(position, context.state.yaw)
}
