//! `go`, `visit` and `wait`: the robot calls at some places, and waits at each.

use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{
        context::Context,
        go_to_goal::GoToGoal,
        outbox::{PlanningJob, RequestId},
        route::Goal,
    },
    mission::{Arrival, Step},
    planner::Place,
    vehicle::Setpoint,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ordering {
    Needed,
    Awaited(RequestId),
    Done,
}

#[derive(Debug)]
pub struct Calls {
    step: Step,
    /// The first is the one being flown to, or waited at.
    left: Vec<Place>,
    ordering: Ordering,
    pub flight: Option<GoToGoal>,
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
            ordering: Ordering::Needed,
            flight: None,
            arrivals: Vec::new(),
            ticks_waited: 0,
            step,
        }
    }

    /// None while the robot is to hold still.
    pub fn step(&mut self, context: &mut Context) -> Option<Setpoint> {
        if self.left.is_empty() {
            self.wait(context.dt);
            return None;
        }
        if self.flight.is_none() {
            self.flight = Some(self.next_flight(context)?);
        }
        let flight = self.flight.as_mut()?;
        let setpoint = flight.step_part(context);
        match flight.outcome() {
            None => {}
            Some(_) if self.stay.is_some() => self.wait(context.dt),
            Some(outcome) => self.arrive(outcome, context.state.now),
        }
        Some(setpoint)
    }

    /// None until the places are in order.
    fn next_flight(&mut self, context: &mut Context) -> Option<GoToGoal> {
        let has_choice = self.left.len() > 1 && self.stay.is_none();
        match self.ordering {
            Ordering::Awaited(_) => return None,
            Ordering::Needed if has_choice && context.map.planner().is_ok() => {
                let job = PlanningJob::Order {
                    planner: context.map.planner().ok()?.clone(),
                    from: context.state.position,
                    places: self.left.clone(),
                    options: context.options.clone(),
                };
                self.ordering = Ordering::Awaited(context.outbox.request(job));
                return None;
            }
            Ordering::Needed | Ordering::Done => {}
        }
        let usual = context.goal(self.left[0].clone());
        let goal = Goal {
            final_yaw: self.step.yaw,
            tolerance: self.step.tolerance.unwrap_or(usual.tolerance),
            ..usual
        };
        Some(GoToGoal::part(goal, context))
    }

    pub fn take_order(&mut self, request: RequestId, order: &[usize]) {
        if self.ordering == Ordering::Awaited(request) {
            self.left = order
                .iter()
                .map(|&index| self.left[index].clone())
                .collect();
            self.ordering = Ordering::Done;
        }
    }

    fn arrive(&mut self, outcome: Result<(), Failure>, now: Seconds) {
        let flight = self.flight.as_ref();
        // A door that was found shut may have made another order the cheapest.
        if outcome.is_err() || flight.is_some_and(|flight| flight.replans() > 0) {
            self.ordering = Ordering::Needed;
        }
        let is_reached = outcome.is_ok();
        self.arrivals.push(Arrival {
            place: self.place(),
            reached: is_reached,
            failure: outcome.err(),
            time: now,
            position: flight.and_then(GoToGoal::destination).map(Into::into),
        });
        if is_reached {
            self.stay = Some(self.step.wait);
        } else {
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
        // The last flight goes on holding the robot at its place.
        if !self.left.is_empty() {
            self.flight = None;
        }
    }

    /// None until the step has ended. With `on_failure: skip`, the other places are tried first.
    pub fn outcome(&self) -> Option<Result<(), Failure>> {
        let failure = self
            .arrivals
            .iter()
            .find_map(|arrival| arrival.failure.clone());
        let is_over =
            self.left.is_empty() && self.stay.is_none() || failure.is_some() && !self.step.may_fail;
        is_over.then(|| failure.map_or(Ok(()), Err))
    }

    pub fn restart(&mut self) {
        self.flight = None;
        self.ordering = Ordering::Needed;
    }

    pub fn give_up(&mut self, failure: Failure, now: Seconds) {
        self.arrive(Err(failure), now);
    }

    pub fn progress(&self) -> u64 {
        self.arrivals.len() as u64 + self.ticks_waited
    }

    pub fn share_done(&self) -> f64 {
        self.arrivals.len() as f64 / self.step.task.destinations().len().max(1) as f64
    }

    pub fn place(&self) -> String {
        self.left.first().map(Place::to_string).unwrap_or_default()
    }

    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }
}
