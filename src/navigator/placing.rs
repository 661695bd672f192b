//! The robot's place on the map: given, corrected, searched for and lost.

use super::parts::Navigator;
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Pose, Seconds, Vector, is_sane, yaw_of},
        spelling::quoted,
    },
    behavior::{Activity, Hover, Mode, Movement},
    localization::{Correction, PoseDeviation, Source, TransformLink},
    map::Map,
};
use std::sync::Arc;

impl Navigator {
    /// Says where on the map the robot now is. With no map yet, this sets the frame of the one to be learned.
    pub fn set_pose(&mut self, position: [f64; 3], yaw: f64) -> Result<(), Failure> {
        self.set_rough_pose(position, yaw, None)
    }

    /// The same from a pose with no height, given the variances of its x, y and yaw.
    pub(crate) fn set_level_pose(
        &mut self,
        pose: Pose,
        variances: [f64; 3],
    ) -> Result<(), Failure> {
        if !variances
            .into_iter()
            .all(|variance| variance >= 0.0 && is_sane(variance))
        {
            return Err(ErrorCode::InvalidRequest.because("a variance is below 0 or not finite"));
        }
        let (height, height_variance) = self.localizer.height(self.now)?;
        let [x, y, yaw] = variances;
        let deviation = PoseDeviation::stated(Vector::new(x, y, height_variance), yaw);
        let position = [pose.translation.x, pose.translation.y, height];
        self.set_rough_pose(position, yaw_of(&pose), Some(deviation))
    }

    fn set_rough_pose(
        &mut self,
        position: [f64; 3],
        yaw: f64,
        deviation: Option<PoseDeviation>,
    ) -> Result<(), Failure> {
        if !position.into_iter().chain([yaw]).all(is_sane) {
            return Err(ErrorCode::InvalidRequest.because("the pose is not finite"));
        }
        let map_from_odom = self
            .localizer
            .transform_for(self.now, position.into(), yaw)?;
        self.place(map_from_odom, Source::User, deviation);
        Ok(())
    }

    /// Sets the odometry's frame in the map's.
    pub(crate) fn set_transform(&mut self, map_from_odom: Pose, source: Source) {
        let has_learned_elsewhere =
            self.localizer.source() == Source::OwnFrame && self.mapper.has_additions();
        if has_learned_elsewhere && map_from_odom != Pose::identity() {
            let cause =
                "a transform to the map has come, so learning starts again in the map's frame";
            self.outbox.notice(cause);
            self.end_goal(ErrorCode::NoMap.because(cause));
            self.replace_map(None);
        }
        self.place(map_from_odom, source, None);
    }

    /// Takes one message of `/tf`.
    pub(crate) fn handle_transforms<'a>(
        &mut self,
        now: Seconds,
        links: impl Iterator<Item = TransformLink<'a>>,
    ) {
        self.advance_to(now);
        for link in links {
            self.localizer
                .frames_mut()
                .tree_mut()
                .insert(self.now, &link);
        }
        self.follow_frames();
    }

    /// Takes the names of the odometry's frame and of its child.
    pub(crate) fn name_frames(&mut self, odom: String, child: String) {
        self.localizer.frames_mut().name_odometry(odom, child);
        self.follow_frames();
    }

    pub(super) fn follow_frames(&mut self) {
        let Some(map_from_odom) = self.localizer.poll_broadcast() else {
            return;
        };
        let frames = self.localizer.frames();
        if frames.is_odom_named_map() {
            let name = quoted(frames.map());
            self.outbox.notice(format!(
                "the odometry's frame is also named {name}, so its origin is taken for the map's"
            ));
        }
        self.set_transform(map_from_odom, Source::Broadcast);
    }

    fn place(&mut self, map_from_odom: Pose, source: Source, deviation: Option<PoseDeviation>) {
        let correction = self
            .localizer
            .place(self.now, map_from_odom, source, deviation);
        self.follow(correction);
        self.end_search();
    }

    /// The command carries on as it was, in the odometry's frame.
    fn follow(&mut self, correction: Correction) {
        self.controller.turn(correction.turn);
        // Hovering is done in the odometry's frame. Any other course may now start behind a wall.
        if correction.is_jump {
            self.mapper.break_trail();
            if self.activity.movement() != Movement::Stationary {
                self.restart_behaviors();
            }
            // What was found blocked may have been the walls, met from the wrong place.
            self.map.expire(Seconds::INFINITY);
        }
    }

    /// Lets the touches correct the pose, or find it.
    pub(super) fn locate(&mut self) {
        self.direct_search();
        let was_placed = self.localizer.transform(self.now).is_ok();
        let is_learning = self.is_learning() && self.check_cleared().is_ok();
        if let Some(correction) =
            self.localizer
                .correct(self.now, self.touch.measurements(), is_learning)
        {
            self.follow(correction);
        }
        match self.localizer.transform(self.now) {
            Err(fault) if was_placed => self.halt(fault.into()),
            Ok(_) if !was_placed => {
                self.outbox
                    .notice("the robot has found its place on the map");
                self.end_search();
            }
            _ => {}
        }
    }

    /// The localizer searches for as long as the mode is `localize`.
    pub(super) fn direct_search(&mut self) {
        let Activity::Localize(localize) = &self.activity else {
            return self.localizer.end_search();
        };
        let limit = self.config.localize_timeout;
        if localize.elapsed() > limit {
            let cause = format!("after {limit} s of touching, no single pose fits the map");
            self.halt(ErrorCode::UncertainPose.because(cause));
        } else if !self.localizer.is_searching() {
            match self.searchable_map() {
                Ok(map) => self.localizer.begin_search(map),
                Err(failure) => self.halt(failure),
            }
        }
    }

    pub(super) fn searchable_map(&self) -> Result<Arc<Map>, Failure> {
        let map = self.map.planner()?.shared_map();
        self.localizer.check_search(&map)?;
        let cause = if !self.config.may_touch {
            "touch_on_purpose is false"
        } else if !self.config.control.geofence.is_empty() {
            "with no pose it could not keep to keep_in and keep_out; clear them first"
        } else {
            return Ok(map);
        };
        Err(ErrorCode::InvalidRequest.because(format!("the robot cannot localize: {cause}")))
    }

    /// The robot has been placed, so it hovers if it was looking for its place.
    fn end_search(&mut self) {
        if self.mode() == Mode::LOCALIZE {
            self.restart_behaviors();
            self.activity = Activity::Hover(Hover::default());
        }
    }

    /// With no map, no fences and nothing learned, there is no place to lose.
    pub(super) fn lose_place(&mut self) {
        let has_landmarks = self.mapper.has_additions() || !self.config.control.geofence.is_empty();
        if has_landmarks || self.localizer.source() != Source::OwnFrame {
            self.localizer.lose_place();
        } else {
            self.localizer.forget_drift();
        }
    }
}
