//! `navigate`: one goal, from its first plan to its end.

mod goal_checker;
mod recovery;

use super::{
    context::Context,
    interface::{Behavior, Movement},
    outbox::{Event, Outbox, PlanningJob, RequestId},
    position_hold::PositionHold,
    route::{Course, Goal, GoalConfig, GoalId, Leg, Remainder, RouteJob, Routed},
    touching::{Errand, RouteToucher},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        filter::Persistence,
        geometry::{Point, Seconds, Vector, heading, unit, wrap},
    },
    control::{Headway, PathFollower, ProgressChecker, approach, hold_at},
    mapping::MapVersion,
    planner::Place,
    vehicle::{Collision, MotionLimits, Setpoint, VehicleState},
};
use goal_checker::GoalChecker;
use recovery::{Recovery, Remedy};

/// While the graph is out of reach, the robot wanders this long between plans, s.
const WANDERING_TIME: Seconds = 4.0;
/// The wanderer first holds still to learn its trim, for which up to this long is allowed, s.
const TRIMMING_TIME: Seconds = 3.0;
/// A way with less room to spare than this is tight, m.
const TIGHT: f64 = 0.02;
/// A touch that has lasted this long has not stopped the robot, s.
const OLD_TOUCH: Seconds = 1.0;
/// A back-off is done within this many robot radii of its point.
const BACKED_OFF: f64 = 0.4;
/// With `face_travel`, the robot turns only above this share of its top speed.
const TRAVELLING_SHARE: f64 = 0.2;

/// After this long with no progress, the robot settles for the whole tolerance, s.
const SETTLING_TIME: Seconds = 1.0;

/// Progress is a gain of this much, in metres or radians.
const PROGRESS: f64 = 0.01;
/// Within this distance of the goal, getting nearer to it counts as progress too, m.
const FINAL_APPROACH: f64 = 1.0;
/// The robot is stuck after this long with no progress, s, plus time to respond and to turn.
const STUCK_TIME: Seconds = 5.0;
const STUCK_RESPONSES: f64 = 4.0;
const STUCK_TURN: f64 = 4.0;

/// Whatever else happens, the goal fails after this many times as long without getting this far along a course, m.
const HOPELESS_TIMES: f64 = 5.0;
const HEADWAY: f64 = 0.05;

#[derive(Debug)]
enum Phase {
    Unplanned,
    /// For this route, or with None for the learned map to be brought up to date.
    Waiting(Option<RequestId>),
    Flying,
    /// To this point, before trying again a little to the side.
    BackingOff(Point),
    /// Off the course and back, to settle the robot's doubt.
    Touching(Errand),
    /// Back the way it came, before planning again.
    Retreating(PathFollower<()>),
    /// Since this time, because the graph is out of reach.
    Wandering(Seconds),
    /// To the final yaw, at the goal.
    Turning(GoalChecker),
    /// The goal ends on the next tick.
    Failed(Failure),
    Ended(Result<(), Failure>),
}

/// How a goal is getting on.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    pub left: Remainder,
    pub region: String,
    pub replans: u32,
}

#[derive(Debug)]
pub struct GoToGoal {
    id: GoalId,
    goal: Goal,
    config: GoalConfig,
    phase: Phase,
    is_new_phase: bool,
    /// Of this phase, and of the whole goal.
    progress: ProgressChecker,
    headway: Headway,
    recovery: Recovery,
    toucher: RouteToucher,
    /// How long it has been touching something on its course.
    touching: Persistence,
    hold: PositionHold,
    course: Option<Course>,
    /// The version of the closures that the course was last checked against.
    checked: Option<MapVersion>,
    /// Whether the learned map has been asked to catch up. Once is enough.
    has_refreshed_map: bool,
    routes_flown: u32,
    /// How long the first route takes at its speed limits.
    planned_time: Seconds,
    /// The goal's own clock, which stands still while the robot may not move.
    clock: Seconds,
    yaw: Option<f64>,
}

