//! `dryspell init`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::{
    failure::Result,
    file,
    show::{Output, words::inert},
};

#[derive(Args)]
pub(crate) struct Init {
    /// The file to write. It must not exist yet
    #[arg(default_value = "rules.toml")]
    file: PathBuf,
}

impl Init {
    pub(super) fn run(self, output: &mut Output) -> Result {
        file::create(&self.file, include_str!("starter.toml"))?;
        let name = self.file.to_string_lossy();
        output.answer(
            || json!({ "file": name }),
            || format!("Wrote {}. `dryspell odds` shows what it gives players.\n", inert(&name)),
        )
    }
}
