//! The one owner of the map in use: what was loaded, what has been learned, and what is closed.

use super::{
    map_state::{MapState, MapVersion},
    mapper::Mapper,
    marks::Mark,
    obstacles::obstacle,
    prepared::{MapConfig, PreparedMap},
    snapshot::Snapshot,
    touch_map::{Discovery, TouchMap},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector},
        job::{Jobs, Pending, collect},
    },
    control::Geofence,
    localization::Localizer,
    map::{Map, Surface},
    planner::{Closure, Planner},
    vehicle::VehicleState,
};
use std::sync::Arc;

/// A single bump shows a surface that is this many robot radii wide.
const BUMP_WIDTH: f64 = 0.8;
/// Applying fences takes a small computer about this long for each link, s.
const FENCING_TIME_PER_LINK: Seconds = 1e-6;

/// What a behaviour has found, or asks of the map.
#[derive(Debug)]
pub enum MapUpdate {
    /// Routes are to keep clear of this for a time.
    Obstacle(Surface),
    /// This way is to be closed for a time.
    Blocked(Closure),
    /// Another robot has found this way shut, and will keep it closed for this long.
    HeardBlocked(Closure, Seconds),
    /// That robot keeps it closed no longer.
    HeardOpen(Closure),
    /// What was found blocked is to be tried again.
    ForgetBlockages,
    /// The same, but for what other robots have found.
    ForgetOwnBlockages,
    /// All that has been learned is to be put on the map.
    Refresh,
    Discovery(Discovery),
}

/// Enough to tell that something has been learned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LearningProgress {
    /// How many maps have been loaded.
    pub loads: u64,
    pub trail_nodes: usize,
    pub marks: u64,
}

#[derive(Debug)]
pub struct MapKeeper {
    config: Arc<MapConfig>,
    state: MapState,
    mapper: Mapper,
    loads: u64,
    /// The map as it was loaded, before anything was learned.
    original: Option<PreparedMap>,
    /// The fences that the map in use was prepared for, and the map with newer ones.
    fences: Geofence,
    refenced: Option<Pending<PreparedMap>>,
}

impl MapKeeper {
    pub fn new(config: Arc<MapConfig>) -> MapKeeper {
        MapKeeper {
            state: MapState::default(),
            mapper: Mapper::new(None),
            loads: 0,
            original: None,
            fences: Geofence::default(),
            refenced: None,
            config,
        }
    }

