//! Packages and tests the bindings.

mod package;
mod script;
mod test;
mod web;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::Shell;

use crate::package::{BINDINGS, Build};

const USAGE: &str = "cargo xtask package [TARGET]    builds the archives, under target/packages
cargo xtask package NAME        builds one for this machine
cargo xtask test-binding NAME   tests one from its archive
cargo xtask playground          builds the playground, and serves it
cargo xtask bench-unity         times a roll from C#
cargo xtask header              rewrites dryspell.h

A NAME is c, unity, unreal, godot, gamemaker, python, js or playground.
With --release, test-binding tests an optimised build.";

const HEADER: &str = "bindings/c/include/dryspell.h";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["package", name] if BINDINGS.contains(&name) => {
            println!("{}", Build::new(&shell, None, true)?.archive(name)?.display());
        }
        ["package", ref target @ ..] if target.len() < 2 => {
            let build = Build::new(&shell, target.first().copied(), true)?;
            for binding in BINDINGS.into_iter().filter(|binding| build.has(binding)) {
                println!("{}", build.archive(binding)?.display());
            }
        }
        ["test-binding", name, ref flag @ ..]
            if BINDINGS.contains(&name) && matches!(flag, [] | ["--release"]) =>
        {
            test::binding(&Build::new(&shell, None, !flag.is_empty())?, name)?;
            println!("{name}: passed");
        }
        ["playground"] => Build::new(&shell, None, true)?.serve()?,
        ["bench-unity"] => test::bench_unity(&Build::new(&shell, None, true)?)?,
        ["header"] => shell.write_file(HEADER, header(&shell)?)?,
        _ => bail!("usage:\n{USAGE}"),
    }
    Ok(())
}

fn header(shell: &Shell) -> Result<String> {
    let (folder, mut text) = (shell.current_dir().join("bindings/c"), Vec::new());
    let config = cbindgen::Config::from_root_or_default(&folder);
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()?
        .write(&mut text);
    Ok(String::from_utf8(text)?)
}
