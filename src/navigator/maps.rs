//! The map in use: changing it, closing parts of it, marking it and copying it.

use super::{config::PreparedMap, parts::Navigator};
use crate::{
    base::failure::{ErrorCode, Failure},
    map::Map,
    mapping::Snapshot,
    planner::{Closure, Planner},
};
use std::sync::Arc;

impl Navigator {
    /// Changes to `map`, and forgets what was learned. Preparing a large map takes longer than a tick.
    pub fn set_map(&mut self, map: Map) {
        self.set_prepared_map(self.config.prepare(map), false);
    }

    /// `is_own` says that this navigator has just saved the map, so it is in the frame that is in use.
    pub(crate) fn set_prepared_map(&mut self, map: PreparedMap, is_own: bool) {
        if is_own && self.localizer.is_in_own_frame() {
            self.localizer.keep_place();
        }
        self.localizer.change_map(map.planner.map().frame());
        self.map_fences = Some(map.geofence);
        self.replace_map(Some(map.planner));
        if let Err(fault) = self.localizer.transform(self.now) {
            self.end_goal(fault.into());
        }
        self.follow_frames();
    }

    pub(super) fn replace_map(&mut self, planner: Option<Planner>) {
        self.outbox.discard(
            self.mapper
                .restart(planner.as_ref().map(Planner::shared_map)),
        );
        self.outbox.discard(
            self.localizer
                .change_surfaces(planner.as_ref().map(Planner::shared_map)),
        );
        self.outbox.discard(std::mem::take(&mut self.explorer));
        self.outbox.discard(self.map.replace(planner));
        self.activity.change_map(&mut self.outbox);
    }

    /// Changes to a newer map of the same place.
    pub(super) fn update_map(&mut self, map: PreparedMap) {
        self.map_fences = Some(map.geofence);
        self.outbox.discard(self.map.grow(map.planner));
        self.activity.change_map(&mut self.outbox);
    }

    /// Closes nodes, pipes, regions or links until they are reopened. Closures outlast a change of map.
    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.map.close(closures)
    }

    /// Reopens what [`close`](Navigator::close) closed, or what the robot found blocked.
    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.map.reopen(closures)
    }

    /// Remembers where the robot now is, as an item of this name. It moves with the map when that is corrected.
    pub fn mark(&mut self, name: &str) -> Result<(), Failure> {
        let position = self.full_pose()?.translation.vector.into();
        let map = self.map.planner().ok().map(Planner::map);
        self.mapper.mark(name, position, self.now, map)
    }

    /// The planner of the map in use, which knows all that is closed.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.map.planner()
    }

    /// The given map with all that has been learned by now. Making it takes longer than a tick.
    pub fn make_map(&self) -> Result<Arc<Map>, Failure> {
        self.snapshot().map(Snapshot::into_map)
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot, Failure> {
        let no_map = || ErrorCode::NoMap.because("no map is loaded");
        let mut snapshot = self.mapper.snapshot().ok_or_else(no_map)?;
        snapshot.survey = self.localizer.survey();
        Ok(snapshot)
    }

    pub(crate) fn closed(&self) -> Vec<String> {
        self.map.closed().map(ToString::to_string).collect()
    }
}
