//! Running `hover-nav`, and finding the files to run it on.
#![allow(dead_code)]

use serde_json::Value;
use std::{
    path::{Path, PathBuf},
    process::Command,
};

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn ok(self) -> Run {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Run {
        assert!(
            self.status == status,
            "wanted {status} and {words:?}: {self:?}"
        );
        assert!(
            self.err.contains(words),
            "wanted {status} and {words:?}: {self:?}"
        );
        self
    }
}

/// `words` are split at spaces, and each `{}` among them is the next of `paths`.
pub fn command(words: &str, paths: &[&Path]) -> Command {
    let mut paths = paths.iter();
    let arguments = words.split_whitespace().map(|word| {
        if word == "{}" {
            paths.next().unwrap().as_os_str()
        } else {
            word.as_ref()
        }
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_hover-nav"));
    command
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

/// Runs a [`command`] to its end.
pub fn hover_nav(words: &str, paths: &[&Path]) -> Run {
    let output = command(words, paths).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code().expect("ended by a signal"),
        out,
        err,
    }
}

/// A folder that is removed when this is dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// One of other people's files, which are kept beside the checkout.
///
/// A test that calls this is marked `#[ignore]`, so that it shows as skipped without them.
/// `scripts/test` runs such tests when the folder is there.
pub fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/data")
        .join(name)
}

/// A benchmark's arguments, and then those of `defaults` that they leave out.
pub fn benchmark_words(defaults: &[&str]) -> Vec<String> {
    let given = std::env::args().skip(1).filter(|word| word != "--bench");
    let mut words: Vec<_> = given.collect();
    let rest = defaults.iter().skip(words.len());
    words.extend(rest.map(|&word| word.to_owned()));
    words
}
