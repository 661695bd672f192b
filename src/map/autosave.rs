//! A file that a learned map is saved to again and again, and that is never anyone else's.

use super::{folder::MapFolder, model::Map};
use crate::base::{file, file_error::FileError};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

const MARK: &str = ".autosave-";
/// The name's stem when no map was given.
const UNNAMED: &str = "learned";

#[derive(Debug)]
pub struct AutosaveFile {
    folder: PathBuf,
    stem: String,
    /// Where it was last written, and that file's time of change.
    written: Option<(PathBuf, Option<SystemTime>)>,
}

impl AutosaveFile {
    /// Named after `given_map`, as `house.autosave-1.yaml`, with the first number that is free.
    pub fn new(folder: &MapFolder, given_map: &str) -> AutosaveFile {
        let stem = Path::new(given_map)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or(UNNAMED);
        let stem = stem.split_once(MARK).map_or(stem, |(original, _)| original);
        AutosaveFile {
            folder: folder.path().to_owned(),
            stem: stem.to_owned(),
            written: None,
        }
    }

    /// Gives the path if it is a new one. A file that someone else has changed since is left to them.
    pub fn save(&mut self, map: &Map) -> Result<Option<PathBuf>, FileError> {
        let own = self
            .written
            .clone()
            .filter(|(path, time)| modified(path) == *time);
        let is_new = own.is_none();
        let path = match own {
            Some((path, _)) => path,
            None => self
                .claim()
                .map_err(|error| file::not_written(&self.folder, error))?,
        };
        let outcome = map.save(&path);
        self.written = Some((path.clone(), modified(&path)));
        outcome.map(|()| is_new.then_some(path))
    }

    /// Makes an empty file, so that two robots cannot choose one name.
    fn claim(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let mut number = 1;
        loop {
            let path = self
                .folder
                .join(format!("{}{MARK}{number}.yaml", self.stem));
            match fs::File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => return created.map(|_| path),
            }
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Limits;

    #[test]
    fn no_file_of_anyone_elses_is_overwritten() {
        let root = tempfile::tempdir().unwrap();
        let numbered = |number| root.path().join(format!("house.autosave-{number}.yaml"));
        fs::write(numbered(1), "resumed from").unwrap();
        let given = numbered(1).display().to_string();
        let mut file = AutosaveFile::new(
            &MapFolder::new("", &given, Limits::default()).unwrap(),
            &given,
        );
        let map = Map::load("config/maps/house.yaml").unwrap();
        assert_eq!(file.save(&map), Ok(Some(numbered(2))));
        assert_eq!(file.save(&map), Ok(None));

        fs::write(numbered(2), "edited").unwrap();
        fs::File::open(numbered(2))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        assert_eq!(file.save(&map), Ok(Some(numbered(3))));
        assert_eq!(
            [1, 2].map(|number| fs::read_to_string(numbered(number)).unwrap()),
            ["resumed from", "edited"]
        );
    }
}
