//! The Great Wanderer, by Wizardry and Steamworks: an eight-state weighted automaton that never stops.

mod footprints;
mod probabilities;
#[cfg(test)]
mod tests;

use crate::{
    base::geometry::{Point, Seconds, Vector, tangents, turned, wrap},
    control::hold_at,
    vehicle::{Collision, MotionLimits, OPPOSING, Setpoint, VehicleState},
};
use footprints::Footprints;
pub use probabilities::{Direction, Probabilities};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::f64::consts::{FRAC_PI_2, TAU};

/// A robot this far from where it was blocked has moved, m.
const MOVED: f64 = 0.3;
/// A turn is done within this angle, rad.
const TURNED: f64 = 0.1;
/// The largest random turn after a bump, rad.
const LARGEST_TURN: f64 = FRAC_PI_2;
/// A turn is given up when it has taken this much longer than the largest should, s.
const TURN_MARGIN: Seconds = 2.0;
/// A leg takes the most promising of this many random slants.
const SLANTS_TRIED: usize = 6;

/// The `wander.*` parameters, which `docs/parameters.md` explains.
#[derive(Clone, Copy, Debug)]
pub struct WanderConfig {
    pub seed: u64,
    pub step: f64,
    pub floor: f64,
    pub trim_timeout: Seconds,
    pub turns_after_bump: bool,
    pub max_leg_time: Option<Seconds>,
    pub skips_blocked: bool,
    pub max_slant: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WandererState {
    /// Cancels gravity: holds still while the trim is learned.
    Default,
    /// Makes the random turn, if there is one, and draws the next direction.
    Compute,
    Moving(Direction),
}

impl WandererState {
    pub fn name(self) -> &'static str {
        match self {
            WandererState::Default => "default",
            WandererState::Compute => "compute",
            WandererState::Moving(direction) => direction.name(),
        }
    }
}

#[derive(Debug)]
pub struct Wanderer {
    config: WanderConfig,
    rng: ChaCha8Rng,
    probabilities: Probabilities,
    state: WandererState,
    /// When and where the state began. None until the first tick after a restart.
    began: Option<(Seconds, Point)>,
    /// The yaw that the six directions are relative to.
    heading: f64,
    /// The directions found blocked near `blocked_at`, in the map's frame so that they outlast a turn.
    blocked: Vec<Vector>,
    blocked_at: Point,
    footprints: Footprints,
    /// The direction of the present leg, on the robot's own axes.
    leg: Vector,
}

impl Wanderer {
    pub fn new(config: WanderConfig) -> Wanderer {
        Wanderer {
            config,
            rng: ChaCha8Rng::seed_from_u64(config.seed),
            probabilities: Probabilities::default(),
            state: WandererState::Default,
            began: None,
            heading: 0.0,
            blocked: Vec::new(),
            blocked_at: Point::origin(),
            footprints: Footprints::default(),
            leg: Vector::x(),
        }
    }

    pub fn state(&self) -> WandererState {
        self.state
    }

    pub fn probabilities(&self) -> Probabilities {
        self.probabilities
    }

    /// Begins again from `default`, wherever the robot then is. What was learned stays.
    pub fn restart(&mut self) {
        self.state = WandererState::Default;
        self.began = None;
        self.blocked.clear();
    }

    pub fn step(&mut self, robot: &VehicleState, limits: &MotionLimits) -> Setpoint {
        if self.began.is_none() || !limits.can_turn {
            self.heading = robot.yaw;
        }
        let (since, origin) = *self.began.get_or_insert((robot.now, robot.position));
        if (robot.position - self.blocked_at).norm() > MOVED {
            self.blocked.clear();
        }
        self.footprints.visit(robot.position, limits.radius);
        let next = self.transition(robot, robot.now - since, limits);
        if let Some(next) = next {
            self.state = next;
            if let WandererState::Moving(direction) = next {
                self.leg = self.slanted(direction, robot.position, limits);
            }
            self.began = Some((robot.now, robot.position));
            // A vehicle that turned to fly its leg has taken its axes with it.
            if next == WandererState::Compute && !limits.can_strafe && robot.collision.is_none() {
                self.heading = robot.yaw;
            }
        }
        match self.state {
            WandererState::Default => hold_at(robot, origin, self.heading, limits),
            WandererState::Compute => Setpoint {
                yaw: Some(self.heading),
                ..Setpoint::default()
            },
            WandererState::Moving(direction) => Setpoint {
                velocity: turned(self.leg, self.heading) * limits.speed,
                yaw: Some(self.heading),
                may_reverse: direction == Direction::Backward,
                is_new_leg: next.is_some(),
                ..Setpoint::default()
            },
        }
    }

