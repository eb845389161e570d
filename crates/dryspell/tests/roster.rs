//! Many players.
#![allow(clippy::unwrap_used)]

mod common;

use common::every_kind;
use dryspell::{Draw, Generator, Roster, Rules, Save, Stream};

fn rules(keys: &str) -> Rules {
    Rules::parse(&format!("x = {{ {keys} }}")).unwrap()
}

#[test]
fn a_roll_depends_only_on_the_rules_the_seed_the_player_and_their_save() {
    let rules = every_kind(5, 0);
    let names: Vec<&str> = rules.iter().map(|rule| rule.name()).collect();
    for generator in [Generator::Fast, Generator::Secure] {
        let (mut crowd, mut order) =
            (Roster::with_generator(&rules, 1, generator), Stream::new(1, "order"));
        let mut saves: Vec<_> = (0..9).map(|player| crowd.save(player).to_bytes()).collect();
        for _ in 0..3000 {
            let (player, name) = (order.below(9), *order.choose(&names).unwrap());
            let mut alone = Roster::with_generator(&rules, 1, generator);
            let save = Save::from_bytes(&saves[player as usize]).unwrap();
            assert_eq!(alone.load(player, &save), Ok(vec![]));
            assert_eq!(alone.roll(player, name).unwrap(), crowd.roll(player, name).unwrap());
            saves[player as usize] = alone.save(player).to_bytes();
            if order.ratio(1, 20) {
                // Loading moves the rows of others about.
                crowd.load(player, &alone.save(player)).unwrap();
            }
        }
        assert!(crowd.players().into_iter().eq(0..9));
        assert!(crowd.load(1, &crowd.save(2)).is_err());
    }
}

#[test]
fn each_player_has_their_own_pity_in_gates_and_shared_counters() {
    let mut roster =
        Roster::new(&Rules::parse(include_str!("../../../examples/event.toml")).unwrap(), 1);
    let pull = roster.multi_pull(1, "event").unwrap().pop().unwrap();
    assert_eq!(roster.counters(1, "rerun").unwrap()[0], pull.counters()[0]);
    assert_eq!(roster.counters(2, "rerun").unwrap()[0].misses(), 0);

    let mut roster =
        Roster::new(&Rules::parse(include_str!("../../../examples/rpg.toml")).unwrap(), 1);
    for monster in ["wolf", "mandrake", "wolf"] {
        roster.roll(1, monster).unwrap();
    }
    assert_eq!(
        [1, 2].map(|player| roster.progress(player, "relic_luck").unwrap().misses()),
        [3, 0]
    );
    assert_eq!(roster.roll(1, "hunt").unwrap().total(), Some(2));
    let before = roster.save(1);
    assert!(roster.hit_at(1, "relic_luck", "5%").is_err() && roster.pull(1, "wolf").is_err());
    assert_eq!(roster.save(1), before);
}

#[test]
fn a_new_epoch_does_not_replay() {
    let world = Roster::new(&rules("kind = 'pure', chance = '50%'"), 1);
    let rolls = |mut roster: Roster| [(); 64].map(|()| roster.hit(7, "x").unwrap());
    let scopes =
        [world.clone(), world.scope("cave", 0), world.scope("cave", 1), world.scope("tower", 1)];
    let mut seen = scopes.map(rolls).to_vec();
    assert_eq!(seen[2], rolls(world.scope("cave", 1)));
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen.len(), 4);
}

#[test]
fn dropping_a_steady_state_keeps_the_rate_and_dropping_a_fresh_one_does_not() {
    let rate = |kind: &str, start: &str| {
        let world =
            Roster::new(&rules(&format!("kind = '{kind}', chance = '10%', start = '{start}'")), 1);
        let visit = |epoch| {
            let mut zone = world.scope("zone", epoch);
            (0..6).filter(|_| zone.hit(7, "x").unwrap()).count()
        };
        (0..20_000).map(visit).sum::<usize>() as f64 / 120_000.0
    };
    for kind in ["prd", "window", "bag", "accumulator", "balanced"] {
        assert!((rate(kind, "steady") - 0.1).abs() < 0.003, "{kind}");
    }
    assert!((rate("prd", "fresh") - 0.048).abs() < 0.003);
}

#[test]
fn a_counter_takes_at_most_forty_bytes_at_any_size() {
    let (mut roster, mut bytes) = (Roster::new(&rules("kind = 'prd', chance = '25%'"), 1), 0);
    for player in 0..130_000 {
        bytes += allocation_counter::measure(|| drop(roster.hit(player, "x"))).bytes_current;
        assert!(player < 1000 || bytes <= 40 * player as i64, "{bytes} for {player}");
    }
    assert!(roster.save(7).to_bytes().len() < 48);
}
