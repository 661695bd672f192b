//! `explore`: frontier-based exploration, by touch. `docs/exploring.md` has the design.
//!
//! Lengths in this folder are in lane spacings, unless they name a unit.

mod bulkheads;
mod chooser;
mod comb;
mod door_survey;
mod explorer;
mod frontiers;
mod hall;
mod hubs;
mod lap;
mod lattice;
mod pacing;
mod panel;
mod probe;
mod progress;
mod seeker;
mod task;
mod travel;

use super::{
    context::Context,
    interface::{Action, Behavior, ChargeProgress, Movement},
    outbox::Outbox,
    touching::{Demand, TouchScheduler},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    mapping::TouchMap,
};
use explorer::Explorer;
use lap::Lap;
pub use progress::ExplorationProgress;

/// The robot says how it is getting on this often, s.
const REPORTING_PERIOD: Seconds = 300.0;

#[derive(Debug, Default)]
pub struct Explore {
    explorer: Explorer,
    lap: Lap,
    touches: TouchScheduler,
    next_report: Option<Seconds>,
    charge_progress: ChargeProgress,
}

impl Explore {
    /// Whether it has found nothing left to try.
    pub fn is_complete(&self) -> bool {
        self.explorer.is_complete()
    }

    /// How many places may still have a frontier.
    pub fn frontier_count(&self) -> usize {
        self.explorer.frontier_count()
    }

    pub fn progress(&self, map: &TouchMap) -> ExplorationProgress {
        self.explorer.progress(map)
    }

    pub fn excuse_failures(&mut self) {
        self.explorer.excuse_failures();
    }

    /// All that the robot has flown from this time on was outdoors.
    pub fn abandon_since(&mut self, time: Seconds, context: &Context) {
        if let Some(map) = context.map.touch_map() {
            self.explorer.abandon_since(time, map);
        }
    }
}

impl Behavior for Explore {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let Some(map) = context.map.touch_map() else {
            return Action::Hold;
        };
        // The lap comes before all else, since the bearing is drifting.
        if (self.lap.has_begun() || !self.explorer.task().is_in_opening())
            && let Some(setpoint) = self.lap.step(context)
        {
            self.touches.cancel();
            self.explorer.restart();
            return Action::Fly(setpoint);
        }
        if self.explorer.task().may_be_interrupted()
            && self.touches.consider(Demand::Mapping, context)
        {
            match self.touches.step(context) {
                Some(setpoint) => return Action::Fly(setpoint),
                None => self.explorer.restart(),
            }
        }
        let was_complete = self.is_complete();
        let action = self.explorer.step(context, map, outbox);
        let now = context.state.now;
        let is_due = now >= *self.next_report.get_or_insert(now + REPORTING_PERIOD);
        if !was_complete && (is_due || self.is_complete()) {
            self.next_report = None;
            outbox.notice(self.progress(map).describe(map));
        }
        action
    }

    fn movement(&self) -> Movement {
        Movement::Mapping
    }

    fn restart(&mut self) {
        self.lap.restart();
        self.touches = TouchScheduler::default();
        self.explorer.restart();
    }

    fn go_on_after_charging(&mut self, context: &Context) -> Result<(), Failure> {
        if self
            .charge_progress
            .has_risen(context.map.progress().trail_nodes as u64)
            || self.is_complete()
        {
            return Ok(());
        }
        Err(ErrorCode::LowBattery.because("what is left to explore is too far off for one charge"))
    }
}
