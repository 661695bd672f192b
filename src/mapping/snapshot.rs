//! A copy of all that is known, from which a map is made off the control path.

use super::{
    learned::{Evidence, learned_map},
    marks::Marks,
    surfaces::Surfaces,
    touch_map::MappingConfig,
    trail::Trail,
    trail_graph::TrailGraph,
};
use crate::{
    localization::{Bend, Survey},
    map::Map,
};
use std::sync::Arc;

#[derive(Debug)]
pub struct Snapshot {
    pub(super) base: Option<Arc<Map>>,
    /// None if the robot has learned nothing.
    pub(super) learned: Option<(TrailGraph, Surfaces)>,
    pub(super) marks: Marks,
    pub(super) config: MappingConfig,
    /// What the localizer has measured, which bends the rest.
    pub survey: Option<Survey>,
}

impl Snapshot {
    /// Slow: keep it off the control path.
    pub fn into_map(mut self) -> Arc<Map> {
        let bend = self.survey.as_ref().map(Survey::bend).unwrap_or_default();
        for mark in self.marks.iter_mut() {
            mark.point = bend.point(mark.point, mark.time);
        }
        let unmarked = self.learn(&bend).map(Arc::new).or(self.base);
        match unmarked {
            Some(map) if self.marks.is_empty() => map,
            map => {
                let MappingConfig { robot_radius, .. } = self.config;
                Arc::new(
                    self.marks
                        .put_on(map.as_deref(), robot_radius, self.config.environment()),
                )
            }
        }
    }

    fn learn(&mut self, bend: &Bend) -> Option<Map> {
        let (mut graph, surfels) = self.learned.take()?;
        graph.bend(bend);
        let surfels = surfels.bent(bend);
        let MappingConfig {
            robot_radius,
            lane_spacing,
            ..
        } = self.config;
        let trail = Trail::new(graph, robot_radius);
        let mut evidence = Evidence::new(
            &trail,
            &surfels,
            self.base.as_deref(),
            robot_radius,
            lane_spacing,
        );
        evidence.marks = self.marks.iter_mut().map(|mark| mark.point).collect();
        let surfaces = self.survey.iter().flat_map(|survey| survey.surfaces(bend));
        Some(learned_map(
            &evidence,
            surfaces.collect(),
            self.config.environment(),
        ))
    }
}
