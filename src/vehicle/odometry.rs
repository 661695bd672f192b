//! Checks each odometry message, and keeps the newest good one.

use super::{limits::MotionLimits, velocity_offset::VelocityOffset};
use crate::base::geometry::{Pose, Seconds, Vector, all_sane, is_sane};
use nalgebra::{Quaternion, UnitQuaternion};

/// A turn of this much more than the robot could have made is a jump, rad.
const JUMP_ANGLE: f64 = 1.0;
/// How fast a knock may spin a robot that is never commanded to turn so fast, rad/s.
const KNOCKED_SPIN: f64 = 6.0;
/// A robot may be carried at this many times its own greatest speed and yaw rate.
const OVERSPEED: f64 = 2.0;
/// How far from 1 the length of an orientation's quaternion may be.
const QUATERNION_TOLERANCE: f64 = 0.1;

/// One measurement of where the vehicle is, in the odometry's own frame.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Odometry {
    /// When it was measured, in seconds by the sender's clock. 0 if the sender does not stamp.
    pub stamp: f64,
    /// In metres.
    pub position: [f64; 3],
    /// A unit quaternion, as x, y, z and w.
    pub orientation: [f64; 4],
    /// In m/s, in the frame that the parameter `odom_twist_frame` names.
    pub velocity: [f64; 3],
    /// In rad/s, in the same frame. It matters only when the odometry is of a sensor away from the body's centre.
    pub angular_velocity: [f64; 3],
    /// The variance of x, y and z, in m². Zero means that it is not known.
    pub position_variance: [f64; 3],
}

impl Odometry {
    /// A measurement with these fields, and zero for the others.
    pub fn new(
        stamp: f64,
        position: [f64; 3],
        orientation: [f64; 4],
        velocity: [f64; 3],
    ) -> Odometry {
        Odometry {
            stamp,
            position,
            orientation,
            velocity,
            angular_velocity: [0.0; 3],
            position_variance: [0.0; 3],
        }
    }

    /// The faults that show in one message alone.
    pub(crate) fn check(&self) -> Result<(), OdometryFault> {
        let length = Quaternion::from(self.orientation).norm();
        if !self.position.into_iter().chain(self.velocity).all(is_sane) || !length.is_finite() {
            return Err(OdometryFault::NotFinite);
        }
        if (length - 1.0).abs() > QUATERNION_TOLERANCE {
            return Err(OdometryFault::BadOrientation);
        }
        Ok(())
    }
}

/// The frame that a velocity is given in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum VelocityFrame {
    /// It turns with the robot.
    Body,
    /// The odometry's frame.
    World,
}

#[derive(Clone, Copy, Debug)]
pub struct OdometryConfig {
    pub twist_frame: VelocityFrame,
    /// An older message is not flown on.
    pub timeout: Seconds,
    /// A longer silence ends the activity.
    pub max_outage: Seconds,
    /// In metres, beyond what the robot could have flown.
    pub max_jump: f64,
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

/// A change after which the robot cannot be where it was thought to be.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OdometryJump {
    #[error("the odometry's clock went back {0:.1} s")]
    Clock(Seconds),
    #[error("the odometry jumped {0:.1} m")]
    Position(f64),
    #[error("the odometry's orientation jumped {0:.1} rad")]
    Orientation(f64),
}

/// A good message, wholly in the odometry's frame.
#[derive(Clone, Copy, Debug)]
pub struct OdometrySample {
    /// By the navigator's clock.
    pub received: Seconds,
    /// By the sender's.
    pub stamp: Seconds,
    pub pose: Pose,
    pub velocity: Vector,
    angular_velocity: Vector,
    pub position_variance: [f64; 3],
}

impl OdometrySample {
    /// By the sender's clock, if it stamps its messages.
    fn time_since(&self, earlier: &OdometrySample) -> Seconds {
        let stamped = self.stamp - earlier.stamp;
        if stamped > 0.0 && is_sane(stamped) {
            stamped
        } else {
            self.received - earlier.received
        }
    }

    /// For a body that has the pose `mount` in the frame that was measured.
    pub fn of_body(self, mount: Option<Pose>) -> OdometrySample {
        let Some(mount) = mount else { return self };
        let arm = self.pose.rotation * mount.translation.vector;
        OdometrySample {
            pose: self.pose * mount,
            velocity: self.velocity + self.angular_velocity.cross(&arm),
            ..self
        }
    }
}

#[derive(Debug)]
pub struct OdometryMonitor {
    config: OdometryConfig,
    newest: Option<OdometrySample>,
    /// What was wrong with the last message, if anything.
    refused: Option<OdometryFault>,
    velocity_offset: VelocityOffset,
}

impl OdometryMonitor {
    pub fn new(config: OdometryConfig) -> OdometryMonitor {
        OdometryMonitor {
            config,
            newest: None,
            refused: None,
            velocity_offset: VelocityOffset::default(),
        }
    }

