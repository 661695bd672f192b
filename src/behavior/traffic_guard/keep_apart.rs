//! The last resort, under every behaviour: no setpoint closes on another robot faster than both could stop.

use crate::{
    base::geometry::unit, behavior::context::Context, peers::margin_for, vehicle::Setpoint,
};

/// It acts this far inside the separation, so that it leaves alone a robot that is giving way as it should, m.
const INSIDE: f64 = 0.1;
/// A robot that has touched another backs away at this share of its top speed.
const BACKING_SHARE: f64 = 0.5;

pub fn keep_apart(mut setpoint: Setpoint, context: &Context) -> Setpoint {
    let Context { state, limits, .. } = *context;
    if let Some(toward) = state.robot_touched {
        let closing = setpoint.velocity.dot(&toward) + BACKING_SHARE * limits.speed;
        setpoint.velocity -= toward * closing.max(0.0);
        setpoint.may_reverse = true;
    }
    let margin = margin_for(context.localizer.deviation());
    let braking_room = 2.0 * limits.stopping_distance(limits.speed);
    for peer in context.peers.all() {
        let offset = peer.position - state.position;
        let gap = offset.norm() - peer.separation(limits.radius, margin) + INSIDE;
        let Some(toward) = unit(offset).filter(|_| gap < braking_room) else {
            continue;
        };
        // Each may use half of the gap.
        let excess = setpoint.velocity.dot(&toward) - limits.speed_before(gap / 2.0, 0.0);
        if excess > 0.0 && context.is_in_sight([state.position, peer.position]) {
            setpoint.velocity -= toward * excess;
        }
    }
    setpoint
}
