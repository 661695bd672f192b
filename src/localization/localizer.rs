//! The robot's pose on the map: its odometry, moved by the transform from `map` to `odom` (REP 105).

use super::{
    corrector::Corrector,
    cylinder::Cylinder,
    drift::PoseDeviation,
    frames::{Anchor, Frames},
    hypothesis::Fix,
    motion::{DriftFreeAxis, Drifting},
    survey::Survey,
    transform_health::TransformHealth,
    uncertainty::{RelativeTo, Uncertainty, worst_deviation},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{Point, Pose, Seconds, Vector, is_sane, level_pose, yaw_of},
        spelling::quoted,
    },
    map::{Map, Surface},
    vehicle::{
        Fault, MotionLimits, Observation, Odometry, OdometryConfig, OdometryJump, OdometryMonitor,
        OdometrySample, VehicleState,
    },
};
use nalgebra::{Matrix3, Matrix4, UnitQuaternion};
use std::sync::Arc;

/// A turn of the transform counts as far as it moves a point at this distance from the robot, m.
const TURN_ARM: f64 = 1.0;

/// A robot whose pose was this far out could have missed an open door, m.
const FAR_OUT: f64 = 0.5;

/// A smaller correction by touch is put off, m, so that exact odometry is left exactly as it is.
const LEAST_CORRECTION: f64 = 1e-3;

/// The standard deviation of a height that nobody has given, m. Much more would let a touch be of another storey.
const GUESSED_HEIGHT: f64 = 0.8;

/// Whether drift is corrected by touch.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Localization {
    /// Unless another node gives the transform.
    Auto,
    Touch,
    Off,
}

#[derive(Clone, Debug)]
pub struct LocalizerConfig {
    pub localization: Localization,
    /// The odometry does not drift, so it is taken at its word where touch has nothing to check it by.
    pub is_odometry_exact: bool,
    pub drift_free_axes: Vec<DriftFreeAxis>,
    pub odometry: OdometryConfig,
    pub map_from_odom: Option<Pose>,
    pub base_frame: String,
    pub transform_timeout: Seconds,
    /// A change of the transform that moves the robot further is a jump, m.
    pub largest_correction: f64,
}

/// Who has said where the odometry's frame is in the map's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoseSource {
    /// No map was given, so the odometry's own frame serves as the map's.
    OwnFrame,
    /// A map was given, and nobody has said where the robot is on it.
    Nobody,
    /// A parameter, an order, or a search by touch.
    User,
    /// Another node, on `/tf`.
    Broadcast,
}

/// What a new transform has done to the robot's pose.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    /// Turns a direction on the map as it was into the same direction as it now is.
    pub turn: UnitQuaternion<f64>,
    /// In metres.
    size: f64,
    /// It is too large to be flown out.
    pub is_jump: bool,
}

impl Correction {
    /// Whether what the robot has found blocked may have been the walls, met from the wrong place.
    pub fn may_explain_blockages(&self) -> bool {
        self.is_jump || self.size > FAR_OUT
    }
}

/// The transform has three sources: the parameter `map_to_odom`, `set_pose` and `/tf`. The one that
/// changed last wins, and touch then corrects it.
#[derive(Debug)]
pub struct Localizer {
    odometry: OdometryMonitor,
    frames: Frames,
    /// The last that was known. Even when it no longer holds, it tells which way is up.
    map_from_odom: Pose,
    source: PoseSource,
    /// Since the transform was given, the odometry has gone wrong or touches have stopped fitting.
    is_lost: bool,
    health: TransformHealth,
    largest_correction: f64,
    /// What `/tf` last offered, so that an unchanged transform does not undo `set_pose`.
    last_broadcast: Option<Pose>,
    localization: Localization,
    is_odometry_exact: bool,
    /// What the odometry's variance was when the robot was last placed.
    variance_when_placed: Vector,
    corrector: Corrector,
    corrected_distance: f64,
}

