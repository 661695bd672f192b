//! All that a behaviour may read and use on one tick.

use super::{
    explorer::Explorer,
    outbox::{Event, Outbox},
    route::GoalConfig,
    wanderer::Wanderer,
};
use crate::{
    base::geometry::{Pose, Seconds, Vector},
    control::Geofence,
    localization::{Doubt, Localizer},
    mapping::{MapState, Mapper, Obstacle},
    planner::Options,
    vehicle::{Collision, MotionLimits, Setpoint, VehicleState},
};

/// A single bump shows a surface for this many robot radii around.
const BUMP_REACH: f64 = 1.5;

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
    /// How far it may roam from all that it has touched, m. Infinite for no limit.
    pub max_stray: f64,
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

    /// Reports this tick's bump, if there is one, and brings the obstacles up to date.
    pub fn note_bump(&mut self, bump: Option<Collision>) {
        let position = self.state.position;
        let radius = self.limits.radius;
        self.map.obstacles().clear_around(position, radius);
        let Some(bump) = bump else { return };
        self.outbox.report(Event::Collision(position.into()));
        if self.localizer.transform(self.state.now).is_ok() {
            self.remember(Obstacle::hit(
                position,
                bump.direction,
                radius,
                BUMP_REACH * radius,
            ));
        }
    }

    /// Keeps routes clear of `obstacle` for as long as a blocked way stays closed.
    pub fn remember(&mut self, obstacle: Obstacle) {
        let until = self.state.now + self.goal_config.closure_time;
        self.map.obstacles().remember(obstacle, until);
    }

    /// One step of the Great Wanderer.
    pub fn wander(&mut self) -> Setpoint {
        self.wanderer
            .step(self.state, self.trim_has_settled, self.limits)
    }
}
