//! Advice, the odds sheet, and what an edit changed.
#![allow(clippy::unwrap_used)]

mod common;

use common::assert_near;
use dryspell::Rules;
use dryspell_odds::{Advice, Comparison, Disclosure, Quality::*, Report};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

fn sheet(rules: &Rules) -> Disclosure {
    Disclosure::new(rules, rules.iter(), rules.facts()).unwrap()
}

fn changes(old: &str, new: &str) -> Comparison {
    let [old, new] = [old, new].map(|text| Rules::parse(text).unwrap());
    Comparison::between((&old, old.facts()), (&new, new.facts())).unwrap()
}

#[test]
fn all_advice_is_valid_and_follows_the_answers() {
    let all = [Often, Decided, Punishing, Visible, Several, Changing, Shown, Painful];
    for (mask, chance) in
        (0..256).flat_map(|mask| ["25%", "1/8192", "0.123456789"].map(|chance| (mask, chance)))
    {
        let qualities: Vec<_> =
            (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| all[bit]).collect();
        let advice = Advice::new(&qualities, "a \"b\"", chance.parse().unwrap());
        assert_eq!(
            Rules::parse(advice.rules()).unwrap().get("a \"b\"").unwrap().kind(),
            advice.kind()
        );
    }
    let advise = |qualities: &[_]| Advice::new(qualities, "x", "10%".parse().unwrap());
    let cases: [&[_]; 6] = [
        &[],
        &all[..4],
        &[Often, Visible, Changing],
        &[Often, Visible, Painful],
        &[Shown],
        &[Often, Visible, Several],
    ];
    assert_eq!(
        cases.map(|qualities| advise(qualities).kind()),
        ["pure", "prd", "balanced", "bag", "true-hit", "bag"]
    );
    assert!(
        advise(&[Painful]).rules().contains("hard = 20")
            && advise(&[Shown]).reason().contains("untrue")
    );
}

#[test]
fn the_sheet_has_each_items_chances_costs_stages_and_guarantees() {
    let rules = Rules::parse(include_str!("../../../examples/event.toml")).unwrap();
    let event = &json!(sheet(&rules).cost("$2".parse().unwrap()))["mechanics"]["event"];
    let hero = &event["items"][2];
    assert_eq!(
        (&hero["name"], &hero["final"], &event["items"][0]["final"]),
        (&json!("hero"), &json!(true), &json!(false))
    );
    assert_near(hero["base_chance"].as_f64(), 0.003);
    assert_near(hero["mean_cost"].as_f64(), 2.0 / hero["rate"].as_f64().unwrap());
    assert_eq!(hero["worst_cost"], 360.0);
    let stages = event["pity"][0]["stages"].as_array().unwrap();
    assert_eq!(
        [&stages[0], &stages[17]],
        [
            &json!({ "from": 1, "to": 73, "chance": 0.006 }),
            &json!({ "from": 90, "to": 90, "chance": 1.0 })
        ]
    );
    assert_eq!(event["guarantees"][0], "You get five at least once in any 90 pulls.");
}

#[test]
fn every_kind_has_a_sheet_and_a_report() {
    let golden: Value = serde_json::from_str(include_str!("../../../vectors/golden.json")).unwrap();
    let lines: Vec<&str> =
        golden["rules"].as_array().unwrap().iter().flat_map(|line| line.as_str()).collect();
    let rules = Rules::parse(&lines.join("\n")).unwrap();
    let (sheet, page) = (sheet(&rules), Report::new(rules.iter()).to_html().unwrap());
    assert!(sheet.left_out().eq(["window", "gems"]));
    assert_eq!(page.matches("<section").count(), rules.iter().count() - 1);
    for text in [page, sheet.to_html(), sheet.to_markdown(), sheet.to_csv()] {
        assert!(!text.contains("NaN") && !text.contains("inf"));
    }
    for (name, mechanic) in json!(sheet)["mechanics"].as_object().unwrap() {
        let items =
            mechanic["items"].as_array().unwrap().iter().filter(|item| item["final"] == true);
        let total: f64 = items.map(|item| item["base_chance"].as_f64().unwrap()).sum();
        let rule = rules.get(&**name).unwrap();
        assert!(
            rule.kind() == "table"
                || rule.outcomes() == ["hit", "miss"]
                || (total - 1.0).abs() < 1e-9,
            "{name}"
        );
    }
}

