//! Solving a key for a figure.
#![allow(clippy::unwrap_used)]

mod common;

use common::{about, rules};
use dryspell::{Dice, Rules};
use dryspell_odds::{DiceOdds, Figure, Target, Tuned, Tuning};

fn tune(rules: &Rules, of: &str, key: &str, target: &str) -> Tuned {
    let target: Target = target.parse().unwrap();
    let odds = |rules: &Rules| match rules.get("x")?.mechanic::<Dice>() {
        Ok(dice) => Ok(DiceOdds::new(dice)?.figures(None)),
        Err(_) => about(rules, of).only(&[target.figure()]).exact(),
    };
    Tuning::new(rules, "x", key).unwrap().solve(&target, odds).unwrap()
}

#[test]
fn a_key_of_every_kind_is_solved() {
    let table = "'table', entries = [{ item = 'a', weight = 1 }, { weight = 3 }, { item = 'b', chance = '5%', count = '1d4' }]";
    let banner = "'banner', tiers = [{ name = 'top', chance = '1%', pity.hard = 50, featured = { share = '50%' } }, { name = 'rest' }]";
    for (keys, of, key, target, value) in [
        ("'pure', chance = '5%', pity.hard = 40", "hit", "chance", "rate=5%", 0.040_388_626),
        ("'pure', chance = '1%', pity.hard = 300", "hit", "hard", "wait.p99<120", 119.0),
        ("'pure', chance = '1%', pity.hard = 30", "hit", "pity.hard", "wait.p99=120", 120.0),
        ("'pure', chance = '1%'", "hit", "chance", "wait.mean=4e7", 2.5e-8),
        ("'prd', chance = '10%'", "hit", "chance", "gap.mean=4", 0.25),
        ("'curve', curve = { 1 = '0%', 2 = '10%' }", "hit", "curve.2", "rate=1/3", 0.5),
        ("'bag', chance = '25%', size = 8", "hit", "chance", "rate=60%", 0.625),
        ("'bag', chance = '25%', size = 8", "hit", "size", "longest_drought=20", 12.0),
        ("'bag', chance = '25%'", "hit", "chance", "rate=1/3", 1.0 / 3.0),
        ("'bag', chance = '25%'", "hit", "chance", "longest_drought<=10", 1.0 / 6.0),
        ("'pure', chance = '10%'", "hit", "chance", "rate>10%", 0.100_000_01),
        ("'true-hit', chance = '50%'", "hit", "chance", "rate>=92%", 0.8),
        ("'accumulator', chance = '50%'", "hit", "chance", "wait.max=10", 0.1),
        ("'window', chance = '2%', spread = '40%'", "hit", "spread", "gap.max=60", 0.2),
        ("'balanced', chance = '50%'", "hit", "chance", "rate=12.5%", 0.125),
        ("'bag', items = { a = 1, step = 9 }", "a", "step", "rate=25%", 3.0),
        ("'deck', items = { a = 1, b = 3 }", "a", "items.a", "rate=50%", 3.0),
        (
            "'history', items = ['a', 'b'], memory = 1, tries = 1",
            "a",
            "tries",
            "back_to_back=12.5%",
            3.0,
        ),
        ("'streak-breaker', items = { a = 4, b = 4 }, cap = 2", "a", "cap", "longest_run=3", 3.0),
        ("'weighted', items = { a = 1, b = 3 }", "a", "a", "rate=20%", 0.75),
        ("'dice', roll = '3d6+2'", "", "roll.3", "mean=20.5", 10.0),
        (table, "a", "nothing.weight", "rate=10%", 9.0),
        (table, "b", "b.count.2", "mean_count=0.225", 8.0),
        (banner, "top", "top.hard", "longest_drought=79", 80.0),
        (banner, "top.featured", "share", "rate=0%", 0.0),
    ] {
        let found = tune(&rules(&format!("kind = {keys}")), of, key, target).value();
        assert!(
            found.is_some_and(|found| (found - value).abs() <= 1e-12 * value),
            "{keys}, {target}: {found:?}"
        );
    }
    let bands = "facts.wits = 0\nx = { kind = 'bands', by = 'wits', bands = { low = [0, 10], high = [20, 30] } }";
    assert_eq!(tune(&Rules::parse(bands).unwrap(), "high", "wits", "rate=25%").value(), Some(12.5));
}

#[test]
fn an_unreachable_target_gives_the_range() {
    let tuned =
        tune(&rules("kind = 'pure', chance = '5%', pity.hard = 40"), "hit", "chance", "rate=2%");
    assert_eq!((tuned.value(), tuned.range()), (None, Some((0.025, 1.0))));
    let jump = tune(&rules("kind = 'bag', items = { a = 1, b = 1 }"), "a", "a", "rate=10%");
    assert_eq!((jump.value(), jump.range()), (None, Some((0.0, 0.5))));
    assert!(tuned.apply("x.chance = 0.1").is_err());
}

#[test]
fn a_target_among_values_too_large_to_work_out_is_not_met() {
    // The wait is withheld for the rarest chances but 0%, as it is for a PRD.
    let odds = |rules: &Rules| {
        let all = about(rules, "hit").exact()?;
        match all.get(Figure::Rate).is_some_and(|rate| 0.0 < rate && rate < 4e-7) {
            true => about(rules, "hit").only(&[Figure::Rate]).exact(),
            false => Ok(all),
        }
    };
    let tuning = Tuning::new(&rules("kind = 'pure', chance = '25%'"), "x", "chance").unwrap();
    let solve = |target: &str| tuning.solve(&target.parse().unwrap(), odds).unwrap();
    let far = solve("wait.mean=1e9");
    assert_eq!(far.value(), None);
    assert!(far.to_string().starts_with("No value of chance that can be worked out"), "{far}");
    assert_eq!(solve("wait.mean=2e6").value(), Some(5e-7));
    assert!(solve("wait.mean<1e9").figure().is_some_and(|mean| mean < 1e9));
}

#[test]
fn only_the_value_is_rewritten() {
    let text = "\u{feff}# top\r\n[x]  # ours\r\nkind = 'pure'\r\nchance   =   0.05 # was 5%\r\npromise.rate = '5%'\r\n";
    let tuned = tune(&Rules::parse(text).unwrap(), "hit", "chance", "wait.mean=8");
    assert_eq!(tuned.apply(text).unwrap(), text.replace("0.05", "\"12.5%\""));
}

#[test]
fn a_key_must_name_one_number() {
    let rules =
        rules("kind = 'table', entries = [{ item = '7', weight = 1 }, { item = 'b', weight = 1 }]");
    for (key, words) in [
        ("weight", "entries.7.weight"),
        ("entries.b.wieght", "did you mean"),
        ("item", "unknown key"),
    ] {
        assert!(Tuning::new(&rules, "x", key).unwrap_err().to_string().contains(words), "{key}");
    }
}
