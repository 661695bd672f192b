//! Composes the parts below it, once a tick. [`Navigator::tick`] shows how a touch becomes a command.

mod config;
mod job;
mod status;
mod touch_sense;

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Pose, Seconds, is_sane, yaw_of},
        spelling::quoted,
    },
    behavior::{
        Activity, Context, Event, Explorer, Feedback, GoToGoal, Goal, GoalId, Hover, Idle, Mode,
        Movement, Outbox, Wanderer,
    },
    contact::Contact,
    control::{Command, ControlInput, Controller, FenceSource, forbidden_boxes},
    localization::Localizer,
    map::Map,
    mapping::{MapState, Mapper, TouchMap},
    planner::{Closure, Place, Planner},
    vehicle::{EnableSwitch, Fault, Odometry, OdometrySample, VehicleState},
};
pub use config::Config;
pub use job::{Done, Job};
use job::{MapSnapshot, Product, Work};
pub(crate) use status::Status;
use std::sync::Arc;
use touch_sense::TouchSense;

/// Flies one vehicle: measurements go in, and velocity commands come out.
///
/// It does no I/O and reads no clock. Give it measurements with the `handle_*` methods, call
/// [`tick`](Navigator::tick) `rate` times a second, and after each tick run its jobs and collect its
/// events. Times are seconds on any clock of yours. One that is earlier than the last counts as the last.
///
/// `examples/toy_vehicle.rs` is a whole program.
#[derive(Debug)]
pub struct Navigator {
    config: Arc<Config>,
    now: Seconds,
    last_tick: Option<Seconds>,
    enable: EnableSwitch,
    touch: TouchSense,
    localizer: Localizer,
    mapper: Mapper,
    map: MapState,
    activity: Activity,
    wanderer: Wanderer,
    explorer: Explorer,
    last_goal: GoalId,
    controller: Controller,
    outbox: Outbox,
}

/// Measurements, and the tick.
impl Navigator {
    /// A navigator with no map, in the mode that the parameter `mode` names.
    pub fn new(config: Config) -> Navigator {
        Navigator {
            now: f64::MIN,
            last_tick: None,
            enable: EnableSwitch::new(config.enable_timeout),
            touch: TouchSense::new(config.contact),
            localizer: Localizer::new(config.odometry, config.map_from_odom),
            mapper: Mapper::new(config.mapping.clone()),
            map: MapState::default(),
            activity: config.initial_mode.start().unwrap_or(Activity::Idle(Idle)),
            wanderer: Wanderer::new(config.wander),
            explorer: Explorer::default(),
            last_goal: GoalId::default(),
            controller: Controller::new(config.control.clone(), config.limits),
            outbox: Outbox::default(),
            config: Arc::new(config),
        }
    }

    /// Takes odometry that arrived at `now`. A bad message stops the robot, and [`fault`](Navigator::fault) says why.
    pub fn handle_odometry(&mut self, now: f64, odometry: &Odometry) {
        self.advance_to(now);
        if let Some(jump) = self
            .localizer
            .update(self.now, odometry, &self.config.limits)
        {
            if self.mapper.has_begun() {
                self.localizer.lose_place();
            }
            self.halt(ErrorCode::OdometryJump.because(jump.to_string()));
        }
    }

    /// Takes a touch sensor's reading. Give it after the odometry of the same moment.
    pub fn handle_contact(&mut self, now: f64, contact: &Contact) {
        self.advance_to(now);
        self.touch.add(self.now, contact, &self.localizer);
    }

    /// Takes the pilot's switch. Once this has been called, the robot flies only while it is called with true.
    pub fn handle_enable(&mut self, now: f64, is_enabled: bool) {
        self.advance_to(now);
        self.enable.hear(self.now, is_enabled);
    }

