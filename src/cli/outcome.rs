//! How a command ends.

use crate::base::failure::Failure;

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
