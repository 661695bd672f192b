//! What the simulated robot measures of the truth.

use super::{
    body::Body,
    dead_reckoning::{DeadReckoning, ErrorSizes},
    random::jitter,
};
use crate::{
    base::geometry::{Pose, Seconds, Vector, level_pose, turned, unit, yaw_of},
    contact::{Contact, ContactFrame},
    params::{Params, SimulatedSensor},
    vehicle::{Odometry, VelocityFrame},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

#[derive(Debug)]
pub struct Sensors {
    odom_from_world: Pose,
    twist_frame: VelocityFrame,
    contact_frame: ContactFrame,
    touch: SimulatedSensor,
    /// The standard deviation, in metres and m/s.
    noise: f64,
    /// The odometry's error for each metre flown.
    creep: Vector,
    /// What its velocity says, less the rate of its position, m/s.
    pub velocity_offset: Vector,
    /// In m² a second.
    variance_growth: f64,
    dead_reckoning: DeadReckoning,
    /// The standard deviation of a touch's direction, rad.
    touch_noise: f64,
    rng: ChaCha8Rng,
}

impl Sensors {
    pub fn new(odom_from_world: Pose, params: &Params) -> Sensors {
        // The wanderer uses the seed itself.
        let mut rng = ChaCha8Rng::seed_from_u64(!params.seed);
        let errors = ErrorSizes::of(params);
        let direction = unit(jitter(&mut rng)).unwrap_or_default();
        Sensors {
            velocity_offset: direction * params.sim_velocity_offset,
            variance_growth: params.sim_variance_growth,
            dead_reckoning: DeadReckoning::new(errors, params.seed),
            touch_noise: errors.touch_noise,
            odom_from_world,
            twist_frame: params.odom_twist_frame,
            contact_frame: params.contact_frame,
            touch: params.sim_contacts,
            noise: params.sim_noise,
            creep: direction * params.sim_odom_drift,
            rng,
        }
    }

    /// The body's yaw, as the odometry has it.
    pub fn measured_yaw(&self, body: &Body) -> f64 {
        body.yaw + yaw_of(&self.odom_from_world) + self.dead_reckoning.error().yaw
    }

    /// The body has moved for `dt`.
    pub fn advance(&mut self, body: &Body, dt: Seconds) {
        self.dead_reckoning.advance(body.velocity, body.yaw, dt);
    }

    /// `flown` is the true distance so far.
    pub fn measure(
        &mut self,
        now: Seconds,
        body: &Body,
        flown: f64,
    ) -> (Odometry, Option<Contact>) {
        let drift = self.dead_reckoning.error();
        let position_error = self.noise() + self.creep * flown + drift.position;
        let velocity_error = self.noise() + drift.velocity + self.velocity_offset;
        let pose =
            self.odom_from_world * level_pose(body.position + position_error, body.yaw + drift.yaw);
        let in_odom = self.odom_from_world * (body.velocity + velocity_error);
        let velocity = match self.twist_frame {
            VelocityFrame::Body => pose.rotation.inverse() * in_odom,
            VelocityFrame::World => in_odom,
        };
        let odometry = Odometry {
            position_variance: [self.variance_growth * now; 3],
            ..Odometry::new(
                now,
                pose.translation.vector.into(),
                pose.rotation.coords.into(),
                velocity.into(),
            )
        };
        (odometry, self.contact(body, position_error))
    }

    fn noise(&mut self) -> Vector {
        if self.noise > 0.0 {
            jitter(&mut self.rng) * self.noise
        } else {
            Vector::zeros()
        }
    }

    /// `vector`, with noise in its direction.
    fn jostled(&mut self, vector: Vector) -> Vector {
        if self.touch_noise > 0.0 {
            Pose::rotation(jitter(&mut self.rng) * self.touch_noise) * vector
        } else {
            vector
        }
    }

    /// The sensor is on the robot, so its points share the odometry's error.
    fn contact(&mut self, body: &Body, position_error: Vector) -> Option<Contact> {
        let is_touching = !body.contacts.is_empty();
        let frame = match self.contact_frame {
            ContactFrame::Odom => self.odom_from_world,
            ContactFrame::Map => Pose::identity(),
        };
        match self.touch {
            SimulatedSensor::Points if is_touching => {
                let yaw_error = self.dead_reckoning.error().yaw;
                let points = body.contacts.iter().map(|point| {
                    let offset = point - body.position;
                    let slip = turned(self.jostled(offset), yaw_error) - offset;
                    (frame * (point + position_error + slip)).into()
                });
                Some(Contact::WorldPoints {
                    points: points.collect(),
                    normals: Vec::new(),
                })
            }
            SimulatedSensor::Wrench => Some(Contact::Force(
                turned(self.jostled(body.force), -body.yaw).into(),
            )),
            SimulatedSensor::Bump => Some(Contact::Bump(is_touching)),
            SimulatedSensor::Points | SimulatedSensor::None => None,
        }
    }
}
