//! `dryspell roll`.

use clap::{Args, value_parser};
use dryspell::{Draw, Game, Generator, Outcome, Seed, Stream};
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
            let rolls = (0..self.rolls).map(|_| game.roll_with(rule.name(), &loaded.facts));
            let rolls = rolls.collect::<dryspell::Result<Vec<Outcome>>>()?;
            if json {
                let rolls: Vec<Value> = rolls.iter().map(to_json).collect();
                return Ok(Answer::Json(json!({ "seed": seed, "rolls": rolls })));
            }
            let heading = show::heading(rule, &format!("seed {}", inert(&seed)));
            Ok(Answer::Text(heading + &show::rolls::listing(&rolls)))
        })
    }
}

fn to_json(outcome: &Outcome) -> Value {
    outcome.to_string().into()
}
