//! Answers, for people and for programs.

pub(crate) mod beside;
mod chart;
mod dice;
pub(crate) mod odds;
pub(crate) mod rolls;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{Table, presets};
use dryspell::Rule;
pub(crate) use dryspell_odds::tools::words::{self, inert};
use serde_json::{Map, Value, json};

use crate::{
    failure::{Failure, Result},
    subject::Loaded,
};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARY: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Where answers go, and in which form.
pub(crate) struct Output<'a> {
    to: &'a mut dyn Write,
    json: bool,
}

/// What a command says about one mechanic.
pub(crate) enum Answer {
    Text(String),
    Json(Value),
}

impl<'a> Output<'a> {
    pub(crate) fn new(to: &'a mut dyn Write, json: bool) -> Self {
        Self { to, json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    pub(crate) fn answer(
        &mut self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result {
        if self.json { self.json(&json()) } else { self.text(&text()) }
    }

    /// An answer that can fail the command, even if nobody reads it to the end.
    pub(crate) fn verdict(
        &mut self,
        passed: bool,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result {
        let written = self.answer(json, text);
        if passed { written } else { Err(Failure::Unmet) }
    }

    pub(crate) fn text(&mut self, text: &str) -> Result {
        Ok(self.to.write_all(text.as_bytes())?)
    }

    /// Writes the answer for each mechanic of a subject, text as soon as it comes.
    pub(crate) fn each<'r>(
        &mut self,
        loaded: &Loaded,
        answers: impl IntoIterator<Item = Result<(&'r Rule, Answer)>>,
    ) -> Result {
        let mut all = Map::new();
        for (place, answer) in answers.into_iter().enumerate() {
            let (rule, answer) = answer?;
            match answer {
                Answer::Json(json) if loaded.is_whole_file() => {
                    all.insert(rule.name().into(), json);
                }
                Answer::Json(json) => self.json(&json)?,
                Answer::Text(text) => {
                    write!(self.to, "{}{text}", if place == 0 { "" } else { "\n" })?;
                    self.to.flush()?;
                }
            }
        }
        if all.is_empty() { Ok(()) } else { self.json(&json!({ "mechanics": all })) }
    }

    pub(crate) fn json(&mut self, json: &Value) -> Result {
        serde_json::to_writer_pretty(&mut self.to, json).map_err(io::Error::from)?;
        Ok(writeln!(self.to)?)
    }
}

/// Tells the user something beside the answer.
pub(crate) fn note(text: &str) {
    _ = writeln!(io::stderr(), "note: {}", inert(text));
}

/// The first line about a mechanic.
pub(crate) fn heading(rule: &Rule, remark: &str) -> String {
    let name = match rule.name() == rule.kind() {
        true => String::new(),
        false => format!("{}: ", inert(rule.name())),
    };
    format!("{BOLD}{name}{}{BOLD:#}   {DIM}{remark}{DIM:#}\n", inert(&rule.to_string()))
}

fn method(exact: bool) -> &'static str {
    if exact { "exact" } else { "estimated, with 99% intervals" }
}

/// Lines the cells up in columns.
pub(crate) fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 3)));
    table.trim_fmt() + "\n"
}
