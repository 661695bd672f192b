//! The one list of error codes: their numbers in ROS, their names in JSON, and their exit statuses.

use super::file_error::FileError;

/// The kind of a [`Failure`].
///
/// The numbers are those of the constants in `srv/` and `action/`, where 0 is success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The places exist, but nothing usable joins them.
    NoRoute = 1,
    /// A position, or the robot, is out of reach of the map's links.
    TooFar = 2,
    /// A name is not on the map.
    UnknownPlace = 3,
    /// A value is missing, ambiguous or out of range.
    InvalidRequest = 4,
    /// No map has been loaded or learned.
    NoMap = 5,
    /// The odometry is missing, or cannot be trusted.
    NoOdometry = 6,
    /// The robot's place on the map is unknown, or a frame is.
    NoTransform = 7,
    /// Too many calls are waiting.
    Busy = 8,
    /// A file has mistakes in it.
    BadMap = 9,
    /// The system would not read or write a file.
    FileError = 10,
    /// A path is outside the map folder, or holds something that must not be replaced.
    ForbiddenPath = 11,
    /// Something in the world is in the way.
    Blocked = 12,
    /// The goal was canceled.
    Canceled = 13,
    /// Another goal or mode replaced the goal.
    Preempted = 14,
    /// The goal's time ran out.
    Timeout = 15,
    /// The odometry jumped, so the robot is not where it was thought to be.
    OdometryJump = 16,
    /// The vehicle is capsized, held or swept away.
    VehicleFault = 17,
    /// The robot is too unsure of its position to vouch for a goal, or could not find its pose.
    UncertainPose = 18,
    /// The battery does not last for a step, or is low while home cannot be reached.
    LowBattery = 19,
    /// A replay has given another command than the recorded one. No service gives this.
    ReplayDiffers = 20,
}

impl ErrorCode {
    /// Whether the request or its file is at fault. If not, a valid request cannot be met.
    pub(crate) fn is_bad_usage(self) -> bool {
        use ErrorCode::*;
        matches!(
            self,
            UnknownPlace | InvalidRequest | NoMap | BadMap | FileError | ForbiddenPath
        )
    }

    pub(crate) fn exit_status(self) -> u8 {
        if self.is_bad_usage() { 2 } else { 1 }
    }

    pub(crate) fn because(self, message: impl Into<String>) -> Failure {
        Failure {
            error: self,
            message: message.into(),
        }
    }
}

/// Why an order was refused, or a goal was not reached.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[non_exhaustive]
#[error("{message}")]
pub struct Failure {
    /// For programs.
    pub error: ErrorCode,
    /// For people. Its wording may change.
    pub message: String,
}

/// Refuses a request as [`ErrorCode::InvalidRequest`].
pub fn invalid(message: impl Into<String>) -> Failure {
    ErrorCode::InvalidRequest.because(message)
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        let code = if error.is_unreadable {
            ErrorCode::FileError
        } else {
            ErrorCode::BadMap
        };
        code.because(error.to_string())
    }
}
