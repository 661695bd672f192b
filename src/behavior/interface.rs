//! What every behaviour offers the navigator.

use super::{context::Context, position_hold::PositionHold};
use crate::vehicle::Setpoint;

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

pub trait Behavior {
    /// What the robot is to do on this tick.
    fn step(&mut self, context: &mut Context) -> Setpoint;

    fn movement(&self) -> Movement {
        Movement::Roaming
    }

    /// The robot was stopped, and may be somewhere else on the next tick.
    fn restart(&mut self) {}

    /// The pose that it is holding, if any.
    fn hold(&self) -> PositionHold {
        PositionHold::default()
    }
}
