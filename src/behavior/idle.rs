//! `idle`: the robot is not flown, so that another node or a pilot may fly it.

use super::{
    context::Context,
    interface::{Behavior, Movement},
};
use crate::vehicle::Setpoint;

#[derive(Debug, Default)]
pub struct Idle;

impl Behavior for Idle {
    fn step(&mut self, _: &mut Context) -> Setpoint {
        Setpoint::default()
    }

    fn movement(&self) -> Movement {
        Movement::Stationary
    }
}