impl GoToGoal {
    /// `hold` is where the robot waits for its first route.
    pub fn new(id: GoalId, goal: Goal, config: GoalConfig, hold: PositionHold) -> GoToGoal {
        GoToGoal {
            id,
            goal,
            config,
            phase: Phase::Unplanned,
            is_new_phase: true,
            progress: ProgressChecker::default(),
            headway: Headway::default(),
            recovery: Recovery::new(config),
            toucher: RouteToucher::default(),
            touching: Persistence::default(),
            hold,
            course: None,
            checked: None,
            has_refreshed_map: false,
            routes_flown: 0,
            planned_time: 0.0,
            clock: 0.0,
            yaw: None,
        }
    }

    /// A flight that is one part of a larger task, and has no id of its own.
    pub fn part(goal: Goal, context: &Context) -> GoToGoal {
        GoToGoal::new(
            GoalId::default(),
            goal,
            *context.goal_config,
            PositionHold::default(),
        )
    }

    /// One tick of such a flight. Once it has ended, it holds the robot where it is.
    pub fn step_part(&mut self, context: &mut Context) -> Setpoint {
        let was_flying = self.outcome().is_none();
        let setpoint = self.step(context);
        if let Some(outcome) = self.outcome().filter(|_| was_flying) {
            context.outbox.report(Event::Route(Vec::new()));
            if outcome.is_ok() && self.routes_flown == 1 {
                context.homing.note_flight(self.planned_time, self.clock);
            }
        }
        setpoint
    }

    /// Where it is flying to. A named place has a position only once there is a route.
    pub fn destination(&self) -> Option<Point> {
        match self.goal.place {
            Place::Position(position) => Some(position.into()),
            Place::Name(_) => self.course.as_ref().map(Course::goal),
        }
    }

    /// The point of its course that is this far on.
    pub fn point_ahead(&self, distance: f64) -> Option<Point> {
        Some(self.course.as_ref()?.follower().point_ahead(distance))
    }

    /// None until the goal has ended.
    pub fn outcome(&self) -> Option<Result<(), Failure>> {
        match &self.phase {
            Phase::Ended(outcome) => Some(outcome.clone()),
            _ => None,
        }
    }

    pub fn ending(&self, outcome: Result<(), Failure>) -> Event {
        Event::GoalEnded {
            id: self.id,
            outcome,
            replans: self.replans(),
        }
    }

    /// None until there is a route.
    pub fn feedback(&self, limits: &MotionLimits) -> Option<Feedback> {
        let course = self.course.as_ref()?;
        Some(Feedback {
            left: course.remainder(limits.speed),
            region: course.region().to_owned(),
            replans: self.replans(),
        })
    }

    /// A course means nothing on another map. Returns it, since it holds the old map.
    pub fn change_map(&mut self) -> Option<Course> {
        self.plan_again();
        self.course.take()
    }

    /// A goal that took its tolerance from the parameters takes the new one.
    pub fn reconfigure(&mut self, config: GoalConfig) {
        if self.goal.tolerance == self.config.tolerance {
            self.goal.tolerance = config.tolerance;
        }
        self.config = config;
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        matches!(self.phase, Phase::Waiting(awaited) if awaited == Some(request))
    }

    pub fn take_route(&mut self, routed: Routed, limits: &MotionLimits, outbox: &mut Outbox) {
        match routed {
            Ok((course, line)) => {
                if self.routes_flown == 0 {
                    self.planned_time = course.remainder(limits.speed).time;
                }
                self.course = Some(course);
                // Something may have been closed while this was being planned.
                self.checked = None;
                self.routes_flown += 1;
                self.recovery.begin_course();
                self.headway.begin_course();
                outbox.report(Event::Route(line));
                self.enter(Phase::Flying);
            }
            Err(error) => {
                let remedy = self.recovery.no_journey(self.clock, error);
                self.apply(remedy, limits);
            }
        }
    }

