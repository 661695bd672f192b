//! The node's own recordings, which it keeps under a total size.

use super::reader::RecordingReader;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const PREFIX: &str = "flight-";
const SUFFIX: &str = ".mcap";
/// A file ends when it takes this share of the total, and the earlier ones may take this other share.
const FILE_SHARE: f64 = 0.4;
const EARLIER_SHARE: f64 = 0.55;

pub struct RecordingFolder {
    path: PathBuf,
    most_bytes: f64,
    newest: Option<PathBuf>,
}

impl RecordingFolder {
    pub fn new(path: &Path, most_bytes: f64) -> RecordingFolder {
        RecordingFolder {
            path: path.to_owned(),
            most_bytes,
            newest: None,
        }
    }

    pub(super) fn is_file_full(&self) -> bool {
        self.newest
            .as_deref()
            .is_some_and(|path| size(path) > FILE_SHARE * self.most_bytes)
    }

    /// Makes room, and a file whose number is above all the others.
    pub(super) fn new_file(&mut self) -> io::Result<(File, PathBuf)> {
        let named =
            |error: io::Error| io::Error::other(format!("{}: {error}", self.path.display()));
        fs::create_dir_all(&self.path).map_err(named)?;
        let mut numbered: Vec<_> = fs::read_dir(&self.path)
            .map_err(named)?
            .flatten()
            .filter_map(|entry| with_number(entry.path()))
            .collect();
        numbered.sort();
        self.delete_oldest(numbered.iter().map(|(_, path)| path.as_path()));
        let mut number = numbered.last().map_or(0, |&(last, _)| u64::from(last));
        loop {
            number += 1;
            let path = self.path.join(format!("{PREFIX}{number}{SUFFIX}"));
            match File::create_new(&path) {
                // Another robot has just taken it.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => {
                    let file = created.map_err(named)?;
                    // The lock tells other nodes that the file is being written.
                    let _ = file.lock();
                    self.newest = Some(path.clone());
                    return Ok((file, path));
                }
            }
        }
    }

    /// `files` are oldest first.
    fn delete_oldest<'a>(&self, files: impl DoubleEndedIterator<Item = &'a Path>) {
        let mut total = 0.0;
        for path in files.rev().filter(|path| is_own(path)) {
            total += size(path);
            let is_in_use = || File::open(path).is_ok_and(|file| file.try_lock().is_err());
            if total > EARLIER_SHARE * self.most_bytes && !is_in_use() {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn with_number(path: PathBuf) -> Option<(u32, PathBuf)> {
    let name = path.file_name()?.to_str()?;
    let number = name
        .strip_prefix(PREFIX)?
        .strip_suffix(SUFFIX)?
        .parse()
        .ok()?;
    Some((number, path))
}

/// Whether a node wrote it, under the name that it still has. A user keeps a recording by renaming it.
fn is_own(path: &Path) -> bool {
    let is_plain_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    let kept_as = || RecordingReader::open(path).ok()?.header.kept_as;
    is_plain_file && kept_as().is_some_and(|name| path.ends_with(name))
}

fn size(path: &Path) -> f64 {
    path.metadata().map_or(0.0, |found| found.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        params::Params,
        recording::{format::Header, writer::RecordingWriter},
    };

    fn record(folder: &mut RecordingFolder) -> RecordingWriter {
        let (file, path) = folder.new_file().unwrap();
        let kept_as = Some(path.file_name().unwrap().to_str().unwrap().to_owned());
        RecordingWriter::new(
            file,
            &Header {
                kept_as,
                ..Header::new(&Params::default())
            },
        )
        .unwrap()
    }

    #[test]
    fn only_the_nodes_own_finished_recordings_are_deleted() {
        let scratch = tempfile::tempdir().unwrap();
        let path = |name: &str| scratch.path().join(name);
        let mut folder = RecordingFolder::new(scratch.path(), 1.0);
        drop(record(&mut folder));
        fs::copy(path("flight-1.mcap"), path("flight-2.mcap")).unwrap();
        fs::copy(path("flight-1.mcap"), path("crash.mcap")).unwrap();
        fs::write(path("flight-3.mcap"), "someone else's").unwrap();
        let _in_use = record(&mut folder);
        drop(record(&mut folder));
        drop(record(&mut folder));
        let mut left: Vec<_> = fs::read_dir(scratch.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        left.sort();
        assert_eq!(
            left,
            [
                "crash.mcap",
                "flight-2.mcap",
                "flight-3.mcap",
                "flight-4.mcap",
                "flight-6.mcap"
            ]
        );
    }
}
