//! A sphere with inertia that slides along what it touches.

use crate::{
    base::geometry::{Point, Seconds, Vector, turned},
    freespace::Nearest,
    params::Params,
    vehicle::MotionLimits,
    world::{Solid, World},
};

/// A surface this near counts as touched, m.
const SKIN: f64 = 1e-3;
/// The body moves at most this many radii in a step, so that it cannot pass through a thin wall.
const LONGEST_STEP: f64 = 0.1;
const MOST_STEPS: f64 = 1000.0;
/// Pushing out of one solid can push into another, as in a corner, so it is done this often.
const MOST_PASSES: usize = 4;
/// An overlap of less than this needs no further pass, m.
const RESOLVED: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Body {
    pub position: Point,
    pub yaw: f64,
    /// Over the ground, in the last tick.
    pub velocity: Vector,
    /// The points touched in the last tick.
    pub contacts: Vec<Point>,
    /// For tests: something grips the body, and it cannot move.
    pub is_held: bool,
    /// Through the air, which `drift` carries along.
    airspeed: Vector,
    drift: Vector,
    radius: f64,
    lag: Seconds,
    acceleration: f64,
    axis_mask: Vector,
    can_turn: bool,
}

impl Body {
    pub fn new(position: Point, params: &Params, limits: &MotionLimits) -> Body {
        Body {
            position,
            yaw: params.sim_yaw,
            velocity: Vector::zeros(),
            contacts: Vec::new(),
            is_held: false,
            airspeed: Vector::zeros(),
            drift: Vector::from_column_slice(&params.sim_drift),
            radius: limits.radius,
            lag: params.sim_lag,
            acceleration: params.sim_acceleration,
            axis_mask: limits.axis_mask(),
            can_turn: limits.can_turn,
        }
    }

    /// `velocity` is commanded in the body's level frame. The axes that the vehicle lacks are ignored.
    pub fn step(&mut self, velocity: Vector, yaw_rate: f64, dt: Seconds, world: &World) {
        if self.is_held {
            self.airspeed = Vector::zeros();
            self.velocity = Vector::zeros();
            return;
        }
        let travel = (self.airspeed.norm().max(velocity.norm()) + self.drift.norm()) * dt;
        let steps = (travel / (LONGEST_STEP * self.radius))
            .ceil()
            .clamp(1.0, MOST_STEPS);
        let step = dt / steps;
        let start = self.position;
        let near = world.near(start, self.radius + 2.0 * travel + SKIN);
        self.contacts.clear();
        for steps_left in (0..steps as usize).rev() {
            if self.can_turn {
                self.yaw += yaw_rate * step;
            }
            let wanted = turned(velocity.component_mul(&self.axis_mask), self.yaw);
            let acceleration = (wanted - self.airspeed) / self.lag.max(step);
            self.airspeed += acceleration.cap_magnitude(self.acceleration) * step;
            self.position += (self.airspeed + self.drift) * step;
            self.push_out_of(&near, steps_left == 0);
        }
        self.velocity = (self.position - start) / dt;
    }

    /// Notes the first contact of a tick, so that none is missed, and all those of its last step.
    fn push_out_of(&mut self, solids: &[&Solid], is_last_step: bool) {
        for pass in 0..MOST_PASSES {
            let mut deepest = 0.0_f64;
            for solid in solids {
                let Nearest {
                    distance,
                    away: out,
                } = solid.nearest(self.position);
                let is_noted = pass == 0 && (is_last_step || self.contacts.is_empty());
                if is_noted && distance < self.radius + SKIN {
                    self.contacts.push(self.position - out * distance);
                }
                let overlap = self.radius - distance;
                if overlap > 0.0 {
                    self.position += out * overlap;
                    self.airspeed -= out * (self.airspeed + self.drift).dot(&out).min(0.0);
                    deepest = deepest.max(overlap);
                }
            }
            if deepest < RESOLVED {
                break;
            }
        }
    }
}
