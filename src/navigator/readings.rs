//! What the navigator knows, as of the last measurement or tick.

use super::{config::Config, parts::Navigator, status::Status};
use crate::{
    base::{
        failure::Failure,
        geometry::{Pose, yaw_of},
    },
    behavior::{Activity, Calibration, Feedback, Homing, MissionFeedback, Mode},
    localization::{Localizer, Source},
    mapping::{Mapper, TouchMap},
    vehicle::Fault,
};
use std::sync::Arc;

impl Navigator {
    /// What it is doing.
    pub fn mode(&self) -> Mode {
        Mode::of(&self.activity)
    }

    /// The robot's x, y, z and yaw on the map, or None while it does not know where it is.
    pub fn pose(&self) -> Option<[f64; 4]> {
        let pose = self.full_pose().ok()?;
        let [x, y, z] = pose.translation.vector.into();
        Some([x, y, z, yaw_of(&pose)])
    }

    /// The standard deviation of that position along its worst axis, in metres.
    pub fn uncertainty(&self) -> Option<f64> {
        self.full_pose().ok()?;
        Some(self.localizer.deviation())
    }

    /// Whether exploring has found nothing left to try.
    pub fn is_exploration_complete(&self) -> bool {
        self.explorer.is_finished()
    }

    /// What the mode `calibrate` last found.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    pub(crate) fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub(crate) fn localizer(&self) -> &Localizer {
        &self.localizer
    }

    /// Whether the transform from the map to the odometry is this navigator's to publish. With no map, it is nobody's.
    pub(crate) fn owns_transform(&self) -> bool {
        let has_map_frame =
            self.localizer.source() != Source::OwnFrame || self.mapper.has_additions();
        has_map_frame && self.localizer.owns_transform()
    }

    pub(crate) fn full_pose(&self) -> Result<Pose, Fault> {
        self.localizer.pose(self.now)
    }

    pub(crate) fn frame_on_map(&self, frame: &str) -> Result<Pose, Failure> {
        self.localizer.frame_on_map(self.now, frame)
    }

    pub(crate) fn mapper(&self) -> &Mapper {
        &self.mapper
    }

    /// None until the running goal has a route.
    pub(crate) fn feedback(&self) -> Option<Feedback> {
        self.activity.flight()?.feedback(&self.config.limits)
    }

    pub(crate) fn mission_feedback(&self) -> Option<MissionFeedback> {
        match &self.activity {
            Activity::Mission(mission) => Some(mission.feedback(&self.config.limits)),
            _ => None,
        }
    }

    pub(crate) fn homing(&self) -> &Homing {
        &self.homing
    }

    pub(crate) fn status(&self) -> Status {
        Status {
            mode: self.mode(),
            wanderer: self.wanderer.state(),
            probabilities: self.wanderer.probabilities(),
            counts: self.touch.counts(),
            map_revision: self.map.revision(),
            trim: self.controller.trim().velocity(),
            faults: self.faults(),
            interruption: self.activity.interruption().cloned(),
            explored_volume: self.mapper.touch_map().map_or(0.0, TouchMap::volume),
            frontiers: self.explorer.frontier_count(),
            exploration: self
                .mapper
                .touch_map()
                .map(|map| self.explorer.progress(map))
                .unwrap_or_default(),
            is_exploration_complete: self.is_exploration_complete(),
            large_deviation: self.monitor.large_deviation(),
            is_transform_late: self.localizer.is_transform_late(self.now),
            has_felt_contact: self.touch.has_felt(),
        }
    }
}
