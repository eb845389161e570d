//! `dryspell simulate`.

use std::time::{Duration, Instant};

use clap::Args;
use dryspell_odds::Simulation;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    failure::Result,
    flags::Flags,
    show::{self, Output},
    subject::Subject,
};

#[derive(Args)]
#[command(mut_arg("rolls", |rolls| rolls.default_value("1000").help("The rolls in each session")))]
pub(crate) struct Simulate {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    flags: Flags,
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
        let (asking, json) = (self.flags.asking(&loaded)?, output.is_json());
        let answers = loaded.chosen()?.into_iter().map(|rule| {
            let (found, exact) = self.simulating(|how| asking.simulate(rule, how))?;
            Ok((rule, show::odds::answer(rule, &asking, &found, exact.as_ref(), json)))
        });
        output.each(&loaded, answers)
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
