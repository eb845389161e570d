//! Plays the script, in a game or as one player of a roster.

use dryspell::{Facts, Game, Generator, Name, Outcome, Pull, Roster, Rules};

use crate::{Call, Result, Run, Step};

enum Table {
    Game(Game),
    Roster(Roster, u64),
}

/// Fills in the results of a run.
pub(crate) fn run(rules: &Rules, script: &[Step], run: &mut Run) -> Result<()> {
    let (seed, generator) =
        (&*run.seed, if run.secure { Generator::Secure } else { Generator::Fast });
    let mut table = match &run.player {
        None => Table::Game(Game::with_generator(rules, seed, generator)),
        Some(id) => Table::Roster(Roster::with_generator(rules, seed, generator), id.parse()?),
    };
    run.rolls = script.iter().map(|step| table.play(step, rules)).collect::<Result<_>>()?;
    let save;
    (save, run.hash) = match &table {
        Table::Game(game) => (game.save(), Some(game.state_hash().to_string())),
        Table::Roster(roster, player) => (roster.save(*player), None),
    };
    run.save = save.to_json();
    run.bytes = save.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(())
}

impl Table {
    fn play(&mut self, step: &Step, rules: &Rules) -> Result<String> {
        let (name, mut facts, mut outcomes) = (&*step.mechanic, rules.facts().clone(), Vec::new());
        for (fact, value) in &step.facts {
            facts.set(fact, &**value)?;
        }
        for number in 1..=step.times {
            match step.call {
                Call::Roll => outcomes.push(self.roll(name, &facts)?.to_string()),
                Call::Hits => {
                    outcomes.extend(self.roll(name, &facts)?.is_hit().then(|| number.to_string()));
                }
                Call::HitAt => {
                    let hit = self.hit_at(name, step.chance.as_deref().ok_or("no chance")?)?;
                    outcomes.push(Outcome::from(hit).to_string());
                }
                Call::MultiPull => {
                    outcomes
                        .extend(self.multi_pull(name)?.iter().map(|one| one.prize().to_string()));
                }
            }
        }
        Ok(format!("{name}: {}", outcomes.join("|")))
    }

    fn roll(&mut self, name: &str, facts: &Facts) -> dryspell::Result<Outcome> {
        match self {
            Self::Game(game) => game.roll_with(name, facts),
            Self::Roster(roster, player) => roster.roll_with(*player, name, facts),
        }
    }

    fn hit_at(&mut self, name: &str, chance: &str) -> dryspell::Result<bool> {
        match self {
            Self::Game(game) => game.hit_at(name, chance),
            Self::Roster(roster, player) => roster.hit_at(*player, name, chance),
        }
    }

    fn multi_pull(&mut self, name: &str) -> dryspell::Result<Vec<Pull<Name>>> {
        match self {
            Self::Game(game) => game.multi_pull(name),
            Self::Roster(roster, player) => roster.multi_pull(*player, name),
        }
    }
}
