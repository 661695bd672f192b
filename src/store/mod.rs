//! Files in and out, and the map format.

pub(crate) mod document;
mod error;
pub(crate) mod file;
mod read_map;
pub(crate) mod reader;
pub(crate) mod scalar;
mod write_map;

pub use error::{FileError, Problem};

use crate::map::Map;
use std::path::Path;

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

    /// Writes the map, replacing any file at `path` in one step. One too large to load again is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.save_within(path.as_ref(), Limits::default())
    }

    pub(crate) fn save_within(&self, path: &Path, limits: Limits) -> Result<(), FileError> {
        let text = self.to_yaml();
        if text.len() > limits.bytes || self.node_count() > limits.nodes {
            let (mib, nodes) = (limits.bytes as f64 / 1048576.0, limits.nodes);
            let cause = format!("the map would be over {mib} MiB or {nodes} nodes, and could not be loaded");
            return Err(file::not_written(path, cause));
        }
        file::replace(path, text.as_bytes())
    }
}