    pub fn replans(&self) -> u32 {
        self.routes_flown.saturating_sub(1)
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.is_new_phase = true;
        self.progress = ProgressChecker::default();
    }

    fn fail(&mut self, failure: Failure) {
        self.enter(Phase::Failed(self.recovery.explain(failure)));
    }

    fn plan_again(&mut self) {
        if !matches!(self.phase, Phase::Failed(_)) {
            self.enter(Phase::Unplanned);
        }
    }

    fn plan(&mut self, context: &mut Context) {
        // The robot may have left the learned map since that was made. A newer one starts the goal over.
        let may_be_stale = !self.has_refreshed_map || context.mapper.has_new_marks();
        let waits_for_map = may_be_stale && context.mapper.refresh(context.state.now);
        self.has_refreshed_map = true;
        if waits_for_map {
            return self.enter(Phase::Waiting(None));
        }
        if let Place::Position(position) = self.goal.place {
            let checker = self.checker(position.into(), context.limits);
            if checker.has_arrived(context.state, true) && checker.check_doubt(context).is_ok() {
                return self.enter(Phase::Turning(checker));
            }
        }
        let job = match context.route_job(self.goal.clone()) {
            Ok(job) => RouteJob {
                barriers: self.recovery.barriers().to_vec(),
                ..job
            },
            Err(failure) => return self.fail(failure),
        };
        context.wanderer.restart();
        let request = context.outbox.request(PlanningJob::Route(Box::new(job)));
        self.enter(Phase::Waiting(Some(request)));
    }

    /// After a change of closures. Closed ahead: plan again. Underfoot: back out. Behind: carry on.
    fn check_course(&mut self, context: &Context) {
        let version = Some(context.map.version());
        if self.checked == version || !matches!(self.phase, Phase::Flying | Phase::BackingOff(_)) {
            return;
        }
        self.checked = version;
        let (Some(course), Ok(planner)) = (&self.course, context.map.planner()) else {
            return;
        };
        let options = &self.goal.options;
        if let Leg::On(edge) = course.leg()
            && !planner.allows(&[edge.behind, edge.ahead], options)
            && planner.allows(&[edge.behind; 2], options)
        {
            self.apply(Remedy::retreat(course, edge), context.limits);
        } else if !course.is_open(planner, options) {
            self.enter(Phase::Unplanned);
        }
    }

    fn apply(&mut self, remedy: Remedy, limits: &MotionLimits) {
        match remedy {
            Remedy::BackOff(point) => self.enter(Phase::BackingOff(point)),
            Remedy::Wander => self.enter(Phase::Wandering(self.clock)),
            Remedy::GiveUp(failure) => self.fail(failure),
            Remedy::PlanAgain => self.enter(Phase::Unplanned),
            Remedy::Retreat(points) => {
                let Some(course) = &self.course else { return };
                let follower =
                    PathFollower::new(course.follower().here(), self.config.corner_cut, limits);
                self.enter(Phase::Retreating(follower.through(points)));
            }
        }
    }

    fn checker(&self, point: Point, limits: &MotionLimits) -> GoalChecker {
        GoalChecker {
            point,
            tolerance: self.goal.tolerance,
            ignores_height: self.config.ignores_height && !limits.can_climb,
        }
    }

    /// Retries and new plans each look like a fresh start, so this outlasts them all.
    fn check_headway(&mut self, context: &Context) {
        // The other phases have bounds of their own, or wait for a job.
        if matches!(
            self.phase,
            Phase::Unplanned | Phase::Flying | Phase::BackingOff(_)
        ) {
            let waited = self.headway.wait(context.dt);
            if waited > HOPELESS_TIMES * patience(context.limits) {
                self.fail(
                    ErrorCode::Blocked
                        .because(format!("the robot has made no headway for {waited:.0} s")),
                );
            }
        }
    }

    /// Notes `distance`, and says whether it has not fallen for longer than any turn or slow link explains.
    fn is_stuck(&mut self, distance: f64, limits: &MotionLimits) -> bool {
        self.progress.update(self.clock, distance, PROGRESS) > patience(limits)
    }

