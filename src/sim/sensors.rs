//! What the simulated robot measures of the truth.

use super::body::Body;
use crate::{
    base::geometry::{Pose, Seconds, Vector, level_pose, unit},
    contact::{Contact, ContactFrame},
    params::{Params, SimulatedSensor},
    vehicle::{Odometry, VelocityFrame},
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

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
    rng: ChaCha8Rng,
}

/// Three numbers of mean 0 and deviation 1, near enough to normal.
fn jitter(rng: &mut ChaCha8Rng) -> Vector {
    Vector::from_fn(|_, _| (0..3).map(|_| rng.random_range(-1.0..1.0)).sum())
}

impl Sensors {
    pub fn new(odom_from_world: Pose, params: &Params) -> Sensors {
        // The wanderer uses the seed itself.
        let mut rng = ChaCha8Rng::seed_from_u64(!params.seed);
        Sensors {
            odom_from_world,
            twist_frame: params.odom_twist_frame,
            contact_frame: params.contact_frame,
            touch: params.sim_contacts,
            noise: params.sim_noise,
            creep: unit(jitter(&mut rng)).unwrap_or_default() * params.sim_odom_drift,
            rng,
        }
    }

    pub fn odom_from_world(&self) -> Pose {
        self.odom_from_world
    }

    /// `flown` is the true distance so far.
    pub fn measure(
        &mut self,
        now: Seconds,
        body: &Body,
        flown: f64,
    ) -> (Odometry, Option<Contact>) {
        let position_error = self.noise() + self.creep * flown;
        let velocity_error = self.noise();
        let pose = self.odom_from_world * level_pose(body.position + position_error, body.yaw);
        let in_odom = self.odom_from_world * (body.velocity + velocity_error);
        let velocity = match self.twist_frame {
            VelocityFrame::Body => pose.rotation.inverse() * in_odom,
            VelocityFrame::World => in_odom,
        };
        let odometry = Odometry::new(
            now,
            pose.translation.vector.into(),
            pose.rotation.coords.into(),
            velocity.into(),
        );
        (odometry, self.contact(body, position_error))
    }

    fn noise(&mut self) -> Vector {
        if self.noise > 0.0 {
            jitter(&mut self.rng) * self.noise
        } else {
            Vector::zeros()
        }
    }

    /// The sensor is on the robot, so its points share the odometry's error.
    fn contact(&self, body: &Body, position_error: Vector) -> Option<Contact> {
        let is_touching = !body.contacts.is_empty();
        let frame = match self.contact_frame {
            ContactFrame::Odom => self.odom_from_world,
            ContactFrame::Map => Pose::identity(),
        };
        match self.touch {
            SimulatedSensor::Points if is_touching => {
                let points = body
                    .contacts
                    .iter()
                    .map(|point| (frame * (point + position_error)).into());
                Some(Contact::WorldPoints {
                    points: points.collect(),
                    normals: Vec::new(),
                })
            }
            SimulatedSensor::Bump => Some(Contact::Bump(is_touching)),
            SimulatedSensor::Points | SimulatedSensor::None => None,
        }
    }
}
