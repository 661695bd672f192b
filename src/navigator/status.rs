//! What the navigator can say of itself.

use super::{
    Navigator,
    learning::Exploration,
    mission::Feedback,
    odometry::{Fix, OdometryFault},
};
use crate::{
    failure::{Code, Failure},
    geometry::{Pose, Seconds},
    planner::Planner,
    spelling::{quoted, suggestion},
    wanderer::{Odds, State},
};
use std::str::FromStr;

/// After this many stalls with no contact, the contact topic is suspect.
const SUSPICIOUS_STALLS: u64 = 3;
/// After commanding this much climbing with no change in z, the odometry is suspect, m.
const SUSPICIOUS_CLIMB: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Idle,
    Hover,
    Wander,
    Explore,
    Navigate,
}

impl Mode {
    pub fn name(self) -> &'static str {
        ["idle", "hover", "wander", "explore", "navigate"][self as usize]
    }
}

/// The modes that can be asked for by name.
impl FromStr for Mode {
    type Err = Failure;

    fn from_str(word: &str) -> Result<Mode, Failure> {
        let modes = [Mode::Idle, Mode::Hover, Mode::Wander, Mode::Explore];
        modes.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
            let hint = suggestion(word, modes.map(Mode::name));
            Code::InvalidRequest
                .because(format!("the mode is idle, hover, wander or explore, not {}{hint}", quoted(word)))
        })
    }
}

/// Why the robot is sent zero.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Odometry(OdometryFault),
    #[error("`enable` is false or has gone silent")]
    Disabled,
    #[error(
        "the robot's place on the map is unknown: publish map to odom on /tf, set the parameter map_to_odom, or call ~/set_pose"
    )]
    NoTransform,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        if fault == Fault::NoTransform { Code::NoTransform } else { Code::NoOdometry }.because(fault.to_string())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub bumps: u64,
    pub stalls: u64,
    /// The climbing commanded, up or down, while the odometry's z has been exactly 0, m.
    flat_climb: f64,
}

impl Counts {
    pub(super) fn note_climb(&mut self, climb: f64, fix: &Fix) {
        self.flat_climb = if fix.pose.translation.z == 0.0 { self.flat_climb + climb.abs() } else { 0.0 };
    }
}

#[derive(Clone, Debug)]
pub struct Status {
    pub mode: Mode,
    pub wanderer: State,
    pub odds: Odds,
    pub counts: Counts,
    pub map_revision: u64,
    pub trim: f64,
    pub fault: Option<Fault>,
    /// Why the robot was last stopped in `hover` unasked.
    pub upset: Option<String>,
    pub exploration: Exploration,
    pub lacks_height: bool,
    pub lacks_contacts: bool,
}

impl Navigator {
    pub fn status(&self, now: Seconds) -> Status {
        Status {
            mode: self.mode,
            wanderer: self.wanderer.state(),
            odds: self.wanderer.odds(),
            counts: self.counts,
            map_revision: self.chart.revision,
            trim: self.drive.trim,
            fault: self.clearance(now).err(),
            upset: self.upset.clone(),
            exploration: self.learning.status(),
            lacks_height: self.counts.flat_climb > SUSPICIOUS_CLIMB,
            lacks_contacts: self.counts.stalls >= SUSPICIOUS_STALLS && !self.feelers.has_felt,
        }
    }

    /// The odometry to fly on, or why the robot may not be flown.
    pub(super) fn clearance(&self, now: Seconds) -> Result<Fix, Fault> {
        let fix = self.tracker.current(now, &self.params).map_err(Fault::Odometry)?;
        if self.enable.is_some_and(|(enabled, heard)| !enabled || now - heard > self.params.enable_timeout) {
            Err(Fault::Disabled)
        } else if self.lacks_transform_for(self.mode) {
            Err(Fault::NoTransform)
        } else {
            Ok(fix)
        }
    }

    /// Without a map, the odometry's frame is the map's. With one, wandering needs no transform
    /// unless there are fences to keep to or the map is to grow.
    pub(super) fn lacks_transform_for(&self, mode: Mode) -> bool {
        let needs_map = match mode {
            Mode::Idle | Mode::Hover => false,
            Mode::Wander => !self.fences.is_empty() || self.params.learn_map,
            Mode::Explore | Mode::Navigate => true,
        };
        needs_map && self.transform().is_err() || mode == Mode::Explore && self.learning.is_lost
    }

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

    /// The map with all that is closed on it.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.chart.planner()
    }

    pub fn closed(&self) -> Vec<String> {
        self.chart.closed().map(ToString::to_string).collect()
    }

    /// None until the running goal has a route.
    pub fn feedback(&self) -> Option<Feedback> {
        self.mission.as_ref()?.1.feedback()
    }
}
