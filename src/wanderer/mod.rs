//! The Great Wanderer: an eight-state weighted automaton that never stops.

mod odds;
#[cfg(test)]
mod tests;

pub use odds::{Direction, Odds};

use crate::{
    flight::{Handling, OPPOSING, Senses, Setpoint},
    geometry::{Point, Seconds, Vector, turned, wrap},
    params::Params,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::f64::consts::FRAC_PI_2;

/// A robot this far from where it was blocked has moved, m.
const MOVED: f64 = 0.3;
/// A turn is done within this angle, rad.
const TURNED: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Cancels gravity: holds still while the trim is learned.
    Default,
    /// Makes the random turn, if there is one, and draws the next direction.
    Compute,
    Moving(Direction),
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            State::Default => "default",
            State::Compute => "compute",
            State::Moving(direction) => direction.name(),
        }
    }
}

#[derive(Debug)]
pub struct Wanderer {
    params: Params,
    handling: Handling,
    rng: ChaCha8Rng,
    odds: Odds,
    state: State,
    /// When and where the state began. None until the first tick after a restart.
    began: Option<(Seconds, Point)>,
    /// The yaw that the six directions are relative to.
    heading: f64,
    /// The directions found blocked near `blocked_at`, in the map's frame so that they outlast a turn.
    blocked: Vec<Vector>,
    blocked_at: Point,
}

impl Wanderer {
    pub fn new(params: &Params) -> Wanderer {
        Wanderer {
            params: params.clone(),
            handling: Handling::new(params),
            rng: ChaCha8Rng::seed_from_u64(params.seed),
            odds: Odds::default(),
            state: State::Default,
            began: None,
            heading: 0.0,
            blocked: Vec::new(),
            blocked_at: Point::origin(),
        }
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// Begins again from `default`, wherever the robot then is. What was learned stays.
    pub fn restart(&mut self) {
        (self.state, self.began) = (State::Default, None);
        self.blocked.clear();
    }

    pub fn step(&mut self, senses: &Senses, trim_has_settled: bool) -> Setpoint {
        if self.began.is_none() || !self.handling.can_turn {
            self.heading = senses.yaw;
        }
        let (since, origin) = *self.began.get_or_insert((senses.now, senses.position));
        let elapsed = senses.now - since;
        if (senses.position - self.blocked_at).norm() > MOVED {
            self.blocked.clear();
        }
        let next = match self.state {
            State::Default => {
                (trim_has_settled || elapsed >= self.params.wander_trim_timeout).then_some(State::Compute)
            }
            State::Compute => {
                let turn_time = 2.0 + FRAC_PI_2 / self.params.max_yaw_rate;
                let is_turning = self.params.wander_turn_after_bump
                    && wrap(self.heading - senses.yaw).abs() > TURNED
                    && elapsed < turn_time;
                (!is_turning).then(|| State::Moving(self.draw()))
            }
            State::Moving(direction) if senses.collision.is_some() => {
                self.collide(direction, senses);
                Some(State::Compute)
            }
            State::Moving(_) => (self.params.wander_max_leg_time > 0.0 && elapsed >= self.params.wander_max_leg_time)
                .then_some(State::Compute),
        };
        if let Some(next) = next {
            (self.state, self.began) = (next, Some((senses.now, senses.position)));
            // A vehicle that turned to fly its leg has taken its axes with it.
            if next == State::Compute && !self.handling.can_strafe && senses.collision.is_none() {
                self.heading = senses.yaw;
            }
        }
        match self.state {
            State::Default => self.handling.hold(senses, origin, self.heading),
            State::Compute => Setpoint { yaw: Some(self.heading), ..Setpoint::default() },
            State::Moving(direction) => Setpoint {
                velocity: self.vector(direction) * self.handling.speed,
                yaw: Some(self.heading),
                may_reverse: direction == Direction::Backward,
                is_new_leg: next.is_some(),
                is_holding: false,
            },
        }
    }

    fn vector(&self, direction: Direction) -> Vector {
        turned(direction.axis(), self.heading)
    }

    fn collide(&mut self, direction: Direction, senses: &Senses) {
        self.odds.penalise(direction, self.params.wander_step, self.params.wander_floor);
        if self.params.wander_skip_blocked {
            if self.blocked.is_empty() {
                self.blocked_at = senses.position;
            }
            self.blocked.extend(senses.collision.map(|collision| collision.direction));
        }
        if !self.handling.can_strafe {
            self.heading = senses.yaw;
        }
        if self.params.wander_turn_after_bump && self.handling.can_turn {
            self.heading = wrap(self.heading + self.rng.random_range(-FRAC_PI_2..FRAC_PI_2));
        }
    }

    fn draw(&mut self) -> Direction {
        let (roll, can_climb) = (self.rng.random(), self.handling.can_climb);
        let is_possible = |direction: Direction| can_climb || direction.axis().z == 0.0;
        let is_free = |direction| self.blocked.iter().all(|blocked| blocked.dot(&self.vector(direction)) <= OPPOSING);
        self.odds.draw(roll, |direction| is_possible(direction) && is_free(direction)).unwrap_or_else(|| {
            // Boxed in on every side: try them all again.
            self.blocked.clear();
            self.odds.draw(roll, is_possible).unwrap_or(Direction::ALL[(roll * 4.0) as usize])
        })
    }
}
