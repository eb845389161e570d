//! The analyser behind one call with JSON, for Python, JavaScript and the playground. This crate is
//! no API of its own.

mod commands;
mod options;
mod playground;

use dryspell::{Error, Result, Rules};
use dryspell_sheets::Source;

use crate::options::Options;

/// Answers a call, such as `odds`, in JSON. `log` holds the file that an audit names.
///
/// # Errors
/// As the command of that name does.
pub fn ask(rules: &Rules, call: &str, options: &str, log: &[u8]) -> Result<String> {
    let options = Options::new(options)?;
    let answer = match call {
        "odds" => commands::odds(rules, options),
        "simulate" => commands::simulate(rules, options),
        "tune" => commands::tune(rules, options),
        "check" => commands::check(rules, options),
        "audit" => commands::audit(rules, options, log),
        "report" => commands::report(rules, options),
        "disclosure" => commands::disclosure(rules, options),
        "outline" => playground::outline(rules, options),
        "section" => playground::section(rules, options),
        "feel" => playground::feel(rules, options),
        _ => Err(Error::new("there is no such call")),
    };
    Ok(answer?.to_string())
}

/// The text of one rules file, from a spreadsheet or from a rules file with the sheets that it
/// takes in, and notes of what was passed over. `open` gives the bytes of `file` and of each of those.
///
/// # Errors
/// At the first mistake, with its line or its cell.
pub fn import(
    file: &str,
    options: &str,
    mut open: impl FnMut(&str) -> Result<Vec<u8>>,
) -> Result<(String, Vec<String>)> {
    let mut options = Options::new(options)?;
    let pairs = [options.pairs("headers")?, options.pairs("facts")?];
    let is_draft = options.take("draft")? == Some(true);
    options.finish()?;
    let source = Source::read(file, &open(file)?, &pairs[0], &pairs[1], open)?;
    if !is_draft {
        source.rules()?;
    }
    Ok((source.to_text(), source.notes().into()))
}

/// A place in a text as JavaScript counts it, in UTF-16.
pub fn units(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].encode_utf16().count()
}
