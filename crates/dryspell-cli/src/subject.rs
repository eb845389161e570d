//! What a command is about: a file, one of its mechanics, or a mechanic spelt out.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use clap::Args;
use dryspell::{Chance, Error, Facts, Rule, Rules};
use dryspell_odds::tools;
use toml_writer::ToTomlValue;

use crate::{failure::Result, file::Reading};

#[derive(Args)]
pub(crate) struct Subject {
    /// A rules file or a spreadsheet, and perhaps a mechanic's name (`rules.toml crit`), a kind and a chance
    /// (`prd 25%`), or dice (`4d6kh3`)
    #[arg(required = true, value_name = "SUBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone)]
pub(crate) struct Loaded {
    pub(crate) rules: Rules,
    pub(crate) facts: Facts,
    /// The facts that were set, as they were typed.
    pub(crate) set: Vec<(String, String)>,
    /// The file, and the sheets that it takes in.
    pub(crate) files: Vec<PathBuf>,
    /// `None` for a whole file.
    name: Option<String>,
    several: bool,
}

impl Subject {
    pub(crate) fn load(&self) -> Result<Loaded> {
        Ok(Loaded::new(&self.words, &self.reading)?.with_facts(&self.reading.fact)?)
    }
}

/// The kind that a word spells.
pub(crate) fn kind(word: &str) -> Option<&'static str> {
    Rules::kinds().find(|&kind| kind == word.to_lowercase().replace('_', "-"))
}

impl Loaded {
    pub(crate) fn of(rules: Rules, name: Option<String>) -> Self {
        let several = name.is_none() && rules.iter().nth(1).is_some();
        Self {
            facts: rules.facts().clone(),
            rules,
            set: Vec::new(),
            files: Vec::new(),
            name,
            several,
        }
    }

    pub(crate) fn with_facts(mut self, set: &[(String, String)]) -> dryspell::Result<Self> {
        set.iter().try_for_each(|(name, value)| self.facts.set(name, value.as_str()).map(drop))?;
        Ok(Self { set: set.into(), ..self })
    }

    /// One mechanic of the same file.
    pub(crate) fn named(&self, name: &str) -> Self {
        Self { name: Some(name.into()), several: false, ..self.clone() }
    }

    pub(crate) fn new(words: &[String], reading: &Reading) -> Result<Self> {
        let (first, path) = (&words[0], Path::new(&words[0]));
        let is_word = |end: &OsStr| end.to_string_lossy().starts_with(char::is_alphabetic);
        if path.is_file() || path.extension().is_some_and(is_word) {
            let (source, files) = reading.source(path)?;
            let name = (words.len() > 1).then(|| words[1..].join(" "));
            return Ok(Self { files, ..Self::of(source.rules()?, name) });
        }
        let all = words.join(" ");
        let (kind, chance) = all.trim().split_once(' ').unwrap_or((&all, ""));
        let known = self::kind(kind);
        let (is_kind, kind) = (known.is_some(), known.unwrap_or_default());
        if all.parse::<Chance>().is_ok() {
            let help = format!("put a kind before it, as in `pure {all}`");
            return Err(Error::new(format!("`{all}` is a chance, not a mechanic"))
                .with_help(help)
                .into());
        }
        let is_die = |pair: &[u8]| matches!(pair, [b'd' | b'D', b'0'..=b'9' | b'%' | b'f' | b'F']);
        let looks_like_dice =
            !all.starts_with(char::is_alphabetic) || all.as_bytes().windows(2).any(is_die);
        if kind == "dice" || (!is_kind && looks_like_dice) {
            let dice = if is_kind { chance } else { &all };
            return Ok(Self::of(spelt_out("dice", "roll", dice)?, Some("dice".into())));
        }
        if !is_kind {
            return Err(Error::unknown("file or kind", first, Rules::kinds()).into());
        }
        if chance.is_empty() {
            let help = "write a kind and a chance, such as `prd 25%`";
            return Err(Error::new(format!("`{kind}` has no chance")).with_help(help).into());
        }
        let needs_more = |error: Error| match error.message().starts_with("unknown key") {
            true => Error::new(format!("a `{kind}` needs more than a chance"))
                .with_help("define it in a rules file"),
            false => error,
        };
        Ok(Self::of(spelt_out(kind, "chance", chance).map_err(needs_more)?, Some(kind.into())))
    }

    /// The mechanic that was named, or all those of the file.
    pub(crate) fn chosen(&self) -> Result<Vec<&Rule>> {
        Ok(tools::chosen(&self.rules, self.name.as_deref())?)
    }

    /// The mechanic that was named, or the only one in the file.
    pub(crate) fn only(&self) -> Result<&Rule> {
        Ok(tools::only(&self.rules, self.name.as_deref())?)
    }

    pub(crate) fn is_whole_file(&self) -> bool {
        self.name.is_none()
    }

    /// Whether the subject is a file with several mechanics, of which an option may fit only some.
    pub(crate) fn is_several(&self) -> bool {
        self.several
    }
}

/// Rules with one mechanic, which is named after its kind.
fn spelt_out(kind: &str, key: &str, value: &str) -> dryspell::Result<Rules> {
    Rules::parse(&format!("[{kind}]\nkind = \"{kind}\"\n{key} = {}", value.to_toml_value()))
}
