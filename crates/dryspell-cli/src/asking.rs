//! The options that the commands about odds share, and the question that they make.

use std::{any::Any, path::PathBuf};

use clap::Args;
use dryspell::{Chance, Dice, Error, Facts, Game, Rule, YesNo};
use dryspell_odds::{Cost, Figure, Odds, Question, words::Wording};
use serde_json::{Value, json};

use crate::{
    failure::Result,
    file,
    show::{Answer, Output},
    subject::Loaded,
};

#[derive(Args, Clone, Default)]
pub(crate) struct Asking {
    /// The outcomes that count as a hit [default: `hit`, or a list of all outcomes]
    #[arg(long, value_name = "A,B")]
    pub(crate) of: Vec<String>,
    /// Wait for this many hits [default: 1]
    #[arg(long, value_name = "K")]
    copies: Option<u64>,
    /// Wait until each of these has come
    #[arg(long, value_name = "A,B,C")]
    pub(crate) collect: Vec<String>,
    /// What a roll costs, such as $1.99 or "160 gems"
    #[arg(long, value_name = "PRICE")]
    pub(crate) cost: Option<Cost>,
    /// Start from a counter: misses=30, a tier or a gate as in five=62, five.losses=1, spark=120
    #[arg(long, value_name = "COUNTER=N", value_parser = counter)]
    at: Vec<(String, u32)>,
    /// Start from where the player of this save is
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Start with an item owned, for tiers that give no duplicates
    #[arg(long, value_name = "ITEM")]
    owns: Vec<String>,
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

fn counter(text: &str) -> std::result::Result<(String, u32), &'static str> {
    let (name, value) = text.rsplit_once('=').unwrap_or(("misses", text));
    Ok((name.trim().into(), value.trim().parse().map_err(|_| "it needs a whole number")?))
}

type State = Box<dyn Any + Send + Sync>;

