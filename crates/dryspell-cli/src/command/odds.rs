//! `dryspell odds`.

use clap::Args;
use dryspell::{Error, Rule, YesNo};
use dryspell_odds::{DiceOdds, Overview, Question};

use crate::{
    asking::{Asking, Topic},
    failure::Result,
    show::{self, Answer, Output, words},
    subject::{Loaded, Subject},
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
        let json = output.is_json();
        self.asking
            .each(&loaded, output, |rule, topic| answer(&self.asking, &loaded, rule, topic, json))
    }
}

pub(super) fn answer(
    asking: &Asking,
    loaded: &Loaded,
    rule: &Rule,
    topic: Topic,
    json: bool,
) -> Result<Answer> {
    match topic {
        Topic::Hits(question) => of_hits(asking, rule, &question, json),
        Topic::Dice(dice) => {
            Ok(show::dice::answer(rule, dice, asking.at_least, &DiceOdds::new(dice)?, None, json))
        }
        Topic::Outcomes if asking.rolls.is_some() && !loaded.is_several() => {
            Err(Error::new("`--rolls` needs `--of`, to say which outcomes are hits").into())
        }
        Topic::Outcomes => {
            Ok(show::overview::answer(rule, &Overview::new(rule, &loaded.facts)?, None, json))
        }
    }
}

fn of_hits(asking: &Asking, rule: &Rule, question: &Question, json: bool) -> Result<Answer> {
    let odds = question.odds()?;
    if json {
        let mut json = asking.to_json(&odds);
        if let Some(constant) = rule.mechanic().ok().and_then(YesNo::constant) {
            json["constant"] = constant.to_f64().into();
        }
        return Ok(Answer::Json(json));
    }
    let plain = asking.plain(rule, &odds);
    let plain = plain.as_ref().map(|(chance, odds)| (words::short_percent(*chance), odds));
    let beside = plain.map(|(chance, odds)| (format!("plain {chance}"), odds));
    Ok(Answer::Text(show::odds::page(rule, asking, ("this", &odds), beside)))
}
