//! What the navigator can say of itself.

use super::{Fault, Mode, Navigator, goals::Feedback, learning::Exploration, odometry::Fix};
use crate::{
    failure::Failure,
    geometry::Seconds,
    planner::Planner,
    wanderer::{Odds, State},
};

/// After this many stalls with no contact, the contact topic is suspect.
const SUSPICIOUS_STALLS: u64 = 3;
/// After commanding this much climbing with no change in z, the odometry is suspect, m.
const SUSPICIOUS_CLIMB: f64 = 0.5;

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
            map_revision: self.chart.revision(),
            trim: self.drive.trim,
            fault: self.clearance(now).err().or(self.runaway.is_likely().then_some(Fault::Runaway)),
            upset: self.upset.clone(),
            exploration: self.learning.status(),
            lacks_height: self.counts.flat_climb > SUSPICIOUS_CLIMB,
            lacks_contacts: self.counts.stalls >= SUSPICIOUS_STALLS && !self.feelers.has_felt,
        }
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
