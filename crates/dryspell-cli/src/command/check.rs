//! `dryspell check`.

use clap::Args;
use dryspell::Error;
use dryspell_odds::Verdict;
use serde_json::json;

use crate::{
    failure::Result,
    show::{BAD, GOOD, Output, WARY, inert, words::counted},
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

fn text(check: &dryspell_odds::Check) -> String {
    let line = |style: anstyle::Style, word: &str, name: &str, what: String| {
        format!("{style}{word:9}{style:#}{}: {}\n", inert(name), inert(&what))
    };
    let verdict = |verdict: &Verdict| {
        line(
            if verdict.is_proved() { GOOD } else { BAD },
            verdict.status(),
            verdict.mechanic(),
            verdict.to_string(),
        )
    };
    let (verdicts, warnings) = (check.verdicts(), check.warnings());
    let proved = verdicts.iter().filter(|verdict| verdict.is_proved()).count();
    let summary = match verdicts.len() as u64 {
        0 => "No promises to prove".into(),
        all => format!("Proved {proved} of {}", counted(all, "promise", "promises")),
    };
    let summary =
        format!("{summary}; {}.\n", counted(warnings.len() as u64, "warning", "warnings"));
    let warnings =
        warnings.iter().map(|one| line(WARY, "warning", one.mechanic(), one.to_string()));
    verdicts.iter().map(verdict).chain(warnings).chain([summary]).collect()
}
