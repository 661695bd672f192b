//! What the simulated robot measures of the truth.

use super::{
    body::Body,
    dead_reckoning::{DeadReckoning, ErrorSizes},
    random::jitter,
    touch_sensor::SimulatedTouch,
};
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, level_pose, unit, yaw_of},
    contact::{Contact, ContactFrame},
    params::Params,
    vehicle::{Odometry, VelocityFrame},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

#[derive(Debug)]
pub struct Sensors {
    odom_from_world: Pose,
    twist_frame: VelocityFrame,
    contact_frame: ContactFrame,
    touch: SimulatedTouch,
    /// The standard deviation, in metres and m/s.
    noise: f64,
    /// The odometry's error for each metre flown.
    creep: Vector,
    /// What its velocity says, less the rate of its position, m/s.
    pub velocity_offset: Vector,
    /// In m² a second.
    variance_growth: f64,
    dead_reckoning: DeadReckoning,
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
            odom_from_world,
            twist_frame: params.odom_twist_frame,
            contact_frame: params.contact_frame,
            touch: SimulatedTouch::new(params),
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
        (odometry, self.contact(now, body, pose))
    }

    fn noise(&mut self) -> Vector {
        if self.noise > 0.0 {
            jitter(&mut self.rng) * self.noise
        } else {
            Vector::zeros()
        }
    }

    /// The sensor is on the robot, so its points share the error of the odometry, which gives `pose`.
    fn contact(&mut self, now: Seconds, body: &Body, pose: Pose) -> Option<Contact> {
        let pose = match self.contact_frame {
            ContactFrame::Odom => pose,
            ContactFrame::Map => self.odom_from_world.inverse() * pose,
        };
        Some(match self.touch.measure(now, body, &mut self.rng)? {
            Contact::BodyPoints(points) => Contact::WorldPoints {
                points: points
                    .into_iter()
                    .map(|point| (pose * Point::from(point)).into())
                    .collect(),
                normals: Vec::new(),
            },
            other => other,
        })
    }
}