    /// The command to send now. In `idle` there is one zero, and then none.
    pub fn tick(&mut self, now: f64) -> Option<Command> {
        self.advance_to(now);
        let last_tick = self.last_tick.replace(self.now).unwrap_or(self.now);
        let dt = (self.now - last_tick).min(self.config.odometry.timeout);
        self.map.expire(self.now);
        self.refresh_map_if_due();
        let touches = self.touch.take_touches();
        let is_idle = self.mode() == Mode::IDLE;
        match self.cleared_odometry() {
            Ok(odometry) => {
                let state = VehicleState {
                    touches,
                    ..self.localizer.vehicle_state(self.now, &odometry)
                };
                if !is_idle {
                    return Some(self.fly(state, &odometry, dt));
                }
                self.learn(&state);
            }
            Err(_) => self.mapper.break_trail(),
        }
        self.stand_down();
        self.controller.rest(is_idle)
    }

    /// Touch, then mapping, then the behaviour, then control.
    fn fly(&mut self, mut state: VehicleState, odometry: &OdometrySample, dt: Seconds) -> Command {
        self.update_fences(state.position);
        self.touch
            .feel(&mut state, &mut self.controller, dt, &self.config.limits);
        if state.collision.is_some() {
            self.outbox.report(Event::Collision(state.position.into()));
        }
        self.learn(&state);
        let map_from_odom = self.localizer.map_from_odom();
        let setpoint = self.activity.tick(&mut Context {
            state: &state,
            dt,
            limits: &self.config.limits,
            expected_velocity: self.controller.expected_velocity(),
            trim_has_settled: self.controller.trim().has_settled(),
            map_from_odom,
            geofence: &self.config.control.geofence,
            map: &mut self.map,
            mapper: &mut self.mapper,
            wanderer: &mut self.wanderer,
            explorer: &mut self.explorer,
            outbox: &mut self.outbox,
        });
        self.touch.follow(&setpoint);
        let holds_pose = self.activity.hold().is_active();
        self.controller.fly(
            setpoint,
            &ControlInput {
                state: &state,
                odometry,
                map_from_odom,
                dt,
                holds_pose,
            },
        )
    }

    fn advance_to(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        if self.localizer.odometry().is_out(self.now)
            && self.activity.movement() != Movement::Stationary
        {
            let limit = self.config.odometry.max_outage;
            self.halt(
                ErrorCode::NoOdometry
                    .because(format!("there was no good odometry for over {limit} s")),
            );
        }
    }

    /// The odometry to fly on, or why the robot may not be flown.
    fn cleared_odometry(&self) -> Result<OdometrySample, Fault> {
        let odometry = self.localizer.odometry().current(self.now)?;
        if !self.enable.is_on(self.now) {
            return Err(Fault::Disabled);
        }
        self.check_placed_for(self.activity.movement())?;
        Ok(odometry)
    }

    fn check_placed_for(&self, movement: Movement) -> Result<(), Fault> {
        let roams_freely =
            self.config.control.geofence.is_empty() && !self.config.mapping.always_learns;
        match movement {
            Movement::Stationary => Ok(()),
            Movement::Roaming if roams_freely => Ok(()),
            Movement::Roaming | Movement::Routed => self.localizer.transform().map(drop),
            Movement::Mapping => self.localizer.check_can_learn(),
        }
    }

    fn update_fences(&mut self, position: Point) {
        let source = match self.activity.movement() {
            _ if self.localizer.transform().is_err() => FenceSource::Nothing,
            Movement::Roaming | Movement::Mapping => FenceSource::Map(self.map.version()),
            Movement::Stationary | Movement::Routed => FenceSource::Parameters,
        };
        let forbidden = || {
            self.map
                .planner()
                .map(|planner| forbidden_boxes(planner, &self.config.options))
                .unwrap_or_default()
        };
        self.controller.update_fences(source, position, forbidden);
    }

    fn learn(&mut self, state: &VehicleState) {
        let is_wanted =
            self.config.mapping.always_learns || self.activity.movement() == Movement::Mapping;
        if is_wanted && self.localizer.check_can_learn().is_ok() {
            self.mapper.observe(state);
        } else {
            self.mapper.break_trail();
        }
    }

