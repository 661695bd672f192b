//! Keeps the touch map, and decides when it is made into a map that can be planned on.

use super::{
    marks::{Mark, Marks},
    snapshot::Snapshot,
    touch_map::{MappingConfig, TouchMap},
};
use crate::{
    base::{
        failure::Failure,
        geometry::{Point, Seconds},
    },
    map::Map,
    vehicle::VehicleState,
};
use std::sync::Arc;

/// While the robot roams, the learned map is made again once the trail has grown by this share.
/// So all the makings together cost a fixed multiple of the last, however long the flight.
const REFRESH_GROWTH: f64 = 0.5;
/// It is never made more often than this, s.
const REFRESH_PERIOD: Seconds = 2.0;

/// Counts the maps that were loaded. Work that was begun for an earlier one is thrown away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapGeneration(u64);

/// Slow work for the mapper.
#[derive(Debug)]
pub enum MappingJob {
    /// Start a touch map from this given map, if there is one.
    Begin(Option<Arc<Map>>, MappingConfig),
    /// Make the learned map.
    Refresh(Box<Snapshot>),
}

#[derive(Debug)]
pub struct Mapper {
    config: MappingConfig,
    generation: MapGeneration,
    /// The map that was loaded, which learning adds to.
    base: Option<Arc<Map>>,
    /// The learned map that was last made.
    made: Option<Arc<Map>>,
    /// None until learning first begins.
    touch_map: Option<TouchMap>,
    marks: Marks,
    /// How many have been made, and how many of those the map in use has.
    marks_made: u64,
    marks_mapped: u64,
    waiting_job: Option<MappingJob>,
    /// A job is waiting or under way.
    is_busy: bool,
    /// How many trail nodes the learned map was last made from, and when.
    mapped_nodes: usize,
    mapped_at: Option<Seconds>,
}

impl Mapper {
    pub fn new(config: MappingConfig) -> Mapper {
        Mapper {
            config,
            generation: MapGeneration::default(),
            base: None,
            made: None,
            touch_map: None,
            marks: Marks::default(),
            marks_made: 0,
            marks_mapped: 0,
            waiting_job: None,
            is_busy: false,
            mapped_nodes: 0,
            mapped_at: None,
        }
    }

    /// Starts again from `base`. Returns all that was learned, which is slow to drop.
    pub fn restart(&mut self, base: Option<Arc<Map>>) -> Mapper {
        let generation = MapGeneration(self.generation.0 + 1);
        let fresh = Mapper {
            generation,
            base,
            ..Mapper::new(self.config.clone())
        };
        std::mem::replace(self, fresh)
    }

    pub fn generation(&self) -> MapGeneration {
        self.generation
    }

    /// None until the robot has added something of its own.
    pub fn touch_map(&self) -> Option<&TouchMap> {
        self.touch_map.as_ref().filter(|map| map.has_begun())
    }

    pub fn touch_map_mut(&mut self) -> Option<&mut TouchMap> {
        self.touch_map.as_mut().filter(|map| map.has_begun())
    }

    pub fn has_begun(&self) -> bool {
        self.touch_map().is_some()
    }

    /// `is_numb` says that the robot has met things that no sensor felt.
    pub fn observe(&mut self, state: &VehicleState, is_numb: bool) {
        match &mut self.touch_map {
            Some(touch_map) => {
                touch_map.set_numb(is_numb);
                touch_map.observe(state.now, state.position, &state.touches);
            }
            None if self.is_busy => {}
            None => self.start(MappingJob::Begin(self.base.clone(), self.config.clone())),
        }
    }

    /// Names the place where the robot is. `map` is the one in use.
    pub fn mark(
        &mut self,
        name: &str,
        point: Point,
        now: Seconds,
        map: Option<&Map>,
    ) -> Result<(), Failure> {
        self.marks.add(name, Mark { point, time: now }, map)?;
        self.marks_made += 1;
        Ok(())
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.marks.has(name)
    }

