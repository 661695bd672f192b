//! Joins the parts: it hands each input to its owner, and runs them in turn on each tick.

use super::{
    clearance::Clearance,
    config::Config,
    input::{Input, NewMap, Order},
    journal::{Backlog, Call, FlightState, Journal, JournalEntry},
    status::Status,
    touch_sense::TouchSense,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{Point, Pose, Seconds, is_sane, yaw_of},
        job::{Done, Job},
        spelling::quoted,
    },
    behavior::{
        Calibration, Context, Event, Goal, GoalId, Mode, Movement, Outbox, Supervisor,
        check_can_localize,
    },
    contact::{BodyMotion, Contact},
    control::{Command, ControlInput, Controller, FenceSource, forbidden_boxes},
    localization::{Correction, Localizer, PoseDeviation, PoseSource},
    map::Map,
    mapping::{MapKeeper, MapUpdate, Mark, PreparedMap, Snapshot, TouchMap},
    mission::Mission,
    monitor::{Measurements, Monitor, SentCommand},
    peers::{Intent, Radio},
    planner::{Closure, Place, Planner},
    vehicle::{
        BatteryReading, EnableSwitch, Fault, Odometry, OdometrySample, Setpoint, VehicleState,
    },
};
use std::sync::Arc;

/// The robot is travelling above this share of its top speed.
const TRAVELLING_SHARE: f64 = 0.25;

/// Flies one vehicle: measurements go in, and velocity commands come out.
///
/// It does no I/O and reads no clock. Give it each [`Input`] with [`handle`](Navigator::handle), call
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
    map: MapKeeper,
    radio: Radio,
    supervisor: Supervisor,
    controller: Controller,
    outbox: Outbox,
    journal: Journal,
}

impl Navigator {
    /// A navigator with no map, in the mode that the parameter `mode` names.
    pub fn new(config: Config) -> Navigator {
        Navigator {
            now: f64::MIN,
            last_tick: None,
            enable: EnableSwitch::new(config.params.enable_timeout),
            touch: TouchSense::new(&config),
            localizer: Localizer::new(&config.localizer),
            monitor: Monitor::new(config.monitor),
            map: MapKeeper::new(config.map.clone()),
            radio: Radio::new(&config.params.robot_name),
            supervisor: Supervisor::new(config.params.mode, &config.behavior),
            controller: Controller::new(config.control.clone(), *config.limits()),
            outbox: Outbox::default(),
            journal: Journal::default(),
            config: Arc::new(config),
        }
    }

    /// The same, but it leaves a note of all that it does in `backlog`.
    pub(crate) fn recorded(config: Config, backlog: Backlog) -> Navigator {
        Navigator {
            journal: Journal::new(backlog),
            ..Navigator::new(config)
        }
    }

    // One tick.

    /// The command to send now. In `idle` there is one zero, and then none.
    pub fn tick(&mut self, now: f64) -> Option<Command> {
        let dt = self.begin_tick(now);
        self.watch();
        self.observe_touches(dt);
        self.tell_robots_from_walls();
        self.locate();
        let state = self.vehicle_state();
        self.drain_battery(state.as_ref(), dt);
        self.journal.note_touch(state.as_ref());
        let (command, is_holding) = match state {
            Some(state) if self.clearance().may_fly() => self.fly(state, dt),
            state => (self.rest(state), false),
        };
        self.monitor.note_command(SentCommand {
            velocity: self.controller.sent_velocity(),
            is_holding,
            is_in_control: self.clearance().is_in_control(),
        });
        self.update_map();
        self.broadcast();
        self.record_tick(command);
        command
    }

    /// Has each part take up what has come since the last tick. Gives the tick's length.
    fn begin_tick(&mut self, now: Seconds) -> Seconds {
        self.advance_to(now);
        if let Some(map) = self.map.begin_tick(self.now, &mut self.outbox.jobs) {
            self.localizer.frames_mut().name_map(map.frame());
            self.journal.note(|| JournalEntry::Map(self.now, map));
        }
        self.touch.begin_tick();
        self.radio.begin_tick(self.now);
        let last_tick = self.last_tick.replace(self.now).unwrap_or(self.now);
        (self.now - last_tick).min(self.config.params.odom_timeout)
    }

