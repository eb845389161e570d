//! Saving and loading a game.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};

use super::{Game, Slot};
use crate::{
    Change, Generator, Rules, Save, Seed,
    error::{Result, refuse},
    generator::AnyStream,
    save::{self, Owner, Record},
};

impl Game {
    /// The seed, every state and every stream.
    ///
    /// ```
    /// use dryspell::{Game, Rules, Save};
    ///
    /// let rules = Rules::parse("crit = { kind = 'prd', chance = '25%' }")?;
    /// let mut game = Game::new(&rules, 42);
    /// let json = game.save().to_json();
    /// let (mut loaded, changes) = Game::load(&rules, &Save::from_json(&json)?)?;
    /// assert!(changes.is_empty() && loaded.roll("crit")? == game.roll("crit")?);
    /// # Ok::<(), dryspell::Error>(())
    /// ```
    pub fn save(&self) -> Save {
        let mut mechanics = BTreeMap::clone(&self.kept);
        let rules = self.rules.by_index().iter();
        let marked = self
            .records()
            .zip(rules)
            .map(|((name, record), rule)| (name, Record { rule: rule.fingerprint(), ..record }));
        mechanics.extend(marked);
        let secure = self.generator == Generator::Secure;
        Save::new(Owner::Game { seed: save::words(self.seed.to_bytes()), secure }, mechanics)
    }

    /// Goes on from a save, under rules that may have been edited since. Says what it adapted.
    ///
    /// # Errors
    /// If the save is not a game's, or a stream in it is damaged.
    pub fn load(rules: &Rules, save: &Save) -> Result<(Self, Vec<Change>)> {
        let Owner::Game { seed, secure } = save.of else { refuse!("the save is not of a game") };
        let seed = Seed::from_bytes(save::bytes(seed));
        let generator = if secure { Generator::Secure } else { Generator::Fast };
        let restored = rules.restore(&save.mechanics);
        let slots = rules.by_index().iter().zip(restored.slots).map(|(rule, (state, words))| {
            let mut stream = match words {
                Some(words) => AnyStream::resume(generator, &words)?,
                None => AnyStream::new(generator, seed, rule.name()),
            };
            Ok(Slot { state: state.unwrap_or_else(|| rule.start(&mut stream)), stream })
        });
        let (slots, kept) = (slots.collect::<Result<_>>()?, Arc::new(restored.kept));
        Ok((Self { rules: rules.clone(), slots, seed, generator, kept }, restored.changes))
    }

    /// Changes the rules of a running game, just as saving and loading would.
    ///
    /// # Errors
    /// If a mechanic returns whose stream was damaged in an earlier save. Nothing changes then.
    pub fn reload(&mut self, rules: &Rules) -> Result<Vec<Change>> {
        let changes;
        (*self, changes) = Self::load(rules, &self.save())?;
        Ok(changes)
    }

    /// A hash of every state and stream, the same on every platform. Peers whose hashes differ are
    /// out of step, and their saves show where.
    pub fn state_hash(&self) -> u64 {
        save::checksum(&Save::new(Owner::Roller, self.records().collect()).to_bytes())
    }

    fn records(&self) -> impl Iterator<Item = (String, Record)> {
        let rules = self.rules.by_index().iter().zip(&self.slots);
        rules
            .map(|(rule, slot)| (rule.name().into(), rule.record(&slot.state, slot.stream.words())))
    }
}
