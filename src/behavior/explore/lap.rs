//! The wall of a round tank does not show the bearing. So the robot first slides round it, to find a ladder or a pipe that does.

use crate::{
    base::geometry::{Seconds, Vector, heading, unit, wrap},
    behavior::context::Context,
    control::{ProgressChecker, slide},
    vehicle::Setpoint,
};
use std::f64::consts::TAU;

/// The robot aims this far ahead along the wall, m.
const LOOKAHEAD: f64 = 0.4;
/// Within this distance of the wall, steering gives way to pressing, m.
const EASING: f64 = 0.3;
/// It keeps this far off a roof or a floor, m, since a corner is felt poorly. Those are touched at over this sine.
const OFF_THE_CORNER: f64 = 0.4;
const CORNER_Z: f64 = 0.4;
/// The robot has been stopped if it does not get this far on, m, in this time, s.
const HEADWAY: f64 = 0.1;
const PATIENCE: Seconds = 4.0;
/// It gives up once it has left the tank so often, since it may be sliding out through an opening each time.
const MOST_EXITS: u32 = 3;

#[derive(Debug, Default)]
pub struct Lap {
    /// From the tank's middle, on the last tick, and how far that has turned in all, rad.
    bearing: Option<f64>,
    turned: f64,
    /// How far the robot has flown along the wall, m, and the height that it keeps.
    flown: f64,
    height: Option<f64>,
    progress: ProgressChecker,
    /// How often the robot has found itself outside the tank.
    exits: u32,
    is_over: bool,
}

impl Lap {
    pub fn has_begun(&self) -> bool {
        self.bearing.is_some()
    }

    /// One that is under way begins again.
    pub fn restart(&mut self) {
        if !self.is_over {
            *self = Lap {
                exits: self.exits,
                ..Lap::default()
            };
        }
    }

    /// None until the robot knows that it is in a tank, and again once it has been stopped or has gone all the way round.
    pub fn step(&mut self, context: &Context) -> Option<Setpoint> {
        if self.is_over {
            return None;
        }
        let Some(tank) = context.localizer.tank() else {
            self.note_exit();
            return None;
        };
        context.uncertainty_to_settle()?;
        let Context { state, limits, .. } = *context;
        let outward = unit(tank.outward(state.position))?;
        let gap = tank.gap(state.position) - state.hull.support(outward);
        self.note_progress(outward, gap, context);
        if let Some(toward) = state
            .touch_directions()
            .find(|toward| toward.z.abs() > CORNER_Z)
        {
            self.height = Some(state.position.z - OFF_THE_CORNER * toward.z.signum());
        }
        let climb = *self.height.get_or_insert(state.position.z) - state.position.z;
        let offset = outward * gap + onward(outward) * LOOKAHEAD + Vector::z() * climb;
        let direction = slide(state, offset, &[outward], EASING);
        Some(Setpoint::moving(direction * limits.speed))
    }

    /// A tank that the robot leaves may have been fitted badly, so the lap begins again in the next.
    fn note_exit(&mut self) {
        if self.has_begun() {
            self.exits += 1;
            self.restart();
            self.is_over = self.exits >= MOST_EXITS;
        }
    }

    /// The wall is `gap` metres off, in the direction `outward`.
    fn note_progress(&mut self, outward: Vector, gap: f64, context: &Context) {
        let Context { state, limits, .. } = *context;
        let bearing = heading(outward);
        self.turned += wrap(bearing - self.bearing.replace(bearing).unwrap_or(bearing));
        self.flown += state.velocity.dot(&onward(outward)) * context.dt;
        let waited = self.progress.update(state.now, gap - self.flown, HEADWAY);
        self.is_over = self.turned >= TAU || waited > PATIENCE + limits.reaction;
    }
}

/// The way along the wall, anticlockwise.
fn onward(outward: Vector) -> Vector {
    Vector::z().cross(&outward)
}
