//! The one owner of the map in use: what was loaded, what has been learned, and what is closed.

use super::{
    hindsight::Hindsight,
    map_state::{MapState, MapVersion},
    marks::{Mark, Marks},
    obstacles::{RecentObstacles, obstacle},
    prepared::{MapConfig, PreparedMap},
    refresh::{LastRefresh, LearningProgress},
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
/// Starting a touch map takes it about this long for each link of the loaded map, s.
const BEGINNING_TIME_PER_LINK: Seconds = 1e-3;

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
    /// The same, for links alone.
    ForgetBlockedLinks,
    /// All that has been learned is to be put on the map.
    Refresh,
    Discovery(Discovery),
}

/// All that has been learned since a map was loaded, and the jobs on that.
#[derive(Debug, Default)]
struct Learning {
    /// None until learning first begins.
    touch_map: Option<TouchMap>,
    beginning: Option<Pending<TouchMap>>,
    hindsight: Hindsight,
    marks: Marks,
    marks_made: u64,
    /// The learned map that was last made.
    made: Option<Arc<Map>>,
    last_refresh: LastRefresh,
    wants_refresh: bool,
    refreshing: Option<Pending<PreparedMap>>,
}

#[derive(Debug)]
pub struct MapKeeper {
    config: Arc<MapConfig>,
    state: MapState,
    obstacles: RecentObstacles,
    learning: Learning,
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
            obstacles: RecentObstacles::default(),
            learning: Learning::default(),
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
        self.original.as_ref().map(|map| map.planner.map())
    }

    fn shared_loaded(&self) -> Option<Arc<Map>> {
        self.original.as_ref().map(|map| map.planner.shared_map())
    }

    /// The loaded map, ready to be used again.
    pub fn original(&self) -> Option<PreparedMap> {
        self.original.clone()
    }

    /// None until the robot has learned something.
    pub fn touch_map(&self) -> Option<&TouchMap> {
        self.learning
            .touch_map
            .as_ref()
            .filter(|map| map.has_begun())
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
        self.obstacles.all()
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.learning.marks.has(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        let is_mapped = |planner: &Planner| planner.map().item(name).is_some();
        self.has_mark(name) || self.planner().is_ok_and(is_mapped)
    }

    /// Whether the robot has a trail or marks of its own, whose places it could lose.
    pub fn has_additions(&self) -> bool {
        self.touch_map().is_some() || !self.learning.marks.is_empty()
    }

    /// Whether something has been learned that no map, made or being made, has.
    pub fn is_stale(&self) -> bool {
        self.learning.last_refresh.is_stale(self.progress())
    }

    pub fn has_new_marks(&self) -> bool {
        self.learning.last_refresh.lacks_marks(self.progress())
    }

    /// Whether the map in use is about to change, so that a route planned now would be planned on the old one.
    pub fn is_changing(&self) -> bool {
        self.learning.wants_refresh || self.learning.refreshing.is_some() || self.has_old_fences()
    }

    fn has_old_fences(&self) -> bool {
        self.planner().is_ok() && self.fences != self.config.geofence
    }

    pub fn progress(&self) -> LearningProgress {
        LearningProgress {
            loads: self.loads,
            trail_nodes: self.touch_map().map_or(0, |map| map.graph().node_count()),
            marks: self.learning.marks_made,
        }
    }

    /// A copy of all that is known, from which a map can be made on any thread.
    pub fn snapshot(&self, localizer: &Localizer) -> Result<Snapshot, Failure> {
        if self.original.is_none() && !self.has_additions() {
            return Err(ErrorCode::NoMap.because("no map is loaded"));
        }
        Ok(Snapshot {
            loaded: self.shared_loaded(),
            made: self.learning.made.clone(),
            findings: self.touch_map().map(TouchMap::findings),
            marks: self.learning.marks.clone(),
            config: self.config.mapping.clone(),
            survey: localizer.survey(),
        })
    }

    pub fn reconfigure(&mut self, config: Arc<MapConfig>) {
        self.config = config;
    }

    /// Changes to another map, or to none, and forgets what was learned.
    pub fn replace(&mut self, map: Option<PreparedMap>, jobs: &mut Jobs) {
        jobs.discard(std::mem::replace(&mut self.original, map.clone()));
        let planner = map.map(|map| self.config.with_own_fences(map).planner);
        jobs.discard(std::mem::take(&mut self.learning));
        jobs.discard(self.state.replace(planner));
        self.obstacles = RecentObstacles::default();
        self.loads += 1;
        self.fences = self.config.geofence.clone();
        self.refenced = None;
    }

    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.state.close(closures)
    }

    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.state.reopen(closures)?;
        // Any of them may be the door that has just been opened.
        self.obstacles = RecentObstacles::default();
        Ok(())
    }

    /// Names the place where the robot is.
    pub fn mark(&mut self, name: &str, mark: Mark) -> Result<(), Failure> {
        let map = self.state.planner().ok().map(Planner::map);
        self.learning.marks.add(name, mark, map)?;
        self.learning.marks_made += 1;
        Ok(())
    }

    /// Takes up the jobs that are done, and reopens what has been closed for long enough. Gives the map if it is a new one.
    pub fn begin_tick(&mut self, now: Seconds, jobs: &mut Jobs) -> Option<Arc<Map>> {
        self.expire(now);
        if let Some(touch_map) = collect(&mut self.learning.beginning) {
            self.learning.touch_map = Some(touch_map);
        }
        let learned = collect(&mut self.learning.refreshing);
        if let Some(map) = &learned {
            self.learning.made = Some(map.planner.shared_map());
        }
        let map = learned.or_else(|| collect(&mut self.refenced))?;
        self.fences = map.geofence;
        self.refenced = None;
        jobs.discard(self.state.grow(map.planner));
        self.planner().ok().map(Planner::shared_map)
    }

    fn expire(&mut self, now: Seconds) {
        self.obstacles.expire(now);
        self.state.expire(now);
    }

    /// Adds where the robot is and what it touches. `lacks_sensor` says that it has met things that it did not feel.
    pub fn learn(&mut self, state: &VehicleState, lacks_sensor: bool, jobs: &mut Jobs) {
        if let Some(touch_map) = &mut self.learning.touch_map {
            touch_map.observe(state, lacks_sensor);
        } else if self.learning.beginning.is_none() {
            let loaded = self.shared_loaded();
            let config = self.config.mapping.clone();
            let links = self.loaded().map_or(0, |map| map.links().len());
            let duration = BEGINNING_TIME_PER_LINK * links as f64;
            self.learning.beginning = Some(jobs.start(duration, || TouchMap::new(loaded, config)));
        }
    }

    /// The robot is about to move unseen.
    pub fn break_trail(&mut self) {
        if let Some(touch_map) = &mut self.learning.touch_map {
            touch_map.break_trail();
        }
    }

    /// The robot is at `position`, and may have bumped into something in the direction `bump`.
    pub fn note_place(&mut self, now: Seconds, position: Point, bump: Option<Vector>) {
        let radius = self.config.mapping.robot_radius;
        self.obstacles.clear_around(position, radius);
        if let Some(toward) = bump {
            let obstacle = obstacle(position, toward, radius, BUMP_WIDTH * radius);
            self.apply(now, MapUpdate::Obstacle(obstacle));
        }
    }

    pub fn apply(&mut self, now: Seconds, update: MapUpdate) {
        let until = now + self.config.closure_time;
        match update {
            MapUpdate::Obstacle(obstacle) => self.obstacles.remember(obstacle, until),
            MapUpdate::Blocked(closure) => self.state.close_until(closure, until),
            MapUpdate::HeardBlocked(closure, time) => {
                self.state.hear_closed(closure, until.min(now + time))
            }
            MapUpdate::HeardOpen(closure) => self.state.hear_open(&closure),
            MapUpdate::ForgetBlockages => self.expire(Seconds::INFINITY),
            MapUpdate::ForgetOwnBlockages => {
                self.obstacles.expire(Seconds::INFINITY);
                self.state.forget_own_blockages();
            }
            MapUpdate::ForgetBlockedLinks => self.state.forget_blocked_links(),
            MapUpdate::Refresh => self.learning.wants_refresh = self.is_stale(),
            MapUpdate::Discovery(discovery) => {
                if let Some(touch_map) = &mut self.learning.touch_map {
                    touch_map.note(discovery);
                }
            }
        }
    }

    /// Has the learned map made again if that is due. A robot at rest has it brought wholly up to date.
    pub fn refresh_if_due(&mut self, now: Seconds, is_at_rest: bool) {
        let last = &self.learning.last_refresh;
        if self.learning.refreshing.is_none() && last.is_due(now, self.progress(), is_at_rest) {
            self.learning.wants_refresh = true;
        }
    }

    /// Starts the jobs that the map needs.
    pub fn end_tick(&mut self, now: Seconds, localizer: &Localizer, jobs: &mut Jobs) {
        if let Some(touch_map) = &mut self.learning.touch_map {
            self.learning
                .hindsight
                .update(now, touch_map, localizer, jobs);
        }
        self.start_refresh(now, localizer, jobs);
        if self.has_old_fences()
            && self.refenced.is_none()
            && let Ok(planner) = self.planner().cloned()
        {
            let duration = FENCING_TIME_PER_LINK * planner.map().links().len() as f64;
            let config = self.config.clone();
            self.refenced = Some(jobs.start(duration, move || config.fence(planner)));
        }
    }

    /// Starts to make the learned map, if that is wanted and is not under way.
    fn start_refresh(&mut self, now: Seconds, localizer: &Localizer, jobs: &mut Jobs) {
        if self.learning.refreshing.is_some() || !std::mem::take(&mut self.learning.wants_refresh) {
            return;
        }
        let Ok(snapshot) = self.snapshot(localizer) else {
            return;
        };
        let config = self.config.clone();
        self.learning.refreshing = Some(jobs.start(snapshot.duration(), move || {
            config.prepare(snapshot.into_map())
        }));
        self.learning.last_refresh = LastRefresh {
            mapped: self.progress(),
            time: Some(now),
        };
    }
}
