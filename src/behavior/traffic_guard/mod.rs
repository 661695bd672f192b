//! Gives way to other robots, whatever the robot is doing. `docs/several-robots.md` has the rules.
//!
//! Each robot claims the next part of its route. One of lower rank that would meet a claim passes it, waits clear
//! of it, or escapes to a refuge. As in PIBT, an escape inherits the rank of the claim that caused it, and a robot
//! that is cornered overtakes the one that corners it.

mod keep_apart;
mod manoeuvre;
mod open_space;
mod scene;
mod search;
mod turn;

use super::{
    context::Context,
    interface::{Action, Movement},
    outbox::Outbox,
    route::Course,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds},
        job::{Pending, collect},
        spelling::quoted,
    },
    peers::{Claim, Intent, Line, Peer, Queue, Rank},
    planner::Place,
    vehicle::MotionLimits,
};
pub use keep_apart::keep_apart;
use manoeuvre::{Manoeuvre, Outcome};
use scene::{Conflict, Scene, first};
use search::{Advice, Search};
use turn::Turn;

/// The robot looks at the others this often, s.
const LOOKING_PERIOD: Seconds = 0.19;
/// It claims as much of its route as it flies in this time, s, but no less than this many metres.
const CLAIMED_TIME: Seconds = 24.0;
const LEAST_CLAIM: f64 = 12.0;
/// A search heeds the robots within this many such lengths, since two claims may point at each other.
const SEARCHED_CLAIMS: f64 = 2.0;
/// It stops for a robot that is this much further along its line than it needs to stop, m.
const STOPPING_MARGIN: f64 = 0.25;
/// Another robot is taken to be up to this much further on than it says, m.
const LEAD: f64 = 0.8;
/// A robot that has no route allows this much instead, m.
const LEAD_WHEN_PARKED: f64 = 2.0;
/// A robot queues this many separations from a place that is taken, so that the other can leave.
const QUEUING_SEPARATIONS: f64 = 2.0;
/// A wait of over this is spent keeping station, and the task then starts afresh, s.
const LONG_WAIT: Seconds = 5.0;
/// The goal fails after this long with no progress: behind a robot that does not give way, and behind any other, s.
const PATIENCE_WITH_FIXED: Seconds = 60.0;
const PATIENCE: Seconds = 240.0;
/// A manoeuvre that has been blocked for this long is planned again, s.
const MANOEUVRE_PATIENCE: Seconds = 15.0;
/// After this many manoeuvres in a row have failed, the robot keeps to the map's links until one succeeds.
const MOST_FAILURES: u32 = 3;

/// What the guard knows of the task below it.
pub struct TrafficTask<'a> {
    pub movement: Movement,
    /// The one that it is flying.
    pub course: Option<&'a Course>,
    /// Its charge, if that is low.
    pub low_charge: Option<f64>,
    /// It is on its charger, or may not move for another reason.
    pub is_fixed: bool,
    /// It is charging, or waiting as a step of its mission, and will then leave by itself.
    pub is_staying: bool,
}

/// What the guard wants on one tick.
pub enum TrafficVerdict {
    CarryOn,
    Act(Action),
    /// The task is to start afresh from where the robot now is.
    Restart,
    /// The task's flight is to fail.
    GiveUp(Failure),
}

#[derive(Debug, Default)]
pub struct TrafficGuard {
    turn: Turn,
    intent: Intent,
    next_look: Option<Seconds>,
    search: Option<Pending<Advice>>,
    manoeuvre: Option<Manoeuvre>,
    failures: u32,
    /// The last search said to wait for a claim, and the last look found a robot just ahead.
    is_yielding: bool,
    is_blocked: bool,
    waiting_since: Option<Seconds>,
    /// Where a robot with no route was before it made way.
    left_at: Option<Point>,
    /// The robot that does not give way, round which the route has been planned again.
    avoided: Option<String>,
}

impl TrafficGuard {
    pub fn intent(&self) -> &Intent {
        &self.intent
    }

