//! The luck of many players.

mod column;
mod keeper;

use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec,
    vec::Vec,
};

use self::{column::Column, keeper::Visit};
use crate::{
    Banner, Change, Counter, Draw, Facts, Generator, IntoChance, Lookup, Loot, Mechanic, Name,
    Outcome, Progress, Pull, Rules, Save, Seed, Stream, Table, YesNo,
    error::{Result, refuse},
    generator::AnyStream,
    rules::{AnyMechanic, AnyState},
    save::{Owner, Record, Wide, damaged},
    seed::{Key, Place},
};

/// A state for each player or entity in each mechanic, made on first use.
///
/// A roll depends only on the rules, the seed, the player and their own past, so players can be
/// spread over any number of rosters, threads and machines.
///
/// ```
/// use dryspell::{Roster, Rules};
///
/// let rules = Rules::parse("crit = { kind = 'prd', chance = '25%' }")?;
/// let (mut here, mut there) = (Roster::new(&rules, 42), Roster::new(&rules, 42));
/// here.hit(7, "crit")?;
/// there.load(7, &here.save(7))?;
/// assert_eq!(here.hit(7, "crit")?, there.hit(7, "crit")?);
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone)]
pub struct Roster {
    rules: Rules,
    seed: Seed,
    generator: Generator,
    /// The names of the scopes that it is within, with the epoch of each but the last.
    scope: String,
    epoch: u64,
    /// In the order of [`Rules::by_index`], each with the key of its streams. Made on first use.
    columns: Vec<Option<(Key, Column)>>,
    /// Players' records of mechanics that the rules no longer have.
    kept: BTreeMap<u64, BTreeMap<String, Record>>,
}

/// The number of the roll that draws a player's start.
const START: u64 = u64::MAX;

impl Roster {
    /// An empty roster on the fast generator.
    pub fn new(rules: &Rules, seed: impl Into<Seed>) -> Self {
        Self::with_generator(rules, seed, Generator::Fast)
    }

    /// An empty roster on this generator.
    pub fn with_generator(rules: &Rules, seed: impl Into<Seed>, generator: Generator) -> Self {
        let (columns, kept) = (vec![None; rules.by_index().len()], BTreeMap::new());
        Self {
            rules: rules.clone(),
            seed: seed.into(),
            generator,
            scope: String::new(),
            epoch: 0,
            columns,
            kept,
        }
    }

    /// An empty roster for a zone or a match. Dropping it drops its state, and another `epoch` gives
    /// other rolls. A player who can choose when to leave can exploit that: see [`YesNo::steady`].
    #[must_use]
    pub fn scope(&self, name: &str, epoch: u64) -> Self {
        let seed = self.seed.child(&alloc::format!("scope {} {name}", self.epoch));
        let scope = match &*self.scope {
            "" => alloc::format!("/{name}"),
            outer => alloc::format!("{outer} {}/{name}", self.epoch),
        };
        Self { scope, epoch, ..Self::with_generator(&self.rules, seed, self.generator) }
    }

