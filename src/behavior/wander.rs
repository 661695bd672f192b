//! `wander`: keep moving, by the Great Wanderer.

use super::{context::Context, interface::Behavior};
use crate::vehicle::Setpoint;

#[derive(Debug, Default)]
pub struct Wander;

impl Behavior for Wander {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        context.wander()
    }
}
