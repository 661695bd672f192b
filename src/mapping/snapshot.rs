//! A copy of all that is known, from which a map is made off the control path.

use super::{
    findings::{Findings, given_part, record, record_in, records},
    learned::{Earlier, Evidence, learned_sketch},
    marks::Marks,
    pinned::Shift,
    touch_map::{MappingConfig, TouchMap},
    trail::Trail,
};
use crate::{
    base::geometry::Seconds,
    localization::{LEAST_CORRECTION, SmoothedTrack, Survey, TrackCorrection},
    map::{FrameDeviation, Map, Surface},
};
use std::sync::Arc;

/// What making a map takes a small computer, s.
const LEAST_LEARNING_TIME: Seconds = 0.3;
const TIME_PER_TRAIL_NODE: Seconds = 3e-4;
const TIME_PER_LOADED_NODE: Seconds = 2e-5;
/// The log is smoothed once for the track, and once more for its deviations.
const SMOOTHING_PASSES: f64 = 2.0;

#[derive(Debug)]
pub struct Snapshot {
    pub(super) loaded: Option<Arc<Map>>,
    /// The learned map that is in use, whose names the next one keeps.
    pub(super) made: Option<Arc<Map>>,
    /// None if the robot has learned nothing.
    pub(super) findings: Option<Findings>,
    pub(super) marks: Marks,
    pub(super) config: MappingConfig,
    /// What the localizer has measured, which corrects the rest.
    pub(super) survey: Option<Survey>,
}

impl Snapshot {
    /// How long a small computer may take to make the map.
    pub fn duration(&self) -> Seconds {
        let loaded_nodes = self.loaded.as_ref().map_or(0, |map| map.node_count());
        let learning = self.findings.as_ref().map_or(0.0, |findings| {
            LEAST_LEARNING_TIME + TIME_PER_TRAIL_NODE * findings.graph.node_count() as f64
        });
        let smoothing = SMOOTHING_PASSES * self.survey.as_ref().map_or(0.0, Survey::duration);
        TIME_PER_LOADED_NODE * loaded_nodes as f64 + learning + smoothing
    }

    /// Slow: keep it off the control path.
    pub fn into_map(mut self) -> Arc<Map> {
        let survey = self.survey.take();
        let track = survey.as_ref().map(Survey::smoothed);
        let track = track.as_ref();
        let correction = track.map(SmoothedTrack::correction).unwrap_or_default();
        let surfaces = track.map(SmoothedTrack::surfaces).unwrap_or_default();
        let deviations = track.map(SmoothedTrack::deviations).unwrap_or_default();
        for mark in self.marks.iter_mut() {
            mark.point = correction.point(mark.point, mark.time);
            mark.deviation = deviations.at(mark.time, mark.deviation);
        }
        let unmarked = self
            .learn(&correction, surfaces, deviations.of_start())
            .map(Arc::new)
            .or(self.loaded);
        match unmarked {
            Some(map) if self.marks.is_empty() => map,
            map => Arc::new(self.marks.put_on(map.as_deref(), &self.config)),
        }
    }

    /// `start` is how sure it is where the flight began, among the `landmarks`.
    fn learn(
        &mut self,
        correction: &TrackCorrection,
        landmarks: Vec<Surface>,
        start: Option<FrameDeviation>,
    ) -> Option<Map> {
        let mut findings = self.findings.take()?;
        let robot_radius = self.config.robot_radius;
        let shift = Shift {
            correction,
            ages: 0..usize::MAX,
            tolerance: LEAST_CORRECTION,
        };
        findings.graph.shift(&shift);
        findings.surfaces.shift(&shift);
        findings.logbook.shift(&shift);
        let surfaces = findings.surfaces;
        let trail = Trail::corrected(findings.graph, self.config.trail_radius());
        let given = self.loaded.clone().map(|map| given_part(map, robot_radius));
        let mut evidence = Evidence::new(&trail, &surfaces, given.as_deref(), &self.config);
        evidence.marks = self.marks.iter_mut().map(|mark| mark.point).collect();
        evidence.is_resumed = findings.is_resumed;
        let earlier = Earlier {
            loaded: self.loaded.as_deref(),
            made: self.made.as_deref(),
        };
        let environment = self.config.environment();
        let mut sketch =
            learned_sketch(&evidence, findings.trusts_open_space, earlier, environment);
        sketch.surfaces = landmarks;
        let mut map = sketch.into_map(given.as_deref());
        if given
            .as_ref()
            .is_none_or(|given| given.surfaces().is_empty())
        {
            map.frame_deviation = start.filter(FrameDeviation::matters);
        }
        if !findings.is_resumed {
            // Those regions were cut from another robot's record.
            let given_regions = evidence.base_regions();
            for region in &mut map.regions[..given_regions] {
                region.is_learned = false;
            }
        }
        let old_records = self.loaded.iter().flat_map(|loaded| records(loaded));
        let (own, others): (Vec<_>, Vec<_>) =
            old_records.partition(|record| record.suits(robot_radius));
        // The first radius stays, so that many small changes do not add up.
        let radius = own.first().map_or(robot_radius, |own| own.robot_radius);
        map.exploration = Some(record(trail.graph(), &surfaces, &findings.logbook, radius));
        map.earlier_explorations = others.into_iter().cloned().collect();
        Some(map)
    }
}

/// `map`, made again from its own trail if it crosses open space that this robot is not to trust. Slow.
pub fn kept_to_trail(map: Arc<Map>, config: &MappingConfig) -> Arc<Map> {
    let is_wanted = !config.trusts_open_space && map.unflown_ways().next().is_some();
    if !is_wanted || record_in(&map, config.robot_radius).is_none() {
        return map;
    }
    let snapshot = Snapshot {
        findings: Some(TouchMap::new(Some(map.clone()), config.clone()).findings()),
        loaded: Some(map),
        made: None,
        marks: Marks::default(),
        config: config.clone(),
        survey: None,
    };
    snapshot.into_map()
}
