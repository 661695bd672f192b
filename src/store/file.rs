//! Reading a file within a limit, and replacing one in a single step.

use super::{FileError, Problem};
use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let failed = |error: io::Error| FileError::io(path, format!("cannot be read: {error}"));
    let too_large =
        || FileError::whole(path, format!("the file is over the limit of {} MiB", limit as f64 / 1048576.0));
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit as u64 {
        return Err(too_large());
    }
    // A pipe or a device has no size until it is read.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    decode(read(path, limit)?).map_err(|problem| FileError::new(path, vec![problem]))
}

/// UTF-8 or UTF-16, with or without a byte-order mark, to text whose lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> Result<String, Problem> {
    let refused = |before: &str, cause: &str| {
        Problem::at(before.matches('\n').count() + 1, format!("{cause}; save the file as UTF-8"))
    };
    let utf16: Option<fn([u8; 2]) -> u16> = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let mut text = if let Some(unit) = utf16 {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let mut text = String::with_capacity(pairs.len());
        for letter in char::decode_utf16(pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xdc00))) {
            text.push(letter.map_err(|_| refused(&text, "this is not valid UTF-16"))?);
        }
        text
    } else {
        String::from_utf8(bytes).map_err(|error| {
            let before = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            refused(&before, "this is neither UTF-8 nor UTF-16 text")
        })?
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // A YAML parser takes a NUL for the end, and would drop the rest in silence.
    match text.find('\0') {
        Some(at) => Err(refused(&text[..at], "there is a NUL character here")),
        None => Ok(text),
    }
}

/// Leaves the old file or the new one, whole, whatever goes wrong and whenever the process dies.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let attempt = || -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        // Renaming over a device or a pipe, such as /dev/stdout, would destroy it.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fs::write(path, contents);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut partial = tempfile::Builder::new()
            .prefix(".hover_nav-")
            .suffix(".part")
            .make_in(folder, |name| File::create_new(name))?;
        if let Some(existing) = existing {
            partial.as_file().set_permissions(existing.permissions())?;
        }
        partial.as_file_mut().write_all(contents)?;
        partial.as_file().sync_all()?;
        partial.persist(&target)?;
        // The new file is in place, so a folder that cannot be synced is no failure.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().map_err(|error| {
        let left = if path.is_file() { "the old file is unchanged" } else { "no file was made" };
        FileError::io(path, format!("cannot be written ({error}); {left}"))
    })
}
