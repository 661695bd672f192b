//! Where the robot is on the map.

use super::{Event, Fault, Navigator};
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Pose, Seconds, all_sane, is_sane, level_pose, yaw_of},
    params::Params,
};

/// Where the odometry's frame is in the map's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    Unknown,
    /// Nobody has said, but the map in use was learned in the odometry's own frame.
    Assumed,
    Given(Pose),
}

impl Placement {
    pub fn new(params: &Params) -> Placement {
        let given = |&[x, y, z, yaw]: &[f64; 4]| Placement::Given(level_pose(Point::new(x, y, z), yaw));
        params.map_to_odom.first_chunk().map_or(Placement::Unknown, given)
    }

    /// Until one is given, the odometry's frame stands in for the map's.
    pub fn to_map(self) -> Pose {
        if let Placement::Given(map_from_odom) = self { map_from_odom } else { Pose::identity() }
    }
}

impl Navigator {
    /// The odometry's frame in the map's.
    pub fn transform(&self) -> Result<Pose, Fault> {
        let is_unknown = self.placement == Placement::Unknown && self.chart.has_map();
        if is_unknown { Err(Fault::NoTransform) } else { Ok(self.placement.to_map()) }
    }

    /// Whether anyone has given the transform.
    pub fn is_placed(&self) -> bool {
        matches!(self.placement, Placement::Given(_))
    }

    /// Whether what the robot senses now can be put on the map.
    pub(super) fn knows_its_place(&self) -> bool {
        self.transform().is_ok() && !self.learning.is_lost
    }

    /// Whether the map is one made in the odometry's frame, with no jump since.
    pub fn is_in_own_frame(&self) -> bool {
        !self.is_placed() && self.knows_its_place()
    }

    /// The robot's pose on the map.
    pub fn pose(&self, now: Seconds) -> Result<Pose, Fault> {
        let fix = self.tracker.current(now, &self.params).map_err(Fault::Odometry)?;
        Ok(self.transform()? * fix.pose)
    }

    /// Sets the odometry's frame in the map's.
    pub fn set_transform(&mut self, map_from_odom: Pose) {
        if !self.is_placed() && self.learning.has_begun() && map_from_odom != Pose::identity() {
            let cause = "a transform to the map has come, so learning starts again in the map's frame";
            self.events.push_back(Event::Notice(cause.to_owned()));
            self.end_goal(Err(Code::NoMap.because(cause)));
            self.begin_learning(None);
            let learned = self.chart.clear();
            self.discard(learned);
        }
        self.place(map_from_odom);
    }

    fn place(&mut self, map_from_odom: Pose) {
        self.learning.is_lost = false;
        let place =
            |to_map: Pose| self.tracker.fix.map(|fix| (to_map * fix.pose).translation.vector).unwrap_or_default();
        let shift = (place(map_from_odom) - place(self.placement.to_map())).norm();
        self.placement = Placement::Given(map_from_odom);
        // A small correction is flown out. After a large one, the old course may start behind a wall.
        if shift > self.params.robot_radius {
            self.learning.lift();
            self.stand_down();
            // What was found blocked may have been the walls, met from the wrong place.
            self.chart.expire(Seconds::INFINITY);
        }
    }

    /// Says where on the map the robot now is.
    pub fn set_pose(&mut self, now: Seconds, position: Point, yaw: f64) -> Result<(), Failure> {
        if !all_sane(&position.coords) || !is_sane(yaw) {
            return Err(Code::InvalidRequest.because("the pose is not finite"));
        }
        let fix = self.tracker.current(now, &self.params).map_err(Fault::Odometry)?;
        // Both frames have z up, so the robot's tilt says nothing of them.
        let in_odom = level_pose(fix.pose.translation.vector.into(), yaw_of(&fix.pose));
        self.place(level_pose(position, yaw) * in_odom.inverse());
        Ok(())
    }
}
