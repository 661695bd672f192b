//! Keeps the touch map, and decides when it is made into a map that can be planned on.

use super::{
    hindsight::Hindsight,
    marks::{Mark, Marks},
    prepared::{MapConfig, PreparedMap},
    snapshot::Snapshot,
    touch_map::{Discovery, MappingConfig, TouchMap},
};
use crate::{
    base::{
        failure::Failure,
        geometry::Seconds,
        job::{Jobs, Pending, collect},
    },
    localization::Localizer,
    map::Map,
    vehicle::VehicleState,
};
use std::sync::Arc;

/// While the robot roams, the learned map is made again once the trail has grown by this share.
/// So all the makings together cost a fixed multiple of the last, however long the flight.
const REFRESH_GROWTH: f64 = 0.5;
/// It is never made more often than this, s.
const REFRESH_PERIOD: Seconds = 2.0;
/// Starting a touch map takes a small computer about this long for each link of the loaded map, s.
const BEGINNING_TIME_PER_LINK: Seconds = 1e-3;

#[derive(Debug)]
pub struct Mapper {
    /// The map that learning adds to.
    loaded: Option<Arc<Map>>,
    /// The learned map that was last made.
    made: Option<Arc<Map>>,
    /// None until learning first begins.
    touch_map: Option<TouchMap>,
    hindsight: Hindsight,
    marks: Marks,
    /// How many have been made, and how many of those the map in use has.
    marks_made: u64,
    marks_mapped: u64,
    beginning: Option<Pending<TouchMap>>,
    wants_refresh: bool,
    refreshing: Option<Pending<PreparedMap>>,
    /// How many trail nodes the learned map was last made from, and when.
    mapped_nodes: usize,
    mapped_at: Option<Seconds>,
}

impl Mapper {
    pub fn new(loaded: Option<Arc<Map>>) -> Mapper {
        Mapper {
            loaded,
            made: None,
            touch_map: None,
            hindsight: Hindsight::default(),
            marks: Marks::default(),
            marks_made: 0,
            marks_mapped: 0,
            beginning: None,
            wants_refresh: false,
            refreshing: None,
            mapped_nodes: 0,
            mapped_at: None,
        }
    }

    pub fn loaded(&self) -> Option<&Map> {
        self.loaded.as_deref()
    }

    /// None until the robot has added something of its own.
    pub fn touch_map(&self) -> Option<&TouchMap> {
        self.touch_map.as_ref().filter(|map| map.has_begun())
    }

    /// Of the trail. 0 until the robot has added to it.
    pub fn node_count(&self) -> usize {
        self.touch_map().map_or(0, |map| map.graph().node_count())
    }

    pub fn observe(
        &mut self,
        state: &VehicleState,
        lacks_sensor: bool,
        config: &MappingConfig,
        jobs: &mut Jobs,
    ) {
        if let Some(touch_map) = &mut self.touch_map {
            touch_map.set_lacks_sensor(lacks_sensor);
            touch_map.observe(state.now, state.position, &state.touches);
        } else if self.beginning.is_none() {
            let loaded = self.loaded.clone();
            let config = config.clone();
            let links = self.loaded().map_or(0, |map| map.links().len());
            let duration = BEGINNING_TIME_PER_LINK * links as f64;
            self.beginning = Some(jobs.start(duration, || TouchMap::new(loaded, config)));
        }
    }

    /// Keeps what has been learned in step with the corrections of the robot's pose.
    pub fn correct(&mut self, now: Seconds, localizer: &Localizer, jobs: &mut Jobs) {
        if let Some(touch_map) = &mut self.touch_map {
            self.hindsight.update(now, touch_map, localizer, jobs);
        }
    }

    pub fn note(&mut self, discovery: Discovery) {
        if let Some(touch_map) = &mut self.touch_map {
            touch_map.note(discovery);
        }
    }

    pub fn break_trail(&mut self) {
        if let Some(touch_map) = &mut self.touch_map {
            touch_map.break_trail();
        }
    }

    /// `map` is the one in use.
    pub fn mark(&mut self, name: &str, mark: Mark, map: Option<&Map>) -> Result<(), Failure> {
        self.marks.add(name, mark, map)?;
        self.marks_made += 1;
        Ok(())
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.marks.has(name)
    }

