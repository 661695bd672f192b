//! All that a behaviour may read and use on one tick.

use super::{
    explorer::Explorer,
    homing::Homing,
    outbox::{Event, Outbox},
    route::{Goal, GoalConfig, RouteJob},
    wanderer::Wanderer,
};
use crate::{
    base::{
        failure::Failure,
        geometry::{Pose, Seconds, Vector},
    },
    control::Geofence,
    localization::{Doubt, Localizer},
    mapping::{MapState, Mapper, Obstacle},
    planner::{Options, Place},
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
    /// What these three have learned outlasts the behaviours that use them.
    pub wanderer: &'a mut Wanderer,
    pub explorer: &'a mut Explorer,
    pub homing: &'a mut Homing,
    pub outbox: &'a mut Outbox,
}

impl Context<'_> {
    /// With the tolerance and the planning options that the parameters give.
    pub fn goal(&self, place: Place) -> Goal {
        Goal::new(place, self.options, self.goal_config)
    }

    /// The job that plans from where the robot is, round what it has lately bumped into.
    pub fn route_job(&mut self, goal: Goal) -> Result<RouteJob, Failure> {
        Ok(RouteJob {
            planner: self.map.planner()?.clone(),
            from: self.state.position,
            goal,
            geofence: self.geofence.clone(),
            barriers: Vec::new(),
            obstacles: self.map.obstacles().all(),
            config: *self.goal_config,
            limits: *self.limits,
        })
    }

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
