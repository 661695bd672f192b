//! How a command ends.

use crate::base::failure::{ErrorCode, Failure};
use std::fmt::Display;

/// A failure, and whether the command has already printed it as JSON.
pub struct Stop {
    pub failure: Failure,
    pub is_printed: bool,
}

impl<E: Into<Failure>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop {
            failure: error.into(),
            is_printed: false,
        }
    }
}

pub type Outcome = Result<(), Stop>;

/// For the error with which the system has refused a task.
pub fn cannot<E: Display>(task: impl Display) -> impl FnOnce(E) -> Failure {
    move |error| ErrorCode::FileError.because(format!("cannot {task}: {error}"))
}