    pub fn update(
        &mut self,
        now: Seconds,
        odometry: &Odometry,
        limits: &MotionLimits,
    ) -> Option<OdometryJump> {
        let checked = self.check(now, odometry);
        self.refused = checked.err();
        let mut sample = checked.ok()?;
        let jump = self
            .newest
            .and_then(|previous| self.jump(&previous, &sample, limits));
        if let Some(previous) = self.newest.filter(|_| jump.is_none()) {
            let moved = sample.pose.translation.vector - previous.pose.translation.vector;
            self.velocity_offset
                .update(moved, sample.velocity, sample.time_since(&previous));
        }
        sample.velocity = self.velocity_offset.corrected(sample.velocity);
        self.newest = Some(sample);
        jump
    }

    /// The sample to fly on.
    pub fn current(&self, now: Seconds) -> Result<OdometrySample, OdometryFault> {
        let is_fresh = self.silence(now) <= self.config.timeout;
        match (self.newest, self.refused) {
            (Some(sample), None | Some(OdometryFault::Repeating)) if is_fresh => Ok(sample),
            (_, Some(fault)) => Err(fault),
            (Some(_), None) => Err(OdometryFault::Stale),
            (None, None) => Err(OdometryFault::Never),
        }
    }

    /// The last good sample, however old.
    pub fn newest(&self) -> Option<OdometrySample> {
        self.newest
    }

    /// Whether good odometry has been missing for too long to carry on afterwards.
    pub fn is_out(&self, now: Seconds) -> bool {
        self.silence(now) > self.config.max_outage
    }

    fn silence(&self, now: Seconds) -> Seconds {
        self.newest.map_or(0.0, |sample| now - sample.received)
    }

    fn check(&self, now: Seconds, odometry: &Odometry) -> Result<OdometrySample, OdometryFault> {
        let stamp = odometry.stamp;
        let position = Vector::from(odometry.position);
        let velocity = Vector::from(odometry.velocity);
        let orientation = Quaternion::from(odometry.orientation);
        odometry.check()?;
        if stamp != 0.0 && self.newest.is_some_and(|newest| stamp == newest.stamp) {
            return Err(OdometryFault::Repeating);
        }
        let pose = Pose::from_parts(
            position.into(),
            UnitQuaternion::from_quaternion(orientation),
        );
        let in_odom = |twist| match self.config.twist_frame {
            VelocityFrame::Body => pose.rotation * twist,
            VelocityFrame::World => twist,
        };
        let spin = Some(Vector::from(odometry.angular_velocity)).filter(all_sane);
        Ok(OdometrySample {
            received: now,
            stamp,
            pose,
            velocity: in_odom(velocity),
            angular_velocity: in_odom(spin.unwrap_or_default()),
            position_variance: odometry.position_variance,
        })
    }

    fn jump(
        &self,
        before: &OdometrySample,
        after: &OdometrySample,
        limits: &MotionLimits,
    ) -> Option<OdometryJump> {
        let stamped_time = after.stamp - before.stamp;
        if stamped_time < -self.config.timeout {
            return Some(OdometryJump::Clock(-stamped_time));
        }
        // Messages that were held up arrive together, so their stamps count too.
        let elapsed =
            (after.received - before.received).max(stamped_time.min(self.config.max_outage));
        let step = (after.pose.translation.vector - before.pose.translation.vector).norm();
        if step > self.config.max_jump + OVERSPEED * limits.speed * elapsed {
            return Some(OdometryJump::Position(step));
        }
        let turn = after.pose.rotation.angle_to(&before.pose.rotation);
        let fastest_spin = KNOCKED_SPIN.max(OVERSPEED * limits.yaw_rate);
        (turn > JUMP_ANGLE + fastest_spin * elapsed).then_some(OdometryJump::Orientation(turn))
    }
}

#[cfg(test)]
impl OdometryConfig {
    pub fn example() -> OdometryConfig {
        OdometryConfig {
            twist_frame: VelocityFrame::Body,
            timeout: 0.5,
            max_outage: 3.0,
            max_jump: 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(stamp: f64, x: f64) -> Odometry {
        Odometry::new(stamp, [x, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [1.0, 0.0, 0.0])
    }

    #[test]
    fn a_step_is_a_jump_only_if_there_was_no_time_to_fly_it() {
        let limits = MotionLimits::example();
        let mut monitor = OdometryMonitor::new(OdometryConfig::example());
        assert_eq!(monitor.update(1.0, &at(1.0, 0.0), &limits), None);
        assert_eq!(monitor.update(1.0, &at(3.0, 2.0), &limits), None);
        let jump = monitor.update(1.1, &at(3.1, 4.0), &limits);
        assert_eq!(jump, Some(OdometryJump::Position(2.0)));
    }

    #[test]
    fn a_sample_is_in_the_odometrys_frame_and_goes_stale() {
        let mut monitor = OdometryMonitor::new(OdometryConfig::example());
        assert_eq!(monitor.current(0.0).unwrap_err(), OdometryFault::Never);
        monitor.update(1.0, &at(1.0, 0.0), &MotionLimits::example());
        assert_eq!(monitor.current(1.5).unwrap().velocity, -Vector::x());
        assert_eq!(monitor.current(1.6).unwrap_err(), OdometryFault::Stale);
        assert!(!monitor.is_out(4.0));
        assert!(monitor.is_out(4.1));
    }
}