    /// Lets the monitor compare the measurements, and answers any fault.
    fn watch(&mut self) {
        if let Ok(odometry) = self.localizer.sample(self.now) {
            let measurements = Measurements {
                now: self.now,
                odometry: &odometry,
                tilt: self.localizer.tilt(&odometry),
                touching: self.touch.readings_and_slides(),
            };
            let before = self.monitor.halting_fault();
            self.monitor.observe(&measurements, self.config.limits());
            if let Some(fault) = self.monitor.halting_fault()
                && Some(fault) != before
            {
                self.answer(fault);
            }
        }
        // A robot that was never placed waits, since its transform may be on its way.
        let placed = self
            .clearance()
            .check_placed_for(self.supervisor.movement());
        if let Err(fault @ (Fault::FlappingTransform | Fault::StaleTransform)) = placed {
            self.halt(fault.into());
        }
    }

    /// Makes observations of what the sensors have felt, and of how the robot has moved.
    fn observe_touches(&mut self, dt: Seconds) {
        // The first tick has no length.
        let period = 1.0 / self.config.params.rate;
        let dt = if dt > 0.0 { dt } else { period };
        let map_from_odom = self.localizer.map_from_odom();
        let is_mapping = self.supervisor.movement() == Movement::Mapping;
        let motion = self.odometry().map(|odometry| BodyMotion {
            now: self.now,
            dt,
            stamp: odometry.stamp,
            centre: odometry.pose.translation.vector.into(),
            hull: self.config.sensors.hull.turned(odometry.pose.rotation),
            velocity: odometry.velocity,
            command: self.controller.wanted_velocity(map_from_odom),
            heading: self.touch.heading_in_odom(map_from_odom),
            may_touch_unfelt: self.touch.may_touch_unfelt(is_mapping),
            limits: *self.config.limits(),
        });
        self.touch
            .observe(motion, |reading| self.monitor.is_touch_false(reading));
        if let Some(warning) = self.touch.poll_warning() {
            self.outbox.notice(warning);
        }
    }

    fn tell_robots_from_walls(&mut self) {
        let peers = self.radio.roster();
        if !peers.all().is_empty()
            && self.touch.has_measurements()
            && let Some(state) = self.state_on_map()
        {
            self.touch.set_robots_aside(peers, &state, &self.localizer);
        }
    }

    /// Lets the touches correct the pose, or find it.
    fn locate(&mut self) {
        self.direct_search();
        let was_placed = self.is_placed();
        let clearance = self.clearance();
        let is_learning = clearance.is_learning() && clearance.check_cleared().is_ok();
        let touches = self.touch.measurements(self.localizer.map_from_odom());
        if let Some(correction) = self.localizer.correct(self.now, &touches, is_learning) {
            self.follow(correction);
        }
        match self.localizer.transform(self.now) {
            Err(fault) if was_placed => {
                self.halt(fault.into());
                if self.localizer.was_misplaced() && self.map.touch_map().is_some() {
                    self.outbox
                        .notice("what was learned from the wrong pose is forgotten");
                    self.replace_map(self.map.original());
                }
            }
            Ok(_) if !was_placed => {
                self.outbox
                    .notice("the robot has found its place on the map");
                self.note_placed();
            }
            _ => {}
        }
    }

    /// To fly on, with the position's rate in place of a velocity that is wrong.
    fn odometry(&self) -> Option<OdometrySample> {
        let mut odometry = self.localizer.sample(self.now).ok()?;
        odometry.velocity = self
            .monitor
            .substitute_velocity()
            .unwrap_or(odometry.velocity);
        Some(odometry)
    }

    fn vehicle_state(&self) -> Option<VehicleState> {
        let odometry = self.odometry()?;
        let attitude = self.localizer.map_from_odom().rotation * odometry.pose.rotation;
        let mut state = self.localizer.vehicle_state(self.now, &odometry);
        state.hull = self.config.sensors.hull.turned(attitude);
        state.unseen_travel = self.monitor.unseen_travel();
        let radius = self.config.limits().radius;
        self.touch
            .fill_in(&mut state, radius, &self.localizer, &self.map);
        Some(state)
    }

    /// The same, but only while the robot's place on the map is known.
    fn state_on_map(&self) -> Option<VehicleState> {
        self.vehicle_state().filter(|_| self.is_placed())
    }

