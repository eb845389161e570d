//! One number in the text of a rules file.

use std::ops::Range;

use dryspell::{Error, Number, Result};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

#[derive(Clone, Debug)]
pub(super) struct Knob {
    /// The keys from the mechanic down. A member of a list goes by its name, or else its place.
    pub(super) path: Vec<String>,
    pub(super) span: Range<usize>,
    pub(super) written: String,
    pub(super) value: f64,
    pub(super) is_in_dice: bool,
}

/// The numbers under these keys are chances.
const CHANCES: [&str; 8] =
    ["chance", "constant", "real", "step", "spread", "share", "curve", "modifiers"];
/// These keys of a mechanic hold no setting.
const PASSED_OVER: [&str; 2] = ["promise", "was"];
/// These hold names, even if they look like numbers.
pub(crate) const NAMES: [&str; 12] = [
    "item", "items", "name", "table", "gate", "chain", "enemy", "floor", "counter", "by", "times",
    "when",
];

impl Knob {
    /// The numbers of a mechanic and of the facts, in the order of the text.
    pub(super) fn all(text: &str, mechanic: &str) -> Result<Vec<Self>> {
        let document = DeTable::parse(text).map_err(|error| Error::new(error.message()))?;
        let mut all = Vec::new();
        let own = document.get_ref().get(mechanic).and_then(|own| own.get_ref().as_table());
        for (key, value) in
            own.into_iter().flatten().filter(|(key, _)| !PASSED_OVER.contains(&&**key.get_ref()))
        {
            gather(text, vec![key.get_ref().to_string()], value, &mut all);
        }
        document
            .get_ref()
            .get("facts")
            .inspect(|facts| gather(text, vec!["facts".into()], facts, &mut all));
        all.sort_by_key(|knob| knob.span.start);
        Ok(all)
    }

    /// The number that `key` names. Any but the last of its parts may be left out, if that is clear.
    pub(super) fn find(text: &str, mechanic: &str, key: &str) -> Result<Self> {
        let all = Self::all(text, mechanic)?;
        let parts: Vec<String> = key.split('.').map(|part| part.trim().to_lowercase()).collect();
        let fits = |knob: &&Self| {
            let path = knob.key().to_lowercase();
            let mut path = path.rsplit('.');
            path.next() == parts.last().map(String::as_str)
                && parts.iter().rev().skip(1).all(|part| path.any(|own| own == part))
        };
        let exact = all.iter().find(|knob| knob.key() == key);
        match exact.map_or_else(|| all.iter().filter(fits).collect(), |knob| vec![knob])[..] {
            [only] => Ok(only.clone()),
            [] if all.is_empty() => Err(Error::new(format!("`{mechanic}` has no number to vary"))),
            [] => {
                let error = Error::unknown("key", key, all.iter().map(Self::key));
                let help = format!(
                    "{} (a key must stand in the file to be varied)",
                    error.help().unwrap_or_default()
                );
                Err(error.with_help(help))
            }
            [first, second, ..] => {
                Err(Error::new(format!("`{key}` could be more than one number"))
                    .with_help(format!("say which, as in `{}` or `{}`", first.key(), second.key())))
            }
        }
    }

    pub(super) fn key(&self) -> String {
        self.path.join(".")
    }

    pub(super) fn is_chance(&self) -> bool {
        // The keys under `items`, `bands` and `facts`, and the names in a list, are the user's own.
        let settings = match self.path[0].as_str() {
            "items" | "bands" | "facts" => &[],
            "entries" | "tiers" => &self.path[2.min(self.path.len())..],
            _ => &self.path[..],
        };
        settings.iter().any(|key| CHANCES.contains(&key.as_str()))
    }

    /// The text with another value here.
    pub(super) fn set(&self, text: &str, value: &str) -> String {
        [&text[..self.span.start], &Self::spell(value), &text[self.span.end..]].concat()
    }

    pub(super) fn spell(value: &str) -> String {
        if value.contains(['%', '/']) { format!("\"{value}\"") } else { value.into() }
    }
}

fn gather(text: &str, path: Vec<String>, value: &Spanned<DeValue>, all: &mut Vec<Knob>) {
    let below = |key: &str| path.iter().cloned().chain([key.into()]).collect();
    let (key, span) = (path[path.len() - 1].as_str(), value.span());
    let is_users_key = path.len() == 2 && matches!(&*path[0], "items" | "facts");
    let is_name = NAMES.contains(&key) && !is_users_key;
    let written = match value.get_ref() {
        DeValue::Table(table) => {
            return table
                .iter()
                .for_each(|(key, value)| gather(text, below(key.get_ref()), value, all));
        }
        DeValue::Array(list) if !is_name && !is_users_key => {
            let names: Vec<Option<&str>> =
                list.iter().map(|member| name_of(member.get_ref())).collect();
            let mut uses = hashbrown::HashMap::new();
            names.iter().for_each(|&name| *uses.entry(name).or_insert(0) += 1);
            for ((member, name), place) in list.iter().zip(&names).zip(1..) {
                let name = name.filter(|_| uses[name] == 1).map_or(place.to_string(), String::from);
                gather(text, below(&name), member, all);
            }
            return;
        }
        DeValue::String(_) if path[0] == "facts" => return,
        own => digits(own).filter(|_| !is_name).unwrap_or_default(),
    };
    if let Ok(number) = written.parse::<Number>() {
        all.push(Knob {
            path,
            span,
            written: written.into(),
            value: number.to_f64(),
            is_in_dice: false,
        });
    } else if matches!(key, "roll" | "count") && !text[span.clone()].contains('\\') {
        let runs =
            text[span.clone()].split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        for (run, place) in runs.zip(1..) {
            let start = run.as_ptr().addr() - text.as_ptr().addr();
            let (span, value) = (start..start + run.len(), run.parse().unwrap_or(0.0));
            all.push(Knob {
                path: below(&place.to_string()),
                span,
                written: run.into(),
                value,
                is_in_dice: true,
            });
        }
    }
}

/// Text, or a number as it was written.
pub(crate) fn digits<'a>(value: &'a DeValue) -> Option<&'a str> {
    match value {
        DeValue::String(text) => Some(text),
        DeValue::Integer(whole) => Some(whole.as_str()),
        DeValue::Float(float) => Some(float.as_str()),
        _ => None,
    }
}

fn name_of<'a>(member: &'a DeValue) -> Option<&'a str> {
    let keys = member.as_table()?;
    let name =
        ["name", "item", "table"].into_iter().find_map(|key| digits(keys.get(key)?.get_ref()));
    name.or(keys.contains_key("weight").then_some("nothing"))
}
