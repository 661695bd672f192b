//! `navigate`: one goal that was ordered. Other behaviours fly theirs as a [`Flight`] too.

mod doors;
mod flight;
mod goal_checker;
mod recovery;

use super::{
    context::Context,
    interface::{Action, Behavior, ChargeProgress, Movement, RouteInFlight},
    outbox::{Event, Outbox},
    route::{Goal, GoalId},
};
use crate::{
    base::failure::{ErrorCode, Failure},
    planner::Place,
};
pub use flight::Flight;

#[derive(Debug)]
pub struct Navigate {
    id: GoalId,
    flight: Flight,
    charge_progress: ChargeProgress,
}

impl Navigate {
    pub fn new(id: GoalId, goal: Goal) -> Navigate {
        Navigate {
            id,
            flight: Flight::new(goal),
            charge_progress: ChargeProgress::default(),
        }
    }

    pub fn place(&self) -> &Place {
        self.flight.place()
    }
}

impl Behavior for Navigate {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        self.flight.step(context, outbox)
    }

    fn movement(&self) -> Movement {
        Movement::Routed
    }

    fn restart(&mut self) {
        self.flight.restart();
    }

    fn go_on_after_charging(&mut self, _: &Context) -> Result<(), Failure> {
        // A goal has no parts, so only the first charge can be said to help.
        if self.charge_progress.has_risen(0) {
            return Ok(());
        }
        Err(ErrorCode::LowBattery.because(format!(
            "{} is too far from home for one charge",
            self.place()
        )))
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        self.flight.route()
    }

    fn end(&mut self, outcome: &Result<(), Failure>, outbox: &mut Outbox) {
        outbox.report(Event::GoalEnded {
            id: self.id,
            outcome: outcome.clone(),
            replans: self.flight.replans(),
        });
    }
}