    /// The state to change to, after `elapsed` seconds in this one.
    fn transition(
        &mut self,
        robot: &VehicleState,
        elapsed: Seconds,
        limits: &MotionLimits,
    ) -> Option<WandererState> {
        match (self.state, robot.collision) {
            (WandererState::Default, _) => {
                let is_ready = robot.has_trim_settled || elapsed >= self.config.trim_timeout;
                is_ready.then_some(WandererState::Compute)
            }
            (WandererState::Compute, _) => {
                let is_turning = self.config.turns_after_bump
                    && wrap(self.heading - robot.yaw).abs() > TURNED
                    && elapsed < TURN_MARGIN + LARGEST_TURN / limits.yaw_rate;
                (!is_turning).then(|| WandererState::Moving(self.draw(limits)))
            }
            (WandererState::Moving(direction), Some(collision)) => {
                self.probabilities
                    .penalise(direction, self.config.step, self.config.floor);
                self.footprints
                    .note_bump(robot.position, collision.direction, limits.radius);
                self.turn_from(collision, robot, limits);
                Some(WandererState::Compute)
            }
            (WandererState::Moving(_), None) => {
                let is_over = self
                    .config
                    .max_leg_time
                    .is_some_and(|longest| elapsed >= longest);
                is_over.then_some(WandererState::Compute)
            }
        }
    }

    fn vector(&self, direction: Direction) -> Vector {
        turned(direction.axis(), self.heading)
    }

    /// The axis of `direction`, slanted toward where the robot has been least.
    fn slanted(&mut self, direction: Direction, position: Point, limits: &MotionLimits) -> Vector {
        let axis = direction.axis();
        if self.config.max_slant == 0.0 {
            return axis;
        }
        let (level, across) = tangents(axis);
        let random_slant = || {
            let angle = self.config.max_slant * self.rng.random::<f64>().sqrt();
            let (sine, cosine) = self.rng.random_range(0.0..TAU).sin_cos();
            let mut leg = axis + (level * cosine + across * sine) * angle.tan();
            leg.z *= f64::from(limits.can_climb);
            leg.normalize()
        };
        let promise = |leg: &Vector| {
            self.footprints
                .promise(position, turned(*leg, self.heading), limits.radius)
        };
        std::iter::repeat_with(random_slant)
            .take(SLANTS_TRIED)
            .max_by(|a, b| promise(a).total_cmp(&promise(b)))
            .unwrap_or(axis)
    }

    fn turn_from(&mut self, collision: Collision, robot: &VehicleState, limits: &MotionLimits) {
        if self.config.skips_blocked {
            if self.blocked.is_empty() {
                self.blocked_at = robot.position;
            }
            self.blocked.push(collision.direction);
        }
        if !limits.can_strafe {
            self.heading = robot.yaw;
        }
        if self.config.turns_after_bump && limits.can_turn {
            self.heading = wrap(self.heading + self.rng.random_range(-LARGEST_TURN..LARGEST_TURN));
        }
    }

    fn draw(&mut self, limits: &MotionLimits) -> Direction {
        let roll = self.rng.random();
        let is_possible = |direction: Direction| limits.can_climb || direction.axis().z == 0.0;
        let is_free = |direction| {
            self.blocked
                .iter()
                .all(|blocked| blocked.dot(&self.vector(direction)) <= OPPOSING)
        };
        if let Some(direction) = self.probabilities.draw(roll, |direction| {
            is_possible(direction) && is_free(direction)
        }) {
            return direction;
        }
        // It is boxed in on every side, so all are tried again.
        self.blocked.clear();
        let level = &Direction::ALL[..4];
        let any_level = level[(roll * level.len() as f64) as usize];
        self.probabilities
            .draw(roll, is_possible)
            .unwrap_or(any_level)
    }
}
