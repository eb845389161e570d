//! Promises and warnings.
#![allow(clippy::unwrap_used)]

mod common;

use common::rules;
use dryspell::Rules;
use dryspell_odds::{Audit, Check, Verdict};
use serde_json::{Value, json};

fn check(rules: &Rules) -> Value {
    json!(Check::new(rules, rules.iter()).unwrap())
}

fn status(keys: &str, promise: &str) -> Value {
    check(&rules(&format!("{keys}, promise = {{ {promise} }}")))["promises"][0]["status"].clone()
}

#[test]
fn a_rate_must_match_to_the_digits_given() {
    // The rate is 5.737315%, or one in 17.4298.
    let keys = "kind = 'pure', chance = '5%', pity.hard = 40";
    let kept = ["'6%'", "'5.7%'", "'5,74 %'", "0.0574", "5.7e-2", "'1 in 17.43'", "['5%', '5.8%']"];
    let broken = ["'5%'", "'5.70%'", "0.0573", "'1 in 17'", "'1/17.42'", "['5.74%', '6%']", "'0%'"];
    for (claims, verdict) in [(kept, "proved"), (broken, "broken")] {
        claims.iter().for_each(|rate| {
            assert_eq!(status(keys, &format!("rate = {rate}")), verdict, "{rate}")
        });
    }
    assert_eq!(status("kind = 'prd', chance = '1/3'", "rate = '1/3'"), "proved");
    assert_eq!(status("kind = 'pure', chance = '99.9%'", "rate = '100%'"), "broken");
}

#[test]
fn every_sort_of_figure_can_be_promised() {
    let pieces = "kind = 'bag', items = ['I', 'O', 'T', 'S', 'Z', 'J', 'L']";
    for (keys, kept, broken) in [
        (pieces, "of = ['S', 'Z'], longest_run = 4", "of = ['S', 'Z'], longest_run = 3"),
        (pieces, "collect = ['I', 'O'], wait = 7", "collect = ['I', 'O'], wait.p50 = 4"),
        (
            pieces,
            "of = 'I', rolls = 7, session.chance = '100%'",
            "of = 'I', rolls = 6, session.chance = '100%'",
        ),
        ("kind = 'dice', roll = '2d6-4'", "min = -2", "min = -1"),
        ("kind = 'dice', roll = '2d6'", "total = 10, at_least = '1/6'", "mean = 7.1"),
        ("kind = 'dice', roll = '1d6!'", "mean = 4.2", "max = 1000000"),
    ] {
        assert_eq!(
            [kept, broken].map(|promise| status(keys, promise)),
            ["proved", "broken"],
            "{kept}"
        );
    }
    let lucky = "facts.luck = 1\nx = { kind = 'table', entries = [{ item = 'a', chance = { base = '10%', times = 'luck' } }],
        promise = [{ of = 'a', rate = '10%' }, { of = 'a', facts.luck = 2, rate = '20%' }] }";
    assert_eq!(check(&Rules::parse(lucky).unwrap())["proved"], true);
}

#[test]
fn an_estimate_is_no_proof() {
    let entries: Vec<_> = (1..=60).map(|n| format!("{{ item = 'i{n}', weight = {n} }}")).collect();
    let keys = format!(
        "kind = 'table', rolls = 6, duplicates = false, entries = [{}]",
        entries.join(", ")
    );
    assert_eq!(status(&keys, "of = 'i1', rate = ['0%', '100%']"), "unproved");
}

/// The verdict on one promise, and the rolls that break it as a line of `h` and `m`.
fn witness(keys: &str, promise: &str) -> (Value, String) {
    let verdict =
        check(&rules(&format!("{keys}, promise = {{ {promise} }}")))["promises"][0].take();
    let run = |run: &Value| {
        (if run["hit"] == true { "h" } else { "m" }).repeat(run["rolls"].as_u64().unwrap() as usize)
    };
    let rolls = verdict["witness"].as_array().into_iter().flatten().map(run).collect();
    (verdict, rolls)
}

#[test]
fn a_broken_bound_comes_with_rolls_that_can_happen_and_do_break_it() {
    let kinds = [
        "'prd', chance = '25%'",
        "'bag', chance = '30%'",
        "'window', chance = '20%'",
        "'window', chance = '20%', start = 'steady'",
        "'curve', curve = { 2 = '0%', 5 = '100%' }, start = 'steady'",
        "'accumulator', chance = '5/7'",
        "'balanced', chance = '3/7'",
        "'pure', chance = '40%'",
        "'bag', items = { hit = 2, miss = 3 }, repeat = false",
    ];
    type Breaks = fn(&str, usize) -> bool;
    let bounds: [(&str, Breaks); 4] = [
        ("longest_drought", |rolls, limit| rolls.ends_with(&"m".repeat(limit + 1))),
        ("longest_run", |rolls, limit| rolls.ends_with(&"h".repeat(limit + 1))),
        ("gap", |rolls, limit| rolls.ends_with(&format!("h{}", "m".repeat(limit)))),
        ("copies = 3, wait", |rolls, limit| rolls.len() == limit && rolls.matches('h').count() < 3),
    ];
    for (kind, (bound, breaks)) in kinds.iter().flat_map(|kind| bounds.map(|bound| (kind, bound))) {
        let keys = format!("kind = {kind}");
        let rules = rules(&keys);
        for limit in usize::from(!bound.starts_with("longest"))..24 {
            let (verdict, rolls) = witness(&keys, &format!("of = 'hit', {bound} = {limit}"));
            let what = format!("{kind}, {bound} = {limit}: {rolls}");
            if verdict["value"].as_f64().is_some_and(|value| value <= limit as f64) {
                assert!(verdict["status"] == "proved" && rolls.is_empty(), "{what}");
                break;
            }
            assert!(verdict["status"] == "broken" && breaks(&rolls, limit), "{what}");
            let rows = rolls.chars().map(|roll| (0, "", if roll == 'h' { "hit" } else { "miss" }));
            let findings = Audit::new(rules.get("x").unwrap()).fresh().without_luck().run(rows);
            assert_ne!(findings.unwrap().verdict(), Verdict::Impossible, "{what}");
        }
    }
}

