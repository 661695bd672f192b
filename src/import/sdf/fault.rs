//! Why a part of a world was not read.

use crate::base::file_error::{FileError, Problem};

pub enum SdfFault {
    /// The world is wrong here, and is refused.
    Invalid(Problem),
    /// The same, in a file that it includes.
    InvalidIn(FileError),
    /// A solid cannot be read. `--allow-missing` goes on without it.
    Missing(String),
}

impl From<Problem> for SdfFault {
    fn from(problem: Problem) -> SdfFault {
        SdfFault::Invalid(problem)
    }
}

/// A file that was named could not be read.
impl From<FileError> for SdfFault {
    fn from(error: FileError) -> SdfFault {
        SdfFault::Missing(error.to_string())
    }
}
