//! Slides to a point while pressing on the surfaces that it lies on.

use crate::{
    base::geometry::{SAME_SIDE, Vector, tangential, unit},
    vehicle::VehicleState,
};

/// The share of the speed that goes into pressing on a surface. It is light, since friction grows with it.
const PRESS: f64 = 0.15;
/// The same for a robot that can tell only from its motion that it is held back.
const FIRM_PRESS: f64 = 0.4;
/// The same where the surface should be and is not felt, so that a narrow door is not flown past.
const SEARCHING_PRESS: f64 = 0.8;
/// A surface should be felt within this share of the easing distance.
const EXPECTED: f64 = 0.1;
/// The gap to a surface is closed this many times as eagerly as the distance along it.
const CLOSING: f64 = 1.5;

/// The share of the speed that goes into pressing on a surface that is felt.
pub fn press(state: &VehicleState) -> f64 {
    if state.has_rough_touch {
        FIRM_PRESS
    } else {
        PRESS
    }
}

/// The direction in which to fly to the point that is `offset` from the robot.
///
/// `surfaces` are unit vectors into those that it lies on. Within `easing` metres, steering gives way to pressing.
pub fn slide(state: &VehicleState, offset: Vector, surfaces: &[Vector], easing: f64) -> Vector {
    let mut course = surfaces.iter().copied().fold(offset, tangential);
    let mut pressure = Vector::zeros();
    for &inward in surfaces {
        let mut felt = state
            .touch_directions()
            .chain(state.lately_touched.iter().copied());
        // A surface that is felt has been reached, wherever the map has it. Pressing harder would only add friction.
        if felt.any(|toward| toward.dot(&inward) > SAME_SIDE) {
            pressure += inward * press(state);
            continue;
        }
        let gap = offset.dot(&inward);
        let is_missing = gap < EXPECTED * easing;
        course += inward * CLOSING * gap.max(0.0);
        pressure += inward
            * if is_missing {
                SEARCHING_PRESS
            } else {
                press(state)
            };
    }
    let steering = (course / easing).cap_magnitude(1.0);
    unit(steering + pressure).unwrap_or_default()
}
