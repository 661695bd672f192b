//! The eight states, and the rules that lead from one to the next.

use super::{
    footprints::Footprints,
    probabilities::{Direction, Probabilities},
};
use crate::base::geometry::{Point, Seconds, Vector, tangents, turned, wrap};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::f64::consts::{FRAC_PI_2, TAU};

/// A robot this far from where it was blocked has moved, m.
const MOVED: f64 = 0.3;
/// A bump blocks the directions within this cosine of it.
const BLOCKED: f64 = 0.3;
/// A turn is done within this angle, rad.
const TURNED: f64 = 0.1;
/// The largest random turn after a bump, rad.
const LARGEST_TURN: f64 = FRAC_PI_2;
/// A turn is given up when it has taken this much longer than the largest should, s.
const TURN_MARGIN: Seconds = 2.0;
/// A leg takes the most promising of this many random slants.
const SLANTS_TRIED: usize = 6;

/// The `wander.*` parameters, which `docs/parameters.md` explains, and what the vehicle can do.
#[derive(Clone, Copy, Debug)]
pub struct WanderConfig {
    pub seed: u64,
    /// Those at the start.
    pub probabilities: Probabilities,
    pub step: f64,
    pub floor: f64,
    pub trim_timeout: Seconds,
    pub turns_after_bump: bool,
    pub max_leg_time: Option<Seconds>,
    pub skips_blocked: bool,
    pub max_slant: f64,
    pub radius: f64,
    /// None for a vehicle that cannot turn, rad/s.
    pub yaw_rate: Option<f64>,
    pub can_strafe: bool,
}

/// What the robot knows on one tick, in any one frame whose z is up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Senses {
    /// The time, in seconds.
    pub now: f64,
    /// In metres.
    pub position: [f64; 3],
    /// In radians.
    pub yaw: f64,
    /// The unit vector toward what has just stopped the robot. Give it once for each bump.
    pub bump: Option<[f64; 3]>,
    /// Whether the robot has learned to hold still. Until then, or `wander.trim_timeout`, it is asked to.
    pub is_trimmed: bool,
}

/// What the wanderer wants of the robot, in the frame of its [`Senses`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// The unit vector to fly along, or None to stand still.
    pub direction: Option<[f64; 3]>,
    /// The yaw to face, in radians.
    pub yaw: f64,
    /// This tick begins a new leg.
    pub is_new_leg: bool,
}

/// One of the eight states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WandererState {
    /// Cancels gravity: holds still while the trim is learned.
    Default,
    /// Makes the random turn, if there is one, and draws the next direction.
    Compute,
    /// Flies until it bumps.
    Moving(Direction),
}

impl WandererState {
    /// `default`, `compute`, or the direction's name.
    pub fn name(self) -> &'static str {
        match self {
            WandererState::Default => "default",
            WandererState::Compute => "compute",
            WandererState::Moving(direction) => direction.name(),
        }
    }
}

/// Keeps a robot moving through an enclosed space, and learns from each bump.
///
/// [`Config::wanderer`](crate::Config::wanderer) makes one, and `examples/wanderer.rs` is a whole program.
#[derive(Debug)]
pub struct Wanderer {
    config: WanderConfig,
    rng: ChaCha8Rng,
    probabilities: Probabilities,
    state: WandererState,
    /// When the state began. None until the first tick after a restart.
    began: Option<Seconds>,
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
    pub(crate) fn new(config: WanderConfig) -> Wanderer {
        Wanderer {
            config,
            rng: ChaCha8Rng::seed_from_u64(config.seed),
            probabilities: config.probabilities,
            state: WandererState::Default,
            began: None,
            heading: 0.0,
            blocked: Vec::new(),
            blocked_at: Point::origin(),
            footprints: Footprints::default(),
            leg: Vector::x(),
        }
    }

    /// The state that it is in.
    pub fn state(&self) -> WandererState {
        self.state
    }

    /// What it has learned.
    pub fn probabilities(&self) -> Probabilities {
        self.probabilities
    }

    /// Begins again from `default`, wherever the robot then is. What was learned stays.
    pub fn restart(&mut self) {
        self.state = WandererState::Default;
        self.began = None;
        self.blocked.clear();
    }

