//! A sphere with inertia that slides along what it touches.

use crate::{
    geometry::{Point, Seconds, Vector, turned},
    navigator::Command,
    params::Params,
    world::World,
};

/// A surface this near counts as touched, m.
const SKIN: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Body {
    pub position: Point,
    pub yaw: f64,
    /// Over the ground, in the last step.
    pub velocity: Vector,
    /// Through the air, which `sim.drift` carries along.
    airspeed: Vector,
    /// The points touched in the last step.
    pub contacts: Vec<Point>,
}

impl Body {
    pub fn new(position: Point, yaw: f64) -> Body {
        Body { position, yaw, velocity: Vector::zeros(), airspeed: Vector::zeros(), contacts: Vec::new() }
    }

    /// `command` is in the body's level frame. The axes that the vehicle lacks are ignored.
    pub fn step(&mut self, command: Command, dt: Seconds, world: &World, params: &Params) {
        let axes = Vector::new(1.0, f64::from(!params.lacks("sideways")), f64::from(!params.lacks("vertical")));
        let (drift, radius) = (Vector::from_column_slice(&params.sim_drift), params.robot_radius);
        // Short enough that it cannot pass through a thin wall.
        let travel = (self.airspeed.norm().max(command.velocity.norm()) + drift.norm()) * dt;
        let steps = (travel / (0.1 * radius)).ceil().clamp(1.0, 1000.0);
        let (start, step) = (self.position, dt / steps);
        let near: Vec<_> = world.near(start, radius + 2.0 * travel + SKIN).collect();
        self.contacts.clear();
        for count in (0..steps as usize).rev() {
            self.yaw += if params.lacks("yaw") { 0.0 } else { command.yaw_rate * step };
            let wanted = turned(command.velocity.component_mul(&axes), self.yaw);
            self.airspeed +=
                ((wanted - self.airspeed) / params.sim_lag.max(step)).cap_magnitude(params.sim_acceleration) * step;
            self.position += (self.airspeed + drift) * step;
            // Pushing out of one solid can push into another, as in a corner.
            for pass in 0..4 {
                let mut deepest = 0.0_f64;
                for solid in &near {
                    let (distance, out) = solid.distance(self.position);
                    if distance < radius + SKIN && pass == 0 && (count == 0 || self.contacts.is_empty()) {
                        self.contacts.push(self.position - out * distance);
                    }
                    if distance < radius {
                        self.position += out * (radius - distance);
                        self.airspeed -= out * (self.airspeed + drift).dot(&out).min(0.0);
                        deepest = deepest.max(radius - distance);
                    }
                }
                if deepest < 1e-6 {
                    break;
                }
            }
        }
        self.velocity = (self.position - start) / dt;
    }
}
