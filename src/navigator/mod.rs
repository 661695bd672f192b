//! The modes, and the one owner of the velocity command.
//!
//! It does no I/O and reads no clock. `handle_*` feeds it, `tick` gives the command, and `poll_*`
//! collects the rest. Time never goes back.
#![cfg_attr(not(feature = "ros"), allow(dead_code))]

mod chart;
mod course;
mod drive;
mod fences;
mod job;
mod learning;
mod mission;
mod odometry;
mod orders;
mod status;
#[cfg(test)]
mod tests;
mod touch;

pub use chart::prepare;
pub use drive::Command;
pub use job::{Done, Job};
pub use mission::Goal;
pub use odometry::Odometry;
pub use status::{Fault, Mode};
pub use touch::Contact;

use crate::{
    failure::{Code, Failure},
    flight::{Handling, OPPOSING, Senses, Setpoint},
    geometry::{Point, Pose, Seconds, level_pose, turned, yaw_of},
    params::Params,
    wanderer::Wanderer,
};
use chart::Chart;
use drive::Drive;
use fences::Fences;
use learning::Learning;
use mission::{Intent, Mission};
use odometry::{Fix, Tracker};
use std::{collections::VecDeque, sync::Arc};
use touch::{Feelers, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalId(u64);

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
    /// The fences in force, and the chart's version and the mode that they were made for.
    walls: (Fences, Option<(u64, Mode)>),
    tracker: Tracker,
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
            walls: Default::default(),
            tracker: Tracker::new(&params),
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
        let (Some(fix), to_map) = (self.tracker.fix, self.tracker.to_map()) else { return };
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

    /// The command to send now, if any. Call it `rate` times a second.
    pub fn tick(&mut self, now: Seconds) -> Option<Command> {
        let dt = self.last_tick.replace(now).map_or(0.0, |last| (now - last).clamp(0.0, self.params.odom_timeout));
        self.check_outage(now);
        self.chart.expire(now);
        let touches = self.feelers.take();
        let clearance = self.clearance(now).ok();
        let Some(fix) = clearance.filter(|_| self.mode != Mode::Idle) else {
            match clearance {
                Some(fix) => self.learn(&Senses { touches, ..self.senses(now, &fix) }),
                None => self.learning.lift(),
            }
            self.stand_down();
            let was_silent = std::mem::replace(&mut self.is_silent, self.mode == Mode::Idle);
            return (!(was_silent && self.is_silent)).then(Command::default);
        };
        (self.is_flying, self.is_silent) = (true, false);
        let mut senses = Senses { touches, ..self.senses(now, &fix) };
        self.update_walls(senses.position);
        senses.touches.extend(self.walls.0.touches(senses.position, self.watch.heading.unwrap_or_default()));
        let glancing = senses
            .touches
            .iter()
            .filter(|touch| self.watch.heading.is_some_and(|heading| touch.dot(&heading) <= OPPOSING));
        glancing.for_each(|&touch| self.drive.slide(touch));
        senses.collision = self.watch.check(&senses, self.drive.expected() * dt, &self.params);
        if self.feelers.is_blind(now, &self.params) {
            // To map a surface, its direction is needed: that of the velocity that it takes away.
            senses.touches =
                Vec::from_iter((self.drive.expected() - senses.velocity).try_normalize(0.15 * self.handling.speed));
        }
        if let Some(collision) = senses.collision {
            *if collision.is_stall { &mut self.counts.stalls } else { &mut self.counts.bumps } += 1;
            self.drive.give_way(collision.direction);
            self.events.push_back(Event::Collision(senses.position));
        }
        self.learn(&senses);
        let mut setpoint = self.behave(&senses, dt);
        self.watch.follow(&setpoint);
        setpoint.velocity = self.walls.0.limit(&senses, setpoint.velocity, &self.handling);
        let command = self.drive.command(&setpoint, &senses, dt, &self.handling, &self.params);
        self.counts.note_climb(command.velocity.z * dt, &fix);
        let in_odom = self.tracker.to_map().rotation.inverse() * command.velocity;
        let velocity = if self.params.cmd_vel_frame == "body" { turned(in_odom, -yaw_of(&fix.pose)) } else { in_odom };
        Some(Command { velocity, ..command })
    }

    /// Fences are on the map, so with no transform there are none.
    fn update_walls(&mut self, position: Point) {
        let occasion = self.transform().is_ok().then_some((self.chart.version, self.mode));
        if occasion != self.walls.1 {
            let walls = match (occasion, self.chart.planner()) {
                (None, _) => Fences::default(),
                (Some((_, Mode::Wander | Mode::Explore)), Ok(planner)) => {
                    self.fences.with_map(planner, position, &self.params)
                }
                _ => self.fences.clone(),
            };
            self.walls = (walls, occasion);
        }
    }

    fn senses(&self, now: Seconds, fix: &Fix) -> Senses {
        let to_map = self.tracker.to_map();
        let pose = to_map * fix.pose;
        Senses {
            now,
            position: pose.translation.vector.into(),
            velocity: to_map * fix.velocity,
            yaw: yaw_of(&pose),
            ..Senses::default()
        }
    }

    fn behave(&mut self, senses: &Senses, dt: Seconds) -> Setpoint {
        let intent = match (&mut self.mission, self.mode) {
            (Some((_, mission)), _) => mission.step(senses, dt, &mut self.chart, &mut self.events),
            (None, Mode::Wander) => Intent::Wander,
            (None, Mode::Explore) => self.explore(senses),
            (None, _) => Intent::Hold,
        };
        match intent {
            Intent::Fly(setpoint) => {
                self.station = None;
                return setpoint;
            }
            Intent::Wander => {
                self.station = None;
                return self.wanderer.step(senses, self.drive.trim_has_settled);
            }
            Intent::Hold => {}
            Intent::Plan => self.request_route(senses.position),
            Intent::End(outcome) => {
                self.station = outcome.as_ref().ok().map(|&goal| self.in_odom(goal, senses.yaw));
                self.end_goal(outcome.map(drop));
            }
        }
        // By the commanded velocity: the first that Gazebo measures after a restart is wild.
        let resting = self.in_odom(self.handling.resting_point(senses.position, self.drive.expected()), senses.yaw);
        let station = self.tracker.to_map() * *self.station.get_or_insert(resting);
        self.handling.hold(senses, station.translation.vector.into(), yaw_of(&station))
    }

    fn in_odom(&self, position: Point, yaw: f64) -> Pose {
        self.tracker.to_map().inverse() * level_pose(position, yaw)
    }

    fn request_route(&mut self, from: Point) {
        // The robot may have left the learned map since that was made. A newer one starts the goal over.
        if std::mem::take(&mut self.may_refresh) && self.request_map() {
            return;
        }
        let (Some((_, mission)), Ok(planner)) = (&self.mission, self.chart.planner()) else { return };
        self.ticket += 1;
        self.wanderer.restart();
        let job = job::RouteJob {
            ticket: self.ticket,
            planner: planner.clone(),
            from,
            goal: mission.goal.clone(),
            params: self.params.clone(),
        };
        self.jobs.push_back(Job::Route(job));
    }

    /// Nothing moves, stalls or is learned. Whatever comes next starts from where the robot then is.
    fn stand_down(&mut self) {
        if std::mem::take(&mut self.is_flying) {
            self.drive.stop();
            self.watch = Watch::default();
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        self.station = None;
        self.wanderer.restart();
        self.learning.restart();
        if let Some((_, mission)) = &mut self.mission {
            mission.start_over();
        }
    }

    fn check_outage(&mut self, now: Seconds) {
        let silence = self.tracker.fix.map_or(0.0, |fix| now - fix.received);
        if silence > self.params.odom_max_outage && !matches!(self.mode, Mode::Idle | Mode::Hover) {
            self.halt(
                Code::NoOdometry
                    .because(format!("there was no good odometry for over {} s", self.params.odom_max_outage)),
            );
        }
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    fn halt(&mut self, failure: Failure) {
        self.learning.lift();
        self.stand_down();
        if self.mode != Mode::Idle {
            self.events.push_back(Event::Notice(format!("{failure}; hovering")));
            self.upset = Some(failure.message.clone());
            self.end_goal(Err(failure));
            self.mode = Mode::Hover;
        }
    }

    /// Ends the goal, if there is one, and leaves `hover`.
    fn end_goal(&mut self, outcome: Result<(), Failure>) {
        if let Some((id, mission)) = self.mission.take() {
            self.mode = Mode::Hover;
            self.ticket += 1;
            self.events.extend([Event::Route(Vec::new()), Event::GoalEnded { id, outcome, replans: mission.replans }]);
        }
    }
}
