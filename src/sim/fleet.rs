//! Several simulated robots in one world. Their bodies collide, and their messages come late or not at all.

use super::simulation::Simulation;
use crate::{
    base::{
        failure::Failure,
        geometry::{Point, Seconds},
    },
    navigator::Input,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::collections::{BTreeMap, VecDeque};

/// Two bodies that touch again within this time are still in one collision, s.
const ONE_COLLISION: Seconds = 1.0;
/// The seed's other streams are each robot's own.
const RANDOM_STREAM: u64 = 3;

/// All its robots must have the same `rate`.
#[derive(Debug)]
pub struct Fleet {
    /// Each has a copy of the world.
    pub robots: Vec<Simulation>,
    /// The time and the place of each collision between two of them.
    pub collisions: Vec<(Seconds, Point)>,
    /// When each pair last touched.
    touched_at: BTreeMap<[usize; 2], Seconds>,
    /// For each robot, the messages on their way to it, with the times at which they come.
    inboxes: Vec<VecDeque<(Seconds, String)>>,
    rng: ChaCha8Rng,
}

impl Fleet {
    /// `seed` chooses the messages that are lost.
    pub fn new(robots: Vec<Simulation>, seed: u64) -> Fleet {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(RANDOM_STREAM);
        Fleet {
            inboxes: vec![VecDeque::new(); robots.len()],
            robots,
            collisions: Vec::new(),
            touched_at: BTreeMap::new(),
            rng,
        }
    }

    /// The time on the robots' clocks.
    pub fn now(&self) -> Seconds {
        self.robots.first().map_or(0.0, Simulation::now)
    }

    /// One tick of every robot. Gives how each one's goal or mission ended, if that happened.
    pub fn step(&mut self) -> Vec<Option<Result<(), Failure>>> {
        self.deliver();
        self.robots.iter_mut().for_each(Simulation::tick);
        self.send();
        let robots = self.robots.iter_mut();
        let outcomes = robots.map(Simulation::collect_and_move).collect();
        self.collide();
        self.robots.iter_mut().for_each(Simulation::begin_next_step);
        outcomes
    }

    fn deliver(&mut self) {
        for (robot, inbox) in self.robots.iter_mut().zip(&mut self.inboxes) {
            let now = robot.now();
            let come = inbox.partition_point(|&(time, _)| time <= now);
            for (_, text) in inbox.drain(..come) {
                // A message is never refused.
                let _ = robot.navigator.handle(now, Input::Peer(text));
            }
        }
    }

    fn send(&mut self) {
        let now = self.now();
        for sender in 0..self.robots.len() {
            let Some(text) = self.robots[sender].navigator.poll_broadcast() else {
                continue;
            };
            for (index, robot) in self.robots.iter().enumerate() {
                let params = &robot.navigator.config().params;
                if index != sender && !self.rng.random_bool(params.sim_message_loss) {
                    self.inboxes[index].push_back((now + params.sim_message_delay, text.clone()));
                }
            }
        }
    }

    fn collide(&mut self) {
        let now = self.now();
        for second in 1..self.robots.len() {
            let (earlier, later) = self.robots.split_at_mut(second);
            let dt = 1.0 / later[0].navigator.config().params.rate;
            let other = &mut later[0].body;
            for (first, robot) in earlier.iter_mut().enumerate() {
                if !robot.body.collide(other, dt) {
                    continue;
                }
                let last = self.touched_at.insert([first, second], now);
                if last.is_none_or(|last| now - last > ONE_COLLISION) {
                    let place = nalgebra::center(&robot.body.position, &other.position);
                    self.collisions.push((now, place));
                }
            }
        }
    }
}