    fn refresh_map_if_due(&mut self) {
        match self.activity.movement() {
            // Each new map would have the goal planned again.
            Movement::Routed => {}
            Movement::Stationary => self.mapper.refresh_if_due(self.now, true),
            Movement::Roaming => self.mapper.refresh_if_due(self.now, false),
            Movement::Mapping => self
                .mapper
                .refresh_if_due(self.now, self.explorer.is_finished()),
        }
    }

    /// Nothing moves, stalls or is learned. Whatever comes next starts from where the robot then is.
    fn stand_down(&mut self) {
        if self.controller.stop() {
            self.touch.restart();
            self.restart_behaviors();
        }
    }

    fn restart_behaviors(&mut self) {
        self.activity.restart();
        self.wanderer.restart();
        self.explorer.restart();
        self.controller.forgive_stuck_odometry();
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    fn halt(&mut self, failure: Failure) {
        self.mapper.break_trail();
        self.stand_down();
        if self.mode() != Mode::IDLE {
            self.outbox.notice(format!("{failure}; hovering"));
            self.end_goal(failure.clone());
            self.activity = Activity::Hover(Hover::interrupted_by(failure));
        }
    }
}

/// Orders. One that is refused changes nothing.
impl Navigator {
    /// Changes the mode, and ends any goal.
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        let next = mode.start()?;
        self.check_placed_for(next.movement())?;
        self.end_goal(ErrorCode::Preempted.because(format!("the mode was set to {}", mode.name())));
        if mode != self.mode() {
            self.restart_behaviors();
            self.activity = next;
        } else if self.activity.interruption().is_some() {
            self.activity = Activity::Hover(Hover::new(self.activity.hold()));
        }
        Ok(())
    }

    /// A goal at `place`, with the tolerance and the planning options that the parameters give.
    pub fn goal(&self, place: impl Into<Place>) -> Goal {
        Goal {
            place: place.into(),
            options: self.config.options.clone(),
            final_yaw: None,
            tolerance: self.config.goal.tolerance,
            timeout: None,
        }
    }

    /// Plans and flies to `goal`, in place of any other. [`Event::GoalEnded`] says how it went.
    pub fn start_goal(&mut self, goal: Goal) -> Result<GoalId, Failure> {
        goal.check(self.map.planner())?;
        self.full_pose()?;
        goal.check_within(&self.config.control.geofence)?;
        self.end_goal(ErrorCode::Preempted.because("a new goal replaced this one"));
        self.last_goal = self.last_goal.next();
        self.activity = Activity::Navigate(GoToGoal::new(
            self.last_goal,
            goal,
            self.config.goal,
            self.activity.hold(),
        ));
        Ok(self.last_goal)
    }

    /// Ends the goal, if one is running, and hovers.
    pub fn cancel_goal(&mut self) {
        self.end_goal(ErrorCode::Canceled.because("the goal was canceled"));
    }

    pub(crate) fn end_goal(&mut self, reason: Failure) {
        self.activity.end_goal(Err(reason), &mut self.outbox);
    }

    /// Says where on the map the robot now is. With no map yet, this sets the frame of the one to be learned.
    pub fn set_pose(&mut self, position: [f64; 3], yaw: f64) -> Result<(), Failure> {
        if !position.into_iter().chain([yaw]).all(is_sane) {
            return Err(ErrorCode::InvalidRequest.because("the pose is not finite"));
        }
        let map_from_odom = self
            .localizer
            .transform_for(self.now, position.into(), yaw)?;
        self.place(map_from_odom);
        Ok(())
    }

    /// Sets the odometry's frame in the map's.
    pub(crate) fn set_transform(&mut self, map_from_odom: Pose) {
        let has_learned_elsewhere = !self.localizer.is_placed() && self.mapper.has_begun();
        if has_learned_elsewhere && map_from_odom != Pose::identity() {
            let cause =
                "a transform to the map has come, so learning starts again in the map's frame";
            self.outbox.notice(cause);
            self.end_goal(ErrorCode::NoMap.because(cause));
            self.replace_map(None);
        }
        self.place(map_from_odom);
    }