    /// As [`Game::roll`](crate::Game::roll), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn roll(&mut self, player: u64, name: impl Lookup) -> Result<Outcome> {
        self.roll_with(player, name, Facts::NONE)
    }

    /// As [`Game::roll_with`](crate::Game::roll_with), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn roll_with(&mut self, player: u64, name: impl Lookup, facts: &Facts) -> Result<Outcome> {
        let index = name.index(&self.rules)?;
        let AnyMechanic::Table(_) = &self.rules.by_index()[index].mechanic else {
            let outcome = self.turn(player, index, |mechanic, state, stream| {
                mechanic.step(state, facts, stream)
            })?;
            return outcome.ok_or_else(|| self.rules.by_index()[index].wrong_kind());
        };
        let mut drops = Vec::new();
        self.roll_into(player, self.rules.handle_at(index), facts, &mut drops)
            .map(|()| drops.into())
    }

    /// As [`Game::roll_into`](crate::Game::roll_into), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn roll_into(
        &mut self,
        player: u64,
        name: impl Lookup,
        facts: &Facts,
        drops: &mut Vec<Loot<Name>>,
    ) -> Result<()> {
        let index = name.index(&self.rules)?;
        let table = self.rules.by_index()[index].mechanic::<Table<Name>>()?.clone();
        drops.clear();
        let mut stream = self.turn(player, index, |_, _, stream| stream.clone())?;
        let mut visit = Visit { roster: self, player, done: Ok(()) };
        table.visit(&mut visit, facts, &mut stream, drops);
        visit.done
    }

    /// As [`Game::hit`](crate::Game::hit), for one player.
    ///
    /// # Errors
    /// As there.
    #[inline]
    pub fn hit(&mut self, player: u64, name: impl Lookup) -> Result<bool> {
        self.typed(player, name, |own: &YesNo, luck, stream| own.step(luck, Facts::NONE, stream))
    }

    /// As [`Game::hits`](crate::Game::hits), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn hits(&mut self, player: u64, name: impl Lookup, tries: u32) -> Result<u32> {
        let handle = self.rules.handle_at(name.index(&self.rules)?);
        (0..tries).map(|_| self.hit(player, handle).map(u32::from)).sum()
    }

    /// As [`Game::hit_at`](crate::Game::hit_at), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn hit_at(
        &mut self,
        player: u64,
        name: impl Lookup,
        chance: impl IntoChance,
    ) -> Result<bool> {
        let (handle, chance) =
            (self.rules.handle_at(name.index(&self.rules)?), chance.into_chance()?);
        // A call that fails must not use up a roll.
        self.rules.get(handle)?.mechanic::<YesNo>()?.check_chance(chance)?;
        self.typed(player, handle, |own: &YesNo, luck, stream| own.step_at(luck, chance, stream))?
    }

    /// As [`Game::pull`](crate::Game::pull), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn pull(&mut self, player: u64, name: impl Lookup) -> Result<Pull<Name>> {
        self.typed(player, name, Banner::pull)
    }

    /// As [`Game::multi_pull`](crate::Game::multi_pull), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn multi_pull(&mut self, player: u64, name: impl Lookup) -> Result<Vec<Pull<Name>>> {
        self.typed(player, name, Banner::multi_pull)
    }

    /// As [`Game::own`](crate::Game::own), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn own(&mut self, player: u64, item: &str) -> Result<()> {
        for (index, banner) in self.rules.clone().banners_with(item)? {
            self.change(player, index, |state| state.typed_mut().map(|own| banner.own(own, item)))?;
        }
        Ok(())
    }

    /// As [`Game::progress`](crate::Game::progress), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn progress(&self, player: u64, name: impl Lookup) -> Result<Progress> {
        self.view(player, name, YesNo::progress)
    }

    /// As [`Game::counters`](crate::Game::counters), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn counters(&self, player: u64, name: impl Lookup) -> Result<Vec<Counter>> {
        self.view(player, name, Banner::<Name>::counters)
    }

    /// As [`Game::chances`](crate::Game::chances), for one player.
    ///
    /// # Errors
    /// As there.
    pub fn chances(
        &self,
        player: u64,
        name: impl Lookup,
        facts: &Facts,
    ) -> Result<Vec<(Name, f64)>> {
        let index = name.index(&self.rules)?;
        let state = self.rules.whole_state(index, |index| self.state(player, index));
        self.rules.chances(index, state, facts)
    }

    /// Everyone who has a state, in order.
    pub fn players(&self) -> Vec<u64> {
        let rolled = self.columns.iter().flatten().flat_map(|(_, column)| column.players());
        rolled.chain(self.kept.keys().copied()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// One player's state. It holds nothing of the seed.
    pub fn save(&self, player: u64) -> Save {
        let mut mechanics = self.kept.get(&player).cloned().unwrap_or_default();
        for (rule, column) in self.rules.by_index().iter().zip(&self.columns) {
            let Some((column, row)) =
                column.as_ref().and_then(|(_, own)| Some((own, own.find(player)?)))
            else {
                continue;
            };
            mechanics.insert(
                rule.name().into(),
                rule.record(&column.state(row), vec![Wide(column.rolls(row))]),
            );
        }
        Save::new(self.owner(player), mechanics)
    }

    fn owner(&self, player: u64) -> Owner {
        Owner::Player { id: Wide(player), scope: self.scope.clone(), epoch: Wide(self.epoch) }
    }

    /// Replaces one player's state with a save, which may be from earlier rules. Says what it adapted.
    ///
    /// # Errors
    /// If the save is damaged, or is not of this player, scope and epoch. Nothing changes then.
    pub fn load(&mut self, player: u64, save: &Save) -> Result<Vec<Change>> {
        if save.of != self.owner(player) {
            refuse!("the save is not of player {player} in this scope, at epoch {}", self.epoch);
        }
        if save.mechanics.values().any(|record| record.stream.len() != 1) {
            return Err(damaged("a mechanic has no count of its rolls"));
        }
        let mut restored = self.rules.restore(&save.mechanics);
        self.forget(player);
        for (index, (state, stream)) in restored.slots.into_iter().enumerate() {
            if let Some(state) = state {
                self.column(index).1.add(player, stream.map_or(0, |rolls| rolls[0].0), state)?;
            }
        }
        self.kept.extend((!restored.kept.is_empty()).then_some((player, restored.kept)));
        // A player's save has only what they rolled, so what it lacks need not be new.
        restored.changes.retain(|change| !matches!(change, Change::Added { .. }));
        Ok(restored.changes)
    }

    /// Drops one player's state. Unless it is loaded again, they would replay the same rolls.
    pub fn forget(&mut self, player: u64) {
        self.columns.iter_mut().flatten().for_each(|(_, column)| column.remove(player));
        self.kept.remove(&player);
    }

    #[inline]
    fn column(&mut self, index: usize) -> &mut (Key, Column) {
        let (rule, seed, generator) = (&self.rules.by_index()[index], self.seed, self.generator);
        self.columns[index].get_or_insert_with(|| {
            let only_counts = rule.mechanic::<YesNo>().is_ok_and(YesNo::only_counts);
            let secret = Stream::new(seed.child("roster"), "index").below(u64::MAX);
            (generator.key(seed, rule.name()), Column::new(only_counts, secret))
        })
    }

    fn start(&self, player: u64, index: usize) -> AnyState {
        let (rule, place) =
            (&self.rules.by_index()[index], Place { player, epoch: self.epoch, roll: START });
        let key = self.columns[index]
            .as_ref()
            .map_or_else(|| self.generator.key(self.seed, rule.name()), |own| own.0);
        rule.start(&mut AnyStream::at(self.generator, key, place))
    }

    fn state(&self, player: u64, index: usize) -> AnyState {
        let saved = self.columns[index]
            .as_ref()
            .and_then(|(_, column)| Some(column.state(column.find(player)?)));
        saved.unwrap_or_else(|| self.start(player, index))
    }

    #[inline]
    fn row(&mut self, player: u64, index: usize) -> Result<usize> {
        if let Some(row) = self.column(index).1.find(player) {
            return Ok(row);
        }
        let state = self.start(player, index);
        self.column(index).1.add(player, 0, state)
    }

    /// Changes a state without rolling.
    fn change<R>(
        &mut self,
        player: u64,
        index: usize,
        change: impl FnOnce(&mut AnyState) -> R,
    ) -> Result<R> {
        let row = self.row(player, index)?;
        Ok(self.column(index).1.change(row, change))
    }

    /// Plays a player's next roll, on a stream that is made for it.
    #[inline]
    fn turn<R>(
        &mut self,
        player: u64,
        index: usize,
        play: impl FnOnce(&AnyMechanic, &mut AnyState, &mut AnyStream) -> R,
    ) -> Result<R> {
        let row = self.row(player, index)?;
        let rule = &self.rules.by_index()[index];
        let Some((key, column)) = &mut self.columns[index] else { return Err(rule.wrong_kind()) };
        let place = Place { player, epoch: self.epoch, roll: column.count_roll(row) };
        let mut stream = AnyStream::at(self.generator, *key, place);
        let result = column.change(row, |state| play(&rule.mechanic, state, &mut stream));
        if !self.rules.sharing(index).is_empty() {
            self.share_counters(player, index)?;
        }
        Ok(result)
    }

    fn share_counters(&mut self, player: u64, index: usize) -> Result<()> {
        let (rules, AnyState::Banner(from)) = (self.rules.clone(), self.state(player, index))
        else {
            return Ok(());
        };
        let share = |state: &mut AnyState| {
            if let AnyState::Banner(to) = state {
                to.share_counters(&from);
            }
        };
        rules.sharing(index).iter().try_for_each(|&to| self.change(player, to, share))
    }

    #[inline]
    fn typed<M: Mechanic + 'static, R>(
        &mut self,
        player: u64,
        name: impl Lookup,
        play: impl FnOnce(&M, &mut M::State, &mut AnyStream) -> R,
    ) -> Result<R> {
        let index = name.index(&self.rules)?;
        self.rules.by_index()[index].mechanic::<M>()?;
        let result = self.turn(player, index, |mechanic, state, stream| {
            Some(play(mechanic.typed()?, state.typed_mut()?, stream))
        })?;
        result.ok_or_else(|| self.rules.by_index()[index].wrong_kind())
    }

    fn view<M: Mechanic + 'static, R>(
        &self,
        player: u64,
        name: impl Lookup,
        view: fn(&M, &M::State) -> R,
    ) -> Result<R> {
        let index = name.index(&self.rules)?;
        let (rule, state) = (&self.rules.by_index()[index], self.state(player, index));
        Ok(view(rule.mechanic()?, state.typed().ok_or_else(|| rule.wrong_kind())?))
    }
}

/// The seed stays out of logs.
impl core::fmt::Debug for Roster {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Roster").field("epoch", &self.epoch).finish_non_exhaustive()
    }
}
