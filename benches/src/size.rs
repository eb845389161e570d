//! What the runtime adds to a stripped release binary.

use std::{env, fs};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::table;

pub(crate) fn run() -> Result<()> {
    let empty = bytes("empty")?;
    table::header(&["Program", "Adds"]);
    let programs =
        [("typed", "A PRD made in code"), ("game", "A rules file, every kind, and saves")];
    for (name, program) in programs {
        println!("| {program} | {} KiB |", (bytes(name)? - empty) / 1024);
    }
    Ok(())
}

fn bytes(program: &str) -> Result<u64> {
    let (shell, cargo) = (Shell::new()?, env!("CARGO"));
    cmd!(
        shell,
        "{cargo} rustc -q --release -p dryspell-benches --bin {program} -- -C strip=symbols"
    )
    .quiet()
    .run()?;
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    Ok(fs::metadata(env::current_exe()?.with_file_name(file))?.len())
}
