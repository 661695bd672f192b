//! Holding one pose, for any behaviour that has to wait.

use super::context::Context;
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, level_pose, unit, yaw_of},
    control::hold_at,
    vehicle::Setpoint,
};

/// A robot this far from its point, m, or further than it needs to stop, is being carried if it is still leaving.
const LEAST_LEASH: f64 = 0.3;
/// The point then trails the robot by this many seconds of its travel, so that the robot resists.
const TRAILING_TIME: Seconds = 1.5;
/// It has been let go once it is leaving at under this speed, m/s.
const LET_GO: f64 = 0.03;

/// A robot that a pilot or a current carries off holds wherever it is let go. It does not fly back,
/// since the straight way there is not known to be clear.
#[derive(Clone, Copy, Debug, Default)]
pub struct PositionHold {
    /// In the odometry's frame, so that a new transform to the map does not move the robot.
    pose: Option<Pose>,
    is_carried: bool,
}

impl PositionHold {
    /// At this position on the map, and at the yaw that the robot has.
    pub fn at(position: Point, context: &Context) -> PositionHold {
        PositionHold {
            pose: Some(in_odom(position, context)),
            is_carried: false,
        }
    }

    pub fn release(&mut self) {
        *self = PositionHold::default();
    }

    /// Holds the pose. With none yet, it takes the one where the robot can come to rest.
    pub fn step(&mut self, context: &Context) -> Setpoint {
        let Context { state, limits, .. } = *context;
        // By the commanded velocity: the first that Gazebo measures after a restart is wild.
        let resting_point = || limits.resting_point(state.position, context.expected_velocity);
        let held = *self
            .pose
            .get_or_insert_with(|| in_odom(resting_point(), context));
        let on_map = context.map_from_odom * held;
        let point = Point::from(on_map.translation.vector);
        self.follow_if_carried(state.position - point, context);
        hold_at(state, point, yaw_of(&on_map), limits)
    }

    /// `offset` is the robot's, from the point that it holds.
    fn follow_if_carried(&mut self, offset: Vector, context: &Context) {
        let Context { state, limits, .. } = *context;
        let leash = LEAST_LEASH.max(limits.stopping_distance(limits.speed));
        let leaving = unit(offset).map_or(0.0, |away| state.velocity.dot(&away));
        let was_carried = self.is_carried;
        self.is_carried = leaving > LET_GO && (was_carried || offset.norm() > leash);
        if was_carried || self.is_carried {
            let trail = offset.cap_magnitude(TRAILING_TIME * leaving.max(0.0));
            self.pose = Some(in_odom(state.position - trail, context));
        }
    }
}

fn in_odom(position: Point, context: &Context) -> Pose {
    context.map_from_odom.inverse() * level_pose(position, context.state.yaw)
}
