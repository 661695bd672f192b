//! Reading a file within a limit, and replacing one in a single step.

use super::file_error::{FileError, Problem};
use std::{
    fmt::Display,
    fs,
    fs::File,
    io,
    io::{Read, Write},
    path::Path,
};

/// In bytes.
pub const MEBIBYTE: f64 = 1_048_576.0;

/// How the name of a file that is being written begins and ends.
const PARTIAL: (&str, &str) = (".hover_nav-", ".part");

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let failed = |error: io::Error| FileError::io(path, format!("cannot be read: {error}"));
    let too_large = || {
        let mib = limit as f64 / MEBIBYTE;
        FileError::whole(path, format!("the file is over the limit of {mib} MiB"))
    };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit as u64 {
        return Err(too_large());
    }
    // A pipe or a device has no size until it is read.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((limit as u64).saturating_add(1))
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    decode(&read(path, limit)?).map_err(|problem| FileError::new(path, vec![problem]))
}

/// UTF-8, or UTF-16 with its byte-order mark, to text whose lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let refuse_at = |letter: char, cause: &str| {
        let line = text.lines().position(|line| line.contains(letter));
        Err(Problem::at(
            line.unwrap_or(0) + 1,
            format!("{cause}; save the file as UTF-8"),
        ))
    };
    if is_malformed {
        return refuse_at(
            char::REPLACEMENT_CHARACTER,
            "this is neither UTF-8 nor UTF-16 text",
        );
    }
    // A YAML parser takes a NUL for the end, and would drop the rest in silence.
    if text.contains('\0') {
        return refuse_at('\0', "there is a NUL character here");
    }
    Ok(text)
}

/// Leaves the old file or the new one, whole, whatever goes wrong and whenever the process dies.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    try_replace(path, contents).map_err(|error| not_written(path, error))
}

pub fn not_written(path: &Path, cause: impl Display) -> FileError {
    let left = if path.is_file() {
        "the old file is unchanged"
    } else {
        "no file was made"
    };
    FileError::io(path, format!("cannot be written ({cause}); {left}"))
}

fn try_replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // Renaming over a device or a pipe, such as /dev/stdout, would destroy it.
        Some(existing) if !existing.is_file() => return fs::write(path, contents),
        // Renaming asks only the folder's leave.
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    remove_abandoned(folder);
    let mut partial = tempfile::Builder::new()
        .prefix(PARTIAL.0)
        .suffix(PARTIAL.1)
        .make_in(folder, |name| File::create_new(name))?;
    // Where a file system has no locks, nothing is taken for abandoned either.
    let _ = partial.as_file().lock();
    if let Some(existing) = existing {
        partial.as_file().set_permissions(existing.permissions())?;
    }
    partial.as_file_mut().write_all(contents)?;
    partial.as_file().sync_all()?;
    partial.persist(&target)?;
    // The new file is in place, so a folder that cannot be synced is no failure.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// What killed writers left would fill the disk. A living one locks its file before the first byte.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PARTIAL.0) && name.ends_with(PARTIAL.1))
            && entry
                .metadata()
                .is_ok_and(|found| found.is_file() && found.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dead_writers_file_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [
            ".hover_nav-dead.part",
            ".hover_nav-living.part",
            "notes.part",
        ]
        .map(|name| folder.path().join(name));
        for path in paths.iter() {
            fs::write(path, "half").unwrap();
        }
        let living = File::open(&paths[1]).unwrap();
        living.lock().unwrap();
        replace(&folder.path().join("map.yaml"), b"new").unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
        assert!(
            replace(file.path(), b"new")
                .unwrap_err()
                .to_string()
                .contains("read-only); the old file is unchanged")
        );
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
}
