//! The `dryspell` command. It is a library only so that the Python wheel can hold it, and nothing
//! here is promised to last.

mod command;
mod failure;
mod file;
mod flags;
mod show;
mod subject;

use std::{
    ffi::OsString,
    io::{BufWriter, Write},
};

use clap::Parser;

#[doc(hidden)]
pub use crate::file::bytes as read;
use crate::{command::Command, failure::Failure, show::Output};

/// Chance for games that feels fair, and that a designer can prove
#[derive(Parser)]
#[command(name = "dryspell", bin_name = "dryspell", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Answer in JSON
    #[arg(long, global = true)]
    json: bool,
}

/// Runs the command, and gives its exit status. The first argument is the program's name.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, json } = Arguments::parse_from(arguments);
    let mut stdout = BufWriter::new(anstream::stdout().lock());
    let done = command.run(&mut Output::new(&mut stdout, json));
    match done.and(stdout.flush().map_err(Failure::from)) {
        Err(Failure::Unmet) => 1,
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Refused(message)) => {
            // With standard error closed too, the exit status is all that is left to say.
            _ = writeln!(anstream::stderr(), "{message}");
            2
        }
    }
}
