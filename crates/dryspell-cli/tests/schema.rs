//! The JSON Schema agrees with the reader of rules files.
#![allow(clippy::unwrap_used)]

mod common;

use std::collections::BTreeSet;

use dryspell::Rules;
use serde_json::Value;

fn is_valid(rules: &str) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("rules.json", common::json(".", "schema")).unwrap();
    let schema = compiler.compile("rules.json", &mut schemas).unwrap();
    schemas.validate(&toml::from_str::<Value>(rules).unwrap(), schema).is_ok()
}

#[test]
fn it_takes_good_rules_and_refuses_bad_ones() {
    let golden: Value = serde_json::from_str(include_str!("../../../vectors/golden.json")).unwrap();
    let lines: Vec<&str> =
        golden["rules"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert!(is_valid(&lines.join("\n")));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|end| end == "toml") && !path.ends_with("Cargo.toml") {
            assert!(is_valid(&std::fs::read_to_string(&path).unwrap()), "{path:?}");
        }
    }
    for keys in [
        "kind = 'prb'",
        "kind = 'prd', chanse = 0.1",
        "kind = 'pure', chance = 25",
        "kind = 'dice'",
    ] {
        assert!(!is_valid(&format!("x = {{ {keys} }}")), "{keys}");
    }
}

#[test]
fn it_has_the_readers_kinds_and_keys() {
    let all = &common::json(".", "schema")["definitions"];
    let kinds = all["mechanic"]["properties"]["kind"]["enum"].as_array().unwrap();
    assert_eq!(
        kinds.iter().flat_map(Value::as_str).collect::<BTreeSet<_>>(),
        Rules::kinds().collect()
    );
    // The reader lists the keys that it knows when it meets one that is like none of them.
    let known = |keys: &str| {
        let error =
            Rules::parse(&format!("x = {{ {} }}", keys.replace('?', "zzzzzzzz = 1"))).unwrap_err();
        error
            .help()
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect::<BTreeSet<_>>()
    };
    let mut cases: Vec<(&str, Vec<String>)> =
        Rules::kinds().map(|kind| (kind, vec![format!("kind = '{kind}', ?")])).collect();
    cases
        .iter_mut()
        .find(|case| case.0 == "bag")
        .unwrap()
        .1
        .push("kind = 'bag', items = [], ?".into());
    cases.push(("pity", vec!["kind = 'pure', chance = 0.5, pity = { ? }".into()]));
    cases.push(("entry", vec!["kind = 'table', entries = [{ ? }]".into()]));
    cases.push((
        "tier",
        ["chance", "curve"]
            .map(|key| format!("kind = 'banner', tiers = [{{ {key} = 1, ? }}, {{}}]"))
            .into(),
    ));
    for (name, probes) in cases {
        let mut keys: BTreeSet<String> = probes.iter().flat_map(|probe| known(probe)).collect();
        keys.retain(|key| (name, &**key) != ("chain", "promise"));
        assert_eq!(
            all[name]["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>(),
            keys,
            "{name}"
        );
    }
    for figure in dryspell_odds::Figure::ALL {
        let (key, part) = figure.key().split_once('.').unwrap_or((figure.key(), "description"));
        assert!(
            all["promise"]["properties"][key].to_string().contains(&format!("\"{part}\"")),
            "{figure:?}"
        );
    }
}
