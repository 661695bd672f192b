//! The flight to one goal, from its first plan to its end.

use super::{
    doors::{Doors, passing},
    goal_checker::GoalChecker,
    recovery::{Recovery, Remedy, doubt},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        filter::Persistence,
        geometry::{Point, Seconds, Vector, heading, unit, wrap},
        job::Pending,
    },
    behavior::{
        context::Context,
        interface::{Action, RouteInFlight},
        outbox::{Event, FlightTime, Outbox},
        route::{Course, Goal, Leg, RouteJob, Routed},
        threading::{Threaded, Threading},
        touching::TouchScheduler,
    },
    control::{Headway, PathFollower, ProgressChecker, approach},
    mapping::{MapUpdate, MapVersion},
    planner::Place,
    vehicle::{Collision, MotionLimits, Setpoint, VehicleState},
};

/// While the graph is out of reach, the robot wanders this long between plans, s.
const WANDERING_TIME: Seconds = 4.0;
/// The wanderer first holds still to learn its trim, for which up to this long is allowed, s.
const TRIMMING_TIME: Seconds = 3.0;
/// A touch that has lasted this long has not stopped the robot, s.
const OLD_TOUCH: Seconds = 1.0;
/// The robot slides on past what it meets at under this cosine, as on the frame of a door.
const GLANCING: f64 = 0.7;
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
    /// For the learned map to be brought up to date, or for new fences to be put on it.
    AwaitingMap,
    AwaitingRoute(Pending<Routed>),
    Flying,
    /// To this point, before trying again a little to the side.
    BackingOff(Point),
    /// Off the course and back, to settle the robot's position.
    Touching,
    /// Through an opening, by feel.
    Threading(Box<Threading>),
    /// Back the way it came, before planning again.
    Retreating(PathFollower<()>),
    /// Since this time, because the graph is out of reach.
    Wandering(Seconds),
    /// To the final yaw, at the goal.
    Turning(GoalChecker),
    Ended(Result<(), Failure>),
}

#[derive(Debug)]
pub struct Flight {
    goal: Goal,
    /// The parameters' tolerance on the last tick. A goal that has it follows it when it is changed.
    usual_tolerance: Option<f64>,
    phase: Phase,
    is_new_phase: bool,
    /// Of this phase, and of the whole goal.
    progress: ProgressChecker,
    headway: Headway,
    recovery: Recovery,
    touches: TouchScheduler,
    /// How long it has been touching something on its course.
    touching: Persistence,
    course: Option<Course>,
    doors: Doors,
    /// The map that it was planned on, and the version of the closures that it was last checked against.
    revision: u64,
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

impl Flight {
    pub fn new(goal: Goal) -> Flight {
        Flight {
            goal,
            usual_tolerance: None,
            phase: Phase::Unplanned,
            is_new_phase: true,
            progress: ProgressChecker::default(),
            headway: Headway::default(),
            recovery: Recovery::default(),
            touches: TouchScheduler::default(),
            touching: Persistence::default(),
            course: None,
            doors: Doors::default(),
            revision: 0,
            checked: None,
            has_refreshed_map: false,
            routes_flown: 0,
            planned_time: 0.0,
            clock: 0.0,
            yaw: None,
        }
    }

    /// It wanders for at least this long in search of the graph, whatever the parameters say.
    pub fn wandering_for(mut self, time: Seconds) -> Flight {
        self.recovery.least_wander_time = time;
        self
    }

    pub fn place(&self) -> &Place {
        &self.goal.place
    }

    /// Where it is flying to. A named place has a position only once there is a route.
    pub fn destination(&self) -> Option<Point> {
        match self.goal.place {
            Place::Position(position) => Some(position.into()),
            Place::Name(_) => self.course.as_ref().map(Course::goal),
        }
    }

    pub fn route(&self) -> Option<RouteInFlight<'_>> {
        Some(RouteInFlight {
            course: self.course.as_ref()?,
            replans: self.replans(),
        })
    }

    pub fn replans(&self) -> u32 {
        self.routes_flown.saturating_sub(1)
    }

    /// By name.
    pub fn ways_found_shut(&self) -> &[String] {
        self.recovery.ways_found_shut()
    }

    /// The robot may be somewhere else on the next tick.
    pub fn restart(&mut self) {
        if !matches!(self.phase, Phase::Ended(Err(_))) {
            self.enter(Phase::Unplanned);
        }
    }

