//! How much charge the way home needs.

use super::way_home::{WayHome, WayHomeJob};
use crate::{
    base::{
        geometry::Seconds,
        job::{Pending, collect},
    },
    behavior::{
        context::{BatteryConfig, Context},
        interface::RouteInFlight,
        outbox::{FlightTime, Outbox},
    },
    mapping::MapUpdate,
    planner::Place,
};

/// The way home is planned again after this much travel, s.
const PLANNING_PERIOD: Seconds = 2.0;
/// It is judged from this far along the robot's course too, m.
const LOOKAHEAD: f64 = 4.0;
/// A learned map is made again each time that the robot has travelled this long with no way home on it, s.
const STALE_MAP: Seconds = 30.0;
/// Until flights have shown otherwise, one takes this many times as long as its speed limits allow. That guess
/// counts for as much as this many seconds of flight.
const GUESSED_PACE: f64 = 1.5;
const GUESS_WEIGHT: Seconds = 30.0;
/// The drain and the time are each uncertain, so their product is raised by this factor.
const SAFETY: f64 = 1.15;
/// Finding a charger that is not quite where it should be may take this long, s.
const DOCKING_TIME: Seconds = 80.0;
/// This much charge should be left even after that, or after a detour.
const LAST_RESERVE: f64 = 0.03;
/// At most this much is kept for either, or a small battery would never leave home.
const MOST_FOR_MISHAPS: f64 = 0.25;

/// Its times are on a clock that runs only while the robot travels.
#[derive(Debug, Default)]
pub struct Reserve {
    clock: Seconds,
    /// The home that the way leads to.
    home: Option<Place>,
    way: WayHome,
    /// When that way, the last job and the last making of the map were begun.
    way_since: Seconds,
    job_since: Option<Seconds>,
    refresh_since: Seconds,
    job: Option<Pending<Option<WayHome>>>,
    /// Of all the flights that went as planned: the time that they took, and the time at their speed limits.
    flown_time: Seconds,
    planned_time: Seconds,
}

impl Reserve {
    pub fn note_travel(&mut self, time: Seconds) {
        self.clock += time;
    }

    pub fn note_flight(&mut self, time: FlightTime) {
        self.planned_time += time.planned;
        self.flown_time += time.flown;
    }

    /// The robot is at home, or has a new one.
    pub fn forget_way(&mut self) {
        self.way = WayHome::default();
        self.way_since = self.clock;
        self.job_since = None;
        self.job = None;
    }

    /// Keeps the way to `home` up to date. `route` is the one that the robot is flying, if any.
    pub fn plan_way(
        &mut self,
        home: &Place,
        route: Option<RouteInFlight>,
        context: &Context,
        outbox: &mut Outbox,
    ) {
        if self.home.as_ref() != Some(home) {
            self.home = Some(home.clone());
            self.forget_way();
        }
        if let Some((way, since)) = collect(&mut self.job).flatten().zip(self.job_since) {
            self.way = way;
            self.way_since = since;
        }
        let is_due = self
            .job_since
            .is_none_or(|since| self.clock - since >= PLANNING_PERIOD);
        if !is_due || self.job.is_some() {
            return;
        }
        if self.clock - self.way_since.max(self.refresh_since) > STALE_MAP {
            self.refresh_since = self.clock;
            outbox.update_map(MapUpdate::Refresh);
        }
        if let Ok(route_job) = context.route_job(context.config.goal_at(home.clone())) {
            let ahead = route.map(|route| route.course.follower().point_ahead(LOOKAHEAD));
            let job = WayHomeJob {
                route: route_job,
                ahead,
            };
            self.job = Some(outbox.jobs.start(job.duration(), || job.run()));
            self.job_since = Some(self.clock);
        }
    }

    /// The charge at which the robot must leave. At worst it retraces all that it has flown since the way was found.
    pub fn charge_needed(&self, drain: f64, config: &BatteryConfig) -> f64 {
        let pace =
            (self.flown_time + GUESSED_PACE * GUESS_WEIGHT) / (self.planned_time + GUESS_WEIGHT);
        let drain = SAFETY * drain;
        let direct = drain * (pace * self.way.time + self.clock - self.way_since);
        let mishap = drain * DOCKING_TIME.max(pace * self.way.worst_delay) + LAST_RESERVE;
        direct + mishap.min(MOST_FOR_MISHAPS).max(config.reserve)
    }
}