    /// Takes one link of `/tf`.
    pub(crate) fn handle_transform(&mut self, parent: &str, child: &str, pose: Pose) {
        self.localizer.add_transform(parent, child, pose);
    }

    /// Takes the names of the odometry's frame and of its child.
    pub(crate) fn name_frames(&mut self, odom: String, body: String) {
        self.localizer.name_frames(odom, body);
        self.follow_frames();
    }

    /// Acts on the links taken so far, if the localizer says that they give the transform.
    pub(crate) fn follow_frames(&mut self) {
        let Some(broadcast) = self.localizer.poll_broadcast() else {
            return;
        };
        if broadcast.is_one_name {
            let name = quoted(self.localizer.map_frame());
            self.outbox.notice(format!(
                "the odometry's frame is also named {name}, so its origin is taken for the map's"
            ));
        }
        self.set_transform(broadcast.map_from_odom);
    }

    fn place(&mut self, map_from_odom: Pose) {
        // A small correction is flown out. After a large one, the old course may start behind a wall.
        if self.localizer.place(map_from_odom) > self.config.limits.radius {
            self.mapper.break_trail();
            self.stand_down();
            // What was found blocked may have been the walls, met from the wrong place.
            self.map.expire(Seconds::INFINITY);
        }
    }

    /// Changes to `map`, and forgets what was learned. Preparing a large map takes longer than a tick.
    pub fn set_map(&mut self, map: Map) {
        self.set_prepared_map(self.config.prepare(map), false);
    }

    /// `is_own` says that this navigator has just saved the map, so it is in the frame that is in use.
    pub(crate) fn set_prepared_map(&mut self, planner: Planner, is_own: bool) {
        if is_own && self.localizer.is_in_own_frame() {
            self.place(Pose::identity());
        }
        self.localizer.change_map(planner.map().frame());
        self.replace_map(Some(planner));
        if let Err(fault) = self.localizer.transform() {
            self.end_goal(fault.into());
        }
        self.follow_frames();
    }

    fn replace_map(&mut self, planner: Option<Planner>) {
        self.outbox.discard(
            self.mapper
                .restart(planner.as_ref().map(Planner::shared_map)),
        );
        self.outbox.discard(std::mem::take(&mut self.explorer));
        self.outbox.discard(self.map.replace(planner));
        self.activity.change_map(&mut self.outbox);
    }

    /// Closes nodes, pipes, regions or links until they are reopened. Closures outlast a change of map.
    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.map.close(closures)
    }

    /// Reopens what [`close`](Navigator::close) closed, or what the robot found blocked.
    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.map.reopen(closures)
    }
}

/// Jobs and events.
impl Navigator {
    /// The next piece of slow work. Run it on any thread, and give the result to [`handle_done`](Navigator::handle_done).
    pub fn poll_job(&mut self) -> Option<Job> {
        let work = if let Some((request, job)) = self.outbox.poll_planning() {
            Work::Planning(request, job)
        } else if let Some(job) = self.mapper.poll_job() {
            Work::Mapping(self.mapper.generation(), job, self.config.clone())
        } else {
            Work::Dropping(self.outbox.poll_garbage()?)
        };
        Some(Job(work))
    }

    /// Takes the result of a job.
    pub fn handle_done(&mut self, done: Done) {
        let current = self.mapper.generation();
        match (done.0, &mut self.activity) {
            (Product::Route(request, routed), Activity::Navigate(goal)) if goal.awaits(request) => {
                goal.take_route(*routed, &mut self.outbox);
            }
            (Product::TrailPath(request, path), Activity::Explore(explore))
                if explore.awaits(request) =>
            {
                if let Some(touch_map) = self.mapper.touch_map() {
                    self.explorer
                        .take_path(path, touch_map, &self.config.limits);
                }
            }
            (Product::TouchMap(generation, touch_map), _) if generation == current => {
                self.mapper.finish_beginning(*touch_map)
            }
            (Product::LearnedMap(generation, planner), _) if generation == current => {
                self.mapper.finish_refresh();
                self.localizer.adopt_frame(planner.map().frame());
                self.outbox.discard(self.map.grow(planner));
                self.activity.change_map(&mut self.outbox);
            }
            (Product::Nothing, _) => {}
            (stale, _) => self.outbox.discard(stale),
        }
    }