/// What there is to say about one mechanic.
pub(crate) enum Topic<'a> {
    Hits(Question<'a>),
    Outcomes,
    Dice(&'a Dice),
}

impl Asking {
    /// Answers for each mechanic of a subject, from where the player is.
    pub(crate) fn each(
        &self,
        loaded: &Loaded,
        output: &mut Output,
        answer: impl Fn(&Rule, Topic) -> Result<Answer>,
    ) -> Result {
        let mut game = self.game(loaded)?;
        let answers = loaded.chosen()?.into_iter().map(|rule| {
            let start = self.start(rule, game.as_mut())?;
            Ok((rule, answer(rule, self.topic(rule, loaded, start.as_ref())?)?))
        });
        output.each(loaded, answers)
    }

    /// Answers for one mechanic, from where the player is.
    pub(crate) fn about<T, E: From<Error>>(
        &self,
        rule: &Rule,
        loaded: &Loaded,
        answer: impl FnOnce(Topic) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let start = self.start(rule, self.game(loaded)?.as_mut())?;
        answer(self.topic(rule, loaded, start.as_ref())?)
    }

    /// Whether any option is given.
    pub(crate) fn is_given(&self) -> bool {
        self.names_outcomes()
            || self.copies.or(self.rolls).or(self.drought).or(self.run).is_some()
            || (self.cost.is_some() || self.at_least.is_some() || self.state.is_some())
            || !(self.at.is_empty() && self.owns.is_empty())
    }

    /// The player's game, if they are not at the start.
    fn game(&self, loaded: &Loaded) -> dryspell::Result<Option<Game>> {
        Ok(match &self.state {
            Some(path) => Some(file::game(path, &loaded.rules)?),
            None => {
                (!self.at.is_empty() || !self.owns.is_empty()).then(|| Game::new(&loaded.rules, 0))
            }
        })
    }

    /// Where that player is in one mechanic.
    fn start(&self, rule: &Rule, game: Option<&mut Game>) -> dryspell::Result<Option<State>> {
        let Some(game) = game else { return Ok(None) };
        self.at.iter().try_for_each(|(counter, to)| game.set_counter(rule.name(), counter, *to))?;
        self.owns.iter().try_for_each(|item| game.own(item))?;
        Ok(Some(game.state(rule.name())?))
    }

    pub(crate) fn wording(&self) -> Wording {
        let [rolls, drought, run] =
            [self.rolls, self.drought, self.run].map(Option::unwrap_or_default);
        Wording {
            copies: self.copies.unwrap_or(1),
            collecting: !self.collect.is_empty(),
            rolls,
            drought,
            run,
        }
    }

    pub(crate) fn names_outcomes(&self) -> bool {
        !self.of.is_empty() || !self.collect.is_empty()
    }

    fn topic<'a>(
        &self,
        rule: &'a Rule,
        loaded: &'a Loaded,
        start: Option<&'a State>,
    ) -> dryspell::Result<Topic<'a>> {
        let of_hits = self.copies.is_some_and(|copies| copies != 1)
            || self.drought.or(self.run).is_some()
            || self.cost.is_some()
            || start.is_some();
        let refuse = |cause: &str, help: &str| {
            Err(Error::new(format!("`{}` {cause}", rule.name())).with_help(help))
        };
        // A whole file has mechanics of all sorts, and an option is for those that it fits.
        let strict = !loaded.is_several();
        match rule.mechanic::<Dice>() {
            Ok(_) if strict && (of_hits || self.names_outcomes()) => {
                refuse("has totals, not hits", "ask with `--at-least N`")
            }
            Ok(dice) => Ok(Topic::Dice(dice)),
            _ if strict && self.at_least.is_some() => {
                refuse("has no total", "for at least K hits in N rolls, use `--copies K --rolls N`")
            }
            _ if rule.kind() == "chain" => {
                refuse("is a chain", "ask about a table that counts its kills")
            }
            _ if self.names_outcomes() || rule.mechanic::<YesNo>().is_ok() => {
                let question = self.question(rule, &loaded.facts)?;
                Ok(Topic::Hits(
                    start.into_iter().fold(question, |question, at| question.starting_at(&**at)),
                ))
            }
            _ if strict && of_hits => refuse("has many outcomes", "say which are hits with `--of`"),
            _ => Ok(Topic::Outcomes),
        }
    }

    fn question<'a>(&self, rule: &'a Rule, facts: &'a Facts) -> dryspell::Result<Question<'a>> {
        let question = match self.of.is_empty() {
            _ if !self.collect.is_empty() => {
                Question::about_collecting(rule, &self.collect, &self.of)?
            }
            true => Question::about(rule, &["hit"])?,
            false => Question::about(rule, &self.of)?,
        };
        Ok(self.shape(question.facts(facts)))
    }

    /// The odds as JSON, with the cost.
    pub(crate) fn to_json(&self, odds: &Odds) -> Value {
        let mut json = json!(odds);
        if let Some(cost) = &self.cost {
            for figure in Cost::FIGURES.into_iter().filter(|&figure| odds.has(figure)) {
                let key = figure.key().trim_start_matches("wait.");
                json["cost"][key] = json!(odds.get(figure).map(|rolls| rolls * cost.amount()));
            }
        }
        json
    }

    /// The same question about plain randomness: at the chance that the mechanic states, or else at
    /// its real rate.
    pub(crate) fn plain(&self, rule: &Rule, odds: &Odds) -> Option<(Chance, Odds)> {
        self.collect.is_empty().then_some(())?;
        let about_hits = self.of.iter().all(|name| name == "hit");
        let stated = rule.mechanic::<YesNo>().ok().filter(|_| about_hits).and_then(YesNo::chance);
        let chance = stated
            .or_else(|| Chance::new(odds.get(Figure::Rate).filter(|&rate| rate > 0.0)?).ok())?;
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
        question.copies(self.copies.unwrap_or(1))
    }
}
