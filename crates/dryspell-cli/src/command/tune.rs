//! `dryspell tune`.

use clap::{Args, value_parser};
use dryspell::{Error, Rule, Rules};
use dryspell_odds::{DiceOdds, Odds, Target, Tuned, Tuning};
use serde_json::json;

use crate::{
    asking::{Asking, Topic},
    failure::Result,
    file,
    show::{self, Output, inert},
    subject::{Loaded, Subject},
};

#[derive(Args)]
#[command(mut_arg("state", |state| state.hide(true).conflicts_with("vary")))]
pub(crate) struct Tune {
    #[command(flatten)]
    subject: Subject,
    /// The number to solve for, such as chance, pity.hard, five.chance or ruby.weight
    #[arg(long, value_name = "KEY")]
    vary: String,
    /// A figure of `odds --json` and its value, such as rate=5% or 'wait.p99<120'
    #[arg(long, value_name = "FIGURE=VALUE")]
    target: Target,
    /// The most significant digits in the value
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=12))]
    digits: u32,
    /// Put the value in the file. Nothing else in it changes
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    asking: Asking,
}

/// Dozens of values are tried, so each gets less than one question would.
const MOST_STATES: u32 = 300_000;

impl Tune {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let rule = loaded.only()?;
        if let Some((fact, _)) =
            loaded.set.iter().find(|(fact, _)| self.vary.trim_start_matches("facts.") == fact)
        {
            return Err(
                Error::new(format!("`--fact` fixes `{fact}`, so it cannot be varied too")).into()
            );
        }
        let tuning = Tuning::new(&loaded.rules, rule.name(), &self.vary)?.digits(self.digits);
        let tuned = tuning.solve(&self.target, |rules| self.odds(&loaded, rules, rule))?;
        let is_met = tuned.value().is_some();
        let written = if self.write && is_met { write(&loaded, &tuned)? } else { String::new() };
        output.verdict(
            is_met,
            || json!(tuned),
            || format!("{}{tuned}{written}", show::heading(rule, "before")),
        )
    }

    fn odds(&self, loaded: &Loaded, rules: &Rules, rule: &Rule) -> dryspell::Result<Odds> {
        let (loaded, figure) = (loaded.with(rules)?, self.target.figure());
        let Asking { rolls, drought, run, at_least, .. } = self.asking;
        let options = [
            ("rolls", "rolls", rolls.is_some()),
            ("drought", "drought", drought.is_some()),
            ("run", "run", run.is_some()),
            ("total", "at-least", at_least.is_some()),
        ];
        if let Some((_, flag, _)) =
            options.iter().find(|(term, _, given)| !given && figure.terms().contains(term))
        {
            return Err(Error::new(format!("`{}` needs `--{flag}`", figure.key())));
        }
        self.asking.about(rules.get(rule.name())?, &loaded, |topic| match topic {
            Topic::Hits(question) => question.only(&[figure]).most_states(MOST_STATES).exact(),
            Topic::Dice(dice) => {
                Ok(DiceOdds::exact(dice).map(|odds| odds.figures(at_least)).unwrap_or_default())
            }
            Topic::Outcomes => Err(Error::new(format!("`{}` has many outcomes", rule.name()))
                .with_help("say which are hits with `--of`")),
        })
    }
}

fn write(loaded: &Loaded, tuned: &Tuned) -> Result<String> {
    let refuse = |cause: &str| {
        Error::new(format!("nothing was written, since {cause}")).with_help(format!(
            "set it by hand: {}",
            tuned.to_string().lines().next().unwrap_or_default()
        ))
    };
    let path = loaded.files.first().ok_or_else(|| refuse("the mechanic is in no file"))?;
    let in_sheet = || refuse("the number is in a spreadsheet");
    if dryspell_sheets::is_sheet(path) {
        return Err(in_sheet().into());
    }
    let text =
        String::from_utf8(file::bytes(path)?).map_err(|_| refuse("the file is not UTF-8"))?;
    file::replace(path, tuned.apply(&text).map_err(|_| in_sheet())?.as_bytes())?;
    Ok(format!("Wrote {}.\n", inert(&path.to_string_lossy())))
}
