//! The reasons for which the robot is not flown.

use super::odometry::OdometryFault;
use crate::base::failure::{ErrorCode, Failure};

/// Why the robot is sent zero.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Odometry(#[from] OdometryFault),
    #[error("`enable` is false or has gone silent")]
    Disabled,
    #[error(
        "the robot's place on the map is unknown: publish map to odom on /tf, \
         set the parameter map_to_odom, or call ~/set_pose"
    )]
    NoTransform,
    #[error(
        "the odometry has jumped, so the robot's place on the learned map is unknown: \
         call ~/set_pose, or publish a new transform from map to odom on /tf"
    )]
    Lost,
    #[error(
        "the odometry's position does not follow the command: it has stuck on an axis, or the robot is pinned"
    )]
    StuckOdometry,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        let code = match fault {
            Fault::NoTransform | Fault::Lost => ErrorCode::NoTransform,
            _ => ErrorCode::NoOdometry,
        };
        code.because(fault.to_string())
    }
}