#[test]
fn the_hash_follows_the_odds_and_not_the_spelling() {
    let text = "facts = { luck = 1, other = 2 }\ng = { kind = 'prd', chance = '25%' }\ny = { kind = 'table', entries = [{ item = 'a', gate = 'g' }] }
        x = { kind = 'table', entries = [{ table = 'y', weight = 2, when = 'luck > 0' }, { item = '7', weight = 1 }] }";
    let hash = |from, to| {
        json!(sheet(&Rules::parse(&text.replace(from, to)).unwrap()))["mechanics"]["x"]["definition"].clone()
    };
    let swapped = (
        "{ table = 'y', weight = 2, when = 'luck > 0' }, { item = '7', weight = 1 }",
        "{ weight = 1.0, item = 7 }, { when = 'luck > 0', table = 'y', weight = '2' }",
    );
    for (from, to) in [
        ("'25%'", "'1 in 4', promise.rate = 0.25"),
        ("'prd'", "'PRD'"),
        ("other = 2", "other = 3"),
        swapped,
    ] {
        assert_eq!(hash(from, to), hash("", ""), "{to}");
    }
    for (from, to) in
        [("'25%'", "'26%'"), ("luck = 1", "luck = 2"), ("> 0", ">= 0"), ("'7'", "'07'")]
    {
        assert_ne!(hash(from, to), hash("", ""), "{to}");
    }
}

#[test]
fn changes_are_listed_item_by_item_through_nested_tables() {
    let old = "same = { kind = 'prd', chance = '25%' }\ngone = { kind = 'dice', roll = '1d4' }\nold = { kind = 'deck' }
        gems = { kind = 'table', entries = [{ item = 'ruby', weight = 1 }, { item = 'opal', weight = 3 }] }
        wolf = { kind = 'table', entries = [{ table = 'gems', chance = '10%' }, { item = 'pelt', chance = '50%' }] }";
    let new = old
        .replace("weight = 3", "weight = 1")
        .replace("gone =", "came =")
        .replace("old = {", "new = { was = 'old',")
        .replace("'25%'", "0.25");
    let json = json!(changes(old, &new));
    let status =
        ["came", "gone", "new", "wolf"].map(|name| json["mechanics"][name]["status"].clone());
    assert_eq!(
        (status, &json["unchanged"]),
        (["added", "removed", "renamed", "changed"].map(Value::from), &json!(1))
    );
    let wolf = json["mechanics"]["wolf"]["changes"].as_array().unwrap();
    assert_eq!(wolf.iter().map(|row| &row["outcome"]).collect::<Vec<_>>(), ["opal", "ruby"]);
    assert_near(wolf[1]["after"].as_f64(), 0.05);
    assert!(changes(old, old).is_empty());
}

#[test]
fn names_stay_text() {
    let names = [
        "<script>alert(1)</script>",
        "a|b *c* _d_ `e` ~~f~~",
        "[x](y) ![z](w) &amp; \\",
        "=SUM(A1)",
        "-2+3",
        "line\nbreak \u{1b}[31m",
        "@team #1",
    ];
    let items: Vec<String> = names.iter().map(|name| format!("{} = 1", json!(name))).collect();
    let text =
        format!("{} = {{ kind = 'bag', items = {{ {} }} }}", json!(names[0]), items.join(", "));
    let rules = Rules::parse(&text).unwrap();
    for page in
        [sheet(&rules).to_html(), Report::new(rules.iter()).title(names[0]).to_html().unwrap()]
    {
        assert!(
            !page.contains("<script")
                && page.contains("&lt;script&gt;")
                && !page.contains('\u{1b}')
        );
    }
    for markdown in [sheet(&rules).to_markdown(), changes("", &text).to_markdown()] {
        let mut shown = String::new();
        for event in Parser::new_ext(
            &markdown,
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH,
        ) {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::List(_) | Tag::Item)
                | Event::End(_) => {}
                Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell) => {}
                markup => panic!("{markup:?}"),
            }
        }
        assert!(names[..5].iter().all(|name| shown.contains(name)) && !shown.contains("@team"));
    }
    let csv = sheet(&rules).to_csv();
    let cells = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect::<Vec<_>>();
    assert!(
        cells.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@']))
            && csv.contains(",'=SUM(A1),")
    );
    assert_eq!(
        sheet(&common::rules("kind = 'pure', chance = '1/3'")).to_csv().matches("33.333%").count(),
        2
    );
}

#[test]
fn the_sheet_states_what_its_figures_depend_on() {
    let text =
        sheet(&Rules::parse(include_str!("../../../examples/rpg.toml")).unwrap()).to_markdown();
    for words in ["when luck is 1", "the pity roll for relic", "not every roll", "the same enemy"] {
        assert!(text.contains(words), "{words}");
    }
    let dice = sheet(&common::rules("kind = 'dice', roll = '2d6!'")).to_markdown();
    assert!(dice.contains("any other total") && dice.lines().count() < 100);
}
