//! Makes a map ready for one robot to plan on.

use super::{findings::without_records, snapshot::kept_to_trail, touch_map::MappingConfig};
use crate::{
    base::geometry::Seconds,
    control::{Geofence, fence_off},
    map::{Map, NodeId, Way},
    planner::{Options, Planner},
};
use rustc_hash::FxHashSet;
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
            let map = planner.shared_map();
            planner.close_ways(too_narrow(&map, self.mapping.robot_radius));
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

/// The ways that a sphere of `radius` does not fit, but for those by which a long body turns through a level opening.
fn too_narrow(map: &Map, radius: f64) -> impl Iterator<Item = Way> {
    let is_narrow = move |way: Way| map.rules(way).max_radius < radius;
    let narrow_pipes = map
        .pipe_entries()
        .filter(|&(id, _)| is_narrow(Way::Pipe(id)));
    let (level, others): (Vec<_>, Vec<_>) = narrow_pipes.partition(|(id, pipe)| {
        map.doorway(*id, pipe.ends[0])
            .is_some_and(|doorway| doorway.is_level())
    });
    let mouths: FxHashSet<NodeId> = level.iter().flat_map(|(_, pipe)| pipe.ends).collect();
    let links = map
        .link_entries()
        .filter(move |(_, link)| !link.ends.iter().any(|end| mouths.contains(end)));
    let links = links
        .map(|(id, _)| Way::Link(id))
        .filter(move |&way| is_narrow(way));
    links.chain(others.into_iter().map(|(id, _)| Way::Pipe(id)))
}
