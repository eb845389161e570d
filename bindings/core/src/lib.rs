//! What every binding shares: one object for a game or a roster, and one shape for every answer.
//!
//! A binding then only moves text and numbers across its boundary. This crate is no API of its own.

mod answer;
mod by_name;
mod play;

pub use answer::{Answer, Entry, Row};
use dryspell::{Result, Rules};
pub use play::{Play, Shuffle, Value};
use toml_writer::{ToTomlKey, ToTomlValue};

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Rules with one mechanic. `keys` are more lines of a rules file, such as `pity.hard = 40`.
///
/// # Errors
/// As for a rules file.
pub fn mechanic(name: &str, kind: &str, chance: Option<&str>, keys: &str) -> Result<Rules> {
    Rules::parse(&mechanic_text(name, kind, chance, keys))
}

/// Their text.
pub fn mechanic_text(name: &str, kind: &str, chance: Option<&str>, keys: &str) -> String {
    let chance =
        chance.map_or(String::new(), |chance| format!("chance = {}\n", chance.to_toml_value()));
    format!("[{}]\n{keys}\nkind = {}\n{chance}", name.to_toml_key(), kind.to_toml_value())
}