    /// The task has changed, or the robot may be somewhere else.
    pub fn restart(&mut self) {
        *self = TrafficGuard {
            turn: std::mem::take(&mut self.turn),
            ..TrafficGuard::default()
        };
    }

    /// As `restart`, for a robot that now goes to the back of the queue.
    pub fn begin_task(&mut self) {
        self.restart();
        self.turn.end();
    }

    pub fn step(
        &mut self,
        task: &TrafficTask,
        context: &Context,
        outbox: &mut Outbox,
    ) -> TrafficVerdict {
        let now = context.state.now;
        let place = self
            .intent
            .stays_at
            .unwrap_or(context.state.position.into());
        let stays_at = task.is_staying.then_some(place);
        let is_able = context.is_fit && context.is_placed() && !task.is_fixed;
        let Some(planner) = context.map.planner().ok().filter(|_| is_able) else {
            self.restart();
            self.intent.stays_at = stays_at;
            return TrafficVerdict::CarryOn;
        };
        self.intent.stays_at = stays_at;
        if let Some(advice) = collect(&mut self.search) {
            self.take_advice(advice, task, context);
        }
        if self.next_look.is_none_or(|next| now >= next) {
            self.next_look = Some(now + LOOKING_PERIOD);
            let scene = Scene::new(planner.shared_map(), context);
            if let Some(verdict) = self.look(task, &scene, context, outbox) {
                return verdict;
            }
        }
        if self.is_blocked || self.is_yielding {
            return self.wait(now);
        }
        let waited = self.waiting_since.take().map(|since| now - since);
        let Some(manoeuvre) = &mut self.manoeuvre else {
            let must_start_afresh =
                waited.is_some_and(|time| time > LONG_WAIT || task.course.is_none());
            return if must_start_afresh {
                TrafficVerdict::Restart
            } else {
                TrafficVerdict::CarryOn
            };
        };
        let speed_limit = task.course.map_or(f64::INFINITY, Course::speed_limit);
        self.failures = match manoeuvre.step(speed_limit, context, outbox) {
            Outcome::NotYet(action) => return TrafficVerdict::Act(action),
            Outcome::Done => 0,
            Outcome::Failed => self.failures + 1,
        };
        self.manoeuvre = None;
        TrafficVerdict::Restart
    }

    fn wait(&mut self, now: Seconds) -> TrafficVerdict {
        if let Some(manoeuvre) = &mut self.manoeuvre {
            manoeuvre.excuse_delay();
        }
        let waited = now - *self.waiting_since.get_or_insert(now);
        TrafficVerdict::Act(if waited > LONG_WAIT {
            Action::KeepStation
        } else {
            Action::Hold
        })
    }

    fn take_advice(&mut self, advice: Advice, task: &TrafficTask, context: &Context) {
        self.is_yielding = matches!(advice, Advice::Wait);
        self.manoeuvre = match advice {
            Advice::CarryOn | Advice::Wait => return,
            Advice::Pass(line) => Some(Manoeuvre::straight(line, None, context)),
            Advice::Escape(escape) => Some(Manoeuvre::escape(escape, context)),
        };
        if task.course.is_none() {
            self.left_at.get_or_insert(context.state.position);
        }
        // What blocked the route need not block the manoeuvre.
        self.next_look = None;
    }

