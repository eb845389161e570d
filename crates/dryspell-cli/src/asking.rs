//! The options that `odds` and `simulate` share, and the question that they make.

use clap::Args;
use dryspell::{Chance, Facts, Rule, YesNo};
use dryspell_odds::{Figure, Odds, Question};

use crate::failure::Result;

#[derive(Args, Clone)]
pub(crate) struct Asking {
    /// The outcomes that count as a hit [default: hit]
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
}

impl Asking {
    pub(crate) fn question<'a>(&self, rule: &'a Rule, facts: &'a Facts) -> Result<Question<'a>> {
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
