//! A table's gates and chains, for one player of a roster.

use super::Roster;
use crate::{Chain, Draw, Gate, Lookup, Name, Result, loot::Keeper, rules::AnyState};

pub(super) struct Visit<'a> {
    pub(super) roster: &'a mut Roster,
    pub(super) player: u64,
    /// A roll cannot stop part way, so an error waits here.
    pub(super) done: Result<()>,
}

fn index(name: impl Lookup, roster: &Roster) -> Result<usize> {
    name.index(&roster.rules)
}

impl Keeper for Visit<'_> {
    fn advance(&mut self, gate: &Gate, _: &mut impl Draw) -> bool {
        self.roster.hit(self.player, &*gate.name).map_err(|error| self.done = Err(error))
            == Ok(true)
    }

    fn kill(&mut self, chain: &Chain, enemy: &Name) {
        let kill = |state: &mut AnyState| {
            if let AnyState::Chain(state) = state {
                state.kill(enemy);
            }
        };
        let done = index(&*chain.name, self.roster)
            .and_then(|at| self.roster.change(self.player, at, kill));
        self.done = self.done.clone().and(done);
    }

    fn kills(&self, chain: &Chain) -> u32 {
        self.roster.view(self.player, &*chain.name, |_: &Chain, state| state.kills).unwrap_or(0)
    }
}