impl Localizer {
    pub fn new(config: &LocalizerConfig) -> Localizer {
        Localizer {
            odometry: OdometryMonitor::new(config.odometry),
            frames: Frames::new(config.base_frame.clone()),
            map_from_odom: config.map_from_odom.unwrap_or_default(),
            source: if config.map_from_odom.is_some() {
                PoseSource::User
            } else {
                PoseSource::OwnFrame
            },
            is_lost: false,
            health: TransformHealth::new(config.transform_timeout),
            largest_correction: config.largest_correction,
            last_broadcast: None,
            localization: config.localization,
            is_odometry_exact: config.is_odometry_exact,
            variance_when_placed: Vector::zeros(),
            corrected_distance: 0.0,
            corrector: Corrector::new(
                config.map_from_odom.unwrap_or_default(),
                match config.localization {
                    Localization::Off => Drifting::NONE,
                    _ => Drifting::except(&config.drift_free_axes),
                },
            ),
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

    pub fn source(&self) -> PoseSource {
        self.source
    }

    /// The transform to steer by, whether or not it puts the robot at its true place on the map.
    pub fn map_from_odom(&self) -> Pose {
        self.map_from_odom
    }

    /// The transform, if it does.
    pub fn transform(&self, now: Seconds) -> Result<Pose, Fault> {
        if self.source == PoseSource::Nobody {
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
            tilt: self.tilt(sample),
            covariance: self
                .uncertainty()
                .map(|uncertainty| uncertainty.of_position())
                .unwrap_or_default(),
            ..VehicleState::default()
        }
    }

    /// The angle of the body's z from the map's, rad.
    pub fn tilt(&self, sample: &OdometrySample) -> f64 {
        (self.map_from_odom * sample.pose * Vector::z()).angle(&Vector::z())
    }

    /// Whether the odometry's own frame is still the map's.
    pub fn is_in_own_frame(&self) -> bool {
        self.source == PoseSource::OwnFrame && !self.is_lost
    }

    /// Until the robot is placed again.
    pub fn lose_place(&mut self) {
        self.is_lost = true;
        self.corrector.end_search();
    }

    /// The odometry has jumped where there was no place to lose, so all is measured from here.
    pub fn forget_drift(&mut self) {
        self.corrector.place(self.map_from_odom, None);
    }

    /// A map was loaded. A given transform holds for it, unless it names another frame than the last.
    pub fn change_map(&mut self, frame: &str) {
        if self.frames.name_map(frame) || self.source == PoseSource::OwnFrame {
            self.source = PoseSource::Nobody;
        }
    }

    /// With no `deviation`, the pose is taken to have been measured out by hand.
    pub fn place(
        &mut self,
        now: Seconds,
        map_from_odom: Pose,
        source: PoseSource,
        deviation: Option<PoseDeviation>,
    ) -> Correction {
        let correction = self.correction_to(map_from_odom);
        if correction.is_jump && source == PoseSource::Broadcast {
            self.health.note_jump(now);
        }
        self.map_from_odom = map_from_odom;
        self.source = source;
        self.is_lost = false;
        self.variance_when_placed = self.stated_variance();
        self.corrector.place(map_from_odom, deviation);
        self.note_heard();
        correction
    }

    /// The map being learned in the odometry's own frame has become a given one, and the robot stays where it is.
    pub fn keep_place(&mut self) {
        self.source = PoseSource::User;
    }

    fn correction_to(&self, map_from_odom: Pose) -> Correction {
        let change = map_from_odom * self.map_from_odom.inverse();
        let pose = self
            .newest_sample()
            .map(|sample| self.map_from_odom * sample.pose);
        let position = Point::from(pose.unwrap_or_default().translation.vector);
        let size = (change * position - position).norm() + TURN_ARM * change.rotation.angle();
        Correction {
            turn: change.rotation,
            size,
            is_jump: size > self.largest_correction,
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
        let is_unplaced = matches!(self.source, PoseSource::OwnFrame | PoseSource::Nobody);
        let is_heeded = self.localization != Localization::Touch || self.is_lost;
        // A name that the two frames merely share must not overrule what the user has said.
        let overrules = has_changed && is_heeded && !self.frames.is_odom_named_map();
        (is_unplaced && !self.is_searching() || overrules).then_some(map_from_odom)
    }

    fn note_heard(&mut self) {
        let is_in_use = self.is_given_by_another();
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

    /// The pose of a sensor's frame in the odometry's, which is of use even while the robot's place is unknown.
    pub fn sensor_in_odom(&self, frame: &str) -> Option<Pose> {
        Some(match self.frames.locate(frame)? {
            (Anchor::Map, pose) if !self.frames.is_odom_named_map() => {
                self.map_from_odom.inverse() * pose
            }
            (Anchor::Map | Anchor::Odom, pose) => pose,
            (Anchor::Body, pose) => self.newest_sample()?.pose * pose,
        })
    }
}

/// Localization by touch.
impl Localizer {
    fn is_given_by_another(&self) -> bool {
        self.source == PoseSource::Broadcast
            && self.localization != Localization::Touch
            && !self.frames.is_odom_named_map()
    }

    fn corrects(&self) -> bool {
        self.localization != Localization::Off && !self.is_given_by_another()
    }

    /// Whether the transform is this navigator's to publish. A frame can have only one parent.
    pub fn owns_transform(&self) -> bool {
        let is_free = self.localization == Localization::Touch || !self.frames.has_odom_parent();
        self.corrects() && is_free && self.frames.are_two()
    }

    /// Takes one tick, whose `touches` are in the odometry's frame. While it `is_learning`, new surfaces become landmarks.
    pub fn correct(
        &mut self,
        now: Seconds,
        touches: &[Observation],
        is_learning: bool,
    ) -> Option<Correction> {
        // Odometry that is taken at its word is followed only to learn the surfaces.
        let is_surveying = self.localization == Localization::Off && is_learning;
        let is_followed =
            self.is_searching() || (self.corrects() || is_surveying) && self.transform(now).is_ok();
        let sample = self.sample(now).ok().filter(|_| is_followed)?;
        let map_from_odom = self.corrector.update(now, &sample, touches, is_learning)?;
        if is_surveying {
            return None;
        }
        if let Some(deviation) = self.corrector.found() {
            return Some(self.place(now, map_from_odom, PoseSource::User, Some(deviation)));
        }
        self.is_lost |= !self.is_searching() && self.corrector.tracker.leader().is_lost();
        let correction = self.correction_to(map_from_odom);
        if correction.size < LEAST_CORRECTION {
            return None;
        }
        self.map_from_odom = map_from_odom;
        self.corrected_distance += correction.size;
        // A touch that moves the robot on the map has only mended its course. Another guess in a search has not.
        Some(Correction {
            is_jump: correction.is_jump && self.is_searching(),
            ..correction
        })
    }

    /// The robot has bumped into something on a route, which an error of its pose may explain.
    pub fn note_surprise(&mut self) {
        self.corrector.tracker.doubt();
    }

    /// It moves the robot on the next tick.
    pub fn fix(&mut self, fix: Fix) {
        if self.corrects() {
            self.corrector.tracker.fix(fix);
        }
    }

    /// How far touches have moved the robot on the map, in all, m.
    pub fn corrected_distance(&self) -> f64 {
        self.corrected_distance
    }

    /// Whether touches have shown that the robot never was where it was placed on the given map.
    pub fn was_misplaced(&self) -> bool {
        self.corrector.tracker.leader().was_misplaced()
    }

    /// Changes to the surfaces of another map. Returns what was measured on the last, which is slow to drop.
    pub fn change_surfaces(&mut self, map: Option<Arc<Map>>) -> impl Send + use<> {
        self.corrector.end_search();
        self.corrector.tracker.change_map(map)
    }

    /// Why the pose cannot be searched for on `map`, if it cannot.
    pub fn check_search(&self, map: &Map) -> Result<(), Failure> {
        let cause = if self.localization == Localization::Off {
            "the parameter localization is off"
        } else if self.is_given_by_another() {
            "another node gives the pose on /tf; set the parameter localization to touch"
        } else if map.surfaces().is_empty() {
            "the map has no surfaces; `hover-nav import` and exploring write them"
        } else {
            return Ok(());
        };
        Err(invalid(format!("the robot cannot localize: {cause}")))
    }

    /// The pose is unknown until it is found, or the robot is placed.
    pub fn begin_search(&mut self, map: Arc<Map>) {
        self.source = PoseSource::Nobody;
        self.corrector.begin_search(map);
        self.note_heard();
    }

    pub fn end_search(&mut self) {
        self.corrector.end_search();
    }

    pub fn is_searching(&self) -> bool {
        self.corrector.is_searching()
    }

    /// Whether the drift is estimated here. Otherwise the odometry is taken at its word.
    pub fn estimates_drift(&self) -> bool {
        self.corrects() && (self.corrector.has_surfaces() || !self.is_odometry_exact)
    }

    fn stated_variance(&self) -> Vector {
        let stated = self.newest_sample().map(|sample| sample.position_variance);
        Vector::from(stated.unwrap_or_default()).map(|variance| variance.max(0.0))
    }

    /// Of x, y, z and yaw on the map.
    pub fn covariance(&self, relative_to: RelativeTo) -> Matrix4<f64> {
        if let Some(own) = self
            .corrector
            .uncertainty(relative_to)
            .filter(|_| self.estimates_drift())
        {
            return own.covariance;
        }
        let mut variances = self.stated_variance();
        if self.is_given_by_another() {
            // That node has corrected all the drift up to its last transform.
            variances = (variances - self.variance_when_placed).map(|growth| growth.max(0.0));
        }
        let rotation = self.map_from_odom.rotation.to_rotation_matrix();
        let on_map = rotation * Matrix3::from_diagonal(&variances) * rotation.transpose();
        on_map.fixed_resize(0.0)
    }

    /// The standard deviation of the position along its worst axis, relative to the surfaces nearby, m.
    pub fn deviation(&self) -> f64 {
        worst_deviation(&self.covariance(RelativeTo::Surfaces))
    }

    /// The same, relative to the world.
    pub fn world_deviation(&self) -> f64 {
        worst_deviation(&self.covariance(RelativeTo::World))
    }

    /// The height and the deviation of a pose that was given with only the `variances` of its x, y and yaw.
    ///
    /// If the robot's pose is unknown, its height is only a guess, to be felt for.
    pub fn complete_level_pose(
        &self,
        now: Seconds,
        variances: [f64; 3],
    ) -> Result<(f64, PoseDeviation), Failure> {
        if !variances
            .into_iter()
            .all(|variance| variance >= 0.0 && is_sane(variance))
        {
            return Err(invalid("a variance is below 0 or not finite"));
        }
        let height = (self.map_from_odom * self.sample(now)?.pose).translation.z;
        let z = if self.transform(now).is_ok() {
            self.covariance(RelativeTo::Surfaces)[(2, 2)]
        } else {
            GUESSED_HEIGHT.powi(2)
        };
        let [x, y, yaw] = variances;
        Ok((height, PoseDeviation::stated(Vector::new(x, y, z), yaw)))
    }

    /// The uncertainty that touching could settle. None where touch corrects nothing, as on a map with no surfaces.
    pub fn uncertainty(&self) -> Option<Uncertainty> {
        let has_use = self.corrects() && self.corrector.has_surfaces();
        self.corrector
            .uncertainty(RelativeTo::Surfaces)
            .filter(|_| has_use)
    }

    pub fn surfaces_near(&self, point: Point, reach: f64) -> Vec<Surface> {
        self.corrector.surfaces_near(point, reach)
    }

    /// The wall of the round tank or the pipe that the robot is in, if it knows that.
    pub fn cylinder(&self) -> Option<Cylinder> {
        self.corrector.tracker.leader().cylinder()
    }

    /// The same, unless that is a pipe.
    pub fn tank(&self) -> Option<Cylinder> {
        self.corrector.tracker.leader().tank()
    }

    /// The heading of the best known wall, if the robot has learned a broad one and was given none.
    pub fn wall_heading(&self) -> Option<f64> {
        self.corrector.tracker.leader().wall_heading()
    }

    /// What has been measured since learning began. None before, and where another node gives the pose.
    pub fn survey(&self) -> Option<Survey> {
        self.corrector.tracker.leader().survey()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::frame_tree::TransformLink;

    fn at_origin(odom_frame: &str) -> Localizer {
        let mut localizer = Localizer::new(&LocalizerConfig {
            localization: Localization::Auto,
            is_odometry_exact: false,
            drift_free_axes: Vec::new(),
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
                .place(0.0, transform.unwrap(), PoseSource::User, None)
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
        localizer.place(0.0, Pose::identity(), PoseSource::User, None);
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
        placed.place(
            0.0,
            Pose::translation(1.0, 0.0, 0.0),
            PoseSource::User,
            None,
        );
        assert_eq!(placed.poll_broadcast(), None);
    }
}
