//! Why a part of a world was not read.

use crate::base::file_error::{FileError, Problem};

pub enum Fault {
    /// The world is wrong here, and is refused.
    Invalid(Problem),
    /// The same, in a file that it includes.
    InvalidIn(FileError),
    /// A solid cannot be read. `--allow-missing` goes on without it.
    Missing(String),
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Fault {
        Fault::Invalid(problem)
    }
}

/// A file that was named could not be read.
impl From<FileError> for Fault {
    fn from(error: FileError) -> Fault {
        Fault::Missing(error.to_string())
    }
}
