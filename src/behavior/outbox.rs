//! What the navigator has for its caller: events to report, and slow work to run.

use super::{
    checklist::{Checklist, ChecklistJob},
    explorer::TravelJob,
    route::{GoalId, RouteJob},
};
use crate::{
    base::{failure::Failure, geometry::Point},
    mission::{MissionReport, StepReport},
    planner::{Options, Place, Planner},
};
use std::{collections::VecDeque, fmt};

/// Something that has happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// This comes exactly once for each goal that was started.
    #[non_exhaustive]
    GoalEnded {
        /// As starting the goal returned it.
        id: GoalId,
        /// `Ok` if the robot arrived.
        outcome: Result<(), Failure>,
        /// How many routes were planned after the first.
        replans: u32,
    },
    /// A step of a mission has ended.
    StepEnded(Box<StepReport>),
    /// This comes exactly once for each mission that was started.
    #[non_exhaustive]
    MissionEnded {
        /// As starting the mission returned it.
        id: GoalId,
        /// What became of it, and of its steps.
        report: MissionReport,
    },
    /// The line now being flown, on the map. It is empty when there is none.
    Route(Vec<[f64; 3]>),
    /// A bump or a stall, with the robot's position on the map.
    Collision([f64; 3]),
    /// A sentence for the log.
    Notice(String),
}

/// Matches an answer to the behaviour that is waiting for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(u64);

/// Planning that the robot is holding still for.
#[derive(Debug)]
pub enum PlanningJob {
    Route(Box<RouteJob>),
    Travel(TravelJob),
    /// The cheapest order in which to visit these places.
    Order {
        planner: Planner,
        from: Point,
        places: Vec<Place>,
        options: Options,
    },
    Checklist(ChecklistJob),
}

/// What a step of a mission has been waiting for.
#[derive(Debug)]
pub enum StepInput {
    Order(Vec<usize>),
    Checklist(Box<Checklist>),
}

/// Something large, which is slow to drop.
pub trait Garbage: fmt::Debug + Send {}

impl<T: fmt::Debug + Send> Garbage for T {}

#[derive(Debug, Default)]
pub struct Outbox {
    events: VecDeque<Event>,
    /// Only the newest is still wanted.
    planning: Option<(RequestId, PlanningJob)>,
    requests: u64,
    garbage: Vec<Box<dyn Garbage>>,
}

impl Outbox {
    pub fn report(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.report(Event::Notice(text.into()));
    }

    pub fn request(&mut self, job: PlanningJob) -> RequestId {
        self.requests += 1;
        let id = RequestId(self.requests);
        self.planning = Some((id, job));
        id
    }

    /// Has it dropped off the control path.
    pub fn discard(&mut self, garbage: impl Garbage + 'static) {
        self.garbage.push(Box::new(garbage));
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn poll_planning(&mut self) -> Option<(RequestId, PlanningJob)> {
        self.planning.take()
    }

    pub fn poll_garbage(&mut self) -> Option<Box<dyn Garbage>> {
        self.garbage.pop()
    }
}
