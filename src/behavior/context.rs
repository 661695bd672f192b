//! All that a behaviour may read and use on one tick.

use super::{explorer::Explorer, outbox::Outbox, route::GoalConfig, wanderer::Wanderer};
use crate::{
    base::geometry::{Pose, Seconds, Vector},
    control::Geofence,
    localization::{Doubt, Localizer},
    mapping::{MapState, Mapper},
    planner::Options,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

pub struct Context<'a> {
    pub state: &'a VehicleState,
    /// Since the last tick.
    pub dt: Seconds,
    pub limits: &'a MotionLimits,
    /// The velocity that the commands so far should have given the robot.
    pub expected_velocity: Vector,
    pub trim_has_settled: bool,
    pub map_from_odom: Pose,
    pub localizer: &'a Localizer,
    /// Whether the robot may touch things on purpose.
    pub may_touch: bool,
    /// What it may use of the map, unless a goal says otherwise.
    pub options: &'a Options,
    pub goal_config: &'a GoalConfig,
    pub geofence: &'a Geofence,
    pub map: &'a mut MapState,
    pub mapper: &'a mut Mapper,
    /// What these two have learned outlasts the behaviours that use them.
    pub wanderer: &'a mut Wanderer,
    pub explorer: &'a mut Explorer,
    pub outbox: &'a mut Outbox,
}

impl Context<'_> {
    /// None if the robot is not to settle its doubt by touching.
    pub fn doubt_to_settle(&self) -> Option<Doubt> {
        self.localizer.doubt().filter(|_| self.may_touch)
    }

    /// One step of the Great Wanderer.
    pub fn wander(&mut self) -> Setpoint {
        self.wanderer
            .step(self.state, self.trim_has_settled, self.limits)
    }
}
