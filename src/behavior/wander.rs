//! `wander`: keep moving, by the Great Wanderer, which is in `src/wanderer/`.

use super::{
    context::Context,
    interface::{Action, Behavior},
    outbox::Outbox,
};

#[derive(Debug, Default)]
pub struct Wander;

impl Behavior for Wander {
    fn step(&mut self, _: &Context, _: &mut Outbox) -> Action {
        Action::Wander
    }
}
