//! The one list of error codes: their numbers in ROS, their names in JSON, and their exit statuses.

use crate::{planner::PlanError, store::FileError};

/// The numbers are those of the constants in `srv/` and `action/`, where 0 is success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    NoRoute = 1,
    TooFar = 2,
    UnknownPlace = 3,
    InvalidRequest = 4,
    NoMap = 5,
    NoOdometry = 6,
    NoTransform = 7,
    Busy = 8,
    BadMap = 9,
    FileError = 10,
    ForbiddenPath = 11,
    Blocked = 12,
    Canceled = 13,
    Preempted = 14,
    Timeout = 15,
    OdometryJump = 16,
}

impl Code {
    /// 2 for bad usage or a bad file; 1 for a valid request that cannot be met.
    pub fn exit_status(self) -> u8 {
        use Code::*;
        if matches!(self, UnknownPlace | InvalidRequest | NoMap | BadMap | FileError | ForbiddenPath) { 2 } else { 1 }
    }

    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { error: self, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub error: Code,
    pub message: String,
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Failure {
        match error {
            PlanError::NoRoute(message) => Code::NoRoute.because(message),
            PlanError::TooFar(message) => Code::TooFar.because(message),
            PlanError::UnknownPlace(message) => Code::UnknownPlace.because(message),
            PlanError::InvalidRequest(message) => Code::InvalidRequest.because(message),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        if error.is_io { Code::FileError } else { Code::BadMap }.because(error.to_string())
    }
}
