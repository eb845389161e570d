//! Tables and banners in play.
#![allow(clippy::unwrap_used)]

use dryspell::{Facts, Game, Outcome, Rules};

fn game(text: &str) -> Game {
    Game::new(&Rules::parse(text).unwrap(), 1)
}

fn drops(game: &mut Game, table: &str) -> String {
    game.roll(table).unwrap().to_string()
}

#[test]
fn the_order_of_entries_changes_no_roll() {
    let mut entries = [
        "{ item = 'a', weight = 1 }",
        "{ item = 'a', weight = 1, count = 2 }",
        "{ weight = 2 }",
        "{ table = 'y', weight = 2 }",
        "{ item = 'b', chance = '9%' }",
        "{ item = 'b', chance = '50%' }",
    ];
    let rolls = |entries: &[&str]| {
        let y = "y = { kind = 'table', entries = [{ item = 'c', chance = '50%' }] }";
        let x = format!("{y}\nx = {{ kind = 'table', entries = [{}] }}", entries.join(","));
        game(&x).preview("x", Facts::NONE, 100).unwrap()
    };
    let listed = rolls(&entries);
    entries.reverse();
    assert_eq!(listed, rolls(&entries));
}

#[test]
fn a_gate_is_shared_and_draws_from_its_own_stream() {
    let text = "facts.open = false\ng = { kind = 'prd', chance = '30%' }
        a = { kind = 'table', entries = [{ item = 'hit', gate = 'g' }, { item = 'x', gate = 'g', when = 'open' }] }
        z = { kind = 'table', entries = [{ item = 'hit', gate = 'g' }] }";
    let (mut tables, mut gate) = (game(text), game(text));
    for table in ["a", "z", "z"].into_iter().cycle().take(300) {
        assert_eq!(drops(&mut tables, table) == "hit", gate.hit("g").unwrap());
    }
}

#[test]
fn a_chain_counts_one_enemy_and_resets_on_another() {
    let mut game = game(
        "hunt = { kind = 'chain', levels = [3] }
        bat = { kind = 'table', chain = 'hunt', entries = [{ weight = 1 }] }
        wolf = { kind = 'table', chain = 'hunt', entries = [{ item = 'fang', chance = '100%', when = 'hunt.level >= 1' }] }",
    );
    let fangs =
        ["wolf", "wolf", "wolf", "bat", "wolf"].map(|enemy| drops(&mut game, enemy) == "fang");
    assert_eq!(fangs, [false, false, true, false, false]);
    assert_eq!(game.roll("hunt"), Ok(Outcome::Total(1)));
}

#[test]
fn conditions_have_the_usual_precedence() {
    let conditions = [
        ("n == 2 or n > 5 and not boss", true),
        ("(n == 2 or n > 5) and not boss", false),
        ("NOT n<2 AND note = \u{2018}a b\u{2019}", true),
        ("boss != true or 2.5 <= n or n <> 2", false),
        ("n >= 200% and n > -1", true),
    ];
    for (when, holds) in conditions {
        let facts = "facts = { n = 2, boss = true, note = 'a b' }";
        let entry = format!("{{ item = 'a', weight = 1, when = \"{when}\" }}");
        let mut game = game(&format!("{facts}\nx = {{ kind = 'table', entries = [{entry}] }}"));
        assert_eq!(drops(&mut game, "x") == "a", holds, "{when}");
    }
}

#[test]
fn banners_share_counters_and_spare_duplicates() {
    let mut game = game(include_str!("../../../examples/event.toml"));
    game.set_counter("rerun", "five", 88).unwrap();
    game.set_counter("rerun", "five.losses", 1).unwrap();
    let pulls = [game.pull("event").unwrap(), game.pull("event").unwrap()];
    let hero = pulls.iter().find(|pull| pull.prize().tier() == "five").unwrap();
    assert!(hero.was_guaranteed() && hero.prize().item().unwrap() == &"hero");
    assert_eq!(game.counters("rerun").unwrap()[0], pulls[1].counters()[0]);

    let mut game = Game::new(game.rules(), 2);
    game.own("mage").unwrap();
    let pulls: Vec<_> = (0..20).flat_map(|_| game.multi_pull("event").unwrap()).collect();
    assert!(pulls.chunks(10).all(|ten| ten.iter().any(|pull| pull.prize().tier() != "three")));
    let fours = pulls.iter().map(|pull| pull.prize()).filter(|prize| prize.tier() == "four");
    let mut first: Vec<String> = fours.take(2).map(ToString::to_string).collect();
    first.sort();
    assert_eq!(first, ["archer", "monk"]);
}

