#![allow(dead_code, clippy::unwrap_used)]

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dryspell"));
    command.current_dir(folder).args(shlex::split(line).unwrap());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub(crate) fn run(folder: impl AsRef<Path>, line: &str) -> Run {
    let output = command(folder.as_ref(), line).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

pub(crate) fn json(folder: impl AsRef<Path>, line: &str) -> Value {
    let run = run(folder, &format!("{line} --json"));
    assert_eq!(run.status, Some(0), "{line}: {}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

pub(crate) fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

#[track_caller]
pub(crate) fn assert_refused(run: &Run, words: &[&str]) {
    assert_eq!(run.status, Some(2), "{}{}", run.out, run.err);
    for word in words {
        assert!(run.err.contains(word), "no {word:?} in {}", run.err);
    }
}
