//! `dryspell import`.

use std::path::PathBuf;

use clap::Args;
use dryspell::Error;
use serde_json::json;

use crate::{
    failure::Result,
    file::{self, Reading},
    show::{Output, words::inert},
};

#[derive(Args)]
pub(crate) struct Import {
    /// A spreadsheet, or a rules file that takes some in
    file: PathBuf,
    /// The rules file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Import {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let (source, read) = self.reading.source(&self.file)?;
        let (count, text) = (source.rules()?.iter().count(), source.to_text());
        let Some(path) = &self.output else {
            return output.answer(|| json!({ "count": count, "rules": text }), || text.clone());
        };
        file::spare(&read, path)?;
        match self.force {
            true => file::replace(path, text.as_bytes())?,
            false if path.exists() => {
                let error = Error::new(format!("`{}` exists", path.display()));
                return Err(error.with_help("`--force` replaces it").into());
            }
            false => file::create(path, &text)?,
        }
        let name = path.to_string_lossy();
        output.answer(
            || json!({ "count": count, "file": name }),
            || format!("Wrote {}. Mechanics: {count}.\n", inert(&name)),
        )
    }
}
