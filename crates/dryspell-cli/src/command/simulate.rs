//! `dryspell simulate`.

use std::time::{Duration, Instant};

use clap::Args;
use dryspell::Rule;
use dryspell_odds::{DiceOdds, Odds, Overview, Question, Simulation};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    asking::{Asking, Topic},
    failure::Result,
    show::{self, Answer, Output},
    subject::Subject,
};

#[derive(Args)]
#[command(mut_arg("rolls", |rolls| rolls.default_value("1000").help("The rolls in each session")))]
pub(crate) struct Simulate {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    asking: Asking,
    /// How many players each play a session
    #[arg(long, value_name = "P", default_value_t = 10_000)]
    players: u64,
    /// A number or any text
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true)]
    seed: String,
    /// It changes the speed, never the result [default: all cores]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
}

impl Simulate {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let json = output.is_json();
        let (rolls, facts) = (self.asking.rolls.unwrap_or_default(), &loaded.facts);
        self.asking.each(&loaded, output, |rule, topic| match topic {
            Topic::Hits(question) => self.of_hits(rule, &question, json),
            Topic::Dice(dice) => {
                let odds = self.simulating(|how| DiceOdds::simulate(dice, rolls, how))?;
                let exact = DiceOdds::exact(dice);
                Ok(show::dice::answer(
                    rule,
                    dice,
                    self.asking.at_least,
                    &odds,
                    exact.as_ref(),
                    json,
                ))
            }
            Topic::Outcomes => {
                let odds = self.simulating(|how| Overview::simulate(rule, facts, rolls, how))?;
                Ok(show::overview::answer(rule, &odds, Some(&Overview::exact(rule, facts)), json))
            }
        })
    }

    fn of_hits(&self, rule: &Rule, question: &Question, json: bool) -> Result<Answer> {
        let odds: Odds = self.simulating(|simulation| question.simulate(simulation))?;
        let exact = question.exact()?;
        if json {
            let mut json = self.asking.to_json(&odds);
            json["exact"] = self.asking.to_json(&exact);
            return Ok(Answer::Json(json));
        }
        let beside = Some(("exact".into(), &exact));
        Ok(Answer::Text(show::odds::page(rule, &self.asking, ("simulated", &odds), beside)))
    }

    /// Runs a simulation. If it is long, a terminal gets a progress bar.
    fn simulating<T>(&self, run: impl FnOnce(&Simulation) -> dryspell::Result<T>) -> Result<T> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(1000).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let start = Instant::now();
        let progress = |done: f64| {
            if start.elapsed() > Duration::from_millis(500) {
                bar.set_position((done * 1000.0) as u64);
            }
        };
        let simulation = Simulation::new(&*self.seed).players(self.players).progress(&progress);
        let result = run(&self.threads.map_or(simulation, |threads| simulation.threads(threads)));
        bar.finish_and_clear();
        Ok(result?)
    }
}