    /// Decides whether to wait, and starts a search if the robot would meet another. None leaves the tick to `step`.
    fn look(
        &mut self,
        task: &TrafficTask,
        scene: &Scene,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Option<TrafficVerdict> {
        let wish = self.wish(task, context);
        let lead = task.course.map_or(LEAD_WHEN_PARKED, |_| LEAD) + braking_room(context.limits);
        self.intent = Intent {
            gives_way: true,
            claims: Vec::from_iter(task.course.map(|_| wish.clone())),
            stays_at: self.intent.stays_at,
            queue: None,
        };
        if self.manoeuvre.is_some() {
            return self.review_manoeuvre(scene, &wish, lead, context);
        }
        let has_route = task.course.is_some();
        let is_just_ahead = |met: &Conflict| met.distance < braking_room(context.limits);
        let will_be_there = |met: &Conflict| !met.peer.is_travelling() || is_just_ahead(met);
        let robot = first(scene.robots_met(&wish.line).filter(will_be_there));
        let claims = scene.claims_met(&wish.line, wish.rank, lead);
        let claim = first(claims.filter(|met| !scene.must_queue(met, self.intent.stays_at)));
        self.is_blocked = has_route && robot.as_ref().is_some_and(is_just_ahead);
        self.is_yielding &= claim.is_some();
        self.join_queue(robot, task, scene);
        let is_queuing = self.intent.queue.is_some();
        if let Some(met) = robot.filter(|met| has_route && !met.peer.intent().gives_way)
            && !is_queuing
            && let Some(verdict) = self.meet_fixed(met.peer, task, context)
        {
            return Some(verdict);
        }
        // A robot that has given up its claim makes way for all.
        let (wish, claim) = if has_route && self.intent.claims.is_empty() {
            let parked = parked(context.state.position, None);
            match first(scene.claims_met(&parked.line, parked.rank, LEAD_WHEN_PARKED)) {
                None => (wish, None),
                claim => (parked, claim),
            }
        } else {
            (wish, claim)
        };
        let Some(conflict) = claim.or(robot.filter(|_| has_route && !is_queuing)) else {
            self.search = None;
            self.go_back(robot.is_none(), task, context);
            return None;
        };
        let is_held_up = self.is_blocked || self.is_yielding;
        let waited = self.turn.time_without_progress(context.state.now);
        if has_route && is_held_up && waited > PATIENCE {
            return Some(self.give_up(conflict.peer, PATIENCE));
        }
        self.start_search(scene, wish, conflict, lead, context, outbox);
        None
    }

    /// What the robot would fly if it were alone, with its rank.
    fn wish(&mut self, task: &TrafficTask, context: &Context) -> Claim {
        let position = context.state.position;
        let Some(course) = task.course else {
            return parked(position, self.left_at);
        };
        self.left_at = None;
        Claim {
            rank: self.turn.rank(course, task.low_charge, context),
            line: course.line_from(position, claimed_length(context.limits)),
        }
    }

    /// Claims the manoeuvre's line, and ends it if it has become useless.
    fn review_manoeuvre(
        &mut self,
        scene: &Scene,
        wish: &Claim,
        lead: f64,
        context: &Context,
    ) -> Option<TrafficVerdict> {
        let manoeuvre = self.manoeuvre.as_ref()?;
        let line = manoeuvre.line(context.state.position, claimed_length(context.limits));
        let rank = manoeuvre.escape_rank.unwrap_or(wish.rank);
        let is_just_ahead = |met: &Conflict| met.distance < braking_room(context.limits);
        let blocker = first(scene.robots_met(&line).filter(is_just_ahead));
        let stays =
            |met: Conflict| !met.peer.intent().gives_way || met.peer.rank().goes_before(rank);
        let is_useless = if manoeuvre.escape_rank.is_some() {
            let is_taken = scene.is_claimed(manoeuvre.end(), rank.min(wish.rank).inherited());
            let is_needless = scene.claims_before(wish.rank).next().is_none();
            is_taken || is_needless || blocker.is_some_and(stays)
        } else {
            let claim = first(scene.claims_met(&line, rank, lead - LEAD));
            blocker.is_some() || claim.is_some()
        };
        self.is_blocked = blocker.is_some() && !is_useless;
        if manoeuvre.escape_rank.is_none() {
            self.intent.claims.clear();
        }
        if rank != Rank::PARKED {
            self.intent.claims.push(Claim { rank, line });
        }
        let is_hopeless = self
            .waiting_since
            .is_some_and(|since| context.state.now - since > MANOEUVRE_PATIENCE);
        (is_useless || is_hopeless).then(|| {
            self.manoeuvre = None;
            self.is_blocked = false;
            self.waiting_since = None;
            TrafficVerdict::Restart
        })
    }

    /// Waits for as long as it takes, if the goal is near and another robot is staying there. `robot` is the first in the way.
    fn join_queue(&mut self, robot: Option<Conflict>, task: &TrafficTask, scene: &Scene) {
        let Some(course) = task.course else {
            return;
        };
        // A robot that is low on charge waits only for one that is being charged.
        let may_stay = |peer: &&Peer| task.low_charge.is_none() || !peer.intent().gives_way;
        let Some(occupant) = scene.occupants(course.goal()).find(may_stay) else {
            return;
        };
        let is_near =
            course.remainder().distance < QUEUING_SEPARATIONS * scene.separation(occupant);
        let is_behind_it =
            self.is_blocked && robot.is_some_and(|met| met.peer.name() == occupant.name());
        if is_near || is_behind_it {
            self.queue_behind(occupant, task);
        }
    }

    fn queue_behind(&mut self, peer: &Peer, task: &TrafficTask) {
        self.is_blocked = true;
        self.turn.excuse_delay();
        // Its claim would hold up the others for as long as it waits.
        self.intent.claims.clear();
        self.intent.queue = Some(Queue {
            behind: peer.name().to_owned(),
            low_charge: task.low_charge,
        });
    }

    /// The route leads into a robot that does not give way. The robot plans round it, or else waits.
    /// It gives up in the end, unless the other is only charging.
    fn meet_fixed(
        &mut self,
        peer: &Peer,
        task: &TrafficTask,
        context: &Context,
    ) -> Option<TrafficVerdict> {
        if self.avoided.as_deref() != Some(peer.name()) {
            self.avoided = Some(peer.name().to_owned());
            return Some(TrafficVerdict::Restart);
        }
        if !self.is_blocked {
            return None;
        }
        if peer.intent().stays_at.is_some() {
            self.queue_behind(peer, task);
            return None;
        }
        self.intent.claims.clear();
        let waited = self.turn.time_without_progress(context.state.now);
        (waited > PATIENCE_WITH_FIXED).then(|| self.give_up(peer, PATIENCE_WITH_FIXED))
    }

    fn give_up(&mut self, peer: &Peer, patience: Seconds) -> TrafficVerdict {
        self.begin_task();
        TrafficVerdict::GiveUp(ErrorCode::Blocked.because(format!(
            "the robot {} has been in the way for {patience} s",
            quoted(peer.name())
        )))
    }

    /// A robot that was hovering goes back once the other has gone by, if its place `is_free`.
    fn go_back(&mut self, is_free: bool, task: &TrafficTask, context: &Context) {
        let Some(place) = self.left_at.take() else {
            return;
        };
        let position = context.state.position;
        let is_hovering = task.movement == Movement::Stationary;
        if is_free && is_hovering && context.is_in_sight([position, place]) {
            let line = Line::new(position, [place]);
            self.manoeuvre = Some(Manoeuvre::straight(line, None, context));
        }
    }

    fn start_search(
        &mut self,
        scene: &Scene,
        wish: Claim,
        conflict: Conflict,
        lead: f64,
        context: &Context,
        outbox: &mut Outbox,
    ) {
        if self.search.is_some() {
            return;
        }
        let position = context.state.position;
        let goal = context.config.goal_at(Place::Position(position.into()));
        let Ok(route) = context.route_job(goal) else {
            return;
        };
        let search = Search {
            scene: scene.around(position, SEARCHED_CLAIMS * claimed_length(context.limits)),
            route,
            wish,
            lead,
            peer: conflict.peer.clone(),
            distance: conflict.distance,
            claim: conflict.claim.cloned(),
            is_wary: self.failures >= MOST_FAILURES,
        };
        self.search = Some(outbox.jobs.start(search.duration(), move || search.run()));
    }
}

/// The wish of a robot that is going nowhere, or only `back` to where it was.
fn parked(position: Point, back: Option<Point>) -> Claim {
    Claim {
        rank: Rank::PARKED,
        line: Line::new(position, back),
    }
}

fn claimed_length(limits: &MotionLimits) -> f64 {
    LEAST_CLAIM.max(CLAIMED_TIME * limits.speed)
}

fn braking_room(limits: &MotionLimits) -> f64 {
    limits.stopping_distance(limits.speed) + STOPPING_MARGIN
}
