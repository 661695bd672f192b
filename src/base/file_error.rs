//! Why a file could not be read or written.

use std::{fmt, path::Path};

/// One fault in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1. None where the fault is the file's as a whole.
    pub line: Option<usize>,
    /// The cause, naming the offending key or name.
    pub message: String,
}

impl Problem {
    pub(crate) fn at(line: usize, message: impl Into<String>) -> Problem {
        Problem {
            line: Some(line),
            message: message.into(),
        }
    }

    pub(crate) fn whole(message: impl Into<String>) -> Problem {
        Problem {
            line: None,
            message: message.into(),
        }
    }
}

/// Why a file could not be read or written. It displays as one `FILE:LINE: cause` for each problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file's path, or empty for text that came from no file.
    pub file: String,
    /// The faults found, by line. Never empty.
    pub problems: Vec<Problem>,
    /// The system refused to read or write; the contents are not at fault.
    pub(super) is_unreadable: bool,
}

impl FileError {
    pub(crate) fn new(path: &Path, problems: Vec<Problem>) -> FileError {
        FileError {
            file: path.display().to_string(),
            problems,
            is_unreadable: false,
        }
    }

    pub(crate) fn whole(path: &Path, message: impl Into<String>) -> FileError {
        FileError::new(path, vec![Problem::whole(message)])
    }

    pub(crate) fn io(path: &Path, message: String) -> FileError {
        FileError {
            is_unreadable: true,
            ..FileError::whole(path, message)
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.problems.iter().map(|Problem { line, message }| {
            match (self.file.as_str(), line) {
                ("", None) => message.clone(),
                ("", Some(line)) => format!("line {line}: {message}"),
                (file, None) => format!("{file}: {message}"),
                (file, Some(line)) => format!("{file}:{line}: {message}"),
            }
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for FileError {}
