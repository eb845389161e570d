//! Named mechanics in play.

mod loot;
mod save;

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};

use crate::{
    Dealer, Deck, Dice, Die, Draw, Facts, Generator, IntoChance, Item, Lookup, Mechanic, Name,
    Outcome, Progress, Result, Rule, Rules, Seed, YesNo, error::refuse, generator::AnyStream,
    rules::AnyState, save::Record,
};

/// A rules file in play: a state and a stream for each mechanic.
///
/// Each stream comes from the seed and the mechanic's name, so no mechanic's rolls depend on which
/// others exist or how often they are rolled.
///
/// ```
/// use dryspell::{Game, Rules};
///
/// let rules = Rules::parse("[crit]\nkind = \"prd\"\nchance = \"25%\"")?;
/// let mut game = Game::new(&rules, 42);
/// let damage = if game.hit("crit")? { 20 } else { 10 };
/// # assert!(damage >= 10);
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Debug)]
pub struct Game {
    rules: Rules,
    /// In the order of [`Rules::by_index`].
    slots: Vec<Slot>,
    seed: Seed,
    generator: Generator,
    /// The records of mechanics that the rules no longer have.
    kept: Arc<BTreeMap<String, Record>>,
}

/// A copy rolls the same, and has the rules of its moment. That is all that rollback needs.
impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            slots: self.slots.clone(),
            kept: self.kept.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, then: &Self) {
        let mut slots = core::mem::take(&mut self.slots);
        slots.clone_from(&then.slots);
        *self = Self { rules: then.rules.clone(), slots, kept: then.kept.clone(), ..*then };
    }
}

#[derive(Clone, Debug)]
struct Slot {
    state: AnyState,
    stream: AnyStream,
}

impl Slot {
    #[inline]
    fn roll(&mut self, rule: &Rule, facts: &Facts) -> Result<Outcome> {
        rule.mechanic
            .step(&mut self.state, facts, &mut self.stream)
            .ok_or_else(|| rule.wrong_kind())
    }
}

impl Game {
    /// A new game on the fast generator.
    pub fn new(rules: &Rules, seed: impl Into<Seed>) -> Self {
        Self::with_generator(rules, seed, Generator::Fast)
    }

    /// A new game on this generator.
    pub fn with_generator(rules: &Rules, seed: impl Into<Seed>, generator: Generator) -> Self {
        let seed = seed.into();
        let slots = rules.by_index().iter().map(|rule| {
            let mut stream = AnyStream::new(generator, seed, rule.name());
            Slot { state: rule.start(&mut stream), stream }
        });
        Self { slots: slots.collect(), rules: rules.clone(), seed, generator, kept: Arc::default() }
    }

    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its generator, which a save brings with it.
    pub fn generator(&self) -> Generator {
        self.generator
    }

    /// Rolls a mechanic of any kind, with every fact at its default. On a banner with `multi`, each
    /// roll is part of a multi-pull; [`Self::pull`] makes a single one.
    ///
    /// # Errors
    /// If the rules have no such mechanic.
    #[inline]
    pub fn roll(&mut self, name: impl Lookup) -> Result<Outcome> {
        self.roll_with(name, Facts::NONE)
    }

    /// Rolls a mechanic of any kind, given these facts.
    ///
    /// # Errors
    /// If the rules have no such mechanic.
    #[inline]
    pub fn roll_with(&mut self, name: impl Lookup, facts: &Facts) -> Result<Outcome> {
        let index = name.index(&self.rules)?;
        // The commonest kind is rolled in line, where a call would cost as much as the roll.
        match (self.rules.by_index()[index].mechanic.typed::<YesNo>(), &mut self.slots[index]) {
            (Some(own), Slot { state: AnyState::YesNo(luck), stream }) => {
                Ok(own.step(luck, facts, stream).into())
            }
            _ => self.roll_any(index, facts),
        }
    }

    fn roll_any(&mut self, index: usize, facts: &Facts) -> Result<Outcome> {
        match &self.rules.by_index()[index] {
            rule if rule.is_linked() => self.roll_linked(index, facts),
            rule => self.slots[index].roll(rule, facts),
        }
    }

    /// Rolls a yes/no mechanic.
    ///
    /// # Errors
    /// If the rules have no yes/no mechanic of that name.
    #[inline]
    pub fn hit(&mut self, name: impl Lookup) -> Result<bool> {
        let (mechanic, luck, stream) = self.parts::<YesNo>(name)?;
        Ok(mechanic.step(luck, Facts::NONE, stream))
    }

    /// Rolls a yes/no mechanic at this chance. See [`YesNo::step_at`].
    ///
    /// # Errors
    /// As for [`Self::hit`], or if the chance cannot be read or the kind cannot change its chance.
    pub fn hit_at(&mut self, name: impl Lookup, chance: impl IntoChance) -> Result<bool> {
        let (mechanic, luck, stream) = self.parts::<YesNo>(name)?;
        mechanic.step_at(luck, chance.into_chance()?, stream)
    }

