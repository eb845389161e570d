//! The chance that a table's next roll drops each item.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec::Vec,
};

use super::{Entry, Gate, Keeper, Table, TableState, entry::Gives};
use crate::{
    Chain, Dice, Draw, Facts, Name,
    draw::odometer::{Odometer, footprint},
    rules::chances::{Chances, FUEL, add},
};

impl Table<Name> {
    /// `None` if its parts depend on each other, and can fall in too many ways.
    pub(crate) fn chances(&self, state: TableState, facts: &Facts) -> Option<Chances> {
        let mut killed = state.clone();
        self.0.options.kill.iter().for_each(|(chain, enemy)| killed.kill(chain, enemy));
        let mut parts = Parts {
            state: killed,
            facts,
            known: BTreeMap::new(),
            gates: BTreeSet::new(),
            counts: Odometer::new(FUEL),
            fuel: FUEL,
        };
        parts.table(self, true).or_else(|| self.enumerated(state, facts))
    }

    fn enumerated(&self, state: TableState, facts: &Facts) -> Option<Chances> {
        let roll = |draw: &mut Odometer| {
            let mut drops = Vec::new();
            self.visit(&mut AnyCount(state.clone()), facts, draw, &mut drops);
            drops
        };
        let mut chances = Chances::new();
        let each = |drops, chance| {
            add(&mut chances, &drops, chance);
            Some(())
        };
        // Steps that draw nothing take time too.
        let toll = 8 + self.0.steps / 16 + footprint(&state) / 512;
        Odometer::new(FUEL).branches(toll, roll, each).map(|()| chances)
    }
}

/// Does not roll a quantity that cannot be zero, since only whether an item drops matters.
struct AnyCount(TableState);

impl Keeper for AnyCount {
    fn advance(&mut self, gate: &Gate, draw: &mut impl Draw) -> bool {
        self.0.advance(gate, draw)
    }

    fn kill(&mut self, chain: &Chain, enemy: &Name) {
        self.0.kill(chain, enemy);
    }

    fn kills(&self, chain: &Chain) -> u32 {
        self.0.kills(chain)
    }

    fn quantity(count: &Dice, draw: &mut impl Draw) -> u64 {
        if count.range.0 > 0 { 1 } else { count.roll(draw) as u64 }
    }
}

/// Combines the entries' chances. It gives `None` on finding that they are not independent.
struct Parts<'a> {
    state: TableState,
    facts: &'a Facts,
    /// The nested tables that visit no gate, by address.
    known: BTreeMap<usize, Chances>,
    /// The gates that have been visited.
    gates: BTreeSet<Name>,
    /// One for all the counts, so that they share its budget.
    counts: Odometer,
    /// How many more chances may be passed up from nested tables.
    fuel: u64,
}

/// The chance of at least one of two independent things.
fn either(a: f64, b: f64) -> f64 {
    a + b * (1.0 - a)
}

fn any_of(chance: f64, times: u64) -> f64 {
    match times {
        0 => 0.0,
        _ => either(any_of(either(chance, chance), times / 2), chance * (times % 2) as f64),
    }
}

impl Parts<'_> {
    fn table(&mut self, table: &Table<Name>, is_top: bool) -> Option<Chances> {
        let (lines, address) = (&table.0, Arc::as_ptr(&table.0).addr());
        if let Some(known) = self.known.get(&address) {
            return Some(known.clone());
        }
        let (rolls, mut chances) = (lines.options.rolls.into(), Chances::new());
        let picks_differ = lines.options.unique && rolls > 1;
        (!picks_differ && (is_top || lines.options.kill.is_none())).then_some(())?;
        let tickets: Vec<u64> = table.tickets(&(self.facts, &self.state), |_| false).collect();
        let (total, gates) = (tickets.iter().sum::<u64>() as f64, self.gates.len());
        for (entry, &own) in lines.entries.iter().zip(&tickets).filter(|&(_, &own)| own > 0) {
            for (item, chance) in self.gives(entry)? {
                *chances.entry(item).or_default() += chance * own as f64 / total;
            }
        }
        (rolls <= 1 || self.gates.len() == gates).then_some(())?;
        chances.values_mut().for_each(|chance| *chance = any_of(*chance, rolls));
        for entry in &lines.entries[lines.weighted..] {
            let known = (self.facts, &self.state);
            let passes = match entry.own_gate() {
                _ if !entry.is_open(&known) => continue,
                Some(gate) if self.gates.contains(&gate.name) => return None,
                Some(gate) => {
                    self.gates.insert(gate.name.clone());
                    gate.mechanic.progress(self.state.gates.get(&gate.name)?).next_chance()
                }
                None => entry.chance_given(&known),
            };
            for (item, chance) in self.gives(entry)? {
                let sum = chances.entry(item).or_default();
                *sum = either(*sum, passes.to_f64() * chance);
            }
        }
        self.known.extend((self.gates.len() == gates).then(|| (address, chances.clone())));
        Some(chances)
    }

    /// The chance of each item, once the entry has won.
    fn gives(&mut self, entry: &Entry<Name>) -> Option<Chances> {
        let gates = self.gates.len();
        let mut chances = match (&entry.gives, &entry.count) {
            (Gives::Nothing, _) => return Some(Chances::new()),
            (Gives::Item(item), Some(count)) if count.range.0 > 0 => {
                return Some([(item.clone(), 1.0)].into());
            }
            (Gives::Item(item), _) => [(item.clone(), 1.0)].into(),
            (Gives::Table(nested), _) => self.table(nested, false)?,
        };
        self.fuel = self.fuel.checked_sub(chances.len() as u64)?;
        let Some(count) = &entry.count else { return Some(chances) };
        (count.range.1 <= 1 || self.gates.len() == gates).then_some(())?;
        let mut counts = BTreeMap::new();
        let note = |times: i64, share| {
            *counts.entry(times as u64).or_insert(0.0) += share;
            Some(())
        };
        self.counts.branches(1 + count.steps() / 16, |draw| count.roll(draw), note)?;
        self.fuel = self.fuel.checked_sub(chances.len() as u64 * counts.len() as u64)?;
        for chance in chances.values_mut() {
            *chance = counts.iter().map(|(&times, share)| share * any_of(*chance, times)).sum();
        }
        Some(chances)
    }
}
