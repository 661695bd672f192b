//! `mission`: flies the steps of a mission in turn.

mod calls;
mod exploration;
mod inspection;
mod step;

use super::{
    context::Context,
    explore::Explore,
    interface::{Action, Behavior, ChargeProgress, Movement, RouteInFlight},
    outbox::{Event, Outbox},
    route::GoalId,
    touching::{Demand, TouchScheduler},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    mapping::MapUpdate,
    mission::{Mission, MissionReport, Rounds, Step, StepReport, Task},
};
use calls::Calls;
use exploration::ExploringStep;
use inspection::Inspection;
use std::collections::VecDeque;
use step::StepRun;

/// A step that is done spends at most this long settling the robot's position, so that it can be claimed, s.
const SETTLING_TIME: Seconds = 60.0;

/// How a mission is getting on.
#[derive(Clone, Debug, serde::Serialize)]
pub struct MissionFeedback {
    /// `running`, `paused`, `returning` or `charging`.
    pub state: &'static str,
    /// Both are counted from 1.
    pub round: u64,
    pub step: usize,
    pub kind: &'static str,
    /// The place that is being flown to, or the region that is being inspected.
    pub place: String,
    /// Of this step.
    pub share_done: f64,
    /// Of this flight, m.
    pub distance_left: f64,
    pub failed_steps: u64,
}

#[derive(Debug)]
pub struct MissionRun {
    id: GoalId,
    mission: Mission,
    /// Of the step under way.
    index: usize,
    step: Box<dyn StepRun>,
    /// The regions that an inspection has yet to begin. None until the map has been asked.
    regions: Option<VecDeque<String>>,
    has_refreshed_map: bool,
    /// When that began, and when its own work was done.
    began: Option<Seconds>,
    done_at: Option<Seconds>,
    now: Seconds,
    touches: TouchScheduler,
    /// Whether anything has been achieved in this round.
    is_round_useful: bool,
    /// It rises whenever a step gets on, and whenever one ends.
    progress: u64,
    charge_progress: ChargeProgress,
    report: MissionReport,
    is_paused: bool,
}

fn begin_step(step: &Step) -> Box<dyn StepRun> {
    match &step.task {
        Task::Inspect {
            regions, spacing, ..
        } => Box::new(Inspection::new(&regions[0], *spacing)),
        Task::Explore => Box::<ExploringStep>::default(),
        Task::Go(_) | Task::Visit(_) | Task::Wait => Box::new(Calls::new(step.clone())),
    }
}

impl MissionRun {
    pub fn new(id: GoalId, mission: Mission) -> MissionRun {
        MissionRun {
            id,
            index: 0,
            step: begin_step(&mission.steps[0]),
            regions: None,
            has_refreshed_map: false,
            began: None,
            done_at: None,
            now: 0.0,
            touches: TouchScheduler::default(),
            is_round_useful: false,
            progress: 0,
            charge_progress: ChargeProgress::default(),
            report: MissionReport::default(),
            is_paused: false,
            mission,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.restart();
        }
    }

    /// The robot has come home with this much charge.
    pub fn note_recharge(&mut self, charge: f64) {
        self.report.recharges.push(charge);
    }

    pub fn feedback(&self) -> MissionFeedback {
        MissionFeedback {
            state: if self.is_paused { "paused" } else { "running" },
            round: self.report.rounds + 1,
            step: self.index + 1,
            kind: self.mission.steps[self.index].task.name(),
            place: self.step.place(),
            share_done: self.step.share_done(),
            distance_left: 0.0,
            failed_steps: self.report.failed_steps,
        }
    }

    pub fn exploration(&mut self) -> Option<&mut Explore> {
        self.step.exploration()
    }

    /// Lists the regions of an inspection, once the map is up to date. Returns whether the step can be flown.
    fn prepare_step(&mut self, context: &Context, outbox: &mut Outbox) -> bool {
        let Task::Inspect { regions, .. } = &self.mission.steps[self.index].task else {
            return true;
        };
        if self.regions.is_some() {
            return true;
        }
        let map = context.map;
        if map.has_new_marks()
            || map.is_stale() && !std::mem::replace(&mut self.has_refreshed_map, true)
        {
            outbox.update_map(MapUpdate::Refresh);
        } else if !map.is_changing() {
            let listed = map
                .planner()
                .map(|planner| planner.map().regions_to_inspect(regions));
            self.regions = Some(listed.unwrap_or(regions.clone()).into());
            return self.begin_next_region();
        }
        false
    }

