//! The robot's pose on the map: its odometry, moved by the transform from `map` to `odom` (REP 105).

use super::frame_tree::{FrameTree, bare};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Pose, Seconds, level_pose, yaw_of},
        spelling::quoted,
    },
    vehicle::{
        Fault, MotionLimits, Odometry, OdometryConfig, OdometryJump, OdometryMonitor,
        OdometrySample, VehicleState, VelocityFrame,
    },
};

/// The map's frame while there is no map to name it.
const DEFAULT_MAP_FRAME: &str = "map";

/// Where the odometry's frame is in the map's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum MapToOdom {
    /// No map was given, so the odometry's own frame serves as the map's.
    OwnFrame,
    /// A map was given, and nobody has said where the robot is on it.
    Unknown,
    Given(Pose),
}

/// A transform that `/tf` offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Broadcast {
    pub map_from_odom: Pose,
    /// The odometry's frame merely has the map's name.
    pub is_one_name: bool,
}

/// The transform has three sources: the parameter `map_to_odom`, `set_pose` and `/tf`. The one that
/// changed last wins.
#[derive(Debug)]
pub struct Localizer {
    odometry: OdometryMonitor,
    map_to_odom: MapToOdom,
    /// The odometry has jumped since learning began, so more learning would spoil the map.
    is_lost: bool,
    frames: FrameTree,
    map_frame: Option<String>,
    odom_frame: String,
    body_frame: String,
    /// What `/tf` last offered, so that an unchanged transform does not undo `set_pose`.
    last_broadcast: Option<Pose>,
}

