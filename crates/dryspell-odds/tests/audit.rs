//! Logs, honest and rigged.
#![allow(clippy::unwrap_used)]

mod common;

use common::rules;
use dryspell::{Game, Rules};
use dryspell_odds::{Audit, Findings, Verdict};
use serde_json::json;

fn log(rules: &Rules, name: &str, seed: u32, rolls: usize) -> Vec<String> {
    let mut game = Game::new(rules, seed);
    let all = std::iter::repeat_with(|| game.roll(name).unwrap().to_string());
    all.skip(seed as usize % 37).take(rolls).collect()
}

fn audit(audit: Audit, log: &[impl AsRef<str>]) -> Findings {
    audit.run(log.iter().zip(1..).map(|(outcome, row)| (row, "", outcome.as_ref()))).unwrap()
}

#[test]
fn honest_logs_of_every_kind_from_mid_state_are_never_impossible_and_seldom_unlikely() {
    let golden: serde_json::Value =
        serde_json::from_str(include_str!("../../../vectors/golden.json")).unwrap();
    let lines: Vec<&str> =
        golden["rules"].as_array().unwrap().iter().flat_map(|line| line.as_str()).collect();
    let (rules, mut alarms, mut logs) = (Rules::parse(&lines.join("\n")).unwrap(), 0, 0);
    for rule in rules.iter().filter(|rule| rule.kind() != "chain") {
        for seed in 0..if ["deck", "banner"].contains(&rule.kind()) { 2 } else { 8 } {
            let findings =
                audit(Audit::new(rule).without_luck(), &log(&rules, rule.name(), seed, 300));
            assert_ne!(findings.verdict(), Verdict::Impossible, "{}: {findings}", rule.name());
            (alarms, logs) =
                (alarms + u32::from(findings.verdict() == Verdict::Unlikely), logs + 1);
        }
    }
    assert!(logs > 200 && alarms <= 6, "{alarms} of {logs}");
}

#[test]
fn rigged_logs_are_caught() {
    let weighted = |rare| format!("'weighted', items = {{ a = {rare}, b = 30, c = 30 }}");
    for (claimed, real, words) in [
        ("'pure', chance = '25%'", "'pure', chance = '20%'", "add up to"),
        ("'pure', chance = '25%'", "'prd', chance = '25%'", "more evenly"),
        ("'prd', chance = '25%'", "'pure', chance = '25%'", "impossible"),
        (&weighted(20), &weighted(15), "`a` came"),
        ("'dice', roll = '1d11+1'", "'dice', roll = '2d6'", "add up to"),
    ] {
        let [claimed, real] = [claimed, real].map(|keys| rules(&format!("kind = {keys}")));
        let findings = audit(Audit::new(claimed.get("x").unwrap()), &log(&real, "x", 1, 5000));
        assert!(
            findings.verdict() != Verdict::Consistent && findings.to_string().contains(words),
            "{findings}"
        );
    }
}

#[test]
fn the_first_impossible_row_is_named() {
    let table = "'table', entries = [{ item = 'a', weight = 1 }, { item = 'b', weight = 1 }, { item = 'c', chance = '5%' }]";
    let banner = "'banner', tiers = [{ name = 'top', chance = '9%', featured = { share = '50%', guarantee = 1, items = ['hero'] }, items = ['foe'] }, { name = 'low' }]";
    for (keys, rolls, anywhere, fresh) in [
        ("'window', chance = '20%'", "Yes|no|no|1|hit", Some(5), Some(1)),
        ("'pure', chance = '5%', pity.hard = 3", "miss|miss|miss", Some(3), Some(3)),
        ("'bag', chance = '50%'", "hit|hit|hit", Some(3), Some(2)),
        (
            "'accumulator', chance = '40%', start = 'steady'",
            "hit|miss|hit|miss|hit",
            Some(5),
            Some(5),
        ),
        ("'bag', items = ['a', 'b', 'c']", "a|b|A|b|c|c|a|a", Some(8), Some(3)),
        ("'bag', items = ['a', 'b', 'c']", "a|d", Some(2), Some(2)),
        ("'dice', roll = '2*1d6'", "2|12|7", Some(3), Some(3)),
        (table, "a x3, c|b|a; b", Some(3), Some(3)),
        (table, "a|nothing", Some(2), Some(2)),
        (
            "'table', entries = [{ item = 'a, b', chance = '50%' }, { item = 'c', chance = '50%' }]",
            "a, b x2, c|c; a, b|a",
            Some(3),
            Some(3),
        ),
        (banner, "foe|low|hero|foe|foe", Some(5), Some(5)),
        (banner, "top|top|low|top", None, None),
    ] {
        let (rules, rolls) =
            (rules(&format!("kind = {keys}")), rolls.split('|').collect::<Vec<_>>());
        let plain = Audit::new(rules.get("x").unwrap());
        assert_eq!(
            [plain.clone(), plain.fresh()].map(|how| audit(how, &rolls).row()),
            [anywhere, fresh],
            "{keys}"
        );
    }
}

#[test]
fn each_player_has_their_own_state_and_their_own_luck() {
    let rules = rules("kind = 'bag', chance = '50%', size = 4");
    let rows = [(1, "Ann", "hit"), (2, "Bo", "hit"), (3, "Ann", "hit"), (4, "Bo", "miss")];
    let findings = json!(Audit::new(rules.get("x").unwrap()).fresh().run(rows).unwrap());
    let ann = &findings["luck"]["players"][1];
    assert_eq!(
        (&findings["verdict"], &ann["player"], &ann["more"]),
        (&json!("consistent"), &json!("Ann"), &json!(0.0))
    );
    common::assert_near(ann["fewer"].as_f64(), 5.0 / 6.0);
}

#[test]
fn a_log_that_cannot_be_read_is_no_verdict() {
    for (keys, cell, words) in [
        ("'pure', chance = '5%'", "crit", "row 9: unknown outcome `crit`"),
        ("'bag', items = ['a', 'b']", "2024", "check the column"),
        ("'dice', roll = '1d6'", "2.5", "whole number"),
    ] {
        let rules = rules(&format!("kind = {keys}"));
        let error = Audit::new(rules.get("x").unwrap()).run([(9, "", cell)]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
