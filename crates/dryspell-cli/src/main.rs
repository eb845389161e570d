//! The `dryspell` command.

mod asking;
mod command;
mod failure;
mod file;
mod show;
mod subject;

use std::{
    io::{BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;

use crate::{command::Command, failure::Failure, show::Output};

/// Chance for games that feels fair, and that a designer can prove
#[derive(Parser)]
#[command(name = "dryspell", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Answer in JSON
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let mut stdout = BufWriter::new(anstream::stdout().lock());
    let done = command.run(&mut Output::new(&mut stdout, json));
    match done.and(stdout.flush().map_err(Failure::from)) {
        Err(Failure::Unmet) => ExitCode::FAILURE,
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Refused(message)) => {
            // With standard error closed too, the exit status is all that is left to say.
            _ = writeln!(anstream::stderr(), "{message}");
            ExitCode::from(2)
        }
    }
}
