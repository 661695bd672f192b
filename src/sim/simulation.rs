//! The loop that joins the navigator, the body and its sensors.

use super::{
    battery::SimulatedBattery, body::Body, dead_reckoning::drifts, record::Record, sensors::Sensors,
};
use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::{Point, Seconds, Vector, turned},
    },
    behavior::Event,
    control::Command,
    freespace::Obstacles,
    import::read_building,
    map::Map,
    navigator::Navigator,
    params::{Params, SimulatedSensor},
    planner::Place,
    recording::{Recorder, RecordingTarget, Remark},
    vehicle::VelocityFrame,
    world::World,
};
use std::{collections::VecDeque, path::Path};

/// The map of the built-in house.
pub const HOUSE_MAP: &str = include_str!("../../config/maps/house.yaml");
/// The same with its surfaces, for a robot that is to localize by touch.
pub const HOUSE_WITH_SURFACES: &str = include_str!("../../config/maps/house_with_surfaces.yaml");
pub const HOUSE_START: [f64; 3] = [2.5, 2.5, 1.2];
/// A robot may start this far inside a solid, m.
const START_OVERLAP: f64 = 0.01;

/// The world's frame is the map's. The navigator sees only what the sensors measure.
#[derive(Debug)]
pub struct Simulation {
    pub navigator: Navigator,
    pub recorder: Option<Recorder>,
    pub world: World,
    pub body: Body,
    pub sensors: Sensors,
    pub battery: Option<SimulatedBattery>,
    pub record: Record,
    /// The last command that the navigator gave.
    pub command: Option<Command>,
    #[cfg(test)]
    pub failure: super::failure::SensorFailure,
    rate: f64,
    command_frame: VelocityFrame,
    ticks: u64,
    /// Commands on their way to the body.
    delayed: VecDeque<Command>,
}

impl Simulation {
    pub fn new(
        world: World,
        map: Option<Map>,
        start: Point,
        params: &Params,
    ) -> Result<Simulation, Failure> {
        Simulation::recorded(world, map, start, params, None, drop)
    }

    /// The same, with the flight recorded in `recording`. `tell` is given the recorder's warnings.
    pub fn recorded(
        world: World,
        map: Option<Map>,
        start: Point,
        params: &Params,
        recording: Option<&Path>,
        tell: fn(Remark),
    ) -> Result<Simulation, Failure> {
        let mut params = params.clone();
        params.exact_odometry |= !drifts(&params);
        // The world's frame is the map's, so the robot is placed from the start.
        if map.is_some() && params.map_to_odom.is_empty() {
            params.map_to_odom = vec![0.0; 4];
        }
        let params = &params;
        let config = params.config()?;
        if params.sim_contacts == SimulatedSensor::Switches && params.switches.is_empty() {
            let cause = "sim.contacts is switches, but the parameter 'switches' gives none";
            return Err(invalid(cause));
        }
        let radius = params.radius();
        if world.clearance(start, radius) < radius - START_OVERLAP {
            let start = Place::Position(start.into());
            return Err(invalid(format!(
                "a robot of {radius} m at {start} is inside a solid"
            )));
        }
        let body = Body::new(start, params, config.limits());
        let map_from_odom = config.localizer.map_from_odom.unwrap_or_default();
        let target = recording.map(RecordingTarget::file).transpose()?;
        let (mut navigator, recorder) = Recorder::start(config, target, tell)?;
        if let Some(map) = map {
            navigator.set_map(map);
        }
        let delay_ticks = (params.sim_delay * params.rate).round() as usize;
        let mut simulation = Simulation {
            navigator,
            recorder,
            world,
            body,
            sensors: Sensors::new(map_from_odom.inverse(), params),
            battery: SimulatedBattery::new(params),
            record: Record::default(),
            command: None,
            #[cfg(test)]
            failure: Default::default(),
            rate: params.rate,
            command_frame: params.cmd_vel_frame,
            ticks: 0,
            delayed: vec![Command::default(); delay_ticks].into(),
        };
        simulation.sense();
        Ok(simulation)
    }