    fn drain_battery(&mut self, state: Option<&VehicleState>, dt: Seconds) {
        let least_speed = TRAVELLING_SHARE * self.config.limits().speed;
        let is_travelling = state.is_some_and(|state| state.velocity.norm() > least_speed);
        self.supervisor
            .battery_mut()
            .advance(self.now, if is_travelling { dt } else { 0.0 });
    }

    /// The command, and whether it is meant to hold the robot still.
    fn fly(&mut self, mut state: VehicleState, dt: Seconds) -> (Option<Command>, bool) {
        self.update_fences(state.position);
        let map_from_odom = self.localizer.map_from_odom();
        let setpoint = match self.monitor.test_velocity() {
            Some(velocity) => Setpoint {
                is_open_loop: true,
                ..Setpoint::moving(map_from_odom * velocity)
            },
            None => self.behave(&mut state, dt),
        };
        let may_slide = !setpoint.is_holding && self.supervisor.movement() != Movement::Routed;
        let input = ControlInput {
            state: &state,
            map_from_odom,
            dt,
            footing: self.touch.footing(may_slide),
        };
        let command = self.controller.fly(setpoint, &input);
        (Some(command), setpoint.is_holding)
    }

    /// Touch, then mapping, then the behaviour.
    fn behave(&mut self, state: &mut VehicleState, dt: Seconds) -> Setpoint {
        self.touch.detect_collision(state, &mut self.controller, dt);
        let deviation = self.localizer.deviation();
        let peers = self.radio.roster();
        state.collision = (state.collision)
            .filter(|collision| !peers.may_be_touched(state, deviation, collision.direction));
        state.expected_velocity = self.controller.expected_velocity();
        state.trim = self.controller.trim().velocity();
        state.has_trim_settled = self.controller.trim().has_settled();
        self.learn(state);
        self.note_position(state);
        let context = Context {
            state,
            dt,
            limits: self.config.limits(),
            config: &self.config.behavior,
            localizer: &self.localizer,
            map: &self.map,
            peers: self.radio.roster(),
            obstruction: None,
            is_fit: self.monitor.halting_fault().is_none(),
        };
        let setpoint = self.supervisor.step(&context, &mut self.outbox);
        self.touch.follow(&setpoint);
        for fix in self.outbox.fixes.drain(..) {
            self.localizer.fix(fix);
        }
        setpoint
    }

    /// Tells the map where the robot is, and reports any bump that was not meant.
    fn note_position(&mut self, state: &VehicleState) {
        let bump = state.collision.filter(|_| !self.touch.is_probing());
        if bump.is_some() {
            self.outbox.report(Event::Collision(state.position.into()));
            if self.supervisor.movement() == Movement::Routed {
                self.localizer.note_surprise();
            }
        }
        if self.is_placed() {
            self.map
                .note_place(self.now, state.position, bump.map(|bump| bump.direction));
        }
    }

    /// A tick on which the robot is not flown. In `idle` it still learns, while another flies it.
    fn rest(&mut self, state: Option<VehicleState>) -> Option<Command> {
        match state.filter(|_| self.clearance().is_sound()) {
            Some(state) => self.learn(&state),
            None => self.map.break_trail(),
        }
        self.stand_down();
        self.controller.rest(self.mode() == Mode::IDLE)
    }

    fn update_fences(&mut self, position: Point) {
        let source = match self.supervisor.movement() {
            movement if movement.is_roaming() => FenceSource::Roaming {
                version: self.map.version().0 + self.supervisor.shelter_version(),
                is_placed: self.is_placed(),
            },
            _ if self.is_placed() => FenceSource::Parameters,
            _ => FenceSource::Nothing,
        };
        let planner = self.map.planner().ok().filter(|_| self.is_placed());
        let forbidden = || {
            let on_map =
                planner.map(|planner| forbidden_boxes(planner, &self.config.behavior.options));
            [on_map.unwrap_or_default(), self.supervisor.shelter_fences()].concat()
        };
        self.controller.update_fences(source, position, forbidden);
    }

    fn learn(&mut self, state: &VehicleState) {
        if self.clearance().is_learning() {
            self.map
                .learn(state, self.touch.lacks_sensor(), &mut self.outbox.jobs);
        } else {
            self.map.break_trail();
        }
    }

