//! A file that is being imported.

use super::format::Format;
use crate::base::{
    file,
    file_error::{FileError, Problem},
};
use image::DynamicImage;
use std::path::{Path, PathBuf};

/// In bytes, for a mesh or a scan.
const LARGEST_FILE: usize = 512 << 20;
/// A world, a floor plan's YAML or a route graph takes many times its size in memory.
const LARGEST_DOCUMENT: usize = 32 << 20;

pub struct Source {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub format: Format,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source, FileError> {
        let bytes = file::read(path, LARGEST_FILE)?;
        // A binary STL is known only by its length.
        let is_named_stl = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("stl"));
        let format = Format::of(&bytes).map_err(|problem| {
            if is_named_stl && !bytes.is_empty() {
                FileError::whole(
                    path,
                    "this STL is cut short, or its count of facets is wrong",
                )
            } else {
                FileError::new(path, vec![problem])
            }
        })?;
        let is_bulk = format.is_mesh() || format.is_scan();
        if !is_bulk && bytes.len() > LARGEST_DOCUMENT {
            let limit = LARGEST_DOCUMENT >> 20;
            return Err(FileError::whole(
                path,
                format!("the file is over the limit of {limit} MiB"),
            ));
        }
        Ok(Source {
            path: path.to_owned(),
            bytes,
            format,
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn text(&self) -> Result<String, Problem> {
        file::decode(&self.bytes)
    }

    pub fn error(&self, problem: Problem) -> FileError {
        FileError::new(&self.path, vec![problem])
    }
}

/// An image that a source names, of at most `limit` bytes.
pub fn read_image(path: &Path, limit: usize) -> Result<DynamicImage, FileError> {
    image::load_from_memory(&file::read(path, limit)?)
        .map_err(|error| FileError::whole(path, format!("cannot be read as an image: {error}")))
}
