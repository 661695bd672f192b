//! `idle`: the robot is not flown, so that another node or a pilot may fly it.

use super::{
    context::Context,
    interface::{Action, Behavior, Movement},
    outbox::Outbox,
};

#[derive(Debug, Default)]
pub struct Idle;

impl Behavior for Idle {
    fn step(&mut self, _: &Context, _: &mut Outbox) -> Action {
        Action::Hold
    }

    fn movement(&self) -> Movement {
        Movement::Stationary
    }
}
