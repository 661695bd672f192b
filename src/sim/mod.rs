//! The navigator flying a body in a world, on a virtual clock.

mod body;
mod record;
mod start;

pub use record::Record;
pub use start::free_spot;

use crate::{
    failure::{Code, Failure},
    geometry::{Point, Pose, Seconds, Vector, level_pose, turned, unit, yaw_of},
    map::Map,
    navigator::{Command, Contact, Event, Navigator, Odometry, prepare},
    params::Params,
    planner::Place,
    world::World,
};
use body::Body;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::{collections::VecDeque, sync::Arc};

/// The map of the built-in house.
pub const HOUSE_MAP: &str = include_str!("../../config/maps/house.yaml");
pub const HOUSE_START: [f64; 3] = [2.5, 2.5, 1.2];

/// The world's frame is the map's. The navigator sees only odometry and contacts.
#[derive(Debug)]
pub struct Simulation {
    pub navigator: Navigator,
    pub world: World,
    pub body: Body,
    pub record: Record,
    /// The last command that the navigator gave.
    pub command: Option<Command>,
    params: Arc<Params>,
    ticks: u64,
    odom_from_world: Pose,
    /// The odometry's error for each metre flown.
    creep: Vector,
    rng: ChaCha8Rng,
    /// Commands on their way to the body.
    delayed: VecDeque<Command>,
}

/// Three numbers of mean 0 and deviation 1, near enough to normal.
fn jitter(rng: &mut ChaCha8Rng) -> Vector {
    Vector::from_fn(|_, _| (0..3).map(|_| rng.random_range(-1.0..1.0)).sum())
}

impl Simulation {
    pub fn new(world: World, map: Option<Map>, start: Point, params: Params) -> Result<Simulation, Failure> {
        if world.clearance(start, params.robot_radius) < params.robot_radius - 0.01 {
            let start = Place::Position(start.into());
            return Err(Code::InvalidRequest
                .because(format!("a robot of {} m at {start} is inside a solid", params.robot_radius)));
        }
        let params = Arc::new(params);
        let mut navigator = Navigator::new(params.clone());
        let map_from_odom = navigator.transform().unwrap_or_default();
        map.into_iter().for_each(|map| navigator.set_map(prepare(map, &params)));
        navigator.set_transform(map_from_odom);
        let mut rng = ChaCha8Rng::seed_from_u64(!params.seed);
        let mut simulation = Simulation {
            navigator,
            world,
            body: Body::new(start, params.sim_yaw),
            record: Record::default(),
            command: None,
            ticks: 0,
            odom_from_world: map_from_odom.inverse(),
            creep: unit(jitter(&mut rng)).unwrap_or_default() * params.sim_odom_drift,
            rng,
            delayed: vec![Command::default(); (params.sim_delay * params.rate).round() as usize].into(),
            params,
        };
        simulation.sense();
        Ok(simulation)
    }

    pub fn now(&self) -> Seconds {
        self.ticks as f64 / self.params.rate
    }

    fn sense(&mut self) {
        let (now, params, body) = (self.now(), &self.params, &self.body);
        let [mut error, speed_error] = [(); 2]
            .map(|()| if params.sim_noise > 0.0 { jitter(&mut self.rng) * params.sim_noise } else { Vector::zeros() });
        error += self.creep * self.record.distance;
        let pose = self.odom_from_world * level_pose(body.position + error, body.yaw);
        let velocity = self.odom_from_world * (body.velocity + speed_error);
        let velocity = if params.odom_twist_frame == "body" { pose.rotation.inverse() * velocity } else { velocity };
        self.navigator.handle_odometry(
            now,
            &Odometry { stamp: now, position: pose.translation.vector.into(), orientation: *pose.rotation, velocity },
        );
        // The sensor is on the robot, so its points share the odometry's error.
        let frame = if params.contact_frame == "odom" { self.odom_from_world } else { Pose::identity() };
        match params.sim_contacts.as_str() {
            "points" if !body.contacts.is_empty() => {
                self.navigator.handle_contact(
                    now,
                    &Contact::Points(body.contacts.iter().map(|point| frame * (point + error)).collect(), Vec::new()),
                );
            }
            "bump" => self.navigator.handle_contact(now, &Contact::Bump(!body.contacts.is_empty())),
            _ => {}
        }
        self.record.sample(now, &self.body, &self.navigator);
    }

    /// One tick of the navigator. Returns how its goal ended, if that happened.
    pub fn step(&mut self) -> Option<Result<(), Failure>> {
        self.command = self.navigator.tick(self.now());
        while let Some(job) = self.navigator.poll_job() {
            self.navigator.handle_done(job.run());
        }
        let mut outcome = None;
        while let Some(event) = self.navigator.poll_event() {
            self.record.note(self.now(), &event);
            if let Event::GoalEnded { outcome: ended, .. } = event {
                outcome = Some(ended);
            }
        }
        self.delayed.push_back(self.command.unwrap_or_default());
        let mut command = self.delayed.pop_front().unwrap_or_default();
        if self.params.cmd_vel_frame == "world" {
            command.velocity = turned(command.velocity, -self.body.yaw - yaw_of(&self.odom_from_world));
        }
        self.body.step(command, 1.0 / self.params.rate, &self.world, &self.params);
        self.ticks += 1;
        self.sense();
        outcome
    }
}
