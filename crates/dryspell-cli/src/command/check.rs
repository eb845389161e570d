//! `dryspell check`.

use clap::Args;
use dryspell::Error;
use serde_json::json;

use crate::{
    failure::Result,
    show::{BAD, GOOD, Output, WARY},
    subject::Subject,
};

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    subject: Subject,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        if loaded.facts != *loaded.rules.facts() {
            let error =
                Error::new("a promise is proved at the facts that it gives, not at `--fact`");
            return Err(error.with_help("write promise = { facts.luck = 2, ... }").into());
        }
        let check = dryspell_odds::Check::new(&loaded.rules, loaded.chosen()?)?;
        let passed = check.is_proved() && (!self.strict || check.warnings().is_empty());
        output.verdict(passed, || json!(check), || text(&check))
    }
}

/// Colours the word that each line begins with.
fn text(check: &dryspell_odds::Check) -> String {
    let line = |line: &str| {
        let (word, rest) = line.split_once(' ').unwrap_or_default();
        let style = match word {
            "proved" => GOOD,
            "warning" => WARY,
            "broken" | "unproved" => BAD,
            _ => anstyle::Style::new(),
        };
        format!("{style}{word}{style:#} {rest}\n")
    };
    check.to_string().lines().map(line).collect()
}