    pub fn marks_made(&self) -> u64 {
        self.marks_made
    }

    pub fn has_new_marks(&self) -> bool {
        self.marks_made > self.marks_mapped
    }

    pub fn has_additions(&self) -> bool {
        self.touch_map().is_some() || !self.marks.is_empty()
    }

    pub fn is_stale(&self) -> bool {
        self.node_count() > self.mapped_nodes || self.has_new_marks()
    }

    pub fn is_refreshing(&self) -> bool {
        self.wants_refresh || self.refreshing.is_some()
    }

    /// None with no map, nothing learned and no mark.
    pub fn snapshot(&self, config: &MappingConfig, localizer: &Localizer) -> Option<Snapshot> {
        (self.loaded.is_some() || self.has_additions()).then(|| Snapshot {
            loaded: self.loaded.clone(),
            made: self.made.clone(),
            findings: self.touch_map().map(TouchMap::findings),
            marks: self.marks.clone(),
            config: config.clone(),
            survey: localizer.survey(),
        })
    }

    pub fn want_refresh(&mut self) {
        self.wants_refresh = self.is_stale();
    }

    pub fn want_refresh_if_due(&mut self, now: Seconds, is_at_rest: bool) {
        let growth = if is_at_rest { 0.0 } else { REFRESH_GROWTH };
        let has_grown = self.node_count() as f64 > (1.0 + growth) * self.mapped_nodes as f64;
        let is_time = self
            .mapped_at
            .is_none_or(|last| now - last >= REFRESH_PERIOD);
        if self.refreshing.is_none() && (has_grown && is_time || self.has_new_marks()) {
            self.want_refresh();
        }
    }

    /// Starts to make the learned map, if that is wanted and is not under way.
    pub fn start_refresh(
        &mut self,
        now: Seconds,
        config: &Arc<MapConfig>,
        localizer: &Localizer,
        jobs: &mut Jobs,
    ) {
        if self.refreshing.is_some() || !std::mem::take(&mut self.wants_refresh) {
            return;
        }
        let Some(snapshot) = self.snapshot(&config.mapping, localizer) else {
            return;
        };
        let config = config.clone();
        self.refreshing = Some(jobs.start(snapshot.duration(), move || {
            config.prepare(snapshot.into_map())
        }));
        self.note_mapped(now);
    }

    fn note_mapped(&mut self, now: Seconds) {
        self.mapped_nodes = self.node_count();
        self.marks_mapped = self.marks_made;
        self.mapped_at = Some(now);
    }

    /// Takes up the jobs that are done. Gives the learned map if a new one has come.
    pub fn collect(&mut self) -> Option<PreparedMap> {
        if let Some(touch_map) = collect(&mut self.beginning) {
            self.touch_map = Some(touch_map);
        }
        let map = collect(&mut self.refreshing)?;
        self.made = Some(map.planner.shared_map());
        Some(map)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::geometry::Vector, vehicle::Hull};

    #[test]
    fn refreshes_grow_rarer_in_flight_and_catch_up_at_rest() {
        let config = MappingConfig {
            robot_radius: 0.25,
            swept_hull: Hull::sphere(0.25),
            lane_spacing: 1.0,
            smallest_opening: None,
            environments: Vec::new(),
            trusts_open_space: true,
        };
        let mut mapper = Mapper::new(None);
        let mut jobs = Jobs::default();
        let mut refreshes = 0;
        for now in (0..20_000).map(|tick| f64::from(tick) / 20.0) {
            let position = (Vector::x() * now / 2.0).into();
            mapper.observe(
                &VehicleState {
                    position,
                    ..VehicleState::default()
                },
                false,
                &config,
                &mut jobs,
            );
            if let Some(job) = jobs.poll() {
                job.run().deliver();
                mapper.collect();
            }
            mapper.want_refresh_if_due(now, false);
            if std::mem::take(&mut mapper.wants_refresh) {
                refreshes += 1;
                mapper.note_mapped(now);
            }
        }
        assert!((10..30).contains(&refreshes), "{refreshes}");
        mapper.want_refresh_if_due(1010.0, false);
        assert!(!mapper.is_refreshing());
        mapper.want_refresh_if_due(1010.0, true);
        assert!(mapper.is_refreshing());
    }
}