    /// Rolls a yes/no mechanic `tries` times, and counts the hits.
    ///
    /// # Errors
    /// As for [`Self::hit`].
    pub fn hits(&mut self, name: impl Lookup, tries: u32) -> Result<u32> {
        let (mechanic, luck, stream) = self.parts::<YesNo>(name)?;
        Ok((0..tries).map(|_| u32::from(mechanic.step(luck, Facts::NONE, stream))).sum())
    }

    /// A yes/no mechanic's miss count, next chance and rolls left to a guarantee.
    ///
    /// # Errors
    /// As for [`Self::hit`].
    pub fn progress(&self, name: impl Lookup) -> Result<Progress> {
        self.view::<YesNo>(name).map(|(mechanic, luck)| mechanic.progress(luck))
    }

    /// The chance that the next roll gives each of [`Rule::outcomes`], for a tooltip. It is worked
    /// out from the player's state and these facts, and tells nothing of the stream.
    ///
    /// ```
    /// # use dryspell::{Game, Rules};
    /// let rules = Rules::parse("tiles = { kind = 'bag', items = { grass = 3, lava = 1 } }")?;
    /// let chances = Game::new(&rules, 42).chances("tiles", rules.facts())?;
    /// assert_eq!(chances, [("grass".into(), 0.75), ("lava".into(), 0.25)]);
    /// # Ok::<(), dryspell::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules have no such mechanic, or it is dice or a chain. Also if a roll can fall in
    /// about a million ways and must be followed down each: a very large bag, or a table that
    /// makes several picks without duplicates, can visit a gate twice, or counts a kill in a nested table.
    pub fn chances(&self, name: impl Lookup, facts: &Facts) -> Result<Vec<(Name, f64)>> {
        let index = name.index(&self.rules)?;
        self.rules.chances(index, self.whole_state(index), facts)
    }

    /// The next `count` outcomes of a mechanic, given these facts. Looking changes nothing.
    ///
    /// # Errors
    /// If the rules have no such mechanic, or the rolls come to more than 10 million drops.
    pub fn preview(&self, name: impl Lookup, facts: &Facts, count: u32) -> Result<Vec<Outcome>> {
        const MOST_DROPS: usize = 10_000_000;
        let index = name.index(&self.rules)?;
        let (rule, mut held) = (&self.rules.by_index()[index], 0);
        let mut hold = |outcome| {
            held += if let Outcome::Drops(drops) = &outcome { drops.len() } else { 0 };
            if held > MOST_DROPS {
                refuse!("the preview is past the limit of {MOST_DROPS} drops");
            }
            Ok(outcome)
        };
        if rule.is_linked() {
            let mut copy = self.clone();
            return (0..count).map(|_| hold(copy.roll_linked(index, facts)?)).collect();
        }
        let mut slot = self.slots[index].clone();
        (0..count).map(|_| hold(slot.roll(rule, facts)?)).collect()
    }

    /// Draws, deals and discards the cards of a deck.
    ///
    /// # Errors
    /// If the rules have no deck of that name.
    pub fn dealer(&mut self, name: impl Lookup) -> Result<Dealer<'_, Item, impl Draw>> {
        let (deck, state, stream) = self.parts::<Deck<Item>>(name)?;
        Ok(Dealer::new(deck, state, stream))
    }

    /// Rolls dice, and calls `show` with each die.
    ///
    /// # Errors
    /// If the rules have no dice of that name.
    pub fn roll_showing(&mut self, name: impl Lookup, show: impl FnMut(Die)) -> Result<i64> {
        let (dice, (), stream) = self.parts::<Dice>(name)?;
        Ok(dice.roll_showing(stream, show))
    }

    /// Starts one mechanic again. Its stream goes on, so the old rolls do not repeat. A table has
    /// no state of its own: reset its gates and its chain.
    ///
    /// # Errors
    /// If the rules have no such mechanic.
    pub fn reset(&mut self, name: impl Lookup) -> Result<()> {
        let index = name.index(&self.rules)?;
        let slot = &mut self.slots[index];
        slot.state = self.rules.by_index()[index].start(&mut slot.stream);
        self.share_counters(index);
        Ok(())
    }

    fn view<M: Mechanic + 'static>(&self, name: impl Lookup) -> Result<(&M, &M::State)> {
        let index = name.index(&self.rules)?;
        let (rule, state) = (&self.rules.by_index()[index], &self.slots[index].state);
        Ok((rule.mechanic()?, state.typed().ok_or_else(|| rule.wrong_kind())?))
    }

    #[inline]
    fn parts<M: Mechanic + 'static>(
        &mut self,
        name: impl Lookup,
    ) -> Result<(&M, &mut M::State, &mut AnyStream)> {
        let index = name.index(&self.rules)?;
        let (rule, slot) = (&self.rules.by_index()[index], &mut self.slots[index]);
        let state = slot.state.typed_mut().ok_or_else(|| rule.wrong_kind())?;
        Ok((rule.mechanic()?, state, &mut slot.stream))
    }
}
