//! The insides of mechanics, for `dryspell-odds` alone. It depends on one exact version of this
//! crate, so nothing here is promised to last.

#![allow(missing_docs)]

use alloc::{sync::Arc, vec::Vec};

use crate::{
    Chance, Dice, Draw, Entry, Facts, Gate, Mechanic, Name, Table, TableState, loot::Keeper,
};
pub use crate::{
    dice::{
        pool::Pool,
        sum::{Operator, Sum},
    },
    draw::odometer::{Odometer, footprint},
    hit::pity::{PityView, view as pity},
    loot::{
        entry::Gives,
        view::{BannerView, TierView, banner},
    },
};

#[cfg(feature = "rules")]
pub use crate::rules::{
    chances::each_next,
    figure::Figure,
    promise::{Claim, Promise},
};

#[cfg(feature = "rules")]
pub fn text(rules: &crate::Rules) -> &str {
    rules.text()
}

#[cfg(feature = "rules")]
pub fn promises(rule: &crate::Rule) -> &[Promise] {
    &rule.promises
}

#[cfg(feature = "rules")]
pub fn old_names(rule: &crate::Rule) -> &[Name] {
    &rule.was
}

/// Where a player stands after so many misses, in a kind that remembers nothing else.
pub fn after_misses(mechanic: &crate::YesNo, misses: u64) -> crate::Progress {
    mechanic.progress(&crate::Luck::after_misses(misses))
}

/// The same, for only the next chance.
pub fn chance_after(mechanic: &crate::YesNo, misses: u64) -> (u64, u64) {
    mechanic.ratio(crate::Luck::after_misses(misses)).pair()
}

/// Whether a cell of a sheet or a log says that there is no drop.
pub fn is_no_drop(cell: &str) -> bool {
    let words = ["nothing", "none", "no drop", "nodrop", "-", "\u{2013}", "\u{2014}"];
    words.contains(&cell.to_lowercase().trim_matches(['(', ')']))
}

pub fn sum(dice: &Dice) -> &Sum {
    &dice.sum
}

pub struct TableView<'a, T> {
    pub table: &'a Table<T>,
    /// Equal for clones of one table.
    pub id: usize,
    /// The weighted ones come first.
    pub entries: &'a [Entry<T>],
    pub weighted: usize,
    pub rolls: u32,
    pub unique: bool,
    pub most_drops: u64,
    /// Whether a gate or a chain can be reached.
    pub linked: bool,
    pub chain: Option<&'a Name>,
}

pub fn table<T>(table: &Table<T>) -> TableView<'_, T> {
    let (lines, options) = (&table.0, &table.0.options);
    TableView {
        table,
        id: Arc::as_ptr(lines).addr(),
        entries: &lines.entries,
        weighted: lines.weighted,
        rolls: options.rolls,
        unique: options.unique,
        most_drops: lines.most_drops,
        linked: lines.linked,
        chain: options.kill.as_ref().map(|(chain, _)| &chain.name),
    }
}

impl<'a, T> TableView<'a, T> {
    pub fn family(&self) -> impl Iterator<Item = Self> + use<'a, T> {
        self.table.family().into_iter().map(table)
    }

    pub fn tickets(&self, facts: &Facts, state: &TableState) -> Vec<u64> {
        self.table.tickets(&(facts, state), |_| false).collect()
    }

    pub fn kill(&self, state: &mut TableState) {
        self.table.0.options.kill.iter().for_each(|(chain, enemy)| state.kill(chain, enemy));
    }
}

pub struct EntryView<'a, T> {
    entry: &'a Entry<T>,
    pub gives: &'a Gives<T>,
    pub count: Option<&'a Dice>,
    pub gate: Option<&'a Gate>,
    /// Equal for entries that give the same thing.
    pub prize: (Option<&'a T>, Option<&'a str>),
}

pub fn entry<T>(entry: &Entry<T>) -> EntryView<'_, T> {
    let (gives, count) = (&entry.gives, entry.count.as_ref());
    EntryView { entry, gives, count, gate: entry.own_gate(), prize: entry.prize() }
}

impl<T> EntryView<'_, T> {
    pub fn is_open(&self, facts: &Facts, state: &TableState) -> bool {
        self.entry.is_open(&(facts, state))
    }

    pub fn chance(&self, facts: &Facts, state: &TableState) -> Chance {
        self.entry.chance_given(&(facts, state))
    }

    /// Whether its weight or chance is zero, whatever the facts.
    pub fn is_zero(&self) -> bool {
        self.entry.varying().is_some_and(crate::Varying::is_zero)
    }

    pub fn chains(&self) -> Vec<Name> {
        let mut chains = Vec::new();
        self.entry.each_chain(|chain| chains.push(chain.name.clone()));
        chains
    }
}

/// Rolls a gate, and forgets what cannot change its later rolls.
pub fn advance(gate: &Gate, state: &mut TableState, draw: &mut impl Draw) -> bool {
    let hit = state.advance(gate, draw);
    state.gates.entry(gate.name.clone()).and_modify(|luck| gate.mechanic.simplify(luck));
    hit
}

/// The state of only these gates and chains: as they are in `from`, or else at their start.
pub fn start(
    gates: &[&Gate],
    chains: &[Name],
    from: Option<&TableState>,
    draw: &mut impl Draw,
) -> TableState {
    let mut state = TableState::default();
    for gate in gates {
        let known = from.and_then(|from| from.gates.get(&gate.name)).copied();
        let mut luck = known.unwrap_or_else(|| gate.mechanic.start(draw));
        gate.mechanic.simplify(&mut luck);
        state.gates.insert(gate.name.clone(), luck);
    }
    let known = |name| from.and_then(|from| from.chains.get(name)).cloned().unwrap_or_default();
    state.chains.extend(chains.iter().map(|name| (name.clone(), known(name))));
    state
}

pub fn luck(gate: &Gate, state: &TableState) -> Option<crate::Luck> {
    state.gates.get(&gate.name).copied()
}