impl Localizer {
    pub fn new(config: OdometryConfig, map_from_odom: Option<Pose>) -> Localizer {
        Localizer {
            odometry: OdometryMonitor::new(config),
            map_to_odom: map_from_odom.map_or(MapToOdom::OwnFrame, MapToOdom::Given),
            is_lost: false,
            frames: FrameTree::default(),
            map_frame: None,
            odom_frame: String::new(),
            body_frame: String::new(),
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

    pub fn odometry(&self) -> &OdometryMonitor {
        &self.odometry
    }

    /// The transform to fly by. While the true one is unknown, the odometry's frame stands in for the map's.
    pub fn map_from_odom(&self) -> Pose {
        match self.map_to_odom {
            MapToOdom::Given(map_from_odom) => map_from_odom,
            MapToOdom::OwnFrame | MapToOdom::Unknown => Pose::identity(),
        }
    }

    /// The transform, if it is known.
    pub fn transform(&self) -> Result<Pose, Fault> {
        match self.map_to_odom {
            MapToOdom::Unknown => Err(Fault::NoTransform),
            _ => Ok(self.map_from_odom()),
        }
    }

    /// The robot's pose on the map.
    pub fn pose(&self, now: Seconds) -> Result<Pose, Fault> {
        let sample = self.odometry.current(now)?;
        Ok(self.transform()? * sample.pose)
    }

    /// `sample` in the map's frame, with no touches yet.
    pub fn vehicle_state(&self, now: Seconds, sample: &OdometrySample) -> VehicleState {
        let map_from_odom = self.map_from_odom();
        let pose = map_from_odom * sample.pose;
        VehicleState {
            now,
            position: pose.translation.vector.into(),
            velocity: map_from_odom * sample.velocity,
            yaw: yaw_of(&pose),
            touches: Vec::new(),
            collision: None,
        }
    }

    /// Whether anyone has given the transform.
    pub fn is_placed(&self) -> bool {
        matches!(self.map_to_odom, MapToOdom::Given(_))
    }

    /// Whether the odometry's own frame is still the map's.
    pub fn is_in_own_frame(&self) -> bool {
        self.map_to_odom == MapToOdom::OwnFrame && !self.is_lost
    }

    /// Whether what the robot senses now can be added to the map.
    pub fn check_can_learn(&self) -> Result<(), Fault> {
        if self.is_lost {
            return Err(Fault::Lost);
        }
        self.transform().map(drop)
    }

    /// Until the robot is placed again.
    pub fn lose_place(&mut self) {
        self.is_lost = true;
    }

    /// A map was loaded. A given transform holds for it, unless it names another frame than the last.
    pub fn change_map(&mut self, frame: &str) {
        let previous = self.map_frame.replace(frame.to_owned());
        if !self.is_placed() || previous.is_some_and(|previous| previous != frame) {
            self.map_to_odom = MapToOdom::Unknown;
        }
        self.is_lost = false;
    }

    /// A map was learned, in whichever frame is in use.
    pub fn adopt_frame(&mut self, frame: &str) {
        self.map_frame = Some(frame.to_owned());
    }

    /// Sets the transform. Returns how far that moves the robot on the map.
    pub fn place(&mut self, map_from_odom: Pose) -> f64 {
        let shift = self.odometry.newest().map_or(0.0, |sample| {
            let before = self.map_from_odom() * sample.pose;
            let after = map_from_odom * sample.pose;
            (after.translation.vector - before.translation.vector).norm()
        });
        self.map_to_odom = MapToOdom::Given(map_from_odom);
        self.is_lost = false;
        shift
    }

    /// The transform that puts the robot at `position` and `yaw` now.
    pub fn transform_for(&self, now: Seconds, position: Point, yaw: f64) -> Result<Pose, Fault> {
        let pose = self.odometry.current(now)?.pose;
        // Both frames have z up, so the robot's tilt says nothing of them.
        let in_odom = level_pose(pose.translation.vector.into(), yaw_of(&pose));
        Ok(level_pose(position, yaw) * in_odom.inverse())
    }

    pub fn map_frame(&self) -> &str {
        self.map_frame.as_deref().unwrap_or(DEFAULT_MAP_FRAME)
    }

    /// The name of the odometry's frame, or of its child.
    pub fn frame_name(&self, frame: VelocityFrame) -> &str {
        match frame {
            VelocityFrame::Body => &self.body_frame,
            VelocityFrame::World => &self.odom_frame,
        }
    }

    pub fn name_frames(&mut self, odom: String, body: String) {
        self.odom_frame = odom;
        self.body_frame = body;
    }

    pub fn add_transform(&mut self, parent: &str, child: &str, pose: Pose) {
        self.frames.insert(parent, child, pose);
    }

    /// What `/tf` says of the map and the odometry, if that should now replace the transform.
    pub fn poll_broadcast(&mut self) -> Option<Broadcast> {
        let map_from_odom = self.frames.lookup(self.map_frame(), &self.odom_frame)?;
        let has_changed = self.last_broadcast.replace(map_from_odom) != Some(map_from_odom);
        // MAVROS calls its own frame `map`, so a shared name must not overrule what the user has said.
        let is_one_name = bare(self.map_frame()) == bare(&self.odom_frame);
        let wins = !self.is_placed() || has_changed && !is_one_name;
        wins.then_some(Broadcast {
            map_from_odom,
            is_one_name,
        })
    }

    /// The pose of `frame` on the map. An empty name is the map's own.
    pub fn frame_on_map(&self, now: Seconds, frame: &str) -> Result<Pose, Failure> {
        if frame.is_empty() || bare(frame) == bare(self.map_frame()) {
            return Ok(Pose::identity());
        }
        if let Some(in_odom) = self.frames.lookup(&self.odom_frame, frame) {
            return Ok(self.transform()? * in_odom);
        }
        if let Some(on_body) = self.frames.lookup(&self.body_frame, frame) {
            return Ok(self.pose(now)? * on_body);
        }
        self.frames.lookup(self.map_frame(), frame).ok_or_else(|| {
            let map = quoted(self.map_frame());
            ErrorCode::NoTransform.because(format!(
                "nothing joins the frame {} to {map}",
                quoted(frame)
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_origin(odom_frame: &str) -> Localizer {
        let mut localizer = Localizer::new(OdometryConfig::example(), None);
        let odometry = Odometry::new(0.0, [0.0; 3], [0.0, 0.0, 0.0, 1.0], [0.0; 3]);
        localizer.update(0.0, &odometry, &MotionLimits::example());
        localizer.name_frames(odom_frame.to_owned(), "base_link".to_owned());
        localizer
    }

    #[test]
    fn a_given_map_needs_a_pose_which_lasts_while_the_frame_does() {
        let mut localizer = at_origin("odom");
        assert_eq!(localizer.pose(0.0), Ok(Pose::identity()));
        localizer.change_map("map");
        assert_eq!(localizer.pose(0.0), Err(Fault::NoTransform));
        let transform = localizer.transform_for(0.0, Point::new(3.0, 4.0, 0.0), 0.0);
        assert_eq!(localizer.place(transform.unwrap()), 5.0);
        localizer.change_map("map");
        assert_eq!(localizer.pose(0.0), Ok(Pose::translation(3.0, 4.0, 0.0)));
        localizer.change_map("site");
        assert_eq!(localizer.pose(0.0), Err(Fault::NoTransform));
    }

    #[test]
    fn tf_wins_only_when_it_changes() {
        let mut localizer = at_origin("odom");
        localizer.place(Pose::identity());
        for (x, wins) in [(1.0, true), (1.0, false), (2.0, true)] {
            localizer.add_transform("map", "odom", Pose::translation(x, 0.0, 0.0));
            assert_eq!(localizer.poll_broadcast().is_some(), wins);
        }
    }

    #[test]
    fn a_shared_name_counts_only_if_nobody_has_placed_the_robot() {
        assert!(at_origin("map").poll_broadcast().unwrap().is_one_name);
        let mut placed = at_origin("map");
        placed.place(Pose::translation(1.0, 0.0, 0.0));
        assert_eq!(placed.poll_broadcast(), None);
    }
}
