//! `dryspell odds`.

use clap::Args;
use dryspell::{Facts, Rule, YesNo};
use serde_json::json;

use crate::{
    asking::Asking,
    failure::Result,
    show::{self, Answer, Output, words},
    subject::Subject,
};

#[derive(Args)]
pub(crate) struct Odds {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    asking: Asking,
}

impl Odds {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        output.each(&loaded, |rule, json| self.of_hits(rule, &loaded.facts, json))
    }

    fn of_hits(&self, rule: &Rule, facts: &Facts, json: bool) -> Result<Answer> {
        let odds = self.asking.question(rule, facts)?.odds()?;
        if json {
            let mut json = json!(odds);
            if let Some(constant) = rule.mechanic().ok().and_then(YesNo::constant) {
                json["constant"] = constant.to_f64().into();
            }
            return Ok(Answer::Json(json));
        }
        let plain = self.asking.plain(rule, &odds);
        let plain = plain.as_ref().map(|(chance, odds)| (words::short_percent(*chance), odds));
        let beside = plain.map(|(chance, odds)| (format!("plain {chance}"), odds));
        Ok(Answer::Text(show::odds::page(rule, &self.asking, ("this", &odds), beside)))
    }
}