    fn update_map(&mut self) {
        for update in self.outbox.map_updates.drain(..) {
            self.map.apply(self.now, update);
        }
        match self.supervisor.movement() {
            // Each new map would have the goal planned again.
            Movement::Routed | Movement::Searching => {}
            Movement::Stationary => self.map.refresh_if_due(self.now, true),
            Movement::Roaming => self.map.refresh_if_due(self.now, false),
            Movement::Mapping => self
                .map
                .refresh_if_due(self.now, self.is_exploration_complete()),
        }
        self.map
            .end_tick(self.now, &self.localizer, &mut self.outbox.jobs);
    }

    fn broadcast(&mut self) {
        if self.radio.is_due(self.now)
            && let Some(state) = self.state_on_map()
        {
            let intent = if self.clearance().may_fly() {
                self.supervisor.intent().clone()
            } else {
                Intent::default()
            };
            let deviation = self.localizer.deviation();
            self.radio
                .send(&state, deviation, self.config.limits(), intent, &self.map);
        }
    }

    // Inputs.

    /// Takes an input that arrived at `now`. It gives the id of the goal or mission that this has started, if any.
    pub fn handle(&mut self, now: f64, input: Input) -> Result<Option<GoalId>, Failure> {
        self.advance_to(now);
        self.journal
            .note(|| JournalEntry::Call(Call::Input(self.now, input.clone())));
        match input {
            Input::Odometry(odometry) => self.take_odometry(&odometry),
            Input::OdometryRestart => self.take_jump("the odometry has started afresh"),
            Input::Frames(odometry, child) => {
                self.localizer.frames_mut().name_odometry(odometry, child);
                self.follow_frames();
            }
            Input::Transforms(transforms) => {
                let tree = self.localizer.frames_mut().tree_mut();
                for transform in &transforms {
                    tree.insert(self.now, &transform.link());
                }
                self.follow_frames();
            }
            Input::Contact(contact, frame) => self
                .touch
                .add(self.now, &contact, &frame, &self.localizer)
                .map_err(invalid)?,
            Input::Battery(reading) => {
                reading.check().map_err(invalid)?;
                self.supervisor.battery_mut().hear(self.now, reading);
            }
            Input::Enable(is_enabled) => self.enable.hear(self.now, is_enabled),
            Input::HoldStill(is_held) => self.supervisor.hold_still(is_held),
            Input::Peer(text) => {
                if let Some(notice) = self.radio.hear(self.now, &text, &mut self.map) {
                    self.outbox.notice(notice);
                }
            }
            Input::Order(order) => {
                let outcome = self.carry_out(order);
                return outcome.inspect_err(|refusal| self.record_refusal(refusal));
            }
            Input::JobDone(done) => {
                done.deliver();
                self.outbox.announce_route();
            }
        }
        Ok(None)
    }

    fn advance_to(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        if self.localizer.is_odometry_out(self.now)
            && self.supervisor.movement() != Movement::Stationary
        {
            let limit = self.config.params.odom_max_outage;
            let cause = format!("there was no good odometry for over {limit} s");
            self.halt(ErrorCode::NoOdometry.because(cause));
        }
    }

    fn take_odometry(&mut self, odometry: &Odometry) {
        let limits = self.config.limits();
        if let Some(jump) = self.localizer.update(self.now, odometry, limits) {
            self.take_jump(&jump.to_string());
        }
    }

    fn take_jump(&mut self, cause: &str) {
        self.monitor.note_jump();
        self.controller.forget_trim();
        self.lose_place();
        self.halt(ErrorCode::OdometryJump.because(cause));
    }