    /// In the building that a file holds.
    pub fn in_file(
        path: &Path,
        map: Option<Map>,
        start: [f64; 3],
        params: &Params,
        recording: Option<&Path>,
    ) -> Result<Simulation, Failure> {
        let building = read_building(path, &Default::default())?;
        Simulation::recorded(building.world, map, start.into(), params, recording, drop)
    }

    pub fn now(&self) -> Seconds {
        self.ticks as f64 / self.rate
    }

    pub fn has_run_flat(&self) -> bool {
        self.battery
            .as_ref()
            .is_some_and(SimulatedBattery::has_run_flat)
    }

    /// The body's true distance from a goal. A named one has a position only once a route to it was planned.
    pub fn miss(&self, goal: &Place) -> Option<f64> {
        let point = match goal {
            Place::Position(position) => Point::from(*position),
            Place::Name(_) => *self.record.route.last()?,
        };
        Some(self.distance(point, self.body.position))
    }

    /// Between a goal and the body, as this vehicle counts it.
    pub fn distance(&self, goal: Point, body: Point) -> f64 {
        let config = &self.navigator.config().behavior;
        let offset = goal - body;
        let ignores_height = config.goal.ignores_height && !config.limits.can_climb;
        if ignores_height {
            offset.xy().norm()
        } else {
            offset.norm()
        }
    }

    /// One tick of the navigator. Returns how its goal or mission ended, if that happened.
    pub fn step(&mut self) -> Option<Result<(), Failure>> {
        self.tick();
        self.finish_step()
    }

    /// The part of a step that a real robot does on its control thread.
    pub fn tick(&mut self) {
        self.command = self.navigator.tick(self.now());
    }

    pub fn finish_step(&mut self) -> Option<Result<(), Failure>> {
        let outcome = self.collect_and_move();
        self.begin_next_step();
        outcome
    }

    /// Runs the navigator's jobs, notes its events, and moves the body.
    pub(super) fn collect_and_move(&mut self) -> Option<Result<(), Failure>> {
        self.navigator.run_jobs();
        let mut outcome = None;
        while let Some(event) = self.navigator.poll_event() {
            self.record.note(self.now(), &event);
            match event {
                Event::GoalEnded { outcome: ended, .. } => outcome = Some(ended),
                Event::MissionEnded { report, .. } => {
                    outcome = Some(report.failure.map_or(Ok(()), Err))
                }
                _ => {}
            }
        }
        if let Some(recorder) = &self.recorder {
            recorder.catch_up();
        }
        self.move_body();
        outcome
    }

    /// The body has come to where it ends this step, so the sensors measure that.
    pub(super) fn begin_next_step(&mut self) {
        let dt = 1.0 / self.rate;
        self.sensors.advance(&self.body, dt);
        if let Some(battery) = &mut self.battery {
            battery.step(&self.body, dt);
            self.body.is_held |= battery.has_run_flat();
        }
        self.ticks += 1;
        self.sense();
    }

    fn move_body(&mut self) {
        self.delayed.push_back(self.command.unwrap_or_default());
        let command = self.delayed.pop_front().unwrap_or_default();
        let mut velocity = Vector::from(command.velocity);
        if self.command_frame == VelocityFrame::World {
            velocity = turned(velocity, -self.sensors.measured_yaw(&self.body));
        }
        // An autopilot makes the velocity that it measures follow the command.
        velocity -= turned(self.sensors.velocity_offset, -self.body.yaw);
        let dt = 1.0 / self.rate;
        self.body.step(velocity, command.yaw_rate, dt, &self.world);
    }

    fn sense(&mut self) {
        let now = self.now();
        let measured = self.sensors.measure(now, &self.body, self.record.distance);
        #[cfg(test)]
        let measured = self.failure.spoil(measured);
        let (odometry, contact) = measured;
        self.navigator.handle_odometry(now, &odometry);
        if let Some(contact) = contact {
            self.navigator.handle_contact(now, &contact);
        }
        if let Some(battery) = &self.battery {
            // The simulated charge is always in range.
            let _ = self.navigator.handle_battery(now, battery.charge);
        }
        self.record
            .sample(now, &self.body, &self.navigator.status());
        let believed = self
            .navigator
            .pose()
            .map(|[x, y, z, _]| Point::new(x, y, z));
        self.record
            .note_pose_error(believed.map(|believed| (believed - self.body.position).norm()));
    }
}
