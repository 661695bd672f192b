//! Odometry: whether it can be trusted.

use crate::{
    geometry::{Point, Pose, Seconds, Vector, all_sane},
    params::Params,
};
use nalgebra::{Quaternion, UnitQuaternion};

/// A turn of this much more than the robot could have made is a jump, rad.
const JUMP_ANGLE: f64 = 1.0;
/// How fast a knock may spin a robot that is never commanded to turn so fast, rad/s.
const KNOCKED_SPIN: f64 = 6.0;

/// One message, as it came.
#[derive(Clone, Copy, Debug)]
pub struct Odometry {
    /// By the sender's clock. 0 if it does not stamp.
    pub stamp: Seconds,
    pub position: Point,
    pub orientation: Quaternion<f64>,
    /// In the frame that `odom_twist_frame` names.
    pub velocity: Vector,
}

/// Why the odometry cannot be flown on.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OdometryFault {
    #[error("no odometry has arrived")]
    Never,
    #[error("the odometry has stopped")]
    Stale,
    #[error("the odometry repeats one time stamp")]
    Repeating,
    #[error("the odometry is not finite")]
    NotFinite,
    #[error("the odometry's orientation is not a unit quaternion")]
    BadOrientation,
}

/// A good message, in the odometry's frame.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub received: Seconds,
    stamp: Seconds,
    pub pose: Pose,
    pub velocity: Vector,
}

#[derive(Debug, Default)]
pub struct Tracker {
    pub fix: Option<Fix>,
    /// What was wrong with the newest message, if anything.
    refused: Option<OdometryFault>,
}

impl Tracker {
    /// Returns what happened, if the robot can no longer be where it was thought to be.
    pub fn update(&mut self, now: Seconds, odometry: &Odometry, params: &Params) -> Option<String> {
        let Odometry { stamp, position, orientation, velocity } = *odometry;
        self.refused = if !all_sane(&position.coords) || !all_sane(&velocity) || !orientation.norm().is_finite() {
            Some(OdometryFault::NotFinite)
        } else if (orientation.norm() - 1.0).abs() > 0.1 {
            Some(OdometryFault::BadOrientation)
        } else {
            self.fix.filter(|fix| stamp != 0.0 && stamp == fix.stamp).map(|_| OdometryFault::Repeating)
        };
        if self.refused.is_some() {
            return None;
        }
        let pose = Pose::from_parts(position.into(), UnitQuaternion::from_quaternion(orientation));
        let velocity = if params.odom_twist_frame == "body" { pose.rotation * velocity } else { velocity };
        let previous = self.fix.replace(Fix { received: now, stamp, pose, velocity })?;
        let step = (pose.translation.vector - previous.pose.translation.vector).norm();
        let elapsed = (now - previous.received).max((stamp - previous.stamp).min(params.odom_max_outage));
        let turn = pose.rotation.angle_to(&previous.pose.rotation);
        if stamp < previous.stamp - params.odom_timeout {
            Some(format!("the odometry's clock went back {:.1} s", previous.stamp - stamp))
        } else if step > params.odom_max_jump + 2.0 * params.max_speed * elapsed {
            Some(format!("the odometry jumped {step:.1} m"))
        } else {
            (turn > JUMP_ANGLE + KNOCKED_SPIN.max(2.0 * params.max_yaw_rate) * elapsed)
                .then(|| format!("the odometry's orientation jumped {turn:.1} rad"))
        }
    }

    pub fn current(&self, now: Seconds, params: &Params) -> Result<Fix, OdometryFault> {
        match (self.fix, self.refused) {
            (Some(fix), None | Some(OdometryFault::Repeating)) if now - fix.received <= params.odom_timeout => Ok(fix),
            (_, Some(fault)) => Err(fault),
            (Some(_), None) => Err(OdometryFault::Stale),
            (None, None) => Err(OdometryFault::Never),
        }
    }
}