    /// Returns whether the step had one left.
    fn begin_next_region(&mut self) -> bool {
        let next = self.regions.as_mut().and_then(VecDeque::pop_front);
        let (Some(region), Task::Inspect { spacing, .. }) =
            (next, &self.mission.steps[self.index].task)
        else {
            return false;
        };
        self.step = Box::new(Inspection::new(&region, *spacing));
        true
    }

    /// The step's own work is over. It is claimed only once the robot is sure enough of where it is.
    fn conclude_step(
        &mut self,
        outcome: Result<(), Failure>,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Action {
        let tolerance = self.mission.steps[self.index].tolerance;
        let claim = context.check_claim(tolerance.unwrap_or(context.config.goal.tolerance));
        let has_time = self.now - *self.done_at.get_or_insert(self.now) < SETTLING_TIME;
        if claim.is_err()
            && has_time
            && let Some(setpoint) = self.touches.run(Demand::Station, context)
        {
            return Action::Fly(setpoint);
        }
        let outcome = outcome.and(claim.clone());
        self.close_step(&outcome, outbox);
        self.next_step(outcome)
            .map_or(Action::Hold, |outcome| Action::End(outcome.and(claim)))
    }

    fn close_step(&mut self, outcome: &Result<(), Failure>, outbox: &mut Outbox) {
        let began = self.began.take().unwrap_or(self.now);
        let report = StepReport {
            round: self.report.rounds + 1,
            step: self.index + 1,
            kind: self.mission.steps[self.index].task.name(),
            reached: outcome.is_ok(),
            failure: outcome.clone().err(),
            began,
            seconds: self.now - began,
            ..self.step.findings(outcome)
        };
        self.done_at = None;
        self.touches = TouchScheduler::default();
        self.is_round_useful |= report.reached || report.places.iter().any(|place| place.reached);
        self.progress += self.step.progress() + 1;
        outbox.report(Event::StepEnded(Box::new(report.clone())));
        self.report.add(report);
    }

    /// Gives the mission's outcome, if it ends with the step whose outcome this is.
    fn next_step(&mut self, outcome: Result<(), Failure>) -> Option<Result<(), Failure>> {
        if outcome.is_err() && !self.mission.steps[self.index].may_fail {
            return Some(outcome);
        }
        if self.begin_next_region() {
            return None;
        }
        self.regions = None;
        self.has_refreshed_map = false;
        self.index = (self.index + 1) % self.mission.steps.len();
        if self.index == 0 {
            self.report.rounds += 1;
            if self.mission.rounds == Rounds::Count(self.report.rounds) {
                return Some(Ok(()));
            }
            // Another such round would fail again at once, and so on for ever.
            if !std::mem::take(&mut self.is_round_useful) {
                return Some(outcome);
            }
        }
        self.step = begin_step(&self.mission.steps[self.index]);
        None
    }
}

impl Behavior for MissionRun {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        self.now = context.state.now;
        if self.is_paused {
            return Action::KeepStation;
        }
        self.began.get_or_insert(self.now);
        if self.report.vehicle.is_empty() {
            self.report.vehicle = context.state.hull.to_string();
        }
        if !self.prepare_step(context, outbox) {
            return Action::Hold;
        }
        match self.step.step(context, outbox) {
            Action::End(outcome) => self.conclude_step(outcome, context, outbox),
            action => action,
        }
    }

    fn movement(&self) -> Movement {
        match self.step.movement() {
            Movement::Mapping if !self.is_paused => Movement::Mapping,
            _ => Movement::Routed,
        }
    }

    fn restart(&mut self) {
        self.step.restart();
        self.touches.cancel();
    }

    fn go_on_after_charging(&mut self, context: &Context) -> Result<(), Failure> {
        if !self
            .charge_progress
            .has_risen(self.progress + self.step.progress())
            && !self.is_paused
        {
            let cause = format!("{} is too far from home for one charge", self.step.place());
            self.step
                .give_up(ErrorCode::LowBattery.because(cause), context.state.now);
        }
        Ok(())
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        self.step.route()
    }

    fn is_staying(&self) -> bool {
        self.step.is_staying() && !self.is_paused
    }

    /// A step that is cut short fails in the same way.
    fn end(&mut self, outcome: &Result<(), Failure>, outbox: &mut Outbox) {
        if self.began.is_some() {
            self.close_step(outcome, outbox);
        }
        let mut report = MissionReport {
            reached: outcome.is_ok(),
            failure: outcome.clone().err(),
            ..std::mem::take(&mut self.report)
        };
        report.whole = report.is_whole();
        outbox.report(Event::MissionEnded {
            id: self.id,
            report,
        });
    }
}
