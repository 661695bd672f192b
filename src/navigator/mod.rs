//! The modes, and the one owner of the velocity command.
//!
//! It does no I/O and reads no clock. `handle_*` feeds it, `tick` gives the command, and `poll_*`
//! collects the rest. Time never goes back.

mod chart;
mod course;
mod drive;
mod faults;
mod fences;
mod goals;
mod job;
mod learning;
mod mission;
mod mode;
mod odometry;
mod orders;
mod piloting;
mod placing;
mod runaway;
mod status;
#[cfg(test)]
mod tests;
mod touch;

#[cfg(feature = "ros")]
pub use chart::explain;
pub use chart::prepare;
pub use drive::Command;
pub use faults::Fault;
pub use goals::{Goal, GoalId};
pub use job::{Done, Job};
pub use mode::Mode;
pub use odometry::Odometry;
pub use touch::Contact;

use crate::{
    failure::{Code, Failure},
    flight::Handling,
    geometry::{Point, Pose, Seconds},
    params::Params,
    wanderer::Wanderer,
};
use chart::Chart;
use drive::Drive;
use fences::Fences;
use learning::Learning;
use mission::Mission;
use odometry::Tracker;
use placing::Placement;
use runaway::Runaway;
use std::{collections::VecDeque, sync::Arc};
use touch::{Feelers, Watch};

#[derive(Debug)]
pub enum Event {
    /// Exactly once for each goal that was started.
    GoalEnded { id: GoalId, outcome: Result<(), Failure>, replans: u32 },
    /// The line now being flown, on the map. Empty when there is none.
    Route(Vec<Point>),
    /// A bump or a stall, and where on the map.
    Collision(Point),
    /// For the log.
    Notice(String),
}

#[derive(Debug)]
pub struct Navigator {
    params: Arc<Params>,
    handling: Handling,
    fences: Fences,
    /// The fences in force, which in some modes include what the map forbids.
    walls: Fences,
    /// The chart's version and the mode that `walls` were made for.
    walls_made_for: Option<(u64, Mode)>,
    tracker: Tracker,
    placement: Placement,
    feelers: Feelers,
    watch: Watch,
    drive: Drive,
    chart: Chart,
    wanderer: Wanderer,
    learning: Learning,
    /// Whether the running goal may still wait for the learned map to be brought up to date.
    may_refresh: bool,
    mode: Mode,
    mission: Option<(GoalId, Mission)>,
    /// Where to hover. In the odometry's frame, so that a new transform does not move the robot.
    station: Option<Pose>,
    runaway: Runaway,
    /// The last `enable` message, and when it came.
    enable: Option<(bool, Seconds)>,
    last_tick: Option<Seconds>,
    /// Whether the last tick flew the robot.
    is_flying: bool,
    /// Whether `idle` has sent its one zero.
    is_silent: bool,
    /// Numbers goals and plans. A route counts only if its ticket is the newest.
    ticket: u64,
    counts: status::Counts,
    /// Why the robot was last stopped in `hover` unasked.
    upset: Option<String>,
    jobs: VecDeque<Job>,
    events: VecDeque<Event>,
}

impl Navigator {
    pub fn new(params: Arc<Params>) -> Navigator {
        Navigator {
            handling: Handling::new(&params),
            fences: Fences::new(&params),
            walls: Fences::default(),
            walls_made_for: None,
            tracker: Tracker::default(),
            placement: Placement::new(&params),
            feelers: Feelers::default(),
            watch: Watch::default(),
            drive: Drive::default(),
            chart: Chart::default(),
            wanderer: Wanderer::new(&params),
            learning: Learning::new(0, None, &params),
            may_refresh: false,
            mode: params.mode.parse().unwrap_or(Mode::Idle),
            mission: None,
            station: None,
            runaway: Runaway::default(),
            enable: None,
            last_tick: None,
            is_flying: false,
            is_silent: false,
            ticket: 0,
            counts: status::Counts::default(),
            upset: None,
            jobs: VecDeque::new(),
            events: VecDeque::new(),
            params,
        }
    }

    pub fn handle_odometry(&mut self, now: Seconds, odometry: &Odometry) {
        self.check_outage(now);
        if let Some(jump) = self.tracker.update(now, odometry, &self.params) {
            self.learning.lose_place();
            self.halt(Code::OdometryJump.because(jump));
        }
    }

    pub fn handle_contact(&mut self, now: Seconds, contact: &Contact) {
        let (Some(fix), to_map) = (self.tracker.fix, self.placement.to_map()) else { return };
        let frame = if self.params.contact_frame == "odom" { to_map } else { Pose::identity() };
        self.feelers.feel(now, contact, [to_map * fix.pose, frame], self.watch.heading, &self.params);
    }

    pub fn handle_enable(&mut self, now: Seconds, enabled: bool) {
        self.enable = Some((enabled, now));
    }

    pub fn handle_done(&mut self, done: Done) {
        match (done, &mut self.mission) {
            (Done::Route(ticket, routed), Some((_, mission))) if ticket == self.ticket => {
                mission.take_route(*routed, &self.chart, &mut self.events)
            }
            (Done::Travel(ticket, path), _) if ticket == self.ticket => self.take_path(path),
            (Done::Survey(era, survey), _) if era == self.learning.era => self.take_survey(*survey),
            (Done::Map(era, planner), _) if era == self.learning.era => self.take_learned_map(planner),
            (Done::Discarded, _) => {}
            (stale, _) => self.discard(stale),
        }
    }

    /// Large things are slow to drop.
    fn discard(&mut self, garbage: impl std::fmt::Debug + Send + 'static) {
        self.jobs.push_back(Job::Discard(Box::new(garbage)));
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        self.jobs.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}
