//! `go`, `visit` and `wait`: the robot calls at some places, and waits at each.

use super::step::StepRun;
use crate::{
    base::{failure::Failure, geometry::Seconds, job::Pending},
    behavior::{
        context::Context,
        interface::{Action, Behavior, RouteInFlight},
        navigate::Flight,
        outbox::Outbox,
        route::Goal,
    },
    mission::{Arrival, Step, StepReport},
    planner::Place,
};

/// Ordering the places takes a small computer about this long for each pair of them, s.
const TIME_PER_PAIR: Seconds = 5e-5;

#[derive(Debug)]
enum Phase {
    Unordered,
    /// For the cheapest order of the places that are left.
    Ordering(Pending<Vec<usize>>),
    Ordered,
    Flying(Box<Flight>),
    Staying,
}

#[derive(Debug)]
pub struct Calls {
    step: Step,
    /// The first is the one being flown to, or waited at.
    left: Vec<Place>,
    phase: Phase,
    /// A door that was found shut may have made another order the cheapest.
    is_order_stale: bool,
    /// How long the robot is still to stay. None until it has arrived.
    stay: Option<Seconds>,
    arrivals: Vec<Arrival>,
    ticks_waited: u64,
}

impl Calls {
    pub fn new(step: Step) -> Calls {
        let destinations = step.task.destinations().iter();
        let left: Vec<_> = destinations.map(|to| to.place.clone()).collect();
        Calls {
            stay: left.is_empty().then_some(step.wait),
            left,
            phase: Phase::Unordered,
            is_order_stale: false,
            arrivals: Vec::new(),
            ticks_waited: 0,
            step,
        }
    }

    fn order_places(&self, context: &Context, outbox: &mut Outbox) -> Phase {
        let has_choice = self.left.len() > 1 && self.stay.is_none();
        let Some(planner) = context.map.planner().ok().filter(|_| has_choice).cloned() else {
            return Phase::Ordered;
        };
        let start = Place::Position(context.state.position.into());
        let places = self.left.clone();
        let options = context.config.options.clone();
        let duration = TIME_PER_PAIR * places.len().pow(2) as f64;
        Phase::Ordering(
            outbox
                .jobs
                .start(duration, move || planner.order(&start, &places, &options)),
        )
    }

    fn set_out(&self, context: &Context) -> Phase {
        let Some(place) = self.left.first() else {
            return Phase::Staying;
        };
        let usual = context.config.goal_at(place.clone());
        let tolerance = self.step.tolerance.unwrap_or(usual.tolerance);
        Phase::Flying(Box::new(Flight::new(Goal {
            final_yaw: self.step.yaw,
            tolerance,
            ..usual
        })))
    }

    fn arrive(&mut self, outcome: Result<(), Failure>, now: Seconds) {
        let flight = match std::mem::replace(&mut self.phase, Phase::Staying) {
            Phase::Flying(flight) => Some(flight),
            _ => None,
        };
        let is_reached = outcome.is_ok();
        self.is_order_stale |=
            !is_reached || flight.as_ref().is_some_and(|flight| flight.replans() > 0);
        // A robot that comes back to finish its stay has arrived already.
        if self.stay.is_none() || !is_reached {
            self.arrivals.push(Arrival {
                place: self.place(),
                reached: is_reached,
                failure: outcome.err(),
                time: now,
                position: flight
                    .and_then(|flight| flight.destination())
                    .map(Into::into),
            });
        }
        if !is_reached || *self.stay.get_or_insert(self.step.wait) <= 0.0 {
            self.leave();
        }
    }

    fn wait(&mut self, dt: Seconds) {
        self.ticks_waited += 1;
        self.stay = self.stay.map(|stay| stay - dt).filter(|&stay| stay > 0.0);
        if self.stay.is_none() {
            self.leave();
        }
    }

    fn leave(&mut self) {
        self.stay = None;
        if !self.left.is_empty() {
            self.left.remove(0);
        }
        let is_order_stale = std::mem::take(&mut self.is_order_stale);
        self.phase = if is_order_stale {
            Phase::Unordered
        } else {
            Phase::Ordered
        };
    }

    /// None until the step has ended. With `on_failure: skip`, the other places are tried first.
    fn outcome(&self) -> Option<Result<(), Failure>> {
        let failure = self
            .arrivals
            .iter()
            .find_map(|arrival| arrival.failure.clone());
        let is_over =
            self.left.is_empty() && self.stay.is_none() || failure.is_some() && !self.step.may_fail;
        is_over.then(|| failure.map_or(Ok(()), Err))
    }

    fn advance(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        match &mut self.phase {
            Phase::Unordered => self.phase = self.order_places(context, outbox),
            Phase::Ordering(pending) => {
                if let Some(order) = pending.take() {
                    self.left = order
                        .into_iter()
                        .map(|index| self.left[index].clone())
                        .collect();
                    self.phase = Phase::Ordered;
                }
            }
            Phase::Ordered => self.phase = self.set_out(context),
            Phase::Flying(flight) => match flight.step(context, outbox) {
                Action::End(outcome) => self.arrive(outcome, context.state.now),
                action => return action,
            },
            Phase::Staying => {
                self.wait(context.dt);
                return Action::KeepStation;
            }
        }
        Action::Hold
    }
}

impl Behavior for Calls {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let action = if self.outcome().is_none() {
            self.advance(context, outbox)
        } else {
            Action::Hold
        };
        self.outcome().map_or(action, Action::End)
    }

    fn restart(&mut self) {
        self.phase = Phase::Unordered;
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        match &self.phase {
            Phase::Flying(flight) => flight.route(),
            _ => None,
        }
    }

    fn is_staying(&self) -> bool {
        matches!(self.phase, Phase::Staying)
    }
}

impl StepRun for Calls {
    fn give_up(&mut self, failure: Failure, now: Seconds) {
        self.arrive(Err(failure), now);
    }

    fn progress(&self) -> u64 {
        self.arrivals.len() as u64 + self.ticks_waited
    }

    fn share_done(&self) -> f64 {
        (self.arrivals.len() as f64 / self.step.task.destinations().len().max(1) as f64).min(1.0)
    }

    fn place(&self) -> String {
        self.left.first().map(Place::to_string).unwrap_or_default()
    }

    fn findings(&self, _: &Result<(), Failure>) -> StepReport {
        StepReport {
            places: self.arrivals.clone(),
            ..StepReport::default()
        }
    }
}
