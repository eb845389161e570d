//! `dryspell compare`.

use std::path::Path;

use clap::Args;
use dryspell::{Chance, Error, Rule};
use dryspell_odds::Comparison;
use serde_json::json;

use crate::{
    failure::Result,
    file::Reading,
    flags::Flags,
    show::{Output, beside},
    subject::{self, Loaded},
};

#[derive(Args)]
pub(crate) struct Compare {
    /// Mechanics to put side by side (`pure 25% prd 25%`, `rules.toml crit dodge`, `2d6 1d12`), or
    /// two versions of a file (`old.toml new.toml`)
    #[arg(required = true, value_name = "SUBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    flags: Flags,
}

const MOST: usize = 12;

impl Compare {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let all = self.load()?;
        if let [old, new] = &all[..]
            && old.is_whole_file()
            && new.is_whole_file()
        {
            if self.flags.is_any_given() {
                let error = Error::new(
                    "two whole files are compared on every outcome, with no other question",
                );
                return Err(error.with_help("name a mechanic after them to ask about it").into());
            }
            let changes = Comparison::between((&old.rules, &old.facts), (&new.rules, &new.facts))?;
            return output.answer(|| json!(changes), || changes.to_markdown());
        }
        let mut subjects = Vec::new();
        for loaded in &all {
            subjects.extend(loaded.chosen()?.into_iter().map(|rule| (loaded, rule)));
        }
        if !(2..=MOST).contains(&subjects.len()) {
            return Err(Error::new(format!(
                "it takes from 2 to {MOST} mechanics to compare, not {}",
                subjects.len()
            ))
            .into());
        }
        let has_names = subjects.iter().any(|(_, rule)| !is_yes_no(rule));
        let (mut columns, mut entries) = (Vec::new(), Vec::new());
        for &(loaded, rule) in &subjects {
            let (title, mut asking) = (title(loaded, rule, &subjects), self.flags.asking(loaded)?);
            // Plain chance has no outcome but a hit, and so can stand beside any that `--of` names.
            asking.of.retain(|_| !(has_names && is_yes_no(rule)));
            let found = asking.odds(rule)?;
            let mut json = found.to_json(rule, &asking, None);
            json["subject"] = json!(title);
            entries.push(json);
            columns.push((title, found));
        }
        match output.is_json() {
            true => output.json(&json!({ "subjects": entries })),
            false => output.text(&beside::page(&columns, &self.flags.asking(subjects[0].0)?)?),
        }
    }

    /// Each fact is set in the subjects that have it.
    fn load(&self) -> Result<Vec<Loaded>> {
        let all = split(&self.words, &self.reading)?;
        let has = |loaded: &Loaded, fact: &str| loaded.facts.iter().any(|(name, _)| name == fact);
        let is_unknown = |fact: &str| !all.iter().any(|loaded| has(loaded, fact));
        let set = |loaded: &Loaded| {
            let facts =
                self.reading.fact.iter().filter(|(fact, _)| has(loaded, fact) || is_unknown(fact));
            Ok(loaded.clone().with_facts(&facts.cloned().collect::<Vec<_>>())?)
        };
        all.iter().map(set).collect()
    }
}

/// Groups the words into subjects. A name belongs to each of the files just before it.
fn split(words: &[String], reading: &Reading) -> Result<Vec<Loaded>> {
    let (mut all, mut files, mut is_named, mut rest) =
        (Vec::new(), Vec::<Loaded>::new(), false, words);
    while let [word, after @ ..] = rest {
        let chance = (1..=after.len().min(3))
            .rev()
            .find(|&length| after[..length].join(" ").parse::<Chance>().is_ok());
        let length = chance.filter(|_| subject::kind(word).is_some()).unwrap_or(0);
        rest = &after[length..];
        if length == 0 && files.iter().any(|file| file.named(word).chosen().is_ok()) {
            all.extend(files.iter().map(|file| file.named(word)));
            is_named = true;
            continue;
        }
        // One quoted word can hold a file and a name.
        let parts = word
            .split_once(' ')
            .filter(|(file, _)| Path::new(file).is_file() && !Path::new(word).is_file());
        let own = parts.map_or_else(
            || [word].into_iter().chain(&after[..length]).cloned().collect(),
            |(file, name)| vec![file.into(), name.into()],
        );
        let loaded = match (Loaded::new(&own, reading), files.last()) {
            (Err(_), Some(file))
                if length == 0
                    && word.starts_with(char::is_alphabetic)
                    && !word.contains(['.', ' ']) =>
            {
                file.named(word)
            }
            (loaded, _) => loaded?,
        };
        if is_named || !loaded.is_whole_file() {
            all.extend(files.drain(..).filter(|_| !is_named));
            is_named = false;
        }
        if loaded.is_whole_file() { &mut files } else { &mut all }.push(loaded);
    }
    all.extend(files.into_iter().filter(|_| !is_named));
    Ok(all)
}

fn is_yes_no(rule: &Rule) -> bool {
    rule.mechanic::<dryspell::YesNo>().is_ok()
}

fn title(loaded: &Loaded, rule: &Rule, all: &[(&Loaded, &Rule)]) -> String {
    match loaded.files.first() {
        None => rule
            .to_string()
            .split(" (")
            .next()
            .unwrap_or_default()
            .trim_start_matches("dice ")
            .into(),
        Some(file) if all.iter().filter(|(_, other)| other.name() == rule.name()).count() > 1 => {
            format!("{} {}", file.display(), rule.name())
        }
        Some(_) => rule.name().into(),
    }
}
