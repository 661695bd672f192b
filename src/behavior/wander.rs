//! `wander`: keep moving, by the Great Wanderer, and turn back from open air.

use super::{context::Context, interface::Behavior, tether::Tether};
use crate::{base::geometry::Point, control::approach, vehicle::Setpoint};

/// The robot turns back this many response times before the end of its tether, and this many metres more.
const TURNING_RESPONSES: f64 = 3.0;
const TURNING_MARGIN: f64 = 1.0;
/// It is back within this many robot radii of the anchor.
const BACK: f64 = 2.0;

/// Its points are in the odometry's frame, since a wandering robot may have no place on a map.
#[derive(Debug, Default)]
pub struct Wander {
    tether: Tether,
    returning_to: Option<Point>,
}

impl Behavior for Wander {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        let Context {
            state,
            limits,
            map_from_odom,
            ..
        } = *context;
        let position = map_from_odom.inverse() * state.position;
        let has_collided = state.collision.is_some();
        self.tether
            .update(position, has_collided || !state.touches.is_empty());
        let margin = TURNING_RESPONSES * limits.response_time * limits.speed + TURNING_MARGIN;
        let is_back = |anchor: &Point| {
            let mut offset = anchor - position;
            offset.z *= f64::from(limits.can_climb);
            has_collided || offset.norm() < BACK * limits.radius
        };
        self.returning_to = self
            .returning_to
            .or_else(|| self.tether.pull(position, context.max_stray, margin))
            .filter(|anchor| !is_back(anchor));
        let Some(anchor) = self.returning_to else {
            return context.wander();
        };
        context.wanderer.restart();
        approach(state, map_from_odom * anchor, limits)
    }
}
