//! The options of a call. Each is taken once, and one that is left over is a mistake.

use std::str::FromStr;

use dryspell::{Error, Game, Result, Rule, Rules, Save};
use dryspell_odds::tools::Asking;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(crate) struct Options {
    left: Map<String, Value>,
    known: Vec<&'static str>,
}

/// A value as a user would type it.
pub(crate) fn typed(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn wrong(key: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("`{key}`: {cause}"))
}

impl Options {
    pub(crate) fn new(json: &str) -> Result<Self> {
        let left = serde_json::from_str(json).map_err(|cause| wrong("options", cause))?;
        Ok(Self { left, known: Vec::new() })
    }

    pub(crate) fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.known.push(key);
        serde_json::from_value(self.left.remove(key).unwrap_or_default())
            .map_err(|cause| wrong(key, cause))
    }

    pub(crate) fn text(&mut self, key: &'static str) -> Result<Option<String>> {
        let text = |value| typed(&value).ok_or_else(|| wrong(key, "it takes text or a number"));
        self.take(key)?.map(text).transpose()
    }

    pub(crate) fn needed(&mut self, key: &'static str) -> Result<String> {
        self.text(key)?.ok_or_else(|| wrong(key, "it must be given"))
    }

    pub(crate) fn parsed<T: FromStr<Err = Error>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>> {
        self.text(key)?.map(|text| text.parse()).transpose()
    }

    /// One name, or a list of them.
    pub(crate) fn list(&mut self, key: &'static str) -> Result<Vec<String>> {
        let list = match self.take(key)? {
            Some(Value::Array(list)) => list,
            one => one.into_iter().collect(),
        };
        let text = |(value, row)| {
            typed(value).ok_or_else(|| wrong(key, format!("row {row} is not text or a number")))
        };
        list.iter().zip(1..).map(text).collect()
    }

    pub(crate) fn pairs(&mut self, key: &'static str) -> Result<Vec<(String, String)>> {
        let pair = |(name, value): (String, Value)| {
            let text =
                typed(&value).ok_or_else(|| wrong(key, format!("`{name}` has no plain value")))?;
            Ok((name, text))
        };
        self.take::<Map<_, _>>(key)?.into_iter().flatten().map(pair).collect()
    }

    /// The mechanic that is named, or all of them.
    pub(crate) fn chosen<'a>(&mut self, rules: &'a Rules) -> Result<Vec<&'a Rule>> {
        dryspell_odds::tools::chosen(rules, self.text("name")?.as_deref())
    }

    /// The mechanic that is named, or the only one.
    pub(crate) fn only<'a>(&mut self, rules: &'a Rules) -> Result<&'a Rule> {
        dryspell_odds::tools::only(rules, self.text("name")?.as_deref())
    }

    /// A question with only its facts.
    pub(crate) fn facts(&mut self, rules: &Rules) -> Result<Asking> {
        Asking { set: self.pairs("facts")?, ..Asking::default() }.within(rules)
    }

    /// The player of a save.
    pub(crate) fn game(&mut self, rules: &Rules) -> Result<Option<Game>> {
        let load = |json: String| Ok(Game::load(rules, &Save::from_json(&json)?)?.0);
        self.take("state")?.map(load).transpose()
    }

    pub(crate) fn asking(&mut self, rules: &Rules, game: Option<Game>) -> Result<Asking> {
        let at = self.take::<std::collections::BTreeMap<_, _>>("at")?;
        let asking = Asking {
            of: self.list("of")?,
            copies: self.take("copies")?,
            collect: self.list("collect")?,
            cost: self.parsed("cost")?,
            at: at.into_iter().flatten().collect(),
            owns: self.list("owns")?,
            rolls: self.take("rolls")?,
            drought: self.take("drought")?,
            run: self.take("run")?,
            at_least: self.take("at_least")?,
            game,
            ..self.facts(rules)?
        };
        asking.within(rules)
    }

    pub(crate) fn finish(&self) -> Result<()> {
        self.left.keys().try_for_each(|key| Err(Error::unknown("option", key, &self.known)))
    }
}
