//! The settings of each part of the navigator.

use crate::{
    base::{
        failure::Failure,
        geometry::{Point, Seconds},
    },
    behavior::{BatteryConfig, GoalConfig, Mode, WanderConfig},
    contact::ContactConfig,
    control::{ControlConfig, Geofence, fence_off},
    localization::LocalizerConfig,
    map::Map,
    mapping::{MappingConfig, kept_to_trail},
    mission::{Mission, Situation},
    monitor::MonitorConfig,
    planner::{Options, Planner},
    vehicle::MotionLimits,
};
use std::sync::Arc;

/// The checked settings of a [`Navigator`](crate::Navigator). [`Params::config`](crate::Params::config) makes them.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) initial_mode: Mode,
    pub(crate) enable_timeout: Seconds,
    pub(crate) may_touch: bool,
    pub(crate) trusts_open_space: bool,
    /// In metres. Infinite for no limit.
    pub(crate) max_stray: f64,
    pub(crate) localize_timeout: Seconds,
    pub(crate) limits: MotionLimits,
    pub(crate) localizer: LocalizerConfig,
    pub(crate) monitor: MonitorConfig,
    pub(crate) contact: ContactConfig,
    pub(crate) mapping: MappingConfig,
    pub(crate) control: ControlConfig,
    pub(crate) wander: WanderConfig,
    pub(crate) goal: GoalConfig,
    pub(crate) battery: BatteryConfig,
    /// For a request that gives none.
    pub(crate) options: Options,
}

impl Config {
    /// Checks all of `mission` for this robot. `robot` is where it is, if routes are to be judged.
    pub(crate) fn check_mission(
        &self,
        mission: &Mission,
        planner: &Planner,
        robot: Option<Point>,
        is_mark: &dyn Fn(&str) -> bool,
    ) -> Result<(), Failure> {
        mission.check(&Situation {
            planner: planner.clone().wholly_open(),
            options: &self.options,
            geofence: &self.control.geofence,
            max_off_graph: self.goal.max_off_graph,
            may_touch: self.may_touch,
            robot,
            is_mark,
        })
    }

    /// A planner for this robot on `map`. Slow: keep it off the control path.
    pub(crate) fn prepare(&self, map: impl Into<Arc<Map>>) -> PreparedMap {
        let mut planner = Planner::new(kept_to_trail(map.into(), &self.mapping));
        // The parameters' options have been checked, so this cannot fail.
        let _ = planner.prepare_for(&self.options);
        self.fence(planner)
    }

    /// `planner` with this robot's fences, in place of any others.
    pub(crate) fn fence(&self, planner: Planner) -> PreparedMap {
        let geofence = self.control.geofence.clone();
        let mut planner = fence_off(planner.wholly_open(), &geofence);
        if !self.trusts_open_space {
            let map = planner.shared_map();
            planner.close_ways(map.unflown_ways());
        }
        PreparedMap { planner, geofence }
    }
}

#[derive(Debug)]
pub struct PreparedMap {
    pub planner: Planner,
    /// The fences that the planner knows, which may since have been changed.
    pub geofence: Geofence,
}