    /// Whether there is a mark that no map, made or being made, has.
    pub fn has_new_marks(&self) -> bool {
        self.marks_made > self.marks_mapped
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn marks_made(&self) -> u64 {
        self.marks_made
    }

    /// Whether the robot has a trail or marks of its own, whose places it could lose.
    pub fn has_additions(&self) -> bool {
        self.has_begun() || !self.marks.is_empty()
    }

    /// None with no map, nothing learned and no mark.
    pub fn snapshot(&self) -> Option<Snapshot> {
        (self.base.is_some() || self.has_additions()).then(|| Snapshot {
            loaded: self.base.clone(),
            made: self.made.clone(),
            findings: self.touch_map().map(TouchMap::findings),
            marks: self.marks.clone(),
            config: self.config.clone(),
            survey: None,
        })
    }

    /// The robot is about to move unseen.
    pub fn break_trail(&mut self) {
        if let Some(touch_map) = &mut self.touch_map {
            touch_map.break_trail();
        }
    }

    /// Makes the learned map again if it is due. A robot at rest has it brought wholly up to date.
    pub fn refresh_if_due(&mut self, now: Seconds, is_at_rest: bool) {
        let growth = if is_at_rest { 0.0 } else { REFRESH_GROWTH };
        let has_grown = self.node_count() as f64 > (1.0 + growth) * self.mapped_nodes as f64;
        let is_time = self
            .mapped_at
            .is_none_or(|last| now - last >= REFRESH_PERIOD);
        if has_grown && is_time || self.has_new_marks() {
            self.refresh(now);
        }
    }

    /// As [`refresh`](Mapper::refresh), unless that was done in the last `age` seconds.
    pub fn refresh_if_older(&mut self, now: Seconds, age: Seconds) {
        if self.mapped_at.is_none_or(|last| now - last > age) {
            self.refresh(now);
        }
    }

    /// Makes the learned map again if anything has been added. Returns whether a newer map is on its way.
    pub fn refresh(&mut self, now: Seconds) -> bool {
        let has_news = self.node_count() > self.mapped_nodes || self.has_new_marks();
        if !self.is_busy
            && has_news
            && let Some(snapshot) = self.snapshot()
        {
            self.start(MappingJob::Refresh(Box::new(snapshot)));
            self.mapped_nodes = self.node_count();
            self.marks_mapped = self.marks_made;
            self.mapped_at = Some(now);
        }
        self.is_busy && self.has_additions()
    }

    pub fn poll_job(&mut self) -> Option<MappingJob> {
        self.waiting_job.take()
    }

    /// The answer to [`MappingJob::Begin`].
    pub fn finish_beginning(&mut self, touch_map: TouchMap) {
        self.touch_map = Some(touch_map);
        self.is_busy = false;
    }

    /// The answer to [`MappingJob::Refresh`].
    pub fn finish_refresh(&mut self, made: Arc<Map>) {
        self.made = Some(made);
        self.is_busy = false;
    }

    fn start(&mut self, job: MappingJob) {
        self.waiting_job = Some(job);
        self.is_busy = true;
    }

    /// Of the trail. 0 until the robot has added to it.
    pub fn node_count(&self) -> usize {
        self.touch_map().map_or(0, |map| map.graph().node_count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::MapBuilder;

    /// Flies along x at 0.5 m/s for `seconds`, and counts the refreshes.
    fn fly(mapper: &mut Mapper, seconds: u32) -> usize {
        let mut refreshes = 0;
        for now in (0..20 * seconds).map(|tick| f64::from(tick) / 20.0) {
            let position = Point::new(now / 2.0, 0.0, 0.0);
            mapper.observe(
                &VehicleState {
                    position,
                    ..VehicleState::default()
                },
                false,
            );
            mapper.refresh_if_due(now, false);
            match mapper.poll_job() {
                Some(MappingJob::Begin(base, config)) => {
                    mapper.finish_beginning(TouchMap::new(base, config))
                }
                Some(MappingJob::Refresh(_)) => {
                    refreshes += 1;
                    mapper.finish_refresh(Arc::new(MapBuilder::default().finish()));
                }
                None => {}
            }
        }
        refreshes
    }

    #[test]
    fn refreshes_grow_rarer_in_flight_and_catch_up_at_rest() {
        let config = MappingConfig {
            robot_radius: 0.25,
            lane_spacing: 1.0,
            environments: Vec::new(),
            always_learns: true,
            trusts_open_space: true,
        };
        let mut mapper = Mapper::new(config);
        let refreshes = fly(&mut mapper, 1000);
        assert!((10..30).contains(&refreshes), "{refreshes}");
        mapper.refresh_if_due(1010.0, false);
        assert!(mapper.poll_job().is_none());
        mapper.refresh_if_due(1010.0, true);
        assert!(mapper.poll_job().is_some());
    }
}
