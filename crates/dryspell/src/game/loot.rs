//! Tables and banners in a game, where they share state with other mechanics.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

use super::{Game, Slot};
use crate::{
    Banner, BannerState, Chain, Counter, Draw, Error, Facts, Gate, Lookup, Loot, Mechanic, Name,
    Outcome, Pull, Result, Rules, Table,
    loot::Keeper,
    rules::{AnyMechanic, AnyState},
};

/// Every slot but that of the table being rolled.
struct Others<'a> {
    rules: &'a Rules,
    before: &'a mut [Slot],
    after: &'a mut [Slot],
}

impl Others<'_> {
    fn slot(&mut self, name: &str) -> Option<&mut Slot> {
        let index = self.rules.index_of(name)?;
        match index.checked_sub(self.before.len() + 1) {
            Some(index) => self.after.get_mut(index),
            None => self.before.get_mut(index),
        }
    }
}

/// The rules were refused unless every gate and chain is there, so none of these can miss.
impl Keeper for Others<'_> {
    fn advance(&mut self, gate: &Gate, _: &mut impl Draw) -> bool {
        let Some(Slot { state: AnyState::YesNo(luck), stream }) = self.slot(&gate.name) else {
            return false;
        };
        gate.mechanic.step(luck, Facts::NONE, stream)
    }

    fn kill(&mut self, chain: &Chain, enemy: &Name) {
        if let Some(Slot { state: AnyState::Chain(state), .. }) = self.slot(&chain.name) {
            state.kill(enemy);
        }
    }

    fn kills(&self, chain: &Chain) -> u32 {
        let slot = self.rules.index_of(&chain.name).and_then(|index| {
            match index.checked_sub(self.before.len() + 1) {
                Some(index) => self.after.get(index),
                None => self.before.get(index),
            }
        });
        if let Some(Slot { state: AnyState::Chain(state), .. }) = slot { state.kills } else { 0 }
    }
}

impl Game {
    /// Rolls a table. Its drops replace what `drops` held, and it allocates only if that must grow.
    ///
    /// # Errors
    /// If the rules have no table of that name.
    pub fn roll_into(
        &mut self,
        name: impl Lookup,
        facts: &Facts,
        drops: &mut Vec<Loot<Name>>,
    ) -> Result<()> {
        let index = name.index(&self.rules)?;
        let table: &Table<Name> = self.rules.by_index()[index].mechanic()?;
        let (before, rest) = self.slots.split_at_mut(index);
        let (own, after) = rest.split_at_mut(1);
        drops.clear();
        table.visit(
            &mut Others { rules: &self.rules, before, after },
            facts,
            &mut own[0].stream,
            drops,
        );
        Ok(())
    }

    /// One single pull on a banner.
    ///
    /// # Errors
    /// If the rules have no banner of that name.
    pub fn pull(&mut self, name: impl Lookup) -> Result<Pull<Name>> {
        self.on_banner(name, |banner, state, stream| banner.pull(state, stream))
    }

    /// A whole multi-pull on a banner. See [`Banner::multi_pull`].
    ///
    /// # Errors
    /// As for [`Self::pull`]. Nothing is pulled then.
    pub fn multi_pull(&mut self, name: impl Lookup) -> Result<Vec<Pull<Name>>> {
        self.on_banner(name, |banner, state, stream| banner.multi_pull(state, stream))
    }

    /// Where the player stands in each tier of a banner.
    ///
    /// # Errors
    /// As for [`Self::pull`].
    pub fn counters(&self, name: impl Lookup) -> Result<Vec<Counter>> {
        let (banner, state) = self.view::<Banner<Name>>(name)?;
        Ok(banner.counters(state))
    }

    /// Notes that the player owns an item, on every banner. Call it after a pull too, if several
    /// banners give the item without duplicates.
    ///
    /// # Errors
    /// If no banner has the item.
    pub fn own(&mut self, item: &str) -> Result<()> {
        for (index, banner) in self.rules.banners_with(item)? {
            if let Some(state) = self.slots[index].state.typed_mut() {
                banner.own(state, item);
            }
        }
        Ok(())
    }

    /// Sets where the player stands. A yes/no mechanic that only counts has the counter `misses`, a
    /// table has one for each such gate, and a banner those of [`Banner::set_counter`].
    ///
    /// # Errors
    /// If there is no such mechanic or counter.
    pub fn set_counter(&mut self, name: impl Lookup, counter: &str, value: u32) -> Result<()> {
        let index = name.index(&self.rules)?;
        let mechanic = &self.rules.by_index()[index].mechanic;
        if let AnyMechanic::Table(table) = mechanic {
            if !table.gates().any(|gate| gate.name == counter) {
                return Err(Error::unknown("gate", counter, table.gates().map(Gate::name)));
            }
            return self.set_counter(counter, "misses", value);
        }
        mechanic.set_counter(&mut self.slots[index].state, counter, value)?;
        self.share_counters(index);
        Ok(())
    }

    /// A copy of a mechanic's typed state, for a question that starts from where the player is.
    ///
    /// # Errors
    /// If the rules have no such mechanic.
    #[doc(hidden)]
    pub fn state(&self, name: impl Lookup) -> Result<Box<dyn Any + Send + Sync>> {
        let index = name.index(&self.rules)?;
        Ok(self.whole_state(index).into_any())
    }

    pub(super) fn whole_state(&self, index: usize) -> AnyState {
        self.rules.whole_state(index, |index| self.slots[index].state.clone())
    }

    /// Rolls a mechanic whose state is not all in its own slot.
    #[inline(never)]
    pub(super) fn roll_linked(&mut self, index: usize, facts: &Facts) -> Result<Outcome> {
        let rule = &self.rules.by_index()[index];
        if let AnyMechanic::Table(_) = rule.mechanic {
            let mut drops = Vec::new();
            return self
                .roll_into(self.rules.handle_at(index), facts, &mut drops)
                .map(|()| drops.into());
        }
        let outcome = self.slots[index].roll(rule, facts);
        self.share_counters(index);
        outcome
    }

    fn on_banner<R>(
        &mut self,
        name: impl Lookup,
        pull: impl FnOnce(&Banner<Name>, &mut BannerState, &mut crate::generator::AnyStream) -> R,
    ) -> Result<R> {
        let index = name.index(&self.rules)?;
        let (banner, state, stream) = self.parts::<Banner<Name>>(self.rules.handle_at(index))?;
        let result = pull(banner, state, stream);
        self.share_counters(index);
        Ok(result)
    }

    /// Passes a banner's counters on to those that share them.
    pub(super) fn share_counters(&mut self, from: usize) {
        for &to in self.rules.sharing(from) {
            if let Ok([from, to]) = self.slots.get_disjoint_mut([from, to])
                && let (AnyState::Banner(from), AnyState::Banner(to)) = (&from.state, &mut to.state)
            {
                to.share_counters(from);
            }
        }
    }
}
