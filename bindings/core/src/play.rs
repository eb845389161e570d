//! A game, or a roster with one player selected, and the facts that its rolls are given.

use dryspell::{
    Chance, Error, Facts, Game, Generator, Loot, Name, Result, Roster, Rules, Save, Seed,
};

use crate::Answer;

/// A chance or a fact, as the caller has it.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// As a rules file would spell it.
    Text(&'a str),
    /// It is read as its shortest decimal.
    Number(f64),
}

/// Which cards of a deck are shuffled.
#[derive(Clone, Copy, Debug)]
pub enum Shuffle {
    /// The pile alone.
    Pile,
    /// The discards, into the pile.
    Discards,
    /// Every card, those in hands too.
    All,
}

#[derive(Clone, Debug)]
enum Source {
    Game(Game),
    Roster(Roster, Option<u64>),
}

/// Each method is that of [`Game`] or [`Roster`], and fails as it does. One that gives a list leaves
/// it in [`Self::answer`].
#[derive(Debug)]
pub struct Play {
    rules: Rules,
    source: Source,
    facts: Facts,
    drops: Vec<Loot<Name>>,
    answer: Answer,
}

/// Calls a method that a game and a roster both have.
macro_rules! either {
    ($source:expr, $method:ident($($argument:expr),*)) => {
        match $source {
            Source::Game(game) => game.$method($($argument),*),
            Source::Roster(roster, player) => roster.$method(selected(*player)?, $($argument),*),
        }
    };
}

fn selected(player: Option<u64>) -> Result<u64> {
    player.ok_or_else(|| Error::new("no player of the roster is selected"))
}

impl Source {
    fn game(&mut self) -> Result<&mut Game> {
        let Self::Game(game) = self else {
            return Err(Error::new("a roster cannot do this, only a game"));
        };
        Ok(game)
    }

    fn roster(&mut self) -> Result<(&mut Roster, &mut Option<u64>)> {
        let Self::Roster(roster, player) = self else {
            return Err(Error::new("a game has no players, only a roster"));
        };
        Ok((roster, player))
    }
}

#[allow(missing_docs)]
impl Play {
    /// Without a seed, or with an empty one, it takes one from the system.
    #[cfg(feature = "std")]
    pub fn new(rules: &Rules, seed: Option<&str>, secure: bool, roster: bool) -> Result<Self> {
        let seed = seed.filter(|seed| !seed.is_empty());
        let seed = seed.map_or_else(Seed::from_system, |seed| Ok(seed.into()))?;
        Ok(Self::seeded(rules, seed, secure, roster))
    }

    pub fn seeded(rules: &Rules, seed: Seed, secure: bool, roster: bool) -> Self {
        let generator = if secure { Generator::Secure } else { Generator::Fast };
        let source = match roster {
            true => Source::Roster(Roster::with_generator(rules, seed, generator), None),
            false => Source::Game(Game::with_generator(rules, seed, generator)),
        };
        Self::of(rules, source)
    }

    fn of(rules: &Rules, source: Source) -> Self {
        let (facts, drops) = (rules.facts().clone(), Vec::with_capacity(64));
        Self { rules: rules.clone(), source, facts, drops, answer: Answer::default() }
    }

