//! Where the robot is on the map.

use super::{Event, Fault, Navigator};
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Pose, Seconds, all_sane, is_sane, level_pose, yaw_of},
};

impl Navigator {
    /// The odometry's frame in the map's.
    pub fn transform(&self) -> Result<Pose, Fault> {
        let is_known = self.tracker.map_from_odom.is_some() || self.chart.revision == 0;
        if is_known { Ok(self.tracker.to_map()) } else { Err(Fault::NoTransform) }
    }

    /// The robot's pose on the map.
    pub fn pose(&self, now: Seconds) -> Result<Pose, Fault> {
        let fix = self.tracker.current(now, &self.params).map_err(Fault::Odometry)?;
        Ok(self.transform()? * fix.pose)
    }

    /// Sets the odometry's frame in the map's.
    pub fn set_transform(&mut self, map_from_odom: Pose) {
        let was_unknown = self.tracker.map_from_odom.is_none() || self.tracker.is_assumed;
        if was_unknown && self.learning.has_begun() && map_from_odom != Pose::identity() {
            self.events.push_back(Event::Notice(
                "a transform to the map has come, so learning starts again in the map's frame".to_owned(),
            ));
            self.begin_learning(None);
        }
        self.place(map_from_odom);
    }

    fn place(&mut self, map_from_odom: Pose) {
        self.learning.is_lost = false;
        let place =
            |to_map: Pose| self.tracker.fix.map(|fix| (to_map * fix.pose).translation.vector).unwrap_or_default();
        let shift = (place(map_from_odom) - place(self.tracker.to_map())).norm();
        (self.tracker.map_from_odom, self.tracker.is_assumed) = (Some(map_from_odom), false);
        // A small correction is flown out. After a large one, the old course may start behind a wall.
        if shift > self.params.robot_radius {
            self.learning.lift();
            self.stand_down();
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
