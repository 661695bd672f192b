//! Where results, warnings and files go.

use super::outcome::cannot;
use crate::{
    base::{
        document::Document,
        failure::{ErrorCode, Failure, invalid},
        file,
    },
    map::Limits,
    recording::{Remark, is_mcap},
};
use std::{
    fmt::Display,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

/// A line of results. A reader that has gone, as `head` does, is no error.
pub fn print(line: impl Display) -> Result<(), Failure> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(cannot("write the result")(error))
        }
        _ => Ok(()),
    }
}

/// A line of progress, or an error.
pub fn tell(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn warn(line: impl Display) {
    tell(format_args!("warning: {line}"));
}

/// Of what a recorder says, only its warnings are news on a command line.
pub fn warn_of(remark: Remark) {
    if let Err(warning) = remark {
        warn(warning);
    }
}

/// Refuses a file whose folder is missing, before the work that would fill it.
fn check_folder(path: &Path) -> Result<(), Failure> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let cause = if path.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else if path
        .metadata()
        .is_ok_and(|found| found.permissions().readonly())
    {
        "it is read-only"
    } else {
        return Ok(());
    };
    Err(file::not_written(path, cause).into())
}

/// What a user has stored, which may be the only copy.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Data {
    Map,
    #[strum(to_string = "map that was learned by touch")]
    LearnedMap,
    Mission,
    Report,
    Recording,
}

impl Data {
    /// What the file is meant as, with or without mistakes.
    fn in_file(path: &Path) -> Option<Data> {
        let found = path.metadata().ok()?;
        if !found.is_file() || found.len() == 0 {
            return None;
        }
        if is_mcap(path) {
            return Some(Data::Recording);
        }
        let limits = Limits::default();
        let text = file::read_text(path, limits.bytes).ok()?;
        let document = Document::parse(&text, limits.nodes).ok()?;
        let has = |key| document.root().get(key).is_some();
        if let Some(regions) = document.root().get("regions") {
            let is_learned = has("exploration")
                || has("earlier_explorations")
                || regions.children().any(|one| one.get("learned").is_some());
            Some(if is_learned {
                Data::LearnedMap
            } else {
                Data::Map
            })
        } else if has("steps") {
            Some(if has("reached") {
                Data::Report
            } else {
                Data::Mission
            })
        } else {
            None
        }
    }
}

/// No output takes the place of data, unless that is of the kind which is `replaceable`.
pub fn refuse_replacing(
    outputs: &[Option<&PathBuf>],
    replaceable: Option<Data>,
) -> Result<(), Failure> {
    for path in outputs.iter().flatten() {
        if let Some(data) = Data::in_file(path)
            && Some(data) != replaceable
        {
            let cause = format!("{} is a {data}, and is not replaced", path.display());
            return Err(ErrorCode::ForbiddenPath.because(cause));
        }
    }
    Ok(())
}

/// Under any spelling, and through any link. Outputs must also differ from one another.
pub fn refuse_overwriting(
    outputs: &[Option<&PathBuf>],
    inputs: &[Option<&PathBuf>],
) -> Result<(), Failure> {
    let resolved = |path: &PathBuf| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    let mut taken: Vec<_> = inputs.iter().flatten().map(|path| resolved(path)).collect();
    for output in outputs.iter().flatten() {
        check_folder(output)?;
        let path = resolved(output);
        if taken.contains(&path) {
            return Err(invalid(format!(
                "writing {} would overwrite another file of this command",
                output.display()
            )));
        }
        taken.push(path);
    }
    Ok(())
}
