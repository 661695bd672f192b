//! One step of a mission, of whichever kind.

use super::calls::Calls;
use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{
        context::Context,
        go_to_goal::GoToGoal,
        inspection::Inspection,
        outbox::{RequestId, StepInput},
    },
    mission::{Mission, StepReport, Task},
    vehicle::Setpoint,
};

#[derive(Debug)]
pub enum StepRun {
    Calls(Box<Calls>),
    Inspection(Box<Inspection>),
}

impl StepRun {
    pub fn new(mission: &Mission, index: usize) -> StepRun {
        let step = &mission.steps[index];
        match &step.task {
            Task::Inspect {
                region, spacing, ..
            } => StepRun::Inspection(Box::new(Inspection::new(region, *spacing))),
            Task::Go(_) | Task::Visit(_) | Task::Wait => {
                StepRun::Calls(Box::new(Calls::new(step.clone())))
            }
        }
    }

    /// None while the robot is to hold still.
    pub fn step(&mut self, context: &mut Context) -> Option<Setpoint> {
        match self {
            StepRun::Calls(calls) => calls.step(context),
            StepRun::Inspection(inspection) => inspection.step(context),
        }
    }

    /// None until it has ended.
    pub fn outcome(&self) -> Option<Result<(), Failure>> {
        match self {
            StepRun::Calls(calls) => calls.outcome(),
            StepRun::Inspection(inspection) => inspection.outcome(),
        }
    }

    /// The robot may be somewhere else on the next tick.
    pub fn restart(&mut self) {
        match self {
            StepRun::Calls(calls) => calls.restart(),
            StepRun::Inspection(inspection) => inspection.restart(),
        }
    }

    /// Fails what it is working on now.
    pub fn give_up(&mut self, failure: Failure, now: Seconds) {
        match self {
            StepRun::Calls(calls) => calls.give_up(failure, now),
            StepRun::Inspection(inspection) => inspection.give_up(failure),
        }
    }

    pub fn take(&mut self, request: RequestId, input: StepInput) {
        match (self, input) {
            (StepRun::Calls(calls), StepInput::Order(order)) => calls.take_order(request, &order),
            (StepRun::Inspection(inspection), StepInput::Checklist(checklist)) => {
                inspection.take_checklist(request, checklist)
            }
            _ => {}
        }
    }

    pub fn flight(&self) -> Option<&GoToGoal> {
        match self {
            StepRun::Calls(calls) => calls.flight.as_ref(),
            StepRun::Inspection(inspection) => inspection.flight.as_ref(),
        }
    }

    pub fn flight_mut(&mut self) -> Option<&mut GoToGoal> {
        match self {
            StepRun::Calls(calls) => calls.flight.as_mut(),
            StepRun::Inspection(inspection) => inspection.flight.as_mut(),
        }
    }

    /// A count that rises as it gets on.
    pub fn progress(&self) -> u64 {
        match self {
            StepRun::Calls(calls) => calls.progress(),
            StepRun::Inspection(inspection) => inspection.progress(),
        }
    }

    pub fn share_done(&self) -> f64 {
        match self {
            StepRun::Calls(calls) => calls.share_done(),
            StepRun::Inspection(inspection) => inspection.share_done(),
        }
    }

    pub fn place(&self) -> String {
        match self {
            StepRun::Calls(calls) => calls.place(),
            StepRun::Inspection(inspection) => inspection.region().to_owned(),
        }
    }

    /// The part of its report that is particular to its kind.
    pub fn findings(&self) -> StepReport {
        match self {
            StepRun::Calls(calls) => StepReport {
                places: calls.arrivals().to_vec(),
                ..StepReport::default()
            },
            StepRun::Inspection(inspection) => StepReport {
                inspection: inspection.report(),
                ..StepReport::default()
            },
        }
    }
}
