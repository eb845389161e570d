//! Fits what was saved to the rules as they are now.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

use super::{AnyMechanic, AnyState, Rule, Rules};
use crate::{
    error::quote,
    save::{Memory, Record, Remember, Wide},
};

/// Something that a load adapted, because the rules are not those of the save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are mechanics' names")]
pub enum Change {
    /// The save did not have this mechanic, so it starts anew.
    #[non_exhaustive]
    Added { name: String },
    /// The rules no longer have this mechanic. Its state is kept, in case it returns.
    #[non_exhaustive]
    Removed { name: String },
    /// A mechanic that was removed is back, with its state.
    #[non_exhaustive]
    Returned { name: String },
    /// A mechanic took the state of its old name.
    #[non_exhaustive]
    Renamed { name: String, was: String },
    /// The mechanic was edited, and has as much of its state as still fits.
    #[non_exhaustive]
    Edited { name: String },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added { name } => write!(f, "{} is new", quote(name)),
            Self::Removed { name } => write!(f, "{} is gone; its state is kept", quote(name)),
            Self::Returned { name } => write!(f, "{} is back, with its state", quote(name)),
            Self::Renamed { name, was } => {
                write!(f, "{} has the state of {}", quote(name), quote(was))
            }
            Self::Edited { name } => {
                write!(f, "{} was edited; what fits of its state carries over", quote(name))
            }
        }
    }
}

pub(crate) struct Restored {
    /// For each mechanic in order of name, its state and its stream, as far as they were saved.
    pub(crate) slots: Vec<(Option<AnyState>, Option<Vec<Wide>>)>,
    /// The records of the mechanics that are gone.
    pub(crate) kept: BTreeMap<String, Record>,
    pub(crate) changes: Vec<Change>,
}

impl Rule {
    pub(crate) fn record(&self, state: &AnyState, stream: Vec<Wide>) -> Record {
        let counter = self.counter().map(|counter| counter.as_str().into());
        Record { counter, stream, state: self.mechanic.remember(state), ..Record::default() }
    }

    /// A table's gates and chains have states of their own, so it needs none.
    pub(crate) fn start(&self, draw: &mut impl crate::Draw) -> AnyState {
        self.stateless().unwrap_or_else(|| self.mechanic.start(draw))
    }

    fn stateless(&self) -> Option<AnyState> {
        matches!(self.mechanic, AnyMechanic::Table(_)).then(|| AnyState::Table(Default::default()))
    }
}

impl Rules {
    pub(crate) fn restore(&self, saved: &BTreeMap<String, Record>) -> Restored {
        // A counter goes on from the banners that were last in play, even if they are gone now.
        let mut counters = BTreeMap::new();
        for removed in [true, false] {
            let records = saved.values().filter(|record| record.removed == removed);
            counters.extend(
                records.filter_map(|record| Some((record.counter.as_deref()?, &record.state))),
            );
        }
        let (mut kept, mut slots, mut changes) = (saved.clone(), Vec::new(), Vec::new());
        for rule in self.by_index() {
            let name = String::from(rule.name());
            let old =
                rule.was.iter().filter(|old| self.index_of(old).is_none()).map(|old| old.as_str());
            let found = [rule.name()]
                .into_iter()
                .chain(old)
                .filter_map(|key| Some((key, kept.get(key)?.removed)));
            let found = found
                .min_by_key(|&(_, removed)| removed)
                .and_then(|(key, _)| kept.remove_entry(key));
            let recall = |record: &Record| {
                rule.stateless().unwrap_or_else(|| rule.mechanic.recall(&record.state))
            };
            let mut state = found.as_ref().map(|(_, record)| recall(record));
            match found.as_ref().zip(state.as_ref()) {
                None => changes.push(Change::Added { name }),
                Some(((was, record), state)) => {
                    if *was != name {
                        kept.remove(&name);
                        changes.push(Change::Renamed { name: name.clone(), was: was.clone() });
                    } else if record.removed {
                        changes.push(Change::Returned { name: name.clone() });
                    }
                    let reworded =
                        !record.rule.is_empty() && record.rule != rule.mechanic.summary();
                    if reworded || rule.mechanic.remember(state) != record.state {
                        changes.push(Change::Edited { name });
                    }
                }
            }
            if let Some(shared) = rule.counter().and_then(|counter| counters.get(counter.as_str()))
                && let AnyMechanic::Banner(banner) = &rule.mechanic
                && let AnyState::Banner(own) =
                    state.get_or_insert_with(|| rule.mechanic.recall(&Memory::default()))
            {
                own.share_counters(&banner.recall(shared));
            }
            slots.push((state, found.map(|(_, record)| record.stream)));
        }
        for (name, record) in kept.iter_mut().filter(|(_, record)| !record.removed) {
            record.removed = true;
            changes.push(Change::Removed { name: name.clone() });
        }
        Restored { slots, kept, changes }
    }
}
