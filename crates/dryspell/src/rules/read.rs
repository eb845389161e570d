//! From the text of a rules file to its mechanics.

use alloc::{collections::BTreeMap, format, vec::Vec};

use toml::de::{DeTable, DeValue};

use super::{AnyMechanic, Book, Context, Field, Fields, Key, Rule, Rules, promise};
use crate::{
    Facts, Name,
    error::{Error, Result, quote, refuse},
};

/// The newest format that this version reads.
const FORMAT: u32 = 1;

/// Top-level keys that are not mechanics.
const RESERVED: [&str; 3] = ["format", "facts", "settings"];

/// Keys that every mechanic may have.
pub(super) const COMMON: &[&str] = &["kind", "was", "promise"];

pub(super) fn book(text: &str) -> Result<Book> {
    if text.len() > Rules::LARGEST {
        refuse!("the rules are larger than the limit of {} MiB", Rules::LARGEST >> 20);
    }
    let document = DeTable::parse(text).map_err(|error| syntax(&error, text))?;
    check_texts(document.get_ref())?;
    let top = Fields::new(document.get_ref(), 0..0);
    check_format(&top)?;
    let facts = top.get("facts").map_or(Ok(Facts::new()), facts)?;
    let mut context = Context::new(top.clone(), facts);
    let mut tables: Vec<_> = top.iter().filter(|(key, _)| !RESERVED.contains(&key.text)).collect();
    tables.sort_by_key(|(key, _)| key.span.start);
    let read = |(key, field)| rule(&key, field, &mut context);
    let mut rules = tables.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    rules.sort_by(|a, b| a.name.cmp(&b.name));
    let mut sharing: BTreeMap<Name, Vec<usize>> = BTreeMap::new();
    for (index, counter) in
        rules.iter().enumerate().filter_map(|(at, rule)| Some((at, rule.counter()?)))
    {
        sharing.entry(counter.clone()).or_default().push(index);
    }
    Ok(Book { text: text.into(), rules, facts: context.facts, sharing })
}

fn syntax(error: &toml::de::Error, text: &str) -> Error {
    let span = error.span().unwrap_or(0..0);
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value);
    let value = value.split('#').next().unwrap_or_default().trim();
    if error.message().contains("recursion") {
        return Error::new("lists, tables or keys are nested past the limit of 80 deep").at(span);
    }
    let error = Error::new(error.message().trim()).at(span);
    if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        error.with_help("use straight quotes (\"), not curly ones")
    } else if value.is_empty() || error.message().contains("duplicate") {
        error
    } else if !value.contains(['"', '\'', '{', '[']) && value.len() < 60 {
        error.with_help(format!("put the value in quotes: \"{}\"", value.escape_debug()))
    } else if value.contains('%') && !value.contains("%\"") {
        error.with_help("put a percentage in quotes, as in \"25%\"")
    } else {
        error
    }
}

/// A name is copied and compared at each use, and C would cut it short at a zero.
fn check_texts(top: &DeTable) -> Result<()> {
    let check = |text: &str, span| match text.contains('\0') {
        true => Err(Error::new("the text holds a zero byte").at(span)),
        false => crate::scanner::check_length(text).map_err(|error| error.at(span)),
    };
    let (mut tables, mut lists) = (Vec::from([top]), Vec::new());
    while let Some(table) = tables.pop() {
        for (key, value) in table {
            check(key.get_ref(), key.span())?;
            lists.push(core::slice::from_ref(value));
        }
        while let Some(list) = lists.pop() {
            for value in list {
                match value.get_ref() {
                    DeValue::String(text) => check(text, value.span())?,
                    DeValue::Integer(whole) => check(whole.as_str(), value.span())?,
                    DeValue::Float(float) => check(float.as_str(), value.span())?,
                    DeValue::Array(inner) => lists.push(inner),
                    DeValue::Table(inner) => tables.push(inner),
                    DeValue::Boolean(_) | DeValue::Datetime(_) => {}
                }
            }
        }
    }
    Ok(())
}

fn check_format(top: &Fields) -> Result<()> {
    if let Some(format) = top.get("format")
        && !(1..=FORMAT).contains(&format.whole()?)
    {
        let message = format!("these rules are in format {}", format.whole()?);
        let help = format!("this version of dryspell reads format {FORMAT}");
        return Err(Error::new(message).with_help(help).at(format.span()));
    }
    match top.get("settings").map(Field::fields).transpose()?.and_then(|all| all.iter().next()) {
        Some((key, _)) => Err(Error::new(format!("unknown setting {}", quote(key.text)))
            .with_help("`settings` is kept for a later version, and cannot name a mechanic")
            .at(key.span)),
        None => Ok(()),
    }
}

fn facts(table: Field) -> Result<Facts> {
    table.fields()?.iter().try_fold(Facts::new(), |facts, (key, default)| {
        match (default.text(), default.flag()) {
            (Ok(text), _) => facts.declare(key.text, text),
            (_, Ok(flag)) => facts.declare(key.text, flag),
            _ => facts.declare(key.text, default.number()?),
        }
        .map_err(|error| error.at(key.span))
    })
}

fn rule(key: &Key, field: Field, context: &mut Context) -> Result<Rule> {
    let fields = field.fields().map_err(|_| not_a_mechanic(key))?.with_common(COMMON);
    let kinds = AnyMechanic::kinds();
    let Some(kind) = fields.get("kind") else { return Err(no_kind(key, &fields)) };
    let kind = kind.word(&kinds)?;
    context.name = key.text.into();
    let mechanic =
        AnyMechanic::read(kind, &fields, context).map_err(|error| fields.blame(error))?;
    let read = |field: Field| {
        let entries = match &mechanic {
            AnyMechanic::Table(table) => table.family().iter().map(|own| own.0.entries.len()).sum(),
            _ => 0,
        };
        let facts = context.facts.iter().count().saturating_mul(field.one_or_more().count());
        context.reuse(facts.saturating_add(entries)).map_err(|error| field.blame(error))?;
        promise::read(field, kind, &mechanic.outcomes(), &context.facts)
    };
    Ok(Rule {
        promises: fields.get("promise").map(read).transpose()?.unwrap_or_default(),
        name: key.text.into(),
        tag: super::tag(key.text),
        kind,
        fingerprint: super::fingerprint::of(fields.table),
        was: fields.old_names()?,
        place: key.span.start,
        mechanic,
    })
}

fn not_a_mechanic(key: &Key) -> Error {
    if key.text == "sheets" {
        return Error::new("these rules take in spreadsheets, which a game does not read")
            .with_help("`dryspell import` writes one file with everything in it")
            .at(key.span.clone());
    }
    let error = Error::unknown("top-level key", key.text, RESERVED).at(key.span.clone());
    match is_near_miss(&error) {
        true => error,
        false => error.with_help("a mechanic's keys go under its name in brackets, such as [crit]"),
    }
}

fn no_kind(key: &Key, fields: &Fields) -> Error {
    let misspelt = |what, key: Key, known: &[&str]| {
        Some(Error::unknown(what, key.text, known).at(key.span)).filter(is_near_miss)
    };
    (fields.iter().find_map(|(key, _)| misspelt("key", key, &["kind"])))
        .or_else(|| misspelt("table", key.clone(), &RESERVED))
        .unwrap_or_else(|| {
            Error::new(format!("{} has no `kind`", quote(key.text)))
                .with_help("add a line such as kind = \"prd\"")
                .at(key.span.clone())
        })
}

fn is_near_miss(error: &Error) -> bool {
    error.help().is_some_and(|help| help.starts_with("did you mean"))
}
