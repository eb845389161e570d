//! Runs the peers of `peers.py`, in a virtual environment under `target/`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use xshell::{Shell, cmd};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

pub(crate) struct Python(PathBuf);

#[derive(Deserialize)]
pub(crate) struct Timed {
    pub(crate) seconds: f64,
    pub(crate) answer: Vec<f64>,
}

impl Python {
    pub(crate) fn install() -> Result<Self> {
        let (shell, home) = (Shell::new()?, Path::new(HERE).join("../target/peers"));
        let python = home.join("bin/python");
        cmd!(shell, "python3 -m venv {home}").quiet().run()?;
        let install = cmd!(shell, "{python} -m pip install -q -r {HERE}/requirements.txt");
        install.arg("--disable-pip-version-check").quiet().run()?;
        Ok(Self(python))
    }

    /// Runs a job once, in a process of its own.
    pub(crate) fn run(&self, job: &str) -> Result<Timed> {
        let (shell, python) = (Shell::new()?, &self.0);
        let output = cmd!(shell, "{python} {HERE}/peers.py {job}").read()?;
        // Storm writes its warnings to the same stream.
        Ok(serde_json::from_str(output.lines().last().unwrap_or_default())?)
    }
}
