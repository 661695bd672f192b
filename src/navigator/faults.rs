//! When the robot may not be flown, and how it is stopped.

use super::{
    Event, Mode, Navigator, Runaway,
    odometry::{Fix, OdometryFault},
    touch::Watch,
};
use crate::{
    failure::{Code, Failure},
    geometry::Seconds,
};

/// Why the robot is sent zero.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Odometry(OdometryFault),
    #[error("`enable` is false or has gone silent")]
    Disabled,
    #[error(
        "the robot's place on the map is unknown: publish map to odom on /tf, \
         set the parameter map_to_odom, or call ~/set_pose"
    )]
    NoTransform,
    #[error(
        "the odometry has jumped, so the robot's place on the learned map is unknown: \
         call ~/set_pose, or publish a new transform from map to odom on /tf"
    )]
    Lost,
    #[error("the odometry's position does not follow the command: it has stuck on an axis, or the robot is pinned")]
    Runaway,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        let is_unplaced = matches!(fault, Fault::NoTransform | Fault::Lost);
        if is_unplaced { Code::NoTransform } else { Code::NoOdometry }.because(fault.to_string())
    }
}

impl Navigator {
    /// The odometry to fly on, or why the robot may not be flown.
    pub(super) fn clearance(&self, now: Seconds) -> Result<Fix, Fault> {
        let fix = self.tracker.current(now, &self.params).map_err(Fault::Odometry)?;
        if self.enable.is_some_and(|(enabled, heard)| !enabled || now - heard > self.params.enable_timeout) {
            return Err(Fault::Disabled);
        }
        self.check_placed_for(self.mode).map(|()| fix)
    }

    /// Without a map, the odometry's frame is the map's. With one, wandering needs no transform
    /// unless there are fences to keep to or the map is to grow.
    pub(super) fn check_placed_for(&self, mode: Mode) -> Result<(), Fault> {
        match mode {
            Mode::Idle | Mode::Hover => Ok(()),
            Mode::Wander if self.fences.is_empty() && !self.params.learn_map => Ok(()),
            Mode::Explore if self.learning.is_lost => Err(Fault::Lost),
            Mode::Wander | Mode::Explore | Mode::Navigate => self.transform().map(drop),
        }
    }

    /// Nothing moves, stalls or is learned. Whatever comes next starts from where the robot then is.
    pub(super) fn stand_down(&mut self) {
        if std::mem::take(&mut self.is_flying) {
            self.drive.stop();
            self.watch = Watch::default();
            self.start_afresh();
        }
    }

    pub(super) fn start_afresh(&mut self) {
        (self.station, self.runaway) = (None, Runaway::default());
        self.wanderer.restart();
        self.learning.restart();
        if let Some((_, mission)) = &mut self.mission {
            mission.start_over();
        }
    }

    pub(super) fn check_outage(&mut self, now: Seconds) {
        let silence = self.tracker.fix.map_or(0.0, |fix| now - fix.received);
        if silence > self.params.odom_max_outage && !matches!(self.mode, Mode::Idle | Mode::Hover) {
            self.halt(
                Code::NoOdometry
                    .because(format!("there was no good odometry for over {} s", self.params.odom_max_outage)),
            );
        }
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    pub(super) fn halt(&mut self, failure: Failure) {
        self.learning.lift();
        self.stand_down();
        if self.mode != Mode::Idle {
            self.events.push_back(Event::Notice(format!("{failure}; hovering")));
            self.upset = Some(failure.message.clone());
            self.end_goal(Err(failure));
            self.mode = Mode::Hover;
        }
    }
}
