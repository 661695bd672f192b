//! Files in and out: maps and parameter files as YAML.

mod document;
pub(crate) mod file;
pub(crate) mod folder;
mod json;
mod read_map;
pub(crate) mod read_params;
pub(crate) mod reader;
pub(crate) mod write_map;

use crate::map::Map;
use std::{fmt, path::Path};

/// How large a map may be. Anything larger is refused before the costly work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the file: 128 MiB by default.
    pub bytes: usize,
    /// The number of path nodes: 2 million by default.
    pub nodes: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { bytes: 128 << 20, nodes: 2_000_000 }
    }
}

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
        Problem { line: Some(line), message: message.into() }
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
    pub is_io: bool,
}

impl FileError {
    pub(crate) fn new(path: &Path, problems: Vec<Problem>) -> FileError {
        FileError { file: path.display().to_string(), problems, is_io: false }
    }

    pub(crate) fn whole(path: &Path, message: impl Into<String>) -> FileError {
        FileError::new(path, vec![Problem { line: None, message: message.into() }])
    }

    pub(crate) fn io(path: &Path, message: String) -> FileError {
        FileError { is_io: true, ..FileError::whole(path, message) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.problems.iter().map(|Problem { line, message }| match (self.file.as_str(), line) {
            ("", None) => message.clone(),
            ("", Some(line)) => format!("line {line}: {message}"),
            (file, None) => format!("{file}: {message}"),
            (file, Some(line)) => format!("{file}:{line}: {message}"),
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for FileError {}

impl Map {
    /// Reads a map file within the default [`Limits`].
    pub fn load(path: impl AsRef<Path>) -> Result<Map, FileError> {
        Map::load_within(path, Limits::default())
    }

    /// Reads a map file. The error lists every fault that could be found.
    pub fn load_within(path: impl AsRef<Path>, limits: Limits) -> Result<Map, FileError> {
        let path = path.as_ref();
        let bytes = file::read(path, limits.bytes)?;
        read_map::refuse_other_formats(&bytes).map_err(|message| FileError::whole(path, message))?;
        let text = file::decode(bytes).map_err(|problem| FileError::new(path, vec![problem]))?;
        read_map::read(&text, limits).map_err(|problems| FileError::new(path, problems))
    }

    /// Reads a map from YAML or JSON text.
    pub fn parse(text: &str) -> Result<Map, FileError> {
        let text = text.trim_start_matches('\u{feff}');
        read_map::read(text, Limits::default()).map_err(|problems| FileError::new(Path::new(""), problems))
    }

    /// The map as a version 1 file.
    pub fn to_yaml(&self) -> String {
        write_map::Yaml(self).to_string()
    }

    /// Writes the map, replacing any file at `path` in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::replace(path.as_ref(), self.to_yaml().as_bytes())
    }
}
