//! A body with inertia that slides along what it touches, against friction. It stays upright, but a knock can turn it.

use crate::{
    base::{
        filter::smoothing,
        geometry::{Point, Seconds, Vector, tangential, turned, unit},
    },
    freespace::Nearest,
    params::Params,
    vehicle::{BodyShape, Hull, MotionLimits},
    world::{Solid, World},
};
use nalgebra::UnitQuaternion;

/// A surface this near counts as touched, m.
const SKIN: f64 = 1e-3;
/// The body moves at most this many radii in a step, so that it cannot pass through a thin wall.
const LONGEST_STEP: f64 = 0.1;
const MOST_STEPS: f64 = 1000.0;
/// Pushing out of one solid can push into another, as in a corner, so it is done this often.
const MOST_PASSES: usize = 4;
/// An overlap of less than this needs no further pass, m.
const RESOLVED: f64 = 1e-6;
/// A spin that a knock has given dies away in the lag, or in this time if that is longer, s.
const SPIN_TIME: Seconds = 0.2;

#[derive(Clone, Debug)]
pub struct Body {
    pub position: Point,
    pub yaw: f64,
    /// Over the ground, in the last tick.
    pub velocity: Vector,
    /// From its centre to each point of it that was touched in the last tick.
    pub contacts: Vec<Vector>,
    /// What they did to the body in that tick, N.
    pub force: Vector,
    /// The change of velocity in that tick, m/s, and how far through it the first contact came, from 0 to 1.
    pub speeding: Vector,
    pub contact_phase: f64,
    /// In that tick, rad/s.
    pub yaw_rate: f64,
    /// It cannot move: its battery is flat, or a test has something grip it.
    pub is_held: bool,
    /// Through the air, which `drift` carries along.
    airspeed: Vector,
    drift: Vector,
    /// The yaw rate that knocks have added, rad/s.
    spin: f64,
    hull: Hull,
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
            speeding: Vector::zeros(),
            contact_phase: 0.0,
            yaw_rate: 0.0,
            is_held: false,
            airspeed: Vector::zeros(),
            drift: Vector::from_column_slice(&params.sim_drift),
            spin: 0.0,
            hull: params.hull(),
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
            self.speeding = Vector::zeros();
            self.yaw_rate = 0.0;
            return;
        }
        let travel = (self.airspeed.norm().max(velocity.norm()) + self.drift.norm()) * dt;
        let steps = (travel / (LONGEST_STEP * self.hull.inner_radius()))
            .ceil()
            .clamp(1.0, MOST_STEPS);
        let step = dt / steps;
        let start = self.position;
        let start_yaw = self.yaw;
        let start_airspeed = self.airspeed;
        let near = world.near(start, self.hull.enclosing_radius() + 2.0 * travel + SKIN);
        self.contacts.clear();
        self.force = Vector::zeros();
        for steps_left in (0..steps as usize).rev() {
            let turning = yaw_rate * f64::from(self.can_turn);
            self.spin *= 1.0 - smoothing(step, self.lag.max(SPIN_TIME));
            self.yaw += (turning + self.spin) * step;
            let wanted = turned(velocity.component_mul(&self.axis_mask), self.yaw);
            let acceleration = (wanted - self.airspeed) / self.lag.max(step);
            self.airspeed += acceleration.cap_magnitude(self.acceleration) * step;
            self.position += (self.airspeed + self.drift) * step;
            let unhindered = self.airspeed;
            if self.contacts.is_empty() {
                self.contact_phase = 1.0 - steps_left as f64 / steps;
            }
            self.push_out_of(&near, turning, step, steps_left == 0);
            self.force += (self.airspeed - unhindered) * self.mass / dt;
        }
        self.velocity = (self.position - start) / dt;
        self.speeding = self.airspeed - start_airspeed;
        self.yaw_rate = (self.yaw - start_yaw) / dt;
    }

    /// After both have stepped. If they touch, they are parted, and share their momentum along the line of the contact.
    pub fn collide(&mut self, other: &mut Body, dt: Seconds) -> bool {
        let Some((point, Nearest { distance, away })) = self.contact_with_body(other) else {
            return false;
        };
        let closing = (self.airspeed - other.airspeed).dot(&away).max(0.0);
        let total_mass = self.mass + other.mass;
        let shares = [-other.mass / total_mass, self.mass / total_mass];
        for (body, share) in [self, other].into_iter().zip(shares) {
            let shove = away * share * (-distance).max(0.0);
            let knock = away * share * closing;
            body.contacts.push(point - body.position);
            body.position += shove;
            body.velocity += shove / dt;
            body.airspeed += knock;
            body.speeding += knock;
            body.force += knock * body.mass / dt;
        }
        true
    }

    /// The point of `other` that touches this body, and how it stands to this one.
    fn contact_with_body(&self, other: &Body) -> Option<(Point, Nearest)> {
        let offset = other.position - self.position;
        let radii = [self, other].map(|body| body.hull.enclosing_radius());
        let distance = offset.norm() - radii[0] - radii[1];
        if distance >= SKIN {
            return None;
        }
        if [self, other]
            .iter()
            .all(|body| body.hull.shape() == BodyShape::Sphere)
        {
            let away = unit(offset).unwrap_or_else(Vector::z);
            return Some((other.position - away * radii[1], Nearest { distance, away }));
        }
        let [own, others] = [self, other].map(|body| {
            let hull = body.turned_hull();
            move |toward| body.position + hull.support_point(toward)
        });
        Solid::between_bodies([&own, &others], SKIN)
    }

    fn turned_hull(&self) -> Hull {
        self.hull
            .turned(UnitQuaternion::from_euler_angles(0.0, 0.0, self.yaw))
    }

    /// The most that its thrust accelerates it, m/s².
    pub fn acceleration(&self) -> f64 {
        self.acceleration
    }

    /// The point of the hull that is nearest to `solid`, and how it stands to that. None unless they touch.
    fn contact_with(&self, solid: &Solid) -> Option<(Point, Nearest)> {
        let of_centre = solid.nearest(self.position);
        let radius = self.hull.enclosing_radius();
        if of_centre.distance >= radius + SKIN {
            return None;
        }
        if self.hull.shape() == BodyShape::Sphere {
            let of_hull = Nearest {
                distance: of_centre.distance - radius,
                ..of_centre
            };
            return Some((self.position - of_centre.away * of_centre.distance, of_hull));
        }
        let hull = self.turned_hull();
        solid.nearest_to_body(self.position, &|toward| hull.support_point(toward), SKIN)
    }

    /// Takes away the speed of `point` into a surface, and by Coulomb's law up to `friction` times that from the speed along it.
    fn stop_against(&mut self, point: Point, out: Vector, turning: f64, step: Seconds) {
        let velocity = self.airspeed + self.drift;
        let is_round = self.hull.shape() == BodyShape::Sphere;
        let lever = (point - self.position).cross(&out).z * f64::from(!is_round);
        // As of a solid cylinder, for each kilogram.
        let inertia = self.hull.half_size().xy().norm_squared() / 4.0;
        let closing = -(velocity.dot(&out) + (turning + self.spin) * lever).min(0.0);
        let impact = closing / (1.0 + lever * lever / inertia);
        let rubbed_off = tangential(velocity, out).cap_magnitude(self.friction * impact);
        self.airspeed += out * impact - rubbed_off;
        self.spin += impact * lever / inertia;
        // The step has been flown already, and a body that sticks must not creep.
        self.position -= rubbed_off * step;
    }

    /// Notes the first contact of a tick, so that none is missed, and all those of its last step.
    fn push_out_of(&mut self, solids: &[&Solid], turning: f64, step: Seconds, is_last_step: bool) {
        for pass in 0..MOST_PASSES {
            let mut deepest = 0.0_f64;
            for solid in solids {
                let Some((point, Nearest { distance, away })) = self.contact_with(solid) else {
                    continue;
                };
                if pass == 0 && (is_last_step || self.contacts.is_empty()) {
                    self.contacts.push(point - self.position);
                }
                let overlap = -distance;
                if overlap > 0.0 {
                    self.position += away * overlap;
                    self.stop_against(point, away, turning, step);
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
