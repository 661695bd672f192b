//! Decides when the battery is only just enough for the way home.

mod way_home;

use crate::{
    base::geometry::Seconds,
    planner::Place,
    vehicle::{Battery, MotionLimits, VehicleState},
};
pub use way_home::{WayHome, WayHomeJob};

/// Unless `battery.home` says otherwise, an exploring robot's home is the first of these items that there is.
pub const USUAL_HOMES: [&str; 2] = ["home", "charger"];
/// The robot is travelling above this share of its top speed.
const TRAVELLING_SHARE: f64 = 0.25;
/// The way home is planned again after this much travel, s.
const PLANNING_PERIOD: Seconds = 2.0;
/// Until flights have shown otherwise, one takes this many times as long as its speed limits allow. That guess
/// counts for as much as this many seconds of flight.
const GUESSED_PACE: f64 = 1.5;
const GUESS_WEIGHT: Seconds = 30.0;
/// The drain and the time are each uncertain, so their product is raised by this factor.
const SAFETY: f64 = 1.15;
/// This much charge should be left even after a detour.
const LAST_RESERVE: f64 = 0.03;
/// At most this much is kept for a detour, or a small battery would never leave home.
const MOST_FOR_DETOUR: f64 = 0.25;

/// The `battery.*` parameters, which `docs/parameters.md` explains.
#[derive(Clone, Debug)]
pub struct BatteryConfig {
    pub home: Option<Place>,
    pub reserve: f64,
    pub full: f64,
}

#[derive(Debug)]
pub struct Homing {
    pub config: BatteryConfig,
    pub battery: Battery,
    way: WayHome,
    /// The time that the robot has travelled in all, and that figure when `way` and the last job were begun.
    travelled: Seconds,
    way_since: Seconds,
    job_since: Option<Seconds>,
    job: Option<WayHomeJob>,
    is_busy: bool,
    /// Of all the flights that went as planned: the time that they took, and the time at their speed limits.
    flown_time: Seconds,
    planned_time: Seconds,
}

impl Homing {
    pub fn new(config: BatteryConfig) -> Homing {
        Homing {
            config,
            battery: Battery::default(),
            way: WayHome::default(),
            travelled: 0.0,
            way_since: 0.0,
            job_since: None,
            job: None,
            is_busy: false,
            flown_time: GUESSED_PACE * GUESS_WEIGHT,
            planned_time: GUESS_WEIGHT,
        }
    }

    pub fn observe(&mut self, state: &VehicleState, dt: Seconds, limits: &MotionLimits) {
        if state.velocity.norm() > TRAVELLING_SHARE * limits.speed {
            self.travelled += dt;
            self.battery.note_travel(dt);
        }
    }

    pub fn note_flight(&mut self, planned: Seconds, flown: Seconds) {
        self.planned_time += planned;
        self.flown_time += flown;
    }

    /// The robot is at home, or has a new one.
    pub fn forget_way(&mut self) {
        self.way = WayHome::default();
        self.way_since = self.travelled;
        self.job_since = None;
    }

    /// How long the robot has travelled since the way home was last found.
    pub fn age_of_way(&self) -> Seconds {
        self.travelled - self.way_since
    }

    pub fn wants_job(&self) -> bool {
        let is_due = |since| self.travelled - since >= PLANNING_PERIOD;
        !self.is_busy && self.job_since.is_none_or(is_due)
    }

    pub fn start(&mut self, job: WayHomeJob) {
        self.job = Some(job);
        self.job_since = Some(self.travelled);
        self.is_busy = true;
    }

    pub fn poll_job(&mut self) -> Option<WayHomeJob> {
        self.job.take()
    }

    /// The job's answer, which is None if it found no way.
    pub fn finish(&mut self, way: Option<WayHome>) {
        self.is_busy = false;
        if let Some((way, since)) = way.zip(self.job_since) {
            self.way = way;
            self.way_since = since;
        }
    }

    /// The charge at which the robot must leave. At worst it retraces all that it has flown since the way was found.
    pub fn charge_needed(&self) -> f64 {
        let pace = self.flown_time / self.planned_time;
        let drain = SAFETY * self.battery.drain();
        let direct = drain * (pace * self.way.time + self.age_of_way());
        let detour = drain * pace * self.way.worst_delay + LAST_RESERVE;
        direct + detour.min(MOST_FOR_DETOUR).max(self.config.reserve)
    }

    pub fn is_low(&self) -> bool {
        self.battery
            .charge()
            .is_some_and(|charge| charge <= self.charge_needed())
    }

    pub fn is_charged(&self) -> bool {
        self.battery
            .charge()
            .is_some_and(|charge| charge >= self.config.full)
    }
}
