//! `dryspell roll`.

use clap::{Args, value_parser};
use dryspell::{Die, Draw, Game, Generator, Outcome, Seed, Stream};
use serde_json::{Value, json};

use crate::{
    failure::Result,
    show::{self, Answer, Output, words::inert},
    subject::Subject,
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
        let seed = match self.seed {
            Some(seed) => seed,
            None => Stream::new(Seed::from_system()?, "seed").below(1_000_000_000).to_string(),
        };
        let generator = if self.secure { Generator::Secure } else { Generator::Fast };
        let mut game = Game::with_generator(&loaded.rules, &*seed, generator);
        output.each(&loaded, |rule, json| {
            let heading = show::heading(rule, &format!("seed {}", inert(&seed)));
            if self.each && (rule.kind() == "dice" || !loaded.is_whole_file()) {
                let rolls = (0..self.rolls).map(|_| {
                    let mut dice = Vec::new();
                    Ok((game.roll_showing(rule.name(), |die| dice.push(die))?, dice))
                });
                return Ok(each_die(&rolls.collect::<Result<Vec<_>>>()?, &seed, heading, json));
            }
            let rolls = (0..self.rolls).map(|_| game.roll_with(rule.name(), &loaded.facts));
            let rolls = rolls.collect::<dryspell::Result<Vec<Outcome>>>()?;
            if json {
                let rolls: Vec<Value> = rolls.iter().map(to_json).collect();
                return Ok(Answer::Json(json!({ "seed": seed, "rolls": rolls })));
            }
            Ok(Answer::Text(heading + &show::rolls::listing(&rolls)))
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

fn each_die(rolls: &[(i64, Vec<Die>)], seed: &str, heading: String, json: bool) -> Answer {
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
