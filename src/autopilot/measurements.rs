//! Reads the autopilot's messages as measurements in our frames and units.

use super::{
    frames::{attitude_from_ned, from_frd, from_ned},
    resets::Estimate,
};
use crate::{
    base::geometry::{Pose, Seconds, Vector},
    vehicle::BatteryReading,
};
use mavlink::dialects::common::{
    ATTITUDE_DATA, BATTERY_STATUS_DATA, HIGHRES_IMU_DATA, LOCAL_POSITION_NED_DATA, MavFrame,
    ODOMETRY_DATA, RAW_IMU_DATA,
};
use nalgebra::{Quaternion, UnitQuaternion};

const MILLI: f64 = 1e-3;
const MICRO: f64 = 1e-6;
/// In m/s².
const STANDARD_GRAVITY: f64 = 9.80665;
/// An attitude that is older than this does not go with a position.
const STALE_ATTITUDE: Seconds = 0.5;
/// The places of east's, north's and down's variances in the upper triangle of a covariance of six.
const VARIANCES: [usize; 3] = [6, 0, 11];

/// A sample as `Contact::Imu` has it.
pub type ImuSample = [f64; 7];

/// PX4's. None if it is in frames that PX4 does not use.
pub fn from_odometry(message: &ODOMETRY_DATA) -> Option<Estimate> {
    let is_world = |frame| {
        matches!(
            frame,
            MavFrame::MAV_FRAME_LOCAL_NED | MavFrame::MAV_FRAME_LOCAL_FRD
        )
    };
    let [w, x, y, z] = message.q.map(f64::from);
    let attitude = attitude_from_ned(UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z)));
    let velocity = match message.child_frame_id {
        MavFrame::MAV_FRAME_BODY_FRD => attitude * from_frd(message.vx, message.vy, message.vz),
        frame if is_world(frame) => from_ned(message.vx, message.vy, message.vz),
        _ => return None,
    };
    let position = from_ned(message.x, message.y, message.z);
    let spin = from_frd(message.rollspeed, message.pitchspeed, message.yawspeed);
    is_world(message.frame_id).then(|| Estimate {
        stamp: message.time_usec as f64 * MICRO,
        pose: Pose::from_parts(position.into(), attitude),
        velocity,
        spin: (attitude * spin).map(|rate| if rate.is_finite() { rate } else { 0.0 }),
        // An unknown one is not a number, and becomes 0.
        variance: VARIANCES.map(|index| f64::from(message.pose_covariance[index]).max(0.0)),
        resets: Some(message.reset_counter),
    })
}

/// ArduPilot's. None if the attitude is stale.
pub fn from_position(
    position: &LOCAL_POSITION_NED_DATA,
    attitude: &ATTITUDE_DATA,
) -> Option<Estimate> {
    let stamp = f64::from(position.time_boot_ms) * MILLI;
    let age = stamp - f64::from(attitude.time_boot_ms) * MILLI;
    let [roll, pitch, yaw] = [attitude.roll, attitude.pitch, attitude.yaw].map(f64::from);
    let then = attitude_from_ned(UnitQuaternion::from_euler_angles(roll, pitch, yaw));
    let spin = then * from_frd(attitude.rollspeed, attitude.pitchspeed, attitude.yawspeed);
    let place = from_ned(position.x, position.y, position.z);
    (age.abs() < STALE_ATTITUDE).then(|| Estimate {
        stamp,
        pose: Pose::from_parts(place.into(), UnitQuaternion::new(spin * age) * then),
        velocity: from_ned(position.vx, position.vy, position.vz),
        spin,
        variance: [0.0; 3],
        resets: None,
    })
}

fn imu_sample(microseconds: u64, force: Vector, spin: Vector) -> ImuSample {
    let time = microseconds as f64 * MICRO;
    [time, force.x, force.y, force.z, spin.x, spin.y, spin.z]
}

pub fn from_highres_imu(message: &HIGHRES_IMU_DATA) -> ImuSample {
    let force = from_frd(message.xacc, message.yacc, message.zacc);
    let spin = from_frd(message.xgyro, message.ygyro, message.zgyro);
    imu_sample(message.time_usec, force, spin)
}

/// ArduPilot sends this in thousandths of a g and of a rad/s.
pub fn from_raw_imu(message: &RAW_IMU_DATA) -> ImuSample {
    let force = from_frd(message.xacc, message.yacc, message.zacc);
    let spin = from_frd(message.xgyro, message.ygyro, message.zgyro);
    imu_sample(
        message.time_usec,
        force * MILLI * STANDARD_GRAVITY,
        spin * MILLI,
    )
}

/// An unknown charge is below 0 on both sides.
pub fn from_battery(message: &BATTERY_STATUS_DATA) -> BatteryReading {
    let charge = f64::from(message.battery_remaining) / 100.0;
    BatteryReading::new(&message.id.to_string(), charge)
}
