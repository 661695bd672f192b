//! Makes a map ready for one robot to plan on.

use super::{
    findings::without_records, long_body::unusable, snapshot::kept_to_trail,
    touch_map::MappingConfig,
};
use crate::{
    base::geometry::Seconds,
    control::{Geofence, fence_off},
    map::Map,
    planner::{Options, Planner},
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct MapConfig {
    pub mapping: MappingConfig,
    /// What the robot may use of a map.
    pub options: Options,
    pub geofence: Geofence,
    /// A map is taken as it is drawn, without the record of how it was explored.
    pub forgets_exploration: bool,
    pub uses_unflown_ways: bool,
    /// How long a way that was found blocked stays closed.
    pub closure_time: Seconds,
}

#[derive(Clone, Debug)]
pub struct PreparedMap {
    pub planner: Planner,
    /// The fences that the planner knows, which may since have been changed.
    pub geofence: Geofence,
}

impl MapConfig {
    /// Slow: keep it off the control path.
    pub fn prepare(&self, map: Arc<Map>) -> PreparedMap {
        let mut map = kept_to_trail(map, &self.mapping);
        if self.forgets_exploration {
            map = without_records(&map).into();
        }
        let mut planner = Planner::new(map);
        // The parameters' options have been checked, so this cannot fail.
        let _ = planner.prepare_for(&self.options);
        self.fence(planner)
    }

    /// `planner` with this robot's fences, and nothing else closed.
    pub fn fence(&self, planner: Planner) -> PreparedMap {
        let geofence = self.geofence.clone();
        let mut planner = fence_off(planner.wholly_open(), &geofence);
        if !self.uses_unflown_ways {
            let map = planner.shared_map();
            planner.close_ways(map.unflown_ways());
        }
        if self.options.radius < self.mapping.robot_radius {
            let unusable = unusable(planner.map(), self.mapping.robot_radius);
            planner.close_nodes(unusable.nodes);
            planner.close_ways(unusable.ways.into_iter());
        }
        PreparedMap { planner, geofence }
    }

    /// The fences may have been changed while `map` was being prepared.
    pub(super) fn with_own_fences(&self, map: PreparedMap) -> PreparedMap {
        if map.geofence == self.geofence {
            map
        } else {
            self.fence(map.planner)
        }
    }
}
