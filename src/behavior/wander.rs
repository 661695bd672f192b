//! `wander`: keep moving, by the Great Wanderer, which is in `src/wanderer/`.

use super::{
    context::Context,
    interface::{Action, Behavior},
    outbox::Outbox,
};
use crate::{
    base::geometry::Vector,
    vehicle::Setpoint,
    wanderer::{Direction, Senses, Wanderer, WandererState},
};

#[derive(Debug, Default)]
pub struct Wander;

impl Behavior for Wander {
    fn step(&mut self, _: &Context, _: &mut Outbox) -> Action {
        Action::Wander
    }
}

/// What the wanderer wants of the vehicle. None while it is to hold still and learn its trim.
pub fn steer(wanderer: &mut Wanderer, context: &Context) -> Option<Setpoint> {
    let robot = context.state;
    let steering = wanderer.step(&Senses {
        now: robot.now,
        position: robot.position.into(),
        yaw: robot.yaw,
        bump: robot.collision.map(|collision| collision.direction.into()),
        is_trimmed: robot.has_trim_settled,
    });
    if wanderer.state() == WandererState::Default {
        return None;
    }
    Some(Setpoint {
        velocity: Vector::from(steering.direction.unwrap_or_default()) * context.limits.speed,
        yaw: Some(steering.yaw),
        may_reverse: wanderer.state() == WandererState::Moving(Direction::Backward),
        is_new_leg: steering.is_new_leg,
        ..Setpoint::default()
    })
}
