//! `dryspell roll`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use dryspell::{Die, Draw, Game, Generator, Outcome, Rule, Seed, Stream};
use serde_json::{Value, json};

use crate::{
    failure::Result,
    file,
    show::{self, Answer, Output, words::inert},
    subject::{Loaded, Subject},
};

#[derive(Args)]
pub(crate) struct Roll {
    #[command(flatten)]
    subject: Subject,
    /// A number or any text [default: a new one, which is shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// How many rolls to show, up to a million
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    rolls: u32,
    /// Go on from this save, if there is one, and write it back. A save brings its own seed
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// For dice, show each die
    #[arg(long)]
    each: bool,
    /// Use the secure generator
    #[arg(long)]
    secure: bool,
}

impl Roll {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let (mut game, seed) = match self.state.as_ref().filter(|path| path.exists()) {
            Some(path) => (file::game(path, &loaded.rules)?, None),
            None => {
                let fresh = || {
                    Seed::from_system()
                        .map(|seed| Stream::new(seed, "seed").below(1_000_000_000).to_string())
                };
                let seed = self.seed.clone().map_or_else(fresh, Ok)?;
                let generator = if self.secure { Generator::Secure } else { Generator::Fast };
                (Game::with_generator(&loaded.rules, &*seed, generator), Some(seed))
            }
        };
        if self.secure && game.generator() != Generator::Secure {
            return Err(dryspell::Error::new("the save is of a game that is not secure").into());
        }
        let mut answers = Vec::new();
        for rule in loaded.chosen()? {
            let answer = self.roll(rule, &loaded, &mut game, seed.as_deref(), output.is_json())?;
            answers.push((rule, answer));
        }
        // No roll is shown before it is saved, so cutting the output short cannot undo one.
        self.state.iter().try_for_each(|path| file::save(path, &game))?;
        output.each(&loaded, answers.into_iter().map(Ok))
    }

    fn roll(
        &self,
        rule: &Rule,
        loaded: &Loaded,
        game: &mut Game,
        seed: Option<&str>,
        json: bool,
    ) -> Result<Answer> {
        let heading = show::heading(
            rule,
            &seed.map_or("resumed".into(), |seed| format!("seed {}", inert(seed))),
        );
        if self.each && (rule.kind() == "dice" || !loaded.is_whole_file()) {
            let rolls = (0..self.rolls).map(|_| {
                let mut dice = Vec::new();
                Ok((game.roll_showing(rule.name(), |die| dice.push(die))?, dice))
            });
            return Ok(each_die(&rolls.collect::<Result<Vec<_>>>()?, seed, heading, json));
        }
        let rolls = (0..self.rolls).map(|_| game.roll_with(rule.name(), &loaded.facts));
        let rolls = rolls.collect::<dryspell::Result<Vec<Outcome>>>()?;
        Ok(match json {
            true => Answer::Json(
                json!({ "seed": seed, "rolls": rolls.iter().map(to_json).collect::<Value>() }),
            ),
            false => Answer::Text(heading + &show::rolls::listing(&rolls)),
        })
    }
}

fn to_json(outcome: &Outcome) -> Value {
    match outcome {
        Outcome::Total(total) => json!(total),
        Outcome::Drops(drops) => drops
            .iter()
            .map(|drop| json!({ "item": drop.item().as_str(), "count": drop.count() }))
            .collect(),
        _ => json!(outcome.to_string()),
    }
}

fn each_die(rolls: &[(i64, Vec<Die>)], seed: Option<&str>, heading: String, json: bool) -> Answer {
    if !json {
        let lines = rolls.iter().map(|(total, dice)| show::rolls::showing(*total, dice));
        return Answer::Text([heading].into_iter().chain(lines).collect());
    }
    let die =
        |die: &Die| json!({ "value": die.value(), "sides": die.sides(), "kept": die.is_kept() });
    let (totals, dice): (Vec<i64>, Vec<Value>) =
        rolls.iter().map(|(total, dice)| (total, dice.iter().map(die).collect::<Value>())).unzip();
    Answer::Json(json!({ "seed": seed, "rolls": totals, "dice": dice }))
}