    /// A copy that will roll the same, for rollback.
    #[must_use]
    pub fn copy(&self) -> Self {
        Self { facts: self.facts.clone(), ..Self::of(&self.rules, self.source.clone()) }
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub fn select(&mut self, player: u64) -> Result<()> {
        self.source.roster().map(|(_, selected)| *selected = Some(player))
    }

    pub fn forget(&mut self, player: u64) -> Result<()> {
        self.source.roster().map(|(roster, _)| roster.forget(player))
    }

    pub fn players(&mut self) -> Result<()> {
        self.source.roster().map(|(roster, _)| self.answer.clear().add_all(roster.players()))
    }

    pub fn scope(&mut self, name: &str, epoch: u64) -> Result<Self> {
        Ok(Self::of(&self.rules, Source::Roster(self.source.roster()?.0.scope(name, epoch), None)))
    }

    /// It holds for every later roll.
    pub fn set_fact(&mut self, name: &str, value: Value) -> Result<()> {
        match value {
            Value::Text(text) => self.facts.set(name, text),
            Value::Number(flag @ (0.0 | 1.0)) if self.facts.flag(name).is_some() => {
                self.facts.set(name, flag == 1.0)
            }
            Value::Number(number) => self.facts.set(name, number),
        }
        .map(drop)
    }

    pub fn reset_facts(&mut self) {
        self.facts.clone_from(self.rules.facts());
    }

    #[inline]
    pub fn hit(&mut self, name: &str) -> Result<bool> {
        either!(&mut self.source, hit(name))
    }

    pub fn hit_at(&mut self, name: &str, chance: Value) -> Result<bool> {
        let chance = match chance {
            Value::Text(text) => Chance::new(text),
            Value::Number(number) => Chance::new(number),
        };
        either!(&mut self.source, hit_at(name, chance?))
    }

    /// Rolls a yes/no mechanic so many times, and gives `each` the place and result of each roll.
    pub fn hit_each(
        &mut self,
        name: &str,
        tries: usize,
        mut each: impl FnMut(usize, bool),
    ) -> Result<()> {
        let handle = self.rules.handle(name)?;
        (0..tries).try_for_each(|place| {
            either!(&mut self.source, hit(handle)).map(|hit| each(place, hit))
        })
    }

    pub fn hits(&mut self, name: &str, tries: u32) -> Result<u32> {
        either!(&mut self.source, hits(name, tries))
    }

    pub fn roll(&mut self, name: &str) -> Result<()> {
        let handle = self.rules.handle(name)?;
        if self.rules.get(handle)?.kind() == "table" {
            either!(&mut self.source, roll_into(handle, &self.facts, &mut self.drops))?;
            self.answer.clear().add_drops(&self.drops, 0);
        } else {
            let outcome = either!(&mut self.source, roll_with(handle, &self.facts))?;
            self.answer.clear().add_outcome(&outcome, 0);
        }
        Ok(())
    }

    /// The total is the first entry, and each die follows.
    pub fn roll_dice(&mut self, name: &str) -> Result<()> {
        let mut dice = Vec::new();
        let total = self.source.game()?.roll_showing(name, |die| dice.push(die))?;
        self.answer.clear().add("", total as f64);
        for die in dice {
            self.answer.add(format_args!("d{}", die.sides()), die.value() as f64).dropped =
                !die.is_kept();
        }
        Ok(())
    }

    pub fn pull(&mut self, name: &str, multi: bool) -> Result<()> {
        let pulls = match multi {
            true => either!(&mut self.source, multi_pull(name))?,
            false => vec![either!(&mut self.source, pull(name))?],
        };
        self.answer.clear();
        for (pull, place) in pulls.iter().zip(0..) {
            self.answer.add_prize(pull.prize(), place).guaranteed = pull.was_guaranteed();
        }
        Ok(())
    }

    pub fn preview(&mut self, name: &str, count: u32) -> Result<()> {
        if count > 100_000 {
            return Err(Error::new("a preview is of at most 100,000 rolls"));
        }
        let outcomes = self.source.game()?.preview(name, &self.facts, count)?;
        self.answer.clear();
        outcomes.iter().zip(0..).for_each(|(outcome, roll)| self.answer.add_outcome(outcome, roll));
        Ok(())
    }

    pub fn chances(&mut self, name: &str) -> Result<()> {
        let chances = either!(&self.source, chances(name, &self.facts))?;
        self.answer.clear();
        chances.into_iter().for_each(|(name, chance)| self.answer.add(name, 0.0).chance = chance);
        Ok(())
    }

    /// One entry for a yes/no mechanic, or one for each tier of a banner.
    pub fn progress(&mut self, name: &str) -> Result<()> {
        if self.rules.get(name)?.kind() == "banner" {
            let counters = either!(&self.source, counters(name))?;
            self.answer.clear();
            counters.iter().for_each(|counter| self.answer.add_counter(counter));
        } else {
            let progress = either!(&self.source, progress(name))?;
            self.answer.clear().add_progress(progress);
        }
        Ok(())
    }

    /// Notes the item on every banner that has it.
    pub fn own(&mut self, item: &str) -> Result<()> {
        either!(&mut self.source, own(item))
    }

    pub fn set_counter(&mut self, name: &str, counter: &str, value: u32) -> Result<()> {
        self.source.game()?.set_counter(name, counter, value)
    }

    pub fn reset(&mut self, name: &str) -> Result<()> {
        self.source.game()?.reset(name)
    }

    /// Takes up to so many cards into a hand, from the top or from random places.
    pub fn draw(&mut self, name: &str, count: u32, anywhere: bool) -> Result<()> {
        let mut dealer = self.source.game()?.dealer(name)?;
        let cards =
            (0..count).map_while(|_| if anywhere { dealer.draw_anywhere() } else { dealer.draw() });
        self.answer.clear().add_all(cards);
        Ok(())
    }

    pub fn peek(&mut self, name: &str, count: u32) -> Result<()> {
        self.source
            .game()?
            .dealer(name)
            .map(|mut dealer| self.answer.clear().add_all(dealer.peek(count)))
    }

    pub fn cards_left(&mut self, name: &str) -> Result<u32> {
        Ok(self.source.game()?.dealer(name)?.left() as u32)
    }

    pub fn discard(&mut self, name: &str, card: &str) -> Result<()> {
        self.source.game()?.dealer(name)?.discard(card)
    }

    pub fn shuffle(&mut self, name: &str, which: Shuffle) -> Result<()> {
        let mut dealer = self.source.game()?.dealer(name)?;
        match which {
            Shuffle::Pile => dealer.shuffle(),
            Shuffle::Discards => dealer.reshuffle_discards(),
            Shuffle::All => dealer.reshuffle_all(),
        }
        Ok(())
    }

    pub fn save(&self) -> Result<Save> {
        Ok(either!(&self.source, save()))
    }

    /// Replaces the game, or the selected player. The entries are notes of what was adapted.
    pub fn load(&mut self, save: &Save) -> Result<()> {
        let changes = match &mut self.source {
            Source::Roster(roster, player) => roster.load(selected(*player)?, save)?,
            Source::Game(game) => Game::load(&self.rules, save).map(|(loaded, changes)| {
                *game = loaded;
                changes
            })?,
        };
        self.answer.clear().add_all(changes);
        Ok(())
    }

    /// The entries are notes, as for a load. The facts go back to their defaults.
    pub fn reload(&mut self, rules: &Rules) -> Result<()> {
        let changes = self.source.game()?.reload(rules)?;
        self.answer.clear().add_all(changes);
        (self.rules, self.facts) = (rules.clone(), rules.facts().clone());
        Ok(())
    }

    pub fn state_hash(&mut self) -> Result<u64> {
        Ok(self.source.game()?.state_hash())
    }
}