    /// None while the robot is to hold still.
    fn advance(&mut self, context: &mut Context) -> Option<Setpoint> {
        let Context { state, limits, .. } = *context;
        let wandering_time = WANDERING_TIME + context.wanderer.trim_timeout().min(TRIMMING_TIME);
        match self.phase {
            Phase::Waiting(None) if !context.mapper.is_busy() => {
                self.plan(context);
                None
            }
            Phase::Waiting(_) | Phase::Ended(_) => None,
            Phase::Failed(ref failure) => {
                self.phase = Phase::Ended(Err(failure.clone()));
                self.hold.release();
                None
            }
            Phase::Wandering(since) if self.clock - since < wandering_time => {
                Some(context.wander())
            }
            Phase::Unplanned | Phase::Wandering(_) => {
                self.plan(context);
                None
            }
            Phase::Flying => Some(self.fly(context)),
            Phase::Touching(ref mut errand) => match errand.step(state, limits) {
                Some(setpoint) => Some(self.on_course(setpoint, state, limits)),
                None => {
                    self.enter(Phase::Flying);
                    Some(self.fly(context))
                }
            },
            Phase::BackingOff(target) => Some(self.back_off(target, state, limits)),
            Phase::Retreating(ref mut way_back) => {
                let setpoint = Setpoint {
                    may_reverse: true,
                    ..way_back.step(state, limits)
                };
                let is_back = (way_back.end() - state.position).norm() < self.config.tolerance;
                let progress = way_back.progress();
                if is_back
                    || self.new_collision(state).is_some()
                    || self.is_stuck(-progress, limits)
                {
                    self.enter(Phase::Unplanned);
                }
                Some(self.on_course(setpoint, state, limits))
            }
            Phase::Turning(checker) => self.turn(checker, context),
        }
    }

    /// A collision on a phase's first tick belongs to the phase before.
    fn new_collision(&self, state: &VehicleState) -> Option<Collision> {
        state.collision.filter(|_| !self.is_new_phase)
    }

    fn fly(&mut self, context: &mut Context) -> Setpoint {
        let Context { state, limits, .. } = *context;
        let Some(course) = &mut self.course else {
            return Setpoint::default();
        };
        let setpoint = course.step(state, limits);
        if let Some(errand) = self.toucher.errand(course, self.goal.tolerance, context) {
            self.enter(Phase::Touching(errand));
            return Setpoint::default();
        }
        let flown = course.follower().progress();
        let goal = course.goal();
        self.headway.update(flown, HEADWAY);
        if course.leg() != Leg::Joining {
            self.recovery.note_on_graph();
        }
        // On a way that only just fits, as a learned one does, touching is no news. Being stopped is.
        let is_tight = course.narrowest(limits.radius) < limits.radius + TIGHT;
        let is_old_touch = self.touching.update(!state.touches.is_empty(), context.dt) > OLD_TOUCH;
        let checker = self.checker(goal, limits);
        if let Err(failure) = checker.check_height(state.position, limits) {
            self.fail(failure);
            return Setpoint::default();
        }
        let is_nearest =
            flown == 0.0 || self.progress.time_without_progress(self.clock) > SETTLING_TIME;
        if checker.has_arrived(state, is_nearest) {
            self.enter(Phase::Turning(checker));
            return Setpoint::default();
        }
        let to_goal = checker.distance(state.position).min(FINAL_APPROACH);
        let forward = unit(setpoint.velocity).unwrap_or_else(Vector::x);
        let is_stuck = self.is_stuck(to_goal - flown, limits);
        let collision = self
            .new_collision(state)
            .filter(|collision| collision.is_stall || !(is_tight || is_old_touch));
        let obstacle = collision
            .map(|collision| collision.direction)
            .or(is_stuck.then_some(forward));
        let (Some(toward), Some(course)) = (obstacle, &mut self.course) else {
            return self.on_course(setpoint, state, limits);
        };
        let remedy = if self
            .recovery
            .is_first_meeting(state.position, limits.radius)
            && self.toucher.insist(context)
        {
            Remedy::back_off(course, limits.radius)
        } else {
            self.recovery
                .collided(toward, forward, course, self.clock, context)
        };
        self.apply(remedy, limits);
        Setpoint::default()
    }

