//! Ways for the simulated sensors to fail, for the tests.

use crate::{
    base::geometry::{Vector, tangential},
    contact::Contact,
    vehicle::Odometry,
};
use nalgebra::UnitQuaternion;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failing {
    /// The position stops, and the twist goes on.
    FrozenPosition,
    /// One axis of the position stops, and the twist says that it is still.
    FrozenAxis(usize),
    /// The whole message is repeated under fresh stamps.
    FrozenMessage,
    /// The pose stops, and the twist is zero.
    FrozenAtRest,
    /// The position steps by this many metres along y.
    Jump(f64),
    /// The position runs away along x, at 0.4 m/s.
    DriftingPosition,
    ZeroTwist,
    ReversedTwist,
    NotFinite,
    HugeVariance,
    /// The body rolls to this angle, rad.
    Leaning(f64),
    StuckSwitch,
    /// A contact point stays on the robot's nose.
    StuckPoint,
    DeadBumper,
}

#[derive(Debug, Default)]
pub struct SensorFailure {
    failing: Option<Failing>,
    last_good: Option<Odometry>,
}

impl SensorFailure {
    pub fn begin(&mut self, failing: Failing) {
        self.failing = Some(failing);
    }

    pub fn end(&mut self) {
        self.failing = None;
    }

    pub fn spoil(
        &mut self,
        (mut odometry, mut contact): (Odometry, Option<Contact>),
    ) -> (Odometry, Option<Contact>) {
        let (Some(failing), Some(good)) = (self.failing, self.last_good) else {
            self.last_good = Some(odometry);
            return (odometry, contact);
        };
        let stamp = odometry.stamp;
        let true_position = Vector::from(odometry.position);
        let rotation = UnitQuaternion::from_quaternion(odometry.orientation.into());
        match failing {
            Failing::FrozenPosition => odometry.position = good.position,
            Failing::FrozenAxis(axis) => {
                odometry.position[axis] = good.position[axis];
                let along = rotation.inverse() * Vector::ith(axis, 1.0);
                odometry.velocity = tangential(odometry.velocity.into(), along).into();
            }
            Failing::FrozenMessage => odometry = Odometry { stamp, ..good },
            Failing::FrozenAtRest => {
                odometry = Odometry {
                    stamp,
                    velocity: [0.0; 3],
                    ..good
                }
            }
            Failing::Jump(step) => odometry.position[1] += step,
            Failing::DriftingPosition => odometry.position[0] += 0.4 * (stamp - good.stamp),
            Failing::ZeroTwist => odometry.velocity = [0.0; 3],
            Failing::ReversedTwist => odometry.velocity = odometry.velocity.map(|speed| -speed),
            Failing::NotFinite => odometry.position[2] = f64::NAN,
            Failing::HugeVariance => odometry.position_variance = [1e6; 3],
            Failing::Leaning(roll) => {
                odometry.orientation = (rotation
                    * UnitQuaternion::from_euler_angles(roll, 0.0, 0.0))
                .coords
                .into()
            }
            Failing::StuckSwitch => contact = Some(Contact::Bump(true)),
            Failing::StuckPoint => contact = Some(Contact::BodyPoints(vec![[0.25, 0.0, 0.0]])),
            Failing::DeadBumper => contact = None,
        }
        // The touch sensor is on the robot, so its points share the odometry's error.
        if let Some(Contact::WorldPoints { points, .. }) = &mut contact {
            let error = Vector::from(odometry.position) - true_position;
            for point in points {
                *point = (Vector::from(*point) + error).into();
            }
        }
        (odometry, contact)
    }
}