#[test]
fn nesting_and_drops_have_limits() {
    let nest = |depth: u32, count: u32, name: fn(u32, u32) -> u32| {
        let table = |at| {
            format!(
                "t{at} = {{ kind = 'table', entries = [{{ table = 't{}', weight = 1, count = {count} }}] }}\n",
                at + 1
            )
        };
        let last = format!(
            "t{} = {{ kind = 'table', entries = [{{ item = 'a', weight = 1 }}] }}",
            depth - 1
        );
        Rules::parse(&((0..depth - 1).map(|at| table(name(at, depth))).collect::<String>() + &last))
    };
    let orders: [fn(u32, u32) -> u32; 2] = [|at, _| at, |at, depth| depth - 2 - at];
    for order in orders {
        assert_eq!(drops(&mut Game::new(&nest(512, 1, order).unwrap(), 1), "t0"), "a");
        assert!(nest(513, 1, order).unwrap_err().message().contains("512"));
        assert!(nest(21, 2, order).unwrap_err().message().contains("1000000 drops"));
    }
}

#[test]
fn bad_loot_is_refused_with_its_cause() {
    let entries = [
        ("{ item = 'a', weight = -6 }", "-6"),
        ("{ item = 'a', weight = inf }", "inf"),
        ("{ item = 'a', weight = 0 }", "weight"),
        ("{ item = 'a' }", "`weight` or `chance` or `gate`"),
        ("{ item = 'a', weight = 1, chance = '5%' }", "both"),
        ("{ table = 'gmes', weight = 1 }", "gmes"),
        ("{ table = 'x', weight = 1 }", "cycle"),
        ("{ gate = 'x' }", "cannot be a gate"),
        ("{ weight = 1, count = 'd4-2' }", "negative"),
        ("{ weight = 1, when = 'level > 3' }", "level"),
        ("{ weight = 1, when = \"n == 'a'\" }", "a number"),
        ("{ weight = 1, when = 'n' }", "comparison"),
    ];
    let tiers = [
        ("{ name = 'a' }, { name = 'b' }", "`chance` is missing"),
        ("{ name = 'a', chance = '5%' }, { name = 'b', chance = '90%' }", "95%"),
        ("{ name = 'a', chance = '5%' }, { name = 'a' }", "two tiers"),
    ];
    let tables = entries.map(|(entry, cause)| (format!("'table', entries = [{entry}]"), cause));
    let banners = tiers.map(|(tiers, cause)| (format!("'banner', tiers = [{tiers}]"), cause));
    for (keys, cause) in tables.into_iter().chain(banners) {
        let error = Rules::parse(&format!("facts.n = 0\nx = {{ kind = {keys} }}")).unwrap_err();
        assert!(error.to_string().contains(cause) && error.line() == Some(2), "{keys}: {error}");
    }
}

#[test]
fn a_name_cannot_stand_for_two_things() {
    let banner = |keys: &str, tier: &str| {
        format!("kind = 'banner', {keys} tiers = [{{ chance = '9%', {tier} }}, {{ name = 'low' }}]")
    };
    for (keys, words) in [
        ("kind = 'bag', items = ['nothing', 'a'], refill = false".into(), "an empty pool"),
        ("kind = 'weighted', items = ['nothing', 'a'], replace = false".into(), "an empty pool"),
        (banner("spark.at = 5,", "name = 'spark'"), "`spark` names two"),
        (banner("spark.at = 5,", "name = 'top', items = ['spark']"), "`spark` names two"),
        (banner("spark = { at = 5, item = 'low' },", "name = 'top'"), "`low` names two"),
        (banner("", "name = 'top', items = ['low']"), "`low` names two"),
    ] {
        let error = Rules::parse(&format!("a = {{ {keys} }}")).unwrap_err();
        assert!(error.to_string().contains(words) && error.line() == Some(1), "{keys}: {error}");
    }
    for tier in ["name = 'spark'", "name = 'hero', items = ['hero']"] {
        assert!(Rules::parse(&format!("a = {{ {} }}", banner("", tier))).is_ok());
    }
    let rules =
        Rules::parse("a = { kind = 'table', entries = [{ item = 'nothing', weight = 1 }] }");
    assert_eq!(Game::new(&rules.unwrap(), 1).roll("a"), Ok(dryspell::Outcome::Drops(vec![])));
}

#[test]
fn a_bare_one_is_no_chance_in_code_either() {
    let entry = || dryspell::Entry::item("pelt");
    assert!(entry().chance("1").is_err() && entry().chance(1).is_err());
    assert!(
        entry().chance("100%").is_ok() && entry().chance(1.0).is_ok() && entry().chance(0).is_ok()
    );
    assert!(dryspell::Modifiers::<()>::new(["1"]).is_err());
}

#[test]
fn a_roster_owns_an_item_on_every_banner() {
    let tiers = "tiers = [{ name = 'a', chance = '100%', items = ['x', 'y'], duplicates = false }, { name = 'b' }]";
    let rules =
        Rules::parse(&format!("[one]\nkind = 'banner'\n{tiers}\n[two]\nkind = 'banner'\n{tiers}"))
            .unwrap();
    let mut roster = dryspell::Roster::new(&rules, 1);
    assert!(roster.own(0, "z").is_err());
    for player in 0..20 {
        roster.own(player, "x").unwrap();
        assert!(
            ["one", "two"]
                .iter()
                .all(|&name| roster.roll(player, name).unwrap().item() == Some("y"))
        );
    }
}
