//! The settings of each part of the navigator.

use crate::{
    base::geometry::{Pose, Seconds},
    behavior::{GoalConfig, Mode, WanderConfig},
    contact::ContactConfig,
    control::{ControlConfig, fence_off},
    map::Map,
    mapping::MappingConfig,
    planner::{Options, Planner},
    vehicle::{MotionLimits, OdometryConfig},
};
use std::sync::Arc;

/// The checked settings of a [`Navigator`](crate::Navigator). [`Params::config`](crate::Params::config) makes them.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) initial_mode: Mode,
    pub(crate) map_from_odom: Option<Pose>,
    pub(crate) enable_timeout: Seconds,
    pub(crate) limits: MotionLimits,
    pub(crate) odometry: OdometryConfig,
    pub(crate) contact: ContactConfig,
    pub(crate) mapping: MappingConfig,
    pub(crate) control: ControlConfig,
    pub(crate) wander: WanderConfig,
    pub(crate) goal: GoalConfig,
    /// For a request that gives none.
    pub(crate) options: Options,
}

impl Config {
    /// A planner for this robot on `map`. Slow: keep it off the control path.
    pub(crate) fn prepare(&self, map: impl Into<Arc<Map>>) -> Planner {
        fence_off(Planner::new(map), &self.control.geofence)
    }
}