    /// Call this on every tick.
    pub fn step(&mut self, robot: &Senses) -> Steering {
        let position = Point::from(robot.position);
        if self.began.is_none() || self.config.yaw_rate.is_none() {
            self.heading = robot.yaw;
        }
        let since = *self.began.get_or_insert(robot.now);
        if (position - self.blocked_at).norm() > MOVED {
            self.blocked.clear();
        }
        self.footprints.visit(position, self.config.radius);

        let next = self.transition(robot, robot.now - since);
        if let Some(next) = next {
            self.state = next;
            self.began = Some(robot.now);
        }
        match next {
            Some(WandererState::Moving(direction)) => self.leg = self.slanted(direction, position),
            // A vehicle that turned to fly its leg has taken its axes with it.
            Some(WandererState::Compute) if !self.config.can_strafe && robot.bump.is_none() => {
                self.heading = robot.yaw
            }
            _ => {}
        }
        let is_moving = matches!(self.state, WandererState::Moving(_));
        Steering {
            direction: is_moving.then(|| turned(self.leg, self.heading).into()),
            yaw: self.heading,
            is_new_leg: is_moving && next.is_some(),
        }
    }

    /// The state to change to, after `elapsed` seconds in this one.
    fn transition(&mut self, robot: &Senses, elapsed: Seconds) -> Option<WandererState> {
        match (self.state, robot.bump) {
            (WandererState::Default, _) => {
                let is_ready = robot.is_trimmed || elapsed >= self.config.trim_timeout;
                is_ready.then_some(WandererState::Compute)
            }
            (WandererState::Compute, _) => {
                let may_turn_on = |yaw_rate: f64| elapsed < TURN_MARGIN + LARGEST_TURN / yaw_rate;
                let is_turning = self.config.turns_after_bump
                    && wrap(self.heading - robot.yaw).abs() > TURNED
                    && self.config.yaw_rate.is_some_and(may_turn_on);
                (!is_turning).then(|| WandererState::Moving(self.draw()))
            }
            (WandererState::Moving(direction), Some(bump)) => {
                self.probabilities
                    .penalise(direction, self.config.step, self.config.floor);
                self.footprints
                    .note_bump(robot.position.into(), bump.into(), self.config.radius);
                self.turn_from(bump.into(), robot);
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

    /// The axis of `direction`, slanted toward where the robot has been least.
    fn slanted(&mut self, direction: Direction, position: Point) -> Vector {
        let axis = direction.axis();
        if self.config.max_slant == 0.0 {
            return axis;
        }
        let can_climb = self.probabilities.is_possible(Direction::Up);
        let (level, across) = tangents(axis);
        let random_slant = || {
            let angle = self.config.max_slant * self.rng.random::<f64>().sqrt();
            let (sine, cosine) = self.rng.random_range(0.0..TAU).sin_cos();
            let mut leg = axis + (level * cosine + across * sine) * angle.tan();
            leg.z *= f64::from(can_climb);
            leg.normalize()
        };
        let promise = |leg: &Vector| {
            self.footprints
                .promise(position, turned(*leg, self.heading), self.config.radius)
        };
        std::iter::repeat_with(random_slant)
            .take(SLANTS_TRIED)
            .max_by(|a, b| promise(a).total_cmp(&promise(b)))
            .unwrap_or(axis)
    }

    fn turn_from(&mut self, bump: Vector, robot: &Senses) {
        if self.config.skips_blocked {
            if self.blocked.is_empty() {
                self.blocked_at = robot.position.into();
            }
            self.blocked.push(bump);
        }
        if !self.config.can_strafe {
            self.heading = robot.yaw;
        }
        if self.config.turns_after_bump && self.config.yaw_rate.is_some() {
            self.heading = wrap(self.heading + self.rng.random_range(-LARGEST_TURN..LARGEST_TURN));
        }
    }

    fn draw(&mut self) -> Direction {
        let roll = self.rng.random();
        let is_free = |direction: Direction| {
            let way = turned(direction.axis(), self.heading);
            self.blocked
                .iter()
                .all(|blocked| blocked.dot(&way) <= BLOCKED)
        };
        if let Some(direction) = self.probabilities.draw(roll, is_free) {
            return direction;
        }
        // It is boxed in on every side, so all are tried again.
        self.blocked.clear();
        self.probabilities
            .draw(roll, |_| true)
            .unwrap_or(Direction::Forward)
    }
}
