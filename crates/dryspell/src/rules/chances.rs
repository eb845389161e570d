//! The chances of one player's next roll, for a tooltip.

use alloc::{collections::BTreeMap, format, vec::Vec};
use core::any::Any;

use super::{AnyMechanic, AnyState, Named, Rules, Visitor};
use crate::{
    Error, Facts, Mechanic, Name, Result, TableState,
    draw::odometer::{Odometer, footprint},
    error::quote,
};

/// The draws that one tooltip may follow.
pub(crate) const FUEL: u64 = 4_000_000;

pub(crate) type Chances = BTreeMap<Name, f64>;

/// Adds the chance of one way that a roll can fall to each name that it gives.
pub(crate) fn add(chances: &mut Chances, outcome: &impl Named, chance: f64) {
    let mut names = Vec::new();
    outcome.each_name(|name, _| names.push(Name::from(name)));
    names.sort_unstable();
    names.dedup();
    names.into_iter().for_each(|name| *chances.entry(name).or_default() += chance);
}

/// Gives `each` every way that the next roll can fall, or `None` if there are too many.
pub fn each_next<M: Mechanic>(
    mechanic: &M,
    state: &M::State,
    facts: &Facts,
    mut each: impl FnMut(M::Outcome, f64),
) -> Option<()> {
    let roll = |draw: &mut Odometer| mechanic.step(&mut state.clone(), facts, draw);
    Odometer::new(FUEL).branches(1 + footprint(state) / 512, roll, |outcome, chance| {
        each(outcome, chance);
        Some(())
    })
}

struct Next<'a>(&'a dyn Any, &'a Facts);

impl<'a> Visitor<'a> for Next<'_> {
    type Output = Option<Chances>;

    fn visit<M: Mechanic<Outcome: Named> + 'static>(self, mechanic: &'a M) -> Self::Output {
        let mut chances = Chances::new();
        let each = |outcome, chance| add(&mut chances, &outcome, chance);
        each_next(mechanic, self.0.downcast_ref()?, self.1, each).map(|()| chances)
    }
}

impl Rules {
    /// A mechanic's state, given each one's own. A table's is that of its gates and chains.
    pub(crate) fn whole_state(&self, index: usize, own: impl Fn(usize) -> AnyState) -> AnyState {
        let AnyMechanic::Table(table) = &self.by_index()[index].mechanic else { return own(index) };
        let mut state = TableState::default();
        let chains =
            self.by_index().iter().filter(|rule| rule.kind() == "chain").map(|rule| &rule.name);
        for name in table.gates().map(|gate| &gate.name).chain(chains) {
            match self.index_of(name).map(&own) {
                Some(AnyState::YesNo(luck)) => _ = state.gates.insert(name.clone(), luck),
                Some(AnyState::Chain(chain)) => _ = state.chains.insert(name.clone(), chain),
                _ => {}
            }
        }
        AnyState::Table(state)
    }

    pub(crate) fn chances(
        &self,
        index: usize,
        state: AnyState,
        facts: &Facts,
    ) -> Result<Vec<(Name, f64)>> {
        let rule = &self.by_index()[index];
        let chances = match (&rule.mechanic, state) {
            (AnyMechanic::Dice(_) | AnyMechanic::Chain(_), _) => return Err(rule.wrong_kind()),
            (AnyMechanic::Table(table), AnyState::Table(state)) => table.chances(state, facts),
            (_, state) => rule.visit(Next(&*state.into_any(), facts)),
        };
        let chances = chances.ok_or_else(|| {
            Error::new(format!("a roll of {} can fall in too many ways", quote(rule.name())))
                .with_help("`dryspell-odds` reaches further")
        })?;
        let chance = |name: &Name| chances.get(name).map_or(0.0, |chance| chance.min(1.0));
        Ok(rule.outcomes().iter().map(|name| (name.clone(), chance(name))).collect())
    }
}
