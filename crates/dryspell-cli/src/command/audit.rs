//! `dryspell audit`.

use std::path::Path;

use clap::Args;
use dryspell::Error;
use dryspell_odds::Verdict;
use dryspell_sheets::Log;
use serde_json::json;

use crate::{
    failure::Result,
    file::{self, Reading},
    show::{self, Output},
    subject::Loaded,
};

#[derive(Args)]
#[command(override_usage = "dryspell audit [OPTIONS] --column <C> <FILE> <NAME> <LOG>")]
pub(crate) struct Audit {
    /// The mechanic, as for `odds`, and then a spreadsheet with one roll on each row, oldest first
    #[arg(required = true, num_args = 2.., value_name = "SUBJECT LOG")]
    words: Vec<String>,
    /// The log's column of outcomes
    #[arg(long, value_name = "C")]
    column: String,
    /// Its column of players, if there are several
    #[arg(long, value_name = "C")]
    player: Option<String>,
    /// Each player's rows begin at their very first roll
    #[arg(long)]
    fresh: bool,
    /// For yes or no, the log's word for a hit. Every other is then a miss
    #[arg(long, value_name = "WORD")]
    hit: Vec<String>,
    /// The outcome to measure luck by [default: the rarest]
    #[arg(long, value_name = "NAME")]
    of: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

impl Audit {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let (subject, name) =
            (&self.words[..self.words.len() - 1], &self.words[self.words.len() - 1]);
        let loaded = Loaded::new(subject, &self.reading)?.with_facts(&self.reading.fact)?;
        let (rule, bytes) = (loaded.only()?, file::bytes(Path::new(name))?);
        let log = Log::read(name, &bytes, &self.column, self.player.as_deref())?;
        let mut audit = dryspell_odds::Audit::new(rule).facts(&loaded.facts);
        audit = self.hit.iter().fold(audit, |audit, word| audit.hit_word(word));
        audit = self.of.iter().fold(audit, |audit, outcome| audit.luck_by(outcome));
        let findings =
            if self.fresh { audit.fresh() } else { audit }.run(log.of(rule)?).map_err(|error| {
                let placed = Error::new(format!("{name}: {}", error.message()));
                error.help().into_iter().fold(placed, Error::with_help)
            })?;
        let passed = findings.verdict() == Verdict::Consistent;
        output.verdict(
            passed,
            || json!(findings),
            || format!("{}{findings}", show::heading(rule, "audit")),
        )
    }
}
