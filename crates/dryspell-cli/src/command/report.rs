//! `dryspell report`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use dryspell::Error;
use dryspell_odds::{Cost, Disclosure};
use serde_json::json;

use crate::{
    failure::Result,
    file,
    show::{Output, inert, note},
    subject::{Loaded, Subject},
};

#[derive(Args)]
pub(crate) struct Report {
    #[command(flatten)]
    subject: Subject,
    /// The file to write, in place of an older one [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the odds sheet for players, instead of the page for the team
    #[arg(long)]
    disclosure: bool,
    /// The sheet's format [default: by the file's extension, or else Markdown]
    #[arg(long, requires = "disclosure", ignore_case = true)]
    format: Option<Format>,
    /// For the sheet, what a roll costs, such as $1.99 or "160 gems"
    #[arg(long, value_name = "PRICE", requires = "disclosure")]
    cost: Option<Cost>,
    /// The outcomes to chart, in each mechanic that has them
    #[arg(long, value_name = "A,B", conflicts_with = "disclosure")]
    of: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "htm")]
    Html,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

impl Report {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let named = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .and_then(|end| Format::from_str(&end.to_string_lossy(), true).ok());
        if let Some(path) = &self.output {
            file::spare(&loaded.files, path)?;
            if !self.disclosure && named.is_some_and(|format| format != Format::Html) {
                return Err(Error::new("the report is an HTML page")
                    .with_help("`--disclosure` has other formats")
                    .into());
            }
        }
        let usual = if output.is_json() { Format::Json } else { Format::Markdown };
        let format =
            if self.disclosure { self.format.or(named).unwrap_or(usual) } else { Format::Html };
        let text = if self.disclosure { self.sheet(&loaded, format)? } else { self.page(&loaded)? };
        let Some(path) = &self.output else {
            return if format == Format::Json {
                output.text(&text)
            } else {
                output.answer(|| json!({ "text": text }), || text.clone())
            };
        };
        file::replace(path, text.as_bytes())?;
        let name = path.to_string_lossy();
        output.answer(|| json!({ "file": name }), || format!("Wrote {}.\n", inert(&name)))
    }

    fn page(&self, loaded: &Loaded) -> Result<String> {
        let name = loaded.files.first().and_then(|file| file.file_name());
        let title = name.map_or("Odds".into(), |name| format!("The odds in {}", name.display()));
        Ok(dryspell_odds::Report::new(loaded.chosen()?)
            .facts(&loaded.facts)
            .title(&title)
            .of(&self.of)
            .to_html()?)
    }

    fn sheet(&self, loaded: &Loaded, format: Format) -> Result<String> {
        let sheet = Disclosure::new(&loaded.rules, loaded.chosen()?, &loaded.facts)?;
        if let Some(first) = sheet.left_out().next() {
            let more = Some(sheet.left_out().count() - 1).filter(|&more| more > 0);
            let more = more.map_or(String::new(), |more| format!(" and {more} more"));
            note(&format!(
                "parts of other mechanics are left out (`{first}`{more}); name one to get its own sheet"
            ));
        }
        let promised = loaded
            .chosen()?
            .into_iter()
            .filter(|rule| !dryspell::structure::promises(rule).is_empty());
        if !dryspell_odds::Check::new(&loaded.rules, promised)?.is_proved() {
            note("a promise of these rules is not proved; `dryspell check` says which");
        }
        let sheet = self.cost.iter().cloned().fold(sheet, Disclosure::cost);
        Ok(match format {
            Format::Html => sheet.to_html(),
            Format::Markdown => sheet.to_markdown(),
            Format::Csv => sheet.to_csv(),
            Format::Json => format!("{:#}\n", json!(sheet)),
        })
    }
}
