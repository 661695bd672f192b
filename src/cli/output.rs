//! Where results, warnings and files go.

use super::outcome::{cannot, invalid};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        file,
    },
    map::{Limits, check_replaceable},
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

/// No page, trace or report takes the place of a map or a recording, which may be the only copy.
pub fn refuse_replacing_data(outputs: &[Option<&PathBuf>]) -> Result<(), Failure> {
    let has_contents = |path: &&&PathBuf| {
        path.metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0)
    };
    let is_data =
        |path: &&&PathBuf| is_mcap(path) || check_replaceable(path, Limits::default()).is_ok();
    match outputs.iter().flatten().filter(has_contents).find(is_data) {
        Some(path) => Err(ErrorCode::ForbiddenPath.because(format!(
            "{} is a map or a recording, and is not replaced",
            path.display()
        ))),
        None => Ok(()),
    }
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
