//! What users stored in format 1 opens whole, and rolls on as it would have.
#![allow(clippy::unwrap_used)]

use dryspell::{Bag, Game, Mechanic, Outcome, Roster, Rule, Rules, Save, Stream};

macro_rules! stored {
    ($name:literal) => {
        opened(
            include_str!(concat!("format-1/", $name, ".json")),
            include_bytes!(concat!("format-1/", $name, ".save")),
        )
    };
}

fn opened(json: &str, bytes: &[u8]) -> Save {
    let save = Save::from_json(json).unwrap();
    assert_eq!(Save::from_bytes(bytes).as_ref(), Ok(&save));
    save
}

fn rules() -> Rules {
    Rules::parse(include_str!("format-1/rules.toml")).unwrap()
}

fn next_rolls(rules: &Rules, mut roll: impl FnMut(&str) -> Outcome) -> String {
    let line = |rule: &Rule| {
        let rolls: Vec<String> = (0..20).map(|_| roll(rule.name()).to_string()).collect();
        format!("{}: {}\n", rule.name(), rolls.join("|"))
    };
    rules.iter().map(line).collect()
}

#[test]
fn the_rules_have_every_kind_of_format_1() {
    let kinds = "accumulator bag balanced bands banner chain curve deck dice history prd pure \
                 streak-breaker table true-hit weighted window";
    assert!(kinds.split(' ').all(|kind| rules().iter().any(|rule| rule.kind() == kind)));
}

#[test]
fn a_game_goes_on() {
    for (save, due) in [
        (stored!("game"), include_str!("format-1/game.txt")),
        (stored!("secure"), include_str!("format-1/secure.txt")),
    ] {
        let (mut game, changes) = Game::load(&rules(), &save).unwrap();
        assert_eq!((changes, game.save()), (vec![], save));
        assert_eq!(next_rolls(&rules(), |name| game.roll(name).unwrap()), due);
    }
}

#[test]
fn a_player_goes_on() {
    let (mut cave, save) = (Roster::new(&rules(), 42).scope("cave", 3), stored!("player"));
    assert_eq!((cave.load(7, &save), cave.save(7)), (Ok(vec![]), save));
    let rolls = next_rolls(&rules(), |name| cave.roll(7, name).unwrap());
    assert_eq!(rolls, include_str!("format-1/player.txt"));
}

#[test]
fn a_roller_goes_on() {
    let mut pieces = Bag::new("IOTSZJL".chars()).unwrap().roller(Stream::new(0, "other"));
    assert_eq!(pieces.load(&stored!("roller")), Ok(vec![]));
    assert_eq!(pieces.preview().take(20).collect::<String>(), include_str!("format-1/roller.txt"));
}
