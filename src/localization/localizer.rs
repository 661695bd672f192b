//! The robot's pose on the map: its odometry, moved by the transform from `map` to `odom` (REP 105).

use super::{
    frames::{Anchor, Frames},
    transform_health::TransformHealth,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Pose, Seconds, Vector, level_pose, yaw_of},
        spelling::quoted,
    },
    vehicle::{
        Fault, MotionLimits, Odometry, OdometryConfig, OdometryJump, OdometryMonitor,
        OdometrySample, VehicleState,
    },
};
use nalgebra::UnitQuaternion;

/// A turn of the transform counts as far as it moves a point at this distance from the robot, m.
const TURN_ARM: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct LocalizerConfig {
    pub odometry: OdometryConfig,
    pub map_from_odom: Option<Pose>,
    pub base_frame: String,
    pub transform_timeout: Seconds,
    /// A change of the transform that moves the robot further is a jump, m.
    pub largest_correction: f64,
}

/// Who has said where the odometry's frame is in the map's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// No map was given, so the odometry's own frame serves as the map's.
    OwnFrame,
    /// A map was given, and nobody has said where the robot is on it.
    Nobody,
    /// A parameter or an order.
    User,
    /// Another node, on `/tf`.
    Broadcast,
}

/// What a new transform has done to the robot's pose.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    /// Turns a direction on the map as it was into the same direction as it now is.
    pub turn: UnitQuaternion<f64>,
    /// It is too large to be flown out.
    pub is_jump: bool,
}

/// The transform has three sources: the parameter `map_to_odom`, `set_pose` and `/tf`. The one that
/// changed last wins.
#[derive(Debug)]
pub struct Localizer {
    odometry: OdometryMonitor,
    frames: Frames,
    /// The last that was known. Even when it no longer holds, it tells which way is up.
    map_from_odom: Pose,
    source: Source,
    /// The odometry has gone wrong since the transform was given.
    is_lost: bool,
    health: TransformHealth,
    largest_correction: f64,
    /// What `/tf` last offered, so that an unchanged transform does not undo `set_pose`.
    last_broadcast: Option<Pose>,
}

impl Localizer {
    pub fn new(config: &LocalizerConfig) -> Localizer {
        Localizer {
            odometry: OdometryMonitor::new(config.odometry),
            frames: Frames::new(config.base_frame.clone()),
            map_from_odom: config.map_from_odom.unwrap_or_default(),
            source: if config.map_from_odom.is_some() {
                Source::User
            } else {
                Source::OwnFrame
            },
            is_lost: false,
            health: TransformHealth::new(config.transform_timeout),
            largest_correction: config.largest_correction,
            last_broadcast: None,
        }
    }

    pub fn update(
        &mut self,
        now: Seconds,
        odometry: &Odometry,
        limits: &MotionLimits,
    ) -> Option<OdometryJump> {
        self.odometry.update(now, odometry, limits)
    }

    /// The body's odometry, to fly on.
    pub fn sample(&self, now: Seconds) -> Result<OdometrySample, Fault> {
        Ok(self.odometry.current(now)?.of_body(self.frames.mount()))
    }

    /// The same, however old.
    pub fn newest_sample(&self) -> Option<OdometrySample> {
        Some(self.odometry.newest()?.of_body(self.frames.mount()))
    }

    pub fn is_odometry_out(&self, now: Seconds) -> bool {
        self.odometry.is_out(now)
    }

    pub fn frames(&self) -> &Frames {
        &self.frames
    }

    pub fn frames_mut(&mut self) -> &mut Frames {
        &mut self.frames
    }

    pub fn source(&self) -> Source {
        self.source
    }

    /// The transform to steer by, whether or not it puts the robot at its true place on the map.
    pub fn map_from_odom(&self) -> Pose {
        self.map_from_odom
    }

    /// The transform, if it does.
    pub fn transform(&self, now: Seconds) -> Result<Pose, Fault> {
        if self.source == Source::Nobody {
            return Err(Fault::NotPlaced);
        }
        if self.is_lost {
            return Err(Fault::Lost);
        }
        self.health.check(now)?;
        Ok(self.map_from_odom)
    }

    pub fn is_transform_late(&self, now: Seconds) -> bool {
        self.health.is_late(now)
    }

    /// The robot's pose on the map.
    pub fn pose(&self, now: Seconds) -> Result<Pose, Fault> {
        let sample = self.sample(now)?;
        Ok(self.transform(now)? * sample.pose)
    }

    /// `sample` in the map's frame, with no touches yet.
    pub fn vehicle_state(&self, now: Seconds, sample: &OdometrySample) -> VehicleState {
        let pose = self.map_from_odom * sample.pose;
        VehicleState {
            now,
            position: pose.translation.vector.into(),
            velocity: self.map_from_odom * sample.velocity,
            yaw: yaw_of(&pose),
            ..VehicleState::default()
        }
    }

    /// The angle of the body's z from the map's, rad.
    pub fn tilt(&self, sample: &OdometrySample) -> f64 {
        (self.map_from_odom * sample.pose * Vector::z()).angle(&Vector::z())
    }

    /// Whether the odometry's own frame is still the map's.
    pub fn is_in_own_frame(&self) -> bool {
        self.source == Source::OwnFrame && !self.is_lost
    }

    /// Until the robot is placed again.
    pub fn lose_place(&mut self) {
        self.is_lost = true;
    }

    /// A map was loaded. A given transform holds for it, unless it names another frame than the last.
    pub fn change_map(&mut self, frame: &str) {
        if self.frames.name_map(frame) || self.source == Source::OwnFrame {
            self.source = Source::Nobody;
        }
    }

