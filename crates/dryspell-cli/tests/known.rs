//! Figures that were worked out elsewhere. A line is `COMMAND => KEY=VALUE ...`.
#![allow(clippy::unwrap_used)]

mod common;

use serde_json::Value;

fn check(group: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/known");
    let lines = std::fs::read_to_string(format!("{folder}/{group}.txt")).unwrap();
    for line in lines.lines().filter(|line| !line.starts_with('#')) {
        let (command, figures) = line.split_once(" => ").unwrap();
        let answer = common::json(folder, command);
        for (key, want) in figures.split(' ').map(|figure| figure.split_once('=').unwrap()) {
            let want: Value = serde_json::from_str(want).unwrap();
            let got = answer.pointer(&format!("/{}", key.replace('.', "/")));
            let agrees = match got.and_then(Value::as_f64).zip(want.as_f64()) {
                Some((got, want)) => (got - want).abs() <= 1e-9 * want.abs() + 1e-18,
                None => got == Some(&want),
            };
            assert!(agrees, "{command}: {key} is {got:?}, not {want}");
        }
    }
}

#[test]
fn yes_no() {
    check("yes-no");
}

#[test]
fn many() {
    check("many");
}

#[test]
fn dice() {
    check("dice");
}

#[test]
fn loot() {
    check("loot");
}
