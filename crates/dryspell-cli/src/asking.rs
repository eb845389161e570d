//! The options that `odds` and `simulate` share, and the question that they make.

use clap::Args;
use dryspell::{Chance, Dice, Error, Facts, Rule, YesNo};
use dryspell_odds::{Figure, Odds, Question};

use crate::{failure::Result, subject::Loaded};

#[derive(Args, Clone)]
pub(crate) struct Asking {
    /// The outcomes that count as a hit [default: `hit`, or a list of all outcomes]
    #[arg(long, value_name = "A,B")]
    pub(crate) of: Vec<String>,
    /// Wait for this many hits
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub(crate) copies: u64,
    /// Add the figures of a session of this many rolls
    #[arg(long, value_name = "N")]
    pub(crate) rolls: Option<u64>,
    /// Add the chance of this many misses in a row, or more, in the session
    #[arg(long, value_name = "L")]
    pub(crate) drought: Option<u64>,
    /// Add the chance of this many hits in a row, or more, in the session
    #[arg(long, value_name = "L")]
    pub(crate) run: Option<u64>,
    /// For dice, add the chance of this total or more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) at_least: Option<i64>,
}

/// What there is to say about one mechanic.
pub(crate) enum Topic<'a> {
    Hits(Question<'a>),
    Outcomes,
    Dice(&'a Dice),
}

impl Asking {
    pub(crate) fn topic<'a>(&self, rule: &'a Rule, loaded: &'a Loaded) -> Result<Topic<'a>> {
        let of_hits = self.copies != 1 || self.drought.or(self.run).is_some();
        let refuse = |cause: &str, help: &str| {
            Err(Error::new(format!("`{}` {cause}", rule.name())).with_help(help).into())
        };
        // A whole file has mechanics of all sorts, and an option is for those that it fits.
        let strict = !loaded.is_whole_file();
        match rule.mechanic::<Dice>() {
            Ok(_) if strict && (of_hits || !self.of.is_empty()) => {
                refuse("has totals, not hits", "ask with `--at-least N`")
            }
            Ok(dice) => Ok(Topic::Dice(dice)),
            _ if strict && self.at_least.is_some() => {
                refuse("has no total", "for at least K hits in N rolls, use `--copies K --rolls N`")
            }
            _ if !self.of.is_empty() || rule.mechanic::<YesNo>().is_ok() => {
                self.question(rule, &loaded.facts).map(Topic::Hits)
            }
            _ if strict && of_hits => refuse("has many outcomes", "say which are hits with `--of`"),
            _ => Ok(Topic::Outcomes),
        }
    }

    fn question<'a>(&self, rule: &'a Rule, facts: &'a Facts) -> Result<Question<'a>> {
        let question = match self.of.is_empty() {
            true => Question::about(rule, &["hit"])?,
            false => Question::about(rule, &self.of)?,
        };
        Ok(self.shape(question.facts(facts)))
    }

    /// The same question about plain randomness: at the chance that the mechanic states, or else at
    /// its real rate.
    pub(crate) fn plain(&self, rule: &Rule, odds: &Odds) -> Option<(Chance, Odds)> {
        let about_hits = self.of.iter().all(|name| name == "hit");
        let stated = rule.mechanic::<YesNo>().ok().filter(|_| about_hits).and_then(YesNo::chance);
        let chance = stated.or_else(|| Chance::new(odds.get(Figure::Rate)?).ok())?;
        Some((chance, self.shape(Question::yes_no(&chance)).exact().ok()?))
    }

    fn shape<'a>(&self, mut question: Question<'a>) -> Question<'a> {
        type Add<'a> = fn(Question<'a>, u64) -> Question<'a>;
        let options: [(Option<u64>, Add); 3] = [
            (self.rolls, Question::rolls),
            (self.drought, Question::drought),
            (self.run, Question::run),
        ];
        for (value, add) in options {
            if let Some(value) = value {
                question = add(question, value);
            }
        }
        question.copies(self.copies)
    }
}
