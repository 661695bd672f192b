//! A sphere with inertia that slides along what it touches, against friction.

use crate::{
    base::geometry::{Point, Seconds, Vector, tangential, turned},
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
    /// What they did to the body in that tick, N.
    pub force: Vector,
    /// It cannot move: its battery is flat, or a test has something grip it.
    pub is_held: bool,
    /// Through the air, which `drift` carries along.
    airspeed: Vector,
    drift: Vector,
    radius: f64,
    mass: f64,
    friction: f64,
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
            force: Vector::zeros(),
            is_held: false,
            airspeed: Vector::zeros(),
            drift: Vector::from_column_slice(&params.sim_drift),
            radius: limits.radius,
            mass: params.sim_mass,
            friction: params.sim_friction,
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
        self.force = Vector::zeros();
        for steps_left in (0..steps as usize).rev() {
            if self.can_turn {
                self.yaw += yaw_rate * step;
            }
            let wanted = turned(velocity.component_mul(&self.axis_mask), self.yaw);
            let acceleration = (wanted - self.airspeed) / self.lag.max(step);
            self.airspeed += acceleration.cap_magnitude(self.acceleration) * step;
            self.position += (self.airspeed + self.drift) * step;
            let unhindered = self.airspeed;
            self.push_out_of(&near, step, steps_left == 0);
            self.force += (self.airspeed - unhindered) * self.mass / dt;
        }
        self.velocity = (self.position - start) / dt;
    }

    /// Takes away the speed into a surface, and by Coulomb's law up to `friction` times that from the speed along it.
    fn stop_against(&mut self, out: Vector, step: Seconds) {
        let velocity = self.airspeed + self.drift;
        let impact = -velocity.dot(&out).min(0.0);
        let rubbed_off = tangential(velocity, out).cap_magnitude(self.friction * impact);
        self.airspeed += out * impact - rubbed_off;
        // The step has been flown already, and a body that sticks must not creep.
        self.position -= rubbed_off * step;
    }

    /// Notes the first contact of a tick, so that none is missed, and all those of its last step.
    fn push_out_of(&mut self, solids: &[&Solid], step: Seconds, is_last_step: bool) {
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
                    self.stop_against(out, step);
                    deepest = deepest.max(overlap);
                }
            }
            if deepest < RESOLVED {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After some seconds of being sent into the floor at 0.4 m/s, and along it at `along`.
    fn pressed(friction: &str, along: f64) -> Body {
        let mut params = Params::default();
        params.set("sim.friction", friction).unwrap();
        let mut world = World::default();
        world.add_half_space(Point::origin(), Vector::z());
        let mut body = Body::new(
            Point::new(0.0, 0.0, 0.25),
            &params,
            &MotionLimits::example(),
        );
        for _ in 0..200 {
            body.step(Vector::new(along, 0.0, -0.4), 0.0, 0.05, &world);
        }
        body
    }

    #[test]
    fn friction_slows_a_slide_tilts_the_force_and_holds_inside_its_cone() {
        let free = pressed("0", 0.3);
        assert!((free.velocity.x - 0.3).abs() < 1e-6);
        assert!(free.force.x.abs() < 1e-9);
        let sliding = pressed("0.5", 0.3);
        assert!(
            (sliding.velocity.x - 0.1).abs() < 1e-3,
            "{}",
            sliding.velocity
        );
        assert!((sliding.force.x / sliding.force.z + 0.5).abs() < 1e-6);
        assert!(pressed("0.5", 0.15).position.x.abs() < 1e-3);
    }
}
