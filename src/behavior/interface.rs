//! What every behaviour offers the supervisor.

use super::{
    context::Context,
    outbox::Outbox,
    route::{Course, Feedback},
};
use crate::{
    base::{failure::Failure, geometry::Point},
    vehicle::Setpoint,
};

/// How a behaviour moves the robot, which decides what it needs and what limits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// It stays where it is, so it needs no place on the map, and a fault has nothing to end.
    Stationary,
    /// It flies with no route, so whatever the map forbids is fenced off.
    Roaming,
    /// It roams, and adds to the map.
    Mapping,
    /// It flies in search of its place on the map, so it needs none and can keep to no fence.
    Searching,
    /// It follows a route on the map.
    Routed,
}

impl Movement {
    pub fn is_roaming(self) -> bool {
        matches!(self, Movement::Roaming | Movement::Mapping)
    }
}

/// What a behaviour wants on one tick. Positions are on the map.
#[derive(Debug)]
pub enum Action {
    Fly(Setpoint),
    /// Let the Great Wanderer fly.
    Wander,
    /// Hold still, wherever the robot comes to rest.
    Hold,
    /// Hold still here. With a yaw, turn to it even if the robot must then drift with a draught.
    HoldAt {
        position: Point,
        yaw: Option<f64>,
    },
    /// Hold still, but touch a surface now and then to keep that place on the map.
    KeepStation,
    /// The behaviour is over, and the robot hovers.
    End(Result<(), Failure>),
}

/// A planned route that is being flown.
#[derive(Clone, Copy)]
pub struct RouteInFlight<'a> {
    pub course: &'a Course,
    /// How many routes to the same goal were planned after the first.
    pub replans: u32,
}

impl RouteInFlight<'_> {
    pub fn feedback(self) -> Feedback {
        Feedback {
            left: self.course.remainder(),
            region: self.course.region().to_owned(),
            replans: self.replans,
        }
    }
}

pub trait Behavior {
    /// What the robot is to do on this tick. What the behaviour finds, and its slow work, go in `outbox`.
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action;

    fn movement(&self) -> Movement {
        Movement::Roaming
    }

    /// The robot was stopped, or a guard has flown it, so it may be somewhere else on the next tick.
    fn restart(&mut self) {}

    /// The robot has been charged. An error ends the behaviour, as when the last whole charge got it no further.
    fn go_on_after_charging(&mut self, _context: &Context) -> Result<(), Failure> {
        Ok(())
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        None
    }

    /// Whether it is to stay where it is for a time, and then go on.
    fn is_staying(&self) -> bool {
        false
    }

    /// It has ended in this way, by itself or not. This is called exactly once.
    fn end(&mut self, _outcome: &Result<(), Failure>, _outbox: &mut Outbox) {}
}

/// Notices a task that a whole charge has brought no further.
#[derive(Debug, Default)]
pub struct ChargeProgress(Option<u64>);

impl ChargeProgress {
    /// Call it on leaving home, with any count that rises as the task gets on.
    pub fn has_risen(&mut self, count: u64) -> bool {
        self.0.replace(count) != Some(count)
    }
}