#[test]
fn the_rolls_that_break_a_bound_are_put_in_words() {
    let bag = "kind = 'bag', items = { a = 3, b = 1, c = 2 }";
    let (verdict, rolls) = witness(bag, "collect = ['a', 'b', 'c'], wait = 5");
    assert_eq!((rolls.len(), rolls.matches('h').count()), (5, 2), "{verdict}");
    assert!(rolls.starts_with('h'), "the first roll always gives something new");

    let words =
        |promise| witness("kind = 'accumulator', chance = '1/3'", promise).0["message"].take();
    let ends = |promise, end| words(promise).as_str().unwrap().ends_with(end);
    assert!(ends("gap = 2", "as in these rolls: 2 misses, 1 hit, 2 misses"));
    assert!(ends("copies = 99, wait = 60", "2 misses, 1 hit"));
    assert!(ends("copies = 99, wait = 61", "2 misses, 1 hit, ..."));
}

#[test]
fn a_mistaken_promise_is_refused_where_it_stands() {
    for (promise, words) in [
        ("rat = '5%'", "did you mean `rate`"),
        ("rate = 25", "25%"),
        ("wait.p95 = 3", "wait.p9"),
        ("of = 'hti', rate = '5%'", "did you mean `hit`"),
        ("session.mean = 3", "needs `rolls`"),
        ("rate = ['6%', '5%']", "range"),
        ("copies = 2", "claims nothing"),
        ("mean = 3", "unknown key"),
    ] {
        let error =
            Rules::parse(&format!("[x]\nkind = 'pure'\nchance = '5%'\npromise = {{ {promise} }}"))
                .unwrap_err();
        assert!(error.to_string().contains(words) && error.line() == Some(4), "{promise}: {error}");
    }
}

#[test]
fn likely_mistakes_are_warned_of_and_nothing_else_is() {
    let table = |entry: &str| {
        format!(
        "facts.turns = 5\ngems = {{ kind = 'table', entries = [{{ item = 'gem', weight = 1 }}, {{ item = 'gem 2', weight = 1 }}] }}
         shut = {{ kind = 'prd', chance = '0%' }}\nx = {{ kind = 'table', entries = [{{ item = 'a', weight = 1 }}, {{ {entry} }}] }}"
    )
    };
    let alone = |keys: &str| format!("x = {{ kind = {keys} }}");
    for (text, code) in [
        (table("item = 'b', weight = 0"), "never-drops"),
        (table("item = 'b', chance = '50%', count = 0"), "never-drops"),
        (table("item = 'b', gate = 'shut'"), "never-drops"),
        (table("item = 'a', chance = '0%'"), ""),
        (table("item = 'b', chance = '5%', when = 'turns < 2'"), ""),
        (table("item = 'Gmes', weight = 1"), "near-table"),
        (table("item = 'gems', weight = 1"), "near-table"),
        (table("item = 'gem', weight = 1"), ""),
        (alone("'weighted', items = { a = 1, b = 0 }, replace = false"), "never-drops"),
        (alone("'bag', items = ['a', 'b'], refill = false"), ""),
        (
            alone("'banner', tiers = [{ name = 'a', chance = '100%' }, { name = 'b' }]"),
            "never-drops",
        ),
        (alone("'prd', chance = '25%', pity.hard = 13"), "idle-pity"),
        (alone("'prd', chance = '25%', pity.hard = 11"), ""),
        (alone("'pure', chance = '50%', pity.hard = 90"), "idle-pity"),
        (
            alone("'pure', chance = '20%', pity = { soft = 20, step = '5%', hard = 15 }"),
            "idle-pity",
        ),
        (alone("'pure', chance = '5%', pity.hard = 40"), "rate-drift"),
        (
            alone(
                "'pure', chance = '0.6%', pity = { soft = 74, step = '6%', hard = 90 }, promise.rate = '1.6%'",
            ),
            "",
        ),
        (alone("'dice', roll = '2d6>=7'"), "fixed-dice"),
    ] {
        let rules = Rules::parse(&text).unwrap();
        let check = Check::new(&rules, rules.get("x")).unwrap();
        assert_eq!(
            check.warnings().iter().map(|warning| warning.code()).collect::<String>(),
            code,
            "{text}"
        );
    }
}
