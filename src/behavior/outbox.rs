//! What a behaviour hands back: events to report, what it has found, and slow work to run.

use super::route::{GoalId, RouteJob, Routed};
use crate::{
    base::{
        failure::Failure,
        geometry::Seconds,
        job::{Jobs, Onlooker, Pending},
    },
    localization::Fix,
    mapping::MapUpdate,
    mission::{MissionReport, StepReport},
};
use std::collections::VecDeque;

/// Something that has happened.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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

/// Of a flight that went as planned.
#[derive(Clone, Copy, Debug)]
pub struct FlightTime {
    /// At the speed limits.
    pub planned: Seconds,
    pub flown: Seconds,
}

#[derive(Debug, Default)]
pub struct Outbox {
    pub jobs: Jobs,
    pub map_updates: Vec<MapUpdate>,
    pub fixes: Vec<Fix>,
    pub flight_times: Vec<FlightTime>,
    events: VecDeque<Event>,
    /// The route that is to be reported as soon as it has been planned.
    coming_route: Option<Onlooker<Routed>>,
}

impl Outbox {
    pub fn report(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.report(Event::Notice(text.into()));
    }

    pub fn update_map(&mut self, update: MapUpdate) {
        self.map_updates.push(update);
    }

    /// The map takes its updates only at the end of the tick.
    pub fn will_reopen_links(&self) -> bool {
        let mut updates = self.map_updates.iter();
        updates.any(|update| matches!(update, MapUpdate::ForgetBlockedLinks))
    }

    /// Plans the route that the robot is to fly next.
    pub fn plan_route(&mut self, job: RouteJob) -> Pending<Routed> {
        let pending = self.jobs.start(job.duration(), || job.run());
        self.coming_route = Some(pending.onlooker());
        pending
    }

    /// Reports that route, if it has come.
    pub fn announce_route(&mut self) {
        let take_line =
            |routed: &mut Routed| routed.as_mut().ok().map(|(_, line)| std::mem::take(line));
        if let Some(line) = self
            .coming_route
            .as_ref()
            .and_then(|route| route.look(take_line))
        {
            self.coming_route = None;
            self.events.extend(line.map(Event::Route));
        }
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}