    fn carry_out(&mut self, order: Order) -> Result<Option<GoalId>, Failure> {
        match order {
            Order::SetParameters(changes) => self.change_parameters(&changes)?,
            Order::UseMap(new) => {
                new.map.check_positions("be flown")?;
                self.use_map(new);
            }
            Order::SetPose([x, y, z, yaw]) => self.place_at([x, y, z], yaw, None)?,
            Order::SetRoughPose([x, y, yaw], variances) => {
                let (height, deviation) =
                    self.localizer.complete_level_pose(self.now, variances)?;
                self.place_at([x, y, height], yaw, Some(deviation))?;
            }
            Order::Mark(name) => {
                let mark = Mark {
                    point: self.position()?,
                    time: self.now,
                    // With no surfaces, the map is wherever the robot thinks that it is.
                    deviation: self.localizer.uncertainty().map_or(0.0, |of| of.worst()),
                };
                self.map.mark(&name, mark)?
            }
            Order::Reopen(closures) => self.map.reopen(&closures)?,
            Order::Close(closures) => self.map.close(&closures)?,
            Order::Cancel => self.end_goal(ErrorCode::Canceled.because("the goal was canceled")),
            Order::Abort(reason) => self.end_goal(reason),
            Order::SetMode(mode) => self.change_mode(mode)?,
            Order::Goal(goal) => {
                self.clearance().check_goal(&goal)?;
                self.check_fit_for(Movement::Routed)?;
                return Ok(Some(self.supervisor.start_goal(goal, &mut self.outbox)));
            }
            Order::Mission(mission) => {
                self.clearance().check_mission(&mission)?;
                self.check_fit_for(Movement::Routed)?;
                if !self.supervisor.battery().was_heard() {
                    self.outbox.notice(
                        "no battery has been heard, so the robot will not know when to go home",
                    );
                }
                return Ok(Some(
                    self.supervisor.start_mission(mission, &mut self.outbox),
                ));
            }
            Order::Pause(is_paused) => self.supervisor.pause_mission(is_paused)?,
        }
        Ok(None)
    }

    fn change_parameters(&mut self, changes: &[(String, String)]) -> Result<(), Failure> {
        let mut params = self.config.params.clone();
        for (name, text) in changes {
            params.change(name, text)?;
        }
        let config = params.config()?;
        self.controller
            .reconfigure(config.control.clone(), *config.limits());
        self.map.reconfigure(config.map.clone());
        self.config = Arc::new(config);
        Ok(())
    }

