//! What an operator can tell the navigator to do.

use super::{Event, Fault, Goal, GoalId, Mode, Navigator, mission::Mission, odometry::Tracker};
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Pose, Seconds, all_sane, is_sane},
    planner::{Closure, Place, Planner},
};

impl Navigator {
    /// Ends a running goal. `navigate` is entered only by starting one.
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        if self.lacks_transform_for(mode) {
            return Err(Fault::NoTransform.into());
        }
        self.end_goal(Err(Code::Preempted.because(format!("the mode was set to {}", mode.name()))));
        if mode != self.mode {
            self.start_afresh();
        }
        (self.mode, self.upset) = (mode, None);
        Ok(())
    }

    /// Replaces any running goal, unless this one is refused.
    pub fn start_goal(&mut self, now: Seconds, goal: Goal) -> Result<GoalId, Failure> {
        let is_positive = |value: f64| value > 0.0 && is_sane(value);
        if !is_positive(goal.tolerance) || !goal.timeout.is_none_or(is_positive) || !goal.final_yaw.is_none_or(is_sane)
        {
            return Err(Code::InvalidRequest
                .because("the tolerance and time-out must be above 0, and they and the final yaw finite"));
        }
        self.chart.planner()?.check(&goal.place, &goal.options)?;
        self.pose(now)?;
        if let Place::Position(position) = goal.place
            && !self.fences.allow(position.into(), position.into())
        {
            return Err(Code::NoRoute.because(format!("the goal {} is outside keep_in or inside keep_out", goal.place)));
        }
        self.end_goal(Err(Code::Preempted.because("a new goal replaced this one")));
        (self.ticket, self.may_refresh) = (self.ticket + 1, true);
        let id = GoalId(self.ticket);
        (self.mission, self.mode, self.upset) = (Some((id, Mission::new(goal, &self.params))), Mode::Navigate, None);
        Ok(id)
    }

    /// Ends the running goal, if any, for this reason.
    pub fn abandon_goal(&mut self, reason: Failure) {
        self.end_goal(Err(reason));
    }

    /// `planner` comes from [`prepare`](super::prepare). It replaces what was learned too.
    pub fn set_map(&mut self, planner: Planner) {
        let is_new_frame = self.chart.planner().is_ok_and(|old| old.map().frame() != planner.map().frame());
        self.begin_learning(Some(planner.shared_map()));
        let old = self.chart.replace(planner, false);
        self.discard(old);
        if std::mem::take(&mut self.tracker.is_assumed) || is_new_frame {
            self.tracker.map_from_odom = None;
            self.end_goal(Err(Fault::NoTransform.into()));
        }
        self.mission.iter_mut().for_each(|(_, mission)| mission.start_over());
    }

    pub fn set_closed(&mut self, closures: &[Closure], closed: bool) -> Result<(), Failure> {
        self.chart.set_closed(closures, closed)?;
        self.check_course();
        Ok(())
    }

    fn check_course(&mut self) {
        if let Some((_, mission)) = &mut self.mission {
            mission.check_course(&self.chart);
        }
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
        self.place(Tracker::placing(&fix, position, yaw));
        Ok(())
    }
}
