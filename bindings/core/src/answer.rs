//! The answer to any call, as a list of entries that is reused from call to call.

use std::{
    fmt::{Display, Write},
    ops::Range,
};

use dryspell::{Counter, Loot, Name, Outcome, Prize, Progress};

/// An outcome, a drop, a die, a chance, a counter or a note. What does not apply is zero or empty.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entry {
    name: Range<usize>,
    tier: Range<usize>,
    /// A drop's quantity, a total of dice, or a die's value. Otherwise 1 for anything rolled.
    pub count: f64,
    /// Which roll or pull of the call gave it, from 0.
    pub roll: u32,
    /// The chance of the next roll.
    pub chance: f64,
    /// The rolls since it last came.
    pub misses: u64,
    /// A tier's prizes in a row that were not featured.
    pub losses: u32,
    /// The most rolls that the next hit can take, or 0 if there is no guarantee.
    pub rolls_left: u64,
    /// Whether a prize is featured.
    pub featured: bool,
    /// Whether the pull also earned a spark.
    pub sparked: bool,
    /// Whether a guarantee fired.
    pub guaranteed: bool,
    /// Whether a die was dropped.
    pub dropped: bool,
}

/// An entry's name and tier, and then its other fields in order.
pub type Row<'a> = (&'a str, &'a str, i64, u32, f64, u64, u32, u64, bool, bool, bool, bool);

/// The entries of the last call.
#[derive(Debug)]
pub struct Answer {
    entries: Vec<Entry>,
    /// The names one after another, each with a zero byte after it for C. The first is empty.
    text: String,
}

impl Default for Answer {
    /// It has room for any ordinary roll, so that none allocates.
    fn default() -> Self {
        let mut answer =
            Self { entries: Vec::with_capacity(64), text: String::with_capacity(4096) };
        answer.clear();
        answer
    }
}

impl Answer {
    /// The entries, in order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// An entry's name and tier. A zero byte follows each in memory.
    pub fn names(&self, entry: &Entry) -> [&str; 2] {
        [&entry.name, &entry.tier].map(|range| &self.text[range.clone()])
    }

    /// The entries as tuples.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.entries.iter().map(|entry| {
            let &Entry { count, roll, chance, misses, losses, rolls_left, .. } = entry;
            let &Entry { featured, sparked, guaranteed, dropped, .. } = entry;
            let ([name, tier], count) = (self.names(entry), count as i64);
            (
                name, tier, count, roll, chance, misses, losses, rolls_left, featured, sparked,
                guaranteed, dropped,
            )
        })
    }

    pub(crate) fn clear(&mut self) -> &mut Self {
        self.entries.clear();
        self.text.clear();
        self.text.push('\0');
        self
    }

    fn keep(&mut self, text: impl Display) -> Range<usize> {
        let start = self.text.len();
        _ = write!(self.text, "{text}\0");
        start..self.text.len() - 1
    }

    pub(crate) fn add(&mut self, name: impl Display, count: f64) -> &mut Entry {
        let (name, place) = (self.keep(name), self.entries.len());
        self.entries.push(Entry { name, count, ..Entry::default() });
        &mut self.entries[place]
    }

    pub(crate) fn add_all(&mut self, names: impl IntoIterator<Item: Display>) {
        names.into_iter().for_each(|name| _ = self.add(name, 1.0));
    }

    pub(crate) fn add_drops(&mut self, drops: &[Loot<Name>], roll: u32) {
        drops.iter().for_each(|drop| self.add(drop.item(), drop.count() as f64).roll = roll);
    }

    pub(crate) fn add_prize(&mut self, prize: &Prize<Name>, roll: u32) -> &mut Entry {
        let tier = self.keep(prize.tier());
        let entry = self.add(prize, 1.0);
        (entry.tier, entry.roll) = (tier, roll);
        (entry.featured, entry.sparked) = (prize.is_featured(), prize.sparked());
        entry
    }

    pub(crate) fn add_outcome(&mut self, outcome: &Outcome, roll: u32) {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Total(total) => self.add("", *total as f64).roll = roll,
            Outcome::Drops(drops) => self.add_drops(drops, roll),
            Outcome::Prize(prize) => _ = self.add_prize(prize, roll),
            named => self.add(named, 1.0).roll = roll,
        }
    }

    pub(crate) fn add_progress(&mut self, progress: Progress) {
        let entry = self.add("hit", 0.0);
        (entry.misses, entry.rolls_left) = (progress.misses(), progress.rolls_left().unwrap_or(0));
        entry.chance = progress.next_chance().to_f64();
    }

    pub(crate) fn add_counter(&mut self, counter: &Counter) {
        let entry = self.add(counter.tier(), 0.0);
        (entry.misses, entry.losses) = (counter.misses(), counter.losses());
        (entry.chance, entry.tier) = (counter.next_chance().to_f64(), entry.name.clone());
    }
}
