//! Measures dryspell beside its peers, and prints the tables of `docs/speed.md` and
//! `docs/audit.md`.
//!
//! Arguments name the parts to run. With none, all run.

mod analysis;
mod audits;
mod clock;
mod growth;
mod python;
mod rolls;
mod size;
mod table;

use anyhow::{Result, ensure};

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 5] = [
    ("rolls", rolls::run),
    ("analysis", analysis::run),
    ("growth", growth::run),
    ("size", size::run),
    ("audits", audits::run),
];

fn main() -> Result<()> {
    ensure!(!cfg!(debug_assertions), "times mean nothing without --release");
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    for name in &asked {
        ensure!(names.contains(&name.as_str()), "unknown part `{name}`: choose from {names:?}");
    }
    for (name, run) in PARTS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            run()?;
            println!();
        }
    }
    Ok(())
}
