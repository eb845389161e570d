//! The commands, one a file.

mod count;
mod import;
mod init;
mod odds;
mod roll;
mod simulate;

use clap::Subcommand;

use crate::{failure::Result, show::Output};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// What will players really get?
    Odds(odds::Odds),
    /// Show rolls from a seed
    Roll(roll::Roll),
    /// Estimate the odds by rolling, beside the exact ones
    Simulate(simulate::Simulate),
    /// In how many ways can K be taken from N?
    Count(count::Count),
    /// Turn a spreadsheet into a rules file for the game to load
    Import(import::Import),
    /// Write a rules file to start from
    Init(init::Init),
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> Result {
        match self {
            Self::Odds(command) => command.run(output),
            Self::Roll(command) => command.run(output),
            Self::Simulate(command) => command.run(output),
            Self::Count(command) => command.run(output),
            Self::Import(command) => command.run(output),
            Self::Init(command) => command.run(output),
        }
    }
}