    fn back_off(&mut self, target: Point, state: &VehicleState, limits: &MotionLimits) -> Setpoint {
        let distance = (target - state.position).norm();
        if distance < BACKED_OFF * limits.radius
            || state.collision.is_some()
            || self.is_stuck(distance, limits)
        {
            self.enter(Phase::Flying);
            return Setpoint::default();
        }
        self.on_course(approach(state, target, limits), state, limits)
    }

    /// None once the goal is reached.
    fn turn(&mut self, checker: GoalChecker, context: &Context) -> Option<Setpoint> {
        let Context { state, limits, .. } = *context;
        let wanted = self
            .goal
            .final_yaw
            .filter(|_| limits.can_turn)
            .unwrap_or(state.yaw);
        let error = wrap(wanted - state.yaw).abs();
        // A robot that has docked by touch is not to go on pushing.
        let is_docked = !state.touches.is_empty() && checker.is_inside(state);
        let point = if is_docked {
            state.position
        } else {
            checker.point
        };
        if error < self.config.yaw_tolerance && checker.is_inside(state) {
            self.phase = Phase::Ended(checker.check_doubt(context));
            self.hold = PositionHold::at(point, context);
            return None;
        }
        if self.is_stuck(error + checker.distance(state.position), limits) {
            let task = if self.goal.final_yaw.is_some() {
                "turn to the final yaw"
            } else {
                "stay"
            };
            self.fail(
                ErrorCode::Blocked.because(format!("the robot could not {task} at the goal")),
            );
        }
        let insists_on_yaw = self.goal.final_yaw.is_some() && checker.is_inside(state);
        Some(Setpoint {
            insists_on_yaw,
            ..hold_at(state, point, wanted, limits)
        })
    }

    /// `setpoint` with the yaw to hold, and within the speed limit underfoot.
    fn on_course(
        &mut self,
        setpoint: Setpoint,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Setpoint {
        let yaw = self.yaw;
        let is_travelling = !setpoint.may_reverse
            && setpoint.velocity.xy().norm() > TRAVELLING_SHARE * limits.speed;
        if !limits.can_strafe {
            self.yaw = Some(state.yaw);
        } else if self.config.faces_travel && is_travelling {
            self.yaw = Some(heading(setpoint.velocity));
        }
        // Going back, it is still on the link whose limit held on the way out.
        let speed_limit = self
            .course
            .as_ref()
            .map_or(f64::INFINITY, Course::speed_limit);
        Setpoint {
            velocity: setpoint.velocity.cap_magnitude(speed_limit),
            yaw,
            is_new_leg: std::mem::take(&mut self.is_new_phase) || setpoint.is_new_leg,
            ..setpoint
        }
    }
}

impl Behavior for GoToGoal {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        self.check_course(context);
        self.clock += context.dt;
        self.yaw.get_or_insert(context.state.yaw);
        if let Some(timeout) = self.goal.timeout.filter(|&timeout| self.clock > timeout) {
            self.fail(
                ErrorCode::Timeout.because(format!("the goal was not reached within {timeout} s")),
            );
        }
        self.check_headway(context);
        let Some(setpoint) = self.advance(context) else {
            return self.hold.step(context);
        };
        self.hold.release();
        setpoint
    }

    fn movement(&self) -> Movement {
        Movement::Routed
    }

    fn restart(&mut self) {
        self.hold.release();
        self.plan_again();
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}

/// The longest that a turn or a slow link can hold the robot up.
fn patience(limits: &MotionLimits) -> Seconds {
    STUCK_TIME + STUCK_RESPONSES * limits.response_time + STUCK_TURN / limits.yaw_rate
}
