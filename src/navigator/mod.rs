//! Composes the parts below it, once a tick. [`Navigator::tick`] shows how a touch becomes a command.

mod config;
mod job;
mod status;
mod touch_sense;

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Pose, Seconds, Vector, is_sane, yaw_of},
        spelling::quoted,
    },
    behavior::{
        Activity, Calibration, Context, Event, Explorer, Feedback, GoToGoal, Goal, GoalId, Homing,
        Hover, Idle, MissionFeedback, MissionRun, Mode, Movement, Outbox, Wanderer,
    },
    contact::Contact,
    control::{Command, ControlInput, Controller, FenceSource, Geofence, forbidden_boxes},
    localization::{Correction, Localizer, PoseDeviation, Source, TransformLink},
    map::Map,
    mapping::{MapState, Mapper, MappingJob, Snapshot, TouchMap},
    mission::Mission,
    monitor::{Monitor, Observation, SentCommand},
    planner::{Closure, Place, Planner},
    vehicle::{EnableSwitch, Fault, Odometry, Setpoint, VehicleState},
};
pub use config::Config;
pub(crate) use config::PreparedMap;
pub use job::{Done, Job};
use job::{Product, Work};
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
    monitor: Monitor,
    mapper: Mapper,
    map: MapState,
    /// The fences that the map in use was prepared for. None while new ones are being applied.
    map_fences: Option<Geofence>,
    activity: Activity,
    wanderer: Wanderer,
    explorer: Explorer,
    homing: Homing,
    calibration: Option<Calibration>,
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
            localizer: Localizer::new(&config.localizer),
            monitor: Monitor::new(config.monitor),
            mapper: Mapper::new(config.mapping.clone()),
            map: MapState::default(),
            map_fences: None,
            activity: config.initial_mode.start().unwrap_or(Activity::Idle(Idle)),
            wanderer: Wanderer::new(config.wander),
            explorer: Explorer::default(),
            homing: Homing::new(config.battery.clone()),
            calibration: None,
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
            self.monitor.note_jump();
            self.controller.forget_trim();
            self.lose_place();
            self.halt(ErrorCode::OdometryJump.because(jump.to_string()));
        }
    }

    /// Takes a touch sensor's reading. Give it after the odometry of the same moment.
    pub fn handle_contact(&mut self, now: f64, contact: &Contact) {
        self.handle_contact_in(now, contact, "");
    }

    /// The same, for a reading in the frame of this name.
    pub(crate) fn handle_contact_in(&mut self, now: Seconds, contact: &Contact, frame: &str) {
        self.advance_to(now);
        self.touch.add(self.now, contact, frame, &self.localizer);
    }

    /// Takes the pilot's switch. Once this has been called, the robot flies only while it is called with true.
    pub fn handle_enable(&mut self, now: f64, is_enabled: bool) {
        self.advance_to(now);
        self.enable.hear(self.now, is_enabled);
    }

    /// Takes the battery's charge, from 0 to 1. Any other value is refused.
    pub fn handle_battery(&mut self, now: f64, charge: f64) -> Result<(), Failure> {
        if !(0.0..=1.0).contains(&charge) {
            return Err(ErrorCode::InvalidRequest.because(format!(
                "the battery's charge runs from 0 to 1, not {charge}"
            )));
        }
        self.advance_to(now);
        self.homing.battery.update(self.now, charge);
        Ok(())
    }

    /// The command to send now. In `idle` there is one zero, and then none.
    pub fn tick(&mut self, now: f64) -> Option<Command> {
        self.advance_to(now);
        let last_tick = self.last_tick.replace(self.now).unwrap_or(self.now);
        let dt = (self.now - last_tick).min(self.config.localizer.odometry.timeout);
        self.map.expire(self.now);
        self.refresh_map_if_due();
        self.touch.begin_tick(self.now);
        self.watch();
        self.locate();
        let (command, is_holding) = match self.cleared_state() {
            Some(state) => self.fly(state, dt),
            None => (self.rest(), false),
        };
        self.monitor.note_command(SentCommand {
            velocity: self.controller.sent_velocity(),
            is_holding,
            is_in_control: self.is_in_control(),
        });
        self.conclude();
        command
    }

    /// A mode that has come to its own end leaves the robot hovering.
    fn conclude(&mut self) {
        let outcome = match &mut self.activity {
            Activity::Explore(explore) => explore.failure.take().map(Err),
            Activity::Calibrate(calibrate) => calibrate.outcome.take(),
            _ => None,
        };
        match outcome {
            Some(Ok(calibration)) => {
                self.outbox
                    .notice(format!("these parameters suit the vehicle: {calibration}"));
                self.calibration = Some(calibration);
                self.activity = Activity::Hover(Hover::default());
            }
            Some(Err(failure)) => self.halt(failure),
            None => {}
        }
    }

    /// Lets the monitor compare the measurements, and answers any fault.
    fn watch(&mut self) {
        if let Ok(odometry) = self.localizer.sample(self.now) {
            let observation = Observation {
                now: self.now,
                odometry: &odometry,
                tilt: self.localizer.tilt(&odometry),
                touching: self.touch.touching(self.localizer.map_from_odom()),
            };
            let before = self.monitor.halting_fault();
            self.monitor.observe(&observation, &self.config.limits);
            if let Some(fault) = self
                .monitor
                .halting_fault()
                .filter(|&fault| Some(fault) != before)
            {
                self.answer(fault);
            }
        }
        if self.monitor.is_touch_false() {
            self.touch.disbelieve();
        }
        // A robot that was never placed waits, since its transform may be on its way.
        if let Err(fault @ (Fault::FlappingTransform | Fault::StaleTransform)) =
            self.check_placed_for(self.activity.movement())
        {
            self.halt(fault.into());
        }
    }

    /// Lets the touches correct the pose, or find it.
    fn locate(&mut self) {
        self.direct_search();
        let was_placed = self.localizer.transform(self.now).is_ok();
        let is_learning = self.is_learning() && self.check_cleared().is_ok();
        if let Some(correction) =
            self.localizer
                .correct(self.now, self.touch.measurements(), is_learning)
        {
            self.follow(correction);
        }
        match self.localizer.transform(self.now) {
            Err(fault) if was_placed => self.halt(fault.into()),
            Ok(_) if !was_placed => {
                self.outbox
                    .notice("the robot has found its place on the map");
                self.end_search();
            }
            _ => {}
        }
    }

    /// The localizer searches for as long as the mode is `localize`.
    fn direct_search(&mut self) {
        let Activity::Localize(localize) = &self.activity else {
            return self.localizer.end_search();
        };
        let limit = self.config.localize_timeout;
        if localize.elapsed() > limit {
            let cause = format!("after {limit} s of touching, no single pose fits the map");
            self.halt(ErrorCode::UncertainPose.because(cause));
        } else if !self.localizer.is_searching() {
            match self.searchable_map() {
                Ok(map) => self.localizer.begin_search(map),
                Err(failure) => self.halt(failure),
            }
        }
    }

    fn searchable_map(&self) -> Result<Arc<Map>, Failure> {
        let map = self.map.planner()?.shared_map();
        self.localizer.check_search(&map)?;
        let cause = if !self.config.may_touch {
            "touch_on_purpose is false"
        } else if !self.config.control.geofence.is_empty() {
            "with no pose it could not keep to keep_in and keep_out; clear them first"
        } else {
            return Ok(map);
        };
        Err(ErrorCode::InvalidRequest.because(format!("the robot cannot localize: {cause}")))
    }

    /// The robot has been placed, so it hovers if it was looking for its place.
    fn end_search(&mut self) {
        if self.mode() == Mode::LOCALIZE {
            self.restart_behaviors();
            self.activity = Activity::Hover(Hover::default());
        }
    }

    /// A fault has begun.
    fn answer(&mut self, fault: Fault) {
        if fault.loses_pose() {
            self.lose_place();
        }
        if fault != Fault::SweptAway {
            self.controller.forget_trim();
        }
        match self.activity.movement() {
            // These go on when the robot is free again.
            Movement::Roaming | Movement::Mapping if fault == Fault::Held => {
                self.explorer.excuse_failures()
            }
            Movement::Stationary if !fault.loses_pose() => {}
            _ => self.halt(fault.into()),
        }
    }

    /// The robot's state, unless it may not be flown on this tick.
    fn cleared_state(&self) -> Option<VehicleState> {
        self.check_cleared().ok()?;
        let may_fly =
            self.monitor.stopping_fault().is_none() || self.monitor.test_velocity().is_some();
        self.vehicle_state()
            .filter(|_| may_fly && self.is_in_control())
    }

    fn vehicle_state(&self) -> Option<VehicleState> {
        let mut odometry = self.localizer.sample(self.now).ok()?;
        odometry.velocity = self
            .monitor
            .substitute_velocity()
            .unwrap_or(odometry.velocity);
        Some(VehicleState {
            touches: self.touch.directions(),
            doubt: self.monitor.doubt(),
            ..self.localizer.vehicle_state(self.now, &odometry)
        })
    }

    fn is_in_control(&self) -> bool {
        self.mode() != Mode::IDLE && self.enable.is_on(self.now)
    }

    /// The command, and whether it is meant to hold the robot still.
    fn fly(&mut self, mut state: VehicleState, dt: Seconds) -> (Option<Command>, bool) {
        self.update_fences(state.position);
        let map_from_odom = self.localizer.map_from_odom();
        let odometry = self.localizer.sample(self.now);
        let tilt = odometry.map_or(0.0, |odometry| self.localizer.tilt(&odometry));
        if let Some(velocity) = self.monitor.test_velocity() {
            let input = ControlInput {
                state: &state,
                map_from_odom,
                dt,
                tilt,
                is_free: false,
            };
            return (
                Some(
                    self.controller
                        .fly_open_loop(map_from_odom * velocity, &input),
                ),
                false,
            );
        }
        let setpoint = self.behave(&mut state, dt);
        let may_be_sliding = self.touch.is_numb()
            && !setpoint.is_holding
            && self.activity.movement() != Movement::Routed;
        let is_free = !self.touch.is_touching() && !may_be_sliding;
        let input = ControlInput {
            state: &state,
            map_from_odom,
            dt,
            tilt,
            is_free,
        };
        (
            Some(self.controller.fly(setpoint, &input)),
            setpoint.is_holding,
        )
    }

    /// Touch, then mapping, then the behaviour.
    fn behave(&mut self, state: &mut VehicleState, dt: Seconds) -> Setpoint {
        self.touch
            .feel(state, &mut self.controller, dt, &self.config.limits);
        let bump = state.collision.filter(|_| !self.touch.is_feeling());
        self.learn(state);
        self.homing.observe(state, dt, &self.config.limits);
        let mut context = Context {
            state,
            dt,
            limits: &self.config.limits,
            expected_velocity: self.controller.expected_velocity(),
            trim_has_settled: self.controller.trim().has_settled(),
            map_from_odom: self.localizer.map_from_odom(),
            localizer: &self.localizer,
            may_touch: self.config.may_touch,
            max_stray: self.config.max_stray,
            options: &self.config.options,
            goal_config: &self.config.goal,
            geofence: &self.config.control.geofence,
            map: &mut self.map,
            mapper: &mut self.mapper,
            wanderer: &mut self.wanderer,
            explorer: &mut self.explorer,
            homing: &mut self.homing,
            outbox: &mut self.outbox,
        };
        context.note_bump(bump);
        let setpoint = self.activity.tick(&mut context);
        self.touch.follow(&setpoint);
        setpoint
    }

    /// A tick on which the robot is not flown. In `idle` it still learns, while another flies it.
    fn rest(&mut self) -> Option<Command> {
        let is_sound = self.check_cleared().is_ok() && self.monitor.stopping_fault().is_none();
        match self.vehicle_state().filter(|_| is_sound) {
            Some(state) => self.learn(&state),
            None => self.mapper.break_trail(),
        }
        self.stand_down();
        self.controller.rest(self.mode() == Mode::IDLE)
    }

    fn advance_to(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        if self.localizer.is_odometry_out(self.now)
            && self.activity.movement() != Movement::Stationary
        {
            let limit = self.config.localizer.odometry.max_outage;
            self.halt(
                ErrorCode::NoOdometry
                    .because(format!("there was no good odometry for over {limit} s")),
            );
        }
    }

    /// Whether the activity has all that it needs.
    fn check_cleared(&self) -> Result<(), Fault> {
        self.localizer.sample(self.now)?;
        if !self.enable.is_on(self.now) {
            return Err(Fault::Disabled);
        }
        self.check_placed_for(self.activity.movement())
    }

    fn check_placed_for(&self, movement: Movement) -> Result<(), Fault> {
        let roams_freely =
            self.config.control.geofence.is_empty() && !self.config.mapping.always_learns;
        match movement {
            Movement::Stationary | Movement::Searching => Ok(()),
            Movement::Roaming if roams_freely => Ok(()),
            _ => self.localizer.transform(self.now).map(drop),
        }
    }

    /// Whether an order to move in this way can be taken. Any order has a robot that is held tried again.
    fn check_fit_for(&mut self, movement: Movement) -> Result<(), Fault> {
        self.monitor.try_again();
        let waits_it_out = |fault| fault == Fault::Held && movement != Movement::Routed;
        match self.monitor.halting_fault() {
            Some(fault) if movement != Movement::Stationary && !waits_it_out(fault) => Err(fault),
            _ => self.check_placed_for(movement),
        }
    }

    /// With no map, no fences and nothing learned, there is no place to lose.
    fn lose_place(&mut self) {
        let has_landmarks = self.mapper.has_additions() || !self.config.control.geofence.is_empty();
        if has_landmarks || self.localizer.source() != Source::OwnFrame {
            self.localizer.lose_place();
        } else {
            self.localizer.forget_drift();
        }
    }

    fn update_fences(&mut self, position: Point) {
        let source = match self.activity.movement() {
            _ if self.localizer.transform(self.now).is_err() => FenceSource::Nothing,
            Movement::Roaming | Movement::Mapping => FenceSource::Map(self.map.version()),
            Movement::Stationary | Movement::Routed | Movement::Searching => {
                FenceSource::Parameters
            }
        };
        let forbidden = || {
            self.map
                .planner()
                .map(|planner| forbidden_boxes(planner, &self.config.options))
                .unwrap_or_default()
        };
        self.controller.update_fences(source, position, forbidden);
    }

    fn is_learning(&self) -> bool {
        let is_wanted =
            self.config.mapping.always_learns || self.activity.movement() == Movement::Mapping;
        is_wanted && self.localizer.transform(self.now).is_ok()
    }

    fn learn(&mut self, state: &VehicleState) {
        if self.is_learning() {
            self.mapper.observe(state, self.touch.is_numb());
        } else {
            self.mapper.break_trail();
        }
    }

    fn refresh_map_if_due(&mut self) {
        match self.activity.movement() {
            // Each new map would have the goal planned again.
            Movement::Routed | Movement::Searching => {}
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
            self.restart_behaviors();
        }
    }

    fn restart_behaviors(&mut self) {
        self.touch.restart();
        self.activity.restart();
        self.wanderer.restart();
        self.explorer.restart();
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    fn halt(&mut self, failure: Failure) {
        self.mapper.break_trail();
        self.stand_down();
        if self.mode() != Mode::IDLE {
            let is_repeat = self
                .activity
                .interruption()
                .is_some_and(|last| last.error == failure.error);
            if !is_repeat {
                self.outbox.notice(format!("{failure}; hovering"));
            }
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
        if mode == Mode::LOCALIZE {
            self.searchable_map()?;
        }
        self.check_fit_for(next.movement())?;
        self.end_goal(ErrorCode::Preempted.because(format!("the mode was set to {}", mode.name())));
        if mode != self.mode() {
            self.restart_behaviors();
            self.activity = next;
        } else if self.activity.interruption().is_some() {
            self.activity = Activity::Hover(Hover::new(self.activity.hold()));
        }
        self.direct_search();
        Ok(())
    }

    /// A goal at `place`, with the tolerance and the planning options that the parameters give.
    pub fn goal(&self, place: impl Into<Place>) -> Goal {
        Goal::new(place.into(), &self.config.options, &self.config.goal)
    }

    /// Plans and flies to `goal`, in place of any other. [`Event::GoalEnded`] says how it went.
    pub fn start_goal(&mut self, goal: Goal) -> Result<GoalId, Failure> {
        // A new mark is on the map by the time that the route is planned.
        let is_mark = matches!(&goal.place, Place::Name(name) if self.mapper.has_mark(name));
        goal.check_numbers()?;
        if !is_mark {
            self.map.planner()?.check(&goal.place, &goal.options)?;
        }
        self.localizer.sample(self.now)?;
        self.check_fit_for(Movement::Routed)?;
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

    /// Checks all of `mission`, and runs it in place of any goal or mission. [`Event::MissionEnded`] says how it went.
    pub fn start_mission(&mut self, mission: Mission) -> Result<GoalId, Failure> {
        // A map that is being learned may be out of date, so its routes prove nothing.
        let pose = self
            .full_pose()
            .ok()
            .filter(|_| !self.mapper.has_additions());
        let robot = pose.map(|pose| pose.translation.vector.into());
        let is_mark = |name: &str| self.mapper.has_mark(name);
        self.config
            .check_mission(&mission, self.map.planner()?, robot, &is_mark)?;
        self.localizer.sample(self.now)?;
        self.check_fit_for(Movement::Routed)?;
        self.end_goal(ErrorCode::Preempted.because("a new mission replaced this one"));
        self.last_goal = self.last_goal.next();
        let usual_home = self.config.battery.home.clone();
        self.activity = Activity::Mission(MissionRun::new(self.last_goal, mission, usual_home));
        Ok(self.last_goal)
    }

    /// Has the robot hover in the middle of its mission, or go on with it.
    pub fn pause_mission(&mut self, is_paused: bool) -> Result<(), Failure> {
        let Activity::Mission(mission) = &mut self.activity else {
            return Err(ErrorCode::InvalidRequest.because("no mission is running"));
        };
        mission.set_paused(is_paused);
        Ok(())
    }

    /// Ends the goal or the mission, if one is running, and hovers.
    pub fn cancel_goal(&mut self) {
        self.end_goal(ErrorCode::Canceled.because("the goal was canceled"));
    }

    pub(crate) fn end_goal(&mut self, reason: Failure) {
        self.activity.end_goal(Err(reason), &mut self.outbox);
    }

    /// Says where on the map the robot now is. With no map yet, this sets the frame of the one to be learned.
    pub fn set_pose(&mut self, position: [f64; 3], yaw: f64) -> Result<(), Failure> {
        self.set_rough_pose(position, yaw, None)
    }

    /// The same from a pose with no height, given the variances of its x, y and yaw.
    pub(crate) fn set_level_pose(
        &mut self,
        pose: Pose,
        variances: [f64; 3],
    ) -> Result<(), Failure> {
        if !variances
            .into_iter()
            .all(|variance| variance >= 0.0 && is_sane(variance))
        {
            return Err(ErrorCode::InvalidRequest.because("a variance is below 0 or not finite"));
        }
        let (height, height_variance) = self.localizer.height(self.now)?;
        let [x, y, yaw] = variances;
        let deviation = PoseDeviation::stated(Vector::new(x, y, height_variance), yaw);
        let position = [pose.translation.x, pose.translation.y, height];
        self.set_rough_pose(position, yaw_of(&pose), Some(deviation))
    }

    fn set_rough_pose(
        &mut self,
        position: [f64; 3],
        yaw: f64,
        deviation: Option<PoseDeviation>,
    ) -> Result<(), Failure> {
        if !position.into_iter().chain([yaw]).all(is_sane) {
            return Err(ErrorCode::InvalidRequest.because("the pose is not finite"));
        }
        let map_from_odom = self
            .localizer
            .transform_for(self.now, position.into(), yaw)?;
        self.place(map_from_odom, Source::User, deviation);
        Ok(())
    }

    /// Remembers where the robot now is, as an item of this name. It moves with the map when that is corrected.
    pub fn mark(&mut self, name: &str) -> Result<(), Failure> {
        let position = self.full_pose()?.translation.vector.into();
        let map = self.map.planner().ok().map(Planner::map);
        self.mapper.mark(name, position, self.now, map)
    }

    /// Sets the odometry's frame in the map's.
    pub(crate) fn set_transform(&mut self, map_from_odom: Pose, source: Source) {
        let has_learned_elsewhere =
            self.localizer.source() == Source::OwnFrame && self.mapper.has_additions();
        if has_learned_elsewhere && map_from_odom != Pose::identity() {
            let cause =
                "a transform to the map has come, so learning starts again in the map's frame";
            self.outbox.notice(cause);
            self.end_goal(ErrorCode::NoMap.because(cause));
            self.replace_map(None);
        }
        self.place(map_from_odom, source, None);
    }

    /// Takes one message of `/tf`.
    pub(crate) fn handle_transforms<'a>(
        &mut self,
        now: Seconds,
        links: impl Iterator<Item = TransformLink<'a>>,
    ) {
        self.advance_to(now);
        for link in links {
            self.localizer
                .frames_mut()
                .tree_mut()
                .insert(self.now, &link);
        }
        self.follow_frames();
    }

    /// Takes the names of the odometry's frame and of its child.
    pub(crate) fn name_frames(&mut self, odom: String, child: String) {
        self.localizer.frames_mut().name_odometry(odom, child);
        self.follow_frames();
    }

    fn follow_frames(&mut self) {
        let Some(map_from_odom) = self.localizer.poll_broadcast() else {
            return;
        };
        let frames = self.localizer.frames();
        if frames.is_odom_named_map() {
            let name = quoted(frames.map());
            self.outbox.notice(format!(
                "the odometry's frame is also named {name}, so its origin is taken for the map's"
            ));
        }
        self.set_transform(map_from_odom, Source::Broadcast);
    }

    fn place(&mut self, map_from_odom: Pose, source: Source, deviation: Option<PoseDeviation>) {
        let correction = self
            .localizer
            .place(self.now, map_from_odom, source, deviation);
        self.follow(correction);
        self.end_search();
    }

    /// The command carries on as it was, in the odometry's frame.
    fn follow(&mut self, correction: Correction) {
        self.controller.turn(correction.turn);
        // Hovering is done in the odometry's frame. Any other course may now start behind a wall.
        if correction.is_jump {
            self.mapper.break_trail();
            if self.activity.movement() != Movement::Stationary {
                self.restart_behaviors();
            }
            // What was found blocked may have been the walls, met from the wrong place.
            self.map.expire(Seconds::INFINITY);
        }
    }

    /// Takes the limits, the fences and the tolerances of `config`, in flight.
    pub(crate) fn reconfigure(&mut self, config: Config) {
        self.controller
            .reconfigure(config.control.clone(), config.limits);
        if let Some(flight) = self.activity.flight_mut() {
            flight.reconfigure(config.goal);
        }
        self.config = Arc::new(config);
    }

    /// Changes to `map`, and forgets what was learned. Preparing a large map takes longer than a tick.
    pub fn set_map(&mut self, map: Map) {
        self.set_prepared_map(self.config.prepare(map), false);
    }

    /// `is_own` says that this navigator has just saved the map, so it is in the frame that is in use.
    pub(crate) fn set_prepared_map(&mut self, map: PreparedMap, is_own: bool) {
        if is_own && self.localizer.is_in_own_frame() {
            self.localizer.keep_place();
        }
        self.localizer.change_map(map.planner.map().frame());
        self.map_fences = Some(map.geofence);
        self.replace_map(Some(map.planner));
        if let Err(fault) = self.localizer.transform(self.now) {
            self.end_goal(fault.into());
        }
        self.follow_frames();
    }

    fn replace_map(&mut self, planner: Option<Planner>) {
        self.outbox.discard(
            self.mapper
                .restart(planner.as_ref().map(Planner::shared_map)),
        );
        self.outbox.discard(
            self.localizer
                .change_surfaces(planner.as_ref().map(Planner::shared_map)),
        );
        self.outbox.discard(std::mem::take(&mut self.explorer));
        self.outbox.discard(self.map.replace(planner));
        self.activity.change_map(&mut self.outbox);
    }

    /// Changes to a newer map of the same place.
    fn update_map(&mut self, map: PreparedMap) {
        self.map_fences = Some(map.geofence);
        self.outbox.discard(self.map.grow(map.planner));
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
        // A route waits until new fences are on the map, or it would fail by the old ones.
        let may_plan = self.map.planner().is_err()
            || self.map_fences.as_ref() == Some(&self.config.control.geofence);
        let work = if may_plan && let Some((request, job)) = self.outbox.poll_planning() {
            Work::Planning(request, job)
        } else if let Some(job) = self.homing.poll_job() {
            Work::Homing(Box::new(job))
        } else if let Some(mut job) = self.mapper.poll_job() {
            if let MappingJob::Refresh(snapshot) = &mut job {
                snapshot.survey = self.localizer.survey();
            }
            Work::Mapping(self.mapper.generation(), job, self.config.clone())
        } else if let Ok(planner) = self.map.planner()
            && self
                .map_fences
                .take_if(|fences| *fences != self.config.control.geofence)
                .is_some()
        {
            Work::Fencing(self.map.revision(), planner.clone(), self.config.clone())
        } else {
            Work::Dropping(self.outbox.poll_garbage()?)
        };
        Some(Job(work))
    }

    /// Takes the result of a job.
    pub fn handle_done(&mut self, done: Done) {
        let current = self.mapper.generation();
        match (done.0, &mut self.activity) {
            (Product::ForStep(request, prepared), Activity::Mission(mission)) => {
                mission.take(request, prepared)
            }
            (Product::WayHome(way), _) => self.homing.finish(way),
            (Product::Route(request, routed), Activity::Localize(localize))
                if localize.awaits(request) =>
            {
                localize.take_route(*routed)
            }
            (Product::Route(request, routed), activity) => {
                match activity
                    .flight_mut()
                    .filter(|flight| flight.awaits(request))
                {
                    Some(flight) => {
                        flight.take_route(*routed, &self.config.limits, &mut self.outbox)
                    }
                    None => self.outbox.discard(routed),
                }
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
            (Product::LearnedMap(generation, map), _) if generation == current => {
                self.mapper.finish_refresh(map.planner.shared_map());
                self.localizer
                    .frames_mut()
                    .name_map(map.planner.map().frame());
                self.update_map(map);
            }
            (Product::FencedMap(revision, map), _) if revision == self.map.revision() => {
                self.update_map(map)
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

    /// The standard deviation of that position along its worst axis, in metres.
    pub fn uncertainty(&self) -> Option<f64> {
        self.full_pose().ok()?;
        Some(self.localizer.deviation())
    }

    /// The gravest thing that is wrong, if anything is: its name in `docs/faults.md`, and its explanation.
    pub fn fault(&self) -> Option<(&'static str, Failure)> {
        let fault = *self.faults().first()?;
        Some((fault.name(), fault.into()))
    }

    fn faults(&self) -> Vec<Fault> {
        let cleared = self.check_cleared().err();
        // Not having been placed is no fault until the activity needs that.
        let placing = self.localizer.transform(self.now).err();
        let placing = placing.filter(|&fault| fault != Fault::NotPlaced && Some(fault) != cleared);
        let mut faults: Vec<_> = cleared
            .into_iter()
            .chain(self.monitor.faults())
            .chain(placing)
            .collect();
        faults.sort_by_key(|fault| matches!(fault, Fault::BadTwist | Fault::StuckBumper));
        faults
    }

    /// Whether exploring has found nothing left to try.
    pub fn is_exploration_complete(&self) -> bool {
        self.explorer.is_finished()
    }

    /// What the mode `calibrate` last found.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    /// The planner of the map in use, which knows all that is closed.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.map.planner()
    }

    /// The given map with all that has been learned by now. Making it takes longer than a tick.
    pub fn make_map(&self) -> Result<Arc<Map>, Failure> {
        self.snapshot().map(Snapshot::into_map)
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot, Failure> {
        let no_map = || ErrorCode::NoMap.because("no map is loaded");
        let mut snapshot = self.mapper.snapshot().ok_or_else(no_map)?;
        snapshot.survey = self.localizer.survey();
        Ok(snapshot)
    }

    pub(crate) fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub(crate) fn localizer(&self) -> &Localizer {
        &self.localizer
    }

    /// Whether the transform from the map to the odometry is this navigator's to publish. With no map, it is nobody's.
    pub(crate) fn owns_transform(&self) -> bool {
        let has_map_frame =
            self.localizer.source() != Source::OwnFrame || self.mapper.has_additions();
        has_map_frame && self.localizer.owns_transform()
    }

    pub(crate) fn full_pose(&self) -> Result<Pose, Fault> {
        self.localizer.pose(self.now)
    }

    pub(crate) fn frame_on_map(&self, frame: &str) -> Result<Pose, Failure> {
        self.localizer.frame_on_map(self.now, frame)
    }

    pub(crate) fn mapper(&self) -> &Mapper {
        &self.mapper
    }

    pub(crate) fn closed(&self) -> Vec<String> {
        self.map.closed().map(ToString::to_string).collect()
    }

    /// None until the running goal has a route.
    pub(crate) fn feedback(&self) -> Option<Feedback> {
        self.activity.flight()?.feedback(&self.config.limits)
    }

    pub(crate) fn mission_feedback(&self) -> Option<MissionFeedback> {
        match &self.activity {
            Activity::Mission(mission) => Some(mission.feedback(&self.config.limits)),
            _ => None,
        }
    }

    pub(crate) fn homing(&self) -> &Homing {
        &self.homing
    }

    pub(crate) fn status(&self) -> Status {
        Status {
            mode: self.mode(),
            wanderer: self.wanderer.state(),
            probabilities: self.wanderer.probabilities(),
            counts: self.touch.counts(),
            map_revision: self.map.revision(),
            trim: self.controller.trim().velocity(),
            faults: self.faults(),
            interruption: self.activity.interruption().cloned(),
            explored_volume: self.mapper.touch_map().map_or(0.0, TouchMap::volume),
            frontiers: self.explorer.frontier_count(),
            exploration: self
                .mapper
                .touch_map()
                .map(|map| self.explorer.progress(map))
                .unwrap_or_default(),
            is_exploration_complete: self.is_exploration_complete(),
            large_deviation: self.monitor.large_deviation(),
            is_transform_late: self.localizer.is_transform_late(self.now),
            has_felt_contact: self.touch.has_felt(),
        }
    }
}