    /// It is not to be stepped again once it has given [`Action::End`].
    pub fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        self.follow_tolerance(context.config.goal.tolerance);
        self.take_route(context, outbox);
        self.check_course(context);
        self.clock += context.dt;
        self.yaw.get_or_insert(context.state.yaw);
        if let Some(timeout) = self.goal.timeout.filter(|&timeout| self.clock > timeout) {
            self.fail(
                ErrorCode::Timeout.because(format!("the goal was not reached within {timeout} s")),
            );
        }
        if let Some(failure) = context.obstruction {
            self.fail(failure.clone());
        }
        self.check_headway(context);
        let action = self.advance(context, outbox);
        let Phase::Ended(outcome) = &self.phase else {
            return action;
        };
        outbox.report(Event::Route(Vec::new()));
        if outcome.is_ok() && self.routes_flown == 1 {
            outbox.flight_times.push(FlightTime {
                planned: self.planned_time,
                flown: self.clock,
            });
        }
        Action::End(outcome.clone())
    }

    fn follow_tolerance(&mut self, usual: f64) {
        if self.usual_tolerance.replace(usual) == Some(self.goal.tolerance) {
            self.goal.tolerance = usual;
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.is_new_phase = true;
        self.progress = ProgressChecker::default();
        if !matches!(self.phase, Phase::Touching) {
            self.touches.cancel();
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.enter(Phase::Ended(Err(self.recovery.explain(failure))));
    }

    fn plan(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        // The robot may have left the learned map since that was made.
        let may_be_stale =
            !std::mem::replace(&mut self.has_refreshed_map, true) || context.map.has_new_marks();
        let needs_refresh = may_be_stale && context.map.is_stale();
        if needs_refresh {
            outbox.update_map(MapUpdate::Refresh);
        }
        if needs_refresh || context.map.is_changing() || outbox.will_reopen_links() {
            self.enter(Phase::AwaitingMap);
            return Action::Hold;
        }
        if let Place::Position(position) = self.goal.place {
            let checker = self.checker(position.into(), context);
            if checker.has_arrived(context.state, true)
                && context.check_claim(checker.tolerance).is_ok()
            {
                return self.arrive(checker, context.state);
            }
        }
        match context.route_job(self.goal.clone()) {
            Ok(job) => {
                let barriers = self.recovery.barriers().to_vec();
                self.enter(Phase::AwaitingRoute(
                    outbox.plan_route(RouteJob { barriers, ..job }),
                ));
            }
            Err(failure) => self.fail(failure),
        }
        Action::Hold
    }

    fn take_route(&mut self, context: &Context, outbox: &mut Outbox) {
        let revision = context.map.revision();
        if std::mem::replace(&mut self.revision, revision) != revision {
            // A course means nothing on another map, and may be all that holds the old one.
            outbox.jobs.discard(self.course.take());
            return self.restart();
        }
        let Phase::AwaitingRoute(pending) = &self.phase else {
            return;
        };
        match pending.take() {
            None => {}
            Some(Ok((course, _))) => {
                if self.routes_flown == 0 {
                    self.planned_time = course.remainder().time;
                }
                self.course = Some(course);
                self.doors = Doors::default();
                // Something may have been closed while this was being planned.
                self.checked = None;
                self.routes_flown += 1;
                self.recovery.begin_course();
                self.headway.begin_course();
                self.enter(Phase::Flying);
            }
            Some(Err(error)) => {
                let remedy = self.recovery.no_journey(self.clock, error, context, outbox);
                self.apply(remedy, context);
            }
        }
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
            self.apply(Remedy::retreat(course, edge), context);
        } else if !course.is_open(planner, options) {
            self.enter(Phase::Unplanned);
        }
    }

    fn apply(&mut self, remedy: Remedy, context: &Context) {
        match remedy {
            Remedy::BackOff(point) => self.enter(Phase::BackingOff(point)),
            Remedy::Wander => self.enter(Phase::Wandering(self.clock)),
            Remedy::GiveUp(failure) => self.fail(failure),
            Remedy::PlanAgain => self.enter(Phase::Unplanned),
            Remedy::Retreat(points) => {
                let Some(course) = &self.course else { return };
                let follower = PathFollower::new(
                    course.follower().here(),
                    context.config.goal.corner_cut,
                    context.limits,
                );
                self.enter(Phase::Retreating(follower.through(points)));
            }
        }
    }

    fn checker(&self, point: Point, context: &Context) -> GoalChecker {
        GoalChecker {
            point,
            tolerance: self.goal.tolerance,
            ignores_height: context.config.goal.ignores_height && !context.limits.can_climb,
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

    fn advance(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let Context { state, limits, .. } = *context;
        let wandering_time = WANDERING_TIME + context.config.wander.trim_timeout.min(TRIMMING_TIME);
        match self.phase {
            Phase::AwaitingRoute(_) | Phase::Ended(_) => Action::Hold,
            Phase::Wandering(since) if self.clock - since < wandering_time => Action::Wander,
            Phase::Unplanned | Phase::AwaitingMap | Phase::Wandering(_) => {
                self.plan(context, outbox)
            }
            Phase::Flying => self.fly(context, outbox),
            Phase::Touching => self.touch(context, outbox),
            Phase::Threading(_) => self.thread(context, outbox),
            Phase::BackingOff(target) => self.back_off(target, context),
            Phase::Retreating(ref mut way_back) => {
                let setpoint = Setpoint {
                    may_reverse: true,
                    ..way_back.step(state, limits)
                };
                let is_back =
                    (way_back.end() - state.position).norm() < context.config.goal.tolerance;
                let progress = way_back.progress();
                if is_back
                    || self.new_collision(state).is_some()
                    || self.is_stuck(-progress, limits)
                {
                    self.enter(Phase::Unplanned);
                }
                self.on_course(setpoint, context)
            }
            Phase::Turning(checker) => self.turn(checker, context),
        }
    }

    /// A collision on a phase's first tick belongs to the phase before.
    fn new_collision(&self, state: &VehicleState) -> Option<Collision> {
        state.collision.filter(|_| !self.is_new_phase)
    }

    fn touch(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        if let Some(course) = &mut self.course {
            self.touches
                .consider_on_route(course, self.goal.tolerance, context);
        }
        match self.touches.step(context) {
            Some(setpoint) => self.on_course(setpoint, context),
            None => {
                self.enter(Phase::Flying);
                self.fly(context, outbox)
            }
        }
    }

    fn fly(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let Context { state, limits, .. } = *context;
        let coasting = Action::Fly(Setpoint::default());
        let Some(course) = &mut self.course else {
            return coasting;
        };
        let setpoint = course.step(state, limits);
        if self
            .touches
            .consider_on_route(course, self.goal.tolerance, context)
        {
            self.enter(Phase::Touching);
            return self.on_course(setpoint, context);
        }
        if let Some(threading) = self.doors.at_narrow_pipe(course, context) {
            self.enter(Phase::Threading(Box::new(threading)));
            return self.thread(context, outbox);
        }
        let flown = course.follower().progress();
        let goal = course.goal();
        self.headway.update(flown, HEADWAY);
        if course.leg() != Leg::Joining {
            self.recovery.note_on_graph();
        }
        // On a way that only just fits, as a learned one does, touching is no news. Being stopped is.
        let is_tight = course.is_tight(course.narrowest(limits.radius));
        let is_old_touch = self.touching.update(!state.touches.is_empty(), context.dt) > OLD_TOUCH;

        let checker = self.checker(goal, context);
        if let Err(failure) = checker.check_height(state.position, limits) {
            self.fail(failure);
            return coasting;
        }
        let is_nearest =
            flown == 0.0 || self.progress.time_without_progress(self.clock) > SETTLING_TIME;
        if checker.has_arrived(state, is_nearest) {
            return self.arrive(checker, state);
        }

        let to_goal = checker.distance(state.position).min(FINAL_APPROACH);
        let forward = unit(setpoint.velocity).unwrap_or_else(Vector::x);
        let is_stuck = self.is_stuck(to_goal - flown, limits);
        let is_stopping = |collision: &Collision| {
            let is_glancing = collision.direction.dot(&forward) < GLANCING;
            collision.is_stall || !(is_tight || is_old_touch || is_glancing)
        };
        let collision = self.new_collision(state).filter(is_stopping);
        let obstacle = collision
            .map(|collision| collision.direction)
            .or(is_stuck.then_some(forward));
        if obstacle.is_some_and(|toward| context.may_be_robot(toward)) {
            self.progress = ProgressChecker::default();
            return self.on_course(setpoint, context);
        }
        let (Some(toward), Some(course)) = (obstacle, &mut self.course) else {
            return self.on_course(setpoint, context);
        };
        // No door is called shut until the robot has felt the place where it must be.
        // A learned course may turn just beyond an opening, and a retry would follow it along the wrong side of the wall.
        if (course.is_learned() || self.recovery.has_retried(context))
            && let Some(threading) = self.doors.when_stopped(toward, course, context)
        {
            self.enter(Phase::Threading(Box::new(threading)));
            return coasting;
        }
        let remedy = if self.recovery.should_check_position(context) && self.touches.insist(context)
        {
            Remedy::back_off(course, limits.radius)
        } else {
            self.recovery
                .collided(toward, forward, course, self.clock, context, outbox)
        };
        self.apply(remedy, context);
        coasting
    }

    fn thread(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let (Phase::Threading(threading), Some(course)) = (&mut self.phase, &mut self.course)
        else {
            return Action::Hold;
        };
        match threading.step(context) {
            Threaded::NotYet(setpoint) => {
                self.yaw = setpoint.yaw;
                let action = self.on_course(setpoint, context);
                // It keeps to that yaw, even if it would otherwise face its travel.
                self.yaw = setpoint.yaw;
                return action;
            }
            Threaded::Through(fixes) => {
                outbox.fixes.extend(fixes);
                let doorway = threading.doorway();
                let abreast = passing(course, doorway, doorway.depth(context.state.position));
                let flown = abreast.or_else(|| passing(course, doorway, 0.0));
                course.skip(flown.unwrap_or_default());
                self.enter(Phase::Flying);
            }
            Threaded::Shut if context.may_be_robot(threading.doorway().through) => {
                let back = Remedy::Retreat(vec![threading.front(context.limits)]);
                self.apply(back, context);
            }
            // A learned door may face another way than the map has it, but the robot has flown the course itself.
            Threaded::Shut if course.is_learned() && !self.recovery.has_been_stopped() => {
                self.enter(Phase::Flying);
            }
            Threaded::Shut => {
                let back = Remedy::Retreat(vec![threading.front(context.limits)]);
                let close = |way| self.recovery.close(way, course, context, outbox);
                let remedy = match doubt(threading.deviation(), context) {
                    Some(failure) => Remedy::GiveUp(failure),
                    None => self.doors.way().and_then(close).unwrap_or(back),
                };
                self.apply(remedy, context);
            }
        }
        Action::Fly(Setpoint::default())
    }

    fn back_off(&mut self, target: Point, context: &Context) -> Action {
        let Context { state, limits, .. } = *context;
        let distance = (target - state.position).norm();
        if distance < BACKED_OFF * limits.radius
            || state.collision.is_some()
            || self.is_stuck(distance, limits)
        {
            self.enter(Phase::Flying);
            return Action::Fly(Setpoint::default());
        }
        self.on_course(approach(state, target, limits), context)
    }

    fn arrive(&mut self, checker: GoalChecker, state: &VehicleState) -> Action {
        self.enter(Phase::Turning(checker));
        Action::HoldAt {
            position: checker.resting_place(state),
            yaw: None,
        }
    }

    fn turn(&mut self, checker: GoalChecker, context: &Context) -> Action {
        let Context { state, limits, .. } = *context;
        let yaw = self.goal.final_yaw.filter(|_| limits.can_turn);
        let error = yaw.map_or(0.0, |yaw| wrap(yaw - state.yaw).abs());
        let is_inside = checker.is_inside(state);
        if is_inside && error < context.config.goal.yaw_tolerance {
            let of_pose = context.check_claim(checker.tolerance);
            let of_mark = || context.check_mark(checker.point, checker.tolerance);
            self.phase = Phase::Ended(of_pose.and_then(|()| of_mark()));
        } else if self.is_stuck(error + checker.distance(state.position), limits) {
            let task = if yaw.is_some() {
                "turn to the final yaw"
            } else {
                "stay"
            };
            self.fail(
                ErrorCode::Blocked.because(format!("the robot could not {task} at the goal")),
            );
        }
        Action::HoldAt {
            position: checker.resting_place(state),
            // A vehicle that cannot move sideways must first get back inside.
            yaw: yaw.filter(|_| is_inside || limits.can_strafe),
        }
    }

    /// `setpoint` with the yaw to hold, and within the speed limit underfoot.
    fn on_course(&mut self, setpoint: Setpoint, context: &Context) -> Action {
        let Context { state, limits, .. } = *context;
        let yaw = self.yaw;
        let is_travelling = !setpoint.may_reverse
            && setpoint.velocity.xy().norm() > TRAVELLING_SHARE * limits.speed;
        if !limits.can_strafe {
            self.yaw = Some(state.yaw);
        } else if context.config.goal.faces_travel && is_travelling {
            self.yaw = Some(heading(setpoint.velocity));
        }
        // Going back, it is still on the link whose limit held on the way out.
        let speed_limit = self
            .course
            .as_ref()
            .map_or(f64::INFINITY, Course::speed_limit);
        Action::Fly(Setpoint {
            velocity: setpoint.velocity.cap_magnitude(speed_limit),
            yaw,
            is_new_leg: std::mem::take(&mut self.is_new_phase) || setpoint.is_new_leg,
            ..setpoint
        })
    }
}

/// The longest that a turn or a slow link can hold the robot up.
fn patience(limits: &MotionLimits) -> Seconds {
    STUCK_TIME + STUCK_RESPONSES * limits.response_time + STUCK_TURN / limits.yaw_rate
}
