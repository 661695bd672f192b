//! Composes the parts, once a tick. [`Navigator::tick`] shows how a touch becomes a command.

use super::parts::Navigator;
use crate::{
    base::geometry::{Point, Seconds},
    behavior::{Activity, Context, Hover, Mode, Movement},
    control::{Command, ControlInput, FenceSource, forbidden_boxes},
    monitor::SentCommand,
    vehicle::{Setpoint, VehicleState},
};

impl Navigator {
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
        if let Some(velocity) = self.monitor.test_velocity() {
            let input = ControlInput {
                state: &state,
                map_from_odom,
                dt,
                is_free: false,
            };
            let velocity = map_from_odom * velocity;
            return (Some(self.controller.fly_open_loop(velocity, &input)), false);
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
            is_free,
        };
        let command = self.controller.fly(setpoint, &input);
        (Some(command), setpoint.is_holding)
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

    pub(super) fn is_learning(&self) -> bool {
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
}
