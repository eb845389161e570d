//! Fits what was saved to the rules as they are now.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::{AnyMechanic, AnyState, Rule, Rules};
use crate::{
    Banner, BannerState, ChainState, Change, Name, Table,
    save::{Memory, Record, Wide},
};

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

    fn recall(&self, memory: &Memory, enemies: &BTreeMap<&str, &Name>) -> AnyState {
        let mut state = self.stateless().unwrap_or_else(|| self.mechanic.recall(memory));
        if let AnyState::Chain(ChainState { enemy: Some(enemy), .. }) = &mut state
            && let Some(&renamed) = enemies.get(enemy.as_str())
        {
            *enemy = renamed.clone();
        }
        state
    }

    fn stateless(&self) -> Option<AnyState> {
        matches!(self.mechanic, AnyMechanic::Table(_)).then(|| AnyState::Table(Default::default()))
    }
}

impl Rules {
    pub(crate) fn restore(&self, saved: &BTreeMap<String, Record>) -> Restored {
        let (mut kept, mut slots, mut changes) = (saved.clone(), Vec::new(), Vec::new());
        let found: Vec<_> =
            self.by_index().iter().map(|rule| self.take_record(rule, &mut kept)).collect();
        let (counters, enemies) = (self.shared_counters(saved, &found), self.renamed_enemies());
        for (rule, found) in self.by_index().iter().zip(found) {
            let mut state = found.as_ref().map(|(_, record)| rule.recall(&record.state, &enemies));
            if let Some(shared) = rule.counter().and_then(|counter| counters.get(counter))
                && let AnyState::Banner(own) =
                    state.get_or_insert_with(|| rule.mechanic.recall(&Memory::default()))
            {
                own.share_counters(shared);
            }
            let name = || String::from(rule.name());
            match found.as_ref().zip(state.as_ref()) {
                None => changes.push(Change::Added { name: name() }),
                Some(((was, record), state)) => {
                    if was != rule.name() {
                        changes.push(Change::Renamed { name: name(), was: was.clone() });
                    } else if record.removed {
                        changes.push(Change::Returned { name: name() });
                    }
                    let edited = !record.rule.is_empty() && record.rule != rule.fingerprint();
                    if edited || rule.mechanic.remember(state) != record.state {
                        changes.push(Change::Edited { name: name() });
                    }
                }
            }
            slots.push((state, found.map(|(_, record)| record.stream)));
        }
        for (name, record) in &mut kept {
            // Once other banners have taken a counter over, this copy of it is out of date.
            record.counter.take_if(|counter| counters.contains_key(counter.as_str()));
            if !core::mem::replace(&mut record.removed, true) {
                changes.push(Change::Removed { name: name.clone() });
            }
        }
        Restored { slots, kept, changes }
    }

    /// A rule's own record or that of an old name, whichever was last in play, with that name.
    fn take_record(
        &self,
        rule: &Rule,
        records: &mut BTreeMap<String, Record>,
    ) -> Option<(String, Record)> {
        let names = [rule.name()].into_iter().chain(self.old_names(rule));
        let found = names.filter_map(|name| Some((name, records.get(name)?.removed)));
        let taken = records.remove_entry(found.min_by_key(|&(_, removed)| removed)?.0);
        records.remove(rule.name());
        taken
    }

    fn old_names<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = &'a str> {
        rule.was.iter().map(Name::as_str).filter(|old| self.index_of(old).is_none())
    }

    /// The new name of each enemy that is named after a table, and so was renamed with it.
    fn renamed_enemies(&self) -> BTreeMap<&str, &Name> {
        let is_enemy = |rule: &&Rule| {
            let kill =
                rule.mechanic.typed::<Table<Name>>().and_then(|own| own.0.options.kill.as_ref());
            kill.is_some_and(|(_, enemy)| *enemy == rule.name)
        };
        let tables = self.by_index().iter().rev().filter(is_enemy);
        tables.flat_map(|table| self.old_names(table).map(|old| (old, &table.name))).collect()
    }

    /// Each shared counter, from the banners that had it and those in play that join it.
    fn shared_counters(
        &self,
        saved: &BTreeMap<String, Record>,
        found: &[Option<(String, Record)>],
    ) -> BTreeMap<Name, BannerState> {
        let mut had: BTreeMap<&str, Vec<&Record>> = BTreeMap::new();
        for (counter, record) in saved.values().filter_map(|own| Some((own.counter.as_ref()?, own)))
        {
            had.entry(counter).or_default().push(record);
        }
        let joined = self.0.sharing.iter().filter_map(|(counter, members)| {
            let mut records = had.remove(counter.as_str()).unwrap_or_default();
            let own = members.iter().filter_map(|&member| Some(&found[member].as_ref()?.1));
            records.extend(own.filter(|record| !record.removed));
            let parts = records.iter().flat_map(|record| record.state.names()).collect();
            let banners: BTreeMap<_, _> = (members.iter())
                .filter_map(|&at| self.by_index()[at].mechanic.typed::<Banner<Name>>())
                .map(|banner| (banner.old_tiers(&parts), banner))
                .collect();
            let states = banners.values().flat_map(|banner| {
                records.iter().map(|record| banner.recall_counters(&record.state))
            });
            Some((counter.clone(), states.reduce(BannerState::join_counters)?))
        });
        joined.collect()
    }
}
