//! Finds the names that a slip of the hand could have turned into another, without trying every pair.

use hashbrown::HashMap;

/// Two names are alike if leaving at most one letter out of each makes them the same.
pub(super) struct Likeness<'a>(HashMap<String, Vec<&'a str>>);

/// A slip in a longer name than this is not looked for.
const LONGEST: usize = 80;

/// The name without its case, spaces and marks, and that with each letter left out. Digits stay,
/// since `gem 1` is not a slip for `gem 2`.
fn forms(name: &str) -> Vec<String> {
    let plain: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let is_telling = (4..=LONGEST).contains(&plain.chars().filter(|c| c.is_alphabetic()).count());
    let letters = plain.char_indices().filter(|&(_, c)| is_telling && c.is_alphabetic());
    let shorter = letters.map(|(at, c)| [&plain[..at], &plain[at + c.len_utf8()..]].concat());
    std::iter::once(plain.clone()).chain(shorter).filter(|form| !form.is_empty()).collect()
}

impl<'a> Likeness<'a> {
    pub(super) fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut all: HashMap<String, Vec<&str>> = HashMap::new();
        names.for_each(|name| {
            forms(name).into_iter().for_each(|form| all.entry(form).or_default().push(name))
        });
        Self(all)
    }

    pub(super) fn alike(&self, name: &str) -> impl Iterator<Item = &'a str> {
        forms(name).into_iter().filter_map(|form| self.0.get(&form)).flatten().copied()
    }
}
