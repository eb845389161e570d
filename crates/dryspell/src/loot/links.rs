//! The state that tables share by name: gates and chains.

use alloc::collections::BTreeMap;

use crate::{Chain, ChainState, Dice, Draw, Facts, Luck, Mechanic, Name, YesNo, facts::Known};

/// A yes/no mechanic behind a drop. Entries whose gates have one name share their state.
#[derive(Clone, Debug)]
pub struct Gate {
    pub(crate) name: Name,
    pub(crate) mechanic: YesNo,
}

impl Gate {
    /// A gate of this name.
    pub fn new(name: &str, mechanic: YesNo) -> Self {
        Self { name: name.into(), mechanic }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What it rolls.
    pub fn mechanic(&self) -> &YesNo {
        &self.mechanic
    }
}

/// One player's state in the gates and chains that a [`Table`](crate::Table) can reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TableState {
    pub(crate) gates: BTreeMap<Name, Luck>,
    pub(crate) chains: BTreeMap<Name, ChainState>,
}

/// Whoever holds that state during a roll: a [`TableState`], or a game.
pub(crate) trait Keeper {
    fn advance(&mut self, gate: &Gate, draw: &mut impl Draw) -> bool;
    fn kill(&mut self, chain: &Chain, enemy: &Name);
    fn kills(&self, chain: &Chain) -> u32;

    /// How many of an item drop.
    fn quantity(count: &Dice, draw: &mut impl Draw) -> u64 {
        count.roll(draw) as u64
    }
}

impl Keeper for TableState {
    fn advance(&mut self, gate: &Gate, draw: &mut impl Draw) -> bool {
        gate.mechanic.step(self.gates.entry(gate.name.clone()).or_default(), Facts::NONE, draw)
    }

    fn kill(&mut self, chain: &Chain, enemy: &Name) {
        self.chains.entry(chain.name.clone()).or_default().kill(enemy);
    }

    fn kills(&self, chain: &Chain) -> u32 {
        self.chains.get(&chain.name).map_or(0, |state| state.kills)
    }
}

impl<K: Keeper> Known for (&Facts, &K) {
    fn facts(&self) -> &Facts {
        self.0
    }

    fn kills(&self, chain: &Chain) -> u32 {
        self.1.kills(chain)
    }
}
