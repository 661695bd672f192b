//! `mission`: flies the steps of a mission in turn, and goes home in between when the battery is low.

mod calls;
mod step;

use super::{
    context::Context,
    go_to_goal::{Feedback, GoToGoal},
    interface::{Behavior, Movement},
    outbox::{Event, Outbox, RequestId, StepInput},
    position_hold::PositionHold,
    recharge::{BatteryGuard, Verdict},
    route::GoalId,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    mission::{Mission, MissionReport, Rounds, StepReport},
    planner::Place,
    vehicle::{MotionLimits, Setpoint},
};
use step::StepRun;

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
    home: Option<Place>,
    /// Of the step under way.
    index: usize,
    step: StepRun,
    /// When that began.
    began: Option<Seconds>,
    now: Seconds,
    /// Whether anything has been achieved in this round.
    is_round_useful: bool,
    guard: BatteryGuard,
    /// It rises whenever a step gets on, and whenever one ends.
    progress: u64,
    report: MissionReport,
    hold: PositionHold,
    is_paused: bool,
    outcome: Option<Result<(), Failure>>,
}

impl MissionRun {
    /// `usual_home` serves if the mission names none.
    pub fn new(id: GoalId, mission: Mission, usual_home: Option<Place>) -> MissionRun {
        MissionRun {
            id,
            home: mission.home.clone().map(|home| home.place).or(usual_home),
            index: 0,
            step: StepRun::new(&mission, 0),
            began: None,
            now: 0.0,
            is_round_useful: false,
            guard: BatteryGuard::default(),
            progress: 0,
            report: MissionReport::default(),
            hold: PositionHold::default(),
            is_paused: false,
            outcome: None,
            mission,
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.restart();
        }
    }

    /// None until the mission has ended.
    pub fn outcome(&self) -> Option<Result<(), Failure>> {
        self.outcome.clone()
    }

    /// Reports the end. A step that is cut short fails in the same way.
    pub fn end(&mut self, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        if let Some(failure) = outcome.as_ref().err().filter(|_| self.began.is_some()) {
            self.close_step(Err(failure.clone()), outbox);
        }
        self.report.recharges.extend(self.guard.arrival());
        let report = MissionReport {
            reached: outcome.is_ok(),
            failure: outcome.err(),
            ..std::mem::take(&mut self.report)
        };
        outbox.report(Event::MissionEnded {
            id: self.id,
            report,
        });
    }

    pub fn flight(&self) -> Option<&GoToGoal> {
        self.guard.flight().or(self.step.flight())
    }

    pub fn flight_mut(&mut self) -> Option<&mut GoToGoal> {
        self.guard.flight_mut().or(self.step.flight_mut())
    }

    /// The answer to a step's job.
    pub fn take(&mut self, request: RequestId, input: StepInput) {
        self.step.take(request, input);
    }

    pub fn feedback(&self, limits: &MotionLimits) -> MissionFeedback {
        let flight = self.flight().and_then(|flight| flight.feedback(limits));
        let home = self.guard.state().and(self.home.as_ref());
        MissionFeedback {
            state: if self.is_paused {
                "paused"
            } else {
                self.guard.state().unwrap_or("running")
            },
            round: self.report.rounds + 1,
            step: self.index + 1,
            kind: self.mission.steps[self.index].task.name(),
            place: home.map_or_else(|| self.step.place(), Place::to_string),
            share_done: self.step.share_done(),
            distance_left: flight.map_or(0.0, |Feedback { left, .. }| left.distance),
            failed_steps: self.report.failed_steps,
        }
    }

    /// None while the robot is to hold still.
    fn advance(&mut self, context: &mut Context) -> Option<Setpoint> {
        self.began.get_or_insert(self.now);
        let verdict = match &self.home {
            Some(home) => self.guard.step(home, self.step.flight(), context),
            None => Verdict::CarryOn,
        };
        match verdict {
            Verdict::CarryOn => return self.fly_step(context),
            Verdict::Fly(setpoint) => return Some(setpoint),
            Verdict::Stranded(failure) => self.outcome = Some(Err(failure)),
            Verdict::Charged(arrival) => {
                self.report.recharges.push(arrival);
                self.step.restart();
                if !self.guard.has_helped(self.progress + self.step.progress()) {
                    let cause =
                        format!("{} is too far from home for one charge", self.step.place());
                    self.step
                        .give_up(ErrorCode::LowBattery.because(cause), self.now);
                }
            }
        }
        None
    }

    fn fly_step(&mut self, context: &mut Context) -> Option<Setpoint> {
        let setpoint = self.step.step(context);
        if let Some(outcome) = self.step.outcome() {
            self.close_step(outcome.clone(), context.outbox);
            self.outcome = self.next_step(outcome);
        }
        setpoint
    }

    fn close_step(&mut self, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        let began = self.began.take().unwrap_or(self.now);
        let report = StepReport {
            round: self.report.rounds + 1,
            step: self.index + 1,
            kind: self.mission.steps[self.index].task.name(),
            reached: outcome.is_ok(),
            failure: outcome.err(),
            began,
            seconds: self.now - began,
            ..self.step.findings()
        };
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
        self.step = StepRun::new(&self.mission, self.index);
        None
    }
}

impl Behavior for MissionRun {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        self.now = context.state.now;
        let setpoint = if self.is_paused {
            None
        } else {
            self.advance(context)
        };
        let Some(setpoint) = setpoint else {
            return self.hold.step(context);
        };
        self.hold = self.flight().map(Behavior::hold).unwrap_or_default();
        setpoint
    }

    fn movement(&self) -> Movement {
        Movement::Routed
    }

    fn restart(&mut self) {
        self.hold.release();
        self.step.restart();
        if let Some(flight) = self.guard.flight_mut() {
            flight.restart();
        }
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}