    fn change_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        let movement = mode.movement()?;
        if mode == Mode::LOCALIZE {
            check_can_localize(&self.map, &self.localizer, &self.config.behavior)?;
        }
        self.check_fit_for(movement)?;
        if mode != self.mode() {
            self.touch.restart();
        }
        self.supervisor.set_mode(mode, &mut self.outbox)?;
        self.direct_search();
        Ok(())
    }

    /// Any order to move has a robot that is held tried again.
    fn check_fit_for(&mut self, movement: Movement) -> Result<(), Fault> {
        self.monitor.try_again();
        self.clearance().check_fit_for(movement)
    }

    fn use_map(&mut self, new: NewMap) {
        let map = new
            .prepared
            .unwrap_or_else(|| self.config.map.prepare(new.map));
        if new.is_own && self.localizer.is_in_own_frame() {
            self.localizer.keep_place();
        }
        self.localizer.change_map(map.planner.map().frame());
        self.replace_map(Some(map));
        if let Err(fault) = self.localizer.transform(self.now) {
            self.end_goal(fault.into());
        }
        self.follow_frames();
    }

    fn replace_map(&mut self, map: Option<PreparedMap>) {
        let surfaces = map.as_ref().map(|map| map.planner.shared_map());
        self.outbox
            .jobs
            .discard(self.localizer.change_surfaces(surfaces));
        self.map.replace(map, &mut self.outbox.jobs);
        self.supervisor.forget_map(&mut self.outbox);
        self.radio.forget_peers();
    }

    // The robot's place on the map.

    fn place_at(
        &mut self,
        position: [f64; 3],
        yaw: f64,
        deviation: Option<PoseDeviation>,
    ) -> Result<(), Failure> {
        if !position.into_iter().chain([yaw]).all(is_sane) {
            return Err(invalid("the pose is not finite"));
        }
        let map_from_odom = self
            .localizer
            .transform_for(self.now, position.into(), yaw)?;
        let correction = self
            .localizer
            .place(self.now, map_from_odom, PoseSource::User, deviation);
        self.follow(correction);
        self.note_placed();
        Ok(())
    }

    /// Takes the transform that another node gives, if that is new.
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
        let has_learned_elsewhere =
            self.localizer.source() == PoseSource::OwnFrame && self.map.has_additions();
        if has_learned_elsewhere && map_from_odom != Pose::identity() {
            let cause =
                "a transform to the map has come, so learning starts again in the map's frame";
            self.outbox.notice(cause);
            self.end_goal(ErrorCode::NoMap.because(cause));
            self.replace_map(None);
        }
        let was_placed = self.is_placed();
        let correction = self
            .localizer
            .place(self.now, map_from_odom, PoseSource::Broadcast, None);
        self.follow(correction);
        if correction.is_jump || !was_placed {
            self.note_placed();
        }
    }

    /// The command carries on as it was, in the odometry's frame.
    fn follow(&mut self, correction: Correction) {
        self.controller.turn(correction.turn);
        // Any course may now start behind a wall.
        if correction.is_jump {
            self.map.break_trail();
            self.restart_behaviors();
        }
        if correction.may_explain_blockages() {
            self.map.apply(self.now, MapUpdate::ForgetOwnBlockages);
        }
    }

    /// The robot has been placed, so it hovers if it was looking for its place.
    fn note_placed(&mut self) {
        self.supervisor.note_placed();
        if self.mode() == Mode::LOCALIZE {
            self.touch.restart();
            self.supervisor.hover(Ok(()), &mut self.outbox);
        }
    }

    /// The localizer searches for as long as the mode is `localize`.
    fn direct_search(&mut self) {
        if self.mode() != Mode::LOCALIZE {
            self.localizer.end_search();
        } else if !self.localizer.is_searching() {
            match check_can_localize(&self.map, &self.localizer, &self.config.behavior) {
                Ok(map) => self.localizer.begin_search(map),
                Err(failure) => self.halt(failure),
            }
        }
    }

    /// With no map, no fences and nothing learned, there is no place to lose.
    fn lose_place(&mut self) {
        if self.has_map_frame() || !self.config.control.geofence.is_empty() {
            self.localizer.lose_place();
        } else {
            self.localizer.forget_drift();
            self.supervisor.note_placed();
        }
    }

    // Stopping.

    /// A fault has begun.
    fn answer(&mut self, fault: Fault) {
        if fault.loses_pose() {
            self.lose_place();
        }
        if fault != Fault::SweptAway {
            self.controller.forget_trim();
        }
        match self.supervisor.movement() {
            // These go on when the robot is free again.
            movement if movement.is_roaming() && fault == Fault::Held => {
                self.supervisor.excuse_failures()
            }
            Movement::Stationary if !fault.loses_pose() => {}
            _ => self.halt(fault.into()),
        }
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    fn halt(&mut self, failure: Failure) {
        self.map.break_trail();
        self.stand_down();
        self.supervisor.interrupt(failure, &mut self.outbox);
        self.supervisor.battery_mut().end_trip(&mut self.outbox);
    }

    /// Nothing moves, stalls or is learned. Whatever comes next starts from where the robot then is.
    fn stand_down(&mut self) {
        if self.controller.stop() {
            self.restart_behaviors();
        }
    }

    fn restart_behaviors(&mut self) {
        self.touch.restart();
        self.supervisor.restart();
    }

    fn end_goal(&mut self, reason: Failure) {
        self.supervisor.end_goal(reason, &mut self.outbox);
    }

    // Recording.

    pub(crate) fn record_refusal(&self, refusal: &Failure) {
        self.journal
            .note(|| JournalEntry::Refusal(self.now, refusal.clone()));
    }

    fn record_tick(&mut self, command: Option<Command>) {
        self.journal
            .note(|| JournalEntry::Call(Call::Tick(self.now, command)));
        if self.journal.wants_state(self.now, self.mode()) {
            self.journal
                .note_state(self.mode(), self.flight_state(command));
        }
    }

    fn flight_state(&self, command: Option<Command>) -> FlightState {
        let status = self.status();
        let odometry = self.localizer.sample(self.now).ok();
        FlightState {
            t: self.now,
            mode: status.mode.name().to_owned(),
            pose: self.pose(),
            uncertainty: self.uncertainty(),
            speed: odometry.map(|odometry| odometry.velocity.norm()),
            command,
            battery: status.battery.map(|battery| battery.charge),
            faults: status.faults.into_iter().map(Fault::headline).collect(),
            interruption: status.interruption.as_ref().map(Failure::to_string),
            closed: self.map.closed(),
            touch: None,
        }
    }

    // The short ways to give an input.

    /// Gives an order at the time of the last input or tick.
    pub fn obey(&mut self, order: Order) -> Result<Option<GoalId>, Failure> {
        self.handle(self.now, Input::Order(order))
    }

    /// Gives an input whose refusal is only a notice.
    fn take(&mut self, now: Seconds, input: Input) {
        if let Err(refusal) = self.handle(now, input) {
            self.outbox.notice(refusal.message);
        }
    }

    /// See [`Input::Odometry`].
    pub fn handle_odometry(&mut self, now: f64, odometry: &Odometry) {
        self.take(now, Input::Odometry(*odometry));
    }

    /// See [`Input::Contact`].
    pub fn handle_contact(&mut self, now: f64, contact: &Contact) {
        self.take(now, Input::Contact(contact.clone(), String::new()));
    }

    /// See [`Input::Enable`].
    pub fn handle_enable(&mut self, now: f64, is_enabled: bool) {
        self.take(now, Input::Enable(is_enabled));
    }

    /// See [`Input::Battery`]. This is for a vehicle with one pack.
    pub fn handle_battery(&mut self, now: f64, charge: f64) -> Result<(), Failure> {
        self.handle(now, Input::Battery(BatteryReading::new("", charge)))
            .map(drop)
    }

    /// See [`Input::JobDone`].
    pub fn handle_done(&mut self, done: Done) {
        self.take(self.now, Input::JobDone(done));
    }

    /// See [`Order::UseMap`]. Preparing a large map takes longer than a tick.
    pub fn set_map(&mut self, map: Map) {
        self.take(self.now, Input::Order(Order::UseMap(map.into())));
    }

    /// See [`Order::SetPose`].
    pub fn set_pose(&mut self, [x, y, z]: [f64; 3], yaw: f64) -> Result<(), Failure> {
        self.obey(Order::SetPose([x, y, z, yaw])).map(drop)
    }

    /// See [`Order::Mark`].
    pub fn mark(&mut self, name: &str) -> Result<(), Failure> {
        self.obey(Order::Mark(name.to_owned())).map(drop)
    }

    /// See [`Order::Close`].
    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.obey(Order::Close(closures.to_vec())).map(drop)
    }

    /// See [`Order::Reopen`].
    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        self.obey(Order::Reopen(closures.to_vec())).map(drop)
    }

    /// See [`Order::SetMode`].
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        self.obey(Order::SetMode(mode)).map(drop)
    }

    /// A goal at `place`, with the tolerance and the planning options that the parameters give.
    pub fn goal(&self, place: impl Into<Place>) -> Goal {
        self.config.behavior.goal_at(place.into())
    }

    /// See [`Order::Goal`].
    pub fn start_goal(&mut self, goal: Goal) -> Result<GoalId, Failure> {
        self.obey(Order::Goal(goal)).map(Option::unwrap_or_default)
    }

    /// See [`Order::Mission`].
    pub fn start_mission(&mut self, mission: Mission) -> Result<GoalId, Failure> {
        self.obey(Order::Mission(mission))
            .map(Option::unwrap_or_default)
    }

    /// See [`Order::Pause`].
    pub fn pause_mission(&mut self, is_paused: bool) -> Result<(), Failure> {
        self.obey(Order::Pause(is_paused)).map(drop)
    }

    /// See [`Order::Cancel`].
    pub fn cancel_goal(&mut self) {
        self.take(self.now, Input::Order(Order::Cancel));
    }

    // Outputs.

    /// The oldest event not yet collected.
    pub fn poll_event(&mut self) -> Option<Event> {
        let event = self.outbox.poll_event()?;
        self.journal
            .note(|| JournalEntry::Event(self.now, Box::new(event.clone())));
        Some(event)
    }

    /// The JSON that the other robots are to be given as [`Input::Peer`]. A robot with a `robot_name` has some five times a second.
    pub fn poll_broadcast(&mut self) -> Option<String> {
        self.radio.poll()
    }

    /// The next piece of slow work. Run it on any thread, and give the result to [`handle_done`](Navigator::handle_done).
    pub fn poll_job(&mut self) -> Option<Job> {
        self.outbox.jobs.poll()
    }

    /// Runs every job here and now. That suits a simulator, whose clock can wait.
    pub fn run_jobs(&mut self) {
        while let Some(job) = self.poll_job() {
            self.handle_done(job.run());
        }
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.supervisor.mode()
    }

    /// The robot's x, y, z and yaw on the map, or None while it does not know where it is.
    pub fn pose(&self) -> Option<[f64; 4]> {
        let pose = self.full_pose().ok()?;
        let [x, y, z] = pose.translation.vector.into();
        Some([x, y, z, yaw_of(&pose)])
    }

    /// The standard deviation of that position along its worst axis, in metres.
    ///
    /// While a map is being learned, it includes how far that map may be turned or stretched against the world.
    pub fn uncertainty(&self) -> Option<f64> {
        self.full_pose().ok()?;
        Some(self.localizer.world_deviation())
    }

    /// The unit directions toward what was touched on the last tick, in the body's frame. None if nothing was felt.
    ///
    /// A plain switch on a robot that is at rest gives no direction.
    pub fn touches(&self) -> Option<Vec<[f64; 3]>> {
        self.touch.directions_in_body()
    }

    /// The gravest thing that is wrong, if anything is: its name in `docs/faults.md`, and its explanation.
    pub fn fault(&self) -> Option<(&'static str, Failure)> {
        let fault = *self.clearance().faults().first()?;
        Some((fault.name(), fault.into()))
    }

    /// Whether exploring has found nothing left to try.
    pub fn is_exploration_complete(&self) -> bool {
        self.supervisor
            .exploration()
            .is_some_and(|explore| explore.is_complete())
    }

    /// What the mode `calibrate` last found.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.supervisor.calibration()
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
        self.map.snapshot(&self.localizer)
    }

    pub(crate) fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub(crate) fn localizer(&self) -> &Localizer {
        &self.localizer
    }

    pub(crate) fn map(&self) -> &MapKeeper {
        &self.map
    }

    pub(crate) fn supervisor(&self) -> &Supervisor {
        &self.supervisor
    }

    /// Whether the last command could be kept up for a long time without taking the robot anywhere.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.controller.is_at_rest()
    }

    /// Whether the transform from the map to the odometry is this navigator's to publish. With no map, it is nobody's.
    pub(crate) fn owns_transform(&self) -> bool {
        self.has_map_frame() && self.localizer.owns_transform()
    }

    pub(crate) fn full_pose(&self) -> Result<Pose, Fault> {
        self.localizer.pose(self.now)
    }

    pub(crate) fn position(&self) -> Result<Point, Fault> {
        Ok(self.full_pose()?.translation.vector.into())
    }

    pub(crate) fn frame_on_map(&self, frame: &str) -> Result<Pose, Failure> {
        self.localizer.frame_on_map(self.now, frame)
    }

    pub(crate) fn status(&self) -> Status {
        let exploration = self.supervisor.exploration();
        let touch_map = self.map.touch_map();
        Status {
            mode: self.mode(),
            wanderer: self.supervisor.wanderer().state(),
            probabilities: self.supervisor.wanderer().probabilities(),
            counts: self.touch.counts(),
            map_revision: self.map.revision(),
            trim: self.controller.trim().velocity(),
            faults: self.clearance().faults(),
            interruption: self.supervisor.interruption().cloned(),
            explored_volume: touch_map.map_or(0.0, TouchMap::volume),
            frontiers: exploration.map_or(0, |explore| explore.frontier_count()),
            exploration: exploration
                .zip(touch_map)
                .map(|(explore, map)| explore.progress(map))
                .unwrap_or_default(),
            is_exploration_complete: self.is_exploration_complete(),
            large_deviation: self.monitor.large_deviation(),
            is_transform_late: self.localizer.is_transform_late(self.now),
            has_felt_contact: self.touch.has_felt(),
            battery: self
                .supervisor
                .battery()
                .status(&self.config.behavior.battery),
        }
    }

    fn is_placed(&self) -> bool {
        self.localizer.transform(self.now).is_ok()
    }

    /// False while the odometry's own frame stands in for a map's, and nothing has been learned in it.
    fn has_map_frame(&self) -> bool {
        self.localizer.source() != PoseSource::OwnFrame || self.map.has_additions()
    }

    fn clearance(&self) -> Clearance<'_> {
        Clearance {
            now: self.now,
            config: &self.config,
            enable: &self.enable,
            localizer: &self.localizer,
            monitor: &self.monitor,
            map: &self.map,
            supervisor: &self.supervisor,
        }
    }
}