    pub fn place(&mut self, now: Seconds, map_from_odom: Pose, source: Source) -> Correction {
        let change = map_from_odom * self.map_from_odom.inverse();
        let pose = self
            .newest_sample()
            .map(|sample| self.map_from_odom * sample.pose);
        let position = Point::from(pose.unwrap_or_default().translation.vector);
        let shift = (change * position - position).norm() + TURN_ARM * change.rotation.angle();
        let is_jump = shift > self.largest_correction;
        if is_jump && source == Source::Broadcast {
            self.health.note_jump(now);
        }
        self.map_from_odom = map_from_odom;
        self.source = source;
        self.is_lost = false;
        self.note_heard();
        Correction {
            turn: change.rotation,
            is_jump,
        }
    }

    /// The transform that puts the robot at `position` and `yaw` now. Which way is up stays as it was.
    pub fn transform_for(&self, now: Seconds, position: Point, yaw: f64) -> Result<Pose, Fault> {
        let believed = self.map_from_odom * self.sample(now)?.pose;
        let level = level_pose(believed.translation.vector.into(), yaw_of(&believed));
        Ok(level_pose(position, yaw) * level.inverse() * self.map_from_odom)
    }

    /// What `/tf` says of the map and the odometry, if that should now replace the transform.
    pub fn poll_broadcast(&mut self) -> Option<Pose> {
        self.note_heard();
        let map_from_odom = self.frames.map_from_odom()?;
        let has_changed = self.last_broadcast.replace(map_from_odom) != Some(map_from_odom);
        let is_unplaced = matches!(self.source, Source::OwnFrame | Source::Nobody);
        // A name that the two frames merely share must not overrule what the user has said.
        (is_unplaced || has_changed && !self.frames.is_odom_named_map()).then_some(map_from_odom)
    }

    fn note_heard(&mut self) {
        let is_in_use = self.source == Source::Broadcast;
        self.health
            .note_heard(self.frames.map_from_odom_heard().filter(|_| is_in_use));
    }

    /// The pose of `frame` on the map, for a place that is given in it. An empty name is the map's own.
    pub fn frame_on_map(&self, now: Seconds, frame: &str) -> Result<Pose, Failure> {
        match self.frames.locate(frame) {
            _ if frame.is_empty() => Ok(Pose::identity()),
            Some((Anchor::Map, pose)) => Ok(pose),
            Some((Anchor::Odom, pose)) => Ok(self.transform(now)? * pose),
            Some((Anchor::Body, pose)) => Ok(self.pose(now)? * pose),
            None => {
                let map = quoted(self.frames.map());
                Err(ErrorCode::NoTransform.because(format!(
                    "nothing joins the frame {} to {map}",
                    quoted(frame)
                )))
            }
        }
    }

    /// The same for a sensor's frame, which is of use even while the robot's place is unknown.
    pub fn sensor_on_map(&self, frame: &str) -> Option<Pose> {
        Some(match self.frames.locate(frame)? {
            (Anchor::Map, pose) if !self.frames.is_odom_named_map() => pose,
            (Anchor::Map | Anchor::Odom, pose) => self.map_from_odom * pose,
            (Anchor::Body, pose) => self.map_from_odom * self.newest_sample()?.pose * pose,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::frame_tree::TransformLink;

    fn at_origin(odom_frame: &str) -> Localizer {
        let mut localizer = Localizer::new(&LocalizerConfig {
            odometry: OdometryConfig::example(),
            map_from_odom: None,
            base_frame: "base_link".to_owned(),
            transform_timeout: 10.0,
            largest_correction: 0.25,
        });
        let odometry = Odometry::new(0.0, [0.0; 3], [0.0, 0.0, 0.0, 1.0], [0.0; 3]);
        localizer.update(0.0, &odometry, &MotionLimits::example());
        localizer
            .frames_mut()
            .name_odometry(odom_frame.to_owned(), "base_link".to_owned());
        localizer
    }

    #[test]
    fn a_given_map_needs_a_pose_which_lasts_while_the_frame_does() {
        let mut localizer = at_origin("odom");
        assert_eq!(localizer.pose(0.0), Ok(Pose::identity()));
        localizer.change_map("map");
        assert_eq!(localizer.pose(0.0), Err(Fault::NotPlaced));
        let transform = localizer.transform_for(0.0, Point::new(3.0, 4.0, 0.0), 0.0);
        assert!(
            localizer
                .place(0.0, transform.unwrap(), Source::User)
                .is_jump
        );
        localizer.change_map("map");
        assert_eq!(localizer.pose(0.0), Ok(Pose::translation(3.0, 4.0, 0.0)));
        localizer.lose_place();
        localizer.change_map("map");
        assert_eq!(localizer.pose(0.0), Err(Fault::Lost));
        localizer.change_map("site");
        assert_eq!(localizer.pose(0.0), Err(Fault::NotPlaced));
    }

    #[test]
    fn tf_wins_only_when_it_changes() {
        let mut localizer = at_origin("odom");
        localizer.place(0.0, Pose::identity(), Source::User);
        for (x, wins) in [(1.0, true), (1.0, false), (2.0, true)] {
            let link = TransformLink {
                parent: "map",
                child: "odom",
                pose: Pose::translation(x, 0.0, 0.0),
                is_static: false,
            };
            localizer.frames_mut().tree_mut().insert(0.0, &link);
            assert_eq!(localizer.poll_broadcast().is_some(), wins);
        }
    }

    #[test]
    fn a_shared_name_counts_only_if_nobody_has_placed_the_robot() {
        assert_eq!(at_origin("map").poll_broadcast(), Some(Pose::identity()));
        let mut placed = at_origin("map");
        placed.place(0.0, Pose::translation(1.0, 0.0, 0.0), Source::User);
        assert_eq!(placed.poll_broadcast(), None);
    }
}
