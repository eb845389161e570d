//! Replays `golden.json`, and fails unless this build gives the very same file.
//!
//! With the argument `print`, it prints the file as this build plays it instead.

mod draws;
mod play;

use std::{collections::BTreeMap, error::Error, process::ExitCode};

use serde::{Deserialize, Serialize};

const GOLDEN: &str = include_str!("../golden.json");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
struct File {
    /// The lines of a rules file.
    rules: Vec<String>,
    script: Vec<Step>,
    /// Each plays the whole script.
    runs: Vec<Run>,
    streams: Vec<Draws>,
}

/// So many calls on one mechanic.
#[derive(Serialize, Deserialize)]
struct Step {
    call: Call,
    mechanic: String,
    times: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    facts: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chance: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Roll,
    /// Rolls, and lists only the numbers of the rolls that hit.
    Hits,
    HitAt,
    MultiPull,
}

#[derive(Serialize, Deserialize)]
struct Run {
    seed: String,
    secure: bool,
    /// The player in a roster, or none for a game.
    player: Option<String>,
    /// For each step, the mechanic and its outcomes.
    rolls: Vec<String>,
    /// The final save, as JSON text and as bytes in hexadecimal.
    save: String,
    bytes: String,
    /// A game's final `state_hash`.
    hash: Option<String>,
}

/// What a stream gives to calls made in code.
#[derive(Serialize, Deserialize)]
struct Draws {
    seed: String,
    secure: bool,
    draws: Vec<String>,
}

fn replayed(text: &str) -> Result<String> {
    let mut file: File = serde_json::from_str(text)?;
    let rules = dryspell::Rules::parse(&file.rules.join("\n"))?;
    file.runs.iter_mut().try_for_each(|run| play::run(&rules, &file.script, run))?;
    file.streams.iter_mut().try_for_each(draws::fill)?;
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

/// The number of the first line that this build would write differently.
fn first_difference(text: &str) -> Result<Option<usize>> {
    let ours = replayed(text)?;
    Ok(text.lines().zip(ours.lines()).position(|(a, b)| a != b).map(|line| line + 1))
}

fn main() -> Result<ExitCode> {
    if std::env::args().nth(1).is_some_and(|argument| argument == "print") {
        print!("{}", replayed(GOLDEN)?);
    } else if let Some(line) = first_difference(GOLDEN)? {
        eprintln!("this build differs from golden.json at line {line}");
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_build_gives_the_golden_vectors() {
        assert_eq!(first_difference(GOLDEN).unwrap(), None);
    }

    #[test]
    fn one_changed_roll_is_noticed() {
        assert!(first_difference(&GOLDEN.replacen("miss|hit", "hit|miss", 1)).unwrap().is_some());
    }

    #[test]
    fn every_kind_is_rolled() {
        let file: File = serde_json::from_str(GOLDEN).unwrap();
        let rules = dryspell::Rules::parse(&file.rules.join("\n")).unwrap();
        for kind in dryspell::Rules::kinds() {
            let is_of_kind = |step: &Step| rules.get(&*step.mechanic).unwrap().kind() == kind;
            assert!(file.script.iter().any(is_of_kind), "{kind}");
        }
    }
}