    /// It knows all that is closed.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.state.planner()
    }

    /// With nothing closed but the fences, if those are up to date.
    pub fn open_planner(&self) -> Result<Planner, Failure> {
        match self.state.open_planner().filter(|_| !self.has_old_fences()) {
            Some(planner) => Ok(planner.clone()),
            None => Ok(self.planner()?.clone().wholly_open()),
        }
    }

    /// Without what the robot itself has found blocked.
    pub fn planner_as_ordered(&self) -> Option<Planner> {
        self.state.planner_as_ordered()
    }

    /// The map as it was loaded, if one was.
    pub fn loaded(&self) -> Option<&Map> {
        self.mapper.loaded()
    }

    /// The same, ready to be used again.
    pub fn original(&self) -> Option<PreparedMap> {
        self.original.clone()
    }

    /// None until the robot has learned something.
    pub fn touch_map(&self) -> Option<&TouchMap> {
        self.mapper.touch_map()
    }

    /// Rises with each new map. 0 without one.
    pub fn revision(&self) -> u64 {
        self.state.revision()
    }

    pub fn version(&self) -> MapVersion {
        self.state.version()
    }

    pub fn closed(&self) -> Vec<String> {
        self.state.closed().map(ToString::to_string).collect()
    }

    /// What the robot has itself found shut, each with the time when it reopens.
    pub fn found_blocked(&self) -> impl Iterator<Item = (&Closure, Seconds)> {
        self.state.found_blocked()
    }

    pub fn obstacles(&self) -> Vec<Surface> {
        self.state.obstacles().all()
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.mapper.has_mark(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        let is_mapped = |planner: &Planner| planner.map().item(name).is_some();
        self.has_mark(name) || self.planner().is_ok_and(is_mapped)
    }

    /// Whether the robot has a trail or marks of its own, whose places it could lose.
    pub fn has_additions(&self) -> bool {
        self.mapper.has_additions()
    }

    /// Whether something has been learned that no map, made or being made, has.
    pub fn is_stale(&self) -> bool {
        self.mapper.is_stale()
    }

    pub fn has_new_marks(&self) -> bool {
        self.mapper.has_new_marks()
    }

    /// Whether the map in use is about to change, so that a route planned now would be planned on the old one.
    pub fn is_changing(&self) -> bool {
        self.mapper.is_refreshing() || self.has_old_fences()
    }

    fn has_old_fences(&self) -> bool {
        self.planner().is_ok() && self.fences != self.config.geofence
    }

    pub fn progress(&self) -> LearningProgress {
        LearningProgress {
            loads: self.loads,
            trail_nodes: self.mapper.node_count(),
            marks: self.mapper.marks_made(),
        }
    }

    /// A copy of all that is known, from which a map can be made on any thread.
    pub fn snapshot(&self, localizer: &Localizer) -> Result<Snapshot, Failure> {
        let snapshot = self.mapper.snapshot(&self.config.mapping, localizer);
        snapshot.ok_or_else(|| ErrorCode::NoMap.because("no map is loaded"))
    }

    pub fn reconfigure(&mut self, config: Arc<MapConfig>) {
        self.config = config;
    }

    /// Changes to another map, or to none, and forgets what was learned.
    pub fn replace(&mut self, map: Option<PreparedMap>, jobs: &mut Jobs) {
        jobs.discard(std::mem::replace(&mut self.original, map.clone()));
        let planner = map.map(|map| self.config.with_own_fences(map).planner);
        let mapper = Mapper::new(planner.as_ref().map(Planner::shared_map));
        jobs.discard(std::mem::replace(&mut self.mapper, mapper));
        jobs.discard(self.state.replace(planner));
        self.loads += 1;
        self.fences = self.config.geofence.clone();
        self.refenced = None;
    }

    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.state.close(closures)
    }

    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.state.reopen(closures)
    }

    /// Names the place where the robot is.
    pub fn mark(&mut self, name: &str, mark: Mark) -> Result<(), Failure> {
        let map = self.state.planner().ok().map(Planner::map);
        self.mapper.mark(name, mark, map)
    }

    /// Takes up the jobs that are done, and reopens what has been closed for long enough. Gives the map if it is a new one.
    pub fn begin_tick(&mut self, now: Seconds, jobs: &mut Jobs) -> Option<Arc<Map>> {
        self.state.expire(now);
        let map = self
            .mapper
            .collect()
            .or_else(|| collect(&mut self.refenced))?;
        self.fences = map.geofence;
        self.refenced = None;
        jobs.discard(self.state.grow(map.planner));
        self.planner().ok().map(Planner::shared_map)
    }

    /// Adds where the robot is and what it touches. `lacks_sensor` says that it has met things that it did not feel.
    pub fn learn(&mut self, state: &VehicleState, lacks_sensor: bool, jobs: &mut Jobs) {
        self.mapper
            .observe(state, lacks_sensor, &self.config.mapping, jobs);
    }

    /// The robot is about to move unseen.
    pub fn break_trail(&mut self) {
        self.mapper.break_trail();
    }

    /// The robot is at `position`, and may have bumped into something in the direction `bump`.
    pub fn note_place(&mut self, now: Seconds, position: Point, bump: Option<Vector>) {
        let radius = self.config.mapping.robot_radius;
        self.state.obstacles_mut().clear_around(position, radius);
        if let Some(toward) = bump {
            self.apply(
                now,
                MapUpdate::Obstacle(obstacle(position, toward, radius, BUMP_WIDTH * radius)),
            );
        }
    }

    pub fn apply(&mut self, now: Seconds, update: MapUpdate) {
        let until = now + self.config.closure_time;
        match update {
            MapUpdate::Obstacle(obstacle) => self.state.obstacles_mut().remember(obstacle, until),
            MapUpdate::Blocked(closure) => self.state.close_until(closure, until),
            MapUpdate::HeardBlocked(closure, time) => {
                self.state.hear_closed(closure, until.min(now + time))
            }
            MapUpdate::HeardOpen(closure) => self.state.hear_open(&closure),
            MapUpdate::ForgetBlockages => self.state.expire(Seconds::INFINITY),
            MapUpdate::ForgetOwnBlockages => self.state.forget_own_blockages(),
            MapUpdate::Refresh => self.mapper.want_refresh(),
            MapUpdate::Discovery(discovery) => self.mapper.note(discovery),
        }
    }

    /// Has the learned map made again if that is due. A robot at rest has it brought wholly up to date.
    pub fn refresh_if_due(&mut self, now: Seconds, is_at_rest: bool) {
        self.mapper.want_refresh_if_due(now, is_at_rest);
    }

    /// Starts the jobs that the map needs.
    pub fn end_tick(&mut self, now: Seconds, localizer: &Localizer, jobs: &mut Jobs) {
        self.mapper.correct(now, localizer, jobs);
        self.mapper
            .start_refresh(now, &self.config, localizer, jobs);
        if self.has_old_fences()
            && self.refenced.is_none()
            && let Ok(planner) = self.planner().cloned()
        {
            let duration = FENCING_TIME_PER_LINK * planner.map().links().len() as f64;
            let config = self.config.clone();
            self.refenced = Some(jobs.start(duration, move || config.fence(planner)));
        }
    }
}
