//! Loading and saving a map.

use super::{
    limits::Limits,
    model::Map,
    read::{read_map, refuse_other_formats},
    write::Yaml,
};
use crate::base::{file, file::MEBIBYTE, file_error::FileError};
use std::path::Path;

impl Map {
    /// Reads a map file of up to 128 MiB and 2 million nodes. The error lists every fault that could be found.
    pub fn load(path: impl AsRef<Path>) -> Result<Map, FileError> {
        Map::load_within(path, Limits::default())
    }

    pub(crate) fn load_for_flight(
        path: impl AsRef<Path>,
        limits: Limits,
    ) -> Result<Map, FileError> {
        let map = Map::load_within(&path, limits)?;
        map.check_positions("be flown")
            .map_err(|failure| FileError::whole(path.as_ref(), failure.message))?;
        Ok(map)
    }

    pub(super) fn load_within(path: impl AsRef<Path>, limits: Limits) -> Result<Map, FileError> {
        let path = path.as_ref();
        let bytes = file::read(path, limits.bytes)?;
        refuse_other_formats(&bytes).map_err(|message| FileError::whole(path, message))?;
        let text = file::decode(&bytes).map_err(|problem| FileError::new(path, vec![problem]))?;
        read_map(&text, limits).map_err(|problems| FileError::new(path, problems))
    }

    /// Reads a map from YAML or JSON text.
    pub fn parse(text: &str) -> Result<Map, FileError> {
        let text = text.trim_start_matches('\u{feff}');
        read_map(text, Limits::default())
            .map_err(|problems| FileError::new(Path::new(""), problems))
    }

    /// The map as a version 1 file.
    pub fn to_yaml(&self) -> String {
        Yaml(self).to_string()
    }

    /// Writes the map, replacing any file at `path` in one step. One too large to load again is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.save_within(path.as_ref(), Limits::default())
    }

    pub(crate) fn save_within(&self, path: &Path, limits: Limits) -> Result<(), FileError> {
        let text = self.to_yaml();
        if text.len() > limits.bytes || self.node_count() > limits.nodes {
            let mib = limits.bytes as f64 / MEBIBYTE;
            let nodes = limits.nodes;
            let cause = format!(
                "the map would be over {mib} MiB or {nodes} nodes, and could not be loaded"
            );
            return Err(file::not_written(path, cause));
        }
        file::replace(path, text.as_bytes())
    }
}