    /// Runs every job here and now. That suits a simulator, whose clock can wait.
    pub fn run_jobs(&mut self) {
        while let Some(job) = self.poll_job() {
            self.handle_done(job.run());
        }
    }

    /// The oldest event not yet collected.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.outbox.poll_event()
    }
}

/// What it knows, as of the last measurement or tick.
impl Navigator {
    /// What it is doing.
    pub fn mode(&self) -> Mode {
        Mode::of(&self.activity)
    }

    /// The robot's x, y, z and yaw on the map, or None while it does not know where it is.
    pub fn pose(&self) -> Option<[f64; 4]> {
        let pose = self.full_pose().ok()?;
        let [x, y, z] = pose.translation.vector.into();
        Some([x, y, z, yaw_of(&pose)])
    }

    /// Why the robot is being sent zero, if it is.
    pub fn fault(&self) -> Option<Failure> {
        self.status().fault.map(Failure::from)
    }

    /// Whether exploring has found nothing left to try.
    pub fn is_exploration_complete(&self) -> bool {
        self.explorer.is_finished()
    }

    /// The planner of the map in use, which knows all that is closed.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.map.planner()
    }

    /// The given map with all that has been learned by now. Making it takes longer than a tick.
    pub fn make_map(&self) -> Result<Arc<Map>, Failure> {
        self.snapshot().map(MapSnapshot::into_map)
    }

    pub(crate) fn snapshot(&self) -> Result<MapSnapshot, Failure> {
        Ok(match self.mapper.touch_map() {
            Some(touch_map) => MapSnapshot::Learned(Box::new(touch_map.snapshot())),
            None => MapSnapshot::Loaded(self.map.planner()?.shared_map()),
        })
    }

    pub(crate) fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub(crate) fn localizer(&self) -> &Localizer {
        &self.localizer
    }

    pub(crate) fn full_pose(&self) -> Result<Pose, Fault> {
        self.localizer.pose(self.now)
    }

    pub(crate) fn frame_on_map(&self, frame: &str) -> Result<Pose, Failure> {
        self.localizer.frame_on_map(self.now, frame)
    }

    #[cfg(test)]
    pub(crate) fn trail_nodes(&self) -> usize {
        self.mapper
            .touch_map()
            .map_or(0, |map| map.graph().node_count())
    }

    pub(crate) fn closed(&self) -> Vec<String> {
        self.map.closed().map(ToString::to_string).collect()
    }

    /// None until the running goal has a route.
    pub(crate) fn feedback(&self) -> Option<Feedback> {
        self.activity.goal()?.feedback()
    }

    pub(crate) fn status(&self) -> Status {
        let stuck_odometry = self.controller.stuck_odometry();
        Status {
            mode: self.mode(),
            wanderer: self.wanderer.state(),
            probabilities: self.wanderer.probabilities(),
            counts: self.touch.counts(),
            map_revision: self.map.revision(),
            trim: self.controller.trim().velocity().z,
            fault: self
                .cleared_odometry()
                .err()
                .or(stuck_odometry.is_stuck().then_some(Fault::StuckOdometry)),
            interruption: self.activity.interruption().cloned(),
            explored_volume: self.mapper.touch_map().map_or(0.0, TouchMap::volume),
            frontiers: self.explorer.frontier_count(),
            is_exploration_complete: self.is_exploration_complete(),
            lacks_height: stuck_odometry.lacks_height(),
            has_felt_contact: self.touch.has_felt(),
        }
    }
}
