//! `hover`: hold still.

use super::{
    context::Context,
    interface::{Action, Behavior, Movement},
    outbox::Outbox,
};

#[derive(Debug, Default)]
pub struct Hover;

impl Behavior for Hover {
    fn step(&mut self, _: &Context, _: &mut Outbox) -> Action {
        Action::KeepStation
    }

    fn movement(&self) -> Movement {
        Movement::Stationary
    }
}
